"""A row that an answer gives away after saying that there are none."""

from decimal import Decimal
from itertools import pairwise

from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.patterns import matches
from grader_audit.grading.checks.restating import (
    MAX_TOKENS,
    Predicate,
    clauses_of,
    is_surely_a_name,
    named_subject,
)
from grader_audit.grading.checks.wording import EXTREMES, NEGATION, clause_of, first_index, says
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import grammar, restating
from grader_audit.grading.vocabulary.cues import Cue

MAX_PASSAGES = 40
# The most words foreign to the question in a statement about one of its rows.
_FEW = 3
# Setting a row apart does not excuse it from the limit.
_HARMLESS: frozenset[Flag] = frozenset(("apart", "aside", "benchmark", "bracket", "statistic", "change"))
_OTHER_FIGURES: frozenset[Cue] = frozenset(("shortfall", "gap", "share", "each", "over", "under", "rate"))
_LINKING = stems(restating.BETWEEN_EXTREME_AND_SIZE)


def counterexample(reading: Reading) -> Token | None:
    predicate, limit = Predicate(reading), _limit(reading.key.question)
    for passage in reading.document.passages[:MAX_PASSAGES]:
        if limit and (claim := _past_the_limit(passage, *limit, reading)):
            return claim.token
        if _singles_one_out(passage, reading) or _owns_to_a_row(passage, reading):
            return passage.tokens[0]
        if day := _falls_in_the_period(passage, reading):
            return day
        if not predicate.words.isdisjoint(stems_of(passage.tokens)):
            for clause in clauses_of(passage):
                subject = named_subject(clause, reading)
                if (
                    subject
                    and is_surely_a_name(subject, passage)
                    and predicate.said_in(clause, passage, subject)
                ):
                    return subject[0]
    return None


def _limit(question: list[Token]) -> tuple[Cue, Quantity] | None:
    """The one bound that the question sets: "over $50,000"."""
    bounds: list[tuple[Cue, Quantity]] = [
        ("over" if "over" in word.cues else "under", figure.quantity)
        for word, figure in pairwise(question)
        if word.cues & {"over", "under"} and figure.kind == "quantity" and figure.quantity
    ]
    return bounds[0] if len(bounds) == 1 and not cues_of(question) & NEGATION else None


def _amount(quantity: Quantity) -> Decimal:
    return quantity.size * (quantity.measure.factor if quantity.measure else 1)


def _past_the_limit(passage: Passage, side: Cue, limit: Quantity, reading: Reading) -> Claim | None:
    """A figure on the wrong side of the limit, given for the nearest row or said to be past it."""
    alike = (
        claim
        for claim in reading.in_passage(passage)
        if claim.token.kind == "quantity" and (quantity := claim.token.quantity) and not quantity.in_words
        if quantity.dimension == limit.dimension and _amount(quantity) != _amount(limit)
    )
    claim = next(alike, None)
    if not claim or not claim.token.quantity or claim.flags - _HARMLESS or claim.index > MAX_TOKENS:
        return None
    if (_amount(claim.token.quantity) > _amount(limit)) != (side == "over"):
        return None
    words = passage.tokens[: claim.index] + clause_of(claim.token, claim.tail)
    if cues_of(words) & (NEGATION | {"total", "condition"}) and not says(words, (";",)):
        return None
    tests = (_is_of_the_nearest_row, _is_called_past_it, _is_of_a_named_row)
    return claim if any(test(claim, side, reading) for test in tests) else None


def _is_of_a_named_row(claim: Claim, side: Cue, reading: Reading) -> bool:
    """As in "Acme came to $60K", with no word to say that this is another figure of Acme's."""
    lead, own = claim.passage.tokens[: claim.index], clause_of(claim.token, claim.tail)
    rows = [token for token in lead if token.names or token.kind == "code"]
    if len(rows) != 1 or rows[0] not in lead[:_FEW] or claim.flags or claim.is_distance or claim.is_part_of:
        return False
    words = [token for token in lead + own if token.start > rows[0].start]
    is_another_figure = says(lead + own, restating.PART_WORDS) or cues_of(words) & (_OTHER_FIGURES - {side})
    return not is_another_figure and not reading.scope.novel(words) and not any(t.period for t in words)


