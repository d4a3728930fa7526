"""xlsx files: reading their cells as text, and writing text that stays text."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from grader_audit.cases.errors import InputError
from grader_audit.cases.sheets import Line, Stored, is_blank

MAX_UNPACKED_BYTES = 2**30
MAX_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767
# A spreadsheet holds numbers as doubles and shows this many digits of them.
DIGITS = 15

_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₹]|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY)\b")
# What XML cannot hold or would alter, and text that looks like the escape for it.
_ESCAPED = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WIDE_COLUMNS = ("question", "expected", "answer", "why", "reasons", "instructions")


@contextmanager
def _opened(path: Path, *, values: bool = True) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            if sum(part.file_size for part in ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path}: unpacks to more than 1 GiB; save it as CSV")
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=True, data_only=values)
            for sheet in book.worksheets:
                # Some programs store a wrong size, which would hide rows.
                sheet.reset_dimensions()
            yield book
    except InputError:
        raise
    except (BadZipFile, KeyError, IndexError, ParseError, SyntaxError, TypeError, ValueError, ZlibError):
        raise InputError(f"{path}: is not a readable xlsx file; save it again, with no password") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error}); check the path") from None


def samples(path: Path, worksheet: str | None, size: int) -> dict[str, list[Line]]:
    """The first filled rows of the named worksheet, or of each visible one."""
    with _opened(path) as book:
        if worksheet is not None and worksheet not in book.sheetnames:
            names = ", ".join(book.sheetnames)
            raise InputError(f"{path}: has no worksheet {worksheet!r}; use one of: {names}")
        sheets = [book[worksheet]] if worksheet else [s for s in book if s.sheet_state == "visible"]
        return {sheet.title: list(islice(_lines(sheet, False, set()), size)) for sheet in sheets}


def lines(path: Path, worksheet: str, *, formatted: bool) -> Iterator[Line]:
    """The filled rows of a worksheet."""
    valueless: set[tuple[int, int]] = set()
    with _opened(path) as book:
        yield from _lines(book[worksheet], formatted, valueless)
    if valueless:
        _refuse_uncomputed_formulas(path, worksheet, valueless)


def _lines(sheet: Any, formatted: bool, valueless: set[tuple[int, int]]) -> Iterator[Line]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        valueless.update(
            (number, cell.column)
            for cell in row
            if cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n"
        )
        cells = [_text(cell, formatted) for cell in row]
        if not is_blank(cells):
            yield number, cells


def _refuse_uncomputed_formulas(path: Path, worksheet: str, valueless: set[tuple[int, int]]) -> None:
    with _opened(path, values=False) as book:
        for row in book[worksheet].iter_rows():
            for cell in row:
                if cell.data_type == "f" and (cell.row, cell.column) in valueless:
                    raise InputError(
                        f"{path}, cell {cell.coordinate}: holds a formula that was never computed; "
                        "open the file in a spreadsheet program and save it"
                    )


def _text(cell: Any, formatted: bool) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        shows_month = formatted and "d" not in cell.number_format.lower()
        return value.date().isoformat()[: 7 if shows_month else 10]
    if isinstance(value, int | float):
        number = Decimal(value if isinstance(value, int) else f"{value:.{DIGITS}g}")
        return Stored(_number_text(number, cell.number_format, formatted))
    return str(value)


def _number_text(number: Decimal, number_format: str, formatted: bool) -> str:
    """Every stored digit, dressed as the format dresses it."""
    if re.fullmatch("00+", number_format):
        return f"{number:0{len(number_format)}f}"
    if not formatted:
        return f"{number:f}"
    positive, _, negative = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", number_format).partition(";")
    percent = "%" if "%" in re.sub(r'"[^"]*"|\\.', "", positive) else ""
    size = abs(number.scaleb(2) if percent else number)
    shown = re.search(r"\.(0+)", positive)
    places = max(len(f"{size:f}".partition(".")[2]), len(shown[1]) if shown else 0)
    currency = _CURRENCY.search(positive)
    digits = f"{size:{',' if '#,#' in positive else ''}.{places}f}"
    text = f"{currency[0] if currency else ''}{digits}{'%' if '%' in positive else ''}"
    return text if number >= 0 else f"({text})" if "(" in negative.partition(";")[0] else f"-{text}"


def write(file: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """One worksheet with a frozen header. Strings are never formulas, and empty cells take text."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    for index, column in enumerate(columns, 1):
        dimension = sheet.column_dimensions[get_column_letter(index)]
        dimension.width = 60 if column in _WIDE_COLUMNS else 22
    header, body = WriteOnlyCell(sheet), WriteOnlyCell(sheet)
    header.font = Font(bold=True)
    body.alignment = Alignment(wrap_text=True, vertical="top")
    body.number_format = "@"
    try:
        sheet.append([_cell(sheet, column, header, 1) for column in columns])
        for number, row in enumerate(rows, 2):
            if number > MAX_ROWS:
                raise InputError(f"a worksheet holds at most {MAX_ROWS:,} rows; write .csv or .jsonl")
            sheet.append([_cell(sheet, value, body, number) for value in row])
    finally:
        # Saving is also what removes openpyxl's temporary file.
        book.save(file)


def _fits_a_double(number: int | float | Decimal) -> bool:
    return isfinite(number) and (
        isinstance(number, float) or len(Decimal(number).as_tuple().digits) <= DIGITS
    )


def _cell(sheet: Any, value: object, model: Any, row: int) -> object:
    if isinstance(value, int | float | Decimal) and _fits_a_double(value):
        return value
    text = _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
    if len(text) > MAX_CELL_CHARACTERS:
        raise InputError(
            f"row {row} has a text of {len(text):,} characters, and an xlsx cell holds at most "
            f"{MAX_CELL_CHARACTERS:,}; write .csv or .jsonl"
        )
    cell: Any = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    cell._style = model._style
    return cell
