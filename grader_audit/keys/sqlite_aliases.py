"""Finding out whether a SQLite query compares $known_at as text, after passing it through a subquery.

A collation makes the comparison one of instants, but SQLite drops it at the edge of a subquery or CTE. So
put the least and then the greatest character in the place of $known_at, under a collation to which all
texts are alike. The result changes only if some comparison has lost that collation.
"""

from collections.abc import Callable, Sequence
from typing import Any

from grader_audit.cases import InputError
from grader_audit.keys import sql

COLLATION = "all_alike"
REFUSAL = (
    "passes $known_at through a subquery or WITH, after which SQLite compares it as text and not as a time; "
    "write $known_at in the comparison itself, as in recorded_at <= $known_at"
)
_LEAST, _GREATEST = "\x01", "\U0010fffd"


def compare(left: str, right: str) -> int:
    return 0


def refuse_comparison(query: str, run: Callable[[str], Sequence[Sequence[Any]] | None]) -> None:
    """`run` gives a query's rows, or None if it fails."""

    def rows(text: str) -> list[list[Any]]:
        # A query may also just show $known_at.
        found = run(text) or ()
        return [[c.replace(_GREATEST, _LEAST) if isinstance(c, str) else c for c in row] for row in found]

    if sql.has_subquery(query):
        texts = (f"('{character}' collate {COLLATION})" for character in (_LEAST, _GREATEST))
        trials = (sql.with_one_replaced(query, text, with_day=False) for text in texts)
        for least, greatest in zip(*trials, strict=True):
            first = rows(least)
            if first != rows(greatest) and first == rows(least):
                raise InputError(REFUSAL)
