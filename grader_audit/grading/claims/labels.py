"""Which words of a sentence label a figure, and which belong to its neighbours."""

from itertools import pairwise

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, has_text, text_at
from grader_audit.grading.vocabulary.grammar import BEFORE_GROUP_SIZE, INDEFINITE_ARTICLES, RELATIVE_OPENERS
from grader_audit.grading.vocabulary.words import PREPOSITIONS

# How far a label reaches. A limit keeps one endless sentence from costing quadratic time.
REACH = 40
# "These three" describes a group; from this size on the number is a figure in its own right.
_LARGE_GROUP = 100


def lead_of(tokens: list[Token], index: int) -> list[Token]:
    """The words before a figure, back to those of the figure before it."""
    token = tokens[index]
    kind, depth = token.kind, token.depth
    lead: list[Token] = []
    for place in range(index - 1, max(0, index - REACH) - 1, -1):
        other = tokens[place]
        if other.depth > depth:
            continue
        if (
            other.kind == kind
            and _is_rival(tokens, place, token)
            and not (other.quantity and other.quantity.bracketed)
        ):
            # The rest of an earlier figure's clause labels that figure.
            lead = (
                _own_part(lead)
                if other.clause == token.clause
                else [t for t in lead if t.clause != other.clause]
            )
            break
        lead.append(other)
    return lead[::-1]


def tail_of(tokens: list[Token], index: int) -> list[Token]:
    """The words after a figure in its clause, short of those that introduce the next."""
    token = tokens[index]
    tail: list[Token] = []
    for place, other in enumerate(tokens[index + 1 : index + REACH], index + 1):
        if other.depth > token.depth:
            continue
        if other.clause != token.clause or other.text == ")":
            # "5 points ahead of B" opens a clause for B, but still says what the 5 is.
            return [*tail, other] if len(tail) < 3 and other.cues & {"better", "worse"} else tail
        if other.kind == token.kind and _is_rival(tokens, place, token):
            return tail[: max(len(tail) - len(_own_part(tail[::-1])), text_at(tail, 0) == "of")]
        tail.append(other)
    return tail


def _is_rival(tokens: list[Token], place: int, token: Token) -> bool:
    """Whether another value of the token's kind ends its label. The year around a month does not."""
    other = tokens[place]
    if other.kind == "period" and other.period and token.period and other.period.length > token.period.length:
        return False
    is_small = (
        other.quantity is not None and not other.quantity.measure and other.quantity.size < _LARGE_GROUP
    )
    return not (is_small and text_at(tokens, place - 1) in BEFORE_GROUP_SIZE)


def _own_part(between: list[Token]) -> list[Token]:
    """Of the words between two figures (nearest the second first), those that introduce the second."""
    if text_at(between, 0) in (":", "=", "-"):
        return between
    # "5 at a cost of 7".
    articles = [i for i, token in enumerate(between[1:5], 1) if token.text in INDEFINITE_ARTICLES]
    if text_at(between, 0) == "of" and articles and text_at(between, articles[0] + 1) in PREPOSITIONS:
        return between[: articles[0] + 2]
    for count, token in enumerate(between):
        if (token.stems and not token.cues) or token.names or token.period:
            return between[:count]
    return between if len(between) < 3 else between[:-1]


def core_lead(claim: Claim) -> list[Token]:
    """The figure's own clause, with as many clauses before it as it takes to find a word of substance."""
    lead = claim.lead
    if claim.in_grid:
        return lead
    clause, unread, has_substance = claim.token.clause, len(lead), False
    for start in range(len(lead), 0, -1):
        if lead[start - 1].clause == clause:
            continue
        has_substance = has_substance or any(map(is_substantial, lead[start:unread] + claim.tail))
        if has_substance and not has_text(lead[start : start + 2], RELATIVE_OPENERS):
            return lead[start:]
        clause, unread = lead[start - 1].clause, start
    return lead


def before_remark(tail: list[Token]) -> list[Token]:
    """ "in the north" narrows a figure; "on a small base" only remarks on it."""
    for index, (one, other) in enumerate(pairwise(tail)):
        if other.text in INDEFINITE_ARTICLES and one.text in PREPOSITIONS:
            return tail[:index]
    return tail


def is_substantial(token: Token) -> bool:
    return bool(token.names) or not (token.cues or PLAIN_STEMS.issuperset(token.stems))
