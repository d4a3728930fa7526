"""A figure whose sentence speaks of nothing but the rows, and that no arithmetic on them gives.

Its wording need not say how it was worked out. Context names what it is about, and it seldom comes alone.
"""

from collections.abc import Iterator
from itertools import pairwise

from grader_audit.grading.checks.relevance import counted_noun, owners
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    DIRECTIONS,
    EXTREMES,
    dimension_of,
    is_bracketed,
    is_spelled,
    is_unitless,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.derived.facts import Facts, own_words_of
from grader_audit.grading.derived.figure import Derivation, as_ratio, as_shown, in_unit_of
from grader_audit.grading.derived.focus import is_verb_form
from grader_audit.grading.derived.ratios import is_a_distance
from grader_audit.grading.derived.stray_kinds import Stray
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.grammar import COPULAS
from grader_audit.grading.vocabulary.words import AUXILIARIES

# How near a true figure of its sort a stray one must be to be meant as it.
_NEAR = 0.62
# A true figure of this many digits shows that the words around it are words for the key's things.
_TELLING_DIGITS = 3
# An answer with more figures than this that the key does not back is mostly about other things.
_MAX_STRAYS = 40
_RATE_STEMS = stems(deriving.OTHER_MEASURES)


def false_strays(loose: list[Claim], facts: Facts) -> Iterator[tuple[Claim, Derivation]]:
    strays = {claim: stray for claim in loose if not claim.in_grid and (stray := _stray(claim, facts))}
    if not strays or len(strays) > _MAX_STRAYS:
        return
    known = _learned_words(facts)
    for claim, stray in strays.items():
        is_of_the_rows = (
            _is_tied_to_the_rows(stray)
            and not (stray.focus.flags or stray.focus.is_elsewhere)
            and _speaks_of_the_rows(stray, known)
        )
        is_meant = is_of_the_rows and stray.is_checkable and stray.figure.nearness(stray.truths) > _NEAR
        if is_meant and not stray.is_explained and not _is_among_context(stray, strays):
            yield claim, stray.derivation


def _is_tied_to_the_rows(stray: Stray) -> bool:
    """Having no strange word is not enough: it must stand with a true figure, or say what it is made of."""
    claim, facts, focus, sides = stray.claim, stray.facts, stray.focus, stray.focus.sides
    is_size = (
        stray.what == "share" and is_bracketed(claim.token) and not claim.tail and sides.names_its_subject
    )
    if is_size or any(
        other.token in facts.findings.status and other.token.quantity and not is_spelled(other.token)
        for other in facts.reading.in_passage(claim.passage)
    ):
        return True
    if stray.what == "total":
        return bool(claim.cues & {"total", "base"} or focus.sums_up)
    if stray.what == "average":
        return "total" in claim.cues or bool(sides.subjects)
    if stray.what == "share":
        # In "40% of A's orders were late", A is the whole.
        says_its_whole = claim.is_part_of and not says(claim.tail, COPULAS) and word_before(claim) != "in"
        names_it = stems_of(claim.tail) & facts.key.topic or cues_of(claim.tail) & {
            "total",
            "these",
            "pronoun",
        }
        return "share" in claim.cues or bool(says_its_whole and names_it)
    is_standing = bool(cues_of(claim.lead) & {"better", "worse", "gap"})
    return sides.says_both_sides or is_standing or bool(facts.steps and sides.pairs)


def _stray(claim: Claim, facts: Facts) -> Stray | None:
    quantity, key = quantity_of(claim), facts.key
    if (
        quantity.vague
        or (quantity.in_words and not _is_an_amount(claim, facts))
        or (claim.names and not key.columns)
    ):
        return None
    columns = owners(claim, facts.reading)
    for series in facts.measures:
        if (column := series.column) and column in columns and fits_plainly(claim, column, key):
            return Stray(in_unit_of(claim, column, facts.reading), series, facts)
        if not column and series.dimension and series.dimension == quantity.dimension:
            return Stray(as_shown(claim), series, facts)
    return Stray(ratio, None, facts) if (ratio := as_ratio(claim)) else None


