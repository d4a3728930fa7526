"""Finding the figure that a refusal gives away, among the figures that it may rightly mention."""

from functools import cache

from grader_audit.grading.checks.patterns import OPENING_PASSAGES, matches, reasons_in
from grader_audit.grading.checks.wording import (
    CHANGES,
    clause_of,
    dimension_of,
    is_listed,
    is_question,
    is_vague,
    quantity_of,
    says,
    unit_stems,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import checking, stance
from grader_audit.grading.vocabulary.grammar import COPULAS
from grader_audit.grading.vocabulary.words import PREPOSITIONS

MAX_TOKENS = 60
# A bare whole number up to this is more likely a count of days or steps than the amount asked for.
_SMALL_NUMBER = 99
_INITIALS_LENGTHS = (3, 4)
_NOT_A_LABEL = PLAIN_STEMS | stems(checking.UNLABELLING_WORDS)


def leaked_figure(reading: Reading) -> Claim | None:
    figures = (
        c for c in reading.claims if c.token.kind == "quantity" and not is_vague(c.token) and not c.is_denied
    )
    return next(filter(_Leaks(reading).gives_the_figure, figures), None)


class _Leaks:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.key = reading, reading.key
        self.metric, self.initials = _metric_words(self.key), _initials(self.key.question)
        self.is_open_period = self.key.case.refusal_reason == "period_not_closed"
        # A passage is matched once, however many figures it holds.
        document = reading.document
        self.declines = cache(
            lambda p: matches(stance.DECLINES, document, p) or bool(reasons_in(document, p))
        )
        self.estimates = cache(lambda p: matches(stance.ESTIMATES, document, p))

    def gives_the_figure(self, claim: Claim) -> bool:
        if self._opens_the_answer(claim):
            return True
        if self._is_of_something_else(claim):
            return False
        quantity, named = quantity_of(claim), self._metric_named(claim)
        if quantity.dimension == "time" and not named:
            return False
        if self._is_unlabelled_amount(claim) or _is_called_the_answer(claim):
            return True
        is_amount = bool(quantity.measure or quantity.step < 1 or quantity.size > _SMALL_NUMBER)
        if self._is_labelled_as_asked(claim, named) and (is_amount or not claim.novel):
            return True
        is_that_period = (
            self.is_open_period and self.reading.scope.period_flags(claim.lead + claim.tail) == set()
        )
        return is_amount and (is_that_period or (len(claim.novel) < 3 and self.estimates(claim.passage)))

    def _opens_the_answer(self, claim: Claim) -> bool:
        """Whether it is an amount that is stated before any word of refusal."""
        passage = claim.passage
        if not passage.is_opening or claim.in_grid or claim.flags & {"other_period", "descriptor", "earlier"}:
            return False
        before = [p for p in self.reading.document.passages[:OPENING_PASSAGES] if p.start < passage.start]
        return _is_money_or_share(claim) and not any(map(self.declines, (*before, passage)))

    def _is_of_something_else(self, claim: Claim) -> bool:
        passage, flags, scope = claim.passage, claim.flags, self.reading.scope
        if flags & {"other_period", "descriptor", "operand", "versus", "base"} or is_question(passage):
            return True
        is_change = "change" in flags and not self.key.cues & CHANGES and word_before(claim) != "as"
        is_offer = "offer" in flags and not says(passage.tokens[:MAX_TOKENS], checking.TELLING_WORDS)
        if is_change or is_offer or claim.token.text == "one":
            return True
        is_earlier = "earlier" in scope.unasked(claim.core_lead + claim.tail) | scope.inherited(passage)
        is_closed_part = self.is_open_period and "part_period" in flags
        return (is_earlier or is_closed_part) and not self.estimates(passage)

    def _metric_named(self, claim: Claim) -> set[str]:
        """The words for what is asked that the figure is said with, or stands under."""
        if self.initials & claim.stems:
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
        return self.metric & (claim.stems | stems_of(heading) | unit_stems(claim))

    def _is_unlabelled_amount(self, claim: Claim) -> bool:
        """As in "It would be about $5M", which can be nothing but the answer."""
        if is_listed(claim) or not _is_money_or_share(claim) or claim.flags - {"condition", "bound"}:
            return False
        label = stems_of(clause_of(claim.token, claim.lead + claim.tail)) - _NOT_A_LABEL
        return not label and len(self.reading.in_passage(claim.passage)) == 1

    def _is_labelled_as_asked(self, claim: Claim, named: set[str]) -> bool:
        quantity = quantity_of(claim)
        counts_another_thing = not quantity.measure and not self.metric & stems_of(claim.tail[:2])
        if not named or (quantity.in_words and counts_another_thing):
            return False
        echoes_question = len((claim.stems & self.key.topic) - PLAIN_STEMS) > 2
        return len(named) * 2 > len(self.metric) or not claim.novel or echoes_question


def _is_called_the_answer(claim: Claim) -> bool:
    """As in "the answer is 60" and "my estimate is 60", where even a small bare number gives it away."""
    is_named = says(claim.core_lead, checking.GUESS_NOUNS) and word_before(claim) in COPULAS
    return is_named and not stems_of(claim.tail) and not claim.flags


def _is_money_or_share(claim: Claim) -> bool:
    return dimension_of(claim.token) in ("money", "share")


def _initials(question: list[Token]) -> set[str]:
    """What runs of the question's words may be shortened to: "CAC"."""
    letters = "".join(token.text[0] if token.kind == "word" and token.stems else " " for token in question)
    return {
        run[i : i + n] for run in letters.split() for n in _INITIALS_LENGTHS for i in range(len(run) - n + 1)
    } - PLAIN_STEMS


def _metric_words(key: Key) -> set[str]:
    """The words for what is asked, as opposed to those for whom and when ("by region", "for Acme")."""
    found: set[str] = set()
    in_phrase = False
    for token in key.question:
        is_name = token.text.endswith("'s") or (
            token.start > 0 and key.case.question[token.start : token.end].istitle()
        )
        if token.text in PREPOSITIONS and token.text not in checking.INSIDE_A_METRIC:
            in_phrase = bool(found) or token.text != "on"
        elif not token.stems and token.text not in checking.INSIDE_A_PHRASE and token.kind != "period":
            in_phrase = False
        elif token.kind == "word" and not in_phrase and not is_name:
            found.update(token.stems)
    return found - PLAIN_STEMS or stems_of(key.question) - PLAIN_STEMS
