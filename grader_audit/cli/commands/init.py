"""`init`."""

from pathlib import Path
from typing import Annotated

import typer

from grader_audit.cases.errors import printable


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Made if it is missing.")] = Path(),
) -> None:
    """Make a workspace with a grader, tuning environments and a demo holdout. Overwrites nothing."""
    from grader_audit.workflows.scaffolding import init_workspace

    done = init_workspace(folder)
    print(printable(f"Workspace: {done.root}"))
    for verb, names in (("Made", done.made), ("Kept as they were", done.kept)):
        if names:
            print(f"{verb}: {', '.join(names)}")
    print(
        "Next, run 'grader-audit certify' there. Certificates say DEMO until you seal a holdout of your own."
    )


def register(app: typer.Typer) -> None:
    app.command()(init)
