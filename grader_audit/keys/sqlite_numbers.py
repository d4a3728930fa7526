"""Finding out whether a SQLite query compares $known_at with a number, such as an epoch time.

SQLite sorts every number before all text, so `recorded_at <= $known_at` then holds for every row, and no
error is raised. Columns have no fixed type, so the query's text cannot tell. Its result can: put the least
and then the greatest integer in the place of $known_at. To text they are alike, and to a number they are not.
"""

from collections.abc import Callable

from grader_audit.cases import InputError
from grader_audit.keys import sql

COLLATION = "extremes_first"
REFUSAL = (
    "compares $known_at with a number, which SQLite does not read as a time; for epoch seconds write "
    "strftime('%Y-%m-%d %H:%M:%fZ', recorded_at, 'unixepoch') <= $known_at"
)
_EXTREMES = (str(1 - 2**63), str(2**63 - 1))


def compare(left: str, right: str) -> int:
    """A text column turns the extremes into text, where they must still be alike."""
    return right.startswith(_EXTREMES) - left.startswith(_EXTREMES)


def refuse_comparison(query: str, run: Callable[[str], object]) -> None:
    """`run` gives a query's rows, or None if it fails."""
    numbers = (sql.with_one_replaced(query, f"({n} collate {COLLATION})") for n in _EXTREMES)
    # If these differ too, the query shows $known_at or cuts it up, and the numbers prove nothing.
    texts = (sql.with_one_replaced(query, f"('{n} text' collate {COLLATION})") for n in _EXTREMES)
    for least, greatest, least_text, greatest_text in zip(*numbers, *texts, strict=True):
        if run(least) != run(greatest) and run(least_text) == run(greatest_text):
            raise InputError(REFUSAL)
