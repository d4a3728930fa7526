"""Putting a frame of answers to a grader."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from importlib import import_module
from itertools import compress
from random import Random
from typing import Any, NamedTuple

import polars as pl
from msgspec import Struct

from grader_audit.graders.base import Grader, Item, ProcessGrader
from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.running import run
from grader_audit.graders.verdict import Verdict, failed
from grader_audit.measure.answers import Cases
from grader_audit.measure.shelf import batches

SCHEMA: dict[str, Any] = {
    "outcome": pl.String,
    "score": pl.Float64,
    "error": pl.String,
    "detail": pl.String,
    "span": pl.List(pl.Int64),
    "seconds": pl.Float64,
}
TRIAL = 8
_PROBE_LABEL = pl.when(pl.col("source") == "generated").then("label")
_COSTLY = ("crashed", "timed out", "unreachable")


class Stability(Struct, frozen=True):
    """Of the answers that were graded again, how many got the other verdict, and how many none."""

    repeated: int = 0
    flips: int = 0
    errors: int = 0
    rate: float | None = None


class Graded(NamedTuple):
    frame: pl.DataFrame
    stability: Stability
    reused: int
    gave_up: bool


def repeat_count(answers: int) -> int:
    return min(answers, max(30, min(200, answers // 10)))


def calls_needed(cases: Cases, answers: pl.DataFrame, cache: VerdictCache | None) -> tuple[int, int]:
    """The most calls that `grade_answers` will make, and the verdicts it expects to reuse."""
    kept = 0
    for part in batches(answers) if cache and not cache.is_empty else ():
        assert cache
        kept += sum(verdict is not None for verdict in cache.get(cases.items(part)))
    repeats = repeat_count(answers.height)
    return answers.height - kept + repeats + (min(kept, TRIAL + repeats)), kept


def grade_answers(
    grader: Grader,
    cases: Cases,
    answers: pl.DataFrame,
    *,
    seed: int = 0,
    cache: VerdictCache | None = None,
    private: bool = False,
    preload: bool = False,
    advance: Callable[[int], None] = lambda _: None,
) -> Graded:
    """The answers with the columns of SCHEMA added. Without a cache, nothing is written or printed.

    `private` also discards whatever the grader prints, raises or gives as a reason. `preload` imports what
    the rates and causes will need while the grader's processes work.
    """
    if hasattr(signal, "siginterrupt"):
        # Importing polars makes waits resume after Ctrl-C, which would sit out a hung grader.
        signal.siginterrupt(signal.SIGINT, True)
    threshold = grader.settings.threshold
    rng = Random(seed)
    sample = rng.sample(range(answers.height), repeat_count(answers.height))
    sampled = cases.items(answers[sample])
    with _silenced(private):
        # A grader that cannot run at all must not be waited for, or paid for, thousands of times.
        known = dict(zip(sample, run(grader, sampled[:TRIAL]), strict=False))
        if len(known) == TRIAL and all(verdict.error in _COSTLY for verdict in known.values()):
            skipped = failed("not run", f"the first {TRIAL} answers tried all ended in errors")
            verdicts = [known.get(place, skipped) for place in range(answers.height)]
            return Graded(answers.hstack(_frame(verdicts, threshold, private)), Stability(), 0, True)
        again = run(grader, sampled[::-1])[::-1]
        if cache:
            cache.drop_if_stale()
            _drop_if_contradicted(grader, cache, sampled, again)
        earlier = cache if cache and not cache.is_empty else None
        if cache:
            cache.put(sampled[:TRIAL], list(known.values()))
        frames, reused, start = [pl.DataFrame(schema=SCHEMA)], 0, 0
        for part in batches(answers):
            items = cases.items(part)
            kept = earlier.get(items) if earlier else [None] * len(items)
            have = [known.get(place) or verdict for place, verdict in enumerate(kept, start)]
            reused += sum(place not in known for place, verdict in enumerate(kept, start) if verdict)
            is_missing = [verdict is None for verdict in have]
            missing = list(compress(items, is_missing))
            advance(len(items) - len(missing))
            labels = part.select(_PROBE_LABEL).to_series().filter(pl.Series(is_missing)).to_list()
            watch = partial(_preload, grader, labels) if preload else lambda *_: None
            fresh = iter(run(grader, missing, keep_in=cache, advance=advance, watch=watch))
            graded = _frame([verdict or next(fresh) for verdict in have], threshold, private)
            frames.append(cases.shelf.store(graded))
            start += part.height
    frame = answers.hstack(pl.concat(frames, how="diagonal"))
    outcomes = [verdict.outcome(threshold) for verdict in again]
    return Graded(frame, _stability(frame["outcome"].gather(sample).to_list(), outcomes), reused, False)


def _preload(grader: Grader, labels: Sequence[str | None], start: int, verdicts: Sequence[Verdict]) -> None:
    """These imports take over a second, in which every other core would stand idle."""
    if not isinstance(grader, ProcessGrader) or "sklearn.tree" in sys.modules:
        return
    _import_aside("scipy.special")
    outcomes = (verdict.outcome(grader.settings.threshold) for verdict in verdicts)
    pairs = zip(labels[start : start + len(verdicts)], outcomes, strict=True)
    if any(label and outcome not in (label, "error") for label, outcome in pairs):
        _import_aside("sklearn.tree")


def _import_aside(name: str) -> None:
    """Import machinery can swallow a KeyboardInterrupt, which is only ever raised in the main thread."""
    if name not in sys.modules:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(import_module, name).result()


def _drop_if_contradicted(
    grader: Grader, cache: VerdictCache, items: Sequence[Item], fresh: Sequence[Verdict]
) -> None:
    """A grader that agrees with itself but not with its kept verdicts has changed, unseen."""

    def differ(a: Verdict | None, b: Verdict) -> bool:
        threshold = grader.settings.threshold
        return bool(a and not a.error and not b.error and a.outcome(threshold) != b.outcome(threshold))

    kept = cache.get(items)
    if any(map(differ, kept, fresh)):
        places = [place for place, verdict in enumerate(kept) if verdict]
        second = run(grader, [items[place] for place in places])
        if not any(differ(fresh[place], verdict) for place, verdict in zip(places, second, strict=True)):
            cache.clear()


def _stability(first: Sequence[str], second: Sequence[str]) -> Stability:
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if a != "error"]
    errors = sum(b == "error" for _, b in pairs)
    repeated, flips = len(pairs) - errors, sum(a != b for a, b in pairs) - errors
    return Stability(repeated, flips, errors, flips / repeated if repeated else None)


def _frame(verdicts: Sequence[Verdict], threshold: float | None, private: bool) -> pl.DataFrame:
    spans = {
        end: pl.Series([v.span[at] if v.span and not private else None for v in verdicts], dtype=pl.Int64)
        for at, end in enumerate(("start", "end"))
    }
    columns = {
        "outcome": [verdict.outcome(threshold) for verdict in verdicts],
        "score": [verdict.score for verdict in verdicts],
        "error": [verdict.error for verdict in verdicts],
        "detail": [None if private else verdict.detail for verdict in verdicts],
        "span": pl.DataFrame(spans).select(pl.concat_list("start", "end").list.drop_nulls()).to_series(),
        "seconds": [verdict.seconds for verdict in verdicts],
    }
    return pl.DataFrame(columns, SCHEMA)


@contextmanager
def _silenced(private: bool) -> Iterator[None]:
    """For graders in this process; what a child process prints is never shown."""
    with ExitStack() as stack:
        if private:
            nowhere = stack.enter_context(open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123
            stack.enter_context(redirect_stdout(nowhere))
            stack.enter_context(redirect_stderr(nowhere))
        yield
