"""Whether another figure given for a row contradicts the right one, or only says more about the row."""

from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from grader_audit.cases import Value
from grader_audit.grading.checks.cell_claims import is_in_words
from grader_audit.grading.checks.hedges import hedged_rival
from grader_audit.grading.checks.relevance import doubts, noun_agreement, weight
from grader_audit.grading.checks.slips import looks_mistyped
from grader_audit.grading.checks.values import agreement, closeness, fit, fits_plainly
from grader_audit.grading.checks.wording import ends_clause, has_name, is_listed, names_in, says, word_before
from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import cues_of
from grader_audit.grading.vocabulary.checking import ANSWER_WORDS
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import COMPASS_WORDS

# How far a rival must outweigh a right figure that is itself in doubt.
MARGIN = 2.0
MAX_TOKENS, MAX_ROWS = 100, 12
# A figure of this many digits seldom equals a sum by chance.
_TELLING_DIGITS = 3
# How near the right value a rival must be: to count at all, in a list of results, when plainly worded, and to
# pass for a slip.
_REMOTE, _NEAR_IN_RESULT, _NEAR, _VERY_NEAR = 0.1, 0.2, 0.6, 0.8
# Words that make a figure a comparison or a summary, not a cell.
DERIVING: frozenset[Cue] = frozenset(("gap", "more", "less", "rest", "share", "running"))


