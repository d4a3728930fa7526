"""report.html: one file, with no script and nothing to fetch."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader_audit.measure.findings import VERBS
from grader_audit.measure.summary import Audit
from grader_audit.reporting import tables, verdict, words
from grader_audit.reporting.findings import FILTERS, Finding, findings_of, split_at_span
from grader_audit.reporting.study import Study
from grader_audit.reporting.table import Plot

if TYPE_CHECKING:
    from grader_audit.reporting.history import History

_SCALES = (0.01, 0.02, 0.04, 0.08, 0.2, 0.4, 0.6, 0.8, 1.0)


def report_html(audits: Sequence[Audit]) -> str:
    """The page that an audit leaves."""
    study = Study(audits)
    return page([study], [findings_of(study)])


def page(
    studies: Sequence[Study],
    findings: Sequence[Sequence[Finding]],
    histories: Sequence["History"] = (),
    notes: Sequence[str] = (),
) -> str:
    """`findings` has a list for each study."""
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    wording = words.percent, words.whole_percent, words.interval, words.counts, words.decimal, words.spaced
    for function in (*wording, words.plural, words.run_lines, split_at_span, verdict.verdict_of, scale_of):
        pages.filters[function.__name__] = function
    pages.tests["plot"] = lambda exhibit: isinstance(exhibit, Plot)
    return pages.get_template("report.html").render(
        studies=studies,
        findings=findings,
        choices=[{name: sorted({getattr(f, name) for f in found}) for name in FILTERS} for found in findings],
        histories=histories,
        notes=notes,
        tables=tables,
        verbs=VERBS,
        meaning=verdict.MEANING,
        method=words.METHOD,
    )


def scale_of(plot: Plot) -> float:
    return next(scale for scale in _SCALES if scale >= plot.widest)
