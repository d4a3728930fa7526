"""Which of two figures, names or dates is said more in the words of the question."""

from itertools import pairwise

from grader_audit.cases import Unit
from grader_audit.grading.checks.named import REACH
from grader_audit.grading.checks.offered import WEAK_DOUBTS
from grader_audit.grading.checks.relevance import doubts
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    is_bracketed,
    precedes,
    says,
    says_word,
    word_before,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import single

# What a word foreign to the question costs, where a word of the question earns 1.
_FOREIGN_WORD = 0.5
# With one of these a figure is given in passing.
_IN_PASSING: frozenset[Flag] = frozenset(("apart", "bracket", "qualified", "condition"))
# A date with this many foreign words is that of some other event.
_OTHER_EVENT = 3
_WIDER_REACH = 4
_ENDS = frozenset(("high", "low"))
# "One" is a figure only when it is said with this many of the question's words.
_TELLING = 2


def coverage(claim: Claim, key: Key) -> int:
    """How many of the question's words of substance it is said with, its superlative among them."""
    return len((claim.stems & key.topic) - (PLAIN_STEMS - key.counted)) + bool(
        claim.cues & key.cues & EXTREMES
    )


def is_given_first(rival: Claim, right: Claim, column: Column, key: Key) -> bool:
    """Whether a rival that comes before the right value is the answer, and not the way to it.

    Coming first is not enough. It must open the answer with nothing foreign to the question, or have more
    of the question's words than the right value has.
    """
    covered, passage = coverage(rival, key), rival.passage
    if is_of_others(rival, key):
        return False
    lead = covered - coverage(right, key)
    is_incidental = bool(doubts(rival, column) & _IN_PASSING) or _sets_the_scene(rival, right)
    is_bare = passage.is_opening and not rival.novel and not is_incidental
    if is_bare and not covered and stems_of(rival.tail) and right.passage is passage:
        # "90% made it; the other 10% didn't" says nothing of either in the question's words.
        return False
    if is_bare and (covered or not passage.previous or not says(passage.tokens[:1], single.THE_SAME_ONE)):
        return lead >= 0
    if (
        column.unit is Unit.TEXT
        and not passage.is_opening
        and lead < 2
        and not rival.cues & key.cues & EXTREMES
    ):
        return False
    if _is_their_total(right, rival) or (rival.novel and _is_conceded(rival, right)):
        return False
    if passage.is_opening and rival.cues & key.cues & EXTREMES and not is_incidental:
        return lead >= 0
    excess = max(0, len(rival.novel) - len(right.novel))
    # Midway through an answer, one word more does not outweigh a value said with nothing foreign.
    is_slight = not passage.is_opening and not right.novel
    return lead - _FOREIGN_WORD * excess >= 1 + (is_incidental or is_slight)


def is_in_passing(rival: Claim, right: Claim, key: Key) -> bool:
    """Whether its form alone shows that a rival is not put forward: "five of whom", "B (5)"."""
    token, extremes = rival.token, rival.cues & EXTREMES
    if token.kind == "quantity" and token.text.isalpha() and _is_a_word_of_prose(rival, right, key):
        return True
    # "It is the suites, not the main Harbour hotel".
    if token.names and says_word(clause_of(token, rival.lead)[:2], "not") and precedes(right, rival):
        return True
    is_opposite = extremes and key.cues & _ENDS and extremes <= _ENDS - key.cues
    is_bracket = (token.depth or is_bracketed(token)) and not right.token.depth
    return bool(is_opposite or (is_bracket and rival.passage is right.passage)) or _leans_on(rival, right)


def _leans_on(rival: Claim, right: Claim) -> bool:
    """As in "19, five of whom..." and "It was 3 May. Before that, ..."."""
    following = " ".join(t.text for t in rival.passage.tokens[rival.index + 1 : rival.index + 3])
    opening = " ".join(t.text for t in rival.lead[:2])
    is_narrowed = bool(rival.novel or rival.token.period or word_before(right) == ":")
    is_elaboration = opening.startswith(single.AFTER_THE_VALUE) and is_narrowed
    return precedes(right, rival) and (following.startswith(single.OF_THE_LAST) or is_elaboration)


def _is_a_word_of_prose(rival: Claim, right: Claim, key: Key) -> bool:
    """A small number in words seldom is a result: "the two", "two over", "one night"."""
    is_gap = rival.is_distance > right.is_distance or says(rival.tail[:1], ("over", "under"))
    if is_gap or any(t.text.rpartition(" ")[2] in single.BEFORE_KNOWN_THINGS for t in rival.lead[-1:]):
        return True
    if rival.token.text == "one" and stems_of(rival.tail):
        return coverage(rival, key) < _TELLING
    return not coverage(rival, key) and any(
        t.kind == "quantity" for t in rival.passage.tokens[: min(rival.index, REACH)]
    )


