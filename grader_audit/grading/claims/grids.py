"""Claims in tables. A cell is labelled by its row and its column, whichever way round the table is drawn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from grader_audit.cases import Unit
from grader_audit.grading.claims.claim import DIRECTIONS, Claim
from grader_audit.grading.claims.document import Grid, Passage
from grader_audit.grading.claims.prose import is_value, prose_claims
from grader_audit.grading.claims.row_numbers import name_row_number
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.frames import frame_of
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, has_quantity, has_text, names_in, stems_of, text_at
from grader_audit.grading.vocabulary.checking import FAILING_WORDS
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import RANK_HEADERS

# A cell with more tokens than this is a remark, and is read as a sentence.
MAX_LABEL_TOKENS = 12


def rank_column(grid: Grid, key: Key) -> int | None:
    """The column that numbers the rows: one of the first two or the last, or a data frame's index."""
    for index in (0, 1, len(grid.header) - 1) if grid.header else ():
        heading = " ".join(token.text for token in grid.heading(index))
        is_rank = heading in RANK_HEADERS or (heading == "#" and index == 0)
        if is_rank and heading not in key.lexicon.measures and not _holds_amounts(grid, index):
            return index
    if grid.heading(0) or not grid.rows or len(grid.rows[0]) < 2:
        return None
    is_numbered = all(text_at(row[0].tokens, 0).isdigit() for row in grid.rows[:3])
    # With no other figure in the row, and no count from 0 or 1, they are the values.
    is_the_value = (
        not grid.header
        and text_at(grid.rows[0][0].tokens, 0) not in "01"
        and not any(t.quantity or t.period for cell in grid.rows[0][1:] for t in cell.tokens)
    )
    return 0 if is_numbered and not is_the_value else None


def _holds_amounts(grid: Grid, index: int) -> bool:
    """Whether no figure under "POs" or "No." is small enough to be the place of a row."""
    sizes = [t.quantity.size for row in grid.rows for t in _cell(row, index)[:1] if t.quantity]
    return len(sizes) > 1 and min(sizes) > len(sizes) and max(sizes) - min(sizes) >= len(sizes)


def rank_of(row: list[Passage], index: int | None, grid: Grid) -> int | None:
    if index is None or not grid.heading(index) or not (tokens := _cell(row, index)):
        return None
    return tokens[0].rank or (int(tokens[0].quantity.size) if tokens[0].quantity else None)


def row_names(grid: Grid, key: Key) -> list[dict[str, Token]]:
    """For each row, the token that names it in each key column. An empty cell repeats the one above."""
    columns = _name_columns(grid, key)
    named: list[dict[str, Token]] = []
    section: dict[str, Token] = {}
    for row in grid.rows:
        # A row with a name and nothing else heads those under it.
        filled = [cell for cell in row if cell.tokens]
        if len(filled) == 1 and len(key.key_columns) > 1 and not has_quantity(filled[0].tokens):
            section = {name.column: token for token in filled[0].tokens for name in token.names}
        is_named = any(token.names for cell in filled for token in cell.tokens)
        names = dict(section) if is_named else {}
        for column, index in columns.items():
            tokens = _cell(row, index)
            if token := next((token for token in tokens if token.name_in(column)), None):
                names[column] = token
            elif not tokens and named and column in named[-1] and index < max(columns.values()):
                names[column] = named[-1][column]
        named.append(names)
    return named


def _cell(row: list[Passage], index: int) -> list[Token]:
    return row[index].tokens if index < len(row) else []


def _name_columns(grid: Grid, key: Key) -> dict[str, int]:
    """Which column of the table holds each key column's names."""
    width = max(map(len, grid.rows), default=0)
    found: dict[str, int] = {}
    for column in key.key_columns:
        # Where the names head the columns, one in a cell is a remark: "A by 5".
        if len({cell.names[column][0] for cell in grid.header[1:] if column in cell.names}) > 1:
            continue
        free = [index for index in range(width) if index not in found.values()]
        if column in key.number_names and free:
            _name_numbers(grid, key, column, free)
        if (index := _fullest_column(grid, column, free, key)) is not None:
            found[column] = index
    return found


def _fullest_column(grid: Grid, column: str, free: list[int], key: Key) -> int | None:
    """Of the columns with over half as many names as the fullest, one headed like the key's comes first."""
    counts = Counter(
        index
        for row in grid.rows
        for index, cell in enumerate(row)
        if any(t.name_in(column) for t in cell.tokens) and not (index and _labels_a_figure(cell, key))
    )
    most = max((counts[index] for index in free), default=0)
    own = stems(column.replace("_", " ").lower())
    full = [index for index in free if counts[index] * 2 > most]
    return max(
        full, key=lambda index: (bool(own & stems_of(grid.heading(index))), counts[index]), default=None
    )


