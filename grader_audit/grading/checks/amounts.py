"""The numbers that a figure can be read as: its scale, unit, sign and currency."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from grader_audit.cases import Unit
from grader_audit.grading.checks.wording import (
    DIRECTIONS,
    dimension_of,
    has_name,
    index_at,
    is_spelled,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.quantities import ONE, Quantity
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import checking, single
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import EARNING_VERBS, LABEL_ENDS, NEGATIVE_NOUNS, TURNING_WORDS
from grader_audit.grading.vocabulary.measures import (
    CURRENCY_SIGNS,
    CURRENCY_WORDS,
    LOCAL_SIGNS,
    MEASURES,
    OWN_CURRENCY,
    SCALES,
    Measure,
)
from grader_audit.grading.vocabulary.patterns import one_of
from grader_audit.grading.vocabulary.words import LESS_IS_BETTER, MORE_IS_BETTER, SIDES_OF_BUDGET

_FRACTION_STEMS = stems(checking.FRACTION_WORDS)
_UNITS = MEASURES | dict.fromkeys(checking.FRACTION_WORDS.split(), Measure("share", ONE))
_UNIT_FIELD = re.compile(rf"\b(?:units?|uom)\W{{0,2}}[:=]\W{{0,3}}?({one_of(_UNITS)})(?!\w| ?[\w/])")
_EITHER_WAY = re.compile(checking.EITHER_WAY)
_SIGNED_QUESTION = re.compile(checking.SIGNED_QUESTION)
_TURNED = re.compile(checking.TURNED)
_COST, _PROFIT = stems("cost"), stems(checking.PROFIT_WORDS)
_LESS_IS_BETTER, _MORE_IS_BETTER = stems(LESS_IS_BETTER), stems(MORE_IS_BETTER)
_SIDES = SIDES_OF_BUDGET | {"short of": -1, "exceeded": 1, "exceeds": 1}
# How many characters from a figure its unit's field can stand.
_FIELD_REACH = 200
# How many tokens of a following "so ..." are read.
_CONCLUSION_REACH = 12
# How many tokens before a figure a word can make it a loss.
_LOSS_REACH = 20
# How many tokens from a figure the next entry of a list has its own.
_ENTRY_REACH = 5
_PERCENT = Measure("share", Decimal("0.01"))


def amounts(claim: Claim, column: Column, reading: Reading) -> Iterator[tuple[Decimal, Decimal, Quantity]]:
    """Each size the claim can be read as, in the column's unit, with its last shown place."""
    quantity = claim.token.quantity
    while quantity:
        for power in _powers(claim, quantity, column, reading):
            for factor in _factors(claim, quantity, column, reading):
                if power and factor == ONE and _would_be_cents_unsaid(claim, quantity, column):
                    continue
                yield quantity.size.scaleb(power) * factor, quantity.step.scaleb(power) * factor, quantity
        quantity = (
            quantity.other if quantity.other and _may_be_european(quantity, column, reading.key) else None
        )


def _would_be_cents_unsaid(claim: Claim, quantity: Quantity, column: Column) -> bool:
    """A figure "in thousands" is not thousands of cents unless it says so."""
    return column.unit is Unit.CENTS and not quantity.measure and claim.frame.measure != column.measure


def _may_be_european(quantity: Quantity, column: Column, key: Key) -> bool:
    """Whether "1.234" may be over a thousand."""
    return column.unit is Unit.COUNT or key.case.currency == "EUR" or quantity.dimension == "time"


def _powers(claim: Claim, quantity: Quantity, column: Column, reading: Reading) -> set[int]:
    frame, dimension = claim.frame, column.measure.dimension if column.measure else None
    if quantity.scaled:
        # The "mm" of `rainfall_mm`, or the "m" of `revenue_m`, is the column's own unit.
        unit = column.name.lower().rpartition("_")[2]
        return {0, -SCALES[unit]} if unit in SCALES else {0}
    if dimension == "share":
        return {0}
    is_money = dimension == "money"
    if frame.power and (is_money or not frame.currencies):
        is_binding = (claim.in_grid and (is_money or not column.has_siblings)) or (
            is_money and not quantity.measure
        )
        return {frame.power} if is_binding else {0, frame.power}
    return {0, reading.note.power, reading.key.frame.power}


