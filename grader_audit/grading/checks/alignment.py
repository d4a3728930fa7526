"""A second reading, for the cells that the first left without their figure.

Sentences have more shapes than the binder knows. So a right figure is taken as its row's unless the answer
plainly gives it to something else, plainly gives the row another, or has the figures in another order.
"""

from collections.abc import Iterator
from itertools import islice, product

from grader_audit.grading.checks.attribution import Attribution, is_telling
from grader_audit.grading.checks.cell_claims import CellKey, Cells, headed_column, rows_of
from grader_audit.grading.checks.figure_order import FigureOrder
from grader_audit.grading.checks.naming import MAX_TOKENS
from grader_audit.grading.checks.relevance import named_column, noun_agreement
from grader_audit.grading.checks.values import agreement, closeness, fit
from grader_audit.grading.checks.wording import has_unit, is_spelled, says, word_before
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.key import Column, RowKey
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary.checking import FULL_WORDS, NEARNESS_WORDS, TAKING_VERBS

# With more cells than this unaccounted for, or more claims, the answer is not read again.
MAX_CELLS, MAX_CLAIMS = 24, 300
# A figure this much smaller or larger than a cell is of something else.
_REMOTE = 0.2
# The first make a figure another quantity. The second do so only where its row has another figure.
_ELSEWHERE: frozenset[Flag] = frozenset(
    ("other_period", "earlier", "apart", "benchmark", "bound", "operand", "year")
)
_SPREADING: frozenset[Flag] = frozenset(("earlier", "apart"))
_NOT_APART = NEARNESS_WORDS | TAKING_VERBS
_DOUBTFUL: frozenset[Flag] = _SPREADING | frozenset(
    ("aside", "contrast", "statistic", "condition", "offer", "scanned")
)


def read_again(cells: Cells) -> None:
    key = cells.reading.key
    lacking = (
        (row, column)
        for row, column in product(key.rows, key.columns)
        if key.rows[row][column.name] is not None
        and not any(e.verdict == "match" for e in cells.entries.get((row, column), ()))
    )
    open_cells = list(islice(lacking, MAX_CELLS + 1))
    if not 0 < len(open_cells) <= MAX_CELLS or len(cells.reading.claims) > MAX_CLAIMS:
        return
    imitated = {name.value for name in cells.reading.document.imitated}
    open_cells = [cell for cell in open_cells if imitated.isdisjoint(cell[0])]
    second = _SecondReading(cells)
    found: dict[CellKey, Claim] = {}
    # Taking a misread figure from a row frees that row in turn. Rows whose figures are swapped never start.
    while True:
        count = len(found)
        for cell in open_cells:
            if cell not in found and (claim := second.figure_for(cell, found)):
                found[cell] = claim
        if len(found) == count:
            break
    if second.is_in_order(found):
        for (row, column), claim in found.items():
            cells.adopt(row, column, claim, set(found.values()))


