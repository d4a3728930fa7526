"""`certify`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from grader_audit.cli.options import GRADER_HELP

if TYPE_CHECKING:
    from grader_audit.certification.certificate import Certificate, Check


@contextmanager
def holdout_errors() -> Iterator[None]:
    """A holdout that is spent or altered is exit 3, where other bad input is 2."""
    from grader_audit.certification.ledger import HoldoutError

    try:
        yield
    except HoldoutError as error:
        print(f"Error: {error}", file=sys.stderr)
        raise typer.Exit(3) from None


def certify(
    grader: Annotated[
        str | None,
        typer.Option(metavar="G", help=f"{GRADER_HELP} Default: `certify` in that file, else production."),
    ] = None,
) -> None:
    """Measure a grader on the sealed holdout. Exits 0 if accepted, 1 if rejected, 3 if inconclusive."""
    from grader_audit.reporting.progress import Terminal
    from grader_audit.workflows import certifying

    terminal = Terminal(sys.stdout)
    with holdout_errors():
        certificate = certifying.certify(grader, listener=terminal)
    for line in _lines(certificate):
        terminal.say(line)
    raise typer.Exit(certificate.exit_status)


def _lines(certificate: "Certificate") -> Iterator[str]:
    from grader_audit.certification.certificate import LATEST

    version = certificate.grader
    yield ""
    yield f"{certificate.verdict}: {version.name} ({version.fingerprint[:12]})"
    faults = [check for check in certificate.checks if "/fault/" in check.id and check.status != "failed"]
    shown = [check for check in certificate.checks if check not in faults]
    yield from (f"  {check.status:<16}{check.words}: {_figures(check)}" for check in shown)
    for status in ("met", "not established"):
        if count := sum(check.status == status for check in faults):
            yield f"  {status:<16}Holdout: {count} of the fault kinds"
    yield from _sensitivity(certificate)
    if certificate.cases_needed:
        yield f"A holdout of {certificate.cases_needed:,} cases would settle it, at the rates measured."
    yield from (f"Profile: {line}" for line in certificate.profile)
    yield from certificate.notes
    if certificate.expires:
        yield f"Expires on {certificate.expires:%Y-%m-%d}."
    yield f"Looks at {certificate.holdout_name} when issued: {len(certificate.looks)} of {certificate.budget}"
    yield f"Certificate: {LATEST} ({certificate.id})"


def _sensitivity(certificate: "Certificate") -> Iterator[str]:
    stage, measured = (
        ("holdout", certificate.holdout) if certificate.holdout else ("tuning set", certificate.tuning)
    )
    if found := measured.sensitivity:
        from grader_audit.judging.variations import CHANGES
        from grader_audit.workflows.judge_audits import rate_line

        yield f"The judge's verdicts on the {stage}, with 95% intervals; the policy does not limit these:"
        yield from (f"  {rate_line(kind, getattr(found, kind))}" for kind in CHANGES)
        yield f"  {'no second verdict':<32}{found.errors:,}"


def _figures(check: "Check") -> str:
    if check.value is None:
        return "not measured"
    bounds = "" if check.low is None else f" (bounds {check.low:.2%} and {check.high:.2%})"
    cases = f" on {check.cases:,} cases" if check.cases else ""
    return f"{check.value:.2%}{bounds}{cases}, limit {check.limit * 100:g}%"


def register(app: typer.Typer) -> None:
    app.command()(certify)
