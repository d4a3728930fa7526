"""What every kind of grader offers."""

import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from grader_audit.cases import Case, InputError, Reply
from grader_audit.graders.binding import as_text
from grader_audit.graders.fingerprint import Fingerprint, files_under, hash_text, with_values
from grader_audit.graders.process import LineProcess
from grader_audit.graders.spec import GraderSpec
from grader_audit.graders.verdict import Verdict
from grader_audit.judging import Usage
from grader_audit.judging.secrets import redactor

Item = tuple[Case, Reply]


class Grader(ABC):
    """An open grader. `grade` may be called from `concurrency` threads at once."""

    default_timeout = 10.0
    default_concurrency = 1
    # Whether verdicts are worth keeping, and the fingerprint is full enough to vouch for them.
    reusable = True

    def __init__(self, spec: GraderSpec) -> None:
        self.spec = spec
        self.name = spec.name
        self.settings = spec.settings
        self.timeout = spec.settings.timeout or self.default_timeout
        self.concurrency = spec.settings.concurrency or self.default_concurrency
        self.roles: dict[str, str] = {}
        self.calls = 0
        self.call_limit: int | None = None
        self._lock = threading.RLock()
        self._redact = redactor(spec.settings.api_key_env)
        self.use = self._redact(spec.settings.use)
        self._parts = {"settings": hash_text(spec.settings.deciding()), "python": sys.version.split()[0]}
        for name in spec.settings.files:
            if not (spec.folder / name).exists():
                raise InputError(f"files: {name} does not exist; correct or remove it")
            self._uses(f"file:{file}" for file in files_under(spec.folder / name))

    @property
    def takes_objects(self) -> bool:
        """Whether a structured answer reaches it as an object, and not as JSON text."""
        return "case" in self.roles.values() and not self.settings.template

    def grade(self, items: Sequence[Item]) -> list[Verdict]:
        """A verdict for each item, in order. Whatever the grader does wrong comes back as an error."""
        if template := self.settings.template:
            items = [(case, template.replace("{answer}", as_text(answer))) for case, answer in items]
        with self._lock:
            if self.call_limit is not None and self.calls + len(items) > self.call_limit:
                raise InputError(
                    f"grader {self.name} has changed since its verdicts were kept, and now needs more than "
                    f"the budget of {self.call_limit:,} calls; raise --max-calls"
                )
            self.calls += len(items)
        verdicts = self._grade(items)
        for verdict in verdicts:
            verdict.detail = verdict.detail and self._redact(verdict.detail)
            verdict.span = None if template else verdict.span
        return verdicts

    @abstractmethod
    def _grade(self, items: Sequence[Item]) -> list[Verdict]: ...

    def fingerprint(self) -> Fingerprint:
        """What is known so far: a file that the grader opens only while grading joins once it has."""
        with self._lock:
            return Fingerprint(dict(sorted(self._parts.items())))

    def _uses(self, parts: Iterable[str]) -> None:
        with self._lock:
            self._parts = with_values(parts, self.spec.root) | self._parts

    @property
    def usage(self) -> Usage | None:
        return None

    def interrupt(self) -> None:  # noqa: B027 (most graders have nothing to stop)
        """Make calls that are under way in other threads return soon."""

    def close(self) -> None:  # noqa: B027
        """Release what it holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error:
            self.interrupt()
        self.close()


class ProcessGrader(Grader):
    """A grader in long-lived child processes, one for each concurrent call, replaced when they die."""

    def __init__(self, spec: GraderSpec) -> None:
        super().__init__(spec)
        self._idle: list[LineProcess] = []
        self._running: set[LineProcess] = set()
        self._interrupted = False

    @abstractmethod
    def _start(self) -> LineProcess:
        """A process that is ready to grade, made with `_spawn`."""

    def _spawn(self, argv: Sequence[str]) -> LineProcess:
        with self._lock:
            if self._interrupted:
                raise KeyboardInterrupt
            process = LineProcess(argv, self.spec.folder)
            self._running.add(process)
        return process

    @contextmanager
    def _process(self) -> Iterator[LineProcess]:
        """An idle process. One that an exception interrupted is out of step, so it is not used again."""
        process = None
        with suppress(IndexError):
            process = self._idle.pop()
        process = process or self._start()
        try:
            yield process
        except BaseException:
            self._retire(process)
            raise
        self._idle.append(process)

    def _retire(self, process: LineProcess, grace: float = 0) -> None:
        process.close(grace)
        with self._lock:
            self._running.discard(process)

    def interrupt(self) -> None:
        with self._lock:
            self._interrupted = True
            for process in self._running:
                process.kill()

    def close(self) -> None:
        self._idle.clear()
        for process in list(self._running):
            self._retire(process, grace=0.5 if self.reusable else 0)
