"""The gate: a run against its baseline, case by case."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct, structs

from grader_audit.agents import scoring
from grader_audit.agents.results import CaseResult, Results, opaque
from grader_audit.agents.settings import Limits
from grader_audit.measure.comparison import ALPHA, holm, sign_test

Pair = tuple[CaseResult, CaseResult]


class Drop(Struct, frozen=True, kw_only=True):
    """Accuracy on the cases that both runs have; `tag` is None for all of them. `p` is adjusted."""

    tag: str | None
    before: float
    after: float
    cases: int
    worse: int
    better: int
    limit: float
    over_limit: bool
    p: float = 1.0
    fails: bool = False

    @property
    def is_testable(self) -> bool:
        """Whether enough cases differ for any outcome to be significant."""
        return sign_test(self.worse + self.better, 0) <= ALPHA

    @property
    def is_backed(self) -> bool:
        return self.p <= ALPHA


class Bound(Struct, frozen=True):
    """A figure held to a limit. `met` is None where it is needed and was not reported."""

    name: Literal["refusal recall", "refusal precision", "cost per answer", "rise in cost per answer"]
    value: float | None
    limit: float
    met: bool | None


class Gate(Struct, frozen=True, kw_only=True):
    """`doubts` are the reasons why there can be no verdict. `broken` leaves held-out cases out.

    `not_judged` are the cases with an answer that no judge read, in either run. They are in no `drops`:
    `not_judged_drops` compares how many of their answers did not fail.
    """

    drops: list[Drop]
    not_judged: list[str]
    not_judged_drops: list[Drop]
    allow_not_judged: bool
    bounds: list[Bound]
    broken: list[str]
    added: list[CaseResult]
    changed: list[str]
    retired: dict[str, str]
    missing: list[str]
    doubts: list[str]
    notes: list[str]

    @property
    def exit_status(self) -> int:
        if self.missing or self.doubts:
            return 1 if self.missing else 3
        drops = [*self.drops, *self.not_judged_drops]
        if any(drop.fails for drop in drops) or any(bound.met is False for bound in self.bounds):
            return 1
        return 3 if self.not_judged and not self.allow_not_judged else 0

    @property
    def passed(self) -> bool:
        return self.exit_status == 0


def check_gate(results: Results, baseline: Results, limits: Limits, retired: Mapping[str, str]) -> Gate:
    old, new = ({case.key: case for case in run.cases} for run in (baseline, results))
    shared = [(old[key], case) for key, case in new.items() if key in old]
    pairs = list(map(_equal_repeats, shared))
    unread = {key for key, case in new.items() if case.not_judged or old.get(key, case).not_judged}
    judged = [(before, after) for before, after in pairs if after.key not in unread]
    others = [(_not_failed(before), _not_failed(after)) for before, after in pairs if after.key in unread]
    excused = {opaque(case_id): case_id for case_id in retired}
    bounds = [*_refusals(results.cases, limits), *_costs(results.cases, shared, limits)]
    doubts = [f"{b.name} is limited, but not every answer reported a cost" for b in bounds if b.met is None]
    for name, run in (("results", results), ("baseline", baseline)):
        attempts = [attempt for case in run.cases for attempt in case.attempts]
        if any(attempt.outcome == "grader_error" for attempt in attempts):
            doubts.append(f"the grader gave no verdict on some answers in the {name}")
    if all(attempt.outcome == "agent_error" for case in baseline.cases for attempt in case.attempts):
        doubts.append("the baseline holds nothing but agent errors")
    if not pairs:
        doubts.append("the results and the baseline have no case in common")
    return Gate(
        drops=_drops(judged, limits) if judged else [],
        not_judged=[case.id for key, case in new.items() if key in unread],
        not_judged_drops=_drops(others, limits) if others else [],
        allow_not_judged=limits.allow_not_judged,
        bounds=bounds,
        broken=[b.id for a, b in judged + others if b.score < a.score and not (a.held_out or b.held_out)],
        added=[case for key, case in new.items() if key not in old],
        changed=[after.id for before, after in pairs if before.digest != after.digest],
        retired={excused[key]: retired[excused[key]] for key in old if key not in new and key in excused},
        missing=[case.id for key, case in old.items() if key not in new and key not in excused],
        doubts=doubts,
        notes=list(_notes(results, baseline, shared)),
    )


def _equal_repeats(pair: Pair) -> Pair:
    """Passing every repeat is easier with fewer of them."""
    count = min(len(case.attempts) for case in pair)
    strict = any(case.all_must_pass for case in pair)
    before, after = (structs.replace(c, attempts=c.attempts[:count], all_must_pass=strict) for c in pair)
    return before, after


def _not_failed(case: CaseResult) -> CaseResult:
    """Scored by its answers that did not fail, so that a figure which goes wrong is still a drop."""
    attempts = [structs.replace(a, outcome="pass") if a.outcome == "not_judged" else a for a in case.attempts]
    return structs.replace(case, attempts=attempts)


def _drops(pairs: Sequence[Pair], limits: Limits) -> list[Drop]:
    tagged = defaultdict(list)
    for before, after in pairs:
        # Taking a tag off a case must not hide its drop.
        for tag in {*before.tags, *after.tags}:
            tagged[tag].append((before, after))
    drops = [_drop(None, pairs, limits.max_drop_overall)]
    drops += [_drop(tag, tagged[tag], limits.max_drop_per_tag) for tag in sorted(tagged)]
    # A slice in which too few cases differ could never be significant, so it costs the others nothing.
    tests = [drop for drop in drops if drop.is_testable]
    adjusted = dict(zip(tests, holm([drop.p for drop in tests]), strict=True))
    drops = [structs.replace(drop, p=adjusted.get(drop, drop.p)) for drop in drops]
    return [
        structs.replace(d, fails=d.over_limit and (d.is_backed or not limits.only_significant)) for d in drops
    ]


def _drop(tag: str | None, pairs: Sequence[Pair], limit: float) -> Drop:
    scores = [(before.score, after.score) for before, after in pairs]
    before, after = (scoring.total(side) / len(scores) for side in zip(*scores, strict=True))
    worse, better = sum(new < old for old, new in scores), sum(new > old for old, new in scores)
    return Drop(
        tag=tag,
        before=float(before),
        after=float(after),
        cases=len(scores),
        worse=worse,
        better=better,
        limit=limit,
        # In floats, 1.0 - 0.98 is over 0.02.
        over_limit=before - after > Fraction(str(limit)),
        p=sign_test(worse, better),
    )


def _refusals(cases: Sequence[CaseResult], limits: Limits) -> Iterator[Bound]:
    recall, precision = scoring.refusal_recall(cases).value, scoring.refusal_precision(cases).value
    floor = limits.min_refusal_recall
    yield Bound("refusal recall", recall, floor, recall is None or recall >= floor)
    floor = limits.min_refusal_precision
    yield Bound("refusal precision", precision, floor, precision is None or precision >= floor)


def _cost(cases: Sequence[CaseResult]) -> float | None:
    """None unless every answer reported one: an agent that stops reporting must not look cheap."""
    attempts = [attempt for case in cases for attempt in case.attempts]
    is_known = all(a.response.cost is not None or a.outcome == "agent_error" for a in attempts)
    return scoring.spending(cases).cost_per_answer if is_known else None


def _costs(cases: Sequence[CaseResult], shared: Sequence[Pair], limits: Limits) -> Iterator[Bound]:
    if (limit := limits.max_cost) is not None:
        cost = _cost(cases)
        yield Bound("cost per answer", cost, limit, None if cost is None else round(cost, 12) <= limit)
    if (limit := limits.max_cost_rise) is not None:
        before, after = (_cost([pair[side] for pair in shared]) for side in (0, 1))
        if before is None or after is None:
            yield Bound("rise in cost per answer", None, limit, None)
        else:
            rise = round(after / before - 1, 12) if before else float("inf") if after else 0.0
            yield Bound("rise in cost per answer", rise, limit, rise <= limit)


def _notes(results: Results, baseline: Results, shared: Sequence[Pair]) -> Iterator[str]:
    if results.grader_fingerprint != baseline.grader_fingerprint:
        yield "The grader has changed since the baseline, so a difference may be the grader's."
    if any(len(before.attempts) != len(after.attempts) for before, after in shared):
        yield "The runs differ in repeats: drops are measured on the repeats that both have."
    if not any(case.kind == "refusal" for case in results.cases):
        yield "No case is to be refused, so refusal recall is not measured."
