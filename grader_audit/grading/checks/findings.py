"""Collecting what the checks find into a Grade."""

from typing import Literal

from grader_audit.cases import Grade, Mark, Reason, Span
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.mentions.tokens import Token

Status = Literal["matched", "contradicted", "unchecked"]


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
            found = f'"{self.document.text(at.start, at.end)[:120]}"' if at else "nothing"
        message = f"{what}: expected {expected}, found {found}"
        self.reasons.append(Reason(check, message, span, passed, expected, found.strip('"')))
        if at and self.status.get(at) != "contradicted":
            self.status[at] = "matched" if passed else "contradicted"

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
        reasons = sorted(self.reasons, key=lambda reason: (False, True, None).index(reason.passed))
        return Grade(self.passed, tuple(reasons), tuple(Mark(span, status) for span, status in marks))
