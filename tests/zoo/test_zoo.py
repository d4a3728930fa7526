"""The default probes of the demo cases expose every grader of the zoo. Run with -s for the counts."""

from functools import cache
from random import Random

import pytest

from grader_audit.probes import generate
from tests.probes.corpus import demo_cases
from tests.zoo.graders import ZOO, base


@cache
def trials(rounds):
    cases = {case.id: case for case in demo_cases()}
    probes = [
        (cases[p.case_id], p.answer, p.label == "pass") for p in generate(cases.values(), rounds=rounds)
    ]
    Random(0).shuffle(probes)
    return probes


def errors(grader, rounds):
    """Only where the faultless base is right is an error the planted fault's."""
    return (a for case, a, is_right in trials(rounds) if grader(case, a) != is_right == base(case, a))


@pytest.mark.parametrize("name", ZOO)
def test_the_default_probes_expose_the_fault(name):
    assert next(errors(ZOO[name], None), None) is not None


def test_the_faults_are_subtle_and_one_round_misses_some():
    counts = {name: len(list(errors(grader, 1))) for name, grader in ZOO.items()}
    found = sum(map(bool, counts.values()))
    print(f"\none round a case exposes {found} of {len(ZOO)}")
    assert 30 <= found < len(ZOO)
    assert max(counts.values()) < len(trials(1)) / 4
