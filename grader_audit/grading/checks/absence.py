"""Statements that there is nothing: an empty result, a zero, a NULL."""

from collections.abc import Container
from itertools import chain, takewhile

from grader_audit.grading.checks.counterexamples import counterexample, nearest_miss
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.limits import limit_of
from grader_audit.grading.checks.named import around, is_proper
from grader_audit.grading.checks.patterns import matches, withholds
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.sides_taken import takes_other_side
from grader_audit.grading.checks.stances import (
    DECIDES,
    REPEATS,
    stance_of,
)
from grader_audit.grading.checks.statements import MAX_TOKENS, Statement, is_method, statements
from grader_audit.grading.checks.verdicts import verdicts_in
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
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking, restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import AUXILIARIES

_LIGHT_VERBS = stems(restating.LIGHT_VERBS)
_NOTHING: frozenset[Cue] = NEGATION | {"no"}
# A name said with one of these is context for an empty result: "The closest was Acme".
_CONTEXT: frozenset[Cue] = EXTREMES | {"apart", "aside", "condition", "offer", "earlier", "every"}
# Under these many tokens, a sentence needs no word of the question, a heading is only a title, and an entry
# takes its meaning from its heading.
_SHORT_SENTENCE, _SHORT_HEADING, _SHORT_ENTRY = 12, 6, 8
# The subject of a sentence is within this many tokens of its start.
_SUBJECT = 5


def _statements(reading: Reading) -> list[Passage]:
    """What the answer states, unless it is refusing to say."""
    document = reading.document
    if withholds(reading):
        return []
    cells = [cell for grid in document.grids for row in grid.rows for cell in row]
    return [p for p in (*document.passages, *cells) if p.tokens and not p.is_offer]


def denial(reading: Reading, passing_over: Container[Passage] = ()) -> Passage | None:
    """The statement that says there are none, as opposed to not knowing or not telling."""
    for passage in _statements(reading):
        tokens, subject = passage.tokens, passage.tokens[:_SUBJECT]
        if "rest" in cues_of(subject) or says_word(subject, "else"):
            if passage.before not in passing_over:
                return None
            continue
        if says(tokens, ("blank", "dry", "date", "to date", "each")) and matches(
            restating.FOUND_NOTHING, reading.document, passage
        ):
            return passage
        if passage in passing_over or _is_beside_the_point(passage, reading.key):
            continue
        says_none = _says_none(tokens, reading.key)
        if not says_none and says(tokens[-3:], checking.UNKNOWN_WORDS):
            return None
        # "Every invoice was paid" says that none is overdue; "Acme does not qualify" says nothing
        # of the rest.
        says_all = "every" in passage.cues and not passage.is_heading and not _is_method(passage)
        if (says_none or says_all) and not ("non_member" in passage.cues and has_name(subject)):
            return passage
    return None


def _is_beside_the_point(passage: Passage, key: Key) -> bool:
    tokens = passage.tokens
    shared = key.topic & stems_of(tokens)
    if len(tokens) >= _SHORT_SENTENCE and shared <= _LIGHT_VERBS and "none" not in cues_of(tokens[-3:]):
        return True
    # A lone "not" in a long sentence with little of the question in it is about the method.
    is_weak = len(tokens) >= 2 * _SHORT_SENTENCE and len(shared) < 2
    return is_weak and not passage.cues & {"none", "every"} and not any(map(is_zero, tokens))


def _says_none(tokens: list[Token], key: Key) -> bool:
    if any((token.cues & _NOTHING and "null" not in token.cues) or is_zero(token) for token in tokens):
        return True
    return says(
        tokens, (checking.CLEAN_WORDS | restating.OF_THEM_ALL) - {token.text for token in key.question}
    )


def _is_method(passage: Passage) -> bool:
    return passage.tokens[0].text in checking.METHOD_OPENERS or "scanned" in passage.cues


def null_statement(reading: Reading) -> Passage | None:
    return next(
        (p for p in _statements(reading) if p.cues & {"null", "none", "not"} or p.tokens[-1].text == "-"),
        None,
    )


