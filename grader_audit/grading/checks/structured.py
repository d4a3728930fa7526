"""Grading a structured answer: rows or a refusal, compared exactly, with no rounding."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from grader_audit.cases import Case, Grade, InputError, Reason, Unit, Value, plain
from grader_audit.cases.units import column_words, to_value
from grader_audit.grading.checks.findings import compared
from grader_audit.grading.checks.order import ranking, tiers
from grader_audit.grading.key import Key, RowKey, row_label
from grader_audit.grading.mentions.periods import stored_period
from grader_audit.grading.mentions.spellings import name_words
from grader_audit.grading.vocabulary import checking

Record = Mapping[str, Any]
_MIDNIGHT = r"[T ]00:00(:00(\.0+)?)?(Z|\+00(:?00)?)?$"
_MAX_DEPTH, _MAX_BITS = 20, 2000


def grade_structured(answer: Record, key: Key) -> Grade:
    if _is_oversized(answer):
        found = "a value too long or too deeply nested"
        return Grade(False, (compared("length", False, "answer", "rows of plain values", found),))
    reasons = sorted(_reasons(answer, key), key=lambda reason: bool(reason.passed))
    return Grade(all(reason.passed for reason in reasons), tuple(reasons))


def _is_oversized(value: object, depth: int = 0) -> bool:
    """Whether Python would refuse to print some part of it."""
    if isinstance(value, Mapping | list | tuple):
        parts = value.values() if isinstance(value, Mapping) else value
        return depth > _MAX_DEPTH or any(_is_oversized(part, depth + 1) for part in parts)
    return isinstance(value, int) and value.bit_length() > _MAX_BITS


def _reasons(answer: Record, key: Key) -> Iterator[Reason]:
    case, rows = key.case, answer.get("rows")
    is_refusal, why = answer.get("refused") is True, answer.get("refusal_reason")
    found = f"a refusal because of {why}" if is_refusal else "no refusal"
    if case.answer_type == "refusal":
        is_right = is_refusal and _normal(why) == _normal(case.refusal_reason)
        yield compared("refusal", is_right, "refused", f"a refusal because of {case.refusal_reason}", found)
        if is_refusal and rows:
            yield compared("refusal", False, "rows", "none beside a refusal", "rows")
    elif case.answer_type == "ambiguous":
        is_stated = any(answer.get(field) for field in checking.READING_FIELDS)
        expected = "an assumption or clarification field"
        yield compared(
            "ambiguity", is_stated, "ambiguous question", expected, "one" if is_stated else "neither"
        )
    elif is_refusal:
        yield compared("refusal", False, "refused", "an answer", found)
    elif not isinstance(rows, list | tuple) or not all(isinstance(row, Mapping) for row in rows):
        yield compared("shape", False, "rows", "a list of objects", f"{rows!r:.60}")
    else:
        yield from _row_reasons(rows, key)


def _normal(label: object) -> str:
    return "".join(column_words(str(label)))


def _row_reasons(given: Sequence[Record], key: Key) -> Iterator[Reason]:
    case = key.case
    labels = {column: _normal(column) for column in case.columns}
    rows = []
    for number, cells in enumerate(given):
        normal = {_normal(column): cell for column, cell in cells.items()}
        if len(normal) < len(cells) or not all(label in normal for label in labels.values()):
            expected = f"columns {', '.join(case.columns)}, once each"
            yield compared("columns", False, f"rows[{number}]", expected, ", ".join(map(str, cells)))
            return
        rows.append({column: normal[label] for column, label in labels.items()})
    names = {column: _spellings(case, column) for column in case.columns}
    places: dict[RowKey, int] = {}
    for number, row in enumerate(rows):
        row_key = tuple(
            _identity(row[column], case.units[column], names[column]) for column in case.key_columns
        )
        if places.setdefault(row_key, number) != number:
            found = f"{row_label(row_key) or 'a row'} again in rows[{number}] (fan-out)"
            yield compared("duplicate", False, "rows", "each key once", found)
            return
    yield from _cell_reasons(rows, places, names, key)
    if case.ordered and places.keys() == key.rows.keys():
        order = list(map(tiers(key).__getitem__, places))
        yield compared("order", order == sorted(order), "order", ranking(key.rows), ranking(places))


def _cell_reasons(
    rows: list[dict[str, Any]], places: dict[RowKey, int], names: dict[str, dict[object, Value]], key: Key
) -> Iterator[Reason]:
    case = key.case
    for row_key, number in places.items():
        if row_key not in key.rows:
            found = row_label(row_key) or "a row"
            yield compared("extra_row", False, f"rows[{number}]", "only the rows of the key", found)
    for row_key, expected in key.rows.items():
        if row_key not in places:
            yield compared("missing", False, "rows", row_label(row_key) or "one row", "nothing")
            continue
        for column in case.value_columns or case.key_columns:
            cell = rows[places[row_key]][column]
            is_right = _is_equal(cell, expected[column], column, case, names[column])
            found = "NULL" if cell is None else f"{cell!s:.80}"
            yield compared(
                "value", is_right, f"rows[{places[row_key]}].{column}", plain(expected[column]), found
            )
    if not key.rows and not rows:
        yield compared("empty", True, "rows", "none", "none")


def _spellings(case: Case, column: str) -> dict[object, Value]:
    """The key's names for a text column, by exact text and by folded words, aliases included."""
    values = (
        [row[column] for row in case.expected if isinstance(row[column], str)]
        if case.units[column] is Unit.TEXT
        else []
    )
    folded: dict[object, Value] = {
        name_words(text): value
        for value in values
        for text in (*case.aliases.get(plain(value), ()), plain(value))
        if name_words(text)
    }
    return folded | {name: name for name in (*case.other_names.get(column, ()), *values)}


def _identity(cell: object, unit: Unit, names: Mapping[object, Value]) -> Value:
    if cell is None or isinstance(cell, bool):
        return cell if cell is None or unit is Unit.BOOLEAN else f"{cell} (a boolean)"
    text = str(cell)
    if unit is Unit.TEXT:
        return names.get(text) or names.get(name_words(text)) or text
    if unit.is_period:
        return _period_text(text, unit)
    try:
        return to_value(cell, unit)
    except InputError:
        return text


def _period_text(text: str, unit: Unit) -> str:
    """The period as a key stores it. SQL gives a month or a quarter as its first day."""
    period = stored_period(re.sub(_MIDNIGHT, "", text.strip()))
    if not period or not period.year or period.swappable:
        return text
    starts = period.day == 1
    if unit is Unit.DATE and period.day:
        return f"{period.year:04}-{period.first:02}-{period.day:02}"
    if unit is Unit.MONTH and (period.length == 1 or starts):
        return f"{period.year:04}-{period.first:02}"
    if unit is Unit.QUARTER and (period.length == 3 or starts) and period.first % 3 == 1:
        return f"{period.year:04}-Q{period.first // 3 + 1}"
    return str(period.year) if unit is Unit.YEAR and period.length == 12 else text


def _is_equal(cell: object, expected: Value, column: str, case: Case, names: Mapping[object, Value]) -> bool:
    value = _identity(cell, case.units[column], names)
    if isinstance(expected, Decimal) and isinstance(value, Decimal) and column in case.value_columns:
        return abs(value - expected) <= case.tolerance_for(column).margin(expected)
    return type(value) is type(expected) and value == expected
