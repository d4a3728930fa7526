"""The figures of an answer as written, whatever was asked."""

from functools import cached_property

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.beside.number import Number, is_a_distance, levels, slack_of, with_odds
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import dimension_of, precedes, quantity_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.measures import Measure

# These keep their signs, so a bare number is never one of them.
_ALWAYS_MARKED = (None, "money", "share", "points", "multiple")
# How near a bare number must be to a figure with a unit to share that.
_NEAR_ENOUGH = 0.6
# The most tokens from a part to its whole: "3 of the 92 days".
_TO_WHOLE = 3


class Page:
    """`answers` are the claims that state the key's value, name or date."""

    def __init__(self, reading: Reading, claims: list[Claim], answers: list[Claim]) -> None:
        self.reading, self._answers = reading, answers
        measured = [claim for claim in claims if dimension_of(claim.token) not in _ALWAYS_MARKED]
        self.numbers = with_odds([_number(claim, measured) for claim in claims])
        self.levels = [n for n in levels(self.numbers) if not n.claim.bound]

    @cached_property
    def headline(self) -> list[Number]:
        """The value, or the first figures given with a name or a date."""
        own = [n for n in self.numbers if n.claim in self._answers][:1]
        passages = {claim.passage for claim in self._answers}
        given = [n for n in self.levels if n.passage in passages]
        return own or [n for n in given if n.passage is given[0].passage][:2]

    def is_headline(self, number: Number) -> bool:
        return number in self.headline or number.claim in self._answers


def _number(claim: Claim, measured: list[Claim]) -> Number:
    quantity = quantity_of(claim)
    measure = quantity.measure or (claim.frame.measure if claim.frame_is_own else None)
    measure = measure or _unit_left_out(claim, measured)
    power = 0 if quantity.scaled else claim.frame.power
    scale = (float(measure.factor) if measure else 1.0) * 10.0**power
    dimension = (
        measure.dimension.replace("points", "share") if measure and not _says_how_often(claim) else None
    )
    amount = Amount(float(quantity.size) * scale, slack_of(claim) * scale, dimension)
    return Number(claim, amount, False, False, is_a_distance(claim), claim.token.end)


def _says_how_often(claim: Claim) -> bool:
    """As in "used 20 times", unlike "3 times May's"."""
    if not claim.token.text.endswith("times") or quantity_of(claim).has_decimals:
        return False
    return not any(t.is_possessive or t.text in single.AFTER_A_MULTIPLE for t in claim.tail[:1])


def _unit_left_out(claim: Claim, measured: list[Claim]) -> Measure | None:
    """The minutes of "7 minutes, against May's 8"."""
    if not measured or any(token.text.endswith("s") for token in counted_noun(claim)):
        return None
    size = Amount(float(quantity_of(claim).size))
    own = [other for other in measured if other.passage is claim.passage]
    given = own + [other for other in measured if precedes(other, claim)]
    near = [c for c in given if size.nearness(Amount(float(quantity_of(c).size))) > _NEAR_ENOUGH]
    wholes = [c for c in own if claim.is_part_of and 0 < c.index - claim.index <= _TO_WHOLE]
    alike = own if claim.is_distance else wholes or near
    nearest = min(alike, key=lambda other: abs(other.token.start - claim.token.start), default=None)
    return quantity_of(nearest).measure if nearest else None
