"""`verify`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader_audit.cases.errors import printable

Since = Annotated[
    str | None, Option(metavar="REF", help="The ledger must extend the one at this git revision.")
]


def verify(
    grader: Annotated[
        str | None,
        Option(metavar="G", help="Default: `certify` in grader-audit.toml, else the certificate's grader."),
    ] = None,
    certificate: Annotated[
        Path | None, Option(metavar="FILE", help="Default: reports/certificate.json.")
    ] = None,
    release: Annotated[bool, Option("--release", help="Refuse a DEMO or an overturned certificate.")] = False,
    since: Since = None,
    record_only: Annotated[
        bool, Option("--record-only", help="Check only that the certificate is as it was issued.")
    ] = False,
) -> None:
    """Check that the certificate accepts the grader as it is now. Spends no look; exits 1 if it does not."""
    from grader_audit.workflows import certifying

    result = certifying.verify(
        grader, certificate=certificate, release=release, since=since, record_only=record_only
    )
    found = result.certificate
    verdict = "NOT VERIFIED" if result.problems else "Record verified" if record_only else "Verified"
    print(printable(f"{verdict}: certificate {found.id}, {found.verdict}, for {found.grader.name}"))
    for problem in result.problems:
        print(f"  {printable(problem)}")
    raise typer.Exit(0 if result.passed else 1)


def register(app: typer.Typer) -> None:
    app.command()(verify)
