"""How a stored key differs from what its query returns now, a line for each row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import zip_longest

from grader_audit.cases import Case, Row, Value, plain

# Adding the same floats in another order moves the sum by less than this.
FLOAT_NOISE = Decimal("1e-9")


def row_drift(case: Case, stored: Sequence[Row], fresh: Sequence[Row]) -> list[str]:
    before, after = _by_key(case, stored), _by_key(case, fresh)
    lines: list[str] = []
    for key in before | after:
        for old, new in zip_longest(before.get(key, ()), after.get(key, ())):
            lines += _changes(case, old, new)
    if case.ordered and not lines and not _same_order(case, stored, fresh):
        orders = ("; ".join(_name(case, row) for row in rows) for rows in (stored, fresh))
        lines.append("reordered {} -> {}".format(*orders))
    return lines


def name_drift(stored: Mapping[str, Sequence[str]], fresh: Mapping[str, Sequence[str]]) -> list[str]:
    before, after = ({(c, name) for c, names in side.items() for name in names} for side in (stored, fresh))
    return [
        f"{'removed' if pair in before else 'added'} {pair[0]}: {pair[1]}" for pair in sorted(before ^ after)
    ]


def _by_key(case: Case, rows: Sequence[Row]) -> dict[tuple[Value, ...], list[Row]]:
    """A known mistake, such as a fan-out, can repeat a key."""
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in case.key_columns)].append(row)
    return groups


def _name(case: Case, row: Row) -> str:
    return ", ".join(plain(row[column]) for column in case.key_columns)


def _changes(case: Case, old: Row | None, new: Row | None) -> Iterator[str]:
    if old is None or new is None:
        row = old or new or {}
        values = ", ".join(f"{column} {plain(row[column])}" for column in case.value_columns)
        yield f"{'removed' if old else 'added'} {': '.join(filter(None, (_name(case, row), values)))}"
        return
    name = f"{_name(case, old)}: " if case.key_columns else ""
    for column in case.value_columns:
        was, now = old[column], new[column]
        if not _same(case, column, was, now):
            step = f" ({now - was:+f})" if isinstance(was, Decimal) and isinstance(now, Decimal) else ""
            yield f"changed {name}{column} {plain(was)} -> {plain(now)}{step}"


def _same(case: Case, column: str, stored: Value, fresh: Value) -> bool:
    """A loose tolerance is for answers, not keys: the stored digits must still be a true rounding."""
    if not isinstance(stored, Decimal) or not isinstance(fresh, Decimal):
        return plain(stored) == plain(fresh) and (stored is None) == (fresh is None)
    half_step = Decimal(5).scaleb(int(stored.as_tuple().exponent) - 1)
    allowed = max(half_step, abs(stored) * FLOAT_NOISE)
    return abs(fresh - stored) <= min(allowed, case.tolerance_for(column).margin(stored))


def _same_order(case: Case, stored: Sequence[Row], fresh: Sequence[Row]) -> bool:
    """Rows with equal values are ties, and may change places."""
    columns = case.value_columns or case.key_columns
    return all(
        _same(case, column, old[column], new[column])
        for old, new in zip(stored, fresh, strict=True)
        for column in columns
    )
