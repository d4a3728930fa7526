"""Splitting cleaned text into headings, paragraphs, list items and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from grader_audit.cases import Span
from grader_audit.grading.layout.characters import plain_characters
from grader_audit.grading.layout.json_text import with_json_redrawn
from grader_audit.grading.layout.markup import without_markup
from grader_audit.grading.layout.source import Source
from grader_audit.grading.layout.tables import RULE, Cells, table_at
from grader_audit.grading.layout.unasserted import without_code, without_echo, without_unasserted
from grader_audit.grading.vocabulary.words import ABBREVIATIONS, FUNCTION_WORDS

# Markup that has been removed took up room on the line.
MARKUP_ALLOWANCE = 4
_LINE = re.compile(r"^.*$", re.M)
_MARKER = re.compile(
    r"(?P<indent>[ \t]*)(?:> ?)*(?:(?P<heading>#{1,6} +)|(?P<bullet>[-•+·] +|•|\(?[a-h]\) ))?"
    r"(?:(?:(?:#|[Rr]ank #?|No\. ?)(?P<hash>\d{1,3})(?:[.:)]| -)?|\(?(?P<rank>\d{1,3})[.)]) +(?=\S))?"
)
_STOP = re.compile(r"[.!?]+[\"')\]]*(?=\s)")
_LAST_WORD = re.compile(r"[\w.]*$")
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
    found: list[Block] = []
    group = index = 0
    run: list[Block] = []
    while index < len(lines):
        start, end = lines[index]
        raw = text[start:end]
        if not raw.strip(" \t>") or RULE.fullmatch(raw):
            found += _unwrapped(text, run)
            run, group, index = [], group + 1, index + 1
        elif len(lines) > 1 and (table := table_at(text, lines, index)):
            is_ruled = index + 1 < len(lines) and bool(RULE.fullmatch(text, *lines[index + 1]))
            rows, index = table
            found += [
                *_unwrapped(text, run),
                Block("table", start, lines[index - 1][1], group, rows=rows, is_ruled=is_ruled),
            ]
            run, group = [], group + 1
        else:
            run.append(_line_block(text, start, start + len(raw.rstrip()), group))
            index += 1
    return found + _unwrapped(text, run)


def _line_block(text: str, start: int, end: int, group: int) -> Block:
    marker = _MARKER.match(text, start, end)
    assert marker
    number = marker["rank"] or marker["hash"]
    rank = int(number) if number else None
    if marker["heading"]:
        return Block("heading", marker.end(), end, group, rank=rank)
    kind: Literal["item", "text"] = "item" if marker["bullet"] or number else "text"
    return Block(kind, marker.end(), end, group, len(marker["indent"]), rank)


def _unwrapped(text: str, run: list[Block]) -> list[Block]:
    """The lines of one paragraph, with those that only wrap joined up again."""
    if len(run) < 2:
        return run
    width = max(line.end - text.rfind("\n", 0, line.start) - 1 for line in run)
    is_prose = bool(_PUNCTUATED.search(text[run[-1].start : run[-1].end])) or text[run[-1].start].islower()
    joined = [run[0]]
    for line in run[1:]:
        last = joined[-1]
        if _wraps(text, last, line, width if is_prose else None):
            last.end = line.end
        else:
            joined.append(line)
    return joined


def _wraps(text: str, last: Block, line: Block, width: int | None) -> bool:
    before = text[text.rfind("\n", 0, last.end) + 1 : last.end]
    after = text[text.rfind("\n", 0, line.start) + 1 : line.end].strip()
    if last.kind == "heading" or line.kind == "heading" or not before or not after:
        return False
    is_full = width is not None and len(before) + 1 + len(after.split()[0]) > width - MARKUP_ALLOWANCE
    ends_mid_phrase = before[-1] == "," or before.split()[-1] in FUNCTION_WORDS
    if line.kind == "item":
        # A wrapped sentence can put "20." or a dash at the start of a line.
        is_stray = last.kind == "text" and is_full and before[-1] not in ":.!?" and (line.rank or 0) > 1
        if is_stray:
            line.start = line.end - len(after)
        return is_stray
    if ends_mid_phrase and (is_full or len(before) > 25):
        return True
    if last.kind == "item":
        return line.indent > last.indent or (is_full and after[0].islower())
    is_record = re.match(r"[^:.,]{1,30}: ", after) and re.match(r"[^:.,]{1,30}: ", before)
    return (
        is_full
        and not is_record
        and bool(_PUNCTUATED.search(text, line.start) or after[0].isalpha() and len(before) > 30)
    )


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        if stop[0] == "." and _is_abbreviation(text, stop.start()):
            continue
        yield start, stop.end()
        start = stop.end()
    if text[start:end].strip():
        yield start, end


def _is_abbreviation(text: str, stop: int) -> bool:
    match = _LAST_WORD.search(text[max(0, stop - 8) : stop])
    word = match[0] if match else ""
    following = text[stop + 1 : stop + 4].lstrip()[:1]
    if word.lower() in ("no", "nos"):
        return following.isdigit()
    if (
        word.lower() in ABBREVIATIONS
        and len(word) > 2
        and word[0].isupper()
        and word.lower() not in ("mrs", "prof")
    ):
        return following.isdigit() or following.islower() or following in "($-"
    return word.lower() in ABBREVIATIONS or (
        len(word) == 1
        and word.isupper()
        and not text[stop - 2 : stop - 1].isdigit()
        and _is_initial(text, stop)
    )


def _is_initial(text: str, stop: int) -> bool:
    """Whether "J." starts a name, as opposed to "Line B." ending a sentence."""
    following = re.match(r"\s*([A-Za-z']+)", text[stop + 1 : stop + 20])
    return bool(following) and following is not None and following[1].lower() not in FUNCTION_WORDS
