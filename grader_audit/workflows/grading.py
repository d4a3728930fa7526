"""Grading a file of answers with the production grader."""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from grader_audit.cases import Answer, Grade, SheetOptions, iter_answers, load_cases
from grader_audit.grading import grade

GRADE_COLUMNS = ("id", "case_id", "passed", "reasons", "format_version")
FORMAT_VERSION = 2


def grade_answers(
    environment: str | PathLike[str],
    answers: str | PathLike[str],
    *,
    strict: bool = False,
    sheet: SheetOptions | None = None,
) -> Iterator[tuple[Answer, Grade]]:
    """Stream each answer of a file with its grade."""
    cases = {case.id: case for case in load_cases(environment, sheet=sheet)}
    for answer in iter_answers(answers, cases):
        yield answer, grade(cases[answer.case_id], answer.answer, strict=strict)


def grade_record(answer: Answer, result: Grade) -> dict[str, Any]:
    values = (answer.id, answer.case_id, result.verdict, result.reasons, FORMAT_VERSION)
    return dict(zip(GRADE_COLUMNS, values, strict=True))
