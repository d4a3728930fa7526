"""A row that an answer gives away after saying that there are none."""

from grader_audit.grading.checks.limits import limit_of
from grader_audit.grading.checks.patterns import matches
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.row_figures import is_of_the_nearest, row_cells, row_figures
from grader_audit.grading.checks.stances import REPEATS, less_its_name, stance_of
from grader_audit.grading.checks.statements import (
    MAX_PASSAGES,
    MAX_TOKENS,
    Statement,
)
from grader_audit.grading.checks.wording import (
    NEGATION,
    quantity_of,
    says,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import restating

# The most words foreign to the question in a statement about one of its rows.
_FEW = 3
_PARTS = restating.PART_WORDS - restating.WHOLE_PERIODS


def counterexample(clauses: list[Statement], question: Question) -> Token | None:
    reading = question.reading
    for clause in clauses:
        if _says_it_of_a_row(clause, question) and not _is_excused(clause, clauses, question):
            return clause.name
    if limit := limit_of(question.tokens):
        figures = row_figures(clauses, limit, question)
        claims = [claim for claim, clause in figures if not _is_excused(clause, clauses, question)]
        for claim in claims + row_cells(limit, question):
            if limit.is_passed_by(quantity_of(claim)):
                return claim.token
    for passage in reading.document.passages[:MAX_PASSAGES]:
        if _singles_one_out(passage, reading) or _owns_to_a_row(passage, reading):
            return passage.tokens[0]
        if day := _falls_in_the_period(passage, reading):
            return day
    return None


def nearest_miss(clauses: list[Statement], question: Question) -> Passage | None:
    """As in "The highest was Acme, at 6%", which says that none was over 8%."""
    if not (limit := limit_of(question.tokens)):
        return None
    figures = row_figures(clauses, limit, question)
    found = (c.passage for c, _ in figures if is_of_the_nearest(c.passage.tokens[:MAX_TOKENS], limit))
    return next(found, None)


def _says_it_of_a_row(clause: Statement, question: Question) -> bool:
    is_a_name = clause.owner == "other" or clause.passage.is_opening
    if not clause.name or not is_a_name or clause.passage.is_heading:
        return False
    # What happened in May happened in the quarter, but May's rate, or a lack in May, is not the quarter's.
    is_an_event = clause.time == "part" and not question.limits and not question.is_negative
    if not (clause.is_fact or is_an_event) or says(clause.tokens, _PARTS - question.texts):
        return False
    stance = stance_of(clause, question)
    if question.is_negative and stance and says(clause.tokens, restating.AT_ALL):
        return stance.affirms and len(question.reading.scope.novel(less_its_name(clause, question))) < 2
    return stance == (True, REPEATS)


def _is_excused(clause: Statement, clauses: list[Statement], question: Question) -> bool:
    """Whether the sentence, or the next, goes on to say why this one does not count."""
    if says(clause.before + clause.tokens, restating.SETTING_ASIDE - question.texts):
        return True
    after = [
        other.tokens
        for other in clauses
        if (other.passage is clause.passage and other.tokens[0].start > clause.tokens[0].start)
        or (
            other.passage.previous is clause.passage
            and says(other.passage.tokens[:2], restating.POINTING_BACK)
        )
    ]
    return any(
        says(tokens, restating.EXCUSING_WORDS)
        or "non_member" in cues_of(tokens)
        or (cues_of(tokens) & NEGATION and question.said(tokens) and not question.is_negative)
        for tokens in after
    )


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
    if not (limit := limit_of(reading.key.question)):
        return True
    figures = [t.quantity for t in tokens if t.kind == "quantity" and t.quantity and not t.text.isalpha()]
    return not figures or any(map(limit.is_passed_by, figures))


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
