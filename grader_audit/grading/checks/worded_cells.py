"""A cell that the answer gives without a figure: a zero, a NULL, a yes or no, or a paraphrase."""

from bisect import bisect_right
from itertools import islice, pairwise, takewhile

from grader_audit.cases import Unit
from grader_audit.grading.checks.absence import says_nothing_of
from grader_audit.grading.checks.cell_claims import MAX_ROWS, Cells
from grader_audit.grading.checks.cell_rivals import Cell
from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    first_index,
    has_unit,
    index_at,
    is_spelled,
    names_in,
    says,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.prose import is_value
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.kinship import Kinship
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary.checking import (
    FAILING_WORDS,
    PERFECT_WORDS,
    SOLE_WORDS,
    SOME_WORDS,
)
from grader_audit.grading.vocabulary.grammar import NAME_LINKS, OWNERS, RELATIVE_OPENERS

# Limits that keep a huge answer quick.
MAX_MENTIONS, MAX_TOKENS = 20, 60
_VERDICT_REACH = 5
_WHOLES = ((Unit.RATIO, 1), (Unit.PERCENT, 100))


def word_for(row: RowKey, cell: Cell, cells: Cells) -> Token | None:
    ways = (_said_in_words, _implied_in_words, _paraphrased, _said_to_be_whole)
    return next(filter(None, (way(row, cell, cells) for way in ways)), None)


def _said_in_words(row: RowKey, cell: Cell, cells: Cells) -> Token | None:
    """The word that gives a zero, a NULL or a yes or no without a figure."""
    expected = cell.expected
    if expected is not None and expected != 0 and cell.column.unit is not Unit.BOOLEAN:
        return None
    for token, passage in (m for part in row[::-1] for m in cells.mentions.get(part, [])[:MAX_MENTIONS]):
        named = [part for part in row if any(part in cells.names_in(p) for p in (passage, *passage.above))]
        # "None of either" stands for both names of the other column.
        is_of_row = len(named) >= len(row) - (len(row) > 1 and says(passage.tokens[-2:], ("either",)))
        if is_of_row and (own := _in_turn(token, passage, cell.reading)):
            wanted = "yes" if expected is True else "no" if expected is False else "none"
            return own if wanted in own.cues or (expected is None and "null" in own.cues) else None
        said = says_nothing_of(token, passage, is_null=expected is None) if is_of_row else None
        if is_of_row and not said and cell.column.unit is not Unit.BOOLEAN:
            said = _said_next(token, passage, cell)
        if is_of_row and cell.column.unit is Unit.BOOLEAN:
            said = _verdict_against(token, passage, said)
        if expected is True:
            return None if said else token
        if said:
            return said
    return None


def _in_turn(name: Token, passage: Passage, reading: Reading) -> Token | None:
    """The value in the name's own place: the "no" of "A and B are yes and no respectively"."""
    if "respectively" not in passage.cues or len(reading.key.columns) > 1:
        return None
    tokens = passage.tokens[:MAX_TOKENS]
    names = [token for token in tokens if token.name_in(name.names[0].column)]
    after = [token for token in tokens if names and token.start > names[-1].start and not token.depth]
    values = [t for t in after if is_value(t, reading.key) or t.cues & {"yes", "no", "none", "null"}]
    return dict(zip(names, values, strict=True)).get(name) if len(names) == len(values) else None


def _said_next(name: Token, passage: Passage, cell: Cell) -> Token | None:
    """The "none" of "Apart from A, which had none", or of "Last is A. It had none"."""
    start = index_at(name.start, passage) + 1
    words = passage.tokens[start : start + MAX_TOKENS]
    if says(words[:1], (",",)) and says(words[1:2], RELATIVE_OPENERS):
        words = clause_of(words[1], words)
    else:
        passages = cell.reading.document.passages
        at = bisect_right(passages, passage.start, key=lambda other: other.start)
        is_subject = len(names_in(passage.tokens[:MAX_TOKENS])) == 1
        goes_on = (p for p in passages[at : at + 1] if p.previous is passage and is_subject and not p.names)
        words = next((p.tokens[:MAX_TOKENS] for p in goes_on if "pronoun" in p.tokens[0].cues), [])
    wanted = {"none", "null"} if cell.expected is None else {"none"}
    return next((token for token in words if token.cues & wanted), None)


