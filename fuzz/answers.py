"""The answer reader: any text gets a grade whose spans lie in the text. Two leading bytes pick the case."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from grader_audit.cases import Case, InputError, load_environment, to_json
from grader_audit.cases.text import from_json
from grader_audit.grading import grade

ADVERSARIAL = Path(__file__).resolve().parents[1] / "adversarial"
ENVIRONMENTS = ("finance-ledger", "crm", "reports")


@cache
def _examples() -> list[tuple[Case, list[bytes]]]:
    return [
        (
            case,
            [
                a.answer.encode() if isinstance(a.answer, str) else to_json(a.answer)
                for a in environment.answers
                if a.case_id == case.id
            ],
        )
        for environment in (load_environment(ADVERSARIAL / name) for name in ENVIRONMENTS)
        for case in environment.cases
    ]


def seeds() -> Iterator[bytes]:
    for place, (_, answers) in enumerate(_examples()):
        yield from (place.to_bytes(2) + answer for answer in answers[:4])


def check(data: bytes) -> None:
    case, _ = _examples()[int.from_bytes(data[:2]) % len(_examples())]
    text = data[2:].decode(errors="ignore")
    result = grade(case, text, strict=len(data) % 2 == 1)
    to_json(result)
    assert result.passed or any(reason.passed is False for reason in result.reasons), "failed with no reason"
    for span in [reason.span for reason in result.reasons] + [mark.span for mark in result.marks]:
        assert span is None or 0 <= span[0] <= span[1] <= len(text), f"span {span} is outside the answer"
    try:
        structured = from_json(text)
    except InputError:
        return
    if isinstance(structured, dict):
        to_json(grade(case, structured))
