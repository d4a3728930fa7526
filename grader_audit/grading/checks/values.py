"""Whether one claim states one cell of the key: its sort, tolerance and rounding."""

from decimal import Decimal
from typing import Literal

from grader_audit.cases import Unit, Value, plain
from grader_audit.grading.checks.amounts import amounts, is_wrong_currency, same_sort, signs, trailing_zeros
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.periods import stored_period
from grader_audit.grading.mentions.quantities import ONE, Quantity
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.vocabulary import checking, single
from grader_audit.grading.vocabulary.measures import MEASURES

# "loose" is true but too coarse to be the answer: "over $900M", "about $1B", the month of a date.
Agreement = Literal["match", "loose", "differs"]
# A claim is not of a column's sort, could be, or plainly is.
NO_FIT, POSSIBLE_FIT, PLAIN_FIT = range(3)
# "Hundreds" is loosely true within a fifth of the value.
_HALF = Decimal("0.5")
# Seconds are no exact number of minutes, which must not tip an exact half.
_WITH_CONVERSION = Decimal("1.00000000000000000001")
_VAGUE_ERROR = Decimal("0.2")
_SMALLEST_ROUNDED = Decimal("0.01")
_MONTHS_IN = {Unit.DATE: 0, Unit.MONTH: 1, Unit.QUARTER: 3, Unit.YEAR: 12}
_RELATIVE_TIME = stems(checking.RELATIVE_TIME_WORDS)
_RATE_STEMS = stems(checking.RATE_WORDS)


def shown(value: Value, column: Column, key: Key) -> str:
    """A cell of the key, for a message."""
    if not isinstance(value, Decimal):
        return plain(value)
    unit = column.unit
    if unit in (Unit.CENTS, Unit.MONEY):
        return f"{value / 100 if unit is Unit.CENTS else value:,.2f} {key.case.currency or ''}".strip()
    if unit is Unit.RATIO:
        value *= 100
    text = f"{value:,.4f}".rstrip("0").rstrip(".") if abs(value) >= _SMALLEST_ROUNDED else plain(value)
    if unit in (Unit.RATIO, Unit.PERCENT):
        return f"{text}%"
    return text if unit in (Unit.COUNT, Unit.NUMBER) else f"{text} {unit}"


def fit(claim: Claim, column: Column, key: Key) -> int:
    """How surely the claim is of the column's sort."""
    token = claim.token
    if column.numeric:
        return _number_fit(claim, token.quantity, column, key) if token.quantity else NO_FIT
    if column.unit is Unit.TEXT:
        return PLAIN_FIT if token.name_in(column.name) else NO_FIT
    if column.unit is Unit.BOOLEAN:
        is_flag = claim.in_grid and token.text in ("0", "1", "n")
        return PLAIN_FIT if token.cues & {"yes", "no"} or is_flag else NO_FIT
    if token.period:
        return PLAIN_FIT if token.period.length <= _MONTHS_IN[column.unit] else POSSIBLE_FIT
    is_early_year = token.text.isdigit() and len(token.text) == 3 and not claim.tail[:-1]
    return POSSIBLE_FIT if column.unit is Unit.YEAR and is_early_year else NO_FIT


def fits_plainly(claim: Claim, column: Column, key: Key) -> bool:
    return fit(claim, column, key) == PLAIN_FIT


def _number_fit(claim: Claim, quantity: Quantity, column: Column, key: Key) -> int:
    if quantity.vague and column.measure is None:
        return NO_FIT
    dimension = quantity.dimension or _stated_dimension(claim)
    wanted = column.measure.dimension if column.measure else None
    if dimension == wanted or (dimension, wanted) == ("points", "share"):
        return PLAIN_FIT
    if dimension is None:
        is_labelled = claim.frame_is_own and column.measure and same_sort(claim.frame.measure, column.measure)
        return PLAIN_FIT if is_labelled or _has_its_unit_further_on(claim, column, key) else POSSIBLE_FIT
    if wanted is not None:
        return POSSIBLE_FIT if dimension == "multiple" and column.unit is Unit.RATIO else NO_FIT
    if dimension not in ("share", "money") and key.topic & stems(claim.token.text.replace("-", " ")):
        return PLAIN_FIT
    return POSSIBLE_FIT if _may_hold(column, dimension, quantity, key) else NO_FIT


def _has_its_unit_further_on(claim: Claim, column: Column, key: Key) -> bool:
    """As in "7 free days", where "free" is a word of the question."""
    if len(claim.tail) < 2 or not column.measure or MEASURES.get(claim.tail[1].text) != column.measure:
        return False
    return not key.topic.isdisjoint(claim.tail[0].stems)


def _may_hold(column: Column, dimension: str, quantity: Quantity, key: Key) -> bool:
    """Whether a column with no unit may be given in this one."""
    is_number, question = column.unit is Unit.NUMBER, key.text
    if dimension == "share":
        return is_number and bool(key.topic & _RATE_STEMS or "%" in question)
    if dimension == "money":
        is_priced = bool(key.case.currency) and not any(
            c.unit in (Unit.MONEY, Unit.CENTS) for c in key.columns
        )
        return not key.counted and (is_number or is_priced or "how much" in question.lower())
    return is_number or (dimension in ("multiple", "points") and not quantity.vague)


