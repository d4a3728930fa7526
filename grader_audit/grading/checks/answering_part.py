"""The part of a sentence that answers a yes-or-no question, less what leads up to it or qualifies it."""

from itertools import dropwhile, pairwise

from grader_audit.grading.checks.sides_taken import side_word
from grader_audit.grading.checks.verdicts import verdicts_in
from grader_audit.grading.checks.wording import NEGATION, first_index, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import checking, restating
from grader_audit.grading.vocabulary.words import AUXILIARIES, PREPOSITIONS

# Lengths in tokens.
_SHORT_HEADING, _OPENING, _BEFORE_WHETHER, _SUBJECT_LENGTH = 10, 12, 5, 3


def answering_part(passage: Passage, reading: Reading) -> list[Token]:
    """The words up to a "but" or "because", less an opening "yes"; none in a title or an aside."""
    scope, tokens = reading.scope, [token for token in passage.tokens if not token.depth]
    if passage.is_heading and len(tokens) < _SHORT_HEADING and not passage.cues & NEGATION:
        return []
    is_method = text_at(tokens, 0) == "i" and text_at(tokens, 1) in checking.METHOD_VERBS
    if is_method and not passage.cues & NEGATION and not says(tokens, (":", "whether")):
        return []
    tokens = _past_a_turn(_past_an_opening_clause(_less_not_only(tokens), reading.key), reading)
    if says(tokens[:_BEFORE_WHETHER], ("whether",)):
        # The question repeated is no answer, though one may follow it.
        start = first_index(tokens, lambda token: token.text in (",", ":", "and"), 2)
        tokens = list(dropwhile(lambda token: token.text in (",", ":", "and"), tokens[start:]))
    tokens = tokens[: first_index(tokens, lambda token: token.text in checking.QUALIFYING_WORDS, 3)]
    flags = scope.statement_flags(passage, tokens[:_OPENING], [])
    if flags & {"condition", "aside"} or (scope.timing.is_stated and flags & {"earlier", "other_period"}):
        return []
    return tokens[1:] if tokens and tokens[0] in verdicts_in(passage) else tokens


def _less_not_only(tokens: list[Token]) -> list[Token]:
    """The "not" of "not only met it" denies nothing."""
    idle = {
        one
        for one, other in pairwise(tokens)
        if "not" in one.cues and other.text in ("only", "just", "merely")
    }
    return [token for token in tokens if token not in idle]


def _past_an_opening_clause(tokens: list[Token], key: Key) -> list[Token]:
    """What follows "While Bolt fell short," or "Unlike Bolt, which did,"."""
    if not says(tokens[:1], restating.CONCEDING_OPENERS):
        return tokens
    comma = first_index(tokens, lambda token: token.text == ",")
    if text_at(tokens, comma + 1) in ("which", "who"):
        comma = first_index(tokens, lambda token: token.text == ",", comma + 1)
    rest = tokens[comma + 1 :]
    return rest if key.topic & stems_of(rest) or side_word(rest, key.question) else tokens


def _past_a_turn(tokens: list[Token], reading: Reading) -> list[Token]:
    """What follows a "but", where what precedes it is about something else, or says nothing."""
    key = reading.key
    turn = first_index(tokens, lambda token: token.text in checking.CONTRAST_WORDS or token.text == ";")
    ended = first_index(tokens[:turn], lambda token: token.text in restating.ENDED_WORDS)
    if ended < turn and not says(key.question, restating.ENDED_WORDS):
        turn = min(turn, first_index(tokens, lambda token: token.text in ("and", "when"), ended))
        if side_word(tokens[turn + 1 :], key.question) or key.topic & stems_of(tokens[turn + 1 :]):
            return tokens[turn + 1 :]
    first, later = tokens[:turn], tokens[turn + 1 :]
    is_past = later and (_is_about_another(first, later, reading) or _says_nothing(first, later, key))
    return later if is_past else tokens


def _is_about_another(first: list[Token], later: list[Token], reading: Reading) -> bool:
    """Whether only the later part has the subject, the period or the thing that the question has."""
    key, scope = reading.key, reading.scope
    names = stems_of(t for t in key.question[1:] if t.kind == "word" and key.case.question[t.start].isupper())
    if names.isdisjoint(stems_of(first)) and names & stems_of(later[:2]):
        return True
    if scope.timing.is_stated and scope.period_flags(first) and scope.period_flags(later) == set():
        return True
    if "not" in later[0].cues and scope.novel(first) and not scope.novel(later):
        return bool(key.topic & stems_of(later) - stems_of(first))
    its_own = (key.topic & stems_of(later[:_SUBJECT_LENGTH])) - stems_of(first)
    return bool(its_own and not names and scope.novel(first[:_SUBJECT_LENGTH]))


def _says_nothing(first: list[Token], later: list[Token], key: Key) -> bool:
    """As in "Not by much, but it is" and "There were two, but both are closed"."""
    if " ".join(token.text for token in first if token.kind != "mark") in restating.NARROWLY:
        return True
    if key.topic & stems_of(first) or side_word(first, key.question):
        return False
    words = [token for token in later if token.kind != "mark"]
    if says(first[:1], PREPOSITIONS):
        return len(words) == 2 and words[1].text.removesuffix("n't") in AUXILIARIES
    is_bare_count = says(first[:1], ("there",)) and not cues_of(first) & NEGATION
    return is_bare_count and side_word(later, key.question) is not None
