"""A derived figure, how far off it may be, and what it says it is."""

from collections.abc import Iterable
from typing import NamedTuple

from grader_audit.grading.checks.values import amounts, trailing_zeros
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column

# With any of these, a figure or statement is about something that the key does not hold.
FOREIGN: frozenset[Flag] = frozenset(
    (
        "other_period",
        "part_period",
        "earlier",
        "aside",
        "apart",
        "condition",
        "benchmark",
        "scanned",
        "offer",
        "operand",
        "descriptor",
        "year",
        "contrast",
    )
)


class Derivation(NamedTuple):
    """What a figure says it is, the values that would make it true, and whether the wording leaves no doubt."""

    what: str
    truths: list[float]
    is_certain: bool


class Figure(NamedTuple):
    """A claim's readings in base units, each with how far off it may be."""

    claim: Claim
    readings: list[tuple[float, float]]

    @property
    def size(self) -> float:
        return self.readings[0][0]

    @property
    def words(self) -> list:  # type: ignore[type-arg]
        return [*self.claim.core_lead, self.claim.token, *self.claim.tail]

    def fits(self, truths: Iterable[float]) -> bool:
        bound = self.claim.bound
        return any(
            abs(truth - size) <= slack or 0 < (truth - size) * bound < max(size, truth) * 0.6
            for truth in map(abs, truths)
            for size, slack in self.readings
        )

    def nearness(self, truths: Iterable[float]) -> float:
        """From 1, the size of one of the truths, down to 0."""
        pairs = [(size, abs(truth)) for truth in truths for size, _ in self.readings if size or truth]
        return max((min(pair) / max(pair) for pair in pairs), default=0)


def in_unit_of(claim: Claim, column: Column, reading: Reading) -> Figure:
    factor = float(column.measure.factor) if column.measure else 1.0
    is_exact = column.unit == "count" and not claim.cues & {"average", "rate"}
    readings = [(float(size), float(step)) for size, step, _ in amounts(claim, column, reading)]
    return Figure(
        claim, [(size * factor, _slack(claim, size, step, is_exact) * factor) for size, step in readings]
    )


def as_ratio(claim: Claim) -> Figure | None:
    """The claim as a share or multiple, if it is one."""
    quantity = claim.token.quantity
    assert quantity
    measure = quantity.measure or (claim.frame.measure if claim.frame_is_own else None)
    if not measure or measure.dimension not in ("share", "multiple"):
        return None
    size, factor = float(quantity.size), float(measure.factor)
    return Figure(
        claim, [(size * factor, _slack(claim, size, float(quantity.step), is_exact=False) * factor)]
    )


def _slack(claim: Claim, size: float, step: float, is_exact: bool) -> float:
    """About one last place, since the figure may be worked out from rounded rows."""
    quantity = claim.token.quantity
    assert quantity
    zeros = trailing_zeros(quantity) if quantity.step >= 1 else 0
    if claim.bound:
        return step / 2 if claim.approximate and not quantity.vague else step / 1000
    if quantity.vague:
        return size * 0.15
    if claim.approximate:
        return max(
            step * 10.0 ** min(zeros, max(0, quantity.digits - 2)) * 0.75, step * 10.0**zeros / 4, size * 0.02
        )
    if is_exact and not quantity.scaled:
        return step / 1000
    if quantity.in_words:
        return step * 0.3
    return step * (10.0**zeros / 2 if zeros > 1 else 1.0 if quantity.digits > 2 else 0.7)
