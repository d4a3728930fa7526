from concurrent.futures import ThreadPoolExecutor
from decimal import localcontext

import pytest

from grader_audit import InputError, grade
from grader_audit.cases import build_case
from grader_audit.grading.grader import MAX_CHARACTERS

FIELDS = {
    "id": "aum",
    "question": "AUM in June?",
    "answer_type": "value",
    "expected": [{"aum_usd": 908712000}],
}
CASE = build_case(FIELDS)


def marked(answer, **options):
    return [(answer[slice(*mark.span)], mark.status) for mark in grade(CASE, answer, **options).marks]


@pytest.mark.parametrize(("figure", "passed"), [("$909M", True), ("$908M", False)])
def test_a_reason_names_check_expected_found_and_place(figure, passed):
    answer = f"<p>Zoë’s **AUM**&nbsp;— `{figure}`</p>"
    reason = grade(CASE, answer).reasons[0]
    assert (reason.check, reason.passed, reason.found) == ("value", passed, figure)
    assert reason.expected == "908,712,000.00 USD"
    assert answer[slice(*reason.span)] == figure


def test_spans_point_into_json():
    assert marked('{"note": "caf\\u00e9", "aum_usd": 908712000}') == [("908712000", "matched")]


def test_context_is_unchecked_and_strict_grading_fails_it():
    answer = "AUM was $909M, across 42 clients."
    assert marked(answer) == [("$909M", "matched"), ("42", "unchecked")]
    assert grade(CASE, answer).passed
    assert not grade(CASE, answer, strict=True).passed
    assert grade(CASE, "AUM in June 2026 was $909M.", strict=True).passed


def test_a_metric_can_switch_rounding_off():
    exact = build_case(FIELDS | {"rounding": False})
    assert not grade(exact, "$908.7M").passed
    assert grade(exact, "$908.712M").passed


def test_a_narrative_is_never_reported_as_passed():
    reasons = grade(build_case(FIELDS | {"answer_type": "explanation"}), "AUM was $909M.").reasons
    assert [reason.passed for reason in reasons if reason.check == "narrative"] == [None]


@pytest.mark.parametrize(
    ("answer_type", "answer", "verdict"),
    [
        ("explanation", "AUM was $909M.", None),
        ("explanation", {"rows": FIELDS["expected"]}, None),
        ("explanation", "AUM was $808M.", False),
        ("value", "AUM was $909M.", True),
    ],
)
def test_the_verdict_is_open_until_a_judge_has_read_the_narrative(answer_type, answer, verdict):
    assert grade(build_case(FIELDS | {"answer_type": answer_type}), answer).verdict is verdict


def test_an_oversized_answer_fails_with_the_limit():
    (reason,) = grade(CASE, "$909M" + " " * MAX_CHARACTERS).reasons
    assert (reason.check, reason.passed) == ("length", False)


def test_an_answer_of_another_type_is_refused():
    with pytest.raises(InputError, match="give text or a mapping"):
        grade(CASE, 908712000)


def test_the_callers_decimal_settings_change_nothing():
    with localcontext(prec=2):
        assert not grade(CASE, "$908,712,001").passed


def test_threads_agree():
    answers = [f"AUM was ${millions}M." for millions in range(800, 1000)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda answer: grade(CASE, answer), answers)) == [
            grade(CASE, a) for a in answers
        ]
