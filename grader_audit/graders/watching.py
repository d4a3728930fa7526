"""Seeing which files, packages and environment variables a grader uses while it runs."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any

from grader_audit.graders.sources import PACKAGE, STDLIB, is_local
from grader_audit.judging.secrets import is_secret


def _real(name: object) -> str | None:
    """None for a file descriptor, or for text that cannot be a path."""
    text = os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else ""
    return os.path.realpath(text) if text and "\0" not in text else None


def _is_theirs(frame: FrameType | None) -> bool:
    """Whether the grader's own code made a call, directly or through the standard library."""
    while frame:
        file = frame.f_code.co_filename
        if "importlib" in file or "site-packages" in file:
            return False
        if not file.startswith(("<", STDLIB)):
            return is_local(file) and not file.startswith(f"{PACKAGE}{os.sep}")
        frame = frame.f_back
    return False


class Watcher:
    """Installed once, for the life of a worker process."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._new: list[str] = []
        self._modules = set(sys.modules)
        self._module_count = len(sys.modules)
        sys.addaudithook(self._on_event)
        self._watch_environment()
        # Asking whether a file exists raises no audit event.
        for owner, name in ((os.path, "exists"), (os.path, "isfile"), (Path, "exists"), (Path, "is_file")):
            setattr(owner, name, self._watched(getattr(owner, name)))

    def take(self) -> list[str]:
        """The fingerprint parts first used since the last call."""
        if len(sys.modules) != self._module_count:
            self._module_count = len(sys.modules)
            for name in sorted(sys.modules.keys() - self._modules):
                self._modules.add(name)
                self._add_module(name, getattr(sys.modules.get(name), "__dict__", {}).get("__file__"))
        new, self._new = self._new, []
        return new

    def _add(self, part: str) -> None:
        if part not in self._seen:
            self._seen.add(part)
            self._new.append(part)

    def _add_module(self, name: str, file: object) -> None:
        top = name.partition(".")[0]
        if not isinstance(file, str):
            return
        if is_local(file):
            self._add_file(file)
        elif top not in sys.stdlib_module_names and top != PACKAGE.name and not top.startswith("_"):
            self._add(f"package:{top}")

    def _add_file(self, name: object) -> None:
        if path := _real(name):
            skipped = "__pycache__" in path or path.startswith(f"{PACKAGE}{os.sep}") or path in sys.path
            if not skipped and is_local(path) and not os.path.isdir(path):  # noqa: PTH112 (never raises)
                self._add(f"file:{path}")

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_CREAT):
            self._add_file(arguments[0])
        elif event == "open" and arguments[2] & (os.O_TRUNC | os.O_EXCL):
            # What the grader writes afresh is its output, even if it reads it back.
            self._seen.add(f"file:{_real(arguments[0])}")
        elif event == "sqlite3.connect" and arguments[0] != ":memory:":
            self._add_file(arguments[0])
        elif event in ("os.listdir", "os.scandir") and _is_theirs(sys._getframe(1)):
            if (folder := _real(arguments[0] or ".")) and is_local(folder):
                self._add(f"folder:{folder}")
        elif event == "subprocess.Popen":
            for word in filter(os.path.isfile, arguments[1]):
                self._add_file(word)

    def _watched(self, exists: Callable[..., bool]) -> Callable[..., bool]:
        @wraps(exists)
        def watched(path: Any, **options: Any) -> bool:
            found = exists(path, **options)
            if _is_theirs(sys._getframe(1)):
                self._add_file(path)
            return found

        return watched

    def _watch_environment(self) -> None:
        base: Any = type(os.environ)

        def get(environment: Any, name: str) -> Any:
            frame = sys._getframe(1)
            while frame.f_back and frame.f_code.co_name in ("get", "getenv", "__contains__"):
                frame = frame.f_back
            caller = frame.f_code.co_filename
            theirs = is_local(caller) and caller[0] != "<" and not Path(caller).is_relative_to(PACKAGE)
            if theirs and isinstance(name, str) and not is_secret(name):
                self._add(f"env:{name}")
            return base.__getitem__(environment, name)

        os.environ.__class__ = type(base.__name__, (base,), {"__getitem__": get})
