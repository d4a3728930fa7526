"""Figures that sum up the rows: their number, their total, their average."""

from statistics import fmean, median

from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Series
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary.cues import Cue

_ROW_WORDS = stems("row result record entry item")
_NOT_THE_WHOLE: frozenset[Cue] = frozenset(
    ("high", "low", "best", "worst", "rest", "each", "more", "less", "next", "gap", "better", "worse")
)
_SOME_ROWS: frozenset[Cue] = frozenset(
    ("over", "under", "up", "down", "not", "none", "rest", "each", "shortfall", "better", "worse", "share")
)


def row_count(claim: Claim, facts: Facts) -> Derivation | None:
    quantity, key = claim.token.quantity, facts.key
    assert quantity
    if (
        not key.key_columns
        or quantity.sign
        or quantity.step != 1
        or quantity.vague
        or claim.in_grid
        or (claim.name_token and claim.name_token.start < claim.token.start)
    ):
        return None
    noun = stems_of(counted_noun(claim)) | stems(claim.token.text.partition(" ")[2])
    counted = {stem for column in key.columns for stem in column.stems}
    if noun & counted or not noun & (
        key.row_nouns | _ROW_WORDS | (frozenset() if quantity.measure else key.listed)
    ):
        return None
    truths = [len(key.rows), *(len({row[i] for row in key.rows}) for i in range(len(key.key_columns)))]
    before = claim.last.text if claim.last else ""
    tokens = claim.passage.tokens[:MAX_TOKENS]
    opens_answer = (
        claim.token.start < facts.supporters[0].token.start
        if facts.supporters
        else claim.passage.is_opening or claim.passage.is_heading
    )
    is_whole = (
        before in ("all", "these", "across all", "across")
        or opens_answer
        or noun & _ROW_WORDS
        or "total" in claim.cues
    )
    is_population = before in ("the", "of", "our", "your", "all", "across all", "across") and (
        facts.is_partial or key.case.other_names or not key.columns
    )
    is_subset = (
        (cues_of(claim.lead + claim.tail if claim.passage.is_heading else tokens) - key.cues)
        & _SOME_ROWS - ({"not", "none"} if key.cues & {"not", "none"} else set())
        or (claim.cues - key.cues) & {"high", "low"}
        or any(
            token.quantity and token.quantity.dimension == "share"
            for token in claim.passage.tokens[:MAX_TOKENS]
            if token.start > claim.token.start and quantity.size < len(key.rows)
        )
        or (is_population and quantity.size > len(key.rows))
    )
    is_clear = (
        not claim.flags - {"bracket", "change"}
        and not facts.reading.scope.novel(counted_noun(claim)) - _ROW_WORDS
        and facts.other_things(claim.lead + claim.tail) < 2
    )
    return Derivation(
        "number of rows", list(map(float, truths)), bool(is_whole and is_clear and not is_subset)
    )


def total(figure: Figure, series: Series, facts: Facts) -> Derivation | None:
    claim, key = figure.claim, facts.key
    is_row = (
        claim.series in facts.result_series
        and not claim.names
        and (claim.in_grid or claim.passage.listing is not None)
    )
    is_stated = "total" in claim.cues or (is_row and "every" in claim.cues) or _is_across_all(claim)
    if (
        not series.is_additive
        or (claim.cues - key.cues) & {"average", "median", "rate", "running"}
        or (claim.bound and not is_stated)
    ):
        return None
    truths = _sums(claim, series, facts, is_stated)
    if not truths:
        return None
    nearness = figure.nearness(truths)
    is_group = any(len(group) > 1 for group in claim.names.values()) or len(key.key_columns) > 1
    is_wider = (
        facts.is_partial and "these" not in claim.cues and not claim.names and figure.size > abs(truths[0])
    )
    signed = bool(series.column and series.column.signed)
    parts = (claim.cues - key.cues) & _NOT_THE_WHOLE - ({"gap", "more", "less"} if signed else set()) - (
        {"each"} if is_stated else set()
    )
    if claim.flags - {"bracket", "base", "bound", *["change"] * signed} or (
        parts and not _counts_rows(claim)
    ):
        return Derivation("total", truths, False)
    others = facts.other_things(figure.words)
    if is_row:
        is_certain = (is_stated or nearness > 0.8) and others < 2 and not (is_wider and nearness < 0.75)
    elif is_stated:
        is_certain = others <= (nearness > 0.8) and nearness > (0.85 if is_wider else 0.3 if signed else 0.55)
    else:
        is_on_topic = bool(claim.stems & key.topic or claim.names or "these" in claim.cues)
        is_certain = (
            is_on_topic
            and not (
                others
                or (
                    (
                        claim.novel - facts.own_words
                        or (
                            claim.name_token
                            and not claim.is_beside_name
                            and claim.name_token.start > claim.token.start
                        )
                        or claim.is_beside_name
                        and len(truths) == 1
                        and not is_group
                    )
                    and claim.token.start > facts.supporters[0].token.start
                )
                or claim.flags - {"base"}
                or claim.in_grid
                or is_wider
            )
            and nearness > 0.75
            and bool(key.key_columns)
            and not (claim.names and len(key.key_columns) > 1 and "total" not in claim.passage.cues)
        )
    return Derivation("total", truths, is_certain)


