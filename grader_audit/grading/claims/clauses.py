"""Marking a passage's tokens with their clause."""

from grader_audit.grading.mentions.tokens import Token

_BREAKS = frozenset(",;|·•")
_OPENING = frozenset("([")
_CLOSING = frozenset(")]")


def mark_clauses(tokens: list[Token]) -> None:
    """Number the clauses. A bracket is a clause of its own, after which the outer one goes on."""
    current = count = 0
    outer: list[int] = []
    for token in tokens:
        text = token.text
        if text in _OPENING:
            outer.append(current)
            current = count = count + 1
        elif text in _BREAKS or ((token.cues or token.rank) and _opens_clause(token)):
            current = count = count + 1
        token.clause = current
        if outer:
            token.depth = len(outer)
            if text in _CLOSING:
                current = outer.pop()


def _opens_clause(token: Token) -> bool:
    """ "and", "compared with", or the "2)" of a list within a sentence."""
    if token.rank:
        return token.text.isdigit()
    return "join" in token.cues or ("versus" in token.cues and not token.text.endswith("than"))
