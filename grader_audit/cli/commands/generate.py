"""`generate`."""

from pathlib import Path
from typing import Annotated

import typer

from grader_audit.cases.errors import printable
from grader_audit.cli import options as shared


def generate(
    context: typer.Context,
    environment: Annotated[
        Path,
        typer.Argument(metavar="ENV", help="An environment folder, a case file or a sheet of questions."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="JSON Lines, unless it ends in .csv or .xlsx.")],
    seed: shared.Seed = 0,
    rounds: shared.Rounds = None,
    plugins: shared.Plugins = None,
    question_column: shared.Column = None,
    expected_column: shared.Column = None,
    id_column: shared.Column = None,
    unit: shared.Unit = None,
    decimal_mark: shared.DecimalMark = None,
    date_order: shared.DateOrder = None,
    worksheet: shared.Column = None,
) -> None:
    """Write right answers and near misses, labelled by construction."""
    from grader_audit.workflows.generating import write_probes

    sheet = shared.sheet_options(context)
    for line in write_probes(environment, out, seed=seed, rounds=rounds, sheet=sheet, plugins=plugins or ()):
        print(printable(line))


def register(app: typer.Typer) -> None:
    app.command()(generate)
