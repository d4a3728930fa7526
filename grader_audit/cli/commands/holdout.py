"""`holdout split`, `seal`, `status` and `retire`."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from grader_audit.cases.errors import printable
from grader_audit.cli import options as shared
from grader_audit.cli.commands.certify import holdout_errors
from grader_audit.cli.commands.verify import Since

if TYPE_CHECKING:
    from grader_audit.workflows.holdouts import HoldoutStatus


def split(
    context: typer.Context,
    environment: shared.Environment,
    fraction: Annotated[str, Option(metavar="SHARE", help="The share of the cases to reserve.")] = "50%",
    seed: Annotated[int, Option(metavar="N", help="The same seed reserves the same cases.")] = 0,
    question_column: shared.Column = None,
    expected_column: shared.Column = None,
    id_column: shared.Column = None,
    unit: shared.Unit = None,
    decimal_mark: shared.DecimalMark = None,
    date_order: shared.DateOrder = None,
    worksheet: shared.Column = None,
) -> None:
    """Before tuning, divide your cases between adversarial/ and a folder to seal."""
    share = shared.fraction(fraction, "--fraction") or 0.0
    from grader_audit.workflows.holdouts import split_holdout

    done = split_holdout(environment, fraction=share, seed=seed, sheet=shared.sheet_options(context))
    _say(
        f"For tuning: {done.tuning_cases:,} cases in {done.tuning}",
        f"Reserved: {done.reserved_cases:,} cases in {done.reserved}; run 'grader-audit holdout seal' on it.",
        f"{environment} still holds every case: keep it away from whoever tunes the grader.",
    )


def seal(
    environment: shared.Environment,
    encrypt: Annotated[bool, Option("--encrypt", help="With the key in GRADER_AUDIT_HOLDOUT_KEY.")] = False,
    seed: shared.Seed = 0,
) -> None:
    """Pack an environment and its probes, under the present policy. Shows none of its content."""
    from grader_audit.workflows.holdouts import seal_holdout

    with holdout_errors():
        _show(seal_holdout(environment, encrypt=encrypt, seed=seed))
    if environment.exists():
        _say(f"{environment} is still readable: keep it away from whoever tunes the grader.")
    else:
        _say(f"{environment} was removed; the archive holds all its files until it is retired.")


def status(since: Since = None) -> None:
    """Show the holdout's size and every look at it. Exits 3 if it or its ledger was altered."""
    from grader_audit.workflows.holdouts import holdout_status

    with holdout_errors():
        found = holdout_status(since=since)
    if found:
        _show(found)
    else:
        _say("No holdout is sealed.")


def retire(
    early: Annotated[bool, Option("--early", help="Give up the looks that are left.")] = False,
) -> None:
    """Unpack a spent holdout into adversarial/. This cannot be undone."""
    from grader_audit.workflows.holdouts import retire_holdout

    with holdout_errors():
        folder = retire_holdout(early=early)
    _say(
        f"The holdout is now the tuning environment {folder}.",
        "Seal a new one: its first look also measures the last accepted version again.",
    )


def _show(found: "HoldoutStatus") -> None:
    marks = " (DEMO)" * found.demo + ", encrypted" * found.encrypted
    _say(f"Holdout {found.name}{marks}: {found.cases:,} cases in {found.file}, hash {found.hash[:12]}")
    _say(*(f"  {name}: {cases:,} cases" for name, cases in found.sizes.items()))
    if not any(name.startswith("authored") for name in found.sizes):
        _say("It has no authored answers, and its certificates will say so.")
    chances = "; ".join(f"truly at {rate:.1%}, {chance:.0%}" for rate, chance in found.chances.items())
    _say(f"Chance that a grader is accepted at this size: {chances}")
    if not any(found.chances.values()):
        _say("Warning: too few cases for even a perfect grader to be accepted; add some, and seal it again.")
    _say(f"Looks: {len(found.looks)} of {found.budget} used, {found.looks_left} left")
    for look in found.looks:
        grader = f"{look.grader} ({look.fingerprint[:12]})"
        _say(f"  {look.number}. {look.time:%Y-%m-%d %H:%M} UTC, {grader}: {look.outcome}")


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Manage the sealed holdout.", no_args_is_help=True, rich_markup_mode=None)
    for command in (split, seal, status, retire):
        group.command()(command)
    app.add_typer(group, name="holdout")
