"""Making a probe that fools a grader as small as it can be.

Text is never cut, which could change the label. The probe is composed again from plainer choices, with the
same fault, so every candidate is as sound as any other probe.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import localcontext

from grader_audit.cases import Case, Reply, to_json
from grader_audit.probes.choices import Choices
from grader_audit.probes.composing import Composer
from grader_audit.probes.probe import Probe
from grader_audit.probes.profile import Profile
from grader_audit.probes.registry import Fault

IsFooled = Callable[[Case, Probe], bool]


def text_of(answer: Reply) -> str:
    return answer if isinstance(answer, str) else to_json(answer).decode()


class Oracle:
    """Asks the grader about each answer once, and says no to everything once `budget` calls are spent."""

    def __init__(self, is_fooled: IsFooled, budget: int) -> None:
        self.is_fooled = is_fooled
        self.budget = budget
        self._known: dict[tuple[str, str, bool, str], bool] = {}

    def __call__(self, case: Case, probe: Probe) -> bool:
        name = (case.id, probe.label, isinstance(probe.answer, str), text_of(probe.answer))
        if name not in self._known:
            if self.budget <= 0:
                return False
            self.budget -= 1
            self._known[name] = bool(self.is_fooled(case, probe))
        return self._known[name]


def shrink(
    case: Case, probe: Probe, is_fooled: IsFooled, *, budget: int, profile: Profile | None = None
) -> Probe:
    """The smallest answer found, in at most `budget` grader calls, that keeps the label and still fools.

    `profile` is the one the probe was generated under. The probe itself is returned if nothing is smaller.
    """
    return shrink_with(Composer(case, profile or Profile()), probe, Oracle(is_fooled, budget))


def shrink_with(composer: Composer, probe: Probe, fools: Oracle) -> Probe:
    form = probe.features.get("fault_form")
    fault = next((f for f in composer.faults if f"{f.kind}/{f.form}" == form), None)
    if (fault is None) != (probe.label == "pass"):
        return probe
    shrinker = _Shrinker(composer, fault, probe, fools)
    shrinker.leap()
    before = None
    while shrinker.best is not before and fools.budget > 0:
        before = shrinker.best
        for name in before.recipe:
            shrinker.lower(name)
        shrinker.take_first([{**shrinker.best.recipe, "layout": at} for at in range(len(composer.layouts))])
    return shrinker.best


def _size(probe: Probe) -> tuple[int, int]:
    """Shorter first; at one length, with less that is unusual."""
    return len(text_of(probe.answer)), len(probe.features)


@dataclass
class _Shrinker:
    composer: Composer
    fault: Fault | None
    best: Probe
    fools: Oracle

    def take_first(self, recipes: Iterable[Mapping[str, int]], limit: int | None = None) -> bool:
        """Move to the smallest of these that is smaller and still fools, trying at most `limit`."""
        key = self.composer.key
        with localcontext(key.context):
            probes = [self.composer.compose(self.best.id, self.fault, Choices(recipe)) for recipe in recipes]
        smaller = {text_of(p.answer): p for p in probes if p and _size(p) < _size(self.best)}
        for probe in sorted(smaller.values(), key=_size)[:limit]:
            if self.fools(key.case, probe):
                self.best = probe
                return True
        return False

    def leap(self) -> None:
        """Most causes need no choice at all, or just one."""
        mode = {name: value for name, value in self.best.recipe.items() if name == "search"}
        alone = [{**mode, name: value} for name, value in self.best.recipe.items() if value]
        self.take_first([mode, *alone], limit=max(1, self.fools.budget // 3))

    def lower(self, name: str) -> None:
        """Strike one choice out, or else bisect towards its plainest value."""
        low, high = 0, 0 if name == "search" else self.best.recipe.get(name, 0)
        value = 0
        while low < high:
            if self.take_first([{**self.best.recipe, name: value}]):
                high = value
            else:
                low = value + 1
            value = (low + high) // 2
