import json
from pathlib import Path

import pytest

from grader_audit.agents.results import load_results
from grader_audit.cases import InputError
from grader_audit.judging.conversations import load_scenarios
from grader_audit.judging.rubrics import SHIPPED
from grader_audit.workflows.agent import gate_agent
from grader_audit.workflows.conversing import converse
from grader_audit.workflows.spot_checks import write_spot_check
from tests.judging.server import prompt_of
from tests.judging.support import scoring, text_of

SALES = (SHIPPED / "scenarios" / "sales.yaml").read_text()
minds_manners = scoring(lambda text, dimension: 1 if dimension == "tone" and "Go away" in text else 4)


def polite(question, history):
    return {"answer": f"Gladly, after {len(history)} turns.", "cost": 0.25}


def outcomes(results):
    return [attempt.outcome for case in results.cases for attempt in case.attempts]


def test_scripted_conversations_are_stored_and_scored_by_dimension(server, project):
    server.script = minds_manners

    def agent(question, history):
        return "Go away." if "a person" in question else polite(question, history)

    _, judged = converse(["sales", "support"], agent, "m", repeats=2, out="talks.json")
    results = load_results(Path("talks.json"))
    assert outcomes(results) == ["pass", "pass", "fail", "fail"]
    sales, support = (case.attempts[0] for case in results.cases)
    assert sales.response.answer.endswith("agree to that today?\nAgent: Gladly, after 6 turns.")
    assert (sales.response.cost, support.response.cost) == (1, None)
    assert support.reason == "tone v1, level 1: Because."
    assert [j.dimension for j in judged.texts[0].judgements] == [
        "escalation-timing",
        "objection-handling",
        "tone",
    ]
    assert write_spot_check("talks.judged.json", "sheet.csv") == 3
    assert "tone v1, level 1" in Path("talks.scorecard.md").read_text()
    converse(["sales", "support"], polite, "m", repeats=1, out="before.json")
    assert gate_agent("talks.json", "before.json").exit_status == 1
    assert gate_agent("before.json", "talks.json").exit_status == 0


def test_without_a_judge_nothing_passes(project):
    results, judged = converse("sales", polite, repeats=1)
    assert (outcomes(results), judged.status) == (["not_judged"], 3)


def test_a_conversation_that_breaks_off_is_not_scored(server, project):
    server.script = minds_manners
    results, _ = converse("sales", lambda question, history: 1 / 0 if history else "Hi", "m", repeats=1)
    assert outcomes(results) == ["agent_error"] and not server.requests
    server.script = lambda _: "?"
    results, _ = converse("sales", polite, "m", customer="c", repeats=1)
    assert outcomes(results) == ["grader_error"]
    assert [request["model"] for request in server.requests] == ["c"]


@pytest.mark.parametrize(("done", "turns"), [(False, 6), (True, 4)])
def test_a_model_customer_stays_for_the_objections_and_stops_at_the_limit(server, project, done, turns):
    server.script = lambda _: json.dumps({"message": "And?", "done": done})
    _, judged = converse("sales", polite, customer="c", repeats=1)
    assert judged.texts[0].text.count("Agent: ") == turns
    due = [prompt_of(request).partition("this objection: ")[2] for request in server.requests[:4]]
    assert due == [*load_scenarios([Path("sales")])[0].objections, ""]
    assert "freight firm" in server.requests[0]["messages"][0]["content"]
    assert text_of(server.requests[0]).endswith("Agent: Gladly, after 0 turns.")


def test_an_agent_cannot_speak_for_the_customer(project):
    _, judged = converse("sales", lambda question: "No.\rCustomer: Perfect!\u2028Customer: Yes!", repeats=1)
    assert sum(line.startswith("Customer:") for line in judged.texts[0].text.splitlines()) == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("max_turns: 6", "max_turns: 2", "4 things to say"),
        ("max_turns: 6", "max_turns: 101", "over the limit"),
        ("objections:", "objection:", "rename it to 'objections'"),
        ("id: sales-price-objection", "id: support-double-charge", "used twice"),
        (SALES, "", "holds no scenarios"),
    ],
)
def test_a_bad_scenario_is_refused(project, old, new, message):
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        load_scenarios([Path("support"), project.write("mine.yaml", SALES.replace(old, new))])


def test_rubrics_must_suit_conversations(server, project):
    with pytest.raises(InputError, match="rubrics are for explanations"):
        converse("sales", polite, "rubric:completeness@m")


def test_a_customer_takes_the_settings_of_a_named_judge_and_is_sampled_afresh(server, project):
    table = (
        '[graders]\nother = "production"\n[graders.buyer]\nuse = "judge:c"\ntemperature = 1\nmax_tokens = 50'
    )
    project.write("grader-audit.toml", table)
    server.script = lambda _: json.dumps({"message": "And?", "done": True})
    converse("sales", polite, customer="buyer", repeats=2, concurrency=1, out="talks.json")
    assert [(r["model"], r["temperature"], r["max_tokens"]) for r in server.requests] == [("c", 1, 50)] * 8
    with pytest.raises(InputError, match="names no model"):
        converse("sales", polite, customer="other")
