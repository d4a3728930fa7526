"""Finding the table in a CSV, TSV or xlsx file: its separator, its header and its rows."""

import csv
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader_audit.cases.errors import InputError
from grader_audit.cases.text import open_text
from grader_audit.cases.units import column_words

SHEET_ENDINGS = (".csv", ".tsv", ".xlsx")
SEPARATORS = ",;\t|"
# The header is looked for in this many filled rows.
SAMPLE_ROWS = 50
MAX_CELL_CHARACTERS = 100_000_000

# A row's cells, with the line it starts on.
Line = tuple[int, list[str]]
HeaderTest = Callable[[Sequence[str]], bool]


class Stored(str):
    """The text of a cell that the file holds as a number, so its decimal mark is known to be a point."""

    __slots__ = ()


class Sheet(NamedTuple):
    """`rows` are as wide as `columns`, and none is blank. A row's place is `f"{where} {line}"`."""

    columns: tuple[str, ...]
    rows: Iterator[Line]
    where: str
    separator: str | None


class _Table(NamedTuple):
    """One way to read a file: under one separator, or as one worksheet."""

    source: str
    header: Line
    recognised: bool
    regular_rows: int


def is_sheet(path: Path) -> bool:
    ending = path.suffix.lower()
    if ending in (".xls", ".xlsb", ".xlsm", ".ods", ".numbers"):
        raise InputError(f"{path}: {ending} files are not supported; save it as .xlsx or .csv")
    return ending in SHEET_ENDINGS


def column_key(name: str) -> str:
    """One spelling for "Case ID", "caseId" and "case_id"."""
    return "_".join(column_words(name))


def read_sheet(
    path: Path,
    is_header: HeaderTest | None = None,
    *,
    worksheet: str | None = None,
    formatted: bool = True,
    short_rows: bool = True,
) -> Sheet:
    """The header is the first row that `is_header` accepts, else the first as wide as the table.

    `formatted` keeps what a workbook's number formats say, so that 0.125 shown as 12.5% reads "12.5%".
    `short_rows` lets a CSV row leave out its last cells.
    """
    lines: Iterator[Line]
    if path.suffix.lower() == ".xlsx":
        from grader_audit.cases import workbooks

        samples = workbooks.samples(path, worksheet, SAMPLE_ROWS)
        table = _only_worksheet(path, _tables(path, samples.items(), is_header))
        lines = workbooks.lines(path, table.source, formatted=formatted)
        where, separator = f"{path}, row", None
    else:
        tables = _tables(path, ((mark, _csv_sample(path, mark)) for mark in SEPARATORS), is_header)
        table = max(tables, key=lambda t: (t.recognised, t.regular_rows, -t.header[0], len(t.header[1])))
        lines = _csv_lines(path, table.source, strict=True)
        where, separator = f"{path}, line", table.source
    columns = _columns(table.header, where)
    rows = _rows(lines, table.header, where, separator, short_rows or separator is None)
    return Sheet(columns, rows, where, separator)


def is_blank(cells: Sequence[str]) -> bool:
    return not (cells and cells[0].strip()) and not any(map(str.strip, cells))


def _csv_lines(path: Path, separator: str, *, strict: bool) -> Generator[Line, None, None]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    with open_text(path, newline="") as file:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
        start = 1
        try:
            for cells in reader:
                if not is_blank(cells):
                    yield start, cells
                start = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path}, line {start}: is not valid CSV ({error}); "
                'close the quotes, and write a quote inside a cell as ""'
            ) from None


def _csv_sample(path: Path, separator: str) -> list[Line]:
    with closing(_csv_lines(path, separator, strict=False)) as lines:
        return [line for line in islice(lines, SAMPLE_ROWS) if not line[1][0].startswith("sep=")]


def _extent(cells: Sequence[str]) -> int:
    return max(index for index, cell in enumerate(cells, 1) if cell.strip())


def _tables(
    path: Path, samples: Iterable[tuple[str, list[Line]]], is_header: HeaderTest | None
) -> list[_Table]:
    tables = []
    for source, sample in samples:
        if not sample:
            continue
        named = next((line for line in sample if is_header and is_header(line[1])), None)
        extents = Counter(_extent(cells) for _, cells in sample)
        usual = max(extents, key=lambda extent: (extents[extent], extent))
        # A title fills one cell, however many separators follow it.
        least = max(usual, min(2, max(extents))) if len(sample[0][1]) > 1 else usual
        header = named or next(line for line in sample if _extent(line[1]) >= least)
        regular = sum(len(cells) == len(header[1]) > 1 for _, cells in sample)
        tables.append(_Table(source, header, named is not None, regular))
    if not tables:
        raise InputError(f"{path}: is empty; add a header row and the rows under it")
    return tables


def _only_worksheet(path: Path, tables: list[_Table]) -> _Table:
    tables = [t for t in tables if t.recognised] or [t for t in tables if t.regular_rows > 1] or tables
    if len(tables) > 1:
        names = ", ".join(repr(table.source) for table in tables)
        raise InputError(f"{path}: has tables on several worksheets ({names}); keep one worksheet a file")
    return tables[0]


def _columns(header: Line, where: str) -> tuple[str, ...]:
    number, cells = header
    columns = tuple(cell.strip() for cell in cells)
    for name, count in Counter(column_key(column) or column for column in columns).items():
        if name and count > 1:
            raise InputError(f"{where} {number}: column {name!r} appears twice; rename or remove one")
    return columns


def _rows(
    lines: Iterator[Line], header: Line, where: str, separator: str | None, short_rows: bool
) -> Iterator[Line]:
    start, names = header
    width = len(names)
    named = _extent(names)
    for number, cells in lines:
        # Files that were joined end to end repeat their header.
        if number <= start or cells == names:
            continue
        if len(cells) > named and not is_blank(cells[named:]):
            fix = f"quote any cell that holds {separator!r}" if separator else "clear the cell"
            raise InputError(
                f"{where} {number}: has {_extent(cells)} cells but the header names {named} columns; "
                f"name the column, or {fix}"
            )
        if len(cells) < named and not short_rows:
            raise InputError(
                f"{where} {number}: has {len(cells)} of the header's {named} cells; "
                "add the rest, or remove the line if it is a note"
            )
        yield number, cells if len(cells) == width else (cells + [""] * width)[:width]
