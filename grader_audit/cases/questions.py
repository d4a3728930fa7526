"""Turning an ordinary sheet of questions and expected answers into case records."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from grader_audit.cases import cells, choices, fields
from grader_audit.cases.choices import VALUE_COLUMN
from grader_audit.cases.errors import InputError, at, one_of
from grader_audit.cases.question_columns import Columns, SheetOptions, find_columns, is_header
from grader_audit.cases.records import Placed, Record, sheet_records
from grader_audit.cases.sheets import Stored, read_sheet
from grader_audit.cases.units import Unit, plain

_MARK_FIX = "settle it with --decimal-mark point or --decimal-mark comma"
_ORDER_FIX = "settle it with --date-order day-first or --date-order month-first"
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|##+)")
_REFUSAL = re.compile(r"refuse: *(\w+)", re.IGNORECASE)
_ASKS_YEAR = re.compile(r"\b(what|which) year\b|\bwhat (is|was) the year\b|^when\b", re.IGNORECASE)
_ASKS_DATE = re.compile(r"\b(what|which) (is the |was the )?(date|day)\b|^when \w+ [^,]*$", re.IGNORECASE)
_ASKS_COUNT = re.compile(r"\b(how many|number of|count)\b", re.IGNORECASE)
_ASKS_MEASURE = re.compile(
    r"\b(how much|revenue|amount|cost|price|spend|balance|profit|income|average|mean|percent\w*|rate)\b",
    re.IGNORECASE,
)
_ASKS_NAME = re.compile(r"\b(what|which|where|who)\b", re.IGNORECASE)


class _Conventions(NamedTuple):
    decimal_mark: str
    first: str
    letters: Mapping[str, str]


def read_question_sheet(path: Path, options: SheetOptions) -> tuple[list[Placed], tuple[str, ...]]:
    """The case records of a CSV, TSV or xlsx file, and notes on what was inferred."""
    sheet = read_sheet(path, lambda row: is_header(row, options), worksheet=options.worksheet)
    with at(str(path)):
        find_columns(sheet.columns, options)
    return question_records(path, list(sheet_records(sheet)), options, semicolons=sheet.separator == ";")


def question_records(
    path: Path, rows: Sequence[Placed], options: SheetOptions, *, semicolons: bool = False
) -> tuple[list[Placed], tuple[str, ...]]:
    """Case records for rows that each hold a question and its expected answer, and notes on them."""
    if not rows:
        return [], ()
    with at(str(path)):
        columns = find_columns(list(dict.fromkeys(name for _, row in rows for name in row)), options)
    typed = []
    for place, row in rows:
        with at(place):
            fields.required(row, columns.question, fields.text)
            typed.append((place, fields.required(row, columns.expected, _typed)))
    with at("--unit"):
        unit = Unit(one_of(options.unit, Unit)) if options.unit else None
    units = [unit or _stated_unit(row, columns) for _, row in rows]
    values = [cell for cell, unit in zip(typed, units, strict=True) if unit is not Unit.TEXT]
    conventions = _conventions(values, options, semicolons)
    records = []
    for number, ((place, row), (_, cell), unit) in enumerate(zip(rows, typed, units, strict=True), 1):
        with at(place):
            records.append((place, _record(row, cell, number, columns, unit, conventions)))
    return records, _notes(path, columns, [record for _, record in records], conventions)


def _typed(cell: object) -> str:
    if isinstance(cell, list) and len(cell) == 1:
        cell = cell[0]
    if isinstance(cell, list | dict):
        raise InputError("holds several values; write one, or use a case file with 'answer_type'")
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, int | Decimal | Stored):
        return Stored(plain(cell) if isinstance(cell, Decimal) and abs(cell.adjusted()) < 60 else cell)
    text = fields.text(cell).strip()
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise InputError(f"holds the spreadsheet error {text}; fix the formula")
    return text


def _conventions(typed: Sequence[tuple[str, str]], options: SheetOptions, semicolons: bool) -> _Conventions:
    with at("--decimal-mark"):
        mark = options.decimal_mark and cells.DECIMAL_MARKS.chosen(options.decimal_mark)
    with at("--date-order"):
        first = options.date_order and cells.DATE_ORDERS.chosen(options.date_order)
    # Semicolons are what spreadsheets write where the comma is the decimal mark, but not only there.
    marks = ((place, cell, cells.decimal_marks(cell)) for place, cell in typed)
    mark = mark or cells.DECIMAL_MARKS.settle(marks, None if semicolons else ".", _MARK_FIX)
    orders = ((place, cell, cells.date_orders(cell)) for place, cell in typed)
    first = first or cells.DATE_ORDERS.settle(orders, None, _ORDER_FIX)
    return _Conventions(mark or ".", first or "", choices.bare_options([cell for _, cell in typed]))


def _record(
    row: Record, cell: str, number: int, columns: Columns, unit: Unit | None, conventions: _Conventions
) -> Record:
    question = str(row[columns.question]).strip()
    listed = choices.listed_options(row, columns.options)
    inline = choices.inline_options(question)
    if listed and not inline:
        question += "".join(f"\n{letter}) {text}" for letter, text in listed.items())
    with at(f"field {columns.expected!r}"):
        key = _choice(cell, listed, inline, conventions) or _key(cell, question, unit, conventions)
    return {
        "id": fields.required(row, columns.id, fields.text).strip() if columns.id else f"q{number}",
        "question": question,
        "answer_type": "value",
        "typed_target": str(cell),
        "tags": _tags(row.get(columns.tags or "")),
        **key,
    }


def _stated_unit(row: Record, columns: Columns) -> Unit | None:
    # A column of units such as "kg" describes the question; only our own names set a type.
    name = str(row.get(columns.unit or "") or "").strip().lower()
    return Unit(name) if name in list(Unit) else None


def _tags(cell: object) -> list[str]:
    parts = cell if isinstance(cell, list) else re.split("[,;|]", "" if cell is None else str(cell))
    return [str(part).strip() for part in parts if str(part).strip()]


def _choice(
    cell: str, listed: Mapping[str, str], inline: Mapping[str, str], conventions: _Conventions
) -> Record | None:
    options = listed or inline or conventions.letters
    key = choices.choice_key(cell, options) if options else None
    if listed and not key and cell.casefold() not in (text.casefold() for text in listed.values()):
        raise InputError(f"{cell!r:.40} is not among the options; use one of: {', '.join(listed)}")
    return key


def _key(cell: str, question: str, unit: Unit | None, conventions: _Conventions) -> Record:
    if refusal := _REFUSAL.fullmatch(cell):
        return {"answer_type": "refusal", "refusal_reason": refusal[1]}
    reading = cells.Reading(str(cell), Unit.TEXT)
    if unit is not Unit.TEXT:
        reading = (
            cells.read_amount(cell, conventions.decimal_mark)
            or cells.read_period(cell, conventions.first or "d")
            or reading
        )
    value: Any = reading.value
    if unit is Unit.RATIO and reading.unit is Unit.PERCENT:
        value = value.scaleb(-2)
    elif unit is Unit.CENTS and reading.unit is Unit.MONEY:
        value = value.scaleb(2)
    elif unit and unit is not Unit.NUMBER and reading.unit not in (None, Unit.TEXT, unit):
        raise InputError(f"{cell!r} is {reading.unit}, not {unit}; change the cell or the unit")
    return {
        "units": {VALUE_COLUMN: unit or _inferred_unit(reading, cell, question)},
        "expected": [{VALUE_COLUMN: plain(value)}],
        "currency": reading.currency,
    }


def _inferred_unit(reading: cells.Reading, cell: str, question: str) -> Unit:
    # "NO" is also Norway.
    if cell.lower() in ("yes", "no", "true", "false") and not (cell == "NO" and _ASKS_NAME.search(question)):
        return Unit.BOOLEAN
    if reading.unit is not None:
        return reading.unit
    if re.fullmatch(r"[12]\d{3}", cell) and _ASKS_YEAR.search(question) and not _ASKS_COUNT.search(question):
        return Unit.YEAR
    if cell.isdigit() and int(cell) in cells.SERIAL_DAYS and _ASKS_DATE.search(question):
        raise InputError(
            f"{cell} looks like a date that a spreadsheet turned into a number; "
            "format it as a date, or give the row a unit"
        )
    whole = not reading.scaled and reading.value == int(reading.value)
    counts = _ASKS_COUNT.search(question) or not _ASKS_MEASURE.search(question)
    return Unit.COUNT if whole and counts else Unit.NUMBER


def _notes(path: Path, columns: Columns, records: Sequence[Record], used: _Conventions) -> tuple[str, ...]:
    roles = [f"question = {columns.question!r}", f"expected = {columns.expected!r}"]
    roles.append(f"id = {columns.id!r}" if columns.id else "id = q1, q2...")
    roles += [f"{role} = {name!r}" for role, name in (("unit", columns.unit), ("tags", columns.tags)) if name]
    kinds = Counter(
        "multiple choice" if "other_names" in record else record.get("units", {}).get(VALUE_COLUMN, "refusal")
        for record in records
    )
    types = [f"{count} {kind}" for kind, count in kinds.most_common()]
    notes = [
        f"{path.name}: columns: {', '.join(roles)} "
        "(override with --question-column, --expected-column, --id-column)",
        f"{path.name}: types: {', '.join(types)} (override with --unit, or a 'unit' column)",
    ]
    if used.decimal_mark == ",":
        notes.append(f"{path.name}: the decimal mark is a comma (override with --decimal-mark)")
    if used.first and Unit.DATE in kinds and any(cells.date_orders(r["typed_target"]) for r in records):
        first = "day" if used.first == "d" else "month"
        notes.append(f"{path.name}: dates put the {first} first (override with --date-order)")
    return tuple(notes)
