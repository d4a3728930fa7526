"""Splitting cleaned text into headings, paragraphs, list items and tables."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from grader_audit.grading.layout.characters import plain_characters
from grader_audit.grading.layout.json_text import with_json_redrawn
from grader_audit.grading.layout.markup import without_markup
from grader_audit.grading.layout.source import Source
from grader_audit.grading.layout.tables import RULE, Cells, TableFinder
from grader_audit.grading.layout.unasserted import without_code, without_echo, without_unasserted
from grader_audit.grading.vocabulary.words import FUNCTION_WORDS

# Markup that has been removed took up room on the line.
MARKUP_ALLOWANCE = 4
# Lines longer than these read as prose: one that breaks off mid-phrase, and one with no full stop to come.
LONG_BROKEN_LINE = 25
LONG_BARE_LINE = 30
_LINE = re.compile(r"^.*$", re.M)
_MARKER = re.compile(
    r"(?P<indent>[ \t]*)(?:>(?![\d$€£=]) ?)*(?:(?P<heading>#{1,6} +)|(?P<bullet>[-•+·] +|•|\(?[a-h]\) ))?"
    r"(?:(?:(?:#|[Rr]ank #?|No\. ?)(?P<hash>\d{1,3})(?:[.:)]| -)?"
    r"|[(=]?(?P<rank>\d{1,3})(?:[.)]|=\.?(?= +[^\W\d]))) +(?=\S))?"
)
_NUMBERED = re.compile(r"\n *\d{1,3}\. ")
_FIGURE = re.compile(r"\d+(?:[,.]\d+)*+")
_LABEL = re.compile(r"^(?:[^\W\d]|[ ,'.&/])*+")
_RECORD = re.compile(r"[^:.,]{1,30}: ")
_PUNCTUATED = re.compile(r"[.!?][\"')]?(?:\s|$)|:$")


@dataclass(slots=True)
class Block:
    """`group` is shared by blocks that no blank line parts, and by the items of one list."""

    kind: Literal["heading", "text", "item", "table"]
    start: int
    end: int
    group: int
    indent: int = 0
    rank: int | None = None
    rows: list[Cells] = field(default_factory=list)
    # Whether a drawn line stands under a table's first row.
    is_ruled: bool = False


def cleaned(answer: str, question: str) -> Source:
    """What the answer asserts, as plain text."""
    source = without_unasserted(Source(plain_characters(answer)))
    source = with_json_redrawn(without_echo(source, plain_characters(question)))
    if not source.text.isascii() and source.parent:
        source = Source(plain_characters(source.text), source.parent, source.starts, source.pieces)
    return without_markup(without_code(source))


def blocks(text: str) -> list[Block]:
    lines = [match.span() for match in _LINE.finditer(text)]
    tables, wrapping = TableFinder(text, lines), _Wrapping(text)
    found: list[Block] = []
    run: list[Block] = []
    group = index = 0
    while index < len(lines):
        start, end = lines[index]
        raw = text[start:end]
        is_break = not raw.strip(" \t>") or RULE.fullmatch(raw)
        table = None if is_break else tables.at(index)
        if is_break or table:
            found += wrapping.undone(run)
            if table:
                end, is_ruled = lines[table.after - 1][1], tables.is_rule(index + 1)
                found.append(Block("table", start, end, group, rows=table.rows, is_ruled=is_ruled))
            run, group = [], group + 1
        else:
            run.append(_line_block(text, start, start + len(raw.rstrip()), group))
        index = table.after if table else index + 1
    return found + wrapping.undone(run)


def _line_block(text: str, start: int, end: int, group: int) -> Block:
    marker = _MARKER.match(text, start, end)
    assert marker
    number = marker["rank"] or marker["hash"]
    rank = int(number) if number else None
    if start == 0 and (rank or 0) > 1 and marker[0].strip() == f"{rank}." and not _NUMBERED.search(text):
        # In "18. That is all of them.", the number is the answer, not a list's.
        return Block("text", start, end, group)
    if marker["heading"]:
        return Block("heading", marker.end(), end, group, rank=rank)
    kind: Literal["item", "text"] = "item" if marker["bullet"] or number else "text"
    return Block(kind, marker.end(), end, group, len(marker["indent"]), rank)


class _Wrapping:
    """Tells a line that only wraps from one that starts something new."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def last_stop(self) -> int:
        return max((stop.start() for stop in _PUNCTUATED.finditer(self.text)), default=-1)

    def undone(self, run: list[Block]) -> list[Block]:
        """The lines of one paragraph, with those that only wrap joined up again."""
        if len(run) < 2:
            return run
        ending = self.text[run[-1].start : run[-1].end]
        is_prose = _PUNCTUATED.search(ending) or ending[:1].islower()
        width = max(len(self._whole_line(line)) for line in run) if is_prose else None
        joined = [run[0]]
        for line in run[1:]:
            if self._wraps(joined[-1], line, width):
                joined[-1].end = line.end
            else:
                joined.append(line)
        return joined

    def _whole_line(self, line: Block) -> str:
        """Its last line, with any list marker."""
        return self.text[self.text.rfind("\n", 0, line.end) + 1 : line.end]

    def _wraps(self, last: Block, line: Block, width: int | None) -> bool:
        before, after = self._whole_line(last), self._whole_line(line).strip()
        if "heading" in (last.kind, line.kind) or not before or not after:
            return False
        is_full = width is not None and len(before) + 1 + len(after.split()[0]) > width - MARKUP_ALLOWANCE
        if line.kind == "item":
            # A wrapped sentence can put "20." at the start of a line.
            return last.kind == "text" and is_full and before[-1] not in ":.!?" and (line.rank or 0) > 1
        if _ends_mid_phrase(before) and (is_full or len(before) > LONG_BROKEN_LINE):
            return True
        if last.kind == "item":
            return line.indent > last.indent or (is_full and after[0].islower())
        if not is_full or (_RECORD.match(after) and _RECORD.match(before)) or _are_alike(before, after):
            return False
        return line.start <= self.last_stop or (after[0].isalpha() and len(before) > LONG_BARE_LINE)


def _are_alike(one: str, other: str) -> bool:
    """Whether two lines are a label and then figures in the same pattern, as entries of a list are."""
    shapes = [_FIGURE.sub("0", _LABEL.sub("", line.strip().lower())) for line in (one, other)]
    return (shapes[0] == shapes[1] and "0" in shapes[0]) or all(shape.endswith(": 0") for shape in shapes)


def _ends_mid_phrase(line: str) -> bool:
    *before, last = line.rsplit(maxsplit=2)
    is_unit = len(last) == 1 and last != "a" and bool(before) and before[-1].isdigit()
    return line[-1] == "," or (last in FUNCTION_WORDS and not is_unit)
