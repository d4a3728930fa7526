"""Grading a structured answer: rows or a refusal, compared exactly, with no rounding."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from grader_audit.cases import Case, Grade, InputError, Reason, Unit, Value, plain
from grader_audit.cases.units import column_words, to_value
from grader_audit.grading.checks.order import tiers
from grader_audit.grading.key import Key, RowKey, row_label
from grader_audit.grading.mentions.names import name_words
from grader_audit.grading.mentions.periods import stored_period

Cells = Mapping[str, Any]


def _reason(check: str, passed: bool, what: str, expected: str, found: str) -> Reason:
    return Reason(check, f"{what}: expected {expected}, found {found}", None, passed, expected, found)


def grade_structured(answer: Cells, key: Key) -> Grade:
    reasons = sorted(_reasons(answer, key), key=lambda reason: bool(reason.passed))
    return Grade(all(reason.passed for reason in reasons), tuple(reasons))


def _reasons(answer: Cells, key: Key) -> Iterator[Reason]:
    case, rows = key.case, answer.get("rows")
    is_refusal = answer.get("refused") is True
    found = f"a refusal because of {answer.get('refusal_reason')}" if is_refusal else "no refusal"
    if case.answer_type == "refusal":
        is_right = is_refusal and _normal(str(answer.get("refusal_reason"))) == _normal(
            str(case.refusal_reason)
        )
        yield _reason("refusal", is_right, "refused", f"a refusal because of {case.refusal_reason}", found)
        if is_refusal and rows:
            yield _reason("refusal", False, "rows", "none beside a refusal", "rows")
    elif case.answer_type == "ambiguous":
        is_stated = any(
            answer.get(field)
            for field in (
                "assumption",
                "assumptions",
                "interpretation",
                "clarification",
                "clarifying_question",
            )
        )
        yield _reason(
            "ambiguity",
            is_stated,
            "ambiguous question",
            "an assumption or clarification field",
            "one" if is_stated else "neither",
        )
    elif is_refusal:
        yield _reason("refusal", False, "refused", "an answer", found)
    elif not isinstance(rows, list | tuple) or not all(isinstance(row, Mapping) for row in rows):
        yield _reason("shape", False, "rows", "a list of objects", f"{rows!r:.60}")
    else:
        yield from _row_reasons(rows, key)


def _normal(column: str) -> str:
    return "".join(column_words(column))


def _row_reasons(given: Sequence[Cells], key: Key) -> Iterator[Reason]:
    case = key.case
    rows = []
    for number, cells in enumerate(given):
        normal = {_normal(str(column)): cell for column, cell in cells.items()}
        missing = [column for column in case.columns if column not in cells and _normal(column) not in normal]
        if missing or len(normal) < len(cells):
            yield _reason(
                "columns",
                False,
                f"rows[{number}]",
                f"columns {', '.join(case.columns)}, once each",
                ", ".join(map(str, cells)),
            )
            return
        rows.append({column: normal[_normal(column)] for column in case.columns})
    names = {column: _spellings(case, column) for column in case.columns}
    places: dict[RowKey, int] = {}
    for number, row in enumerate(rows):
        row_key = tuple(
            _identity(row[column], case.units[column], names[column]) for column in case.key_columns
        )
        if places.setdefault(row_key, number) != number:
            found = f"{row_label(row_key) or 'a row'} again in rows[{number}] (fan-out)"
            yield _reason("duplicate", False, "rows", "each key once", found)
            return
    for row_key, number in places.items():
        if row_key not in key.rows:
            yield _reason(
                "extra_row",
                False,
                f"rows[{number}]",
                "only the rows of the key",
                row_label(row_key) or "a row",
            )
    for row_key, expected in key.rows.items():
        if row_key not in places:
            yield _reason("missing", False, "rows", row_label(row_key) or "one row", "nothing")
            continue
        for column in case.value_columns or case.key_columns:
            cell = rows[places[row_key]][column]
            is_right = _is_equal(cell, expected[column], column, case, names[column])
            yield _reason(
                "value",
                is_right,
                f"rows[{places[row_key]}].{column}",
                plain(expected[column]),
                "NULL" if cell is None else f"{cell!s:.80}",
            )
    if not key.rows and not rows:
        yield _reason("empty", True, "rows", "none", "none")
    if case.ordered and places.keys() == key.rows.keys():
        order = list(map(tiers(key).__getitem__, places))
        expected_order, found = (" > ".join(map(row_label, list(keys)[:8])) for keys in (key.rows, places))
        yield _reason("order", order == sorted(order), "order", expected_order, found)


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
    period = stored_period(re.sub(r"[T ]00:00(:00(\.0+)?)?(Z|\+00(:?00)?)?$", "", text.strip()))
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
