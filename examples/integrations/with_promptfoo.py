from grader_audit.cases import as_reply, load_cases
from grader_audit.grading import grade

CASES = {case.id: case for case in load_cases("cases.yaml")}


def generate_tests():
    return [{"vars": {"case_id": case.id, "question": case.question}} for case in CASES.values()]


def get_assert(output, context):
    result = grade(CASES[context["vars"]["case_id"]], as_reply(output))
    passed = result.verdict is True  # an explanation that no judge has read is no pass
    return {"pass": passed, "score": float(passed), "reason": result.explanation}
