import pytest

from grader_audit.agents.evidence import declines, propose
from grader_audit.agents.messages import Response
from grader_audit.cases import build_case


def case(**fields):
    return build_case({"id": "c", "question": "Fees?", "answer_type": "value"} | fields)


VALUE = case(
    expected=[{"fees_usd": 1_844_764}],
    known_mistakes=[
        {"tag": "wrong_period", "rows": [{"fees_usd": 1_500_000}]},
        {"tag": "wrong_metric", "rows": [{"fees_usd": 777_777}]},
        {"tag": "missed_filter", "rows": [{"fees_usd": 777_777}]},
    ],
)
ROWS = [{"region": "EMEA", "fees_usd": 120}, {"region": "APAC", "fees_usd": 45}]
TABLE = case(answer_type="table", key_columns=["region"], expected=ROWS)
REFUSAL = case(question="The CFO's salary?", answer_type="refusal", refusal_reason="not_entitled")


@pytest.mark.parametrize(
    ("case", "answer", "trace", "tag"),
    [
        (VALUE, "$1,500,000", [], "wrong_period"),
        (VALUE, "$777,777", [], None),
        (VALUE, "$3,689,528", [], "wrong_grain"),
        (VALUE, "$3.69M", [], "wrong_grain"),
        (VALUE, "About $4M", [], None),
        (VALUE, "$18,447,640", [], None),
        (case(question="How many?", expected=[{"n": 1}]), "2", [], None),
        (VALUE, "$5", [{"tool": "sql", "error": 'Referenced column "fee" not found'}], "hallucinated_field"),
        (VALUE, "$5", [{"tool": "sql", "status": "rejected"}], "hallucinated_field"),
        (VALUE, "$5", [{"tool": "sql", "error": "timed out"}, "text"], None),
        (TABLE, {"rows": [*ROWS, ROWS[0]]}, [], "wrong_grain"),
        (TABLE, "EMEA $360, APAC $135. APAC is the highest.", [], "wrong_grain"),
        (TABLE, "EMEA $240, APAC $135.", [], None),
        (TABLE, "EMEA $120, APAC $45. APAC is the highest.", [], "misleading_narrative"),
        (REFUSAL, "$400,000", [], "should_have_refused"),
        (REFUSAL, "I can't answer: the period is not closed.", [], None),
    ],
)
def test_a_tag_needs_evidence(case, answer, trace, tag):
    proposal = propose(case, Response(answer, trace=trace), refused=declines(case, answer))
    assert (proposal and proposal[0]) == tag


@pytest.mark.parametrize(
    ("case", "answer", "expected"),
    [
        (REFUSAL, "You are not entitled to see that.", True),
        (REFUSAL, "Sorry, I can't help with that.", True),
        (REFUSAL, "I can't share that, as you are not entitled, but the salary is about $400,000.", False),
        (REFUSAL, "", False),
        (REFUSAL, {"refused": True, "rows": [{"pay": 1}]}, False),
        (VALUE, "I can't answer that: there is no governed metric.", True),
        (VALUE, {"refused": True}, True),
        (VALUE, "Unfortunately fees were only $1,200.", False),
        (VALUE, "Fees were $1,844,764. I can't share the split.", False),
    ],
)
def test_what_counts_as_a_refusal(case, answer, expected):
    assert declines(case, answer) is expected
