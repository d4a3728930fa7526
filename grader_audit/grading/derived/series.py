"""A column of numbers, one a row, in base units."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from grader_audit.cases import Row, Value
from grader_audit.grading.key import Column, Key, RowKey
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.vocabulary.deriving import SIGNED_LEVELS

# How far from 100% the rounded shares of a whole may add up to.
_WHOLE_SLACK = 0.002
_LEVEL_STEMS = stems(SIGNED_LEVELS)


@dataclass(eq=False)
class Series:
    """One number a row, in base units (dollars, seconds, wholes). One the answer added has no `column`."""

    values: dict[RowKey, float]
    dimension: str | None
    column: Column | None = None
    is_quotient: bool = False

    @cached_property
    def total(self) -> float:
        return sum(self.values.values())

    @cached_property
    def in_order(self) -> list[float]:
        return list(self.values.values())

    @cached_property
    def places(self) -> dict[tuple[int, Value], set[int]]:
        """For each key column and name, where its rows stand in `in_order`."""
        found = defaultdict(set)
        for place, row in enumerate(self.values):
            for part in enumerate(row):
                found[part].add(place)
        return found

    @cached_property
    def ranked(self) -> list[float]:
        """Largest first."""
        return sorted(self.in_order, reverse=True)

    @property
    def is_additive(self) -> bool:
        """Shares that make up a whole add up too."""
        is_whole = self.dimension == "share" and len(self.values) > 2 and abs(self.total - 1) < _WHOLE_SLACK
        return is_whole or (self.column.additive if self.column else not self.is_quotient)

    @property
    def is_signed(self) -> bool:
        return bool(self.column and self.column.signed)

    @property
    def holds_changes(self) -> bool:
        """Whether "fell by 5" may be one of its cells. Profit can be negative, but is a level."""
        return self.is_signed and (self.ranked[-1] < 0 or not self.stems & _LEVEL_STEMS)

    @property
    def stems(self) -> frozenset[str]:
        return self.column.stems if self.column else frozenset()

    @property
    def mean(self) -> float:
        return self.total / len(self.values)

    def is_named_by(self, said: Iterable[str]) -> bool:
        return self.column is not None and not self.column.distinct.isdisjoint(said)


def series_of(key: Key, rows: Sequence[Row]) -> list[Series]:
    found = []
    for column in key.columns:
        factor = column.measure.factor if column.measure else 1
        cells = {tuple(row[c] for c in key.key_columns): row[column.name] for row in rows}
        if values := {row: float(cell * factor) for row, cell in cells.items() if isinstance(cell, Decimal)}:
            found.append(Series(values, column.measure.dimension if column.measure else None, column))
    return found
