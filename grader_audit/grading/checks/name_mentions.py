"""Where an answer names the rows of a list of names, and whether it sets them apart from the result."""

from collections.abc import Iterator
from typing import NamedTuple

from grader_audit.grading.checks.cell_claims import rows_of
from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.wording import NEGATION, clause_of, has_name, index_at, says_word
from grader_audit.grading.claims.document import Grid, Passage
from grader_audit.grading.claims.grids import rank_column, rank_of, row_names
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key, RowKey
from grader_audit.grading.mentions.tokens import Token, cues_of

# How many tokens before and after a name can set it apart.
_REACH_BEFORE, _REACH_AFTER = 60, 14
# A heading or a remark under this many tokens is all about the name.
_SHORT = 9


class Mention(NamedTuple):
    row: RowKey
    token: Token
    passage: Passage
    # The table, list or sentence that it stands in.
    home: Grid | int | Passage
    rank: int | None
    is_apart: bool


def mentions_in(reading: Reading) -> list[Mention]:
    found = [mention for passage in reading.document.passages for mention in _in_prose(passage, reading)]
    found += [mention for grid in reading.document.grids for mention in _in_table(grid, reading)]
    return sorted(found, key=lambda mention: mention.token.start)


def _in_prose(passage: Passage, reading: Reading) -> Iterator[Mention]:
    key, named = reading.key, [token for token in passage.tokens if token.names]
    if not named:
        return
    home = passage if passage.listing is None else passage.listing
    names = {name.column: [name] for p in passage.above[::-1] for token in p.tokens for name in token.names}
    if len(key.key_columns) == 1 and any(not token.depth for token in named):
        # In "Acme (formerly Bolt)", Bolt is no entry.
        named = [token for token in named if not token.depth or any(name.in_key for name in token.names)]
    for token in named:
        names |= {name.column: [name] for name in token.names}
        if token.names[-1].column == key.key_columns[-1] or len(names) > 1:
            for row in rows_of(names, key):
                yield Mention(
                    row, token, passage, home, passage.block.rank, _is_apart(token, passage, reading)
                )


def _in_table(grid: Grid, reading: Reading) -> Iterator[Mention]:
    key, scope, ranks = reading.key, reading.scope, rank_column(grid)
    for cells, tokens in zip(grid.rows, row_names(grid, key), strict=True):
        flags = scope.inherited(cells[0]) | scope.unasked([token for cell in cells for token in cell.tokens])
        is_marked_no = any(len(cell.tokens) == 1 and "no" in cell.cues for cell in cells)
        is_apart = bool(flags & {"apart", "aside"}) or (is_marked_no and not key.cues & NEGATION)
        for row in rows_of({c: [name] for c, t in tokens.items() if (name := t.name_in(c))}, key):
            token = next(iter(tokens.values()))
            cell = next((cell for cell in cells if token in cell.tokens), cells[0])
            yield Mention(row, token, cell, grid, rank_of(cells, ranks, grid), is_apart)


def _is_apart(token: Token, passage: Passage, reading: Reading) -> bool:
    scope, index = reading.scope, index_at(token.start, passage)
    before, after = around(token, passage)
    # What comes before the colon of "Acme is in; not yet: Bolt" is about other names.
    colons = [i for i, t in enumerate(before) if t.text == ":" and i > 1 and has_name(before[:i])]
    before = before[max(colons, default=0) :]
    opening, inherited = passage.tokens[max(0, index - _REACH_BEFORE) : index], scope.inherited(passage)
    flags = scope.unasked(before + after[:_REACH_AFTER]) | inherited
    if "aside" in flags or "aside" in scope.unasked(opening) or "non_member" in cues_of(after):
        return True
    # In "Excluding tests: A, B", the word is about the list; it sets an entry apart only from close by.
    is_entry = says_word(opening, ":") or passage.listing is not None
    if "apart" in flags and (not is_entry or "apart" in scope.unasked(before[-3:] + after[:6]) | inherited):
        return True
    return _is_negated(token, before, after, passage, reading.key)


def _is_negated(token: Token, before: list[Token], after: list[Token], passage: Passage, key: Key) -> bool:
    if "not" in cues_of(before[-1:]):
        return True
    if key.cues & {"not", "none", "null"} or says_word(before[-2:], ":"):
        return False
    heading = [t for p in passage.above[:1] if p.is_heading and len(p.tokens) < _SHORT for t in p.tokens]
    own = after if len(after) < _SHORT else clause_of(token, after)
    return "not" in cues_of(before[-4:] + own[:7] + heading)
