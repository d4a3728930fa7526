"""Going through the figures that are not cells of the key, and checking those that are derived from it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import noun_agreement, owners
from grader_audit.grading.checks.values import fit, signs, trailing_zeros
from grader_audit.grading.checks.workings import is_slip
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Series, base_size, named_in
from grader_audit.grading.derived.figure import FOREIGN, Derivation, Figure, as_ratio, in_unit_of
from grader_audit.grading.derived.ratios import difference, ratio
from grader_audit.grading.derived.totals import average, row_count, total

# Figures past this many are left unchecked, so that a huge answer stays quick.
MAX_FIGURES = 300


class Outcome(NamedTuple):
    claim: Claim
    derivation: Derivation
    # None for context.
    is_true: bool | None


def check_numbers(facts: Facts, findings: Findings) -> None:
    loose = [
        c
        for c in facts.reading.claims
        if c.token.kind == "quantity" and c.token not in findings.status and not c.is_denied
    ]
    # Totals come last, after any number of cells in the answer's own columns.
    loose = (
        loose if len(loose) <= MAX_FIGURES else [claim for claim in loose if not claim.names][-MAX_FIGURES:]
    )
    for claim in loose:
        claim.flags -= facts.usual
    outcomes = [outcome for claim in loose if (outcome := _examine(claim, facts))]
    columns: dict[object, list[bool]] = defaultdict(list)
    for claim, _, is_true in outcomes:
        if claim.names and (claim.in_grid or claim.passage.listing is not None):
            columns[claim.series].append(is_true is True)
    for claim, derivation, is_true in outcomes:
        peers = columns.get(claim.series, []) if claim.names else []
        # A column that is true for most rows is meant that way for all; one that is true for few is something else.
        is_meant = (
            sum(peers) * 2 > len(peers)
            if len(peers) > 2 or (claim.in_grid and claim.names)
            else derivation.is_certain
        )
        if is_true or (is_true is False and is_meant):
            findings.add("derived", is_true, derivation.what, _shown(derivation, claim), claim.token)


def _shown(derivation: Derivation, claim: Claim) -> str:
    quantity = claim.token.quantity
    assert quantity
    factor = float(quantity.measure.factor) if quantity.measure else 1.0
    nearest = min(
        (truth / factor for truth in derivation.truths),
        key=lambda truth: abs(abs(truth) - float(quantity.size)),
    )
    nearest = nearest if derivation.what == "total" else abs(nearest)
    return f"{nearest:,.2f}".removesuffix(".00") + "%" * (factor == 0.01 and quantity.dimension == "share")


def _examine(claim: Claim, facts: Facts) -> Outcome | None:
    candidates = list(_derivations(claim, facts))
    for figure, derivation in candidates:
        if figure.fits(derivation.truths):
            is_context = claim.flags & FOREIGN - {"condition", "part_period"}
            return Outcome(
                claim, derivation, None if is_context else _has_right_sign(claim, derivation, facts)
            )
    if not candidates:
        return None
    figure, derivation = max(candidates, key=lambda candidate: candidate[1].is_certain)
    # A bound fits too much to be excused by any arithmetic that happens to satisfy it.
    is_context = (
        claim.flags & FOREIGN
        or (not claim.bound or not derivation.is_certain)
        and figure.fits(_other_arithmetic(claim, derivation.what, facts))
    )
    return Outcome(claim, derivation, None if is_context else False)


def _derivations(claim: Claim, facts: Facts) -> Iterator[tuple[Figure, Derivation]]:
    quantity, key = claim.token.quantity, facts.key
    assert quantity
    if count := row_count(claim, facts):
        yield Figure(claim, [(float(quantity.size), 0)]), count
    columns = [] if quantity.vague else owners(claim, facts.reading)
    for series in facts.series:
        if series.column in columns and series.column:
            figure = in_unit_of(claim, series.column, facts.reading)
            is_alike = (
                fit(claim, series.column, key) == 2
                or (quantity.dimension == "points" and series.column.unit == "number")
            ) and noun_agreement(claim, series.column, key) >= 0
            for derive in (total, average, difference):
                if derivation := derive(figure, series, facts):
                    is_certain = derivation.is_certain and (is_alike or claim.series in facts.result_series)
                    is_certain = is_certain or (is_alike and _is_mistyped(figure, derivation))
                    yield figure, derivation._replace(is_certain=is_certain)
    if (share := as_ratio(claim)) and (derivation := ratio(share, facts)):
        yield share, derivation


def _is_mistyped(figure: Figure, derivation: Derivation) -> bool:
    """No unrelated figure comes within one digit of a long total by chance."""
    quantity = figure.claim.token.quantity
    assert quantity
    step = float(quantity.step * (quantity.measure.factor if quantity.measure else 1))
    return quantity.digits - trailing_zeros(quantity) > 3 and any(
        is_slip(figure.size / step, abs(truth) / step) for truth in derivation.truths[:6]
    )


def _has_right_sign(claim: Claim, derivation: Derivation, facts: Facts) -> bool:
    """A net total has a sign to get right."""
    columns = [column for column in owners(claim, facts.reading) if column.signed]
    is_net = (
        derivation.what == "total" and len(derivation.truths) == len(columns) == 1 and "total" in claim.cues
    )
    if not is_net or not (claim.direction_is_close or claim.token.text[0] in "+-"):
        return True
    return (1 if derivation.truths[0] >= 0 else -1) in signs(claim, columns[0], facts.key)


def _other_arithmetic(claim: Claim, what: str, facts: Facts) -> Iterator[float]:
    """Values that the figure could rightly be, other than what its wording first suggests."""
    names = facts.names_about(claim)
    near = [abs(base_size(other)) for other in facts.reading.beside(claim) if other.token.kind == "quantity"][
        :8
    ]
    for series in (*facts.series, *(shown for place, shown in facts.shown.items() if place != claim.series)):
        own = (
            facts.stand_for(series, names)
            if series.column
            else facts.selected(series, names)
            if names
            else []
        )
        across = [
            value
            for other in facts.series
            if names and other is not series
            for value in facts.selected(other, names)[:2]
        ]
        if what in ("total", "average"):
            yield from _other_sums(claim, series, own, facts)
        elif what == "difference":
            yield from (a - b for a, b in combinations([*own, *near], 2))
            yield from (
                a - b
                for a, b in combinations(series.in_order[:12], 2)
                if len(facts.key.key_columns) > 1 and (a in own or b in own)
            )
            yield from (
                a - b
                for a in own
                for b in (sum(own) - a, series.total - a, series.total / len(series.values), *across)
            )
        elif what == "share":
            parts = [*own, sum(own)] if own else facts.unnamed_sums(series, claim)
            parts += [] if claim.is_beside_name else series.in_order[:12]
            # "$2.8M, or 47%": the figure before it is the part.
            yield from (size / series.total for size in near if series.total)
            yield from (part / whole for part in parts for whole in (*near, series.total, *across) if whole)
            yield from (
                1 - part / series.total
                for part in parts
                if series.total and (claim.cues & {"rest", "not"} or "non" in claim.stems)
            )
            yield from own if series.dimension == "share" else ()
        elif what != "number of rows":
            others = (
                [*near, *across, series.total / len(series.values)]
                if "average" in claim.cues
                else [*near, *across]
            )
            rest = (
                [value for a in own for value in (sum(own) - a, series.total - a)]
                if "total" in claim.passage.cues
                else []
            )
            pairs = [(a, b) for a in own for b in (*own, *others, *rest, *facts.unnamed_sums(series, claim))]
            pairs += [(series.in_order[-1], b) for b in near] if facts.key.period_names else []
            yield from (
                x / y - (what == "change") for a, b in pairs for x, y in ((a, b), (b, a)) if y and a != b
            )
    if what in ("share", "change", "multiple"):
        yield from (a / b - (what == "change") for a, b in permutations(near, 2) if b)
    if what in ("difference", "change", "multiple") and _may_be_of_other_rows(claim, facts):
        for a, b in facts.comparable_pairs:
            yield from (
                [a - b]
                if what == "difference"
                else (x / y - (what == "change") for x, y in ((a, b), (b, a)) if y)
            )


def _may_be_of_other_rows(claim: Claim, facts: Facts) -> bool:
    """A precise figure that is true of some two cells is no accident, and a loose sentence may mean any two."""
    assert claim.token.quantity
    named = named_in(claim.passage.tokens[:MAX_TOKENS], facts.key)
    is_simple = len(facts.series) == 1 and len(facts.key.key_columns) == 1
    is_pinned = is_simple and sum(map(len, named.values())) == 2
    return not is_pinned and (claim.token.quantity.digits > 2 or not named or len(facts.key.key_columns) > 1)


def _other_sums(claim: Claim, series: Series, own: list[float], facts: Facts) -> Iterator[float]:
    yield from (series.total, series.total / len(series.values), *own)
    yield from facts.sums(series, facts.names_about(claim))
    yield from facts.unnamed_sums(series, claim)
    if "rest" in claim.passage.cues:
        yield from (series.total - sum(own[:count]) for count in (1, len(own)))
    if series.ranked[0] > 0 > series.ranked[-1]:
        yield from (sum(value for value in series.in_order if value * sign > 0) for sign in (1, -1))
