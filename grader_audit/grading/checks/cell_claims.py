"""Sorting the claims of a table answer into the cells of the key that they speak of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import Agreement, agreement, fit
from grader_audit.grading.checks.wording import follows_name, names_in
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.scanner import Scanner
from grader_audit.grading.mentions.tokens import Token, stems_of

# A limit that keeps a huge answer quick.
MAX_ROWS = 100
# In tokens.
_SHORT_HEADING = 4
CellKey = tuple[RowKey, Column]
Verdicts = dict[RowKey, dict[Column, Agreement]]


class Entry(NamedTuple):
    claim: Claim
    verdict: Agreement


class Cells:
    """What the answer says of each cell, and which of its series are the key's columns."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.entries: dict[tuple[RowKey, Column], list[Entry]] = defaultdict(list)
        self.matches: Counter[tuple[object, Column]] = Counter()
        self.sizes: Counter[tuple[object, Column]] = Counter()
        # The claim that first gives each row, and all the claims that give a cell rightly.
        self.placed: dict[RowKey, Claim] = {}
        self.supporters: list[Claim] = []
        # Where a row stands whose figure was found on a second reading.
        self.named_at: dict[tuple[RowKey, Claim], Token] = {}
        self.names_in = cache(lambda passage: {name.value for name in names_in(passage.tokens)})
        for claim in reading.claims:
            if (claim.names or "each" in claim.passage.cues) and not claim.is_denied:
                self._add(claim)

    @cached_property
    def mentions(self) -> dict[Value, list[tuple[Token, Passage]]]:
        found = defaultdict(list)
        for passage in self.reading.document.passages:
            for token in passage.tokens:
                for name in token.names:
                    found[name.value].append((token, passage))
        return found

    @cached_property
    def right_in(self) -> Counter[int]:
        """How many right figures each paragraph, list or table has."""
        entries = (entry for entries in self.entries.values() for entry in entries)
        return Counter(claim.passage.block.group for claim, verdict in entries if verdict == "match")

    def is_result(self, claim: Claim, column: Column) -> bool:
        """Whether the claim stands in a series that mostly repeats this column of the key."""
        matches = self.matches[claim.series, column]
        size = self.sizes[claim.series, column]
        return (matches > 0 and matches * 2 >= size) or (claim.series, column) in self._shuffled

    @cached_property
    def _shuffled(self) -> set[tuple[object, Column]]:
        """The series that have all of a column's values, though most are beside the wrong rows."""
        listed: dict[tuple[object, Column], list[Claim]] = defaultdict(list)
        for (_, column), entries in self.entries.items():
            for claim, _ in entries:
                listed[claim.series, column].append(claim)
        return {
            place
            for place, claims in listed.items()
            if MAX_ROWS >= len(claims) == len(self.reading.key.rows) > max(1, 2 * self.matches[place])
            if all(self.is_a_cell(claim, place[1]) for claim in claims)
        }

    def is_another_measure(self, claim: Claim, column: Column) -> bool:
        """Whether it stands in a series that gives several rows a figure, none of them the key's."""
        if self.matches[claim.series, column] or len(self._rows_in[claim.series, column]) < 2:
            return False
        return not self.is_a_cell(claim, column)

    def is_a_cell(self, claim: Claim, column: Column) -> bool:
        """Whether it is the value of any row in this column."""
        values = [row[column.name] for row in islice(self.reading.key.rows.values(), MAX_ROWS)]
        return any(_verdict(claim, column, value, self.reading) == "match" for value in values)

    @cached_property
    def _rows_in(self) -> dict[tuple[object, Column], set[RowKey]]:
        rows: dict[tuple[object, Column], set[RowKey]] = defaultdict(set)
        for (row, column), entries in self.entries.items():
            for claim, _ in entries:
                if claim.is_beside_name and len(rows_of(claim.names, self.reading.key)) == 1:
                    rows[claim.series, column].add(row)
        return rows

    def _add(self, claim: Claim) -> None:
        for row, verdicts in _readings(claim, self.reading).items():
            for column in [column for column in verdicts if verdicts[column] == "match"] or verdicts:
                self.entries[row, column].append(Entry(claim, verdicts[column]))
                self.sizes[claim.series, column] += 1
                self.matches[claim.series, column] += verdicts[column] == "match"

    @cached_property
    def question(self) -> list[Token]:
        """The question, with the key's names found in it."""
        text = self.reading.key.text
        return Scanner(text, self.reading.key.lexicon).tokens(0, len(text))

    def adopt(self, row: RowKey, column: Column, claim: Claim, adopted: set[Claim]) -> None:
        """Give the cell a figure that was first read as another's, or as no one's."""
        for entries in self.entries.values():
            entries[:] = [
                entry for entry in entries if entry.claim not in adopted or entry.verdict == "match"
            ]
        self.entries[row, column].append(Entry(claim, "match"))
        own = (token for token, passage in self.mentions.get(row[-1], []) if passage is claim.passage)
        self.named_at[row, claim] = next(own, claim.token)


