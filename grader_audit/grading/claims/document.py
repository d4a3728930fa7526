"""An answer as passages (sentences, list items, table cells), each under the headings that govern it."""

from dataclasses import dataclass, field

from grader_audit.cases import Span
from grader_audit.grading.claims.clauses import mark_clauses, mark_row_names
from grader_audit.grading.key import Key
from grader_audit.grading.layout.blocks import Block, blocks, cleaned, sentences
from grader_audit.grading.layout.source import Source
from grader_audit.grading.mentions.tokens import Scanner, Token, cues_of
from grader_audit.grading.vocabulary.cues import Cue

MAX_HEADING_TOKENS = 16


@dataclass(slots=True, eq=False)
class Passage:
    tokens: list[Token]
    start: int
    end: int
    block: Block
    cues: frozenset[Cue]
    # The headings and lead-ins over it, nearest first.
    above: tuple["Passage", ...] = ()
    # The sentence before it in the same paragraph or list item.
    previous: "Passage | None" = None
    # The passage before it, wherever that is.
    before: "Passage | None" = None
    # The list that it opens an item of.
    listing: int | None = None
    is_heading: bool = False
    # Whether only titles and pleasantries come before it.
    is_opening: bool = False

    @property
    def is_offer(self) -> bool:
        """Whether it asks or offers something instead of stating it."""
        return bool(self.tokens) and (self.tokens[-1].text == "?" or "offer" in cues_of(self.tokens[:3]))


@dataclass(slots=True, eq=False)
class Grid:
    header: list[Passage]
    rows: list[list[Passage]]
    above: tuple[Passage, ...]


@dataclass(slots=True)
class Document:
    source: Source
    lower: str
    passages: list[Passage] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)

    def text(self, start: int, end: int) -> str:
        return " ".join(self.source.text[start:end].split())

    def span(self, token: Token | Passage) -> Span:
        return self.source.original((token.start, token.end))


def read_document(answer: str, key: Key) -> Document:
    source = cleaned(answer, key.case.question)
    scanner = Scanner(source.text, key.lexicon)
    document = Document(source, scanner.lower)

    def passage(span: Span, block: Block) -> Passage:
        tokens = scanner.tokens(*span)
        mark_row_names(tokens, key, is_cell=block.kind == "table")
        mark_clauses(tokens)
        start, end = (tokens[0].start, tokens[-1].end) if tokens else span
        return Passage(tokens, start, end, block, cues_of(tokens))

    outline = _Outline(has_figures=any(column.numeric for column in key.columns))
    found = blocks(source.text)
    for index, block in enumerate(found):
        above = outline.above(block)
        if block.kind == "table":
            document.grids.append(
                _grid([[passage(cell, block) for cell in row] for row in block.rows], above, key)
            )
            continue
        parts = [
            p for span in sentences(source.text, block.start, block.end) if (p := passage(span, block)).tokens
        ]
        for number, part in enumerate(parts):
            part.above, part.previous = above, parts[number - 1] if number else None
            part.before = part.previous or (document.passages[-1] if document.passages else None)
        if parts:
            outline.add(
                parts,
                found[index - 1] if index else None,
                found[index + 1] if index + 1 < len(found) else None,
            )
            document.passages += parts
    for part in document.passages:
        part.is_opening = True
        if not part.is_heading and any(
            t.quantity or t.names or key.topic.intersection(t.stems) for t in part.tokens
        ):
            break
    return document


class _Outline:
    """Which headings are in force: a section's title, a lead-in ending in a colon, and outer list items."""

    def __init__(self, has_figures: bool) -> None:
        self.has_figures = has_figures
        self.section: Passage | None = None
        self.lead_in: Passage | None = None
        self.lead_group: int | None = None
        self.parents: list[Passage] = []
        self.listing = 0
        self.listed_group = -1

    def above(self, block: Block) -> tuple[Passage, ...]:
        self.parents = [p for p in self.parents if p.block.indent < block.indent or block.kind == "table"]
        if self.lead_group is None:
            self.lead_group = block.group
        elif block.group != self.lead_group and block.kind != "item":
            self.lead_in, self.parents = None, []
        return tuple(p for p in (*reversed(self.parents), self.lead_in, self.section) if p)

    def add(self, parts: list[Passage], before: Block | None, after: Block | None) -> None:
        first, last, block = parts[0], parts[-1], parts[0].block
        ending = last.tokens[-1].text
        follows_line = bool(before and before.group == block.group and before.kind == block.kind)
        precedes_line = bool(after and after.group == block.group and after.kind == block.kind)
        if block.kind == "item":
            self.listing += not (before and before.kind == "item") and (block.rank or 1) == 1
            first.listing = self.listing * 100 + min(block.indent, 99)
            self.parents.append(last if ending == ":" else first)
            first.is_heading = ending == ":" and first is last
            return
        is_short = len(parts) == 1 and len(first.tokens) <= MAX_HEADING_TOKENS and ending not in ".!?,"
        has_figure, has_name = (
            any(t.kind == "quantity" for t in first.tokens),
            any(t.names for t in first.tokens),
        )
        has_value = has_figure or has_name
        # In a plain list of names the first is an entry; over lines of figures it is their title.
        is_entry = has_figure or (
            has_name
            and (
                not self.has_figures
                or any(
                    not t.names and t.text != ":"
                    for t in first.tokens
                    if t.start > first.start and t.kind != "period" and (t.kind == "mark" or t.cues)
                )
            )
        )
        heads_block = after is not None and (not precedes_line or not (is_entry or follows_line))
        if block.kind == "heading" or (is_short and heads_block and ending != ":" and not follows_line):
            first.is_heading, first.above = True, ()
            self.section, self.lead_in, self.parents = first, None, []
        elif ending == ":" or (
            after and after.kind in ("item", "table") and (not follows_line or not has_value)
        ):
            last.is_heading = ending == ":"
            last.above = tuple(p for p in last.above if p is not self.lead_in)
            self.lead_in, self.lead_group, self.parents = last, None, []
        elif follows_line or precedes_line:
            self.listing += block.group != self.listed_group
            self.listed_group = block.group
            first.listing = self.listing * 100


def _grid(rows: list[list[Passage]], above: tuple[Passage, ...], key: Key) -> Grid:
    first = rows[0]
    has_figure = any(
        cell.tokens
        and cell.tokens[0].kind == "quantity"
        and len(cell.tokens) < 3
        and not cell.tokens[0].names
        for cell in first
    )
    is_like_next = len(rows) > 1 and any(
        _name_columns(top, key) & _name_columns(below, key) and len(top.tokens) < 3
        for top, below in zip(first, rows[1], strict=False)
    )
    is_headed = first[0].block.is_ruled or not (has_figure or is_like_next or len(rows) == 1)
    header, body = (first, rows[1:]) if is_headed else ([], rows)
    # A data frame prints no header over its index.
    if header and body and len(header) == len(body[0]) - 1:
        header = [Passage([], header[0].start, header[0].start, header[0].block, frozenset()), *header]
    for row in rows:
        for cell in row:
            cell.above = above
    return Grid(header, body, above)


def _name_columns(cell: Passage, key: Key) -> set[str]:
    return {name.column for token in cell.tokens for name in token.names if name.column in key.key_columns}