def _stated_dimension(claim: Claim) -> str | None:
    """A label's money or percent rules a bare number out as a count; its "days" may be part of a name."""
    measure = claim.frame.measure if claim.in_grid and claim.frame_is_own else None
    return measure.dimension if measure and measure.dimension in ("money", "share") else None


def agreement(claim: Claim, column: Column, expected: Value, reading: Reading) -> Agreement:
    token = claim.token
    if expected is None:
        return "differs"
    if column.unit is Unit.TEXT:
        name = token.name_in(column.name)
        return "match" if name and name.value == expected else "differs"
    if column.unit is Unit.BOOLEAN:
        return "match" if ("yes" in token.cues or token.text == "1") == expected else "differs"
    if isinstance(expected, Decimal):
        return _number_agreement(claim, column, expected, reading)
    wanted, period = stored_period(str(expected)), token.period or stored_period(token.text)
    if not wanted or not period:
        return "differs"
    if not wanted.contains(period):
        return "loose" if period.contains(wanted) else "differs"
    has_year = period.year or (column.unit is not Unit.YEAR and _year_is_understood(wanted.year, reading))
    return "match" if has_year else "loose"


def _year_is_understood(year: int | None, reading: Reading) -> bool:
    key = reading.key
    is_dated = any(token.period or _RELATIVE_TIME.intersection(token.stems) for token in key.question)
    is_of_own_data = bool(key.key_columns) or says(key.question, checking.OWN_DATA_WORDS)
    return is_dated or is_of_own_data or str(year) in reading.years


def _number_agreement(claim: Claim, column: Column, expected: Decimal, reading: Reading) -> Agreement:
    case = reading.key.case
    if is_wrong_currency(claim, column, reading):
        return "differs"
    margin = case.tolerance_for(column.name).margin(expected)
    best: Agreement = "differs"
    for size, step, quantity in amounts(claim, column, reading):
        for sign in signs(claim, column, reading.key):
            error = abs(sign * size - expected)
            # "Up to 74.0%" gives where a figure went, to the places shown.
            is_rounded = claim.approximate or quantity.step < 1 or quantity.scaled
            holds = (
                not claim.bound
                or (abs(expected) - size) * claim.bound > 0
                or (not error and says(reading.key.question, single.ASKING_FOR_A_LIMIT))
                or (claim.is_inclusive and (not error or (is_rounded and claim.bound < 0)))
            )
            if holds and (
                error <= margin or (case.rounding and _is_rounding(error, step, quantity, claim, column))
            ):
                return "match"
            is_vaguely_true = quantity.vague and error <= abs(expected) * _VAGUE_ERROR
            if (
                (claim.bound and holds)
                or is_vaguely_true
                or (size and _is_coarse(error, step, quantity, claim, column))
            ):
                best = "loose"
    return best


def _round_places(quantity: Quantity) -> int:
    """How many zeros end a whole number."""
    is_whole = quantity.step >= 1 and quantity.step == quantity.step.to_integral_value()
    return trailing_zeros(quantity) if is_whole and not quantity.has_decimals else 0


def _is_rounding(error: Decimal, step: Decimal, quantity: Quantity, claim: Claim, column: Column) -> bool:
    """Whether rounding to two or more digits leaves this error. A count must say that it is rounded."""
    is_exact_count = column.unit is Unit.COUNT and not claim.approximate and step <= 1
    if quantity.digits < 2 or quantity.vague or is_exact_count:
        return False
    places = min(_round_places(quantity), quantity.digits - 2) if claim.approximate else 0
    return error * 2 <= step.scaleb(places) * _WITH_CONVERSION


def _is_coarse(error: Decimal, step: Decimal, quantity: Quantity, claim: Claim, column: Column) -> bool:
    """Whether it is the value rounded to its last digit other than zero: "$1B" for $909M."""
    # "Six and a half" is to the nearest half.
    if quantity.in_words and quantity.size % 1 == _HALF:
        return error * 2 <= step / quantity.step * _HALF
    places = _round_places(quantity)
    # One count in ten ends in a zero, so that alone is no sign of rounding.
    is_round = places > (not claim.approximate) or quantity.scaled
    return error * 2 <= step.scaleb(places) and (column.unit is not Unit.COUNT or is_round)


def closeness(claim: Claim, column: Column, expected: Value, reading: Reading) -> float:
    """From 1, the same size as the key's value, down to 0. A name or date counts as close."""
    if not isinstance(expected, Decimal):
        return 1.0
    size = abs(expected)
    sizes = [other for other, _, _ in amounts(claim, column, reading)]
    return float(max((min(size, s) / max(size, s) if size or s else ONE for s in sizes), default=0))
