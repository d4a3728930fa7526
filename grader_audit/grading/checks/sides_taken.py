"""Which side of a pair of opposites a statement takes: the question's, or the other."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from grader_audit.grading.checks.wording import first_index, says
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import checking, restating

_OPPOSITES = [
    tuple(frozenset(side.split()) for side in line.split("|"))
    for line in restating.OPPOSITES.strip().splitlines()
]
# A shorter word after "in" or "un" is seldom its opposite.
_SHORTEST_NEGATED = 4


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
    if found := side_of_the_limit(tokens, question) or _calls_it_clean(tokens, asked):
        return found
    return next(((False, token) for token in _negated_by_prefix(tokens, asked)), None)


def _limits(question: list[Token]) -> list[Quantity]:
    """The figures that a question asks whether something is over, or has reached."""
    return [
        figure.quantity
        for word, figure in pairwise(question)
        if figure.kind == "quantity" and figure.quantity
        if "over" in word.cues or word.text in restating.REACHING_WORDS
    ]


def side_of_the_limit(tokens: list[Token], question: list[Token]) -> tuple[bool, Token] | None:
    """As in "passed 1,000" and "short of 1,000", where the question says "more than 1,000"."""
    limits = {limit.size for limit in _limits(question)}
    if not limits:
        return None
    at = first_index(tokens, lambda token: token.quantity and token.quantity.size in limits)
    nearest_first = tokens[:at][::-1] + tokens[at:] if at < len(tokens) else []
    return next(
        (("over" in t.cues, t) for t in nearest_first if t.cues & {"over", "under", "shortfall"}), None
    )


def _calls_it_clean(tokens: list[Token], asked: frozenset[str]) -> tuple[bool, Token] | None:
    """As in "it is clean" and "all clear", where the question is whether there are any."""
    if "any" not in asked:
        return None
    pairs = pairwise([*tokens[:1], *tokens])
    clean = (
        t
        for before, t in pairs
        if t.text == "clean" or (t.text == "clear" and before.text in ("all", "is", "was"))
    )
    return next(((False, token) for token in clean if token.text not in asked), None)


@lru_cache(maxsize=256)
def _sides(question: tuple[Token, ...]) -> tuple[frozenset[str], list[tuple[frozenset[str], frozenset[str]]]]:
    """The question's words, and each pair of opposites that it takes one side of, with that side first."""
    asked = frozenset(word for token in question for word in token.text.split())
    if not cues_of(question) & {"benchmark"}:
        # One makes a target, but "make a profit" is not about making it.
        asked -= {"make", "made"}
    # "Covered under the policy" is not the opposite of "over" it.
    asked -= {b.text for a, b in pairwise(question) if b.text == "under" and a.text in restating.HELD_UNDER}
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
