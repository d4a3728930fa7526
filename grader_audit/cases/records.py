"""Reading a file as a stream of mappings, each with the line it starts on."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

import msgspec

from grader_audit.cases.errors import InputError, at

Record = dict[str, Any]

_DECODER = msgspec.json.Decoder(float_hook=Decimal)


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file, turning what can go wrong with it into an InputError."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None


def from_json(text: str | bytes) -> Any:
    """Parse JSON, keeping decimals exact."""
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        raise InputError(f"is not valid JSON ({error})") from None


def read_records(path: Path) -> Iterator[tuple[str, Record]]:
    """Each record with its place ("file, line 3"). JSON Lines, unless the ending says YAML or JSON."""
    ending = path.suffix.lower()
    reader = _yaml_items if ending in (".yaml", ".yml") else _json_items if ending == ".json" else _json_lines
    with open_text(path) as file:
        for place, item in reader(path, file):
            if not isinstance(item, dict):
                raise InputError(f"{place}: is not a set of fields; write an object with an 'id' field")
            yield place, item


def _json_lines(path: Path, file: TextIO) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(file, 1):
        if not line.isspace():
            place = f"{path}, line {number}"
            try:
                item = from_json(line)
            except InputError as error:
                raise InputError(f"{place}: {error}; write one complete object on each line") from None
            yield place, item


def _json_items(path: Path, file: TextIO) -> Iterator[tuple[str, object]]:
    with at(str(path)):
        items = from_json(file.read())
        if not isinstance(items, list):
            raise InputError("is not a JSON list; put the records in [ ], or name the file .jsonl")
    return ((f"{path}, item {number}", item) for number, item in enumerate(items, 1))


def _yaml_items(path: Path, file: TextIO) -> Iterator[tuple[str, object]]:
    from grader_audit.cases.plain_yaml import read_yaml_list

    return ((f"{path}, line {line}", item) for line, item in read_yaml_list(file.read(), path))
