"""Loading cases, alone or with the labelled answers kept beside them."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from grader_audit.cases.answers import load_answers
from grader_audit.cases.building import build_case
from grader_audit.cases.errors import InputError, at
from grader_audit.cases.model import Answer, Case
from grader_audit.cases.records import read_records
from grader_audit.cases.workspace import find_workspace

CASE_FILES = ("cases.yaml", "cases.yml", "cases.jsonl", "cases.json")
ANSWER_FILE = "answers.jsonl"


@dataclass(frozen=True)
class Environment:
    name: str
    cases: tuple[Case, ...]
    answers: tuple[Answer, ...] = ()
    path: Path | None = None


def case_file(path: str | PathLike[str]) -> Path:
    """The case file that `path` is, or holds."""
    path = Path(path)
    if not path.is_dir():
        return path
    found = [path / name for name in CASE_FILES if (path / name).is_file()]
    if not found:
        raise InputError(f"{path}: holds no case file; add cases.yaml or cases.jsonl")
    if len(found) > 1:
        raise InputError(f"{path}: holds both {found[0].name} and {found[1].name}; keep one")
    return found[0]


def load_cases(path: str | PathLike[str], *, need_key: bool = True) -> tuple[Case, ...]:
    """The cases of a case file or environment folder, under the metrics of the workspace it lies in."""
    file = case_file(path)
    metrics = find_workspace(file).metrics()
    cases: dict[str, Case] = {}
    for place, record in read_records(file):
        with at(f"{place}, case {record['id']!r}" if record.get("id") else place):
            case = build_case(record, metrics, need_key=need_key)
            if case.id in cases:
                raise InputError("field 'id': is used twice; give each case its own id")
        cases[case.id] = case
    if not cases:
        raise InputError(f"{file}: holds no cases; add one")
    return tuple(cases.values())


def load_environment(path: str | PathLike[str]) -> Environment:
    """A folder brings its labelled answers; a bare case file brings none."""
    path = Path(path)
    cases = load_cases(path)
    if not path.is_dir():
        return Environment(path.stem, cases, path=path)
    file = path / ANSWER_FILE
    answers = load_answers(file, {case.id for case in cases}, labelled=True) if file.exists() else ()
    return Environment(path.resolve().name, cases, answers, path)
