"""Whether one claim states one cell of the key: units, signs, tolerance and rounding."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal

from grader_audit.cases import Unit, Value, plain
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.periods import stored_period
from grader_audit.grading.mentions.quantities import ONE, Quantity
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS, Measure

# "loose" is true but too coarse to be the answer: "over $900M", "about $1B", the month of a date.
Agreement = Literal["match", "loose", "differs"]
_MONTHS_IN = {Unit.DATE: 0, Unit.MONTH: 1, Unit.QUARTER: 3, Unit.YEAR: 12}
_RELATIVE_TIME = stems("year month quarter week last latest recent next ytd today")
_RATE_WORDS = stems("percent rate share margin")


def shown(value: Value, column: Column, key: Key) -> str:
    """A cell of the key, for a message."""
    if not isinstance(value, Decimal):
        return plain(value)
    if column.unit is Unit.CENTS:
        value = value / 100
    if column.unit in (Unit.CENTS, Unit.MONEY):
        return f"{value:,.2f} {key.case.currency or ''}".strip()
    if column.unit is Unit.RATIO:
        value *= 100
    text = f"{value:,.4f}".rstrip("0").rstrip(".") if abs(value) >= Decimal("0.01") else plain(value)
    suffix = (
        "%"
        if column.unit in (Unit.RATIO, Unit.PERCENT)
        else ""
        if column.unit in (Unit.COUNT, Unit.NUMBER)
        else f" {column.unit}"
    )
    return text + suffix


def fit(claim: Claim, column: Column, key: Key) -> int:
    """2 where the claim is plainly of the column's sort, 1 where it could be, 0 where it is not."""
    token = claim.token
    if column.unit is Unit.TEXT:
        return 2 * bool(token.name_in(column.name))
    if column.unit.is_period:
        if not token.period:
            return int(
                column.unit is Unit.YEAR
                and token.text.isdigit()
                and len(token.text) == 3
                and not claim.tail[:-1]
            )
        return 2 if token.period.length <= _MONTHS_IN[column.unit] else 1
    if column.unit is Unit.BOOLEAN:
        return 2 * bool(token.cues & {"yes", "no"} or (claim.in_grid and token.text in ("0", "1", "n")))
    quantity = token.quantity
    if not quantity or (quantity.vague and column.measure is None):
        return 0
    dimension = quantity.dimension or _stated_dimension(claim)
    wanted = column.measure.dimension if column.measure else None
    if (
        dimension == wanted
        or (dimension, wanted) == ("points", "share")
        or (
            dimension is None
            and claim.frame_is_own
            and _same_sort(claim.frame.measure, column.measure or Measure("", ONE))
        )
    ):
        return 2
    if dimension is None:
        return 1
    if wanted is not None:
        return int(dimension == "multiple" and column.unit is Unit.RATIO)
    if dimension == "share":
        return int(column.unit is Unit.NUMBER and bool(key.topic & _RATE_WORDS or "%" in key.case.question))
    if dimension == "money":
        is_priced = key.case.currency and not any(c.unit in (Unit.MONEY, Unit.CENTS) for c in key.columns)
        return int(
            not key.counted
            and (column.unit is Unit.NUMBER or bool(is_priced) or "how much" in key.case.question.lower())
        )
    is_asked = not key.topic.isdisjoint(stems(token.text.replace("-", " ")))
    return (
        2
        if is_asked
        else int(column.unit is Unit.NUMBER or dimension in ("multiple", "points") and not quantity.vague)
    )


def _stated_dimension(claim: Claim) -> str | None:
    """A label's money or percent rules a bare number out as a count; its "days" may be part of a name."""
    measure = claim.frame.measure
    return (
        measure.dimension
        if measure and claim.in_grid and measure.dimension in ("money", "share") and claim.frame_is_own
        else None
    )


def amounts(claim: Claim, column: Column, reading: Reading) -> Iterator[tuple[Decimal, Decimal, Quantity]]:
    """Each size the claim can be read as, in the column's unit, with its last shown place."""
    quantity = claim.token.quantity
    key = reading.key
    while quantity:
        for power in _powers(claim, quantity, column, reading):
            for factor in _factors(claim, quantity, column, reading):
                yield quantity.size.scaleb(power) * factor, quantity.step.scaleb(power) * factor, quantity
        is_european = column.unit is Unit.COUNT or key.case.currency == "EUR" or quantity.dimension == "time"
        quantity = quantity.other if is_european else None


def _powers(claim: Claim, quantity: Quantity, column: Column, reading: Reading) -> set[int]:
    frame = claim.frame
    is_money = bool(column.measure and column.measure.dimension == "money")
    if quantity.scaled or (column.measure and column.measure.dimension == "share"):
        return {0}
    if frame.power and (is_money or not frame.currencies):
        return {frame.power} if is_money and (claim.in_grid or not quantity.measure) else {0, frame.power}
    return {0, reading.note.power, reading.key.frame.power}


