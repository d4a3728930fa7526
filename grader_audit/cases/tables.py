"""Records in table files: writing them, and reading back exactly what was written.

A spreadsheet program runs CSV text that starts with = + - or @, and a cell cannot say whether it holds a
structured answer or text that looks like one. So such text gets an apostrophe, which reading takes off.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from grader_audit.cases.errors import InputError
from grader_audit.cases.output import atomic_write, to_json
from grader_audit.cases.sheets import is_sheet
from grader_audit.cases.text import from_json

_GUARDED_IN_CSV = re.compile(r"'*(?:\s*[=+@{]|\s*-(?![0-9.,]*\Z)|[\t\r])")
_GUARDED_IN_XLSX = re.compile(r"'*\s*\{")

TableRow = Mapping[str, Any] | Sequence[Any]


def write_table(path: str | PathLike[str], columns: Sequence[str], rows: Iterable[TableRow]) -> int:
    """Stream rows to CSV, TSV, xlsx, a JSON list or else JSON Lines, by the ending; returns their number.

    A row is a mapping, or a sequence in the order of `columns`. In a sheet, lists and objects become JSON.
    """
    path = Path(path)
    ending = path.suffix.lower()
    count = 0

    def records() -> Iterable[Mapping[str, Any]]:
        nonlocal count
        for row in rows:
            count += 1
            if isinstance(row, dict | Mapping):
                yield {column: row[column] for column in columns if column in row}
            else:
                yield dict(zip(columns, row, strict=True))

    with atomic_write(path) as file:
        if is_sheet(path):
            _write_sheet(file, ending, columns, records())
        elif ending in (".json", ".yaml", ".yml"):
            _write_list(file, records())
        else:
            file.writelines(to_json(record) + b"\n" for record in records())
    return count


def _write_list(file: BinaryIO, records: Iterable[Mapping[str, Any]]) -> None:
    file.write(b"[")
    for index, record in enumerate(records):
        file.write((b",\n" if index else b"\n") + to_json(record))
    file.write(b"\n]\n")


def _write_sheet(
    file: BinaryIO, ending: str, columns: Sequence[str], records: Iterable[Mapping[str, Any]]
) -> None:
    guarded = _GUARDED_IN_XLSX if ending == ".xlsx" else _GUARDED_IN_CSV
    header = [str(_cell(column, guarded)) for column in columns]
    rows = ([_cell(record.get(column), guarded) for column in columns] for record in records)
    if ending == ".xlsx":
        from grader_audit.cases import workbooks

        workbooks.write(file, header, rows)
        return
    # Without the byte-order mark, Excel reads UTF-8 as a legacy encoding.
    with io.TextIOWrapper(file, encoding="utf-8-sig", newline="") as text:
        writer = csv.writer(text, delimiter="\t" if ending == ".tsv" else ",", quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(header)
        writer.writerows(rows)


def _cell(value: object, guarded: re.Pattern[str]) -> object:
    if isinstance(value, str):
        return "'" + value if guarded.match(value) else value
    if value is None:
        return ""
    return value if isinstance(value, int | float | Decimal) else to_json(value).decode()


def read_text(cell: str, *, xlsx: bool) -> str:
    """A cell's text, without the apostrophe that guards it."""
    guarded = _GUARDED_IN_XLSX if xlsx else _GUARDED_IN_CSV
    return cell[1:] if cell.startswith("'") and guarded.match(cell, 1) else cell


def structured(text: str) -> dict[str, Any] | None:
    """The structured answer that `text` spells, if it is nothing else."""
    if text.lstrip().startswith("{"):
        with suppress(InputError):
            value: dict[str, Any] = from_json(text)
            if "rows" in value or "refused" in value:
                return value
    return None
