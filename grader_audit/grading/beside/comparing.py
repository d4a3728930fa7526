"""Finding the two levels that a gap, a change or a word such as "higher" sets against each other."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.beside.sheet import Number, Sheet, levels
from grader_audit.grading.beside.stretches import (
    between,
    draws_a_conclusion,
    lead_in,
    own_clause,
    words_of,
)
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import single

# The most tokens between a comparing word and the level that it is measured from.
_LONGEST_LINK = 10
# How near the value another level must be to be of the same thing.
_NEAR_LEVEL = 0.3
_SET_AGAINST = frozenset(("other_period", "earlier", "benchmark", "versus"))


class Pair(NamedTuple):
    """`is_ordered` where the wording makes the first the subject and the second what it is measured from."""

    subject: Amount
    reference: Amount
    is_ordered: bool


def pairs_at(at: Token, passage: Passage, sheet: Sheet) -> list[Pair]:
    """What the comparison at a token can be between, if the value is one side or is worked out from both."""
    earlier = levels(sheet.before(at.start, passage))
    later = sheet.after(at.start, passage)
    lead = own_clause(lead_in(earlier[-1] if earlier else None, at, passage))
    rest = list(takewhile(_goes_on, words_of(passage, at.start, passage.end)[: 2 * _LONGEST_LINK]))
    if not sheet.speaks_of_value(lead) or says(lead, single.AFTERWARDS) or says(lead + rest, single.ADJUSTED):
        return []
    if sheet.is_change and (worked := _worked(earlier + later[:2], rest, sheet)):
        return worked
    alike = [n for n in earlier if n.is_alike and n.claim.token.depth <= at.depth]
    subjects = [n for n in alike if not n.claim.flags & {"versus", "base"}] or alike
    is_concluded = draws_a_conclusion(lead)
    is_of_value = subjects[-1].is_value if subjects else _is_on_topic(at, lead, passage, sheet)
    if reference := _reference_after(at, rest, later, sheet):
        references = [reference] if is_of_value else []
    elif is_of_value or (is_concluded and subjects):
        references = list(_references_before(rest, alike, is_concluded, sheet))
    else:
        references = []
    near = (n for n in references if not sheet.is_change and n.amount.nearness(sheet.value) >= _NEAR_LEVEL)
    # After "we hold 14, so we are 6 under", either level may be the subject.
    return [Pair(sheet.value, n.amount, n is reference or bool(n.claim.flags & _SET_AGAINST)) for n in near]


def _goes_on(token: Token) -> bool:
    return token.text not in single.PARTING - {"when"} and token.text not in ("so", ":")


def _is_on_topic(at: Token, lead: list[Token], passage: Passage, sheet: Sheet) -> bool:
    """Whether a sentence with no level for its subject is about the value, the last one of its sort given."""
    earlier = (n for n in levels(sheet.numbers)[::-1] if n.is_alike and n.start < at.start)
    last = next((n for n in earlier if not n.claim.flags & {"versus", "base"}), None)
    is_next = last is not None and last.passage is passage.before
    is_pointing = says(lead[:1], single.REFERRING_BACK - {"so", "which"})
    is_opening = not lead or lead[0] is passage.tokens[0]
    is_set_aside = sheet.reading.scope.inherited(passage) - {"aside"}
    return bool(last and last.is_value) and (is_pointing or (is_next and is_opening)) and not is_set_aside


def _worked(near: list[Number], rest: list[Token], sheet: Sheet) -> list[Pair]:
    """Where the value is itself a change, the two levels that it is the change between."""
    if not sheet.speaks_of_value(rest):
        return []
    return [Pair(b.amount, a.amount, False) for a, b in sheet.workings if a in near and b in near]


def _reference_after(at: Token, rest: list[Token], later: list[Number], sheet: Sheet) -> Number | None:
    """The 50 of "up 4% from 50" or "more than May's 50"."""
    reference = next((n for n in later if n.is_alike), None)
    if not reference or reference.is_value or reference.claim.token not in rest[: _LONGEST_LINK + 1]:
        return None
    link = rest[: rest.index(reference.claim.token)]
    is_range = any(n.start > reference.start and says(between(reference, n)[-1:], ("to",)) for n in later[:2])
    is_another = says(link[-1:], ("to", "by")) or sheet.is_foreign(link) or _is_a_rate(reference, sheet)
    # "Higher than that, at 50" gives the subject's own level.
    is_cut_off = says(link, (",",)) and not says(link, single.ACROSS_A_COMMA)
    return (
        reference if says(link, single.FROM_A_LEVEL) and not (is_range or is_another or is_cut_off) else None
    )


def _is_a_rate(number: Number, sheet: Sheet) -> bool:
    """As in "50 a month", unlike "50 a month earlier"."""
    return "rate" in number.claim.cues - sheet.key.cues and not says(number.claim.tail, single.AGO)


def _references_before(
    rest: list[Token], alike: list[Number], is_concluded: bool, sheet: Sheet
) -> Iterator[Number]:
    """The levels that the words after a change name, or else those that its sentence has just given."""
    target = list(takewhile(lambda token: token.text != ",", rest))
    if sheet.is_foreign(target) and not is_concluded:
        return
    periods = [t.period for t in target if t.period and sheet.reading.scope.period_flags([t])]
    marks = stems_of(token for token in target if "benchmark" in token.cues)
    if not periods and not marks:
        if is_concluded or "earlier" not in cues_of(target):
            yield from (n for n in alike if not n.is_value)
        return
    for number in levels(sheet.numbers):
        claim = number.claim
        label = claim.lead + claim.tail
        is_dated = all(any(t.period and t.period.same(p) for t in label) for p in periods)
        is_named = (
            is_dated and marks <= claim.stems and sheet.is_plain(label) and "statistic" not in claim.flags
        )
        if number.is_alike and not number.is_value and is_named:
            yield number
