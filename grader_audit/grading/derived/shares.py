"""Figures that give rows as a share of a whole."""

from grader_audit.grading.checks.wording import CHANGES, dimension_of, has_name, has_outsider, precedes
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import Facts, Series, sentence_of, unnamed_sums
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.mentions.tokens import cues_of, stems_of

# How near the truth a wrong share must be to be meant as it, and to be so in spite of an unknown noun.
_NEAR_SHARE, _NEAR_WITH_NOUN = 0.4, 0.7


def share_of(figure: Figure, facts: Facts) -> Derivation | None:
    claim = figure.claim
    is_of_any = claim.in_grid or _is_between_columns(claim, facts)
    measured = facts.series if is_of_any else facts.measured(claim.lead + claim.tail)
    truths = [share for series in measured if series.is_additive for share in _shares(claim, series, facts)]
    if not truths:
        return None
    is_mixed = any(series.column and series.column.mixed for series in measured)
    is_clear = facts.other_things(claim.core_lead) < 2 and not claim.flags - {
        "change",
        "bracket",
        "bound",
        "base",
    }
    is_meant = figure.size != 1 and figure.nearness(truths) > _NEAR_SHARE and is_clear and not is_mixed
    is_spelt_out = (
        _is_stated(claim, facts) and _has_subject(claim, facts) and _is_of_the_rows(figure, truths, facts)
    )
    return Derivation("share", truths, is_meant and is_spelt_out)


def _is_stated(claim: Claim, facts: Facts) -> bool:
    """As in "40% of the total" and "a 40% share". A row's second share in a sentence is another."""
    earlier = (
        c for c in facts.reading.in_passage(claim.passage) if precedes(c, claim) and c.names == claim.names
    )
    is_second = any(c.is_part_of and dimension_of(c.token) == "share" for c in earlier)
    if is_second and sum(series.is_additive for series in facts.series) == 1:
        return False
    if not claim.is_part_of:
        return "share" in claim.cues
    names_whole = cues_of(claim.tail) & {"total", "these", "every", "pronoun"} or stems_of(claim.tail) & (
        facts.key.topic | facts.own_words
    )
    return bool(names_whole) or (len(claim.tail) == 1 and not claim.token.text[0].isalpha())


def _has_subject(claim: Claim, facts: Facts) -> bool:
    """Whether the sentence says which rows are the part, and they are all the key's."""
    sentence = sentence_of(claim)
    if has_outsider(sentence):
        return False
    is_named = (has_name(sentence) or "pronoun" in cues_of(sentence[:2])) and facts.names_about(claim)
    needs_no_name = not facts.key.key_columns or _is_between_columns(claim, facts)
    return bool(claim.names or is_named or claim.cues & {"high", "low"}) or needs_no_name


def _is_of_the_rows(figure: Figure, truths: list[float], facts: Facts) -> bool:
    """Whether the whole is the key's rows: not a wider population, a change or some other thing."""
    claim, key, cues = figure.claim, facts.key, cues_of(figure.claim.tail)
    # A share of a wider whole could only be smaller.
    is_too_large = claim.is_beside_name and figure.size > max(truths)
    if (facts.is_partial and "these" not in cues and not is_too_large) or (cues - key.cues) & CHANGES:
        return False
    allows_a_noun = (
        figure.nearness(truths) > _NEAR_WITH_NOUN and claim.is_beside_name and bool(claim.stems & key.topic)
    )
    return facts.other_things([claim.token, *claim.tail]) <= allows_a_noun


def _is_between_columns(claim: Claim, facts: Facts) -> bool:
    """As in "15% of deliveries were late", where both are columns."""
    return len(facts.series) == 2 and all(series.stems & claim.stems for series in facts.series)


def _shares(claim: Claim, series: Series, facts: Facts) -> list[float]:
    key, names, alike = facts.key, facts.names_about(claim), facts.alike(series)
    parts = []
    if claim.names or not key.key_columns or _is_between_columns(claim, facts):
        parts.append(sum(facts.selected(series, claim.names)))
    if not claim.in_grid:
        parts += facts.sums(series, names)
        parts += [] if claim.is_beside_name else unnamed_sums(series, claim)
    wholes = [series.total, sum(other.total for other in alike)]
    if len(key.key_columns) > 1:
        wholes += [sum(facts.selected(series, {column: group})) for column, group in names.items()]
    if len(alike) > 1:
        row = [sum(facts.selected(other, claim.names)) for other in alike]
        wholes += [sum(row)] + ([] if "every" in cues_of(claim.tail) else row)
    if has_name(claim.tail):
        wholes += parts
    shares = [part / whole for part in parts for whole in wholes if whole and part != whole]
    is_total_row = claim.in_grid and not claim.names
    return [*shares, 1.0] if is_total_row else shares
