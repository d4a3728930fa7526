"""Answers whose labels are known by construction. So far: the key restated, and the empty answer."""

from collections.abc import Callable, Iterable, Iterator

from grader_audit.cases import Case
from grader_audit.probes.probe import Probe
from grader_audit.probes.profile import Profile

__all__ = ["Probe", "Profile", "describe_feature", "generate", "search", "shrink"]


def describe_feature(name: str, value: str) -> str:
    return f"have the {name.replace('_', ' ')} {value.replace('_', ' ')}"


def generate(
    cases: Iterable[Case], *, seed: int = 0, rounds: int | None = None, profile: Profile | None = None
) -> Iterator[Probe]:
    for case in filter((profile or Profile()).covers, cases):
        key = case.target
        if not case.has_key:
            key = "Which reading do you mean?" if case.answer_type == "ambiguous" else f"I must {key}."
        trio = (
            ("bare", key, None),
            ("sentence", f"Here is what I have.\n{key}", None),
            ("bare", "", "empty"),
        )
        for turn in range(rounds or 1):
            for slot, (style, text, fault) in enumerate(trio):
                yield Probe(
                    id=f"{case.id}~{turn}{slot}",
                    case_id=case.id,
                    answer=text,
                    label="fail" if fault else "pass",
                    kind=fault or style,
                    style=style,
                    fault=fault,
                    features={"style": style, "answer_type": case.answer_type, "fault": fault or "none"},
                )


def search(
    cases: Iterable[Case],
    is_fooled: Callable[[Case, Probe], bool],
    *,
    budget: int,
    seed: int = 0,
    profile: Profile | None = None,
) -> list[Probe]:
    tries = [(case, probe) for case in cases for probe in generate([case], seed=seed, profile=profile)]
    return [probe for case, probe in tries[:budget] if is_fooled(case, probe)]


def shrink(
    case: Case,
    probe: Probe,
    is_fooled: Callable[[Case, Probe], bool],
    *,
    budget: int,
    profile: Profile | None = None,
) -> Probe:
    smaller = [p for p in generate([case], profile=profile) if p.label == probe.label]
    smaller = [p for p in smaller if len(p.answer) < len(probe.answer)]
    return next((p for p in smaller[:budget] if is_fooled(case, p)), probe)
