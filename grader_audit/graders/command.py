"""cmd:COMMAND, a grader in any language: a line of JSON in, a line of JSON out."""

import shlex
import shutil
import time
from collections.abc import Sequence
from dataclasses import fields
from itertools import count
from pathlib import Path

import msgspec

from grader_audit.cases import Case, InputError, Reply, to_json
from grader_audit.graders.base import Item, ProcessGrader
from grader_audit.graders.fingerprint import with_values
from grader_audit.graders.process import LineProcess, Stopped
from grader_audit.graders.sources import command_sources
from grader_audit.graders.spec import GraderSpec
from grader_audit.graders.verdict import Verdict, read_result

_VERDICT_KEYS = {"passed", "pass", "score", "error"}


def _request(number: int, case: Case, answer: Reply) -> bytes:
    record = {field.name: getattr(case, field.name) for field in fields(case)}
    record |= {"tolerance": case.tolerance and case.tolerance._asdict(), "target": case.target}
    line = {"id": number, "question": case.question, "target": case.target, "answer": answer, "case": record}
    return to_json(line) + b"\n"


class CommandGrader(ProcessGrader):
    def __init__(self, spec: GraderSpec) -> None:
        super().__init__(spec)
        try:
            self._argv = shlex.split(spec.settings.use.removeprefix("cmd:"))
        except ValueError as error:
            raise InputError(f"the command cannot be read ({error}); check its quotes") from None
        self._numbers = count(1)
        self._uses(command_sources(self._argv, spec.folder))
        if program := shutil.which(self._argv[0]):
            (self._parts["program"],) = with_values([f"file:{Path(program).resolve()}"], spec.root).values()
        self._idle.append(self._start())

    @property
    def takes_objects(self) -> bool:
        return not self.settings.template

    def _start(self) -> LineProcess:
        return self._spawn(self._argv)

    def _grade(self, items: Sequence[Item]) -> list[Verdict]:
        return [self._ask(case, answer) for case, answer in items]

    def _ask(self, case: Case, answer: Reply) -> Verdict:
        number, start = next(self._numbers), time.perf_counter()
        try:
            with self._process() as process:
                process.send(_request(number, case, answer), self.timeout)
                verdict = read_result(_reply(process, number, self.timeout))
        except Stopped as stop:
            verdict = stop.verdict
            if verdict.error == "timed out":
                verdict.detail = f"{verdict.detail} (the command must flush its output after each line)"
        verdict.seconds = time.perf_counter() - start
        return verdict


def _reply(process: LineProcess, number: int, timeout: float) -> object:
    """A stray line would give each later answer its neighbour's verdict, so it ends the process."""
    line = process.read_line(timeout)
    shown = repr(line.decode(errors="replace")[:120])
    try:
        reply = msgspec.json.decode(line)
    except (ValueError, RecursionError):
        raise Stopped("unreadable", f"wrote {shown}, which is not JSON; print notes to stderr") from None
    if process.has_unread or (isinstance(reply, dict) and str(reply.get("id", number)) != str(number)):
        raise Stopped("unreadable", f"wrote {shown} out of turn; write exactly one line for each request")
    if isinstance(reply, str | list) or (isinstance(reply, dict) and not reply.keys() & _VERDICT_KEYS):
        raise Stopped("unreadable", f"wrote {shown}, which holds no verdict; print notes to stderr")
    return reply
