"""Running a case's queries: its key, its other names and its known mistakes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from grader_audit.cases import Case, InputError, Row, Unit, build_case, fields, plain
from grader_audit.cases.building import typed_rows
from grader_audit.cases.errors import at, one_of
from grader_audit.cases.records import Record
from grader_audit.cases.units import named_unit, to_value
from grader_audit.cases.workspace import Metric
from grader_audit.keys import sql
from grader_audit.keys.database import Database
from grader_audit.keys.results import Cells, column_names, sort_key, stored_rows

# A known_at late enough to include everything that has been recorded.
LATEST = "9000-01-01"


class Computed(NamedTuple):
    """What the queries return now, as the case file would store it, and as a validated case."""

    case: Case
    expected: list[Cells]
    other_names: dict[str, list[str]] | None
    mistakes: list[list[Cells]]


def rerun(database: Database, case: Case, known_at: str = LATEST) -> tuple[Row, ...] | None:
    """The rows of the case's query as known on another day; None if the query has no $known_at."""
    if not (case.has_key and case.ground_truth_sql and sql.uses_known_at(case.ground_truth_sql)):
        return None
    with at(f"case {case.id!r}: field 'ground_truth_sql'"):
        later = replace(case, known_at=plain(to_value(known_at, Unit.DATE)))
        return typed_rows(_rows(database, later, case.ground_truth_sql), case.units)


def compute(database: Database, record: Record, metrics: Mapping[str, Metric]) -> Computed:
    """`record` is a valid case, but for a key that it may still lack."""
    shape = _shape(record, metrics)
    unlisted = record.get("value_columns") is None and record.get("expected") is None
    with at("field 'ground_truth_sql'"):
        expected = _rows(database, shape, record["ground_truth_sql"], more_columns=unlisted)
    try:
        case = build_case(record | {"expected": expected}, metrics)
    except InputError as error:
        message = str(error).replace("field 'expected'", "field 'ground_truth_sql': its result")
        raise InputError(message) from None
    # Cells are stored as their unit has them: a key of 2025 is text, and is quoted.
    expected = [{column: row[column] for column in case.columns} for row in case.expected]
    mistakes = []
    for number, entry in enumerate(case.extra.get("known_mistakes", ()), 1):
        with at(f"field 'known_mistakes': entry {number}"):
            query = fields.optional(entry, "sql", fields.text)
            rows = _rows(database, replace(case, ordered=False), query) if query else entry["rows"]
            mistakes.append([dict(row) for row in typed_rows(rows, case.units)])
    other_names = fields.optional(record, "other_names_sql", lambda query: _others(database, case, query))
    return Computed(case, expected, other_names, mistakes)


def _shape(record: Record, metrics: Mapping[str, Metric]) -> Case:
    """The case as far as it is known before its query runs: columns and units may follow from the result."""
    if record.get("expected") is not None:
        stored = build_case(record, metrics)
        return replace(stored, units=_stated_units(record, stored.key_columns, stored.value_columns))
    # Building it as a case without a key validates every other field.
    keyless = record | {"answer_type": "ambiguous"}
    keys = fields.optional(record, "key_columns", fields.texts) or ()
    values = fields.optional(record, "value_columns", fields.texts) or ()
    return replace(
        build_case(keyless, metrics),
        key_columns=keys,
        value_columns=values,
        units=_stated_units(record, keys, values),
        ordered=str(record.get("ordered")).lower() in ("true", "yes"),
    )


def _stated_units(record: Record, keys: tuple[str, ...], values: tuple[str, ...]) -> dict[str, Unit]:
    named = {column: named_unit(column) for column in values}
    units = {column: unit for column, unit in named.items() if unit and unit.is_duration}
    with at("field 'units'"):
        stated = {
            c: Unit(one_of(unit, Unit)) for c, unit in fields.mapping(record.get("units") or {}).items()
        }
    return units | stated


def _rows(database: Database, case: Case, query: str, *, more_columns: bool = False) -> list[Cells]:
    """`more_columns` lets the result have columns that the case does not list, if its rows show them."""
    if case.ordered and not sql.is_sorted(query):
        raise InputError("has no ORDER BY, but the case is ordered; add one")
    result = database.run(query, case.known_at)
    names = column_names(result, case.columns)
    surplus = set(names) - set(case.columns) and not (more_columns and result.rows)
    if surplus or set(case.columns) - set(names):
        raise InputError(
            f"returns the columns {', '.join(names)}, "
            f"but the case lists {', '.join(case.columns) or 'none'}; "
            "name them with AS, or change key_columns and value_columns"
        )
    rows = stored_rows(result, names, case.units)
    order = [*case.columns, *(name for name in names if name not in case.columns)]
    return rows if sql.is_sorted(query) else sorted(rows, key=lambda row: sort_key(row, order))


def _others(database: Database, case: Case, query: Any) -> dict[str, list[str]]:
    """The query lists all names; those in the key are taken out."""
    result = database.run(fields.text(query), case.known_at)
    named = [
        column for column in case.columns if column in case.key_columns or not case.units[column].is_numeric
    ]
    columns = column_names(result, named)
    if not set(columns) <= set(named):
        raise InputError(f"returns {', '.join(columns)}; return only columns of names: {', '.join(named)}")
    rows = typed_rows(stored_rows(result, columns, case.units), {c: case.units[c] for c in columns})
    others = {
        column: {row[column] for row in rows} - {None, *(row[column] for row in case.expected)}
        for column in columns
    }
    names = {column: sorted(filter(str.strip, map(plain, found))) for column, found in others.items()}
    return {column: found for column, found in names.items() if found}
