"""Figures that sum up the rows: their total and their average."""

from itertools import accumulate, pairwise
from math import fsum
from statistics import fmean, median

from grader_audit.cases import Unit
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    EXTREMES,
    counts_in,
    dimension_of,
    first_index,
    has_name,
    is_listed,
    is_spelled,
    precedes,
    says,
    says_word,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import MAX_NAMED, WIDER_STEMS, Facts, Rows, names_several, sentence_of
from grader_audit.grading.derived.figure import FOREIGN, Derivation, Figure, Pinning, as_shown
from grader_audit.grading.derived.focus import Focus
from grader_audit.grading.derived.series import Series
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue

_NOT_THE_WHOLE: frozenset[Cue] = EXTREMES | COMPARATIVES | {"rest", "each", "next", "gap"}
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
# The most tokens of a heading that only names a group of rows.
_LONGEST_LABEL = 8


def total(figure: Figure, series: Series, focus: Focus) -> Derivation | None:
    claim, facts = figure.claim, focus.facts
    is_row = claim.series in facts.result_series and not claim.names and is_listed(claim)
    is_stated = (
        bool(claim.cues & {"total", "running"})
        or "total" in cues_of(focus.sentence[:2])
        or (is_row and "every" in claim.cues)
        or _is_across_all(claim)
    )
    own = cues_of(claim.core_lead + claim.tail)
    is_other_sum = (own - facts.key.cues) & _AVERAGING or (claim.bound and not is_stated)
    if is_other_sum or not (series.is_additive or (is_stated and series.dimension != "share")):
        return None
    groups, pinning = _summed_rows(focus)
    truths = _sums(groups, series, focus)
    if not truths or not series.is_additive or _may_be_a_part(claim, series, facts.key, is_stated):
        return Derivation("total", truths, False) if truths else None
    nearness, others = figure.nearness(truths), focus.strangeness
    says_wider = not is_row and bool(stems_of(claim.lead) & WIDER_STEMS)
    is_partial = facts.is_partial or (says_wider and (facts.is_selection or not series.stems & claim.stems))
    is_named = "these" in claim.cues or (focus.sides.names_its_subject and has_name(focus.sentence))
    is_wider = is_partial and (not is_named or "base" in claim.flags) and figure.size > abs(series.total)
    if "base" in claim.flags and facts.is_partial and figure.size > abs(series.total):
        is_meant = False
    elif focus.sides.beneath and not claim.flags - {"bracket"}:
        # "North (650)" over a list of the northern rows.
        is_label = len(focus.sentence) <= _LONGEST_LABEL and not stems_of(counted_noun(claim)) - series.stems
        is_meant = is_label and figure.nearness(_sums([focus.sides.beneath], series, focus)) > _NEAR_AVERAGE
    elif _ends_a_sum_of_the_rows(focus, series):
        is_meant = True
    elif is_row:
        is_meant = (
            (is_stated or nearness > _NEAR_ANY_LABEL)
            and others < 2
            and not (is_wider and nearness < _NEAR_UNSTATED)
        )
    elif is_stated:
        is_of_these = not others and says(claim.lead, deriving.OF_THOSE_SHOWN)
        needed = _NEAR_NET if series.is_signed or is_of_these else _NEAR_STATED
        if is_wider:
            needed = _NEAR_WIDER if claim.stems - PLAIN_STEMS or claim.tail[:-1] else _NEAR_UNSTATED
        # A strange noun may be the answer's word for the column, unless it has given that total already.
        may_be_renamed = nearness > _NEAR_ANY_LABEL and not is_wider and "total" not in facts.derived
        is_meant = others <= may_be_renamed and (nearness > needed or _is_a_net(figure, series, groups))
    else:
        is_meant = (
            (not others or _sums_up(focus))
            and not is_wider
            and nearness > _NEAR_UNSTATED
            and _is_bare_total(focus)
        )
    return Derivation("total", truths, is_meant, pinning)


def _is_a_net(figure: Figure, series: Series, groups: list[Rows]) -> bool:
    """Gains and losses cancel, so a wrong net total may be any size up to that of all the rows."""
    is_mixed = series.ranked[-1] < 0 < series.ranked[0]
    is_of_all = [len(rows) for rows in dict.fromkeys(groups)] == [len(series.values)]
    return is_mixed and is_of_all and figure.size <= fsum(map(abs, series.in_order))


def _sums(groups: list[Rows], series: Series, focus: Focus) -> list[float]:
    """The sum of each group, in this column and across its like."""

    def added(column: Series, rows: Rows) -> float:
        return fsum(column.values.get(row, 0) for row in rows)

    groups = list(dict.fromkeys(groups))
    sums = [added(series, rows) for rows in groups if len(rows) > 1]
    if len(alike := focus.facts.alike(series)) > 1:
        sums += [sum(added(column, rows) for column in alike) for rows in groups]
    if "running" in focus.claim.cues:
        sums += accumulate(series.in_order[:MAX_NAMED])
    return sums


