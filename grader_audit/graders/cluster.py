"""Running a grader on a Dask cluster. Each worker opens it as this machine would, and grades chunks.

Only verdicts come back, one result a chunk. Dask repeats the chunks of a lost worker, so none is lost or
counted twice.
"""

import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import structs

from grader_audit.cases import InputError
from grader_audit.graders.base import Grader, Item
from grader_audit.graders.opening import open_grader
from grader_audit.graders.spec import GraderSpec
from grader_audit.graders.verdict import Verdict, failed

CONNECT_SECONDS = 10
# How long a cluster may be without workers, as while one is being replaced.
EMPTY_SECONDS = 120

# On a worker: the graders of the audits under way.
_open: dict[str, tuple[Grader, threading.Semaphore]] = {}
_opening = threading.Lock()


def _grade_on_worker(audit: str, work: "_Work") -> tuple[list[Verdict], dict[str, str]]:
    with _opening:
        if audit not in _open:
            grader = open_grader(work.spec)
            _open[audit] = grader, threading.Semaphore(grader.concurrency)
        grader, turn = _open[audit]
    with turn:
        return grader.grade(work.items), grader.fingerprint().parts


def _close_on_worker(audit: str) -> None:
    with _opening:
        if entry := _open.pop(audit, None):
            entry[0].interrupt()
            entry[0].close()


class _Work:
    """Opaque to Dask, which searches lists and tuples for tasks and for the names of other results."""

    def __init__(self, spec: GraderSpec, items: Sequence[Item]) -> None:
        self.spec, self.items = spec, items


class ClusterGrader(Grader):
    def __init__(self, spec: GraderSpec, address: str) -> None:
        if spec.scheme in ("judge", "rubric"):
            raise InputError(f"grader {spec.name} waits on a model, not on cores; use --concurrency instead")
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask; pip install 'grader-audit[dask]'") from None
        super().__init__(spec)
        with open_grader(spec) as here:
            self._parts, self.roles, self.reusable = here.fingerprint().parts, here.roles, here.reusable
        # The template is applied here, before the answers are sent.
        self._sent = structs.replace(spec, settings=structs.replace(spec.settings, template=None))
        self._audit = uuid.uuid4().hex
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"--cluster: no Dask scheduler answers at {address} ({error})") from None
        # Two chunks a thread, so that one travels while the other is graded.
        self.concurrency = min(256, 2 * max(1, sum(self._client.nthreads().values())))

    def _grade(self, items: Sequence[Item]) -> list[Verdict]:
        try:
            work = _Work(self._sent, items)
            verdicts, parts = self._result(
                self._client.submit(_grade_on_worker, self._audit, work, pure=False)
            )
        except self._dask.KilledWorker:
            return [failed("crashed", "each worker that was given this answer died") for _ in items]
        except Exception as error:
            raise InputError(f"--cluster: {self._redact(str(error) or repr(error))}") from None
        self._adopt(parts)
        return verdicts

    def _result(self, future: Any) -> tuple[list[Verdict], dict[str, str]]:
        staffed = time.monotonic()
        while time.monotonic() - staffed < EMPTY_SECONDS:
            with suppress(TimeoutError):
                future.exception(timeout=1)  # Waits, and does not raise what the task did.
                break
            if self._client.nthreads():
                staffed = time.monotonic()
        else:
            raise InputError(f"it has had no workers for {EMPTY_SECONDS} s; start one and run again")
        result: tuple[list[Verdict], dict[str, str]] = future.result()
        return result

    def _adopt(self, parts: dict[str, str]) -> None:
        """The report names one grader, so every worker must have run that one."""
        with self._lock:
            for name, value in parts.items():
                if name != "settings" and self._parts.get(name, value) != value:
                    raise InputError(f"--cluster: a worker's {name} differs from the one here; match them")
            if not self.spec.function:
                self._parts = parts | self._parts

    def close(self) -> None:
        # A cluster that has gone has nothing left to close.
        with suppress(Exception):
            if self._client.status == "running":
                self._client.run(_close_on_worker, self._audit, on_error="ignore")
        self._client.close()
