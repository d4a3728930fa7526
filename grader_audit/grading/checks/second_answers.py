"""Whether a rival that does not take the right value's place still stands beside it as a second answer."""

from grader_audit.cases import Unit
from grader_audit.grading.checks.aboutness import coverage, is_a_wider_count, is_of_others
from grader_audit.grading.checks.contest import Contest
from grader_audit.grading.checks.hedges import MAX_RIVALS, MAX_SUPPORTERS, hedged_rival, next_clause
from grader_audit.grading.checks.named import REACH
from grader_audit.grading.checks.offered import (
    concludes,
    is_bare_verdict,
    is_plain,
)
from grader_audit.grading.checks.predicate import has_predicate, predicate
from grader_audit.grading.checks.relevance import counted_noun, doubts, noun_agreement
from grader_audit.grading.checks.slips import (
    counts_them_all,
    is_in_a_wrong_unit,
    is_miscopied,
    is_out_of_scale,
    is_taken_as_given,
    is_working,
    looks_mistyped,
)
from grader_audit.grading.checks.steering import is_given_up
from grader_audit.grading.checks.values import closeness, fit
from grader_audit.grading.checks.versions import is_another_version, names_another_in_summary
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    dimension_of,
    is_listed,
    precedes,
    quantity_of,
    says,
)
from grader_audit.grading.checks.zeros import gives_some
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.mentions.periods import YEAR
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.cues import Cue

# How near the right value a rival must be to be a second version of it: with a label like its own, with
# one that has more of the question's words, and with none.
_NEAR, _NEAR_IF_FULLER, _NEAR_IF_BARE = 0.7, 0.6, 0.05
# How many words foreign to the question a mistyped figure may have.
_NOVEL_IN_A_SLIP = 2
_ITS_NAMES = stems(single.ITS_NAMES)
_BARE: frozenset[Cue] = frozenset(("conclusion", "pronoun", "about"))


