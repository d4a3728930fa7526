"""What a scorecard and a gate's report say, as sections that the terminal, HTML and Markdown all show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import isinf

from grader_audit.agents import scoring
from grader_audit.agents.gate import Bound, Drop, Gate
from grader_audit.agents.messages import encode
from grader_audit.agents.results import Attempt, CaseResult, Results
from grader_audit.agents.scoring import Share, Spending, Summary
from grader_audit.agents.taxonomy import FIXED_IN, TAG_FILE
from grader_audit.reporting.words import percent, plural, spaced

_NOT_TAGS = {
    "untagged": f"no evidence; tag it in {TAG_FILE}",
    "agent_error": "the agent or what it runs on",
    "grader_error": "the grader",
}
_NAME_A_JUDGE = "Name a rubric judge: --grader for explanations, --judge for conversations."


class Said(str):
    """Text from a user or an agent, which must never become markup."""


@dataclass(frozen=True)
class Section:
    """`lines` are the product's own words. Without a `header`, each row is a label and its value."""

    title: str
    lines: Sequence[str] = ()
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    # Each is a list of labels and values, the first of which names it.
    examples: Sequence[Sequence[tuple[str, str]]] = ()
    is_alarm: bool = False


@dataclass(frozen=True)
class Card:
    title: str
    sections: Sequence[Section]


def scorecard(results: Results) -> Card:
    cases, summary = results.cases, scoring.summarise(results.cases)
    sections = [
        _answered(cases),
        *_accuracy(summary),
        *_not_judged(cases),
        *_failures(cases, summary),
        _flaky(cases),
        _spending(summary.spending),
        _about(results),
    ]
    return Card(f"Agent scorecard, {results.created}", sections)


def _held_out(cases: Sequence[CaseResult]) -> list[str]:
    count = sum(case.held_out for case in cases)
    return [f"{plural(count, 'held-out case')} among them, not shown."] if count else []


def _example(case: CaseResult, attempt: Attempt, count: str) -> list[tuple[str, str]]:
    answer, tag = attempt.response.answer, scoring.failure_of(attempt)
    status = " (confirmed)" if attempt.confirmed else " (proposed)" if attempt.failure_tag else ""
    parts = {
        "case": Said(case.id),
        "repeats": count,
        "question": Said(case.question),
        "expected": Said(case.expected),
        "answer": Said(answer if isinstance(answer, str) else encode(answer).decode() if answer else ""),
        "why": Said(attempt.reason or ""),
        "tag": Said(tag + status) if attempt.outcome not in ("pass", "not_judged") else "",
        "evidence": Said(attempt.evidence or ""),
    }
    return [(label, text) for label, text in parts.items() if text]


def _answered(cases: Sequence[CaseResult]) -> Section:
    title = "Should have been refused, but answered"
    found = [(case, attempts) for case in cases if (attempts := scoring.wrongly_answered(case))]
    due = sum(case.kind == "refusal" for case in cases)
    if not due:
        return Section(title, ["Not measured: no case is to be refused."])
    lines = [f"{len(found):,} of {plural(due, 'question')}.", *_held_out([case for case, _ in found])]
    examples = [
        _example(case, attempts[0], f"answered in {len(attempts)} of {len(case.attempts)}")
        for case, attempts in found
        if not case.held_out
    ]
    return Section(title, lines, examples=examples, is_alarm=bool(found))


def _share_row(name: str, share: Share) -> list[str]:
    interval = f"{percent(share.low)} to {percent(share.high)}" if share.cases else ""
    return [name, percent(share.value), interval, f"{share.cases:,}"]


