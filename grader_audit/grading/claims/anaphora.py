"""Giving "the former" and "the latter" the names that they stand for."""

from grader_audit.grading.claims.passage import Passage

_PLACES = {"former": 0, "latter": 1}
# In tokens: how much of a sentence is read.
_REACH = 100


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
