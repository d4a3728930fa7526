"""Finding the two levels that a gap, a change or a word such as "higher" sets against each other."""

from itertools import takewhile
from typing import NamedTuple

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.beside.number import Number, levels, names_a_limit, refers_back
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import between, draws_a_conclusion, words_of
from grader_audit.grading.beside.subjects import levels_named, may_be_the_value, near_levels, subject_of
from grader_audit.grading.checks.wording import COMPARATIVES, dimension_of, quantity_of, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single

# The most tokens between a comparing word and the level that it is measured from.
_LONGEST_LINK = 10
# How near the value another level must be to be of the same thing, if the wording ties them and if not.
_NEAR_LEVEL, _NEARER_LEVEL = 0.3, 0.6
_AVERAGES = frozenset(("average", "median"))
_SET_AGAINST = frozenset(("other_period", "earlier", "benchmark", "versus"))


class Pair(NamedTuple):
    """`is_ordered` where the wording makes the first the subject and the second what it is measured from.

    `is_firm` where it leaves no doubt that these two are meant.
    """

    subject: Amount
    reference: Amount
    is_ordered: bool
    is_firm: bool = True


def pairs_at(at: Token, passage: Passage, sheet: Sheet) -> list[Pair]:
    """What the comparison at a token can be between, where the value is its subject."""
    at = _verb_before(at, passage) or at
    lead, rest = subject_of(at, passage, sheet), _rest_from(at, passage)
    is_measured = names_a_limit(rest) or says(rest, beside.THAT_LEVEL)
    if says(lead, single.AFTERWARDS) or says(lead + rest, single.ADJUSTED):
        return []
    if not may_be_the_value(lead, sheet, is_measured=is_measured) or _is_another_average(lead, sheet):
        return []
    alike = [
        n for n in levels(sheet.before(at.start, passage)) if n.is_alike and n.claim.token.depth <= at.depth
    ]
    reference = _reference_after(at, rest, sheet.after(at.start, passage), sheet)
    subjects = [n for n in alike if _can_be_the_subject(n, lead, reference, sheet)]
    if not reference and says(lead[:1], ("which",)) and not stems_of(rest[1:]):
        # "Against 50, which was higher".
        subjects = alike
    is_concluded = draws_a_conclusion(lead)
    is_of_value = subjects[-1].is_value if subjects else _is_on_topic(at, lead, passage, reference, sheet)
    if reference:
        references = [reference] if is_of_value else []
    elif is_of_value or (is_concluded and subjects):
        references = _references_before(at, passage, rest, alike, is_concluded, sheet)
    else:
        return []
    link = rest[: rest.index(reference.claim.token)] if reference else []
    is_firm = sheet.speaks_of_value(lead) and not sheet.is_change and not sheet.is_foreign(link)
    return [
        Pair(sheet.value, n.amount, n is reference or is_a_baseline(n, sheet.reading), is_firm)
        for n in references
        if n.amount.nearness(sheet.value) >= _NEAR_LEVEL
    ]


def _is_another_average(lead: list[Token], sheet: Sheet) -> bool:
    """The mean where the median was asked for, or the reverse."""
    return bool(sheet.key.cues & _AVERAGES and cues_of(lead) & _AVERAGES - sheet.key.cues)


def is_a_baseline(level: Number, reading: Reading) -> bool:
    """Whether it is a limit or an earlier level. Of any other two, either may be the subject."""
    year, month = max(((p.year or 0, p.last) for p in reading.scope.timing.asked), default=(0, 0))
    periods = (t.period for t in level.claim.lead + level.claim.tail if t.period)
    is_later = any(((year and p.year) or year, p.first) > (year, month) for p in periods)
    return bool(level.claim.flags & _SET_AGAINST or says(level.claim.lead, ("ago",))) and not is_later


