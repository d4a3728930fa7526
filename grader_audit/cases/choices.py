"""Multiple-choice questions in a sheet: finding the options, and keying the right one."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from grader_audit.cases.errors import InputError
from grader_audit.cases.sheets import column_key

LETTERS = ascii_uppercase[:10]
VALUE_COLUMN = "answer"

_OPTION_COLUMN = re.compile(r"(?:(?:option|choice|answer)_?)?([a-j])")
_LIST_COLUMNS = ("choices", "options")
_MARKER = re.compile(r"(?:^|(?<=\s))(?:\(([A-Ja-j])\)|([A-Ja-j])\)|([A-J])[.:])\s+")
_CHOSEN = re.compile(r"\(?([A-Ja-j])(?:[).:](?:\s+(.+))?)?")


def option_columns(columns: Sequence[str]) -> list[str]:
    """The columns that hold options: A, B, C..., or one list."""
    lettered = {found[1]: name for name in columns if (found := _OPTION_COLUMN.fullmatch(column_key(name)))}
    if "a" in lettered and "b" in lettered:
        return [lettered[letter] for letter in sorted(lettered)]
    return [name for name in columns if column_key(name) in _LIST_COLUMNS][:1]


def listed_options(record: Mapping[str, Any], columns: Sequence[str]) -> dict[str, str]:
    """A row's options by letter, from its `option_columns`."""
    cells = [record.get(column) for column in columns]
    if len(cells) == 1:
        if isinstance(cells[0], str):
            return inline_options(cells[0])
        cells = list(cells[0].values()) if isinstance(cells[0], dict) else cells[0]  # type: ignore[assignment]
    if not isinstance(cells, list) or any(isinstance(cell, list | dict) for cell in cells):
        return {}
    texts = ("" if cell is None else str(cell).strip() for cell in cells)
    return {letter: text for letter, text in zip(ascii_uppercase, texts, strict=False) if text}


def inline_options(text: str) -> dict[str, str]:
    """The options of "Which is red? A) Mars B) Venus"."""
    markers: list[re.Match[str]] = []
    for found in _MARKER.finditer(text):
        index = LETTERS.index(found[found.lastindex or 0].upper())
        if index in (0, len(markers)):
            markers[index:] = [found]
    if len(markers) < 2:
        return {}
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    texts = (
        text[marker.end() : end].strip().split("\n")[0] for marker, end in zip(markers, ends, strict=True)
    )
    return {letter: text.rstrip(" ,;\r") for letter, text in zip(LETTERS, texts, strict=False)}


def bare_options(cells: Sequence[str]) -> dict[str, str]:
    """The letters on offer where no option is spelt out, and every key of the sheet is a letter."""
    found = [_CHOSEN.fullmatch(cell) for cell in cells]
    letters = [match[1].upper() for match in found if match and not match[2]]
    if not cells or len(letters) < len(cells):
        return {}
    return dict.fromkeys(LETTERS[: LETTERS.index(max([*letters, "D"])) + 1], "")


def choice_key(cell: str, options: Mapping[str, str]) -> dict[str, Any] | None:
    """The fields of a case whose key is the letter in `cell`; None if the cell is not a letter."""
    found = _CHOSEN.fullmatch(cell)
    if not found or (found[2] and found[2] != options.get(found[1].upper())):
        return None
    letter = found[1].upper()
    if letter not in options:
        raise InputError(f"{cell!r} is not among the options; use one of: {', '.join(options)}")
    return {
        "units": {VALUE_COLUMN: "text"},
        "expected": [{VALUE_COLUMN: letter}],
        "other_names": {VALUE_COLUMN: [other for other in options if other != letter]},
        "aliases": {other: [text] for other, text in options.items() if text},
    }
