"""Reading a cell as a person types it: "$1,234.50", "12.5%", "(40)", "1.2M", "4 March 2025".

This reads keys only. The grader has its own reader, so that neither can hide the other's mistakes.
"""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from grader_audit.cases.errors import InputError, one_of
from grader_audit.cases.sheets import Stored
from grader_audit.cases.units import Unit, to_number, to_value

_CURRENCIES = {
    **{"$": "USD", "us$": "USD", "dollars": "USD", "dollar": "USD", "c$": "CAD", "ca$": "CAD"},
    **{"a$": "AUD", "au$": "AUD", "r$": "BRL", "€": "EUR", "euros": "EUR", "euro": "EUR"},
    **{"£": "GBP", "¥": "JPY", "₹": "INR"},
    **{code.lower(): code for code in ("USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "CNY")},
    **{code.lower(): code for code in ("SEK", "NOK", "DKK", "PLN", "NZD", "SGD", "HKD", "BRL", "MXN")},
}
_SCALES = {
    **dict.fromkeys(("k", "thousand"), 3),
    **dict.fromkeys(("m", "mm", "mn", "million"), 6),
    **dict.fromkeys(("b", "bn", "billion"), 9),
    **dict.fromkeys(("t", "tn", "trillion"), 12),
}
# Without a currency these are as likely metres, millimetres, a seat or tonnes.
_NOT_SCALES_ALONE = ("m", "mm", "b", "t")
_MEASURES = {
    **dict.fromkeys(("%", "percent", "per cent", "pct", "bp", "bps", "basis points"), Unit.PERCENT),
    **dict.fromkeys(("sec", "secs", "second", "seconds"), Unit.SECONDS),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), Unit.MINUTES),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), Unit.HOURS),
    **dict.fromkeys(("day", "days"), Unit.DAYS),
    "cents": Unit.CENTS,
}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_AMOUNT = re.compile(
    rf"(?P<lead>[-+(]?) ?(?P<before>{_any_of(_CURRENCIES)})? ?(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?P<exponent>e[-+]?[0-9]{1,3})?"
    rf" ?(?P<scale>{_any_of(_SCALES)})?(?P<inner>\)?) ?(?P<after>{_any_of([*_CURRENCIES, *_MEASURES])})?"
    r" ?(?P<trail>[-)]?)",
    re.IGNORECASE,
)
_TYPOGRAPHY = str.maketrans("−–’\u00a0\u202f\u2009", "--'   ")
_DIGITS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}' ][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}})"
        rf"(?:[{mark}][0-9]+)?"
    )
    for mark, group in (".,", ",.")
}
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, len(name))
}
_DAY, _MONTH, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<m>[a-z]{3,9})\.?", r"(?P<y>\d{4})"
_MIDNIGHT = r"(?:[ t]00?:00(?::00(?:\.0+)?)?| 12:00(?::00)? am)?"
_PERIODS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"{_YEAR}[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?){_MIDNIGHT}",
        rf"{_DAY}\.?(?: of)?[- ]{_MONTH},?[- ](?P<y>\d{{4}}|\d\d)",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_MONTH},?[- ]{_YEAR}",
        rf"{_YEAR}-(?P<m>0[1-9]|1[0-2])",
        rf"{_YEAR}[- ]?q(?P<q>[1-4])",
        rf"q(?P<q>[1-4])[- /]?{_YEAR}",
    )
]
_NUMERIC_DATE = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|(?<=/)\d\d){_MIDNIGHT}", re.ASCII)
_LONGEST_VALUE = 100
# The days from 1954 to 2064, as spreadsheets number them.
SERIAL_DAYS = range(20_000, 60_000)


class Reading(NamedTuple):
    """`unit` is None for a bare number; `scaled` says that it had a suffix such as M."""

    value: Decimal | str
    unit: Unit | None = None
    currency: str | None = None
    scaled: bool = False


def _tidy(cell: str) -> str:
    return "" if len(cell) > _LONGEST_VALUE else " ".join(cell.translate(_TYPOGRAPHY).split())


def decimal_marks(cell: str) -> str:
    """The decimal marks that the cell can be read with, where the choice changes its value."""
    found = None if isinstance(cell, Stored) else _AMOUNT.fullmatch(_tidy(cell))
    if not found or not {".", ","} & set(found["digits"]):
        return ""
    return "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(found["digits"]))


