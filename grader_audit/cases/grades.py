"""What a grader returns."""

from typing import Literal

from msgspec import Struct

# Start and end, in characters of the answer as it was given.
Span = tuple[int, int]


class Reason(Struct, frozen=True):
    """The outcome of one check. `span` is None where there is no text to point at.

    `passed` is None for what was not checked, which neither passes nor fails the answer.
    """

    check: str
    message: str
    span: Span | None = None
    passed: bool | None = True
    expected: str | None = None
    found: str | None = None


class Mark(Struct, frozen=True):
    """What the grader made of one stretch of the answer."""

    span: Span
    status: Literal["matched", "contradicted", "unchecked"]


class Grade(Struct, frozen=True):
    """A verdict with its reasons, failed checks first."""

    passed: bool
    reasons: tuple[Reason, ...] = ()
    marks: tuple[Mark, ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    @property
    def verdict(self) -> bool | None:
        """Like `passed`, but None if the figures hold and nobody judged the narrative."""
        is_unread = any(reason.check == "narrative" and reason.passed is None for reason in self.reasons)
        return None if self.passed and is_unread else self.passed

    @property
    def explanation(self) -> str:
        """Why, in one text: the checks that failed, or all that was and was not checked if none did."""
        failed = [reason for reason in self.reasons if reason.passed is False]
        return "; ".join(reason.message for reason in failed or self.reasons)
