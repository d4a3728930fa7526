"""Writing dates, months and quarters, and moving them."""

from datetime import date, timedelta
from functools import cache

from grader_audit.cases import Unit
from grader_audit.probes.choices import Choices
from grader_audit.probes.key import Column
from grader_audit.probes.writing.pen import RAW_MEDIA, Pen

_PATTERNS = {
    Unit.DATE: {
        "month_name": "{month} {d}, {y}",
        "day_first": "{d} {month} {y}",
        "short_month": "{mon} {d}, {y}",
        "ordinal": "{nth} {month} {y}",
        "hyphenated": "{d:02}-{mon}-{y}",
        "weekday": "{weekday}, {month} {d}, {y}",
        "slashes": "{y}/{m:02}/{d:02}",
        "numeric_month_first": "{m}/{d}/{y}",
        "numeric_day_first": "{d:02}/{m:02}/{y}",
        "numeric_dots": "{d:02}.{m:02}.{y}",
        "no_year": "{month} {d}",
    },
    Unit.MONTH: {
        "month_name": "{month} {y}",
        "short_month": "{mon} {y}",
        "slashes": "{m:02}/{y}",
        "short_year": "{mon} '{yy}",
        "no_year": "{month}",
    },
    Unit.QUARTER: {
        "quarter_first": "Q{m} {y}",
        "year_first": "{y} Q{m}",
        "short_year": "Q{m} '{yy}",
        "quarter_words": "{rank} quarter of {y}",
        "no_year": "Q{m}",
    },
    Unit.YEAR: {},
}
_FORMS = {unit: ("iso", "iso", *patterns) for unit, patterns in _PATTERNS.items()}


class PeriodPen(Pen):
    def __init__(self, column: Column, features: dict[str, str], choices: Choices, medium: str) -> None:
        super().__init__(column, features)
        varies = medium not in RAW_MEDIA and "dates" in column.key.forms
        self.form = choices.pick(f"date:{column.name}", _FORMS[column.unit]) if varies else "iso"

    def write(self, value: str) -> str:
        if self.form == "iso" or not self._is_clear(value):
            return value
        self.features["date_form"] = self.form
        return _spell(value, self.column.unit, self.form)

    def _is_clear(self, value: str) -> bool:
        if self.form == "no_year":
            return self.column.key.years_asked == {value[:4]}
        if self.form == "short_year":
            return "2000" <= value[:4] < "2050"
        return not self.form.startswith("numeric") or int(value[8:]) > 12


@cache
def _names() -> tuple[list[str], list[str]]:
    from babel.dates import get_day_names, get_month_names

    months, days = get_month_names("wide", locale="en"), get_day_names("wide", locale="en")
    return [months[number] for number in range(1, 13)], [days[number] for number in range(7)]


def _spell(value: str, unit: Unit, form: str) -> str:
    months, weekdays = _names()
    year, part, day = value[:4], int(value[5:7].lstrip("Q")), int(value[8:] or 0)
    ending = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return _PATTERNS[unit][form].format(
        y=year,
        yy=year[2:],
        m=part,
        d=day,
        month=months[part - 1],
        mon=months[part - 1][:3],
        nth=f"{day}{ending}",
        rank=("first", "second", "third", "fourth")[(part - 1) % 4],
        weekday=weekdays[date.fromisoformat(value).weekday()] if day else "",
    )


def shifted(value: str, unit: Unit, steps: int, by: Unit | None = None) -> str | None:
    """The period `steps` of `by` (its own unit by default) later; None where there is no such date."""
    by = by or unit
    try:
        if by is Unit.DATE:
            return (date.fromisoformat(value) + timedelta(steps)).isoformat()
        if unit is Unit.YEAR:
            return str(int(value) + steps) if int(value) + steps > 0 else None
        per_year = 4 if unit is Unit.QUARTER else 12
        count = int(value[:4]) * per_year + int(value[5:7].lstrip("Q")) - 1
        year, part = divmod(count + steps * (per_year if by is Unit.YEAR else 1), per_year)
        day = date(year, part + 1, int(value[8:] or 1)).isoformat()
    except (ValueError, OverflowError):
        return None
    return f"{year:04}-Q{part + 1}" if unit is Unit.QUARTER else day[: len(value)]
