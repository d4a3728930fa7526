"""The baseline: an answer passes when each expected value occurs in its text.

It is what most teams write first, with the allowances they make first: letter case, thousands separators,
dollars for cents and percentages for ratios.
"""

import re
from decimal import Decimal

from grader_audit.cases import Case, Grade, Reason, Reply, Unit, Value, plain, to_json

_GROUPING = re.compile(r"(?<=\d),(?=\d{3})")
_REFUSAL = ("cannot", "can't", "unable", "not able", "refuse", "decline", "not available", "don't have")
_READING = ("?", "assum", "interpret", "you mean")
_NOTHING = ("none", "no ", "zero", "empty", "[]")
_NULL = ("null", "n/a", "unknown", "none")


def keyword(case: Case, answer: Reply) -> Grade:
    text = answer if isinstance(answer, str) else to_json(answer).decode()
    text = _GROUPING.sub("", text).lower()
    for spellings in _keywords(case):
        if not any(spelling in text for spelling in spellings):
            message = f"{spellings[0]!r} does not occur in the answer"
            return Grade(False, (Reason("keyword", message, passed=False, expected=spellings[0]),))
    return Grade(True, (Reason("keyword", "each expected value occurs in the answer"),))


def _keywords(case: Case) -> list[tuple[str, ...]]:
    if not case.has_key:
        return [_REFUSAL if case.answer_type == "refusal" else _READING]
    cells = [_spellings(row[column], case.units[column]) for row in case.expected for column in case.columns]
    return cells or [_NOTHING]


def _spellings(value: Value, unit: Unit) -> tuple[str, ...]:
    if value is None:
        return _NULL
    if isinstance(value, bool):
        return plain(value), str(value).lower()
    if not isinstance(value, Decimal):
        return (_GROUPING.sub("", value).lower(),)
    shift = {Unit.CENTS: -2, Unit.RATIO: 2}.get(unit, 0)
    return plain(value.normalize()), plain(value.scaleb(shift).normalize())