def rows_of(names: Mapping[str, list[Name]], key: Key) -> list[RowKey]:
    """The rows that the names pick out, in or out of the key; none unless every key column is settled."""
    parts = []
    for index, column in enumerate(key.key_columns):
        if column in names:
            parts.append([name.value for name in names[column]])
        elif names and (only := _only_value(key, index)):
            parts.append(only)
        else:
            return []
    return list(product(*parts))


@lru_cache(maxsize=64)
def _only_value(key: Key, index: int) -> list[Value]:
    """The name that every row has in a key column, which an answer need not repeat."""
    values = {row[index] for row in key.rows}
    return list(values) if len(values) == 1 else []


def _readings(claim: Claim, reading: Reading) -> Verdicts:
    key, is_each = reading.key, "each" in claim.passage.cues
    rows = [row for row in rows_of(claim.names, key) if row in key.rows]
    found = _verdicts(claim, rows, reading)
    if not found and len(key.columns) > 1 and is_each and not claim.names:
        found = _matching(_verdicts(claim, islice(key.rows, MAX_ROWS), reading))
    right = _matching(found)
    if claim.subject and not right:
        others = _verdicts(claim, rows_of(claim.names | claim.subject, key), reading)
        return others if _matching(others) else found
    if len(rows) > 1 and not is_each and len(right) < len(found):
        # Without "each", a figure for several names is their sum, or belongs to the nearest alone.
        nearest = rows[-1 if follows_name(claim) else 0]
        return {nearest: found[nearest]} if nearest in right and "total" not in claim.cues else {}
    return found


def _matching(found: Verdicts) -> Verdicts:
    return {row: verdicts for row, verdicts in found.items() if "match" in verdicts.values()}


def _verdicts(claim: Claim, rows: Iterable[RowKey], reading: Reading) -> Verdicts:
    key = reading.key
    columns = key.columns if is_in_words(claim) else owners(claim, reading)
    if len(columns) > 1 and (headed := headed_column(claim, reading)):
        columns = [headed]
    return {
        row: {column: _verdict(claim, column, key.rows[row][column.name], reading) for column in columns}
        for row in rows
        if row in key.rows
    }


def headed_column(claim: Claim, reading: Reading) -> Column | None:
    """The column whose name alone heads a list that has one figure a line."""
    passage = claim.passage
    heading = passage.above[0] if passage.above and passage.listing is not None else None
    if not heading or not heading.is_heading or len(heading.tokens) > _SHORT_HEADING:
        return None
    words = stems_of(heading.tokens)
    named = [column for column in reading.key.columns if column.distinct & words]
    is_alone = len(named) == 1 and words <= named[0].stems and len(reading.in_passage(passage)) == 1
    return named[0] if is_alone and fit(claim, named[0], reading.key) else None


def is_in_words(claim: Claim) -> bool:
    """Whether it fills a cell without a figure: "none", "n/a", a dash."""
    return claim.token.kind in ("word", "mark")


def _verdict(claim: Claim, column: Column, expected: Value, reading: Reading) -> Agreement:
    cues = claim.token.cues
    if is_in_words(claim) and not (column.unit is Unit.BOOLEAN and cues & {"yes", "no"}):
        is_right = (expected is None and "yes" not in cues) or (expected == 0 and "none" in cues)
        return "match" if is_right else "differs"
    return agreement(claim, column, expected, reading)
