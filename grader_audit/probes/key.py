"""What follows from a case and a profile, worked out once for all the probes of the case."""

import re
from collections.abc import Callable, Hashable, Sequence
from decimal import Context, Decimal
from functools import cached_property
from typing import Any, TypeVar

from grader_audit.cases import Case, Unit, Value, plain
from grader_audit.cases.choices import inline_options
from grader_audit.cases.units import CURRENCY_SUFFIXES, column_words
from grader_audit.probes.profile import Profile

T = TypeVar("T")
# Options, each with the form that a profile must accept for it ("" for none). Repeats add weight.
Menu = Sequence[tuple[T, str]]

SECONDS_IN = {Unit.SECONDS: 1, Unit.MINUTES: 60, Unit.HOURS: 3600, Unit.DAYS: 86400}
MONEY_UNITS = (Unit.MONEY, Unit.CENTS)
RATE_UNITS = (Unit.RATIO, Unit.PERCENT)
ZERO = Decimal(0)

_UNIT_WORDS = {
    Unit.MONEY: {*CURRENCY_SUFFIXES, "dollars"},
    Unit.CENTS: {*CURRENCY_SUFFIXES, "cents", "pence"},
    Unit.PERCENT: {"pct", "percent"},
    Unit.SECONDS: {"seconds", "secs", "sec"},
    Unit.MINUTES: {"minutes", "mins"},
    Unit.HOURS: {"hours", "hrs"},
    Unit.DAYS: {"days"},
}
_NAMELESS = {"", "answer", "value", "expected", "target", "gold", "result", "label", "output", "key", "n"}
_NOT_SUMMED = re.compile(r"\b(avg|average|mean|median|max|min|price|limit|rate|target|distinct|unique|rank)")
_STOCK = re.compile(r"\b(balance|auc|aum|headcount|open|active|inventory|stock)")
_ASKED_SCALE = re.compile(r"\b(thousand|million|billion)s\b|[$€£]\s?([kmb])n?\b|\bin (k|m)\b", re.IGNORECASE)
_PERCENT = re.compile(r"%|\bper ?cent|\bpct\b", re.IGNORECASE)
_POWERS = {"t": 3, "k": 3, "m": 6, "b": 9}
# "None" or "unknown" as a text key would make a blank or a refusal look right.
_NOTHING = re.compile(
    r"(?i)\W*(n/?a|none|null|nil|nothing|nobody|unknown|no\b.*|not\b.*|can.*t\b.*|un\w+ble)?\W*"
)


class Column:
    """One column of the key."""

    def __init__(self, key: "Key", name: str) -> None:
        case = key.case
        self.key = key
        self.name = name
        self.unit = unit = case.units[name]
        self.is_key = name in case.key_columns
        self.is_numeric = unit.is_numeric
        self.is_period = unit.is_period
        self.values = list(dict.fromkeys(row[name] for row in case.expected if row[name] is not None))
        self.numbers = [value for value in self.values if isinstance(value, Decimal)]
        self.has_negative = any(number < 0 for number in self.numbers)
        words = column_words(name)
        kept = [word for word in words if word not in _UNIT_WORDS.get(unit, ())]
        self.names_its_unit = len(kept) < len(words)
        self.is_nameless = " ".join(kept) in _NAMELESS
        self.label = "result" if self.is_nameless else " ".join(kept)
        # A bare number in this column would be misread without its unit.
        self.is_asked_as_percent = unit is Unit.RATIO and bool(_PERCENT.search(case.question))
        self.needs_unit = unit in (Unit.CENTS, Unit.PERCENT) or unit in SECONDS_IN or self.is_asked_as_percent
        self.tolerance = case.tolerance_for(name)

    @cached_property
    def quantum(self) -> Decimal:
        """The last place to which the key gives this column."""
        least = {Unit.MONEY: 2, Unit.RATIO: 3, Unit.PERCENT: 1}.get(self.unit, 0)
        return Decimal(1).scaleb(-max([least, *map(places_of, self.numbers)]))

    @cached_property
    def is_additive(self) -> bool:
        if self.is_key or self.unit not in (Unit.COUNT, *MONEY_UNITS):
            return False
        over_time = any(column.is_period for column in self.key.keys)
        text = f"{self.label} {self.key.question}"
        return not (_NOT_SUMMED.search(text) or (over_time and _STOCK.search(text)))

    def right_margin(self, truth: Decimal) -> Decimal:
        """How far off a number may be for both the rules and the profile to accept it."""
        stated = self.key.case.tolerance is not None or self.unit in MONEY_UNITS + RATE_UNITS
        if self.unit is Unit.COUNT or not stated:
            return ZERO
        own = self.key.profile.tolerance
        margin = self.tolerance.margin(truth)
        return margin if own is None else min(margin, own.margin(truth))

    def wrong_margin(self, truth: Decimal) -> Decimal:
        """How far off a number must be for both the rules and the profile to reject it."""
        own = self.key.profile.tolerance
        margin = self.tolerance.margin(truth)
        return margin if own is None else max(margin, own.margin(truth))


