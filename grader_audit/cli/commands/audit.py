"""`audit`."""

import sys
from typing import Annotated

import typer

from grader_audit.cli import options as shared

Limit = Annotated[
    str | None, typer.Option(metavar="RATE", help="Exit 1 above this rate, such as 0.05 or 5%.")
]


def audit(
    context: typer.Context,
    environments: shared.Environments = None,
    graders: Annotated[
        list[str] | None,
        typer.Option("--grader", metavar="[NAME=]G", help=f"{shared.GRADER_HELP} May repeat."),
    ] = None,
    search: Annotated[
        int, typer.Option(metavar="CALLS", min=0, help="Search past the fixed probes with this many calls.")
    ] = 0,
    max_false_pass: Limit = None,
    max_false_fail: Limit = None,
    answers: shared.Answers = None,
    seed: shared.Seed = 0,
    rounds: shared.Rounds = None,
    out: shared.Out = shared.DEFAULT_OUT,
    only: shared.Only = None,
    plugins: shared.Plugins = None,
    max_calls: shared.MaxCalls = None,
    fresh: shared.Fresh = False,
    cluster: shared.Cluster = None,
    bind: shared.Bind = None,
    template: shared.Template = None,
    threshold: shared.Threshold = None,
    timeout: shared.Timeout = None,
    concurrency: shared.Concurrency = None,
    prompt_file: shared.PromptFile = None,
    temperature: shared.Temperature = None,
    verdict_pattern: shared.VerdictPattern = None,
    question_column: shared.Column = None,
    expected_column: shared.Column = None,
    id_column: shared.Column = None,
    unit: shared.Unit = None,
    decimal_mark: shared.DecimalMark = None,
    date_order: shared.DateOrder = None,
    worksheet: shared.Column = None,
) -> None:
    """Find out what a grader gets wrong, and why. Exits 3 if it gave no verdict on some answer."""
    limits = (
        shared.fraction(max_false_pass, "--max-false-pass"),
        shared.fraction(max_false_fail, "--max-false-fail"),
    )
    from grader_audit.reporting.progress import Terminal
    from grader_audit.reporting.terminal import audit_text
    from grader_audit.workflows.auditing import audit_many, check_limits

    terminal = Terminal(sys.stdout)
    audits = audit_many(
        graders or ["production"],
        environments or None,
        listener=terminal,
        search=search,
        **shared.run_options(context),
    )
    print(audit_text(audits), end="\n\n")
    status, reasons = check_limits(audits, *limits)
    files = f"Report: {out / 'report.html'}; examples to keep as regressions: {out / 'findings.jsonl'}"
    for line in (files, *reasons):
        terminal.say(line)
    raise typer.Exit(status)


def register(app: typer.Typer) -> None:
    app.command()(audit)