def is_of_others(rival: Claim, key: Key) -> bool:
    """As in "unlike Leeds, which had 5" and "63 across the company", where the question is narrower."""
    start = rival.index + 1 + len(rival.tail)
    rest = rival.passage.tokens[start : start + _WIDER_REACH]
    is_wider = says(rest[:1], ("across",)) and says(rest, single.THE_WHOLE_FIRM)
    asks_of_all = says(key.question, single.THE_WHOLE_FIRM) or key.cues & {"every", "total"}
    is_wider = is_wider or says(rival.lead[:2], single.THE_WHOLE_FIRM) or _is_of_the_whole(rival)
    is_narrower = not key.topic - PLAIN_STEMS <= rival.stems
    is_the_rest = says(rival.passage.tokens[:1], ("unlike",)) or _has_others_for_its_subject(rival, key)
    return is_the_rest or (is_wider and is_narrower and not asks_of_all)


def _has_others_for_its_subject(claim: Claim, key: Key) -> bool:
    """As in "the other depots had 5"."""
    own = clause_of(claim.token, claim.lead)
    return not says(key.question, ("other",)) and any(
        one.text == "other" and noun.text.endswith("s") and noun.stems for one, noun in pairwise(own)
    )


def _is_of_the_whole(claim: Claim) -> bool:
    is_fronted = (
        claim.novel and says(claim.passage.tokens[:1], ("across",)) and says(claim.lead[:1], ("across",))
    )
    return bool(is_fronted) or any(
        (one.text, other.text) == ("a", "whole") for one, other in pairwise(claim.lead)
    )


def _is_their_total(right: Claim, rival: Claim) -> bool:
    """Whether the two are in one table, with the right value in the row for all of it."""
    is_one_table = right.in_grid and rival.passage.block is right.passage.block
    return is_one_table and bool(right.cues & {"total", "every"} - rival.cues)


def _is_conceded(rival: Claim, right: Claim) -> bool:
    """As in "B had the most visits, but they were short"."""
    rest = rival.passage.tokens[rival.index : rival.index + REACH]
    return rival.passage is not right.passage and says(rest, ("but",))


def _sets_the_scene(rival: Claim, right: Claim) -> bool:
    """As in "On $900 of sales, we refunded $5"."""
    first = rival.passage.tokens[0]
    is_fronted = rival.passage is right.passage and rival.last is first
    return is_fronted and says([first], single.SETTING_THE_SCENE) and says(right.lead[:1], (",",))


def is_given_later(rival: Claim, right: Claim, column: Column, reading: Reading) -> bool:
    """Whether a later rival is said in the question's words alone, and the right value in other words."""
    key = reading.key
    if rival.in_grid or not fits_plainly(rival, column, key):
        return False
    if not right.novel or not (rival.stems & key.topic) - right.stems - PLAIN_STEMS:
        return False
    if doubts(rival, column) - {"qualified"} or rival.cues & (
        {"next", "each", "not", "none"} | EXTREMES - key.cues
    ):
        return False
    # "In the north, ..." narrows what follows; a clause before "and" or "with" does not.
    own_clause = clause_of(rival.token, rival.lead)
    if not any("join" in token.cues for token in own_clause[:2]):
        own_clause = rival.lead
    foreign = len(reading.scope.novel(own_clause + rival.tail) - right.novel)
    allowed = column.unit.is_period and len(right.novel) >= _OTHER_EVENT
    return foreign <= allowed and coverage(rival, key) > coverage(right, key)


def shares_sentence(rival: Claim, right: Claim) -> bool:
    """As in "We opened with 5 and ended with 4", where the second figure leans on the first one's words."""
    if rival.passage is not right.passage or rival.novel:
        return False
    return (
        bool(right.novel and rival.token.names)
        or "contrast" in right.flags
        or says_word(rival.lead, "actually")
    )


def is_a_wider_count(rival: Claim, right: Claim, column: Column, key: Key) -> bool:
    """As in "We run 14 depots; chargers are fitted at 9": only the second says what was asked."""
    asked = stems_of(key.request) - PLAIN_STEMS - key.counted
    is_in_doubt = doubts(right, column) - doubts(rival, column) - WEAK_DOUBTS
    return bool(key.counted & rival.stems and asked & (right.stems - rival.stems)) and not is_in_doubt


def says_more(claim: Claim, rival: Claim, column: Column, key: Key) -> bool:
    """Whether only it has some word of the question: the "late" of "1,205 orders, 20 late"."""
    own, theirs = ((c.stems & key.topic) - PLAIN_STEMS for c in (claim, rival))
    return bool(own - theirs) or (own == theirs and column.unit is not Unit.TEXT)
