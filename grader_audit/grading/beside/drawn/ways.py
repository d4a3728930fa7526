"""Checking "up" and "down" between two levels that the answer gives."""

from collections.abc import Iterator
from itertools import pairwise

from grader_audit.grading.beside.comparing import is_a_baseline
from grader_audit.grading.beside.drawn import gaps
from grader_audit.grading.beside.drawn.clause import Clause
from grader_audit.grading.beside.drawn.page import Page
from grader_audit.grading.beside.number import MAX_TOKENS, refers_back
from grader_audit.grading.beside.stretches import between
from grader_audit.grading.checks.wording import DIRECTIONS, says
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import beside, single

# In tokens: how far before a gap its direction can stand, and the link of "5 orders, up from 4".
_REACH, _SHORT_LINK = 4, 3
# After "May had 50, so that is 5 more", either level may be the subject.
_EITHER_WAY = single.ANY_MEASURE - {"above", "below"}


def wrong_way(clause: Clause) -> Iterator[tuple[Token, str]]:
    """The word that gives a true gap the wrong direction, with what it should have said."""
    size, page = clause.number, clause.page
    if not size.is_distance or size.claim.bound or cues_of(clause.subject) & {"not", "condition"}:
        return
    words = [t for t in clause.subject[-_REACH:] + clause.rest[:2] if _way_of(t) and "about" not in t.cues]
    if len(words) != 1:
        return
    if (pairs := gaps.pinned(clause)) is None:
        is_ours = says(clause.subject, beside.OURSELVES) or words[0].text not in _EITHER_WAY
        pairs = gaps.compared(clause) if is_ours else []
        pairs = [(a, b) for a, b in pairs if page.is_headline(a) and is_a_baseline(b, page.reading)]
    pairs = [pair for pair in pairs if any(map(size.fits, gaps.sizes(size, pair)))]
    if pairs and all(_is_against(words[0], pair) for pair in pairs):
        yield words[0], _opposite(words[0])


def wrong_steps(page: Page) -> Iterator[tuple[Token, str]]:
    """The "up from" of "5, up from 8", and the "rose" of "rose from 8 to 5"."""
    for first, second in pairwise(page.levels):
        is_pointed_to = (
            page.headline == [first]
            and first.passage is second.passage.before
            and refers_back(second.passage)
        )
        if not (first.passage is second.passage or is_pointed_to) or not gaps.are_alike(first, second):
            continue
        link = [t for t in between(first, second) if "about" not in t.cues]
        if len(link) <= _SHORT_LINK and says(link[-1:], ("up from", "down from")):
            words, pairs = link[-1:], [(first, second)] * (not first.claim.token.depth)
        elif (pairs := gaps.from_and_to([first, second])) and not says(link, single.PARTING):
            words = [t for t in Clause(first, page).subject[-2:] if t.cues & DIRECTIONS]
        else:
            continue
        yield from ((word, _opposite(word)) for word in words for pair in pairs if _is_against(word, pair))


def _is_against(word: Token, pair: gaps.Pair) -> bool:
    now, before = pair
    if now.is_negative or before.is_negative or now.amount.is_about(before.amount):
        return False
    if not now.amount.dimension and any(
        t.text.startswith(beside.OF_RANK) for t in now.passage.tokens[:MAX_TOKENS]
    ):
        return False
    return (now.amount.size - before.amount.size) * _way_of(word) < 0


def _way_of(token: Token) -> int:
    """1 for a word that makes its subject the larger whatever is measured, -1 the smaller, else 0."""
    word = token.text.split()[0] if token.kind == "word" else ""
    if word in beside.OF_PACE or word in beside.EITHER_SIDE:
        return 0
    return (word in single.LARGER or word == "over") - (word in single.SMALLER)


def _opposite(word: Token) -> str:
    return "down" if _way_of(word) > 0 else "up"
