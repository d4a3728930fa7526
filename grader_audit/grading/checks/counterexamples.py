"""A row that an answer gives away after saying that there are none."""

from itertools import pairwise

from grader_audit.grading.checks.limits import figures_of, is_over_the_mark, limit_of, wants_more
from grader_audit.grading.checks.patterns import matches
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.row_figures import is_of_the_nearest, row_cells, row_figures
from grader_audit.grading.checks.sides_taken import takes_other_side
from grader_audit.grading.checks.stances import (
    DECIDES,
    REPEATS,
    is_history,
    is_narrowed,
    less_its_name,
    stance_of,
)
from grader_audit.grading.checks.statements import (
    MAX_PASSAGES,
    MAX_TOKENS,
    Statement,
    denies,
    other_name,
)
from grader_audit.grading.checks.wording import (
    NEGATION,
    counts_in,
    names_in,
    quantity_of,
    says,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import restating

# The most words foreign to the question in a statement about one of its rows.
_FEW = 3
_OF_THE_MARK = restating.CROSSING_WORDS | restating.THE_LIMIT
_PARTS = restating.PART_WORDS - restating.WHOLE_PERIODS


def counterexample(clauses: list[Statement], question: Question) -> Token | None:
    reading = question.reading
    for clause in clauses:
        if _says_it_of_a_row(clause, question) and not _is_excused(clause, clauses, question):
            return clause.name
        is_of_it = _is_said_of_it(clause, question) and not _is_excused(clause, clauses, question)
        if is_of_it or _leaves_some_out(clause, clauses, question):
            return clause.tokens[0]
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


def full_count(clauses: list[Statement], question: Question) -> Passage | None:
    """As in "14 out of 14 passed", which says that none failed."""
    for clause in clauses:
        counts, stance = counts_in(clause.tokens), stance_of(clause, question)
        is_full = len(counts) == 2 and counts[0] == counts[1] and says(clause.tokens, ("of", "out of"))
        if is_full and clause.is_fact and stance and not stance.affirms:
            return clause.passage
    return None


def _is_said_of_it(clause: Statement, question: Question) -> bool:
    """As in "Look at Acme, since it expires in May", where "it" is the only row named before."""
    is_of_it = says(clause.tokens[:2], ("it",)) and len(names_in(clause.before)) == 1
    is_plain = clause.is_fact and not cues_of(clause.before) & (NEGATION | {"apart"})
    return is_of_it and is_plain and stance_of(clause, question) == (True, REPEATS)


def _says_it_of_a_row(clause: Statement, question: Question) -> bool:
    is_a_name = clause.owner == "other" or clause.passage.is_opening
    if not clause.name or not is_a_name or clause.passage.is_heading:
        return False
    # What happened in May happened in the quarter, but May's rate, or a lack in May, is not the quarter's.
    is_an_event = clause.time == "part" and not question.limits and not question.is_negative
    if not (clause.is_fact or is_an_event) or says(clause.tokens, _PARTS - question.texts):
        return False
    if _is_past_the_mark(clause, question):
        return True
    stance = stance_of(clause, question)
    if stance and _ends_in_the_verb(clause, question) and clause.name is clause.tokens[0]:
        return stance.affirms and not question.reading.scope.novel(less_its_name(clause, question))
    if question.is_negative and stance and says(clause.tokens, restating.AT_ALL):
        return stance.affirms and len(question.reading.scope.novel(less_its_name(clause, question))) < 2
    return stance == (True, REPEATS)


def _is_past_the_mark(clause: Statement, question: Question) -> bool:
    """As in "Acme went over the threshold", "Acme fell short" and "Acme made 96% of target"."""
    reading, words = question.reading, less_its_name(clause, question)
    has_a_mark = question.limits or "benchmark" in reading.key.cues
    if not has_a_mark or question.is_negative or not clause.is_fact or clause.name not in clause.tokens:
        return False
    if reading.scope.novel([word for word in words if word.text not in _OF_THE_MARK]):
        return False
    marks = {word.text for word in words if "benchmark" in word.cues} - restating.THE_LIMIT
    if other_name(words, clause.passage, reading) or not marks <= question.texts:
        return False
    if is_history(words, question) or is_narrowed(clause, len(clause.tokens) - 1, question):
        return False
    if not question.limits:
        wanted = wants_more(question)
        shares = (is_over_the_mark(claim, question) for claim in figures_of(clause, reading))
        if (is_over := next((share for share in shares if share is not None), None)) is not None:
            return is_over == wanted
        # A budget or a deadline may be one of several.
        return says(question.tokens, restating.TARGETS) and stance_of(clause, question) == (True, DECIDES)
    pairs = pairwise(word.text for word in words)
    has_the_limit = any(a in ("the", "your", "that") and b in restating.THE_LIMIT for a, b in pairs)
    has_crossed = says(words, restating.CROSSING_WORDS) and not cues_of(words) & NEGATION
    return has_the_limit and (has_crossed or stance_of(clause, question) == (True, DECIDES))


def _leaves_some_out(clause: Statement, clauses: list[Statement], question: Question) -> bool:
    """As in "63 of 64 passed", with no word of the rest, where the question is which failed."""
    tokens, counts = clause.tokens, counts_in(clause.tokens)
    if len(counts) != 2 or not 0 < counts[0] < counts[1] or not says(tokens[1:2], ("of", "out of")):
        return False
    if not clause.is_fact or question.limits or question.reading.scope.novel(tokens) or denies(tokens, 0):
        return False
    later = [token for other in clauses for token in other.tokens if token.start > tokens[-1].start]
    is_explained = cues_of(later) & (NEGATION | {"rest"}) or says(later, restating.OTHERS)
    if is_explained or is_narrowed(clause, len(tokens) - 1, question):
        return False
    if question.is_negative:
        return _ends_in_the_verb(clause, question)
    return takes_other_side(tokens, question.tokens)


def _ends_in_the_verb(clause: Statement, question: Question) -> bool:
    """As in "... sign", where the question is who hasn't signed something."""
    verbs = [verb for word, verb in pairwise(question.tokens) if "not" in word.cues and verb.stems]
    return bool(verbs) and clause.tokens[-1].stems == verbs[0].stems


def _is_excused(clause: Statement, clauses: list[Statement], question: Question) -> bool:
    """Whether the sentence, or the next, goes on to say why this one does not count."""
    if says(clause.before + clause.tokens, restating.SETTING_ASIDE - question.texts):
        return True
    after = [
        other.tokens
        for other in clauses
        if (
            other.passage is clause.passage
            and other.tokens[0].start > clause.tokens[0].start
            and not (other.owner == "other" and other.name and other.name is not clause.name)
        )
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
