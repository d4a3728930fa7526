import pytest

from grader_audit import certify, holdout_status, init_workspace, verify
from grader_audit.cases import build_case
from grader_audit.testing import assert_rates


def test_a_new_workspace_certifies_at_once_but_not_for_release(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    init_workspace()
    chances = holdout_status().chances
    assert 0 < chances[0.01] < chances[0.005] <= 1
    certificate = certify()
    assert certificate.demo and certificate.outcome == "accepted"
    assert verify().passed
    assert any("DEMO" in problem for problem in verify(release=True).problems)


def test_the_pytest_helper_fails_a_lenient_grader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case = build_case({"id": "a", "question": "How many?", "answer_type": "value", "expected": [{"n": 20}]})
    assert_rates(lambda prediction, gold: True, [case], max_false_pass=1, rounds=2)
    with pytest.raises(AssertionError, match=r"false.pass"):
        assert_rates(lambda prediction, gold: True, [case], rounds=2)
