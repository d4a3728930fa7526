"""Picking out the nouns of a clause by where they stand. Nouns say what is measured; verbs seldom do."""

from collections.abc import Sequence

from grader_audit.grading.mentions.tokens import Token, text_at
from grader_audit.grading.vocabulary.grammar import LABEL_ENDS
from grader_audit.grading.vocabulary.words import DETERMINERS, IRREGULAR, IRREGULAR_NOUNS, PREPOSITIONS

_NOUN_FOLLOWS = DETERMINERS | PREPOSITIONS - {"to"} | {"per", "than", "many", "much"}
_PAST_FORMS = IRREGULAR.keys() - IRREGULAR_NOUNS


def nouns(tokens: Sequence[Token]) -> list[Token]:
    """The words in noun phrases: after an article, preposition, number or superlative, or in a label."""
    colon = max((index for index, token in enumerate(tokens) if token.text in LABEL_ENDS), default=-1)
    found = []
    is_open = True
    for index, token in enumerate(tokens):
        if token.names:
            is_open = token.is_possessive or (is_open and text_at(tokens, index - 1) in _NOUN_FOLLOWS)
        elif token.stems and (index < colon or (is_open and not _is_verb(tokens, index))):
            found.append(token)
        elif token.text != "-":
            is_open = _opens_phrase(token)
        if not token.cues.isdisjoint(("high", "low", "best", "worst", "average")):
            is_open = True
    return found


def _opens_phrase(token: Token) -> bool:
    return (
        token.text in _NOUN_FOLLOWS
        or token.kind != "word"
        or not token.cues.isdisjoint(("join", "more", "less"))
    )


def _is_verb(tokens: Sequence[Token], index: int) -> bool:
    """ "opened", "quickly", or the "beat" of "and beat the plan"; nothing straight after an article."""
    before = text_at(tokens, index - 1)
    takes_object = before == "and" and text_at(tokens, index + 1) in DETERMINERS
    return before not in DETERMINERS and (
        takes_object or tokens[index].text.endswith(("ed", "ly")) or tokens[index].text in _PAST_FORMS
    )
