"""What a figure's wording says it is, and so what it must come to."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from grader_audit.grading.beside import averages, shares, workings
from grader_audit.grading.beside.amount import Amount, change, gap, quotient, total
from grader_audit.grading.beside.comparing import against_the_value, pairs_at
from grader_audit.grading.beside.number import Number, unit_of_average
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import is_equated, lead_in
from grader_audit.grading.checks.hedges import next_clause
from grader_audit.grading.checks.wording import quantity_of, says
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import single

# "2 h 9 min" has more words than this.
_WORDS_IN_ONE_UNIT = 3
# How near a figure must come to a result that its wording only suggests.
_NEAR, _ALL_BUT_RIGHT = 0.5, 0.98


class Operation(NamedTuple):
    """`truths` gives what would make a figure true: nothing, where its wording does not tie it to the value.

    A figure less near to them than `nearness` is taken to be of something else.
    """

    what: str
    truths: Callable[[Number, Sheet], list[Amount]]
    nearness: float

    def is_missed(self, nearness: float) -> bool:
        """Where the operands are only suggested, a figure all but right may rest on others."""
        return self.nearness <= nearness <= (_ALL_BUT_RIGHT if self.nearness == _NEAR else 1)


def operations_of(number: Number, sheet: Sheet) -> Iterator[Operation]:
    """What the figure may be, likeliest first."""
    dimension = number.amount.dimension
    is_distance = number.is_distance or _restated_distance(number, sheet)
    if sheet.is_supposed(number):
        yield Operation("run rate", averages.run_rate, _NEAR)
    elif number.is_value:
        yield Operation("working", workings.value_from_its_working, _NEAR)
    elif number.claim.in_grid:
        if dimension == "share" and not is_distance:
            yield Operation("share", shares.share_of_value, _NEAR)
    elif (
        sheet.column.additive
        and not is_distance
        and dimension != "share"
        and unit_of_average(number, sheet.key) is not None
    ):
        yield Operation("average", averages.per_unit, _NEAR)
    elif dimension == "multiple" and not number.is_alike:
        yield Operation("multiple", _multiple, 0.3)
    else:
        yield Operation("conversion", _conversion, 0.0)
        yield Operation("change", workings.change_in_other_terms, _NEAR)
        if is_distance:
            yield Operation("change", partial(_distance, is_firm=True), 0.08)
            yield Operation("change", partial(_distance, is_firm=False), _NEAR)
            yield Operation("change", workings.growth_from_gap, _NEAR)
        elif dimension == "share" and quantity_of(number.claim).dimension != "points":
            yield Operation("share", shares.share_of_stated, 0.3)
            yield Operation("share", shares.same_or_rest, 0.3)
            yield Operation("share", shares.share_of_value, _NEAR)
            yield Operation("share", shares.share_of_named, _NEAR)
            yield Operation("share", shares.value_as_share, _NEAR)


def _distance(number: Number, sheet: Sheet, *, is_firm: bool) -> list[Amount]:
    """As in "up 12% from 50" and "8 more than in May"."""
    if sheet.is_change and (sheet.value.dimension == "share" or sheet.workings or sheet.sign >= 0):
        return []
    truths = []
    at = (_restated_distance(number, sheet) or number).claim.token
    pairs = pairs_at(at, number.passage, sheet) or against_the_value(at, number.passage, sheet)
    for now, before, *_ in (pair for pair in pairs if pair.is_firm == is_firm):
        if number.amount.dimension == now.dimension:
            # The other level may have the other sign.
            truths += [gap(now, before), *([total(now, before)] if sheet.is_change else [])]
        if number.amount.dimension == "share":
            truths.append(change(now, before))
    return truths


def _restated_distance(number: Number, sheet: Sheet) -> Number | None:
    """The 8 of "up 8, or 12%", for the 12%."""
    earlier = [n for n in sheet.in_passage(number.passage) if n.start < number.start][-1:]
    if (
        not earlier
        or not earlier[0].is_distance
        or number.amount.dimension != "share"
        or number.claim.is_part_of
    ):
        return None
    is_bare = not stems_of(number.claim.tail) or quantity_of(number.claim).bracketed
    return earlier[0] if is_bare and is_equated(earlier[0], number, sheet) else None


def _multiple(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "twice May's 50". "Three times" alone is a count."""
    quantity = quantity_of(number.claim)
    is_ratio = quantity.vague or quantity.has_decimals or says(number.claim.tail[:1], single.AFTER_A_MULTIPLE)
    pairs = pairs_at(number.claim.token, number.passage, sheet) if is_ratio and not sheet.is_change else []
    return [quotient(pair.subject, pair.reference) for pair in pairs]


def _conversion(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "129 minutes, or 2 h 9 min", whichever of the two is the value."""
    if not number.is_alike or not quantity_of(number.claim).measure:
        return []
    earlier = sheet.before(number.start, number.passage)[-1:]
    later = sheet.after(number.start, number.passage)[:1]
    pairs = [*((n, number) for n in earlier if n.is_value), *((number, n) for n in later if n.is_value)]
    return [sheet.value] if any(_is_converted(*pair, sheet) for pair in pairs) else []


def _is_converted(first: Number, second: Number, sheet: Sheet) -> bool:
    a, b, claim = quantity_of(first.claim), quantity_of(second.claim), second.claim
    has_parts = any(len(n.claim.token.text.split()) > _WORDS_IN_ONE_UNIT for n in (first, second))
    is_other_form = a.measure != b.measure or has_parts or (claim.approximate and b.scaled)
    if not (a.measure and b.measure and is_other_form) or claim.is_part_of:
        return False
    if second.is_distance > first.is_distance or not is_equated(first, second, sheet):
        return False
    # An average may say again what it is taken over.
    tail = list(
        takewhile(lambda token: sheet.column.additive or token.text not in single.PER_UNIT, claim.tail)
    )
    words = [*lead_in(first, claim.token, second.passage), *tail]
    return (
        sheet.is_plain(words)
        and sheet.adds_nothing(tail)
        and sheet.speaks_of_value(words + next_clause(claim))
    )
