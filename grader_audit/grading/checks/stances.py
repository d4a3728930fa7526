"""Whether a statement affirms or denies a yes-or-no question."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, pairwise, product
from typing import NamedTuple

from grader_audit.grading.checks.wording import NEGATION, clause_of, first_index, has_unit, is_zero, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import checking, restating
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
_SHORT_HEADING, _SHORT_REPLY, _OPENING, _SUBJECT_LENGTH = 10, 5, 12, 3
_MOST_OF_IT = 0.5
# A shorter word after "in" or "un" is seldom its opposite.
_SHORTEST_NEGATED = 4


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


def verdicts_in(passage: Passage) -> Iterator[Token]:
    """Each "yes" or "no" that stands on its own, unlike the "no" of "no deals"."""
    tokens = passage.tokens
    for index, token in enumerate(tokens):
        is_value = token is tokens[-1] and says(tokens[-2:-1], (":",))
        if (token.kind == "word" or is_value) and (token.cues & {"yes", "no"} or token.text == "n"):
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
    if tokens and (
        ("null" in tokens[-1].cues and tokens[-1].text != "pending")
        or tokens[-1].text in checking.UNKNOWN_WORDS
    ):
        return None
    overlap, side = _overlap(tokens, key), side_word(tokens, key.question)
    if side is None:
        tokens = tokens[: first_index(tokens, lambda token: token.text == "so", 4)]
    is_reply = not overlap and _is_short_reply(tokens, passage)
    if not overlap and side is None and not is_reply:
        return None
    main = clause_of(side[1], tokens) if side else _main_part(tokens, key)
    main = clause_of(tokens[0], tokens) if is_reply and not side else main
    is_negative = bool(cues_of(main) & NEGATION) or any(map(is_zero, main))
    if not side and not says(key.question, checking.NOT_YET_WORDS):
        is_negative = is_negative or says(main, checking.NOT_YET_WORDS)
    takes_its_side = side[0] if side else not cues_of(key.question) & NEGATION
    is_bare_figure = (
        not side and not is_negative and any(t.kind == "quantity" and has_unit(t) for t in tokens)
    )
    strength = overlap * (_BARE_FIGURE_SHARE if is_bare_figure and asks_against_a_limit(key) else 1)
    strength = strength + _SIDE_BONUS * bool(side) + _NOT_BONUS * is_negative + is_reply
    return Stance(
        takes_its_side != is_negative, overlap, strength, side is not None, _is_elsewhere(tokens, reading)
    )


def _main_part(tokens: list[Token], key: Key) -> list[Token]:
    """Less a lead-in and a trailing "with" that use no word of the question, and whose "no" is their own."""
    colon = first_index(tokens, lambda token: token.text == ":")
    if key.topic.isdisjoint(stems_of(tokens[:colon])) and not key.topic.isdisjoint(stems_of(tokens[colon:])):
        tokens = tokens[colon + 1 :]
    end = first_index(tokens, lambda token: token.text in checking.TRAILING_WORDS, 3)
    is_trailing = key.topic.isdisjoint(stems_of(tokens[end:])) and _overlap(tokens[:end], key) > _MOST_OF_IT
    return tokens[:end] if is_trailing else tokens


@lru_cache(maxsize=256)
def subject_of(key: Key) -> set[str]:
    """The names in a question."""
    question = key.case.question
    return stems_of(
        t for t in key.question if t.kind == "word" and t.start and question[t.start : t.end].istitle()
    )


def _is_elsewhere(tokens: list[Token], reading: Reading) -> bool:
    """As in "Bolt is certified", "Acme is for parts" and "Acme was until May", where Acme is asked about."""
    key, scope, subject = reading.key, reading.scope, subject_of(reading.key)
    if says(tokens, restating.OTHER_TIMES - {token.text for token in key.question}):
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


def _answering_part(passage: Passage, reading: Reading) -> list[Token]:
    """The words up to a "but" or "because", less an opening "yes"; none in a title or an aside."""
    scope, tokens = reading.scope, [token for token in passage.tokens if not token.depth]
    if passage.is_heading and len(tokens) < _SHORT_HEADING and not passage.cues & NEGATION:
        return []
    is_method = text_at(tokens, 0) == "i" and text_at(tokens, 1) in checking.METHOD_VERBS
    if is_method and not passage.cues & NEGATION and not says(tokens, (":", "whether")):
        return []
    tokens = _about_the_subject(tokens, reading.key)
    if says(tokens[:_SHORT_REPLY], ("whether",)):
        # The question repeated is no answer, though one may follow it.
        start = first_index(tokens, lambda token: token.text in (",", ":", "and"), 2)
        tokens = list(dropwhile(lambda token: token.text in (",", ":", "and"), tokens[start:]))
    tokens = tokens[: first_index(tokens, lambda token: token.text in checking.QUALIFYING_WORDS, 3)]
    flags = scope.statement_flags(passage, tokens[:_OPENING], [])
    if flags & {"condition", "aside"} or (scope.timing.is_stated and flags & {"earlier", "other_period"}):
        return []
    return tokens[1:] if tokens and tokens[0] in verdicts_in(passage) else tokens


def _about_the_subject(tokens: list[Token], key: Key) -> list[Token]:
    """The "Acme doesn't" of "Bolt does, but Acme doesn't"."""
    turn = first_index(tokens, lambda token: token.text in checking.CONTRAST_WORDS or token.text == ";")
    question = key.case.question
    names = stems_of(t for t in key.question[1:] if t.kind == "word" and question[t.start].isupper())
    is_later = names.isdisjoint(stems_of(tokens[:turn])) and names & stems_of(tokens[turn + 1 : turn + 3])
    return tokens[turn + 1 :] if is_later else tokens


def _overlap(tokens: list[Token], key: Key) -> float:
    asked, said = {stem for stem in stems_of(key.question) if len(stem) > 1}, stems_of(tokens)
    return sum(any(stem.startswith(word) for stem in said) for word in asked) / max(1, len(asked))


def _is_short_reply(tokens: list[Token], passage: Passage) -> bool:
    """As in "We did" and "It has not"."""
    opening = [token for token in tokens if token.clause == tokens[0].clause and token.kind == "word"]
    if not 0 < len(opening) < _SHORT_REPLY or "null" in passage.cues:
        return False
    return opening[-1].text in AUXILIARIES or "not" in opening[-1].cues or opening[0].text == "not"


def takes_other_side(tokens: list[Token], question: list[Token]) -> bool:
    """Whether the words have the opposite of one of the question's: "missed" for "met"."""
    found = side_word(tokens, question)
    return found is not None and not found[0]


