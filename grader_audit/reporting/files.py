"""The files that an audit or a comparison leaves in its folder."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader_audit.cases import atomic_write
from grader_audit.measure.comparison import Comparison
from grader_audit.measure.run import FORMAT, Run
from grader_audit.measure.summary import Audit
from grader_audit.reporting.html import report_html
from grader_audit.reporting.markdown import comparison_markdown


def _write(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def _write_json(path: Path, value: object) -> None:
    _write(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def write_reports(out: Path, audits: Sequence[Audit], *, folders: bool) -> None:
    """With several graders, the top audit.json only lists theirs, so no earlier run's rates stay there."""
    index = {"format": FORMAT, "graders": {a.grader.name: f"{a.grader.name}/audit.json" for a in audits}}
    for audit in audits if folders else ():
        _write_json(out / audit.grader.name / "audit.json", audit)
    _write_json(out / "audit.json", audits[0] if len(audits) == 1 else index)
    _write(out / "report.html", report_html(audits).encode())


def write_comparison(out: Path, comparison: Comparison, run: Run) -> None:
    """Its verdicts get their own folder, so that they never replace those behind an audit's report."""
    run.save(out / "compare.run")
    summary = {"format": FORMAT, "exit_status": comparison.exit_status, "setup": run.setup}
    _write_json(out / "compare.json", summary | msgspec.structs.asdict(comparison))
    _write(out / "compare.md", comparison_markdown(comparison, run).encode())
