"""`answers template` and `answers check`."""

from pathlib import Path
from typing import Annotated

import typer

from grader_audit.cli import options as shared


def template(
    context: typer.Context,
    environment: shared.Environment,
    out: Annotated[
        Path | None, typer.Option(help="A new .xlsx, .csv or .jsonl file. Default: NAME-answers.xlsx.")
    ] = None,
    written_by: Annotated[str | None, typer.Option(help="Who will write: person, model or agent.")] = None,
    blind: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Instead, write the answers in FILE for a second labeller."),
    ] = None,
    question_column: shared.Column = None,
    expected_column: shared.Column = None,
    id_column: shared.Column = None,
    unit: shared.Unit = None,
    decimal_mark: shared.DecimalMark = None,
    date_order: shared.DateOrder = None,
    worksheet: shared.Column = None,
) -> None:
    """Write a sheet with two right slots and one near-miss slot for each case. Never overwrites a file."""
    from grader_audit.workflows.answers import write_blind_sheet, write_template

    sheet = shared.sheet_options(context)
    name = environment.resolve().name if environment.is_dir() else environment.stem
    out = out or Path(f"{name}-{'second-labels' if blind else 'answers'}.xlsx")
    if blind:
        count = write_blind_sheet(environment, blind, out, sheet=sheet)
        typer.echo(
            f"Wrote {count} answers to {out}. Have someone else put pass or fail in each 'label' cell."
        )
    else:
        count = write_template(environment, out, written_by=written_by, sheet=sheet)
        typer.echo(
            f"Wrote {count} slots to {out}. For each case, write two right answers in different styles, "
            "and a near miss with one fault that you name in 'why'."
        )


def check(
    context: typer.Context,
    environment: shared.Environment,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The labelled answers.")],
    second: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A second labeller's labels, by id.")
    ] = None,
    question_column: shared.Column = None,
    expected_column: shared.Column = None,
    id_column: shared.Column = None,
    unit: shared.Unit = None,
    decimal_mark: shared.DecimalMark = None,
    date_order: shared.DateOrder = None,
    worksheet: shared.Column = None,
) -> None:
    """Validate written answers and give agreement with a second labeller. Exits 1 if labels conflict."""
    from grader_audit.workflows.answers import check_answers, check_lines

    sheet = shared.sheet_options(context)
    result = check_answers(environment, file, second=second, sheet=sheet)
    typer.echo("\n".join(check_lines(result)))
    raise typer.Exit(1 if result.problems else 0)


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Collect and check written answers.", no_args_is_help=True, rich_markup_mode=None
    )
    group.command()(template)
    group.command()(check)
    app.add_typer(group, name="answers")
