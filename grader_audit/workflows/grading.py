"""Grading a file of answers with the production grader."""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from msgspec import structs

from grader_audit.cases import Answer, Grade, Reason, SheetOptions, iter_answers, load_cases
from grader_audit.grading import grade

GRADE_COLUMNS = ("id", "case_id", "passed", "reasons", "format_version")
FORMAT_VERSION = 2

_ONLY_DATA = Reason("narrative", "not judged: the answer holds only data", passed=None)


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
        case = cases[answer.case_id]
        result = grade(case, answer.answer, strict=strict)
        if case.answer_type == "explanation" and verdict(result):
            result = structs.replace(result, reasons=(*result.reasons, _ONLY_DATA))
        yield answer, result


def verdict(result: Grade) -> bool | None:
    """None if the figures hold but the narrative was not judged."""
    unread = any(reason.check == "narrative" and reason.passed is None for reason in result.reasons)
    return None if result.passed and unread else result.passed


def grade_record(answer: Answer, result: Grade) -> dict[str, Any]:
    values = (answer.id, answer.case_id, verdict(result), result.reasons, FORMAT_VERSION)
    return dict(zip(GRADE_COLUMNS, values, strict=True))
