"""Marking a passage's tokens with their clause."""

from grader_audit.grading.mentions.tokens import Token, text_at

_BREAKS = frozenset(",;|·•")
_OPENING = frozenset("([")
_CLOSING = frozenset(")]")


def mark_clauses(tokens: list[Token]) -> None:
    """Number the clauses. A bracket is a clause of its own, after which the outer one goes on."""
    current = count = 0
    outer: list[int] = []
    for index, token in enumerate(tokens):
        text = token.text
        if text in _OPENING:
            outer.append(current)
            current = count = count + 1
        elif text in _BREAKS or (
            (token.cues or token.rank)
            and _opens_clause(token)
            and not _joins_a_range(tokens, index)
            and not _is_with_a_name(tokens, index)
        ):
            current = count = count + 1
        token.clause = current
        if outer:
            token.depth = len(outer)
            if text in _CLOSING:
                current = outer.pop()


def _joins_a_range(tokens: list[Token], index: int) -> bool:
    """The "and" of "between July and September"."""
    return index > 1 and tokens[index - 2].text == "between" and tokens[index - 1].period is not None


def _is_with_a_name(tokens: list[Token], index: int) -> bool:
    """The "with" of "5 deals with Acme and 7 with Bolt", unlike that of "5, with Acme next"."""
    if tokens[index].text != "with" or not 0 < index < len(tokens) - 1 or tokens[index - 1].text == ",":
        return False
    return bool(tokens[index + 1].names) and text_at(tokens, index + 2) in ("", ",", ".", ";", "and")


def _opens_clause(token: Token) -> bool:
    """ "and", "compared with", or the "2)" of a list within a sentence."""
    if token.rank:
        return token.text.isdigit()
    return "join" in token.cues or ("versus" in token.cues and not token.text.endswith("than"))