def _summed_rows(focus: Focus) -> tuple[list[Rows], Pinning]:
    """The rows that a total or an average may be of."""
    claim, sides, facts = focus.claim, focus.sides, focus.facts
    groups = sides.subjects + sides.trailing
    if claim.in_grid and claim.names:
        return groups, "named"
    if claim.in_grid and any(token.period and token.start >= claim.line for token in claim.lead):
        return [facts.everything], "open"
    if len(facts.groups) == 1 and _is_said_of_all(focus):
        return [facts.everything], "named"
    if (
        sides.names_its_subject
        and len(facts.groups) < 2
        and "rest" not in focus.cues
        and not any(s.is_signed for s in facts.series)
    ):
        return [facts.everything, *groups], "named"
    label = [token for token in claim.lead if token.start >= claim.line]
    is_labelled_total = "total" in cues_of(label[:1]) or _sums_up(focus)
    is_of_some = focus.cues & {"rest", "not", "respectively"} or (
        claim.novel - facts.own_words and not is_labelled_total
    )
    if is_of_some or (
        not claim.in_grid
        and not is_labelled_total
        and any(s.is_signed for s in facts.series)
        and "net" not in claim.stems
    ):
        return [facts.everything, *groups, *sides.in_view], "implied" if sides.names_its_subject else "open"
    if has_name(focus.sentence):
        return [facts.everything, *groups], "implied"
    # A bare total is of all the rows, or of those just named; never of some that happen to fit.
    return [facts.everything, *groups], "named"


def _is_said_of_all(focus: Focus) -> bool:
    """As in "the four quarters come to", "across the four" and "in total", whatever else it says."""
    sides, facts = focus.sides, focus.facts
    words = sides.before + sides.after
    counted = [r.options for r in sides.found if r.token.quantity and not r.column and r.token in words]
    if has_name(words) or cues_of(words) & {"rest", "not"} - facts.key.cues:
        return False
    if counted:
        return counted == [[facts.everything]]
    said = {token.text for token in words} | {f"{a.text} {b.text}" for a, b in pairwise(words)}
    is_net = facts.measures[0].is_signed and not said.isdisjoint(deriving.NETTING)
    return is_net or (not sides.earlier and not said.isdisjoint(deriving.OF_ALL_ROWS))


def _sums_up(focus: Focus) -> bool:
    """As in "That makes 40 orders", straight after the rows."""
    claim, facts = focus.claim, focus.facts
    return focus.sums_up and bool(
        stems_of(counted_noun(claim)) & facts.key.topic or dimension_of(claim.token)
    )


def _ends_a_sum_of_the_rows(focus: Focus, series: Series) -> bool:
    """As in "40 + 25 + 10 = 75", with one term for each row."""
    claim, count = focus.claim, len(series.values)
    start = claim.index - 2 * count
    signs = [token.text for token in focus.sentence[max(0, start + 1) : claim.index : 2]]
    if start < 0 or signs != ["+"] * (count - 1) + ["="]:
        return False
    terms = (c for c in focus.facts.reading.in_passage(claim.passage) if start <= c.index < claim.index)
    return all(as_shown(term).fits(series.in_order) for term in terms if term.token.quantity) and text_at(
        focus.sentence, start - 1
    ) not in ("+", "-")


def _may_be_a_part(claim: Claim, series: Series, key: Key, is_stated: bool) -> bool:
    flags, cues = (
        claim.flags - FOREIGN - {"bracket", "base", "bound", "near_period"},
        (cues_of(claim.core_lead + claim.tail) - key.cues) & _NOT_THE_WHOLE,
    )
    if "running" in claim.cues:
        flags -= {"statistic"}
    if series.is_signed:
        flags, cues = flags - {"change"}, cues - {"gap", "more", "less"}
    if is_stated:
        cues -= {"each"}
    is_of_the_total = [token.text for token in sentence_of(claim)[:4]] == ["of", "the", "total", ","]
    if is_of_the_total or (word_before(claim) == "by" and not series.is_signed):
        return True
    return bool(flags or (cues and not counts_in(claim.lead)))


def _is_bare_total(focus: Focus) -> bool:
    """As in "Revenue was $9M" and "That makes 40 for the year", said of a table with no word for "total"."""
    claim, facts = focus.claim, focus.facts
    key = facts.key
    if key.key_columns and _sums_up(focus):
        return True
    if not key.key_columns or claim.in_grid or ("base" in claim.flags and not claim.stems & key.topic):
        return False
    is_of_one_row = len(claim.names) == len(key.key_columns) and not names_several(claim.names)
    if (
        is_of_one_row
        and claim.name_token
        and (claim.is_beside_name or claim.name_token.start > claim.token.start)
    ):
        return False
    if any(
        c.token not in facts.findings.status
        and c.token.kind == "quantity"
        and not is_spelled(c.token)
        and precedes(c, claim)
        for c in facts.reading.in_passage(claim.passage)
    ):
        return False
    is_remark = claim.novel - facts.own_words and any(
        precedes(first, claim) for first in facts.supporters[:1]
    )
    is_lead_in = not any(precedes(first, claim) for first in facts.supporters[:1])
    is_on_topic = (
        claim.stems & key.topic
        or focus.sides.found
        or focus.cues & {"these", "conclusion", "pronoun", "total"}
        or is_lead_in
    )
    return bool(is_on_topic) and not is_remark


