"""Other arithmetic that would make a figure true, though its wording first suggests something else."""

from collections.abc import Iterator
from itertools import product

from grader_audit.grading.checks.wording import dimension_of, is_spelled, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.arithmetic import Arithmetic
from grader_audit.grading.derived.facts import MAX_NAMED, MAX_TOKENS, Rows, base_size, sentence_of
from grader_audit.grading.derived.figure import Derivation, Figure, as_shown
from grader_audit.grading.derived.focus import Focus
from grader_audit.grading.derived.series import Series
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import deriving

# How many of the figures around a claim are tried as operands.
MAX_NEAR = 6
# How far off a figure may be, as a part of its size, before it tells nothing that it fits.
_COARSE = 0.07
_RATIOS = ("share", "multiple", "change")


def is_explained(figure: Figure, derivation: Derivation, focus: Focus) -> bool:
    """By a figure beside it, by a column that the answer adds, or by rows that it may have meant."""
    facts, is_ratio = focus.facts, derivation.what in _RATIOS
    if not is_ratio and len(facts.measures) > 1 and figure.fits(series.total for series in facts.measures):
        return True
    if _is_already_given(figure, derivation, focus):
        return True
    if figure.loosened(focus.rounding).fits(_from_neighbours(focus, is_ratio)):
        return True
    # A bound holds of something, wherever one looks.
    if figure.claim.bound and derivation.rows != "open":
        return False
    if figure.fits(_from_other_columns(focus, derivation.what)):
        return True
    # So coarse a figure as "a third" fits something, wherever one looks.
    is_coarse = figure.readings[0][1] > figure.size * _COARSE and bool(focus.sides.found)
    if derivation.rows == "implied" and is_coarse:
        return False
    return derivation.rows != "named" and figure.fits(_from_other_rows(derivation.what, focus))


def _is_already_given(figure: Figure, derivation: Derivation, focus: Focus) -> bool:
    """In "96 people and 104 desks", the total has been given, so the second figure is something else."""
    claim, facts = focus.claim, focus.facts
    if claim.in_grid or derivation.what not in ("total", "share") or len(facts.measures) > 1:
        return False
    nearest = max(derivation.truths, key=lambda truth: figure.nearness([truth]), default=0)
    return any(
        other.token in facts.findings.status
        and other.token not in facts.cells
        and other.token.quantity
        and other.names == claim.names
        and dimension_of(other.token) == dimension_of(claim.token)
        and as_shown(other).fits([nearest])
        for other in facts.reading.in_passage(claim.passage)[:MAX_TOKENS]
    )


def _from_other_rows(what: str, focus: Focus) -> Iterator[float]:
    """The rows in view; any rows only where the sentence may have a word of its own for some of them."""
    work = Arithmetic(focus)
    may_be_any = focus.is_of_some and (not focus.sides.subjects or what == "total")
    groups = work.groups + work.groupings if may_be_any else work.groups
    return _ratios(what, groups, work) if what in _RATIOS else _amounts(what, groups, work)


def _amounts(what: str, groups: list[Rows], work: Arithmetic) -> Iterator[float]:
    focus, measures = work.focus, work.facts.measures
    is_plain_sum = what == "total" and ("total" in focus.claim.cues or focus.sums_up)
    if what == "difference" and len(measures) < 2 and not any(series.is_signed for series in measures):
        # "Together they lost 500" is worded like a change.
        yield from work.levels([rows for rows in work.named + work.wholes if len(rows) > 1], ("sum",))
    else:
        yield from work.levels([r for r in groups if len(r) > 1 or r in work.named or not is_plain_sum])
    if not is_plain_sum or says(focus.claim.tail, deriving.AFTER_A_SPAN):
        yield from work.gaps()


def _ratios(what: str, groups: list[Rows], work: Arithmetic) -> Iterator[float]:
    facts, claim = work.facts, work.focus.claim
    if what != "multiple" and not (what == "change" and work.focus.is_a_move):
        yield from work.shares(groups)
    # A share may set one thing against another, unless it says what it is a share of.
    says_of_what = stems_of(claim.tail) or cues_of(claim.tail)
    may_compare = not says_of_what if claim.is_part_of else facts.steps or len(facts.measures) > 1
    if what != "share" or may_compare or work.focus.sides.trailing:
        yield from work.quotients() if what != "change" else ()
        yield from work.changes() if what != "multiple" else ()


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
        and (
            c is focus.whole
            or c.index < claim.index
            or c.passage is not claim.passage
            or not _is_worked_out(c)
        )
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
    # "Lapses twice as often", beside retention rates.
    added += [
        Series({row: 1 - value for row, value in series.values.items()}, "share", is_quotient=True)
        for series in facts.series
        if series.dimension == "share" and what == "multiple"
    ]
    for series in added + facts.quotients + facts.products:
        values = [term.value for term in focus.terms(series, [*focus.sides.subjects, facts.everything])]
        if what == "difference":
            yield from (one.value - other.value for one, other in focus.pairs(series))
        elif what in ("multiple", "change"):
            pairs = [
                (one.value, other.value)
                for one, other in focus.pairs(series)
                if one.value and other.value
                if one.series is other.series or not series.is_quotient
            ]
            yield from (quotient - (what == "change") for a, b in pairs for quotient in (a / b, b / a))
        elif what == "share" and series.is_additive and series.dimension != "share" and series.total:
            yield from (value / series.total for value in values)
        if (what in ("share", "change")) == (series.dimension == "share") or (
            series.is_quotient and facts.groups
        ):
            yield from values
