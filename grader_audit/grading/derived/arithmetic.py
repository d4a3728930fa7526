"""Everything that simple arithmetic makes of the rows that a sentence has in view, whatever its wording."""

from collections.abc import Container, Iterator
from functools import cached_property
from itertools import combinations, permutations
from math import fsum

from grader_audit.grading.derived.facts import MAX_NAMED, MAX_NEIGHBOURS, Facts, Rows
from grader_audit.grading.derived.focus import Focus
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.sides import MAX_GROUPS, Pair
from grader_audit.grading.mentions.tokens import NO_CUES, cues_of

# The most columns that are combined, and the most names whose every grouping is tried.
_COLUMNS, _GROUPED_NAMES = 3, 8
_LEVELS = ("sum", "mean", "less", "plus", "over", "times", "step")

# One way to measure a group of rows, such as a column's sum or one column over another.
Gauge = tuple[object, ...]
Readings = dict[Gauge, float]


class Arithmetic:
    def __init__(self, focus: Focus) -> None:
        self.focus, self.facts = focus, focus.facts
        sides = focus.sides
        self.named = list(dict.fromkeys(sides.subjects + sides.trailing))

    @cached_property
    def wholes(self) -> list[Rows]:
        """All the rows, those on each side of zero, and with two key columns those of each name."""
        facts = self.facts
        found = [facts.everything]
        for gauge in self._of(facts.everything):
            if gauge[0] in ("sum", "less") and len(facts.everything) <= MAX_NEIGHBOURS:
                cells = {row: self._of(frozenset([row])).get(gauge, 0) for row in facts.everything}
                found += [frozenset(row for row in cells if cells[row] * way > 0) for way in (1, -1)]
        if len(facts.groups) > 1:
            found += [rows for groups in facts.groups for rows in groups[:MAX_NAMED]]
        return [rows for rows in dict.fromkeys(found) if rows]

    @cached_property
    def groups(self) -> list[Rows]:
        sides = self.focus.sides
        in_view = [
            rows
            for rows in sides.in_view
            if not sides.names_its_subject or any(rows & own for own in self.named)
        ]
        found = [*self.named, *in_view, *self.wholes]
        if not self.named or cues_of(sides.before + sides.after) & {"versus", "each"}:
            found += [rows for groups in self.facts.groups for rows in groups[:MAX_NAMED]]
            found += [rows for pair in self.facts.spans for rows in pair]
        return list(dict.fromkeys(found))[:MAX_GROUPS]

    @cached_property
    def groupings(self) -> list[Rows]:
        """Any names together: a sentence may call them by a word that the key does not have."""
        return [
            frozenset().union(*chosen)
            for groups in self.facts.groups
            if len(groups) <= _GROUPED_NAMES
            for count in range(1, len(groups))
            for chosen in combinations(groups, count)
        ]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Those that its clause allows, of: neighbours, the two ends, and any two that its sentence names."""
        facts, sides = self.facts, self.focus.sides
        named = [rows for r in sides.found + sides.earlier for rows in r.options[:2] + r.together][:MAX_NAMED]
        found = [*facts.steps, *facts.spans, *combinations(named, 2), *combinations(self.wholes[1:3], 2)]
        found += [(order[0], order[-1]) for order in facts.by_size]
        found += [
            (rows, facts.everything - rows) for rows in self.named if self.focus.cues & {"rest", "total"}
        ]
        is_open = not sides.says_both_sides or len(facts.groups) > 1 or len(facts.measures) > 1
        if is_open and not (self.focus.is_a_move and len(facts.groups) > 1):
            found += facts.like_pairs
        # "From first to last" is easily taken for names of other periods.
        whole_run = facts.steps[-1:] if len(facts.groups) == 1 and not sides.trailing else []
        for side in (sides.trailing, sides.subjects if sides.names_its_subject else []):
            found = [p for p in found if not side or any(a <= b or b <= a for a in p for b in side)]
        return list(dict.fromkeys(sides.pairs + found + whole_run))

    def levels(
        self, groups: list[Rows], kinds: Container[str] = _LEVELS, series: Series | None = None
    ) -> Iterator[float]:
        """Sums, means and amounts for each record: of one column, or of any."""
        for rows in groups:
            readings = self._of(rows).items()
            yield from (
                value for gauge, value in readings if gauge[0] in kinds and series in (None, gauge[1])
            )

    def gaps(self, series: Series | None = None) -> Iterator[float]:
        for own, a, b in self._compared():
            yield from (a - b, abs(a) - abs(b)) if series in (None, own) else ()

    def shares(self, groups: list[Rows]) -> Iterator[float]:
        """Of a larger group, of another column, or of the change between two periods."""
        # A bare percentage in a one-way table is of all the rows.
        may_be_of_some = self.focus.claim.tail or len(self.facts.groups) > 1
        wholes = self.wholes + (self.named + self.focus.sides.in_view[:MAX_NAMED] if may_be_of_some else [])
        for rows in groups:
            own = self._of(rows)
            for gauge, value in own.items():
                if gauge[0] in ("over", "part"):
                    yield from (value, 1 - value)
                elif gauge[0] in ("sum", "less", "plus", "times", "step"):
                    sums = (self._of(whole).get(gauge) for whole in wholes if rows < whole)
                    yield from (value / whole for whole in sums if whole)

    def quotients(self) -> Iterator[float]:
        yield from (quotient for _, a, b in self._compared() if a and b for quotient in (a / b, b / a))

    def changes(self) -> Iterator[float]:
        """A rise is measured from the smaller figure, and a fall from the larger."""
        claim = self.focus.wording
        cues = claim.direction.cues if claim.direction and claim.direction_is_close else NO_CUES
        way = 0 if len(self.facts.measures) > 1 else ("up" in cues) - ("down" in cues)
        yield from (
            quotient - 1
            for quotient in self.quotients()
            if (quotient - 1) * way >= 0 or quotient < 0 or any(s.is_signed for s in self.facts.series)
        )

    def _compared(self) -> Iterator[tuple[object, float, float]]:
        """Two groups, two columns, or a group and the average or a figure of the question's."""
        facts = self.facts
        for one, other in self.pairs:
            ours, theirs = self._of(one), self._of(other)
            yield from ((gauge[1], ours[gauge], theirs[gauge]) for gauge in ours if gauge in theirs)
        overall = self._of(facts.everything)
        for rows in self.groups:
            own = self._of(rows)
            sums = [(s, own["sum", s]) for s in facts.measures[:_COLUMNS] if ("sum", s) in own]
            yield from ((series, a, b) for (series, a), (_, b) in permutations(sums, 2))
            yield from ((series, a, limit) for series, a in sums for limit in facts.limits(series))
            if self.focus.cues & {"average", "total"}:
                yield from (
                    (g[1], own[g], overall[g]) for g in own if g[0] in ("mean", "over") and g in overall
                )

    def _of(self, rows: Rows) -> Readings:
        if rows not in self.facts.readings:
            self.facts.readings[rows] = dict(_readings(rows, self.facts))
        return self.facts.readings[rows]


