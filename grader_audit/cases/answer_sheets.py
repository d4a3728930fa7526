"""Answers kept in a CSV, TSV or xlsx file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader_audit.cases.errors import InputError
from grader_audit.cases.records import Placed, Record
from grader_audit.cases.sheets import column_key, read_sheet
from grader_audit.cases.tables import read_text, structured

_SYNONYMS = {
    "case_id": ("case_id", "caseid", "case", "question_id"),
    "answer": ("answer", "response", "output", "prediction"),
}


def _field_names(columns: Sequence[str]) -> list[str]:
    keys = [column_key(column) for column in columns]
    for field, names in _SYNONYMS.items():
        if found := next((name for name in names if name in keys), None):
            keys[keys.index(found)] = field
    return keys


def is_open_slot(record: Record) -> bool:
    """A template's row that nobody has filled in. Anywhere else, an empty answer is an answer."""
    answer = record.get("answer")
    return bool(record.get("slot")) and isinstance(answer, str) and not answer.strip()


def answer_rows(path: Path, columns: Sequence[str]) -> Iterator[Placed]:
    """Each row under our field names; `columns` must be there. With no ids, answers are numbered."""
    sheet = read_sheet(path, lambda row: set(columns) <= set(_field_names(row)))
    names = _field_names(sheet.columns)
    for field in columns:
        if field not in names:
            listed = ", ".join(f"{column!r:.40}" for column in sheet.columns)
            raise InputError(f"{path}: no column is called {field!r}; add it (the columns are: {listed})")
    xlsx = sheet.separator is None
    position = names.index("answer") if "answer" in names else None
    counts: Counter[str] = Counter()
    for number, cells in sheet.rows:
        named = zip(names, cells, strict=True)
        record: Record = {
            name: str(read_text(text, xlsx=xlsx)) for name, cell in named if (text := cell.strip())
        }
        if position is not None:
            record["answer"] = structured(cells[position]) or str(read_text(cells[position], xlsx=xlsx))
        if "id" not in names and (case_id := record.get("case_id")):
            counts[case_id] += 1
            record["id"] = f"{case_id}.{counts[case_id]}"
        yield f"{sheet.where} {number}", record