def read_amount(cell: str, decimal_mark: str) -> Reading | None:
    """The number that the whole cell spells, if any. `0012` is a code, not a number."""
    mark = "." if isinstance(cell, Stored) else decimal_mark
    found = _AMOUNT.fullmatch(_tidy(cell))
    if not found or not _DIGITS[mark].fullmatch(found["digits"]) or re.match("0[0-9]", found["digits"]):
        return None
    signs = found["lead"] + found["sign"] + found["inner"] + found["trail"]
    after, scale = (found["after"] or "").lower(), found["scale"] or ""
    currency = _CURRENCIES.get(after) or _CURRENCIES.get((found["before"] or "").lower())
    if signs not in ("", "+", "-", "()") or (scale in _NOT_SCALES_ALONE and not currency):
        return None
    power = _SCALES.get(scale.lower(), 0) - (2 if after.startswith("b") and after in _MEASURES else 0)
    digits = re.sub(f"[^0-9{mark}]", "", found["digits"]).replace(",", ".") + (found["exponent"] or "")
    sign, figures, exponent = to_number(digits if signs in ("", "+") else f"-{digits}").as_tuple()
    value = Decimal(f"{Decimal((sign, figures, int(exponent) + power)):f}")
    return Reading(value, _MEASURES.get(after, Unit.MONEY if currency else None), currency, bool(scale))


def date_orders(cell: str) -> str:
    """What can come first in a numeric date ("d", "m" or both), where the choice changes its value."""
    found = _NUMERIC_DATE.fullmatch(_tidy(cell).lower())
    if not found or int(found[1]) == int(found[3]):
        return ""
    return "d" * (int(found[3]) <= 12) + "m" * (int(found[1]) <= 12 and found[2] != ".")


def read_period(cell: str, first: str) -> Reading | None:
    """The date, month or quarter that the whole cell spells, if any. `first` is "d" or "m"."""
    text = _tidy(cell).lower()
    if numeric := _NUMERIC_DATE.fullmatch(text):
        day, month = numeric.group(1, 3) if first == "d" else numeric.group(3, 1)
        return _period({"y": numeric[4], "m": month, "d": day})
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _PERIODS)), None)
    return _period(found.groupdict()) if found else None


def _period(parts: dict[str, str]) -> Reading | None:
    if "q" in parts:
        return Reading(f"{parts['y']}-Q{parts['q']}", Unit.QUARTER)
    month = int(parts["m"]) if parts["m"].isdigit() else _MONTH_NUMBERS.get(parts["m"])
    if month is None:
        return None
    if len(parts["y"]) == 2:
        raise InputError("a date has a two-digit year; write it like 2025-03-04")
    if "d" not in parts:
        return Reading(f"{parts['y']}-{month:02}", Unit.MONTH)
    return Reading(str(to_value(f"{parts['y']}-{month:02}-{int(parts['d']):02}", Unit.DATE)), Unit.DATE)


class Convention(NamedTuple):
    """Something that a cell can leave open, with the names of its choices."""

    subject: str
    choices: Mapping[str, str]

    def chosen(self, name: object) -> str:
        return self.choices[one_of(name, self.choices)]

    def settle(self, cells: Iterable[tuple[str, str, str]], default: str | None, fix: str) -> str | None:
        """The one choice that all cells fit. Each comes as its place, its text and the choices it fits."""
        sure: dict[str, tuple[str, str]] = {}
        unsure = None
        for place, cell, fits in cells:
            if len(fits) == 1:
                sure.setdefault(fits, (place, cell))
            elif fits and not unsure:
                unsure = place, cell
        if len(sure) > 1:
            (_, first), (place, second) = sure.values()
            raise InputError(f"{place}: {second!r} and {first!r} differ in their {self.subject}; {fix}")
        if unsure and not sure and default is None:
            raise InputError(f"{unsure[0]}: the {self.subject} of {unsure[1]!r} is unclear; {fix}")
        return next(iter(sure), default)


DECIMAL_MARKS = Convention("decimal mark", {"point": ".", "comma": ","})
DATE_ORDERS = Convention("order of day and month", {"day-first": "d", "month-first": "m"})
