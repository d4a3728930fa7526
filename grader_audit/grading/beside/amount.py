"""Arithmetic on figures that are known only as precisely as they are shown."""

from collections.abc import Iterator
from typing import NamedTuple


class Amount(NamedTuple):
    """A size in base units (dollars, seconds, wholes), how far off it may be, and its dimension."""

    size: float
    slack: float = 0.0
    dimension: str | None = None

    def is_about(self, other: "Amount") -> bool:
        return abs(self.size - other.size) <= self.slack + other.slack + self.size * 1e-9

    def nearness(self, other: "Amount") -> float:
        """From 1, the same size, down to 0."""
        return min(self.size, other.size) / max(self.size, other.size) if self.size or other.size else 1.0


WHOLE = Amount(1.0, 0.0, "share")


def gap(a: Amount, b: Amount) -> Amount:
    return Amount(abs(a.size - b.size), a.slack + b.slack, a.dimension)


def total(a: Amount, b: Amount) -> Amount:
    return Amount(a.size + b.size, a.slack + b.slack, a.dimension)


def quotient(a: Amount, b: Amount) -> Amount:
    """Infinite, and so like no figure, where `b` is zero."""
    if not b.size:
        return Amount(float("inf"))
    size = a.size / b.size
    return Amount(size, (a.slack + size * b.slack) / b.size, a.dimension)


def change(now: Amount, before: Amount) -> Amount:
    return gap(quotient(now, before), WHOLE)


def results(a: Amount, b: Amount, dimension: str | None, *, may_be_change: bool = True) -> Iterator[Amount]:
    """What one step of arithmetic makes of two amounts, of the kinds that can have `dimension`."""
    is_ratio = dimension in ("share", "multiple")
    if a.dimension == b.dimension == dimension:
        yield gap(a, b)
    if a.dimension == b.dimension if is_ratio else a.dimension == dimension and b.dimension in (None, "time"):
        yield quotient(a, b)
    if a.dimension == b.dimension and dimension == "share" and may_be_change:
        yield change(a, b)
    if a.dimension == b.dimension and dimension == "share":
        yield quotient(a, total(a, b))
