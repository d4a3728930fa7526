"""Whether another figure given for a row contradicts the right one, or only says more about the row."""

from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from grader_audit.cases import Value
from grader_audit.grading.checks.cell_claims import Cells, is_in_words, rows_of
from grader_audit.grading.checks.hedges import first_and_last, hedged_rival
from grader_audit.grading.checks.relevance import doubts, noun_agreement, weight
from grader_audit.grading.checks.slips import looks_mistyped
from grader_audit.grading.checks.values import agreement, closeness, fit, fits_plainly
from grader_audit.grading.checks.wording import (
    EXTREMES,
    SETTING_AGAINST,
    clause_of,
    dimension_of,
    ends_clause,
    has_name,
    index_at,
    is_listed,
    is_spelled,
    names_in,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.claims.labels import before_remark
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary.checking import ADVISING_WORDS, ANSWER_WORDS
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import COMPASS_WORDS

# How far a rival must outweigh a right figure that is itself in doubt.
MARGIN = 2.0
MAX_TOKENS, MAX_ROWS = 100, 12
# In tokens: how far after a gap its direction can stand.
_GAP_REACH = 8
# A figure of this many digits seldom equals a sum by chance.
_TELLING_DIGITS = 3
# How near the right value a rival must be: to count at all, in a list of results, when plainly worded, when
# less plainly, and to be that value with the other sign.
_REMOTE, _NEAR_IN_RESULT, _NEAR, _VERY_NEAR, _SAME_SIZE = 0.1, 0.2, 0.6, 0.8, 0.9999
# Words that make a figure a comparison or a summary, not a cell.
DERIVING: frozenset[Cue] = frozenset(("gap", "more", "less", "rest", "share", "running"))
_NEUTRAL: frozenset[Cue] = frozenset(("join", "pronoun", "about"))


class Cell(NamedTuple):
    reading: Reading
    column: Column
    expected: Value

    def weight(self, claim: Claim) -> float:
        return weight(claim, self.column, self.reading)

    def is_plain(self, claim: Claim) -> bool:
        return not (self._is_in_doubt(claim) or claim.novel or self._derives(claim))

    def contradiction(self, supporters: list[Claim], rivals: list[Claim], cells: Cells) -> Claim | None:
        rivals = [c for c in rivals if not (self._is_of_a_namesake(c) or self._is_something_else(c))]
        in_result = [claim for claim in rivals if cells.is_result(claim, self.column)]
        some = first_and_last(supporters)
        listed = next((claim for claim in in_result if self._is_listed_again(claim, some)), None)
        if found := listed or hedged_rival(supporters, rivals, self.column):
            return found
        right, best = supporters[0], max(map(self.weight, supporters))
        lines = {claim.line for claim in supporters}
        labels = {(claim.line, claim.name_token) for claim in supporters}
        for claim in rivals:
            if self._is_called_the_figure(claim) or self._is_told_as_a_row(claim, right, cells):
                return claim
            if all(self._has_the_heading(claim, supporter) for supporter in some):
                return claim
            if not self._may_be_the_cell(claim, right):
                continue
            is_plainer = not doubts(claim, self.column) and self.weight(claim) >= best + MARGIN
            if is_plainer and self._is_of_something_else(right) and self._closeness(claim) > _NEAR:
                return claim
            is_beside_it = (
                (claim.line, claim.name_token) in labels if claim.is_beside_name else claim.line in lines
            )
            is_apart = is_beside_it or claim.in_grid or cells.is_another_measure(claim, self.column)
            if (
                not is_apart
                and not _is_a_neighbours(claim, some, cells, self.column)
                and self._restates(claim, right)
            ):
                return claim
        return None

    def _is_of_something_else(self, right: Claim) -> bool:
        """Whether the right figure is given as a target, another period's, or a count of other things."""
        is_other_count = not is_listed(right) and noun_agreement(right, self.column, self.reading.key) < 0
        return bool(
            doubts(right, self.column) - {"base", "bracket", "bound"} or (is_other_count and right.novel)
        )

    def _has_the_heading(self, claim: Claim, right: Claim) -> bool:
        """Whether a table heads this figure as the key's column, and the right one as something else."""
        key, words = self.reading.key, self.column.stems
        if not (claim.in_grid and right.in_grid and claim.line == right.line) or is_in_words(claim):
            return False
        is_nearer = right.stems & key.topic < claim.stems & key.topic
        is_headed = words <= claim.stems and words - PLAIN_STEMS and is_nearer
        is_bare = self.is_plain(claim) and claim.cues <= key.cues and claim.passage is not right.passage
        is_other = right.novel or (right.cues & EXTREMES) - key.cues or self._is_in_doubt(right)
        return bool(is_headed and is_bare and is_other and fits_plainly(claim, self.column, key))

    def _is_of_a_namesake(self, claim: Claim) -> bool:
        """A bare "North", where the row is "Oslo North" and is given in full, may be a wider group."""
        name = claim.name_token
        is_last_word = name and name.names and name.text in str(name.names[0].value).lower().split()[1:]
        return bool(is_last_word and name and name.text in COMPASS_WORDS)

    def _is_something_else(self, claim: Claim) -> bool:
        """A level beside a column of changes, the total, or this cell plus or minus another."""
        expected, quantity, key = self.expected, claim.token.quantity, self.reading.key
        is_an_entry = is_listed(claim) and word_before(claim) != "="
        if not quantity or not isinstance(expected, Decimal) or is_an_entry:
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
        if self.column.additive and len(key.rows) <= MAX_ROWS:
            values = (row[self.column.name] for row in key.rows.values())
            worked.append(sum((value for value in values if isinstance(value, Decimal)), Decimal(0)))
        is_own_size = agreement(claim, self.column, -expected, self.reading) == "match"
        return (
            quantity.digits >= _TELLING_DIGITS
            and not is_own_size
            and any(agreement(claim, self.column, value, self.reading) == "match" for value in worked)
        )

    def _is_called_the_figure(self, claim: Claim) -> bool:
        """As in "In short, the figure for A is 3", however far that is from the right value."""
        before = claim.passage.tokens[: min(claim.index, MAX_TOKENS)]
        is_named = claim.name_token in before + claim.tail and says(before, ANSWER_WORDS)
        is_named = is_named and "conclusion" in cues_of(before) and not claim.in_grid
        is_whole = ends_clause(claim) and len(self.reading.in_passage(claim.passage)) == 1
        is_of_column = not self.column.has_siblings and fit(claim, self.column, self.reading.key)
        return bool(is_named and is_whole and is_of_column and self.is_plain(claim))

    def _is_told_as_a_row(self, claim: Claim, right: Claim, cells: Cells) -> bool:
        """As in "A has 5, B has 7 and B has 6": a name and a figure and no more, among rows told so."""
        passage, key = claim.passage, self.reading.key
        is_alike = claim.token.kind == right.token.kind and dimension_of(claim.token) == dimension_of(
            right.token
        )
        if self.column.has_siblings or is_listed(claim) or not is_alike:
            return False
        if claim.paired and right.paired and passage is right.passage:
            return claim.name_token is not right.name_token and not claim.flags - right.flags
        own = clause_of(claim.token, claim.lead) + claim.tail
        is_bare = (
            claim.flags <= right.flags | {"bracket"}
            and claim.is_beside_name
            and claim.name_token is not right.name_token
            and len(rows_of(claim.names, key)) == len(names_in(own) or [None]) == 1
            and stems_of(t for t in own if not t.names) <= PLAIN_STEMS
            and cues_of(own) <= _NEUTRAL | right.cues
            and not any(token.text.startswith(("last", "next")) for token in own)
            and not self.reading.scope.novel(passage.tokens[:MAX_TOKENS])
            and (not is_spelled(claim.token) or is_spelled(right.token))
        )
        if not is_bare or cells.is_another_measure(claim, self.column):
            return False
        return cells.right_in[passage.block.group] >= min(2, len(key.rows) - 1) > 0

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
        # In a list of one row's details, another label is another quantity.
        is_detail = not claim.name_token and claim.novel - supporters[0].novel
        is_alike = claim.in_grid or (
            len(claim.novel) < 2 and not is_detail and self._closeness(claim) > _NEAR_IN_RESULT
        )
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
        if self._is_shared(claim) or not _is_said_of_its_row(claim) or _is_qualified(claim):
            return False
        column, key = self.column, self.reading.key
        nearness = self._closeness(claim)
        if isinstance(self.expected, Decimal) and nearness > _SAME_SIZE and len(claim.novel) < 2:
            return True
        # "The main concern, with 5 outages" has its strange word in another clause.
        own = clause_of(claim.token, claim.lead) + claim.tail
        is_counted = noun_agreement(claim, column, key) > 0 and not self.reading.scope.novel(
            before_remark(own)
        )
        if not (self.is_plain(claim) or (is_counted and nearness > _VERY_NEAR)) or nearness <= _NEAR:
            return False
        if claim.is_part_of and "share" not in column.cues and not column.stems & claim.stems:
            return False
        # Being near is no evidence by itself: it must be worded as the measure, a summary or a standing.
        passage = claim.passage
        is_summing_up = passage.cues & EXTREMES or "conclusion" in cues_of(passage.tokens[:2])
        is_worded = claim.stems & key.topic or claim.cues & key.cues - {"join"} or is_summing_up
        return bool(is_worded or claim.token.names)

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


def _is_said_of_its_row(claim: Claim) -> bool:
    """Whether the name is its subject, and not one left over from another statement or compared with."""
    name, tokens = claim.name_token, claim.passage.tokens
    if name is None:
        return True
    start, end = sorted((index_at(name.start, claim.passage), claim.index))
    before = tokens[max(0, index_at(name.start, claim.passage) - 2) : index_at(name.start, claim.passage)]
    is_compared = cues_of(before) & (SETTING_AGAINST | {"over", "under"})
    between = tokens[start : min(end, start + MAX_TOKENS)]
    return claim.is_beside_name and not is_compared and not says(between, (";",))


def _is_qualified(claim: Claim) -> bool:
    """Whether it is a rate, a part, a suggestion or a gap: "5 a day", "5 of the 20", "5, or 2%, above"."""
    tokens = claim.passage.tokens
    after = tokens[claim.index + 1 : claim.index + _GAP_REACH]
    is_gap = says(after[:2], ("or",)) and cues_of(after) & COMPARING
    is_part = claim.is_part_of and has_quantity(after[:3])
    own = clause_of(claim.token, claim.lead)
    is_rate = cues_of(claim.tail[:2]) & {"each", "rate"} and len(names_in(tokens[:MAX_TOKENS])) < 2
    return bool(is_gap or is_part or is_rate or "none" in cues_of(own) or says(claim.lead, ADVISING_WORDS))


def _is_a_neighbours(claim: Claim, supporters: list[Claim], cells: Cells, column: Column) -> bool:
    """The 7 of "B led, 7 to A's 5": another row's cell, in a sentence that also has this row's right."""
    return any(right.passage is claim.passage for right in supporters) and cells.is_a_cell(claim, column)