class Key:
    """A case as the generator sees it."""

    def __init__(self, case: Case, profile: Profile) -> None:
        self.case = case
        self.profile = profile
        self.forms = profile.forms
        self.question = " ".join(case.question.lower().split())
        self.columns = [Column(self, name) for name in case.columns]
        self.keys = [column for column in self.columns if column.is_key]
        self.values = [column for column in self.columns if not column.is_key]
        self.numeric = [column for column in self.values if column.numbers]
        self.size = len(case.expected)
        self.is_single = len(self.columns) == 1 and not self.keys and self.size == 1
        self.may_round = case.rounding and profile.rounding
        # A quiz or sheet question gets no talk of SQL and warehouses.
        self.is_about_data = bool(case.ground_truth_sql) or not (
            self.is_single and self.values[0].is_nameless
        )
        asked = _ASKED_SCALE.search(case.question)
        self.asked_power = _POWERS[asked[asked.lastindex or 0][0].lower()] if asked else 0
        width = max((len(plain(n)) for column in self.columns for n in column.numbers), default=0)
        # Our own context, so that neither the caller's nor a very long number changes a result.
        self.context = Context(prec=28 + 2 * width, rounding="ROUND_HALF_EVEN")
        self._memo: dict[Hashable, Any] = {}

    def remember(self, name: Hashable, make: Callable[[], T]) -> T:
        if name not in self._memo:
            self._memo[name] = make()
        found: T = self._memo[name]
        return found

    def allowed(self, menu: Menu[T]) -> list[T]:
        return [option for option, form in menu if not form or form in self.forms]

    def offer(self, name: str, menu: Menu[T]) -> list[T]:
        """`allowed`, remembered under a name."""
        found: list[T] | None = self._memo.get(name)
        if found is None:
            found = self._memo[name] = self.allowed(menu)
        return found

    @cached_property
    def years_asked(self) -> set[str]:
        return set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", self.question))

    @cached_property
    def options(self) -> dict[str, str]:
        """For a key that is one letter: every option's letter, with its text where the question gives it."""
        letter = self.values[0].values[0] if self.is_single and self.values[0].values else None
        if not isinstance(letter, str) or not re.fullmatch("[A-Ja-j]", letter):
            return {}
        recase = str.upper if letter.isupper() else str.lower
        found = {recase(mark): text for mark, text in inline_options(self.case.question).items()}
        if letter in found:
            return found
        listed = [name for name in self.case.other_names.get(self.values[0].name, ()) if len(name) == 1]
        return dict.fromkeys(sorted({letter, *(listed or recase("ABCD"))}), "")


def places_of(number: Decimal) -> int:
    return max(0, -int(number.as_tuple().exponent))


def is_something(value: Value) -> bool:
    """Whether leaving this value out, or calling it missing, is plainly wrong."""
    if isinstance(value, str):
        return not _NOTHING.fullmatch(value)
    return isinstance(value, bool) or bool(value)
