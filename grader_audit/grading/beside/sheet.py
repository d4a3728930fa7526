"""The figures of an answer to a one-value question, and how each leans on the ones before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import permutations, product

from grader_audit.grading.beside.amount import Amount, results
from grader_audit.grading.checks.amounts import amounts, trailing_zeros
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import noun_agreement
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import COMPARATIVES, EXTREMES, quantity_of, says, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.grammar import COPULAS

# Limits that keep a huge answer quick.
MAX_CLAIMS, MAX_TOKENS, MAX_NEAR = 60, 100, 12
# How far off a figure may be, as a part of its size: "about 50", "a third", "about a third".
_ABOUT, _FRACTION, _ROUGH_FRACTION = 0.03, 0.08, 0.16
# The same, in halves of its last place.
_CUT_SHORT, _ONE_DIGIT = 2.0, 1.5
# How far past its bound the truth of "just over 50" may lie.
_JUST_PAST_BOUND = 0.25
# "One late order in six": the most tokens from one number to the other, and the largest first number.
_ODDS_REACH, _LARGEST_ODDS = 4, 9
_WORKING_STEMS = stems(single.WORKING_WORDS)
_MOVES = stems(single.MOVES)
# A subject with one of these cues is some part of the value, or is not asserted.
_PICKING = EXTREMES | {"median", "not", "none", "hedge", "rest", "span"}
_TO_BENCHMARK = 5
_SUPPOSED = frozenset(("condition", "offer", "apart"))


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
        return Amount(size, max(slack * places, size * _ABOUT * is_rough)).is_about(truth)


class Sheet:
    def __init__(self, reading: Reading, findings: Findings, claims: list[Claim], expected: Decimal) -> None:
        self.reading, self.key, self.column = reading, reading.key, reading.key.columns[0]
        self.sign = (expected > 0) - (expected < 0)
        self.supporters = [claim for claim in claims if claim.token in findings.status]
        measure = self.column.measure
        # Whether the value is itself a move, with a direction of its own.
        is_moving = any(claim.is_distance or quantity_of(claim).sign for claim in self.supporters)
        self.is_change = self.column.signed and (is_moving or self.sign <= 0 or bool(self.key.topic & _MOVES))
        self._factor = float(measure.factor) if measure else 1.0
        stated = (quantity_of(claim).dimension for claim in self.supporters)
        dimension = measure.dimension if measure else next(stated, None)
        self.value = Amount(abs(float(expected)) * self._factor, 0.0, dimension)
        self.numbers = _with_odds([self._number(claim) for claim in claims])
        self._by_passage: dict[Passage, list[Number]] = {}
        for number in self.numbers:
            self._by_passage.setdefault(number.passage, []).append(number)
        # The writer may have worked from the value as rounded.
        shown = (abs(n.amount.size - self.value.size) for n in self.numbers if n.is_value)
        self.value = self.value._replace(slack=max(shown, default=0.0))

    def _number(self, claim: Claim) -> Number:
        quantity, is_value = quantity_of(claim), claim in self.supporters
        measure = quantity.measure or (claim.frame.measure if claim.frame_is_own else None)
        dimension = measure.dimension.replace("points", "share") if measure else None
        is_alike = is_value or self._is_alike(claim, dimension)
        size, power = float(quantity.size), 0 if quantity.scaled else claim.frame.power
        scale = (float(measure.factor) if measure else 1.0) * 10.0**power
        is_explicit = quantity.measure and self.column.measure and not power and not quantity.other
        if is_alike and size and (is_value or not is_explicit):
            # Of the ways to read it, the one nearest the value is meant.
            sizes = (float(s) * self._factor for s, _, _ in amounts(claim, self.column, self.reading))
            scale = max(sizes, key=lambda s: self.value.nearness(Amount(s)), default=0.0) / size
        amount = Amount(size * scale, _slack(claim) * scale, self.value.dimension if is_alike else dimension)
        return Number(claim, amount, is_value, is_alike, _is_distance(claim), claim.token.end)

    def _is_alike(self, claim: Claim, dimension: str | None) -> bool:
        is_bare_too = dimension is None and all(not quantity_of(c).measure for c in self.supporters)
        is_of_sort = (
            dimension == self.value.dimension or is_bare_too or fits_plainly(claim, self.column, self.key)
        )
        return is_of_sort and noun_agreement(claim, self.column, self.key) >= 0

    def in_passage(self, passage: Passage | None) -> list[Number]:
        return self._by_passage.get(passage, []) if passage else []

    def before(self, at: int, passage: Passage) -> list[Number]:
        """The figures that a clause can lean on: those of its sentence, else of the one it points back to."""
        own = [number for number in self.in_passage(passage) if number.start < at]
        if all(number.is_distance and not number.is_value for number in own) and refers_back(passage):
            return self.in_passage(passage.before) + own
        return own

    def after(self, at: int, passage: Passage) -> list[Number]:
        """The levels later in a sentence."""
        return [number for number in levels(self.in_passage(passage)) if number.start > at]

    def is_foreign(self, words: Sequence[Token]) -> bool:
        """Whether the words name something that neither the question nor the stated value does."""
        return bool(self.reading.scope.novel(nouns(words)) - self._own_words)

    def is_plain(self, words: Sequence[Token]) -> bool:
        """Whether the words, verbs included, bring in nothing new."""
        return not self.reading.scope.novel(words) - self._own_words

    def adds_nothing(self, words: Sequence[Token]) -> bool:
        """Whether the words have none of substance, however common, but those already used for the value."""
        return (
            stems_of(t for t in words if not t.cues) <= self.key.topic | self.key.unit_words | self._own_words
        )

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return _WORKING_STEMS.union(*(claim.novel for claim in self.supporters[:1]))

    def speaks_of_value(self, words: Sequence[Token]) -> bool:
        """Whether a subject made of these words can only be the value."""
        scope = self.reading.scope
        flags = scope.unasked(words) - {"statistic", "aside", "qualified"}
        is_picked = cues_of(words) & _PICKING
        flags |= (scope.period_flags(words) or set()) - self.supporters[0].flags
        return not (flags or is_picked - self.key.cues or self.is_foreign(words))

    def is_supposed(self, number: Number) -> bool:
        """Whether it is said of what might be, or of something left out."""
        usual = self.supporters[0].flags if number.passage is self.supporters[0].passage else set()
        return bool((number.claim.flags - usual) & _SUPPOSED)

    @cached_property
    def workings(self) -> list[tuple[Number, Number]]:
        """The pairs of levels in one sentence that the value is the gap, change or ratio of."""
        found = []
        for numbers in self._by_passage.values():
            levels = [n for n in numbers[:MAX_NEAR] if not n.is_value and not n.is_distance]
            for a, b in permutations(levels, 2):
                made = results(a.amount, b.amount, self.value.dimension)
                if a.amount.dimension == b.amount.dimension and any(map(self.value.is_about, made)):
                    found.append((a, b))
        return found

    def explains(self, number: Number) -> bool:
        """Whether other arithmetic gives it: on the levels near it, or on one of them and any other."""
        others = [n for n in levels(self.numbers) if n is not number and not n.is_value]
        passages = (number.passage, number.passage.before)
        near = [n.amount for n in others if n.passage in passages][:MAX_NEAR]
        every = [n.amount for n in others]
        # A figure of few digits is some pair's result by chance.
        is_precise = quantity_of(number.claim).digits > 2 and not number.claim.bound
        pairs = [*product(near, every if is_precise else near), *product([self.value], every)]
        if not number.is_distance:
            pairs += product(every if is_precise else near, [self.value, *near])
        may_be_change = number.is_distance or not number.claim.is_part_of
        dimension = number.amount.dimension
        made = (
            r for a, b in pairs if a is not b for r in results(a, b, dimension, may_be_change=may_be_change)
        )
        size, slack, _ = number.amount
        if quantity_of(number.claim).vague:
            slack /= 2
        return any(abs(r.size - size) <= slack + min(r.slack, slack) for r in made)


def _is_distance(claim: Claim) -> bool:
    if claim.last and ("versus" in claim.last.cues or claim.last.text == "from"):
        return False
    after = claim.passage.tokens[claim.index + 1 : claim.index + _TO_BENCHMARK]
    if says(after[:1], ("over", "under")):
        # "5 over the limit", unlike "5 over 20 days" and "5 over the year".
        return claim.is_distance or "benchmark" in cues_of(after)
    is_compared = bool(cues_of(after[:1]) & COMPARATIVES) or says(after[:1], single.SHORT_OF)
    # The 5 of "5 were declined" is the subject of its verb, not the size of a move.
    is_level = says(after[:1], COPULAS) or (
        "benchmark" in claim.cues and word_before(claim) in ("over", "under")
    )
    return is_compared or (claim.is_distance and not is_level)


def _slack(claim: Claim) -> float:
    """Half the last place that is meant."""
    quantity = quantity_of(claim)
    if quantity.vague:
        return float(quantity.size) * (_ROUGH_FRACTION if claim.approximate else _FRACTION) / 2
    is_whole = quantity.step >= 1 and not quantity.has_decimals
    zeros = trailing_zeros(quantity) if is_whole else 0
    if claim.approximate or zeros > 1:
        return float(quantity.step) * 10.0**zeros / (4 if zeros else 2)
    is_count = quantity.step == 1 and not quantity.measure and not claim.cues & {"average", "rate", "each"}
    return 0.0 if is_count else float(quantity.step) / 2


def _with_odds(numbers: list[Number]) -> list[Number]:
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


def refers_back(passage: Passage) -> bool:
    return passage.before is not None and says(passage.tokens[:1], single.REFERRING_BACK)


def levels(numbers: Iterable[Number]) -> list[Number]:
    return [n for n in numbers if n.is_value or not (n.is_distance or "descriptor" in n.claim.flags)]
