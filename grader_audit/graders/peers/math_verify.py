"""Math-Verify: parse the key and the answer, then verify. Options go to `verify`."""

from functools import lru_cache
from inspect import signature
from typing import Any

from math_verify import parse, verify

from grader_audit.cases import Case, InputError, Reply
from grader_audit.graders.binding import Call, as_text


def build(name: str, options: dict[str, Any]) -> Call:
    if name not in ("", "verify"):
        raise InputError(f"Math-Verify has no scorer {name!r}; write math-verify")
    signature(verify).bind_partial(**options)
    parse_key = lru_cache(maxsize=16)(parse)

    def call(case: Case, answer: Reply) -> Any:
        return verify(parse_key(case.target), parse(as_text(answer)), **options)

    return call
