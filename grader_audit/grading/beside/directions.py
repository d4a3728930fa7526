"""Checking words such as "up" and "lower" against the side of another level that the value is on."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from grader_audit.grading.beside.amount import gap
from grader_audit.grading.beside.comparing import Pair, against_the_value, pairs_at
from grader_audit.grading.beside.number import MAX_TOKENS, Number, names_a_limit
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.stretches import draws_a_conclusion, is_equated, own_clause, words_of
from grader_audit.grading.beside.subjects import subject_of
from grader_audit.grading.checks.wording import (
    CHANGES,
    COMPARATIVES,
    DIRECTIONS,
    index_at,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import beside, single
from grader_audit.grading.vocabulary.grammar import COPULAS
from grader_audit.grading.vocabulary.words import MORE_IS_BETTER

_MORE_IS_BETTER, _MOVES = stems(MORE_IS_BETTER), stems(single.MOVES)
_SIDES = beside.PAST_A_LIMIT | beside.SIDES
# The most tokens read after a comparing word.
_REACH = 12


def wrong_directions(sheet: Sheet) -> Iterator[tuple[Token, str]]:
    """Each word that has the value on the wrong side, with what it should have said."""
    if sheet.is_change:
        yield from _against_the_sign(sheet)
        yield from _against_the_loss(sheet)
        return
    for passage in dict.fromkeys(n.passage for n in sheet.numbers if n.is_alike and not n.is_value):
        for token in passage.tokens[:MAX_TOKENS]:
            way = _way_of(token, sheet)
            if way and sheet.key.topic.isdisjoint(token.stems):
                pairs = _compared_at(token, passage, sheet)
                if pairs and all(_is_against(pair, way) for pair in pairs):
                    yield token, "down" if way > 0 else "up"


def _way_of(token: Token, sheet: Sheet) -> int:
    """1 for a word that makes its subject the larger, -1 the smaller, 0 for any other."""
    word = token.text.split()[-1 if "about" in token.cues else 0]
    if token.kind != "word" or (word in DIRECTIONS and not token.cues):
        return 0
    if word in beside.OF_PACE and sheet.value.dimension != "time":
        return 0
    if word in beside.PAST_A_LIMIT:
        return 1
    if word in single.LARGER or word in single.SMALLER:
        return 1 if word in single.LARGER else -1
    good = bool(sheet.key.topic & _MORE_IS_BETTER)
    return (word in single.AHEAD) - (word in single.BEHIND) if good else 0


def _compared_at(token: Token, passage: Passage, sheet: Sheet) -> list[Pair]:
    numbers, index = sheet.in_passage(passage), index_at(token.start, passage)
    # "Under 5" is a bound, unless something stands between: "under the 5 target".
    is_a_bound = any(n.claim.index == index + 1 and (n.claim.bound or "about" in token.cues) for n in numbers)
    if is_a_bound or (not index and token.text in _SIDES - DIRECTIONS):
        return []
    size = next((n for n in numbers if n.is_distance and n.claim.token.clause == token.clause), None)
    rest = [t for t in passage.tokens[index : index + _REACH] if t.clause == token.clause]
    if not _compares(rest, size) or not _is_a_predicate(token, passage, size, sheet):
        return []
    # A figure that comes close to a gap backs a loose reading. A word cannot, so it needs a firm one.
    pairs = [p for p in pairs_at(token, passage, sheet) if p.is_firm]
    if not pairs and token.text in single.ANY_MEASURE:
        return against_the_value(token, passage, sheet)
    # Of several levels, the size of the move tells which is meant.
    return [p for p in pairs if size.fits(gap(p.subject, p.reference))] if size and len(pairs) > 1 else pairs


def _is_a_predicate(token: Token, passage: Passage, size: Number | None, sheet: Sheet) -> bool:
    """Whether the word says where its subject stands, unlike "bills above the cap" and "we need 5 more"."""
    lead = subject_of(token, passage, sheet)
    words = [t for t in lead if t.stems and "about" not in t.cues and not t.text.endswith("ly")]
    if says(lead, beside.NOT_SAID_OF_IT) or (cues_of(lead) & CHANGES - sheet.key.cues and not size):
        return False
    # What is true of an average need not be true of the things averaged.
    are_items = any(t.text.endswith("s") and sheet.key.topic.issuperset(t.stems) for t in words)
    if are_items and not sheet.column.additive and not size:
        return False
    is_a_verb = not token.cues & COMPARATIVES and token.text.split()[0] not in _SIDES
    return is_a_verb or says(lead, COPULAS | beside.STANDING) or (sheet.adds_nothing(words) and not are_items)


def _compares(rest: list[Token], size: Number | None) -> bool:
    """Whether the words from a comparing one go straight on to a level, or to nothing."""
    word, text = rest[0].text.split()[0], " ".join(t.text for t in rest).split()
    if word in beside.PAST_A_LIMIT and not size and not names_a_limit(rest):
        return False
    is_comparative = word in ("more", "less") or (word.endswith("er") and word not in _SIDES)
    after = text[text.index("than") + 1 :] if "than" in text else text[1:]
    if is_comparative and "than" not in text and set(after[:1]) - {"at", "again", "by", "(", ".", ","}:
        return False
    return not set(after[:2]) & beside.IMAGINED and "for" not in after[1:-3]


def _is_against(pair: Pair, way: int) -> bool:
    is_apart = not pair.subject.is_about(pair.reference)
    return pair.is_ordered and is_apart and (pair.subject.size - pair.reference.size) * way < 0


def _against_the_sign(sheet: Sheet) -> Iterator[tuple[Token, str]]:
    """As in "-10%, a rise of 5": a move said again in other terms, and the other way."""
    # Where the question asks for a fall or a saving, the sign does not say which way is up.
    asks_for_a_fall = sheet.column.reversed or sheet.key.cues & DIRECTIONS == {"down"}
    if asks_for_a_fall or not sheet.key.topic & _MOVES:
        return
    for first, second in pairwise(sheet.numbers):
        word = second.claim.direction
        is_again = first.is_value and second.is_distance and first.amount.dimension != second.amount.dimension
        if is_again and word and second.claim.direction_is_close and _way_of(word, sheet) * sheet.sign < 0:
            label = [token for token in second.claim.core_lead + second.claim.tail if token is not word]
            if is_equated(first, second, sheet) and sheet.is_plain(label) and sheet.speaks_of_value(label):
                yield word, "up" if sheet.sign > 0 else "down"


def _against_the_loss(sheet: Sheet) -> Iterator[tuple[Token, str]]:
    """As in "it lost 5 in Q1, so the loss narrowed", where the value is a greater loss."""
    for earlier in (n for n in sheet.numbers if sheet.sign < 0 and _is_the_loss_before(n, sheet)):
        rest = words_of(earlier.passage, earlier.end, earlier.passage.end)
        words = own_clause(list(takewhile(lambda token: token.text not in single.PARTING, rest)))
        if (
            draws_a_conclusion(words)
            and not sheet.is_foreign(words)
            and not cues_of(words) & {"not", "hedge"}
        ):
            is_wider = sheet.value.size > earlier.amount.size
            wrong = single.NARROWING if is_wider else single.WIDENING
            truth = "a greater loss" if is_wider else "a smaller loss"
            yield from ((token, truth) for token in words if token.text in wrong)


def _is_the_loss_before(number: Number, sheet: Sheet) -> bool:
    """Whether it is a loss in another period, and the only level of its sentence."""
    claim = number.claim
    is_loss = quantity_of(claim).sign < 0 or (claim.direction is not None and "down" in claim.direction.cues)
    if not is_loss or "other_period" not in claim.flags:
        return False
    return [n for n in sheet.in_passage(number.passage) if n.is_alike and word_before(n.claim) != "by"] == [
        number
    ]
