"""A comparison as Markdown for a pull request."""

import re
from collections.abc import Iterator, Sequence

from grader_audit.cases.errors import printable
from grader_audit.measure.comparison import BASELINE_ERRORS, Change, Comparison
from grader_audit.measure.findings import Example
from grader_audit.measure.run import Run
from grader_audit.reporting.words import interval, percent, plural, run_lines, setup_lines

# A comment on a pull request holds about 65,000 characters.
MAX_ROWS = 25
MAX_EXAMPLES = 8
MAX_ANSWER = 1200


def code(text: str) -> str:
    """Users' text as a code span: no markup, link or @mention comes alive in one."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " if "`" in text or not text else ""
    return f"{fence}{pad}{printable(text)}{pad}{fence}"


def block(text: str) -> str:
    fence = "`" * (1 + max([2, *map(len, re.findall("`+", text))]))
    return "\n".join([f"{fence}text", *map(printable, text.expandtabs().splitlines()), fence])


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def comparison_markdown(comparison: Comparison, run: Run) -> str:
    return "\n\n".join(_parts(comparison, run)) + "\n"


def _parts(comparison: Comparison, run: Run) -> Iterator[str]:
    verdict = {0: "No regression found", 1: "Regression", 3: "No verdict"}[comparison.exit_status]
    overall = [change for change in comparison.changes if change.kind is None]
    fixed, broken = sum(change.fixed for change in overall), sum(change.broken for change in overall)
    before, after = (code(grader.use) for grader in run.graders)
    yield f"## {verdict}"
    yield f"{after} against {before}: {plural(fixed, 'answer')} fixed, {broken:,} broken."
    yield from _errors(comparison)
    yield _changes(overall)
    kinds = [change for change in comparison.changes if change.kind is not None]
    worse = sorted((c for c in kinds if c.broken), key=lambda c: (not c.is_regression, c.p, -c.broken))
    better = sorted((c for c in kinds if not c.broken), key=lambda c: -c.fixed)
    for title, changes in (("Broken", worse), ("Fixed", better)):
        if changes:
            yield f"### {title}"
            yield _changes(changes[:MAX_ROWS])
            if len(changes) > MAX_ROWS:
                yield f"And {plural(len(changes) - MAX_ROWS, 'more kind')} in compare.json."
            for change in changes[: MAX_EXAMPLES if title == "Broken" else 2]:
                yield from _example(change.id, change.broken_example or change.fixed_example)
    yield from _saved(comparison)
    yield from _accepting(comparison)
    yield "### Method"
    yield (
        "Both graders saw the same answers. Each rate is tested with a one-sided sign test over cases, "
        "Holm-corrected at 5%. With few cases, a real regression can go unproved."
    )
    lines = [f"{grader.name}: {line}" for grader in run.graders for line in run_lines(grader)]
    yield block("\n".join([*filter(None, [run.setup.command]), *setup_lines(run.setup), *lines]))


def _errors(comparison: Comparison) -> Iterator[str]:
    if comparison.grader_errors:
        yield f"**The grader gave no verdict on {plural(comparison.grader_errors, 'answer')}.**"
    if comparison.baseline_errors:
        reason = comparison.baseline_errors_accepted
        note = f"Accepted: {code(reason)}" if reason else f"To allow that, accept {code(BASELINE_ERRORS)}."
        yield f"The baseline gave no verdict on {plural(comparison.baseline_errors, 'answer')}. {note}"


def _changes(changes: Sequence[Change]) -> str:
    header = ("Rate", "Before", "After", "Fixed", "Broken", "Cases worse, better", "Holm p", "")
    return table(
        header,
        [
            (
                code(change.id),
                *(f"{percent(rate.rate)} ({interval(rate)})" for rate in (change.before, change.after)),
                f"{change.fixed:,}",
                f"{change.broken:,}",
                f"{change.cases_worse}, {change.cases_better}",
                f"{change.adjusted_p:.2g}",
                _status(change.accepted) if change.is_regression else "",
            )
            for change in changes
        ],
    )


def _status(accepted: str | None) -> str:
    return f"accepted: {code(accepted)}" if accepted else "**regression**"


def _example(name: str, example: Example | None) -> Iterator[str]:
    if example:
        side = "right" if example.label == "pass" else "wrong"
        question, key = code(example.question[:200]), code(example.target[:200])
        yield f"{code(name)}: a {side} answer to {question}, key {key}"
        yield block(example.answer[:MAX_ANSWER] + ("..." if len(example.answer) > MAX_ANSWER else ""))


def _saved(comparison: Comparison) -> Iterator[str]:
    if not comparison.saved_examples:
        return
    broken = comparison.broken_examples
    yield "### Saved examples"
    yield (
        f"Of {comparison.saved_examples:,}, {len(broken):,} broke, and {comparison.saved_failing_before:,} "
        "were already misjudged by the baseline."
    )
    for item in broken[:MAX_EXAMPLES]:
        yield from _example(item.id, item.example)
        yield _status(item.accepted)


def _accepting(comparison: Comparison) -> Iterator[str]:
    if comparison.regressions:
        first = comparison.regressions[0]
        cap = f"\nbroken = {first.broken}" if isinstance(first, Change) else ""
        yield "If a change is intended, commit an entry like this to grader-audit.toml for each:"
        yield block(f'[[accepted_changes]]\nchange = "{first.id}"{cap}\nreason = "..."')
    if comparison.unused_acceptances:
        yield f"Accepted changes that did not apply: {', '.join(map(code, comparison.unused_acceptances))}."
