"""Other arithmetic that would make a figure true, though its wording first suggests something else."""

from collections.abc import Iterator
from itertools import combinations, product

from grader_audit.grading.checks.wording import is_spelled
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import MAX_NAMED, Facts, Series, base_size, sentence_of
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.derived.focus import Focus

# How many of the figures around a claim are tried as operands, and the most rows whose every sum is tried.
MAX_NEAR, _SUBSET_ROWS = 6, 9
# A fit is put down to chance if that is likelier than this, going by the candidates within this factor.
_CHANCE, _AROUND = 0.25, 1.5


def is_explained(figure: Figure, derivation: Derivation, focus: Focus) -> bool:
    """By a figure beside it, by a column that the answer adds, or by rows that it may have meant."""
    facts, is_ratio = focus.facts, derivation.what in ("share", "multiple", "change")
    if not is_ratio and len(facts.measures) > 1 and figure.fits(series.total for series in facts.measures):
        return True
    if figure.fits(_from_neighbours(focus, is_ratio)) or figure.fits(
        _from_other_columns(focus, derivation.what)
    ):
        return True
    if derivation.rows == "named":
        return False
    others = list(_from_any_rows(facts, is_ratio))
    return figure.fits(others) and (derivation.rows == "open" or not _may_be_chance(figure, others))


def _may_be_chance(figure: Figure, candidates: list[float]) -> bool:
    """Whether the candidates lie so thickly around the figure that one was likely to fit."""
    size, slack = figure.readings[0]
    near = {
        round(value / size, 6)
        for value in map(abs, candidates)
        if size / _AROUND <= value <= size * _AROUND and size
    }
    width = 1 if figure.claim.bound or not size else 2 * slack / size
    return len(near) * width > _CHANCE * (_AROUND - 1 / _AROUND)


def _worked(a: float, b: float, is_ratio: bool) -> tuple[float, ...]:
    if not a or not b or a == b:
        return ()
    if is_ratio:
        return (a / b, b / a, a / b - 1, b / a - 1, a / (a + b or 1), b / (a + b or 1))
    return (a - b, a + b, a / b, b / a)


def _from_neighbours(focus: Focus, is_ratio: bool) -> Iterator[float]:
    """With a figure that the key does not hold: another period, a target, a wider whole."""
    claim, facts = focus.claim, focus.facts
    beside = [c for c in facts.reading.beside(claim) if c.token.kind == "quantity"]
    if claim.bound:
        # A bound fits too much to be excused by a figure from another sentence.
        beside = [other for other in beside if other.passage is claim.passage]
    beside = sorted(beside, key=lambda other: abs(other.token.start - claim.token.start))[:MAX_NEAR]
    strange = [
        abs(base_size(c))
        for c in beside
        if c.token not in facts.findings.status
        and not is_spelled(c.token)
        and "descriptor" not in c.flags
        and (c.index < claim.index or c.passage is not claim.passage or not _is_worked_out(c))
    ]
    groups = [facts.everything, *focus.sides.subjects[:MAX_NAMED]]
    known = [abs(base_size(c)) for c in beside] + [
        t.value for s in facts.measures for t in focus.terms(s, groups)
    ]
    if not is_ratio:
        known += [value for series in facts.measures for value in series.in_order[-1:]]
    # "$1M short of a $10M year" is measured against the figure that follows it.
    strange += [
        abs(base_size(c))
        for c in beside
        if claim.is_distance
        and c.token in sentence_of(claim)[claim.index : claim.index + 6]
        and c.token not in facts.findings.status
    ]
    yield from (value for a, b in product(strange, known) for value in _worked(a, b, is_ratio))
    if not is_ratio and len(strange) > 2:
        yield sum(strange)


def _is_worked_out(claim: Claim) -> bool:
    """A later figure that is itself derived is no ground for this one."""
    return "base" not in claim.flags and (claim.is_distance or "total" in claim.cues)


def _from_other_columns(focus: Focus, what: str) -> Iterator[float]:
    """The same working on a column that the answer adds, or on one column over another."""
    facts = focus.facts
    added = [series for place, series in facts.added.items() if place != focus.claim.series]
    for series in added + facts.quotients + facts.products:
        values = [term.value for term in focus.terms(series, [*focus.sides.subjects, facts.everything])]
        if what == "difference":
            yield from (one.value - other.value for one, other in focus.pairs(series))
        elif what in ("multiple", "change"):
            pairs = [
                (one.value, other.value) for one, other in focus.pairs(series) if one.value and other.value
            ]
            yield from (quotient - (what == "change") for a, b in pairs for quotient in (a / b, b / a))
        elif what == "share" and series.is_additive and series.dimension != "share" and series.total:
            yield from (value / series.total for value in values)
        if (what in ("share", "change")) == (series.dimension == "share") or (
            series.is_quotient and facts.groups
        ):
            yield from values


def _from_any_rows(facts: Facts, is_ratio: bool) -> Iterator[float]:
    columns: list[Series] = [*facts.measures, *facts.added.values()]
    for series in columns:
        values = series.in_order[:_SUBSET_ROWS]
        sums = [sum(chosen) for count in range(1, len(values) + 1) for chosen in combinations(values, count)]
        yield from (
            (part / series.total for part in sums if series.total) if is_ratio else (*sums, series.mean)
        )
        for one, other in facts.like_pairs:
            a, b = facts.value(series, one) or 0, facts.value(series, other) or 0
            yield from _worked(a, b, is_ratio)[:4] if is_ratio else (a - b, abs(a) - abs(b))
    groups = [facts.everything, *(rows for named in facts.groups for rows in named[:MAX_NAMED])]
    for (first, second), rows in product(combinations(columns[:MAX_NEAR], 2), groups):
        yield from _worked(facts.value(first, rows) or 0, facts.value(second, rows) or 0, is_ratio)
