"""What one call of a grader came to: a pass, a fail, a score or an error."""

import math
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, Literal

from msgspec import Struct

Failure = Literal["raised", "unreadable", "crashed", "timed out", "unreachable", "not run"]

DEFAULT_THRESHOLD = 0.5
MAX_DETAIL = 400


class Verdict(Struct, array_like=True, gc=False):
    """`detail` is the grader's reason, or what went wrong."""

    passed: bool | None = None
    score: float | None = None
    error: Failure | None = None
    detail: str | None = None
    span: tuple[int, int] | None = None
    seconds: float = 0.0

    def outcome(self, threshold: float | None = None) -> str:
        """ "pass", "fail" or "error". A threshold that was asked for overrules the grader's own."""
        if self.error:
            return "error"
        if self.score is not None and (self.passed is None or threshold is not None):
            return "pass" if self.score >= (DEFAULT_THRESHOLD if threshold is None else threshold) else "fail"
        return "pass" if self.passed else "fail"


def _short(text: object) -> str:
    return str(text)[:MAX_DETAIL].encode(errors="replace").decode()


def failed(error: Failure, detail: str) -> Verdict:
    return Verdict(error=error, detail=_short(detail))


def raised(error: BaseException) -> Verdict:
    return failed("raised", f"{type(error).__name__}: {error}")


def _plain(value: Any) -> Any:
    """NumPy and PyTorch scalars as Python's own."""
    return value.item() if getattr(value, "shape", None) == () else value


def _score(value: Any) -> float | None:
    value = _plain(value)
    return float(value) if isinstance(value, Real | Decimal) and math.isfinite(value) else None


def _field(result: Any, *names: str) -> Any:
    values = (result.get(n) if isinstance(result, Mapping) else getattr(result, n, None) for n in names)
    return next((value for value in values if value is not None), None)


def read_result(result: Any) -> Verdict:
    """A bool, a finite number, or something with `passed` or `score`. Nothing is judged by its truthiness."""
    result = _plain(result)
    if isinstance(result, bool):
        return Verdict(result)
    if isinstance(result, Verdict):
        return result
    if (score := _score(result)) is not None:
        return Verdict(score=score)
    if error := _field(result, "error"):
        return failed("raised", str(error))
    passed, given = _plain(_field(result, "passed", "pass")), _field(result, "score")
    score = _score(given)
    sound = isinstance(passed, bool | None) and (given is None or score is not None)
    if not sound or (passed is None and score is None):
        return failed("unreadable", f"returned {reprlib.repr(result)}, not a bool, a finite score or a Grade")
    return Verdict(passed, score, None, *_reason(result))


def _reason(result: Any) -> tuple[str | None, tuple[int, int] | None]:
    reasons = _field(result, "reasons")
    first = reasons[0] if isinstance(reasons, list | tuple) and reasons else result
    message = first if isinstance(first, str) else _field(first, "message", "reason")
    detail = _short(message) if message else None
    match _field(first, "span"):
        case (int(start), int(end)):
            return detail, (start, end)
    return detail, None
