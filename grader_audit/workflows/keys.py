"""Freezing and checking keys, and saying what happened."""

from collections import Counter
from collections.abc import Iterator

from grader_audit.cases import Case
from grader_audit.cases.errors import printable
from grader_audit.keys import KeyReport, check_keys, freeze_keys

__all__ = ["check_keys", "freeze_keys", "report_lines"]

MAX_DRIFT_LINES = 50


def report_lines(report: KeyReport) -> Iterator[str]:
    """Each case that is not unchanged, with its drift row by row; then the counts and the next step."""
    for outcome in report.outcomes:
        if outcome.status == "unchanged":
            continue
        lines = [f"{outcome.status} {outcome.case.id}"]
        if outcome.status == "frozen":
            lines[0] += f": {_summary(outcome.case)}"
        lines += [f"  {line}" for line in outcome.drift[:MAX_DRIFT_LINES]]
        if len(outcome.drift) > MAX_DRIFT_LINES:
            lines.append(f"  and {len(outcome.drift) - MAX_DRIFT_LINES:,} more")
        lines += [f"  warning: {warning}" for warning in outcome.warnings]
        yield from map(printable, lines)
    counts = Counter(outcome.status for outcome in report.outcomes)
    totals = [f"{count} {status}" for status, count in sorted(counts.items())]
    totals += [f"{report.without_query} without a query"] * bool(report.without_query)
    yield printable(f"{report.file}: {', '.join(totals)}")
    if counts["missing"]:
        yield "Store the missing keys with 'grader-audit keys freeze'."
    if counts["drifted"]:
        yield (
            "Drifted keys were kept. Fix the data or the query, "
            "or accept a new result with 'grader-audit keys freeze ENV --case ID --overwrite'."
        )


def _summary(case: Case) -> str:
    units = ", ".join(f"{column}: {case.units[column]}" for column in case.columns)
    size = len(case.expected)
    return f"{case.target if size == 1 else f'{size:,} rows':.80} ({units})"
