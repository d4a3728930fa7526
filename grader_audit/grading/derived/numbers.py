"""Going through the figures that are not cells of the key, and checking those that are derived from it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader_audit.cases import Unit
from grader_audit.grading.checks.amounts import signs, trailing_zeros
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import noun_agreement, owners
from grader_audit.grading.checks.slips import is_slip
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import dimension_of, is_listed, quantity_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.excuses import other_arithmetic
from grader_audit.grading.derived.facts import Facts
from grader_audit.grading.derived.figure import (
    FOREIGN,
    Derivation,
    Figure,
    as_ratio,
    in_unit_of,
    loose_figures,
)
from grader_audit.grading.derived.ratios import difference, ratio
from grader_audit.grading.derived.totals import average, row_count, total
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS

# Figures past this many are left unchecked, so that a huge answer stays quick.
MAX_FIGURES = 300
# A figure of this many digits is compared, for a slip, with this many truths.
_LONG_FIGURE, _SLIP_TRUTHS = 4, 6
_PERCENT = 0.01


class Outcome(NamedTuple):
    claim: Claim
    derivation: Derivation
    # None for context.
    is_true: bool | None


def check_numbers(facts: Facts, findings: Findings) -> None:
    loose = loose_figures(facts.reading, findings)
    if len(loose) > MAX_FIGURES:
        # Totals come last, after any number of cells in the answer's own columns.
        loose = [claim for claim in loose if not claim.names][-MAX_FIGURES:]
    for claim in loose:
        claim.flags -= facts.usual
    outcomes = [outcome for claim in loose if (outcome := _examine(claim, facts))]
    columns: dict[object, list[bool]] = defaultdict(list)
    for claim, _, is_true in outcomes:
        if claim.names and is_listed(claim):
            columns[claim.series].append(is_true is True)
    for claim, derivation, is_true in outcomes:
        peers = columns[claim.series] if claim.names else []
        # A column that is true for most rows is meant that way for all; one that is true for few is
        # something else.
        is_column = len(peers) > 2 or (claim.in_grid and claim.names)
        is_meant = sum(peers) * 2 > len(peers) if is_column else derivation.is_certain
        if is_true or (is_true is False and is_meant):
            findings.add("derived", is_true, derivation.what, _shown(derivation, claim), claim.token)


def _shown(derivation: Derivation, claim: Claim) -> str:
    quantity = quantity_of(claim)
    factor = float(quantity.measure.factor) if quantity.measure else 1.0
    truths = (truth / factor for truth in derivation.truths)
    nearest = min(truths, key=lambda truth: abs(abs(truth) - float(quantity.size)))
    text = f"{nearest if derivation.what == 'total' else abs(nearest):,.2f}".removesuffix(".00")
    return f"{text}%" if factor == _PERCENT and quantity.dimension == "share" else text


def _examine(claim: Claim, facts: Facts) -> Outcome | None:
    candidates = list(_derivations(claim, facts))
    for figure, derivation in candidates:
        if figure.fits(derivation.truths):
            is_context = bool(claim.flags & (FOREIGN - {"condition", "part_period"}))
            return Outcome(
                claim, derivation, None if is_context else _has_right_sign(claim, derivation, facts)
            )
    if not candidates:
        return None
    figure, derivation = max(candidates, key=lambda candidate: candidate[1].is_certain)
    # A bound fits too much to be excused by any arithmetic that happens to satisfy it.
    may_be_excused = not (claim.bound and derivation.is_certain)
    is_context = bool(claim.flags & FOREIGN) or (
        may_be_excused and figure.fits(other_arithmetic(claim, derivation.what, facts))
    )
    return Outcome(claim, derivation, None if is_context else False)


def _derivations(claim: Claim, facts: Facts) -> Iterator[tuple[Figure, Derivation]]:
    quantity = quantity_of(claim)
    if count := row_count(claim, facts):
        yield Figure(claim, [(float(quantity.size), 0)]), count
    columns = [] if quantity.vague else owners(claim, facts.reading)
    for series in facts.series:
        if series.column and series.column in columns:
            figure = in_unit_of(claim, series.column, facts.reading)
            is_alike = _is_like(claim, series.column, facts.key)
            for derive in (total, average, difference):
                if derivation := derive(figure, series, facts):
                    is_certain = derivation.is_certain and (is_alike or claim.series in facts.result_series)
                    is_certain = is_certain or (is_alike and _is_mistyped(figure, derivation))
                    yield figure, derivation._replace(is_certain=is_certain)
    if (share := as_ratio(claim)) and (derivation := ratio(share, facts)):
        yield share, derivation


def _is_like(claim: Claim, column: Column, key: Key) -> bool:
    dimension, noun = dimension_of(claim.token), noun_agreement(claim, column, key)
    # "13 sites in total": no unit, and no word but the question's.
    if "total" in claim.cues and not dimension and not claim.stems - PLAIN_STEMS - key.topic:
        return noun >= 0 or (len(key.columns) == 1 and column.unit is Unit.COUNT)
    is_score = dimension == "points" and column.unit is Unit.NUMBER
    return (is_score or fits_plainly(claim, column, key)) and noun >= 0


def _is_mistyped(figure: Figure, derivation: Derivation) -> bool:
    """No unrelated figure comes within one digit of a long total by chance."""
    quantity = quantity_of(figure.claim)
    step = float(quantity.step * (quantity.measure.factor if quantity.measure else 1))
    if not step or quantity.digits - trailing_zeros(quantity) < _LONG_FIGURE:
        return False
    return any(is_slip(figure.size / step, abs(truth) / step) for truth in derivation.truths[:_SLIP_TRUTHS])


def _has_right_sign(claim: Claim, derivation: Derivation, facts: Facts) -> bool:
    """A net total has a sign to get right."""
    columns = [column for column in owners(claim, facts.reading) if column.signed]
    is_net = (
        derivation.what == "total" and len(derivation.truths) == len(columns) == 1 and "total" in claim.cues
    )
    if not is_net or not (claim.direction_is_close or claim.token.text[0] in "+-"):
        return True
    return (1 if derivation.truths[0] >= 0 else -1) in signs(claim, columns[0], facts.key)
