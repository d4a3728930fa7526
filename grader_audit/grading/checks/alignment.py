"""A second reading, for the cells that the first left without their figure.

Sentences have more shapes than the binder knows. So a right figure is taken as its row's unless the answer
plainly gives it to something else, plainly gives the row another, or has the figures in another order.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from grader_audit.cases import Value
from grader_audit.grading.checks.cell_claims import Cells, rows_of
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.relevance import named_column, noun_agreement
from grader_audit.grading.checks.values import agreement, fit
from grader_audit.grading.checks.wording import (
    clause_of,
    has_name,
    has_outsider,
    has_unit,
    is_listed,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.claims.timing import periods_in
from grader_audit.grading.key import Column, RowKey
from grader_audit.grading.mentions.names import name_words
from grader_audit.grading.mentions.stems import PLAIN_STEMS, word_stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import grammar

# With more cells than this unaccounted for, or more claims, the answer is not read again.
MAX_CELLS, MAX_CLAIMS, MAX_TOKENS = 24, 300, 200
# A figure of fewer digits may be right by chance, so it must stand in the sentence that names its row.
_TELLING_DIGITS = 2
# In tokens, the longest label; in letters, what two forms of a word share ("insurers", "insurance").
_SHORT_LABEL, _SAME_ROOT = 9, 5
_ELSEWHERE: frozenset[Flag] = frozenset((
    "other_period", "earlier", "apart", "aside", "benchmark", "contrast", "statistic", "bound", "condition",
    "offer", "operand", "year", "scanned",
))  # fmt: skip

CellKey = tuple[RowKey, Column]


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
    second = _SecondReading(cells)
    found: dict[CellKey, Claim] = {}
    # Taking a misread figure from a row frees that row in turn. Rows whose figures are swapped never start.
    while free := [cell for cell in open_cells if not second.is_given_another(cell, found)]:
        for cell in free:
            open_cells.remove(cell)
            if claim := second.figure_for(cell, found):
                found[cell] = claim
    if second.is_in_order(found):
        for (row, column), claim in found.items():
            cells.adopt(row, column, claim, set(found.values()))


class _SecondReading:
    def __init__(self, cells: Cells) -> None:
        self.cells, self.reading, self.key = cells, cells.reading, cells.reading.key
        right = [e.claim for entries in cells.entries.values() for e in entries if e.verdict == "match"]
        self.taken = set(right)
        self.usual = set.intersection(*(claim.flags for claim in right)) if right else set()

    def figure_for(self, cell: CellKey, found: dict[CellKey, Claim]) -> Claim | None:
        (row, column), taken = cell, self.taken | set(found.values())
        expected = self.key.rows[row][column.name]
        alike = (c for c in self.reading.claims if not c.is_denied and fit(c, column, self.key))
        right = [
            c
            for c in alike
            if self._may_be_a_cell(c, column) and agreement(c, column, expected, self.reading) == "match"
        ]
        free = [
            c for c in right if (c not in taken and not self._is_anothers(c, row)) or self._is_shared(c, row)
        ]
        return next(
            (
                claim
                for claim in sorted(free, key=lambda c: not self._names(c.passage, row))
                if self._is_near(claim, row)
            ),
            None,
        )

    def _may_be_a_cell(self, claim: Claim, column: Column) -> bool:
        flags = (claim.flags - self.usual) & _ELSEWHERE
        if not all(other.additive for other in self.key.columns):
            flags -= {"statistic"}
        is_short = not claim.token.quantity or claim.token.quantity.digits <= _TELLING_DIGITS
        is_left_over = word_before(claim) == "last" and not has_unit(claim.token)
        if flags or (
            is_short and claim.flags & {"descriptor", "base"} and not (column.has_siblings or is_left_over)
        ):
            return False
        return named_column(claim, self.reading) in (None, column) and (
            column.has_siblings or noun_agreement(claim, column, self.key) >= 0 or not claim.novel
        )

    def _is_anothers(self, claim: Claim, row: RowKey) -> bool:
        """Whether its own words give it to another row, to a stranger, or to the whole."""
        words = claim.lead + claim.tail
        if not claim.in_grid and not (
            is_listed(claim) and len(self.reading.in_passage(claim.passage)) <= len(self.key.columns)
        ):
            words = _after_label(clause_of(claim.token, words), claim)
        own = self._words_of(row)
        if has_outsider(words) or ("total" in claim.cues and not self._names(claim.passage, row)):
            return True
        is_stranger = any(
            is_proper(t, self.reading)
            and not own.issuperset(t.stems)
            and (t is not claim.passage.tokens[0] or is_listed(claim))
            and self.reading.scope.novel([t])
            for t in words
        )
        named = {name.value for token in words for name in token.names}
        # In "5 for legacy in May", a strange word stands where the row's other name should.
        is_replaced = (
            named.intersection(row)
            and claim.novel
            and any(t.text in ("for", "/") for t in words)
            and len(words) < _SHORT_LABEL
        )
        is_half_named = any(self._is_half_named(claim, part) for part in row)
        if (is_stranger or is_replaced) and not is_half_named and not named.issuperset(row):
            return True
        others = [name for names in claim.names.values() for name in names if name.value not in row]
        if not others or row in rows_of(claim.names, self.key):
            return False
        if claim.in_grid or (claim.is_beside_name and not others[0].in_key):
            return True
        beside = [name for token in words for name in token.names]
        # "226 to B's 188".
        is_next_figures = any(token.is_possessive and token.names for token in claim.tail)
        return claim.is_paired or (
            any(name in beside for name in others)
            and not is_next_figures
            and not any(name.value in row for name in beside if name.column == others[0].column)
        )

    def _is_shared(self, claim: Claim, row: RowKey) -> bool:
        """As in "A has 5, as does B" and "A and B have 5 each"."""
        passages = [
            p for _, p in self.cells.mentions.get(row[-1], [])[:MAX_CELLS] if claim.passage in (p, p.previous)
        ]
        return not claim.in_grid and any(
            "each" in p.cues or says(p.tokens[:MAX_TOKENS], grammar.LIKEWISE) for p in passages
        )

    def _words_of(self, row: RowKey) -> set[str]:
        return {stem for part in row if isinstance(part, str) for stem in word_stems(name_words(part))}

    def _names(self, passage: Passage, row: RowKey) -> bool:
        return all(any(part in self.cells.names_in(p) for p in (passage, *passage.above)) for part in row)

    def _is_near(self, claim: Claim, row: RowKey) -> bool:
        """Whether the answer names the row at all, and near enough for so short a figure."""
        quantity, passage = claim.token.quantity, claim.passage
        if implied := self._implied(claim):
            return (row[0], claim) in zip(implied, self._run(claim), strict=True)
        near = [
            p
            for p in (passage, passage.previous, None if is_listed(claim) else passage.before, *passage.above)
            if p
        ]
        if claim.token.names:
            near += [p for p in self.reading.document.passages[:MAX_CLAIMS] if passage in p.above]
        is_telling = not is_listed(claim) and quantity is not None and quantity.digits > _TELLING_DIGITS
        return all(
            any(part in self.cells.names_in(p) for p in near)
            or (is_telling and part in self.cells.mentions)
            or self._is_half_named(claim, part)
            or self._is_next_to_a_named_period(claim, part)
            for part in row
        )

    def _is_half_named(self, claim: Claim, part: Value) -> bool:
        """As in "granola 5", where only one name has that word, and no strange word stands beside it."""
        own = self._words_of((part,))
        names = {value for row in islice(self.key.rows, MAX_CLAIMS) for value in row}.union(
            *self.key.case.other_names.values()
        )
        own -= self._words_of(tuple(islice(names - {part}, MAX_CLAIMS))) | self.key.topic | PLAIN_STEMS
        words = [t for t in claim.lead + claim.tail if not t.names]
        for index, token in enumerate(words):
            beside = [
                t
                for t in words[max(0, index - 1) : index + 2]
                if t is not token and abs(t.start - token.start) < 15 and t.clause == token.clause
            ]
            is_akin = any(stem[:_SAME_ROOT] == word[:_SAME_ROOT] for stem in token.stems for word in own)
            if is_akin and not self.reading.scope.novel(beside) - self._words_of((part,)):
                return True
        return False

    def _is_next_to_a_named_period(self, claim: Claim, part: Value) -> bool:
        """As in "5 in July and 7 the following month"."""
        words = [t.text for t in claim.lead + claim.tail if "earlier" in t.cues]
        line = timeline(self.key)
        values = [name.value for name in line.periods] if line and words else []
        if part not in values:
            return False
        place = values.index(part) + (-1 if words[0].startswith(grammar.STEPS_FORWARD) else 1)
        return 0 <= place < len(values) and values[place] in self.cells.names_in(claim.passage)

    def _run(self, claim: Claim) -> list[Claim]:
        claims = self.reading.in_passage(claim.passage)
        return [c for c in claims if c.token.kind == claim.token.kind and "year" not in c.flags]

    def _implied(self, claim: Claim) -> list[Value]:
        """The rows, in order, that a bare run of as many figures stands for: a range's, or the question's."""
        key, passage = self.key, claim.passage
        run = self._run(claim)
        # Names among the figures make it no bare run.
        if not run or has_name(passage.tokens[run[0].index : run[-1].index]):
            return []
        if len(key.key_columns) != 1 or len(run) != len(key.rows) or len(run) < 2:
            return []
        asked = [name.value for token in self.cells.question for name in token.names if name.in_key]
        if len(set(asked)) == len(key.rows) and "respectively" in passage.cues:
            return list(dict.fromkeys(asked))
        periods = {p: name for names in key.period_names.values() for p, name in names.items() if name.in_key}
        spans = [span for p in (passage, *passage.above[:1]) for _, span in periods_in(p.tokens[:MAX_TOKENS])]
        is_covered = periods and any(all(map(span.contains, periods)) for span in spans)
        return (
            [periods[p].value for p in sorted(periods, key=lambda p: (p.year or 0, p.first, p.day or 0))]
            if is_covered
            else []
        )

    def is_given_another(self, cell: CellKey, found: dict[CellKey, Claim]) -> bool:
        """Whether the row plainly has a wrong figure, which is not merely its neighbour's misread."""
        column, placed = cell[1], set(found.values())
        for claim, verdict in self.cells.entries.get(cell, ()):
            is_cell_like = (
                not claim.flags - self.usual - {"bracket"}
                and noun_agreement(claim, column, self.key) >= 0
                and not claim.is_distance
            )
            is_own = claim not in placed and claim not in self.taken
            is_plain = self.cells.is_result(claim, column) or not (claim.novel or claim.token.text == "one")
            if (
                verdict == "differs"
                and is_own
                and ((is_cell_like and is_plain) or self._is_a_cell(claim, column))
            ):
                return True
        return False

    def _is_a_cell(self, claim: Claim, column: Column) -> bool:
        values = (row[column.name] for row in islice(self.key.rows.values(), MAX_CELLS))
        return (
            bool(fit(claim, column, self.key))
            and not claim.token.text.isalpha()
            and any(agreement(claim, column, value, self.reading) == "match" for value in values)
        )

    def is_in_order(self, found: dict[CellKey, Claim]) -> bool:
        """Whether, in each sentence, the figures run as their names do, and a row's as its columns do."""
        runs: dict[object, list[tuple[int, int]]] = defaultdict(list)
        for ((row, column), claim), part in product(found.items(), range(len(self.key.key_columns))):
            if (place := self._place(row[part], claim)) is not None:
                runs[claim.passage, column, row[:part], row[part + 1 :]].append((place, claim.token.start))
        is_by_rows = all(
            [start for _, start in sorted(run)] == sorted(start for _, start in run) for run in runs.values()
        )
        return is_by_rows and all(self._is_in_column_order(row, found) for row, _ in found)

    def _place(self, name: Value, claim: Claim) -> int | None:
        previous = claim.passage.previous
        near = (claim.passage, previous, previous and len(self.key.key_columns) > 1 and previous.previous)
        mentions = self.cells.mentions.get(name, [])
        return next((token.start for passage in near for token, where in mentions if where is passage), None)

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


def _after_label(words: list[Token], claim: Claim) -> list[Token]:
    """In "Q1, then Q2: A 5", what stands before the colon is said of the whole list."""
    colons = [i for i, token in enumerate(words) if token.text == ":" and token.start < claim.token.start]
    return words[colons[-1] :] if colons and has_name(words[colons[-1] :]) else words
