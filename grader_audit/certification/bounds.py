"""The arithmetic of acceptance. Every bound is one-sided, at 95%."""

from bisect import bisect_left
from math import hypot

from grader_audit.measure.intervals import Rate, clopper_pearson

TAIL = 0.05
MOST_CASES = 1_000_000


def cases_to_settle(rate: float, limit: float) -> int | None:
    """The cases at which the bounds leave `limit` to one side, if the rate stays as measured.

    >>> cases_to_settle(0, 0.03)
    99
    """

    def settles(cases: int) -> bool:
        low, high = clopper_pearson(rate * cases, cases, tail=TAIL)
        return high <= limit or low > limit

    needed = bisect_left(range(MOST_CASES), True, lo=1, key=settles)
    return needed if needed < MOST_CASES else None


def chance_within(true_rate: float, cases: int, limit: float) -> float:
    """The chance of an upper bound of at most `limit`, when mistakes take whole cases."""
    from scipy.special import bdtr

    over = bisect_left(range(cases + 1), True, key=lambda x: clopper_pearson(x, cases, tail=TAIL)[1] > limit)
    return float(bdtr(over - 1, cases, true_rate)) if over else 0.0


def rise(before: Rate, after: Rate) -> tuple[float, float, float]:
    """`after` less `before`, with its lower and upper bound: Newcombe's square-and-add of each rate's own."""
    old, new = before.rate or 0.0, after.rate or 0.0
    (old_low, old_high), (new_low, new_high) = before.bounds(TAIL), after.bounds(TAIL)
    change = new - old
    return (
        change,
        change - hypot(new - new_low, old_high - old),
        change + hypot(new_high - new, old - old_low),
    )
