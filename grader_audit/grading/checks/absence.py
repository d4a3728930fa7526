"""Statements that there is nothing: an empty result, a zero, a NULL."""

from collections.abc import Container
from itertools import chain

from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.counterexamples import counterexample, full_count, nearest_miss
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.patterns import matches, opening_of, withholds
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.rows_offered import (
    NOTHING,
    SUBJECT,
    row_in_prose,
    row_in_table,
    rows_before,
    tells_the_method,
)
from grader_audit.grading.checks.statements import MAX_PASSAGES, MAX_TOKENS, Statement, is_method, statements
from grader_audit.grading.checks.verdicts import verdicts_in
from grader_audit.grading.checks.wording import (
    NEGATION,
    clause_of,
    has_name,
    is_question,
    is_zero,
    says,
    says_word,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import checking, restating, stance

_LIGHT_VERBS = stems(restating.LIGHT_VERBS)
# Under these many tokens, a sentence needs no word of the question, a heading is only a title, and an entry
# takes its meaning from its heading.
_SHORT_SENTENCE, _SHORT_HEADING, _SHORT_ENTRY = 12, 6, 8


def _statements(reading: Reading) -> list[Passage]:
    """What the answer states, unless it is refusing to say."""
    return [] if withholds(reading) else [p for p in _passages(reading) if not p.is_offer]


def _passages(reading: Reading) -> list[Passage]:
    document = reading.document
    cells = [cell for grid in document.grids for row in grid.rows for cell in row]
    return [passage for passage in (*document.passages, *cells) if passage.tokens]


def denial(reading: Reading, passing_over: Container[Passage] = ()) -> Passage | None:
    """The statement that says there are none, as opposed to not knowing or not telling."""
    for passage in _statements(reading):
        tokens, subject = passage.tokens, passage.tokens[:SUBJECT]
        if "rest" in cues_of(subject) or says_word(subject, "else"):
            if passage.before not in passing_over:
                return None
            continue
        if says(tokens, ("blank", "dry", "empty", "date", "to date", "each")) and matches(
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
        says_all = "every" in passage.cues and not passage.is_heading and not tells_the_method(passage)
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
    if any((token.cues & NOTHING and "null" not in token.cues) or is_zero(token) for token in tokens):
        return True
    return says(
        tokens, (checking.CLEAN_WORDS | restating.OF_THEM_ALL) - {token.text for token in key.question}
    )


def null_statement(reading: Reading) -> Passage | None:
    """The statement that the value is missing. "I can't give one" is that too, if a gap is the cause."""
    document = reading.document
    if said := next((p for p in _statements(reading) if _leaves_it_blank(p, reading)), None):
        return said
    if any(matches(stance.KEPT_BACK, document, passage) for passage in opening_of(document)):
        return None
    stated = (p for p in _passages(reading)[:MAX_PASSAGES] if not is_question(p))
    return next((p for p in stated if matches(stance.NO_VALUE, document, p)), None)


def _leaves_it_blank(passage: Passage, reading: Reading) -> bool:
    """Whether it has a word for NULL, or denies what was asked and not some other thing."""
    key, tokens = reading.key, passage.tokens[:MAX_TOKENS]
    if "null" in passage.cues or tokens[-1].text == "-":
        return True
    if passage.is_opening and len(key.columns) == 1:
        return any(_denies_a_value(tokens, index) or _is_to_come(t) for index, t in enumerate(tokens))
    asked = key.topic - subject_of(key) - PLAIN_STEMS
    denials = (clause_of(t, tokens) for index, t in enumerate(tokens) if _denies_a_value(tokens, index))
    return any(asked & stems_of(clause) or not reading.scope.novel(clause) for clause in denials)


def _denies_a_value(tokens: list[Token], index: int) -> bool:
    """Unlike "unchanged", "no other" and "not far behind"."""
    token = tokens[index]
    is_idle = token.text in restating.NO_CHANGE or text_at(tokens, index + 1) in restating.AFTER_AN_IDLE_NO
    return bool(token.cues & NEGATION) and not is_idle


def _is_to_come(token: Token) -> bool:
    """As in "unassigned" and "still open"."""
    is_undone = token.text.startswith("un") and token.text.endswith("ed")
    return token.text in restating.STILL_TO_COME or (is_undone and token.text not in restating.NOT_UNDONE)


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
        if "yes" in other.cues or (is_null and other.text in restating.NO_CHANGE):
            return None
        if other.cues & NEGATION or (is_null and (other in blanks or other.text in restating.AWAITING)):
            return other
    return None


def check_empty(reading: Reading, findings: Findings) -> None:
    clauses, question = statements(reading), Question(reading)
    said = denial(reading, _no_denials(clauses, question))
    if not said and not withholds(reading):
        said = nearest_miss(clauses, question) or full_count(clauses, question)
    listed = row_in_prose(reading, said) or row_in_table(reading, said)
    if said and not listed:
        listed = rows_before(said, clauses, question) or counterexample(clauses, question)
    findings.add("empty", said is not None and listed is None, "result", "no rows", listed or said)


def _no_denials(clauses: list[Statement], question: Question) -> set[Passage]:
    """The sentences whose "not" or "all" does not say that the result is empty."""
    denying = [c for c in clauses if cues_of(c.tokens) & (NOTHING | {"every"}) or any(map(is_zero, c.tokens))]
    found = {c.passage for c in denying} - {c.passage for c in denying if _is_of_them_all(c, question)}
    return {passage for passage in found if not any("no" in word.cues for word in verdicts_in(passage))}


def _is_of_them_all(clause: Statement, question: Question) -> bool:
    """Not of one named row, nor of the method, nor the "no" of the question itself."""
    tokens, first = clause.tokens, clause.tokens[: SUBJECT - 2]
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
    is_echo = question.is_negative and question.said(tokens) and not cues_of(first) & NOTHING
    return not is_echo or sum(bool(token.cues & NEGATION) for token in tokens) > 1
