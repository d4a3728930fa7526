"""The direction that words give a figure: "down 5", "5 more", "under budget"."""

from itertools import pairwise

from grader_audit.grading.claims.claim import DIRECTIONS, Claim
from grader_audit.grading.claims.labels import is_substantial
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, has_text
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import (
    AMOUNTING_VERBS,
    BEFORE_LEVEL,
    EARNING_VERBS,
    NEGATIVE_NOUNS,
    SIGN_WORDS,
    TURNING_WORDS,
)
from grader_audit.grading.vocabulary.words import SIDES_OF_BUDGET

# Words such as "above" and "down from" compare two things; they do not say which way one moved.
_COMPARISONS: frozenset[Cue] = frozenset(("over", "under", "more", "less", "versus"))
# How many words may part a direction from its figure: any words, plain ones, or ones before "by" or "of".
_ANY_WORDS, _PLAIN_WORDS, _LINKED_WORDS = 1, 4, 6
# How many tokens of a sentence or heading are searched for one that stands further off.
_REACH = 60


def find_direction(claim: Claim, before: list[Token], key: Key) -> None:
    claim.direction, claim.direction_is_close = _direction(claim)
    claim.side = _side_of_budget(claim, before)
    if claim.side and not claim.direction and any(column.signed for column in key.columns):
        at = claim.token.start
        claim.direction = Token("word", "", at, at, cues=frozenset(["up" if claim.side > 0 else "down"]))


def carry_directions(claims: list[Claim]) -> None:
    """In "A fell by 5, B by 7 and C by 2", a figure with no words of its own moves as the one before."""
    for earlier, claim in pairwise(c for c in claims if c.token.kind == "quantity" and not c.token.depth):
        is_bare = not any(t.stems and not t.names for t in claim.lead + claim.tail[:1]) and not has_text(
            claim.lead, TURNING_WORDS
        )
        is_parallel = claim.passage is earlier.passage and _text(claim.last) in (
            _text(earlier.last),
            ",",
            "and",
        )
        # A sign in words, unlike a verb, belongs to one figure.
        if not earlier.direction or earlier.direction.text in SIGN_WORDS:
            continue
        if is_bare and is_parallel and claim.direction is earlier.direction:
            claim.direction_is_close = earlier.direction_is_close


def _text(token: Token | None) -> str:
    return token.text if token else ""


def _direction(claim: Claim) -> tuple[Token | None, bool]:
    """The word that gives it, and whether that stands close."""
    # A header such as "Gain / (loss)" leaves the sign to the cell.
    if claim.in_grid and cues_of(claim.lead) >= DIRECTIONS:
        return None, False
    for index, token in enumerate(claim.tail[:3]):
        if token.cues and _follows_as_direction(claim.tail, index):
            return token, True
    last = claim.last.text if claim.last else ""
    # "rose to 5" gives a level, not a rise of 5.
    amounts_to = has_text(claim.lead[-3:], AMOUNTING_VERBS) and not cues_of(claim.lead[-2:]) & DIRECTIONS
    if last in ("to", "from") and not amounts_to:
        # "Losses went from 5 to 7" are losses still.
        before = claim.passage.tokens[max(0, claim.index - _REACH) : claim.index]
        return next((t for t in before if t.text in NEGATIVE_NOUNS), None), False
    if claim.cues & DIRECTIONS:
        for index, token in reversed(list(enumerate(claim.lead))):
            # "Close behind at 5%" gives a place, and then a level.
            if last in BEFORE_LEVEL and token.cues & {"better", "worse"}:
                continue
            if token.text in SIGN_WORDS and has_quantity(claim.lead[index:]):
                continue
            if _is_movement(token) or (last == "by" and token.cues & DIRECTIONS):
                return token, _is_close(claim, token, claim.lead[index + 1 :])
    return None if last in EARNING_VERBS else _distant_direction(claim), False


def _follows_as_direction(tail: list[Token], index: int) -> bool:
    """ "5 lower", "5 more than", "5 over budget"; unlike "5 over the year"."""
    token = tail[index]
    if token.text.endswith(" than"):
        return True
    if not token.cues & DIRECTIONS or "versus" in token.cues:
        return False
    has_object = token.text in ("over", "under") and any(t.stems for t in tail[index + 1 :])
    return not has_object or "benchmark" in cues_of(tail)


def _is_close(claim: Claim, direction: Token, between: list[Token]) -> bool:
    last = claim.last.text if claim.last else ""
    # The "decline" of "A, which reopened after a decline, by 5%" is the remark's.
    if has_text(between, (",",)) and has_text(claim.lead, ("which", "who")):
        return False
    if len(between) <= (_LINKED_WORDS if last in ("by", "of") else _ANY_WORDS) or claim.last is direction:
        return True
    is_plain = not any(is_substantial(t) or t.period or t.text in (":", ",") for t in between)
    return is_plain and len(between) <= _PLAIN_WORDS and last not in BEFORE_LEVEL


def _distant_direction(claim: Claim) -> Token | None:
    """The last one earlier in the sentence, or that of a heading which names only one."""
    headings = [outer for outer in claim.passage.above[:1] if outer.is_heading]
    for passage in (claim.passage, *headings):
        if passage.cues & DIRECTIONS:
            signs = [
                t
                for t in passage.tokens[:_REACH]
                if t.cues and t.end <= claim.token.start and _is_movement(t) and t.text not in SIGN_WORDS
            ]
            if signs and (passage is claim.passage or len({"up" in sign.cues for sign in signs}) == 1):
                return signs[-1]
    return None


def _is_movement(token: Token) -> bool:
    return not token.cues.isdisjoint(DIRECTIONS) and token.cues.isdisjoint(_COMPARISONS)


def _side_of_budget(claim: Claim, before: list[Token]) -> int:
    """From the nearest "over" or "under" that is not the figure's own bound."""
    above = claim.passage.above
    for token in claim.tail[:3] + before[::-1] + claim.lead[::-1] + (above[0].tokens[:3] if above else []):
        if token.text in SIDES_OF_BUDGET and not (claim.bound and token is claim.last):
            return SIDES_OF_BUDGET[token.text]
    return 0
