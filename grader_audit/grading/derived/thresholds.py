"""Statements of which rows are over or under a figure: "all above 90%", "only A cleared $1M"."""

from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import counts_in, has_name, is_vague, says, says_word
from grader_audit.grading.derived.facts import Facts, Series, named_in
from grader_audit.grading.derived.figure import in_unit_of
from grader_audit.grading.derived.statement import Statement, Verdict
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import deriving


def check_threshold(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    if not token.cues & {"over", "under"} or len(key.key_columns) != 1:
        return None
    if says(statement.passage.tokens, deriving.EXCEPTING_ROWS) or "total" in cues_of(statement.words):
        return None
    series, limit = _threshold(statement, facts)
    if (
        not series
        or series.ranked[-1] < 0
        or not statement.is_about_the_key(allowed=["benchmark"], other_things=1)
    ):
        return None
    side = 1 if "over" in token.cues else -1
    passing = {row for row, value in series.values.items() if (value - limit) * side >= 0}
    strictly = {row for row in passing if series.values[row] != limit}
    is_true = _is_true(statement, series, passing, strictly)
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


def _is_true(
    statement: Statement, series: Series, passing: set[RowKey], strictly: set[RowKey]
) -> bool | None:
    """Whether "only A", "all" or "three regions" are the rows that pass, with or without those at it."""
    key, lead = statement.facts.key, statement.words[: statement.words.index(statement.token)]
    cues = cues_of(lead)
    if named := {(name.value,) for names in named_in(lead, key).values() for name in names}:
        return strictly <= named <= passing if "only" in cues else None
    counts = counts_in(t for t in lead if t.quantity and t.quantity.size <= len(key.rows))
    has_row_noun = bool(stems_of(lead) & (key.row_nouns | key.listed))
    if "every" in cues:
        is_of_all = counts == [len(key.rows)] if counts else has_row_noun
        return len(passing) == len(series.values) if is_of_all and not has_name(statement.earlier) else None
    is_of_known_rows = cues & {"high", "low", "these"} or says_word(lead[:2], "the")
    if counts and has_row_noun and not is_of_known_rows:
        return counts[0] in (len(passing), len(strictly))
    return None
