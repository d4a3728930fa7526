"""Figures that compare rows: a difference, a multiple, a percentage change, a share."""

from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Series
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary.cues import Cue

_BETWEEN_ROWS: frozenset[Cue] = frozenset(("more", "less", "better", "worse"))


def difference(figure: Figure, series: Series, facts: Facts) -> Derivation | None:
    claim = figure.claim
    is_signed_cell = claim.in_grid and (
        claim.token.text[0] in "+-("
        or claim.cues & COMPARING
        or len(facts.alike(series)) > 1
        or len(facts.key.key_columns) > 1
    )
    if not (claim.is_distance or is_signed_cell):
        return None
    pairs, is_pinned = facts.pairs(series, claim)
    truths = [a - b for a, b in pairs]
    # In a column of changes, "down 5" is a cell; without a time axis it is a change from some other period.
    is_between_rows = bool(
        claim.cues & _BETWEEN_ROWS
        or claim.stems & facts.reading.scope.gap_words
        or (claim.last and claim.last.text == "by" and not claim.direction)
        or any(t.text == "between" for t in claim.tail[:3])
    )
    is_over_time = bool(
        facts.key.period_names and facts.names_about(claim).keys() & facts.key.period_names.keys()
    ) and not (series.column and series.column.signed)
    is_clear = (
        facts.other_things(figure.words) < 2
        and not claim.flags - {"change", "bracket", "bound"}
        and not claim.cues & {"span"}
    )
    is_certain = (
        facts.is_simple(claim)
        and is_pinned
        and is_clear
        and (is_between_rows or is_over_time)
        and figure.nearness(truths) > 0.25
    )
    return Derivation("difference", truths, is_certain) if truths else None


def ratio(figure: Figure, facts: Facts) -> Derivation | None:
    claim = figure.claim
    quantity = claim.token.quantity
    assert quantity
    if quantity.dimension == "multiple":
        return (
            None
            if claim.token.text == "once" or not (quantity.vague or claim.tail or claim.names)
            else _between(figure, facts, "multiple", 0)
        )
    is_of = claim.is_part_of
    if (
        (claim.tail and claim.tail[0].text == "as")
        or quantity.vague
        and is_of
        and any(t.names for t in claim.tail[:3])
    ):
        return _between(figure, facts, "multiple", 0)
    if not is_of and (claim.is_distance or quantity.sign or (claim.in_grid and claim.cues & COMPARING)):
        return _between(figure, facts, "change", 1)
    return _share(figure, facts, is_of)


def _between(figure: Figure, facts: Facts, what: str, less: int) -> Derivation | None:
    claim = figure.claim
    truths: list[float] = []
    is_pinned = False
    for series in facts.series:
        pairs, pinned = facts.pairs(series, claim)
        is_pinned = is_pinned or pinned
        truths += [x / y - less for a, b in pairs for x, y in ((a, b), (b, a)) if y and a != b]
    is_between_rows = what == "multiple" or bool(
        claim.cues & _BETWEEN_ROWS
        or claim.stems & facts.reading.scope.gap_words
        or facts.names_about(claim).keys() & facts.key.period_names.keys()
    )
    # A percentage beside a column of percentages may be a difference in points.
    is_unclear = what == "change" and any(series.dimension == "share" for series in facts.series)
    is_clear = facts.other_things(figure.words) <= (what == "multiple") and not claim.flags - {
        "change",
        "bracket",
        "bound",
    }
    is_certain = (
        facts.is_simple(claim)
        and is_pinned
        and is_between_rows
        and is_clear
        and not is_unclear
        and figure.nearness(truths) > 0.3
    )
    return Derivation(what, truths, is_certain) if truths else None


def _share(figure: Figure, facts: Facts, is_of: bool) -> Derivation | None:
    claim, key = figure.claim, facts.key
    measured = (
        facts.series
        if claim.in_grid or _is_between_columns(claim, facts)
        else facts.measured(claim.lead + claim.tail)
    )
    truths = [share for series in measured if series.is_additive for share in _shares(claim, series, facts)]
    if not truths:
        return None
    base = cues_of(claim.tail) & {"total", "these", "every", "pronoun"} or stems_of(claim.tail) & (
        key.topic | facts.own_words
    )
    is_stated = (
        bool(base or (len(claim.tail) == 1 and not claim.token.text[0].isalpha()))
        if is_of
        else "share" in claim.cues
    )
    # A second share of the same row in one sentence is of something else.
    is_second = any(
        c.token.start < claim.token.start
        and c.names == claim.names
        and c.is_part_of
        and c.token.quantity
        and c.token.quantity.dimension == "share"
        for c in facts.reading.in_passage(claim.passage)
    )
    is_stated = is_stated and not (is_second and sum(series.is_additive for series in facts.series) == 1)
    is_named = any(token.names for token in claim.passage.tokens[:MAX_TOKENS]) or "pronoun" in cues_of(
        claim.passage.tokens[:2]
    )
    has_subject = (
        bool(claim.names or (is_named and facts.names_about(claim)) or claim.cues & {"high", "low"})
        or not key.key_columns
        or _is_between_columns(claim, facts)
    )
    is_of_these = (
        not facts.is_partial
        or "these" in cues_of(claim.tail)
        or (claim.is_beside_name and figure.size > max(truths))
    )
    is_of_the_key = facts.other_things([claim.token, *claim.tail]) <= (
        figure.nearness(truths) > 0.7 and claim.is_beside_name and bool(claim.stems & key.topic)
    ) and not (cues_of(claim.tail) - key.cues) & {"up", "down", "gap"}
    is_clear = facts.other_things(claim.core_lead) < 2 and not claim.flags - {
        "change",
        "bracket",
        "bound",
        "base",
    }
    is_mixed = any(series.column and series.column.mixed for series in measured)
    is_certain = (
        figure.size != 1
        and is_stated
        and has_subject
        and is_of_these
        and is_of_the_key
        and is_clear
        and not is_mixed
    )
    return Derivation(
        "share",
        truths,
        is_certain and not facts.names_outsider(claim.passage) and figure.nearness(truths) > 0.4,
    )


def _is_between_columns(claim: Claim, facts: Facts) -> bool:
    """ "15% of deliveries were late", where both are columns."""
    return len(facts.series) == 2 and all(s.column and s.column.stems & claim.stems for s in facts.series)


def _shares(claim: Claim, series: Series, facts: Facts) -> list[float]:
    key, names = facts.key, facts.names_about(claim)
    alike = facts.alike(series)
    parts = (
        [sum(facts.selected(series, claim.names))]
        if claim.names or not key.key_columns or _is_between_columns(claim, facts)
        else []
    )
    if not claim.in_grid:
        parts += facts.sums(series, names)
        parts += [] if claim.is_beside_name else facts.unnamed_sums(series, claim)
    wholes = [series.total, sum(other.total for other in alike)]
    if len(key.key_columns) > 1:
        wholes += [sum(facts.selected(series, {column: group})) for column, group in names.items()]
    if len(alike) > 1:
        row = [sum(facts.selected(other, claim.names)) for other in alike]
        wholes += [sum(row)] + ([] if "every" in cues_of(claim.tail) else row)
    if any(token.names for token in claim.tail):
        wholes += parts
    is_total_row = claim.in_grid and not claim.names
    return [part / whole for part in parts for whole in wholes if whole and part != whole] + [
        1.0
    ] * is_total_row
