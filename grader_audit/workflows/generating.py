"""Writing probes to a file."""

from collections.abc import Sequence
from pathlib import Path

from grader_audit.cases import InputError, SheetOptions, case_file, write_table
from grader_audit.probes import generate
from grader_audit.workflows.inputs import load_inputs

COLUMNS = ("id", "case_id", "answer", "label", "kind", "style", "written_by")


def write_probes(
    environment: Path,
    out: Path,
    *,
    seed: int = 0,
    rounds: int | None = None,
    sheet: SheetOptions | None = None,
    plugins: Sequence[Path] = (),
) -> list[str]:
    """Write the probes that an audit with this seed would use; returns lines for the user."""
    inputs = load_inputs(environment, sheet=sheet, plugins=plugins)
    (found,) = inputs.environments
    is_answers = found.answers and out.stem == "answers" and out.parent.resolve() == environment.resolve()
    if out.exists() and (is_answers or out.samefile(case_file(environment))):
        raise InputError(f"{out}: is part of the environment; name another file for --out")
    probes = generate(found.cases, seed=seed, rounds=rounds, profile=inputs.profile)
    rows = ((p.id, p.case_id, p.answer, p.label, p.kind, p.style, "generator") for p in probes)
    count = write_table(out, COLUMNS, rows)
    profile = [f"Profile: {line}" for line in inputs.profile.describe()]
    return [*inputs.notes, *profile, f"Wrote {count:,} labelled answers to {out}"]
