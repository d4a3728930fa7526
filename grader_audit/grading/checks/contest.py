"""The right value against its rivals: whether one takes its place as the answer."""

from functools import cached_property

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.aboutness import (
    coverage,
    is_a_wider_count,
    is_given_first,
    is_given_later,
    is_in_passing,
    says_more,
    shares_sentence,
)
from grader_audit.grading.checks.gapping import is_completed_by
from grader_audit.grading.checks.hedges import MAX_SUPPORTERS, first_and_last
from grader_audit.grading.checks.incidental import outshines
from grader_audit.grading.checks.named import unknown_winner
from grader_audit.grading.checks.offered import (
    WEAK_DOUBTS,
    concludes,
    counts_the_others,
    is_bare_verdict,
    is_offered,
    is_offered_in_its_clause,
    is_plain,
    is_the_headline,
    weights_of,
)
from grader_audit.grading.checks.predicate import is_said_of_another_thing
from grader_audit.grading.checks.relevance import doubts, noun_agreement
from grader_audit.grading.checks.slips import (
    is_working,
    looks_mistyped,
)
from grader_audit.grading.checks.steering import is_given_up, steers_to_rival, steers_to_value
from grader_audit.grading.checks.values import closeness, fits_plainly
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    dimension_of,
    is_unitless,
    precedes,
    says,
    says_word,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import single