def _factors(claim: Claim, quantity: Quantity, column: Column, reading: Reading) -> set[Decimal]:
    wanted = column.measure
    if wanted is None:
        return {ONE}
    if quantity.measure:
        return {ONE if quantity.dimension == "multiple" else quantity.measure.factor / wanted.factor}
    if stated := _same_sort(claim.frame.measure, wanted):
        factors = {stated.factor / wanted.factor}
        return factors if claim.frame_is_own or wanted.dimension == "time" else factors | {ONE}
    possible = [
        wanted,
        _same_sort(reading.note.measure, wanted),
        _same_sort(reading.key.frame.measure, wanted),
    ]
    if wanted.dimension == "money":
        possible.append(Measure("money", ONE))
    elif column.unit is Unit.RATIO and (
        "%" in reading.key.case.question or "percent" in reading.key.case.question.lower()
    ):
        possible.append(Measure("share", Decimal("0.01")))
    elif column.unit is Unit.PERCENT and claim.stems & stems("ratio fraction proportion decimal"):
        possible.append(Measure("share", ONE))
    return {measure.factor / wanted.factor for measure in possible if measure}


def _same_sort(measure: Measure | None, wanted: Measure) -> Measure | None:
    return measure if measure and measure.dimension.replace("points", "share") == wanted.dimension else None


def signs(claim: Claim, column: Column, key: Key) -> tuple[int, ...]:
    """The signs the claim can be read with."""
    quantity = claim.token.quantity
    assert quantity
    is_loss = "down" in column.cues and "up" not in column.cues
    asks_loss = is_loss or (
        len(key.columns) == 1 and "down" in key.cues and "up" not in key.cues and not column.mixed
    )
    if quantity.sign:
        return (1, -1) if is_loss and quantity.sign < 0 else (quantity.sign,)
    if quantity.bracketed:
        is_accounting = (
            claim.in_grid
            and claim.token is claim.passage.tokens[0]
            or (claim.lead and claim.lead[-1].text in (":", "=", "was", "is", "of", "at", "were"))
        )
        return (-1,) if is_accounting and column.signed and not is_loss else (1, -1)
    direction = claim.direction
    if column.reversed and (side := claim.side):
        return (-side,)
    if direction is None:
        return (1, -1) if asks_loss else (1,)
    if "up" in direction.cues:
        return (-1,) if is_loss and claim.direction_is_close and column.signed else (1,)
    if asks_loss or not claim.direction_is_close:
        return (1, -1)
    return (-1,) if column.signed else (1,)


def is_wrong_currency(claim: Claim, column: Column, reading: Reading) -> bool:
    quantity, currency = claim.token.quantity, reading.key.case.currency
    if not quantity or not currency or column.unit not in (Unit.MONEY, Unit.CENTS):
        return False
    stated = quantity.currencies or claim.frame.currencies or reading.note.currencies
    return stated is not None and currency not in stated and currency.lower() in CURRENCY_SIGNS


def trailing_zeros(quantity: Quantity) -> int:
    return (
        len(text := str(int(quantity.size / quantity.step))) - len(text.rstrip("0")) if quantity.size else 0
    )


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
    wanted = stored_period(str(expected))
    assert wanted
    period = token.period or stored_period(token.text)
    if (
        period
        and wanted.contains(period)
        and (period.year or (column.unit is not Unit.YEAR and _year_is_understood(wanted.year, reading)))
    ):
        return "match"
    return "loose" if period and (period.contains(wanted) or wanted.contains(period)) else "differs"


def _asks_of_own_data(key: Key) -> bool:
    return any(token.text in ("we", "our", "us", "my") for token in key.question)


def _year_is_understood(year: int | None, reading: Reading) -> bool:
    key = reading.key
    is_dated = any(token.period or _RELATIVE_TIME.intersection(token.stems) for token in key.question)
    return is_dated or bool(key.key_columns) or str(year) in reading.document.lower or _asks_of_own_data(key)


def _number_agreement(claim: Claim, column: Column, expected: Decimal, reading: Reading) -> Agreement:
    case = reading.key.case
    if is_wrong_currency(claim, column, reading):
        return "differs"
    margin = case.tolerance_for(column.name).margin(expected)
    best: Agreement = "differs"
    for size, step, quantity in amounts(claim, column, reading):
        zeros = (
            trailing_zeros(quantity)
            if quantity.step >= 1 and quantity.step == quantity.step.to_integral_value()
            else 0
        )
        may_round = case.rounding and quantity.digits > 1 and not quantity.vague
        if column.unit is Unit.COUNT:
            may_round = may_round and (claim.approximate or step > 1)
        fine_step = step.scaleb(max(0, min(zeros, quantity.digits - 2))) if claim.approximate else step
        for sign in signs(claim, column, reading.key):
            error = abs(sign * size - expected)
            holds = (
                not claim.bound
                or (abs(expected) - size) * claim.bound > 0
                or (error == 0 and claim.is_inclusive)
            )
            if holds and (error <= margin or (may_round and error * 2 <= fine_step)):
                return "match"
            is_coarse = error * 2 <= step.scaleb(zeros) and (
                column.unit is not Unit.COUNT or zeros or quantity.scaled
            )
            if (
                (is_coarse and size)
                or (claim.bound and holds)
                or (quantity.vague and error <= abs(expected) / 5)
            ):
                best = "loose"
    return best


def closeness(claim: Claim, column: Column, expected: Value, reading: Reading) -> float:
    """From 1, the same size as the key's value, down to 0. A name or date counts as close."""
    if not isinstance(expected, Decimal):
        return 1.0
    size = abs(expected)
    ratios = (
        min(size, other) / max(size, other) if size or other else ONE
        for other, _, _ in amounts(claim, column, reading)
    )
    return float(max(ratios, default=0))
