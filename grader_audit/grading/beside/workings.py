"""The two figures that the value is itself worked out from: a part and its whole, or two levels."""

from itertools import pairwise

from grader_audit.grading.beside.amount import Amount, change, gap, quotient, total
from grader_audit.grading.beside.number import Number, levels, refers_back
from grader_audit.grading.beside.shares import either_side, is_part_of
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import between, is_equated, lead_in
from grader_audit.grading.beside.subjects import is_drawn, may_be_the_value, near_levels, restated, subject_of
from grader_audit.grading.checks.wording import says, word_before
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import beside

_HALF_A_PLACE = 0.00005
_ELSEWHEN = frozenset(("other_period", "part_period", "earlier", "apart", "condition"))


def value_from_its_working(value: Number, sheet: Sheet) -> list[Amount]:
    """As in "40% (8 of 20)", "$5, from $100 over 20 orders" and "up 5, from 20 to 25"."""
    if "median" in sheet.key.cues:
        return []
    truths = []
    for a, b in pairwise(levels(sheet.numbers)):
        if a.passage is b.passage and not (a.is_value or b.is_value) and _is_given_for(value, a, b, sheet):
            # The sentence may hold the true working as well.
            is_worked = any(n.passage is a.passage for pair in sheet.workings for n in pair)
            truths += [] if is_worked else _worked_out(a, b, sheet)
    return truths


def _is_given_for(value: Number, a: Number, b: Number, sheet: Sheet) -> bool:
    """Whether the pair stands next to the value, and the words between make the one follow from the other."""
    row = levels(sheet.numbers)
    if value not in row:
        return False
    if is_part_of(a, b) and _is_on_topic(a, b, value, sheet):
        return True
    if row.index(value) == row.index(b) + 1:
        is_near = value.passage is b.passage or (
            value.passage.before is b.passage and refers_back(value.passage)
        )
        is_near = is_near and sheet.speaks_of_value(a.claim.core_lead)
        return is_near and is_drawn(subject_of(value.claim.token, value.passage, sheet))
    if row.index(value) != row.index(a) - 1 or value.passage not in (a.passage, a.passage.before):
        return False
    link = lead_in(value, a.claim.token, a.passage)
    is_linked = a.passage is value.passage and says(link[-2:], beside.BEFORE_A_WORKING)
    is_elsewhen = a.claim.flags & _ELSEWHEN - sheet.usual and not sheet.is_change
    return not is_elsewhen and sheet.speaks_of_value(link) and (is_linked or is_equated(value, a, sheet))


def _is_on_topic(part: Number, whole: Number, value: Number, sheet: Sheet) -> bool:
    """Whether "8 of the 20" is in the question's words, next to the value, and has no share of its own."""
    passage = part.passage
    if value.passage not in (passage, passage.before) and value.passage.before is not passage:
        return False
    words = part.claim.lead + part.claim.tail + whole.claim.tail
    is_apart = (part.claim.flags | whole.claim.flags) & _ELSEWHEN - sheet.usual
    has_share = any(n.amount.dimension == "share" and not n.is_value for n in sheet.in_passage(passage))
    # No number of 20 things is 46.3% of them.
    count = whole.amount.size
    can_be_its_whole = whole.amount.slack or sheet.value.is_about(
        quotient(Amount(round(count * sheet.value.size)), whole.amount)._replace(slack=_HALF_A_PLACE)
    )
    is_said = can_be_its_whole and len(stems_of(words) & sheet.key.topic) >= max(
        1, len(sheet.new_words(words))
    )
    return bool(is_said) and sheet.speaks_of_value(part.claim.lead) and not (is_apart or has_share)


def _worked_out(a: Number, b: Number, sheet: Sheet) -> list[Amount]:
    is_share, is_matched = sheet.value.dimension == "share", a.amount.dimension == b.amount.dimension
    if sheet.is_change:
        if not is_matched or word_before(a.claim) != "from" or word_before(b.claim) != "to":
            return []
        is_relative = is_share and a.amount.dimension != "share"
        return [change(b.amount, a.amount)] if is_relative else [gap(a.amount, b.amount)] * a.is_alike
    if is_share and is_matched and a.amount.dimension != "share":
        if is_part_of(a, b) or says(between(a, b), beside.BEFORE_A_BASE):
            return either_side(a, b)
        return either_side(b, a) if "base" in a.claim.flags else []
    if is_share or sheet.column.additive or a.is_alike == b.is_alike:
        return []
    summed, count = (a, b) if a.is_alike else (b, a)
    return [] if count.amount.dimension else [quotient(summed.amount, count.amount)]


def change_in_other_terms(number: Number, sheet: Sheet) -> list[Amount]:
    """Where the value is a change between two stated levels: the percentage for an amount, or the reverse."""
    claim, is_share = number.claim, number.amount.dimension == "share"
    if not sheet.column.signed or is_share == (sheet.value.dimension == "share"):
        return []
    subject = subject_of(claim.token, number.passage, sheet)
    tail = [t for t in claim.tail if "benchmark" not in t.cues]
    is_a_move = (
        number.is_distance
        or claim.is_part_of
        or not stems_of(t for t in subject + tail if "about" not in t.cues)
    )
    if "share" in claim.cues or not may_be_the_value(subject, sheet) or not sheet.speaks_of_value(tail):
        return []
    if not (number.is_distance or (is_share and is_a_move)):
        return []
    near = near_levels(number.start, number.passage, sheet)
    own = [n for n in near if n.passage is number.passage]
    is_meant = is_drawn(subject) or restated(number, sheet) or (number.is_distance and not own)
    truths = []
    for a, b in sheet.workings if is_meant else ():
        if "benchmark" in cues_of(claim.tail) - a.claim.cues - b.claim.cues - sheet.key.cues:
            continue
        is_at_hand = [n.is_value or n in (a, b) for n in own[-1:] or near]
        if any(is_at_hand) and is_share and not _is_the_end(b, a, number, sheet):
            truths.append(quotient(sheet.value, b.amount))
        elif any(is_at_hand) and not is_share and number.amount.dimension == a.amount.dimension:
            truths.append(gap(a.amount, b.amount))
    return truths


def _is_the_end(level: Number, other: Number, size: Number, sheet: Sheet) -> bool:
    """Whether a rise or fall led to this level, which is then not its base."""
    is_a_move = size.is_distance and not size.claim.is_part_of and not sheet.column.reversed
    return is_a_move and word_before(level.claim) == "to" and word_before(other.claim) == "from"


def growth_from_gap(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "up 8 (12%) on May", which leaves May to be worked out."""
    size = restated(number, sheet)
    if not size or not size.is_alike or not size.is_distance or size.is_value or number.claim.is_part_of:
        return []
    own = levels(n for n in sheet.before(size.start, size.passage) if n.is_alike)
    if sheet.is_change or not own or not own[-1].is_value:
        return []
    if not sheet.speaks_of_value(subject_of(size.claim.token, size.passage, sheet)):
        return []
    bases = (gap(sheet.value, size.amount), total(sheet.value, size.amount), sheet.value)
    return [quotient(size.amount, base) for base in bases]
