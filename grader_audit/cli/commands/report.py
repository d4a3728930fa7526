"""`report`."""

from pathlib import Path
from typing import Annotated

import typer

from grader_audit.cases.errors import printable


def report(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Folders that audit wrote, or their Parquet files.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where it goes. Default: the only run's folder, else report-out."),
    ] = None,
) -> None:
    """Build the full report from saved runs, with figures and tables. Calls no grader."""
    from grader_audit.workflows.reports import report as build

    folder = build(*runs, out=out)
    print(
        printable(f"Report: {folder / 'report.html'}; for a paper: report.md, figures/ and tables/ beside it")
    )


def register(app: typer.Typer) -> None:
    app.command()(report)
