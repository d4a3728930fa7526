"""Inputs that grow: each shape gives a case and an answer for a size."""

from collections.abc import Callable
from typing import Any

from grader_audit.cases import Case, Reply, build_case

Shape = Callable[[int], tuple[Case, Reply]]


def name(number: int) -> str:
    return "Acme " + "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}").title()


def revenue(number: int) -> int:
    return 10_000_000 - 37 * number


def value_record(number: int = 0) -> dict[str, Any]:
    key = [{"orders": 1000 + number}]
    return {"id": f"c{number}", "question": "How many orders?", "answer_type": "value", "expected": key}


def table_case(rows: int, known: int = 0) -> Case:
    return build_case(
        {
            "id": "table",
            "question": "Revenue by client?",
            "answer_type": "table",
            "key_columns": ["client"],
            "value_columns": ["revenue_usd"],
            "expected": [{"client": name(row), "revenue_usd": revenue(row)} for row in range(rows)],
            "other_names": {"client": [name(rows + other) for other in range(known)]},
            "ordered": True,
        }
    )


def table_text(rows: int) -> str:
    lines = (f"| {name(row)} | ${revenue(row):,} |\n" for row in range(rows))
    return "| Client | Revenue |\n|---|---|\n" + "".join(lines)


def repeated(piece: str) -> Shape:
    """A right answer, then `piece` up to a size in characters."""
    return lambda size: (
        build_case(value_record()),
        "There were 1,000 orders.\n" + piece * (size // len(piece)),
    )


def table(rows: int) -> tuple[Case, Reply]:
    return table_case(rows), table_text(rows)


def known_names(known: int) -> tuple[Case, Reply]:
    return table_case(3, known), table_text(3)


prose = repeated("The figure comes from the orders table, and it was checked against the ledger. ")
PIECES = (
    "word\n",
    "7",
    "1,",
    ",",
    "|",
    "| 1 |\n",
    "[",
    "(",
    '{"a":',
    "*",
    " ",
    "<b>",
    "1e999999 ",
    "- x: 1\n",
)
