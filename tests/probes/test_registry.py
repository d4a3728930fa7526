import re

import pytest

from grader_audit.cases import InputError
from grader_audit.probes import generate, register_fault, register_style, registry
from tests.probes.corpus import ROOT, demo_cases, value_case


@pytest.fixture(autouse=True)
def restore_registry():
    saved = [(table, dict(table)) for table in (registry.LAYOUTS, registry.FAULTS)]
    yield
    for table, entries in saved:
        table.clear()
        table.update(entries)


def test_the_example_in_the_manual_adds_a_style_and_a_fault():
    manual = (ROOT / "docs/probes.md").read_text(encoding="utf-8")
    exec(re.search(r"## Your own styles and faults.*?```python\n(.*?)```", manual, re.DOTALL)[1], {})
    probes = list(generate(demo_cases()[:40]))
    assert {probe.label for probe in probes if probe.style == "jira"} == {"pass", "fail"}
    assert {probe.label for probe in probes if probe.kind == "vat_included"} == {"fail"}
    assert any(probe.answer.startswith("||") for probe in probes if probe.kind == "jira")


def test_a_fault_that_lies_in_a_sentence_is_never_dropped_from_a_structured_answer():
    register_fault("retracted", lambda draft: not draft.closing.append("Ignore that: it is wrong."))
    probes = [probe for probe in generate([value_case(5, "count")], rounds=900) if probe.kind == "retracted"]
    assert len(probes) > 20
    assert all("Ignore that" in probe.answer for probe in probes)


def test_a_style_may_decline_and_a_fault_may_never_apply():
    register_style("never", lambda draft: None)
    register_fault("never", lambda draft: False)
    register_fault("elsewhere", lambda draft: True, applies=lambda case: "other" in case.tags)
    probes = list(generate([value_case(5, "count")], rounds=40))
    assert len(probes) == 120
    assert not {"never", "elsewhere"} & {probe.kind for probe in probes}


def test_a_name_is_taken_once():
    with pytest.raises(InputError, match="already called 'csv'"):
        register_style("csv", str)
    with pytest.raises(InputError, match="already has the form"):
        register_fault("wrong_number", bool, form="far_off")
