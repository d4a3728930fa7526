"""SQLite, opened read-only and allowed nothing but reading."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from functools import lru_cache
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any
from zoneinfo import ZoneInfo

from grader_audit.cases import InputError
from grader_audit.keys import sql, sqlite_aliases, sqlite_numbers
from grader_audit.keys.engine import Engine, Result, failed, fetch, too_slow
from grader_audit.keys.settings import Settings
from grader_audit.keys.sqlite_dates import Dates, as_text

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_STEPS_BETWEEN_CHECKS = 10_000
_FUNCTION_RAISED = "user-defined function raised exception"


@contextmanager
def open_sqlite(file: Path, settings: Settings) -> Iterator[Engine]:
    try:
        with (
            closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as connection,
            closing(sqlite3.connect(":memory:")) as plain,
        ):
            connection.execute("select count(*) from sqlite_master")
            connection.set_authorizer(_authorize)
            connection.create_collation(sqlite_aliases.COLLATION, sqlite_aliases.compare)
            connection.create_collation(sqlite_numbers.COLLATION, sqlite_numbers.compare)
            yield lambda query, known_at: _run(connection, plain, query, known_at, settings)
    except sqlite3.Error as error:
        raise InputError(f"{file}: cannot be opened; {failed('SQLite', error)}") from None


def _authorize(action: int, table: str | None, *_: object) -> int:
    # Table-valued functions such as json_each declare their columns through the schema table.
    declares = action == sqlite3.SQLITE_UPDATE and table == "sqlite_master"
    return sqlite3.SQLITE_OK if action in _READING or declares else sqlite3.SQLITE_DENY


@lru_cache(maxsize=4096)
def _instant(text: str, zone: ZoneInfo) -> datetime:
    if text.strip().isdigit() and len(text.strip()) > len("20250304"):
        # Python would read some epoch numbers as days in the 1700s.
        raise InputError(sqlite_numbers.REFUSAL)
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise InputError(
            f"compares {text!r:.40} with $known_at, and it is not a time; store it like 2025-03-04 15:30:00"
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or zone, microsecond=moment.microsecond // 1000 * 1000)


def _compare(left: str, right: str, zone: ZoneInfo, dates: Dates) -> int:
    """SQLite keeps times as text, in which 'T' sorts after ' ' and offsets mean nothing."""
    dates.check_compared(left, right)
    first, second = _instant(left, zone), _instant(right, zone)
    return (first > second) - (first < second)


def _run(
    connection: sqlite3.Connection,
    plain: sqlite3.Connection,
    query: str,
    known_at: datetime | None,
    settings: Settings,
) -> Result:
    seconds, zone = settings.timeout_seconds, settings.time_zone
    deadline = monotonic() + seconds
    moment = as_text(known_at) if known_at else None
    checks, most_checks = 0, inf

    def must_stop() -> bool:
        nonlocal checks
        checks += 1
        return checks > most_checks or monotonic() > deadline

    def execute(text: str) -> Result:
        nonlocal checks
        checks = 0
        dates = Dates(plain, zone, known_at)
        dates.install(connection)
        connection.create_collation("instant", lambda a, b: _compare(a, b, zone, dates))
        text = sql.with_placeholder(text, "(:known_at collate instant)")
        try:
            with closing(connection.cursor()) as cursor:
                return fetch(cursor.execute(text, {"known_at": moment} if moment else {}))
        except sqlite3.Error as error:
            if dates.refusal:
                raise dates.refusal from None
            if str(error) == _FUNCTION_RAISED:
                # Anything else that stops a date function is Ctrl-C.
                raise KeyboardInterrupt from None
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_INTERRUPT or checks > most_checks:
                raise failed("SQLite", error) from None
            # Ctrl-C lands in the progress handler, which can only stop the query.
            raise (too_slow(seconds) if monotonic() > deadline else KeyboardInterrupt()) from None

    def trial(text: str) -> Sequence[Sequence[Any]] | None:
        try:
            return execute(text).rows
        except InputError:
            if monotonic() > deadline:
                raise
            return None

    connection.set_progress_handler(must_stop, _STEPS_BETWEEN_CHECKS)
    result = execute(query)
    # A trial may take away the bound that ends a recursive query.
    most_checks = 20 * checks + 100
    sqlite_numbers.refuse_comparison(query, trial)
    sqlite_aliases.refuse_comparison(query, trial)
    return result
