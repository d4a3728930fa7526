"""Figures that settle a question by themselves: one against its limit, or two against each other."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.stances import (
    is_narrowed,
)
from grader_audit.grading.checks.statements import Statement, other_name
from grader_audit.grading.checks.wording import NEGATION, clause_of, is_listed, quantity_of, says, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import DETERMINERS, LESS_IS_BETTER

# Figures further apart than this factor are of different things.
_FAR = 2
_MAX_FIGURES = 40
_SPENT = stems("spent actual used")
_KEPT_LOW = stems(f"{restating.KEPT_LOW} {LESS_IS_BETTER}")
_COSTS, _PROFIT = stems("cost"), stems("profit profitable loss")
_ANOTHER_FIGURE: frozenset[Cue] = frozenset(
    ("median", "high", "low", "best", "worst", "share", "rate", "rest")
)


class Limit(NamedTuple):
    """The one bound that a question sets: "over $50,000"."""

    is_over: bool
    quantity: Quantity

    def is_passed_by(self, figure: Quantity) -> bool:
        return (amount(figure) > amount(self.quantity)) == self.is_over

    def is_comparable(self, figure: Quantity, factor: int = _FAR) -> bool:
        """Whether it is of the limit's kind and order of size, and not so near that rounding could decide."""
        size, bound = amount(figure), amount(self.quantity)
        is_near = bound / factor <= size <= bound * factor
        return figure.dimension == self.quantity.dimension and is_near and size != bound and not figure.vague


def limit_of(question: list[Token]) -> Limit | None:
    found = [
        (_is_a_floor(word, figure.quantity, question), figure.quantity)
        for word, figure in pairwise(token for token in question if token.text not in DETERMINERS)
        if figure.kind == "quantity" and figure.quantity
        if word.cues & {"over", "under"} or word.text in restating.REACHING_WORDS
    ]
    if len(found) != 1 or cues_of(question) & NEGATION:
        return None
    is_over, quantity = found[0]
    return None if is_over is None else Limit(is_over, quantity)


def _is_a_floor(word: Token, limit: Quantity, question: list[Token]) -> bool | None:
    """One meets "the 99% SLA" from above and "the 2% scrap target" from below. A 5% target may be either."""
    if word.text not in restating.MEETING_WORDS or "benchmark" not in cues_of(question):
        return "under" not in word.cues
    if limit.dimension == "share" and amount(limit) * 2 > 1:
        return True
    if not _KEPT_LOW.isdisjoint(stems_of(question)):
        return False if word.text == "meet" else None
    return None if limit.dimension in ("share", "time") else True


def amount(quantity: Quantity) -> Decimal:
    return quantity.size * (quantity.measure.factor if quantity.measure else 1)


def figures_of(clause: Statement, reading: Reading) -> Iterator[Claim]:
    """Its figures that are levels, not changes, gaps or bounds."""
    for claim in reading.in_passage(clause.passage):
        is_own = clause.tokens[0].start <= claim.token.start <= clause.tokens[-1].end + 2
        if is_own and claim.token.kind == "quantity" and not claim.flags & {"negated", "year", "descriptor"}:
            yield claim


def verdicts_of_figures(clauses: list[Statement], question: Question) -> list[tuple[Statement, bool]]:
    """The yes or no that each figure, or pair of figures, of the question's subject and time amounts to."""
    if limit := limit_of(question.tokens):
        return _against_the_limit(clauses, limit, question)
    wanted = wants_more(question)
    if wanted is None:
        return []
    sentences = (list(run) for _, run in groupby(clauses, lambda clause: clause.passage))
    found = ((sentence[0], _is_more(sentence, question)) for sentence in sentences)
    verdicts = [(clause, is_more == wanted) for clause, is_more in found if is_more is not None]
    if not verdicts and clauses and (is_more := _is_more_in_a_list(question)) is not None:
        return [(clauses[0], is_more == wanted)]
    return verdicts


def _against_the_limit(
    clauses: list[Statement], limit: Limit, question: Question
) -> list[tuple[Statement, bool]]:
    """The first figure like the limit is the measure by any name, and no later one can overturn it."""
    alike = [
        (claim, clause, limit.is_passed_by(quantity_of(claim)))
        for clause in clauses
        if clause.time != "other" and clause.owner != "other"
        for claim in figures_of(clause, question.reading)
        if limit.is_comparable(quantity_of(claim))
    ]
    found = [
        (clause, affirms)
        for claim, clause, affirms in alike
        if clause.is_fact and _is_the_measure(claim, clause, question, is_first=claim is alike[0][0])
    ]
    is_overturned = found and alike[0][1].passage.is_opening and found[0][1] != alike[0][2]
    return [] if is_overturned and alike[0][1].passage is not found[0][0].passage else found


