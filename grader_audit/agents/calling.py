"""The kinds of live agent. Whatever one does wrong comes back as a Response with an error."""

import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from grader_audit.agents.functions import caller
from grader_audit.agents.messages import Request, Response, decode_response, encode, failure, read_response
from grader_audit.cases import InputError
from grader_audit.cases.text import from_json
from grader_audit.graders.process import MAX_LINE, LineProcess, Stopped
from grader_audit.graders.python import LOAD_SECONDS
from grader_audit.graders.sources import PACKAGE, command_sources, is_local, python_sources
from grader_audit.judging.secrets import redactor

_BOOT = "import sys; sys.path.append(sys.argv.pop()); from grader_audit.agents.functions import main; main()"


class Agent(ABC):
    """An open agent, for a `with` block. `ask` may be called from many threads at once."""

    def __init__(self, name: str, timeout: float, secret: str | None = None) -> None:
        self._redact = redactor(secret)
        self.name = self._redact(name)
        self.timeout = timeout
        self.concurrency = 1
        # Fingerprint parts for what its answers depend on; None where that cannot be seen from here.
        self.sources: set[str] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def ask(self, request: Request) -> Response:
        start = time.perf_counter()
        response = self._ask(request)
        # Leaving time-outs and crashes out would flatter the latency.
        if response.seconds is None and self.timeout:
            response.seconds = time.perf_counter() - start
        response.answer, response.error, response.trace = self._clean(
            [response.answer, response.error, response.trace]
        )
        return response

    def _clean(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._clean(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(self._clean, value))
        return self._redact(value) if isinstance(value, str) else value

    @abstractmethod
    def _ask(self, request: Request) -> Response: ...

    def _too_slow(self) -> Response:
        return failure(f"no reply within {self.timeout:g} s")

    def _in_time(self, call: Callable[[], Response]) -> Response:
        """For calls that cannot be killed: a late one is left behind in its thread."""
        done: list[Response] = []
        thread = threading.Thread(target=lambda: done.append(call()), daemon=True)
        thread.start()
        thread.join(self.timeout)
        return done[0] if done else self._too_slow()

    def close(self) -> None:
        """Stop whatever is under way."""
        with self._lock:
            self._closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read_output(output: bytes, start: float) -> Response:
    """What a command printed or an endpoint sent: JSON, or else the answer as plain text."""
    text = output.decode("utf-8-sig", errors="replace").strip()
    value: Any = text
    if text.startswith(("{", "[", '"')):
        with suppress(InputError):
            value = from_json(text)
    if len(output) > MAX_LINE:
        response = failure(f"its reply ran past {MAX_LINE:,} bytes")
    else:
        response = read_response(value) if text else failure("it replied with nothing")
    response.seconds = time.perf_counter() - start
    return response


class FunctionAgent(Agent):
    """A function handed over in Python. It runs in threads of the caller's process."""

    def __init__(self, function: Callable[..., Any], timeout: float) -> None:
        super().__init__(getattr(function, "__name__", type(function).__name__), timeout)
        self._call = caller(function)

    def _ask(self, request: Request) -> Response:
        return self._in_time(lambda: self._call(request.visible()))


class PythonAgent(Agent):
    """A function given by name, in worker processes that are replaced when they crash or hang."""

    def __init__(self, use: str, folder: Path, timeout: float, first: Sequence[Path] = ()) -> None:
        super().__init__(use, timeout)
        self._folder = folder
        self._greeting = {"use": use, "first": first, "last": [Path(p).absolute() for p in sys.path]}
        self._all: list[LineProcess] = []
        try:
            self._idle = [self._start()]
        except BaseException as error:
            self.close()
            if isinstance(error, Stopped):
                raise InputError(f"it stopped while loading ({self._redact(str(error))})") from None
            raise

    def _start(self) -> LineProcess:
        with self._lock:
            if self._closed:
                raise KeyboardInterrupt
            process = LineProcess([sys.executable, "-P", "-c", _BOOT, str(PACKAGE.parent)], self._folder)
            self._all.append(process)
        process.send(encode(self._greeting) + b"\n", LOAD_SECONDS)
        ready = msgspec.json.decode(process.read_line(LOAD_SECONDS))
        if "problem" in ready:
            raise InputError(self._redact(ready["problem"]))
        if self.sources is None and is_local(file := ready["file"]):
            self.sources = python_sources([Path(file)]) | command_sources([file], self._folder)
        return process

    def _ask(self, request: Request) -> Response:
        try:
            with self._lock:
                idle = self._idle.pop() if self._idle else None
            process = idle or self._start()
            process.send(encode(request.visible()) + b"\n", self.timeout)
            response = decode_response(process.read_line(self.timeout))
        except (Stopped, InputError) as stop:
            return failure(str(stop))
        self._idle.append(process)
        return response

    def close(self) -> None:
        super().close()
        for process in self._all:
            process.kill()
        for process in self._all:
            process.close()


class CommandAgent(Agent):
    """A process for each question: a line of JSON on its input, and the answer on its output."""

    def __init__(self, use: str, folder: Path, timeout: float) -> None:
        super().__init__(use, timeout)
        try:
            self._argv = shlex.split(use.removeprefix("cmd:"))
        except ValueError as error:
            raise InputError(f"the command cannot be read ({error}); check its quotes") from None
        self._folder = folder
        self._running: set[subprocess.Popen[bytes]] = set()
        self.sources = command_sources(self._argv, folder) or None

    def _spawn(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        with self._lock:
            if self._closed:
                raise KeyboardInterrupt
            try:
                child = subprocess.Popen(
                    self._argv, cwd=self._folder, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
                )
            except OSError as error:
                raise InputError(
                    f"{self._argv[0]} cannot be started ({error.strerror}); check --agent"
                ) from None
            self._running.add(child)
        return child

    def _ask(self, request: Request) -> Response:
        start = time.perf_counter()
        with self._spawn() as child:
            try:
                output, errors = child.communicate(encode(request.visible()) + b"\n", self.timeout)
            except subprocess.TimeoutExpired:
                return self._too_slow()
            finally:
                with self._lock:
                    _kill(child)
                    self._running.discard(child)
        if child.returncode:
            last = errors.decode(errors="replace").strip().rpartition("\n")[2]
            return failure(f"exited with status {child.returncode}" + (last and f": {last}"))
        return read_output(output, start)

    def close(self) -> None:
        super().close()
        with self._lock:
            for child in self._running:
                _kill(child)


def _kill(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