def _labels_a_figure(cell: Passage, key: Key) -> bool:
    """The name in "July: 5" is that cell's alone."""
    last = cell.tokens[-1]
    return len(key.key_columns) > 1 and last.kind == "quantity" and not last.text.endswith(")")


def _name_numbers(grid: Grid, key: Key, column: str, free: list[int]) -> None:
    index = next((index for index in free if key.row_nouns & stems_of(grid.heading(index))), free[0])
    for row in grid.rows:
        for token in _cell(row, index)[:2]:
            if token.quantity:
                name_row_number(token, token.quantity.size, column, key.number_names[column])


def grid_claims(grid: Grid, key: Key) -> Iterator[Claim]:
    grid = _with_names_on_top(grid, key)
    ranks = rank_column(grid, key)
    named = row_names(grid, key)
    runs_across, usual = not any(named), max(map(len, named), default=0)
    outer = _names_above(grid, key)
    across = {index: _sole_names([names_in(cell.tokens)], key) for index, cell in enumerate(grid.header)}
    corner = _corner(grid)
    is_folded = _is_folded(grid, key)
    flag = _flag_in_words(grid, key)
    valued, unsigned = _valued_columns(grid, key), _unsigned_columns(grid, key)
    for row, tokens in zip(grid.rows, named, strict=True):
        name_cells, lead = _row_label(row, ranks, tokens, key, usual)
        own = {column: [name] for column, token in tokens.items() if (name := token.name_in(column))}
        rank = rank_of(row, ranks, grid)
        for index, cell in enumerate(row):
            if index == ranks or cell in name_cells:
                continue
            if is_folded and cell.is_brief and cell.tokens[0].names and len(cell.tokens) == 1:
                own = {name.column: [name] for name in cell.tokens[0].names}
                tokens, lead = dict.fromkeys(own, cell.tokens[0]), cell.tokens
                continue
            header = grid.heading(index)
            for slot, claim in enumerate(_cell_claims(cell, key, index in valued, flag)):
                if way := _direction_beside(row, index, unsigned):
                    claim.tail = way + claim.tail
                claim.lead = corner + [t for t in lead if t not in cell.tokens] + header + claim.lead
                claim.names = outer | across.get(index, {}) | claim.names | own
                claim.name_token = next((t for t in (*tokens.values(), *header) if t.names), None)
                claim.series = (cell.block.start, hash((row[0].start if runs_across else index, slot)))
                claim.line = cell.start if runs_across else row[0].start
                claim.rank, claim.in_grid = rank, True
                yield claim


def _corner(grid: Grid) -> list[Token]:
    """The first heading, where it speaks for every cell: in a pivoted table, or as "USD millions"."""
    corner = grid.heading(0)
    if any(t.names for cell in grid.header[1:] for t in cell.tokens):
        return corner
    heads_labels = not any(has_quantity(row[0].tokens) for row in grid.rows if row)
    states_scale = heads_labels and frame_of(" ".join(t.text for t in corner), is_label=True).power
    return corner if states_scale else []


def _with_names_on_top(grid: Grid, key: Key) -> Grid:
    """A table that runs across may have its names in the row under a header of ranks."""
    first = grid.rows[0] if grid.rows and len(key.key_columns) == 1 else []
    if len(first) > 2 and all(key.key_columns[0] in cell.names for cell in first[1:]):
        return Grid(first, grid.rows[1:], grid.above)
    return grid


def _is_folded(grid: Grid, key: Key) -> bool:
    """Whether one list has been set in columns side by side, so that a line holds several rows."""
    if len(key.key_columns) != 1 or not grid.rows:
        return False
    cells = [token.name_in(key.key_columns[0]) for cell in grid.rows[0] for token in cell.tokens[:1]]
    return len(cells) > 3 and all(cells[::2]) and not any(cells[1::2])


def _row_label(
    row: list[Passage], ranks: int | None, names: dict[str, Token], key: Key, usual: int
) -> tuple[list[Passage], list[Token]]:
    """The cells that name a row, and the words that label its figures. Other rows have `usual` names."""
    labels = [cell for index, cell in enumerate(row) if index != ranks and _is_label(cell, key)]
    name_cells = [cell for cell in labels if any(token in cell.tokens for token in names.values())]
    measures = [cell for cell in labels if cell not in name_cells and _names_a_measure(cell, key)]
    is_named = name_cells and len(names) == usual
    return name_cells, [
        t for cell in (name_cells + measures if is_named else labels[:2]) for t in cell.tokens
    ]


