import time

import numpy as np
import pytest

from grader_audit.cases import Grade, InputError, Reason
from grader_audit.graders.binding import bind
from grader_audit.graders.running import run
from grader_audit.graders.verdict import Verdict, read_result
from tests.graders.support import CASE, EXACT, items, opened, outcomes, verdicts, write

UNRULY = """
import ctypes, os, sys, time
print("loading")
{kind} score(prediction, gold):
    print('[true]'); os.write(1, b"x" * 100_000); sys.stdin.read()
    if prediction == "raise": raise ValueError("no")
    if prediction == "exit": sys.exit(0)
    if prediction == "die": os._exit(3)
    if prediction == "segfault": ctypes.string_at(0)
    if prediction == "hang": time.sleep(600)
    odd = {{"none": None, "nan": float("nan"), "text": "False", "reason": {{"passed": True, "reason": []}}}}
    return odd.get(prediction, prediction == gold)
"""


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_errors_are_never_verdicts_and_the_run_goes_on(kind, capfd):
    write("g.py", UNRULY.format(kind=kind))
    expected = {"raise": "raised", "exit": "raised", "die": "crashed", "41": "fail", "segfault": "crashed"}
    expected |= {"hang": "timed out", "42": "pass", "reason": "pass"}
    expected |= dict.fromkeys(["none", "nan", "text"], "unreadable")
    assert outcomes("g.py:score", *expected, timeout=1) == list(expected.values())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_function_object_is_timed_too(concurrency):
    def score(prediction, gold):
        try:
            time.sleep(3 if prediction == "hang" else 0)
        except Exception:
            return False
        return int(prediction) == int(gold)

    got = outcomes(score, "hang", "42", "x", timeout=0.3, concurrency=concurrency)
    assert got == ["timed out", "pass", "raised"]


def test_an_async_function_object():
    async def score(prediction, gold):
        return prediction == gold

    assert outcomes(score, "42", "41") == ["pass", "fail"]


def test_verdicts_keep_their_order_across_workers():
    write("pkg/__init__.py", "")
    write("pkg/half.py", "def of(text):\n    return int(text) / 2")
    write("pkg/g.py", "from . import half\ndef score(answer):\n    return half.of(answer)")
    for use in ("pkg/g.py:score", "pkg.g:score"):
        got = verdicts(use, *map(str, range(2000)), concurrency=2)
        assert [verdict.score for verdict in got] == [n / 2 for n in range(2000)]


@pytest.mark.parametrize("use", ["production", "keyword"])
def test_built_in_graders(use):
    assert outcomes(use, "There were 42 orders.", "There were 24 orders.") == ["pass", "fail"]


def test_a_grader_from_the_settings_file():
    write("g.py", "def near(a, b, within=0):\n    return abs(int(a) - int(b)) <= within")
    table = 'use = "g.py:near"\nbind = {a = "answer", b = "target"}\noptions = {within = 1.5}'
    write("grader-audit.toml", f"[graders.near]\n{table}")
    assert outcomes("near", "43", "44") == ["pass", "fail"]


def test_the_call_budget_is_never_passed():
    with opened(lambda answer: True) as grader:
        grader.call_limit = 3
        with pytest.raises(InputError, match="max-calls"):
            run(grader, items(*"abcdef"))
        assert grader.calls <= 3


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda prediction, gold: (prediction, gold), ('{"orders":7}', "42")),
        (lambda gold, prediction, /: (prediction, gold), ('{"orders":7}', "42")),
        (lambda *, y_true, y_pred, text=True: (y_pred, y_true, text), ('{"orders":7}', "42", True)),
        (lambda query, response, **more: (query, more), (CASE.question, {})),
        (lambda case, answer: (case, answer), (CASE, {"orders": 7})),
    ],
)
def test_arguments_are_bound_by_name(function, expected):
    assert bind(function, {}, {})[0](CASE, {"orders": 7}) == expected


@pytest.mark.parametrize(
    ("source", "use", "settings", "message"),
    [
        ("def score(a, b): ...", "g.py:score", {}, "--bind a=answer --bind b=target"),
        ("def score(output, answer): ...", "g.py:score", {}, "--bind output=answer --bind answer=target"),
        (EXACT, "g.py:score", {"bind": {"x": "answer"}}, "no parameter 'x'"),
        (EXACT, "g.py:scor", {}, "it has: score"),
        (EXACT, "h.py:score", {}, "no such file"),
        ("import absent_module", "g.py:score", {}, "absent_module"),
        ("import os; os._exit(7)", "g.py:score", {}, "status 7"),
        ("", "g.py", {}, "names no function"),
        ("", "prodution", {}, "did you mean 'production'"),
        ("", "keyword", {"template": "[]"}, "has no {answer}"),
        ("", "keyword", {"threshold": float("nan")}, "finite"),
        ("", "cmd:./absent", {}, "cannot be started"),
    ],
)
def test_a_grader_that_cannot_start_says_why(source, use, settings, message):
    write("g.py", source)
    with pytest.raises(InputError) as error:
        opened(use, **settings)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        (np.True_, "pass"),
        (np.float32(0.4), "fail"),
        (0.5, "pass"),
        ({"pass": False, "score": 0.9}, "fail"),
        (Grade(False, (Reason("value", "wrong", passed=False),)), "fail"),
        *(
            (odd, "error")
            for odd in (float("inf"), [False], {}, {"passed": "no"}, {"score": 0, "error": "x"})
        ),
    ],
)
def test_results(result, outcome):
    assert read_result(result).outcome() == outcome


def test_a_stated_threshold_overrules_the_graders_own():
    assert [Verdict(False, 0.9).outcome(threshold) for threshold in (None, 0.8)] == ["fail", "pass"]
