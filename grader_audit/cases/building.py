"""Validating a record into a Case."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields as dataclass_fields
from dataclasses import replace
from typing import Any

from grader_audit.cases import fields
from grader_audit.cases.errors import InputError, at, one_of
from grader_audit.cases.model import ANSWER_TYPES, REFUSAL_REASONS, Case, Row
from grader_audit.cases.units import (
    CURRENCY_SUFFIXES,
    Tolerance,
    Unit,
    column_words,
    default_tolerance,
    infer_unit,
    named_unit,
    plain,
    to_boolean,
    to_value,
)
from grader_audit.cases.workspace import Metric

MAX_ROWS = 100_000

_FIELDS = frozenset(f.name for f in dataclass_fields(Case)) - {"extra"}
_KNOWN = _FIELDS | {"source", "grain", "period", "difficulty", "other_names_sql", "known_mistakes"}


def build_case(
    record: Mapping[str, Any], metrics: Mapping[str, Metric] | None = None, *, need_key: bool = True
) -> Case:
    """A Case from fields as a case file holds them. `need_key=False` admits one not yet frozen."""
    fields.refuse_slips(record, _KNOWN)
    case = Case(
        id=fields.required(record, "id", fields.text),
        question=fields.required(record, "question", fields.text),
        answer_type=fields.required(record, "answer_type", lambda kind: one_of(kind, ANSWER_TYPES)),
        tags=fields.optional(record, "tags", fields.texts) or (),
        aliases=fields.optional(record, "aliases", fields.lists_by_name) or {},
        currency=fields.optional(record, "currency", _currency),
        metric=fields.optional(record, "metric", fields.text),
        known_at=fields.optional(record, "known_at", lambda day: plain(to_value(day, Unit.DATE))),
        ground_truth_sql=fields.optional(record, "ground_truth_sql", fields.text),
        typed_target=fields.optional(record, "typed_target", fields.text),
        extra={name: value for name, value in record.items() if name not in _FIELDS},
    )
    if case.answer_type == "refusal":
        if record.get("expected"):
            raise InputError("field 'expected': a refusal has no key; remove it or change answer_type")
        reason = fields.required(record, "refusal_reason", lambda why: one_of(why, REFUSAL_REASONS))
        return replace(case, refusal_reason=reason)
    if case.answer_type == "ambiguous":
        return case
    return _with_key(case, record, (metrics or {}).get(case.metric or ""), need_key)


def _with_key(case: Case, record: Mapping[str, Any], metric: Metric | None, need_key: bool) -> Case:
    rows = fields.optional(record, "expected", _raw_rows)
    if rows is None and need_key:
        fix = "run 'grader-audit keys freeze'" if case.ground_truth_sql else "add the rows, or [] for none"
        raise InputError(f"field 'expected' is missing; {fix}")
    keys, values = _columns(case.answer_type, record, rows or [])
    units = _units(record, keys, values, rows or [], metric)
    with at("field 'expected'"):
        expected = typed_rows(rows or [], units, keys)
        if not keys and len(expected) > 1:
            raise InputError(f"has {len(expected)} rows but no key_columns; keep one, or make it a table")
    return replace(
        case,
        key_columns=keys,
        value_columns=values,
        units=units,
        extra=_with_mistakes(case.extra, units),
        expected=expected,
        prior=fields.optional(record, "prior", lambda raw: typed_rows(_raw_rows(raw), units, keys)) or (),
        currency=case.currency or _currency_in(values),
        ordered=bool(fields.optional(record, "ordered", to_boolean)),
        other_names=fields.optional(record, "other_names", lambda raw: _other_names(raw, units)) or {},
        tolerance=_tolerance(record, metric, [units[column] for column in values]),
        rounding=fields.optional(record, "rounding", to_boolean) is not False
        and (metric is None or metric.rounding),
    )


def _currency(value: object) -> str:
    code = fields.text(value).strip().upper()
    if not re.fullmatch("[A-Z]{3}", code):
        raise InputError(f"{value!r} is not a currency code; write three letters, such as USD")
    return code


def _currency_in(columns: Sequence[str]) -> str | None:
    codes = {word for column in columns for word in column_words(column) if word in CURRENCY_SUFFIXES}
    return codes.pop().upper() if len(codes) == 1 else None


def _raw_rows(value: object) -> Sequence[Mapping[str, Any]]:
    if not isinstance(value, list | tuple) or not all(isinstance(row, Mapping) for row in value):
        raise InputError("is not a list of rows; write it like [{column: value}]")
    if len(value) > MAX_ROWS:
        raise InputError(f"has {len(value):,} rows, over the limit of {MAX_ROWS:,}; narrow the question")
    return value


def _columns(
    answer_type: str, record: Mapping[str, Any], rows: Sequence[Mapping[str, Any]]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    keys = fields.optional(record, "key_columns", fields.texts) or ()
    values = fields.optional(record, "value_columns", fields.texts)
    if values is None:
        values = tuple(column for column in (rows[0] if rows else ()) if column not in keys)
    if answer_type == "table" and not keys and (len(rows) > 1 or not values):
        raise InputError("field 'key_columns' is missing; list the columns that name a row")
    if answer_type == "value" and len(rows) > 1:
        raise InputError(f"field 'expected': has {len(rows)} rows; keep one, or use answer_type: table")
    if not keys and not values:
        raise InputError("field 'value_columns' is missing; list the columns of the answer")
    if len({*keys, *values}) < len(keys) + len(values):
        raise InputError("field 'value_columns': a column is listed twice; list each once, as key or value")
    return keys, values


def _units(
    record: Mapping[str, Any],
    keys: tuple[str, ...],
    values: tuple[str, ...],
    rows: Sequence[Mapping[str, Any]],
    metric: Metric | None,
) -> dict[str, Unit]:
    units = dict.fromkeys(keys, Unit.TEXT)
    stated = fields.optional(record, "units", fields.mapping) or {}
    with at("field 'expected'"):
        units |= {c: infer_unit(c, [row.get(c) for row in rows]) for c in values if c not in stated}
    with at("field 'units'"):
        for column, unit in stated.items():
            _check_column(column, keys + values)
            units[column] = Unit(one_of(unit, Unit))
    if metric and metric.unit:
        numeric = {column: units[column] for column in values if units[column].is_numeric}
        units |= _metric_unit(metric.unit, numeric, [c for c in numeric if c not in stated])
    return {column: units[column] for column in keys + values}


def _metric_unit(unit: Unit, numeric: Mapping[str, Unit], unstated: Sequence[str]) -> dict[str, Unit]:
    """The columns that take their metric's unit. Beside other figures, a count stays a count."""
    open_columns = [column for column in unstated if not named_unit(column)]
    taken = [column for column in open_columns if numeric[column] is not Unit.COUNT]
    if unit in numeric.values() or not numeric:
        return dict.fromkeys((column for column in taken if numeric[column] is Unit.NUMBER), unit)
    if not open_columns:
        raise InputError(
            f"field 'metric': its unit is {unit}, but no column of this case has that unit; "
            "change the column, or name another metric"
        )
    return dict.fromkeys(taken or open_columns, unit)


