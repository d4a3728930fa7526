"""A case's rows as known on later days: the evidence for an answer from the wrong version of the data."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from grader_audit.cases import Case, InputError, Row

if TYPE_CHECKING:
    from grader_audit.keys import Database

# Besides the latest data, this many of the suite's own later `known_at` days are tried.
_DAYS = 3


class LaterKeys:
    """The database is opened only when a failure needs it. Grades never depend on it."""

    def __init__(self, file: Path, cases: Sequence[Case], database: str | None) -> None:
        self._file, self._given = file, database
        self._days = sorted({case.known_at for case in cases if case.known_at})
        self._stack = ExitStack()
        self._database: Database | None = None
        self._found: dict[str, list[tuple[str, Sequence[Row]]]] = {}
        self.notes: list[str] = []

    def __call__(self, case: Case) -> list[tuple[str, Sequence[Row]]]:
        if case.id not in self._found and case.known_at and case.ground_truth_sql and not self.notes:
            self._found[case.id] = self._query(case, case.known_at)
        return self._found.get(case.id, [])

    def _query(self, case: Case, known_at: str) -> list[tuple[str, Sequence[Row]]]:
        from grader_audit.keys import open_database, rerun

        start = bisect_right(self._days, known_at)
        try:
            self._database = self._database or self._stack.enter_context(
                open_database(self._file, self._given)
            )
            tried = {
                f"on {day}": rerun(self._database, case, day) for day in self._days[start : start + _DAYS]
            }
            tried["now"] = rerun(self._database, case)
        except InputError:
            # The message could name a held-out case or quote its query.
            self.notes.append(
                "Not every failure was checked for stale data: a query failed; see 'keys check'."
            )
            return []
        return [(day, rows) for day, rows in tried.items() if rows is not None and rows != case.expected]

    def close(self) -> None:
        self._stack.close()
