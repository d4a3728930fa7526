"""Units, their default tolerances, and turning a stored cell into a value of its unit."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from grader_audit.cases.errors import InputError

# Numbers are Decimal. Dates, months, quarters and years are ISO text. None is NULL.
Value = Decimal | str | bool | None

MAX_DIGITS = 60


class Unit(StrEnum):
    COUNT = "count"
    NUMBER = "number"
    MONEY = "money"
    CENTS = "cents"
    RATIO = "ratio"
    PERCENT = "percent"
    SECONDS = "seconds"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"
    DATE = "date"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"
    TEXT = "text"
    BOOLEAN = "boolean"

    @property
    def is_numeric(self) -> bool:
        return self not in _PERIODS and self not in (Unit.TEXT, Unit.BOOLEAN)

    @property
    def is_period(self) -> bool:
        return self in _PERIODS

    @property
    def is_duration(self) -> bool:
        return self in (Unit.SECONDS, Unit.MINUTES, Unit.HOURS, Unit.DAYS)


class Tolerance(NamedTuple):
    """A value is close enough when it is within either bound, so that zero works too."""

    rel: Decimal = Decimal(0)
    abs: Decimal = Decimal(0)

    def margin(self, expected: Decimal) -> Decimal:
        return max(self.abs, self.rel * abs(expected))


_PERIODS = {
    Unit.DATE: (re.compile(r"\d{4}-\d\d-\d\d", re.ASCII), "2025-03-04"),
    Unit.MONTH: (re.compile(r"\d{4}-(0[1-9]|1[0-2])", re.ASCII), "2025-03"),
    Unit.QUARTER: (re.compile(r"\d{4}-Q[1-4]", re.ASCII), "2025-Q1"),
    Unit.YEAR: (re.compile(r"\d{1,4}", re.ASCII), "2025"),
}
_TOLERANCES = {
    Unit.COUNT: Tolerance(),
    Unit.MONEY: Tolerance(abs=Decimal("0.005")),
    Unit.CENTS: Tolerance(abs=Decimal("0.5")),
}
_RATE_TOLERANCE = Tolerance(rel=Decimal("0.0001"))
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
_CODE = re.compile(r"0\d+")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}

CURRENCY_SUFFIXES = ("usd", "eur", "gbp", "chf", "jpy", "cad", "aud", "inr", "cny")
_UNIT_OF_WORD = {
    "cents": Unit.CENTS,
    **dict.fromkeys((*CURRENCY_SUFFIXES, "dollars"), Unit.MONEY),
    **dict.fromkeys(("pct", "percent", "percentage"), Unit.PERCENT),
    **dict.fromkeys(("seconds", "secs", "sec"), Unit.SECONDS),
    **dict.fromkeys(("minutes", "mins"), Unit.MINUTES),
    **dict.fromkeys(("hours", "hrs"), Unit.HOURS),
    "days": Unit.DAYS,
    "count": Unit.COUNT,
}
_MONEY_WORDS = {"revenue", "amount", "cost", "price", "spend", "balance", "fee", "fees", "profit", "salary"}
_RATIO_WORDS = {"rate", "ratio", "share"}


def default_tolerance(unit: Unit) -> Tolerance:
    return _TOLERANCES.get(unit, _RATE_TOLERANCE)


def plain(value: Value) -> str:
    """A value as plain text, never in exponent form."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return format(value, "f")
    return "NULL" if value is None else value


def to_number(cell: object) -> Decimal:
    text = str(cell).strip()
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{cell!r} is not a number; write digits only, such as 1234.5")
    number = Decimal(text)
    if abs(number.adjusted()) > MAX_DIGITS or len(text) > 2 * MAX_DIGITS:
        raise InputError(f"{text[:20]} has more than {MAX_DIGITS} digits; rescale it")
    return number


def to_boolean(cell: object) -> bool:
    truth = _BOOLEANS.get(str(cell).strip().lower())
    if truth is None:
        raise InputError(f"{cell!r} is not a boolean; write true or false")
    return truth


def _to_period(cell: object, unit: Unit) -> str:
    pattern, example = _PERIODS[unit]
    text = str(cell).strip()
    if not pattern.fullmatch(text):
        raise InputError(f"{cell!r} is not a {unit}; write it like {example}")
    if unit is Unit.DATE:
        try:
            date.fromisoformat(text)
        except ValueError as error:
            raise InputError(f"{text} is not a real date ({error}); write it like {example}") from None
    return text


def to_value(cell: object, unit: Unit) -> Value:
    """Convert by unit, not by look: `NO` in a text column is Norway and `0012` keeps its zeros."""
    if cell is None:
        return None
    if isinstance(cell, list | dict):
        raise InputError("a cell holds a list or mapping; write one value")
    if unit is Unit.TEXT:
        return (
            format(cell, "f")
            if isinstance(cell, Decimal) and abs(cell.adjusted()) <= MAX_DIGITS
            else str(cell)
        )
    if unit is Unit.BOOLEAN:
        return to_boolean(cell)
    return _to_period(cell, unit) if unit.is_period else to_number(cell)


def column_words(column: str) -> list[str]:
    """The lower-case words of a column name, however it is joined."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).lower())


def named_unit(column: str) -> Unit | None:
    """The unit that a column's name spells out, as in `fee_cents`."""
    return next(
        (_UNIT_OF_WORD[word] for word in reversed(column_words(column)) if word in _UNIT_OF_WORD), None
    )


def infer_unit(column: str, cells: Sequence[object]) -> Unit:
    """The unit of a value column that states none, from its name and its cells."""
    texts = [str(cell).strip() for cell in cells if cell is not None]
    words = column_words(column)
    named = named_unit(column)
    # A stray word among amounts must be reported, not turn the column into text.
    numeric = [text for text in texts if _NUMBER.fullmatch(text) and not _CODE.fullmatch(text)]
    if named and (numeric or not texts or named in (Unit.MONEY, Unit.CENTS)):
        return named
    if len(numeric) == len(texts):
        return _numeric_unit(words, [to_number(text) for text in numeric])
    if all(text.lower() in _BOOLEANS for text in texts) and "NO" not in texts:
        return Unit.BOOLEAN
    periods = (Unit.DATE, Unit.MONTH, Unit.QUARTER)
    return next((u for u in periods if all(map(_PERIODS[u][0].fullmatch, texts))), Unit.TEXT)


def _numeric_unit(words: list[str], numbers: list[Decimal]) -> Unit:
    whole = all(number == number.to_integral_value() for number in numbers)
    last = words[-1] if words else ""
    if last == "year" and whole and "per" not in words and all(1000 <= n <= 2999 for n in numbers):
        return Unit.YEAR
    if last in ("id", "code", "zip"):
        return Unit.TEXT
    if _RATIO_WORDS.intersection(words) and all(abs(number) <= 1 for number in numbers):
        return Unit.RATIO
    if last in _MONEY_WORDS:
        return Unit.MONEY
    # A data frame writes a count as 12.0, but 12.00 is an amount that happens to be round.
    counted = whole and all(int(number.as_tuple().exponent) > -2 for number in numbers)
    return Unit.COUNT if counted else Unit.NUMBER
