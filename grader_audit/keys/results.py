"""Turning what an engine returns into the cells a case file stores."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from grader_audit.cases import InputError, Unit, Value, plain
from grader_audit.cases.sheets import column_key
from grader_audit.keys.engine import Result

# A double is exact to this many digits; past them lies the noise of 0.1 + 0.2.
FLOAT_DIGITS = 15

_SECONDS = {Unit.SECONDS: 1, Unit.MINUTES: 60, Unit.HOURS: 3600, Unit.DAYS: 86_400}

Cells = dict[str, Value]


def column_names(result: Result, columns: Sequence[str]) -> list[str]:
    """The case's name for each column of the result, in any letter case; a lone column needs no name."""
    if len(result.columns) == len(columns) == 1:
        return list(columns)
    known = {column_key(column): column for column in columns}
    names = [name if name in columns else known.get(column_key(name), name) for name in result.columns]
    if len(set(names)) < len(names):
        raise InputError(f"returns a column twice ({', '.join(names)}); give each its own name with AS")
    return names


def stored_rows(result: Result, names: Sequence[str], units: Mapping[str, Unit]) -> list[Cells]:
    return [
        {name: _cell(cell, name, units.get(name)) for name, cell in zip(names, row, strict=True)}
        for row in result.rows
    ]


def sort_key(row: Cells, columns: Sequence[str]) -> list[tuple[bool, bool, Any]]:
    """NULL sorts last, and text after numbers, since a SQLite column can hold both."""
    return [(row[column] is None, isinstance(row[column], str), row[column]) for column in columns]


def _cell(cell: object, column: str, unit: Unit | None) -> Value:
    if isinstance(cell, timedelta):
        if unit not in _SECONDS:
            raise InputError(f"column {column!r} is an interval; give it a unit from seconds to days")
        cell = cell.total_seconds() / _SECONDS[unit]
    if isinstance(cell, bool):
        return str(cell).lower() if unit is Unit.TEXT else cell
    if isinstance(cell, int | float | Decimal):
        return _number(cell, column, unit)
    if isinstance(cell, date):
        return _period(cell, unit)
    if isinstance(cell, list | tuple | dict | bytes | memoryview):
        raise InputError(f"column {column!r} holds a {type(cell).__name__}; return one plain value a cell")
    return None if cell is None else str(cell)


def _number(cell: int | float | Decimal, column: str, unit: Unit | None) -> Value:
    number = Decimal(f"{cell:.{FLOAT_DIGITS}g}" if isinstance(cell, float) else cell)
    if not number.is_finite():
        raise InputError(f"column {column!r} is {cell}; guard the division, as in x / nullif(y, 0)")
    if unit is Unit.BOOLEAN and number in (0, 1):
        return bool(number)
    number = Decimal(plain(number if number else abs(number)))
    return plain(number) if unit is not None and not unit.is_numeric else number


def _period(cell: date, unit: Unit | None) -> str:
    """date_trunc gives the first day of a period. Any other day is left for the unit to refuse."""
    if isinstance(cell, datetime) and cell.time() != time():
        return cell.isoformat(" ")
    day = cell.isoformat()[:10]
    if cell.day == 1 and unit is Unit.MONTH:
        return day[:7]
    if cell.day == 1 and unit is Unit.QUARTER and cell.month % 3 == 1:
        return f"{day[:4]}-Q{cell.month // 3 + 1}"
    return day[:4] if day.endswith("-01-01") and unit is Unit.YEAR else day
