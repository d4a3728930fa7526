"""What a holdout holds, and getting it in and out without showing any of it."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from grader_audit.cases import Answer, Case, Environment, InputError, build_case, case_file, plain, to_json
from grader_audit.cases.environment import ANSWER_FILE, ANSWER_FILES
from grader_audit.cases.text import from_json
from grader_audit.certification.archive import Files
from grader_audit.graders.fingerprint import hash_text
from grader_audit.measure.answers import Cases, Row, answer_frame

# The environment as it was given lies under this prefix, for retirement. A look reads only the next two.
ORIGINAL = "environment/"
CASES, ANSWERS = "cases.jsonl", "answers.json"
MAX_BYTES = 500_000_000

_FIELDS = {field.name for shape in (Case, Answer) for field in fields(shape)}


def case_hash(case: Case) -> str:
    """The same for the same question and key, whatever the id, letter case, spacing or order of rows."""
    rows = [
        [v if isinstance(v, str | bool | None) else v.normalize() for v in r.values()] for r in case.expected
    ]
    key = sorted(repr(sorted(plain(value).casefold() for value in row)) for row in rows)
    words = unicodedata.normalize("NFKC", case.question).casefold().rstrip("?.! \n").split()
    return hash_text(repr((words, key if case.has_key else case.answer_type)))[:16]


def case_lines(cases: Iterable[Case]) -> bytes:
    """A case file with every unit and tolerance spelt out, so that it needs no workspace."""
    return b"".join(to_json(_record(case)) + b"\n" for case in cases)


def _record(case: Case) -> dict[str, Any]:
    record = {field.name: getattr(case, field.name) for field in fields(case) if field.name != "extra"}
    record["tolerance"] = case.tolerance and case.tolerance._asdict()
    always = ("expected", "value_columns") if case.has_key else ()
    return {**case.extra, **{k: v for k, v in record.items() if v or v is False or k in always}}


def answer_lines(answers: Iterable[Answer]) -> bytes:
    records = ({field.name: getattr(answer, field.name) for field in fields(answer)} for answer in answers)
    return b"".join(to_json({k: v for k, v in r.items() if v is not None}) + b"\n" for r in records)


def environment_files(environment: Environment) -> Files:
    """Everything in the environment's folder, every answer file among it; else its cases and answers."""
    folder = environment.path
    if folder is None or not folder.is_dir():
        answers = answer_lines(environment.answers)
        return {CASES: case_lines(environment.cases)} | ({ANSWER_FILE: answers} if answers else {})
    found = (Path(top, name) for top, _, names in os.walk(folder, followlinks=True) for name in names)
    paths = sorted(filter(Path.is_file, found))
    if sum(path.stat().st_size for path in paths) > MAX_BYTES:
        raise InputError(f"{folder}: holds over {MAX_BYTES // 10**6} MB; move the data files out of it")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def other_files(environment: Environment) -> Files:
    """What an environment's folder holds besides its cases and answers."""
    if environment.path is None or not environment.path.is_dir():
        return {}
    own = {case_file(environment.path).name, *ANSWER_FILES}
    return {name: data for name, data in environment_files(environment).items() if name not in own}


def freeze(cases: Cases, rows: list[Row]) -> Files:
    return {CASES: case_lines(cases.cases), ANSWERS: msgspec.json.encode(rows)}


def thaw(files: Files, name: str) -> tuple[Cases, pl.DataFrame]:
    cases = Cases([Environment(name, tuple(build_case(from_json(x)) for x in files[CASES].splitlines()))])
    return cases, answer_frame(cases, [msgspec.json.decode(files[ANSWERS], type=list[Row])])


@contextmanager
def discreet(path: Path) -> Iterator[None]:
    """Cut any error down to the file, the line and the field, since a message can quote the content."""
    try:
        yield
    except Exception as error:
        place = rf"{re.escape(str(path))}(?:[/\\](?:cases|answers)\.\w+)?(?:, (?:line|row|item) \d+)?"
        found = re.match(place, str(error))
        named = [name for name in re.findall(r"field '(\w+)'", str(error)) if name in _FIELDS]
        where = (found[0] if found else str(path)) + "".join(f", field {name!r}" for name in named[:1])
        raise InputError(
            f"{where}: cannot be used. The cause is not shown, since it could quote the holdout; "
            "someone who does not tune the grader can see it with 'grader-audit audit --grader keyword' on it"
        ) from None
