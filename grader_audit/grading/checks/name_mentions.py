"""Where an answer names the rows of a list of names, and whether it sets them apart from the result."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader_audit.grading.checks.cell_claims import rows_of
from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.row_predicates import denies_the_opposite, predicate_of_a_row, said_of_a_row
from grader_audit.grading.checks.sides_taken import side_word, takes_other_side
from grader_audit.grading.checks.wording import (
    NEGATION,
    clause_of,
    first_index,
    has_name,
    index_at,
    is_zero,
    names_in,
    says_word,
)
from grader_audit.grading.claims.document import Grid, Passage
from grader_audit.grading.claims.grids import rank_column, rank_of, row_names
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key, RowKey
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.statements import RUNNER_UP

# How many tokens before and after a name can set it apart.
_REACH_BEFORE, _REACH_AFTER = 60, 14
# A heading or a remark under this many tokens is all about the name.
_SHORT = 9
# With none of these, and no label, only a heading can set a name apart.
_PARTING: frozenset[Cue] = frozenset(("aside", "apart", "not"))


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
    return sorted(_sort_by_marks(found, reading.key), key=lambda mention: mention.token.start)


def _sort_by_marks(mentions: list[Mention], key: Key) -> list[Mention]:
    """Where names are ticked and crossed, the mark that most rows of the key have is the result's."""
    marks = [_mark(mention) for mention in mentions]
    if not {"yes", "no"} <= set(marks):
        return mentions
    held = Counter(mark for m, mark in zip(mentions, marks, strict=True) if mark and m.row in key.rows)
    other = "yes" if held["no"] > held["yes"] else "no"
    return [
        m._replace(is_apart=True) if mark == other else m for m, mark in zip(mentions, marks, strict=True)
    ]


def _mark(mention: Mention) -> str | None:
    """The tick or cross straight before a name, or after it at the end of its line."""
    passage = mention.passage
    if not passage.cues & {"yes", "no"}:
        return None
    index = index_at(mention.token.start, passage)
    beside = passage.tokens[max(0, index - 1) : index] or passage.tokens[-1:]
    cues = cues_of(token for token in beside if not token.text.isascii())
    return "yes" if "yes" in cues else "no" if "no" in cues else None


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
    key, scope, ranks = reading.key, reading.scope, rank_column(grid, reading.key)
    other_side = _rows_on_the_other_side(grid, key)
    for cells, tokens in zip(grid.rows, row_names(grid, key), strict=True):
        flags = scope.inherited(cells[0]) | scope.unasked([token for cell in cells for token in cell.tokens])
        is_marked_no = any(len(cell.tokens) == 1 and "no" in cell.cues for cell in cells)
        is_apart = bool(flags & {"apart", "aside"}) or (is_marked_no and not key.cues & NEGATION)
        is_apart = is_apart or cells[0] in other_side
        for row in rows_of({c: [name] for c, t in tokens.items() if (name := t.name_in(c))}, key):
            token = next(iter(tokens.values()))
            cell = next((cell for cell in cells if token in cell.tokens), cells[0])
            yield Mention(row, token, cell, grid, rank_of(cells, ranks, grid), is_apart)


def _rows_on_the_other_side(grid: Grid, key: Key) -> set[Passage]:
    """The first cell of each row that a column of "Missed" and "Met" puts outside the result."""
    if apart := _rows_of_another_status(grid, key):
        return apart
    sides: dict[int, dict[bool, set[Passage]]] = defaultdict(lambda: defaultdict(set))
    for cells in grid.rows:
        for index, cell in enumerate(cells):
            is_status = cell.is_brief and cell.tokens[0].kind == "word" and not cell.cues & NEGATION
            if is_status and (side := side_word(cell.tokens, key.question)):
                sides[index][side[0]].add(cells[0])
    return next((rows[bool(key.cues & NEGATION)] for rows in sides.values() if len(rows) == 2), set())


def _rows_of_another_status(grid: Grid, key: Key) -> set[Passage]:
    """Where a column calls every row of the key by a word of the question, the rows that it does not."""
    own = [cells for cells in grid.rows if any(n.in_key for t in cells[0].tokens for n in t.names)]
    for index in range(1, min(map(len, own), default=0) if len(own) > 1 else 0):
        statuses = {frozenset(stems_of(cells[index].tokens)) for cells in own}
        status = statuses.pop()
        if status and not statuses and key.topic.issuperset(status):
            said = {cells[0]: stems_of(cells[index].tokens) for cells in grid.rows if index < len(cells)}
            return {first for first, words in said.items() if words and status.isdisjoint(words)}
    return set()


