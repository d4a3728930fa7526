"""Places where an answer gives its result once more: in other terms, in a summary, over its workings.

A figure in such a place that is near the right value, and is not it, is a second version of the answer.
"""

from grader_audit.grading.checks.aboutness import coverage
from grader_audit.grading.checks.hedges import is_supposed
from grader_audit.grading.checks.incidental import asked_words, is_arrived_at, leads
from grader_audit.grading.checks.offered import WEAK_DOUBTS
from grader_audit.grading.checks.predicate import has_predicate
from grader_audit.grading.checks.relevance import counted_noun, doubts, noun_agreement
from grader_audit.grading.checks.slips import MAX_FIGURES
from grader_audit.grading.checks.wording import EXTREMES, clause_of, precedes, quantity_of, says, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.grammar import EQUALS_SIGNS

# In tokens: the longest link between two versions, and how far into a sentence it says that it sums up.
_LONGEST_LINK, _OPENER = 12, 4
# How many of an answer's tables are added up.
_TABLES = 20
_OF_PRECISION = stems(single.OF_PRECISION)


def is_another_version(rival: Claim, mentions: list[Claim], column: Column, reading: Reading) -> bool:
    is_counting_else = noun_agreement(rival, column, reading.key) < 0
    if is_counting_else or (rival.is_distance and not column.signed) or rival.cues & {"each", "rest"}:
        return False
    return (
        any(_stands_in_apposition(rival, claim) for claim in mentions)
        or _gives_it_in_full(rival, mentions[0], column)
        or _sums_up(rival, mentions, column, reading)
        or _heads_the_answer(rival, mentions, column, reading)
        or _points_back(rival, mentions[0], reading)
        or _foots_a_table(rival, mentions[0], reading)
    )


def _stands_in_apposition(rival: Claim, value: Claim) -> bool:
    """As in "$1.8M ($1,744,000)" and "26 days, which is 681 hours". "£5.2m (£4.8m)" may be last year's."""
    first, second = (rival, value) if precedes(rival, value) else (value, rival)
    if first.passage is not second.passage or first.in_grid or second.index - first.index > _LONGEST_LINK:
        return False
    a, b = quantity_of(first), quantity_of(second)
    if (a.measure, a.step, a.in_words) == (b.measure, b.step, b.in_words):
        return False
    between = first.passage.tokens[first.index + 1 : second.index]
    link = [token for token in between if "about" not in token.cues and token not in first.tail]
    is_linked = says(link, single.IN_OTHER_TERMS) or b.bracketed
    is_bare = all(token.text in single.IN_OTHER_TERMS or _is_filler(token) for token in link + second.tail)
    return is_linked and is_bare and not is_supposed(second)


def _is_filler(token: Token) -> bool:
    """Whether a word says nothing of what a figure is, or only how precise it is."""
    return (
        token.kind in ("word", "mark")
        and not token.cues - {"pronoun"}
        and _OF_PRECISION.issuperset(token.stems)
    )


def _gives_it_in_full(rival: Claim, value: Claim, column: Column) -> bool:
    """As in "The unrounded amount is 5"."""
    words = rival.lead + rival.tail
    is_exact = any(token.text.startswith(single.IN_FULL) for token in words)
    is_unlabelled = rival.novel <= _OF_PRECISION and not doubts(rival, column) - WEAK_DOUBTS
    return (
        is_exact
        and is_unlabelled
        and precedes(value, rival)
        and quantity_of(rival).step < quantity_of(value).step
    )


def _sums_up(rival: Claim, mentions: list[Claim], column: Column, reading: Reading) -> bool:
    """Whether it is the first figure of a closing "In summary, ..." that lacks the right value."""
    is_on_topic = coverage(rival, reading.key) >= len(rival.novel)
    is_in_doubt = doubts(rival, column) - mentions[0].flags - {"earlier"}
    return _opens_a_summary(rival, mentions, reading) and is_on_topic and not is_in_doubt


def _opens_a_summary(rival: Claim, mentions: list[Claim], reading: Reading) -> bool:
    passage = rival.passage
    if not says(passage.tokens[:_OPENER], single.SUMMING_UP) or mentions[-1].passage.end > passage.start:
        return False
    return next((c for c in reading.in_passage(passage) if c.token.kind == rival.token.kind), None) is rival


def _heads_the_answer(rival: Claim, mentions: list[Claim], column: Column, reading: Reading) -> bool:
    """Whether the answer leads with it, and has the right value only in workings or in no better words."""
    if rival.in_grid or rival.passage is mentions[0].passage or not leads(rival, column, reading):
        return False
    asked = asked_words(rival, reading.key)
    if all(claim.in_grid or says(claim.lead[-1:], EQUALS_SIGNS) for claim in mentions):
        return precedes(rival, mentions[0]) and not any(
            has_predicate(c, reading.key) > has_predicate(rival, reading.key) for c in mentions
        )
    if len(asked) < 2 or rival.novel or doubts(rival, column) - WEAK_DOUBTS or not rival.passage.is_opening:
        return False
    return not any(asked_words(c, reading.key) - asked or is_arrived_at(c, rival) for c in mentions)


def _foots_a_table(rival: Claim, value: Claim, reading: Reading) -> bool:
    """Whether it is given as the total of cells that add up to the right value."""
    if not rival.in_grid or "total" not in rival.cues:
        return False
    parts = [
        t.quantity for cell in _cells_above(rival.passage, reading) for t in cell.tokens[:1] if t.quantity
    ]
    total, shown = sum(part.size for part in parts), quantity_of(value)
    if len(parts) < 2 or not total or not shown.size:
        return False
    # The table may be in thousands or millions, and its cells rounded.
    shift = total.adjusted() - shown.size.adjusted()
    slack = (sum(part.step for part in parts if part.step < 1) + shown.step.scaleb(shift)) / 2
    return abs(shown.size.scaleb(shift) - total) <= slack < abs(quantity_of(rival).size - total)


def _cells_above(foot: Passage, reading: Reading) -> list[Passage]:
    """The rest of its column, if it is in the last row of a table."""
    for grid in reading.document.grids[:_TABLES]:
        if grid.rows and foot in grid.rows[-1]:
            place = grid.rows[-1].index(foot)
            return [row[place] for row in grid.rows[:-1] if place < len(row)]
    return []


def _points_back(rival: Claim, value: Claim, reading: Reading) -> bool:
    """As in "That $1.3M is up on last year", where no such figure has been given."""
    if word_before(rival) not in single.POINTING_BACK or reading.scope.novel(counted_noun(rival)[:1]):
        return False
    earlier = (c for c in reading.claims[:MAX_FIGURES] if precedes(c, rival) and c.token.quantity)
    own = quantity_of(rival)
    is_known = any(
        abs(quantity_of(c).size - own.size) <= max(own.step, quantity_of(c).step) / 2 for c in earlier
    )
    opens_clause = all(
        t.kind == "mark" or t.text in ("of", *single.POINTING_BACK) or "about" in t.cues
        for t in clause_of(rival.token, rival.lead)
    )
    return (
        opens_clause
        and not is_known
        and not rival.is_distance
        and precedes(value, rival)
        and rival.passage.before is value.passage
        and not rival.approximate
    )


def names_another_in_summary(rival: Claim, mentions: list[Claim], reading: Reading) -> bool:
    """Whether a closing "In summary, ..." gives the question's superlative to the rival."""
    return (
        _opens_a_summary(rival, mentions, reading)
        and bool(rival.cues & reading.key.cues & EXTREMES)
        and not rival.flags
        and len(rival.novel) < 2
    )
