"""An audit as lines for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from grader_audit.cases.errors import printable
from grader_audit.measure.findings import VERBS, Example
from grader_audit.measure.intervals import Rate
from grader_audit.measure.rates import Rates, Slice
from grader_audit.measure.summary import Audit
from grader_audit.reporting.words import counts, decimal, interval, percent, plural, run_lines, spaced

CAUSES = 6
KINDS = 2
WIDTH = 100


def audit_text(audits: Sequence[Audit]) -> str:
    lines = [line for audit in audits for line in _audit(audit)]
    if len(audits) > 1:
        lines += ["", "== Side by side (95% intervals)", *in_columns(_side_by_side(audits))]
    return "\n".join(map(printable, lines))


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _with_interval(rate: Rate) -> str:
    return f"{percent(rate.rate):>6} ({interval(rate)})" if rate.cases else "   n/a"


def _side_by_side(audits: Sequence[Audit]) -> list[Sequence[str]]:
    return [("", "", "false pass", "false fail", "errors")] + [
        (
            source,
            audit.grader.name,
            *map(_with_interval, (r.false_pass, r.false_fail)),
            f"{r.grader_errors:,}",
        )
        for source in audits[0].sources
        for audit in audits
        for r in [audit.sources[source]]
    ]


def _rate_rows(name: str, rates: Rates | Slice) -> list[Sequence[str]]:
    return [
        (label, words, f"{percent(rate.rate):>6}", interval(rate), counts(rate))
        for label, words, rate in (
            (name, "false pass", rates.false_pass),
            ("", "false fail", rates.false_fail),
        )
    ]


def _audit(audit: Audit) -> Iterator[str]:
    grader = audit.grader
    yield from ("", f"== {grader.name}" + (f" ({grader.use})" if grader.use != grader.name else ""))
    yield from (f"  ! {warning}" for warning in audit.warnings)
    rows: list[Sequence[str]] = [("", "", "  rate", "95% interval", "")]
    for source, rates in audit.sources.items():
        rows += _rate_rows(source, rates)
        writers = rates.by.get("written_by", {})
        if set(writers) - {"unstated"} and len(writers) > 1:
            rows += [row for name, part in writers.items() for row in _rate_rows(f"  by {name}", part)]
    yield from in_columns(rows)
    for source, rates in audit.sources.items():
        yield from _agreement(source, rates)
    yield from (f"  {line}" for line in run_lines(grader))
    yield from _findings(audit)


def _agreement(source: str, rates: Rates) -> Iterator[str]:
    writers = list(rates.by.get("written_by", ()))
    name = f"{source} (written by: {writers[0]})" if len(writers) == 1 else source
    yield (
        f"  {name}: precision {decimal(rates.precision)}, recall {decimal(rates.recall)}, "
        f"kappa {decimal(rates.kappa)}, {plural(rates.grader_errors, 'grader error')}"
    )
    if scores := rates.scores:
        best = scores.best
        yield (
            f"    ROC AUC {decimal(scores.auc)}; best threshold on these answers {best.threshold:.4g}: "
            f"false pass {percent(best.false_pass.rate)}, false fail {percent(best.false_fail.rate)}"
        )


def _findings(audit: Audit) -> Iterator[str]:
    if audit.errors:
        yield "Grader errors (in no rate)"
    for error in audit.errors:
        detail = _cut(error.example.detail or "", 2 * WIDTH)
        yield f"  {error.error}, {plural(error.count, 'answer')}: {detail}"
        yield from _example(error.example)
    causes = audit.grader.causes
    if causes:
        yield "Causes"
    for number, cause in enumerate(causes[:CAUSES], 1):
        yield f"  {number}. {cause.words}: {cause.errors:,} of {cause.n:,}"
        yield from _example(cause.example)
    if len(causes) > CAUSES:
        yield f"  and {len(causes) - CAUSES} more in the report"
    for source in audit.sources:
        kinds = [kind for kind in audit.worst_kinds if kind.source == source]
        if kinds:
            yield f"Worst kinds, {source}"
        for kind in (kind for _, run in groupby(kinds, lambda k: k.mistake) for kind in islice(run, KINDS)):
            rate = _with_interval(kind.rate).strip()
            yield f"  {kind.kind}: {spaced(kind.mistake)} {rate}, {counts(kind.rate)}"
            yield from _example(kind.example)
    if budget := audit.grader.search_budget:
        yield f"Search (at most {budget:,} calls, in no rate): {plural(len(audit.grader.search), 'finding')}"
    for found in audit.grader.search[:CAUSES]:
        yield f"  {VERBS[found.label]}: {found.kind}"
        yield from _example(found)


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _example(example: Example) -> Iterator[str]:
    yield f"       key     {_cut(example.target, WIDTH // 2)}   [{example.case_id}, ref {example.ref}]"
    yield f"       answer  {_cut(example.answer, WIDTH) or '(empty)'}"
