"""`judge`: grade, audit, rubrics, spot-check, agreement and tags."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader_audit.cases.errors import printable
from grader_audit.cli import options as shared

JUDGE_HELP = "A model (with the shipped rubrics), rubric:RUBRICS@MODEL or a name from grader-audit.toml."

Judge = Annotated[str | None, Option(metavar="J", help=f"{JUDGE_HELP} Without it, nothing is judged.")]
Environment = Annotated[Path, Argument(metavar="ENV", help="An environment folder or a case file.")]
JudgedFile = Annotated[
    Path,
    Argument(metavar="JUDGED", help="From 'judge grade --out', or the .judged.json of 'agent converse'."),
]


def say(lines: Iterable[str]) -> None:
    typer.echo("\n".join(map(printable, lines)))


def grade(
    environment: Environment,
    answers: Annotated[Path, Argument(metavar="ANSWERS", help="The answers to grade.")],
    judge: Judge = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write every score here, as JSON.")] = None,
    fresh: shared.Fresh = False,
) -> None:
    """Check figures by code, then judge explanations. Exits 1 if any fails, 3 if any is not judged."""
    from grader_audit.reporting.progress import Terminal
    from grader_audit.workflows.judging import judge_answers, judged_lines

    judged = judge_answers(environment, answers, judge, out=out, fresh=fresh, listener=Terminal(sys.stdout))
    say(judged_lines(judged))
    raise typer.Exit(judged.status)


def audit(
    environment: Environment,
    grader: Annotated[
        str, Option(metavar="G", help="rubric:RUBRICS@MODEL or a name from grader-audit.toml.")
    ],
    answers: shared.Answers = None,
    max_calls: shared.MaxCalls = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write every trial here, as JSON.")] = None,
) -> None:
    """Measure a judge's mistakes, and how repeats, length, formatting and orders move it."""
    from grader_audit.reporting.progress import Terminal
    from grader_audit.workflows.judge_audits import audit_judge, audit_lines

    listener = Terminal(sys.stdout)
    result = audit_judge(
        grader, environment, answers=answers, max_calls=max_calls, out=out, listener=listener
    )
    say(audit_lines(result))
    raise typer.Exit(3 if result.errors else 0)


def rubrics(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Print this one's YAML, to copy.")] = None,
) -> None:
    """List the shipped rubrics."""
    from grader_audit.judging.rubrics import find_rubrics, shipped_rubrics

    if name:
        typer.echo("---\n".join(p.read_text("utf-8") for p in find_rubrics([name], Path.cwd())), nl=False)
    else:
        say(f"{r.name} v{r.version} ({r.subject}): {r.question}" for r in shipped_rubrics().values())


def spot_check(
    judged: JudgedFile,
    out: Annotated[Path, Option(metavar="FILE", help="A new .xlsx, .csv or .jsonl file.")] = Path(
        "spot-check.xlsx"
    ),
    share: Annotated[str, Option(metavar="RATE", help="How much of each dimension to draw.")] = "10%",
    seed: Annotated[int, Option(metavar="N", help="The same seed draws the same texts.")] = 0,
) -> None:
    """Write a sample of judged texts, without their scores, for a person to label."""
    from grader_audit.workflows.spot_checks import write_spot_check

    rows = write_spot_check(judged, out, share=shared.fraction(share, "--share") or 0, seed=seed)
    say([f"Rows written to {out}: {rows:,}. Fill in 'level', then run 'grader-audit judge agreement'."])


def agreement(
    judged: JudgedFile, sheet: Annotated[Path, Argument(metavar="SHEET", help="The labelled spot-check.")]
) -> None:
    """Agreement and kappa between the judge and a labelled spot-check, for each dimension."""
    from grader_audit.workflows.spot_checks import read_spot_check, spot_check_lines

    say(spot_check_lines(read_spot_check(judged, sheet)))


def tags(
    results: Annotated[Path, Argument(metavar="RESULTS", help="From 'agent run'.")],
    model: Annotated[
        str,
        Option(
            "--model",
            metavar="MODEL",
            help="Or a name from grader-audit.toml. It is sent each failure's trace and key.",
        ),
    ],
) -> None:
    """Print a model's proposal for each untagged failure, for a person to confirm."""
    from grader_audit.reporting.progress import Terminal
    from grader_audit.workflows.tag_proposals import proposal_lines, propose_tags

    proposals = propose_tags(results, model, listener=Terminal(sys.stderr))
    say(proposal_lines(proposals))
    raise typer.Exit(3 if any(isinstance(each, Exception) for each in proposals.values()) else 0)


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Judge narrative against rubrics, and check the judge.",
        no_args_is_help=True,
        rich_markup_mode=None,
    )
    for command in (grade, audit, rubrics, spot_check, agreement, tags):
        group.command()(command)
    app.add_typer(group, name="judge")
