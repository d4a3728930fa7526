"""Telling the user what is going on during a run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

from grader_audit.cases.errors import printable

Advance = Callable[[int], None]

BAR_AFTER = 1.0
LINE_EVERY = 10.0


class Listener:
    """Says nothing."""

    def say(self, line: str) -> None:
        pass

    @contextmanager
    def progress(self, name: str, total: int) -> Iterator[Advance]:
        yield lambda _: None


class Terminal(Listener):
    """Lines go to `stream`. Progress goes to stderr: a bar in a terminal, or an occasional line in a log."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def say(self, line: str) -> None:
        print(printable(line), file=self._stream, flush=True)

    @contextmanager
    def progress(self, name: str, total: int) -> Iterator[Advance]:
        live = sys.stderr.isatty()
        done, due = 0, time.monotonic() + (BAR_AFTER if live else LINE_EVERY)
        show: Advance | None = None

        def advance(count: int) -> None:
            nonlocal done, due, show
            done += count
            if time.monotonic() < due:
                return
            if live:
                show = show or stack.enter_context(_bar(name, total))
                show(done)
            else:
                print(f"{name}: {done:,} of {total:,}", file=sys.stderr, flush=True)
                due = time.monotonic() + LINE_EVERY

        with ExitStack() as stack:
            yield advance


@contextmanager
def _bar(name: str, total: int) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(name, total=total)
        yield lambda done: bar.update(task, completed=done)
