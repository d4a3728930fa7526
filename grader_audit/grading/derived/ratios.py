"""Figures that compare rows: a difference, a multiple, a percentage change."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import Literal

from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    EXTREMES,
    has_name,
    has_outsider,
    quantity_of,
    says_word,
    word_before,
)
from grader_audit.grading.claims.claim import COMPARING, Claim, Flag
from grader_audit.grading.derived.facts import Facts, Series, own_words_of, sentence_of
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.derived.shares import share_of
from grader_audit.grading.mentions.tokens import cues_of

# How near the truth a wrong figure must be to be meant as it.
_NEAR_DIFFERENCE, _NEAR_RATIO = 0.25, 0.3
# A sentence that names more values than this does not say which two it compares.
_MOST_PINNED = 6
_HARMLESS: frozenset[Flag] = frozenset(("change", "bracket", "bound"))


def difference(figure: Figure, series: Series, facts: Facts) -> Derivation | None:
    claim = figure.claim
    if not (claim.is_distance or (claim.in_grid and _may_be_gap_cell(claim, series, facts))):
        return None
    pairs, is_pinned = _pairs(series, claim, facts)
    truths = [a - b for a, b in pairs]
    is_by = word_before(claim) == "by" and not claim.direction
    is_between_rows = _compares_rows(claim, facts) or is_by or says_word(claim.tail[:3], "between")
    # In a column of changes, "down 5" is a cell; without a time axis it is a change from some other period.
    is_over_time = _names_a_period(claim, facts) and not series.is_signed
    is_clear = _is_clear(claim, facts, other_things=1) and "span" not in claim.cues
    is_certain = is_pinned and is_clear and (is_between_rows or is_over_time)
    return (
        Derivation("difference", truths, is_certain and figure.nearness(truths) > _NEAR_DIFFERENCE)
        if truths
        else None
    )


def _may_be_gap_cell(claim: Claim, series: Series, facts: Facts) -> bool:
    has_two_sides = len(facts.alike(series)) > 1 or len(facts.key.key_columns) > 1
    return has_two_sides or claim.token.text[0] in "+-(" or bool(claim.cues & COMPARING)


def ratio(figure: Figure, facts: Facts) -> Derivation | None:
    claim, quantity = figure.claim, quantity_of(figure.claim)
    if quantity.dimension == "multiple":
        compares = claim.token.text != "once" and (quantity.vague or claim.tail or claim.names)
        return _between(figure, facts, "multiple") if compares else None
    # "Half as many", "a third of Acme's".
    if says_word(claim.tail[:1], "as") or (quantity.vague and claim.is_part_of and has_name(claim.tail[:3])):
        return _between(figure, facts, "multiple")
    is_change = claim.is_distance or quantity.sign or (claim.in_grid and claim.cues & COMPARING)
    return (
        _between(figure, facts, "change") if is_change and not claim.is_part_of else share_of(figure, facts)
    )


def quotients(pairs: Iterable[tuple[float, float]], what: str) -> Iterator[float]:
    """Each of a pair over the other, less one for a change."""
    return (x / y - (what == "change") for a, b in pairs for x, y in ((a, b), (b, a)) if y)


def _between(figure: Figure, facts: Facts, what: Literal["multiple", "change"]) -> Derivation | None:
    claim = figure.claim
    found = [_pairs(series, claim, facts) for series in facts.series]
    truths = list(quotients(((a, b) for pairs, _ in found for a, b in pairs if a != b), what))
    if what == "multiple":
        is_clear = _is_clear(claim, facts, other_things=1 + ("conclusion" in claim.cues))
    else:
        # A percentage beside a column of percentages may be a difference in points.
        may_be_points = any(series.dimension == "share" for series in facts.series)
        is_between_rows = _compares_rows(claim, facts) or _names_a_period(claim, facts)
        is_clear = is_between_rows and not may_be_points and _is_clear(claim, facts, other_things=0)
    is_certain = (
        is_clear and any(is_pinned for _, is_pinned in found) and figure.nearness(truths) > _NEAR_RATIO
    )
    return Derivation(what, truths, is_certain) if truths else None


def _compares_rows(claim: Claim, facts: Facts) -> bool:
    return bool(claim.cues & COMPARATIVES or claim.stems & facts.reading.scope.gap_words)


def _names_a_period(claim: Claim, facts: Facts) -> bool:
    return bool(facts.key.period_names and facts.names_about(claim).keys() & facts.key.period_names.keys())


def _is_clear(claim: Claim, facts: Facts, other_things: int) -> bool:
    """Whether it is about the key, and there is one column that it can be about."""
    key = facts.key
    if (
        len(key.key_columns) > 1
        or claim.flags - _HARMLESS
        or facts.other_things(own_words_of(claim)) > other_things
    ):
        return False
    return (
        not key.key_columns or len(key.rows) == 2 or bool(key.period_names) or _has_one_column(claim, facts)
    )


def _has_one_column(claim: Claim, facts: Facts) -> bool:
    return len(facts.measured(claim.lead + claim.tail)) == 1


def _pairs(series: Series, claim: Claim, facts: Facts) -> tuple[list[tuple[float, float]], bool]:
    """The pairs that a comparing figure may be between, and whether its sentence pins them down."""
    names, sentence = facts.names_about(claim), sentence_of(claim)
    values = [value for other in facts.alike(series) for value in facts.stand_for(other, names)]
    pairs = list(combinations(values, 2))
    has_rank = any(token.rank for token in sentence)
    has_place = has_rank or bool(cues_of(sentence) & (EXTREMES | {"next", "last"}))
    if len(values) < 2 or claim.in_grid or has_place or facts.key.period_names:
        pairs += [
            (a, b) for a, b in series.neighbours if not values or has_rank or a in values or b in values
        ]
    if has_place:
        pairs += product(values[:2], (series.ranked[0], series.ranked[-1]))
    if len(values) < 2:
        is_pinned = has_place and not claim.in_grid
    else:
        is_one_cell = names and len(facts.stand_for(series, names)) == 1 and _has_one_column(claim, facts)
        is_pinned = len(values) <= _MOST_PINNED and not is_one_cell
    return pairs, (is_pinned or len(series.values) == 2) and not has_outsider(sentence)
