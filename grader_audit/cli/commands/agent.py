"""`agent run`, `agent scorecard` and `agent gate`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from grader_audit.cases import atomic_write
from grader_audit.cli import converse
from grader_audit.cli.options import GRADER_HELP, fraction

AGENT_HELP = (
    "path.py:function, package.module:function, git:REF:path.py:function, cmd:COMMAND, an http(s) address, "
    "a file of recorded answers or a name from grader-audit.toml."
)


def run(
    environment: Annotated[Path, Argument(metavar="ENV", help="An environment folder or a case file.")],
    agent: Annotated[str, Option(metavar="A", help=AGENT_HELP)],
    out: Annotated[Path, Option(metavar="FILE.json", help="The scorecards go beside it.")] = Path(
        "results.json"
    ),
    repeats: Annotated[int | None, Option(metavar="N", help="Times to ask each question (3).")] = None,
    grader: Annotated[str, Option(metavar="G", help=GRADER_HELP)] = "production",
    structured: Annotated[bool, Option("--structured", help="Also send the column names.")] = False,
    resume: Annotated[
        bool | None,
        Option(
            "--resume/--fresh", help="Keep or drop an unfinished run's answers. Default: keep if unchanged."
        ),
    ] = None,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="Time limit for each answer (120).")
    ] = None,
    concurrency: Annotated[int | None, Option(metavar="N", help="Questions at once (4).")] = None,
    database: Annotated[str | None, Option(help="As for 'keys'; used only to tag stale data.")] = None,
) -> None:
    """Ask an agent every question, then grade and tag its answers. Exits 3 if nothing can be concluded."""
    from grader_audit.reporting.progress import Terminal
    from grader_audit.reporting.scorecard import scorecard
    from grader_audit.reporting.scorecard_forms import as_text
    from grader_audit.workflows.agent import run_agent, scorecard_paths

    terminal = Terminal(sys.stdout)
    results = run_agent(
        agent,
        environment,
        grader=grader,
        repeats=repeats,
        structured=structured,
        out=out,
        resume=resume,
        timeout=timeout,
        concurrency=concurrency,
        database=database,
        listener=terminal,
    )
    print(as_text(scorecard(results)), end="\n\n")
    terminal.say(f"Results: {out}; scorecard: {', '.join(map(str, scorecard_paths(out)))}")
    outcomes = {attempt.outcome for case in results.cases for attempt in case.attempts}
    raise typer.Exit(3 if "grader_error" in outcomes or outcomes == {"agent_error"} else 0)


def show(
    files: Annotated[list[Path], Argument(metavar="RESULTS...", help="Runs to show as one.")],
    out: Annotated[
        Path | None, Option(metavar="NAME", help="Also write NAME.scorecard.html and NAME.scorecard.md.")
    ] = None,
) -> None:
    """Show the scorecard of saved runs, without calling the agent."""
    from grader_audit.reporting.scorecard import scorecard
    from grader_audit.reporting.scorecard_forms import as_text
    from grader_audit.workflows.agent import load_runs, write_scorecards

    results = load_runs(files)
    print(as_text(scorecard(results)))
    if out:
        write_scorecards(results, out.absolute())


def gate(
    context: typer.Context,
    results: Annotated[list[Path], Option(metavar="FILE", help="The run to judge; may repeat.")],
    baseline: Annotated[list[Path], Option(metavar="FILE", help="The accepted run; may repeat.")],
    max_drop_overall: Annotated[str | None, Option(metavar="X", help="In accuracy (0.02).")] = None,
    max_drop_per_tag: Annotated[str | None, Option(metavar="X", help="In any tag's accuracy (0.05).")] = None,
    min_refusal_recall: Annotated[str | None, Option(metavar="X", help="Of this run (0.95).")] = None,
    min_refusal_precision: Annotated[str | None, Option(metavar="X", help="Of this run (0.95).")] = None,
    max_cost: Annotated[float | None, Option(metavar="X", help="The mean cost of an answer.")] = None,
    max_cost_rise: Annotated[
        float | None, Option(metavar="X", help="0.2 allows 20% over the baseline.")
    ] = None,
    only_significant: Annotated[
        bool, Option("--only-significant", help="Fail only on drops that the paired test backs.")
    ] = False,
    allow_not_judged: Annotated[
        bool, Option("--allow-not-judged", help="Give a verdict although some narrative was not judged.")
    ] = False,
    markdown: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the report as Markdown.")
    ] = None,
) -> None:
    """Compare a run with its baseline. Exits 1 on a regression or a missing case, 3 without a verdict."""
    shares = ("max_drop_overall", "max_drop_per_tag", "min_refusal_recall", "min_refusal_precision")
    limits: dict[str, Any] = {
        name: fraction(context.params[name], "--" + name.replace("_", "-")) for name in shares
    }
    from grader_audit.reporting.scorecard import gate_card
    from grader_audit.reporting.scorecard_forms import as_markdown, as_text
    from grader_audit.workflows.agent import gate_agent

    outcome = gate_agent(
        results,
        baseline,
        max_cost=max_cost,
        max_cost_rise=max_cost_rise,
        only_significant=only_significant or None,
        allow_not_judged=allow_not_judged or None,
        **limits,
    )
    print(as_text(gate_card(outcome)))
    if markdown:
        with atomic_write(markdown) as file:
            file.write(as_markdown(gate_card(outcome)).encode())
    raise typer.Exit(outcome.exit_status)


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Run an agent, and gate changes to it.", no_args_is_help=True, rich_markup_mode=None
    )
    group.command()(run)
    group.command("scorecard")(show)
    group.command()(gate)
    converse.register(group)
    app.add_typer(group, name="agent")
