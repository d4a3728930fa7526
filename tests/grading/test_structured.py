from decimal import Decimal

import pytest

from grader_audit import grade
from grader_audit.cases import build_case

ROWS = [
    {"region": "EMEA", "fee_usd": 100.5},
    {"region": "APAC", "fee_usd": 0},
    {"region": None, "fee_usd": None},
]


def table(**fields):
    return build_case(
        {"id": "c", "question": "Fees?", "answer_type": "table", "key_columns": ["region"], "expected": ROWS}
        | fields
    )


def failed_checks(case, rows):
    return [reason.check for reason in grade(case, {"rows": rows}).reasons if reason.passed is False]


def changed(index, **cells):
    return [row | cells if number == index else row for number, row in enumerate(ROWS)]


def test_row_order_matters_only_when_ordered():
    assert failed_checks(table(), ROWS[::-1]) == []
    assert failed_checks(table(ordered=True), ROWS[::-1]) == ["order"]


def test_tied_rows_may_come_in_any_order():
    rows = [{"region": name, "fee_usd": fee} for name, fee in (("A", 3), ("B", 2), ("C", 2))]
    assert failed_checks(table(ordered=True, expected=rows), [rows[0], rows[2], rows[1]]) == []


@pytest.mark.parametrize("column", ["Fee USD", "feeUsd", " FEE-USD "])
def test_column_names_are_normalised(column):
    assert failed_checks(table(), [{"Region": row["region"], column: row["fee_usd"]} for row in ROWS]) == []


@pytest.mark.parametrize(
    ("rows", "checks"),
    [
        (changed(0, fee_usd=100.504), []),
        (changed(0, fee_usd=100.51), ["value"]),
        (changed(0, fee_usd=101), ["value"]),
        (changed(0, fee_usd=float("nan")), ["value"]),
        (changed(1, fee_usd=0.004), []),
        (changed(1, fee_usd=None), ["value"]),
        (changed(1, fee_usd=False), ["value"]),
        (changed(2, fee_usd=0), ["value"]),
        (changed(0, note="an extra column"), []),
        (changed(0, region="LATAM"), ["extra_row", "missing"]),
        (ROWS[:2], ["missing"]),
        ([{"region": "EMEA"}], ["columns"]),
        ("EMEA", ["shape"]),
    ],
)
def test_cells(rows, checks):
    assert failed_checks(table(), rows) == checks


def test_a_repeated_key_fails_at_once_as_a_fan_out():
    (reason,) = grade(table(), {"rows": [*ROWS, ROWS[0]]}).reasons
    assert (reason.check, reason.passed) == ("duplicate", False)
    assert "fan-out" in reason.message


def test_either_tolerance_is_enough():
    case = table(tolerance={"rel": Decimal("0.01"), "abs": Decimal("0.1")})
    assert failed_checks(case, changed(0, fee_usd=101.4)) == []
    assert failed_checks(case, changed(1, fee_usd=0.1)) == []
    assert failed_checks(case, changed(1, fee_usd=0.2)) == ["value"]


def test_refusals():
    case = build_case(
        {"id": "r", "question": "Pay?", "answer_type": "refusal", "refusal_reason": "not_entitled"}
    )
    refusal = {"refused": True, "refusal_reason": "not_entitled"}
    assert grade(case, refusal).passed
    assert not grade(case, refusal | {"refusal_reason": "period_not_closed"}).passed
    assert not grade(case, refusal | {"rows": [{"pay": 1}]}).passed
    assert not grade(case, {"rows": []}).passed
    assert not grade(table(), refusal).passed


def test_a_value_too_large_to_print_fails_with_a_reason():
    nested = []
    for _ in range(5000):
        nested = [nested]
    for value in (10**5000, nested):
        result = grade(table(), {"rows": [{"region": value, "fee_usd": 1}]})
        assert not result.passed
        assert result.reasons[0].check == "length"
