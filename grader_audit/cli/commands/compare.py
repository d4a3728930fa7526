"""`compare`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from grader_audit.cli import options as shared


def compare(
    context: typer.Context,
    baseline: Annotated[str, typer.Option(metavar="G", help=f"The grader as it was: {shared.GRADER_HELP}")],
    environments: shared.Environments = None,
    grader: Annotated[str, typer.Option(metavar="G", help="The grader as it is now.")] = "production",
    regressions: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Examples that must not break. Default: regressions.jsonl, if there."
        ),
    ] = None,
    answers: shared.Answers = None,
    seed: shared.Seed = 0,
    rounds: shared.Rounds = None,
    out: shared.Out = shared.DEFAULT_OUT,
    only: shared.Only = None,
    plugins: shared.Plugins = None,
    max_calls: shared.MaxCalls = None,
    fresh: shared.Fresh = False,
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
    """Show what a change to a grader fixed and broke, as Markdown. Exits 1 on a regression."""
    from grader_audit.reporting.markdown import comparison_markdown
    from grader_audit.reporting.progress import Terminal
    from grader_audit.workflows.auditing import run_comparison

    options = shared.run_options(context)
    comparison, run = run_comparison(
        baseline,
        grader,
        environments or None,
        regressions=regressions,
        listener=Terminal(sys.stderr),
        **options,
    )
    print(comparison_markdown(comparison, run), end="")
    raise typer.Exit(comparison.exit_status)


def register(app: typer.Typer) -> None:
    app.command()(compare)
