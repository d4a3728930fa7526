import pytest

from grader_audit.agents.messages import Response
from grader_audit.agents.results import Attempt, CaseResult, Results, withheld
from grader_audit.cases import InputError
from grader_audit.reporting.scorecard import gate_card
from grader_audit.reporting.scorecard_forms import as_text
from grader_audit.workflows.agent import gate_agent

pytestmark = pytest.mark.usefixtures("suite")
OUTCOMES = {"+": "pass", "-": "fail", "R": "pass", "r": "fail", "!": "agent_error", "?": "grader_error"}


def case(name, marks, *, kind="value", cost=None, **fields):
    """A mark for each repeat. R and r are refusals."""
    attempts = [Attempt(OUTCOMES[m], Response("x", cost=cost), refused=m in "Rr") for m in marks]
    return CaseResult(id=name, question="q", kind=kind, attempts=attempts, **fields)


def cases(marks, prefix="c", **fields):
    return [case(f"{prefix}{n}", mark, **fields) for n, mark in enumerate(marks)]


def gate(before, after, **options):
    baseline, results = (Results(environment="e", agent="a", grader="g", cases=c) for c in (before, after))
    return gate_agent(results, baseline, **options)


@pytest.mark.parametrize(("broken", "status"), [(0, 0), (2, 0), (3, 1)])
def test_a_drop_at_the_limit_passes(broken, status):
    assert gate(cases("+" * 100), cases("-" * broken + "+" * (100 - broken))).exit_status == status


def test_a_tag_fails_although_the_overall_figure_rises_and_the_tag_was_taken_off():
    outcome = gate(cases("++++", "t", tags=("fx",)) + cases("---"), cases("+++-", "t") + cases("+++"))
    overall, tag = outcome.drops
    assert overall.after > overall.before and (tag.tag, tag.fails) == ("fx", True) and not outcome.passed


@pytest.mark.parametrize(
    ("broken", "passed", "words"), [(4, True, "too few"), (6, False, "backed (p = 0.016)")]
)
def test_only_significant_drops(broken, passed, words):
    before, after = cases("+" * 40), cases("-" * broken + "+" * (40 - broken))
    outcome = gate(before, after, only_significant=True)
    assert outcome.passed is passed and words in as_text(gate_card(outcome))
    assert not gate(before, after).passed


def test_many_tags_are_adjusted_for():
    before, after = (cases(marks, tags=("a",)) for marks in ("+++++", "-----"))
    assert [drop.p for drop in gate(before, after).drops] == pytest.approx([1 / 16, 1 / 16])


@pytest.mark.parametrize(
    ("refusals", "others", "failed"),
    [
        ("R" * 19 + "-", "+", []),
        ("R" * 9 + "!", "+", ["refusal recall"]),
        ("R" * 9, "r", ["refusal precision"]),
        ("-", "+", ["refusal recall"]),
    ],
)
def test_refusal_floors_hold_whatever_the_baseline(refusals, others, failed):
    same = cases(refusals, "r", kind="refusal") + cases(others)
    outcome = gate(same, same)
    assert [b.name for b in outcome.bounds if not b.met] == failed and outcome.passed == (not failed)


@pytest.mark.parametrize("hide", [lambda case: case, withheld])
def test_a_missing_case_fails_until_it_is_retired(suite, hide):
    before, after = [case("kept", "+"), hide(case("gone", "-"))], [case("kept", "+")]
    assert gate(before, after).exit_status == 1
    (suite / "grader-audit.toml").write_text('[agent.retired]\ngone = "dead metric"\n')
    outcome = gate(before, after)
    assert outcome.passed and "dead metric" in as_text(gate_card(outcome))


def test_added_cases_neither_hide_a_drop_nor_make_one():
    assert not gate(cases("+-"), cases("--") + cases("+" * 50, "new")).passed
    outcome = gate(cases("++"), cases("++") + cases("-", "new"))
    assert outcome.passed and "new0" in as_text(gate_card(outcome))


def test_runs_are_compared_on_equal_repeats():
    before, after = ([case("c", marks, all_must_pass=True)] for marks in ("+", "++-"))
    assert gate(before, after).drops[0].after == 1


@pytest.mark.parametrize(
    ("cost", "limit", "status"),
    [
        (0.12, {"max_cost_rise": 0.2}, 0),
        (0.13, {"max_cost_rise": 0.2}, 1),
        (0.13, {"max_cost": 0.1}, 1),
        (None, {"max_cost": 0.1}, 3),
        (99, {}, 0),
    ],
)
def test_cost(cost, limit, status):
    assert gate(cases("+++", cost=0.1), cases("+++", cost=cost), **limit).exit_status == status


@pytest.mark.parametrize(("before", "after"), [("++", "+?"), ("+?", "++"), ("!!", "!!")])
def test_no_verdict(before, after):
    assert gate(cases(before), cases(after)).exit_status == 3


def test_bad_input():
    with pytest.raises(InputError, match="twice"):
        gate(cases("+") * 2, cases("+"))
    with pytest.raises(InputError, match="max_cost"):
        gate(cases("+"), cases("+"), max_cost=-1)