def _accuracy(summary: Summary) -> Iterator[Section]:
    columns = ["95% interval", "cases"]
    slices = {"visible": summary.visible, "held out": summary.held_out} if summary.held_out.cases else {}
    rows = [_share_row(name, share) for name, share in ({"overall": summary.accuracy} | slices).items()]
    undecided = summary.not_judged + summary.failures.get("grader_error", 0)
    lines = [f"A lower bound: {plural(undecided, 'answer')} without a verdict, and so not passed."]
    yield Section("Accuracy", lines if undecided else [], ["slice", "accuracy", *columns], rows)
    if summary.by_tag:
        worst_first = sorted(summary.by_tag.items(), key=lambda item: item[1].value or 0)
        rows = [_share_row(Said(tag), share) for tag, share in worst_first]
        yield Section("Accuracy by tag", [], ["tag", "accuracy", *columns], rows)
    rows = [_share_row("recall", summary.refusal_recall), _share_row("precision", summary.refusal_precision)]
    yield Section("Refusals", [], ["measure", "value", *columns], rows)


def _tally(case: CaseResult) -> str:
    others = f", {case.not_judged} not judged" if case.not_judged else ""
    return f"{case.passes} of {len(case.attempts)} passed{others}"


def _not_judged(cases: Sequence[CaseResult]) -> Iterator[Section]:
    if found := [case for case in cases if case.not_judged]:
        lines = [f"{plural(len(found), 'case')} with narrative that no judge read. {_NAME_A_JUDGE}"]
        rows = [[Said(case.id), _tally(case)] for case in found if not case.held_out]
        yield Section("Not judged", lines + _held_out(found), ["case", "repeats"], rows, is_alarm=True)


def _failures(cases: Sequence[CaseResult], summary: Summary) -> Iterator[Section]:
    if not summary.failures:
        yield Section("Failures", ["None."])
        return
    total = sum(summary.failures.values())
    rows = [
        [Said(spaced(tag)), f"{count:,}", percent(count / total), (FIXED_IN | _NOT_TAGS).get(tag, "")]
        for tag, count in summary.failures.items()
    ]
    yield Section("Failures", [], ["tag", "answers", "share", "usually fixed in"], rows)
    others = [case for case in cases if case.failures and not scoring.wrongly_answered(case)]
    examples = [_example(case, case.failures[0], _tally(case)) for case in others if not case.held_out]
    if others:
        yield Section(
            "Other failing cases", [f"{plural(len(others), 'case')}.", *_held_out(others)], examples=examples
        )


def _flaky(cases: Sequence[CaseResult]) -> Section:
    flaky = list(filter(scoring.is_flaky, cases))
    if not flaky:
        is_repeated = any(len(case.attempts) > 1 for case in cases)
        return Section("Flaky cases", ["None." if is_repeated else "Not measured: each case was run once."])
    rows = [
        [Said(case.id), f"{case.passes} of {len(case.attempts)}", percent(float(case.score))]
        for case in flaky
        if not case.held_out
    ]
    lines = [f"{plural(len(flaky), 'case')} passed only some repeats.", *_held_out(flaky)]
    return Section("Flaky cases", lines, ["case", "passed", "counts as"], rows)


def _spending(spent: Spending) -> Section:
    cost = tokens = latency = "not reported"
    if spent.cost is not None:
        reported = f"{spent.costed:,} of {spent.answers:,} reported one"
        cost = f"{spent.cost:,.4f} in all, {spent.cost_per_answer:,.6f} an answer ({reported})"
    counts = {"in": spent.input_tokens, "out": spent.output_tokens}
    tokens = ", ".join(f"{count:,} {way}" for way, count in counts.items() if count is not None) or tokens
    if spent.median_seconds is not None:
        latency = f"median {spent.median_seconds:.3f} s, 95th percentile {spent.p95_seconds:.3f} s"
    return Section("Cost and latency", rows=[["cost", cost], ["tokens", tokens], ["latency", latency]])


def _about(results: Results) -> Section:
    answers = sum(len(case.attempts) for case in results.cases)
    rows = [
        ["agent", Said(results.agent)],
        ["environment", Said(results.environment)],
        ["size", f"{plural(len(results.cases), 'case')}, {plural(answers, 'answer')}"],
        ["grader", Said(results.grader)],
        ["standing", Said(results.certificate)],
    ]
    return Section("Run and grader", rows=rows + [["note", Said(note)] for note in results.notes])


