"""The figures of an answer to a one-value question, and how each leans on the ones before it."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, dropwhile, permutations, product
from typing import NamedTuple

from grader_audit.grading.beside.amount import Amount, results, total
from grader_audit.grading.beside.number import (
    MAX_NEAR,
    Number,
    is_a_distance,
    levels,
    refers_back,
    slack_of,
    with_odds,
)
from grader_audit.grading.checks.amounts import amounts
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import counted_noun, noun_agreement
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import (
    EXTREMES,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single
from grader_audit.grading.vocabulary.measures import MEASURES

_WORKING_STEMS = stems(single.WORKING_WORDS)
_MOVES = frozenset(single.MOVES.split())
# A subject with one of these cues is some part of the value, or is not asserted.
_PICKING = EXTREMES | {"median", "not", "none", "hedge", "rest", "span"}
_SUPPOSED = frozenset(("condition", "offer", "apart"))


class Cell(NamedTuple):
    table: int
    row: int
    column: int


class Sheet:
    def __init__(self, reading: Reading, findings: Findings, claims: list[Claim], expected: Decimal) -> None:
        self.reading, self.key, self.column = reading, reading.key, reading.key.columns[0]
        self.sign = (expected > 0) - (expected < 0)
        self.supporters = [claim for claim in claims if claim.token in findings.status]
        # Flags that the value has too set no other figure apart from it.
        self.usual = self.supporters[0].flags
        measure = self.column.measure
        # Whether the value is itself a move, with a direction of its own.
        is_moving = any(claim.direction_is_close or quantity_of(claim).sign for claim in self.supporters)
        self.is_change = self.column.signed and (
            is_moving or self.sign <= 0 or says(self.key.question, _MOVES)
        )
        self._factor = float(measure.factor) if measure else 1.0
        stated = (quantity_of(claim).dimension for claim in self.supporters)
        dimension = measure.dimension if measure else next(stated, None)
        self.value = Amount(abs(float(expected)) * self._factor, 0.0, dimension)
        self.numbers = with_odds([self._number(claim) for claim in claims])
        self._by_passage: dict[Passage, list[Number]] = {}
        for number in self.numbers:
            self._by_passage.setdefault(number.passage, []).append(number)
        # The writer may have worked from the value as rounded.
        shown = (abs(n.amount.size - self.value.size) for n in self.numbers if n.is_value)
        self.value = self.value._replace(slack=max(shown, default=0.0))

    def _number(self, claim: Claim) -> Number:
        quantity, is_value = quantity_of(claim), claim in self.supporters
        measure = quantity.measure or (claim.frame.measure if claim.frame_is_own else None)
        if says(claim.tail[:1], ("on", "over")) and claim.token.text.endswith(
            tuple(t.text for t in claim.tail[1:2])
        ):
            # "Up 5 month on month".
            measure = None
        elif not measure and not is_value and self.value.dimension == "time":
            # "10 interview hours".
            measure = next((MEASURES[t.text] for t in counted_noun(claim)[1:2] if t.text in MEASURES), None)
        dimension = measure.dimension.replace("points", "share") if measure else None
        is_alike = is_value or self._is_alike(claim, dimension)
        size, power = float(quantity.size), 0 if quantity.scaled else claim.frame.power
        scale = (float(measure.factor) if measure else 1.0) * 10.0**power
        is_explicit = (
            (quantity.measure or (measure and not claim.frame_is_own))
            and self.column.measure
            and not power
            and not quantity.other
        )
        if is_alike and size and (is_value or not is_explicit):
            # Of the ways to read it, the one nearest the value is meant.
            sizes = (float(s) * self._factor for s, _, _ in amounts(claim, self.column, self.reading))
            scale = max(sizes, key=lambda s: self.value.nearness(Amount(s)), default=0.0) / size
        amount = Amount(
            size * scale, slack_of(claim) * scale, self.value.dimension if is_alike else dimension
        )
        is_a_loss = self.sign < 0 and claim.direction is not None and claim.direction.text in beside.LOSING
        is_distance = is_a_distance(claim) and not (is_a_loss and word_before(claim) != "by")
        return Number(claim, amount, is_value, is_alike, is_distance, claim.token.end)

    def _is_alike(self, claim: Claim, dimension: str | None) -> bool:
        if dimension is not None or claim.in_grid or not all(quantity_of(c).measure for c in self.supporters):
            is_bare_too = dimension is None and not any(quantity_of(c).measure for c in self.supporters)
            is_of_sort = (
                is_bare_too or dimension == self.value.dimension or fits_plainly(claim, self.column, self.key)
            )
        else:
            # A bare number is then a count, but for the 8 of "7 minutes, against May's 8".
            is_count = (
                counted_noun(claim) or self.value.dimension == "share" or not quantity_of(claim).has_decimals
            )
            is_of_sort = not is_count or ("versus" in claim.flags and not counted_noun(claim))
        return is_of_sort and noun_agreement(claim, self.column, self.key) >= 0

    @cached_property
    def _cells(self) -> dict[Passage, Cell]:
        wanted = {n.passage for n in self.numbers if n.claim.in_grid}
        return {
            passage: Cell(table, row, column)
            for table, grid in enumerate(self.reading.document.grids if wanted else ())
            for row, cells in enumerate(grid.rows)
            for column, passage in enumerate(cells)
            if passage in wanted
        }

    def row_of(self, number: Number) -> tuple[int, int] | None:
        cell = self._cells.get(number.passage)
        return (cell.table, cell.row) if cell else None

    def place_of(self, number: Number) -> object:
        """The table's column, the list or else the sentence that it stands in."""
        if cell := self._cells.get(number.passage):
            return cell.table, cell.column
        return number.passage if number.passage.listing is None else number.passage.listing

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
        return bool(self.new_words(nouns(words)))

    def new_words(self, words: Sequence[Token]) -> frozenset[str]:
        return self.reading.scope.novel(words) - self.own_words

    def is_plain(self, words: Sequence[Token]) -> bool:
        """Whether the words, verbs included, bring in nothing new."""
        return not self.new_words(words)

    def adds_nothing(self, words: Sequence[Token]) -> bool:
        """Whether the words have none of substance, however common, but those already used for the value."""
        return (
            stems_of(t for t in words if not t.cues) <= self.key.topic | self.key.unit_words | self.own_words
        )

    @cached_property
    def own_words(self) -> frozenset[str]:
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
        """The pairs of levels that the value is the gap, change or ratio of."""
        others = [n for n in self.numbers if not n.is_value and not n.is_distance][: 2 * MAX_NEAR]
        return [(a, b) for a, b in permutations(others, 2) if self._is_made_of(a, b)]

    def _is_made_of(self, a: Number, b: Number) -> bool:
        # Figures of few digits from different sentences give it by chance.
        is_precise = min(quantity_of(n.claim).digits for n in (a, b)) > 2
        if a.passage is not b.passage and not is_precise:
            return False
        made = list(results(a.amount, b.amount, self.value.dimension))
        is_average = not self.column.additive and not b.amount.dimension
        return (a.amount.dimension == b.amount.dimension or is_average) and any(
            map(self.value.is_about, made)
        )

    @cached_property
    def parts(self) -> list[Number]:
        """The figures straight after the value that add up to it."""
        later = dropwhile(lambda n: not n.is_value, self.numbers)
        run = [n for n in later if n.is_alike and not n.is_value][:MAX_NEAR]
        sums = enumerate(accumulate((n.amount for n in run), total), 1)
        return next((run[:count] for count, summed in sums if count > 1 and summed.is_about(self.value)), [])

    def explains(self, number: Number, source: Number | None) -> bool:
        """Whether other arithmetic gives it: on the levels near it, or on one of them and any other.

        One that restates a `source`, or is measured from one, must be made from that.
        """
        others = [n for n in self.numbers if n is not number and not n.is_value and not n.is_distance]
        passages = (number.passage, number.passage.before)
        near = [n.amount for n in others if n.passage in passages][:MAX_NEAR]
        every = [n.amount for n in others]
        # A figure of few digits is some pair's result by chance.
        is_precise = quantity_of(number.claim).digits > 2 and not number.claim.bound
        pairs = [*product(near, every if is_precise else near), *product([self.value], every)]
        if not number.is_distance:
            pairs += product(every if is_precise else near, [self.value, *near])
        if source and not (source.is_value or source.is_distance or "operand" in source.claim.flags):
            is_a_part = source.amount.size < self.value.size and not number.is_distance
            own = [
                (a, b)
                for a, b in pairs
                if a is source.amount or (b is source.amount and (a is not self.value or not is_a_part))
            ]
            pairs = own
        if number.is_distance and self.is_change:
            # A change is a part of the level it started from, and of no other.
            ends = [n.amount for pair in self.workings for n in pair]
            pairs = [
                (a, b)
                for a, b in pairs
                if not any(b is end for end in ends) or number.amount.dimension != "share"
            ]
        may_be_change = number.is_distance or not number.claim.is_part_of
        dimension = number.amount.dimension
        made = (
            r for a, b in pairs if a is not b for r in results(a, b, dimension, may_be_change=may_be_change)
        )
        size, slack, _ = number.amount
        if quantity_of(number.claim).vague:
            slack /= 2
        return any(abs(r.size - size) <= slack + min(r.slack, slack) for r in made)
