"""Figures that sum up the rows: their number, their total, their average."""

from statistics import fmean, median

from grader_audit.cases import Unit
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    DIRECTIONS,
    EXTREMES,
    NEGATION,
    counts_in,
    dimension_of,
    first_index,
    follows_name,
    is_listed,
    precedes,
    quantity_of,
    says,
    says_word,
    unit_stems,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import (
    Facts,
    Series,
    names_several,
    own_words_of,
    sentence_of,
    unnamed_sums,
)
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue

_ROW_STEMS = stems(deriving.ROW_WORDS)
_NOT_THE_WHOLE: frozenset[Cue] = EXTREMES | COMPARATIVES | {"rest", "each", "next", "gap"}
_SOME_ROWS: frozenset[Cue] = (
    NEGATION | DIRECTIONS | {"over", "under", "rest", "each", "shortfall", "better", "worse", "share"}
)
_AVERAGING: frozenset[Cue] = frozenset(("average", "median", "rate"))
# How near the truth a wrong figure must be to be meant as it. The less its wording says, the nearer.
_NEAR_NET, _NEAR_STATED, _NEAR_AVERAGE, _NEAR_UNSTATED, _NEAR_ANY_LABEL, _NEAR_WIDER = (
    0.3,
    0.55,
    0.7,
    0.75,
    0.8,
    0.85,
)
# How far rounding may put an overall rate beyond the highest or lowest.
_RATE_SLACK = 0.01


def row_count(claim: Claim, facts: Facts) -> Derivation | None:
    quantity, key = quantity_of(claim), facts.key
    is_count = not quantity.sign and quantity.step == 1 and not quantity.vague
    if not key.key_columns or not is_count or claim.in_grid or follows_name(claim):
        return None
    noun = stems_of(counted_noun(claim)) | unit_stems(claim)
    is_of_rows = noun & (key.row_nouns | _ROW_STEMS) or (noun & key.listed and not quantity.measure)
    if not is_of_rows or any(noun & column.stems for column in key.columns):
        return None
    truths = [len(key.rows), *(len(set(names)) for names in zip(*key.rows, strict=True))]
    is_whole = (
        word_before(claim) in deriving.BEFORE_ALL_ROWS
        or bool(noun & _ROW_STEMS)
        or "total" in claim.cues
        or _opens_answer(claim, facts)
    )
    is_clear = (
        not claim.flags - {"bracket", "change"}
        and not facts.reading.scope.novel(counted_noun(claim)) - _ROW_STEMS
        and facts.other_things(claim.lead + claim.tail) < 2
    )
    return Derivation(
        "number of rows", list(map(float, truths)), is_whole and is_clear and not _counts_others(claim, facts)
    )


def _opens_answer(claim: Claim, facts: Facts) -> bool:
    if facts.supporters:
        return precedes(claim, facts.supporters[0])
    return claim.passage.is_opening or claim.passage.is_heading


def _counts_others(claim: Claim, facts: Facts) -> bool:
    """Whether it counts some of the rows ("3 regions grew") or more than the rows ("of our 40 clients")."""
    key, size, sentence = facts.key, quantity_of(claim).size, sentence_of(claim)
    cues = cues_of(claim.lead + claim.tail if claim.passage.is_heading else sentence) - key.cues
    if key.cues & NEGATION:
        cues -= NEGATION
    if cues & _SOME_ROWS or (claim.cues - key.cues) & {"high", "low"}:
        return True
    if size < len(key.rows):
        return any(dimension_of(token) == "share" and token.start > claim.token.start for token in sentence)
    has_population = facts.is_partial or bool(key.case.other_names) or not key.columns
    return size > len(key.rows) and has_population and word_before(claim) in deriving.BEFORE_A_POPULATION


def total(figure: Figure, series: Series, facts: Facts) -> Derivation | None:
    claim, key = figure.claim, facts.key
    is_row = claim.series in facts.result_series and not claim.names and is_listed(claim)
    is_stated = "total" in claim.cues or (is_row and "every" in claim.cues) or _is_across_all(claim)
    is_other_sum = (claim.cues - key.cues) & (_AVERAGING | {"running"}) or (claim.bound and not is_stated)
    if not series.is_additive or is_other_sum or not (truths := _sums(claim, series, facts, is_stated)):
        return None
    if _may_be_a_part(claim, series, key, is_stated):
        return Derivation("total", truths, False)
    nearness, others = figure.nearness(truths), facts.other_things(own_words_of(claim))
    is_wider = (
        facts.is_partial and "these" not in claim.cues and not claim.names and figure.size > abs(truths[0])
    )
    if is_row:
        is_certain = (
            (is_stated or nearness > _NEAR_ANY_LABEL)
            and others < 2
            and not (is_wider and nearness < _NEAR_UNSTATED)
        )
    elif is_stated:
        needed = _NEAR_WIDER if is_wider else _NEAR_NET if series.is_signed else _NEAR_STATED
        is_certain = others <= (nearness > _NEAR_ANY_LABEL) and nearness > needed
    else:
        is_certain = (
            not others and not is_wider and nearness > _NEAR_UNSTATED and _is_bare_total(claim, truths, facts)
        )
    return Derivation("total", truths, is_certain)


