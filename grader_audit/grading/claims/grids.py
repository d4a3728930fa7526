"""Claims in tables. A cell is labelled by its row and its column, so transposed and pivoted tables need no more."""

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.clauses import name_row_number
from grader_audit.grading.claims.document import Grid, Passage
from grader_audit.grading.claims.prose import is_value, prose_claims
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, stems_of

_RANK_WORDS = frozenset(("rank", "ranking", "position", "pos", "place"))
# A cell with more tokens than this is a remark, and is read as a sentence.
MAX_LABEL_TOKENS = 12


def name_columns(grid: Grid, key: Key) -> dict[str, int]:
    """Which column of the table holds each key column's names."""
    width = max(map(len, grid.rows), default=0)
    found: dict[str, int] = {}
    for column in key.key_columns:
        free = [index for index in range(width) if index not in found.values()]
        if column in key.number_names and free:
            _name_numbers(grid, key, column, free)
        own = stems(column.replace("_", " ").lower())
        counts = {
            index: (
                sum(
                    any(t.name_in(column) for t in row[index].tokens) for row in grid.rows if index < len(row)
                ),
                index < len(grid.header) and bool(own & stems_of(grid.header[index].tokens)),
            )
            for index in free
        }
        most = max((count for count, _ in counts.values()), default=0)
        if most:
            found[column] = max(
                counts, key=lambda index: (counts[index][0] * 2 > most, counts[index][1], counts[index][0])
            )
    return found


def _name_numbers(grid: Grid, key: Key, column: str, free: list[int]) -> None:
    headed = [i for i in free if i < len(grid.header) and key.row_nouns & stems_of(grid.header[i].tokens)]
    index = (headed or free)[0]
    for row in grid.rows:
        for token in row[index].tokens[:2] if index < len(row) else ():
            if token.quantity:
                name_row_number(token, column, key.number_names[column])


def rank_column(grid: Grid) -> int | None:
    for index, cell in enumerate(grid.header[:2] + grid.header[-1:]):
        index = index if index < 2 else len(grid.header) - 1
        texts = [token.text for token in cell.tokens]
        if (
            texts == ["#"]
            and index == 0
            or texts in (["no"], ["no", "."])
            or (len(texts) == 1 and texts[0] in _RANK_WORDS)
        ):
            return index
    firsts = [row[0].tokens[0].text if row[0].tokens else "" for row in grid.rows[:3]]
    is_unheaded = not grid.header or not grid.header[0].tokens
    return (
        0
        if is_unheaded
        and len(grid.rows[0] if grid.rows else ()) > 1
        and all(text.isdigit() for text in firsts)
        else None
    )


def rank_of(row: list[Passage], index: int | None, grid: Grid) -> int | None:
    if (
        index is None
        or index >= len(row)
        or not row[index].tokens
        or not (grid.header and grid.header[index].tokens)
    ):
        return None
    token = row[index].tokens[0]
    return token.rank or (int(token.quantity.size) if token.quantity else None)


def row_names(grid: Grid, key: Key) -> list[dict[str, Token]]:
    """For each row, the token that names it in each key column. An empty cell repeats the one above."""
    columns = name_columns(grid, key)
    named: list[dict[str, Token]] = []
    for row in grid.rows:
        names = {}
        for column, index in columns.items():
            tokens = row[index].tokens if index < len(row) else []
            if token := next((token for token in tokens if token.name_in(column)), None):
                names[column] = token
            elif not tokens and named and column in named[-1] and index < max(columns.values()):
                names[column] = named[-1][column]
        named.append(names)
    return named


def grid_claims(grid: Grid, key: Key) -> list[Claim]:
    ranks = rank_column(grid)
    named = row_names(grid, key)
    runs_across = not any(named)
    inner = {
        name.column
        for row in (grid.header, *grid.rows)
        for cell in row
        for t in cell.tokens
        for name in t.names
    }
    outer = {
        c: names for c, names in _names_in([p.tokens for p in grid.above], key).items() if c not in inner
    }
    # The corner of a pivoted table says what its cells are.
    corner = (
        grid.header[0].tokens
        if grid.header and any(t.names for cell in grid.header[1:] for t in cell.tokens)
        else []
    )
    claims = []
    for row, tokens in zip(grid.rows, named, strict=True):
        labels = [cell for index, cell in enumerate(row) if index != ranks and _is_label(cell, key)]
        name_cells = [cell for cell in labels if any(token in cell.tokens for token in tokens.values())]
        lead = [token for cell in (name_cells or labels[:2]) for token in cell.tokens]
        if name_cells:
            lead += [
                t
                for cell in labels
                if cell not in name_cells and _names_a_measure(cell, key)
                for t in cell.tokens
            ]
        own = {column: [name] for column, token in tokens.items() if (name := token.name_in(column))}
        for index, cell in enumerate(row):
            header = grid.header[index].tokens if index < len(grid.header) else []
            if index == ranks or cell in name_cells:
                continue
            for slot, claim in enumerate(_cell_claims(cell, key)):
                claim.lead = (
                    corner + [token for token in lead if token not in cell.tokens] + header + claim.lead
                )
                claim.names = outer | _names_in([header], key) | claim.names | own
                claim.name_token = next(iter(tokens.values()), None) or next(
                    (t for t in header if t.names), None
                )
                place = row[0].start if runs_across else index
                claim.series = (grid.rows[0][0].block.start, hash((place, slot)))
                claim.line = cell.start if runs_across else row[0].start
                claim.rank, claim.in_grid = rank_of(row, ranks, grid), True
                claims.append(claim)
    return claims


def _cell_claims(cell: Passage, key: Key) -> list[Claim]:
    claims = prose_claims(cell, key)
    for claim in claims:
        claim.names = claim.names if claim.name_token else {}
    is_word = len(cell.tokens) <= MAX_LABEL_TOKENS and (
        not cell.tokens or cell.tokens[0].cues & {"none", "null", "yes", "no"} or cell.tokens[0].text == "-"
    )
    if is_word and not any(claim.token.start == cell.start for claim in claims):
        token = cell.tokens[0] if cell.tokens else Token("mark", "", cell.start, cell.end)
        claims.insert(0, Claim(token, cell, [], []))
    return claims


def _is_label(cell: Passage, key: Key) -> bool:
    tokens = cell.tokens
    return (
        0 < len(tokens) <= MAX_LABEL_TOKENS
        and tokens[0].text != "-"
        and not (tokens[0].kind == "quantity" and is_value(tokens[0], key) and len(tokens) < 3)
    )


def _names_a_measure(cell: Passage, key: Key) -> bool:
    """In a long-format table, the cell that says which value the row holds."""
    return len(key.columns) > 1 and any(column.distinct & stems_of(cell.tokens) for column in key.columns)


def _names_in(groups: list[list[Token]], key: Key) -> dict[str, list[Name]]:
    """For each key column, the one name that the nearest group with any holds."""
    found = {}
    for column in key.key_columns:
        for tokens in groups:
            if names := list(dict.fromkeys(name for token in tokens if (name := token.name_in(column)))):
                if len(names) == 1:
                    found[column] = names
                break
    return found
