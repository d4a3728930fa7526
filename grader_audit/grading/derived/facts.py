"""The numbers that follow from the key, and which of them a sentence is talking about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, product

from grader_audit.cases import Row
from grader_audit.grading.checks.cells import rows_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of

Names = Mapping[str, Sequence[Name]]
# More names than this in one sentence is a listing, not a comparison.
MAX_NAMED = 12
MAX_TOKENS = 150


@dataclass(eq=False)
class Series:
    """One number a row, in base units (dollars, seconds, wholes). `column` is None for one the answer added."""

    values: dict[RowKey, float]
    dimension: str | None
    column: Column | None = None

    @cached_property
    def total(self) -> float:
        return sum(self.values.values())

    @cached_property
    def in_order(self) -> list[float]:
        return list(self.values.values())

    @cached_property
    def ranked(self) -> list[float]:
        """Largest first."""
        return sorted(self.in_order, reverse=True)

    @cached_property
    def neighbours(self) -> list[tuple[float, float]]:
        """The pairs that a sentence can compare without naming both: adjacent rows, and the two ends."""
        ends = [(values[0], values[-1]) for values in (self.ranked, self.in_order)]
        return [*pairwise(self.ranked[:50]), *pairwise(self.in_order[:50]), *ends]

    @property
    def is_additive(self) -> bool:
        """Shares that make up a whole add up too."""
        is_whole = self.dimension == "share" and len(self.values) > 2 and abs(self.total - 1) < 0.002
        return is_whole or self.column is None or self.column.additive


def series_of(key: Key, rows: Sequence[Row]) -> list[Series]:
    found = []
    for column in key.columns:
        factor = column.measure.factor if column.measure else 1
        cells = {tuple(row[c] for c in key.key_columns): row[column.name] for row in rows}
        if values := {row: float(cell * factor) for row, cell in cells.items() if isinstance(cell, Decimal)}:
            found.append(Series(values, column.measure.dimension if column.measure else None, column))
    return found


def named_in(tokens: Sequence[Token], key: Key) -> dict[str, list[Name]]:
    names: dict[str, dict[Name, None]] = defaultdict(dict)
    for token in tokens:
        for name in token.names:
            if name.column in key.key_columns:
                names[name.column][name] = None
    return {column: list(found)[:MAX_NAMED] for column, found in names.items()}


def base_size(claim: Claim) -> float:
    quantity = claim.token.quantity
    assert quantity
    measure = quantity.measure or claim.frame.measure
    size = quantity.size.scaleb(0 if quantity.scaled else claim.frame.power)
    return float(size * (measure.factor if measure else 1)) * (quantity.sign or 1)


class Facts:
    def __init__(self, reading: Reading, supporters: list[Claim]) -> None:
        self.reading, self.key = reading, reading.key
        self.series = series_of(self.key, self.key.case.expected)
        self.supporters = supporters
        # What every cell is said with ("in March", "excluding tests") does not set a derived figure apart.
        self.usual = (
            set.intersection(*(claim.flags for claim in supporters)) - {"change"} if supporters else set()
        )
        self.result_series = {claim.series for claim in supporters}
        # A top five or a filtered list is not the whole, so "the total" may be a larger one.
        is_counted = any(
            token.quantity and token.quantity.size == len(self.key.rows) for token in self.key.question
        )
        self.is_partial = (is_counted and self.key.case.ordered) or bool(
            self.key.cues & {"high", "low", "best", "worst"}
            and (is_counted or not self.key.cues & {"descending", "ascending"})
        )

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The words that the answer itself uses for its result."""
        firsts = list({claim.series: claim for claim in reversed(self.supporters)}.values())[
            -len(self.series) - 1 :
        ]
        headings = [
            t
            for claim in firsts
            for outer in claim.passage.above[:2]
            if len(outer.tokens) < 20
            for t in outer.tokens
        ]
        return frozenset(stems_of(headings)).union(*(claim.novel for claim in firsts))

    @cached_property
    def shown(self) -> dict[object, Series]:
        """The answer's own columns, as displayed."""
        found: dict[object, Series] = {}
        for claim in self.reading.claims:
            quantity = claim.token.quantity
            if quantity and claim.token.kind == "quantity" and claim.names:
                measure = quantity.measure or claim.frame.measure
                series = found.setdefault(claim.series, Series({}, measure.dimension if measure else None))
                for row in rows_of(claim.names, self.key)[:1]:
                    series.values.setdefault(row, base_size(claim))
        return dict([item for item in found.items() if len(item[1].values) > 1][:12])

    @cached_property
    def comparable_pairs(self) -> list[tuple[float, float]]:
        """Any two values that it makes sense to compare: in one column, in one row, or the totals of two columns."""
        pairs = []
        for series in self.series:
            cells = list(series.values.items())[:MAX_NAMED]
            pairs += [
                (a, b)
                for (one, a), (other, b) in combinations(cells, 2)
                if len(one) < 2 or set(one) & set(other)
            ]
        for one_series, other_series in combinations(self.series, 2):
            if one_series.dimension == other_series.dimension:
                pairs += [
                    *zip(one_series.in_order[:MAX_NAMED], other_series.in_order, strict=False),
                    (one_series.total, other_series.total),
                ]
        return pairs

    def alike(self, series: Series) -> list[Series]:
        return [other for other in self.series if other.dimension == series.dimension]

    def measured(self, words: Sequence[Token]) -> list[Series]:
        """The columns that the words name, or all of them."""
        stems = stems_of(token for token in words if not token.names)
        return [s for s in self.series if s.column and s.column.distinct & stems] or self.series

    def is_simple(self, claim: Claim) -> bool:
        """Whether there is one column that a comparison can be about: the key's only one, or the one it names."""
        return len(self.key.key_columns) < 2 and (
            len(self.measured(claim.lead + claim.tail)) == 1
            or len(self.key.rows) == 2
            or not self.key.key_columns
            or bool(self.key.period_names)
        )

    def other_things(self, words: Sequence[Token]) -> int:
        """How many nouns among the words are neither the question's nor the result's."""
        return len(self.reading.scope.novel(nouns(words)) - self.own_words)

    def names_outsider(self, passage: Passage) -> bool:
        return any(not name.in_key for token in passage.tokens[:MAX_TOKENS] for name in token.names)

    def names_about(self, claim: Claim) -> Names:
        """The names in a claim's sentence, and those of the sentence before where this one leans on it."""
        if claim.in_grid:
            return claim.names
        passage = claim.passage
        tokens = passage.tokens[:MAX_TOKENS]
        has_names = any(token.names for token in tokens)
        if passage.before and ("pronoun" in cues_of(tokens[:3]) or (passage.previous and not has_names)):
            tokens = tokens + passage.before.tokens[:MAX_TOKENS]
        own = named_in(tokens, self.key)
        return {
            c: list(dict.fromkeys([*own.get(c, ()), *claim.names.get(c, ())])) for c in {**own, **claim.names}
        }

    def selected(self, series: Series, names: Names) -> list[float]:
        """The values of the rows that have one of the given names in each given column."""
        columns = self.key.key_columns
        if all(column in names for column in columns):
            rows = product(*([name.value for name in names[column]] for column in columns))
            return [series.values[row] for row in rows if row in series.values]
        wanted = [
            (i, {name.value for name in names[column]}) for i, column in enumerate(columns) if column in names
        ]
        return [
            value for row, value in series.values.items() if all(row[i] in values for i, values in wanted)
        ]

    def sums(self, series: Series, names: Names) -> Iterator[float]:
        """What the names can stand for: each alone, neighbours together, and with a column left open."""
        options = []
        for column in self.key.key_columns:
            own = list(names.get(column, ()))
            spans = [
                (i, j) for i, j in combinations(range(len(own) + 1), 2) if j - i < 4 or j - i == len(own)
            ]
            options.append([*(own[i:j] for i, j in spans), None])
        for choice in product(*options):
            picked = {
                column: group for column, group in zip(self.key.key_columns, choice, strict=True) if group
            }
            if picked and (values := self.selected(series, picked)):
                yield sum(values)

    def stand_for(self, series: Series, names: Names) -> list[float]:
        """The values that a comparison among the names can be between."""
        if not self.key.key_columns:
            return series.in_order
        if not names:
            return [series.total] if len(self.alike(series)) > 1 else []
        if len(self.key.key_columns) == 1:
            return self.selected(series, names)
        return list(dict.fromkeys([*self.selected(series, names)[:6], *self.sums(series, names)]))[:20]

    def pairs(self, series: Series, claim: Claim) -> tuple[list[tuple[float, float]], bool]:
        """The pairs that a comparing figure may be between, and whether its sentence pins them down."""
        names = self.names_about(claim)
        values = [value for other in self.alike(series) for value in self.stand_for(other, names)]
        pairs = list(combinations(values, 2))
        tokens = claim.passage.tokens[:MAX_TOKENS]
        places = cues_of(tokens) & {"next", "high", "low", "best", "worst", "last"} or any(
            token.rank for token in tokens
        )
        is_one_cell = (
            len(self.stand_for(series, names)) == 1
            and bool(names)
            and len(self.measured(claim.lead + claim.tail)) == 1
        )
        is_pinned = (
            (1 < len(values) <= 6 and not is_one_cell)
            or len(series.values) == 2
            or bool(places and len(values) < 2 and not claim.in_grid)
        )
        if len(values) < 2 or claim.in_grid or places or self.key.period_names:
            is_open = not values or any(token.rank for token in tokens)
            pairs += [pair for pair in series.neighbours if is_open or pair[0] in values or pair[1] in values]
            pairs += [
                (value, end)
                for value in values[:2]
                for end in (series.ranked[0], series.ranked[-1])
                if places
            ]
        return pairs, is_pinned and not self.names_outsider(claim.passage)

    def unnamed_sums(self, series: Series, claim: Claim) -> list[float]:
        """What "the top three" or "the other two" can add up to."""
        label = claim.lead + claim.tail
        counts = [
            int(t.quantity.size)
            for t in label
            if t.kind == "quantity" and t.quantity and not t.quantity.measure
        ]
        orders = (series.ranked, series.ranked[::-1], series.in_order, series.in_order[::-1])
        if not counts:
            is_end = claim.cues & {"high", "low", "rest", "best", "worst"}
            return [sum(order[:count]) for order in orders for count in range(1, 6)] if is_end else []
        is_any = len(series.values) < 9 and not claim.cues & {"high", "low"}
        subsets = combinations(series.in_order, min(counts[0], 9)) if is_any else ()
        return [*(sum(order[: counts[0]]) for order in orders), *map(sum, subsets)]
