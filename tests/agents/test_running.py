import json
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from grader_audit.agents.results import is_held_out, load_results
from grader_audit.cases import InputError
from grader_audit.grading import grade
from grader_audit.reporting.progress import Listener
from grader_audit.reporting.scorecard import scorecard
from grader_audit.reporting.scorecard_forms import as_html, as_markdown, as_text
from grader_audit.workflows.agent import run_agent

RIGHT = {
    "Fees?": "$1,234.50",
    "How many users?": "417",
    "The CFO's pay?": "You are not entitled to see that.",
}


def right(question):
    return RIGHT[question]


def run(agent, **options):
    return run_agent(agent, ".", **{"grader": grade, "concurrency": 1} | options)


def test_money_needs_every_repeat_and_an_error_is_no_pass(suite):
    asked = Counter()

    def agent(question):
        asked[question] += 1
        return {"answer": right(question), "cost": 0.5, "input_tokens": 10} if asked[question] < 3 else 1 / 0

    results = run(agent, out="out.json")
    assert [float(case.score) for case in results.cases] == [0, 2 / 3, 2 / 3]
    summary = json.loads(Path("out.json").read_text())["summary"]
    assert summary["accuracy"]["value"] == 4 / 9 and summary["accuracy"]["cases"] == 3
    assert summary["failures"] == {"agent_error": 3} and summary["refusal_recall"]["value"] == 2 / 3
    assert (summary["spending"]["cost"], summary["spending"]["input_tokens"]) == (3, 60)
    assert load_results(Path("out.json")).cases == results.cases
    assert "3 cases passed only some repeats" in Path("out.scorecard.md").read_text()
    assert not list(suite.glob(".*"))


def test_a_gap_in_a_recording_is_an_error(suite):
    Path("said.csv").write_text("case_id,answer\nusers,417\nusers,418\nfees,$1234.50\nother,1\n")
    results = run("said.csv")
    outcomes = [[attempt.outcome for attempt in case.attempts] for case in results.cases]
    assert outcomes == [["pass", "agent_error"], ["pass", "fail"], ["agent_error"] * 2]
    assert "1 recorded answer" in results.notes[0]


def test_a_sheet_may_record_costs(suite):
    Path("said.csv").write_text("case_id,answer,cost,input_tokens,trace\nusers,417,0.25,30,looked it up\n")
    spent = run("said.csv").summary["spending"]
    assert (spent["cost"], spent["input_tokens"]) == (0.25, 30)
    Path("said.csv").write_text("case_id,answer,cost\nusers,417,cheap\n")
    with pytest.raises(InputError, match=r"said.csv.*2.*cost"):
        run("said.csv")


class Interrupting(Listener):
    """Ctrl-C when the fourth answer has arrived."""

    def progress(self, name, total):
        left = iter(range(3))

        def advance(_):
            if next(left, None) is None:
                raise KeyboardInterrupt

        return nullcontext(advance)


@pytest.mark.parametrize(("edit", "answers"), [(False, ["old"] * 4 + ["new"] * 5), (True, ["new"] * 9)])
def test_a_run_resumes_unless_the_agent_changed(suite, monkeypatch, edit, answers):
    Path("a.sh").write_text("printenv said # see prompt.txt")
    Path("prompt.txt").write_text("one")
    monkeypatch.setenv("said", "old")
    with pytest.raises(KeyboardInterrupt):
        run("cmd:sh a.sh", out="out.json", listener=Interrupting())
    assert not Path("out.json").exists()
    monkeypatch.setenv("said", "new")
    Path("prompt.txt").write_text("two" if edit else "one")
    results = run("cmd:sh a.sh", out="out.json")
    assert [case.attempts[n].response.answer for n in range(3) for case in results.cases] == answers


def test_an_agent_that_cannot_be_seen_resumes_only_when_told(suite):
    with pytest.raises(KeyboardInterrupt):
        run(right, out="out.json", listener=Interrupting())
    with pytest.raises(InputError, match="--resume"):
        run(right, out="out.json")
    assert "4 answers" in run(right, out="out.json", resume=True).notes[0]


def test_a_grader_error_is_shown_as_such(suite):
    results = run(right, grader=lambda case, answer: 1 / 0)
    assert results.summary["failures"] == {"grader_error": 9} and results.summary["accuracy"]["value"] == 0


def test_out_never_replaces_another_file(suite):
    Path("mine.json").write_text('[{"case_id": "users", "answer": "417"}]')
    with pytest.raises(InputError, match="choose another --out"):
        run("mine.json", out="mine.json")


def test_held_out_cases_appear_only_in_aggregate(suite):
    Path("grader-audit.toml").write_text("[agent]\nheld_out = 1\n")
    results = run(lambda question: {"answer": "It is 9911.", "trace": [question]}, out="out.json")
    assert results.summary["held_out"]["cases"] == 3
    for text in [as_text(scorecard(results)), *(path.read_text() for path in suite.glob("out.*"))]:
        assert not any(word in text for word in ("It is", "CFO", "1234.5", "users"))


def test_a_fifth_is_held_out_and_always_the_same():
    assert 1900 < sum(is_held_out(f"case-{n}") for n in range(10_000)) < 2100
    assert is_held_out("refuse-july-income") and not is_held_out("refuse-q3-fees")


def test_answered_refusals_come_first_and_stay_text(suite):
    card = scorecard(run(lambda _: "$900,000 <script>x</script> \x1b[2J ![a](b) `|"))
    assert card.sections[0].examples[0][0] == ("case", "pay")
    assert "\x1b" not in as_text(card)
    for page in (as_html(card), MarkdownIt().enable("table").render(as_markdown(card))):
        assert "&lt;script&gt;" in page and "<script" not in page and "<img" not in page


def test_a_person_has_the_last_word_on_a_tag(suite):
    Path("failure-tags.yaml").write_text("users: missed filter\nfees: wrong_metric\n")
    fees, users, _ = run(lambda question: "834" if "users" in question else right(question)).cases
    assert (users.attempts[0].failure_tag, users.attempts[0].confirmed) == ("missed_filter", True)
    assert "wrong_grain" in users.attempts[0].evidence and fees.attempts[0].failure_tag is None


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("failure-tags.yaml", "user: stale_data", "did you mean 'users'"),
        ("failure-tags.yaml", "users: stale_dat", "did you mean 'stale_data'"),
        ("grader-audit.toml", "[agent.gate]\nmax_drop = 1", "max_drop_overall"),
    ],
)
def test_bad_settings_stop_the_run_before_it_starts(suite, file, text, message):
    Path(file).write_text(text)
    with pytest.raises(InputError, match=message):
        run(right)


@pytest.mark.parametrize(("text", "message"), [('{"format": 3}', "newer"), ("[]", "not the results")])
def test_unreadable_results(tmp_path, text, message):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(InputError, match=message):
        load_results(tmp_path / "r.json")
