"""The grader was tuned on all of these sets, so the limits only guard against regressions."""

from pathlib import Path

import pytest

from grader_audit import grade
from grader_audit.cases import load_environment

ROOT = Path(__file__).parents[2]
OUTSIDE = ROOT.parent / "shared" / "outside"


def errors(paths, label):
    """The ids of the answers with this label that are graded otherwise, and how many have the label."""
    wrong, count = [], 0
    for environment in map(load_environment, paths):
        cases = {case.id: case for case in environment.cases}
        answers = [answer for answer in environment.answers if answer.label == label]
        wrong += [a.id for a in answers if grade(cases[a.case_id], a.answer).passed != (label == "pass")]
        count += len(answers)
    return wrong, count


@pytest.mark.parametrize("label", ["pass", "fail"])
@pytest.mark.parametrize("path", sorted((ROOT / "adversarial").iterdir()), ids=lambda path: path.name)
def test_tuning_environment(path, label):
    wrong, count = errors([path], label)
    assert count
    assert len(wrong) <= count // 150, wrong


@pytest.mark.parametrize("label", ["pass", "fail"])
@pytest.mark.parametrize("name", ["financebench", "evouna"])
def test_answers_labelled_by_people(name, label):
    if not (OUTSIDE / name).is_dir():
        pytest.skip("the outside sets are not beside this checkout")
    wrong, count = errors([OUTSIDE / name], label)
    assert len(wrong) <= 0.02 * count, wrong
