"""A row that running text adds: one more name with one more figure, told in the same run as the key's.

Names and figures abound in context, so the clause must say nothing else, and must be tied into the run.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice

from grader_audit.grading.checks.amounts import amounts
from grader_audit.grading.checks.cell_claims import MAX_ROWS, Cells
from grader_audit.grading.checks.named import is_proper, is_unknown
from grader_audit.grading.checks.parts import Part, is_object, parts_of
from grader_audit.grading.checks.relevance import doubts, noun_agreement, owners
from grader_audit.grading.checks.wording import EXTREMES, NEGATION, dimension_of, has_name, is_vague, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import statements as words
from grader_audit.grading.vocabulary.cues import Cue

_NOT_A_ROW: frozenset[Cue] = NEGATION | {"total", "median", "rate", "null", "base"}
MAX_TOKENS, MAX_PASSAGES = 100, 40
# A figure this many times beyond every row's is of something else.
_FAR = 20


class Run:
    """The sentences that give the rows, and those next to them in their paragraphs."""

    def __init__(self, reading: Reading, cells: Cells, is_a_sum: Callable[[Claim, Column], bool]) -> None:
        self.reading, self.key, self.is_a_sum = reading, reading.key, is_a_sum
        self.cells = {claim.token: claim for claim in cells.supporters}
        self.told = [claim.passage for claim in islice(cells.placed.values(), MAX_ROWS) if not claim.in_grid]

    def added_name(self) -> Token | None:
        if len(self.key.key_columns) != 1 or self.key.period_names or not self.told:
            return None
        for passage in islice(self._passages(), MAX_PASSAGES):
            for part in parts_of(passage):
                name = next((token for token in part.body if self._is_outside(token)), None)
                if (
                    name
                    and not self._is_set_apart(name, part, passage)
                    and self._is_a_row(name, part, passage)
                ):
                    return name
        return None

    def _passages(self) -> Iterator[Passage]:
        near = {*self.told, *(passage.previous for passage in self.told)}
        for passage in self.reading.document.passages:
            if (passage in near or passage.previous in self.told) and len(passage.tokens) <= MAX_TOKENS:
                yield passage

    def _is_outside(self, token: Token) -> bool:
        if token.names:
            return any(name.column in self.key.key_columns and not name.in_key for name in token.names)
        is_a_name = is_proper(token, self.reading) and is_unknown(token, self.reading)
        return is_a_name and not token.text.removesuffix("s").endswith("day")

    def _is_set_apart(self, name: Token, part: Part, passage: Passage) -> bool:
        earlier = [token for token in passage.tokens if token.start < part.tokens[0].start]
        flags = self.reading.scope.statement_flags(passage, part.tokens, earlier) - {"benchmark", "statistic"}
        if flags - next(iter(self.cells.values())).flags or cues_of(part.tokens) & _NOT_A_ROW - self.key.cues:
            return True
        if says(part.tokens, words.OF_A_ROW) or says(
            part.tokens[: part.tokens.index(name)], ("than", "between")
        ):
            return True
        # "Out in the suburbs, A had 5" and "A had 5, but it is suburban".
        beside = [part.before] if part.before and not part.before.before else []
        after = part.after
        while after and not has_name(after.tokens):
            beside.append(after)
            after = after.after
        remarks = [other.tokens for other in beside if not has_name(other.tokens)]
        return any(
            self._novel(t) or cues_of(t) & {"apart", "aside", "not"} or says(t[:2], ("but",)) for t in remarks
        )

    def _novel(self, tokens: list[Token]) -> frozenset[str]:
        return self.reading.scope.novel([token for token in tokens if not is_proper(token, self.reading)])

    def _is_a_row(self, name: Token, part: Part, passage: Passage) -> bool:
        span = _with_its_figure(part, passage)
        figures = [claim for claim in self.reading.in_passage(passage) if claim.token in span]
        if self._shares_a_cell(name, part, passage):
            return True
        if any(n.in_key for t in span for n in t.names) or any(
            claim.token in self.cells for claim in figures
        ):
            return False
        others = [token for token in span if token is not name and not is_proper(token, self.reading)]
        things = stems_of(t for t in nouns(span) if t in others and not t.cues and not t.rank)
        if things - self.key.topic - self.key.unit_words - words.PLACINGS or len(self._novel(others)) > 1:
            return False
        has_figure = any(self._is_one_more(c, column) for c in figures for column in owners(c, self.reading))
        return has_figure and self._is_tied_in(name, part, passage)

    def _is_tied_in(self, name: Token, part: Part, passage: Passage) -> bool:
        """Whether it is given a place among the rows, or stands in the midst of them."""
        tokens = part.tokens
        if cues_of(tokens) & (EXTREMES | {"next", "last"}) or any(
            t.rank or t.text in words.PLACINGS for t in tokens
        ):
            return True
        if is_object(tokens, tokens.index(name)):
            return False
        starts = [told.start for told in self.told]
        if passage in self.told:
            return self.told.count(passage) > 1 or bool(name.names)
        # Any word has a capital at the start of a sentence.
        is_a_name = name.names or name is not passage.tokens[0] or is_proper(part.body[:2][-1], self.reading)
        is_also = says(tokens, ("also", "too")) and not self._novel(tokens)
        return bool(is_a_name) and (
            is_also or (min(starts) < passage.start < max(starts) and not self._novel(tokens))
        )

    def _shares_a_cell(self, name: Token, part: Part, passage: Passage) -> bool:
        """As in "A and Nova have 5 each" and "A has 5, as does Nova"."""
        tokens = [t for t in passage.tokens if t is name or t.names or not is_proper(t, self.reading)]
        before = [token for token in tokens[: tokens.index(name)] if token.text != "the"]
        after = tokens[tokens.index(name) + 1 :]
        if says(before[-1:], words.LIKEWISE):
            said = [token for token in before[:-1] if token.kind != "mark" and token.text != "and"]
            return bool(said) and said[-1] in self.cells and not stems_of(after[:1])
        joins = (before[-2:][::-1], after[:2])
        is_listed = any(says(pair[:1], (",", "and")) and has_name(pair[1:]) for pair in joins)
        index = next((i for i, token in enumerate(after) if token.quantity or token.period), None)
        if (
            not is_listed
            or index is None
            or after[index] not in self.cells
            or not says(before[-1:] + after[:4], ("and",))
        ):
            return False
        is_a_name = bool(name.names) or name is not passage.tokens[0] or not name.text.endswith("ly")
        return is_a_name and says(after[: index + 3], ("each", "both", "apiece", "tied"))

    def _is_one_more(self, claim: Claim, column: Column) -> bool:
        """Whether it is a figure like those of the column, and no gap, part or sum."""
        token = claim.token
        model = next(
            (c for c in islice(self.cells.values(), MAX_ROWS) if column in owners(c, self.reading)), None
        )
        if not model or claim.is_denied or doubts(claim, column) - model.flags - {"bracket", "versus"}:
            return False
        if not column.numeric:
            return token.kind == model.token.kind == "period" and not _picks_by_figure(self.reading)
        if is_vague(token) or claim.is_part_of or (claim.is_distance and not column.signed):
            return False
        is_alike = dimension_of(token) in (None, dimension_of(model.token))
        if (
            not is_alike
            or token.text.isalpha() > model.token.text.isalpha()
            or noun_agreement(claim, column, self.key) < 0
        ):
            return False
        size, sizes = _sizes(claim, column, self.reading)
        if not size or not sizes or not min(sizes) / _FAR <= size <= max(sizes) * _FAR:
            return False
        # One that is called the most or the least, and would not be, is ranked among other things.
        is_midway = min(sizes) < size < max(sizes) and cues_of(claim.passage.tokens) & EXTREMES
        if is_midway and claim.passage not in self.told:
            return False
        return not is_a_near_miss(claim, column, self.reading) and not self.is_a_sum(claim, column)


def _with_its_figure(part: Part, passage: Passage) -> list[Token]:
    """Its tokens, with their brackets and with any next parts up to its figure: ", at 5"."""
    last = part
    while last.after and last.after.opener in (",", "with") and not has_name(last.after.tokens):
        if any(token.quantity or token.period for token in last.tokens):
            break
        last = last.after
    end = last.after.tokens[0].start if last.after else passage.end
    return [token for token in passage.tokens if part.tokens[0].start <= token.start < end]


def _sizes(claim: Claim, column: Column, reading: Reading) -> tuple[Decimal, list[Decimal]]:
    """The size of the figure, and those of the column."""
    cells = (row[column.name] for row in islice(reading.key.rows.values(), MAX_ROWS))
    own = next((size for size, _, _ in amounts(claim, column, reading)), Decimal(0))
    return own, [abs(cell) for cell in cells if isinstance(cell, Decimal)]


def _picks_by_figure(reading: Reading) -> bool:
    """As "the top five" and "which are over $10" do, unlike "rank them"."""
    key = reading.key
    is_counted = any(token.kind == "quantity" and not token.period for token in key.question)
    is_ranked = bool(key.cues & EXTREMES) and (is_counted or not key.case.ordered)
    return is_ranked or bool(key.cues & {"over", "under", "only"}) or says(key.question[:1], ("which", "who"))


def is_a_near_miss(claim: Claim, column: Column, reading: Reading) -> bool:
    """Whether its figure shows why a name is not in the result: $9, of the plans over $10."""
    if not column.numeric or not _picks_by_figure(reading):
        return False
    (size, sizes), cues = _sizes(claim, column, reading), reading.key.cues
    is_over, is_under = bool(cues & {"over", "high"}), bool(cues & {"under", "low"})
    is_short, is_beyond = size < min(sizes, default=0), size > max(sizes, default=0)
    return (is_short and (is_over or not is_under)) or (is_beyond and (is_under or not is_over))