def _factors(claim: Claim, quantity: Quantity, column: Column, reading: Reading) -> set[Decimal]:
    wanted = column.measure
    if wanted is None:
        return {ONE}
    if quantity.measure:
        return {ONE if quantity.dimension == "multiple" else quantity.measure.factor / wanted.factor}
    if stated := same_sort(claim.frame.measure, wanted):
        factors = {stated.factor / wanted.factor}
        return factors if claim.frame_is_own or wanted.dimension == "time" else factors | {ONE}
    if field := same_sort(_unit_field(claim, reading), wanted):
        return {field.factor / wanted.factor}
    question = reading.key.text
    possible = [wanted, same_sort(reading.note.measure, wanted), same_sort(reading.key.frame.measure, wanted)]
    if not reading.key.key_columns and wanted.dimension != "money":
        possible.append(_unit_before(claim, wanted, reading))
    if wanted.dimension == "money":
        possible.append(Measure("money", ONE))
    elif column.unit is Unit.RATIO and ("%" in question or "percent" in question.lower()):
        possible.append(_PERCENT)
    elif column.unit is Unit.PERCENT and claim.stems & _FRACTION_STEMS:
        possible.append(Measure("share", ONE))
    return {measure.factor / wanted.factor for measure in possible if measure}


def _unit_before(claim: Claim, wanted: Measure, reading: Reading) -> Measure | None:
    """In "Shares cost 61 bps. Bonds cost 42", the unit that the 42 leaves unsaid."""
    if stems_of(claim.tail[:1]):
        return None
    earlier = (c.token.quantity for c in reversed(reading.beside(claim)) if c.token.start < claim.token.start)
    return next((same_sort(q.measure, wanted) for q in earlier if q and q.measure), None)


def _unit_field(claim: Claim, reading: Reading) -> Measure | None:
    """The unit that a line of its own gives to the figure in another: "value: 5", "unit: ms"."""
    if not says(claim.lead[-1:], LABEL_ENDS) or not (
        fields := _UNIT_FIELD.findall(
            reading.document.lower, max(0, claim.token.start - _FIELD_REACH), claim.token.end + _FIELD_REACH
        )
    ):
        return None
    return _UNITS[fields[0]] if len(set(fields)) == 1 else None


def same_sort(measure: Measure | None, wanted: Measure) -> Measure | None:
    return measure if measure and measure.dimension.replace("points", "share") == wanted.dimension else None


def signs(claim: Claim, column: Column, key: Key) -> tuple[int, ...]:
    """The signs the claim can be read with."""
    quantity, direction = quantity_of(claim), claim.direction
    is_loss = _is_only_down(column.cues)
    if quantity.sign:
        return (1, -1) if is_loss and quantity.sign < 0 else (quantity.sign,)
    if (
        dimension_of(claim.token) == "time"
        and says(claim.tail[:1], checking.LATE_WORDS)
        and not column.reversed
    ):
        return (1,)
    is_a_delay = len(key.columns) == 1 and says(key.question, checking.LATE_WORDS) and not column.reversed
    if is_a_delay and dimension_of(claim.token) == "time" and says(claim.tail[:1], ("early",)):
        return (-1,)
    is_down = claim.direction_is_close and direction and "down" in direction.cues
    is_two_way = _asks_either_way(key) and not is_loss
    is_of_a_budget = column.mixed and key.cues & {"benchmark", "gap"}
    if (is_of_a_budget or is_two_way or column.reversed) and (side := _stated_side(claim)):
        return (-side if column.reversed else side,)
    if quantity.bracketed:
        return (-1,) if (column.signed or is_two_way) and not is_loss and _stands_as_value(claim) else (1, -1)
    if column.reversed and claim.side:
        return (-claim.side,)
    asks_loss = is_loss or (
        len(key.columns) == 1 and _is_only_down(key.cues) and not (column.mixed or is_two_way)
    )
    if (column.signed or is_two_way) and not asks_loss and not column.reversed and _is_taken_off(claim, key):
        return (-1,)
    if column.signed and not is_down and (way := _way_of_improving(claim, key)):
        return way
    if len(key.columns) == 1 and not key.key_columns and column.signed and _is_told_as_a_loss(claim):
        return (1, -1)
    if key.key_columns and column.signed and not claim.direction_is_close and _follows_a_loss(claim):
        return (1, -1)
    if column.signed and column.stems & _PROFIT and not is_down and _costs_are_more(claim):
        return (1, -1)
    if direction is None:
        # "9% lighter".
        if (
            column.signed
            and not asks_loss
            and "less" in cues_of(claim.tail[:1])
            and "under" not in claim.tail[0].cues
        ):
            return (-1,)
        is_worded = is_two_way and not key.key_columns and (claim.novel or claim.cues - {"join", "about"})
        return (1, -1) if asks_loss or is_worded else (1,)
    if direction.cues & {"up", "more"}:
        return (-1,) if is_loss and claim.direction_is_close and column.signed else (1,)
    if asks_loss or not claim.direction_is_close:
        return (1, -1)
    return (-1,) if column.signed or is_two_way else (1,)


