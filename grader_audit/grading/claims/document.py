"""An answer as passages (sentences, list items, table cells), each under the headings that govern it."""

from dataclasses import dataclass, field

from grader_audit.cases import Span
from grader_audit.grading.claims.anaphora import resolve_first_and_second, resolve_former_and_latter
from grader_audit.grading.claims.clauses import mark_clauses
from grader_audit.grading.claims.outline import Outline
from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.claims.row_names import complete_name, mark_row_names
from grader_audit.grading.key import Key
from grader_audit.grading.layout.blocks import Block, blocks, cleaned
from grader_audit.grading.layout.sentences import sentences
from grader_audit.grading.layout.source import Source
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.scanner import Scanner
from grader_audit.grading.mentions.tokens import NO_CUES, Token, cues_of

__all__ = ["Document", "Grid", "Passage", "read_document"]

# Every cell of a column repeats its header, so an endless one would cost quadratic time.
MAX_HEADER_TOKENS = 100


@dataclass(slots=True, eq=False)
class Grid:
    header: list[Passage]
    rows: list[list[Passage]]
    above: tuple[Passage, ...]

    def heading(self, index: int) -> list[Token]:
        """The header of one column, if it has any."""
        return self.header[index].tokens[:MAX_HEADER_TOKENS] if index < len(self.header) else []


@dataclass(slots=True)
class Document:
    source: Source
    lower: str
    passages: list[Passage] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    # The names that it has as part of a longer one: the Virginia of "West Virginia".
    imitated: set[Name] = field(default_factory=set)

    def text(self, start: int, end: int) -> str:
        return " ".join(self.source.text[start:end].split())

    def span(self, token: Token | Passage) -> Span:
        return self.source.original((token.start, token.end))


def read_document(answer: str, key: Key) -> Document:
    source = cleaned(answer, key.case.question)
    scanner = Scanner(source.text, key.lexicon)
    document = Document(source, scanner.lower, imitated=scanner.names.imitated)
    outline = Outline(has_figures=any(column.numeric for column in key.columns))
    found = blocks(source.text)
    has_anaphora = bool(key.key_columns) and ("the former" in scanner.lower or "the latter" in scanner.lower)
    has_ordinals = bool(key.key_columns) and "the second" in scanner.lower
    for before, block, after in zip([None, *found], found, [*found[1:], None], strict=False):
        above = outline.above(block)
        if block.kind == "table":
            rows = [[_passage(scanner, cell, block, key, above) for cell in row] for row in block.rows]
            document.grids.append(_grid(rows, above, key))
            continue
        spans = sentences(source.text, block.start, block.end)
        if parts := [part for span in spans if (part := _passage(scanner, span, block, key, above)).tokens]:
            for part in parts:
                part.follow(document.passages[-1] if document.passages else None)
                if has_ordinals:
                    resolve_first_and_second(part)
                if has_anaphora:
                    resolve_former_and_latter(part)
                document.passages.append(part)
            outline.add(parts, before, after)
    _mark_opening(document.passages, key)
    return document


def _passage(scanner: Scanner, span: Span, block: Block, key: Key, above: tuple[Passage, ...]) -> Passage:
    tokens = scanner.tokens(*span)
    if key.key_columns:
        mark_row_names(tokens, key, is_cell=block.kind == "table")
    mark_clauses(tokens)
    start, end = (tokens[0].start, tokens[-1].end) if tokens else span
    return Passage(tokens, start, end, block, cues_of(tokens), above)


def _mark_opening(passages: list[Passage], key: Key) -> None:
    for passage in passages:
        passage.is_opening = True
        if passage.is_heading:
            continue
        if any(t.quantity or t.names or not key.topic.isdisjoint(t.stems) for t in passage.tokens):
            return


def _grid(rows: list[list[Passage]], above: tuple[Passage, ...], key: Key) -> Grid:
    first = rows[0]
    if not first[0].block.is_ruled and _is_headless(rows, key):
        return Grid([], rows, above)
    # A data frame prints no header over its index.
    if len(rows) > 1 and len(first) == len(rows[1]) - 1:
        first = [Passage([], first[0].start, first[0].start, first[0].block, NO_CUES), *first]
    _name_by_headings(first, rows[1:], key)
    _name_blank_row(rows[1:], key)
    return Grid(first, rows[1:], above)


def _name_blank_row(rows: list[list[Passage]], key: Key) -> None:
    """The row whose key is NULL may have a blank or a dash for its name, as a database prints it."""
    if (None,) not in key.rows:
        return
    labels = [row[0] for row in rows if row]
    named = {name.value for cell in labels for token in cell.tokens for name in token.names}
    blank = next((cell for cell in labels if [token.text for token in cell.tokens] in ([], ["-"])), None)
    if blank and named and None not in named:
        name = Name(key.key_columns[0], None, True)
        blank.tokens = [Token("name", "-", blank.start, blank.end, names=(name,))]


def _name_by_headings(header: list[Passage], rows: list[list[Passage]], key: Key) -> None:
    """Under "Ward", a bare 2 is Ward 2."""
    heads = {i: cell.tokens[0].text for i, cell in enumerate(header) if len(cell.tokens) == 1}
    heads = {i: head for i, head in heads.items() if head in key.lexicon.names.root.children}
    for row in rows if heads else ():
        for index, cell in enumerate(row):
            if index in heads and len(cell.tokens) == 1 and not cell.tokens[0].names:
                complete_name(heads[index], cell.tokens[0], key)


def _is_headless(rows: list[list[Passage]], key: Key) -> bool:
    """Whether the first row holds a figure, or a name of the same sort as the row under it."""
    if len(rows) == 1 or any(cell.is_figure and not cell.tokens[0].names for cell in rows[0]):
        return True
    return any(
        top.is_brief and any(column in top.names and column in below.names for column in key.key_columns)
        for top, below in zip(rows[0], rows[1], strict=False)
    )