def _valued_columns(grid: Grid, key: Key) -> set[int]:
    """Where the key has a NULL, the columns of values: there any remark in place of one says so."""
    rows = grid.rows if _has_null(key) else []
    return {i for row in rows for i, cell in enumerate(row) if any(is_value(t, key) for t in cell.tokens[:2])}


@lru_cache(maxsize=64)
def _has_null(key: Key) -> bool:
    return any(row[column.name] is None for row in key.rows.values() for column in key.columns)


def _flag_in_words(grid: Grid, key: Key) -> Column | None:
    """The key's one column, if it is a yes or no that the table never gives as such."""
    if len(key.columns) != 1 or key.columns[0].unit is not Unit.BOOLEAN:
        return None
    return None if any(cell.cues & {"yes", "no"} for row in grid.rows for cell in row) else key.columns[0]


def _unsigned_columns(grid: Grid, key: Key) -> set[int]:
    """Where the key has both signs, the columns that leave the sign to a word beside them."""
    if not any(column.mixed for column in key.columns):
        return set()
    figures = [
        (i, t.quantity) for row in grid.rows for i, c in enumerate(row) for t in c.tokens if t.quantity
    ]
    return {i for i, _ in figures} - {i for i, figure in figures if figure.sign or figure.bracketed}


def _direction_beside(row: list[Passage], index: int, unsigned: set[int]) -> list[Token]:
    """The "Down" or "under budget" of the next cell, or of the one before."""
    cells = (row[index + 1 : index + 2] + row[index - 1 : index]) if index in unsigned else []
    return next((c.tokens for c in cells if c.is_brief and c.tokens[0].cues & DIRECTIONS and not c.names), [])


def _cell_claims(cell: Passage, key: Key, is_among_values: bool, flag: Column | None) -> list[Claim]:
    claims = prose_claims(cell, key)
    if cell.tokens and not claims and (cue := _implied_cue(cell, is_among_values, flag)):
        first = cell.tokens[0]
        return [Claim(replace(first, kind="word", cues=frozenset([cue])), cell, [], [])]
    for claim in claims:
        claim.names = claim.names if claim.name_token else {}
    if _is_word_value(cell) and not any(claim.token.start == cell.start for claim in claims):
        token = cell.tokens[0] if cell.tokens else Token("mark", "", cell.start, cell.end)
        claims.insert(0, Claim(token, cell, [], []))
    return claims


def _implied_cue(cell: Passage, is_among_values: bool, flag: Column | None) -> Cue | None:
    """What a cell of mere words gives: "Expired" is no, "Current" yes to `is_current`, "open-ended" NULL."""
    if _is_word_value(cell) or cell.names or len(cell.tokens) > MAX_LABEL_TOKENS:
        return None
    # "Overdue" is yes to `is_overdue`.
    if flag and cell.is_brief and flag.stems & stems_of(cell.tokens) and "not" not in cell.cues:
        return "yes"
    if flag and ("not" in cell.cues or has_text(cell.tokens, FAILING_WORDS)):
        return "no"
    return "null" if is_among_values else None


def _is_word_value(cell: Passage) -> bool:
    """A blank, a dash, "none", "n/a", "yes" or "no"."""
    if not cell.tokens:
        return True
    first = cell.tokens[0]
    return len(cell.tokens) <= MAX_LABEL_TOKENS and bool(
        first.text == "-" or first.cues & {"none", "null", "yes", "no"}
    )


def _is_label(cell: Passage, key: Key) -> bool:
    if not 0 < len(cell.tokens) <= MAX_LABEL_TOKENS or cell.tokens[0].text == "-":
        return False
    return not (cell.is_figure and is_value(cell.tokens[0], key))


def _names_a_measure(cell: Passage, key: Key) -> bool:
    """In a long-format table, the cell that says which value the row holds."""
    return len(key.columns) > 1 and any(column.distinct & stems_of(cell.tokens) for column in key.columns)


def _names_above(grid: Grid, key: Key) -> dict[str, list[Name]]:
    """The names in a table's headings, for the key columns that the table itself leaves out."""
    above = _sole_names([outer.names for outer in grid.above], key)
    if not above:
        return {}
    inner = names_in(token for row in (grid.header, *grid.rows) for cell in row for token in cell.tokens)
    return {column: names for column, names in above.items() if column not in inner}


def _sole_names(sources: list[dict[str, list[Name]]], key: Key) -> dict[str, list[Name]]:
    """For each key column, the name in the first source that has any, unless it has several."""
    nearest = {c: next((source[c] for source in sources if c in source), []) for c in key.key_columns}
    return {column: names for column, names in nearest.items() if len(names) == 1}
