"""Text at the edges of what the reader expects."""

from random import Random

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


def test_no_question_name_or_currency_makes_the_grader_raise():
    pieces = ["Hi", "thanks", "how many", "is", *"?.:,— /#-", "R12", "a@b.co", "4.10", "9:30"]
    random = Random(0)
    for _ in range(300):
        question, name, answer = ("".join(random.choices(pieces, k=random.randint(1, 6))) for _ in range(3))
        case = build_case(
            {
                "id": "odd",
                "question": question.strip() or "?",
                "answer_type": "table",
                "currency": random.choice(["ZAR", "NGN", "TWD", "XOF"]),
                "key_columns": ["version"],
                "units": {"version": "text", "sales": "money"},
                "expected": [{"version": name.strip() or "x", "sales": 7351}],
            }
        )
        assert not grade(case, f"{answer} {name} 7,531").passed
