"""Statements of which rows are over or under a figure: "all above 90%", "only A cleared $1M"."""

from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import is_vague, says
from grader_audit.grading.derived.facts import Facts, Series
from grader_audit.grading.derived.figure import in_unit_of
from grader_audit.grading.derived.statement import Statement, Verdict
from grader_audit.grading.derived.subsets import holds_for
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.grammar import BUDGET_WORDS
from grader_audit.grading.vocabulary.words import SIDES_OF_BUDGET

_BUDGET_STEMS = stems(" ".join(BUDGET_WORDS))


def check_threshold(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    if not (token.cues & {"over", "under"} or token.text in deriving.CLEARING) or len(key.key_columns) != 1:
        return None
    if "total" in cues_of(statement.words):
        return None
    series, limit = _threshold(statement, facts)
    if (
        not series
        or series.ranked[-1] < 0
        or not statement.is_about_the_key(allowed=["benchmark"], other_things=1)
    ):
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
        (c for c in reading.in_passage(statement.passage) if c.last is statement.token and c.token.quantity),
        None,
    )
    if (
        claim
        and not is_vague(claim.token)
        and not claim.approximate
        and "descriptor" not in claim.flags
        and len(columns := owners(claim, reading)) == 1
    ):
        column = columns[0]
        series = next(
            (s for s in facts.series if s.column is column and fits_plainly(claim, column, facts.key)), None
        )
        return series, in_unit_of(claim, column, reading).size
    is_quota = says(statement.following(1), deriving.QUOTA_WORDS)
    attainment = (s for s in facts.series if s.dimension == "share" and deriving.ATTAINMENT_STEM in s.stems)
    return next(attainment, None) if is_quota else None, 1.0


def check_budget(statement: Statement, facts: Facts) -> Verdict | None:
    """As in "three plants overspent" and "two are under budget"."""
    token, following = statement.token, statement.following(2)
    side = SIDES_OF_BUDGET.get(token.text)
    if not side or (token.cues and not says(following, BUDGET_WORDS)):
        return None
    gaps = _over_budget(facts)
    words = [word for word in statement.words if word is not token]
    if not gaps or not statement.is_about_the_key(words, allowed=["benchmark"]):
        return None
    passing = {row for row, gap in gaps.items() if gap * side > 0}
    is_true = holds_for(statement, passing, passing, len(gaps))
    return (
        None
        if is_true is None
        else Verdict(is_true, f'rows "{token.text}"', f"{len(passing)} of {len(gaps)}", token)
    )


def _over_budget(facts: Facts) -> dict[RowKey, float]:
    """How far each row is over, from a column of variances or from one of budgets beside its like."""
    first, budgets = facts.series[0], [series for series in facts.series if series.stems & _BUDGET_STEMS]
    if len(facts.series) == 1 and first.column and first.column.mixed and facts.key.topic & _BUDGET_STEMS:
        return {row: -gap if first.column.reversed else gap for row, gap in first.values.items()}
    if len(budgets) != 1 or len(facts.series) != 2 or len(facts.alike(first)) != 2:
        return {}
    spent = next(series for series in facts.series if series not in budgets)
    return {
        row: spent.values[row] - planned for row, planned in budgets[0].values.items() if row in spent.values
    }
