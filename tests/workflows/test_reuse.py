"""Whole audits reuse verdicts while a grader is unchanged, and never after."""

from grader_audit import audit
from tests.judging.server import KEY, completion, server  # noqa: F401

OPTIONS = {"rounds": 3, "out": "out", "concurrency": 1}


def test_an_edit_or_fresh_ends_reuse(project, money_cases):
    def reused(**more):
        return audit("g.py:score", money_cases, **OPTIONS, **more).grader.reused

    project.write("g.py", "def score(prediction, gold): return True")
    assert [reused(), reused() > 160, reused(fresh=True)] == [0, True, 0]
    project.write("g.py", "def score(prediction, gold): return 1 == 1")
    assert reused() == 0


def test_a_change_that_no_fingerprint_sees_is_caught_by_the_repeats(project, money_cases):
    project.write("g.py", "import os\ndef score(prediction, gold): return os.access('flag', os.F_OK)")
    before = audit("g.py:score", money_cases, **OPTIONS)
    project.write("flag", "")
    after = audit("g.py:score", money_cases, **OPTIONS)
    assert before.grader.fingerprint == after.grader.fingerprint
    assert (before.generated.false_pass.rate, after.generated.false_pass.rate) == (0, 1)


def test_another_served_model_ends_reuse_and_no_file_holds_the_key(project, money_cases, server):  # noqa: F811
    reused = []
    for model in ("served-1", "served-1", "served-2"):
        server.script = lambda _, model=model: completion(f"You sent {KEY}\nVERDICT: PASS", model=model)
        result = audit("judge:latest", money_cases[:3], **OPTIONS)
        assert result.grader.usage.input_tokens == 100 * result.grader.calls
        reused.append(result.grader.reused > 0)
    assert reused == [False, True, False]
    files = [path for path in project.root.rglob("*") if path.is_file()]
    assert len(files) >= 5
    assert not any(KEY.encode() in path.read_bytes() for path in files)