def _way_of_improving(claim: Claim, key: Key) -> tuple[int, ...]:
    """ "Improved by 5" is a rise in profit, but may be a fall in churn."""
    if "improved" not in cues_of(claim.lead[-2:]) or word_before(claim) in ("to", "from"):
        return ()
    return (1, -1) if key.topic & _LESS_IS_BETTER else (1,) if key.topic & _MORE_IS_BETTER else ()


def _costs_are_more(claim: Claim) -> bool:
    """As in "spent 5 more than it earned" and "costs exceeded income by 5"."""
    near = claim.passage.tokens[max(0, claim.index - _LOSS_REACH) : claim.index + 2]
    more = next((index for index, token in enumerate(near) if "more" in token.cues), 0)
    return bool(stems_of(near[:more]) & _COST) and "benchmark" not in claim.passage.cues


def _is_told_as_a_loss(claim: Claim) -> bool:
    """As in "took 5 off" and "costs exceeded income by 5, so it made a loss"."""
    if claim.direction_is_close and claim.direction and "more" not in claim.direction.cues:
        return False
    end = claim.index + 1 + len(claim.tail)
    rest = claim.passage.tokens[end : end + _CONCLUSION_REACH]
    is_concluded = says(rest[:2], single.CONSEQUENCE) and _is_only_down(cues_of(rest))
    return is_concluded or says(claim.lead[-1:] + claim.tail[:1], single.TAKING_AWAY)


def _follows_a_loss(claim: Claim) -> bool:
    """As in "missed by 5" and "Two went backwards: A by 5 and B by 7", with no upturn between."""
    heading = claim.passage.above[0].tokens[:_LOSS_REACH] if claim.passage.above else []
    before = (
        claim.lead if claim.in_grid else claim.passage.tokens[max(0, claim.index - _LOSS_REACH) : claim.index]
    )
    # "Two shops lost money." covers the sentence after it; a loss with its own figure does not.
    previous = claim.passage.previous
    opening = previous.tokens[-_LOSS_REACH:] if previous else []
    if any(t.kind == "quantity" and not is_spelled(t) for t in opening):
        opening = []
    if _TURNED.search(" ".join(token.text for token in before)):
        return True
    for token in claim.tail[:2] + before[::-1] + opening[::-1] + heading:
        if token.text in checking.LOSING_WORDS or (token.text in NEGATIVE_NOUNS and token in opening):
            return True
        if token.cues & {"up", "better", "best"} or token.text in TURNING_WORDS | EARNING_VERBS:
            break
    return False


def _is_only_down(cues: frozenset[Cue]) -> bool:
    return "down" in cues and "up" not in cues


