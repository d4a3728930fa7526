"""Telling a slip of the pen in a second version of the answer from a step on the way to it."""

from decimal import Decimal
from itertools import takewhile

from grader_audit.cases import Value
from grader_audit.grading.checks.amounts import amounts
from grader_audit.grading.checks.predicate import predicate
from grader_audit.grading.checks.wording import is_unitless, precedes, quantity_of, says, word_before
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.words import AUXILIARIES

MAX_FIGURES = 60
# Figures with no more digits than this resemble each other by chance.
_CHANCE_DIGITS = 2
_ELSEWHERE: frozenset[Flag] = frozenset(("other_period", "part_period", "earlier", "versus", "contrast"))
_SUPPOSED: frozenset[Flag] = frozenset(("condition", "apart", "operand", "benchmark"))
_OF_A_PHRASE: frozenset[Flag] = frozenset(("descriptor", "qualified", "base"))
# A figure with this many digits is not one slip from the value by chance.
_DIGITS_IF_EXCHANGED, _DIGITS_IF_CHANGED = 5, 6
_ITS_NAMES = stems(single.ITS_NAMES)


def is_working(claim: Claim, result: Claim, reading: Reading, *, must_be_shown: bool = False) -> bool:
    """Whether the figure is an operand somewhere, or differs from the result by another figure."""
    own, target = claim.token.quantity, result.token.quantity
    if not own or not target or claim.token.kind != "quantity":
        return False
    others = [c for c in reading.claims[:MAX_FIGURES] if c is not claim and c.token.kind == "quantity"]
    if any("operand" in c.flags and quantity_of(c).size == own.size for c in others):
        return True
    if own.digits <= _CHANCE_DIGITS:
        # Among the small figures of a long answer, one is bound to be the gap.
        near = () if must_be_shown else (claim.passage, result.passage, result.passage.before)
        others = [c for c in others if c.passage in near or c.passage.before in near[:1]]
    return any(_is_gap(quantity_of(c), own, target) for c in others if not c.flags & {"descriptor", "echo"})


def _is_gap(gap: Quantity, own: Quantity, target: Quantity) -> bool:
    """Whether `gap` is the distance between the other two, as nearly as their rounding shows."""
    is_count = own.step == 1 and own.measure is None
    slack = 0 if is_count else max(own.step, target.step)
    if gap.dimension != own.dimension or gap.size == target.size or gap.size <= 2 * slack:
        return False
    return abs(gap.size - abs(own.size - target.size)) <= max(slack, 0 if gap.step == 1 else gap.step / 2)


def looks_mistyped(claim: Claim, right: Claim) -> bool:
    one, other = claim.token.quantity, right.token.quantity
    if not one or not other or claim.token.kind != "quantity":
        return False
    if one.dimension and other.dimension and one.dimension != other.dimension:
        return False
    step = max(one.step, other.step)
    return is_slip(float(one.size / step), float(other.size / step))


def is_taken_as_given(claim: Claim, right: Claim, reading: Reading) -> bool:
    """Whether it is spoken of as a figure already given ("that 5", "the total of 5") when it was not."""
    last, lead = claim.last, claim.core_lead
    if (
        not last
        or not precedes(right, claim)
        or (claim.flags - right.flags) & _ELSEWHERE
        or claim.is_distance
    ):
        return False
    size = quantity_of(claim).size
    if any(
        c.token.quantity and c.token.quantity.size == size and precedes(c, claim)
        for c in reading.claims[:MAX_FIGURES]
    ):
        return False
    if last.text in single.POINTING_BACK or (
        last.is_possessive and not reading.scope.novel([last]) and stems_of([last])
    ):
        return True
    opener = max(
        (i for i, t in enumerate(lead) if t.text in single.POINTING_BACK or t.text == "the"), default=None
    )
    phrase = lead[opener:] if opener is not None and last.text == "of" else []
    is_other = reading.scope.novel(phrase) or reading.scope.unasked(phrase) - right.flags
    return bool(stems_of(phrase) & _ITS_NAMES) and not is_other


