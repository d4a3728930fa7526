"""Results as CSV, as JSON in a text answer, and as structured objects."""

import csv
import io
from decimal import Decimal

import msgspec

from grader_audit.cases import Reply, Value, to_json
from grader_audit.probes.draft import Draft, Verbatim
from grader_audit.probes.key import Column, Key
from grader_audit.probes.registry import layout


def _is_data(key: Key) -> bool:
    return key.case.has_key and key.case.answer_type != "explanation"


def _title(column: Column) -> str:
    """Text must say its unit; a structured answer is in the key's unit by agreement."""
    return f"{column.name}_{column.unit}" if column.needs_unit and not column.names_its_unit else column.name


def _datum(draft: Draft, column: Column, value: Value) -> object:
    if not isinstance(value, Decimal):
        return str(value) if type(value) is Verbatim else value
    digits, _ = draft.number_pen(column).reading.show(value)
    if digits != value:
        draft.features["rounded"] = "yes"
    if digits < 0:
        draft.features["negative_form"] = "minus"
    text = format(digits, "f")
    return Decimal(text) if "." in text else int(text)


def _records(draft: Draft, titles: dict[str, Column]) -> list[dict[str, object]]:
    return [{title: _datum(draft, c, row[c.name]) for title, c in titles.items()} for row in draft.rows]


def as_json(draft: Draft, value: object) -> str:
    text = to_json(value)
    return msgspec.json.format(text, indent=draft.pick("indent", (0, 2))).decode()


@layout("csv", "data", "data", lambda key: _is_data(key) and len(key.columns) > 1)
def as_csv(draft: Draft) -> str:
    file = io.StringIO()
    writer = csv.writer(file, delimiter=draft.pick("rule", ",,;"), lineterminator="\n")
    writer.writerows([[_title(column) for column in draft.key.keys + draft.values], *draft.cells()])
    return file.getvalue().rstrip("\n")


@layout("json", "data", "data", _is_data)
def json_records(draft: Draft) -> str:
    records = _records(draft, {_title(column): column for column in draft.key.keys + draft.values})
    if not draft.key.keys and len(records) == 1:
        return as_json(draft, records[0])
    return as_json(draft, draft.pick("wrapper", (records, {"rows": records})))


def _is_lookup(key: Key) -> bool:
    return _is_data(key) and len(key.keys) == len(key.values) == 1 and key.size > 0 and not key.case.ordered


@layout("json_map", "data", "data", _is_lookup)
def json_map(draft: Draft) -> str | None:
    column = draft.values[0]
    found = {draft.name_of(row): _datum(draft, column, row[column.name]) for row in draft.rows}
    return as_json(draft, {_title(column): found}) if len(found) == len(draft.rows) else None


@layout("structured", "structured", "", lambda key: _is_data(key) and key.profile.structured)
def structured(draft: Draft) -> Reply:
    columns = draft.key.keys + draft.values
    titles = {column.name: column for column in columns}
    if draft.rows and "names" in draft.key.forms and draft.pick("titles", (False, False, False, True)):
        shouted = {column.name.upper(): column for column in columns}
        if len(shouted) == len(titles):
            titles, draft.features["column_names"] = shouted, "upper_case"
    return {"rows": _records(draft, titles)}
