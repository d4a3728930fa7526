"""Timing calls and whole processes, and the rows of the table."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Row(NamedTuple):
    """`met` is None for a figure without a target."""

    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        result = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {result} |"


class Finished(NamedTuple):
    seconds: float
    # Of the largest process among it and its children.
    megabytes: float
    output: str


def fastest(
    calls: Sequence[Callable[[], object]], repeats: int, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """The least time of each. They take turns, so that a busy moment does not fall on one alone."""

    def seconds(call: Callable[[], object]) -> float:
        start = clock()
        call()
        return clock() - start

    rounds = [[seconds(call) for call in calls] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def python(*words: object, cores: int | None = None, statuses: Sequence[int] = (0,)) -> Finished:
    """Run Python in the current folder, from its start to its exit, on at most `cores` cores."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as usage:
        subprocess.run(
            [sys.executable, "-IS", "-c", _LAUNCHER, usage.name, sys.executable, *map(str, words)],
            stdout=output,
            stderr=output,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
            check=True,
        )
        output.seek(0)
        text, (status, seconds, kilobytes) = output.read(), map(float, usage.read().split())
    if status not in statuses:
        raise SystemExit(f"{words} exited with status {status:.0f}:\n{text[-2000:]}")
    return Finished(seconds, kilobytes * 1024 / 1e6, text)


# A child's peak memory starts at its parent's size, so a small process stands between the two.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as file:
    print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss, file=file)
"""


def cli(*words: object, cores: int | None = None, statuses: Sequence[int] = (0,)) -> Finished:
    return python("-m", "grader_audit", *words, cores=cores, statuses=statuses)
