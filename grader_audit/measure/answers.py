"""The labelled answers of an audit, as one frame."""

import hashlib
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from typing import Any

import polars as pl

from grader_audit.cases import Answer, Case, Environment, Reply
from grader_audit.cases.text import from_json
from grader_audit.graders.base import Item
from grader_audit.graders.binding import as_text
from grader_audit.measure.shelf import BATCH, BATCH_BYTES, Shelf
from grader_audit.probes import Probe, Profile, generate

# `case` is a place in `Cases`. `source` is "generated", "authored", or "saved" for a regression example.
# `features` is a line of name=value for each.
SCHEMA: dict[str, Any] = {
    "case": pl.UInt32,
    **dict.fromkeys(("source", "id", "ref", "answer"), pl.String),
    "structured": pl.Boolean,
    **dict.fromkeys(("label", "kind", "style", "fault", "written_by", "features"), pl.String),
}
_TEXT = list(SCHEMA).index("answer")
_CASES_A_TASK = 8
_ROUNDS_A_TASK = 200
_TASKS_WORTH_FORKING = 6

Row = tuple[Any, ...]


class Cases:
    """The cases of several environments. Ids are unique only within one, so a case is known by its place.

    `shelf` takes the texts of answers to them that do not fit in memory.
    """

    def __init__(self, environments: Iterable[Environment], shelf: Shelf | None = None) -> None:
        self.shelf = shelf or Shelf()
        pairs = [(environment.name, case) for environment in environments for case in environment.cases]
        self.environments = [name for name, _ in pairs]
        self.cases = [case for _, case in pairs]
        self.places = {(name, case.id): place for place, (name, case) in enumerate(pairs)}

    def frame(self) -> pl.DataFrame:
        columns = {
            "environment": self.environments,
            "case_id": [case.id for case in self.cases],
            "question": [case.question for case in self.cases],
            "target": [case.target for case in self.cases],
            "answer_type": [case.answer_type for case in self.cases],
        }
        tags = pl.Series("tags", [list(dict.fromkeys(case.tags)) for case in self.cases], pl.List(pl.String))
        return pl.DataFrame(columns, dict.fromkeys(columns, pl.String)).with_columns(tags)

    def items(self, answers: pl.DataFrame) -> list[Item]:
        rows = self.shelf.restore(answers, "answer").select("case", "answer", "structured").iter_rows()
        return [(self.cases[case], reply_of(text, structured)) for case, text, structured in rows]


def reply_of(text: str, structured: bool) -> Reply:
    reply: Reply = from_json(text) if structured else text
    return reply


def reference(case_id: str, label: str | None, text: str) -> str:
    """A short name for this very answer, which another seed cannot give to a different one."""
    return hashlib.sha256(f"{case_id}\0{label}\0{text}".encode()).hexdigest()[:10]


def answer_row(case: int, source: str, answer: Answer | Probe) -> Row:
    text = as_text(answer.answer)
    ref = reference(answer.case_id, answer.label, text)
    start = (case, source, answer.id, ref, text, not isinstance(answer.answer, str), answer.label)
    if isinstance(answer, Probe):
        features = "\n".join([f"{name}={value}" for name, value in answer.features.items()])
        return (*start, answer.kind, answer.style, answer.fault, None, features)
    kind = answer.kind or "unstated"
    style, fault = (kind, None) if answer.label == "pass" else (None, kind)
    return (*start, kind, style, fault, answer.written_by or "unstated", None)


def in_batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(row[_TEXT])
        if len(batch) == BATCH or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def answer_frame(cases: Cases, batches: Iterable[Sequence[Row]]) -> pl.DataFrame:
    """The rows with the columns of their cases, in case order: graders often prepare once a case."""
    frames = (pl.DataFrame(rows, SCHEMA, orient="row") for rows in chain([[]], batches))
    frame = pl.concat(map(cases.shelf.store, frames), how="diagonal")
    order = frame.select(pl.arg_sort_by("case", maintain_order=True)).to_series()
    # A column at a time, so that a large frame is never held twice.
    frame = pl.DataFrame([frame.drop_in_place(name).gather(order) for name in frame.columns])
    return frame.hstack(cases.frame()[frame["case"]])


def authored_rows(cases: Cases, environments: Iterable[Environment]) -> list[Row]:
    return [
        answer_row(cases.places[environment.name, answer.case_id], "authored", answer)
        for environment in environments
        for answer in environment.answers
    ]


def generated_rows(
    cases: Cases, *, seed: int, rounds: int | None, profile: Profile, workers: int = 1
) -> Iterator[list[Row]]:
    """Batches of probes. Each case has its own seed, so the number of workers changes nothing."""
    step = max(1, min(_CASES_A_TASK, _ROUNDS_A_TASK // (rounds or 1)))

    def batch(start: int) -> list[Row]:
        some: list[Case] = cases.cases[start : start + step]
        return [
            answer_row(place, "generated", probe)
            for place, case in enumerate(some, start)
            for probe in generate([case], seed=seed, rounds=rounds, profile=profile)
        ]

    starts = range(0, len(cases.cases), step)
    # Only a fork inherits the styles and faults that were registered here, and only Linux forks safely.
    may_fork = sys.platform == "linux" and not multiprocessing.current_process().daemon
    if workers < 2 or len(starts) < _TASKS_WORTH_FORKING or not may_fork:
        yield from map(batch, starts)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _adopt, (batch,))
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            batches = pool.map(
                _forked_batch, starts
            )  # The children never touch polars, whose threads it fears.
        yield from batches
    finally:
        pool.shutdown(cancel_futures=True)


_task: Callable[[int], list[Row]]


def _adopt(task: Callable[[int], list[Row]]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _forked_batch(start: int) -> list[Row]:
    return _task(start)
