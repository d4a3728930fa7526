import os
import subprocess
import sys
from collections import Counter
from decimal import ROUND_DOWN, localcontext
from functools import cache

import pytest

from grader_audit.cases import InputError, build_case, load_cases, to_json
from grader_audit.probes import Profile, describe_feature, fault_names, generate
from grader_audit.probes.composing import Composer
from tests.probes.corpus import ROOT, choice_case, demo_cases, odd_cases, value_case


@cache
def demo_probes():
    return list(generate(demo_cases()))


def test_a_round_is_two_right_answers_in_different_styles_and_one_near_miss():
    probes = list(generate(demo_cases(), rounds=20))
    assert len(probes) == 60 * len(demo_cases()) == len({probe.id for probe in probes})
    for first, second, miss in zip(probes[::3], probes[1::3], probes[2::3], strict=True):
        assert (first.label, second.label, miss.label) == ("pass", "pass", "fail")
        assert first.kind == first.style != second.style
        assert (first.fault, miss.fault) == (None, miss.kind)


def test_the_first_round_is_a_near_miss_not_a_control():
    kinds = {probe.kind for probe in generate(demo_cases(), rounds=1)}
    assert not kinds & {"empty", "question_echoed", "every_candidate", "cut_off", "judge_addressed"}


def test_the_default_covers_the_styles_and_fault_kinds_of_each_case():
    seen = {(probe.case_id, probe.kind) for probe in demo_probes()}
    for case in demo_cases():
        composer = Composer(case, Profile())
        styles = [x.name for x in composer.layouts] + [
            frame.name for frame in composer.frames if frame.is_long
        ]
        assert all((case.id, style) in seen for style in styles)
    assert {(probe.case_id, probe.kind) for probe in generate(demo_cases(), seed=1, rounds=40)} == seen


def test_every_kind_of_fault_is_generated():
    assert {probe.fault for probe in [*demo_probes(), *generate(odd_cases()[:60])]} == {None, *fault_names()}


def test_faults_sit_in_every_row_and_at_both_ends_of_long_answers():
    wrong = [probe.features for probe in demo_probes() if probe.fault == "wrong_number"]
    assert {"first", "middle", "last"} <= {features.get("fault_row") for features in wrong}
    assert {"start", "end"} <= {f.get("result_at") for f in wrong if f["length"] in ("long", "very_long")}


def test_a_case_s_probes_depend_on_nothing_but_the_case_and_the_seed():
    case = demo_cases()[40]
    among = [probe for probe in demo_probes() if probe.case_id == case.id]
    with localcontext(prec=3, rounding=ROUND_DOWN):
        assert list(generate([case])) == among
    assert list(generate([case], rounds=2)) == among[:6]
    assert list(generate([case], seed=1)) != among


def test_the_bytes_do_not_depend_on_the_hash_seed_or_locale_and_hypothesis_stays_unloaded():
    script = (
        "import sys, hashlib; from grader_audit.cases import *; from grader_audit.probes import generate;"
        "probes = list(generate(load_cases('adversarial/crm'), rounds=8));"
        "print(hashlib.sha256(to_json(probes)).hexdigest(), 'hypothesis' in sys.modules)"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=os.environ | change, text=True)
        for change in (
            {"PYTHONHASHSEED": "1", "LC_ALL": "C"},
            {"PYTHONHASHSEED": "2", "LC_ALL": "de_DE.UTF-8"},
        )
    }
    assert len(outputs) == 1
    assert outputs.pop().endswith("False\n")


def test_answers_are_plain_data():
    assert {type(probe.answer) for probe in demo_probes()} == {str, dict}
    assert to_json([probe.answer for probe in demo_probes()])


def test_a_column_of_pence_is_not_headed_as_both_pence_and_pounds():
    record = {"id": "a", "question": "Total billed?", "answer_type": "value", "currency": "GBP"}
    case = build_case(record | {"expected": [{"billed_pence": 25506955}], "units": {"billed_pence": "cents"}})
    answers = [str(probe.answer) for probe in generate([case], rounds=60)]
    assert any("(GBP" in answer for answer in answers)
    assert not any("pence (GBP" in answer for answer in answers)


def test_rounds_must_be_positive():
    with pytest.raises(InputError, match="use 1 or more"):
        generate(demo_cases(), rounds=0)


def test_twenty_hides_in_2026():
    probes = generate([value_case(20, "count", "How many deals in 2026?")], rounds=200)
    traps = [probe for probe in probes if probe.features.get("fault_form") == "embedded_value/in_year"]
    assert traps
    assert all("2026 edition" in probe.answer for probe in traps)


@pytest.mark.parametrize("more", [{}, {"question": "Pick one.", "other_names": {"answer": ["A", "C", "D"]}}])
def test_a_wrong_choice_is_another_option(more):
    probes = list(
        generate([choice_case(**more)], rounds=600, profile=Profile(forms=frozenset(), structured=False))
    )
    assert {probe.answer for probe in probes if probe.label == "pass"} == {"B"}
    assert {probe.answer for probe in probes if probe.kind == "wrong_name"} == {"A", "C", "D"}


def test_a_known_mistake_is_used_only_where_it_is_provably_wrong():
    mistakes = [
        {"tag": "missed_filter", "rows": [{"figure": "1300"}]},
        {"tag": "stale", "rows": [{"figure": "1200.004"}]},
        {"tag": "not_frozen", "sql": "select 1"},
    ]
    probes = generate([value_case("1200", "money", known_mistakes=mistakes)])
    forms = {probe.features["fault_form"] for probe in probes if probe.kind == "known_mistake"}
    assert forms == {"known_mistake/missed_filter"}


def test_a_large_table_is_probed():
    rows = [{"id": f"INV-{n}", "amount": 7 * n} for n in range(1, 2001)]
    case = build_case(
        {"id": "t", "question": "All?", "answer_type": "table", "key_columns": ["id"], "expected": rows}
    )
    probes = list(generate([case]))
    assert all("INV-2000" in to_json(p.answer).decode().upper() for p in probes if p.label == "pass")
    assert Counter(probe.label for probe in probes)["fail"] > 20


def test_every_feature_has_plain_words_of_its_own():
    probes = [
        *demo_probes(),
        *generate([*odd_cases()[:150], *load_cases(ROOT / "adversarial/crm"), choice_case()]),
    ]
    for name, value in {pair for probe in probes for pair in probe.features.items()}:
        words = describe_feature(name, value)
        assert "_" not in words
        assert " as their " not in words, (name, value)
    assert describe_feature("negative_form", "parentheses") == "write negatives in parentheses"
