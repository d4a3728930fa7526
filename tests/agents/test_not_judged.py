"""With no judge, an explanation is never counted or shown as passed, and wrong figures still fail."""

import json
from pathlib import Path

import pytest

from grader_audit import InputError, grade
from grader_audit.agents.results import load_results
from grader_audit.reporting.scorecard import gate_card, scorecard
from grader_audit.reporting.scorecard_forms import as_html, as_markdown, as_text
from grader_audit.workflows.agent import gate_agent, run_agent
from tests.judging.server import server  # noqa: F401
from tests.judging.support import AUM, FAIR, SPUN, WRONG, scoring, sees_spin

USERS = {"id": "users", "question": "How many users?", "answer_type": "value", "expected": [{"users": 417}]}
JUDGE = "rubric:misleading-framing@m"


@pytest.fixture(autouse=True)
def cases(project):
    project.write("grader-audit.toml", "[agent]\nheld_out = 0\n")
    project.write("cases.jsonl", "\n".join(map(json.dumps, [USERS, AUM | {"tags": ["funds"]}])))


def run(explanation, grader=grade, **options):
    def agent(question):
        return "417" if "users" in question else explanation

    return run_agent(agent, ".", grader=grader, repeats=1, **options)


def outcomes(results):
    return [attempt.outcome for case in results.cases for attempt in case.attempts]


@pytest.mark.parametrize("grader", ["production", grade, "wrapped.py:score"])
def test_sound_figures_are_not_a_pass(project, grader):
    project.write(
        "wrapped.py", "from grader_audit import grade as g\nscore = lambda case, answer: g(case, answer)"
    )
    results = run(SPUN, grader, out="out.json")
    assert outcomes(results) == outcomes(load_results(Path("out.json"))) == ["pass", "not_judged"]
    summary = results.summary
    assert (summary["accuracy"]["value"], summary["not_judged"], summary["failures"]) == (0.5, 1, {})
    for form in (as_text, as_markdown, as_html):
        assert "0 of 1 passed, 1 not judged" in form(scorecard(results))


def test_wrong_figures_fail_and_data_alone_is_no_pass():
    assert outcomes(run(WRONG)) == ["pass", "fail"]
    assert outcomes(run({"rows": AUM["expected"]})) == ["pass", "not_judged"]


def test_a_judge_or_a_grader_of_the_users_own_can_pass_it(project, server):  # noqa: F811
    server.script = scoring(sees_spin)
    assert [outcomes(run(text, JUDGE))[1] for text in (FAIR, SPUN, WRONG)] == ["pass", "fail", "fail"]
    project.write("mine.py", "def score(prediction, gold): return True")
    assert outcomes(run(FAIR, "mine.py:score")) == ["pass", "pass"]


@pytest.mark.parametrize(
    ("before", "after", "status", "if_allowed"),
    [(FAIR, FAIR, 3, 0), (WRONG, FAIR, 3, 0), (FAIR, WRONG, 1, 1)],
)
def test_the_gate_gives_no_verdict_unless_a_figure_went_wrong(before, after, status, if_allowed):
    runs = run(after), run(before)
    gate = gate_agent(*runs)
    assert (gate.exit_status, gate_agent(*runs, allow_not_judged=True).exit_status) == (status, if_allowed)
    assert gate.not_judged == ["aum"] and [drop.cases for drop in gate.drops] == [1]
    assert [drop.tag for drop in gate.not_judged_drops if drop.fails] == (
        [None, "funds"] if status == 1 else []
    )
    assert "(1 case not judged)" in as_text(gate_card(gate))


def test_a_judges_calls_are_totalled_and_its_rubrics_must_suit(server):  # noqa: F811
    server.script = scoring(sees_spin)
    assert "1 made, 0 reused; 100 tokens in, 10 out" in as_text(scorecard(run(FAIR, JUDGE)))
    with pytest.raises(InputError, match="rubrics are for conversations"):
        run(WRONG, "rubric:tone@m")


def test_an_added_case_that_is_not_judged_holds_the_gate(project):
    run(FAIR, out="now.json")
    project.write("cases.jsonl", json.dumps(USERS))
    run(FAIR, out="before.json")
    words = ("agent", "gate", "--results", "now.json", "--baseline", "before.json")
    assert [project.run(*words, *more).returncode for more in ([], ["--allow-not-judged"])] == [3, 0]


def test_stored_results_of_format_1_open_whole():
    path = Path(__file__).with_name("data") / "results-format-1.json"
    stored, results = json.loads(path.read_text()), load_results(path)
    assert stored["format"] == 1 and stored["cases"][2]["attempts"][0]["outcome"] == "pass"
    assert outcomes(results) == ["pass", "fail", "pass", "pass", "not_judged", "fail"]
    answers = [attempt["response"]["answer"] for case in stored["cases"] for attempt in case["attempts"]]
    assert [attempt.response.answer for case in results.cases for attempt in case.attempts] == answers
    assert "0 of 2 passed, 1 not judged" in as_text(scorecard(results))
    assert gate_agent(path, path, allow_not_judged=True).passed


def test_the_grade_command(project):
    said = [("users", "417"), ("aum", FAIR), ("aum", {"rows": AUM["expected"]}), ("aum", WRONG)]
    lines = [json.dumps({"id": f"a{n}", "case_id": c, "answer": a}) for n, (c, a) in enumerate(said)]
    done = project.run("grade", ".", project.write("all.jsonl", "\n".join(lines)))
    assert [json.loads(line)["passed"] for line in done.stdout.splitlines()] == [True, None, None, False]
    assert done.returncode == 1 and "1 passed, 1 failed, 2 not judged" in done.stderr
    done = project.run("grade", ".", project.write("one.jsonl", lines[1]), "--show")
    assert done.returncode == 3 and done.stdout.startswith("NOT JUDGED") and "PASS" not in done.stdout