def _check_column(column: str, columns: Collection[str]) -> None:
    if column not in columns:
        raise InputError(f"{column!r} is not a column of this case; use one of: {', '.join(columns)}")


def typed_rows(
    raw: Sequence[Mapping[str, Any]], units: Mapping[str, Unit], keys: Sequence[str] = ()
) -> tuple[Row, ...]:
    """Rows converted by unit. No two may agree in all of `keys`."""
    rows = []
    seen: dict[tuple[object, ...], int] = {}
    for number, cells in enumerate(raw, 1):
        row = _row(cells, units, number)
        key = tuple(row[column] for column in keys)
        if keys and seen.setdefault(key, number) != number:
            name = ", ".join(plain(row[column]) for column in keys)
            raise InputError(f"rows {seen[key]} and {number} both have the key {name}; keep one row a key")
        rows.append(row)
    return tuple(rows)


def _row(cells: Mapping[str, Any], units: Mapping[str, Unit], number: int) -> Row:
    for column in units:
        if column not in cells:
            raise InputError(f"row {number} lacks column {column!r}; add it (null for NULL)")
    row = {}
    for column, cell in cells.items():
        try:
            _check_column(column, units.keys())
            row[column] = to_value(cell, units[column])
        except InputError as error:
            raise InputError(f"row {number}, column {column!r}: {error}") from None
    return row


def _other_names(raw: object, units: Mapping[str, Unit]) -> dict[str, tuple[str, ...]]:
    names = fields.lists_by_name(raw)
    for column, cells in names.items():
        _check_column(column, tuple(units))
        for cell in cells:
            to_value(cell, units[column])
    return names


def _with_mistakes(extra: Mapping[str, Any], units: Mapping[str, Unit]) -> Mapping[str, Any]:
    mistakes = fields.optional(extra, "known_mistakes", lambda raw: _known_mistakes(raw, units))
    others = {name: value for name, value in extra.items() if name != "known_mistakes"}
    return others if mistakes is None else others | {"known_mistakes": mistakes}


def _known_mistakes(raw: object, units: Mapping[str, Unit]) -> list[dict[str, Any]]:
    """Each entry with its `tag` and, once frozen, its `rows`, which may repeat a key as a fan-out does."""
    if not isinstance(raw, list | tuple):
        raise InputError("is not a list; write it like [{tag: missed_filter, sql: select ...}]")
    mistakes = []
    for number, entry in enumerate(raw, 1):
        with at(f"entry {number}"):
            mistake = {name: value for name, value in fields.mapping(entry).items() if name != "rows"}
            mistake["tag"] = fields.required(entry, "tag", fields.text)
            rows = fields.optional(entry, "rows", lambda rows: typed_rows(_raw_rows(rows), units))
            if rows is None:
                fields.required(entry, "sql", fields.text)
        mistakes.append(mistake if rows is None else mistake | {"rows": rows})
    return mistakes


def _tolerance(record: Mapping[str, Any], metric: Metric | None, units: Sequence[Unit]) -> Tolerance | None:
    own = fields.optional(record, "tolerance", fields.tolerance)
    if metric is None or own is None:
        return own or (metric.tolerance if metric else None)
    for limit in (metric.tolerance or default_tolerance(unit) for unit in units if unit.is_numeric):
        if own.rel > limit.rel or own.abs > limit.abs:
            raise InputError(
                f"field 'tolerance': is looser than its metric's (rel {limit.rel}, abs {limit.abs}); "
                "remove it, or change the metric in grader-audit.toml"
            )
    return own
