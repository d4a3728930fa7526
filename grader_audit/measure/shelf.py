"""Keeping the texts of a large audit on disk, so that its memory does not grow with their length.

A shelved text is null in its column. NAME_at and NAME_bytes say where it is, and answer_chars is a length.
A frame from which nothing was shelved has no such columns.
"""

import tempfile
import threading
import weakref
from collections.abc import Iterator
from functools import cached_property, reduce
from typing import IO

import polars as pl

from grader_audit.cases import InputError

# The bytes of text that an audit keeps in memory before it shelves the rest.
ROOM = 32_000_000
# Only this many answers, or about this many bytes of them, are Python objects at a time.
BATCH = 20_000
BATCH_BYTES = 8_000_000

_TEXTS = ("answer", "features", "detail")


class Shelf:
    """Without `room`, nothing is ever written. The file has no name, and goes when the shelf does."""

    def __init__(self, room: int | None = None) -> None:
        self._room = room
        self._end = 0
        self._lock = threading.Lock()

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile(prefix="grader-audit-")  # noqa: SIM115
        weakref.finalize(self, file.raw.close)  # type: ignore[attr-defined, unused-ignore]
        return file

    def store(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The frame as it is while there is room, and after that without its long texts."""
        return reduce(self._store, (name for name in _TEXTS if name in frame), frame)

    def _store(self, frame: pl.DataFrame, name: str) -> pl.DataFrame:
        if self._room is None:
            return frame
        texts = frame[name]
        sizes = texts.str.len_bytes()
        total = int(sizes.cast(pl.UInt64).sum())
        if total <= self._room:
            self._room -= total
            return frame
        start = self._append(texts.str.join("").cast(pl.Binary).item())
        return frame.with_columns(
            pl.lit(None, pl.String).alias(name),
            (sizes.cast(pl.UInt64).cum_sum() - sizes + start).alias(f"{name}_at"),
            sizes.alias(f"{name}_bytes"),
            *([texts.str.len_chars().alias("answer_chars")] if name == "answer" else []),
        )

    def _append(self, data: bytes) -> int:
        try:
            with self._lock:
                start = self._file.seek(self._end)
                self._end += self._file.write(data)
                self._file.flush()
        except OSError as error:
            raise InputError(
                f"the temporary folder cannot hold the texts of this audit ({error.strerror}); "
                "free some space, or set TMPDIR to another folder"
            ) from None
        return start

    def restore(self, frame: pl.DataFrame, *names: str) -> pl.DataFrame:
        """The frame as if nothing had been shelved, or nothing of the columns named."""
        for name in (name for name in names or _TEXTS if f"{name}_at" in frame):
            places = frame.select(f"{name}_at", f"{name}_bytes").iter_rows()
            with self._lock:
                texts = [None if at is None else self._read(at, size) for at, size in places]
            frame = frame.with_columns(pl.coalesce(name, pl.Series(texts, dtype=pl.String)))
            frame = frame.drop(f"{name}_at", f"{name}_bytes", f"{name}_chars", strict=False)
        return frame

    def _read(self, at: int, size: int) -> str:
        self._file.seek(at)
        return self._file.read(size).decode()


def answer_length(frame: pl.DataFrame) -> pl.Expr:
    """In characters, wherever the answer is."""
    length = pl.col("answer").str.len_chars()
    return length.fill_null(pl.col("answer_chars")) if "answer_chars" in frame else length


def batches(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Stretches of the frame that are small enough to restore."""
    for part in frame.iter_slices(BATCH):
        if "answer_bytes" in part:
            lots = part["answer_bytes"].fill_null(0).cast(pl.UInt64).cum_sum() // BATCH_BYTES
            start = 0
            for count in lots.unique_counts():
                yield part.slice(start, count)
                start += count
        else:
            yield part
