"""Statements of which row is the earliest or the latest, in a key that holds one column of dates."""

from grader_audit.grading.checks.wording import says
from grader_audit.grading.derived.facts import Facts, named_in, names_several
from grader_audit.grading.derived.statement import Statement, Verdict
from grader_audit.grading.key import row_label
from grader_audit.grading.vocabulary import deriving


def check_date_extreme(statement: Statement, facts: Facts) -> Verdict | None:
    key, word = facts.key, statement.token.text
    is_latest = word in deriving.LATEST_WORDS or (
        word == "most" and says(statement.following(1), ("recent", "recently"))
    )
    is_of_dates = len(key.key_columns) == len(key.columns) == 1 and key.has_period_values
    if not is_of_dates or not (is_latest or word in deriving.EARLIEST_WORDS):
        return None
    # The question's own "most recent" is said of every row.
    if (
        says(key.question, (word,))
        or not says(statement.preceding(1), ("the",))
        or not statement.is_about_the_key(other_things=1)
    ):
        return None
    subject = statement.leading_subject()
    names = named_in(subject, key)
    dates = {
        row: str(cells[key.columns[0].name]) for row, cells in key.rows.items() if cells[key.columns[0].name]
    }
    if not names or names_several(names) or (own := dates.get((names[key.key_columns[0]][0].value,))) is None:
        return None
    row = (max if is_latest else min)(dates, key=dates.__getitem__)
    return Verdict(own == dates[row], f'the row called "{word}"', row_label(row), subject[0])
