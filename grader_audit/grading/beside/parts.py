"""Checking that the parts which an answer breaks its value into add up to it."""

from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from grader_audit.grading.beside.amount import Amount, gap
from grader_audit.grading.beside.number import MAX_CLAIMS, MAX_TOKENS, Number
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import between, words_of
from grader_audit.grading.beside.subjects import is_a_total, near_levels
from grader_audit.grading.checks.wording import EXTREMES, quantity_of, says, word_before
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single
from grader_audit.grading.vocabulary.grammar import COPULAS

# How near the value a sum must be for its parts to be meant as the value's.
_NEAR_SUM = 0.6
_NEAR_LIST = 0.8
_FEWEST_LISTED, _SHORT_LABEL = 3, 3
# How many passages after a breakdown can still speak of what it leaves out.
_TO_THE_REST = 8
_PICKING = EXTREMES | {"next", "best", "versus", "better", "worse"}
# With one of these a figure is no part of the value.
_NO_PART = frozenset((
    "other_period", "earlier", "versus", "aside", "apart", "condition", "benchmark", "statistic", "bound",
    "descriptor", "contrast",
))  # fmt: skip


def wrong_sums(sheet: Sheet) -> Iterator[tuple[Number, Amount]]:
    """The last part of each breakdown that does not add up, with what the parts come to."""
    if not sheet.column.additive:
        return
    for parts in _groups(sheet):
        if len(parts) < 2 or any(n.claim.flags & _NO_PART - sheet.usual for n in parts):
            continue
        # In "20 students, 8 of whom left; the other 12 stayed", some are parts of a part.
        if any(says(between(a, b), single.OF_THE_LAST) for a, b in pairwise(parts)):
            continue
        sizes = [n.amount.size * _sign(n, sheet) for n in parts]
        summed = Amount(abs(sum(sizes)), sum(n.amount.slack for n in parts))
        # One of them may be part of another, no part at all, or taken away.
        sums = (Amount(abs(sum(sizes) - size * times), summed.slack) for size in sizes for times in (0, 1))
        is_off = summed.nearness(sheet.value) >= _NEAR_SUM and not any(map(sheet.value.is_about, sums))
        if is_off and not _others_complete(parts, summed, sheet) and _must_add_up(parts, summed, sheet):
            yield parts[-1], summed


def _others_complete(parts: list[Number], summed: Amount, sheet: Sheet) -> bool:
    """Whether one more figure, given apart from them or by another noun, makes up the difference."""
    rest = gap(sheet.value, summed)
    others = (n for n in sheet.numbers if n not in parts and n.amount.dimension == sheet.value.dimension)
    return any(n.amount.is_about(rest) for n in others if n.start > parts[0].start and not n.is_distance)


def _groups(sheet: Sheet) -> Iterator[list[Number]]:
    """The figures of the value's sort that stand together: in a sentence, a list or a table's column."""
    places: dict[object, list[Number]] = {}
    for n in sheet.numbers:
        if n.is_alike and (n.claim.in_grid or not n.is_value):
            places.setdefault(sheet.place_of(n), []).append(n)
    for group in places.values():
        parts = [n for n in group if not n.is_value]
        # A table that has the value as one of its rows does not break it down.
        if all(is_a_total(n) for n in group if n.is_value) and not any(map(is_a_total, parts[1:])):
            yield parts


def _must_add_up(parts: list[Number], summed: Amount, sheet: Sheet) -> bool:
    """A list may leave parts out, so unless said to be whole it is wrong only for coming to too much."""
    is_over, text = summed.size > sheet.value.size, sheet.reading.document.lower
    if not sheet.column.signed and _end_with_the_rest(parts) and _follow_the_value(parts, sheet):
        return not any(n.is_distance for n in parts)
    if is_over and sheet.value.dimension is None and any(word in text for word in single.OVERLAPPING):
        return False
    if _tile_the_period(parts, sheet):
        return True
    if sheet.column.signed or any(n.is_distance or n.amount.size >= sheet.value.size for n in parts):
        return False
    if all("operand" in n.claim.flags for n in parts):
        return _is_a_sum_shown(parts, sheet)
    words = _introduction(parts)
    totals = [
        n
        for n in sheet.numbers
        if n.is_value and n.claim.in_grid and sheet.place_of(n) == sheet.place_of(parts[0])
    ]
    if not totals and not _follow_the_value(parts, sheet):
        return False
    is_picked = says(words, beside.SELECTING) or bool(cues_of(words) & _PICKING)
    # "All sites" may be there only to compare with.
    has_total = any(is_over or not says(n.claim.lead, ("all",)) for n in totals)
    if has_total or says(words, beside.BREAKING_DOWN) or _are_spelled_out(parts, sheet):
        return is_over or not (is_picked or _leaves_some_out(parts, sheet))
    is_by_something = says(words, ("by",)) and sheet.value.dimension is not None
    is_adjacent = not parts[0].claim.in_grid and any(
        n.is_value for n in near_levels(parts[0].start, parts[0].passage, sheet)
    )
    is_near = summed.nearness(sheet.value) >= _NEAR_LIST
    return is_over and not is_picked and (is_adjacent or is_by_something) and _are_listed(parts, is_near)


