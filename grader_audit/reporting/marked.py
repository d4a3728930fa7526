"""An answer as a person should see it: with its matched, contradicted and unchecked spans marked."""

from collections.abc import Iterator

import typer

from grader_audit.cases import Answer, Grade, Mark, to_json
from grader_audit.cases.errors import printable

# The words carry the meaning where colour is off.
_LOOKS = {"matched": ("ok", "green"), "contradicted": ("WRONG", "red"), "unchecked": ("unchecked", "yellow")}
_VERDICTS = {True: ("PASS", "green"), False: ("FAIL", "red"), None: ("NOT JUDGED", "yellow")}


def _innermost(marks: tuple[Mark, ...]) -> Iterator[Mark]:
    """Marks that do not overlap: a marked sentence gives way to the figures inside it."""
    end = 0
    for mark in sorted(marks, key=lambda mark: (mark.span[1], -mark.span[0])):
        if end <= mark.span[0] < mark.span[1]:
            end = mark.span[1]
            yield mark


def _safe(text: str) -> str:
    return "\n".join(map(printable, text.replace("\r\n", "\n").expandtabs().split("\n")))


def marked_text(text: str, marks: tuple[Mark, ...]) -> str:
    parts, position = [], 0
    for mark in _innermost(marks):
        start, end = mark.span
        word, colour = _LOOKS[mark.status]
        parts += [_safe(text[position:start]), typer.style(f"[{word}: {_safe(text[start:end])}]", fg=colour)]
        position = end
    return "".join(parts) + _safe(text[position:])


def marked_answer(answer: Answer, grade: Grade, passed: bool | None) -> str:
    """The verdict, the marked answer, and the reasons that are not already shown as marks."""
    verdict = typer.style(*_VERDICTS[passed])
    text = answer.answer if isinstance(answer.answer, str) else to_json(answer.answer).decode()
    reasons = [r for r in grade.reasons if r.passed is False or (grade.passed and r.check != "unchecked")]
    lines = [f"{verdict} {printable(answer.id)} (case {printable(answer.case_id)})"]
    lines += [f"  | {line}" for line in marked_text(text, grade.marks).split("\n")]
    lines += [f"  {reason.check}: {printable(reason.message)}" for reason in reasons]
    return "\n".join(lines) + "\n"
