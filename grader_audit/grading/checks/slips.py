"""Telling a slip of the pen in a second version of the answer from a step on the way to it."""

from grader_audit.grading.checks.wording import quantity_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.quantities import Quantity

MAX_FIGURES = 60
# Figures with no more digits than this resemble each other by chance.
_CHANCE_DIGITS = 2


def is_working(claim: Claim, result: Claim, reading: Reading, *, must_be_shown: bool = False) -> bool:
    """Whether the figure is an operand somewhere, or differs from the result by another figure."""
    own, target = claim.token.quantity, result.token.quantity
    if not own or not target or claim.token.kind != "quantity":
        return False
    others = [c for c in reading.claims[:MAX_FIGURES] if c is not claim and c.token.kind == "quantity"]
    if any("operand" in c.flags and quantity_of(c).size == own.size for c in others):
        return True
    if must_be_shown and own.digits <= _CHANCE_DIGITS:
        return False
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


def is_slip(one: float, other: float) -> bool:
    """Whether one is the other with two digits exchanged, or with one digit of several changed."""
    a, b = f"{one:.0f}", f"{other:.0f}"
    if len(a) != len(b):
        return False
    changed = sum(x != y for x, y in zip(a, b, strict=True))
    is_exchange = changed == 2 and sorted(a) == sorted(b) and len(a) > _CHANCE_DIGITS
    return is_exchange or (changed == 1 and len(a.rstrip("0")) > _CHANCE_DIGITS)
