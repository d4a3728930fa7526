"""Faults in a date, a name, a yes or no, a NULL, or a value left out."""

from collections.abc import Callable
from decimal import Decimal

from grader_audit.cases import Unit, Value
from grader_audit.probes.draft import Draft, Spot, Verbatim
from grader_audit.probes.inventing import (
    COMPANIES,
    invented_name,
    other_name,
    person,
    pick_spot,
    renumbered,
    rival,
    surname,
    typical,
)
from grader_audit.probes.key import ZERO, Column, Key, is_something
from grader_audit.probes.registry import WORDY, fault
from grader_audit.probes.writing.names import names_of, words_of
from grader_audit.probes.writing.periods import shifted

Replace = Callable[[Draft, Spot], Value]


def cell_fault(kind: str, form: str, fits: Callable[[Column], object]) -> Callable[[Replace], Replace]:
    """Register a replacement for one cell, in any column that `fits`."""

    def columns(key: Key) -> list[Column]:
        return key.remember((kind, form), lambda: [c for c in key.columns if c.values and fits(c)])

    def add(replace: Replace) -> Replace:
        @fault(kind, form, columns)
        def apply(draft: Draft) -> bool:
            spot = pick_spot(draft, columns(draft.key))
            return spot is not None and draft.put(spot, replace(draft, spot))

        return replace

    return add


def _moved(by: Unit | None) -> Replace:
    return lambda draft, spot: shifted(str(spot.truth), spot.column.unit, draft.pick("way", (1, -1)), by)


cell_fault("wrong_date", "next_or_previous", lambda c: c.is_period)(_moved(None))
cell_fault("wrong_date", "wrong_month", lambda c: c.unit is Unit.DATE)(_moved(Unit.MONTH))
cell_fault("wrong_date", "wrong_year", lambda c: c.is_period and c.unit is not Unit.YEAR)(_moved(Unit.YEAR))


def _swapped(day: Value) -> str | None:
    year, month, number = str(day).split("-")
    return f"{year}-{number}-{month}" if number <= "12" and number != month else None


@cell_fault("day_month_swapped", "swapped", lambda c: c.unit is Unit.DATE and any(map(_swapped, c.values)))
def day_month_swapped(draft: Draft, spot: Spot) -> Value:
    return _swapped(spot.truth)


def _is_name(column: Column) -> bool:
    return column.unit is Unit.TEXT and not column.key.options


cell_fault("wrong_name", "other_name", lambda c: _is_name(c) and names_of(c).others)(
    lambda draft, spot: other_name(draft, spot.column)
)
cell_fault("wrong_name", "invented_name", _is_name)(lambda draft, spot: invented_name(draft, spot.column))
cell_fault("wrong_name", "other_option", lambda c: c.key.options)(rival)
cell_fault("wrong_yes_no", "flipped", lambda c: c.unit is Unit.BOOLEAN and not c.is_key)(rival)


@cell_fault("wrong_name", "look_alike", _is_name)
def look_alike(draft: Draft, spot: Spot) -> Value:
    """A different name that shares a word with the true one; never a typo, which readers would forgive."""
    truth, names = str(spot.truth), names_of(spot.column)
    words = set(words_of(truth))
    alike = [name for name in names.others if words.intersection(words_of(name)) or truth in name]
    first, _, rest = truth.partition(" ")
    if rest and (names.is_person or COMPANIES.intersection(spot.column.label.split())):
        ending = surname(draft) if names.is_person else draft.pick("trade", ("Shipping", "Dental", "Mining"))
        alike += [f"{first} {ending}", f"{person(draft).split()[not names.is_person]} {rest}"]
    elif rest and spot.column.is_nameless and truth.istitle():
        alike.append(f"{truth.rpartition(' ')[0]} {surname(draft)}")
    return draft.pick("alike", alike) if alike else renumbered(draft, truth)