def _is_apart(token: Token, passage: Passage, reading: Reading) -> bool:
    scope, index = reading.scope, index_at(token.start, passage)
    is_plain = not passage.cues & _PARTING and not any(p.cues & _PARTING for p in passage.above[:1])
    if is_plain and not says_word(passage.tokens[:_SHORT], ":"):
        return bool(scope.inherited(passage) & {"aside", "apart"})
    before, after = around(token, passage)
    after = after + _apposed(index, passage) if not any(name.in_key for name in token.names) else after
    # What comes before the colon of "Acme is in; not yet: Bolt" is about other names.
    colons = [i for i, t in enumerate(before) if t.text == ":" and i > 1 and has_name(before[:i])]
    before = before[max(colons, default=0) :]
    opening, inherited = passage.tokens[max(0, index - _REACH_BEFORE) : index], scope.inherited(passage)
    if any(name.in_key for name in token.names):
        before, after, opening = said_of_a_row(before), said_of_a_row(after), said_of_a_row(opening)
        if reading.key.case.ordered:
            # The runner-up of a ranking is in it.
            before, after = ([t for t in words if t.text != RUNNER_UP] for words in (before, after))
    flags = scope.unasked(before + after[:_REACH_AFTER]) | inherited
    if "aside" in flags or "aside" in scope.unasked(opening) or "non_member" in cues_of(after):
        return True
    # In "Excluding tests: A, B", the word is about the list; it sets an entry apart only from close by.
    is_entry = says_word(opening, ":") or passage.listing is not None
    if is_entry and "apart" not in inherited and any(name.in_key for name in token.names):
        # An entry that "came closest" is still an entry.
        after = [t for t in after if checking.NEARNESS_WORDS.isdisjoint(t.text.split())]
    if (
        "apart" in flags
        and not _is_the_result(passage, reading)
        and (not is_entry or "apart" in scope.unasked(before[-3:] + after[:6]) | inherited)
    ):
        return True
    if _is_under_a_denial(token, opening, passage, reading):
        return True
    return _is_negated(token, before, after, passage, reading)


def _apposed(index: int, passage: Passage) -> list[Token]:
    """The "a separate" of "Acme, a separate account, did not"."""
    following = passage.tokens[index + 1 : index + 3]
    return following[1:] if says_word(following[:1], ",") and "apart" in cues_of(following) else []


def _is_the_result(passage: Passage, reading: Reading) -> bool:
    """An opening that names all the rows and no other is the result, though it calls them "left out"."""
    if not passage.is_opening or passage.cues & NEGATION or len(passage.tokens) > _REACH_BEFORE:
        return False
    names = names_in(passage.tokens)
    return len(names) == len(reading.key.rows) > 1 and all(name.in_key for name in names)


def _is_under_a_denial(token: Token, opening: list[Token], passage: Passage, reading: Reading) -> bool:
    """Whether a label such as "Without:" or "No pool:" heads a group that has no row of the key."""
    if any(name.in_key for name in token.names) or not says_word(opening, ":"):
        return False
    key, label = reading.key, opening[: first_index(opening, lambda other: other.text == ":")]
    if len(label) >= _SHORT or any(name.in_key for t in passage.tokens[:_REACH_BEFORE] for name in t.names):
        return False
    is_denial = bool(cues_of(label) & NEGATION or says_word(label, "without"))
    is_asked = bool(key.cues & NEGATION or says_word(key.question, "without"))
    return (is_denial and not is_asked) or takes_other_side(label, key.question)


def _is_a_lack(token: Token) -> bool:
    return is_zero(token) or token.text == "without"


def _is_negated(
    token: Token, before: list[Token], after: list[Token], passage: Passage, reading: Reading
) -> bool:
    key, is_row = reading.key, any(name.in_key for name in token.names)
    if is_row and "shortfall" in key.cues and not says_word(before[-1:], "not"):
        # Not doing well is what the question asks about.
        side = side_word(after[:_SHORT], key.question)
        if (
            not (side and side[0])
            and "shortfall" not in cues_of(after[:_SHORT])
            and (after[1:] or says_word(before, "nor"))
        ):
            return False
    if is_row and denies_the_opposite(token, passage, reading):
        return False
    if "not" in cues_of(before[-1:]):
        return True
    asks_for_none = key.cues & {"not", "none", "null"} or (is_row and any(map(_is_a_lack, key.question)))
    if asks_for_none or says_word(before[-2:], ":"):
        return False
    if is_row:
        kept = predicate_of_a_row(before, after, key)
        after = [token for token in after if token in kept]
    heading = [t for p in passage.above[:1] if p.is_heading and len(p.tokens) < _SHORT for t in p.tokens]
    own = after if len(after) < _SHORT else clause_of(token, after)
    words = before[-4:] + own[:7] + heading
    if "not" not in cues_of(words):
        return False
    # "Acme has not paid" and "Acme did not hit quota" are ways to say that it is overdue, or missed it.
    is_reworded = takes_other_side(words, key.question) or (
        bool(reading.scope.novel(words)) and key.topic.isdisjoint(stems_of(t for t in own[:7] if not t.names))
    )
    return not (is_reworded and is_row)
