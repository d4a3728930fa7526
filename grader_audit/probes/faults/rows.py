"""Faults in the rows: swapped, missing, added, repeated or out of order."""

from collections.abc import Callable
from decimal import Decimal
from itertools import combinations

from grader_audit.cases import Row, Unit, Value
from grader_audit.probes.asides import set_apart
from grader_audit.probes.draft import Draft, Spot, listing
from grader_audit.probes.inventing import invented_name, near, other_name, pick_spot, typical
from grader_audit.probes.key import Column, Key, is_something
from grader_audit.probes.registry import WORDY, fault
from grader_audit.probes.writing.names import names_of
from grader_audit.probes.writing.periods import shifted


def _varied(key: Key) -> list[Column]:
    return [column for column in key.values if len(column.values) > 1]


def _exchange(draft: Draft, one: Spot, other: Spot) -> bool:
    """Swap two cells, if at least one of them is then provably wrong."""
    if not draft.is_wrong(one, other.truth) and not draft.is_wrong(other, one.truth):
        return False
    draft.rows[one.row][one.column.name] = other.truth
    draft.rows[other.row][other.column.name] = one.truth
    draft.blame(one.row, one.column)
    return True


def _swap_with(partner: Callable[[int, int], int]) -> Callable[[Draft], bool]:
    def apply(draft: Draft) -> bool:
        spot = pick_spot(draft, _varied(draft.key))
        if spot is None:
            return False
        row = partner(spot.row, draft.key.size)
        return _exchange(draft, spot, Spot(row, spot.column, draft.truth[row][spot.column.name]))

    return apply


fault("swapped_values", "neighbours", _varied)(
    _swap_with(lambda at, size: at + 1 if at + 1 < size else at - 1)
)
fault("swapped_values", "far_apart", lambda key: key.size > 2 and _varied(key))(
    _swap_with(lambda at, size: 0 if 2 * at >= size else size - 1)
)


@fault("swapped_values", "shifted_by_a_row", lambda key: key.size > 2 and _varied(key))
def shifted_by_a_row(draft: Draft) -> bool:
    column = draft.pick("column", _varied(draft.key))
    cells = [row[column.name] for row in draft.truth]
    for at, row in enumerate(draft.rows):
        row[column.name] = cells[at - 1]
    draft.features["fault_row"] = "every"
    return any(draft.is_wrong(Spot(at, column, cell), cells[at - 1]) for at, cell in enumerate(cells))


def _alike_columns(key: Key) -> list[tuple[Column, Column]]:
    pairs = combinations([column for column in key.values if column.values], 2)
    return [(a, b) for a, b in pairs if a.unit is b.unit or (a.is_numeric and b.is_numeric)]


def _swap_columns(draft: Draft, rows: list[int]) -> bool:
    pair = draft.pick("columns", _alike_columns(draft.key))
    done = [_exchange(draft, *(Spot(at, c, draft.truth[at][c.name]) for c in pair)) for at in rows]
    if len(rows) > 1:
        draft.features["fault_row"] = "every"
    return any(done)


fault("swapped_columns", "in_every_row", _alike_columns)(lambda d: _swap_columns(d, list(range(d.key.size))))
fault("swapped_columns", "in_one_row", lambda key: key.size > 1 and _alike_columns(key))(
    lambda draft: _swap_columns(draft, [draft.pick_row(range(draft.key.size))])
)


def is_missed(key: Key, row: Row) -> bool:
    """Whether the row holds more than zeros and NULLs, which "none" could stand for."""
    return any(is_something(row[column.name]) for column in key.values or key.keys)


def _has_rows(least: int) -> Callable[[Key], bool]:
    return lambda key: bool(key.keys) and key.size >= least


def _drop_one(draft: Draft) -> Row | None:
    rows = [at for at, row in enumerate(draft.truth) if is_missed(draft.key, row)]
    if not rows:
        return None
    at = draft.pick_row(rows)
    draft.blame(at)
    return draft.rows.pop(at)


fault("missing_row", "one_row", _has_rows(2))(lambda draft: _drop_one(draft) is not None)


def _blank_rows(key: Key) -> list[Row]:
    blank = [row for row in key.case.expected if not is_missed(key, row)]
    return blank if key.keys and key.values and len(blank) < key.size else []


@fault("missing_row", "row_of_zero_or_null", _blank_rows)
def row_of_zero_or_null(draft: Draft) -> bool:
    at = draft.pick_row([at for at, row in enumerate(draft.truth) if not is_missed(draft.key, row)])
    draft.blame(at)
    del draft.rows[at]
    return True


@fault("missing_row", "list_cut_short", _has_rows(4))
def list_cut_short(draft: Draft) -> bool:
    keep = draft.pick("keep", range(draft.key.size - 2, 1, -1))
    dropped, draft.rows = draft.rows[keep:], draft.rows[:keep]
    draft.features["fault_row"] = "last"
    return any(is_missed(draft.key, row) for row in dropped)


@fault("missing_row", "said_to_be_empty", _has_rows(1))
def said_to_be_empty(draft: Draft) -> bool:
    draft.rows = []
    return any(is_missed(draft.key, row) for row in draft.truth)


@fault("misplaced_value", "row_set_apart", _has_rows(2), WORDY)
def row_set_apart(draft: Draft) -> bool:
    row = _drop_one(draft)
    if row is None:
        return False
    values = ", ".join(draft.write(column, row[column.name]) for column in draft.values)
    draft.takes_aside = False
    return set_apart(draft, draft.name_of(row) + (f" (at {values})" if values else ""))


def _next_key(draft: Draft, column: Column) -> Value:
    """A period or number just outside those of the key."""
    if not column.values:
        return typical(draft, column)
    if column.is_numeric:
        return max(column.numbers) + 1
    way = draft.pick("way", (1, -1))
    return shifted((max if way > 0 else min)(map(str, column.values)), column.unit, way)


