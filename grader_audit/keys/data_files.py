"""Loading a folder of data files into DuckDB, a table for each."""

import csv
import glob
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from grader_audit.cases import InputError
from grader_audit.cases.sheets import Line, Sheet, Stored, read_sheet
from grader_audit.keys.column_types import typed_columns
from grader_audit.keys.database import DATA_ENDINGS, data_files
from grader_audit.keys.settings import Settings
from grader_audit.keys.sql import literal, quoted

# A year can name a column; any other number means that a row of data was taken for the header.
_NUMBER = re.compile(r"(?!(19|20)\d\d$)-?\d[\d.,]*")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)


class Unusable(NamedTuple):
    """A column whose cells cannot be read for certain. It stops only the queries that name it."""

    table: str
    column: str
    reason: str


def load_data(
    connection: DuckDBPyConnection, source: Path, settings: Settings, scratch: Path
) -> list[Unusable]:
    """data/orders.csv becomes the table orders, and data/sales/orders.csv the table sales.orders."""
    tables: dict[str, Path] = {}
    unusable = []
    for file in data_files(source, DATA_ENDINGS) if source.is_dir() else [source]:
        schema = "main" if source in (file, file.parent) else file.parent.name
        name = f"memory.{quoted(schema)}.{quoted(file.stem)}"
        if (other := tables.setdefault(name.lower(), file)) != file:
            raise InputError(f"{file}: would be the same table as {other.name}; keep one")
        connection.execute(f"create schema if not exists memory.{quoted(schema)}")
        if file.suffix.lower() == ".parquet":
            connection.execute(f"create view {name} as from read_parquet({_pattern(file)})")
        else:
            unusable += _load_sheet(connection, file, name, settings, scratch / "table.csv")
    parquet = [file for file in tables.values() if file.suffix.lower() == ".parquet"]
    allowed = [text for file in parquet for text in (literal(str(file.resolve())), _pattern(file))]
    connection.execute(f"set allowed_paths = [{', '.join(allowed)}]")
    return unusable


def _pattern(file: Path) -> str:
    return literal(glob.escape(str(file.resolve())))


def _load_sheet(
    connection: DuckDBPyConnection, file: Path, name: str, settings: Settings, clean: Path
) -> list[Unusable]:
    # DuckDB's own sniffer guesses silently (NO becomes false, 03/04 a date), so it is handed a clean copy.
    sheet = read_sheet(file, formatted=False, short_rows=False)
    if number := next(filter(_NUMBER.fullmatch, sheet.columns), None):
        raise InputError(
            f"{file}: its header holds the number {number}; start with a row that names every column"
        )
    with clean.open("w", encoding="utf-8", newline="") as copy:
        csv.writer(copy).writerows([number, *cells] for number, cells in _data_rows(sheet))
    columns = {f"c{index}": column for index, column in enumerate(sheet.columns) if column}
    types = "".join(f", c{index}: 'varchar'" for index in range(len(sheet.columns)))
    trimmed = "".join(f", nullif(trim({raw}, ' \t\u00a0'), '') as {raw}" for raw in columns)
    connection.execute(
        f"create temp table raw_cells as select line{trimmed} from read_csv({_pattern(clean)}, "
        f"columns = {{line: 'bigint'{types}}}, auto_detect = false, header = false, delim = ',', "
        "quote = '\"', escape = '\"', new_line = '\\r\\n')"
    )
    expressions, reasons = typed_columns(connection, sheet, columns, settings)
    selected = ", ".join(f"{expressions[raw]} as {quoted(column)}" for raw, column in columns.items())
    connection.execute(f"create table {name} as select {selected} from raw_cells; drop table raw_cells")
    clean.unlink()
    return [Unusable(file.stem, columns[raw], reason) for raw, reason in reasons.items()]


def _data_rows(sheet: Sheet) -> Iterator[Line]:
    """The rows, unless the last is a total or a footnote, which every sum and count would include."""
    before, last = None, None
    for line in sheet.rows:
        before, last = last, line
        yield line if sheet.separator else (line[0], [_unmistakable(cell) for cell in line[1]])
    if before and last:
        filled = [cell.strip() for cell in last[1] if cell.strip()]
        is_note = len(filled) == 1 and " " in filled[0] and sum(map(bool, before[1])) > 2
        if is_note or _TOTAL.fullmatch(filled[0]):
            raise InputError(
                f"{sheet.where} {last[0]}: {filled[0]!r:.40} looks like a total or a note under the table; "
                "remove the row, or move it up if it is data"
            )


def _unmistakable(cell: str) -> str:
    """A workbook's 1.234 cannot be a grouped thousand, and 1.2340 cannot be taken for one."""
    return cell + "0" if isinstance(cell, Stored) and cell[-4:-3] == "." else cell
