"""A child process that is spoken to in lines, under a time limit, and leaves nothing running behind it."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import cast

from grader_audit.cases import InputError
from grader_audit.graders.verdict import Failure, Verdict, failed

MAX_LINE = 10_000_000


class Stopped(Exception):
    """The process gave no reply, and is gone."""

    def __init__(self, error: Failure, detail: str) -> None:
        super().__init__(detail)
        self.verdict: Verdict = failed(error, detail)


class LineProcess:
    def __init__(self, argv: Sequence[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                argv, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"{argv[0]} cannot be started ({error.strerror}); check the command") from None
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._stderr = b""
        self._deadline: float | None = None
        self._late = False
        self._killed = threading.Event()
        self._drainer = threading.Thread(target=self._drain, daemon=True)
        self._drainer.start()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def has_unread(self) -> bool:
        return bool(self._lines)

    def send(self, data: bytes, timeout: float) -> None:
        assert self._child.stdin
        self._deadline = time.monotonic() + timeout
        with suppress(OSError, ValueError):  # A closed pipe shows when the reply is read.
            self._child.stdin.write(data)
            self._child.stdin.flush()

    def read_line(self, timeout: float) -> bytes:
        self._deadline = time.monotonic() + timeout
        while not self._lines:
            data = cast(BufferedReader, self._child.stdout).read1(1 << 16)
            if not data or len(self._partial) > MAX_LINE:
                raise self._stopped(timeout)
            *lines, self._partial = (self._partial + data).split(b"\n")
            self._lines.extend(line for line in lines if line.strip())
        self._deadline = None
        return self._lines.popleft()

    def _stopped(self, timeout: float) -> Stopped:
        self.close(grace=0.2)
        if self._late:
            return Stopped("timed out", f"no reply within {timeout:g} s")
        if len(self._partial) > MAX_LINE:
            return Stopped("unreadable", f"a reply ran past {MAX_LINE:,} bytes")
        self._drainer.join(1)
        last = self._stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return Stopped("crashed", f"exited with status {self._child.returncode}" + (last and f": {last}"))

    def _drain(self) -> None:
        with cast(BufferedReader, self._child.stderr) as stream:
            while data := stream.read1(1 << 16):
                self._stderr = (self._stderr + data)[-4000:]

    def _watch(self) -> None:
        while not self._killed.wait(0.05):
            deadline = self._deadline
            if deadline is not None and time.monotonic() > deadline:
                self._late = True
                self.kill()

    def kill(self) -> None:
        """Safe from any thread: a reader that is waiting gets Stopped."""
        if self._killed.is_set():
            return
        self._killed.set()
        with suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)

    def close(self, grace: float = 0) -> None:
        """End its input, give it `grace` seconds to finish by itself, then kill it and what it started."""
        assert self._child.stdin and self._child.stdout
        if not grace:
            self.kill()
        with suppress(OSError):
            self._child.stdin.close()
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(grace)
        finally:
            self.kill()
            self._child.wait()
            self._child.stdout.close()
