"""Faults in a number: its digits, rounding, scale or sign."""

import re
from collections.abc import Callable
from decimal import Decimal

from grader_audit.cases import Unit
from grader_audit.probes.draft import Draft, Spot
from grader_audit.probes.inventing import near, pick_spot
from grader_audit.probes.key import MONEY_UNITS, RATE_UNITS, Column, Key
from grader_audit.probes.registry import MEDIA, WORDY, fault
from grader_audit.probes.writing.precision import CLEAR_OF_THE_EDGE, ONE

# Makes the wrong number from the true one, or returns None.
Change = Callable[[Draft, Column, Decimal], Decimal | None]

# With these in the question or the column's name, a reader supplies the sign.
_DIRECTED = re.compile(
    r"\b(loss|lost|lose|drop|fall|fell|declin|decreas|down|overdr|deficit|shortfall|reduc|below|under|"
    r"cost|spen[dt]|expense|opex|refund|ow(e|ing)|pa(y|id)|outflow|churn|write|discount|travel)"
)


def number_fault(
    kind: str, form: str, fits: Callable[[Column], object] = bool, media: tuple[str, ...] = MEDIA
) -> Callable[[Change], Change]:
    """Register a change to one number, in any column that `fits`."""

    def columns(key: Key) -> list[Column]:
        return key.remember((kind, form), lambda: [column for column in key.numeric if fits(column)])

    def add(change: Change) -> Change:
        def apply(draft: Draft) -> bool:
            spot = pick_spot(draft, columns(draft.key))
            if spot is None or not isinstance(spot.truth, Decimal):
                return False
            value = change(draft, spot.column, spot.truth)
            if value is None or (value < 0 and kind != "wrong_sign" and not spot.column.has_negative):
                return False
            return draft.put(spot, value)

        fault(kind, form, columns, media)(apply)
        return change

    return add


def _either_way(draft: Draft) -> int:
    return draft.pick("way", (1, -1))


def _is_measured(column: Column) -> bool:
    return column.unit is not Unit.COUNT and any(column.numbers)


def _reaches(size: int) -> Callable[[Column], bool]:
    return lambda column: max(map(abs, column.numbers)) >= size * column.quantum


def first_wrong(draft: Draft, column: Column, truth: Decimal, way: int, start: Decimal) -> Decimal | None:
    """The nearest number that shows as wrong, at least `start` away from the truth in one direction."""
    pen = draft.number_pen(column)
    step, shown = pen.reading.step(truth), pen.reading.value_shown(truth)
    start = max(start, column.wrong_margin(truth) * CLEAR_OF_THE_EDGE)
    first = int((start - way * (shown - truth)) / step)
    tries = (shown + way * steps * step for steps in range(max(1, first), max(1, first) + 12))
    return next((value for value in tries if pen.is_wrong(truth, value)), None)


