"""Rebuilding a report from saved runs. No grader is called and no holdout is opened."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader_audit.cases import InputError, atomic_write, find_workspace
from grader_audit.certification.certificate import Certificate, load_certificates
from grader_audit.measure.run import FILE_NAME, Run, load_run
from grader_audit.reporting.findings import findings_of
from grader_audit.reporting.history import histories_of
from grader_audit.reporting.html import page
from grader_audit.reporting.study import studies_of
from grader_audit.workflows.inputs import PathName

SEVERAL_OUT = Path("report-out")
_OWN_LINK = re.compile(
    r"\]\(((?:figures|tables)/(?:(?:part|certificate)\d+-)?"
    r"(?:rates|paired-tests|cost|findings|tuning-holdout|checks|faults|styles|versions)"
    r"(?:-generated|-authored)?\.(?:svg|pdf|png|csv|tex))\)"
)


def report(*runs: PathName, out: PathName | None = None) -> Path:
    """Write the report of some audits' folders, and return the folder it is in.

    That is `out`, else the folder of the only run, else report-out.
    """
    files = list({file.resolve(): file for file in map(_file_of, runs)}.values())
    if not files:
        raise InputError("there is no run to report on; name the folder of an audit")
    loaded = dict(zip(_titles(files), map(load_run, files), strict=True))
    folder = Path(out) if out is not None else files[0].parent if len(files) == 1 else SEVERAL_OUT
    home = find_workspace(files[0].parent)
    workspace = home if home.config_path.is_file() else find_workspace()
    write_report(loaded, folder, certificates=load_certificates(workspace.root))
    return folder


def write_report(
    runs: Mapping[str, Run],
    out: Path,
    *,
    certificates: Sequence[Certificate] = (),
    notes: Sequence[str] = (),
    brief: bool = False,
) -> None:
    """`runs` by title. `notes` follow the verdict, and are Markdown in report.md."""
    if out.is_file():
        raise InputError(f"{out}: is a file; name a folder for --out")
    from grader_audit.reporting.paper import Paper

    studies = [replace(study, brief=brief) for study in studies_of(runs)]
    findings = [findings_of(study) for study in studies]
    histories = histories_of([audit.grader for study in studies for audit in study.audits], certificates)
    files = Paper(studies, findings, histories, notes).files
    files["report.html"] = page(studies, findings, histories, notes).encode()
    stale = _linked_files(out / "report.md") - files.keys()
    for name, content in files.items():
        with atomic_write(out / name) as file:
            file.write(content)
    for name in stale:
        (out / name).unlink(missing_ok=True)


def _linked_files(earlier: Path) -> set[str]:
    """The figures and tables of an earlier report, which would pass for this one's."""
    text = earlier.read_text(encoding="utf-8", errors="replace") if earlier.is_file() else ""
    return set(_OWN_LINK.findall(text)) if text.startswith("# Grader audit\n") else set()


def _file_of(run: PathName) -> Path:
    path = Path(run)
    if not path.is_dir():
        return path
    compared = path / "compare.run" / FILE_NAME
    return compared if compared.is_file() and not (path / FILE_NAME).exists() else path / FILE_NAME


def _titles(files: Sequence[Path]) -> list[str]:
    """The folders' names, or the paths if those do not tell the runs apart."""
    names = [file.resolve().parent.name if file.name == FILE_NAME else file.stem for file in files]
    return (
        names
        if len(set(names)) == len(names)
        else [str(file).removesuffix(f"/{FILE_NAME}") for file in files]
    )