def _introduction(parts: list[Number]) -> list[Token]:
    """The words that bring the parts in and label them."""
    first = parts[0].passage
    passages = dict.fromkeys((*first.above[:1], *(n.passage for n in parts)))
    words = [t for passage in passages for t in passage.tokens[:MAX_TOKENS]]
    return words + [t for n in parts if n.claim.in_grid for t in n.claim.lead]


def _are_spelled_out(parts: list[Number], sheet: Sheet) -> bool:
    """As in "20 in all: 8 new and 12 used"."""
    values = [n for n in sheet.in_passage(parts[0].passage) if n.is_value and n.start < parts[0].start]
    is_opened = bool(values) and says(between(values[-1], parts[0])[-2:], (":",))
    return is_opened and says(between(*parts[-2:]), ("and",)) and not _are_events(parts)


def _are_events(parts: list[Number]) -> bool:
    """One thing can be both "renewed" and "returned"."""
    return any(t.text.endswith("ed") or t.text in COPULAS for n in parts for t in n.claim.tail[:1])


def _leaves_some_out(parts: list[Number], sheet: Sheet) -> bool:
    """Whether the answer goes on to speak of the rest."""
    later = (p for p in sheet.reading.document.passages[: MAX_CLAIMS * 4] if p.end > parts[-1].end)
    goes_on = says(words_of(parts[-1].passage, parts[-1].end, parts[-1].passage.end), beside.AND_MORE)
    return goes_on or any(p.cues & {"rest", "apart", "none", "null"} for p in islice(later, _TO_THE_REST))


def _is_a_sum_shown(parts: list[Number], sheet: Sheet) -> bool:
    """As in "8 open + 12 pending = 20"."""
    row = sheet.in_passage(parts[0].passage)
    row = row[row.index(parts[0]) : row.index(parts[0]) + len(parts) + 1]
    signs = [[t.text for t in between(a, b) if t.kind == "mark"] for a, b in pairwise(row)]
    return row[-1].is_value and signs == [["+"]] * (len(parts) - 1) + [["="]]


def _sign(number: Number, sheet: Sheet) -> int:
    claim, quantity = number.claim, quantity_of(number.claim)
    is_down = claim.direction is not None and "down" in claim.direction.cues
    is_down = is_down or (quantity.bracketed and claim.in_grid)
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
    """Whether the value is the last figure of its sort before them, and no sentence comes between."""
    first = parts[0]
    earlier = [
        n for n in sheet.numbers if n.is_alike and n.start < first.start and "base" not in n.claim.flags
    ]
    if not earlier or not earlier[-1].is_value or any("base" in n.claim.flags for n in parts):
        return False
    heading = first.passage.above[:1]
    is_headed = bool(heading) and heading[0].start > earlier[-1].start
    words = heading[0].tokens[:MAX_TOKENS] if is_headed else []
    # "By region" brings in no new measure.
    words = list(takewhile(lambda token: token.text != "by", words))
    if not sheet.speaks_of_value(words) or any(t.text in beside.ANOTHER_BASIS for t in first.claim.lead):
        return False
    return is_headed or earlier[-1].passage in (first.passage, first.passage.before, *heading)


def _end_with_the_rest(parts: list[Number]) -> bool:
    return word_before(parts[-1].claim) in single.THE_REST and not says(parts[-1].claim.tail[:1], ("of",))


def _are_listed(parts: list[Number], is_near: bool) -> bool:
    """Whether they are three or more like items of a list or a sentence."""
    if len(parts) < _FEWEST_LISTED:
        return False
    if len({n.passage for n in parts}) == len(parts) and not parts[0].claim.in_grid:
        return not any(token.text.endswith("ed") for n in parts for token in n.passage.tokens[:MAX_TOKENS])
    are_short = all(len(stems_of(n.claim.lead + n.claim.tail)) <= _SHORT_LABEL for n in parts[1:])
    return is_near and ((are_short and not _are_events(parts)) or parts[0].claim.in_grid)
