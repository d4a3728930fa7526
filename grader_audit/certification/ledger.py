"""The history of a workspace's holdouts: a line of JSON an event, each with the hash of the line before."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from grader_audit.cases import InputError, atomic_write
from grader_audit.certification.certificate import FORMAT, Look, Outcome, decode
from grader_audit.certification.policy import Terms

FOLDER = "holdout"
LEDGER = Path(FOLDER, "ledger.jsonl")


class HoldoutError(InputError):
    """No verdict is possible: the holdout is spent, or it or its record was altered."""


class Sealed(Struct, frozen=True, kw_only=True, tag="sealed", tag_field="event"):
    """`holdout` is the hash of the manifest, `archive` that of the file. `cases` has a hash for each."""

    holdout: str
    name: str
    archive: str
    demo: bool
    terms: Terms
    manifest: dict[str, str]
    # The number of cases behind each rate, by SOURCE/MISTAKE.
    sizes: dict[str, int]
    salt: str | None
    key_check: str | None
    cases: list[str]

    @property
    def file(self) -> Path:
        return Path(FOLDER, f"{self.archive[:12]}.sealed")


class Reserved(Struct, frozen=True, tag="look", tag_field="event"):
    holdout: str
    grader: str
    fingerprint: str


class Finished(Struct, frozen=True, tag="result", tag_field="event"):
    """`look` is the hash of the line that reserved it."""

    look: str
    outcome: Outcome
    certificate: str
    sha256: str


class Retired(Struct, frozen=True, tag="retired", tag_field="event"):
    holdout: str
    folder: str


Event = Sealed | Reserved | Finished | Retired


class Entry(Struct, frozen=True):
    format: int
    previous: str
    time: datetime
    what: Event


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def now() -> datetime:
    return datetime.now(UTC)


def write_durably(path: Path, data: bytes) -> None:
    """All or nothing, and on the disk before this returns."""
    with atomic_write(path) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class Ledger:
    """Reading checks the chain. `entries` are by the hash of their line, in order."""

    def __init__(self, root: Path) -> None:
        self.root, self.path = root, root / LEDGER
        self.lines = self.path.read_bytes().splitlines() if self.path.is_file() else []
        self.entries: dict[str, Entry] = {}
        for number, line in enumerate(self.lines, 1):
            place = f"{self.path}, line {number}"
            try:
                entry = decode(line, Entry, place, "a ledger entry")
            except InputError as error:
                raise HoldoutError(str(error)) from None
            if entry.previous != self.head:
                raise HoldoutError(f"{place}: breaks the hash chain; restore the ledger from version control")
            self.entries[sha256(line)] = entry

    @property
    def head(self) -> str:
        return next(reversed(self.entries), "")

    def append(self, event: Event) -> None:
        """Only under `locked`. The file is replaced whole, so that a kill cannot leave half a line."""
        entry = Entry(FORMAT, self.head, now(), event)
        line = msgspec.json.encode(entry)
        write_durably(self.path, b"\n".join([*self.lines, line, b""]))
        self.lines.append(line)
        self.entries[sha256(line)] = entry

    @property
    def seals(self) -> list[Sealed]:
        return [entry.what for entry in self.entries.values() if isinstance(entry.what, Sealed)]

    @property
    def results(self) -> list[Finished]:
        return [entry.what for entry in self.entries.values() if isinstance(entry.what, Finished)]

    @property
    def retirements(self) -> dict[str, Retired]:
        return {e.what.holdout: e.what for e in self.entries.values() if isinstance(e.what, Retired)}

    @property
    def current(self) -> Sealed | None:
        return next((seal for seal in self.seals[-1:] if seal.holdout not in self.retirements), None)

    def sharing(self, cases: list[str]) -> list[Sealed]:
        """The holdouts that hold any of these cases."""
        wanted = set(cases)
        return [seal for seal in self.seals if not wanted.isdisjoint(seal.cases)]

    def looks(self, cases: list[str]) -> list[Look]:
        """Every look at any of these cases, whichever archive held them."""
        holdouts = {seal.holdout for seal in self.sharing(cases)}
        outcomes = {result.look: result.outcome for result in self.results}
        looks: list[Look] = []
        for line, entry in self.entries.items():
            if isinstance(entry.what, Reserved) and entry.what.holdout in holdouts:
                looks.append(
                    Look(
                        number=len(looks) + 1,
                        time=entry.time,
                        grader=entry.what.grader,
                        fingerprint=entry.what.fingerprint,
                        outcome=outcomes.get(line, "unfinished"),
                    )
                )
        return looks

    def looks_left(self, seal: Sealed) -> int:
        return max(0, seal.terms.policy.looks - len(self.looks(seal.cases)))


@contextmanager
def locked(root: Path) -> Iterator[Ledger]:
    """The ledger, for one process at a time. The system releases the lock of a process that is killed."""
    from filelock import FileLock

    lock = FileLock(root / FOLDER / ".lock")
    try:
        lock.acquire()
    except OSError as error:
        raise InputError(f"{root / FOLDER}: cannot be locked ({error.strerror}); make it writable") from None
    try:
        yield Ledger(root)
    finally:
        lock.release()