def _verb_before(size: Token, passage: Passage) -> Token | None:
    """The "beat" of "beat the target of 50 by 4"."""
    words = [t for t in words_of(passage, 0, size.start)[-_LONGEST_LINK:] if "about" not in t.cues]
    verbs = [t for t in words if t.text in beside.OUTDOING and t.clause == size.clause]
    return verbs[-1] if verbs and says(words[-1:], ("by",)) else None


def measured_from(size: Number, sheet: Sheet) -> Number | None:
    at, passage = size.claim.token, size.passage
    return _reference_after(at, _rest_from(at, passage), sheet.after(at.start, passage), sheet)


def _rest_from(at: Token, passage: Passage) -> list[Token]:
    return list(takewhile(_goes_on, words_of(passage, at.start, passage.end)[: 2 * _LONGEST_LINK]))


def _goes_on(token: Token) -> bool:
    return token.text not in single.PARTING - {"when"} and token.text not in ("so", ":")


def _can_be_the_subject(level: Number, lead: list[Token], reference: Number | None, sheet: Sheet) -> bool:
    """A level is not, if an earlier comparison was measured from it or it is of quite another size."""
    claim = level.claim
    if level.is_value:
        return True
    if quantity_of(claim).vague or level in sheet.parts:
        return False
    gaps = [n for n in sheet.in_passage(level.passage) if n.is_distance and n.start < level.start]
    link = between(gaps[-1], level) if gaps else []
    if claim.flags & {"versus", "base"} or (says(link, single.FROM_A_LEVEL) and all(map(_goes_on, link))):
        return False
    if "benchmark" in claim.flags and says(lead, beside.OURSELVES):
        return False
    if not reference:
        return not _is_a_rate(level, sheet)
    return level.amount.nearness(reference.amount) >= sheet.value.nearness(reference.amount) * _NEARER_LEVEL


def _is_on_topic(
    at: Token, lead: list[Token], passage: Passage, reference: Number | None, sheet: Sheet
) -> bool:
    """Whether a clause with no level for its subject is about the value: it says so, or that came last."""
    earlier = (n for n in levels(sheet.numbers)[::-1] if n.is_alike and n.start < at.start)
    last = next((n for n in earlier if _can_be_the_subject(n, lead, reference, sheet)), None)
    is_opening = not lead or lead[0] is passage.tokens[0] or refers_back(passage)
    if sheet.reading.scope.inherited(passage) - {"aside"}:
        return False
    if is_opening and sheet.reading.scope.period_flags(lead) == set():
        return True
    if not last or not last.is_value:
        return False
    is_pointing = says(lead[:1], single.REFERRING_BACK - {"so", "which"}) or says(lead, beside.OURSELVES)
    return is_pointing or (is_opening and (last.passage is passage.before or reference is not None))


def _reference_after(at: Token, rest: list[Token], later: list[Number], sheet: Sheet) -> Number | None:
    """The 50 of "up 4% from 50" or "more than May's 50"."""
    reference = next((n for n in later if n.is_alike), None)
    if not reference or reference.is_value or reference.claim.token not in rest[: _LONGEST_LINK + 1]:
        return None
    link = rest[: rest.index(reference.claim.token)]
    is_range = any(n.start > reference.start and says(between(reference, n)[-1:], ("to",)) for n in later[:2])
    is_an_old_limit = "benchmark" in cues_of(link) and sheet.reading.scope.period_flags(link)
    is_another = says(link[-1:], ("to", "by")) or _is_a_rate(reference, sheet) or is_an_old_limit
    # "Higher than that, at 50" gives the subject's own level, and so may "above average at 50".
    is_cut_off = says(link, (",",)) and not says(link, single.ACROSS_A_COMMA)
    is_own = sheet.is_foreign(link) and says(link, ("at", "with"))
    is_linked = (
        any(t.text in single.FROM_A_LEVEL or t.text.endswith(beside.ENDS_OF_LINKS) for t in link)
        or at.text in beside.OUTDOING
        or (dimension_of(at) == "multiple" and says(link[1:2], single.AFTER_A_MULTIPLE))
    )
    return reference if is_linked and not (is_range or is_another or is_cut_off or is_own) else None


