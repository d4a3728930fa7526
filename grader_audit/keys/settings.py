"""The [keys] table of grader-audit.toml."""

from dataclasses import dataclass, field
from dataclasses import fields as dataclass_fields
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader_audit.cases import InputError, Workspace, fields
from grader_audit.cases.cells import DATE_ORDERS, DECIMAL_MARKS
from grader_audit.cases.errors import at, one_of
from grader_audit.cases.units import to_number

MAX_TIMEOUT_SECONDS = 86_400


@dataclass(frozen=True)
class Settings:
    # A URL may hold a password.
    database: str | None = field(default=None, repr=False)
    time_zone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    timeout_seconds: float = 60
    decimal_mark: str | None = None
    date_order: str | None = None
    text_columns: tuple[str, ...] = ()


def read_settings(workspace: Workspace) -> Settings:
    table = workspace.table("keys")
    with at(f"{workspace.config_path}, [keys]"):
        if misplaced := sorted({"time_zone", "timezone"} & workspace.settings.keys()):
            raise InputError(f"{misplaced[0]!r} stands outside this table; write time_zone under [keys]")
        names = [setting.name for setting in dataclass_fields(Settings)]
        for name in table:
            one_of(name, names)
        table = {name.lower(): value for name, value in table.items()}
        return Settings(
            database=fields.optional(table, "database", _database),
            time_zone=fields.optional(table, "time_zone", _zone) or ZoneInfo("UTC"),
            timeout_seconds=fields.optional(table, "timeout_seconds", seconds) or Settings.timeout_seconds,
            decimal_mark=fields.optional(table, "decimal_mark", DECIMAL_MARKS.chosen),
            date_order=fields.optional(table, "date_order", DATE_ORDERS.chosen),
            text_columns=fields.optional(table, "text_columns", fields.texts) or (),
        )


def _database(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("is not text; write a path or a postgresql:// URL in quotes")
    return value


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(fields.text(name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"{name!r} is not a time zone; write one like America/New_York") from None


def seconds(value: object) -> float:
    limit = float(to_number(value))
    if not 0 < limit <= MAX_TIMEOUT_SECONDS:
        raise InputError(f"{value} is not a time limit; use more than 0 and at most {MAX_TIMEOUT_SECONDS:,}")
    return limit
