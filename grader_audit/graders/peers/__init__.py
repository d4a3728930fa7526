"""Other projects' graders, by name: PEER, PEER:SCORER or PEER:SCORER(option=value)."""

import ast
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from grader_audit.cases import InputError
from grader_audit.graders.binding import Call

_MODULES = {
    "math-verify": "math_verify",
    "inspect": "inspect_scorers",
    "autoevals": "autoevals_scorers",
    "deepeval": "deepeval_metrics",
}


def _parse(text: str) -> tuple[str, dict[str, Any]]:
    name, bracket, rest = text.partition("(")
    try:
        call = ast.parse(f"f({rest}" if bracket else "f()", mode="eval").body
        if isinstance(call, ast.Call) and not call.args:
            return name, {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    except (SyntaxError, ValueError):
        pass
    raise InputError(f"{text!r} cannot be read; write options like match(numeric=True, location='any')")


def load_peer(use: str, options: Mapping[str, Any]) -> Call:
    peer, _, rest = use.partition(":")
    name, inline = _parse(rest)
    try:
        call: Call = import_module(f"{__name__}.{_MODULES[peer]}").build(name, {**options, **inline})
    except ImportError as error:
        raise InputError(f"{error}; install grader-audit with its [{peer}] extra") from None
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{peer} cannot build it ({type(error).__name__}: {error})") from None
    return call
