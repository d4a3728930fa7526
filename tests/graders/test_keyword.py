from grader_audit.cases import build_case
from grader_audit.graders.keyword import keyword


def test_keyword_has_its_known_faults():
    case = build_case({"id": "a", "question": "?", "answer_type": "value", "expected": [{"deals": 20}]})
    answers = ("20 deals", "23 deals in 2026", "twenty", "23 deals")
    assert [keyword(case, answer).passed for answer in answers] == [True, True, False, False]
