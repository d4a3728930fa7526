import pytest

from grader_audit.cases import InputError
from grader_audit.probes import Profile, generate, search, shrink
from tests.probes.corpus import demo_cases, value_case

LOSS = value_case("-21529.75", "money", currency="USD")


class Grader:
    """Fooled by the probes that `blind_spot` picks out; counts its calls."""

    def __init__(self, blind_spot):
        self.blind_spot = blind_spot
        self.calls = 0

    def __call__(self, case, probe):
        self.calls += 1
        return self.blind_spot(probe)


def chokes_on_unicode_minus(probe):
    return probe.label == "pass" and "−" in str(probe.answer)


def test_shrinking_keeps_only_what_fools_the_grader():
    probe = max(filter(chokes_on_unicode_minus, generate([LOSS])), key=lambda probe: len(probe.answer))
    grader = Grader(chokes_on_unicode_minus)
    small = shrink(LOSS, probe, grader, budget=60)
    assert len(probe.answer) > 100
    assert small.answer in ("−$22k", "−$21530", "−$21.5k", "−$21529.75")
    assert (small.id, small.label) == (probe.id, "pass")
    assert grader.calls <= 60


def test_shrinking_keeps_the_fault():
    cases = {case.id: case for case in demo_cases()}
    for probe in [probe for probe in generate(demo_cases()[::9]) if probe.fault][::5]:
        small = shrink(cases[probe.case_id], probe, lambda case, probe: True, budget=20)
        assert (small.label, small.features["fault_form"]) == ("fail", probe.features["fault_form"])
        assert len(str(small.answer)) <= min(len(str(probe.answer)), 500)


def test_shrinking_without_a_budget_changes_nothing():
    probe, grader = next(generate([LOSS])), Grader(bool)
    assert shrink(LOSS, probe, grader, budget=0) is probe
    assert grader.calls == 0


def test_search_finds_what_the_fixed_probes_miss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def passes_what_it_cannot_finish_reading(probe):
        return probe.label == "fail" and len(str(probe.answer)) > 6000

    assert not any(map(passes_what_it_cannot_finish_reading, generate([LOSS])))
    found = search([LOSS], Grader(passes_what_it_cannot_finish_reading), budget=300)
    assert found
    assert all(6000 < len(probe.answer) < 6500 for probe in found[:1])
    assert not list(tmp_path.iterdir())


def test_search_reports_one_cause_once_and_small():
    grader = Grader(chokes_on_unicode_minus)
    found = search([LOSS], grader, budget=400, seed=3)
    assert 1 <= len(found) <= 3
    assert all(len(probe.answer) < 12 and "−" in probe.answer for probe in found)
    assert grader.calls <= 400
    assert search([LOSS], Grader(chokes_on_unicode_minus), budget=400, seed=3) == found


def test_search_obeys_the_profile_and_spends_its_budget():
    grader = Grader(chokes_on_unicode_minus)
    assert (
        search([LOSS], grader, budget=200, profile=Profile.from_settings({"reject_forms": ["unicode"]})) == []
    )
    assert grader.calls == 200


def test_search_lets_a_grader_s_exception_through():
    with pytest.raises(ZeroDivisionError):
        search([LOSS], lambda case, probe: 1 / 0, budget=50)


def test_a_negative_budget_is_refused():
    with pytest.raises(InputError, match="use 0 or more"):
        search([LOSS], Grader(bool), budget=-1)
