"""The process in which a Python grader runs: pickled requests in, a line of JSON for each verdict out."""

import os
import pickle
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import BinaryIO

import msgspec

from grader_audit.cases import InputError
from grader_audit.graders.binding import Call, bind
from grader_audit.graders.calling import verdict_of
from grader_audit.graders.collector import collect_rarely
from grader_audit.graders.loading import load_function
from grader_audit.graders.peers import load_peer
from grader_audit.graders.sources import PACKAGE, is_local, python_sources
from grader_audit.graders.spec import BUILT_IN, PEERS, Settings
from grader_audit.graders.watching import Watcher


class Start(msgspec.Struct):
    """`first` are folders to import from before any other, `last` after every other."""

    settings: Settings
    first: list[str]
    last: list[str]


class Ready(msgspec.Struct):
    problem: str | None = None
    roles: dict[str, str] = {}
    parts: list[str] = []


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes from the grader: it reads nothing, and what it prints goes to stderr."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def ignore_local_bytecode() -> None:
    """Bytecode is trusted by size and whole seconds, so it can hide a quick edit of a grader."""
    usual = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if not is_local(self.path) or Path(self.path).is_relative_to(PACKAGE):
            return usual(self, fullname)
        return self.source_to_code(self.get_data(self.path), self.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def _load(start: Start) -> tuple[Call, Ready]:
    settings = start.settings
    use = BUILT_IN.get(settings.use, settings.use)
    if use.partition(":")[0] in PEERS:
        return load_peer(use, settings.options), Ready(parts=[f"own:{use.partition(':')[0]}"])
    if any(Path(folder, PACKAGE.name, "__init__.py").is_file() for folder in start.first):
        # A revision of this very package: the grader must get that one, not the copy running here.
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE.name]:
            del sys.modules[name]
    function, module = load_function(use, Path.cwd())
    call, roles = bind(function, settings.bind, settings.options)
    file = module.__file__ or ""
    if settings.use in BUILT_IN:
        return call, Ready(roles=roles)
    if Path(file).resolve().is_relative_to(PACKAGE):
        return call, Ready(roles=roles, parts=["own:production", f"file:{file}"])
    return call, Ready(roles=roles, parts=sorted(python_sources([Path(file)] if is_local(file) else [])))


def main() -> None:
    requests, replies = private_pipes()

    def send(message: object) -> None:
        replies.write(msgspec.json.encode(message) + b"\n")
        replies.flush()

    start: Start = pickle.load(requests)
    sys.path[:] = dict.fromkeys([*start.first, *sys.path, *start.last])
    watcher = None
    if start.settings.use in BUILT_IN:
        # Another grader may count on the collector to free large objects, or to close files.
        collect_rarely()
    else:
        ignore_local_bytecode()
        watcher = Watcher()
    try:
        call, ready = _load(start)
    except InputError as error:
        return send(Ready(problem=str(error)))
    ready.parts += watcher.take() if watcher else []
    send(ready)
    while True:
        try:
            items = pickle.load(requests)
        except EOFError:
            return None
        for case, answer in items:
            send((verdict_of(call, case, answer), watcher.take() if watcher else ()))
