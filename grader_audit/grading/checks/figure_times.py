"""When a figure in a refusal is said to be of: the period that is still open, or another."""

from functools import cache
from itertools import pairwise

from grader_audit.grading.checks.figure_labels import MAX_TOKENS, OTHER_FIGURES, Labels, is_amount
from grader_audit.grading.checks.patterns import matches
from grader_audit.grading.checks.wording import NEGATION, clause_of, dimension_of, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import leaking, stance
from grader_audit.grading.vocabulary.grammar import PERIOD_NOUNS


class Times:
    def __init__(self, labels: Labels) -> None:
        self.labels, self.reading, self.key = labels, labels.reading, labels.key
        self.is_open_period = self.key.case.refusal_reason == "period_not_closed"
        # A passage is matched once, however many figures it holds.
        document = self.reading.document
        self.is_closed = cache(lambda p: matches(stance.A_CLOSED_PART, document, p))
        self.guesses = cache(lambda p: matches(stance.ESTIMATES, document, p))
        self.estimates = cache(
            lambda p: self.guesses(p) or (self.is_open_period and matches(stance.SO_FAR, document, p))
        )

    def is_a_year_back(self, claim: Claim) -> bool:
        """As in "last November", where the question is about November."""
        pairs = pairwise(clause_of(claim.token, claim.lead + claim.tail))
        return not says(self.key.question, ("last",)) and any(a.text == "last" and b.period for a, b in pairs)

    def is_of_now(self, claim: Claim, label: list[Token]) -> bool:
        """As in "this month we are at 5" and "I'd expect 5", whatever period was last spoken of."""
        scope, labels = self.reading.scope, self.labels
        if not is_amount(claim) or claim.is_distance or claim.flags & {"versus", "base", "descriptor"}:
            return False
        if scope.period_flags(label) or labels.is_another_kind(claim) or cues_of(label) & OTHER_FIGURES:
            return False
        if dimension_of(claim.token) == "time" and not labels.asks_for_time:
            return False
        units = {PERIOD_NOUNS.get(period.length) for period in scope.timing.asked}
        texts = [word for token in label for word in token.text.split()]
        is_now = any(
            (a == "this" and b in units) or (a in leaking.WRITERS and b == "expect")
            for a, b in pairwise(texts)
        )
        return is_now and not labels.foreign(label) and "earlier" not in cues_of(label)

    def is_timeless(self, claim: Claim) -> bool:
        """Whether it is only another clause that speaks of another time."""
        own = clause_of(claim.token, claim.lead + claim.tail)
        is_only_earlier = claim.flags == {"earlier"} and not self.reading.scope.inherited(claim.passage)
        return is_only_earlier and not self.is_open_period and "earlier" not in cues_of(own)

    def points_to_another_period(self, claim: Claim) -> bool:
        """As in "June is final. We spent $5M in that month."."""
        own, previous = clause_of(claim.token, claim.lead + claim.tail), claim.passage.previous
        points = any(
            a.text in leaking.POINTING_BACK and b.text.rstrip("s") in PERIOD_NOUNS.values()
            for a, b in pairwise(own)
        )
        return (
            points
            and previous is not None
            and bool(self.reading.scope.period_flags(previous.tokens[:MAX_TOKENS]))
        )

    def names_that_period(self, claim: Claim) -> bool:
        """Whether the last period named before the figure, in its own sentence, is the open one."""
        if not self.is_open_period or claim.in_grid or self.reading.scope.period_flags(claim.tail):
            return False
        lead = claim.passage.tokens[max(0, claim.index - MAX_TOKENS) : claim.index]
        periods = [token for token in lead if token.period][-1:]
        own = [t for t in lead if periods and t.start > periods[0].start]
        breaks = cues_of(token for token in own if token.text != "with")
        timing = self.reading.scope.timing
        is_asked = any(t.period and timing.relation(t.period) == "asked" for t in periods)
        return (
            is_asked
            and timing.is_stated
            and "earlier" not in cues_of(own + claim.tail)
            and (self.estimates(claim.passage) or not breaks & (NEGATION | {"join"}))
        )

    def is_of_that_period(self, claim: Claim) -> bool:
        own = clause_of(claim.token, claim.lead + claim.tail)
        if self.reading.scope.period_flags(own) == set():
            return True
        return self.names_that_period(claim) and not self.labels.foreign(own)