def side_word(tokens: list[Token], question: list[Token]) -> tuple[bool, Token] | None:
    """The word that takes a side of a pair of opposites, and whether that is the question's side."""
    asked, sides = _sides(tuple(question))
    words = [t for t in tokens if t.cues or t.text not in checking.PREPOSITION_OPPOSITES] if sides else []
    for token, (own, other) in product(sorted(words, key=_names_an_outcome, reverse=True), sides):
        if not (own | other).isdisjoint(token.text.split()):
            return other.isdisjoint(token.text.split()), token
    if any(token.kind == "quantity" for token in question) and (
        found := _side_of_the_limit(tokens, question)
    ):
        return found
    return next(((False, token) for token in _negated_by_prefix(tokens, asked)), None)


def _side_of_the_limit(tokens: list[Token], question: list[Token]) -> tuple[bool, Token] | None:
    """As in "passed 1,000" and "short of 1,000", where the question says "more than 1,000"."""
    limits = {b.quantity.size for a, b in pairwise(question) if "over" in a.cues and b.quantity}
    if not any(token.quantity and token.quantity.size in limits for token in tokens):
        return None
    return next((("over" in t.cues, t) for t in tokens if t.cues & {"over", "under", "shortfall"}), None)


@lru_cache(maxsize=256)
def _sides(question: tuple[Token, ...]) -> tuple[frozenset[str], list[tuple[frozenset[str], frozenset[str]]]]:
    """The question's words, and each pair of opposites that it takes one side of, with that side first."""
    asked = frozenset(word for token in question for word in token.text.split())
    pairs = ((own, other) for pair in _OPPOSITES for own, other in (pair, pair[::-1]))
    return asked, [(own, other) for own, other in pairs if asked & own and not asked & other]


def _negated_by_prefix(tokens: list[Token], asked: frozenset[str]) -> Iterator[Token]:
    """As in "inactive" and "non-compliant", where the question has the plain word."""
    for index, token in enumerate(tokens):
        if token.text == "non" and "non" not in asked and says(tokens[index + 1 : index + 3], asked):
            yield token
        elif token.text.startswith(restating.NEGATING_PREFIXES) and token.text not in asked:
            rests = (token.text.removeprefix(prefix) for prefix in restating.NEGATING_PREFIXES)
            if any(
                len(rest) >= _SHORTEST_NEGATED
                and rest in asked
                and rest.endswith(restating.ADJECTIVE_ENDINGS)
                for rest in rests
            ):
                yield token


def _names_an_outcome(token: Token) -> bool:
    """The words "a loss" say more than the "exceeded" of "costs exceeded revenue"."""
    return bool(token.cues & {"up", "down", "shortfall"}) and not token.cues & {"more", "less"}
