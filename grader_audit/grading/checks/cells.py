"""Checking a table answer cell by cell: each value is given, for the right row and column, and once."""

from bisect import bisect_right
from itertools import islice, pairwise, takewhile

from grader_audit.cases import Unit
from grader_audit.grading.checks.absence import says_nothing_of
from grader_audit.grading.checks.alignment import read_again
from grader_audit.grading.checks.cell_claims import MAX_ROWS, Cells, Entry
from grader_audit.grading.checks.cell_rivals import Cell
from grader_audit.grading.checks.figure_order import out_of_pattern
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.hedges import one_of_several, second_guess
from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.values import fits_plainly, shown
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    first_index,
    has_unit,
    index_at,
    is_listed,
    is_spelled,
    is_unitless,
    is_vague,
    names_in,
    says,
)
from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.prose import is_value
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, RowKey, row_label
from grader_audit.grading.mentions.kinship import Kinship
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary.checking import (
    FAILING_WORDS,
    PERFECT_WORDS,
    SOLE_WORDS,
    SOME_WORDS,
)
from grader_audit.grading.vocabulary.grammar import BEFORE_GROUP_SIZE, NAME_LINKS, OWNERS, RELATIVE_OPENERS

# Limits that keep a huge answer quick.
MAX_MENTIONS, MAX_TOKENS = 20, 60
_SHORT_SENTENCE, _VERDICT_REACH = 9, 5
_WHOLES = ((Unit.RATIO, 1), (Unit.PERCENT, 100))
_ROW_COUNTS = ("rows", "entries")


def check_cells(reading: Reading, findings: Findings) -> Cells:
    cells = Cells(reading)
    read_again(cells)
    for row, values in reading.key.rows.items():
        for column in reading.key.columns:
            _check_cell(row, Cell(reading, column, values[column.name]), cells, findings)
    if swapped := out_of_pattern(cells):
        (row, column), claim = swapped
        other = next(other for other in reading.key.columns if other is not column)
        wanted = shown(reading.key.rows[row][other.name], other, reading.key)
        findings.add("value", False, f"{other.name} of {row_label(row)}", wanted, claim.token)
    if guess := second_guess(cells.supporters, reading):
        findings.add("commitment", False, "value", "one figure", guess.token)
    return cells


def _check_cell(row: RowKey, cell: Cell, cells: Cells, findings: Findings) -> None:
    key, column = cell.reading.key, cell.column
    what, wanted = f"{column.name} of {row_label(row)}", shown(cell.expected, column, key)
    supporters, rivals = _sides(cells.entries.get((row, column), []), cell)
    in_result = [claim for claim in rivals if cells.is_result(claim, column)]
    if in_result and not any(_may_be_the_cell(claim, column, cells) for claim in supporters):
        supporters = []
    if all(_is_a_gap(claim, cell) for claim in supporters):
        supporters = []
    if not supporters:
        said = _said_in_words(row, cell, cells) or _implied_in_words(row, cell, cells)
        said = said or _paraphrased(row, cell, cells) or _said_to_be_whole(row, cell, cells)
        if said:
            rivals = [claim for claim in rivals if not _counts_something_else(claim, column)]
            rivals = [claim for claim in rivals if not cells.is_another_measure(claim, column)]
            in_result = [c for c in in_result if c in rivals and (is_listed(c) or not c.novel)]
        rivals = [
            claim
            for claim in rivals
            if not said or claim.is_beside_name or is_listed(claim) or claim.passage.names
        ]
        offered = in_result or [
            c for c in rivals if not said or (cell.is_plain(c) and fits_plainly(c, column, key))
        ]
        at = max(offered, key=cell.weight).token if offered else said
        findings.add("value" if at else "missing", said is not None and not offered, what, wanted, at)
        return
    # A row's place is in the fullest listing, not in a headline that singles it out.
    cells.placed.setdefault(row, max(supporters, key=lambda c: _lists_all(c, column, cells)))
    cells.supporters += supporters
    findings.add("value", True, what, wanted, supporters[0].token)
    if rivals and (other := cell.contradiction(supporters, rivals, cells)):
        findings.second_value(what, wanted, other.token)
    elif choice := one_of_several(supporters[0]):
        findings.add("commitment", False, what, wanted, choice, "several candidates")
    if column is key.columns[0] and (repeat := _repeat(supporters, column, cells)):
        findings.repeated(f"row {row_label(row)}", repeat.name_token or repeat.token)
    for claim in supporters[1:]:
        findings.agree(claim.token)


