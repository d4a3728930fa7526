"""report.md, with its figures and tables as files of their own."""

from collections.abc import Iterator, Sequence
from functools import partial

from grader_audit.reporting import tables
from grader_audit.reporting.figures import figure_files, heat_figure, rates_figure
from grader_audit.reporting.findings import Finding, findings_table, split_at_span
from grader_audit.reporting.history import History
from grader_audit.reporting.markdown import block, code
from grader_audit.reporting.study import Study
from grader_audit.reporting.table import Plot, Table, as_csv, as_latex, as_markdown, plain_or_code, rate_text
from grader_audit.reporting.verdict import MEANING, verdict_of
from grader_audit.reporting.words import METHOD, run_lines, spaced

FINDINGS_A_GRADER = 3
PRINT_FORMATS = ("pdf", "png")


class Paper:
    """`files` holds the content of each file, by its path in the report's folder."""

    def __init__(
        self,
        studies: Sequence[Study],
        findings: Sequence[Sequence[Finding]],
        histories: Sequence[History] = (),
        notes: Sequence[str] = (),
    ) -> None:
        self.files: dict[str, bytes] = {}
        parts = ["# Grader audit", "## Verdict", *_verdicts(studies, histories), MEANING, *notes]
        for number, (study, found) in enumerate(zip(studies, findings, strict=True), 1):
            parts += self._study(study, found, f"part{number}-" if len(studies) > 1 else "")
        for number, history in enumerate(histories, 1):
            parts += self._history(history, f"certificate{number}-" if len(histories) > 1 else "")
        parts += ["## Method", METHOD, *map(_provenance, studies)]
        self.files["report.md"] = ("\n\n".join(parts) + "\n").encode()

    def _study(self, study: Study, findings: Sequence[Finding], prefix: str) -> Iterator[str]:
        yield f"## {plain_or_code(study.title or 'Results')}"
        yield block("\n".join(study.setup_lines))
        yield from self._exhibits([tables.rates_plot(study), tables.rates_table(study)], prefix)
        yield from self._exhibits(tables.comparison_tables(study), prefix)
        yield "### Heat maps"
        for table in tables.heat_maps(study):
            yield self._figure(table, prefix, () if study.brief else PRINT_FORMATS)
            yield f"{table.note} {self._table_files(table, prefix)}"
        yield "### Findings"
        path = f"tables/{prefix}findings.csv"
        self.files[path] = as_csv(findings_table(findings)).encode()
        yield f"The surest for each grader. The rest are in report.html and [CSV]({path})."
        for name in study.names:
            for finding in [each for each in findings if each.grader == name][:FINDINGS_A_GRADER]:
                yield from _finding(finding)

    def _history(self, history: History, prefix: str) -> Iterator[str]:
        yield f"## Certificates: {plain_or_code(history.grader.name)}"
        yield f"{history.sentence} `grader-audit verify` says whether it still holds."
        if history.current.notes:
            yield block("\n".join(history.current.notes))
        yield from self._exhibits(history.exhibits, prefix)

    def _exhibits(self, exhibits: Sequence[Plot | Table], prefix: str) -> Iterator[str]:
        previous = None
        for exhibit in exhibits:
            if exhibit.name != previous:
                yield f"### {exhibit.title}"
            previous = exhibit.name
            if isinstance(exhibit, Plot):
                yield self._figure(exhibit, prefix)
            else:
                yield as_markdown(exhibit)
                yield f"{exhibit.note} {self._table_files(exhibit, prefix)}"

    def _figure(self, data: Plot | Table, prefix: str, others: Sequence[str] = PRINT_FORMATS) -> str:
        draw = partial(rates_figure, data) if isinstance(data, Plot) else partial(heat_figure, data)
        stem = f"figures/{prefix}{data.name}"
        for ending, content in figure_files(draw, ["svg", *others]).items():
            self.files[f"{stem}.{ending}"] = content
        links = " and ".join(f"[{ending.upper()}]({stem}.{ending})" for ending in others)
        return f"![{data.title}]({stem}.svg)" + (f"\n\nFigure as {links}." if links else "")

    def _table_files(self, table: Table, prefix: str) -> str:
        stem = f"tables/{prefix}{table.name}"
        self.files |= {f"{stem}.csv": as_csv(table).encode(), f"{stem}.tex": as_latex(table).encode()}
        return f"Table as [CSV]({stem}.csv) and [LaTeX]({stem}.tex)."


def _verdicts(studies: Sequence[Study], histories: Sequence[History]) -> Iterator[str]:
    yield from (f"**{plain_or_code(history.grader.name)}:** {history.sentence}" for history in histories)
    for study in studies:
        if study.title:
            yield f"### {plain_or_code(study.title)}"
        lines = []
        for audit in study.audits:
            verdict = verdict_of(audit)
            rest = " ".join([*verdict.sentences, *audit.warnings])
            lines.append(f"- **{plain_or_code(audit.grader.name)}: {verdict.headline}.** {rest}")
        yield "\n".join(lines)


def _finding(finding: Finding) -> Iterator[str]:
    example, parts = finding.example, split_at_span(finding.example)
    yield (
        f"**{plain_or_code(finding.grader)}, {plain_or_code(finding.kind)}:** {spaced(finding.mistake)} "
        f"{rate_text(finding.rate)} on {finding.source} answers. "
        f"Question {code(example.question[:200])}, key {code(example.target[:200])}:"
    )
    yield block("".join(parts))
    if parts[1]:
        yield f"Marked by {plain_or_code(finding.marked_by or finding.grader)}: {code(parts[1])}"


def _provenance(study: Study) -> str:
    lines = [study.title, *study.commands]
    for audit in study.audits:
        grader = audit.grader
        threshold = "" if grader.threshold is None else f", threshold {grader.threshold:g}"
        lines.append(f"{grader.name}: {grader.use}{threshold}; grader-audit {audit.setup.version}")
        lines += [f"  {line}" for line in (f"Fingerprint {grader.fingerprint}", *run_lines(grader))]
    return block("\n".join(filter(None, lines)))
