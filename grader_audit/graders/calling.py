"""Calling a Python grader, sync or async, so that whatever happens becomes a Verdict."""

import threading
import time
from collections.abc import Awaitable
from functools import cache
from inspect import isawaitable
from typing import TYPE_CHECKING, Any

from grader_audit.cases import Case, Reply
from grader_audit.graders.binding import Call
from grader_audit.graders.verdict import Verdict, raised, read_result

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_LOOP_LOCK = threading.Lock()


@cache
def _loop() -> "AbstractEventLoop":
    """One loop for every call, since async clients stay tied to the loop they first ran on."""
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def wait_for(awaitable: Awaitable[Any]) -> Any:
    import asyncio

    async def result() -> Any:
        try:
            return await awaitable
        except SystemExit as error:  # It would stop the loop.
            return raised(error)

    with _LOOP_LOCK:
        future = asyncio.run_coroutine_threadsafe(result(), _loop())
    try:
        return future.result()
    finally:
        future.cancel()


def verdict_of(call: Call, case: Case, answer: Reply) -> Verdict:
    start = time.perf_counter()
    try:
        result = call(case, answer)
        verdict = read_result(wait_for(result) if isawaitable(result) else result)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        verdict = raised(error)
    verdict.seconds = time.perf_counter() - start
    return verdict
