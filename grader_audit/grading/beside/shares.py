"""What a percentage, a fraction or "one in six" beside the value is a share of."""

from grader_audit.grading.beside.amount import WHOLE, Amount, gap, quotient
from grader_audit.grading.beside.number import Number, levels, refers_back
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import (
    between,
    draws_a_conclusion,
    is_equated,
    lead_in,
    own_clause,
    words_of,
)
from grader_audit.grading.beside.subjects import (
    is_drawn,
    levels_named,
    may_be_the_value,
    near_levels,
    restated,
    subject_of,
)
from grader_audit.grading.checks.wording import quantity_of, says, word_before
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single

# The most tokens between a part and its whole: "5% of the year's 80".
_TO_WHOLE = 8
_ANY_WHOLE = stems(beside.ANY_WHOLE)
# A level with one of these flags is neither a part of the value nor a whole that holds it.
_UNRELATED = frozenset(("other_period", "earlier", "apart", "condition", "statistic"))


def share_of_stated(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "8 of 20, or 40%" and "8, or 40% of the 20", where the value is the part or the whole."""
    if sheet.value.dimension == "share":
        return []
    earlier = [n for n in levels(sheet.before(number.start, number.passage)) if n.amount.dimension != "share"]
    part = earlier[-1] if earlier and is_equated(earlier[-1], number, sheet) else None
    whole = next(iter(sheet.after(number.start, number.passage)), None)
    if whole and is_part_of(number, whole):
        if not part or not part.is_alike or not whole.is_alike or part.is_value == whole.is_value:
            return []
        return [quotient(part.amount, whole.amount)]
    if part and len(earlier) > 1 and is_part_of(earlier[-2], part):
        has_value = part.is_value or earlier[-2].is_value
        return either_side(earlier[-2], part) if has_value and sheet.is_plain(number.claim.tail) else []
    return []


def share_of_value(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "8, or 40% of the quarter", "North had 8 of them (40%)" and the row "North | 8 | 40%"."""
    part, claim = _part_before(number, sheet), number.claim
    if not part:
        return []
    label = [t for t in claim.lead if t not in part.claim.lead] if claim.in_grid else claim.tail
    if quantity_of(claim).bracketed and not claim.is_part_of:
        label = []
    is_named = "share" in cues_of(label) or says(label, ("of",)) or claim.is_part_of
    if not _names_the_value(label, sheet) or (not is_named and stems_of(label)):
        return []
    # A bare percentage may be a rate of the part's own, unless the part or the ones beside it say otherwise.
    is_a_part = part.claim.cues & {"share", "these"} or says(part.claim.tail[:3], single.THE_WHOLE)
    is_meant = is_named or is_a_part or any(_is_a_true_share(n, sheet) for n in _alongside(number, sheet))
    return [quotient(part.amount, sheet.value)] if is_meant else []


def share_of_named(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "North was 40% of the total", where North's own figure stands further back."""
    claim = number.claim
    if not sheet.column.additive or not claim.is_part_of or not _names_the_value(claim.tail, sheet):
        return []
    if sheet.after(number.start, number.passage)[:1] or restated(number, sheet):
        return []
    subject = subject_of(claim.token, number.passage, sheet)
    parts = [n for n in levels_named(subject, sheet) if n.amount.size < sheet.value.size]
    return [quotient(n.amount, sheet.value) for n in parts if not says(subject, ("and",))]


def _part_before(number: Number, sheet: Sheet) -> Number | None:
    part = restated(number, sheet)
    if not part or not part.is_alike or part.is_value or part.amount.size >= sheet.value.size:
        return None
    is_a_move = quantity_of(number.claim).sign or (part.is_distance and not sheet.is_change)
    is_unrelated = part.claim.flags & (_UNRELATED | {"versus", "benchmark", "base"}) - sheet.usual
    return part if sheet.column.additive and not is_a_move and not is_unrelated else None


def _alongside(number: Number, sheet: Sheet) -> list[Number]:
    """The percentages of its sentence, list or column."""
    place = sheet.place_of(number)
    return [n for n in sheet.numbers if n.amount.dimension == "share" and sheet.place_of(n) == place]


def _is_a_true_share(number: Number, sheet: Sheet) -> bool:
    part = _part_before(number, sheet)
    return part is not None and number.fits(quotient(part.amount, sheet.value))


def _names_the_value(whole: list[Token], sheet: Sheet) -> bool:
    words = [t for t in whole if not (t.stems and _ANY_WHOLE.issuperset(t.stems))]
    if says(words, ("what",)):
        return False
    is_wider = any(t.period and sheet.reading.scope.timing.relation(t.period) == "wider" for t in words)
    return not is_wider and sheet.speaks_of_value(words)


def value_as_share(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "that is 10% of the year's 80", "the year had 80, so May was 10% of it" and "a rate of 10%"."""
    claim = number.claim
    if sheet.value.dimension == "share" or quantity_of(claim).sign or not _is_said_of_value(number, sheet):
        return []
    if stated := [n for n in sheet.after(number.start, number.passage)[:1] if is_part_of(number, n)]:
        return [quotient(sheet.value, n.amount) for n in stated if n.is_alike and not n.is_value]
    near = near_levels(number.start, number.passage, sheet)
    wholes = [n for n in near if n.is_alike and not n.is_value and n.amount.size > sheet.value.size]
    shares = [quotient(sheet.value, n.amount) for n in wholes if _is_of(number, n, sheet)]
    return shares + [gap(WHOLE, share) for share in shares if not claim.is_part_of]


def _is_said_of_value(share: Number, sheet: Sheet) -> bool:
    subject = subject_of(share.claim.token, share.passage, sheet)
    near = [n for n in near_levels(share.start, share.passage, sheet) if not n.claim.token.depth]
    own = [n for n in near if n.passage is share.passage and "rate" not in n.claim.cues]
    others = [n for n in own or near[-1:] if not n.is_value and "rate" not in n.claim.cues]
    # A smaller level just given may be the part, and one straight before it the subject.
    if any(n.is_alike and n.amount.size < sheet.value.size for n in others) or says(subject, ("they",)):
        return False
    is_concluded = draws_a_conclusion(subject) or says(subject[:2], single.REFERRING_BACK - {"which"})
    if own and not own[-1].is_value and not is_concluded:
        return False
    is_meant = is_drawn(subject) or refers_back(share.passage) or cues_of(subject) & {"total", "share"}
    is_named = bool(is_meant or stems_of(subject) & sheet.key.topic) and "gap" not in cues_of(subject)
    return is_named and may_be_the_value(subject, sheet, is_measured=share.claim.is_part_of)


def _is_of(share: Number, whole: Number, sheet: Sheet) -> bool:
    """Whether the words of a share point to a level given before it."""
    claim = share.claim
    if "rate" in claim.cues - sheet.key.cues or "benchmark" in cues_of(claim.tail) - whole.claim.cues:
        return False
    is_related = not whole.claim.flags & _UNRELATED - sheet.usual
    if not claim.is_part_of:
        is_bare = says(claim.lead, single.SHARE_NOUNS) and not stems_of(claim.tail)
        return is_related and whole.passage is share.passage and (is_bare or "benchmark" in whole.claim.cues)
    # Any other noun may be a whole that is not given.
    is_pointing = says(claim.tail[1:2], beside.THAT_LEVEL) and not stems_of(claim.tail)
    return is_pointing and whole.passage is share.passage


def either_side(part: Number, whole: Number) -> list[Amount]:
    """The words may count the one side and give the share of the other."""
    share = quotient(part.amount, whole.amount)
    return [share, gap(WHOLE, share)]


def is_part_of(part: Number, whole: Number) -> bool:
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
    worked = {n for a, b in sheet.workings if a.passage is b.passage for n in (a, b)}
    is_at_hand = any(n.is_value or n in worked for n in earlier)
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
    tail = [t for t in claim.tail if "not" not in t.cues]
    is_narrowed = not sheet.speaks_of_value(tail) or claim.flags & {"versus", "benchmark", "earlier"}
    is_again = is_equated(earlier[-1], number, sheet) and not is_narrowed
    # In any words but the value's own, it may be of the other side: "83%, so one in six is late".
    clause = words_of(number.passage, number.end, number.passage.end)
    is_same = sheet.adds_nothing(lead + clause) and not cues_of(clause) and "not" not in cues_of(lead)
    sides = [value] if is_same else [value, gap(WHOLE, value)]
    return sides if is_again and (is_rough or sheet.is_plain(lead)) else []
