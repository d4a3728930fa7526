import re
from decimal import Decimal

import pytest

from grader_audit.cases import InputError
from grader_audit.probes import FORMS, Profile, fault_names, generate
from tests.probes.corpus import all_cases, demo_cases, value_case

# What would betray each form in a probe's features.
SIGNS = {
    "prose": ("layout", {"sentence", "paragraph", "labelled", "apology"}),
    "lists": ("layout", {"bullets", "numbered", "nested"}),
    "tables": ("layout", {"markdown_table", "html_table", "pivot_table"}),
    "data": ("layout", {"csv", "json", "json_refusal"}),
    "markup": ("frame", {"chat"}),
    "long": ("frame", {"report", "notebook", "reasoning", "email"}),
    "context": ("aside", {"set_apart", "other_quantity", "negation"}),
    "derived": ("derived", {"total", "total_row", "highest"}),
    "corrections": ("aside", {"correction"}),
    "row_order": ("row_order", {"changed", "ties_swapped"}),
    "grouping": ("grouping", {"commas"}),
    "locale_numbers": ("grouping", {"spaces", "apostrophes", "decimal_comma"}),
    "padding": ("number_form", {"padded"}),
    "scales": ("number_form", {"scale_suffix", "scale_word", "scale_in_heading", "asked"}),
    "number_words": ("number_form", {"words"}),
    "units": ("unit_form", {"cents"}),
    "conversions": ("conversion", {"money", "percent", "bps", "duration"}),
    "accounting": ("negative_form", {"parentheses"}),
    "negative_words": ("negative_form", {"word_loss", "word_minus", "word_decrease", "word_negative"}),
    "unicode": ("negative_form", {"unicode_minus", "en_dash"}),
    "dates": ("date_form", {"month_name", "no_year", "quarter_first"}),
    "names": ("name_form", {"alias", "lower_case"}),
    "synonyms": ("null_form", {"n/a", "dash", "unknown"}),
}


def right_probes(cases, **settings):
    probes = generate(cases, profile=Profile.from_settings(settings), rounds=3)
    return [probe for probe in probes if probe.label == "pass"]


@pytest.fixture(scope="module")
def unlimited():
    return right_probes(demo_cases())


@pytest.mark.parametrize("form", FORMS)
def test_a_rejected_form_is_not_probed(form, unlimited):
    name, values = SIGNS[form]
    assert any(probe.features.get(name) in values for probe in unlimited)
    assert not [p for p in right_probes(demo_cases(), reject_forms=[form]) if p.features.get(name) in values]


def test_an_exact_match_grader_is_flawless_under_the_strictest_profile():
    profile = Profile.from_settings(
        {"forms": [], "rounding": False, "structured": False, "answer_types": ["value", "table"]}
    )
    targets = {case.id: case.target for case in all_cases()}
    probes = list(generate(all_cases(), profile=profile))
    assert len(probes) > 10_000
    assert not [p for p in probes if (p.answer == targets[p.case_id]) != (p.label == "pass")]


def test_without_rounding_a_rounded_figure_is_neither_right_nor_wrong():
    case = value_case("908712345.67", "money", currency="USD")
    text = [str(p.answer) for p in generate([case], rounds=200, profile=Profile(rounding=False))]
    assert not [answer for answer in text if re.search(r"909 ?[Mm]|908\.7 ?[Mm]", answer)]
    assert any("$909M" in str(probe.answer) for probe in generate([case], rounds=200))


def test_wrong_numbers_lie_outside_the_profile_s_tolerance():
    profile = Profile.from_settings({"tolerance": {"rel": Decimal("0.01")}, "forms": [], "structured": False})
    probes = generate([value_case("5000", "count")], rounds=300, profile=profile)
    gaps = [abs(int(p.answer) - 5000) for p in probes if p.label == "fail" and p.answer.isdigit()]
    assert 50 < min(gaps) < 60


def test_skipping_every_fault_leaves_the_right_answers():
    probes = generate(demo_cases()[:3], profile=Profile.from_settings({"skip_faults": fault_names()}))
    assert {probe.label for probe in probes} == {"pass"}


def test_a_profile_describes_its_limits():
    settings = {
        "answer_types": ["value"],
        "reject_forms": ["scales"],
        "tolerance": {"abs": 1},
        "structured": False,
    }
    profile = Profile.from_settings(settings)
    assert profile.describe() == [
        "answer types: value",
        "forms not accepted: scales",
        "tolerance: rel 0, abs 1",
        "structured answers are not accepted",
    ]
    assert {case.answer_type for case in demo_cases() if profile.covers(case)} == {"value"}
    assert Profile.from_settings({}) == Profile()
    assert Profile().describe() == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"form": []}, "did you mean 'forms'"),
        ({"forms": ["scale"]}, "field 'forms'.*did you mean 'scales'"),
        ({"forms": "scales"}, "not a list"),
        ({"forms": ["scales"], "reject_forms": ["scales"]}, "keep it in one"),
        ({"answer_types": []}, "list at least one"),
        ({"rounding": "sometimes"}, "field 'rounding'"),
        ({"tolerance": {"rel": -1}}, "negative"),
        ({"skip_faults": ["wrong_totals"]}, "did you mean 'wrong_total'"),
    ],
)
def test_bad_settings_name_the_field_and_the_fix(settings, message):
    with pytest.raises(InputError, match=rf"\[profile\].*{message}"):
        Profile.from_settings(settings)
