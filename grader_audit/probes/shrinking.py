"""Making a probe that fools a grader as small as it can be.

Text is never cut, which could change the label. The probe is composed again from plainer choices, with the
same fault, so every candidate is as sound as any other probe.
"""

from collections.abc import Callable, Iterator, Mapping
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
    while fools.budget > 0:
        smaller = (c for c in _candidates(composer, probe, fault) if _size(c) < _size(probe))
        found = next((candidate for candidate in smaller if fools(composer.key.case, candidate)), None)
        if found is None:
            break
        probe = found
    return probe


def _size(probe: Probe) -> tuple[int, int]:
    """Shorter first; at one length, with less that is unusual."""
    return len(text_of(probe.answer)), len(probe.features)


def _candidates(composer: Composer, probe: Probe, fault: Fault | None) -> list[Probe]:
    with localcontext(composer.key.context):
        recipes = _plainer(probe.recipe, len(composer.layouts))
        probes = [composer.compose(probe.id, fault, Choices(recipe)) for recipe in recipes]
    return sorted(filter(None, probes), key=_size)


def _plainer(recipe: Mapping[str, int], layouts: int) -> Iterator[dict[str, int]]:
    """No choice at all, one choice alone, all but one, one lowered, and each other layout."""
    mode = {name: value for name, value in recipe.items() if name == "search"}
    made = {name: value for name, value in recipe.items() if value and name != "search"}
    yield mode
    for name, value in made.items():
        yield {**mode, name: value}
        yield {**mode, name: value, "layout": made.get("layout", 0)}
        for lower in dict.fromkeys((0, value // 2, value - 1)):
            yield {**mode, **made, name: lower}
    for layout in range(layouts):
        yield {**mode, **made, "layout": layout}