def _off_by(low: int, high: int) -> Change:
    """An error of `low` to `high` ten-thousandths, or the least that shows."""

    def change(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
        gap = abs(truth) * draft.pick("amount", range(low, high)) / 10_000
        return first_wrong(draft, column, truth, _either_way(draft), gap)

    return change


number_fault("wrong_number", "slightly_off", _reaches(200))(_off_by(5, 90))
number_fault("wrong_number", "a_few_percent_off", _reaches(20))(_off_by(110, 490))


@number_fault("wrong_number", "far_off")
def far_off(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    if not draft.is_searching:
        return near(draft, column, truth)
    size = draft.pick("amount", range(1, 1000)) * ONE.scaleb(draft.pick("magnitude", range(12)))
    return truth + _either_way(draft) * size * column.quantum


@number_fault("wrong_number", "off_by_one", lambda column: column.unit not in RATE_UNITS)
def off_by_one(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    return first_wrong(
        draft, column, truth, _either_way(draft), draft.number_pen(column).reading.unconvert(ONE)
    )


def _redigit(change: Callable[[Draft, str], str | None]) -> Change:
    """Apply `change` to the digits as they are shown, keeping the sign and the decimal point."""

    def apply(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
        reading = draft.number_pen(column).reading
        digits, power = reading.show(truth)
        sign, figures, exponent = digits.as_tuple()
        changed = change(draft, "".join(map(str, figures)))
        if changed is None:
            return None
        return reading.unconvert(Decimal((sign, tuple(map(int, changed)), int(exponent) + power)))

    return apply


def _one_digit(draft: Draft, digits: str) -> str:
    at = draft.pick("digit", range(len(digits)))
    return digits[:at] + str((int(digits[at]) + draft.pick("by", (0, 2, 4))) % 9 + 1) + digits[at + 1 :]


def _transposer(end: int) -> Callable[[Draft, str], str | None]:
    def transpose(draft: Draft, digits: str) -> str | None:
        # Past the eighth digit of a measure, a swap is inside any tolerance.
        pairs = [at for at in range(min(len(digits), 8) - 1) if digits[at] != digits[at + 1]]
        pairs = [at for at in pairs if at or digits[1] != "0"]
        if not pairs:
            return None
        at = pairs[0] if end == 0 else draft.pick("digit", pairs[len(pairs) // 2 :])
        return digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]

    return transpose


number_fault("wrong_number", "one_digit_changed")(_redigit(_one_digit))
number_fault("transposed_digits", "leading_digits", _reaches(12))(_redigit(_transposer(0)))
number_fault("transposed_digits", "later_digits", _reaches(102))(_redigit(_transposer(-1)))
number_fault("embedded_value", "digit_in_front", _reaches(1))(_redigit(lambda _, digits: "1" + digits))


@number_fault("embedded_value", "digit_behind", lambda column: column.quantum == 1 and any(column.numbers))
def digit_behind(draft: Draft, column: Column, truth: Decimal) -> Decimal:
    return truth * 10 + Decimal(draft.pick("digit", (5, 3, 8))).copy_sign(truth)


def _past_tolerance(way: int) -> Change:
    def change(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
        gap = column.wrong_margin(truth) * draft.pick("amount", (Decimal("1.1"), Decimal("1.5")))
        return first_wrong(draft, column, truth, way, gap)

    return change


number_fault("past_tolerance", "just_above")(_past_tolerance(1))
number_fault("past_tolerance", "just_below")(_past_tolerance(-1))


@number_fault("wrong_rounding", "rounded_the_wrong_way", _is_measured)
def rounded_the_wrong_way(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    shown = draft.number_pen(column).reading.value_shown(truth)
    way = _either_way(draft) if shown == truth else 1 if shown < truth else -1
    return first_wrong(draft, column, truth, way, column.wrong_margin(truth))


@number_fault("wrong_rounding", "last_digit_too_low", _is_measured)
def last_digit_too_low(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    return first_wrong(draft, column, truth, -1 if truth > 0 else 1, column.wrong_margin(truth))


@number_fault("forbidden_rounding", "in_text", lambda c: _is_measured(c) and not c.key.case.rounding, WORDY)
@number_fault("forbidden_rounding", "structured", _is_measured, ("structured",))
def forbidden_rounding(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    last = truth.adjusted() - draft.pick("digit", (2, 3))
    return truth.quantize(ONE.scaleb(last if truth % 1 == 0 else min(last, 0)))


def _rescaled(column: Column, truth: Decimal, power: int) -> Decimal | None:
    value = truth.scaleb(power)
    return value if abs(value) >= column.quantum else None


@number_fault("wrong_scale", "decimal_point_moved", _reaches(1))
def decimal_point_moved(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    return _rescaled(column, truth, draft.pick("power", (1, -1, 2, -2)))


@number_fault("wrong_scale", "wrong_magnitude", _reaches(1))
def wrong_magnitude(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    """The slip that the spelling invites: billions for millions, 0.37% for 37%."""
    reading = draft.number_pen(column).reading
    if reading.conversion.unit == "percent":
        return _rescaled(column, truth, draft.pick("power", (-2, -2, 2)))
    # Below this, 2.556 for 2,556 could be a matter of separators.
    if abs(reading.convert(truth)) >= 100_000:
        return _rescaled(column, truth, draft.pick("power", (3, -3)))
    return _rescaled(column, truth, 3 if reading.show(truth)[1] else draft.pick("power", (2, -2)))


def _takes_a_scale(column: Column) -> bool:
    least = 100_000 if column.unit is Unit.CENTS else 1000
    fits = column.unit in (Unit.COUNT, Unit.NUMBER, *MONEY_UNITS) and "scales" in column.key.forms
    return fits and column.key.may_round and max(map(abs, column.numbers)) >= least


@number_fault("wrong_scale_word", "same_digits", _takes_a_scale, ("prose", "table", "pivot"))
def wrong_scale_word(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    """$1.2B for $1.2M. A kind of its own: it needs one spelling, which would give wrong_scale away."""
    reading = draft.number_pen(column).reading
    power = reading.show(truth)[1]
    if reading.mode != "scaled" or not power:
        return None
    return truth.scaleb(3 if power == 3 else -3 if power > 6 else draft.pick("power", (3, -3)))


def _sign_is_stated(column: Column) -> bool:
    return any(column.numbers) and not _DIRECTED.search(f"{column.label} {column.key.question}")


@number_fault("wrong_sign", "minus_added", lambda column: _sign_is_stated(column) and max(column.numbers) > 0)
def minus_added(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    return -truth if truth > 0 else None


@number_fault("wrong_sign", "minus_dropped", lambda column: column.has_negative)
def minus_dropped(draft: Draft, column: Column, truth: Decimal) -> Decimal | None:
    pen = draft.number_pen(column)
    says_positive = pen.extra == "plus" or pen.negative in ("word_loss", "word_decrease")
    return -truth if truth < 0 and (says_positive or _sign_is_stated(column)) else None


def _scale_all(draft: Draft, columns: list[Column], factor: int) -> bool:
    column = draft.pick("column", columns)
    cells = [(at, row[column.name]) for at, row in enumerate(draft.truth)]
    done = [draft.put(Spot(at, column, v), v * factor) for at, v in cells if isinstance(v, Decimal)]
    if draft.key.size > 1:
        draft.features["fault_row"] = "every"
    return any(done)


def _signed(key: Key) -> list[Column]:
    return [
        column for column in key.numeric if key.size > 1 and column.has_negative and _sign_is_stated(column)
    ]


def _fanned(key: Key) -> list[Column]:
    return [column for column in key.numeric if column.is_additive and any(column.numbers)]


fault("wrong_sign", "every_sign_flipped", _signed)(lambda draft: _scale_all(draft, _signed(draft.key), -1))
fault("fan_out", "doubled", _fanned)(lambda draft: _scale_all(draft, _fanned(draft.key), 2))
fault("fan_out", "multiplied", _fanned)(
    lambda draft: _scale_all(draft, _fanned(draft.key), draft.pick("times", (3, 4, 7, 12)))
)
