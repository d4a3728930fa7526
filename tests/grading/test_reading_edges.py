"""Text at the edges of what the reader expects."""

import pytest

from grader_audit.cases import build_case
from grader_audit.grading import grade

CASE = build_case(
    {"id": "orders", "question": "How many orders?", "answer_type": "value", "expected": [{"orders": 42}]}
)


@pytest.mark.parametrize(
    "ending",
    ["\n•", "\n\nPi is three point " + "one " * 5000, " It is so." * 3000 + " It took 5 ms."],
    ids=["an empty last bullet", "endless decimals in words", "a paragraph deeper than the stack"],
)
def test_an_odd_ending_leaves_the_verdict_alone(ending):
    assert grade(CASE, "There were 42 orders." + ending).passed
    assert not grade(CASE, "There were 43 orders." + ending).passed
