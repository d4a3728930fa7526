"""Error rates over cases, with intervals that allow for errors sitting wholly in a few cases."""

from msgspec import Struct


class Rate(Struct, frozen=True):
    """`errors` and `n` count answers. `rate` is the mean of the per-case error fractions, or None."""

    errors: int = 0
    n: int = 0
    cases: int = 0
    rate: float | None = None
    low: float = 0.0
    high: float = 1.0

    def bounds(self, tail: float) -> tuple[float, float]:
        """Each wrong with a chance of at most `tail`: 0.05 gives the one-sided 95% bounds."""
        return clopper_pearson((self.rate or 0.0) * self.cases, self.cases, tail=tail)


def clopper_pearson(x: float, n: int, *, tail: float = 0.025) -> tuple[float, float]:
    """Beta quantiles B(tail; x, n-x+1) and B(1-tail; x+1, n-x). `x` need not be whole.

    >>> round(clopper_pearson(0, 59, tail=0.05)[1], 4)
    0.0495
    """
    from scipy.special import betaincinv

    low = float(betaincinv(x, n - x + 1, tail)) if x > 0 else 0.0
    high = float(betaincinv(x + 1, n - x, 1 - tail)) if x < n else 1.0
    return low, high


def rate_of(errors: int, n: int, cases: int, fractions: float) -> Rate:
    """`fractions` is the sum of the per-case error fractions."""
    if not cases:
        return Rate()
    # Rounding hides the order in which the fractions were added up.
    x = round(fractions, 9)
    low, high = clopper_pearson(x, cases)
    return Rate(errors, n, cases, x / cases, low, high)
