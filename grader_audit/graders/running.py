"""Feeding many answers to a grader, several at a time, with the verdicts coming back in order."""

import threading
from collections.abc import Callable, Iterator, Sequence
from queue import SimpleQueue

from grader_audit.graders.base import Grader, Item
from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.verdict import Verdict

# A chunk is what an interruption can lose, so slow graders get one answer at a time.
CHUNK_SECONDS = 0.05
MAX_CHUNK = 500

Chunk = tuple[int, list[Verdict]]


class _Chunks:
    """Hands out stretches of the items, each sized by how long the last one took."""

    def __init__(self, grader: Grader, items: Sequence[Item], keep_in: VerdictCache | None) -> None:
        self._grader, self._items, self._keep_in = grader, items, keep_in
        self._next, self._size = 0, 1
        self._lock = threading.Lock()

    def stop(self) -> None:
        with self._lock:
            self._next = len(self._items)

    def __iter__(self) -> Iterator[Chunk]:
        while True:
            with self._lock:
                start, end = self._next, min(self._next + self._size, len(self._items))
                self._next = end
            if start == end:
                return
            verdicts = self._grader.grade(self._items[start:end])
            if self._keep_in:
                # Here, so that an interruption loses none while the caller is busy.
                self._keep_in.put(self._items[start:end], verdicts)
            each = sum(verdict.seconds for verdict in verdicts) / len(verdicts)
            self._size = max(1, min(MAX_CHUNK, 4 * len(verdicts), int(CHUNK_SECONDS / (each or 1e-9))))
            yield start, verdicts


def _in_threads(chunks: _Chunks, threads: int) -> Iterator[Chunk]:
    """Daemon threads, since a pool would make Ctrl-C wait for every request under way."""
    results: SimpleQueue[Chunk | BaseException | None] = SimpleQueue()

    def work() -> None:
        try:
            for chunk in chunks:
                results.put(chunk)
            results.put(None)
        except BaseException as error:
            results.put(error)

    for _ in range(threads):
        threading.Thread(target=work, daemon=True).start()
    for _ in range(threads):
        while (result := results.get()) is not None:
            if isinstance(result, BaseException):
                raise result
            yield result


def run(
    grader: Grader,
    items: Sequence[Item],
    *,
    keep_in: VerdictCache | None = None,
    advance: Callable[[int], None] = lambda _: None,
    watch: Callable[[int, list[Verdict]], None] = lambda *_: None,
) -> list[Verdict]:
    """A fresh verdict for each item. Without `keep_in`, nothing is written anywhere.

    `watch` gets each chunk and its place, in this thread, while any others go on grading.
    """
    chunks = _Chunks(grader, items, keep_in)
    threads = min(grader.concurrency, len(items))
    done: dict[int, list[Verdict]] = {}
    try:
        for start, verdicts in _in_threads(chunks, threads) if threads > 1 else chunks:
            done[start] = verdicts
            advance(len(verdicts))
            watch(start, verdicts)
    except BaseException:
        chunks.stop()
        grader.interrupt()
        raise
    return [verdict for start in sorted(done) for verdict in done[start]]
