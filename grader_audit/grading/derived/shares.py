"""Figures that give rows as a share of a whole."""

from collections.abc import Iterator

from grader_audit.grading.checks.wording import CHANGES, dimension_of, is_spelled, is_vague, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import MAX_NAMED, WIDER_STEMS, Facts, Rows, base_size
from grader_audit.grading.derived.figure import Derivation, Figure, Pinning, as_shown
from grader_audit.grading.derived.focus import Focus
from grader_audit.grading.derived.series import Series
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.grammar import COPULAS
from grader_audit.grading.vocabulary.words import SIDES_OF_BUDGET

# How near the truth a wrong share must be to be meant as it, and to be so in spite of an unknown noun.
_NEAR_SHARE, _NEAR_WITH_NOUN = 0.4, 0.7


def share_of(figure: Figure, focus: Focus) -> Derivation | None:
    claim, facts, sides = figure.claim, focus.facts, focus.sides
    # "40% from A".
    is_attached = (
        len(facts.groups) == 1
        and claim.name_token in claim.tail
        and (
            not sides.names_its_subject
            or "pronoun" in cues_of(claim.tail[:2])
            or "these" in cues_of(claim.tail[:2])
        )
        and says(claim.tail, deriving.BEFORE_A_SOURCE)
    )
    # "40% of the 200 were late", where "late" is a row.
    is_attached = is_attached or (
        len(facts.groups) == 1 and not sides.subjects and bool(sides.trailing) and says(sides.after, COPULAS)
    )
    parts = sides.trailing if is_attached else sides.subjects + sides.trailing
    # "200, or 40%" is of the rows that make 200.
    amount = focus.restated_size
    pinned = [
        rows
        for rows in parts + sides.in_view
        if amount
        and not is_attached
        and rows != facts.everything
        and any(amount.fits([t.value]) for s in facts.measures for t in focus.terms(s, [rows]))
    ]
    parts = pinned or parts
    is_of_all = not facts.key.key_columns or _is_between_columns(claim, facts)
    truths = [
        share
        for series in facts.measures
        if series.is_additive
        for share in _shares(parts or sides.in_view, series, focus)
    ]
    if not truths:
        return None
    nearness = figure.nearness(truth for truth in truths if truth != 1)
    is_bare = is_vague(claim.token) and all(
        t.kind == "mark" for t in sides.tokens[claim.index + 1 : claim.index + 2]
    )
    # In "A is 50% of the total and B 30%", the second leans on the first.
    follows_a_share = any(
        c.index < claim.index
        and c.is_part_of
        and c.token in facts.findings.status
        and dimension_of(c.token) == "share"
        and c.names != claim.names
        for c in facts.reading.in_passage(claim.passage)
    )
    is_stated = (
        (follows_a_share and not stems_of(claim.tail))
        or claim.is_part_of
        or "share" in claim.cues
        or focus.restated
        or is_bare
    )
    is_on_topic = not facts.other_things(claim.tail) or (
        len(facts.series) == 1 and bool(stems_of(claim.tail) & facts.key.topic)
    )
    allowed = nearness > _NEAR_WITH_NOUN and claim.is_part_of and sides.names_its_subject and is_on_topic
    is_meant = (
        bool(is_stated and (parts or is_of_all))
        and figure.size != 1
        and not _is_of_another_whole(focus)
        # In "half of it is unpaid", the subject is the whole.
        and (is_attached or is_of_all or len(facts.groups) > 1 or not says(claim.tail, COPULAS))
        and nearness > _NEAR_SHARE
        and focus.strangeness <= allowed
        and _is_of_the_rows(figure, truths, facts)
    )
    is_named = (
        ((pinned or is_attached) and len(facts.measures) < 2)
        or not facts.groups
        or (sides.names_its_subject and len(facts.groups) < 2)
    )
    rows: Pinning = "named" if is_named else "implied" if parts or is_of_all else "open"
    return Derivation("share", truths, is_meant, rows)


def _is_of_the_rows(figure: Figure, truths: list[float], facts: Facts) -> bool:
    """Whether the whole is the key's rows, not a wider population or a change."""
    claim, cues = figure.claim, cues_of(figure.claim.tail)
    is_of_a_gap = len(facts.series) > 1 and says(claim.tail, SIDES_OF_BUDGET)
    if (
        is_of_a_gap
        or (cues - facts.key.cues) & CHANGES
        or any(s.column and s.column.mixed for s in facts.series)
    ):
        return False
    is_wider = facts.is_partial or bool(stems_of(claim.tail) & WIDER_STEMS)
    # A share of a wider whole could only be smaller.
    return not is_wider or bool(cues & {"these", "pronoun"}) or figure.size > max(truths)


def _is_of_another_whole(focus: Focus) -> bool:
    """As in "10% of its $900 budget", and in "$500 in all, or 40%"."""
    facts, whole, amount = focus.facts, focus.whole, focus.restated_size
    if (
        whole
        and not is_spelled(whole.token)
        and not as_shown(whole).fits(abs(s.total) for s in facts.measures)
    ):
        return not facts.key.columns
    return bool(
        amount
        and len(facts.measures) == 1
        and amount.fits([facts.measures[0].total])
        and not focus.sides.trailing
        and facts.is_selection
    )


def _is_between_columns(claim: Claim, facts: Facts) -> bool:
    """As in "15% of deliveries were late", where both are columns."""
    return len(facts.series) == 2 and all(series.stems & claim.stems for series in facts.series)


def _shares(parts: list[Rows], series: Series, focus: Focus) -> Iterator[float]:
    claim, facts, sides = focus.claim, focus.facts, focus.sides
    groups = [facts.everything, *sides.trailing]
    if len(facts.groups) > 1:
        groups += [rows for named in facts.groups for rows in named[:MAX_NAMED]]
    if cues_of(claim.tail) & {"these", "pronoun"} and claim.passage.previous:
        groups += [rows for reference in sides.earlier for rows in reference.together]
    wholes = focus.terms(series, dict.fromkeys(groups))
    for part in focus.terms(series, parts):
        for whole in wholes:
            if whole.value and (
                part.rows < whole.rows or (whole.rows in sides.trailing and not part.rows & whole.rows)
            ):
                yield part.value / whole.value
    if focus.restated and focus.restated.token in facts.findings.status and series.total:
        yield base_size(focus.restated) / series.total
    for other in facts.alike(series):
        # "Of all" is not of one of two outcomes.
        is_of_both = "every" in cues_of(claim.tail) and any(
            s.column and s.column.cues & CHANGES for s in (series, other)
        )
        for term in focus.terms(series, [*parts, facts.everything]) if other is not series else ():
            value = facts.value(other, term.rows) or 0
            shares = [
                term.value / whole
                for whole in (0 if is_of_both else value, value + term.value, other.total + series.total)
                if whole
            ]
            yield from (*shares, *(1 - share for share in shares[:1]))
    if claim.in_grid and not claim.names:
        yield 1.0