def _stands_as_value(claim: Claim) -> bool:
    """As in "Net was ($5K)", where brackets are an accountant's minus and not an aside."""
    opens_cell = (claim.in_grid or claim.passage.before is None) and claim.token is claim.passage.tokens[0]
    return opens_cell or says(claim.lead[-1:], checking.VALUE_INTRODUCERS) or _is_among_bare_figures(claim)


def _is_among_bare_figures(claim: Claim) -> bool:
    """As in "A $5, B ($7)", where nothing but the sign can call for brackets."""
    near = claim.passage.tokens[max(0, claim.index - _ENTRY_REACH) : claim.index + _ENTRY_REACH]
    is_terse = all(token.kind != "word" for token in near) and has_name(claim.lead[-1:])
    figures = [token.quantity for token in near if token.quantity and token.kind == "quantity"]
    bare = {q.dimension for q in figures if not q.bracketed and q.sign >= 0}
    return is_terse and quantity_of(claim).dimension in bare


@lru_cache(maxsize=64)
def _asks_either_way(key: Key) -> bool:
    """Whether the question leaves the sign to its one column: "over or under", "actual minus budget"."""
    column, question = key.columns[0], key.text.lower()
    # Under another name, the key of "over or under, and by how much" may hold only the size.
    is_a_gap = column.signed or column.cues & {"gap", "versus", "benchmark"}
    is_open = _SIGNED_QUESTION.search(question) or (is_a_gap and _EITHER_WAY.search(question))
    return bool(is_open) and not column.has_siblings


def _stated_side(claim: Claim) -> int:
    """1 over budget and -1 under, from words on the figure or at the head of its list; else 0."""
    tokens = claim.passage.tokens
    after = tokens[claim.index + 1 : claim.index + 5]
    if after and after[0].text in _SIDES and "benchmark" in cues_of(after):
        return _SIDES[after[0].text]
    words = [
        t for t in tokens[max(0, claim.index - _LOSS_REACH) : claim.index] if not (t.names or t.quantity)
    ]
    while words and words[-1].text in checking.BETWEEN_ENTRIES:
        words.pop()
    has_benchmark = len(words) > 1 and "benchmark" in words[-1].cues
    if not words or cues_of(claim.tail[:2]) & DIRECTIONS:
        return 0
    side = words[-1 - has_benchmark]
    # That of "5 under budget" is the earlier figure's.
    at = index_at(side.start, claim.passage)
    is_taken = has_quantity(tokens[max(0, at - 1) : at])
    is_whole = has_benchmark or not side.cues or (side is tokens[0] and says(tokens[1:2], (":",)))
    return _SIDES.get(side.text, 0) if is_whole and not is_taken else 0


def _is_taken_off(claim: Claim, key: Key) -> bool:
    """As in "knocked 5 off", "missed its quota by 5" and "a 5 headwind"."""
    lead, last = claim.lead[-4:], word_before(claim)
    is_missed = last == "by" and says(lead, checking.MISSING_VERBS) and "benchmark" in cues_of(lead)
    # A headwind makes a cost larger.
    is_named = says(claim.tail[:1], checking.AFTER_A_NEGATIVE) and not key.topic & _COST
    return is_missed or is_named or last in checking.TAKING_VERBS


def is_wrong_currency(claim: Claim, column: Column, reading: Reading) -> bool:
    quantity, currency = claim.token.quantity, reading.key.case.currency
    if not quantity or not currency or column.unit not in (Unit.MONEY, Unit.CENTS):
        return False
    stated = quantity.currencies or claim.frame.currencies or reading.note.currencies
    if stated is None or stated == OWN_CURRENCY or currency in stated:
        return False
    # A currency that we have no sign for may be one more dollar or peso.
    is_known = currency.lower() in CURRENCY_SIGNS or currency in LOCAL_SIGNS
    return is_known or stated not in (CURRENCY_SIGNS["$"], CURRENCY_WORDS["pesos"])


def trailing_zeros(quantity: Quantity) -> int:
    text = str(int(quantity.size / quantity.step)) if quantity.size else ""
    return len(text) - len(text.rstrip("0"))
