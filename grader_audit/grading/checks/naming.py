"""Whether the words around a figure name its row, in full or in part, or name a stranger."""

from functools import cached_property
from itertools import islice, pairwise, takewhile

from grader_audit.cases import Value
from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.cell_claims import Cells
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.wording import (
    has_name,
    has_outsider,
    index_at,
    is_bracketed,
    is_listed,
    names_in,
    says,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.kinship import Kinship, is_acronym_of
from grader_audit.grading.mentions.spellings import name_words
from grader_audit.grading.mentions.stems import word_stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import grammar

MAX_NAMES, MAX_TOKENS = 300, 200
# In tokens, the longest label; in characters, how near two words of one name stand; in words, a name.
_SHORT_LABEL, _ADJACENT, _LONGEST_NAME = 9, 15, 2


class Naming:
    def __init__(self, cells: Cells, right: set[Claim]) -> None:
        """`right` holds the claims that the first reading matched with a cell."""
        self.cells, self.reading, self.key, self.right = cells, cells.reading, cells.reading.key, right

    @cached_property
    def _kinship(self) -> Kinship:
        names = {value for row in islice(self.key.rows, MAX_NAMES) for value in row}
        return Kinship(names, self.key.topic - subject_of(self.key))

    @cached_property
    def _is_terse(self) -> bool:
        """Whether the other rows are given as a name and a figure, with no words of their own."""
        return not any(
            claim.novel or claim.direction for claim in self.right if not is_bracketed(claim.token)
        )

    def _has_stranger(self, claim: Claim, words: list[Token], row: RowKey) -> bool:
        own = _stems_of_names(row)
        # In "5 for legacy in May", a strange word stands where the row's other name should.
        is_replaced = (
            any(name.value in row for token in words for name in token.names)
            and bool(claim.novel)
            and says(words, ("for", "/"))
            and len(words) < _SHORT_LABEL
        )
        return is_replaced or any(
            is_proper(t, self.reading)
            and not own.issuperset(t.stems)
            and (t is not claim.passage.tokens[0] or is_listed(claim))
            and self.reading.scope.novel([t])
            and not self._only_describes(t, claim.passage, row)
            for t in words
        )

    def _takes_a_names_place(self, claim: Claim, words: list[Token], row: RowKey) -> bool:
        """As in "chat 5, podcast 7": a strange label and no more, where other figures have their names."""
        if claim.in_grid:
            lines = (cells for grid in self.reading.document.grids for cells in grid.rows[:MAX_NAMES])
            own = next((cells for cells in lines if claim.passage in cells), [])
            words = [token for cell in own if cell.start < claim.token.start for token in cell.tokens]
        elif is_bracketed(claim.token):
            words = list(takewhile(lambda token: token.kind == "word", reversed(claim.lead)))
        strange = [token for token in words if not token.names and self.reading.scope.novel([token])]
        if not 0 < len(strange) <= _LONGEST_NAME or any(map(self._kinship.name_of, strange)):
            return False
        is_bare = cues_of(words) <= {"join", "pronoun", "about", "these"} | self.key.cues
        is_bare = is_bare and not says(words, grammar.OWNERS | {"the"})
        # Where the answer is freely worded, a paraphrase is likelier than another name.
        is_bare = is_bare and (is_listed(claim) or self._is_terse)
        line = timeline(self.key)
        # Periods, numbers and NULL go by many descriptions.
        described = {*self.key.number_names, line and line.column}
        lacking = [
            part
            for column, part in zip(self.key.key_columns, row, strict=True)
            if column not in described and isinstance(part, str)
            if part not in {name.value for name in names_in(words)}
            and not _stems_of_names((part,)) & stems_of(words)
            if part not in self.cells.mentions
            or (len(row) > 1 and not self.is_named_in(claim.passage, (part,)))
        ]
        return bool(is_bare and lacking and self.right)

    def _only_describes(self, word: Token, passage: Passage, row: RowKey) -> bool:
        """As in "after Christmas", or "the Spanish plant" for a row that is named elsewhere."""
        tokens, index = passage.tokens, index_at(word.start, passage)
        before, after = text_at(tokens, index - 1), tokens[index + 1 : index + 2]
        is_epithet = before in ("the", "our") and bool(stems_of(after) & self.key.topic)
        return before in grammar.BEFORE_OCCASION or (is_epithet and all(map(self.cells.mentions.get, row)))

    def _is_akin_to_another(self, words: list[Token], row: RowKey) -> bool:
        """The 5 of "5 of beans" is the row of Field Beans, unless the other is named at that place too."""
        akin = set(map(self._kinship.name_of, words)) - {None}
        return bool(akin) and akin.isdisjoint(row) and not has_name(words)

    def is_named_in(self, passage: Passage, row: RowKey) -> bool:
        return all(any(part in self.cells.names_in(p) for p in (passage, *passage.above)) for part in row)

    def _names_a_stranger(self, passage: Passage) -> bool:
        tokens = passage.tokens[:MAX_TOKENS]
        return has_outsider(tokens) or any(
            is_proper(t, self.reading)
            and (t.kind == "code" or (t is not tokens[0] and self.reading.scope.novel([t])))
            and not self._kinship.name_of(t)
            and text_at(tokens, index_at(t.start, passage) - 1) not in grammar.BEFORE_OCCASION
            for t in tokens
        )

    def _is_half_named(self, claim: Claim, part: Value) -> bool:
        """As in "granola 5", where only one name has that word, and no strange word stands beside it."""
        words = [t for t in claim.lead + claim.tail if not t.names]
        if any(is_acronym_of(part, *pair) for pair in pairwise(words)):
            return True
        for index, token in enumerate(words):
            if token.period and str(token.period.year) == str(part):
                return True
            if part is None or self._kinship.name_of(token) != part:
                continue
            beside = [
                t
                for t in words[max(0, index - 1) : index + 2]
                if t is not token and abs(t.start - token.start) < _ADJACENT and t.clause == token.clause
            ]
            if not is_listed(claim) and token.kind == "word":
                beside = [t for t in beside if is_proper(t, self.reading)]
            if not self.reading.scope.novel(beside) - _stems_of_names((part,)):
                return True
        return False


def _stems_of_names(row: RowKey) -> set[str]:
    return {stem for part in row if isinstance(part, str) for stem in word_stems(name_words(part))}
