"""The scorers of autoevals."""

from typing import Any

import autoevals

from grader_audit.cases import Case, Reply
from grader_audit.graders.binding import Call, as_text


def build(name: str, options: dict[str, Any]) -> Call:
    scorer = getattr(autoevals, name or "ExactMatch")(**options)
    # NumericDiff takes numbers, and raises on text.
    read = float if name == "NumericDiff" else str

    def call(case: Case, answer: Reply) -> Any:
        return scorer.eval(output=read(as_text(answer)), expected=read(case.target), input=case.question)

    return call
