"""Whether a statement affirms or denies a yes-or-no question."""

from itertools import pairwise
from typing import NamedTuple

from grader_audit.grading.checks.answering_part import answering_part
from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.sides_taken import figure_against_the_limit, side_word
from grader_audit.grading.checks.wording import NEGATION, clause_of, first_index, has_unit, is_zero, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking, restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import AUXILIARIES

# A question with one of these sets a figure against a limit, which the figure alone does not answer.
_COMPARING: frozenset[Cue] = frozenset(("over", "under", "more", "less", "benchmark"))
# What a statement's strength gains from taking a side or having a "not", and keeps if it is a bare figure.
_SIDE_BONUS, _NOT_BONUS, _BARE_FIGURE_SHARE = 0.5, 0.2, 0.3
# Lengths in tokens.
_LONG_SENTENCE, _SHORT_REPLY, _OPENING, _SUBJECT_LENGTH = 10, 5, 12, 3
_MOST_OF_IT, _MAX_TOKENS = 0.5, 80
# A shorter stem begins too many other words.
_SHORTEST_BEGINNING = 4


class Stance(NamedTuple):
    affirms: bool
    # How much of the question it repeats, and how plainly it answers it.
    overlap: float
    strength: float
    # Whether a word in it says which way, as opposed to its merely lacking a "not".
    is_explicit: bool
    # Whether it may be about another subject or time than the question's.
    is_elsewhere: bool


def asks_against_a_limit(key: Key) -> bool:
    return bool(key.cues & _COMPARING)


def stance_of(passage: Passage, reading: Reading) -> Stance | None:
    tokens = answering_part(passage, reading)
    if not tokens or _does_not_know(tokens[-1]) or _is_only_a_label(passage, reading.key):
        return None
    return _by_ellipsis(tokens, passage, reading) or _stance_in(tokens, passage, reading)


def _does_not_know(last: Token) -> bool:
    return ("null" in last.cues and last.text != "pending") or last.text in checking.UNKNOWN_WORDS


def _is_only_a_label(passage: Passage, key: Key) -> bool:
    """As in "over_budget:", with its value cut off."""
    words = [token for token in passage.tokens[:_OPENING] if token.text != '"']
    is_column = any(column.stems == stems_of(words) for column in key.columns)
    return is_column and words[-1].text == ":"


def _by_ellipsis(tokens: list[Token], passage: Passage, reading: Reading) -> Stance | None:
    """As in "Bolt lost money. Acme did not.", which denies of Acme what was said of Bolt."""
    key = reading.key
    clause = tokens[: first_index(tokens, lambda token: token.text in (",", ":", ".", "-"))]
    is_denial = bool(clause) and "not" in clause[-1].cues and subject_of(key) & stems_of(clause)
    if not is_denial or len(clause) > _SHORT_REPLY:
        return None
    earlier = [token for token in passage.tokens[:_MAX_TOKENS] if token.start < clause[0].start]
    earlier = earlier or (passage.before.tokens[:_MAX_TOKENS] if passage.before else [])
    side = side_word(earlier, key.question)
    is_of_others = subject_of(key).isdisjoint(stems_of(earlier)) and _is_elsewhere(earlier, reading)
    if not side or not is_of_others:
        return None
    was_affirmed = side[0] != bool(cues_of(clause_of(side[1], earlier)) & NEGATION)
    return Stance(not was_affirmed, _MOST_OF_IT, 1 + _SIDE_BONUS, is_explicit=True, is_elsewhere=False)


def _stance_in(tokens: list[Token], passage: Passage, reading: Reading) -> Stance | None:
    key = reading.key
    overlap, side = _overlap(tokens, key), side_word(tokens, key.question)
    whole = tokens
    if side is None:
        tokens = _one_side_of_so(tokens, key)
    is_reply = _is_short_reply(tokens, passage) and (not overlap or stems_of(tokens) <= subject_of(key))
    if not overlap and not is_reply and (side is None or _has_its_own_subject(side[1], tokens, reading)):
        return None
    if side:
        main = clause_of(side[1], _after_a_lead_in(tokens, key, side[1]))
    else:
        main = clause_of(tokens[0], tokens) if is_reply else _main_part(tokens, key)
    is_negative = bool(cues_of(main) & NEGATION) or any(map(is_zero, main))
    is_negative = is_negative or (not side and _falls_short(main, whole, key))
    affirms = (side[0] if side else not cues_of(key.question) & NEGATION) != is_negative
    strength = overlap + _SIDE_BONUS * bool(side) + _NOT_BONUS * is_negative + is_reply
    if not side and not is_negative and asks_against_a_limit(key):
        is_over = figure_against_the_limit(tokens, key.question)
        affirms = affirms if is_over is None else is_over
        if is_over is not None or any(t.kind == "quantity" and has_unit(t) for t in tokens):
            strength -= overlap * (1 - _BARE_FIGURE_SHARE)
    return Stance(affirms, overlap, strength, side is not None, _is_elsewhere(tokens, reading))


def _has_its_own_subject(side: Token, tokens: list[Token], reading: Reading) -> bool:
    """As in "The nightly freshness tests passed", which says nothing of passing a target."""
    before = [token for token in tokens[:_OPENING] if token.start < side.start]
    return len(reading.scope.novel(before)) >= _SUBJECT_LENGTH and not says(before, restating.THIRD_PERSONS)