class Cell(NamedTuple):
    reading: Reading
    column: Column
    expected: Value

    def weight(self, claim: Claim) -> float:
        return weight(claim, self.column, self.reading)

    def is_plain(self, claim: Claim) -> bool:
        return not (self._is_in_doubt(claim) or claim.novel or self._derives(claim))

    def contradiction(
        self, supporters: list[Claim], rivals: list[Claim], in_result: list[Claim]
    ) -> Claim | None:
        rivals = [
            claim
            for claim in rivals
            if not (
                self._is_of_a_namesake(claim) or (not is_listed(claim) and self._is_something_else(claim))
            )
        ]
        in_result = [claim for claim in in_result if claim in rivals]
        listed = next((claim for claim in in_result if self._is_listed_again(claim, supporters)), None)
        if found := listed or hedged_rival(supporters, rivals, self.column):
            return found
        right, best = supporters[0], max(map(self.weight, supporters))
        lines = {claim.line for claim in supporters}
        labels = {(claim.line, claim.name_token) for claim in supporters}
        for claim in rivals:
            if self._is_called_the_figure(claim):
                return claim
            if not self._may_be_the_cell(claim, right):
                continue
            if right.flags and not doubts(claim, self.column) and self.weight(claim) > best + MARGIN:
                return claim
            is_beside_it = (
                (claim.line, claim.name_token) in labels if claim.is_beside_name else claim.line in lines
            )
            if not is_beside_it and not claim.in_grid and self._restates(claim, right):
                return claim
        return None

    def _is_of_a_namesake(self, claim: Claim) -> bool:
        """A bare "North", where the row is "Oslo North" and is given in full, may be a wider group."""
        name = claim.name_token
        is_last_word = name and name.names and name.text in str(name.names[0].value).lower().split()[1:]
        return bool(is_last_word and name and name.text in COMPASS_WORDS)

    def _is_something_else(self, claim: Claim) -> bool:
        """A level beside a column of changes, or the sum or difference of this cell and another."""
        expected, quantity, key = self.expected, claim.token.quantity, self.reading.key
        if not quantity or not isinstance(expected, Decimal):
            return False
        if (
            expected < 0
            and not (quantity.sign or quantity.bracketed or claim.direction_is_close)
            and word_before(claim) == "at"
        ):
            return True
        cells = (row[self.column.name] for row in islice(key.rows.values(), MAX_ROWS))
        others = [cell for cell in cells if isinstance(cell, Decimal) and cell and cell != expected]
        # The same row's other columns too: "236 places went unused".
        own = next(
            (row for row in islice(key.rows.values(), MAX_ROWS) if row[self.column.name] == expected), {}
        )
        others += [
            cell
            for column in key.columns
            if column is not self.column and isinstance(cell := own.get(column.name), Decimal)
        ]
        worked = [sign * (expected + way * other) for other in others for way in (1, -1) for sign in (1, -1)]
        is_own_size = agreement(claim, self.column, -expected, self.reading) == "match"
        return (
            quantity.digits >= _TELLING_DIGITS
            and not is_own_size
            and any(agreement(claim, self.column, value, self.reading) == "match" for value in worked)
        )

    def _is_called_the_figure(self, claim: Claim) -> bool:
        """As in "In short, the figure for A is 3", however far that is from the right value."""
        is_named = claim.is_beside_name and says(claim.lead, ANSWER_WORDS) and "conclusion" in claim.cues
        is_whole = ends_clause(claim) and len(self.reading.in_passage(claim.passage)) == 1
        is_of_column = not self.column.has_siblings and fit(claim, self.column, self.reading.key)
        return bool(is_named and is_whole and is_of_column and self.is_plain(claim))

    def _closeness(self, claim: Claim) -> float:
        return closeness(claim, self.column, self.expected, self.reading)

    def _is_in_doubt(self, claim: Claim) -> bool:
        # A column of changes has the period before built in.
        return bool(
            doubts(claim, self.column) - ({"bracket", "earlier"} if self.column.mixed else {"bracket"})
        )

    def _derives(self, claim: Claim) -> bool:
        """Whether it is worded as a comparison or a count of something else."""
        key, column = self.reading.key, self.column
        if cues_of(claim.tail[:3]) & {"better", "worse"} or noun_agreement(claim, column, key) < 0:
            return True
        if column.signed:
            return bool(cues_of(claim.tail[:2]) & {"more", "less"}) and has_name(claim.tail)
        if (claim.cues - key.cues - {"share"}) & DERIVING or word_before(claim) == "by":
            return True
        is_asked = bool(column.cues & COMPARING) or claim.cues & COMPARING <= key.cues - {"gap"}
        return claim.is_distance and not is_asked

    def _is_listed_again(self, claim: Claim, supporters: list[Claim]) -> bool:
        """Whether a listing of the result gives the row this other value."""
        if claim.flags - supporters[0].flags - {"bracket"} or self._derives(claim):
            return False
        is_alike = claim.in_grid or (len(claim.novel) < 2 and self._closeness(claim) > _NEAR_IN_RESULT)
        return is_alike and any(s.series != claim.series or s.line != claim.line for s in supporters)

    def _may_be_the_cell(self, claim: Claim, right: Claim) -> bool:
        nearness = self._closeness(claim)
        if is_in_words(claim) or nearness < _REMOTE or _is_anothers(claim):
            return False
        is_bare_end = ends_clause(claim) and claim.is_beside_name and nearness > _NEAR
        if not (fits_plainly(claim, self.column, self.reading.key) or claim.in_grid or is_bare_end):
            return False
        return not self._derives(claim) or (not claim.is_distance and looks_mistyped(claim, right))

    def _restates(self, claim: Claim, right: Claim) -> bool:
        if self._is_in_doubt(claim):
            return False
        if (
            looks_mistyped(claim, right)
            and len(claim.novel) < 3
            and (claim.is_beside_name or not self._is_shared(claim))
        ):
            return True
        if self._is_shared(claim):
            return False
        nearness, column = self._closeness(claim), self.column
        if len(claim.stems & self.reading.key.topic) > 1 and len(claim.novel) < 2 and nearness > _VERY_NEAR:
            return True
        is_of_other = claim.is_part_of and "share" not in column.cues and not column.stems & claim.stems
        return self.is_plain(claim) and not is_of_other and nearness > _NEAR

    def _is_shared(self, claim: Claim) -> bool:
        """Whether it may be of several rows together: "A and B total 9"."""
        if len(names_in(claim.passage.tokens[:MAX_TOKENS])) <= len(self.reading.key.key_columns):
            return False
        return (
            "total" in claim.passage.cues
            or not claim.name_token
            or claim.name_token.depth > claim.token.depth
        )


def _is_anothers(claim: Claim) -> bool:
    """As in "that shop's 5", which is of something named before."""
    pointer, owner = [None, None, *claim.lead[-2:]][-2:]
    return bool(pointer and owner and pointer.text == "that" and owner.is_possessive and not owner.names)
