"""Giving "the former", "the latter" and "the second" the names that they stand for."""

from itertools import pairwise

from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.mentions.tokens import names_in

_PLACES = {"former": 0, "latter": 1}
# In tokens: how much of a sentence is read.
_REACH = 100


def resolve_first_and_second(passage: Passage) -> None:
    """As in "We run two, A and B. The first has 5, while the second has 7"."""
    tokens = passage.tokens[:_REACH]
    named = list(passage.previous.names.values()) if passage.previous and not names_in(tokens) else []
    places = [token for before, token in pairwise(tokens) if before.text == "the" and token.rank]
    if len(named) == 1 and [token.rank for token in places] == list(range(1, len(named[0]) + 1)) != [1]:
        for token, name in zip(places, named[0], strict=True):
            token.kind, token.names, token.rank = "name", (name,), None


def resolve_former_and_latter(passage: Passage) -> None:
    tokens = passage.tokens[:_REACH]
    for index, token in enumerate(tokens):
        if token.text in _PLACES and index and tokens[index - 1].text == "the":
            earlier = (passage.before.tokens[-_REACH:] if passage.before else []) + tokens[:index]
            named = [other.names for other in earlier if other.names and other.text not in _PLACES]
            # The last two of one column.
            pair = list(dict.fromkeys(n for n in reversed(named) if n[0].column == named[-1][0].column))[:2]
            if len(pair) == 2:
                token.kind, token.names, token.stems = "name", pair[::-1][_PLACES[token.text]], ()
