"""Going through the figures that are not cells of the key, and checking those that are derived from it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader_audit.cases import Unit
from grader_audit.grading.checks.amounts import signs, trailing_zeros
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import noun_agreement, owners
from grader_audit.grading.checks.slips import is_slip
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import (
    dimension_of,
    has_name,
    is_listed,
    quantity_of,
    says,
    says_word,
    word_before,
)
from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.derived.counts import MISCOUNT, row_count
from grader_audit.grading.derived.excuses import is_explained
from grader_audit.grading.derived.facts import Facts
from grader_audit.grading.derived.figure import (
    Derivation,
    Figure,
    as_ratio,
    as_shown,
    in_unit_of,
    loose_figures,
)
from grader_audit.grading.derived.focus import Focus
from grader_audit.grading.derived.ratios import change, difference, multiple
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.shares import share_of
from grader_audit.grading.derived.strays import false_strays
from grader_audit.grading.derived.totals import average, total
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import cues_of, text_at
from grader_audit.grading.vocabulary.deriving import BEFORE_A_GROUP, REMAINING

# Figures past this many are left unchecked, so that a huge answer stays quick.
MAX_FIGURES = 300
# A figure of this many digits is compared, for a slip, with this many truths.
_LONG_FIGURE, _SLIP_TRUTHS = 4, 6
_PERCENT = 0.01
# A list item of more tokens is a sentence.
_LONGEST_ITEM = 7


class Outcome(NamedTuple):
    claim: Claim
    derivation: Derivation
    # None for context.
    is_true: bool | None


def check_numbers(facts: Facts, findings: Findings) -> None:
    loose = loose_figures(facts.reading, findings)
    # What a later correction replaces is not asserted.
    latest = max((claim.revision for claim in facts.supporters), default=0)
    loose = [claim for claim in loose if claim.revision >= latest or not claim.names]
    if len(loose) > MAX_FIGURES:
        # Totals come last, after any number of cells in the answer's own columns.
        loose = [claim for claim in loose if not claim.names][-MAX_FIGURES:]
    columns: dict[object, list[Outcome]] = defaultdict(list)
    for claim in loose:
        claim.flags -= facts.usual
        if outcome := _examine(claim, facts):
            columns[claim.series if claim.names and _is_in_a_column(claim, facts) else claim].append(outcome)
            # What is found true can be the ground of the next figure.
            if outcome.is_true:
                _record(outcome, findings)
                facts.derived.add(outcome.derivation.what)
    for peers in columns.values():
        # A column that is true for most rows is meant that way for all; one that is true for few is
        # something else.
        is_column = len(peers) > 2 or (peers[0].claim.in_grid and peers[0].claim.names)
        true = sum(peer.is_true is True for peer in peers)
        for outcome in peers:
            is_certain = outcome.derivation.is_certain
            is_meant = (
                (true * 2 > len(peers) or (true * 3 >= len(peers) and is_certain))
                if is_column
                else is_certain
            )
            if outcome.is_true is False and is_meant:
                _record(outcome, findings)
    if findings.passed:
        for claim, derivation in false_strays([c for c in loose if c.token not in findings.status], facts):
            _record(Outcome(claim, derivation, False), findings)


def _is_in_a_column(claim: Claim, facts: Facts) -> bool:
    """Figures in like places of a table or list belong together, unless the list is one of remarks."""
    passage = claim.passage
    is_remark = passage.listing not in facts.result_lists and (
        len(passage.tokens) > _LONGEST_ITEM and not says(passage.tokens[: claim.index], (":", "-", "="))
    )
    return claim.in_grid or (is_listed(claim) and not is_remark)


def _is_shown(claim: Claim, facts: Facts) -> bool:
    """Whether it is one of the figures that the answer gives beside each name of a list."""
    return bool(claim.names) and facts.shown.get(claim.series) in facts.measures


def _record(outcome: Outcome, findings: Findings) -> None:
    claim, derivation, is_true = outcome
    expected = _shown(derivation, claim) + " the other way" * derivation.is_backwards
    findings.add("derived", bool(is_true), derivation.what, expected, claim.token)


def _shown(derivation: Derivation, claim: Claim) -> str:
    quantity = quantity_of(claim)
    is_count = derivation.what == "number of rows"
    factor = float(quantity.measure.factor) if quantity.measure and not is_count else 1.0
    truths = (truth / factor for truth in derivation.truths)
    nearest = min(truths, key=lambda truth: abs(abs(truth) - float(quantity.size)))
    text = f"{nearest if derivation.what == 'total' else abs(nearest):,.2f}".removesuffix(".00")
    return f"{text}%" if factor == _PERCENT and quantity.dimension == "share" else text


def _examine(claim: Claim, facts: Facts) -> Outcome | None:
    focus = Focus(claim, facts)
    candidates = list(_derivations(focus))
    if not candidates:
        return None
    # A count of rows is not made true by a gap that happens to be its size.
    if quantity_of(claim).size <= len(facts.key.rows) + MISCOUNT:
        candidates = [
            c for c in candidates if c[1].what == "number of rows" and c[1].is_certain
        ] or candidates
    fitting = [derivation for figure, derivation in candidates if figure.fits(derivation.truths)]
    if fitting:
        derivation = min(fitting, key=lambda found: found.is_backwards)
        if focus.flags - {"condition", "part_period"}:
            return Outcome(claim, derivation, None)
        return Outcome(
            claim, derivation, not derivation.is_backwards and _has_right_sign(claim, derivation, facts)
        )
    figure, derivation = max(candidates, key=lambda candidate: candidate[1].is_certain)
    if derivation.what == "number of rows":
        return Outcome(claim, derivation, False if derivation.is_certain else None)
    # A list of names holds nothing about "the other six".
    is_of_the_rest = ("rest" in claim.cues and not facts.key.columns) or word_before(claim) in REMAINING
    # "The following quarter" is a row only as one side of a comparison.
    is_earlier = (
        "earlier" in claim.cues & claim.flags
        and "total" not in claim.cues
        and derivation.what in ("total", "average")
    )
    if focus.flags or is_of_the_rest or is_earlier or not (derivation.is_certain or is_listed(claim)):
        return Outcome(claim, derivation, None)
    return Outcome(claim, derivation, None if is_explained(figure, derivation, focus) else False)


def _derivations(focus: Focus) -> Iterator[tuple[Figure, Derivation]]:
    claim, facts = focus.claim, focus.facts
    quantity = quantity_of(claim)
    if count := row_count(claim, facts):
        yield Figure(claim, [(float(quantity.size), 0)]), count
    # "The larger of the two" is no amount.
    is_amount = (
        not quantity.vague
        and quantity.dimension != "multiple"
        and not (quantity.in_words and text_at(claim.passage.tokens, claim.index - 1) in BEFORE_A_GROUP)
    )
    columns = owners(claim, facts.reading) if is_amount else []
    for series in facts.measures:
        if series.column in columns and series.column:
            figure, is_alike = (
                in_unit_of(claim, series.column, facts.reading),
                _is_like(claim, series.column, facts.key),
            )
        elif (
            not series.column
            and series.dimension
            and series.dimension == quantity.dimension
            and not quantity.vague
            and not _is_shown(claim, facts)
        ):
            figure, is_alike = as_shown(claim), True
        else:
            continue
        for derive in _workings(focus, series):
            if derivation := derive(figure, series, focus):
                is_certain = derivation.is_certain and (
                    is_alike or (claim.series in facts.result_series and not quantity.in_words)
                )
                yield (
                    figure,
                    derivation._replace(
                        is_certain=is_certain or (is_alike and _is_mistyped(figure, derivation))
                    ),
                )
    if (share := as_ratio(claim)) and (derivation := _ratio(share, focus)):
        yield share, derivation


def _workings(focus: Focus, series: Series) -> list[Callable[[Figure, Series, Focus], Derivation | None]]:
    claim = focus.claim
    has_two_sides = len(focus.facts.alike(series)) > 1 or len(focus.facts.key.key_columns) > 1
    is_gap_cell = claim.in_grid and (has_two_sides or claim.token.text[0] in "+-(" or claim.cues & COMPARING)
    is_gap = (
        focus.wording.is_distance
        or (
            says(focus.sides.after[:3], ("between them",))
            and "total" not in cues_of(claim.lead)
            and not series.is_additive
        )
        or is_gap_cell
        or focus.sides.spans_two_rows(series)
        or (dimension_of(claim.token) == "points" and series.dimension == "share")
    )
    is_total_row = claim.series in focus.facts.result_series and not claim.names and "total" in claim.cues
    return [total, average, difference] if is_gap and not is_total_row else [total, average]


def _ratio(figure: Figure, focus: Focus) -> Derivation | None:
    claim, quantity = figure.claim, quantity_of(figure.claim)
    if quantity.dimension == "multiple":
        compares = claim.token.text != "once" and (quantity.vague or claim.tail or claim.names)
        return multiple(figure, focus) if compares else None
    # "Half as many", "a third of Acme's".
    if says_word(claim.tail[:1], "as") or (quantity.vague and claim.is_part_of and has_name(claim.tail[:3])):
        return multiple(figure, focus)
    is_change = focus.wording.is_distance or quantity.sign or (claim.in_grid and claim.cues & COMPARING)
    return change(figure, focus) if is_change and not claim.is_part_of else share_of(figure, focus)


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
    if not is_net or not (claim.direction_is_close or claim.token.text[0] in "+-" + "(" * claim.in_grid):
        return True
    return (1 if derivation.truths[0] >= 0 else -1) in signs(claim, columns[0], facts.key)