def _is_of_the_nearest_row(claim: Claim, side: Cue, reading: Reading) -> bool:
    """As in "the largest was Acme, at $60K", unlike "the largest Enterprise deal" or "$4K short"."""
    lead, extreme = claim.passage.tokens[: claim.index], "high" if side == "over" else "low"
    start = first_index(lead, lambda t: extreme in t.cues or t.text in restating.NEAREST_WORDS)
    is_distance = cues_of(clause_of(claim.token, claim.tail)) & {"shortfall", "up", "down", "gap"}
    if start == len(lead) or is_distance or (claim.last and claim.last.text == "by"):
        return False
    verb = first_index(lead, lambda token: token.text in grammar.COPULAS, start)
    after = [token for token in lead[verb:] if not token.names and not is_proper(token, reading)]
    opening = clause_of(lead[start], lead[:start])
    words = opening + lead[start + 1 : verb] + after + clause_of(claim.token, claim.tail)
    plain = (token for token in words if not token.cues & {"benchmark", "to_date"})
    return not stems_of(plain) - reading.key.topic - _LINKING - PLAIN_STEMS and not says(
        lead[start : start + 3], restating.PART_WORDS
    )


def _is_called_past_it(claim: Claim, side: Cue, reading: Reading) -> bool:
    """As in "Acme came in at 17%, which is over your cut-off"."""
    after = claim.passage.tokens[claim.index + 1 : MAX_TOKENS]
    word = first_index(after, lambda token: side in token.cues)
    if "benchmark" not in cues_of(after[word + 1 : word + 3]):
        return False
    lead = claim.passage.tokens[: claim.index]
    is_of_a_row = cues_of(lead) & EXTREMES or any(t.names or is_proper(t, reading) for t in lead)
    is_of_a_part = says(lead + after[:word], restating.PART_WORDS)
    return bool(is_of_a_row) and not is_of_a_part and len(reading.scope.novel(lead + after[:word])) <= _FEW


def _singles_one_out(passage: Passage, reading: Reading) -> bool:
    """As in "almost none", "the only one on the list" and "the only one over 8%"."""
    tokens = passage.tokens[:MAX_TOKENS]
    if says(tokens[:1], restating.ALMOST) and cues_of(tokens[1:2]) & {"none", "every"} and passage.is_opening:
        return True
    if not passage.cues & {"only", "apart"} or passage.cues & (NEGATION | {"null", "condition", "earlier"}):
        return False
    if [token.text for token in tokens[:3]] == ["the", "only", "one"] and len(tokens) > _FEW:
        is_the_limit = any(
            "echo" in claim.flags and claim.last is tokens[3] for claim in reading.in_passage(passage)
        )
        if is_the_limit and not reading.scope.period_flags(tokens):
            return True
    is_plain = len(reading.scope.novel(tokens)) < _FEW
    return is_plain and matches(restating.THE_EXCEPTION, reading.document, passage)


def _owns_to_a_row(passage: Passage, reading: Reading) -> bool:
    """As in "there was a single exception", unless its figures are all on the right side of the limit."""
    scope, tokens = reading.scope, passage.tokens[:MAX_TOKENS]
    if not says(tokens, restating.LONE_ROW_HINTS) or not matches(
        restating.A_LONE_ROW, reading.document, passage
    ):
        return False
    flags = scope.unasked(tokens) | (scope.period_flags(tokens) or set())
    if flags & {"condition", "earlier", "other_period", "offer"} or "not" in passage.cues:
        return False
    if not (limit := _limit(reading.key.question)):
        return True
    side, bound = limit
    figures = [t.quantity for t in tokens if t.kind == "quantity" and t.quantity and not t.text.isalpha()]
    return not figures or any((_amount(f) > _amount(bound)) == (side == "over") for f in figures)


def _falls_in_the_period(passage: Passage, reading: Reading) -> Token | None:
    """As in "The last one was on 9 May", where the question is about May."""
    timing = reading.scope.timing
    days = [token for token in passage.tokens[:MAX_TOKENS] if token.period and token.period.day]
    if len(days) != 1 or not timing.is_stated or says(reading.key.question, restating.OPEN_ENDED_WORDS):
        return None
    is_inside = any(
        not asked.day and days[0].period and asked.contains(days[0].period) for asked in timing.asked
    )
    return days[0] if is_inside and matches(restating.THE_LATEST_ONE, reading.document, passage) else None
