"""SQLite's date functions, in the workspace's time zone and with their silent mistakes refused.

SQLite knows only UTC and the machine's zone, and gives NULL for a time it cannot read. These stand-ins look
at each call, and leave the arithmetic to SQLite's own functions on a second connection.
"""

import re
import sqlite3
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Any
from zoneinfo import ZoneInfo

from grader_audit.cases import InputError
from grader_audit.keys.engine import failed

_FUNCTIONS = ("date", "time", "datetime", "julianday", "unixepoch", "strftime")
_ZONED = re.compile(r":\d\d(\.\d+)?\s*(z|[-+]\d\d:\d\d)\s*$", re.IGNORECASE)
_NUMBER = re.compile(r"\s*-?\d+(\.\d*)?\s*")
_EPOCH = frozenset(("unixepoch", "auto"))
_SHIFTS = ("localtime", "utc")
_ADD_LOCALTIME = (
    "compares a time in UTC with $known_at, which is local time; add 'localtime' for the workspace's zone, "
    "as in datetime(recorded_at, 'unixepoch', 'localtime')"
)
_ADD_UTC = (
    "takes the epoch seconds of $known_at, which SQLite would read as UTC; "
    "write unixepoch($known_at, 'utc'), and add 'utc' to any other local time that it is compared with"
)


def as_text(moment: datetime) -> str:
    """SQLite's date functions would round microseconds up into the next day."""
    return moment.replace(tzinfo=None).isoformat(" ", "milliseconds")


class Dates:
    """For one query. SQLite hides what a function raises, so `refusal` keeps it."""

    def __init__(self, plain: sqlite3.Connection, zone: ZoneInfo, known_at: datetime | None) -> None:
        self._plain, self._zone = plain, zone
        # Where the zone is at UTC, nothing can be mixed up.
        self._known_at = as_text(known_at) if known_at and known_at.utcoffset() else None
        self._evaluate = lru_cache(maxsize=4096, typed=True)(self._evaluated)
        self._last_in_utc: object = None
        self._julian_days: set[str] = set()
        self.refusal: InputError | None = None

    def install(self, connection: sqlite3.Connection) -> None:
        for name in _FUNCTIONS:
            connection.create_function(name, -1, partial(self._call, name), deterministic=True)

    def check_compared(self, *texts: str) -> None:
        """Call it with the two sides of a comparison with $known_at."""
        if self._known_at and self._last_in_utc in texts:
            raise InputError(_ADD_LOCALTIME)

    def _call(self, name: str, *arguments: Any) -> Any:
        try:
            result, in_utc = self._evaluate(name, *arguments)
        except Exception as error:
            self.refusal = error if isinstance(error, InputError) else failed("SQLite", error)
            raise
        if in_utc:
            self._last_in_utc = result
        return result

    def _native(self, name: str, *arguments: Any) -> Any:
        return self._plain.execute(f"select {name}({', '.join('?' * len(arguments))})", arguments).fetchone()[
            0
        ]

    def _evaluated(self, name: str, *arguments: Any) -> tuple[Any, bool]:
        """The result, and whether it is a time in UTC that does not say so."""
        form, rest = (arguments[:1], arguments[1:]) if name == "strftime" else ((), arguments)
        if not rest or None in arguments:
            return self._native(name, *arguments), False
        value, *modifiers = rest
        words = [str(modifier).lower() for modifier in modifiers]
        is_number = bool(_NUMBER.fullmatch(str(value)))
        in_utc = bool(_ZONED.search(str(value))) or (is_number and not _EPOCH.isdisjoint(words[:1]))
        steps = [value]
        for modifier, word in zip(modifiers, words, strict=True):
            if word not in _SHIFTS:
                steps.append(modifier)
            elif word == "localtime" or not in_utc:
                steps, in_utc = [self._shifted(steps, to_utc=word == "utc")], word == "utc"
        result = self._native(name, *form, *steps)
        if result is None and is_number and not self._is_time(value, *_EPOCH.intersection(words[:1])):
            raise InputError(
                f"gives {name}() the number {value}, for which SQLite returns NULL; for epoch seconds write "
                "date(recorded_at, 'unixepoch', 'localtime'), and divide milliseconds by 1000 first"
            )
        is_known_at = value == self._known_at and not in_utc
        if is_known_at and (name == "unixepoch" or form == ("%s",)):
            raise InputError(_ADD_UTC)
        if (name == "julianday" or form == ("%J",)) and (is_known_at or in_utc):
            self._julian_days.add("utc" if in_utc else "known_at")
            if len(self._julian_days) > 1:
                raise InputError(_ADD_LOCALTIME)
        return result, in_utc and isinstance(result, str) and not _ZONED.search(result)

    def _is_time(self, *steps: Any) -> bool:
        return self._native("julianday", *steps) is not None

    def _shifted(self, steps: list[Any], *, to_utc: bool) -> str | None:
        source, target = (self._zone, UTC) if to_utc else (UTC, self._zone)
        text: str | None = self._native("strftime", "%Y-%m-%d %H:%M:%f", *steps)
        try:
            # Where clocks go back at midnight, $known_at is the second 23:59.
            moment = datetime.fromisoformat(text or "").replace(tzinfo=source, fold=text == self._known_at)
            return as_text(moment.astimezone(target))
        except (ValueError, OverflowError):
            return text
