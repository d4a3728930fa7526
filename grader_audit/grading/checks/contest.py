"""The right value against its rivals: whether one takes its place, or stands as a second answer."""

from functools import cached_property

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.hedges import hedged_rival
from grader_audit.grading.checks.named import unknown_winner
from grader_audit.grading.checks.offered import (
    WEAK_DOUBTS,
    concludes,
    is_bare_verdict,
    is_offered,
    is_plain,
    weights_of,
)
from grader_audit.grading.checks.relevance import doubts, noun_agreement
from grader_audit.grading.checks.slips import is_working, looks_mistyped
from grader_audit.grading.checks.values import closeness, fits_plainly
from grader_audit.grading.checks.wording import EXTREMES, is_listed, precedes, says_word
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token

# How far a later rival must outweigh the right figure to be taken as the answer.
MARGIN = 0.75
# How near the right value a rival must be to be a second version of it, with a label and without.
_NEAR, _NEAR_IF_BARE = 0.6, 0.05
# How many words foreign to the question a mistyped figure may have, and how many more a rival than
# the answer.
_NOVEL_IN_A_SLIP, _NOVEL_IN_A_RIVAL = 2, 3


class Contest:
    def __init__(
        self,
        reading: Reading,
        column: Column,
        expected: Value,
        claims: list[Claim],
        supporters: list[Claim],
        rivals: list[Claim],
    ) -> None:
        self.reading, self.key, self.column, self.expected = reading, reading.key, column, expected
        self.claims, self.supporters, self.rivals = claims, supporters, rivals
        self.first = supporters[0]
        self.best = max(supporters, key=self._weights.__getitem__) if len(supporters) > 1 else self.first

    @cached_property
    def _weights(self) -> dict[Claim, float]:
        return weights_of(self.claims, self.column, self.reading)

    @cached_property
    def _opening(self) -> Claim | None:
        """The first figure of the column's sort that is not in doubt."""
        alike = (claim for claim in self.reading.claims if fits_plainly(claim, self.column, self.key))
        return next((claim for claim in alike if not doubts(claim, self.column) - WEAK_DOUBTS), None)

    def other_winner(self) -> Token | None:
        """What is offered as the answer while the right value only ever stands for something else."""
        for rival in self.rivals:
            if (self._outweighs(rival) or _shares_sentence(rival, self.best)) and self._displaces(rival):
                return rival.token
        return unknown_winner(self.best, self.reading) if self.column.unit is Unit.TEXT else None

    def second_answer(self) -> Claim | None:
        if not self.rivals:
            return None
        hedge = hedged_rival(self.supporters, self.rivals, self.column)
        return hedge or next(filter(self._restates, self.rivals), None)

    def _outweighs(self, rival: Claim) -> bool:
        return self._weights[rival] > self._weights[self.best] + MARGIN * precedes(self.best, rival)

    def _displaces(self, rival: Claim) -> bool:
        if not is_offered(rival, self.column, self.key):
            return False
        is_compared = doubts(self.first, self.column) & {"versus", "benchmark"}
        is_part = self.first.novel and precedes(rival, self.first) and self._says_more(rival, self.first)
        if (
            not is_compared
            and not (is_part and "total" in rival.cues)
            and is_working(rival, self.first, self.reading, must_be_shown=True)
        ):
            return False
        return all(
            self._yields_to_later(claim, rival)
            if precedes(claim, rival)
            else self._yields_to_earlier(claim, rival)
            for claim in self.supporters
        )

    def _own_doubts(self, claim: Claim, rival: Claim) -> set[Flag]:
        return doubts(claim, self.column) - doubts(rival, self.column) - WEAK_DOUBTS

    def _yields_to_later(self, claim: Claim, rival: Claim) -> bool:
        own, theirs = (len(c.stems & self.key.topic) for c in (claim, rival))
        is_on_topic = theirs >= min(2, own) or rival.passage is claim.passage
        is_wordy = len(rival.novel) > len(claim.novel) + _NOVEL_IN_A_RIVAL
        return is_on_topic and not is_wordy and self._is_of_another_thing(claim, rival)

    def _is_of_another_thing(self, claim: Claim, rival: Claim) -> bool:
        topic = self.key.topic
        # "The forecast was 5, but actually 4."
        if claim.novel and rival.passage is claim.passage and says_word(rival.lead, "actually"):
            return True
        is_off_topic = claim.novel and not claim.stems & topic
        if (
            self.column.unit is Unit.TEXT
            and is_off_topic
            and len(rival.stems & topic) > 1
            and not rival.novel
        ):
            return True
        is_typical = any(token.text.startswith("typical") for token in claim.lead)
        if self._own_doubts(claim, rival) - ({"statistic"} if is_typical else set()):
            return True
        own_noun, their_noun = (noun_agreement(c, self.column, self.key) for c in (claim, rival))
        return own_noun < 0 < their_noun + bool(rival.stems & topic)

    def _yields_to_earlier(self, claim: Claim, rival: Claim) -> bool:
        if concludes(claim) and not self._own_doubts(claim, rival) - {"part_period", "change"}:
            return False
        is_another = claim.novel or claim.cues & (EXTREMES - self.key.cues) or claim.cues & {"rest", "next"}
        return bool(is_another) or not (
            is_offered(claim, self.column, self.key) and self._says_more(claim, rival)
        )

    def _says_more(self, claim: Claim, rival: Claim) -> bool:
        """Whether only it has some word of the question: the "late" of "1,205 orders, 20 late"."""
        own, theirs = ((c.stems & self.key.topic) - PLAIN_STEMS for c in (claim, rival))
        return bool(own - theirs) or (own == theirs and self.column.unit is not Unit.TEXT)

    def _restates(self, rival: Claim) -> bool:
        """Whether a different value is given in the question's own words, as the answer again."""
        key, column = self.key, self.column
        if column.unit is Unit.TEXT:
            is_called_winner = bool(rival.cues & key.cues & EXTREMES and rival.stems & key.topic)
            return is_plain(rival, column, key) and (
                is_called_winner or is_bare_verdict(rival, column, self.reading)
            )
        is_mistyped = looks_mistyped(rival, self.first)
        is_terse_slip = is_mistyped and len(rival.novel) <= _NOVEL_IN_A_SLIP
        if is_terse_slip and self._is_headline(rival):
            is_apart = rival.passage is not self.first.passage or self.first.token.depth > 0
            return is_apart and "rest" not in rival.cues
        if not (is_plain(rival, column, key, self.first) or (is_terse_slip and not doubts(rival, column))):
            return False
        is_derived = (rival.cues - key.cues) & {"up", "down", "share", "not"} and not column.signed
        if is_derived or is_working(rival, self.first, self.reading):
            return False
        nearness = closeness(rival, column, self.expected, self.reading)
        if is_bare_verdict(rival, column, self.reading):
            return nearness > _NEAR_IF_BARE or self.expected == 0
        return nearness > _NEAR and self._is_labelled_alike(rival, is_mistyped)

    def _is_headline(self, rival: Claim) -> bool:
        return rival is self._opening and not is_listed(rival) and not precedes(self.first, rival)

    def _is_labelled_alike(self, rival: Claim, is_mistyped: bool) -> bool:
        own, right = (claim.stems & self.key.topic for claim in (rival, self.first))
        if not self.column.numeric:
            return own >= right and len(own) > 1 and rival.passage is not self.first.passage
        is_named = (
            len(own) > 1
            or own & (self.column.stems | self.key.counted)
            or rival.cues & {"total", "conclusion"}
        )
        is_part = rival.is_part_of and self.column.unit is Unit.COUNT
        return bool(is_named) and not is_part and (is_mistyped or len(own) * 2 >= len(right))


def _shares_sentence(rival: Claim, right: Claim) -> bool:
    """As in "We opened with 5 and ended with 4", where the second figure leans on the first one's words."""
    if rival.passage is not right.passage or rival.novel:
        return False
    return (
        bool(right.novel and rival.token.names)
        or "contrast" in right.flags
        or says_word(rival.lead, "actually")
    )
