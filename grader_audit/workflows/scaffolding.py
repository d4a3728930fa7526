"""Making a workspace in which every command runs at once."""

import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import Struct

from grader_audit import __version__
from grader_audit.cases import Case, InputError, atomic_write, build_case, load_environment
from grader_audit.certification.archive import write_folder
from grader_audit.certification.content import case_lines, environment_files
from grader_audit.certification.ledger import Ledger
from grader_audit.workflows.holdouts import TUNING, seal_holdout
from grader_audit.workflows.inputs import DEMO, PathName

_TEMPLATES = {
    "grader-audit.toml": "grader-audit.toml.in",
    "grader.py": "grader.py.in",
    "grader-requirements.txt": "grader-requirements.txt.in",
    ".gitignore": "gitignore.in",
    ".github/workflows/grader.yml": "grader.yml.in",
}
_AGENT_WORKFLOWS = DEMO.parents[1] / "agents" / "scaffold"
_TOWNS = (
    "Ashford",
    "Brenton",
    "Calder",
    "Dunmore",
    "Elgin",
    "Farley",
    "Galway",
    "Hexham",
    "Irvine",
    "Kendal",
    "Ludlow",
    "Malton",
)
_GOODS = ("bicycles", "helmets", "lamps", "pumps", "saddles", "tyres")


class Scaffold(Struct, frozen=True):
    """Paths start at `root`. What is `kept` was there already, and is untouched."""

    root: Path
    made: list[str]
    kept: list[str]


def init_workspace(folder: PathName = ".") -> Scaffold:
    """Settings, a grader, tuning environments, a sealed demo holdout and a workflow. Overwrites nothing."""
    done = Scaffold(Path(folder).resolve(), [], [])
    if done.root.is_file():
        raise InputError(f"{folder}: is a file; name a folder")

    def is_new(name: str, exists: bool) -> bool:
        (done.kept if exists else done.made).append(name)
        return not exists

    templates = {name: DEMO.parent / "scaffold" / template for name, template in _TEMPLATES.items()}
    # These need an agent and a database, so they wait outside workflows/, where they would fail every night.
    templates |= {f".github/optional-workflows/{f.name}": f for f in sorted(_AGENT_WORKFLOWS.glob("*.yml"))}
    for name, template in templates.items():
        if is_new(name, (done.root / name).exists()):
            text = template.read_text(encoding="utf-8")
            text = text.replace("@VERSION@", __version__).replace(
                "@PYTHON@", "{}.{}".format(*sys.version_info)
            )
            with atomic_write(done.root / name) as file:
                file.write(text.encode())
    if is_new(f"{TUNING}/", any((done.root / TUNING).glob("[!.]*"))):
        for source in sorted(DEMO.iterdir()):
            write_folder(done.root / TUNING / source.name, environment_files(load_environment(source)))
    if is_new("holdout/", bool(Ledger(done.root).seals)):
        with TemporaryDirectory() as scratch, chdir(done.root):
            cases = Path(scratch, "demo-bike-shops.jsonl")
            cases.write_bytes(case_lines(_demo_cases()))
            seal_holdout(cases, demo=True)
    return done


def _demo_cases() -> Iterator[Case]:
    """Invented sales figures: 150 cases, enough for a good grader to meet the default limits."""
    rng = Random(0)
    for good in _GOODS:
        for town in _TOWNS:
            units, revenue = rng.randrange(120, 9_000), f"{rng.randrange(500_000, 90_000_000) / 100:.2f}"
            for column, question, value in (
                ("units_sold", f"How many {good} did the {town} shop sell in 2024?", units),
                ("revenue_usd", f"What was the {town} shop's revenue from {good} in 2024?", revenue),
            ):
                record = {"id": f"{town}-{good}-{column}", "question": question, "answer_type": "value"}
                yield build_case(record | {"expected": [{column: value}]})
        yield build_case(
            {
                "id": f"returns-{good}",
                "question": f"How many {good} were returned to each shop in 2024?",
                "answer_type": "table",
                "key_columns": ["shop"],
                "expected": [{"shop": town, "returns": rng.randrange(11, 400)} for town in _TOWNS[:4]],
            }
        )
