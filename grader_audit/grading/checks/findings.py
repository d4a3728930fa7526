"""Collecting what the checks find into a Grade."""

from typing import Literal

from grader_audit.cases import Grade, Mark, Reason, Span
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.mentions.tokens import Token

Status = Literal["matched", "contradicted", "unchecked"]
MAX_QUOTED = 120
# Failures come first in a grade, and what was not checked last.
_REASON_ORDER = {False: 0, True: 1, None: 2}


def compared(check: str, passed: bool, what: str, expected: str, found: str) -> Reason:
    """A reason that points at no place in the answer."""
    return Reason(check, f"{what}: expected {expected}, found {found}", None, passed, expected, found)


class Findings:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.reasons: list[Reason] = []
        self.status: dict[Token | Passage, Status] = {}

    @property
    def passed(self) -> bool:
        return not any(reason.passed is False for reason in self.reasons)

    def add(
        self,
        check: str,
        passed: bool,
        what: str,
        expected: str,
        at: Token | Passage | None,
        found: str | None = None,
    ) -> None:
        """Record one check: `what` was to be `expected`, and `at` is what the answer says."""
        span: Span | None = self.document.span(at) if at else None
        if found is None:
            found = f'"{self.document.text(at.start, at.end)[:MAX_QUOTED]}"' if at else "nothing"
        message = f"{what}: expected {expected}, found {found}"
        self.reasons.append(Reason(check, message, span, passed, expected, found.strip('"')))
        if at and self.status.get(at) != "contradicted":
            self.status[at] = "matched" if passed else "contradicted"

    def second_value(self, what: str, wanted: str, at: Token | Passage) -> None:
        self.add("commitment", False, what, f"only {wanted}", at)

    def extra(self, what: str, at: Token) -> None:
        self.add("extra_row", False, what, "only those of the key", at)

    def repeated(self, what: str, at: Token) -> None:
        self.add("duplicate", False, what, "it once", at, "it twice")

    def agree(self, token: Token) -> None:
        self.status.setdefault(token, "matched")

    def leave(self, token: Token, *, strict: bool) -> None:
        """List a figure that the key cannot check."""
        text = self.document.text(token.start, token.end)
        message = f'"{text}" is not backed by the key' + (", which strict grading requires" if strict else "")
        self.reasons.append(
            Reason("unchecked", message, self.document.span(token), False if strict else None, None, text)
        )
        self.status[token] = "unchecked"

    def grade(self) -> Grade:
        marks = sorted((self.document.span(at), status) for at, status in self.status.items())
        reasons = sorted(self.reasons, key=lambda reason: _REASON_ORDER[reason.passed])
        return Grade(self.passed, tuple(reasons), tuple(Mark(span, status) for span, status in marks))
