"""What an answer offers as a row before it says that there are none, or in the same breath."""

from itertools import takewhile

from grader_audit.grading.checks.limits import limit_of
from grader_audit.grading.checks.named import around, is_proper, is_unknown
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.sides_taken import takes_other_side
from grader_audit.grading.checks.stances import (
    DECIDES,
    REPEATS,
    stance_of,
)
from grader_audit.grading.checks.statements import MAX_TOKENS, Statement
from grader_audit.grading.checks.wording import (
    EXTREMES,
    NEGATION,
    has_name,
    has_unit,
    is_zero,
    says,
    says_word,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking, restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import AUXILIARIES

NOTHING: frozenset[Cue] = NEGATION | {"no"}
# A name said with one of these is context for an empty result: "The closest was Acme".
_CONTEXT: frozenset[Cue] = EXTREMES | {"apart", "aside", "condition", "offer", "earlier", "every"}
# The subject of a sentence is within this many tokens of its start.
SUBJECT = 5


def tells_the_method(passage: Passage) -> bool:
    return passage.tokens[0].text in checking.METHOD_OPENERS or "scanned" in passage.cues


def rows_before(said: Passage, clauses: list[Statement], question: Question) -> Passage | None:
    """As in "Two stores are late", ahead of a denial that has no more of the question in it."""
    if "conclusion" in cues_of(said.tokens[:SUBJECT]):
        return None
    context = (_CONTEXT | {"scanned"}) - question.reading.key.cues
    for clause in takewhile(lambda clause: clause.passage.start < said.start, clauses):
        tokens, sentence = clause.tokens, clause.passage.tokens[:MAX_TOKENS]
        is_counted = any(t.kind == "quantity" and not has_unit(t) and not is_zero(t) for t in tokens[:3])
        if not clause.is_fact or not (is_counted or clause.name in tokens) or cues_of(tokens) & context:
            continue
        is_whole = question.said(said.tokens[:MAX_TOKENS]) <= question.said(sentence)
        least = REPEATS if question.limits and not clause.name else DECIDES
        is_affirmed = stance_of(clause, question) in ((True, least), (True, REPEATS))
        if is_affirmed and is_whole and not says(sentence, restating.EXCUSING_WORDS):
            return clause.passage
    return None


def row_in_prose(reading: Reading, said: Passage | None) -> Token | Passage | None:
    """Something offered as a result before the denial, or in spite of it."""
    key = reading.key
    for passage in reading.document.passages:
        first, is_early = passage.tokens[0], said is None or passage.start <= said.start
        ends_in_none = passage is said and "none" in cues_of(passage.tokens[-SUBJECT:])
        if is_early and first.kind == "word" and "yes" in first.cues and not ends_in_none:
            return passage
        if is_early and passage.is_opening and _is_only_names(passage, reading):
            return passage
        if "member" in passage.cues and not passage.cues & {"not", "none", "condition"}:
            return passage
        if said and is_early and (_sets_the_scene(passage, said, key) or _is_a_story(passage, said, reading)):
            continue
        may_count = is_early and passage.is_opening and passage is not said
        for index, token in enumerate(passage.tokens):
            is_named = any(name.column in key.key_columns for name in token.names)
            if (
                is_named
                and not key.topic.issuperset(token.stems)
                and _is_presented(token, passage, said, key)
            ):
                return token
            if may_count and index < SUBJECT - 1 and _counts_rows(token, passage, reading):
                return token
    return None


def _is_only_names(passage: Passage, reading: Reading) -> bool:
    """As in "B-41 and B-43.", whether or not the case knows them."""
    words = [token for token in passage.tokens[:MAX_TOKENS] if token.kind != "mark"]
    is_a_list = says(words, ("and",)) or any(token.kind == "code" for token in words)
    are_names = all(
        word.text == "and" or (is_proper(word, reading) and is_unknown(word, reading)) for word in words
    )
    return is_a_list and are_names and not passage.is_heading


def _sets_the_scene(passage: Passage, said: Passage, key: Key) -> bool:
    """As in "We have 42 invoices. None is overdue.", where only the denial has the question's test."""
    asked = (key.topic & stems_of(said.tokens)) - key.row_nouns - PLAIN_STEMS
    is_sentence = passage.listing is None and says(passage.tokens, AUXILIARIES)
    if is_sentence and not passage.is_heading and _lacks_the_limit(passage, key):
        return says(said.tokens, restating.OF_THEM_ALL | {"no"}) and "rest" not in said.cues
    return (
        is_sentence
        and bool(asked)
        and asked.isdisjoint(stems_of(passage.tokens))
        and not (passage.cues & key.cues & {"over", "under"} or any(map(has_unit, passage.tokens)))
    )


def _lacks_the_limit(passage: Passage, key: Key) -> bool:
    """As in "Five flats are vacant", where the question is which have been for over 90 days."""
    tokens = passage.tokens[:MAX_TOKENS]
    has_it = any(has_unit(t) and t.quantity and t.quantity.size in key.question_figures for t in tokens)
    is_of_a_row = has_name(tokens) or "only" in passage.cues or says(tokens, restating.THE_LIMIT)
    return limit_of(key.question) is not None and not has_it and not is_of_a_row


def _is_a_story(passage: Passage, said: Passage, reading: Reading) -> bool:
    """As in "Acme had a scare", "Acme passed" and "Go back to May", ahead of a plain "there are none"."""
    key, scope, tokens = reading.key, reading.scope, passage.tokens
    if passage is said or passage.listing is not None or "none" not in said.cues:
        return False
    if scope.timing.is_stated and scope.period_flags(tokens):
        return True
    if tokens[0].text.split()[0] in restating.LIKEWISE_WORDS or (
        takes_other_side(tokens, key.question) and "not" not in passage.cues
    ):
        return True
    is_off_topic = key.topic.isdisjoint(stems_of(tokens)) and says(tokens, AUXILIARIES | {"had"})
    return is_off_topic and bool(scope.novel(tokens))


def row_in_table(reading: Reading, said: Passage | None) -> Passage | None:
    for grid in reading.document.grids:
        if not grid.rows or (said and said.start <= grid.rows[0][0].start):
            continue
        row = grid.rows[0]
        is_context = any(reading.scope.unasked(p.tokens) or p.cues & EXTREMES for p in grid.above)
        is_named = any(token.names or token.kind == "code" for cell in row for token in cell.tokens)
        is_named = is_named or (len(row) == 1 and all(is_proper(t, reading) for t in row[0].tokens))
        if is_named and not is_context and not cues_of(row[0].tokens) & {"none", "null"}:
            return row[0]
    return None


def _counts_rows(token: Token, passage: Passage, reading: Reading) -> bool:
    """As in "3 invoices are overdue"."""
    if token.kind != "quantity" or is_zero(token) or has_unit(token):
        return False
    claim = next((claim for claim in reading.in_passage(passage) if claim.token is token), None)
    if not claim or claim.flags - {"change"} or claim.cues & {"every", "not", "none"}:
        return False
    return bool(claim.stems & reading.key.topic)


def _is_presented(token: Token, passage: Passage, said: Passage | None, key: Key) -> bool:
    """Whether a name is given as a row of the result."""
    cues = passage.cues | passage.above[0].cues if passage.above else passage.cues
    is_context = bool(cues & (_CONTEXT - key.cues))
    if passage is not said:
        is_early = said is None or passage.start < said.start
        return is_early and not is_context and "scanned" not in cues and not tells_the_method(passage)
    before, after = around(token, passage)
    word = before[-1].text if before else ""
    is_singled_out = word in restating.SINGLING_OUT and not stems_of(after) and "earlier" not in cues
    if says(before, checking.EXCEPTING_A_NAME) or is_singled_out:
        return True
    # In "Clients with no orders: Acme", the "no" is the question's own.
    is_label = says_word(before, ":") and not cues_of(after) & NOTHING and len(after) < 3
    is_asked = bool(key.cues & NOTHING) and "none" not in passage.tokens[0].cues - key.cues
    return is_label and is_asked and not is_context