def _lists_all(claim: Claim, column: Column, cells: Cells) -> tuple[bool, bool]:
    """Whether its series has every row, and whether its paragraph has."""
    rows = len(cells.reading.key.rows)
    return cells.matches[claim.series, column] >= rows, cells.right_in[claim.passage.block.group] >= rows


def _sides(entries: list[Entry], cell: Cell) -> tuple[list[Claim], list[Claim]]:
    """The claims for the key's value and those against it, after the last correction."""
    revised = (c for c, verdict in entries if c.revision and (verdict == "match" or cell.is_plain(c)))
    latest = max((claim.revision for claim in revised), default=0)
    standing = [entry for entry in entries if entry.claim.revision >= latest]
    supporters = [claim for claim, verdict in standing if verdict == "match" and not _is_left_out(claim)]
    rivals = [claim for claim, verdict in standing if verdict == "differs" and not is_vague(claim.token)]
    return supporters, [
        c for c in rivals if not c.flags & {"descriptor", "operand"} and not says(c.tail[:1], _ROW_COUNTS)
    ]


def _may_be_the_cell(claim: Claim, column: Column, cells: Cells) -> bool:
    """Whether a right figure can stand against a wrong one that is listed with the other rows."""
    is_gap = claim.is_distance and not column.signed and not cells.reading.key.cues & COMPARING
    return not is_gap or cells.matches[claim.series, column] > 1


def _is_a_gap(claim: Claim, cell: Cell) -> bool:
    """As in "A had 5 more than B", where the key's 5 is A's own."""
    column, tail = cell.column, claim.tail
    is_compared = len(tail) > 1 and tail[0].text.endswith(" than") and tail[1].names
    return bool(is_compared) and not (column.signed or (cell.reading.key.cues | column.cues) & COMPARING)


def _counts_something_else(claim: Claim, column: Column) -> bool:
    """Beside a row that is said to have nothing: "the other two", or "0 reviews" for a score."""
    is_group = is_spelled(claim.token) and says(claim.lead[-2:], BEFORE_GROUP_SIZE)
    has_noun = is_unitless(claim.token) and bool(stems_of(claim.tail[:1]))
    return is_group or (has_noun and column.unit is not Unit.COUNT)


def _is_left_out(claim: Claim) -> bool:
    """As in "Left out: Acme ($5M)", the right figure for a row that is said not to be in the result."""
    tokens = claim.passage.tokens
    if len(tokens) > 2 and "apart" in tokens[0].cues and tokens[1].text == ":":
        return True
    return "non_member" in claim.passage.cues and len(names_in(tokens[:MAX_TOKENS])) == len(claim.names)


def _said_in_words(row: RowKey, cell: Cell, cells: Cells) -> Token | None:
    """The word that gives a zero, a NULL or a yes or no without a figure."""
    expected = cell.expected
    if expected is not None and expected != 0 and cell.column.unit is not Unit.BOOLEAN:
        return None
    for token, passage in (m for part in row[::-1] for m in cells.mentions.get(part, [])[:MAX_MENTIONS]):
        is_of_row = all(any(part in cells.names_in(p) for p in (passage, *passage.above)) for part in row)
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


def _repeat(supporters: list[Claim], column: Column, cells: Cells) -> Claim | None:
    """A second listing of the row in the same table, list or sentence."""
    seen: dict[object, Claim] = {}
    for claim in supporters:
        passage = claim.passage
        runs_on = (
            passage.previous in seen and len(passage.tokens) < _SHORT_SENTENCE and not passage.cues & EXTREMES
        )
        first = seen.setdefault(
            claim.series if is_listed(claim) else passage.previous if runs_on else passage, claim
        )
        if _says_the_same(claim, first) and (not is_listed(claim) or cells.sizes[claim.series, column] > 2):
            return claim
    return None


def _says_the_same(claim: Claim, first: Claim) -> bool:
    """Whether it names the row anew and adds nothing."""
    if claim.name_token is first.name_token:
        return False
    return not (
        claim.flags - first.flags or claim.novel - first.novel or claim.cues - first.cues - {"join", "about"}
    )
