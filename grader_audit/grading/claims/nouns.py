"""Picking out the nouns of a clause by where they stand. Nouns say what is measured; verbs seldom do."""

from collections.abc import Sequence

from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.words import DETERMINERS, PREPOSITIONS

_NOUN_FOLLOWS = DETERMINERS | PREPOSITIONS - {"to"} | {"per", "than"}


def nouns(tokens: Sequence[Token]) -> list[Token]:
    """The words in noun phrases: after an article, preposition, number or superlative, or in a label."""
    colon = max((index for index, token in enumerate(tokens) if token.text in (":", "=")), default=-1)
    found = []
    is_open = True
    for index, token in enumerate(tokens):
        is_verb = (
            token.text.endswith(("ed", "ly"))
            or (
                index > 0
                and tokens[index - 1].text == "and"
                and tokens[index + 1 : index + 2]
                and tokens[index + 1].text in DETERMINERS
            )
        ) and not (index and tokens[index - 1].text in DETERMINERS)
        if token.stems and not token.names and (index < colon or (is_open and not is_verb)):
            found.append(token)
        elif token.names:
            is_open = token.is_possessive or (
                is_open and index > 0 and tokens[index - 1].text in _NOUN_FOLLOWS
            )
        elif token.text != "-":
            is_open = (
                token.text in _NOUN_FOLLOWS
                or token.kind != "word"
                or not token.cues.isdisjoint(("join", "more", "less"))
            )
        if not token.cues.isdisjoint(("high", "low", "best", "worst", "average")):
            is_open = True
    return found
