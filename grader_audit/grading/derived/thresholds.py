"""Statements of which rows are over or under a figure or their budget: "all above 90%", "two overspent"."""

from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import COMPARATIVES, is_vague, says, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.aboutness import is_about_the_key
from grader_audit.grading.derived.facts import Facts, Series
from grader_audit.grading.derived.figure import in_unit_of
from grader_audit.grading.derived.statement import Statement, Verdict
from grader_audit.grading.derived.subsets import holds_for
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of
from grader_audit.grading.vocabulary import statements as words
from grader_audit.grading.vocabulary.grammar import BUDGET_WORDS
from grader_audit.grading.vocabulary.words import SIDES_OF_BUDGET

_BUDGET_STEMS = stems(" ".join(BUDGET_WORDS))
# A figure this many times beyond every row is a mark for something else.
_FAR = 2


def check_threshold(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    is_a_bound = token.cues & {"over", "under"} or token.text in words.CLEARING
    series, limit = _threshold(statement, facts) if is_a_bound and len(key.key_columns) == 1 else (None, 0)
    if not series or not 0 <= series.ranked[-1] / _FAR <= limit <= series.ranked[0] * _FAR:
        return None
    marks = [c.token for c in statement.sentence.claims if c.bound or word_before(c) in words.CLEARING]
    if not is_about_the_key(statement, ["benchmark"], marks, strangers=not statement.subject):
        return None
    side = -1 if "under" in token.cues else 1
    passing = {row for row, value in series.values.items() if (value - limit) * side >= 0}
    strictly = {row for row in passing if series.values[row] != limit}
    is_true = holds_for(statement, passing, strictly, len(series.values))
    expected = f"{len(passing)} of {len(key.rows)}"
    return None if is_true is None else Verdict(is_true, "rows past the figure", expected, token)


def _threshold(statement: Statement, facts: Facts) -> tuple[Series | None, float]:
    """The column that is set against a figure, if there is one, and that figure."""
    reading = facts.reading
    claim = next(
        (c for c in statement.sentence.claims if c.last is statement.token and c.token.quantity), None
    )
    if (
        claim
        and facts.series
        and _is_a_level(claim, statement)
        and len(columns := owners(claim, reading)) == 1
    ):
        column = columns[0]
        fitting = (s for s in facts.series if s.column is column and fits_plainly(claim, column, facts.key))
        return next(fitting, None), in_unit_of(claim, column, reading).size
    is_quota = says(statement.tail[:1], words.QUOTA_WORDS)
    attainment = (s for s in facts.series if s.dimension == "share" and words.ATTAINMENT_STEM in s.stems)
    return next(attainment, None) if is_quota else None, 1.0


def _is_a_level(claim: Claim, statement: Statement) -> bool:
    """Unlike "over 5 ahead", "rose by over 5" and "about 5". In a column of changes, a move is a level."""
    lead, facts = statement.lead, statement.facts
    is_a_label = "descriptor" in claim.flags and "benchmark" not in cues_of(claim.tail)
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
    if token.text not in SIDES_OF_BUDGET and token.text not in words.AGAINST_BUDGET:
        return None
    gaps = _over_budget(facts)
    names_it = any(_BUDGET_STEMS.intersection(t.stems) for t in tail[:3])
    is_bare = not tail and statement.is_anchored and token.text in ("over", "under")
    if not gaps or not (names_it or is_bare or token.text.endswith("spent")):
        return None
    # To beat a budget is to earn more, or to spend less.
    earns = bool(facts.key.topic & stems(words.EARNINGS))
    side = SIDES_OF_BUDGET.get(token.text) or words.AGAINST_BUDGET[token.text] * earns
    if not side or not is_about_the_key(statement, ["benchmark"]):
        return None
    passing = {row for row, gap in gaps.items() if gap * side > 0}
    is_true = holds_for(statement, passing, passing, len(gaps))
    expected = f"{len(passing)} of {len(gaps)}"
    return None if is_true is None else Verdict(is_true, f'rows "{token.text}"', expected, token)


def _over_budget(facts: Facts) -> dict[RowKey, float]:
    """How far each row is over, from a column of variances or from one of budgets beside its like."""
    if not facts.series:
        return {}
    first, budgets = facts.series[0], [series for series in facts.series if series.stems & _BUDGET_STEMS]
    if len(facts.series) == 1 and first.column and first.column.mixed and facts.key.topic & _BUDGET_STEMS:
        return {row: -gap if first.column.reversed else gap for row, gap in first.values.items()}
    if len(budgets) != 1 or len(facts.series) != 2 or len(facts.alike(first)) != 2:
        return {}
    spent = next(series for series in facts.series if series not in budgets)
    return {
        row: spent.values[row] - planned for row, planned in budgets[0].values.items() if row in spent.values
    }