def _is_a_rate(number: Number, sheet: Sheet) -> bool:
    """As in "50 a month", unlike "50 a month earlier"."""
    return "rate" in number.claim.cues - sheet.key.cues and not says(number.claim.tail, single.AGO)


def _references_before(
    at: Token, passage: Passage, rest: list[Token], alike: list[Number], is_concluded: bool, sheet: Sheet
) -> list[Number]:
    """The levels that the words after a change name, or else those that its sentence has just given."""
    target = list(takewhile(lambda token: token.text not in (",", "by"), rest[at.text in beside.OUTDOING :]))
    if named := levels_named(target, sheet):
        return named
    if sheet.reading.scope.period_flags(target) or "benchmark" in cues_of(target):
        return []
    if not is_concluded and (sheet.is_foreign(target) or "earlier" in cues_of(target)):
        return []
    is_pointing = says(target, beside.THAT_LEVEL)
    near = alike or [n for n in near_levels(at.start, passage, sheet) if n.is_alike and is_pointing]
    return [n for n in near if not n.is_value]


def against_the_value(at: Token, passage: Passage, sheet: Sheet) -> list[Pair]:
    """As in "May was higher, at 50" and "May had 50, which is 4 more", where another level is the subject.

    With nothing after it, "higher" compares with what was under discussion; "up" with the subject's own past.
    """
    lead = subject_of(at, passage, sheet)
    link = list(
        takewhile(lambda t: t.text not in beside.BEFORE_OWN_LEVEL | {",", "."}, _rest_from(at, passage))
    )
    if sheet.is_change or says(lead, beside.LIKEWISE | single.CONCLUDING) or not _points_back(link, sheet):
        return []
    near = [n for n in near_levels(at.start, passage, sheet) if n.is_alike]
    later = [n for n in sheet.after(at.start, passage)[:1] if n.is_alike]
    after = words_of(passage, at.start, later[0].start)[len(link) :] if later else []
    if says(after, beside.BEFORE_OWN_LEVEL) and not stems_of(t for t in after if not t.cues):
        subjects = later
    elif any(t.period or t.text == "and" or (t.stems and not t.cues) for t in lead):
        subjects = levels_named(lead, sheet) if at.quantity else []
    else:
        subjects = [n for n in near[-1:] if n.passage is passage and not n.claim.flags & {"versus", "base"}]
    # After "sales were up", "costs were lower" is about the same two periods.
    is_fresh = passage.before is None or not passage.before.cues & {"versus", "up", "down", "earlier"}
    follows = is_fresh and any(n.is_value for n in near)
    return [
        Pair(subject.amount, reference, True, False)
        for subject in subjects
        if not subject.is_value and subject.amount.nearness(sheet.value) >= _NEARER_LEVEL
        if follows or _is_the_same_measure(subject, lead, sheet)
        for reference in (sheet.value, *(n.amount for n in near if n is not subject))
    ]


def _points_back(link: list[Token], sheet: Sheet) -> bool:
    """Whether the words are a comparative with nothing after it, or only the likes of "than that"."""
    target = [t for t in link if not t.quantity and not t.cues & (COMPARATIVES | {"about", "shortfall"})]
    if not (cues_of(link[:3]) & COMPARATIVES or says(link[:3], single.SHORT_OF)):
        return False
    if not target:
        return "versus" not in cues_of(link[-1:])
    return says(target, beside.THAT_LEVEL) and sheet.is_plain(target) and not any(t.period for t in target)


def _is_the_same_measure(subject: Number, lead: list[Token], sheet: Sheet) -> bool:
    """Whether it is only for another time, or by another average."""
    is_elsewhen = subject.claim.flags & {"other_period", "part_period"} - sheet.usual
    is_other = bool(is_elsewhen) or _is_another_average(lead, sheet)
    return is_other and not sheet.is_foreign(lead + subject.claim.lead)
