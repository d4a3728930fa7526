"""A row added to a table of words or dates, where no figure gives it away."""

from collections import defaultdict
from itertools import islice, takewhile

from grader_audit.grading.checks.cell_claims import MAX_ROWS, Cells
from grader_audit.grading.checks.named import is_capitalised, is_unknown
from grader_audit.grading.checks.parts import is_object
from grader_audit.grading.checks.wording import has_name, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import checking

# In tokens.
_LONGEST_ENTRY, _LONGEST_SENTENCE = 14, 60


def added_entry(reading: Reading, cells: Cells) -> Token | None:
    key = reading.key
    if any(column.numeric for column in key.columns) or len(key.key_columns) != 1 or key.period_names:
        return None
    # A yes or a no is no claim, so such a row stands where it is first named.
    named = (passage for (row,) in key.rows for _, passage in cells.mentions.get(row, [])[:1])
    rows = dict.fromkeys([claim.passage for claim in cells.placed.values()] or named)
    joined = (_joined_to_a_row(passage, reading) for passage in islice(rows, MAX_ROWS))
    return _listed(set(rows), reading) or next(filter(None, joined), None)


def _listed(rows: set[Passage], reading: Reading) -> Token | None:
    """One more entry of a list or table that opens with a name, as the rows do."""
    lists: dict[object, list[list[Passage]]] = defaultdict(list)
    for passage in reading.document.passages:
        if passage.listing is not None:
            lists[passage.listing].append([passage])
    for entries in (*lists.values(), *(grid.rows for grid in reading.document.grids)):
        own = [entry for entry in entries if not rows.isdisjoint(entry)]
        if len(own) < 2 or len(own) < len(entries) - 2 or not all(has_name(e[0].tokens[:1]) for e in own):
            continue
        for entry in entries[entries.index(own[0]) :]:
            tokens = [token for cell in entry for token in cell.tokens]
            if rows.isdisjoint(entry) and _is_an_entry(tokens, reading):
                return tokens[0]
    return None


def _is_an_entry(tokens: list[Token], reading: Reading) -> bool:
    if not 1 < len(tokens) <= _LONGEST_ENTRY or reading.scope.unasked(tokens):
        return False
    first, second = tokens[:2]
    if cues_of(tokens) & {"not", "total", "null", "none"} or first.text in checking.FIELD_LABELS:
        return False
    if first.names:
        is_bare = not reading.scope.novel([t for t in tokens if not is_capitalised(t, reading)])
        return is_bare and not second.stems and not first.names[0].in_key
    # One capitalised word may be the label of a remark: "Reminder: ...".
    label = list(takewhile(lambda token: token.kind != "mark", tokens[:2]))
    has_a_value = all(t.names or t.period or t.cues or t.kind == "mark" for t in tokens[len(label) :])
    is_a_name = first.kind == "code" or (has_a_value and all(is_capitalised(t, reading) for t in label))
    return is_unknown(first, reading) and is_a_name and not second.quantity


def _joined_to_a_row(passage: Passage, reading: Reading) -> Token | None:
    """An outside name that shares what is said of a row: "A, B and C all deliver"."""
    tokens, column = passage.tokens[:_LONGEST_SENTENCE], reading.key.key_columns[0]
    for index, token in enumerate(tokens[2:], 2):
        row, name = tokens[index - 2].name_in(column), token.name_in(column)
        is_outside = not name.in_key if name else token.kind == "code" == _kind_of(tokens[index - 2])
        if not (row and row.in_key and is_outside) or token.depth or is_object(tokens, index):
            continue
        link, after = tokens[index - 1].text, tokens[index + 1 : index + 3]
        is_listed = link == "and" or (link == "," and says(after, ("and",)) and has_name(after))
        # In "X is in A and Nova is closed", each name has words of its own.
        opening = list(takewhile(lambda t: t.text not in ",;:", reversed(tokens[: index - 2])))
        if is_listed and all(t.text in checking.NAME_LINKS for t in opening if not t.names):
            return token
    return None


def _kind_of(name: Token) -> str:
    return "code" if any(map(str.isdigit, name.text)) else "word"