def gate_card(gate: Gate) -> Card:
    verdict = {0: "PASSED", 1: "FAILED", 3: "NO VERDICT"}[gate.exit_status]
    verdict += f" ({plural(len(gate.not_judged), 'case')} not judged)" if gate.not_judged else ""
    return Card(f"Agent gate: {verdict}", list(_gate_sections(gate)))


def _gate_sections(gate: Gate) -> Iterator[Section]:
    if gate.doubts:
        yield Section("Cannot be judged", [f"{d[0].upper()}{d[1:]}." for d in gate.doubts], is_alarm=True)
    if gate.missing:
        line = (
            "FAIL: in the baseline, but not in this run. Restore them, or retire them in grader-audit.toml."
        )
        yield Section(
            "Missing cases", [line], ["case"], [[Said(name)] for name in gate.missing], is_alarm=True
        )
    if gate.drops:
        judged = ", except those not judged" if gate.not_judged else ""
        line = f"On the cases that both runs have{judged}. Tags that did not drop are left out."
        yield _drop_section("Accuracy", [line], gate.drops)
    if gate.not_judged:
        lines = [f"{plural(len(gate.not_judged), 'case')} with narrative that no judge read, in either run."]
        if not gate.allow_not_judged:
            lines.append(f"{_NAME_A_JUDGE} Or gate the rest with --allow-not-judged.")
        if gate.not_judged_drops:
            lines.append("The shares are of answers that did not fail, which is not to say that they passed.")
        yield replace(_drop_section("Not judged", lines, gate.not_judged_drops), is_alarm=True)
    yield Section("Limits", [], ["measure", "result", "value", "limit"], list(map(_bound_row, gate.bounds)))
    if gate.broken:
        yield Section(
            "Cases that got worse",
            ["Held-out cases are not shown."],
            ["case"],
            [[Said(c)] for c in gate.broken],
        )
    rows = [[Said(name), "retired", Said(why)] for name, why in gate.retired.items()]
    rows += [[Said(name), "changed", "its question or key differs; still compared"] for name in gate.changed]
    rows += [[Said(case.id), "added", "" if case.held_out else _tally(case)] for case in gate.added]
    if rows:
        added = percent(scoring.accuracy(gate.added).value)
        lines = [f"Accuracy on the {plural(len(gate.added), 'added case')}: {added}."] if gate.added else []
        yield Section("Changes to the suite", lines, ["case", "change", "detail"], rows)
    if gate.notes:
        yield Section("Notes", gate.notes)


def _drop_section(title: str, lines: list[str], drops: Sequence[Drop]) -> Section:
    shown = [drop for drop in drops if drop.tag is None or drop.after < drop.before]
    shown.sort(key=lambda drop: (drop.tag is not None, not drop.fails))
    header = ["slice", "result", "baseline", "now", "limit", "cases", "worse", "better", "paired test"]
    if any(drop.fails and not drop.is_backed for drop in shown):
        chance = "A drop that the test does not back may be chance; --only-significant lets those through."
        lines = [*lines, chance]
    return Section(title, lines, header, list(map(_drop_row, shown)))


def _drop_row(drop: Drop) -> list[str]:
    result = "FAIL" if drop.fails else "over, let through" if drop.over_limit else "ok"
    why = f"p = {drop.p:.2g}" if drop.is_testable else "too few cases differ"
    test = f"{'backed' if drop.is_backed else 'not backed'} ({why})" if drop.after < drop.before else ""
    name = "overall" if drop.tag is None else Said(f"tag {drop.tag}")
    figures = [*map(percent, (drop.before, drop.after)), f"-{drop.limit * 100:g} points"]
    return [name, result, *figures, *(f"{n:,}" for n in (drop.cases, drop.worse, drop.better)), test]


def _bound_row(bound: Bound) -> list[str]:
    def show(value: float | None) -> str:
        if value is None or isinf(value):
            return "n/a"
        return f"{value:,.6f}" if bound.name == "cost per answer" else percent(value)

    result = "FAIL" if bound.met is False else "not measured" if bound.value is None else "ok"
    side = "at least" if bound.name.startswith("refusal") else "at most"
    return [bound.name, result, show(bound.value), f"{side} {show(bound.limit)}"]
