"""What the three SQL engines have in common."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from threading import Timer
from typing import Any, NamedTuple

from grader_audit.cases import InputError
from grader_audit.cases.building import MAX_ROWS


class Result(NamedTuple):
    columns: tuple[str, ...]
    rows: Sequence[Sequence[Any]]


# Runs one checked query. The instant is $known_at, or None if the query does not use it.
Engine = Callable[[str, datetime | None], Result]


def fetch(cursor: Any) -> Result:
    rows = cursor.fetchmany(MAX_ROWS + 1)
    if len(rows) > MAX_ROWS:
        raise InputError(f"returns more than {MAX_ROWS:,} rows; narrow the question")
    return Result(tuple(column[0] for column in cursor.description or ()), rows)


@contextmanager
def time_limit(seconds: float, interrupt: Callable[[], object]) -> Iterator[None]:
    timer = Timer(seconds, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def too_slow(seconds: float) -> InputError:
    return InputError(f"ran past the limit of {seconds:g} s; simplify it, or raise the limit with --timeout")


def failed(engine: str, error: object) -> InputError:
    """The engine's own words, on one line and without its excerpt of the query."""
    words = " ".join(str(error).partition("\nLINE ")[0].split())
    return InputError(f"{engine} says: {words:.500}")
