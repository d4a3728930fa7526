"""The numbers that follow from the key, and which of them a sentence is talking about."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, pairwise, permutations, product
from math import fsum
from typing import Any

from grader_audit.cases import Unit
from grader_audit.grading.checks.cell_claims import rows_of
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import EXTREMES, has_name, is_listed, quantity_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.derived.series import Series, series_of
from grader_audit.grading.key import Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary.deriving import GENERAL_NOUNS, NOT_NOUNS, WIDER_WHOLES
from grader_audit.grading.vocabulary.words import FUNCTION_WORDS, LABEL_WORDS, PLAIN_WORDS

Names = Mapping[str, Sequence[Name]]
Rows = frozenset[RowKey]
# More names than this in one sentence is a listing, not a comparison.
MAX_NAMED = 12
# Limits that keep a huge answer quick: the tokens read of a sentence, the rows paired up, and the
# values tried.
MAX_TOKENS, MAX_NEIGHBOURS, MAX_VALUES = 150, 50, 20
_LONGEST_HEADING = 19
WIDER_STEMS = stems(WIDER_WHOLES)
_NO_FAMILY = FUNCTION_WORDS | LABEL_WORDS | PLAIN_WORDS
_GENERAL_STEMS = stems(GENERAL_NOUNS) | stems(NOT_NOUNS)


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
        self.reading, self.key, self.findings = reading, reading.key, findings
        self.series = series_of(self.key, self.key.case.expected)
        self.supporters = [claim for claim in reading.claims if claim.token in findings.status]
        self.cells = {claim.token for claim in self.supporters}
        self.result_series = {claim.series for claim in self.supporters}
        self.result_lists = {claim.passage.listing for claim in self.supporters}
        # What every cell is said with ("in March", "excluding tests") does not set a derived figure apart.
        flags = [claim.flags for claim in self.supporters]
        self.usual = set.intersection(*flags) - {"change"} if flags else set()
        # The sorts of figure that the answer has worked out rightly so far.
        self.derived: set[str] = set()
        self.references: dict[object, list[Any]] = {}
        self.readings: dict[Rows, dict[Any, float]] = {}
        self._values: dict[tuple[Series, Rows], float | None] = {}

    @cached_property
    def everything(self) -> Rows:
        return frozenset(self.key.rows)

    @cached_property
    def rows_named(self) -> dict[Name, Rows]:
        found = defaultdict(list)
        for row in self.key.rows:
            for column, value in zip(self.key.key_columns, row, strict=True):
                found[Name(column, value, True)].append(row)
        return {name: frozenset(rows) for name, rows in found.items()}

    @cached_property
    def families(self) -> dict[str, Rows]:
        """The rows whose names share a word."""
        found = defaultdict(list)
        for row in self.key.rows if len(self.key.key_columns) == 1 else ():
            for word in set(str(row[0]).lower().split()):
                found[word].append(row)
        shared = (word for word, rows in found.items() if 1 < len(rows) < len(self.key.rows))
        return {word: frozenset(found[word]) for word in shared if word.isalpha() and word not in _NO_FAMILY}

    @cached_property
    def groups(self) -> list[list[Rows]]:
        """For each key column, the rows of each of its names."""
        return [
            [rows for name, rows in self.rows_named.items() if name.column == c] for c in self.key.key_columns
        ]

    @cached_property
    def by_size(self) -> list[list[Rows]]:
        """The names of each key column by each measure, smallest first."""
        orders = []
        for groups, series in product(self.groups, self.measures):
            sums = {rows: value for rows in groups if (value := self.value(series, rows)) is not None}
            orders.append(sorted(sums, key=sums.__getitem__))
            if series.ranked[-1] < 0:
                # The largest loss is the lowest number.
                orders.append(orders[-1][::-1])
        return [order for order in orders if order]

    @cached_property
    def standings(self) -> list[list[Rows]]:
        """The orders in which "first", "top" and "best" can count."""
        if self.key.case.ordered:
            return [*self.groups, *(order[::-1] for order in self.by_size * (len(self.measures) > 1))]
        in_time = [[self.rows_named[name] for name in line.periods]] if (line := timeline(self.key)) else []
        either_way = self.by_size if not all(series.is_additive for series in self.measures) else []
        return [*in_time, *(order[::-1] for order in self.by_size), *either_way]

    @cached_property
    def added(self) -> dict[object, Series]:
        """The columns that the answer shows beside the key's."""
        listed = {claim.series for claim in self.reading.claims if is_listed(claim)}
        return {
            place: s
            for place, s in self.shown.items()
            if place in listed and place not in self.result_series and s not in self.measures
        }

    @cached_property
    def quotients(self) -> list[Series]:
        """One column over another: a rate, or an amount for each record."""
        return [
            Series(
                {
                    row: value / under.values[row]
                    for row, value in over.values.items()
                    if under.values.get(row)
                },
                None,
                is_quotient=True,
            )
            for over, under in permutations(self.series[:3], 2)
            if under.is_additive and any(under.in_order) and over.values.keys() == under.values.keys()
        ]

    @cached_property
    def products(self) -> list[Series]:
        """A count times an average: the amount behind both."""
        return [
            Series(
                {row: count * mean.values.get(row, 0) for row, count in counts.values.items()}, mean.dimension
            )
            for counts, mean in permutations(self.series[:3], 2)
            if counts.is_additive and not mean.is_additive
        ]

    @cached_property
    def like_pairs(self) -> list[tuple[Rows, Rows]]:
        """Any two names of a key column, and any two cells that differ in one name."""
        pairs = [pair for groups in self.groups for pair in combinations(groups[:MAX_NAMED], 2)]
        if len(self.groups) > 1:
            pairs += [(a & c, b & c) for a, b in pairs for groups in self.groups for c in groups[:MAX_NAMED]]
        pairs += [
            pair for order in self.by_size for pair in (*pairwise(order[:MAX_NAMED]), (order[0], order[-1]))
        ]
        return list(dict.fromkeys((one, other) for one, other in pairs if one and other and one != other))

    @cached_property
    def steps(self) -> list[tuple[Rows, Rows]]:
        """Each period and the one before it, and the last and the first; whole, and name by name."""
        if not (line := timeline(self.key)):
            return []
        periods = [self.rows_named[name] for name in line.periods[-MAX_NEIGHBOURS:]]
        steps = list(dict.fromkeys([*pairwise(periods[::-1]), (periods[-1], periods[0])]))
        others = [rows for name, rows in self.rows_named.items() if name.column != line.column][:MAX_NAMED]
        return steps + [(a & rows, b & rows) for a, b in steps for rows in others if a & rows and b & rows]

    @cached_property
    def spans(self) -> list[tuple[Rows, Rows]]:
        """Runs of periods and the runs before them: quarters of months, halves of a year."""
        if not (line := timeline(self.key)):
            return []
        periods = [self.rows_named[name] for name in line.periods[-MAX_NAMED:]]
        return [
            pair
            for size in (2, 3, 6)
            if len(periods) % size == 0
            for pair in pairwise(
                frozenset().union(*periods[i : i + size]) for i in range(0, len(periods), size)
            )
        ]

    @cached_property
    def measures(self) -> list[Series]:
        """The key's columns of numbers, or else those that the answer shows for every row."""
        if self.key.columns:
            return self.series
        amounts = (series for series in self.shown.values() if series.dimension != "share")
        return [series for series in amounts if series.values.keys() == self.everything]

    def value(self, series: Series, rows: Rows) -> float | None:
        """The sum of the rows; of rates, which have no sum, their mean."""
        if (series, rows) not in self._values:
            values = [series.values[row] for row in rows if row in series.values]
            count = 1 if series.is_additive else len(values)
            self._values[series, rows] = fsum(values) / count if values else None
        return self._values[series, rows]

    def limits(self, series: Series) -> list[float]:
        """The question's figures that rows of this column may be set against."""
        asked = (token.quantity for token in self.key.question if token.kind == "quantity" and token.quantity)
        sizes = [
            float(q.size * (q.measure.factor if q.measure else 1))
            for q in asked
            if q.dimension in (None, series.dimension)
        ]
        return [size for size in sizes if size != len(self.key.rows)]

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
        listed = [claim.stems for claim in self.supporters[:MAX_VALUES] if claim.in_grid]
        return frozenset(stems_of(chain(*headings))).union(*(claim.novel for claim in firsts), *listed)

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

    def alike(self, series: Series) -> list[Series]:
        return [other for other in self.measures if other.dimension == series.dimension]

    def measured(self, words: Sequence[Token]) -> list[Series]:
        """The columns that the words name, or all of them."""
        said = stems_of(token for token in words if not token.names)
        return [series for series in self.series if series.is_named_by(said)] or self.series

    def other_things(self, words: Sequence[Token]) -> int:
        """How many nouns among the words are neither the question's nor the result's."""
        return len(self.other_words(nouns(words)))

    def other_words(self, words: Sequence[Token]) -> frozenset[str]:
        return self.reading.scope.novel(words) - self.own_words - _GENERAL_STEMS

    @cached_property
    def record_stems(self) -> frozenset[str]:
        """What the records behind the rows are called."""
        counts = (column.stems for column in self.key.columns if column.unit is Unit.COUNT)
        return self.key.counted.union(*counts) - self.key.row_nouns

    @cached_property
    def is_selection(self) -> bool:
        """Whether the data may hold rows that the question leaves out."""
        return self.is_partial or bool(self.key.case.other_names) or has_name(self.key.question)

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


def names_several(names: Names) -> bool:
    return any(len(group) > 1 for group in names.values())
