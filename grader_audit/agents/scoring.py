"""The figures of a run. Every case weighs the same, and repeats never narrow an interval."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil, fsum

from msgspec import Struct

from grader_audit.agents.results import Attempt, CaseResult
from grader_audit.agents.taxonomy import UNTAGGED
from grader_audit.measure.intervals import clopper_pearson


class Share(Struct, frozen=True):
    """A fraction over `cases` cases, with its 95% interval. `value` is None when there are none."""

    value: float | None = None
    low: float = 0.0
    high: float = 1.0
    cases: int = 0


class Spending(Struct, frozen=True):
    """Totals are over the answers that reported one; `costed` counts those with a cost."""

    answers: int
    costed: int
    cost: float | None
    input_tokens: int | None
    output_tokens: int | None
    median_seconds: float | None
    p95_seconds: float | None

    @property
    def cost_per_answer(self) -> float | None:
        return None if self.cost is None else self.cost / self.costed


class Summary(Struct, frozen=True):
    """`failures` counts answers, under their tag, "untagged", "agent_error" or "grader_error".

    `not_judged` counts answers too. They are no failures, and accuracy does not count them as passes.
    """

    accuracy: Share
    visible: Share
    held_out: Share
    by_tag: dict[str, Share]
    refusal_recall: Share
    refusal_precision: Share
    failures: dict[str, int]
    not_judged: int
    spending: Spending


def _share(part: Fraction, whole: Fraction | int, cases: int) -> Share:
    if not whole:
        return Share()
    return Share(float(part / whole), *clopper_pearson(float(part / whole * cases), cases), cases)


def total(fractions: Iterable[Fraction]) -> Fraction:
    return sum(fractions, Fraction())


def accuracy(cases: Sequence[CaseResult]) -> Share:
    return _share(total(case.score for case in cases), len(cases), len(cases))


def _refused(case: CaseResult) -> Fraction:
    return Fraction(sum(attempt.refused for attempt in case.attempts), len(case.attempts))


def refusal_recall(cases: Sequence[CaseResult]) -> Share:
    """Of the questions to be refused, the share that were. An agent error is no refusal."""
    due = [case for case in cases if case.kind == "refusal"]
    return _share(total(map(_refused, due)), len(due), len(due))


def refusal_precision(cases: Sequence[CaseResult]) -> Share:
    """Of the refusals, the share that were due. A conversation may rightly hold one, so it is left out."""
    refusing = [case for case in cases if _refused(case) and case.kind != "conversation"]
    due = total(_refused(case) for case in refusing if case.kind == "refusal")
    return _share(due, total(map(_refused, refusing)), len(refusing))


def wrongly_answered(case: CaseResult) -> list[Attempt]:
    attempts = case.attempts if case.kind == "refusal" else []
    return [attempt for attempt in attempts if attempt.outcome != "agent_error" and not attempt.refused]


def is_flaky(case: CaseResult) -> bool:
    return case.passes > 0 and any(attempt.outcome != "grader_error" for attempt in case.failures)


def failure_of(attempt: Attempt) -> str:
    return (attempt.failure_tag or UNTAGGED) if attempt.outcome == "fail" else attempt.outcome


def spending(cases: Sequence[CaseResult]) -> Spending:
    responses = [attempt.response for case in cases for attempt in case.attempts]
    costs = [r.cost for r in responses if r.cost is not None]
    inputs = [r.input_tokens for r in responses if r.input_tokens is not None]
    outputs = [r.output_tokens for r in responses if r.output_tokens is not None]
    seconds = sorted(r.seconds for r in responses if r.seconds is not None)
    median, p95 = (seconds[ceil(share * len(seconds)) - 1] if seconds else None for share in (0.5, 0.95))
    return Spending(
        answers=len(responses),
        costed=len(costs),
        cost=fsum(costs) if costs else None,
        input_tokens=sum(inputs) if inputs else None,
        output_tokens=sum(outputs) if outputs else None,
        median_seconds=median,
        p95_seconds=p95,
    )


def summarise(cases: Sequence[CaseResult]) -> Summary:
    tagged = defaultdict(list)
    for case in cases:
        for tag in set(case.tags):
            tagged[tag].append(case)
    failures = Counter(failure_of(attempt) for case in cases for attempt in case.failures)
    return Summary(
        accuracy=accuracy(cases),
        visible=accuracy([case for case in cases if not case.held_out]),
        held_out=accuracy([case for case in cases if case.held_out]),
        by_tag={tag: accuracy(tagged[tag]) for tag in sorted(tagged)},
        refusal_recall=refusal_recall(cases),
        refusal_precision=refusal_precision(cases),
        failures=dict(sorted(failures.items(), key=lambda item: (-item[1], item[0]))),
        not_judged=sum(case.not_judged for case in cases),
        spending=spending(cases),
    )
