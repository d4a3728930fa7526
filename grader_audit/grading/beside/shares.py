"""What a percentage, a fraction or "one in six" beside the value is a share of."""

from grader_audit.grading.beside.amount import WHOLE, Amount, gap, quotient
from grader_audit.grading.beside.sheet import Number, Sheet, levels
from grader_audit.grading.beside.stretches import between, is_equated, lead_in, own_clause
from grader_audit.grading.checks.wording import quantity_of, says, word_before
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import single

# The most tokens between a part and its whole: "5% of the year's 80".
_TO_WHOLE = 5


def shown_working(number: Number, sheet: Sheet) -> list[Amount]:
    """Where the value is a share, the part and whole given for it: "40% (8 of 20)"."""
    later = sheet.after(number.start, number.passage)
    later = later or [n for n in levels(sheet.numbers) if n.passage.before is number.passage]
    if len(later) < 2 or later[0].amount.dimension == "share" or not _is_part_of(*later[:2]):
        return []
    return _either_side(*later[:2]) if is_equated(number, later[0], sheet) else []


def share_of_whole(number: Number, sheet: Sheet) -> list[Amount]:
    """Where the value is the part or the whole."""
    if sheet.value.dimension == "share":
        return []
    earlier = [n for n in levels(sheet.before(number.start, number.passage)) if n.amount.dimension != "share"]
    part = earlier[-1] if earlier and is_equated(earlier[-1], number, sheet) else None
    later = sheet.after(number.start, number.passage)
    if later and _is_part_of(number, later[0]):
        return _of_a_stated_whole(number, part, later[0], sheet)
    if part and len(earlier) > 1 and _is_part_of(earlier[-2], part):
        # "8 of 20, or 40%".
        has_value = part.is_value or earlier[-2].is_value
        return _either_side(earlier[-2], part) if has_value and sheet.is_plain(number.claim.tail) else []
    return _of_an_implied_whole(number, part, sheet) if part else []


def _of_a_stated_whole(number: Number, part: Number | None, whole: Number, sheet: Sheet) -> list[Amount]:
    """As in "8, or 40% of the 20" and "so the total is 40% of the 20"."""
    if whole.is_value:
        return [quotient(part.amount, sheet.value)] if part and part.is_alike else []
    if not whole.is_alike:
        return []
    lead = own_clause(lead_in(None, number.claim.token, number.passage))
    is_named = "total" in cues_of(lead) or (
        says(lead[:1], single.CONSEQUENCE) and stems_of(lead) & sheet.key.topic
    )
    is_of_value = part.is_value if part and not is_named else is_named and sheet.speaks_of_value(lead)
    return [quotient(sheet.value, whole.amount)] if is_of_value else []


def _of_an_implied_whole(number: Number, other: Number, sheet: Sheet) -> list[Amount]:
    """As in "8, which is 40% of that" and "with 200 sold, that's a rate of 10%"."""
    claim = number.claim
    if other.is_value or not other.is_alike or not sheet.column.additive:
        return []
    if other.amount.size > sheet.value.size:
        is_rate = says(claim.lead, single.SHARE_NOUNS) and not stems_of(claim.tail)
        return [quotient(sheet.value, other.amount)] if is_rate else []
    is_of_value = any(c.is_part_of and says(c.tail[:3], single.THE_WHOLE) for c in (other.claim, claim))
    return [quotient(other.amount, sheet.value)] if is_of_value and sheet.speaks_of_value(claim.tail) else []


def _either_side(part: Number, whole: Number) -> list[Amount]:
    """The words may count the one side and give the share of the other."""
    share = quotient(part.amount, whole.amount)
    return [share, gap(WHOLE, share)]


def _is_part_of(part: Number, whole: Number) -> bool:
    link = between(part, whole)
    is_near = part.passage is whole.passage and len(link) <= _TO_WHOLE
    is_same_sort = part.amount.dimension in (whole.amount.dimension, "share")
    is_one_phrase = not says(link, single.PARTING | {",", "("})
    return is_near and is_same_sort and is_one_phrase and says(link, single.BEFORE_A_WHOLE)


def same_or_rest(number: Number, sheet: Sheet) -> list[Amount]:
    """Where the value is a share: "83%, leaving 17%" and "17%, or one in six"."""
    value, claim = sheet.value, number.claim
    if value.dimension != "share" or value.size >= 1 or sheet.is_change:
        return []
    earlier = sheet.before(number.start, number.passage) or sheet.in_passage(number.passage.before)
    is_at_hand = any(n.is_value or any(n in pair for pair in sheet.workings) for n in earlier)
    if not is_at_hand or any(n.is_alike and not n.is_value for n in earlier):
        return []
    lead = own_clause(lead_in(earlier[-1], claim.token, number.passage))
    is_turned = says(lead, single.TURNING_ROUND) and sheet.is_plain(
        [t for t in lead if t.text not in single.TURNING_ROUND]
    )
    if word_before(claim) in single.THE_REST or (
        is_turned and not claim.is_part_of and not says(lead, ("of", "among"))
    ):
        return [gap(WHOLE, value)]
    is_rough = quantity_of(claim).vague or number.is_odds
    is_narrowed = not sheet.speaks_of_value(claim.tail) or claim.flags & {"versus", "benchmark", "earlier"}
    is_again = is_equated(earlier[-1], number, sheet) and not is_narrowed
    return [value, gap(WHOLE, value)] if is_again and (is_rough or sheet.is_plain(lead)) else []
