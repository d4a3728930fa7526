"""Reading answer files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from grader_audit.cases import fields, tool_logs
from grader_audit.cases.answer_sheets import answer_rows, is_open_slot
from grader_audit.cases.errors import InputError, at, closest, one_of
from grader_audit.cases.model import Answer, Reply
from grader_audit.cases.records import Placed, read_records
from grader_audit.cases.sheets import is_sheet
from grader_audit.cases.text import from_json, open_text


def _reply(value: object) -> Reply:
    if not isinstance(value, str | dict):
        raise InputError(f'{value!r:.40} is neither text nor an object; quote it, or write {{"rows": [...]}}')
    return value


def read_label(value: object) -> str:
    return one_of(value, ("pass", "fail"))


def _note(value: object) -> str:
    return fields.text(value).strip() if str(value).strip() else ""


def build_answer(record: Mapping[str, Any], *, labelled: bool = False) -> Answer:
    label = fields.required if labelled else fields.optional
    return Answer(
        id=fields.required(record, "id", fields.text),
        case_id=fields.required(record, "case_id", fields.text),
        answer=fields.required(record, "answer", _reply),
        label=label(record, "label", read_label),
        kind=fields.optional(record, "kind", _note) or None,
        written_by=fields.optional(record, "written_by", _note) or None,
        why=fields.optional(record, "why", _note) or None,
    )


def answer_records(path: Path, columns: Sequence[str] = ("case_id", "answer")) -> Iterator[Placed]:
    """The unvalidated rows of an answer file in any format, a template's open slots among them."""
    if is_sheet(path):
        return answer_rows(path, columns)
    if path.suffix.lower() == ".eval":
        return tool_logs.inspect_answers(path)
    if path.suffix.lower() == ".json" and (logged := _logged_answers(path)):
        return logged
    records = read_records(path)
    first = list(islice(records, 1))
    is_promptfoo = first and tool_logs.is_promptfoo_result(first[0][1])
    return tool_logs.promptfoo_answers(chain(first, records)) if is_promptfoo else chain(first, records)


def _logged_answers(path: Path) -> Iterator[Placed] | None:
    with open_text(path) as file:
        text = file.read().lstrip()
    if not text.startswith("{"):
        return None
    # Inspect writes NaN, which is not JSON, so its logs are told by how they begin.
    if tool_logs.INSPECT_START.match(text):
        return tool_logs.inspect_answers(path)
    with at(str(path)):
        document = from_json(text, fix="if it has an answer on each line, name it .jsonl")
    if {"eval", "plan"} <= document.keys():  # An Inspect log that another program has rewritten.
        return tool_logs.inspect_answers(path)
    results = tool_logs.promptfoo_results(path, document)
    return None if results is None else tool_logs.promptfoo_answers(results)


def iter_answers(
    path: str | PathLike[str], case_ids: Collection[str] | None = None, *, labelled: bool = False
) -> Iterator[Answer]:
    """Stream the answers of a file. `case_ids` are the cases they may name; `labelled` demands labels."""
    seen: set[str] = set()
    for place, record in answer_records(Path(path)):
        if "slot" in record and is_open_slot(record):
            continue
        try:
            answer = build_answer(record, labelled=labelled)
            if answer.id in seen:
                raise InputError(f"field 'id': {answer.id!r} is used twice; give each answer its own id")
            if case_ids is not None and answer.case_id not in case_ids:
                guess = closest(answer.case_id, case_ids)
                fix = f"did you mean {guess!r}?" if guess else "use an id from the case file"
                raise InputError(f"field 'case_id': no case is called {answer.case_id!r}; {fix}")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        seen.add(answer.id)
        yield answer
    if not seen:
        raise InputError(f"{path}: holds no answers; add one, or leave the file out")


def load_answers(
    path: str | PathLike[str], case_ids: Collection[str] | None = None, *, labelled: bool = False
) -> tuple[Answer, ...]:
    """All the answers of a file; see `iter_answers`."""
    return tuple(iter_answers(path, case_ids, labelled=labelled))
