"""Whether a statement affirms or denies a yes-or-no question."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from grader_audit.grading.checks.wording import NEGATION, clause_of, first_index, has_unit, is_zero
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import AUXILIARIES, OPPOSITES

_OPPOSITES = [
    tuple(frozenset(side.split()) for side in line.split("|")) for line in OPPOSITES.strip().splitlines()
]
# A question with one of these sets a figure against a limit, which the figure alone does not answer.
_COMPARING: frozenset[Cue] = frozenset(("over", "under", "more", "less", "benchmark"))
# What a statement's strength gains from taking a side or having a "not", and keeps if it is a bare figure.
_SIDE_BONUS, _NOT_BONUS, _BARE_FIGURE_SHARE = 0.5, 0.2, 0.3
# Lengths in tokens.
_SHORT_HEADING, _SHORT_REPLY, _OPENING = 10, 5, 12


class Stance(NamedTuple):
    affirms: bool
    # How much of the question it repeats, and how plainly it answers it.
    overlap: float
    strength: float
    # Whether a word in it says which way, as opposed to its merely lacking a "not".
    is_explicit: bool


def asks_against_a_limit(key: Key) -> bool:
    return bool(key.cues & _COMPARING)


def verdicts_in(passage: Passage) -> Iterator[Token]:
    """Each "yes" or "no" that stands on its own, unlike the "no" of "no deals"."""
    tokens = passage.tokens
    for index, token in enumerate(tokens):
        if token.kind == "word" and (token.cues & {"yes", "no"} or token.text == "n"):
            opens = index == 0 or _may_precede_verdict(tokens[index - 1])
            opens = opens and not _is_a_grade(token, tokens[max(0, index - 3) : index])
            closes = index + 1 == len(tokens) or _may_follow_verdict(tokens[index + 1], token)
            if opens and closes and not _is_one_of_both(tokens, index):
                yield token


def _is_a_grade(token: Token, before: list[Token]) -> bool:
    """ "Verdict: correct" is about an answer, not about the question."""
    return token.text == "correct" and any(t.text == ":" for t in before)


def offers_both(passage: Passage) -> bool:
    tokens = passage.tokens
    return "yes" in passage.cues and any(
        _is_one_of_both(tokens, index) for index, token in enumerate(tokens) if "yes" in token.cues
    )


def _is_one_of_both(tokens: list[Token], index: int) -> bool:
    """Either word of "yes or no" gives no verdict."""
    opposite = "no" if "yes" in tokens[index].cues else "yes"
    sides = (tokens[index + 1 : index + 3], tokens[max(0, index - 2) : index][::-1])
    return any(len(side) == 2 and side[0].text == "or" and opposite in side[1].cues for side in sides)


def _may_precede_verdict(token: Token) -> bool:
    is_break = token.kind == "mark" and token.text != "/"
    return is_break or token.text.split()[-1] in checking.BEFORE_A_VERDICT or "hedge" in token.cues


def _may_follow_verdict(token: Token, verdict: Token) -> bool:
    if token.text in checking.AFTER_A_SUBJECT:
        return False
    is_joined = token.text == "/" or (token.text == "-" and token.start <= verdict.end)
    is_break = token.kind == "mark" and not is_joined
    return is_break or verdict.text in checking.PLAIN_VERDICTS or token.text in checking.AFTER_A_VERDICT


def stance_of(passage: Passage, reading: Reading) -> Stance | None:
    key, tokens = reading.key, _answering_part(passage, reading)
    if tokens and ("null" in tokens[-1].cues or tokens[-1].text in checking.UNKNOWN_WORDS):
        return None
    overlap, side = _overlap(tokens, key), _side_word(tokens, key.question)
    if side is None:
        tokens = tokens[: first_index(tokens, lambda token: token.text == "so", 4)]
    is_reply = not overlap and _is_short_reply(tokens, passage)
    if not overlap and side is None and not is_reply:
        return None
    main = clause_of(side[1], tokens) if side else tokens
    is_negative = bool(cues_of(main) & NEGATION) or any(map(is_zero, main))
    takes_its_side = side[0] if side else not cues_of(key.question) & NEGATION
    is_bare_figure = (
        not side and not is_negative and any(t.kind == "quantity" and has_unit(t) for t in tokens)
    )
    strength = overlap * (_BARE_FIGURE_SHARE if is_bare_figure and asks_against_a_limit(key) else 1)
    strength = strength + _SIDE_BONUS * bool(side) + _NOT_BONUS * is_negative + is_reply
    return Stance(takes_its_side != is_negative, overlap, strength, side is not None)


def _answering_part(passage: Passage, reading: Reading) -> list[Token]:
    """The words up to a "but" or "because", less an opening "yes"; none in a title or an aside."""
    scope, tokens = reading.scope, [token for token in passage.tokens if not token.depth]
    if passage.is_heading and len(tokens) < _SHORT_HEADING and not passage.cues & NEGATION:
        return []
    flags = scope.statement_flags(passage, tokens[:_OPENING], [])
    if flags & {"condition", "aside"} or (scope.timing.is_stated and flags & {"earlier", "other_period"}):
        return []
    tokens = tokens[: first_index(tokens, lambda token: token.text in checking.QUALIFYING_WORDS, 3)]
    return tokens[1:] if tokens and tokens[0] in verdicts_in(passage) else tokens


def _overlap(tokens: list[Token], key: Key) -> float:
    asked, said = {stem for stem in stems_of(key.question) if len(stem) > 1}, stems_of(tokens)
    return sum(any(stem.startswith(word) for stem in said) for word in asked) / max(1, len(asked))


def _is_short_reply(tokens: list[Token], passage: Passage) -> bool:
    """As in "We did" and "It has not"."""
    opening = [token for token in tokens if token.clause == tokens[0].clause and token.kind == "word"]
    if not 0 < len(opening) < _SHORT_REPLY or "null" in passage.cues:
        return False
    return opening[-1].text in AUXILIARIES or "not" in opening[-1].cues


def takes_other_side(tokens: list[Token], question: list[Token]) -> bool:
    """Whether the words have the opposite of one of the question's: "missed" for "met"."""
    found = _side_word(tokens, question)
    return found is not None and not found[0]


def _side_word(tokens: list[Token], question: list[Token]) -> tuple[bool, Token] | None:
    """The word that takes a side of a pair of opposites, and whether that is the question's side."""
    asked = {word for token in question for word in token.text.split()}
    sides = [
        (own, other)
        for pair in _OPPOSITES
        for own, other in (pair, pair[::-1])
        if asked & own and not asked & other
    ]
    words = [token for token in tokens if token.cues or token.text not in checking.PREPOSITION_OPPOSITES]
    for token, (own, other) in product(sorted(words, key=_names_an_outcome, reverse=True), sides):
        if not (own | other).isdisjoint(token.text.split()):
            return other.isdisjoint(token.text.split()), token
    return None


def _names_an_outcome(token: Token) -> bool:
    """The words "a loss" say more than the "exceeded" of "costs exceeded revenue"."""
    return bool(token.cues & {"up", "down", "shortfall"}) and not token.cues & {"more", "less"}
