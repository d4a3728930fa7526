"""`agent converse`."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader_audit.cli import options as shared
from grader_audit.cli.commands.judge import Judge, say


def converse(
    scenarios: Annotated[
        list[Path],
        Argument(metavar="SCENARIOS...", help="YAML files or folders, or the shipped sales or support."),
    ],
    agent: Annotated[
        str, Option(metavar="A", help="As for 'agent run'. It gets the earlier turns as `history`.")
    ],
    judge: Judge = None,
    customer: Annotated[
        str | None,
        Option(metavar="MODEL", help="A model, or a name from grader-audit.toml, to play the customer."),
    ] = None,
    repeats: Annotated[
        int, Option(metavar="N", min=1, max=1000, help="Conversations for each scenario.")
    ] = 3,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Time limit for each turn (120).")
    ] = None,
    concurrency: Annotated[int | None, Option(metavar="N", help="Conversations at once (4).")] = None,
    out: Annotated[Path, Option(metavar="FILE", help="Where the results go.")] = Path("conversations.json"),
    fresh: shared.Fresh = False,
) -> None:
    """Let a simulated customer talk with an agent. Exits 1 if any talk fails, 3 if any is not judged."""
    from grader_audit.reporting.progress import Terminal
    from grader_audit.workflows import conversing
    from grader_audit.workflows.judging import judged_lines

    results, judged = conversing.converse(
        scenarios,
        agent,
        judge,
        customer=customer,
        repeats=repeats,
        timeout=timeout,
        concurrency=concurrency,
        out=out,
        fresh=fresh,
        listener=Terminal(sys.stdout),
    )
    files = f"Results: {out}; transcripts and scores: {conversing.judged_path(out)}"
    say([*results.notes, *judged_lines(judged), files])
    raise typer.Exit(judged.status)


def register(agent_app: typer.Typer) -> None:
    agent_app.command()(converse)
