"""Checking a table answer cell by cell: each value is given, for the right row and column, and once."""

from grader_audit.cases import Unit
from grader_audit.grading.checks.alignment import read_again
from grader_audit.grading.checks.cell_claims import Cells, Entry
from grader_audit.grading.checks.cell_rivals import Cell
from grader_audit.grading.checks.figure_order import out_of_pattern
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.hedges import one_of_several, second_guess
from grader_audit.grading.checks.values import fits_plainly, shown
from grader_audit.grading.checks.worded_cells import MAX_TOKENS, word_for
from grader_audit.grading.checks.wording import (
    EXTREMES,
    ends_clause,
    is_a_known_group,
    is_listed,
    is_spelled,
    is_unitless,
    is_vague,
    names_in,
    says,
)
from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, RowKey, row_label
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary.grammar import BEFORE_GROUP_SIZE

_SHORT_SENTENCE = 9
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
        said = word_for(row, cell, cells)
        if said:
            rivals = [claim for claim in rivals if not _counts_something_else(claim, column)]
            rivals = [claim for claim in rivals if not cells.is_another_measure(claim, column)]
            kept = set(rivals)
            in_result = [c for c in in_result if c in kept and (is_listed(c) or not c.novel)]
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
    rivals = [claim for claim in rivals if not (is_a_known_group(claim) and ends_clause(claim))]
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
