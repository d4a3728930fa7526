"""Reading a file as a stream of mappings, each with the line it starts on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from grader_audit.cases.errors import InputError, at
from grader_audit.cases.sheets import Sheet
from grader_audit.cases.tables import read_text
from grader_audit.cases.text import from_json as from_json
from grader_audit.cases.text import open_text as open_text

Record = dict[str, Any]
# A record with its place, such as "answers.jsonl, line 3".
Placed = tuple[str, Record]

YAML_ENDINGS = (".yaml", ".yml")


def read_records(path: Path) -> Iterator[Placed]:
    """The records of a JSON Lines file, or of a YAML or JSON list if the ending says so."""
    ending = path.suffix.lower()
    reader = _yaml_items if ending in YAML_ENDINGS else _json_items if ending == ".json" else _json_lines
    with open_text(path) as file:
        for place, item in reader(path, file):
            if not isinstance(item, dict):
                raise InputError(f"{place}: is not a set of fields; write an object with an 'id' field")
            yield place, item


def sheet_records(sheet: Sheet) -> Iterator[Placed]:
    """The rows of a sheet, by the names in its header."""
    xlsx = sheet.separator is None
    for number, cells in sheet.rows:
        named = zip(sheet.columns, cells, strict=True)
        yield f"{sheet.where} {number}", {name: read_text(cell, xlsx=xlsx) for name, cell in named if name}


def _json_lines(path: Path, file: TextIO) -> Iterator[tuple[str, object]]:
    where = f"{path}, line"
    for number, line in enumerate(file, 1):
        if not line.isspace():
            place = f"{where} {number}"
            try:
                item = from_json(line)
            except InputError as error:
                raise InputError(f"{place}: {error}; write one complete object on each line") from None
            yield place, item


def _json_items(path: Path, file: TextIO) -> Iterator[tuple[str, object]]:
    with at(str(path)):
        items = from_json(file.read(), fix="if it has a record on each line, name it .jsonl")
        if not isinstance(items, list):
            raise InputError("is not a JSON list; put the records in [ ], or name the file .jsonl")
    return ((f"{path}, item {number}", item) for number, item in enumerate(items, 1))


def _yaml_items(path: Path, file: TextIO) -> Iterator[tuple[str, object]]:
    from grader_audit.cases.plain_yaml import read_yaml_list

    return ((f"{path}, line {line}", item) for line, item in read_yaml_list(file.read(), path))