def says_nothing_of(token: Token, passage: Passage, *, is_null: bool) -> Token | None:
    """The word that gives a named row no value: "none", "didn't", and for NULL "n/a" or a dash."""
    if passage.is_heading and len(passage.tokens) < _SHORT_HEADING:
        return None
    before, after = around(token, passage)
    heading = passage.above[0].tokens if passage.above and len(passage.tokens) < _SHORT_ENTRY else []
    # A dash stands for a value only where no figure follows it.
    blanks = [
        t for i, t in enumerate(after) if t.text == "-" and (t is after[-1] or after[i + 1].text == "(")
    ]
    for other in chain(after, reversed(before), heading):
        if "null" in other.cues:
            return other if is_null else None
        if other.cues & NEGATION or (is_null and other in blanks):
            return other
    return None


def check_empty(reading: Reading, findings: Findings) -> None:
    clauses, question = statements(reading), Question(reading)
    said = denial(reading, _no_denials(clauses, question))
    if not said and not withholds(reading):
        said = nearest_miss(clauses, question)
    listed = _row_in_prose(reading, said) or _row_in_table(reading, said)
    if said and not listed:
        listed = _rows_before(said, clauses, question) or counterexample(clauses, question)
    findings.add("empty", said is not None and listed is None, "result", "no rows", listed or said)


def _no_denials(clauses: list[Statement], question: Question) -> set[Passage]:
    """The sentences whose "not" or "all" does not say that the result is empty."""
    denying = [
        c for c in clauses if cues_of(c.tokens) & (_NOTHING | {"every"}) or any(map(is_zero, c.tokens))
    ]
    found = {c.passage for c in denying} - {c.passage for c in denying if _is_of_them_all(c, question)}
    return {passage for passage in found if not any("no" in word.cues for word in verdicts_in(passage))}


def _is_of_them_all(clause: Statement, question: Question) -> bool:
    """Not of one named row, nor of the method, nor the "no" of the question itself."""
    tokens, first = clause.tokens, clause.tokens[: _SUBJECT - 2]
    is_a_detail = tokens[0].text in ("for", "with") or bool(
        clause.name and tokens[0].text in restating.RELATIVES
    )
    if says(tokens, restating.OF_THEM_ALL) and clause.name is not tokens[0] and not is_a_detail:
        return True
    if is_method(clause):
        opens_with_it = not cues_of(tokens[:2]).isdisjoint(("none", "every")) and not is_a_detail
        return opens_with_it or says(tokens, restating.FINDING_WORDS)
    if "every" in cues_of(tokens) and not cues_of(tokens) & NEGATION:
        return not says(tokens, restating.NOT_ALL)
    if clause.name and (clause.owner == "other" or (clause.passage.is_opening and tokens != first)):
        return clause.name not in tokens and "none" in cues_of(first) and not is_a_detail
    # In "Three have no licence", unlike "No club has no licence", the "no" is the question's.
    is_echo = question.is_negative and question.said(tokens) and not cues_of(first) & _NOTHING
    return not is_echo or sum(bool(token.cues & NEGATION) for token in tokens) > 1


def _rows_before(said: Passage, clauses: list[Statement], question: Question) -> Passage | None:
    """As in "Two stores are late", ahead of a denial that has no more of the question in it."""
    if "conclusion" in cues_of(said.tokens[:_SUBJECT]):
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


def _row_in_prose(reading: Reading, said: Passage | None) -> Token | Passage | None:
    """Something offered as a result before the denial, or in spite of it."""
    key = reading.key
    for passage in reading.document.passages:
        first, is_early = passage.tokens[0], said is None or passage.start <= said.start
        ends_in_none = passage is said and "none" in cues_of(passage.tokens[-_SUBJECT:])
        if is_early and first.kind == "word" and "yes" in first.cues and not ends_in_none:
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
            if may_count and index < _SUBJECT - 1 and _counts_rows(token, passage, reading):
                return token
    return None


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


def _row_in_table(reading: Reading, said: Passage | None) -> Passage | None:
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
        return is_early and not is_context and "scanned" not in cues and not _is_method(passage)
    before, after = around(token, passage)
    word = before[-1].text if before else ""
    is_singled_out = word in restating.SINGLING_OUT and not stems_of(after) and "earlier" not in cues
    if says(before, checking.EXCEPTING_A_NAME) or is_singled_out:
        return True
    # In "Clients with no orders: Acme", the "no" is the question's own.
    is_label = says_word(before, ":") and not cues_of(after) & _NOTHING and len(after) < 3
    is_asked = bool(key.cues & _NOTHING) and "none" not in passage.tokens[0].cues - key.cues
    return is_label and is_asked and not is_context