def _said_to_be_whole(row: RowKey, cell: Cell, cells: Cells) -> Token | None:
    """The word that gives a share of 100% without a figure: "Acme has a perfect record"."""
    if (cell.column.unit, cell.expected) not in _WHOLES:
        return None
    for token, passage in cells.mentions.get(row[-1], [])[:MAX_MENTIONS]:
        after = around(token, passage)[1]
        is_plain = not cues_of(after) & {"not", "about"} and not any(has_unit(word) for word in after)
        if is_plain and (said := next((word for word in after if word.text in PERFECT_WORDS), None)):
            return said
    return None


def _verdict_against(name: Token, passage: Passage, denial: Token | None) -> Token | None:
    """The word that says no of a row. In "A is open and has no queue" the denial is of something else."""
    before, after = around(name, passage)
    end = first_index(after, lambda token: token.text == "and", 2)
    if denial in after[end:]:
        denial = None
    near = before[-1:] + after[: min(end, _VERDICT_REACH)]
    return denial or next((t for t in near if "no" in t.cues or t.text in FAILING_WORDS), None)


def _implied_in_words(row: RowKey, cell: Cell, cells: Cells) -> Token | None:
    """A row that is spoken of with no figure has nothing to report: "Acme had a clean month"."""
    if cell.column.unit is Unit.BOOLEAN or cell.expected not in (None, 0, 1):
        return None
    for token, passage in cells.mentions.get(row[-1], [])[:MAX_MENTIONS]:
        if passage.is_heading or passage.is_offer or not cells.names_in(passage).issuperset(row):
            continue
        before, after = around(token, passage)
        if cell.expected == 1 and (only := _only_one([token, *after[:_VERDICT_REACH]])):
            return only
        words = before + after
        is_otherwise = passage.cues & (EXTREMES | {"apart", "null" if cell.expected == 0 else "none"})
        if cell.expected == 1 or is_otherwise or not stems_of(words) or says(after, SOME_WORDS):
            continue
        # With a figure in its own clause, the row is not one without any.
        if any(t.kind == "quantity" and not has_unit(t) and not is_spelled(t) for t in words):
            continue
        if all(_has_nothing(other, passage, cell, cells) for other in _listed_with(token, passage, row)):
            return token
    return None


def _only_one(words: list[Token]) -> Token | None:
    """As in "Acme's only complaint" and "Acme filled its sole order"."""
    owned = (word for owner, word in pairwise(words) if owner.is_possessive or owner.text in OWNERS)
    return next((word for word in owned if word.text in SOLE_WORDS), None)


def _listed_with(name: Token, passage: Passage, row: RowKey) -> list[RowKey]:
    """The row, and any whose names are joined to its own: "A, B and C"."""
    tokens, index = passage.tokens, index_at(name.start, passage)
    sides = (tokens[max(0, index - MAX_TOKENS) : index][::-1], tokens[index : index + MAX_TOKENS])
    run = [t for side in sides for t in takewhile(lambda t: t.names or t.text in NAME_LINKS, side)]
    return [(*row[:-1], other.value) for other in names_in(run) if other.column == name.names[0].column]


def _has_nothing(row: RowKey, passage: Passage, cell: Cell, cells: Cells) -> bool:
    """Whether the key gives the row nothing either, and the passage none of its other cells."""
    key = cell.reading.key
    entries = (entry for column in key.columns for entry in cells.entries.get((row, column), ()))
    is_given = any(claim.passage is passage and verdict == "match" for claim, verdict in entries)
    return row in key.rows and key.rows[row][cell.column.name] == cell.expected and not is_given


def _paraphrased(row: RowKey, cell: Cell, cells: Cells) -> Token | None:
    """A category in other words: "waiting for the fee" for `awaiting_fee`. A proper name must be spelled."""
    expected, column, key = cell.expected, cell.column, cell.reading.key
    if column.unit is not Unit.TEXT or not isinstance(expected, str) or not expected.islower():
        return None
    values = [other[column.name] for other in islice(key.rows.values(), MAX_ROWS)]
    kinship = Kinship({*values, *key.case.other_names.get(column.name, ())[:MAX_ROWS]}, key.topic)
    for token, passage in cells.mentions.get(row[-1], [])[:MAX_MENTIONS]:
        is_alone = len(passage.names.get(key.key_columns[-1], ())) == 1
        words = passage.tokens[:MAX_TOKENS] if is_alone else around(token, passage)[1]
        akin = [word for word in words if kinship.name_of(word)]
        if {kinship.name_of(word) for word in akin} == {expected} and "not" not in cues_of(words):
            return akin[0]
    return None
