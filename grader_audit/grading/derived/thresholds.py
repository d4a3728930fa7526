"""Statements of which rows are over or under a figure or their budget: "all above 90%", "two overspent"."""

from typing import NamedTuple

from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    first_index,
    has_name,
    is_vague,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.aboutness import is_about_the_key
from grader_audit.grading.derived.facts import Facts
from grader_audit.grading.derived.figure import in_unit_of
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.statement import Statement, Verdict, is_asked
from grader_audit.grading.derived.subsets import holds_for, says_of_no_row
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import statements as words
from grader_audit.grading.vocabulary.grammar import BUDGET_WORDS
from grader_audit.grading.vocabulary.words import SIDES_OF_BUDGET

BUDGET_STEMS = stems(" ".join(BUDGET_WORDS))
_SIDES = SIDES_OF_BUDGET | {"within": -1}
# A figure this many times beyond every row is a mark for something else.
_FAR = 2
# In tokens.
_LONGEST_MARK = 7


class _Limit(NamedTuple):
    series: Series
    size: float
    # The words that give it.
    tokens: list[Token]


def check_threshold(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    is_a_bound = token.cues & {"over", "under"} or token.text in words.CLEARING or token.text == "digits"
    limit = _limit(statement, facts) if is_a_bound and len(key.key_columns) == 1 and facts.series else None
    if not limit or not limit.series.ranked[-1] / _FAR <= limit.size <= limit.series.ranked[0] * _FAR:
        return None
    # Among negatives, "over 5" may be said of a size without its sign.
    if limit.series.ranked[-1] < 0 and token.text != "digits":
        return None
    values, denial = limit.series.values, says_of_no_row(statement)
    marks = [c.token for c in statement.sentence.claims if c.bound or word_before(c) in words.CLEARING]
    known = marks + limit.tokens + ([denial] if denial else [])
    if not is_about_the_key(statement, ["benchmark"], known, strangers=not (statement.subject or denial)):
        return None
    side = -1 if "under" in token.cues else 1
    passing = {row for row, value in values.items() if (value - limit.size) * side >= 0}
    strictly = {row for row in passing if values[row] != limit.size}
    if denial:
        # "None had over 5 a week" and "it never passed 5 until May" deny less.
        rest = [other for other in statement.tail if other not in limit.tokens]
        is_true = not strictly if all(is_asked(other, key) and not other.cues for other in rest) else None
    else:
        is_true = holds_for(statement, passing, strictly, len(values))
    expected = f"{len(passing)} of {len(key.rows)}"
    return None if is_true is None else Verdict(is_true, "rows past the figure", expected, token)


def _limit(statement: Statement, facts: Facts) -> _Limit | None:
    """The column that is set against a figure, if there is one, and that figure."""
    reading, tail, mark = facts.reading, statement.tail, _mark(statement.tail)
    if statement.token.text == "digits":
        return _double_digits(statement, facts)
    claims = (c for c in statement.sentence.claims if c.last is statement.token or c.token in mark)
    claim = next((c for c in claims if c.token.quantity), None)
    if claim and _is_a_level(claim, statement, bool(mark)) and len(columns := owners(claim, reading)) == 1:
        column = columns[0]
        series = next((s for s in facts.series if s.column is column), None)
        if not series or not fits_plainly(claim, column, facts.key):
            return None
        return _Limit(series, in_unit_of(claim, column, reading).size, mark or [claim.token])
    is_quota = says(tail[:1], words.QUOTA_WORDS)
    attainment = (s for s in facts.series if s.dimension == "share" and words.ATTAINMENT_STEM in s.stems)
    return next((_Limit(series, 1.0, []) for series in attainment), None) if is_quota else None


def _double_digits(statement: Statement, facts: Facts) -> _Limit | None:
    """Of changes in percent, or of counts that are said to be "in" them."""
    series, before = facts.series[0], [token.text for token in statement.lead[-2:]]
    is_a_change = series.dimension == "share" and series.holds_changes
    if len(facts.series) > 1 or before[-1:] != ["double"] or cues_of(statement.lead) & {"down", "about"}:
        return None
    if (is_a_change and before[0] in ("in", "by")) or (
        before[0] == "in" and series.dimension is None and not says(statement.lead, words.MOVES)
    ):
        return _Limit(series, 0.1 if is_a_change else 10, statement.lead[-1:])
    return None


def _mark(tail: list[Token]) -> list[Token]:
    """The words of "the group average of 5" and "the 70% floor"."""
    index = first_index(tail[:_LONGEST_MARK], lambda token: token.kind == "quantity")
    if not says(tail[:1], words.ARTICLES) or index == len(tail[:_LONGEST_MARK]) or has_name(tail[:index]):
        return []
    if index == 1:
        return tail[:3] if says(tail[2:3], words.MARKS) else []
    is_named = tail[index - 1].text == "of" and tail[index - 2].text in words.MARKS
    return tail[: index + 1] if is_named and not says(tail[:1], words.PRONOUNS) else []


def _is_a_level(claim: Claim, statement: Statement, is_a_mark: bool) -> bool:
    """Unlike "over 5 ahead", "rose by over 5" and "about 5". In a column of changes, a move is a level."""
    lead, facts = statement.lead, statement.facts
    is_a_label = "descriptor" in claim.flags and "benchmark" not in cues_of(claim.tail) and not is_a_mark
    if (
        claim.token in facts.cells
        or is_vague(claim.token)
        or claim.approximate
        or claim.is_part_of
        or is_a_label
    ):
        return False
    if cues_of(statement.tail) & (COMPARATIVES | {"gap"}):
        return False
    if facts.series[0].holds_changes:
        return "down" not in cues_of(lead)
    is_a_move = says(lead, words.MOVES) and statement.token.text not in ("above", "below", "past", "under")
    return not (is_a_move or says(lead[-1:], ("by", "of")))


def check_budget(statement: Statement, facts: Facts) -> Verdict | None:
    """As in "three plants overspent", "two are under budget" and "both beat their targets"."""
    token, tail = statement.token, statement.tail
    if token.text not in _SIDES and token.text not in words.AGAINST_BUDGET:
        return None
    gaps = over_budget(facts)
    names_it = any(BUDGET_STEMS.intersection(t.stems) for t in tail[:3])
    is_placed = statement.is_anchored or says(statement.lead[-1:], words.BEFORE_A_SIDE)
    is_bare = not tail and is_placed and token.text in ("over", "under")
    if not gaps or not (names_it or is_bare or token.text.endswith("spent")):
        return None
    # To beat a budget is to earn more, or to spend less.
    earns = bool(facts.key.topic & stems(words.EARNINGS))
    side = _SIDES.get(token.text) or words.AGAINST_BUDGET[token.text] * earns
    denial = says_of_no_row(statement)
    if not side or not is_about_the_key(statement, ["benchmark"], [denial] if denial else []):
        return None
    # "Within 5% of budget" and "none is over budget by much" leave the side open.
    is_whole = all(t.text in words.ARTICLES or BUDGET_STEMS.intersection(t.stems) for t in tail)
    if ((denial or token.text == "within") and not is_whole) or (token.text == "within" and earns):
        return None
    passing = {row for row, gap in gaps.items() if gap * side > 0}
    is_true = not passing if denial else holds_for(statement, passing, passing, len(gaps))
    expected = f"{len(passing)} of {len(gaps)}"
    return None if is_true is None else Verdict(is_true, f'rows "{token.text}"', expected, token)


def over_budget(facts: Facts) -> dict[RowKey, float]:
    """How far each row is over, from a column of variances or from one of budgets beside its like."""
    if not facts.series:
        return {}
    first, budgets = facts.series[0], [series for series in facts.series if series.stems & BUDGET_STEMS]
    if len(facts.series) == 1 and first.column and first.column.mixed and facts.key.topic & BUDGET_STEMS:
        return {row: -gap if first.column.reversed else gap for row, gap in first.values.items()}
    if len(budgets) != 1 or len(facts.series) != 2 or len(facts.alike(first)) != 2:
        return {}
    spent = next(series for series in facts.series if series not in budgets)
    return {
        row: spent.values[row] - planned for row, planned in budgets[0].values.items() if row in spent.values
    }
