import shutil

import pytest

from grader_audit import InputError, audit, compare, generate
from grader_audit.cases import Environment


@pytest.fixture(scope="module")
def wrong_on(money_cases):
    """Graders that know each probe's label, and get it wrong where they are told to."""
    probes = {(probe.case_id, str(probe.answer)): probe for probe in generate(money_cases)}

    def build(is_wrong):
        def grader(case, answer):
            probe = probes.get((case.id, str(answer)))
            return probe and (probe.label == "pass") != is_wrong(probe)

        return grader

    return build


def sign(probe):
    return probe.kind == "wrong_sign"


def never(probe):
    return False


def test_a_regression_in_one_kind_shows_even_when_the_overall_rate_falls(project, money_cases, wrong_on):
    before = wrong_on(lambda probe: probe.label == "fail" and not sign(probe))
    result = compare(before, wrong_on(sign), money_cases, out="out")
    assert [change.id for change in result.regressions] == ["generated/false_pass/wrong_sign"]
    assert result.exit_status == 1
    assert 'change = "generated/false_pass/wrong_sign"' in (project.root / "out/compare.md").read_text()


def test_fixes_and_one_unlucky_case_are_no_regression(project, money_cases, wrong_on):
    assert compare(wrong_on(sign), wrong_on(never), money_cases).exit_status == 0
    result = compare(wrong_on(never), wrong_on(lambda probe: probe.case_id == "net-3"), money_cases)
    assert sum(change.broken for change in result.changes if change.kind is None) > 50
    assert result.exit_status == 0


@pytest.mark.parametrize(("cap", "status"), [("", 0), ("broken = 1", 1)])
def test_accepted_changes(project, money_cases, wrong_on, cap, status):
    names = ("generated/false_pass", "generated/false_pass/wrong_sign")
    entries = (f'[[accepted_changes]]\nchange = "{name}"\nreason = "Intended"\n{cap}\n' for name in names)
    project.write("grader-audit.toml", "".join(entries))
    assert compare(wrong_on(never), wrong_on(sign), money_cases).exit_status == status


def test_one_saved_example_that_breaks_is_a_regression(project, money_cases, wrong_on):
    broken = wrong_on(lambda probe: sign(probe) and probe.case_id == "net-3")
    audit(broken, money_cases, out="out")
    assert compare(wrong_on(never), broken, money_cases).exit_status == 0
    shutil.copy("out/findings.jsonl", "regressions.jsonl")
    result = compare(wrong_on(never), broken, Environment("renamed", tuple(money_cases)))
    assert [item.example.case_id for item in result.regressions] == ["net-3"]
    assert compare(broken, broken, money_cases).exit_status == 0
    saved = project.root / "regressions.jsonl"
    saved.write_text(saved.read_text().replace('"target":"', '"target":"9'))
    with pytest.raises(InputError, match="key of its case has changed"):
        compare(broken, broken, money_cases)


def test_errors_give_no_verdict(project, money_cases, wrong_on):
    assert compare(wrong_on(never), lambda c, a: None, money_cases).exit_status == 3
    assert compare(lambda c, a: None, wrong_on(never), money_cases).exit_status == 3
