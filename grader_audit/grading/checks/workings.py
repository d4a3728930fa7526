"""Telling a step on the way to the answer from a second version of it."""

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading

MAX_FIGURES = 60


def is_working(claim: Claim, result: Claim, reading: Reading, *, must_be_shown: bool = False) -> bool:
    """Whether the figure is an operand somewhere, or differs from the result by another figure of the answer."""
    own, target = claim.token.quantity, result.token.quantity
    if not own or not target or claim.token.kind != "quantity":
        return False
    others = [c for c in reading.claims[:MAX_FIGURES] if c is not claim and c.token.kind == "quantity"]
    if any("operand" in c.flags and c.token.quantity and c.token.quantity.size == own.size for c in others):
        return True
    gap, slack = (
        abs(own.size - target.size),
        max(own.step, target.step) * (own.step != 1 or own.measure is not None),
    )
    return (not must_be_shown or own.digits > 2) and any(
        (q := c.token.quantity)
        and q.dimension == own.dimension
        and q.size != target.size
        and q.size > 2 * slack
        and abs(q.size - gap) <= max(slack, q.step / 2 * (q.step != 1))
        and not c.flags & {"descriptor", "echo"}
        for c in others
    )


def looks_mistyped(claim: Claim, right: Claim) -> bool:
    """Whether a figure is the right one with two digits exchanged, or with one digit of several changed."""
    one, other = claim.token.quantity, right.token.quantity
    if (
        not one
        or not other
        or (one.dimension and other.dimension and one.dimension != other.dimension)
        or claim.token.kind != "quantity"
    ):
        return False
    step = max(one.step, other.step)
    return is_slip(float(one.size / step), float(other.size / step))


def is_slip(one: float, other: float) -> bool:
    a, b = str(round(one)), str(round(other))
    changed = sum(x != y for x, y in zip(a, b, strict=False))
    return len(a) == len(b) and (
        (changed == 2 and sorted(a) == sorted(b) and len(a) > 2) or (changed == 1 and len(a.rstrip("0")) > 2)
    )