def _is_the_measure(claim: Claim, clause: Statement, question: Question, *, is_first: bool) -> bool:
    reading = question.reading
    if clause.owner != "asked" or claim.is_distance or claim.bound:
        return False
    label = clause.tokens if stems_of(t for t in clause.tokens if not t.quantity) else clause.before
    is_another = cues_of(clause.before + clause.tokens) & (_ANOTHER_FIGURE | {"versus"}) - reading.key.cues
    if is_another or other_name(clause.before + clause.tokens, clause.passage, reading):
        return False
    counted = stems_of(claim.tail[:1]) if not quantity_of(claim).measure else set()
    units = {s for a, b in pairwise(question.tokens) if a.kind == "quantity" for s in b.stems}
    if counted and units and counted.isdisjoint(units) and counted <= reading.key.topic:
        return False
    is_a_part = says(label, restating.PART_WORDS - question.texts - {"month"}) or "benchmark" in claim.flags
    return not is_a_part and (is_first or not reading.scope.novel(nouns(label)))


def wants_more(question: Question) -> bool | None:
    words = {word for text in question.texts for word in text.split()}
    is_less, is_more = bool(words & restating.ASKING_FOR_LESS), bool(words & restating.ASKING_FOR_MORE)
    if question.is_negative or question.limits or (is_less and is_more):
        return None
    is_kept_low = bool(question.reading.key.topic & _KEPT_LOW)
    if is_less or is_more:
        return None if words & {"miss", "missed"} and is_kept_low else is_more
    return True if words & restating.REACHING_WORDS and not is_kept_low else None


def _is_more(sentence: list[Statement], question: Question) -> bool | None:
    """Whether the subject's figure is above the one that the question sets it against."""
    reading, first = question.reading, sentence[0]
    is_of_it = first.owner == "asked" or (first.owner == "unsure" and reading.key.topic & _PROFIT)
    if not first.is_fact or not (is_of_it or question.rival):
        return None
    if (
        is_narrowed(first, len(first.tokens), question)
        or "condition" in first.passage.cues - reading.key.cues
    ):
        return None
    claims = [claim for clause in sentence for claim in figures_of(clause, reading) if not claim.is_distance]
    shares = (is_over_the_mark(claim, question) for claim in claims)
    is_over = next((share for share in shares if share is not None), None)
    return _is_the_larger(claims, question) if is_over is None else is_over


def is_over_the_mark(claim: Claim, question: Question) -> bool | None:
    """What "104% of target" says, if the figure is one like that."""
    quantity = quantity_of(claim)
    is_of_it = claim.is_part_of and "benchmark" in cues_of(claim.tail[:3]) & question.reading.key.cues
    return (
        amount(quantity) > 1 if quantity.dimension == "share" and is_of_it and amount(quantity) != 1 else None
    )


def _is_more_in_a_list(question: Question) -> bool | None:
    """As in "Budget: 450" over "Spent: 472", where nothing else in a list or table is like them."""
    reading = question.reading
    listed = [c for c in reading.claims[:_MAX_FIGURES] if c.token.kind == "quantity" and is_listed(c)]
    claims = [claim for claim in listed if claim.flags <= {"benchmark"} and not claim.is_distance]
    if not claims or any(
        claim.novel - _SPENT or claim.cues & _ANOTHER_FIGURE - reading.key.cues for claim in claims
    ):
        return None
    return _is_the_larger(claims, question)


def _is_the_larger(claims: list[Claim], question: Question) -> bool | None:
    reading = question.reading
    others = [claim for claim in claims if _is_the_other_side(claim, question)]
    if len(others) != 1:
        return None
    other = Limit(True, quantity_of(others[0]))
    own = [c for c in claims if c is not others[0] and other.is_comparable(quantity_of(c), _FAR * _FAR)]
    is_profit = reading.key.topic & _PROFIT
    own = [c for c in own if not is_profit or not stems_of(c.lead) & _PROFIT]
    return other.is_passed_by(quantity_of(own[0])) if len(own) == 1 else None


def _is_the_other_side(claim: Claim, question: Question) -> bool:
    """Whether it is the rival's figure, the target, the costs or the earlier figure."""
    key = question.reading.key
    label = clause_of(claim.token, claim.core_lead + claim.tail[:2])
    if question.rival:
        return bool(question.rival & stems_of(label))
    if "benchmark" in key.cues:
        return "benchmark" in cues_of(label) and not cues_of(label) & {"over", "under"}
    if says(key.question, ("forecast",)):
        return says(label, ("forecast",)) and not cues_of(label) & {"over", "under"}
    if any(a.text.endswith("than") and "earlier" in b.cues for a, b in pairwise(key.question)):
        return "earlier" in cues_of(claim.tail[:3]) and not cues_of(label) & {"over", "under"}
    if key.topic & _PROFIT:
        return bool(stems_of(label) & _COSTS)
    return bool(key.cues & {"up", "down"}) and word_before(claim).endswith("from")
