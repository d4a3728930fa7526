"""Values that a figure could rightly be, other than what its wording first suggests."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from grader_audit.grading.checks.wording import has_name, quantity_of, says_word
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import (
    MAX_NAMED,
    Facts,
    Series,
    base_size,
    named_in,
    sentence_of,
    unnamed_sums,
)
from grader_audit.grading.derived.ratios import quotients
from grader_audit.grading.key import Key

# How many of the figures around a claim are tried as its operands.
MAX_NEAR = 8


class _Operands(NamedTuple):
    series: Series
    # The named rows' values in this column and in the others, and the figures that stand near the claim.
    own: list[float]
    across: list[float]
    near: list[float]


def other_arithmetic(claim: Claim, what: str, facts: Facts) -> Iterator[float]:
    if what == "number of rows":
        return
    near = [abs(base_size(c)) for c in facts.reading.beside(claim) if c.token.kind == "quantity"][:MAX_NEAR]
    for operands in _operands(claim, near, facts):
        if what in ("total", "average"):
            yield from _sums(claim, operands, facts)
        elif what == "difference":
            is_between_two = len(operands.own) == 2 and says_word(claim.lead, "between")
            yield from (
                _differences(operands, facts.key)
                if not is_between_two
                else [operands.own[0] - operands.own[1]]
            )
        elif what == "share":
            yield from _shares(claim, operands)
        else:
            yield from quotients(((a, b) for a, b in _compared(claim, operands, facts.key) if a != b), what)
    if what in ("share", "change", "multiple"):
        yield from quotients(combinations(near, 2), what)
    if what in ("difference", "change", "multiple") and _may_be_of_other_rows(claim, facts):
        pairs = facts.comparable_pairs
        yield from (a - b for a, b in pairs) if what == "difference" else quotients(pairs, what)


def _operands(claim: Claim, near: list[float], facts: Facts) -> Iterator[_Operands]:
    """For each column of the key, and each other column that the answer shows."""
    names = facts.names_about(claim)
    for series in (*facts.series, *(shown for place, shown in facts.shown.items() if place != claim.series)):
        own = (
            facts.stand_for(series, names)
            if series.column
            else facts.selected(series, names)
            if names
            else []
        )
        others = [other for other in facts.series if names and other is not series]
        yield _Operands(series, own, [v for other in others for v in facts.selected(other, names)[:2]], near)


def _sums(claim: Claim, operands: _Operands, facts: Facts) -> Iterator[float]:
    series, own, _, _ = operands
    if _is_of_all_just_named(claim):
        yield from (series.total, series.mean, sum(own))
        return
    yield from (series.total, series.mean, *own)
    yield from facts.sums(series, facts.names_about(claim))
    yield from unnamed_sums(series, claim)
    if "rest" in claim.passage.cues:
        yield from (series.total - sum(own[:count]) for count in (1, len(own)))
    if series.ranked[0] > 0 > series.ranked[-1]:
        yield from (sum(value for value in series.in_order if value * sign > 0) for sign in (1, -1))


def _is_of_all_just_named(claim: Claim) -> bool:
    """A bare "Total: 18" or "They add up to 18" is of all the rows before it, not of some."""
    is_bare = not claim.novel and claim.cues <= {"total", "these", "pronoun", "about"}
    stands_alone = (
        not has_name(claim.passage.tokens) and sum(bool(t.quantity) for t in claim.passage.tokens) == 1
    )
    return "total" in claim.cues and is_bare and stands_alone and not claim.in_grid


def _differences(operands: _Operands, key: Key) -> Iterator[float]:
    series, own, across, near = operands
    yield from (a - b for a, b in combinations([*own, *near], 2))
    if len(key.key_columns) > 1:
        yield from (a - b for a, b in combinations(series.in_order[:MAX_NAMED], 2) if a in own or b in own)
    yield from (a - b for a in own for b in (sum(own) - a, series.total - a, series.mean, *across))


def _shares(claim: Claim, operands: _Operands) -> Iterator[float]:
    series, own, across, near = operands
    parts = [*own, sum(own)] if own else unnamed_sums(series, claim)
    parts += [] if claim.is_beside_name else series.in_order[:MAX_NAMED]
    yield from (part / whole for part in parts for whole in (*near, series.total, *across) if whole)
    if series.total:
        # "$2.8M, or 47%": the figure before it is the part.
        yield from (size / series.total for size in near)
        if claim.cues & {"rest", "not"} or "non" in claim.stems:
            yield from (1 - part / series.total for part in parts)
    if series.dimension == "share":
        yield from own


def _compared(claim: Claim, operands: _Operands, key: Key) -> Iterator[tuple[float, float]]:
    series, own, across, near = operands
    others = [*own, *near, *across, *unnamed_sums(series, claim)]
    if "average" in claim.cues:
        others.append(series.mean)
    if "total" in claim.passage.cues:
        others += [whole - value for value in own for whole in (sum(own), series.total)]
    yield from product(own, others)
    if key.period_names:
        yield from product(series.in_order[-1:], near)


def _may_be_of_other_rows(claim: Claim, facts: Facts) -> bool:
    """A precise figure that is true of two cells is no accident, and a loose sentence may mean any two."""
    named, keys = named_in(sentence_of(claim), facts.key), len(facts.key.key_columns)
    is_pinned = len(facts.series) == keys == 1 and sum(map(len, named.values())) == 2
    return not is_pinned and (quantity_of(claim).digits > 2 or not named or keys > 1)