def _may_be_a_part(claim: Claim, series: Series, key: Key, is_stated: bool) -> bool:
    flags, cues = claim.flags - {"bracket", "base", "bound"}, (claim.cues - key.cues) & _NOT_THE_WHOLE
    if series.is_signed:
        flags, cues = flags - {"change"}, cues - {"gap", "more", "less"}
    if is_stated:
        cues -= {"each"}
    return bool(flags or (cues and not counts_in(claim.lead)))


def _is_bare_total(claim: Claim, truths: list[float], facts: Facts) -> bool:
    """As in "Revenue was $9M", said of a table with no word for "total"."""
    key = facts.key
    is_on_topic = claim.stems & key.topic or claim.names or "these" in claim.cues
    if not key.key_columns or not is_on_topic or claim.in_grid or claim.flags - {"base"}:
        return False
    has_two_keys = len(key.key_columns) > 1
    if claim.names and has_two_keys and "total" not in claim.passage.cues:
        return False
    if claim.is_beside_name:
        is_of_one_row = len(truths) == 1 and not has_two_keys and not names_several(claim.names)
    else:
        is_of_one_row = claim.name_token is not None and claim.name_token.start > claim.token.start
    is_remark = is_of_one_row or claim.novel - facts.own_words
    return not (is_remark and any(precedes(first, claim) for first in facts.supporters[:1]))


def _sums(claim: Claim, series: Series, facts: Facts, is_stated: bool) -> list[float]:
    key = facts.key
    has_own_name = claim.in_grid or claim.is_beside_name
    # A total that follows the last row's name in a sentence is not that row's.
    is_carried_over = (
        not has_own_name and claim.name_token and len(key.key_columns) < 2 and len(facts.series) < 2
    )
    names = {} if is_carried_over else claim.names
    is_group = names_several(names) or 0 < len(names) < len(key.key_columns)
    alike = facts.alike(series)
    across = [sum(sum(facts.selected(other, names)) for other in alike)] if len(alike) > 1 else []
    if not key.key_columns or (names and not is_group):
        return [*across, series.total] if is_stated and names and not has_own_name else across
    if not names and counts_in(claim.lead):
        return unnamed_sums(series, claim)
    return [sum(facts.selected(series, names)), *across]


def _is_across_all(claim: Claim) -> bool:
    sentence = [] if claim.name_token else sentence_of(claim)
    is_across_every = "every" in claim.passage.cues and not claim.novel and says_word(sentence, "across")
    return is_across_every or says_word(sentence, "across all")


def average(figure: Figure, series: Series, facts: Facts) -> Derivation | None:
    claim, key = figure.claim, facts.key
    names = claim.names if claim.is_beside_name or claim.in_grid else {}
    is_overall = not series.is_additive and ("total" in claim.cues or _is_across_all(claim))
    if not (claim.cues & _AVERAGING or is_overall) or len(values := facts.selected(series, names)) < 2:
        return None
    truths = [median(values) if "median" in claim.cues - key.cues else fmean(values)]
    is_clear = (
        facts.other_things(own_words_of(claim)) <= bool(counts_in(claim.lead))
        and not claim.flags - {"statistic", "bracket"}
        and not claim.cues & (_NOT_THE_WHOLE - {"each", "high"})
    )
    is_all_rows = not names and (not facts.is_partial or "these" in claim.cues)
    if _is_weighted(claim, series):
        # Rates combine by weights that the key does not have, but never to beyond the highest or lowest.
        is_within = min(values) * (1 - _RATE_SLACK) <= figure.size <= max(values) * (1 + _RATE_SLACK)
        is_meant = (
            is_overall
            and not is_within
            and figure.nearness(values) > _NEAR_AVERAGE
            and not key.case.other_names
        )
    else:
        is_meant = figure.nearness(truths) > _NEAR_AVERAGE and _is_per_row(claim, series, key)
    return Derivation("average", truths, is_clear and is_all_rows and is_meant)


def _is_weighted(claim: Claim, series: Series) -> bool:
    is_rate = series.dimension == "share" or bool(series.column and series.column.cues & _AVERAGING)
    return is_rate and not series.is_additive and not says(sentence_of(claim), deriving.UNWEIGHTED)


def _is_per_row(claim: Claim, series: Series, key: Key) -> bool:
    """As in "$5M per region"; "$5K per deal" and "the average deal" are of the records behind the rows."""
    per = first_index(claim.tail, lambda token: "rate" in token.cues)
    if per < len(claim.tail):
        return bool(stems_of(claim.tail[per : per + 2]) & (key.row_nouns | (key.listed - key.counted)))
    records = key.counted.union(*(column.stems for column in key.columns if column.unit is Unit.COUNT))
    return not (series.dimension and stems_of(claim.lead + claim.tail) & records)
