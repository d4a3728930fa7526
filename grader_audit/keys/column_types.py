"""Giving SQL types to the text columns of the table raw_cells.

Plainly written columns are recognised in SQL. Those written as people type ("1.234,50", "4 Mar 2025") go
through the cell reader. A column takes a type only if every cell fits it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from duckdb import DuckDBPyConnection

from grader_audit.cases import InputError, Unit, cells, plain, to_json
from grader_audit.cases.errors import at
from grader_audit.cases.sheets import Sheet
from grader_audit.cases.units import column_words
from grader_audit.keys.settings import Settings
from grader_audit.keys.sql import literal

# More decimals than this were a float once, and would overflow when multiplied.
MAX_SCALE = 9
SAMPLE_CELLS = 200
# These mean NULL among numbers and dates only: as text, NA is North America.
_NULLS = "('null', 'none', 'nan', 'na', 'n/a', '#n/a', '\\n', '-', '–', '—')"
_DATE = r"\d{4}-\d\d-\d\d"
_TIME = r"([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)"
_PLAIN = {
    "bigint": r"-?(0|[1-9]\d{0,17})",
    "decimal": rf"-?(0|[1-9]\d{{0,17}})(\.\d{{1,{MAX_SCALE}}})?",
    "boolean": "(?i)true|false",
    "date": _DATE,
    "timestamp": f"{_DATE}{_TIME}?",
    "timestamptz": rf"{_DATE}({_TIME}(Z| UTC|[-+]\d\d(:?\d\d)?)?)?",
    "varchar": r"\d+",
    "double": r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?",
}
_UNMISTAKABLE_POINT = r"^-?0\.|\d{4}\.|\.(\d\d?|\d{4,})$"
_REAL_CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?")
_CLOCK = re.compile(r"(.*?)[ T,]+(\d\d?)(:\d\d)(:\d\d(?:\.\d+)?)? ?([ap]m)? ?(Z|[-+]\d\d(?::?\d\d)?)?", re.I)
_AS_TEXT = "or list the column in text_columns under [keys] in grader-audit.toml"
_MARK_FIX = f'set decimal_mark = "point" or "comma", {_AS_TEXT}'
_ORDER_FIX = f'set date_order = "day-first" or "month-first", {_AS_TEXT}'

# A distinct cell, after the place where it first stands.
Found = Sequence[tuple[str, str]]


def typed_columns(
    connection: DuckDBPyConnection, sheet: Sheet, columns: Mapping[str, str], settings: Settings
) -> tuple[dict[str, str], dict[str, str]]:
    """An expression for each raw column, and the reason why any could not be read."""
    expressions = {raw: raw for raw in columns}
    as_text = {name.lower() for name in settings.text_columns}
    written: dict[str, Found] = {}
    marks: set[str] = set()
    reasons = {}
    for raw in (raw for raw, name in columns.items() if name.lower() not in as_text):
        kind = _plain_type(connection, raw, thousands_possible=True)
        if kind == "bigint" and _holds_serial_days(connection, raw, columns[raw]):
            reasons[raw] = (
                f"{sheet.where.rpartition(',')[0]}, column {columns[raw]!r}: holds dates that a spreadsheet "
                f"turned into numbers; format them as dates, {_AS_TEXT}"
            )
        elif kind and not (settings.decimal_mark == "," and kind.startswith("decimal")):
            expressions[raw] = _cast(raw, kind)
            marks.update("." * kind.startswith("decimal"))
        elif _mostly_values(_distinct(connection, raw, "", SAMPLE_CELLS)):
            written[raw] = _distinct(connection, raw, f"{sheet.where} {{}}, column {columns[raw]!r}")
    sure = (cells.decimal_marks(cell) for found in written.values() for _, cell in found)
    marks.update(mark for mark in sure if len(mark) == 1)
    usual = marks.pop() if len(marks) == 1 else None if marks or sheet.separator == ";" else "."
    for raw, found in written.items():
        try:
            _rewrite(connection, raw, _plain_spellings(found, usual, settings))
            expressions[raw] = _cast(raw, _plain_type(connection, raw, thousands_possible=False) or "varchar")
        except InputError as error:
            reasons[raw] = str(error)
    return expressions, reasons


def _filled(raw: str) -> str:
    return f"from raw_cells where lower({raw}) not in {_NULLS}"


def _cast(raw: str, kind: str) -> str:
    return raw if kind == "varchar" else f"try_cast({raw} as {kind})"


def _plain_type(connection: DuckDBPyConnection, raw: str, *, thousands_possible: bool) -> str | None:
    first = connection.execute(f"select {raw} {_filled(raw)} limit 1").fetchone()
    if first is None:
        return "varchar"
    for kind in (kind for kind, pattern in _PLAIN.items() if re.fullmatch(pattern, first[0])):
        fits = f"regexp_full_match({raw}, {literal(_PLAIN[kind])})"
        if _DATE in _PLAIN[kind]:
            fits += f" and {_cast(raw, kind)} is not null"
        if connection.execute(f"select 1 {_filled(raw)} and not ({fits}) limit 1").fetchone():
            continue
        if kind != "decimal":
            return kind
        [(scale, sure)] = connection.execute(
            f"select max(length(split_part({raw}, '.', 2))), "
            f"bool_or(regexp_matches({raw}, {literal(_UNMISTAKABLE_POINT)})) {_filled(raw)}"
        ).fetchall()
        return f"decimal(38, {scale})" if sure or not thousands_possible else None
    return None


def _holds_serial_days(connection: DuckDBPyConnection, raw: str, name: str) -> bool:
    words = column_words(name)
    if "per" in words or not {"date", "day", "on", "at"}.intersection(words[-1:]):
        return False
    [bounds] = connection.execute(f"select min({raw}::bigint), max({raw}::bigint) {_filled(raw)}").fetchall()
    return all(bound in cells.SERIAL_DAYS for bound in bounds)


def _distinct(connection: DuckDBPyConnection, raw: str, place: str, limit: int | None = None) -> Found:
    source = f"select line, {raw} {_filled(raw)}" + (f" limit {limit}" if limit else "")
    found = connection.execute(f"select min(line), {raw} from ({source}) group by 2 order by 1").fetchall()
    before, _, after = place.rpartition("{}")
    return [(f"{before}{line}{after}", cell) for line, cell in found]


def _amount(cell: str, mark: str) -> cells.Reading | None:
    """Amounts, money and percentages. "5K" and "30 days" are as likely to be names."""
    reading = cells.read_amount(cell, mark)
    usable = reading and not reading.scaled and reading.unit in (None, Unit.MONEY, Unit.PERCENT)
    return reading if usable else None


def _day(cell: str) -> str:
    clock = _CLOCK.fullmatch(cell)
    return clock[1] if clock else cell


def _is_amount(cell: str) -> bool:
    try:
        return bool(_amount(cell, ".") or _amount(cell, ","))
    except InputError:
        return True


def _is_date(cell: str) -> bool:
    try:
        reading = cells.read_period(_day(cell), "d")
    except InputError:
        return True
    return reading is not None and reading.unit is Unit.DATE


def _most(found: Found, test: Callable[[str], bool]) -> bool:
    return 2 * sum(test(cell) for _, cell in found[:SAMPLE_CELLS]) >= len(found[:SAMPLE_CELLS])


def _mostly_values(found: Found) -> bool:
    return _most(found, _is_amount) or _most(found, _is_date)


def _plain_spellings(found: Found, usual_mark: str | None, settings: Settings) -> dict[str, str]:
    if _most(found, _is_date):
        orders = ((place, cell, cells.date_orders(_day(cell))) for place, cell in found)
        first = settings.date_order or cells.DATE_ORDERS.settle(orders, None, _ORDER_FIX) or "d"
        return {cell: _plain_moment(place, cell, first) for place, cell in found}
    marks = ((place, cell, cells.decimal_marks(cell)) for place, cell in found)
    mark = settings.decimal_mark or cells.DECIMAL_MARKS.settle(marks, usual_mark, _MARK_FIX) or "."
    spellings = {}
    currency = None
    for place, cell in found:
        with at(place):
            reading = _amount(cell, mark)
            if reading is None:
                raise InputError(f"{cell!r:.40} is not a number like the rest; fix it, {_AS_TEXT}")
            currency = currency or reading.currency
            if reading.currency not in (None, currency):
                raise InputError(f"{cell!r} is not in {currency} like the rest; give currencies a column")
        number = Decimal(reading.value)
        spellings[cell] = plain(number.scaleb(-2) if reading.unit is Unit.PERCENT else number)
    return spellings


def _plain_moment(place: str, cell: str, first: str) -> str:
    with at(place):
        reading = cells.read_period(_day(cell), first)
        clock = _CLOCK.fullmatch(cell)
        real_time = not clock or _REAL_CLOCK.fullmatch(clock[2] + clock[3] + (clock[4] or ""))
        if not reading or reading.unit is not Unit.DATE or not real_time:
            raise InputError(f"{cell!r:.40} is not a date like the rest; fix it, {_AS_TEXT}")
    if not clock:
        return str(reading.value)
    hour = int(clock[2]) % 12 + 12 * (clock[5].lower() == "pm") if clock[5] else int(clock[2])
    return f"{reading.value} {hour:02}{clock[3]}{clock[4] or ':00'}{(clock[6] or '').upper()}"


def _rewrite(connection: DuckDBPyConnection, raw: str, spellings: Mapping[str, str]) -> None:
    # One JSON parameter binds hundreds of times faster than a list.
    connection.execute(
        f"update raw_cells set {raw} = pair[2] "
        f"from (select unnest(?::json::varchar[][]) as pair) where {raw} = pair[1]",
        [to_json(list(spellings.items())).decode()],
    )