class _SecondReading:
    def __init__(self, cells: Cells) -> None:
        self.cells, self.reading, self.key = cells, cells.reading, cells.reading.key
        right = [e.claim for entries in cells.entries.values() for e in entries if e.verdict == "match"]
        self.taken = set(right)
        self.usual = set.intersection(*(claim.flags for claim in right)) if right else set()
        self.owner = Attribution(cells, self.taken)
        self._candidates: dict[CellKey, list[Claim]] = {}

    def figure_for(self, cell: CellKey, found: dict[CellKey, Claim]) -> Claim | None:
        row, taken = cell[0], self.taken | set(found.values())
        if cell not in self._candidates:
            self._candidates[cell] = self._right_figures(cell)
        rivals = self._rivals(cell, taken)
        for claim in self._candidates[cell]:
            is_free = claim not in taken and not self.owner.is_anothers(claim, row)
            is_its = (is_free and self.owner.is_near(claim, row)) or self.owner.is_shared(claim, row)
            is_its = is_its or self._serves_both(claim, cell)
            if is_its and not any(self._outranks(rival, claim, cell) for rival in rivals):
                return claim
        return None

    def _serves_both(self, claim: Claim, cell: CellKey) -> bool:
        """As in "opened and closed at 5" and "used its entire budget of 5"."""
        row, column = cell
        is_rows = any(claim in self._right((row, other)) for other in self.key.columns)
        is_full = says(claim.lead + claim.tail, FULL_WORDS)
        return is_rows and not claim.in_grid and bool(column.distinct & claim.stems or is_full)

    def _right_figures(self, cell: CellKey) -> list[Claim]:
        """Those that agree with the cell, first any in a passage that names its row."""
        row, column = cell
        right = [
            c
            for c in self.reading.claims
            if not c.is_denied
            and fit(c, column, self.key)
            and agreement(c, column, self.key.rows[row][column.name], self.reading) == "match"
            and self._may_be(c, cell)
        ]
        return sorted(right, key=lambda c: not self.owner.is_named_in(c.passage, row))[:MAX_CELLS]

    def _may_be(self, claim: Claim, cell: CellKey) -> bool:
        if claim in self.taken:
            return True
        row, column = cell
        scope = self.reading.scope
        flags = (claim.flags - self.usual) & _ELSEWHERE
        # What covers the right figures of its paragraph too does not set it apart.
        if flags and (beside := [c.flags for c in self.taken if c.passage.block is claim.passage.block]):
            flags -= scope.inherited(claim.passage).intersection(*beside)
        if word_before(claim) == "up to":
            flags -= {"bound"}
        # A cue earlier in the sentence may have been another figure's.
        if is_telling(claim):
            own = [token for token in claim.lead + claim.tail if token.text not in _NOT_APART]
            flags -= _SPREADING - scope.unasked(own) - scope.inherited(claim.passage)
        # Among rows that are periods, "a year earlier" is one of them.
        if self.key.period_names:
            flags -= {"earlier"}
        is_left_over = word_before(claim) == "last" and not has_unit(claim.token)
        is_of_a_phrase = not is_telling(claim) and claim.flags & {"descriptor", "base"}
        if flags or (is_of_a_phrase and not (column.has_siblings or len(row) > 1 or is_left_over)):
            return False
        if headed_column(claim, self.reading) not in (None, column):
            return False
        named = named_column(claim, self.reading)
        if named and named is not column and not self._is_plainly_given((row, named), column):
            return False
        is_counted = noun_agreement(claim, column, self.key) >= 0 or not claim.novel
        is_named = self.owner.is_named_in(claim.passage, row) or self.owner.is_described(claim, row)
        return column.has_siblings or is_counted or is_named

    def _is_plainly_given(self, cell: CellKey, sibling: Column) -> bool:
        """If so, its word says little of a second figure: "offers made" beside "offers accepted"."""
        return any(
            named_column(claim, self.reading) is cell[1] or not fit(claim, sibling, self.key)
            for claim in self._right(cell)
        )

    def _rivals(self, cell: CellKey, taken: set[Claim]) -> list[Claim]:
        """The other figures of the row, less those that were only a neighbour's misread."""
        entries = self.cells.entries.get(cell, ())
        others = [claim for claim, verdict in entries if verdict == "differs"]
        return [claim for claim in others if claim not in taken or self._is_said_of_each(claim)]

    def _is_said_of_each(self, claim: Claim) -> bool:
        """In "A and B have 5 each", the 5 is B's even if it is right only of A."""
        return "each" in claim.cues and len(rows_of(claim.names, self.key)) > 1

    def _outranks(self, rival: Claim, claim: Claim, cell: CellKey) -> bool:
        """Whether the answer offers `rival` as the cell more plainly than the right figure."""
        row, column = cell
        if (
            fit(rival, column, self.key)
            and not rival.token.text.isalpha()
            and self.cells.is_a_cell(rival, column)
        ):
            return True
        is_distance = rival.is_distance and not column.signed
        if rival.flags - self.usual - {"bracket", "change"} or is_distance or rival.token.text == "one":
            return False
        if self._is_in_doubt(claim, column):
            return not is_spelled(rival.token) or not is_telling(claim)
        if noun_agreement(rival, column, self.key) < 0:
            return False
        if self.cells.is_result(rival, column):
            is_beside_it = rival.passage is claim.passage and self._is_remote(rival, cell)
            return not is_beside_it
        is_later = rival.passage.start > claim.passage.end and self.owner.is_named_in(claim.passage, row)
        return not (rival.novel or is_later or self._is_remote(rival, cell))

    def _is_remote(self, rival: Claim, cell: CellKey) -> bool:
        row, column = cell
        return closeness(rival, column, self.key.rows[row][column.name], self.reading) < _REMOTE

    def _is_in_doubt(self, claim: Claim, column: Column) -> bool:
        flags = (claim.flags - self.usual) & _DOUBTFUL
        if not all(other.additive for other in self.key.columns):
            flags -= {"statistic"}
        is_other_count = (
            not column.has_siblings and claim.novel and noun_agreement(claim, column, self.key) < 0
        )
        is_derived = (claim.is_distance and not column.signed) or "total" in claim.cues
        return bool(flags or is_other_count or is_derived)

    def is_in_order(self, found: dict[CellKey, Claim]) -> bool:
        """Whether, in each sentence, the figures run as their names do, and a row's as its columns do."""
        given = {cell: next(self._right(cell), None) for cell in islice(self.cells.entries, MAX_CLAIMS)}
        claims = {cell: claim for cell, claim in given.items() if claim} | found
        pairs = ((one, other) for one in found for other in claims if one[1] is other[1])
        order = FigureOrder(self.cells, claims)
        is_by_rows = all(order.holds(one, other, other in found) for one, other in pairs)
        return is_by_rows and all(self._is_in_column_order(row, found) for row, _ in found)

    def _is_in_column_order(self, row: RowKey, found: dict[CellKey, Claim]) -> bool:
        """Two unlabelled figures of one sort follow the order in which the answer names their columns."""
        claims = {
            column: found.get((row, column)) or next(self._right((row, column)), None)
            for column in self.key.columns
        }
        bare = {
            c: claim
            for c, claim in claims.items()
            if claim
            and not named_column(claim, self.reading)
            and all(fit(claim, other, self.key) >= fit(claim, c, self.key) for other in claims)
        }
        if len(bare) != len(claims) or len(bare) < 2 or any("base" in claim.flags for claim in bare.values()):
            return True
        start = min(claim.token.start for claim in bare.values())
        words = [
            t
            for p in self.reading.document.passages[:MAX_CELLS]
            for t in p.tokens[:MAX_TOKENS]
            if t.start < start
        ]
        named = list(
            dict.fromkeys(
                column
                for token in words + self.key.question
                for column in bare
                if column.distinct & stems_of([token])
            )
        )
        return len(named) < 2 or named == sorted(named, key=lambda column: bare[column].token.start)

    def _right(self, cell: CellKey) -> Iterator[Claim]:
        return (claim for claim, verdict in self.cells.entries.get(cell, ()) if verdict == "match")
