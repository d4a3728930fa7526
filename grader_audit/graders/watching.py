"""Seeing which files, packages and environment variables a grader uses while it runs."""

import os
import sys
from pathlib import Path
from typing import Any

from grader_audit.graders.sources import PACKAGE, is_local
from grader_audit.judging.secrets import is_secret


class Watcher:
    """Installed once, for the life of a worker process."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._new: list[str] = []
        self._modules = set(sys.modules)
        self._module_count = len(sys.modules)
        sys.addaudithook(self._on_event)
        self._watch_environment()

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
        if isinstance(name, str | bytes | os.PathLike):
            path = os.path.realpath(os.fsdecode(name))
            skipped = "__pycache__" in path or path.startswith(f"{PACKAGE}{os.sep}") or path in sys.path
            if not skipped and is_local(path) and not os.path.isdir(path):  # noqa: PTH112 (never raises)
                self._add(f"file:{path}")

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        reads = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_CREAT)
        if reads or (event == "sqlite3.connect" and arguments[0] != ":memory:"):
            self._add_file(arguments[0])
        elif event == "subprocess.Popen":
            for word in filter(os.path.isfile, arguments[1]):
                self._add_file(word)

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
