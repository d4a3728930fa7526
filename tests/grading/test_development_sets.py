"""Hard answers to the tuning cases, many of which the grader still gets wrong. See docs/accuracy.md."""

from collections import Counter
from pathlib import Path

from grader_audit import grade
from grader_audit.cases import iter_answers, load_cases

FOLDER = Path(__file__).with_name("development")
TUNING = Path(__file__).parents[2] / "adversarial"
# Errors by the sort of answer and its label. Lower a limit when the grader improves.
LIMITS = {("twin", "fail"): 229, ("twin", "pass"): 1, ("voice", "fail"): 69, ("voice", "pass"): 28}


def test_errors_do_not_grow():
    graded, errors = Counter(), Counter()
    for path in FOLDER.glob("*.jsonl"):
        cases = {case.id: case for case in load_cases(TUNING / path.stem)}
        for answer in iter_answers(path, cases):
            group = answer.id.split("-")[1], answer.label
            graded[group] += 1
            errors[group] += grade(cases[answer.case_id], answer.answer).passed != (answer.label == "pass")
    assert graded.keys() == LIMITS.keys()
    assert {group: count for group, count in errors.items() if count > LIMITS[group]} == {}
