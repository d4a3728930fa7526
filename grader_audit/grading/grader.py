"""The production grader: read the answer into claims, then run the checks its case calls for."""

from collections.abc import Mapping
from decimal import Context, localcontext
from typing import Any

from msgspec import structs

from grader_audit.cases import Case, Grade, InputError, Reason, Reply
from grader_audit.grading.checks.absence import check_empty
from grader_audit.grading.checks.ambiguity import check_ambiguous
from grader_audit.grading.checks.cells import check_cells
from grader_audit.grading.checks.extra_rows import check_extra_rows
from grader_audit.grading.checks.findings import Findings, compared
from grader_audit.grading.checks.membership import check_membership
from grader_audit.grading.checks.name_lists import check_name_list
from grader_audit.grading.checks.order import Place, check_order
from grader_audit.grading.checks.refusal import check_refusal
from grader_audit.grading.checks.single import check_single_row
from grader_audit.grading.checks.structured import grade_structured
from grader_audit.grading.claims.reading import Reading, read
from grader_audit.grading.derived import check_derived
from grader_audit.grading.key import key_of

MAX_CHARACTERS = 2_000_000
_NOT_JUDGED = Reason(
    "narrative", "not judged: only the figures and their direction were checked", passed=None
)
_ONLY_DATA = Reason("narrative", "not judged: the answer holds only data", passed=None)
# The caller's decimal settings must not change a grade.
_ARITHMETIC = Context(prec=100)


def grade(case: Case, answer: Reply, *, strict: bool = False) -> Grade:
    """Grade free text or a structured answer. `strict` also fails any figure that the key cannot back.

    >>> from grader_audit.cases import build_case
    >>> key = [{"aum_usd": 908712000}]
    >>> case = build_case({"id": "a", "question": "AUM?", "answer_type": "value", "expected": key})
    >>> grade(case, "About $909M").passed, grade(case, "About $908M").passed
    (True, False)
    """
    with localcontext(_ARITHMETIC):
        if isinstance(answer, Mapping):
            return _grade_data(case, answer)
        if not isinstance(answer, str):
            raise InputError(f"the answer to {case.id!r} is {type(answer).__name__}; give text or a mapping")
        if len(answer) > MAX_CHARACTERS:
            limit = f"at most {MAX_CHARACTERS:,} characters"
            return Grade(False, (compared("length", False, "answer", limit, f"{len(answer):,}"),))
        return _grade_text(read(answer, key_of(case)), strict)


def _grade_data(case: Case, answer: Mapping[str, Any]) -> Grade:
    result = grade_structured(answer, key_of(case))
    if case.answer_type != "explanation" or not result.passed:
        return result
    return structs.replace(result, reasons=(*result.reasons, _ONLY_DATA))


def _grade_text(reading: Reading, strict: bool) -> Grade:
    findings = Findings(reading.document)
    _check(reading, findings)
    for claim in reading.claims:
        if (
            claim.token.kind == "quantity"
            and claim.token not in findings.status
            and "echo" not in claim.flags
        ):
            findings.leave(claim.token, strict=strict)
    if reading.key.case.answer_type == "explanation":
        findings.reasons.append(_NOT_JUDGED)
    return findings.grade()


def _check(reading: Reading, findings: Findings) -> None:
    case = reading.key.case
    if case.answer_type == "refusal":
        check_refusal(reading, findings)
    elif case.answer_type == "ambiguous":
        check_ambiguous(reading, findings)
    elif not case.expected:
        check_empty(reading, findings)
    else:
        if case.key_columns:
            _check_rows(reading, findings)
        else:
            check_single_row(reading, findings)
        if findings.passed:
            check_derived(reading, findings)


def _check_rows(reading: Reading, findings: Findings) -> None:
    if reading.key.columns:
        cells = check_cells(reading, findings)
        check_extra_rows(reading, findings, cells)
        places = {
            row: Place(cells.named_at.get((row, c)) or c.name_token or c.token, c.passage, c.rank)
            for row, c in cells.placed.items()
        }
    else:
        mentions = check_name_list(reading, findings)
        places = {row: Place(m.token, m.passage, m.rank) for row, m in mentions.items()}
    check_membership(reading, findings)
    if reading.key.case.ordered:
        check_order(reading, findings, places)
