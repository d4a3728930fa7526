"""Redrawing JSON inside a text answer as the lists and tables it stands for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader_audit.grading.layout.source import Piece, Source
from grader_audit.grading.vocabulary.formats import HEADER_FIELDS, UNASSERTED_FIELDS

MAX_DEPTH = 20

_OPENING = re.compile(r"""(?<![^\n])\[\]|\{\s*["']|\[\s*(?:[{"']|\[\s*["'\d])""")
_LEXEME = re.compile(
    r"""\s*(?:"((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'|([-+\w.]+)|([\[\]{}:,()]))""",
)
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)")
_UNASSERTED = re.compile(UNASSERTED_FIELDS)
_FIGURE = re.compile(r"-?[\d.]+")
_NEXT_OBJECT = re.compile(r",?\s*\{")


class Scalar(NamedTuple):
    text: str
    start: int
    end: int


class Fields(NamedTuple):
    pairs: list[tuple[Scalar, "Node"]]


Node = Scalar | Fields | list["Node"]


class _NotJsonError(Exception):
    pass


class _Parser:
    """Keeps the position of every scalar, which no JSON library does."""

    def __init__(self, text: str, position: int) -> None:
        self.text = text
        self.position = position

    def take(self, marks: str) -> bool:
        match = _LEXEME.match(self.text, self.position)
        if match and match[4] and match[4] in marks:
            self.position = match.end()
            return True
        return False

    def scalar(self) -> Scalar:
        match = _LEXEME.match(self.text, self.position)
        if not match or match[4] or not match.lastindex:
            raise _NotJsonError
        self.position = match.end()
        text = _ESCAPE.sub(_unescaped, match[match.lastindex]).replace("|", "/")
        return Scalar("null" if match[3] == "None" else text, *match.span(match.lastindex))

    def node(self, depth: int = 0) -> Node:
        if depth > MAX_DEPTH:
            raise _NotJsonError
        if self.take("[("):
            items = []
            while not self.take("])"):
                items.append(self.node(depth + 1))
                self.take(",")
            return items
        if not self.take("{"):
            return self.scalar()
        pairs = []
        while not self.take("}"):
            name = self.scalar()
            if not self.take(":"):
                raise _NotJsonError
            pairs.append((name, self.node(depth + 1)))
            self.take(",")
        return Fields([pair for pair in pairs if not _UNASSERTED.fullmatch(pair[0].text)])


def _unescaped(match: re.Match[str]) -> str:
    return chr(int(match[1], 16)) if match[1] else " " if match[2] in "nrt" else match[2]


def _glue(text: str, near: Scalar) -> Piece:
    return (text, near.start, near.start)


def _table_row(cells: list[Scalar]) -> Iterator[Piece]:
    for cell in cells:
        yield _glue("| ", cell)
        yield cell
        yield (" ", cell.end, cell.end)
    yield ("|\n", cells[-1].end, cells[-1].end)


def _scalars(node: Node) -> list[Scalar] | None:
    items = [value for _, value in node.pairs] if isinstance(node, Fields) else node
    scalars = [item for item in items if isinstance(item, Scalar)]
    return scalars if scalars and len(scalars) == len(items) else None


def _as_table(items: list[Node], header: list[Scalar] | None) -> list[list[Scalar]] | None:
    """The header and rows of a list of flat, like-shaped objects or arrays."""
    rows = [cells for item in items if not isinstance(item, Scalar) and (cells := _scalars(item))]
    if not rows or len(rows) < len(items):
        return None
    objects = [item for item in items if isinstance(item, Fields)]
    if len(objects) < len(items):
        return [header, *rows] if header else rows
    header = [name for name, _ in objects[0].pairs]
    named = [
        {name.text: cell for (name, _), cell in zip(o.pairs, row, strict=True)}
        for o, row in zip(objects, rows, strict=True)
    ]
    if any(row.keys() != named[0].keys() for row in named):
        return None
    return [header, *([row[name.text] for name in header] for row in named)]


def _as_columns(fields: Fields) -> list[list[Scalar]] | None:
    """The header and rows of arrays that run side by side, one of labels and the others of figures."""
    columns = [
        [name, *cells]
        for name, value in fields.pairs
        if isinstance(value, list) and name.text not in HEADER_FIELDS and (cells := _scalars(value))
    ]
    has_figures = {any(_FIGURE.fullmatch(cell.text) for cell in column[1:]) for column in columns}
    is_table = len(has_figures) == 2 and len({len(column) for column in columns}) == 1
    return [list(row) for row in zip(*columns, strict=True)] if is_table else None


def _drawn(node: Node, indent: str, header: list[Scalar] | None = None) -> Iterator[Piece]:
    if isinstance(node, Scalar):
        yield from (_glue(f"{indent}- ", node), node, ("\n", node.end, node.end))
    elif isinstance(node, Fields):
        yield from _drawn_fields(node, indent)
    elif table := _as_table(node, header):
        for row in table:
            yield from _table_row(row)
    else:
        for item in node:
            yield from _drawn_record(item, indent) if isinstance(item, Fields) else _drawn(item, indent)


def _drawn_record(record: Fields, indent: str) -> Iterator[Piece]:
    """One of several objects: its first field heads the others."""
    yield from _drawn_fields(Fields(record.pairs[:1]), indent)
    yield from _drawn_fields(Fields(record.pairs[1:]), indent + "  ")


def _drawn_fields(fields: Fields, indent: str) -> Iterator[Piece]:
    header = None
    if table := _as_columns(fields):
        for row in table:
            yield from _table_row(row)
        drawn = set(table[0])
        fields = Fields([pair for pair in fields.pairs if pair[0] not in drawn])
    for name, value in fields.pairs:
        if name.text in HEADER_FIELDS and isinstance(value, list) and (header := _scalars(value)):
            continue
        yield from (_glue(f"{indent}- ", name), name, (": ", name.end, name.end))
        if isinstance(value, Scalar):
            yield from (value, ("\n", value.end, value.end))
        else:
            yield ("none\n" if value == [] else "\n", name.end, name.end)
            yield from _drawn(value, indent + "  ", header)


def _documents(text: str) -> Iterator[tuple[int, int, list[Piece]]]:
    position = 0
    while opening := _OPENING.search(text, position):
        parser = _Parser(text, opening.start())
        try:
            nodes = [parser.node()]
            while _NEXT_OBJECT.match(text, parser.position):
                parser.take(",")
                nodes.append(parser.node())
        except _NotJsonError:
            position = max(parser.position, opening.end())
            continue
        start, position = opening.start(), parser.position
        body = _drawn(nodes if len(nodes) > 1 else nodes[0] or Scalar("none", start, position), "")
        yield start, position, [("\n", start, start), *body, ("\n", position, position)]


def with_json_redrawn(source: Source) -> Source:
    return source.replaced(_documents(source.text)) if "{" in source.text or "[" in source.text else source
