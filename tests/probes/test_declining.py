"""Refusals and ambiguous questions."""

import re

import pytest

from grader_audit.cases import REFUSAL_REASONS, build_case
from grader_audit.probes import generate
from grader_audit.probes.styles.declining import REASONS


def probes_of(**record):
    return list(generate([build_case({"id": "c", **record})], rounds=300))


def reasons_given(answer):
    text = str(answer).lower().replace("’", "'")
    return {name for name, wordings in REASONS.items() if any(w.lower() in text for w in (name, *wordings))}


@pytest.mark.parametrize("reason", REFUSAL_REASONS)
def test_a_refusal_passes_only_with_its_own_reason_and_no_answer(reason):
    probes = probes_of(question="Final revenue?", answer_type="refusal", refusal_reason=reason)
    for probe in probes:
        answers = re.search(r"(you asked for is|your question is|answer is|It's) \$", str(probe.answer))
        is_right = reasons_given(probe.answer) == {reason} and not answers
        assert is_right == (probe.label == "pass"), probe
    assert len({str(probe.answer) for probe in probes if probe.label == "pass"}) > 400


@pytest.mark.parametrize(
    ("question", "word"),
    [("Who's our best rep?", '"best"'), ("How much has Kim sold?", '"Kim"'), ("Are sales up?", '"up"')],
)
def test_only_right_answers_take_up_the_vague_word(question, word):
    probes = probes_of(question=question, answer_type="ambiguous")
    assert all((word in str(probe.answer)) == (probe.label == "pass") for probe in probes)
    assert {"stated_reading", "clarifying_question"} <= {probe.kind for probe in probes}


def test_no_reading_is_stated_where_no_word_is_plainly_vague():
    probes = probes_of(question="What was the March number?", answer_type="ambiguous")
    layouts = {probe.features["layout"] for probe in probes if probe.label == "pass"}
    assert layouts == {"clarifying_question", "clarifying_request", "offered_readings"}
