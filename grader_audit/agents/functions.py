"""Calling an agent function, and the worker process in which one given by name runs."""

import inspect
import os
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from grader_audit.agents.messages import Response, encode, failure, read_response
from grader_audit.cases import InputError
from grader_audit.cases.text import from_json
from grader_audit.graders.calling import wait_for
from grader_audit.graders.loading import load_function
from grader_audit.graders.worker import ignore_local_bytecode, private_pipes

Call = Callable[[Mapping[str, Any]], Response]


def caller(function: Callable[..., Any]) -> Call:
    """The question goes first; `columns` and `history` go to a function that names them."""
    try:
        signature = inspect.signature(function)
        named = [name for name in ("columns", "history") if name in signature.parameters]
        signature.bind("", **dict.fromkeys(named))
    except (TypeError, ValueError) as error:
        raise InputError(
            f"cannot be called with a question ({error}); write it as f(question), "
            "with `columns` or `history` after it if it needs them"
        ) from None

    def call(request: Mapping[str, Any]) -> Response:
        start = time.perf_counter()
        try:
            extras = {name: request.get(name, [] if name == "history" else None) for name in named}
            result = function(request["question"], **extras)
            response = read_response(wait_for(result) if inspect.isawaitable(result) else result)
        except (Exception, SystemExit) as error:
            response = failure(f"{type(error).__name__}: {error}")
        response.seconds = time.perf_counter() - start
        return response

    return call


def main() -> None:
    requests, replies = private_pipes()

    def send(message: object) -> None:
        replies.write(encode(message) + b"\n")
        replies.flush()

    start = from_json(requests.readline())
    sys.path[:] = dict.fromkeys([*start["first"], *sys.path, *start["last"]])
    ignore_local_bytecode()
    try:
        function, module = load_function(start["use"], Path.cwd())
        call = caller(function)
    except InputError as error:
        return send({"problem": str(error)})
    send({"file": os.fspath(module.__file__ or "")})
    for line in requests:
        send(call(from_json(line)))
    return None
