"""report.html: one file, with no script and nothing to fetch."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader_audit.measure.findings import VERBS, Example
from grader_audit.measure.summary import Audit
from grader_audit.reporting import words

_SCALES = (0.01, 0.02, 0.04, 0.08, 0.2, 0.4, 0.6, 0.8, 1.0)


def _split_at_span(example: Example) -> tuple[str, str, str]:
    start, end = example.span if example.span and 0 <= example.span[0] <= example.span[1] else (0, 0)
    return example.answer[:start], example.answer[start:end], example.answer[end:]


def report_html(audits: Sequence[Audit]) -> str:
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for function in (words.percent, words.interval, words.counts, words.decimal, words.spaced, words.plural):
        pages.filters[function.__name__] = function
    pages.filters["split_at_span"] = _split_at_span
    rates = [rate for a in audits for r in a.sources.values() for rate in (r.false_pass, r.false_fail)]
    widest = max((rate.high for rate in rates if rate.cases), default=1.0)
    return pages.get_template("report.html").render(
        audits=audits,
        setup=audits[0].setup,
        setup_lines=words.setup_lines(audits[0].setup),
        run_lines=words.run_lines,
        verbs=VERBS,
        scale=next(scale for scale in _SCALES if scale >= widest),
    )
