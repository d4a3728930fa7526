"""Rubrics: one dimension each, with anchored levels, in versioned YAML files."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader_audit.cases import InputError, fields, to_json
from grader_audit.cases.errors import at, closest, one_of
from grader_audit.cases.plain_yaml import read_yaml
from grader_audit.cases.records import YAML_ENDINGS
from grader_audit.cases.text import open_text

FORMAT = 1
SHIPPED = Path(__file__).parent / "shipped"
SUBJECTS = ("explanation", "conversation")
_FIELDS = ("format_version", "name", "version", "subject", "question", "levels", "pass_at")


class Rubric(Struct, frozen=True):
    """`levels` holds the anchors of levels 1, 2, 3..., worst first. `pass_at` and above pass."""

    name: str
    version: int
    subject: str
    question: str
    levels: tuple[str, ...]
    pass_at: int

    @property
    def digest(self) -> str:
        """Shows an edit that left `version` as it was."""
        return hashlib.sha256(to_json(self)).hexdigest()[:12]

    @property
    def scale(self) -> str:
        return "\n".join([self.question, *(f"{n}: {anchor}" for n, anchor in enumerate(self.levels, 1))])


def whole_number(value: object) -> int:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,8})(?:[.,]0+)?", str(value).strip())):
        raise InputError(f"{value!r:.40} is not a whole number; use 1 or more")
    return int(found[1])


def check_fields(record: Mapping[str, Any], known: tuple[str, ...]) -> None:
    """Refuse a newer format, then any field that would be ignored."""
    if (fields.optional(record, "format_version", whole_number) or FORMAT) > FORMAT:
        raise InputError("is in a newer format than this grader-audit reads; upgrade")
    for name in record:
        if name not in known:
            meant = closest(name, known)
            fix = f"rename it to {meant!r}" if meant else f"the fields are: {', '.join(known)}"
            raise InputError(f"field {name!r} is unknown; {fix}")


def prose(value: object) -> str:
    return " ".join(fields.text(value).split())


def _levels(value: object) -> tuple[str, ...]:
    anchors = fields.mapping(value)
    numbers = [str(n) for n in range(1, len(anchors) + 1)]
    if not 2 <= len(anchors) <= 10 or set(anchors) != set(numbers):
        raise InputError("must be numbered 1, 2, 3... without gaps; write 2 to 10 levels, worst first")
    return tuple(fields.required(anchors, number, prose) for number in numbers)


def read_rubric(path: Path) -> Rubric:
    with open_text(path) as file:
        document = read_yaml(file.read(), path)
    with at(str(path)):
        record = fields.mapping(document or {})
        check_fields(record, _FIELDS)
        rubric = Rubric(
            name=fields.required(record, "name", prose),
            version=fields.required(record, "version", whole_number),
            subject=fields.required(record, "subject", lambda word: one_of(word, SUBJECTS)),
            question=fields.required(record, "question", prose),
            levels=fields.required(record, "levels", _levels),
            pass_at=fields.required(record, "pass_at", whole_number),
        )
        if not 2 <= rubric.pass_at <= len(rubric.levels):
            raise InputError(
                f"field 'pass_at': every text would get one verdict; use 2 to {len(rubric.levels)}"
            )
    return rubric


def shipped_rubrics() -> dict[Path, Rubric]:
    return {path: read_rubric(path) for path in sorted((SHIPPED / "rubrics").glob("*.yaml"))}


def find_rubrics(names: Iterable[str], folder: Path) -> dict[Path, Rubric]:
    """Each name is a YAML file from `folder`, a shipped rubric, or a subject for all that it ships with."""
    shipped, found = shipped_rubrics(), {}
    for name in map(str.strip, names):
        if name.lower().endswith(YAML_ENDINGS):
            found[folder / name] = read_rubric(folder / name)
        elif chosen := {path: r for path, r in shipped.items() if name in (r.name, r.subject)}:
            found |= chosen
        else:
            choices = ", ".join([*SUBJECTS, *(rubric.name for rubric in shipped.values())])
            raise InputError(f"no rubric is called {name!r}; use a .yaml file or one of: {choices}")
    if len({rubric.name for rubric in found.values()}) < len(found):
        raise InputError("two rubrics have the same name; rename one")
    if len({rubric.subject for rubric in found.values()}) != 1:
        raise InputError("a judge scores explanations or conversations; name rubrics of one subject")
    return found