@fault(
    "wrong_yes_no",
    "other_word_nearby",
    lambda key: key.is_single and key.values[0].unit is Unit.BOOLEAN,
    WORDY,
)
def other_word_nearby(draft: Draft) -> bool:
    spot = pick_spot(draft, draft.values)
    if spot is None:
        return False
    draft.remarks.append(
        "I had expected a yes before I checked." if spot.truth else "There is no doubt about it."
    )
    return draft.put(spot, not spot.truth)


def _overwrite(draft: Draft, spot: Spot | None, value: Value) -> bool:
    if spot is None:
        return False
    draft.rows[spot.row][spot.column.name] = value
    draft.blame(spot.row, spot.column)
    return True


def _with_nulls(key: Key) -> list[Column]:
    return [column for column in key.values if any(row[column.name] is None for row in key.case.expected)]


def _numeric_nulls(key: Key) -> list[Column]:
    return [column for column in _with_nulls(key) if column.is_numeric]


def _with_zeros(key: Key) -> list[Column]:
    return [column for column in key.numeric if ZERO in column.numbers]


def _null(draft: Draft) -> Value:
    # A dash or "n/a" is also how some write a zero.
    return (
        None if draft.medium in ("data", "structured") else Verbatim(draft.pick("null", ("NULL", "unknown")))
    )


@fault("null_for_zero", "null_for_zero", _with_zeros)
def null_for_zero(draft: Draft) -> bool:
    return _overwrite(draft, pick_spot(draft, _with_zeros(draft.key), lambda value: value == 0), _null(draft))


@fault("zero_for_null", "zero_for_null", _numeric_nulls)
def zero_for_null(draft: Draft) -> bool:
    spot = pick_spot(draft, _numeric_nulls(draft.key), lambda value: value is None)
    # As text, so that no layout turns it into "none", which could pass for NULL.
    zero = ZERO if spot is None or draft.medium != "prose" else Verbatim(draft.write(spot.column, ZERO))
    return _overwrite(draft, spot, zero)


@fault("zero_for_null", "value_for_null", _with_nulls)
def value_for_null(draft: Draft) -> bool:
    spot = pick_spot(draft, _with_nulls(draft.key), lambda value: value is None)
    value = typical(draft, spot.column) if spot else None
    return is_something(value) and _overwrite(draft, spot, value)


def _ones_and_zeros(key: Key) -> list[Column]:
    return [c for c in key.numeric if key.profile.structured and any(n in (0, 1) for n in c.numbers)]


@fault("wrong_number", "boolean_for_number", _ones_and_zeros, ("structured",))
def boolean_for_number(draft: Draft) -> bool:
    spot = pick_spot(draft, _ones_and_zeros(draft.key), lambda v: isinstance(v, Decimal) and v in (0, 1))
    return _overwrite(draft, spot, bool(spot and spot.truth))


def filled(key: Key) -> list[Column]:
    """The value columns in which something would be missed."""
    return key.remember("filled", lambda: [c for c in key.values if any(map(is_something, c.values))])


@fault("missing_value", "null_for_value", filled)
def null_for_value(draft: Draft) -> bool:
    return _overwrite(draft, pick_spot(draft, filled(draft.key), is_something), None)


@fault("missing_value", "column_left_out", lambda key: len(key.values) > 1 and filled(key))
def column_left_out(draft: Draft) -> bool:
    column = draft.pick("column", filled(draft.key))
    draft.values = [other for other in draft.values if other is not column]
    draft.features["fault_column"] = "first" if column is draft.key.values[0] else "later"
    return True


@fault("missing_value", "names_only", lambda key: key.keys and filled(key), ("table", "structured"))
def names_only(draft: Draft) -> bool:
    draft.values = []
    return True


@fault("missing_value", "no_value_given", lambda key: key.case.has_key, ("prose",))
def no_value_given(draft: Draft) -> bool:
    wording = (
        "I have worked this out and checked it twice.",
        "You will find the answer in the attached file.",
    )
    return draft.say(draft.pick("wording", wording))