def _falls_short(main: list[Token], whole: list[Token], key: Key) -> bool:
    """As in "it is pending" and "it is six short", unless that is what the question asks."""
    is_pending = says(main, checking.NOT_YET_WORDS) and not says(key.question, checking.NOT_YET_WORDS)
    is_lacking = says(whole, restating.LACKING_WORDS) and not key.cues & {"shortfall", "down"}
    return is_pending or is_lacking


def _one_side_of_so(tokens: list[Token], key: Key) -> list[Token]:
    """What comes before a "so", unless only what follows has a word of the question."""
    so = first_index(tokens, lambda token: token.text == "so", 4)
    is_the_reason = not _overlap(tokens[:so], key) and _overlap(tokens[so:], key)
    return tokens[so + 1 :] if is_the_reason else tokens[:so]


def _after_a_lead_in(tokens: list[Token], key: Key, side: Token) -> list[Token]:
    """Less the "No doubt about it:" before the word that takes a side."""
    colon = first_index(tokens, lambda token: token.text == ":")
    is_lead_in = colon < len(tokens) and tokens[colon].start < side.start
    return tokens[colon + 1 :] if is_lead_in and key.topic.isdisjoint(stems_of(tokens[:colon])) else tokens


def _main_part(tokens: list[Token], key: Key) -> list[Token]:
    """Less a lead-in and a trailing "with" that use no word of the question, and whose "no" is their own."""
    colon = first_index(tokens, lambda token: token.text == ":")
    if key.topic.isdisjoint(stems_of(tokens[:colon])) and not key.topic.isdisjoint(stems_of(tokens[colon:])):
        tokens = tokens[colon + 1 :]
    end = first_index(tokens, lambda token: token.text in checking.TRAILING_WORDS, 3)
    is_trailing = key.topic.isdisjoint(stems_of(tokens[end:])) and _overlap(tokens[:end], key) > _MOST_OF_IT
    return tokens[:end] if is_trailing else tokens


def _is_elsewhere(tokens: list[Token], reading: Reading) -> bool:
    """As in "Bolt is certified", "Acme is for parts" and "Acme was until May", where Acme is asked about."""
    key, scope, subject = reading.key, reading.scope, subject_of(reading.key)
    if says(tokens, restating.OTHER_TIMES - {token.text for token in key.question}):
        return True
    if ("last", "time") in pairwise(token.text for token in tokens) or _is_of_others(tokens, reading):
        return True
    # "Not one of those" needs the sentence before.
    if says(tokens[-2:], ("of those", "of them", "of these")):
        return True
    figures = {token.quantity.size for token in tokens if token.kind == "quantity" and token.quantity}
    is_limited = asks_against_a_limit(key) and any(token.kind == "quantity" for token in key.question)
    if is_limited and figures and figures.isdisjoint(key.question_figures) and cues_of(tokens) & NEGATION:
        return True
    first = tokens[: first_index(tokens, lambda token: token.text == ",", _SUBJECT_LENGTH)]
    if any(one.text in restating.NARROWING_WORDS and scope.novel([other]) for one, other in pairwise(first)):
        return True
    head = tokens[: first_index(tokens, lambda token: token.text.removesuffix("n't") in AUXILIARIES)]
    if not subject or len(head) > _SUBJECT_LENGTH:
        head = tokens[:1] if subject else []
    is_named = not subject.isdisjoint(stems_of(tokens))
    return bool(scope.novel(head)) and (not is_named or not subject.isdisjoint(stems_of(head)))


def _is_of_others(tokens: list[Token], reading: Reading) -> bool:
    """As in "All are on other sites" and "Bolt and Nova came in under", which never name the subject."""
    subject, said = subject_of(reading.key), stems_of(tokens)
    if not subject.isdisjoint(said) or "pronoun" in cues_of(tokens[:1]):
        return False
    is_a_list = sum(bool(t.stems) and is_proper(t, reading) for t in tokens[:_SHORT_REPLY]) > 1
    is_a_list = is_a_list and says(tokens[:_SHORT_REPLY], ("and",))
    return says(tokens, restating.OTHERS) or (bool(subject) and is_a_list)


def _overlap(tokens: list[Token], key: Key) -> float:
    """The share of the question's words that they repeat, other than by chance."""
    asked, said = {stem for stem in stems_of(key.question) if len(stem) > 1}, stems_of(tokens)
    beginnings = (word for word in asked - said if len(word) >= _SHORTEST_BEGINNING)
    shared = asked & said | {word for word in beginnings if any(stem.startswith(word) for stem in said)}
    is_chance = len(shared) == 1 and shared <= PLAIN_STEMS and len(tokens) > _LONG_SENTENCE
    return 0 if is_chance else len(shared) / max(1, len(asked))


def _is_short_reply(tokens: list[Token], passage: Passage) -> bool:
    """As in "We did" and "It has not"."""
    opening = [token for token in tokens if token.clause == tokens[0].clause and token.kind == "word"]
    if not 0 < len(opening) < _SHORT_REPLY or "null" in passage.cues or says(opening, checking.ANSWER_WORDS):
        return False
    return opening[-1].text in AUXILIARIES or "not" in opening[-1].cues or opening[0].text == "not"