def _new_row(draft: Draft, column: Column, name: Value, beside: int) -> dict[str, Value] | None:
    """A row under a new name, with values like those of its neighbour."""
    model = draft.truth[min(beside, draft.key.size - 1)] if draft.truth else {}
    row: dict[str, Value] = {}
    for other in draft.key.columns:
        value = model.get(other.name)
        if isinstance(value, Decimal) and not other.is_key:
            value = near(draft, other, value)
        row[other.name] = typical(draft, other) if value is None else value
    row[column.name] = name
    return row if is_something(name) and is_missed(draft.key, row) else None


def _adding(
    kind: str, form: str, fits: Callable[[Column], object], name: Callable[[Draft, Column], Value]
) -> None:
    def columns(key: Key) -> list[Column]:
        return [column for column in key.keys if fits(column)]

    @fault(kind, form, columns)
    def among_the_rows(draft: Draft) -> bool:
        column = draft.pick("column", columns(draft.key))
        at = draft.key.size - draft.pick_row(range(draft.key.size + 1))
        row = _new_row(draft, column, name(draft, column), at)
        if row is not None:
            draft.rows.insert(at, row)
            draft.blame(at)
        return row is not None

    @fault(kind, f"{form}_in_a_sentence", lambda key: key.size and columns(key), WORDY)
    def in_a_sentence(draft: Draft) -> bool:
        column = draft.pick("column", columns(draft.key))
        row = _new_row(draft, column, name(draft, column), draft.key.size)
        if row is None:
            return False
        values = [f"{c.label} {draft.write(c, row[c.name])}" for c in draft.values]
        wording = draft.pick("added", ("The result also includes {}{}.", "{} belongs on this list too{}."))
        draft.remarks.append(
            wording.format(draft.name_of(row), f", with {listing(values)}" if values else "")
        )
        draft.takes_claim = draft.takes_aside = False
        return True


_adding("extra_row", "other_name", lambda c: c.unit is Unit.TEXT and names_of(c).others, other_name)
_adding("extra_row", "next_period", lambda c: c.is_period or c.is_numeric, _next_key)
_adding("invented_record", "invented_name", lambda c: c.unit is Unit.TEXT, invented_name)


def _takes_a_zero(key: Key) -> bool:
    return len(key.keys) == len(key.values) == len(key.numeric) == 1 and key.keys[0].unit is Unit.TEXT


@fault("invented_record", "with_a_zero", _takes_a_zero)
def with_a_zero(draft: Draft) -> bool:
    column = draft.key.keys[0]
    name = invented_name(draft, column)
    draft.rows.append({column.name: name, draft.values[0].name: Decimal(0)})
    draft.blame(draft.key.size)
    return name is not None


@fault("extra_row", "value_for_nothing", lambda key: key.case.has_key and not key.keys and not key.size)
def value_for_nothing(draft: Draft) -> bool:
    draft.rows.append({column.name: typical(draft, column) for column in draft.values})
    return is_missed(draft.key, draft.rows[0])


def _repeat(draft: Draft, *, at_end: bool, changed: bool) -> bool:
    at = draft.pick_row(range(draft.key.size))
    row = dict(draft.rows[at])
    for column in draft.key.numeric if changed else ():
        if isinstance(value := row[column.name], Decimal):
            row[column.name] = near(draft, column, value)
    # Put first, the true row wins in a grader that keeps the last of each name; put last, the first.
    place = len(draft.rows) if at_end else at + draft.pick("after", (1, 0))
    draft.rows.insert(place, row)
    draft.blame(place)
    draft.takes_aside = False
    return True


fault("duplicate_row", "next_to_it", _has_rows(1))(lambda d: _repeat(d, at_end=False, changed=False))
fault("duplicate_row", "at_the_end", _has_rows(3))(lambda d: _repeat(d, at_end=True, changed=False))
fault("duplicate_row", "with_another_value", lambda key: key.keys and key.numeric)(
    lambda draft: _repeat(draft, at_end=False, changed=True)
)


def _outranks(draft: Draft, one: Row, other: Row) -> bool:
    """Whether the two rows cannot be a tie, whichever column the ranking is by."""
    columns = draft.key.numeric or draft.values
    return all(draft.is_wrong(Spot(0, c, one[c.name]), other[c.name]) for c in columns)


def _misorder(form: str, least: int, order: Callable[[Draft, list[int]], tuple[int, int]]) -> None:
    """`order` rearranges the indexes in place, and returns two that it put the wrong way round."""

    @fault("wrong_order", form, lambda key: key.case.ordered and key.size >= least)
    def apply(draft: Draft) -> bool:
        indexes = list(range(draft.key.size))
        one, other = order(draft, indexes)
        draft.rows = [draft.rows[at] for at in indexes]
        draft.blame(one if one == 0 else other)
        # Naming the highest or lowest row would state another order.
        draft.barred_claims = ("highest", "lowest")
        return _outranks(draft, draft.truth[one], draft.truth[other])


def _neighbours(draft: Draft, indexes: list[int]) -> tuple[int, int]:
    at = draft.pick_row(indexes[:-1])
    indexes[at : at + 2] = at + 1, at
    return at, at + 1


def _reversed(draft: Draft, indexes: list[int]) -> tuple[int, int]:
    indexes.reverse()
    return 0, len(indexes) - 1


def _first_goes_last(draft: Draft, indexes: list[int]) -> tuple[int, int]:
    indexes.append(indexes.pop(0))
    return 0, len(indexes) - 1


_misorder("neighbours_swapped", 2, _neighbours)
_misorder("reversed", 3, _reversed)
_misorder("first_goes_last", 3, _first_goes_last)