def _sums(claim: Claim, series: Series, facts: Facts, is_stated: bool) -> list[float]:
    key = facts.key
    names = (
        claim.names
        if claim.in_grid
        or claim.is_beside_name
        or not claim.name_token
        or len(key.key_columns) > 1
        or len(facts.series) > 1
        else {}
    )
    is_group = any(len(group) > 1 for group in names.values()) or 0 < len(names) < len(key.key_columns)
    alike = facts.alike(series)
    across = [sum(sum(facts.selected(other, names)) for other in alike)] if len(alike) > 1 else []
    if not key.key_columns or (names and not is_group):
        # A total that follows the last row's name in a sentence is not that row's.
        return across + [series.total] * (
            is_stated and bool(names) and not claim.in_grid and not claim.is_beside_name
        )
    if not names and _counts_rows(claim):
        return facts.unnamed_sums(series, claim)
    return [sum(facts.selected(series, names)), *across]


def _counts_rows(claim: Claim) -> bool:
    """ "the top three", "these two"."""
    return any(
        token.kind == "quantity" and token.quantity and not token.quantity.measure for token in claim.lead
    )


def _is_across_all(claim: Claim) -> bool:
    texts = {token.text for token in claim.passage.tokens[:MAX_TOKENS]}
    return not claim.name_token and (
        "across all" in texts or ("across" in texts and not claim.novel and "every" in claim.passage.cues)
    )


def average(figure: Figure, series: Series, facts: Facts) -> Derivation | None:
    claim, key = figure.claim, facts.key
    names = claim.names if claim.is_beside_name or claim.in_grid else {}
    values = facts.selected(series, names)
    is_overall = not series.is_additive and ("total" in claim.cues or _is_across_all(claim))
    if len(values) < 2 or not (claim.cues & {"average", "median", "rate"} or is_overall):
        return None
    truths = [median(values) if "median" in claim.cues - key.cues else fmean(values)]
    per = next((i for i, token in enumerate(claim.tail) if "rate" in token.cues), None)
    is_per_row = per is None or bool(
        stems_of(claim.tail[per : per + 2]) & (key.row_nouns | key.listed - key.counted)
    )
    is_of_records = (
        per is None
        and series.dimension
        and stems_of(claim.lead + claim.tail)
        & (key.counted | {s for c in key.columns if c.unit == "count" for s in c.stems})
    )
    is_clear = (
        facts.other_things(figure.words) <= _counts_rows(claim)
        and not claim.flags - {"statistic", "bracket"}
        and not claim.cues & _NOT_THE_WHOLE - {"each", "high"}
    )
    is_all_rows = not names and (not facts.is_partial or "these" in claim.cues)
    is_rate = series.dimension == "share" or bool(
        series.column and series.column.cues & {"average", "median", "rate"}
    )
    if (
        series.is_additive
        or not is_rate
        or any(token.text in ("simple", "unweighted") for token in claim.passage.tokens[:MAX_TOKENS])
    ):
        is_wrong_if_off = figure.nearness(truths) > 0.7 and is_per_row and not is_of_records
    else:
        # Rates combine by weights that the key does not have, but never to beyond the highest or lowest.
        is_wrong_if_off = (
            is_overall
            and not min(values) * 0.99 <= figure.size <= max(values) * 1.01
            and figure.nearness(values) > 0.7
            and not key.case.other_names
        )
    return Derivation("average", truths, is_clear and is_all_rows and is_wrong_if_off)
