"""Putting every question to an agent, several at a time, so that an interruption loses no answer."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import msgspec

from grader_audit.agents.calling import Agent
from grader_audit.agents.messages import Request, Response, decode_response, encode
from grader_audit.agents.results import opaque
from grader_audit.cases import Case, InputError
from grader_audit.graders.fingerprint import Fingerprint, with_values
from grader_audit.judging.store import Store

_AGENT = b"agent"


def requests_for(cases: Sequence[Case], repeats: int, *, structured: bool = False) -> list[Request]:
    """A case without columns borrows another's: their absence would give away that it is to be refused."""
    shapes = [case.columns for case in cases if case.has_key] or [("value",)]

    def columns(case: Case) -> tuple[str, ...]:
        return case.columns or shapes[int(opaque(case.id)[-6:], 16) % len(shapes)]

    return [
        Request(case.question, columns(case) if structured else None, case_id=case.id, repeat=repeat)
        for repeat in range(repeats)
        for case in cases
    ]


class Journal:
    """The answers of an unfinished run. Errors are not kept, so a resumed run asks those again."""

    def __init__(self, out: Path) -> None:
        self._path = out.with_name(f".{out.name}.unfinished")
        self._store = Store(self._path)
        # Written with the first answer, so that a run that got none leaves nothing behind.
        self._heading: dict[bytes, bytes] = {}

    def begin(self, agent: Agent, root: Path, resume: bool | None) -> str | None:
        """Keep what is there only for an unchanged agent, or when told to. Says why it was not kept."""
        (saved,) = self._store.get([_AGENT])
        why = None
        if saved and resume is not False:
            name, parts = msgspec.json.decode(saved, type=tuple[str, dict[str, str]])
            changed = (
                ["--agent"] if name != agent.name else [] if resume else Fingerprint(parts).changed(root)
            )
            if not changed and (resume or agent.sources is not None):
                return None
            if not changed:
                raise InputError(
                    "an unfinished run was found, and whether this agent has changed since cannot be seen "
                    "from here; add --resume to keep its answers, or --fresh to ask again"
                )
            why = f"Starting again: {changed[0].removeprefix('file:')} changed since the unfinished run."
        self._store.clear()
        self._heading = {_AGENT: encode([agent.name, with_values(agent.sources or (), root)])}
        return why

    def get(self, requests: Sequence[Request]) -> list[Response | None]:
        return [decode_response(row) if row else None for row in self._store.get(list(map(_key, requests)))]

    def put(self, request: Request, response: Response) -> None:
        if not response.error:
            self._store.put({_key(request): encode(response)} | self._heading)
            self._heading = {}

    def discard(self) -> None:
        self._store.clear()

    def close(self) -> None:
        is_empty = self._store.get([_AGENT]) == [None]
        self._store.close()
        if is_empty:
            self._path.unlink(missing_ok=True)


def _key(request: Request) -> bytes:
    return hashlib.sha256(encode(request)).digest()


def ask_all(
    agent: Agent, requests: Sequence[Request], each: Callable[[Request, Response], None] = lambda *_: None
) -> list[Response]:
    """A response for each request, in order. `each` hears of them in the caller's thread as they arrive."""
    waiting: SimpleQueue[int] = SimpleQueue()
    arrived: SimpleQueue[tuple[int, Response] | BaseException] = SimpleQueue()
    stop = threading.Event()
    for place in range(len(requests)):
        waiting.put(place)

    def work() -> None:
        try:
            with suppress(Empty):
                while not stop.is_set():
                    place = waiting.get_nowait()
                    arrived.put((place, agent.ask(requests[place])))
        except BaseException as error:
            arrived.put(error)

    responses: dict[int, Response] = {}
    try:
        # Daemon threads, since a pool would make Ctrl-C wait for every request under way.
        for _ in range(min(agent.concurrency, len(requests))):
            threading.Thread(target=work, daemon=True).start()
        while len(responses) < len(requests):
            if isinstance(result := arrived.get(), BaseException):
                raise result
            place, response = result
            responses[place] = response
            each(requests[place], response)
    finally:
        stop.set()
    return [responses[place] for place in range(len(requests))]
