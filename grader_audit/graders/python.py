"""Python graders given by name. They run in worker processes, where a crash or a hang is contained."""

import os
import pickle
import sys
import time
from collections.abc import Sequence

import msgspec

from grader_audit.cases import InputError
from grader_audit.graders.base import Item, ProcessGrader
from grader_audit.graders.fingerprint import Fingerprint
from grader_audit.graders.process import LineProcess, Stopped
from grader_audit.graders.sources import PACKAGE
from grader_audit.graders.spec import BUILT_IN, GraderSpec
from grader_audit.graders.verdict import Verdict
from grader_audit.graders.worker import Ready, Start

LOAD_SECONDS = 120.0
# The longest pause between two looks at a busy worker's replies.
NAP_SECONDS = 0.01

_BOOT = "import sys; sys.path.append(sys.argv.pop()); from grader_audit.graders.worker import main; main()"
_REPLY = msgspec.json.Decoder(tuple[Verdict, list[str]])


def cores() -> int:
    """The cores this process may use, up to the number that one coordinator can keep busy."""
    return min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def _nap(seconds_left: float) -> None:
    """Let replies pile up: waking for each one would take a core from the workers thousands of times."""
    if seconds_left > NAP_SECONDS / 10:
        time.sleep(min(NAP_SECONDS, seconds_left / 3))


class PythonGrader(ProcessGrader):
    def __init__(self, spec: GraderSpec) -> None:
        self.default_concurrency = cores()
        self.reusable = spec.settings.use not in BUILT_IN
        super().__init__(spec)
        if not self.reusable:
            self._uses([f"own:{spec.settings.use}"])
        try:
            self._idle.append(self._start())
        except BaseException as error:
            self.interrupt()
            self.close()
            if isinstance(error, Stopped):
                raise InputError(f"it stopped while loading ({self._redact(str(error))})") from None
            raise

    def _greeting(self) -> Start:
        return Start(self.settings, [], [os.path.abspath(folder) for folder in sys.path])  # noqa: PTH100

    def _start(self) -> LineProcess:
        process = self._spawn([sys.executable, "-P", "-c", _BOOT, str(PACKAGE.parent)])
        limit = max(LOAD_SECONDS, self.timeout)
        process.send(pickle.dumps(self._greeting()), limit)
        ready = msgspec.json.decode(process.read_line(limit), type=Ready)
        if ready.problem:
            raise InputError(self._redact(ready.problem))
        code = {name: value for name, value in self.fingerprint().parts.items() if name.endswith(".py")}
        if edited := Fingerprint(code).changed(self.spec.root):
            raise InputError(f"{edited[0].removeprefix('file:')} changed during the run; run it again")
        self.roles = ready.roles
        self._uses(ready.parts)
        return process

    def _grade(self, items: Sequence[Item]) -> list[Verdict]:
        verdicts: list[Verdict] = []
        while len(verdicts) < len(items):
            try:
                with self._process() as process:
                    process.send(pickle.dumps(items[len(verdicts) :]), LOAD_SECONDS)
                    while len(verdicts) < len(items):
                        verdict, parts = _REPLY.decode(process.read_line(self.timeout))
                        verdicts.append(verdict)
                        if parts:
                            self._uses(parts)
                        if not process.has_unread:
                            _nap(verdict.seconds * (len(items) - len(verdicts)))
            except Stopped as stop:
                verdicts.append(stop.verdict)
        return verdicts
