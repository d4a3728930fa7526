"""One figure of an answer as an amount: how precise it is, and whether it is a level or a gap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.checks.amounts import trailing_zeros
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    dimension_of,
    is_bracketed,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single
from grader_audit.grading.vocabulary.grammar import COPULAS, SPREADING_VERBS
from grader_audit.grading.vocabulary.words import PREPOSITIONS

# Limits that keep a huge answer quick.
MAX_CLAIMS, MAX_TOKENS, MAX_NEAR = 60, 100, 12
# How far off a figure may be, as a part of its size: "about 50", "a third", "about a third".
_ABOUT, _FRACTION, _ROUGH_FRACTION = 0.03, 0.08, 0.16
_ROUGHEST, _QUARTER = 0.3, 0.25
# The same, for a round figure with no mark of rounding.
_UNMARKED = 0.01
# The same, in halves of its last place.
_CUT_SHORT, _ONE_DIGIT = 2.0, 1.5
# How far past its bound the truth of "just over 50" may lie.
_JUST_PAST_BOUND = 0.25
# "One late order in six": the most tokens from one number to the other, and the largest first number.
_ODDS_REACH, _LARGEST_ODDS = 4, 9
# The most tokens from a figure to its limit, and to its "per".
_TO_BENCHMARK, _TO_PER = 5, 5
_BETTERED = frozenset(("improved", "worsened"))


@dataclass(slots=True, eq=False)
class Number:
    claim: Claim
    amount: Amount
    # Whether it states the key's value, and whether it is of that value's sort.
    is_value: bool
    is_alike: bool
    # Whether it is a gap or a change, as opposed to a level.
    is_distance: bool
    end: int

    @property
    def start(self) -> int:
        return self.claim.token.start

    @property
    def passage(self) -> Passage:
        return self.claim.passage

    @property
    def is_odds(self) -> bool:
        """Whether it is two numbers read as one: "one in six"."""
        return self.end > self.claim.token.end

    @property
    def is_negative(self) -> bool:
        """Its amount has only a size."""
        return quantity_of(self.claim).sign < 0 or says(self.claim.lead, beside.LOSING)

    def fits(self, truth: Amount) -> bool:
        """Whether it is a fair way to say `truth`."""
        claim, (size, slack, _) = self.claim, self.amount
        if claim.bound:
            past = (truth.size - size) * claim.bound
            is_near = past <= max(size, truth.size) * _JUST_PAST_BOUND or not claim.approximate
            return is_near and past >= -truth.slack - size * _ABOUT
        # It may be cut short, or worked out from rounded figures.
        places = _CUT_SHORT if quantity_of(claim).digits > 1 else _ONE_DIGIT
        is_rough = claim.approximate and slack > 0
        return Amount(
            size, max(min(slack * places, max(slack, size * _ROUGHEST)), size * _ABOUT * is_rough)
        ).is_about(truth)


def is_a_distance(claim: Claim) -> bool:
    if claim.last and ("versus" in claim.last.cues or claim.last.text in beside.BEFORE_A_LEVEL):
        return False
    after = _after_its_share(claim)
    if says(claim.lead[-3:-1], SPREADING_VERBS):
        return False
    if says(after[:1], ("over", "under")):
        # "5 over the limit", unlike "5 over 20 days" and "5 over the year".
        is_from_money = says(after[1:2], ("the",)) and any(dimension_of(t) == "money" for t in after[2:3])
        return claim.is_distance or is_from_money or names_a_limit(after) or says(after[1:2], (".", ","))
    is_compared = bool(cues_of(after[:1]) & COMPARATIVES) or says(
        after[:1], single.SHORT_OF | beside.EITHER_SIDE
    )
    # The 5 of "5 were declined" is the subject of its verb, not the size of a move.
    is_level = says(after[:1], COPULAS) or (
        "benchmark" in claim.cues and word_before(claim) in ("over", "under")
    )
    is_compared = is_compared or (
        word_before(claim) == "of"
        and (bool(cues_of(claim.core_lead) & _BETTERED) or says(claim.core_lead[-3:], beside.GAP_NOUNS))
    )
    return is_compared or (claim.is_distance and not is_level)


def _after_its_share(claim: Claim) -> list[Token]:
    """The next few tokens, past the percentage of "8 (5%) over" or "8, or 5%, over"."""
    after = claim.passage.tokens[claim.index + 1 : claim.index + 2 * _TO_BENCHMARK]
    if after and dimension_of(after[0]) == "share" and is_bracketed(after[0]):
        after = after[1:]
    elif [dimension_of(t) or t.text for t in after[:4]] == [",", "or", "share", ","]:
        after = after[4:]
    return after[: _TO_BENCHMARK - 1]


def slack_of(claim: Claim) -> float:
    """Half the last place that is meant."""
    quantity = quantity_of(claim)
    if quantity.vague:
        return float(quantity.size) * (_ROUGH_FRACTION if claim.approximate else _FRACTION) / 2
    if quantity.in_words and quantity.size % 1:
        # "Two and a half" is to the nearest quarter.
        return _QUARTER / 2
    is_whole = quantity.step >= 1 and not quantity.has_decimals
    zeros = trailing_zeros(quantity) if is_whole else 0
    is_a_limit = (
        quantity.step == 1 and names_a_limit(claim.core_lead + claim.tail[:2]) and not claim.is_distance
    )
    if claim.approximate or (zeros > 1 and not is_a_limit):
        slack = float(quantity.step) * 10.0**zeros / (4 if zeros else 2)
        return slack if claim.approximate else min(slack, float(quantity.size) * _UNMARKED)
    is_count = quantity.step == 1 and not quantity.measure and not claim.cues & {"average", "rate", "each"}
    return 0.0 if is_count or is_a_limit else float(quantity.step) / 2


def with_odds(numbers: list[Number]) -> list[Number]:
    """Read "one in six" as one share."""
    found: list[Number] = []
    for number in numbers:
        if found and _are_odds(found[-1], number):
            first = found.pop()
            size = float(quantity_of(first.claim).size / quantity_of(number.claim).size)
            number = Number(
                first.claim,
                Amount(size, size * _ROUGH_FRACTION / 2, "share"),
                False,
                False,
                False,
                number.end,
            )
        found.append(number)
    return found


def _are_odds(first: Number, second: Number) -> bool:
    a, b = quantity_of(first.claim), quantity_of(second.claim)
    if first.passage is not second.passage or second.claim.index - first.claim.index > _ODDS_REACH:
        return False
    link = [
        token.text
        for token in first.passage.tokens[first.claim.index + 1 : second.claim.index]
        if token.text != "every"
    ]
    is_small = 0 < a.size <= _LARGEST_ODDS and a.size < b.size and not a.measure and not b.measure
    return (
        is_small
        and link[-1:] in (["in"], ["in every"])
        and first.claim.token.clause == second.claim.token.clause
    )


def unit_of_average(number: Number, key: Key) -> list[Token] | None:
    """The words for what it is an average over: none for "5 each", and None if it is no average."""
    claim = number.claim
    for index, token in enumerate(claim.tail[:_TO_PER]):
        if token.text in single.PER_UNIT:
            words = claim.tail[index + 1 : index + 4]
            # "Each for the year" and "each time" name nothing that is counted.
            return [] if says(words[:1], PREPOSITIONS | {"time"}) else [t for t in words if t.stems]
        if "rate" in token.cues:
            return [token]
    if says(claim.tail[:1], ("a", "an")) and quantity_of(claim).measure and len(stems_of(claim.tail)) == 1:
        return claim.tail[1:2]
    if "average" in cues_of(claim.core_lead + claim.tail) - key.cues:
        return [t for t in claim.core_lead if t.text in single.ADVERBS_OF_TIME]
    return None


def shown_like(amount: Amount, like: Number) -> str:
    """In the unit of the figure that it is set against."""
    if like.amount.dimension == "share":
        return f"{amount.size:.1%}"
    measure = quantity_of(like.claim).measure
    return f"{amount.size / float(measure.factor if measure else 1):,.2f}".removesuffix(".00")


def refers_back(passage: Passage) -> bool:
    return passage.before is not None and says(passage.tokens[:1], single.REFERRING_BACK)


def levels(numbers: Iterable[Number]) -> list[Number]:
    """Neither gaps nor the likes of "a 30-day window", though "the 30-day target" is a level."""
    return [
        n
        for n in numbers
        if n.is_value
        or not (n.is_distance or ("descriptor" in n.claim.flags and not names_a_limit(n.claim.tail[:2])))
    ]


def names_a_limit(words: Sequence[Token]) -> bool:
    return "benchmark" in cues_of(words) or says(words, beside.LIMITS)
