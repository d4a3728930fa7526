"""The numbers that follow from the key, and which of them a sentence is talking about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain, combinations, pairwise, product

from grader_audit.cases import Row, Value
from grader_audit.grading.checks.cell_claims import rows_of
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import EXTREMES, counts_in, has_name, quantity_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of

Names = Mapping[str, Sequence[Name]]
# More names than this in one sentence is a listing, not a comparison.
MAX_NAMED = 12
# Limits that keep a huge answer quick: the tokens read of a sentence, the rows paired up, and the
# values tried.
MAX_TOKENS, MAX_NEIGHBOURS, MAX_VALUES = 150, 50, 20
_LONGEST_HEADING = 19
# How far from 100% the rounded shares of a whole may add up to.
_WHOLE_SLACK = 0.002
# The most names that are added up short of all, and the most cells that they stand for singly.
_LONGEST_RUN, _MOST_CELLS = 3, 6
# How many rows "the leaders" can be, and the most rows of which "two of them" can be any two.
_FEW_ROWS, _SUBSET_ROWS = range(1, 6), 8


@dataclass(eq=False)
class Series:
    """One number a row, in base units (dollars, seconds, wholes). One the answer added has no `column`."""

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

    @cached_property
    def neighbours(self) -> list[tuple[float, float]]:
        """The pairs that a sentence can compare without naming both: adjacent rows, and the two ends."""
        ends = [(values[0], values[-1]) for values in (self.ranked, self.in_order)]
        return [*pairwise(self.ranked[:MAX_NEIGHBOURS]), *pairwise(self.in_order[:MAX_NEIGHBOURS]), *ends]

    @property
    def is_additive(self) -> bool:
        """Shares that make up a whole add up too."""
        is_whole = self.dimension == "share" and len(self.values) > 2 and abs(self.total - 1) < _WHOLE_SLACK
        return is_whole or self.column is None or self.column.additive

    @property
    def is_signed(self) -> bool:
        return bool(self.column and self.column.signed)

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


def named_in(tokens: Sequence[Token], key: Key) -> dict[str, list[Name]]:
    names: dict[str, dict[Name, None]] = defaultdict(dict)
    for token in tokens:
        for name in token.names:
            if name.column in key.key_columns:
                names[name.column][name] = None
    return {column: list(found)[:MAX_NAMED] for column, found in names.items()}


def sentence_of(claim: Claim) -> list[Token]:
    return claim.passage.tokens[:MAX_TOKENS]


def own_words_of(claim: Claim) -> list[Token]:
    return [*claim.core_lead, claim.token, *claim.tail]


def base_size(claim: Claim) -> float:
    quantity = quantity_of(claim)
    measure = quantity.measure or claim.frame.measure
    size = quantity.size.scaleb(0 if quantity.scaled else claim.frame.power)
    return float(size * (measure.factor if measure else 1)) * (quantity.sign or 1)


class Facts:
    def __init__(self, reading: Reading, findings: Findings) -> None:
        self.reading, self.key = reading, reading.key
        self.series = series_of(self.key, self.key.case.expected)
        self.supporters = [claim for claim in reading.claims if claim.token in findings.status]
        self.result_series = {claim.series for claim in self.supporters}
        # What every cell is said with ("in March", "excluding tests") does not set a derived figure apart.
        flags = [claim.flags for claim in self.supporters]
        self.usual = set.intersection(*flags) - {"change"} if flags else set()

    @cached_property
    def is_partial(self) -> bool:
        """A top five or a filtered list is not the whole, so "the total" may be a larger one."""
        key = self.key
        if any(token.quantity and token.quantity.size == len(key.rows) for token in key.question):
            return key.case.ordered or bool(key.cues & EXTREMES)
        return bool(key.cues & EXTREMES) and not key.cues & {"descending", "ascending"}

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The words that the answer itself uses for its result."""
        by_series = {claim.series: claim for claim in reversed(self.supporters)}
        firsts = list(by_series.values())[-len(self.series) - 1 :]
        headings = [
            p.tokens for c in firsts for p in c.passage.above[:2] if len(p.tokens) <= _LONGEST_HEADING
        ]
        return frozenset(stems_of(chain(*headings))).union(*(claim.novel for claim in firsts))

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
        return dict([item for item in found.items() if len(item[1].values) > 1][:MAX_NAMED])

    @cached_property
    def comparable_pairs(self) -> list[tuple[float, float]]:
        """Any two values worth comparing: in one column, in one row, or the totals of two columns."""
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
        said = stems_of(token for token in words if not token.names)
        return [series for series in self.series if series.is_named_by(said)] or self.series

    def other_things(self, words: Sequence[Token]) -> int:
        """How many nouns among the words are neither the question's nor the result's."""
        return len(self.reading.scope.novel(nouns(words)) - self.own_words)

    def names_about(self, claim: Claim) -> Names:
        """The names in a claim's sentence, and those of the sentence before where this one leans on it."""
        if claim.in_grid:
            return claim.names
        passage = claim.passage
        tokens = sentence_of(claim)
        if passage.before and (
            "pronoun" in cues_of(tokens[:3]) or (passage.previous and not has_name(tokens))
        ):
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
            set().union(*(series.places.get((index, name.value), ()) for name in names[column]))
            for index, column in enumerate(columns)
            if column in names
        ]
        if not wanted:
            return series.in_order
        return [series.in_order[place] for place in sorted(set.intersection(*wanted))]

    def sums(self, series: Series, names: Names) -> Iterator[float]:
        """What the names can stand for: each alone, neighbours together, and with a column left open."""
        options = []
        for column in self.key.key_columns:
            own = list(names.get(column, ()))
            spans = [
                (i, j)
                for i, j in combinations(range(len(own) + 1), 2)
                if j - i <= _LONGEST_RUN or j - i == len(own)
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
        return list(dict.fromkeys([*self.selected(series, names)[:_MOST_CELLS], *self.sums(series, names)]))[
            :MAX_VALUES
        ]


def unnamed_sums(series: Series, claim: Claim) -> list[float]:
    """What "the top three" or "the other two" can add up to."""
    counts = counts_in(claim.lead + claim.tail)
    orders = (series.ranked, series.ranked[::-1], series.in_order, series.in_order[::-1])
    if not counts:
        is_end = claim.cues & (EXTREMES | {"rest"})
        return [sum(order[:count]) for order in orders for count in _FEW_ROWS] if is_end else []
    is_any = len(series.values) <= _SUBSET_ROWS and not claim.cues & {"high", "low"}
    subsets = combinations(series.in_order, counts[0]) if is_any and counts[0] <= _SUBSET_ROWS else ()
    return [*(sum(order[: counts[0]]) for order in orders), *map(sum, subsets)]


def names_several(names: Names) -> bool:
    return any(len(group) > 1 for group in names.values())
