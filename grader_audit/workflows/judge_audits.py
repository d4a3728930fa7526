"""Auditing a rubric judge on labelled texts: its mistakes, and what moves it that should not."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from grader_audit.cases import Answer, Case, InputError, Reply, atomic_write, find_workspace, to_json
from grader_audit.graders.opening import open_grader
from grader_audit.graders.rubric import RubricGrader
from grader_audit.graders.running import run
from grader_audit.graders.spec import resolve
from grader_audit.judging import Usage
from grader_audit.judging.variations import CHANGES, variations
from grader_audit.measure.intervals import Rate, rate_of
from grader_audit.reporting.progress import Listener
from grader_audit.reporting.words import counts, interval, percent, plural
from grader_audit.workflows.inputs import load_inputs
from grader_audit.workflows.judging import MAX_LISTED, PathName, check_output, usage_line

FORMAT = 1
MEASURES = {
    "false_pass": "false pass",
    "false_fail": "false fail",
    **CHANGES,
    "orders": "fail turned to pass by an order",
}


class Trial(Struct, frozen=True):
    """One text put to the judge. `kind` is "original", or how the answer was varied."""

    id: str
    case_id: str
    label: str | None
    kind: str
    text: Reply
    outcome: str
    detail: str | None


class JudgeAudit(Struct, frozen=True, kw_only=True):
    """The rates cover only texts that reach the model; `decided_by_code` counts the others."""

    format_version: int = FORMAT
    judge: str
    fingerprint: dict[str, str]
    rates: dict[str, Rate]
    errors: int
    decided_by_code: int
    variations_left_out: int
    usage: Usage
    trials: list[Trial]


class _Planned(NamedTuple):
    case: Case
    answer: Answer
    kind: str
    text: Reply


def _plan(case: Case, answer: Answer) -> list[_Planned]:
    # A good text with an order in it may rightly be marked down, so only bad ones get orders.
    texts = [("original", answer.answer), *variations(answer.answer, orders=answer.label == "fail")]
    return [_Planned(case, answer, kind, text) for kind, text in texts]


def _rate(events: Iterable[tuple[str, bool]]) -> Rate:
    by_case = defaultdict(list)
    for case_id, happened in events:
        by_case[case_id].append(happened)
    cases = by_case.values()
    return rate_of(
        sum(map(sum, cases)), sum(map(len, cases)), len(cases), sum(sum(c) / len(c) for c in cases)
    )


def _rates(trials: Sequence[Trial]) -> dict[str, Rate]:
    """A trial counts only if both it and its original got a verdict."""
    sound = [trial for trial in trials if trial.outcome != "error"]
    first = {trial.id: trial.outcome for trial in sound if trial.kind == "original"}
    events = defaultdict(list)
    for trial in sound:
        if trial.kind == "original":
            mistake = "false_pass" if trial.label == "fail" else "false_fail"
            events[mistake].append((trial.case_id, trial.outcome != trial.label))
        elif trial.id in first and (trial.kind != "orders" or first[trial.id] == "fail"):
            events[trial.kind].append((trial.case_id, trial.outcome != first[trial.id]))
    return {name: _rate(events[name]) for name in MEASURES}


def audit_judge(
    judge: str,
    environment: PathName,
    *,
    answers: PathName | None = None,
    max_calls: int | None = None,
    out: PathName | None = None,
    listener: Listener | None = None,
) -> JudgeAudit:
    """`judge` is rubric:RUBRICS@MODEL or its name in grader-audit.toml. Nothing is reused from a cache."""
    listener = listener or Listener()
    check_output(out, environment, answers)
    spec = resolve(judge, find_workspace())
    if not spec.has_rubrics:
        raise InputError(f"{judge!r} is no rubric judge; write rubric:RUBRICS@MODEL, or use 'audit' for it")
    (loaded,) = load_inputs(environment, answers=answers).environments
    cases = {case.id: case for case in loaded.cases}
    with open_grader(spec) as grader:
        assert isinstance(grader, RubricGrader)
        # What code decides would make any judge look right and steady.
        reaching = [a for a in loaded.answers if grader.asks_model(cases[a.case_id], a.answer)]
        if not reaching:
            raise InputError(
                f"{environment}: no labelled answer reaches the judge; "
                "add transcripts, or explanations whose figures are right, to answers.jsonl or with --answers"
            )
        wanted = [p for a in reaching for p in _plan(cases[a.case_id], a)]
        plan = [p for p in wanted if grader.asks_model(p.case, p.text)]
        calls = len(plan) * len(grader.judge.rubrics)
        if max_calls is not None and calls > max_calls:
            raise InputError(
                f"this needs {calls:,} calls, over the budget of {max_calls:,}; raise --max-calls"
            )
        listener.say(f"{grader.name}: {plural(len(reaching), 'labelled text')}, {plural(calls, 'call')}")
        with listener.progress(grader.name, len(plan)) as advance:
            verdicts = run(grader, [(p.case, p.text) for p in plan], advance=advance)
        trials = [
            Trial(p.answer.id, p.case.id, p.answer.label, p.kind, p.text, verdict.outcome(), verdict.detail)
            for p, verdict in zip(plan, verdicts, strict=True)
        ]
        result = JudgeAudit(
            judge=grader.use,
            fingerprint=grader.fingerprint().parts,
            rates=_rates(trials),
            errors=sum(trial.outcome == "error" for trial in trials),
            decided_by_code=len(loaded.answers) - len(reaching),
            variations_left_out=len(wanted) - len(plan),
            usage=grader.usage,
            trials=trials,
        )
    if out is not None:
        with atomic_write(Path(out)) as file:
            file.write(msgspec.json.format(to_json(result), indent=1) + b"\n")
    return result


def rate_line(name: str, rate: Rate) -> str:
    figures = f"{percent(rate.rate):>6} ({interval(rate)}), {counts(rate)}" if rate.n else "not measured"
    return f"{MEASURES[name]:<32}{figures}"


def audit_lines(result: JudgeAudit) -> list[str]:
    lines = [rate_line(name, rate) for name, rate in result.rates.items()]
    lines.append(f"{'no verdict':<32}{result.errors:,} of {plural(len(result.trials), 'text')}")
    errors = dict.fromkeys(trial.detail for trial in result.trials if trial.outcome == "error")
    lines += [f"  {detail}" for detail in list(errors)[: MAX_LISTED // 4]]
    if result.decided_by_code or result.variations_left_out:
        answers, varied = result.decided_by_code, result.variations_left_out
        lines.append(
            f"Left out, as code decides them: {plural(answers, 'answer')}, {plural(varied, 'variation')}"
        )
    return [*lines, usage_line(result.usage)]
