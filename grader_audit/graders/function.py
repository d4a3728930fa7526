"""A function handed over in Python. It runs in the caller's process, with the caller's state."""

import inspect
import signal
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from grader_audit.cases import Case, Reply
from grader_audit.graders.base import Grader, Item
from grader_audit.graders.binding import bind
from grader_audit.graders.calling import verdict_of
from grader_audit.graders.sources import PACKAGE, is_local, python_sources
from grader_audit.graders.spec import GraderSpec
from grader_audit.graders.verdict import Verdict, failed


class _Overtime(BaseException):
    """Not an Exception, so that a grader's own `except Exception` cannot turn it into a verdict."""


class FunctionGrader(Grader):
    # A live object has state that no fingerprint sees.
    reusable = False

    def __init__(self, spec: GraderSpec) -> None:
        super().__init__(spec)
        assert spec.function
        self._call, self.roles = bind(spec.function, spec.settings.bind, spec.settings.options)
        function: Any = spec.function
        while isinstance(function, partial):
            function = function.func
        file = Path(getattr(inspect.getmodule(function), "__file__", None) or "").resolve()
        if file.is_relative_to(PACKAGE):
            self._uses(["own:production"])
        elif file.is_file() and is_local(str(file)):
            self._uses(python_sources([file]))

    def _grade(self, items: Sequence[Item]) -> list[Verdict]:
        # Only the main thread can be interrupted, and some graders work nowhere else.
        alarm = threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer")
        return self._under_alarm(items) if alarm else [self._in_thread(*item) for item in items]

    def _too_slow(self) -> Verdict:
        return failed("timed out", f"no reply within {self.timeout:g} s")

    def _under_alarm(self, items: Sequence[Item]) -> list[Verdict]:
        verdicts = []
        rang = False

        def ring(*_: object) -> None:
            nonlocal rang
            rang = True
            raise _Overtime

        handler = signal.signal(signal.SIGALRM, ring)
        timer = signal.getitimer(signal.ITIMER_REAL)
        try:
            for case, answer in items:
                rang = False
                try:
                    signal.setitimer(signal.ITIMER_REAL, self.timeout)
                    verdict = verdict_of(self._call, case, answer)
                    signal.setitimer(signal.ITIMER_REAL, 0)
                except _Overtime:
                    verdict = self._too_slow()
                verdicts.append(self._too_slow() if rang else verdict)
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)
        return verdicts

    def _in_thread(self, case: Case, answer: Reply) -> Verdict:
        done: list[Verdict] = []
        thread = threading.Thread(
            target=lambda: done.append(verdict_of(self._call, case, answer)), daemon=True
        )
        thread.start()
        thread.join(self.timeout)
        return done[0] if done else self._too_slow()
