"""What the words of a clause are about: the value, another level of the answer, or something not given."""

from collections.abc import Sequence

from grader_audit.grading.beside.number import Number, levels
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import between, is_equated, lead_in, own_clause
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import beside, single

# The most tokens from a figure to the same thing in other terms.
_TO_RESTATEMENT = 10
_ANY_MEASURE = stems(beside.ANY_MEASURE)
_DRAWING = single.EQUATING | single.REFERRING_BACK


def subject_of(at: Token, passage: Passage, sheet: Sheet) -> list[Token]:
    """The words of a token's clause that come before it and after any other level."""
    earlier = levels(n for n in sheet.in_passage(passage) if n.start < at.start)
    words = lead_in(earlier[-1] if earlier else None, at, passage)
    clause = own_clause(words)
    # With no figure before it, "which" stands for the words before it.
    return words if says(clause[:1], ("which",)) and not earlier else clause


def is_drawn(subject: list[Token]) -> bool:
    """Whether a clause says that it follows from what came before."""
    return says(subject[:1], _DRAWING) or says(subject, single.WORKING_OUT | single.CONCLUDING)


def may_be_the_value(subject: Sequence[Token], sheet: Sheet, *, is_measured: bool = False) -> bool:
    """A conclusion that `is_measured` against a level may use any noun: "so the shelf is 5 under the cap"."""
    if says(subject, beside.OF_SEVERAL):
        return False
    if is_measured and says(subject[:1], single.CONCLUDING):
        text = sheet.reading.document.text
        subject = [t for t in subject if t.cues or not t.stems or not text(t.start, t.end).islower()]
    return sheet.speaks_of_value([t for t in subject if not (t.stems and _ANY_MEASURE.issuperset(t.stems))])


def restated(number: Number, sheet: Sheet) -> Number | None:
    """The figure that this one says again in other terms, or that stands before it in its row."""
    index = sheet.numbers.index(number)
    first = sheet.numbers[index - 1]
    if not index or number.claim.in_grid:
        return first if index and sheet.row_of(first) == sheet.row_of(number) else None
    is_near = first.passage is number.passage and len(between(first, number)) <= _TO_RESTATEMENT
    return first if is_near and is_equated(first, number, sheet) else None


def near_levels(at: int, passage: Passage, sheet: Sheet) -> list[Number]:
    """The levels of a sentence up to a position, and those of the sentence or table before it."""
    before = sheet.in_passage(passage.before)
    last = next((n for n in reversed(sheet.numbers) if n.start < passage.start), None)
    if last and last.claim.in_grid and passage.before and passage.before.block is last.passage.block:
        before = [n for n in sheet.numbers if n.passage.block is last.passage.block]
    return levels([*before, *(n for n in sheet.in_passage(passage) if n.start < at)])


def levels_named(words: Sequence[Token], sheet: Sheet) -> list[Number]:
    """The other levels of the value's sort whose labels have the periods and the new nouns of these words."""
    relation = sheet.reading.scope.timing.relation
    periods = [t.period for t in words if t.period and relation(t.period) not in (None, "asked")]
    marks = stems_of(t for t in words if "benchmark" in t.cues) | sheet.new_words(nouns(words))
    found = []
    for number in levels(sheet.numbers) if periods or marks else ():
        claim = number.claim
        label = claim.lead + claim.tail
        is_dated = all(any(t.period and t.period.same(p) for t in label) for p in periods)
        is_more = (
            sheet.new_words(nouns(label)) - marks - _ANY_MEASURE or "statistic" in claim.flags - sheet.usual
        )
        if number.is_alike and not number.is_value and is_dated and marks <= claim.stems and not is_more:
            found.append(number)
    return found


def is_a_total(number: Number) -> bool:
    return "total" in number.claim.cues or says(number.claim.lead, beside.ALL_OF_THEM)
