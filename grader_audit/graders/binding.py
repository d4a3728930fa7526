"""Calling a user's function with the arguments that its parameter names ask for."""

import inspect
from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

from grader_audit.cases import Case, InputError, Reply, to_json

Call = Callable[[Case, Reply], Any]

_NAMES = {
    "case": "case c",
    "answer": "answer ans prediction pred predicted predicted_answer output model_output actual_output "
    "response model_response model_answer completion actual candidate submission reply generated "
    "generation hypothesis solution_str student_answer given_answer y_pred text",
    "target": "target gold gold_answer golden expected expected_answer expected_output reference ref "
    "reference_answer truth ground_truth groundtruth gt correct_answer true_answer ideal label key "
    "answer_key y_true",
    "question": "question query prompt input problem",
}
ROLES = tuple(_NAMES)
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names.split()}


def as_text(answer: Reply) -> str:
    return answer if isinstance(answer, str) else to_json(answer).decode()


def bind(
    function: Callable[..., Any], stated: Mapping[str, str], options: Mapping[str, Any]
) -> tuple[Call, dict[str, str]]:
    """The function as a call on (case, answer), and the role given to each parameter.

    A function that takes the case gets the answer as it is; any other gets text.
    """
    try:
        every = inspect.signature(function).parameters
    except (TypeError, ValueError):
        raise InputError("its parameters cannot be read; wrap it in def score(prediction, gold)") from None
    named = {n: p for n, p in every.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    takes_any = any(p.kind is p.VAR_KEYWORD for p in every.values())
    for name in (*stated, *options):
        if name not in named and not takes_any:
            raise InputError(f"has no parameter {name!r}; it has: {', '.join(named) or 'none'}")
    roles = _roles({n: p for n, p in named.items() if n not in options}, stated)
    by_place = [name for name in roles if name in named and named[name].kind is Parameter.POSITIONAL_ONLY]
    wants_text, wants_target = "case" not in roles.values(), "target" in roles.values()

    def call(case: Case, answer: Reply) -> Any:
        values = {
            "case": case,
            "answer": as_text(answer) if wants_text else answer,
            "target": case.target if wants_target else None,
            "question": case.question,
        }
        arguments = {name: values[role] for name, role in roles.items()}
        return function(*[arguments.pop(name) for name in by_place], **arguments, **options)

    return call, roles


def _guess(parameter: Parameter) -> str | None:
    if parameter.annotation in (Case, "Case") or parameter.name == "_":
        return "case"
    return _ROLE_OF.get(parameter.name.strip("_").lower())


def _roles(parameters: Mapping[str, Parameter], stated: Mapping[str, str]) -> dict[str, str]:
    for name, role in stated.items():
        if role not in ROLES:
            raise InputError(f"cannot bind {name} to {role!r}; use one of: {', '.join(ROLES)}")
    required = [name for name, p in parameters.items() if p.default is p.empty]
    roles = dict(stated)
    # Required parameters choose first, so that an optional `text=True` keeps its default.
    for name in sorted(parameters.keys() - stated.keys(), key=lambda n: (n not in required, n)):
        guess = _guess(parameters[name])
        free = guess not in (stated.values() if name in required else roles.values())
        if guess and free and (name in required or parameters[name].default in (None, "")):
            roles[name] = guess
    unknown = [name for name in required if name not in roles]
    if len(unknown) == 1 and list(roles.values()) == ["case"]:
        roles[unknown.pop()] = "answer"
    if unknown or list(roles.values()).count("answer") != 1:
        raise InputError(_unclear(list(parameters), required, roles))
    return {name: roles[name] for name in (*parameters, *stated) if name in roles}


def _unclear(names: list[str], required: list[str], roles: Mapping[str, str]) -> str:
    if not names:
        return "has no named parameter for the answer; wrap it in def score(prediction, gold)"
    sure = {name: role for name, role in roles.items() if list(roles.values()).count(role) == 1}
    left = iter(role for role in ("answer", "target", "question", "case") if role not in sure.values())
    doubtful = sorted((name for name in required or names if name not in sure), key=lambda n: n == "answer")
    example = " ".join(f"--bind {name}={next(left, 'ROLE')}" for name in doubtful or names[:1])
    return (
        f"it is unclear what to pass for ({', '.join(names)}); say so with, for example, {example} "
        "(answer is the text to grade, target the expected value; question and case are the other roles)"
    )
