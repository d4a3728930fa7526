"""Misjudged answers to show: the shortest of each kind, with the offending span where one is known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl
from msgspec import structs

from grader_audit.measure.findings import Example, example_of
from grader_audit.measure.intervals import Rate
from grader_audit.measure.rates import IS_MISTAKE, MISTAKES, rates_by
from grader_audit.measure.summary import WORST_KINDS
from grader_audit.reporting.study import Study
from grader_audit.reporting.table import Column, Table, rate_column
from grader_audit.reporting.words import spaced

MAX_ANSWER = 2000
FILTERS = ("grader", "mistake", "source", "kind")


class Finding(NamedTuple):
    """`marked_by` names the grader that gave the span, if that is another."""

    grader: str
    mistake: str
    source: str
    kind: str
    rate: Rate
    example: Example
    marked_by: str | None = None


def findings_of(study: Study) -> list[Finding]:
    """The surest first."""
    if not study.frames:
        found = [
            Finding(audit.grader.name, kind.mistake, kind.source, kind.kind, kind.rate, kind.example)
            for audit in study.audits
            for kind in audit.worst_kinds
        ]
    else:
        found = [finding for name in study.names for finding in _findings(study, name)]
    return sorted(found, key=lambda finding: -finding.rate.low)


def _findings(study: Study, name: str) -> Iterator[Finding]:
    most = WORST_KINDS if study.brief else None
    by = ["source", "label", "kind"]
    frame = study.frames[name].with_row_index("place").filter(pl.col("source") != "saved")
    rates = rates_by(frame, by)
    order = [pl.col("structured"), pl.col("span").list.len() == 0, pl.col("answer").str.len_chars()]
    examples = frame.filter(IS_MISTAKE).sort(order, maintain_order=True)
    examples = examples.unique(by, keep="first", maintain_order=True)
    for _, part in examples.group_by("source", "label", maintain_order=True):
        rated = [(rates[row["source"], row["label"], row["kind"]], row) for row in part.iter_rows(named=True)]
        for rate, row in sorted(rated, key=lambda pair: -pair[0].low)[:most]:
            finding = Finding(name, MISTAKES[row["label"]], row["source"], row["kind"], rate, example_of(row))
            yield _with_span(finding, study, row["place"])


def _with_span(finding: Finding, study: Study, place: int) -> Finding:
    """A grader that passes a wrong answer points at nothing, but one that failed it may."""
    if finding.mistake == "false_pass" and not finding.example.span:
        for name, frame in study.frames.items():
            if frame["outcome"][place] == "fail" and (span := frame["span"][place].to_list()):
                return finding._replace(example=structs.replace(finding.example, span=span), marked_by=name)
    return finding


def split_at_span(example: Example) -> tuple[str, str, str]:
    """The text before, in and after the span. Of a long answer, the part around the span."""
    text = example.answer
    start, end = example.span if example.span and 0 <= example.span[0] <= example.span[1] else (0, 0)
    before, marked, after = text[:start], text[start:end], text[end:]
    before = before if len(before) <= MAX_ANSWER else f"[...] {before[-MAX_ANSWER:]}"
    marked, after = (s if len(s) <= MAX_ANSWER else f"{s[:MAX_ANSWER]} [...]" for s in (marked, after))
    return before, marked, after


def findings_table(findings: Sequence[Finding]) -> Table:
    columns = [*map(Column, ("Grader", "Mistake", "Answers", "Kind")), rate_column("Kind")]
    columns += map(Column, ("Environment", "Case", "Ref", "Question", "Key", "Answer", "Marked", "Reason"))
    rows = [
        (
            *(f.grader, spaced(f.mistake), f.source, f.kind, f.rate),
            *(e.environment, e.case_id, e.ref, e.question, e.target, e.answer, split_at_span(e)[1], e.detail),
        )
        for f in findings
        for e in [f.example]
    ]
    return Table("findings", "Findings", "The shortest misjudged answer of each kind.", columns, rows)
