"""Loading cases, alone or with the labelled answers kept beside them."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from grader_audit.cases.answers import load_answers
from grader_audit.cases.building import build_case
from grader_audit.cases.errors import InputError, at
from grader_audit.cases.model import ANSWER_TYPES, Answer, Case
from grader_audit.cases.question_columns import SheetOptions, is_header
from grader_audit.cases.records import YAML_ENDINGS, Placed, Record, read_records
from grader_audit.cases.sheets import SHEET_ENDINGS, is_sheet
from grader_audit.cases.workspace import find_workspace

CASE_FILES = tuple(f"cases{ending}" for ending in (*YAML_ENDINGS, ".jsonl", ".json", *SHEET_ENDINGS))
ANSWER_FILE = "answers.jsonl"
ANSWER_FILES = (ANSWER_FILE, *(f"answers{ending}" for ending in SHEET_ENDINGS))

_CASE_FIELDS = {"key_columns", "value_columns", "refusal_reason", "ground_truth_sql"}


@dataclass(frozen=True)
class Environment:
    name: str
    cases: tuple[Case, ...]
    answers: tuple[Answer, ...] = ()
    path: Path | None = None
    # Lines to show the user: the columns and types inferred from a sheet of questions.
    notes: tuple[str, ...] = ()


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


def _is_case_record(record: Record, sheet: SheetOptions) -> bool:
    rows = record.get("expected")
    has_rows = isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
    # Other collections use "answer_type" too, for types such as "integer", beside a plain expected answer.
    typed = "answer_type" in record and (
        str(record["answer_type"]).lower() in ANSWER_TYPES or not is_header(list(record), sheet)
    )
    return has_rows or typed or not _CASE_FIELDS.isdisjoint(record)


def _case_records(file: Path, sheet: SheetOptions) -> tuple[list[Placed], tuple[str, ...]]:
    records = None if is_sheet(file) else list(read_records(file))
    if records is not None and any(_is_case_record(record, sheet) for _, record in records):
        return records, ()
    from grader_audit.cases.questions import question_records, read_question_sheet

    return read_question_sheet(file, sheet) if records is None else question_records(file, records, sheet)


def case_place(place: str, record: Record) -> str:
    return f"{place}, case {record['id']!r}" if record.get("id") else place


def build_cases(file: Path, records: Iterable[Placed], *, need_key: bool = True) -> tuple[Case, ...]:
    """The cases of `file`, under the metrics of the workspace it lies in."""
    metrics = find_workspace(file).metrics()
    cases: dict[str, Case] = {}
    for place, record in records:
        with at(case_place(place, record)):
            case = build_case(record, metrics, need_key=need_key)
            if case.id in cases:
                raise InputError("field 'id': is used twice; give each case its own id")
        cases[case.id] = case
    if not cases:
        raise InputError(f"{file}: holds no cases; add one")
    return tuple(cases.values())


def load_cases(
    path: str | PathLike[str], sheet: SheetOptions | None = None, *, need_key: bool = True
) -> tuple[Case, ...]:
    """The cases of a case file, a sheet of questions and expected answers, or an environment folder."""
    file = case_file(path)
    return build_cases(file, _case_records(file, sheet or SheetOptions())[0], need_key=need_key)


def load_environment(path: str | PathLike[str], sheet: SheetOptions | None = None) -> Environment:
    """A folder brings its labelled answers; a bare case file brings none."""
    path = Path(path)
    file = case_file(path)
    records, notes = _case_records(file, sheet or SheetOptions())
    cases = build_cases(file, records)
    if not path.is_dir():
        return Environment(path.stem, cases, (), path, notes)
    return Environment(path.resolve().name, cases, _labelled_answers(path, cases), path, notes)


def _labelled_answers(folder: Path, cases: Iterable[Case]) -> tuple[Answer, ...]:
    case_ids = {case.id for case in cases}
    answers: dict[str, Answer] = {}
    for file in filter(Path.exists, (folder / name for name in ANSWER_FILES)):
        for answer in load_answers(file, case_ids, labelled=True):
            if answers.setdefault(answer.id, answer) is not answer:
                raise InputError(
                    f"{file}: field 'id': {answer.id!r} is also in another answer file; keep one"
                )
    return tuple(answers.values())
