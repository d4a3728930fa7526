"""Typed access to the fields of a record, with errors that name the field."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from grader_audit.cases.errors import InputError, closest
from grader_audit.cases.units import Tolerance, to_number

T = TypeVar("T")


def optional(record: Mapping[str, Any], name: str, convert: Callable[[Any], T]) -> T | None:
    value = record.get(name)
    try:
        return None if value is None else convert(value)
    except InputError as error:
        raise InputError(f"field {name!r}: {error}") from None


def required(record: Mapping[str, Any], name: str, convert: Callable[[Any], T]) -> T:
    value = optional(record, name, convert)
    if value is None:
        slip = closest(name, record.keys() - {name})
        fix = f"rename {slip!r} or add it" if slip else "add it"
        raise InputError(f"field {name!r} is missing; {fix}")
    return value


def refuse_slips(record: Mapping[str, Any], known: Collection[str]) -> None:
    """Teams may add fields of their own, but a misspelt one would silently change grades."""
    for name in record:
        if name not in known and (meant := closest(name, set(known) - record.keys(), cutoff=0.85)):
            raise InputError(f"field {name!r} is unknown; rename it to {meant!r}")


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise InputError(f"{value!r} is not text; put it in quotes")
    if not str(value).strip():
        raise InputError("is empty; fill it in")
    return str(value)


def texts(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        raise InputError(f"{value!r} is not a list; write [{value}]")
    if not isinstance(value, list | tuple):
        raise InputError(f"{value!r} is not a list; write it like [a, b]")
    return tuple(text(item) for item in value)


def mapping(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{value!r} is not a mapping; write it like {{name: value}}")
    return value


def lists_by_name(value: object) -> dict[str, tuple[str, ...]]:
    return {name: texts(items) for name, items in mapping(value).items()}


def tolerance(value: object) -> Tolerance:
    bounds = {}
    for name, cell in mapping(value).items():
        if name not in Tolerance._fields:
            raise InputError(f"{name!r} is not a bound; use rel and abs")
        bounds[name] = to_number(cell)
        if bounds[name] < 0:
            raise InputError(f"{name} is negative; use 0 or more")
    return Tolerance(**bounds)
