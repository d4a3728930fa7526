"""Writing keys into a case file, leaving everything else in it as it was."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from grader_audit.cases import InputError, atomic_write, to_json
from grader_audit.cases.records import YAML_ENDINGS, Record
from grader_audit.cases.text import from_json, open_text

BYTE_ORDER_MARK = "\ufeff"

# New values by their path in a case, such as ("known_mistakes", 0, "rows").
Edits = dict[tuple[str | int, ...], Any]


def read_exactly(file: Path) -> str:
    """The file's text, with its byte-order mark and line endings."""
    with open_text(file, newline="", encoding="utf-8") as opened:
        return opened.read()


def edited(record: Record, edits: Edits) -> Record:
    """`record`, changed in place."""
    for (*parents, name), value in edits.items():
        holder: Any = record
        for step in parents:
            holder = holder[step]
        holder[name] = value
    return record


def store(file: Path, text: str, edits: Mapping[str, Edits]) -> None:
    """Apply each case's edits to `text`, which the file must still hold."""
    if not edits:
        return
    body = text.removeprefix(BYTE_ORDER_MARK)
    ending = file.suffix.lower()
    if ending in YAML_ENDINGS:
        from grader_audit.keys.yaml_editing import edit_yaml

        changed = edit_yaml(body, file, edits)
    elif ending == ".json":
        records = [edited(record, edits.get(str(record["id"]), {})) for record in from_json(body)]
        changed = msgspec.json.format(to_json(records), indent=2).decode() + "\n"
    else:
        changed = "".join(_edit_line(line, edits) for line in io.StringIO(body, newline=""))
    if read_exactly(file) != text:
        raise InputError(f"{file}: was changed while the queries ran, so nothing was written; run again")
    with atomic_write(file) as out:
        out.write((text[: len(text) - len(body)] + changed).encode())


def _edit_line(line: str, edits: Mapping[str, Edits]) -> str:
    record = None if line.isspace() else from_json(line)
    if record is None or str(record["id"]) not in edits:
        return line
    spaced = msgspec.json.format(to_json(edited(record, edits[str(record["id"])])), indent=0)
    return spaced.decode() + line[len(line.rstrip("\r\n")) :]
