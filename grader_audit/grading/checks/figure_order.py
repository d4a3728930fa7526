"""Whether two figures of one sentence stand in the order that makes each its row's or its column's."""

from typing import NamedTuple

from grader_audit.cases import Value
from grader_audit.grading.checks.cell_claims import CellKey, Cells
from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.wording import precedes, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.grammar import SCORE_LINKS, STEPS_FORWARD

MAX_TOKENS = 200
# In tokens: how far apart the two figures of a pair can stand.
_PAIR_REACH = 4


class FigureOrder:
    def __init__(self, cells: Cells, claims: dict[CellKey, Claim]) -> None:
        """`claims` holds the figure that each cell is taken to have."""
        self.cells, self.key, self.claims = cells, cells.reading.key, claims
        line = timeline(self.key)
        self.periods = [name.value for name in line.periods] if line else []

    def holds(self, one: CellKey, other: CellKey, are_both_in_doubt: bool) -> bool:
        """True also where the two rows differ in more than one name, or nothing sets their order."""
        first, second = self.claims[one], self.claims[other]
        parts = [index for index, name in enumerate(one[0]) if name != other[0][index]]
        if len(parts) != 1 or first.passage is not second.passage or first is second:
            return True
        names = one[0][parts[0]], other[0][parts[0]]
        if (
            set(names) <= set(self.periods)
            and _looks_back(first) != _looks_back(second)
            and len(self.periods) == 2
        ):
            return _looks_back(first) == (names[0] == self.periods[0])
        comes_first = self._told(names, first) if are_both_in_doubt else None
        if comes_first is None and (subject := self._subject(names, first, second)):
            comes_first = subject[0] == names[0]
        if comes_first is None and not (first.novel or second.novel) and not self._are_named(names, first):
            comes_first = self._precedent(one, other, parts[0])
        return comes_first in (None, precedes(first, second))

    def _subject(self, names: tuple[Value, Value], first: Claim, second: Claim) -> list[Value]:
        """The one name of "A is ahead, 7 to 5", whose figure comes first."""
        tokens, start = first.passage.tokens, min(first.index, second.index)
        is_score = abs(first.index - second.index) == 2 and tokens[start + 1].text in SCORE_LINKS
        named = _names_among(tokens[: min(start, MAX_TOKENS)], names) if is_score else []
        return named if len(named) == 1 and not set(names) <= set(self.periods) else []

    def _are_named(self, names: tuple[Value, Value], claim: Claim) -> bool:
        return self.cells.names_in(claim.passage).issuperset(names)

    def _told(self, names: tuple[Value, Value], claim: Claim) -> bool | None:
        """Whether the first name comes first in the nearest words that have both."""
        passage = claim.passage
        earlier = (passage, passage.before, passage.previous and passage.previous.previous, *passage.above)
        for tokens in (claim.lead if claim.in_grid else [], *(p.tokens for p in earlier if p)):
            order = _names_among(tokens[:MAX_TOKENS], names)
            if len(order) == len(names):
                return order[0] == names[0]
        return None

    def _precedent(self, one: CellKey, other: CellKey, part: int) -> bool | None:
        """The order in which an earlier row gave the same two, or for a bare run the question's."""
        claim = self.claims[one]
        if len(one[0]) == 1:
            is_bare = not any(t.stems and not t.names for t in claim.core_lead[-1:] + claim.tail)
            is_run = is_bare and abs(claim.index - self.claims[other].index) <= 2
            names = one[0][0], other[0][0]
            asked = _names_among(self.cells.question, names)
            order = asked if len(asked) > 1 else [row[0] for row in self.key.rows if row[0] in names]
            return order[0] == names[0] if is_run else None
        models = []
        for (row, column), model in self.claims.items():
            twin = self.claims.get(((*row[:part], other[0][part], *row[part + 1 :]), column))
            is_alike = row[part] == one[0][part] and column is one[1] and row != one[0]
            if is_alike and twin and twin.passage is model.passage and precedes(model, claim):
                models.append((model.token.start, precedes(model, twin)))
        return max(models)[1] if models else None


def out_of_pattern(cells: Cells) -> tuple[CellKey, Claim] | None:
    """A row whose two unlabelled figures run the other way from the row before, though worded alike."""
    key, before = cells.reading.key, None
    if len(key.columns) != 2:
        return None
    pairs = filter(None, (_pair(row, cells) for row in key.rows))
    for pair in sorted(pairs, key=lambda pair: pair.first.token.start):
        is_bare = all(len(owners(c, cells.reading)) > 1 and not c.novel for c in (pair.first, pair.second))
        if before and is_bare and pair.link == before.link and pair.cell[1] is not before.cell[1]:
            return pair.cell, pair.first
        before = pair
    return None


class _Pair(NamedTuple):
    # The cell that the first figure agrees with, and the word that follows that figure.
    cell: CellKey
    link: str
    first: Claim
    second: Claim


def _pair(row: RowKey, cells: Cells) -> _Pair | None:
    """A row's two figures, where it gives each once and they stand together in a sentence."""
    right = [
        (claim, column)
        for column in cells.reading.key.columns
        for claim, verdict in cells.entries.get((row, column), ())
        if verdict == "match"
    ]
    if len(right) != 2 or right[0][1] is right[1][1]:
        return None
    (first, column), (second, _) = sorted(right, key=lambda found: found[0].token.start)
    if first.passage is not second.passage or not 0 < second.index - first.index <= _PAIR_REACH:
        return None
    return _Pair((row, column), first.passage.tokens[first.index + 1].text, first, second)


def _looks_back(claim: Claim) -> bool:
    """The 5 of "from 5 to 7", "7, up from 5" and "7, against 5 the month before"."""
    steps = [token.text for token in claim.tail if "earlier" in token.cues]
    return word_before(claim).endswith("from") or bool(steps and STEPS_FORWARD.isdisjoint(steps[0].split()))


def _names_among(tokens: list[Token], names: tuple[Value, Value]) -> list[Value]:
    return list(dict.fromkeys(name.value for token in tokens for name in token.names if name.value in names))
