from grader_audit import audit, grade
from grader_audit.cases import build_case

CASE = build_case(
    {"id": "fees", "question": "Fees?", "answer_type": "value", "expected": [{"fees_usd": 1844764.8}]}
)


def rounding_probes(grader):
    result = audit(grader, [CASE], rounds=80)
    return "forbidden_rounding" in result.generated.by["fault"], result.setup.notes


def test_a_text_grader_is_not_blamed_for_accepting_rounded_json():
    is_probed, notes = rounding_probes(lambda prediction, gold: grade(CASE, prediction).passed)
    assert not is_probed
    assert any("Rounded structured probes left out" in note for note in notes)


def test_a_grader_that_gets_objects_is_held_to_the_tolerance():
    is_probed, notes = rounding_probes(lambda case, answer: grade(case, answer).passed)
    assert is_probed
    assert not any("left out" in note for note in notes)


def test_the_built_in_graders_get_objects():
    assert rounding_probes("production")[0]
