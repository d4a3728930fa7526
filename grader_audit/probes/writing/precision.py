"""Whether a number is right or wrong as it is shown. What the rules leave undecided is neither."""

from decimal import Decimal
from typing import NamedTuple

from grader_audit.cases import Unit
from grader_audit.probes.key import MONEY_UNITS, SECONDS_IN, Column, places_of

ONE = Decimal(1)

# A figure on the very edge of the tolerance is right or wrong by floating-point noise alone.
CLEAR_OF_THE_EDGE = Decimal("1.05")


class Conversion(NamedTuple):
    """The unit shown ("" for none), and the fraction that turns a value of the key into it."""

    unit: str = ""
    times: int = 1
    per: int = 1


class Precision(NamedTuple):
    """`digits` counts decimals, but significant digits when `mode` is scaled or about.

    Modes: exact; rounded; scaled (1.2M); about (about 12,400); heading and asked (in units of
    10 ** `power`, said in a header or in the question); clock (4 min 52 s).
    """

    mode: str = "exact"
    digits: int = 0
    power: int = 0


class Reading:
    """A column seen through one conversion, at one precision."""

    def __init__(self, column: Column, conversion: Conversion, precision: Precision, *, strict: bool) -> None:
        self.column = column
        self.conversion = conversion
        self.precision = precision
        self.mode = precision.mode
        self.converts = conversion.times != conversion.per
        # A structured answer gets no rounding, and neither does a metric that switches it off.
        self.rounding_counts = column.key.case.rounding and not strict
        self._shown: dict[str, tuple[Decimal, int]] = {}

    def convert(self, value: Decimal) -> Decimal:
        return value * self.conversion.times / self.conversion.per if self.converts else value

    def unconvert(self, amount: Decimal) -> Decimal:
        return amount * self.conversion.per / self.conversion.times if self.converts else amount

    def show(self, value: Decimal) -> tuple[Decimal, int]:
        """The digits on the page, and the power of ten they stand for."""
        if self.mode == "exact" and not self.converts:
            return value, 0
        name = str(value)
        if name not in self._shown:
            self._shown[name] = self._round(self.convert(value))
        return self._shown[name]

    def _round(self, amount: Decimal) -> tuple[Decimal, int]:
        mode, digits, power = self.precision
        if mode == "exact" or not amount:
            return amount.normalize(), power
        if mode in ("scaled", "about"):
            last = amount.adjusted() - digits + 1
            # "$230k" for 234,590 would be trailing zeros with no mark of rounding.
            if mode == "scaled" or abs(amount) < 1000:
                last = min(last, min(12, max(0, amount.adjusted() // 3 * 3)))
            rounded = amount.quantize(ONE.scaleb(last))
            if self.column.unit is Unit.COUNT and abs(amount) < 1000:
                return amount, 0
            power = min(12, max(0, rounded.adjusted() // 3 * 3)) if mode == "scaled" else 0
            return rounded.scaleb(-power), power
        return amount.scaleb(-power).quantize(ONE.scaleb(-digits)), power

    def value_shown(self, value: Decimal) -> Decimal:
        digits, power = self.show(value)
        return self.unconvert(digits.scaleb(power) if power else digits)

    def step(self, value: Decimal) -> Decimal:
        """One in the last place shown, in the column's unit."""
        if self.mode == "exact":
            return self.column.quantum
        digits, power = self.show(value)
        return self.unconvert(ONE.scaleb(int(digits.as_tuple().exponent) + power))

    def is_right(self, truth: Decimal) -> bool:
        if abs(self.value_shown(truth) - truth) <= self.column.right_margin(truth):
            return True
        digits, _ = self.show(truth)
        # The zero of "20" may or may not be a significant digit.
        significant = len((digits if places_of(digits) else digits.normalize()).as_tuple().digits)
        return self.rounding_counts and self.column.key.may_round and significant >= 2

    def is_wrong(self, truth: Decimal, value: Decimal) -> bool:
        gap = abs(self.value_shown(value) - truth)
        if gap <= self.column.wrong_margin(truth) * CLEAR_OF_THE_EDGE:
            return False
        if not self.rounding_counts:
            return True
        digits, power = self.show(value)
        # Zeros that end a whole number may be rounding, marked or not.
        last = -places_of(digits) or int(digits.normalize().as_tuple().exponent)
        return 2 * gap > self.unconvert(ONE.scaleb(last + power))


def conversions(column: Column) -> list[Conversion]:
    """The units this column may be shown in. Repeats add weight."""
    key, unit = column.key, column.unit
    largest = max(map(abs, column.numbers), default=ONE)
    own, others = Conversion(), []
    if unit is Unit.MONEY and key.case.currency:
        own = Conversion("money")
    elif unit is Unit.CENTS:
        own, others = Conversion("cents"), [Conversion("money", 1, 100)] * 7 * bool(key.case.currency)
    elif unit is Unit.RATIO:
        others = [Conversion("percent", 100)] * 4 + [Conversion("bps", 10_000)] * (5 * largest < 1)
    elif unit is Unit.PERCENT:
        own = Conversion("percent")
        others = [own, own, own, Conversion("bps", 100)] * (largest < 20)
    elif unit in SECONDS_IN:
        own = Conversion(unit.value)
        every = (Conversion(other.value, SECONDS_IN[unit], size) for other, size in SECONDS_IN.items())
        least = min(filter(None, map(abs, column.numbers)), default=ONE)
        handy = (c for c in every if 2 * least * c.times >= c.per and largest * c.times < 2000 * c.per)
        others = [own, *(c for c in handy if c.unit != own.unit)]
    return [own if "units" in key.forms else Conversion(), *(others if "conversions" in key.forms else ())]


def readings(column: Column, conversion: Conversion, medium: str) -> list[Reading]:
    """The precisions at which every true value of the column is right. Repeats add weight."""
    found = []
    for precision, weight in _precisions(column, conversion, medium):
        reading = Reading(column, conversion, precision, strict=medium == "structured")
        if precision.mode == "exact" or all(map(reading.is_right, column.numbers)):
            found += [reading] * weight
    # Sixtieths rarely end, so such a conversion has no exact form.
    return found[1:] if conversion.per % 3 == 0 else found[:1] * max(1, len(found) // 2) + found[1:]


def _precisions(column: Column, conversion: Conversion, medium: str) -> list[tuple[Precision, int]]:
    key = column.key
    sizes = [abs(number) * conversion.times / conversion.per for number in column.numbers if number]
    found = [(Precision(), 1)]
    if not sizes or column.is_key or medium == "key" or looks_like_a_year(column):
        return found
    if column.unit is not Unit.COUNT and key.profile.rounding:
        top, has = max(sizes).adjusted(), max(places_of(size.normalize()) for size in sizes)
        wanted = sorted({max(0, significant - 1 - top) for significant in (2, 3, 4, 5)})
        found += [(Precision("rounded", places), 2) for places in wanted if places < has]
    if medium in ("data", "structured"):
        return found
    is_time = conversion.unit in ("seconds", "minutes", "hours") and "conversions" in key.forms
    if is_time and min(sizes) >= 60 and any(size % 12 for size in sizes):
        found.append((Precision("clock"), 2))
    is_money = column.unit in MONEY_UNITS and conversion.unit == "money"
    if (
        (is_money or not conversion.unit)
        and column.unit not in (Unit.RATIO, *SECONDS_IN)
        and max(sizes) >= 1000
    ):
        found += _large(column, sizes, medium, is_money)
    return found


def _large(column: Column, sizes: list[Decimal], medium: str, is_money: bool) -> list[tuple[Precision, int]]:
    key = column.key
    found = [(Precision("about", 3), 1)] if medium == "prose" and key.may_round else []
    if "scales" not in key.forms or (key.asked_power and not is_money):
        return found
    found += [(Precision("scaled", digits), weight) for digits, weight in ((3, 2), (2, 1), (4, 1))]
    power = min(9, min(sizes).adjusted() // 3 * 3)
    if medium in ("table", "pivot") and power > 0:
        found.append((Precision("heading", 1, power), 2))
    if key.asked_power and key.is_single and medium == "prose" and min(sizes) >= 10 ** (key.asked_power + 1):
        found.append((Precision("asked", 1, key.asked_power), 3))
    return found


def looks_like_a_year(column: Column) -> bool:
    """A sheet's 1969 is typed as a count, but nobody writes it as 1,969 or 2.0k."""
    asked = any(word in column.key.question for word in ("what year", "which year", "when "))
    return (asked or "year" in column.label) and all(1000 <= n <= 2200 for n in column.numbers)
