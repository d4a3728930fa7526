"""A key's periods in order."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader_audit.cases import Value
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name

_YEAR = r"\b(?:19|20)\d\d\b"


class Timeline(NamedTuple):
    column: str
    periods: list[Name]


@lru_cache(maxsize=64)
def timeline(key: Key) -> Timeline | None:
    for column, names in key.period_names.items():
        periods = sorted(
            (p for p in names if names[p].in_key), key=lambda p: (p.year or 0, p.first, p.day or 0)
        )
        if len(periods) > 1 and not key.case.ordered:
            return Timeline(column, [names[period] for period in periods])
    for index, column in enumerate(key.key_columns):
        if values := _by_year({row[index] for row in key.rows}):
            return Timeline(column, [Name(column, value, True) for value in values])
    return None


def _by_year(values: set[Value]) -> list[Value]:
    """Names that differ only in their year, in order: "Intake 2030", "Intake 2031"."""
    if len(values) < 2 or len({re.sub(r"\d", "", str(value)) for value in values}) > 1:
        return []
    years = {found[0]: value for value in values if len(found := re.findall(_YEAR, str(value))) == 1}
    return [years[year] for year in sorted(years)] if len(years) == len(values) else []