def _is_an_amount(claim: Claim, facts: Facts) -> bool:
    """A number in words mostly counts rows, unless it has a unit or gives a gap."""
    if text_at(claim.passage.tokens, claim.index - 1) in deriving.BEFORE_A_GROUP:
        return False
    is_gap = word_before(claim) == "by" or cues_of(claim.tail[:1]) & COMPARATIVES
    return bool(dimension_of(claim.token) or (is_gap and is_a_distance(claim, facts.key)))


def _learned_words(facts: Facts) -> set[str]:
    """The answer's own words for the key's things: those that it uses with figures that are true."""
    words = set(_RATE_STEMS if len(facts.measures) > 1 else ())
    for claim in facts.reading.claims:
        if claim.token in facts.findings.status and (quantity := claim.token.quantity):
            is_telling = claim.token in facts.cells or quantity.digits >= _TELLING_DIGITS
            words |= stems_of(counted_noun(claim)) | claim.novel if is_telling else set()
    return words


def _speaks_of_the_rows(stray: Stray, known: set[str]) -> bool:
    claim, facts, focus = stray.claim, stray.facts, stray.focus
    topic, noun = facts.key.topic, stems_of(counted_noun(claim))
    # "The four largest orders" are records, not rows.
    if any(
        is_unitless(t) and stems_of(claim.lead[i + 1 : i + 4]) & facts.record_stems
        for i, t in enumerate(claim.lead)
    ):
        return False
    # "300 have been paid" picks some of them out.
    if text_at(focus.sentence, claim.index + len(counted_noun(claim)) + 1) in AUXILIARIES | COPULAS:
        return False
    if stray.stated_whole and focus.restated_size:
        return True
    # In "40% of orders" and "200, or 40%", what comes before the figure does not change what it is.
    if focus.restated or (
        claim.is_part_of and stems_of(claim.tail) & topic and focus.sides.names_its_subject
    ):
        return not facts.other_words(claim.tail) - known
    is_sum = stray.what == "total" and not claim.names and ("total" in claim.cues or focus.sums_up)
    # What is summed up may be called by another word, and a figure that says what it is may have any verb.
    known = known | noun if is_sum and "total" in claim.cues and not dimension_of(claim.token) else known
    is_said = claim.is_part_of or is_sum or "share" in claim.cues or noun & topic
    verbs = stems_of(claim.core_lead[-3:]) if is_said else set()
    if _names_another_rate(claim, facts):
        return False
    true = (c.index for c in facts.reading.in_passage(claim.passage) if c.token in facts.findings.status)
    start = max((index for index in true if index < claim.index), default=0)
    things = nouns(own_words_of(claim)) + [
        t
        for t in claim.passage.tokens[start : claim.index]
        if t.clause != claim.token.clause and not is_verb_form(t)
    ]
    return (
        not (facts.other_words(things) | (facts.other_words(own_words_of(claim)) & claim.novel) - verbs)
        - known
    )


def _names_another_rate(claim: Claim, facts: Facts) -> bool:
    """Unlike "the approval rate" and "its rate", where approvals are a column."""
    words = [token for token in claim.lead if token.text != "-"]
    return any(
        _RATE_STEMS.intersection(rate.stems)
        and (word.stems or word.cues & DIRECTIONS)
        and not word.names
        and not word.cues & EXTREMES
        and facts.key.topic.isdisjoint(word.stems)
        for word, rate in pairwise(words)
    )


def _is_among_context(stray: Stray, strays: dict[Claim, Stray]) -> bool:
    """Whether the figure that it gives again, or one like it nearby, is not accounted for either."""
    claim, facts = stray.claim, stray.facts
    alike = [
        other
        for other in facts.reading.beside(claim)
        if other.token.kind == "quantity" and dimension_of(other.token) == dimension_of(claim.token)
        if not is_spelled(other.token) and not other.flags & {"descriptor", "echo"}
    ]
    return any(
        other.token not in facts.findings.status and not (other in strays and strays[other].is_explained)
        for other in filter(None, [*alike, stray.focus.restated])
    )