def _is_across_all(claim: Claim) -> bool:
    sentence = [] if claim.name_token else sentence_of(claim)
    is_across_every = "every" in claim.passage.cues and not claim.novel and says_word(sentence, "across")
    return is_across_every or says_word(sentence, "across all")


def average(figure: Figure, series: Series, focus: Focus) -> Derivation | None:
    claim, facts = figure.claim, focus.facts
    key = facts.key
    is_overall = not series.is_additive and ("total" in claim.cues or _is_across_all(claim))
    if not (claim.cues & _AVERAGING or is_overall) or (claim.bound and not claim.approximate):
        return None
    groups = [[series.values[row] for row in rows if row in series.values] for rows in _summed_rows(focus)[0]]
    middle = median if "median" in claim.cues - key.cues else fmean
    truths = [middle(values) for values in groups if len(values) > 1]
    is_clear = (
        focus.strangeness <= bool(counts_in(claim.lead))
        and not claim.flags - FOREIGN - {"statistic", "bracket"}
        and not claim.cues & (_NOT_THE_WHOLE - {"each", "high"})
    )
    if quotients := _per_unit(series, focus):
        return Derivation(
            "average", quotients + truths, is_clear and figure.nearness(quotients) > _NEAR_STATED, "implied"
        )
    is_one_row = (
        claim.is_beside_name and len(claim.names) == len(key.key_columns) and not names_several(claim.names)
    )
    is_all_rows = (
        not is_one_row
        and not (claim.in_grid and (claim.names or any(t.period for t in claim.lead)))
        and (not facts.is_partial or "these" in claim.cues)
    )
    if _is_weighted(claim, series) and is_overall and (pooled := _pooled(series, facts)):
        truths = pooled + truths * (not says(focus.sentence, deriving.WEIGHTING))
        is_meant = figure.nearness(pooled) > _NEAR_AVERAGE and not facts.is_selection
    elif _is_weighted(claim, series):
        # Rates combine by weights that the key does not have, but never to beyond the highest or lowest.
        is_within = (
            series.ranked[-1] * (1 - _RATE_SLACK) <= figure.size <= series.ranked[0] * (1 + _RATE_SLACK)
        )
        is_meant = (
            is_overall
            and not is_within
            and figure.nearness(series.in_order) > _NEAR_AVERAGE
            and not key.case.other_names
        )
    else:
        is_meant = figure.nearness(truths) > _NEAR_AVERAGE and _is_per_row(claim, series, key)
    return Derivation("average", truths, is_clear and is_all_rows and is_meant, "named") if truths else None


def _per_unit(series: Series, focus: Focus) -> list[float]:
    """As in "$40 per order", where the orders are another column."""
    claim, facts = focus.claim, focus.facts
    counted = [
        s
        for s in facts.series
        if s is not series and s.is_additive and s.dimension is None and s.stems & claim.stems
    ]
    terms = focus.terms(series, _summed_rows(focus)[0]) if series.is_additive else []
    return [
        term.value / count for other in counted for term in terms if (count := facts.value(other, term.rows))
    ]


def _pooled(series: Series, facts: Facts) -> list[float]:
    """The overall rate, where another column counts what each row's rate is of."""
    counts = (s for s in facts.series if s.is_additive and s.dimension is None and s.total)
    return [
        fsum(rate * s.values.get(row, 0) for row, rate in series.values.items()) / s.total for s in counts
    ]


def _is_weighted(claim: Claim, series: Series) -> bool:
    is_rate = series.dimension == "share" or bool(series.column and series.column.cues & _AVERAGING)
    return is_rate and not series.is_additive and not says(sentence_of(claim), deriving.UNWEIGHTED)


def _is_per_row(claim: Claim, series: Series, key: Key) -> bool:
    """As in "$5M per region"; "$5K per deal" and "the average deal" are of the records behind the rows."""
    per = first_index(claim.tail, lambda token: "rate" in token.cues)
    if per < len(claim.tail):
        return bool(stems_of(claim.tail[per : per + 2]) & (key.row_nouns | (key.listed - key.counted)))
    # "The weekly average" of rows that are no weeks.
    if (
        not key.period_names
        and says(claim.lead[-3:], deriving.PERIODIC)
        and not says(key.question, deriving.PERIODIC)
    ):
        return False
    records = key.counted.union(*(column.stems for column in key.columns if column.unit is Unit.COUNT))
    return not (series.dimension and stems_of(claim.lead + claim.tail) & records)