class SecondAnswers(Contest):
    def second_answer(self) -> Claim | None:
        if not self.rivals:
            return None
        hedge = hedged_rival(self.supporters, self.rivals, self.column)
        return hedge or next(filter(self._restates, self._contenders), None)

    def _restates(self, rival: Claim) -> bool:
        """Whether a different value is given as the answer again."""
        if any(_is_the_text_of(letter, rival) for letter in self.supporters[:MAX_SUPPORTERS]):
            return True
        if is_of_others(rival, self.key) or self._is_in_another_year(rival) or _is_taken_back(rival):
            return False
        if self._is_stated_outright(rival) and any(
            map(self._is_stated_outright, self.supporters[:MAX_SUPPORTERS])
        ):
            return True
        if self._is_called_the_lot(rival) or self._shares_the_place(rival):
            return True
        if self._is_called_winner(rival) or self._is_another_version(rival):
            return True
        if self.column.unit is Unit.TEXT:
            return is_plain(rival, self.column, self.key) and is_bare_verdict(
                rival, self.column, self.reading
            )
        is_explained = rival.novel and says(next_clause(rival), single.EXPLAINING)
        if is_explained or self._leads_up_to_it(rival) or self._dates_another_event(rival):
            return False
        return self._is_garbled(rival) or self._is_a_false_bound(rival) or self._is_worded_alike(rival)

    def _is_stated_outright(self, claim: Claim) -> bool:
        """As in "The answer is 5": a paragraph or table of its own, with no word to make it another thing."""
        passage, key = claim.passage, self.key
        if self.column.has_siblings or claim.flags or passage.previous or passage.is_heading:
            return False
        words = claim.lead + claim.tail + [token for title in passage.above[:1] for token in title.tokens]
        others = (c for c in self.reading.claims[:MAX_RIVALS] if c.passage.block.group == passage.block.group)
        is_alike = claim.token.kind == self.first.token.kind and fit(claim, self.column, key)
        return (
            bool(is_alike)
            and dimension_of(claim.token) == dimension_of(self.first.token)
            and list(others) == [claim]
            and stems_of(t for t in words if not t.cues) <= PLAIN_STEMS | self.column.stems
            and cues_of(words) <= _BARE | self.column.cues
        )

    def _is_another_version(self, rival: Claim) -> bool:
        if not self.column.numeric:
            return names_another_in_summary(rival, self.supporters, self.reading)
        if self.expected == 0 and gives_some(rival, self.column, self.reading):
            return True
        mentions = [claim for claim in self.supporters[:MAX_SUPPORTERS] if claim.token.kind == "quantity"]
        if not mentions or rival.token.kind != "quantity":
            return False
        is_near = closeness(rival, self.column, self.expected, self.reading) > _NEAR_IF_FULLER
        return (
            (is_near or self.expected == 0)
            and is_another_version(rival, mentions, self.column, self.reading)
            and not is_working(rival, self.first, self.reading, must_be_shown=True)
        )

    def _leads_up_to_it(self, rival: Claim) -> bool:
        """Whether it comes first only as context: a wider count, another thing, or a figure given up."""
        key = self.key
        is_off_topic = bool(rival.novel) and coverage(rival, key) == 0 < coverage(self.first, key)
        return precedes(rival, self.first) and (
            is_off_topic
            or says(self.first.lead[-1:], single.LEAVING)
            or self._has_a_verb_of_its_own(rival)
            or is_a_wider_count(rival, self.first, self.column, key)
            or self._is_steered_from(rival)
        )

    def _has_a_verb_of_its_own(self, rival: Claim) -> bool:
        """As in "We received 265 and shipped 240", where the question asks how many were shipped."""
        is_paired = rival.passage is self.first.passage and has_predicate(self.first, self.key)
        has_another = any(t.text.endswith("ed") and self.key.topic.isdisjoint(t.stems) for t in rival.lead)
        return is_paired and has_another and not has_predicate(rival, self.key)

    def _dates_another_event(self, rival: Claim) -> bool:
        """As in "The policy was taken out in May", where the question asks when it lapses."""
        key = self.key
        is_of_the_subject = self.column.unit.is_period and predicate(key) and coverage(rival, key)
        return bool(is_of_the_subject) and not has_predicate(rival, key)

    def _is_called_the_lot(self, rival: Claim) -> bool:
        """As in "All 28 of those complaints", after 26 were given."""
        return (
            counts_them_all(rival, self.reading)
            and precedes(self.first, rival)
            and (self.expected == 0 or closeness(rival, self.column, self.expected, self.reading) > _NEAR)
        )

    def _shares_the_place(self, rival: Claim) -> bool:
        """As in "Ann and Bo.", where the right name is never given without the other."""
        return self.column.unit is Unit.TEXT and all(
            claim.passage is rival.passage
            and abs(claim.index - rival.index) == 2
            and rival.passage.tokens[(claim.index + rival.index) // 2].text in ("and", "&")
            and len(self.reading.in_passage(rival.passage)) == 2
            for claim in self.supporters
        )

    def _is_in_another_year(self, rival: Claim) -> bool:
        """The quarter of "In 2024, Q2 was the highest", where the question is about 2025."""
        if self.column.unit not in (Unit.MONTH, Unit.QUARTER):
            return False
        asked = {token.period.year for token in (*self.key.question, self.first.token) if token.period} - {
            None
        }
        years = (t.period.year for t in rival.passage.tokens[:REACH] if t.period and t.period.length == YEAR)
        return bool(asked) and any(year not in asked for year in years)

    def _is_called_winner(self, rival: Claim) -> bool:
        key, own, right = self.key, rival.token.period, self.first.token.period
        if is_given_up(rival) and self.first.passage is rival.passage and precedes(rival, self.first):
            return False
        if (
            key.cues & {"high", "best"}
            and says(rival.tail[:1], single.WINNING)
            and self.column.unit is Unit.TEXT
        ):
            return not (rival.novel or rival.flags)
        if not rival.cues & key.cues & EXTREMES or not is_plain(rival, self.column, key):
            return False
        is_first = says(rival.tail[:1], single.WINNING) or says(rival.tail, single.OF_ALL)
        if self.column.unit is Unit.TEXT:
            return bool(rival.stems & (key.topic | _ITS_NAMES)) or is_first
        if not own or not right or own.length != right.length:
            return False
        is_as_full = coverage(rival, key) >= max(2, coverage(self.first, key))
        return (is_first or is_as_full) and (own.length == YEAR or own.year in (None, right.year))

    def _is_garbled(self, rival: Claim) -> bool:
        """Whether its digits show it to be the value, given wrongly."""
        if rival.token.kind != "quantity":
            return False
        if is_in_a_wrong_unit(rival, self.first) or is_out_of_scale(rival, self.first):
            return True
        if self._is_a_near_copy(rival) and is_taken_as_given(rival, self.first, self.reading):
            return True
        is_copy = is_miscopied(rival, self.column, self.expected, self.reading)
        return is_copy and not is_working(rival, self.first, self.reading)

    def _is_a_near_copy(self, rival: Claim) -> bool:
        """A slip of the pen, or a figure written like the value and close to it."""
        if looks_mistyped(rival, self.first):
            return True
        own, right = quantity_of(rival), self.first.token.quantity
        is_alike = right is not None and own.measure == right.measure and not own.in_words
        label = stems_of(clause_of(rival.token, rival.lead) + counted_noun(rival)[:1])
        is_unlabelled = label <= self.key.topic | _ITS_NAMES and not any(t.names for t in rival.lead)
        is_near = closeness(rival, self.column, self.expected, self.reading) > _NEAR
        return is_alike and is_unlabelled and is_near

    def _is_a_false_bound(self, rival: Claim) -> bool:
        """As in "just over 1,200 orders; 1,074 to be exact"."""
        is_headline = rival.passage is self.first.passage and precedes(rival, self.first)
        is_of_it = rival.approximate and not rival.novel and noun_agreement(rival, self.column, self.key) > 0
        is_made_exact = any(
            token.text.startswith(single.EXACTLY) for token in self.first.lead + self.first.tail
        )
        return is_headline and bool(is_of_it) and is_made_exact and doubts(rival, self.column) == {"bound"}

    def _is_worded_alike(self, rival: Claim) -> bool:
        """Whether it is given in the question's own words, or those of the right value."""
        key, column = self.key, self.column
        is_mistyped = looks_mistyped(rival, self.first)
        is_terse_slip = is_mistyped and len(rival.novel) <= _NOVEL_IN_A_SLIP
        if (is_terse_slip or (is_mistyped and concludes(self.first))) and self._is_headline(rival):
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
        # "Add phone orders and the total is 38".
        if says(rival.passage.tokens[:1], single.SUPPOSING):
            return False
        is_fuller = column.stems & (rival.stems - self.first.stems) or (self.first.novel and not rival.novel)
        is_in_full = self.expected == 0 and key.topic - PLAIN_STEMS <= rival.stems
        is_near = is_in_full or nearness > (_NEAR_IF_FULLER if is_fuller else _NEAR)
        is_less_full = (
            not is_mistyped
            and precedes(rival, self.first)
            and coverage(rival, key) < coverage(self.first, key)
        )
        return is_near and not is_less_full and self._is_labelled_alike(rival, is_mistyped)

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


def _is_taken_back(claim: Claim) -> bool:
    """As in "27 - no, that is this year's"."""
    after = [t.text for t in claim.passage.tokens[claim.index + 1 : claim.index + 4]]
    return after[1:] in (["no", ","], ["no", "-"])


def _is_the_text_of(letter: Claim, rival: Claim) -> bool:
    """As in "B) Venus" and "B (Venus)", where B is the right letter and Venus another option's text."""
    if rival.passage is not letter.passage or rival.index != letter.index + 2 or not rival.token.names:
        return False
    is_option = letter.token.text.isalpha() and len(letter.token.text) == 1 < len(rival.token.text)
    return is_option and letter.passage.tokens[letter.index + 1].text in ("(", ")", ":", "-")