def counts_them_all(claim: Claim, reading: Reading) -> bool:
    """Whether it takes for granted how many there are: "all 5 of those orders", "its two late orders"."""
    key, opener = reading.key, word_before(claim).rpartition(" ")[2]
    if not key.counted or not is_unitless(claim.token):
        return False
    if opener == "all" and says(claim.tail[:1], AUXILIARIES) and (previous := claim.passage.previous):
        # "Twenty are on hold. All 28 are blocked".
        return previous.is_opening and len(reading.in_passage(previous)) == 1 and not claim.flags
    if opener not in single.OWNING and not (opener == "all" and claim.is_part_of):
        return False
    phrase = list(takewhile(lambda token: token.text not in AUXILIARIES, claim.tail))
    if claim.flags - _OF_A_PHRASE:
        return False
    is_counted = key.counted <= stems_of(phrase)
    is_the_same = says(phrase[:1], ("of those", "of these")) or predicate(key) <= stems_of(phrase)
    return is_the_same and is_counted and not reading.scope.novel(phrase)


def is_in_a_wrong_unit(claim: Claim, right: Claim) -> bool:
    """Whether it has the digits of a value that was given bare, and is wrong only for its unit."""
    one, other = claim.token.quantity, right.token.quantity
    if not one or not other or not one.measure or other.measure or one.digits <= _CHANCE_DIGITS:
        return False
    return abs(one.size - other.size) * 2 <= one.step and not claim.flags


def is_out_of_scale(claim: Claim, right: Claim) -> bool:
    """Whether it has the digits of an amount given in another unit, and the point in the wrong place."""
    one, other = claim.token.quantity, right.token.quantity
    if not one or not other or one.dimension != "money" or one.measure == other.measure:
        return False
    is_plain = len(claim.lead) > 1 and not claim.novel and "each" not in claim.cues
    is_again = is_plain and precedes(right, claim) and claim.flags <= right.flags
    if not is_again or one.digits <= _CHANCE_DIGITS or other.dimension not in (None, "money"):
        return False
    shifted = other.size.scaleb(one.size.adjusted() - other.size.adjusted())
    return abs(shifted - one.size) * 2 <= one.step


def is_miscopied(claim: Claim, column: Column, expected: Value, reading: Reading) -> bool:
    """Whether it shares too many digits with the key's value to be any other figure."""
    if not isinstance(expected, Decimal) or claim.flags & (_ELSEWHERE - {"part_period"} | _SUPPOSED):
        return False
    is_reported = claim.novel and says(claim.lead[-2:], single.REPORTING)
    if is_reported or quantity_of(claim).digits < _DIGITS_IF_EXCHANGED:
        return False
    for size, step, _ in amounts(claim, column, reading):
        shown, true = (f"{amount / step:.0f}" for amount in (size, abs(expected)))
        fewest = _DIGITS_IF_EXCHANGED if sorted(shown) == sorted(true) else _DIGITS_IF_CHANGED
        # Figures that differ only at the end are merely close.
        is_close = shown[:-_CHANCE_DIGITS] == true[:-_CHANCE_DIGITS]
        if len(shown.rstrip("0")) >= fewest and not is_close and is_slip(float(shown), float(true)):
            return True
    return False


def is_slip(one: float, other: float) -> bool:
    """Whether one is the other with two digits exchanged, or with one digit of several changed."""
    a, b = f"{one:.0f}", f"{other:.0f}"
    if len(a) != len(b):
        return False
    changed = sum(x != y for x, y in zip(a, b, strict=True))
    is_exchange = changed == 2 and sorted(a) == sorted(b) and len(a) > _CHANCE_DIGITS
    return is_exchange or (changed == 1 and len(a.rstrip("0")) > _CHANCE_DIGITS)