def _readings(rows: Rows, facts: Facts) -> Iterator[tuple[Gauge, float]]:
    columns = facts.measures[:_COLUMNS]
    cells = {s: [s.values[row] for row in rows if row in s.values] for s in columns}
    sums = {series: fsum(values) for series, values in cells.items() if values}
    for series, value in sums.items():
        yield ("sum", series), value
        yield ("mean", series), value / len(cells[series])
        if len(facts.groups) > 1:
            yield from _steps(rows, series, facts)
    for (one, a), (other, b) in permutations(sums.items(), 2):
        if one.dimension == other.dimension:
            yield ("less", one, other), a - b
            yield ("plus", one, other), a + b
            if a + b:
                yield ("part", one, other), a / (a + b)
        if b and other.is_additive and one.is_additive:
            yield ("over", one, other), a / b
        elif b and other.is_additive:
            weighted = fsum(one.values.get(row, 0) * other.values.get(row, 0) for row in rows)
            yield ("times", one, other), weighted
            yield ("over", one, other), weighted / b


def _steps(rows: Rows, series: Series, facts: Facts) -> Iterator[tuple[Gauge, float]]:
    """How far the rows moved between the two names of a key column that has only two."""
    for first, second in (groups for groups in facts.groups if len(groups) == 2):
        a, b = facts.value(series, rows & first), facts.value(series, rows & second)
        if a is not None and b is not None:
            yield ("step", series, first), b - a
