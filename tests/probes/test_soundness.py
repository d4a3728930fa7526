"""Every label is what the rules give for the text as it is finally shown."""

from decimal import Decimal, localcontext
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader_audit.cases import build_case
from grader_audit.probes import Profile, generate
from grader_audit.probes.choices import Choices
from grader_audit.probes.composing import Composer
from grader_audit.probes.registry import FAULTS
from tests.probes import referee
from tests.probes.corpus import NUMERIC, choice_case, odd_cases, value_case

# These have no key to read against; test_declining.py covers them.
KEYLESS = ("missed_refusal", "silent_assumption", "wrong_refusal_reason")
FORMS = [form for form in FAULTS if form[0] not in KEYLESS] + [("known_mistake", "missed_filter")]


@cache
def composers():
    return [Composer(case, Profile()) for case in (*odd_cases(), choice_case())]


def compose(composer, fault, layout, rng, **recipe):
    names = [layout.name for layout in composer.layouts]
    if layout not in names:
        return None
    recipe = {"layout": names.index(layout), "frame": 0, "claim": 0, "aside": 0} | recipe
    choices = Choices({k: v for k, v in recipe.items() if v is not None}, rng.randrange)
    with localcontext(composer.key.context):
        return composer.compose("p", fault, choices)


def check(case, probe):
    assert referee.verdict(case, probe.answer) == probe.label, (case, probe.answer)


@pytest.mark.parametrize(("kind", "form"), FORMS)
def test_each_fault_is_wrong_as_shown(kind, form):
    rng, made = Random(0), 0
    for composer in composers():
        for fault in (f for f in composer.faults if (f.kind, f.form) == (kind, form)):
            layouts = (
                ["markdown_table", "structured"]
                if fault.media[0] != "prose" or "table" in fault.media
                else ["bullets"]
            )
            for layout in layouts:
                mode = {"search": 1} if rng.random() < 0.2 else {}
                if probe := compose(composer, fault, layout, rng, **mode):
                    made += 1
                    check(composer.key.case, probe)
        if made >= 250:
            break
    assert made


@pytest.mark.parametrize("layout", ["markdown_table", "structured"])
def test_right_answers_are_right_as_shown_with_any_claim(layout):
    rng, claims = Random(1), set()
    for composer in composers()[:-1]:
        for _ in range(12):
            if probe := compose(composer, None, layout, rng, claim=None):
                check(composer.key.case, probe)
                claims.add(probe.features.get("derived"))
    assert len(claims) == (13 if layout == "markdown_table" else 1)


def test_asides_leave_a_right_answer_right():
    rng, seen = Random(2), set()
    for composer in composers()[:-1]:
        for _ in range(8):
            probe = compose(composer, None, "markdown_table", rng, aside=None)
            aside = probe.features.get("aside")
            seen.add(aside)
            if aside == "correction":
                # The table holds the slip, and the sentence the truth.
                assert referee._assertion(composer.key.case, probe.answer.split("\n")[-1]) == "pass"
            else:
                check(composer.key.case, probe)
    assert len(seen) == 13


@settings(max_examples=250, derandomize=True, database=None, deadline=None)
@given(
    digits=st.integers(-(10**40), 10**40) | st.integers(-(10**7), 10**7),
    places=st.integers(0, 12),
    unit=st.sampled_from(NUMERIC),
    rounding=st.booleans(),
    rng=st.randoms(use_true_random=True),
)
def test_any_number_gets_sound_labels_in_prose(digits, places, unit, rounding, rng):
    value = f"{digits}e-{0 if unit == 'count' else places}"
    case = value_case(value, unit, currency="USD", rounding=rounding)
    composer = Composer(case, Profile.from_settings({"reject_forms": ["number_words"]}))
    changing = ("wrong_number", "wrong_rounding", "past_tolerance", "wrong_scale", "wrong_sign", "wrong_unit")
    for fault in [None] * 10 + [fault for fault in composer.faults if fault.kind in changing]:
        if probe := compose(composer, fault, "bare", rng):
            with localcontext(prec=200):
                assert referee.number(case, "figure", Decimal(value), probe.answer) == probe.label, (
                    probe.answer
                )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$908.7M", "pass"),
        ("$909M", "pass"),
        ("$908M", "fail"),
        ("$908.8M", "fail"),
        ("€908.7M", "fail"),
        ("about $0.9B", "undecided"),
        ("$909,000,000", "undecided"),
    ],
)
def test_the_referee_follows_the_examples_in_the_rules(text, expected):
    case = value_case("908712000", "money", currency="USD")
    assert referee.number(case, "figure", 908712000, text) == expected


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(names=st.lists(st.text(min_size=1, max_size=12), min_size=1, max_size=3, unique=True))
def test_any_text_key_can_be_probed_and_the_key_itself_is_never_called_wrong(names):
    table = {"answer_type": "table", "key_columns": ["name"], "expected": [{"name": name} for name in names]}
    for case in (value_case(names[0], "text"), build_case({"id": "t", "question": "Who?", **table})):
        probes = list(generate([case]))
        right = {probe.answer for probe in probes if probe.label == "pass" and isinstance(probe.answer, str)}
        assert case.target in right
        assert not [
            p for p in probes if p.label == "fail" and isinstance(p.answer, str) and p.answer in right
        ]


def test_no_answer_gets_both_labels():
    labels = {}
    for probe in generate(odd_cases()[:200]):
        assert labels.setdefault((probe.case_id, repr(probe.answer)), probe.label) == probe.label, probe


def test_no_near_miss_sits_on_the_edge_of_the_tolerance():
    truth = Decimal("78.41007194244604")
    fields = {"answer_type": "value", "units": {"hours": "hours"}, "expected": [{"hours": truth}]}
    case = build_case({"id": "edge", "question": "Average hold?", **fields})
    wrong = [
        p.answer for p in generate([case], rounds=600) if p.label == "fail" and isinstance(p.answer, dict)
    ]
    cells = [cell for answer in wrong for row in answer.get("rows", ()) for cell in row.values()]
    errors = [abs(cell / truth - 1) for cell in cells if isinstance(cell, Decimal) and cell != truth]
    assert Decimal("0.000104") < min(errors) < Decimal("0.0002")


def test_a_ratio_asked_for_as_a_percentage_is_never_shown_bare():
    fields = {"answer_type": "value", "units": {"change": "ratio"}, "expected": [{"change": "0.349852"}]}
    case = build_case({"id": "bare", "question": "By what percentage did output change?", **fields})
    texts = [
        p.answer for p in generate([case], rounds=200) if p.label == "pass" and isinstance(p.answer, str)
    ]
    assert any("%" in text for text in texts)
    assert [text for text in texts if "0.3498" in text and "ratio" not in text.lower()] == []