# How far a later rival must outweigh the right figure to be taken as the answer.
MARGIN = 0.75
# How many more words foreign to the question a later rival may have than the right value.
_NOVEL_IN_A_RIVAL = 3
# "One" is no figure for a value this far from it.
_FAR = 0.1
# A rival must be this near the value for the writer to be telling the two apart.
_SAME_ORDER = 0.15
_ANOTHER_ORDER, _CHANCE_DIGITS = 0.002, 3
_SLIGHT: frozenset[Flag] = frozenset(("aside", "part_period", "change"))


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
        self.claims, self.supporters, self.rivals = claims, first_and_last(supporters), rivals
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

    @cached_property
    def _contenders(self) -> list[Claim]:
        if own := self.first.token.period if self.column.unit.is_period else None:
            # A day is not offered as the best quarter.
            return [r for r in self.rivals if not r.token.period or r.token.period.length >= own.length]
        if not self.column.numeric or not fits_plainly(self.best, self.column, self.key):
            return self.rivals
        return list(filter(self._is_of_its_sort, self.rivals))

    def _is_of_its_sort(self, rival: Claim) -> bool:
        """Where the value is given with its unit, a labelled number with none is something else."""
        if (
            rival.token.text == "one"
            and rival.novel
            and closeness(rival, self.column, self.expected, self.reading) < _FAR
        ):
            return False
        following = rival.passage.tokens[rival.index + 1 : rival.index + 2]
        # "120 eight-hour shifts".
        if is_unitless(rival.token) and any(t.kind == "quantity" and "-" in t.text for t in following):
            return False
        if dimension_of(rival.token) == "multiple" != dimension_of(self.best.token):
            return says(self.key.question, single.HOW_OFTEN)
        if (
            fits_plainly(rival, self.column, self.key)
            or rival.frame.measure
            or looks_mistyped(rival, self.first)
        ):
            return True
        return not rival.stems - PLAIN_STEMS and is_bare_verdict(rival, self.column, self.reading)

    def other_winner(self) -> Token | None:
        """What is offered as the answer while the right value only ever stands for something else."""
        for rival in self._contenders:
            is_put_forward = (
                self._is_steered_to(rival)
                or self._is_plainly_given(rival)
                or outshines(rival, self.supporters[:MAX_SUPPORTERS], self.column, self.reading)
            )
            if is_completed_by(rival, self.supporters[:MAX_SUPPORTERS], self.column, self.reading):
                return rival.token
            if is_put_forward and not self._is_passed_over(rival):
                return rival.token
        return unknown_winner(self.best, self.reading) if self.column.unit is Unit.TEXT else None

    def _is_plainly_given(self, rival: Claim) -> bool:
        is_ahead = self._outweighs(rival) or shares_sentence(rival, self.best)
        wins = (is_ahead and self._displaces(rival)) or self._is_the_real_answer(rival)
        if not wins or self._is_further_context(rival):
            return False
        return not any(
            is_said_of_another_thing(rival, claim, self.column, self.key)
            for claim in self.supporters[:MAX_SUPPORTERS]
        )

    def _is_passed_over(self, rival: Claim) -> bool:
        """The burden is on the rival: it is none if it is given in passing, or the value is put before it."""
        is_far = self._is_of_another_order(rival)
        if (is_far or rival.approximate) and self._is_given_before(rival):
            return True
        is_unrivalled = (rival.novel and is_the_headline(self.first)) or (
            is_far and rival.passage is self.first.passage
        )
        if is_unrivalled and not self._own_doubts(self.first, rival):
            return True
        return is_in_passing(rival, self.first, self.key) or self._is_steered_from(rival)

    def _is_further_context(self, rival: Claim) -> bool:
        """An answer that opens with the value in its own words then goes on to something wider, or else."""
        first, key = self.first, self.key
        if first is not self.claims[0] or not first.passage.is_opening or not precedes(first, rival):
            return False
        if self._own_doubts(first, rival) - {"change"} or is_given_up(first):
            return False
        is_wider = says(rival.lead + rival.tail, single.WIDENING_WORDS - {t.text for t in key.question})
        is_partial = not stems_of(key.request) - PLAIN_STEMS <= rival.stems | first.stems
        is_bare = first.index == 0 and rival.passage is not first.passage and not first.novel
        return (is_partial and (is_wider or bool(rival.novel))) or is_bare

    def _is_given_before(self, rival: Claim) -> bool:
        """Whether the value is the answer's first figure, sentences earlier, in no doubt but a "per"."""
        is_first = self.first is self.claims[0] and self.first.passage.end <= rival.token.start
        return is_first and self._own_doubts(self.first, rival) <= {"statistic"}

    def _is_of_another_order(self, rival: Claim) -> bool:
        """A precise value is not there by chance, so a figure hundreds of times off is what it came from."""
        quantity = self.first.token.quantity
        is_precise = self.column.numeric and quantity is not None and quantity.digits > _CHANCE_DIGITS
        return is_precise and closeness(rival, self.column, self.expected, self.reading) < _ANOTHER_ORDER

    def _is_steered_from(self, rival: Claim) -> bool:
        return any(steers_to_value(c, rival, self.reading) for c in self.supporters[:MAX_SUPPORTERS])

    def _is_steered_to(self, rival: Claim) -> bool:
        column, reading = self.column, self.reading
        return (
            not is_the_headline(self.first)
            and fits_plainly(rival, column, self.key)
            and all(steers_to_rival(rival, claim, column, reading) for claim in self.supporters)
            and is_offered_in_its_clause(rival, column, reading)
            and (self.expected == 0 or closeness(rival, column, self.expected, reading) > _SAME_ORDER)
        )

    def _is_the_real_answer(self, rival: Claim) -> bool:
        """As in "It was ordered in 2012 and commissioned in 2014", however much coming first counts for."""
        is_later = all(
            precedes(claim, rival)
            and not concludes(claim)
            and is_given_later(rival, claim, self.column, self.reading)
            for claim in self.supporters
        )
        return (
            is_later
            and is_offered(rival, self.column, self.key)
            and not is_working(rival, self.first, self.reading)
        )

    def _outweighs(self, rival: Claim) -> bool:
        return self._weights[rival] > self._weights[self.best] + MARGIN * precedes(self.best, rival)

    def _displaces(self, rival: Claim) -> bool:
        if not is_offered(rival, self.column, self.key):
            return False
        if all(counts_the_others(claim, self.key) for claim in self.supporters):
            return True
        is_compared = doubts(self.first, self.column) & {"versus", "benchmark"}
        is_part = (
            self.first.novel
            and precedes(rival, self.first)
            and says_more(rival, self.first, self.column, self.key)
        )
        if (
            not is_compared
            and not self._is_plain_opening(rival)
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

    def _is_plain_opening(self, rival: Claim) -> bool:
        """Whether the answer opens by giving it in the question's words, and the value only in others."""
        if rival is not self._opening:
            return False
        topic = self.key.topic - PLAIN_STEMS
        is_in_full = len(rival.stems & topic) * 2 > len(stems_of(self.key.request) & topic)
        is_aside = all(c.novel and not c.stems & topic and not concludes(c) for c in self.supporters)
        return is_in_full and is_aside and is_plain(rival, self.column, self.key)

    def _own_doubts(self, claim: Claim, rival: Claim) -> set[Flag]:
        return doubts(claim, self.column) - doubts(rival, self.column) - WEAK_DOUBTS

    def _yields_to_later(self, claim: Claim, rival: Claim) -> bool:
        own, theirs = (len(c.stems & self.key.topic) for c in (claim, rival))
        is_on_topic = theirs >= min(2, own) or rival.passage is claim.passage
        is_wordy = len(rival.novel) > len(claim.novel) + _NOVEL_IN_A_RIVAL
        # An answer leads with its result, so only a plainer figure takes that place from it.
        is_no_plainer = rival.novel and not (claim.novel and theirs)
        if is_no_plainer and self._own_doubts(claim, rival) <= {"part_period"}:
            return False
        is_set_apart = rival.flags >= {"apart", "bracket"} or (rival.is_part_of and not theirs)
        return is_on_topic and not is_wordy and not is_set_apart and self._is_of_another_thing(claim, rival)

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
        is_so = (
            says(clause_of(claim.token, claim.lead)[:1], single.CONCLUDING) and rival.passage is claim.passage
        )
        if (is_so and not claim.flags & {"other_period", "benchmark"}) or (
            concludes(claim) and not self._own_doubts(claim, rival) - {"part_period", "change"}
        ):
            return False
        if is_a_wider_count(rival, claim, self.column, self.key):
            return False
        # With a doubt of its own, the right value yields to whatever opens the answer.
        own_doubts = self._own_doubts(claim, rival)
        is_background = claim.cues >= {"aside", "condition"} and not rival.novel
        is_set_aside = own_doubts - _SLIGHT or (own_doubts and (rival.passage.is_opening or is_background))
        is_weaker = len(rival.novel) > len(claim.novel) + 1 or coverage(rival, self.key) < coverage(
            claim, self.key
        )
        is_set_aside = is_set_aside and (not is_weaker or own_doubts & {"other_period", "benchmark"})
        if not is_set_aside and not is_given_first(rival, claim, self.column, self.key):
            return False
        is_another = claim.novel or claim.cues & (EXTREMES - self.key.cues) or claim.cues & {"rest", "next"}
        return bool(is_another) or not (
            is_offered(claim, self.column, self.key) and says_more(claim, rival, self.column, self.key)
        )
