"""Checking that the parts which an answer breaks its value into add up to it."""

from collections.abc import Iterator
from itertools import groupby

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.beside.sheet import MAX_TOKENS, Number, Sheet
from grader_audit.grading.checks.wording import quantity_of, says, word_before
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.vocabulary import single

# How near the value a sum must be for its parts to be meant as the value's.
_NEAR_SUM = 0.6
_FEWEST_LISTED = 3
# With one of these a figure is no part of the value.
_NO_PART = frozenset((
    "other_period", "earlier", "versus", "aside", "apart", "condition", "benchmark", "statistic", "bound",
    "descriptor", "contrast",
))  # fmt: skip


def wrong_sums(sheet: Sheet) -> Iterator[tuple[Number, Amount]]:
    """The last part of each breakdown that does not add up, with what the parts come to."""
    if not sheet.column.additive:
        return
    alike = (n for n in sheet.numbers if n.is_alike and not n.is_value and not n.claim.in_grid)
    for _, group in groupby(alike, _place):
        parts = list(group)
        if len(parts) < 2 or any(n.claim.flags & _NO_PART for n in parts):
            continue
        sizes = [n.amount.size * _sign(n, sheet) for n in parts]
        summed = Amount(abs(sum(sizes)), sum(n.amount.slack for n in parts))
        # One of them may be part of another, or no part at all.
        sums = (Amount(abs(sum(sizes) - size), summed.slack) for size in (0, *sizes))
        is_off = summed.nearness(sheet.value) >= _NEAR_SUM and not any(map(sheet.value.is_about, sums))
        if is_off and _must_add_up(parts, summed.size > sheet.value.size, sheet):
            yield parts[-1], summed


def _must_add_up(parts: list[Number], is_over: bool, sheet: Sheet) -> bool:
    """A list may leave parts out, so it is wrong only for coming to too much."""
    is_breakdown = not sheet.column.signed and _follow_the_value(parts, sheet)
    if is_breakdown and _end_with_the_rest(parts):
        return True
    if not _tile_the_period(parts, sheet) and not (is_breakdown and is_over and _are_listed(parts)):
        return False
    is_count, text = sheet.value.dimension is None, sheet.reading.document.lower
    return not (is_over and is_count and any(word in text for word in single.OVERLAPPING))


def _place(number: Number) -> object:
    passage = number.passage
    return passage if passage.listing is None else passage.listing


def _sign(number: Number, sheet: Sheet) -> int:
    claim, quantity = number.claim, quantity_of(number.claim)
    is_down = claim.direction is not None and "down" in claim.direction.cues
    return quantity.sign or (-1 if sheet.column.signed and is_down else 1)


def _tile_the_period(parts: list[Number], sheet: Sheet) -> bool:
    """Whether each is for its own stretch of the period asked about, with none left over."""
    periods: list[Period] = []
    for number in parts:
        claim = number.claim
        named = [token.period for token in claim.tail or claim.lead if token.period] or [
            t.period for t in claim.lead if t.period
        ][-1:]
        if (
            len(named) != 1
            or not sheet.is_plain(claim.core_lead + claim.tail)
            or (number.is_distance and not sheet.column.signed)
        ):
            return False
        periods += named
    months = sorted(month for period in periods for month in range(period.first, period.last + 1))
    return any(
        months == list(range(asked.first, asked.last + 1)) for asked in sheet.reading.scope.timing.asked
    )


def _follow_the_value(parts: list[Number], sheet: Sheet) -> bool:
    """Whether the value is the last figure of its sort before them, in their sentence or the one before."""
    first = parts[0]
    earlier = [
        n for n in sheet.numbers if n.is_alike and n.start < first.start and "base" not in n.claim.flags
    ]
    near = (first.passage, first.passage.before)
    return (
        bool(earlier)
        and earlier[-1].is_value
        and earlier[-1].passage in near
        and not any(n.is_distance or "base" in n.claim.flags for n in parts)
    )


def _end_with_the_rest(parts: list[Number]) -> bool:
    return word_before(parts[-1].claim) in single.THE_REST and not says(parts[-1].claim.tail[:1], ("of",))


def _are_listed(parts: list[Number]) -> bool:
    is_one_each = len({n.passage for n in parts}) == len(parts) >= _FEWEST_LISTED
    # One thing can be both "renewed" and "returned".
    are_events = any(token.text.endswith("ed") for n in parts for token in n.passage.tokens[:MAX_TOKENS])
    return is_one_each and parts[0].passage.listing is not None and not are_events
