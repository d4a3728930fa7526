"""A derived figure, how far off it may be, and what it says it is."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from grader_audit.cases import Unit
from grader_audit.grading.checks.amounts import amounts, trailing_zeros
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import quantity_of
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column

# With any of these, a figure or statement is about something that the key does not hold.
FOREIGN: frozenset[Flag] = frozenset((
    "other_period", "part_period", "earlier", "aside", "apart", "condition", "benchmark", "scanned",
    "offer", "operand", "descriptor", "year", "contrast",
))  # fmt: skip
# How far off a figure may be, as a part of its size: "over 50", "about a third", "about 50".
_BOUND_SLACK, _VAGUE_SLACK, _ABOUT_SLACK = 0.6, 0.15, 0.02
# "Just over 50".
_CLOSE_BOUND_SLACK = 0.2
# The same, as a part of its last place: "about 50", "five", and a figure of one or two digits.
_ABOUT_PLACES, _SPELLED_PLACES, _SHORT_PLACES = 0.6, 0.5, 0.7
# An exact figure is allowed one such part of its last place, for floating point.
_EXACT = 1000


# How firmly a sentence says which rows a figure is worked out from.
Pinning = Literal["named", "implied", "open"]


class Derivation(NamedTuple):
    """What a figure says it is, the values that would make it true, and whether its wording is certain."""

    what: str
    truths: list[float]
    is_certain: bool
    rows: Pinning = "open"
    # Whether it has the right size, but says "more" for "less".
    is_backwards: bool = False


class Figure(NamedTuple):
    """A claim's readings in base units, each with how far off it may be."""

    claim: Claim
    readings: list[tuple[float, float]]

    @property
    def size(self) -> float:
        return self.readings[0][0]

    def fits(self, truths: Iterable[float]) -> bool:
        bound, reach = self.claim.bound, _CLOSE_BOUND_SLACK if self.claim.approximate else _BOUND_SLACK
        return any(
            abs(truth - size) <= slack or 0 < (truth - size) * bound < max(size, truth) * reach
            for truth in map(abs, truths)
            for size, slack in self.readings
        )

    def loosened(self, part: float) -> "Figure":
        return self._replace(readings=[(size, slack + size * part) for size, slack in self.readings])

    def nearness(self, truths: Iterable[float]) -> float:
        """From 1, the size of one of the truths, down to 0."""
        pairs = [(size, abs(truth)) for truth in truths for size, _ in self.readings if size or truth]
        return max((min(pair) / max(pair) for pair in pairs), default=0)


def in_unit_of(claim: Claim, column: Column, reading: Reading) -> Figure:
    factor = float(column.measure.factor) if column.measure else 1.0
    is_exact = column.unit is Unit.COUNT and not claim.cues & {"average", "rate"}
    readings = [(float(size), float(step)) for size, step, _ in amounts(claim, column, reading)]
    return Figure(
        claim, [(size * factor, _slack(claim, size, step, is_exact) * factor) for size, step in readings]
    )


def as_shown(claim: Claim) -> Figure:
    """The claim in the unit that it states itself."""
    quantity = quantity_of(claim)
    size, factor = float(quantity.size), float(quantity.measure.factor) if quantity.measure else 1.0
    return Figure(
        claim, [(size * factor, _slack(claim, size, float(quantity.step), is_exact=False) * factor)]
    )


def as_ratio(claim: Claim) -> Figure | None:
    """The claim as a share or multiple, if it is one."""
    quantity = quantity_of(claim)
    measure = quantity.measure or (claim.frame.measure if claim.frame_is_own else None)
    if not measure or measure.dimension not in ("share", "multiple"):
        return None
    size, factor = float(quantity.size), float(measure.factor)
    return Figure(
        claim, [(size * factor, _slack(claim, size, float(quantity.step), is_exact=False) * factor)]
    )


def _slack(claim: Claim, size: float, step: float, is_exact: bool) -> float:
    """About one last place, since the figure may be worked out from rounded rows."""
    quantity = quantity_of(claim)
    zeros = trailing_zeros(quantity) if quantity.step >= 1 else 0
    if claim.bound:
        return step / 2 if claim.approximate and not quantity.vague else step / _EXACT
    if quantity.vague:
        return size * _VAGUE_SLACK
    if claim.approximate:
        last_place = step * 10.0 ** min(zeros, max(0, quantity.digits - 2))
        return max(last_place * _ABOUT_PLACES, step * 10.0**zeros / 4, size * _ABOUT_SLACK)
    if is_exact and not quantity.scaled and step == 1:
        return step / _EXACT
    if quantity.in_words:
        return step * _SPELLED_PLACES
    return step * (10.0**zeros / 2 if zeros > 1 else 1.0 if quantity.digits > 2 else _SHORT_PLACES)


def loose_figures(reading: Reading, findings: Findings) -> list[Claim]:
    """The figures that are asserted and that no check has yet accounted for."""
    return [
        c
        for c in reading.claims
        if c.token.kind == "quantity" and c.token not in findings.status and not c.is_denied
    ]
