"""`keys freeze` and `keys check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from grader_audit.keys import KeyReport

Environments = Annotated[
    list[Path], typer.Argument(metavar="ENV...", help="Environment folders or case files.")
]
Database = Annotated[
    str | None,
    typer.Option(
        help="A folder of data files, a DuckDB or SQLite file, or a postgresql:// URL. "
        "Default: $GRADER_AUDIT_DATABASE, the one in grader-audit.toml, or ENV/data."
    ),
]
Only = Annotated[list[str] | None, typer.Option("--case", metavar="ID", help="Only this case; may repeat.")]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="Time limit for each query (60).")]


def freeze(
    environments: Environments,
    database: Database = None,
    only: Only = None,
    timeout: Timeout = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace stored keys that drifted.")] = False,
) -> None:
    """Run each case's ground_truth_sql and store the keys that are missing."""
    from grader_audit.workflows.keys import freeze_keys

    passed = [
        _show(freeze_keys(path, database=database, only=only or (), timeout=timeout, overwrite=overwrite))
        for path in environments
    ]
    raise typer.Exit(0 if all(passed) else 1)


def check(
    environments: Environments, database: Database = None, only: Only = None, timeout: Timeout = None
) -> None:
    """Rerun the queries and show drift row by row. Writes nothing; exits 1 on drift."""
    from grader_audit.workflows.keys import check_keys

    passed = [
        _show(check_keys(path, database=database, only=only or (), timeout=timeout)) for path in environments
    ]
    raise typer.Exit(0 if all(passed) else 1)


def _show(report: "KeyReport") -> bool:
    from grader_audit.workflows.keys import report_lines

    typer.echo("\n".join(report_lines(report)))
    return report.passed


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Compute keys with SQL, and find drift.", no_args_is_help=True, rich_markup_mode=None
    )
    group.command()(freeze)
    group.command()(check)
    app.add_typer(group, name="keys")
