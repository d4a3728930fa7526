"""Looking past the fixed probes: Hypothesis makes the choices, and shrinks what fools the grader."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import localcontext
from functools import cache
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from grader_audit.cases import Case, InputError
from grader_audit.probes.choices import Choices
from grader_audit.probes.composing import Composer
from grader_audit.probes.probe import Probe
from grader_audit.probes.profile import Profile
from grader_audit.probes.shrinking import IsFooled, Oracle, shrink_with

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

Found = tuple[Composer, Probe]

# Hypothesis starts every run from the plainest choices, so a run must be long enough to leave them.
EXAMPLES_A_RUN = 300
# Grader calls for shrinking one finding, in each of two stages.
SHRINK_CALLS = 40
# Features that say which case a probe is of, not what is odd about it.
_INCIDENTAL = {
    "answer_type",
    "key_shape",
    "refusal_reason",
    "length",
    "fault_unit",
    "fault_form",
    "error_size",
}


def search(
    cases: Iterable[Case], is_fooled: IsFooled, *, budget: int, seed: int = 0, profile: Profile | None = None
) -> list[Probe]:
    """Shrunk probes that fool the grader, each in another way, in at most `budget` grader calls.

    Search goes where the grader is weak, so its findings must never enter a rate.
    """
    if budget < 0:
        raise InputError(f"the search budget is {budget}; use 0 or more grader calls")
    profile = profile or Profile()
    covered = [case for case in cases if profile.covers(case)]
    if not covered:
        return []
    hunt = _Hunt(covered, profile, Oracle(is_fooled, budget), Random(seed))
    with _scratch_home():
        while hunt.oracle.budget > 0 and hunt.run():
            pass
    return [replace(probe, id=f"{probe.case_id}~s{at}") for at, probe in enumerate(hunt.findings, 1)]


@contextmanager
def _scratch_home() -> Iterator[None]:
    # Hypothesis writes .hypothesis/ into the current folder even with no database.
    from hypothesis.configuration import set_hypothesis_home_dir

    with TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


class _Hunt:
    def __init__(self, cases: list[Case], profile: Profile, oracle: Oracle, rng: Random) -> None:
        self.cases = cases
        self.composer = cache(lambda at: Composer(cases[at], profile))
        self.oracle = oracle
        self.rng = rng
        self.findings: list[Probe] = []
        self.causes: list[tuple[str, set[tuple[str, str]]]] = []

    def run(self) -> bool:
        """One run of Hypothesis. False when it had nothing new to ask the grader."""
        from hypothesis import HealthCheck, Phase, find, settings
        from hypothesis.errors import NoSuchExample, Unsatisfiable

        before = self.oracle.budget
        asks = Oracle(self.oracle, before + EXAMPLES_A_RUN)
        hits: list[Found] = []

        def fools(found: Found | None) -> bool:
            if found is None or self._is_explained(found[1]) or not asks(found[0].key.case, found[1]):
                return False
            if not hits:
                asks.budget = min(asks.budget, SHRINK_CALLS)
            hits.append(found)
            return True

        options = settings(
            max_examples=min(before + 50, EXAMPLES_A_RUN),
            database=None,
            deadline=None,
            phases=(Phase.generate, Phase.shrink),
            suppress_health_check=list(HealthCheck),
        )
        with suppress(NoSuchExample, Unsatisfiable):
            find(self._probes(), fools, settings=options, random=Random(self.rng.random()))
        if hits:
            composer, probe = hits[-1]
            self._keep(
                shrink_with(composer, probe, Oracle(self.oracle, min(self.oracle.budget, SHRINK_CALLS)))
            )
        return self.oracle.budget < before

    def _probes(self) -> "SearchStrategy[Found | None]":
        from hypothesis import strategies

        below = cache(lambda count: strategies.integers(0, count - 1))
        # Hypothesis favours small numbers, so each run counts the cases from another place.
        first = int(self.rng.random() * len(self.cases))

        @strategies.composite
        def probes(draw: "DrawFn") -> Found | None:
            composer = self.composer((first + draw(below(len(self.cases)))) % len(self.cases))
            is_wrong = bool(composer.faults) and draw(strategies.booleans())
            fault = draw(strategies.sampled_from(composer.faults)) if is_wrong else None
            choices = Choices({"search": 1}, lambda count: draw(below(count)))
            with localcontext(composer.key.context):
                probe = composer.compose("search", fault, choices)
            return (composer, probe) if probe else None

        return probes()

    def _is_explained(self, probe: Probe) -> bool:
        """Whether the probe has all that was enough to fool the grader before."""
        features = probe.features.items()
        return any(label == probe.label and cause <= features for label, cause in self.causes)

    def _keep(self, probe: Probe) -> None:
        if self._is_explained(probe):
            return
        odd = {(name, value) for name, value in probe.features.items() if name not in _INCIDENTAL}
        odd -= {("frame", "none"), ("layout", "bare")}
        self.causes.append((probe.label, odd or {("key_shape", probe.features.get("key_shape", ""))}))
        self.findings.append(probe)
