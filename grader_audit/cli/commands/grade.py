"""`grade`."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from grader_audit.cases import InputError, to_json, write_table
from grader_audit.cli import options as shared


def grade(
    context: typer.Context,
    environment: shared.Environment,
    answers: Annotated[Path, typer.Argument(metavar="ANSWERS", help="The answers to grade.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the grades here.")] = None,
    show: Annotated[
        bool,
        typer.Option("--show", help="Show each answer with its spans marked (the default in a terminal)."),
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail figures that the key cannot back.")
    ] = False,
    question_column: shared.Column = None,
    expected_column: shared.Column = None,
    id_column: shared.Column = None,
    unit: shared.Unit = None,
    decimal_mark: shared.DecimalMark = None,
    date_order: shared.DateOrder = None,
    worksheet: shared.Column = None,
) -> None:
    """Grade answers in code, with a reason for each. Exits 1 if any fails, else 3 if any is not judged."""
    from grader_audit.reporting.marked import marked_answer
    from grader_audit.workflows.grading import GRADE_COLUMNS, grade_answers, grade_record

    if out and out.exists() and any(path.exists() and out.samefile(path) for path in (answers, environment)):
        raise InputError(f"{out}: is an input of this command; name another file for --out")
    sheet = shared.sheet_options(context)
    show = show or (out is None and sys.stdout.isatty())
    passed: Counter[bool | None] = Counter()

    def records() -> Iterator[dict[str, Any]]:
        for answer, result in grade_answers(environment, answers, strict=strict, sheet=sheet):
            record = grade_record(answer, result)
            passed[record["passed"]] += 1
            if show:
                typer.echo(marked_answer(answer, result, record["passed"]))
            yield record

    if out:
        write_table(out, GRADE_COLUMNS, records())
    else:
        for record in records():
            if not show:
                sys.stdout.buffer.write(to_json(record) + b"\n")
    others = f", {passed[None]} not judged ('judge grade' judges narrative)" if passed[None] else ""
    typer.echo(f"{passed[True]} passed, {passed[False]} failed{others}", err=not (out or show))
    raise typer.Exit(1 if passed[False] else 3 if passed[None] else 0)


def register(app: typer.Typer) -> None:
    app.command()(grade)
