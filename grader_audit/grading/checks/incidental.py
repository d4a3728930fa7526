"""A right value that is only mentioned on the way, in an answer that opens with something else.

An answer of any length holds many figures, and one of them may be the key's by chance or by design. It does
not count if each mention has marks of being incidental that the opening figure lacks.
"""

from grader_audit.cases import Unit
from grader_audit.grading.checks.aboutness import is_of_others
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.offered import counts_the_others, is_the_headline
from grader_audit.grading.checks.relevance import counted_noun, doubts, noun_agreement
from grader_audit.grading.checks.steering import is_given_up
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import EXTREMES, clause_of, precedes, says, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import single

# Marks are a claim's doubts and those of `_marks`. One telling mark makes it incidental; others take two.
_TELLING = frozenset((
    "a_whole", "other_noun", "other_label", "small_word", "rough", "distance", "other_extreme",
    "other_period", "dated_apart", "in_breakdown", "some_of_them",
))  # fmt: skip
# An opening figure with any other mark is not what the answer leads with.
_HARMLESS = frozenset((
    "apart", "condition", "qualified", "part_period", "statistic", "change", "scanned", "other_label",
    "small_word", "rough", "listed", "in_breakdown", "a_part", "other_subject", "foreign_words",
))  # fmt: skip
_ENDS = (frozenset(("high", "best")), frozenset(("low", "worst")))
# A number in words up to this one is mostly part of the prose.
_SMALL = 12
# In tokens: how far the whole of "5 of Ann's 20" stands from the part.
_NEAR = 4


def outshines(rival: Claim, mentions: list[Claim], column: Column, reading: Reading) -> bool:
    """Whether the answer leads with the rival, and every mention of the right value is incidental."""
    if not precedes(rival, mentions[0]) or not leads(rival, column, reading):
        return False
    if any(is_arrived_at(claim, rival) for claim in mentions):
        return False
    shared = _marks(rival, rival, column, reading)
    marks = (_marks(claim, rival, column, reading) - shared for claim in mentions)
    return all(own & _TELLING or len(own) > 1 for own in marks)


def leads(claim: Claim, column: Column, reading: Reading) -> bool:
    """Whether it stands in the first statement, or later in nothing but the question's words."""
    key, asked = reading.key, asked_words(claim, reading.key)
    if claim.passage.is_opening:
        words = [word for word in claim.stems - PLAIN_STEMS if not word.endswith("'d")]
        is_on_topic = bool(asked) or not (words or _is_a_small_word(claim) or "scanned" in claim.flags)
    else:
        is_on_topic = len(asked) * 2 > len(stems_of(key.request) - PLAIN_STEMS) and not claim.novel
    if not is_on_topic or not fits_plainly(claim, column, key):
        return False
    is_context = is_given_up(claim) or is_of_others(claim, key) or counts_the_others(claim, key)
    # "We cancelled 17 flights" does give the number of cancellations.
    harmless = _HARMLESS | {"other_noun"} if column.stems & claim.stems else _HARMLESS
    return not is_context and _marks(claim, claim, column, reading) <= harmless


def is_arrived_at(claim: Claim, rival: Claim) -> bool:
    """Whether the answer works its way from the rival to it."""
    is_their_total = "total" in cues_of(claim.lead[-_NEAR:]) - rival.cues and not claim.novel
    is_concluded = claim.token.kind != "quantity" and "conclusion" in cues_of(claim.lead)
    is_led_to = (
        claim.passage is rival.passage and word_before(claim) == "to" and says(claim.lead, single.LEADING_TO)
    )
    return is_their_total or is_led_to or says(claim.lead[-1:], single.LEAVING | {"=", "≈"}) or is_concluded


def _marks(claim: Claim, rival: Claim, column: Column, reading: Reading) -> set[str]:
    """What shows that a claim is not put forward as the answer."""
    key, scope, tokens = reading.key, reading.scope, claim.passage.tokens
    asked, clause = asked_words(claim, key), clause_of(claim.token, claim.lead)
    says_more = asked - asked_words(rival, key)
    is_listed = claim.passage.listing is not None or (claim.in_grid and len(claim.passage.block.rows) > 2)
    is_fronted = claim.index < _NEAR and claim.token.clause == tokens[0].clause != tokens[-1].clause
    marks = {
        "listed" if says_more else "in_breakdown": is_listed,
        "foreign_words": claim.novel and not says_more,
        "other_noun": noun_agreement(claim, column, key) < 0,
        "other_label": scope.novel(counted_noun(claim)[:2]) and not asked & stems_of(claim.tail),
        "other_subject": any(is_proper(t, reading) and scope.novel([t]) for t in claim.core_lead[1:]),
        "other_extreme": _is_another_extreme(claim, key),
        "dated_apart": column.numeric
        and sum(bool(t.period) for t in claim.tail) == 1
        and scope.period_flags(claim.tail),
        "a_part": (claim.cues - key.cues) & {"each", "next"},
        "some_of_them": claim.novel and not asked and len(asked_words(rival, key)) > 1 and _is_of_them(claim),
        "a_whole": _is_a_whole(claim),
        "subordinate": clause and clause[0] is not tokens[0] and says(clause[:2], single.SUBORDINATING),
        "fronted": is_fronted and says(tokens[:1], single.SETTING_THE_SCENE | {"of", "across"}),
    }
    if column.numeric and (quantity := claim.token.quantity):
        marks |= {
            "small_word": _is_a_small_word(claim),
            "known": _is_a_small_word(claim) and word_before(claim) in single.BEFORE_KNOWN_THINGS,
            "rough": claim.approximate or (quantity.digits < 2 and column.unit is not Unit.COUNT),
            "distance": claim.is_distance and not column.signed,
        }
    return {*doubts(claim, column), *(mark for mark, holds in marks.items() if holds)}


def _is_a_small_word(claim: Claim) -> bool:
    quantity = claim.token.quantity
    return bool(quantity and quantity.in_words and 0 < quantity.size <= _SMALL) and not is_the_headline(claim)


def _is_of_them(claim: Claim) -> bool:
    """As in "10 of those" and "the other 10"."""
    return says(claim.tail[:1], single.OF_THAT) or "rest" in cues_of(claim.lead[-1:])


def _is_a_whole(claim: Claim) -> bool:
    """The 20 of "5 of Ann's 20"."""
    tokens = claim.passage.tokens
    places = range(max(0, claim.index - _NEAR), claim.index - 1)
    return any(tokens[i].kind == "quantity" and text_at(tokens, i + 1) == "of" for i in places)


def _is_another_extreme(claim: Claim, key: Key) -> bool:
    """Whether it is called the highest or the lowest, where the question asks for neither or the other."""
    is_unasked = any(claim.cues & end and not key.cues & end for end in _ENDS)
    return is_unasked and not claim.cues & key.cues & EXTREMES


def asked_words(claim: Claim, key: Key) -> frozenset[str]:
    return (claim.stems & key.topic) - (PLAIN_STEMS - key.counted)
