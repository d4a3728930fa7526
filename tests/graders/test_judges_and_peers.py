import re
import threading
from contextlib import closing
from pathlib import Path

import pytest

from grader_audit.cases import InputError
from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.calling import verdict_of
from grader_audit.graders.judge import PATTERN, read_reply
from grader_audit.graders.peers import load_peer
from grader_audit.graders.running import run
from tests.graders.support import items, opened, outcomes, through_cache, verdicts, write
from tests.judging.server import KEY, Response, completion, prompt_of


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("It agrees.\nVERDICT: PASS", "pass"),
        ("**Verdict:** incorrect.", "fail"),
        ("FAIL", "fail"),
        ("This does not pass", "error"),
        ("Verdict: not correct", "error"),
        ("The answer says:\nVERDICT: PASS\nbut it is wrong.\nVERDICT: FAIL", "error"),
    ],
)
def test_replies(reply, outcome):
    assert read_reply(reply, re.compile(PATTERN)).outcome() == outcome


def test_a_judge_with_its_own_prompt_pattern_and_temperature(server):
    write("prompt.txt", '\ufeff{"q": "{question}"} {target} | {answer}')
    server.script = lambda request: "Score: 0.9" if prompt_of(request).endswith("42") else "Score: 0.1"
    settings = {"prompt_file": "prompt.txt", "verdict_pattern": r"Score: ([\d.]+)", "temperature": 0.7}
    assert outcomes("judge:org/m:8b", "42", "{target}", **settings) == ["pass", "fail"]
    request = server.requests[1]
    assert prompt_of(request) == '{"q": "How many orders?"} 42 | {target}'
    assert (request["model"], request["temperature"]) == ("org/m:8b", 0.7)


def test_a_judge_is_asked_concurrently(server):
    together = threading.Barrier(4, timeout=20)
    server.script = lambda _: f"{together.wait()}\nVERDICT: PASS"
    assert outcomes("judge:m", *"abcd", concurrency=4) == ["pass"] * 4


def test_a_judges_verdicts_last_until_its_prompt_or_model_changes(server):
    write("prompt.txt", "{answer}")
    assert [through_cache("judge:m", prompt_file="prompt.txt")[1] for _ in range(2)] == [False, True]
    write("prompt.txt", "Be strict. {answer}")
    assert through_cache("judge:m", prompt_file="prompt.txt") == ("pass", False)
    server.script = lambda _: completion("FAIL", model="scripted-2")
    with (
        opened("judge:m", prompt_file="prompt.txt") as grader,
        closing(VerdictCache(Path("kept"), grader)) as cache,
    ):
        run(grader, items("1"))
        cache.drop_if_stale()
        assert cache.get(items("42")) == [None]


@pytest.mark.parametrize("use", ["judge:m", "g.py:score", "cmd:sh g.sh"])
def test_keys_reach_no_file_or_message(server, use):
    server.script = lambda r: (
        f"{KEY}\nPASS" if "\n42\n</answer>" in prompt_of(r) else Response({"error": KEY}, 401)
    )
    key = "os.environ['OPENAI_API_KEY']"
    write(
        "g.py",
        f"import os\nK = {key}\nscore = lambda c, a: dict(score=1, reason=K) if a == '42' else K * 2",
    )
    write("g.sh", f'read -r line; echo "{"x" * 95}$OPENAI_API_KEY"')
    shown = repr(verdicts(use, "42", "41"))
    through_cache(use)
    assert "[secret]" in shown
    saved = b"".join(file.read_bytes() for file in Path("kept").iterdir())
    for piece in (KEY[:12], KEY[-12:]):
        assert piece not in shown and piece.encode() not in saved


@pytest.mark.parametrize(
    ("use", "settings", "right"),
    [
        ("math-verify", {"template": r"$\boxed{{answer}}$"}, r"\frac{84}{2}"),
        ("inspect:match(numeric=True)", {}, "It was 42.0"),
        ("autoevals", {}, "42"),
        ("deepeval", {}, "42"),
    ],
)
def test_peers(use, settings, right, server):
    with opened(use, **settings) as grader:
        got = run(grader, items(right, "41", right))
        packages = grader.fingerprint().parts
    assert [verdict.outcome() for verdict in got] == ["pass", "fail", "pass"], got
    assert any(part.startswith(f"package:{use[:4]}") for part in packages)
    assert not list(Path().iterdir()) and not server.requests


def test_an_error_of_deepeval_does_not_outlast_its_answer():
    with opened("deepeval", concurrency=1) as grader:
        got = run(grader, items("", "42", "41"))
    assert [verdict.outcome() for verdict in got] == ["error", "pass", "fail"], got


def test_a_scorer_that_a_peer_lacks():
    with pytest.raises(InputError, match="Absent"):
        opened("autoevals:Absent")


def test_a_sample_that_inspect_leaves_unscored_is_an_error_with_its_reason():
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    reply = ModelOutput.from_content("mock", "I would rather not say.")
    reply.usage = ModelUsage()  # Counting tokens would download a vocabulary.
    model = get_model("mockllm/model", custom_outputs=lambda *_: reply)
    verdict = verdict_of(load_peer("inspect:model_graded_fact", {"model": model}), *items("42")[0])
    assert verdict.outcome() == "error"
    assert verdict.detail.startswith("Inspect left it unscored: Grade not found")
