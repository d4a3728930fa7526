"""Sorting the claims of a table answer into the cells of the key that they speak of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import Agreement, agreement, fit
from grader_audit.grading.checks.wording import follows_name, names_in
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token

# Limits that keep a huge answer quick.
MAX_STRAYS, MAX_MENTIONS, MAX_ROWS, MAX_TOKENS = 12, 5, 100, 200
_ELSEWHERE: frozenset[Flag] = frozenset(
    ("other_period", "earlier", "apart", "aside", "benchmark", "descriptor", "contrast", "statistic", "bound")
)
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
        self.names_in = cache(lambda passage: {name.value for name in names_in(passage.tokens)})
        for claim in reading.claims:
            if (claim.names or "each" in claim.passage.cues) and not claim.is_denied:
                self._add(claim)
        self._adopt_strays()

    @cached_property
    def mentions(self) -> dict[Value, list[tuple[Token, Passage]]]:
        found = defaultdict(list)
        for passage in self.reading.document.passages:
            for token in passage.tokens:
                for name in token.names:
                    found[name.value].append((token, passage))
        return found

    def is_result(self, claim: Claim, column: Column) -> bool:
        """Whether the claim stands in a series that mostly repeats this column of the key."""
        matches = self.matches[claim.series, column]
        return matches > 0 and matches * 2 >= self.sizes[claim.series, column]

    def _add(self, claim: Claim) -> None:
        for row, verdicts in _readings(claim, self.reading).items():
            for column in [column for column in verdicts if verdicts[column] == "match"] or verdicts:
                self.entries[row, column].append(Entry(claim, verdicts[column]))
                self.sizes[claim.series, column] += 1
                self.matches[claim.series, column] += verdicts[column] == "match"

    def _adopt_strays(self) -> None:
        """A second reading, for a cell that the first left with no figure at all.

        Sentences have more shapes than the binder knows. A right figure that no other row claims, in the
        sentence that names the row, is taken as the row's.
        """
        key = self.reading.key
        empty = [cell for cell in product(key.rows, key.columns) if cell not in self.entries]
        if not empty:
            return
        taken = {
            claim
            for claim, verdict in chain.from_iterable(self.entries.values())
            if verdict == "match" or (self.is_result(claim, key.columns[0]) and claim.is_beside_name)
        }
        for row, column in empty[:MAX_STRAYS]:
            if stray := self._stray(row, column, taken):
                for entries in self.entries.values():
                    entries[:] = [entry for entry in entries if entry.claim is not stray]
                self.entries[row, column].append(Entry(stray, "match"))
                taken.add(stray)

    def _stray(self, row: RowKey, column: Column, taken: set[Claim]) -> Claim | None:
        """The row's figure in a sentence that names the row, now bound to that name."""
        reading, expected = self.reading, self.reading.key.rows[row][column.name]
        if not expected:
            return None
        for token, passage in (m for part in row for m in self.mentions.get(part, [])[:MAX_MENTIONS]):
            free = (
                c
                for c in reading.in_passage(passage)
                if not (c in taken or c.is_denied or c.flags & _ELSEWHERE)
            )
            alike = (claim for claim in free if fit(claim, column, reading.key))
            stray = next((c for c in alike if agreement(c, column, expected, reading) == "match"), None)
            near = (p for p in (passage, passage.previous, *passage.above) if p)
            named = {name.value for p in near for name in names_in(p.tokens[:MAX_TOKENS])}
            if stray and named.issuperset(row) and column in owners(stray, reading):
                stray.name_token = token
                return stray
        return None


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
    return {
        row: {column: _verdict(claim, column, key.rows[row][column.name], reading) for column in columns}
        for row in rows
        if row in key.rows
    }


def is_in_words(claim: Claim) -> bool:
    """Whether it fills a cell without a figure: "none", "n/a", a dash."""
    return claim.token.kind in ("word", "mark")


def _verdict(claim: Claim, column: Column, expected: Value, reading: Reading) -> Agreement:
    cues = claim.token.cues
    if is_in_words(claim) and not (column.unit is Unit.BOOLEAN and cues & {"yes", "no"}):
        is_right = (expected is None and "yes" not in cues) or (expected == 0 and "none" in cues)
        return "match" if is_right else "differs"
    return agreement(claim, column, expected, reading)
