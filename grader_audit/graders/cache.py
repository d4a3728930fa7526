"""Verdicts kept on disk, for as long as the grader that gave them is unchanged."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader_audit.cases import Case, to_json
from grader_audit.graders.base import Grader, Item
from grader_audit.graders.fingerprint import Fingerprint
from grader_audit.graders.verdict import Verdict
from grader_audit.judging.store import Store

_PARTS = b"fingerprint"
_VERDICT = msgspec.json.Decoder(Verdict)


class VerdictCache:
    """Make it before the grader's first call: the file is named by the fingerprint at that moment."""

    def __init__(self, folder: Path, grader: Grader) -> None:
        self._grader = grader
        self._store = Store(folder / f"{grader.fingerprint().digest[:32]}.sqlite")
        (saved,) = self._store.get([_PARTS])
        self._parts = msgspec.json.decode(saved, type=dict[str, str]) if saved else {}
        self._last: tuple[Case | None, bytes] = (None, b"")
        self._putting = threading.Lock()
        self.drop_if_stale()

    def drop_if_stale(self) -> None:
        """Check what the grader used only while grading: data files, late imports, the served model."""
        if Fingerprint(self._parts).changed(self._grader.spec.root, self._grader.fingerprint().parts):
            self.clear()

    def clear(self) -> None:
        self._store.clear()
        self._parts = {}

    def _key(self, item: Item) -> bytes:
        case, answer = item
        if self._last[0] is not case:
            self._last = case, hashlib.sha256(repr(case).encode()).digest()
        return hashlib.sha256(self._last[1] + to_json(answer)).digest()[:16]

    @property
    def is_empty(self) -> bool:
        """The grader's parts are stored with the first verdict."""
        return not self._parts

    def get(self, items: Sequence[Item]) -> list[Verdict | None]:
        if self.is_empty:
            return [None] * len(items)
        return [_VERDICT.decode(row) if row else None for row in self._store.get(list(map(self._key, items)))]

    def put(self, items: Sequence[Item], verdicts: Sequence[Verdict]) -> None:
        """Errors are not kept, so the next run tries those answers again. Safe from several threads."""
        with self._putting:
            rows = {self._key(i): to_json(v) for i, v in zip(items, verdicts, strict=True) if not v.error}
            parts = self._parts | self._grader.fingerprint().parts
            if parts != self._parts:
                self._parts, rows[_PARTS] = parts, to_json(parts)
            self._store.put(rows)

    def close(self) -> None:
        self._store.close()
