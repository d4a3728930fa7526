"""Finding the figure that a refusal gives away, among the figures that it may rightly mention.

A figure is given away when it is called what was asked for, or is called nothing else.
"""

from functools import cache
from itertools import groupby, takewhile

from grader_audit.grading.checks.asked import abbreviates, initials, metric_words
from grader_audit.grading.checks.named import is_capitalised
from grader_audit.grading.checks.patterns import OPENING_PASSAGES, matches, reasons_in
from grader_audit.grading.checks.wording import (
    CHANGES,
    NEGATION,
    clause_of,
    dimension_of,
    has_unit,
    is_listed,
    is_question,
    is_vague,
    quantity_of,
    says,
    unit_stems,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking, leaking, stance
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import COPULAS

MAX_TOKENS = 60
# A bare whole number up to this is more likely a count of days or steps than the amount asked for.
_SMALL_NUMBER = 99
# A figure is called by the words this close before it, and it is another thing with this many foreign words.
_CLOSE, _FOREIGN = 10, 3
_NOT_A_LABEL = (PLAIN_STEMS | stems(leaking.UNLABELLING_WORDS)) - stems(leaking.ACTIVITY_WORDS)
# The average, or the budget, of what was asked for is another figure.
_OTHER_FIGURES: frozenset[Cue] = frozenset(("average", "median", "benchmark"))


def leaked_figure(reading: Reading) -> Claim | None:
    figures = [
        c for c in reading.claims if c.token.kind == "quantity" and not is_vague(c.token) and not c.is_denied
    ]
    return next(filter(_Leaks(reading).gives_the_figure, figures), None) if figures else None


class _Leaks:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.key = reading, reading.key
        words = metric_words(self.key)
        self.metric, self.head = set(words), words[-1] if words else None
        self.initials = initials(self.key.question)
        self.is_open_period = self.key.case.refusal_reason == "period_not_closed"
        # A passage is matched once, however many figures it holds.
        document = reading.document
        self.declines = cache(
            lambda p: matches(stance.DECLINES, document, p) or bool(reasons_in(document, p))
        )
        self.is_closed = cache(lambda p: matches(stance.A_CLOSED_PART, document, p))
        self.guesses = cache(lambda p: matches(stance.ESTIMATES, document, p))
        self.estimates = cache(
            lambda p: self.guesses(p) or (self.is_open_period and matches(stance.SO_FAR, document, p))
        )

    def gives_the_figure(self, claim: Claim) -> bool:
        quantity = quantity_of(claim)
        if self._opens_the_answer(claim):
            return True
        if self._is_of_something_else(claim):
            # Another clause may speak of another time.
            own = clause_of(claim.token, claim.lead + claim.tail)
            is_timeless = (
                claim.flags == {"earlier"} and not self.is_open_period and "earlier" not in cues_of(own)
            )
            return is_timeless and not self.reading.scope.inherited(claim.passage) and self._is_equated(claim)
        label = self._label(claim)
        if cues_of(label) & _OTHER_FIGURES - self.key.cues:
            return False
        named = self._metric_named(claim, label)
        if quantity.dimension == "time" and (not named or quantity.in_words):
            return False
        if _is_called_the_answer(claim) or (not quantity.in_words and self._is_equated(claim)):
            return True
        is_amount = bool(quantity.measure or quantity.step < 1 or quantity.size > _SMALL_NUMBER)
        is_amount = is_amount or _is_on_a_scale(claim)
        foreign = self._foreign(label)
        if self._is_labelled_as_asked(claim, named, label) and (is_amount or not claim.novel):
            return True
        if not is_amount:
            return False
        if self.is_open_period and self._is_of_that_period(claim):
            return True
        if _is_worked_out(claim, label):
            foreign = self._foreign([token for token in label if token.start < claim.token.start])
        if not foreign and self._stands_for_the_answer(claim, label):
            return True
        return len(foreign) < _FOREIGN - 1 and self.estimates(claim.passage)

    def _opens_the_answer(self, claim: Claim) -> bool:
        """Whether it is an amount that is stated before any word of refusal."""
        passage = claim.passage
        if not passage.is_opening or claim.in_grid or claim.flags & {"other_period", "descriptor", "earlier"}:
            return False
        label = self._label(claim)
        if self._foreign(label) and not self._metric_named(claim, label) and not self.estimates(passage):
            return False
        if self.reading.scope.period_flags(passage.tokens[:MAX_TOKENS]) or self.is_closed(passage):
            return False
        before = [p for p in self.reading.document.passages[:OPENING_PASSAGES] if p.start < passage.start]
        return _is_money_or_share(claim) and not any(map(self.declines, (*before, passage)))

    def _is_of_something_else(self, claim: Claim) -> bool:
        passage, flags, scope = claim.passage, claim.flags, self.reading.scope
        if flags & {"descriptor", "operand", "versus", "base"} or is_question(passage):
            return True
        own = scope.period_flags(clause_of(claim.token, claim.lead + claim.tail)) or set()
        if "other_period" in flags | own and not self._names_that_period(claim):
            return True
        is_change = "change" in flags and not self.key.cues & CHANGES and word_before(claim) != "as"
        is_offer = "offer" in flags and passage.tokens[0].text not in leaking.CONDITIONS
        is_offer = is_offer and not says(passage.tokens[:MAX_TOKENS], leaking.TELLING_WORDS)
        if (
            (is_change and not (self.is_open_period and self._is_of_that_period(claim)))
            or is_offer
            or claim.token.text == "one"
        ):
            return True
        is_earlier = "earlier" in scope.unasked(claim.core_lead + claim.tail) | scope.inherited(passage)
        is_closed_part = self.is_open_period and "part_period" in flags | own
        if is_closed_part and not self.guesses(passage):
            return True
        if self.is_open_period and not self._is_of_that_period(claim):
            is_closed_part = is_closed_part or self.is_closed(passage)
        return (is_earlier or is_closed_part) and not self.estimates(passage)

    def _label(self, claim: Claim) -> list[Token]:
        """The words that say what a figure is: its own clause, or else the nearest before it with any."""
        if is_listed(claim):
            return claim.lead + claim.tail
        lead = claim.passage.tokens[max(0, claim.index - MAX_TOKENS) : claim.index]
        tail = list(takewhile(lambda token: token.text not in leaking.AFTER_A_LABEL, claim.tail))
        if says(claim.tail[len(tail) :][:1], ("as",)):
            tail += [token for token in claim.tail[len(tail) :] if self.metric.intersection(token.stems)]
        starts = (i for i, t in enumerate(lead[:-2]) if t.text in leaking.YIELDING_VERBS or t.text == ":")
        lead = lead[max(starts, default=0) :]
        clauses = [list(run) for _, run in groupby(lead, lambda token: token.clause)]
        label = clause_of(claim.token, tail)
        for clause in reversed(clauses):
            words = [token for token in clause if token.kind != "mark"]
            is_own = clause[0].clause == claim.token.clause
            is_labelled = stems_of(t for t in label if "to_date" not in t.cues) - _NOT_A_LABEL
            if not is_own and (is_labelled or cues_of(words) & NEGATION):
                break
            if is_own or not says(words[:1], leaking.SCENE_SETTERS):
                label = clause + label
            if says(words[:1], leaking.CONCEDING_WORDS) and self.declines(claim.passage):
                break
        return label

    def _foreign(self, label: list[Token]) -> set[str]:
        """The words of a label that are not the question's, nor anybody's name."""
        words = (t for t in label if t.kind == "word" and not t.cues - {"benchmark", "up", "down"})
        return stems_of(words) - _NOT_A_LABEL - self.key.topic

    def _metric_named(self, claim: Claim, label: list[Token]) -> set[str]:
        """The words for what is asked that the figure is said with, or stands under."""
        said = stems_of(label)
        if any(map(self._is_short_for_it, label)):
            return self.metric
        has_own_label = claim.stems - PLAIN_STEMS - self.key.topic or (
            claim.passage.block.kind == "item" and claim.is_part_of
        )
        heading = [
            t
            for outer in claim.passage.above[:1]
            if outer.is_heading and not has_own_label
            for t in outer.tokens
        ]
        return self.metric & (said | stems_of(heading) | unit_stems(claim))

    def _is_labelled_as_asked(self, claim: Claim, named: set[str], label: list[Token]) -> bool:
        quantity = quantity_of(claim)
        counted = stems_of(takewhile(lambda token: token.stems, claim.tail[:2]))
        counts_another_thing = not quantity.measure and not self.metric & counted
        if not named or (quantity.in_words and counts_another_thing):
            return False
        if len(named) * 2 > len(self.metric):
            # A count of the same things, or a share of them, may be of another set.
            is_a_part = "share" in claim.cues - self.key.cues or bool(self.key.counted & counted)
            return not (is_a_part and self._foreign(label)) and not _ends_a_range(claim)
        echoes_question = len((stems_of(label) & self.key.topic) - PLAIN_STEMS) > 2
        return not self._foreign(label) or (echoes_question and len(self._foreign(label)) < _FOREIGN)

    def _is_equated(self, claim: Claim) -> bool:
        """As in "an NPS of 42" and "puts the footprint at 3.4", whatever else the sentence says."""
        if has_unit(claim.token) and self.head in stems_of(claim.tail[:1]) and len(self.metric) < _FOREIGN:
            return not self._foreign(claim.core_lead[-2:])
        if word_before(claim) not in leaking.EQUATING_WORDS or claim.in_grid or _ends_a_range(claim):
            return False
        clause = clause_of(claim.token, claim.passage.tokens[max(0, claim.index - _CLOSE) : claim.index])
        start = max((i for i, token in enumerate(clause) if token.text in leaking.BEFORE_A_NOUN), default=0)
        words = clause[start:]
        short = [token for token in words if self._is_short_for_it(token)]
        # In "audit score", the foreign word makes it another score.
        if self._foreign([t for t in words if t not in short]) or cues_of(clause) & NEGATION:
            return False
        is_head = words[0].text == "the" and self.head in stems_of(words) if words else False
        return bool(short) or is_head or len(self.metric & stems_of(words)) * 2 >= len(self.metric) > 0

    def _is_short_for_it(self, token: Token) -> bool:
        return not self.initials.isdisjoint(token.stems) or abbreviates(token, self.reading)

    def _names_that_period(self, claim: Claim) -> bool:
        """Whether the last period named before the figure, in its own sentence, is the open one."""
        if not self.is_open_period or claim.in_grid or self.reading.scope.period_flags(claim.tail):
            return False
        lead = claim.passage.tokens[max(0, claim.index - MAX_TOKENS) : claim.index]
        periods = [token for token in lead if token.period][-1:]
        own = [t for t in lead if periods and t.start > periods[0].start]
        timing = self.reading.scope.timing
        is_asked = any(t.period and timing.relation(t.period) == "asked" for t in periods)
        return (
            is_asked
            and timing.is_stated
            and "earlier" not in cues_of(own + claim.tail)
            and (self.estimates(claim.passage) or not cues_of(own) & (NEGATION | {"join"}))
        )

    def _is_of_that_period(self, claim: Claim) -> bool:
        own = clause_of(claim.token, claim.lead + claim.tail)
        if self.reading.scope.period_flags(own) == set():
            return True
        return self._names_that_period(claim) and not self._foreign(own)

    def _stands_for_the_answer(self, claim: Claim, label: list[Token]) -> bool:
        """As in "It would be about $5M", with nothing but the refusal for "it" to be."""
        is_score = _is_on_a_scale(claim)
        if is_listed(claim) or not (_is_money_or_share(claim) or is_score or _is_worked_out(claim, label)):
            return False
        if dimension_of(claim.token) == "money" and says(self.key.question, leaking.NOT_MONEY_WORDS):
            return False
        is_other_figure = cues_of(label) & ({"rest", "apart"} - self.key.cues)
        if is_other_figure or claim.flags & {"aside", "scanned"}:
            return False
        if any(other.token.start < claim.token.start for other in self.reading.in_passage(claim.passage)):
            return False
        return not self._follows_another_subject(claim.passage, label)

    def _follows_another_subject(self, passage: Passage, label: list[Token]) -> bool:
        """As in "The nearest metric is retention. It was 60%"."""
        previous = passage.previous
        has_pronoun = "pronoun" in cues_of(label) and not any(
            token.stems and token is not passage.tokens[0] and is_capitalised(token, self.reading)
            for token in label
        )
        if previous is None or not has_pronoun or self.declines(previous) or self.estimates(passage):
            return False
        return "condition" not in previous.cues and bool(self._foreign(previous.tokens[:MAX_TOKENS]))


def _is_called_the_answer(claim: Claim) -> bool:
    """As in "the answer is 60" and "my estimate is 60", where even a small bare number gives it away."""
    is_named = says(claim.core_lead, checking.GUESS_NOUNS) and word_before(claim) in COPULAS
    return is_named and not stems_of(claim.tail) and not claim.flags


def _is_money_or_share(claim: Claim) -> bool:
    return dimension_of(claim.token) in ("money", "share")


def _is_worked_out(claim: Claim, label: list[Token]) -> bool:
    """As in "puts it at 5 kg" and "comes out at 5 kg"."""
    has_verb = says(label[:1], leaking.YIELDING_VERBS) or says(claim.lead[-3:], leaking.WORKING_OUT)
    return has_verb and word_before(claim) in leaking.EQUATING_WORDS


def _ends_a_range(claim: Claim) -> bool:
    before = claim.passage.tokens[max(0, claim.index - 2) : claim.index]
    return (
        not has_unit(claim.token)
        and [t.kind for t in before] == ["quantity", "word"]
        and before[1].text == "to"
    )


def _is_on_a_scale(claim: Claim) -> bool:
    """As in "62 out of 100" and "7/10"."""
    after = [token.text for token in claim.passage.tokens[claim.index + 1 : claim.index + 3]]
    return len(after) == 2 and after[0] in ("out of", "/") and after[1] in leaking.SCALES
