"""A file of keys and values that survives being killed at any moment."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader_audit.cases import InputError

FORMAT = 1


class Store:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        import sqlite3

        self._path = path
        self._errors = (sqlite3.Error, OSError)
        self._lock = threading.Lock()
        with self._guarded():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=30, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise InputError(f"{path}: was written by a newer grader-audit; upgrade, or delete the file")
            self._db.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = {FORMAT};"
                "CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, value BLOB)"
            )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except self._errors as error:
                raise InputError(f"{self._path}: cannot be used as a cache ({error}); delete it") from None

    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        with self._guarded():
            rows = (
                self._db.execute("SELECT value FROM kept WHERE key = ?", [key]).fetchone() for key in keys
            )
            return [row and row[0] for row in rows]

    def put(self, values: Mapping[bytes, bytes]) -> None:
        with self._guarded(), self._db:
            self._db.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", values.items())

    def clear(self) -> None:
        with self._guarded(), self._db:
            self._db.execute("DELETE FROM kept")

    def close(self) -> None:
        with self._guarded():
            self._db.close()
