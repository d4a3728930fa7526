"""The workspace: a folder with grader-audit.toml, and the metrics it defines."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from grader_audit.cases import fields
from grader_audit.cases.errors import InputError, at, closest, one_of
from grader_audit.cases.records import open_text
from grader_audit.cases.units import Tolerance, Unit, to_boolean

CONFIG_NAME = "grader-audit.toml"
# What grader-audit.toml may hold at its top level, for catching slips. Other names are left alone.
_SECTIONS = (
    *("metrics", "keys", "graders", "profile", "plugins", "agent", "agents"),
    *("policy", "certify", "disputes", "accepted_changes"),
)


class Metric(NamedTuple):
    unit: Unit | None = None
    tolerance: Tolerance | None = None
    rounding: bool = True


@dataclass(frozen=True)
class Workspace:
    """`settings` is the whole of grader-audit.toml: each feature validates its own table."""

    root: Path
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def config_path(self) -> Path:
        return self.root / CONFIG_NAME

    def table(self, name: str) -> Mapping[str, Any]:
        with at(str(self.config_path)):
            return fields.optional(self.settings, name, fields.mapping) or {}

    def metrics(self) -> dict[str, Metric]:
        metrics = {}
        for name, table in self.table("metrics").items():
            with at(f"{self.config_path}, metric {name!r}"):
                metrics[name] = _metric(fields.mapping(table))
        return metrics


def _metric(table: Mapping[str, Any]) -> Metric:
    fields.refuse_slips(table, Metric._fields)
    if bound := next((name for name in Tolerance._fields if name in table), None):
        raise InputError(f"{bound!r} stands outside the tolerance; write tolerance = {{ {bound} = ... }}")
    return Metric(
        unit=fields.optional(table, "unit", lambda unit: Unit(one_of(unit, Unit))),
        tolerance=fields.optional(table, "tolerance", fields.tolerance),
        rounding=fields.optional(table, "rounding", to_boolean) is not False,
    )


def find_workspace(start: Path | None = None) -> Workspace:
    """The nearest workspace at or above `start`; else one with default settings, there."""
    start = (start or Path.cwd()).resolve()
    folder = start if start.is_dir() else start.parent
    root = next((f for f in (folder, *folder.parents) if (f / CONFIG_NAME).is_file()), None)
    if root is None:
        return Workspace(folder)
    with open_text(root / CONFIG_NAME) as file:
        try:
            settings = tomllib.loads(file.read(), parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{root / CONFIG_NAME}: is not valid TOML ({error}); fix that line") from None
    for name in settings:
        if name not in _SECTIONS and (meant := closest(name, _SECTIONS, cutoff=0.85)):
            raise InputError(f"{root / CONFIG_NAME}: {name!r} is unknown; rename it to {meant!r}")
    return Workspace(root, settings)
