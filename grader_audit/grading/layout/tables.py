"""Finding tables: drawn with pipes or boxes, delimited, or aligned with spaces."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from grader_audit.cases import Span

Cells = list[Span]
_Splitter = Callable[[str, Span], Cells]

RULE = re.compile(r"(?=.{0,9}?(?:[-=_]{2}|:-|-:|\|-\||[\u2500-\u257f]))[-=_ \t|:+\u2500-\u257f]{3,}")
# Two wide figures may be parted by a single space.
_ALIGNED_CELL = re.compile(r"\S+(?:(?:(?<![.,]\d\d)(?<![.,]\d{3}) | (?![-$€£]?\d[\d,]{0,20}[.,]\d))\S+)*")
_BULLET = re.compile(r"\s*(?:[-•+]|\d{1,2}[.)]) ")
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?]$|: ")
# Prose puts a space after a comma, and a comma inside a number; CSV does neither.
_PROSE = re.compile(r", |; |[$€£]\d{1,3},\d{3}(?!\d)|: (?![^\W\d][^,;]*[,;][^ ])")
_GROUPED_NUMBER = re.compile(r"\d,\d{3}\b")
_LABELLED = re.compile(r"[A-Za-z][\w' -]{0,30}:? [-+]?[$€£]?\d[\d,.]*[%kKmM]?")
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_SENTENCES = re.compile(r"[a-z][.!?]  +[A-Z]")
_INDEX_NAME = re.compile(r"\w+ *")
_UNSPACED = re.compile(r"\S+")
# In the order they are tried.
_COLUMN_MARKS = ("|", "\t", "  ", ";", ",")
_DELIMITERS = {"|": re.compile(r"(\|)"), **{mark: re.compile(rf'"[^"\n]*"|({mark})') for mark in "\t;,"}}
# A line of more words than this that ends in its only comma is wrapped prose.
_MAX_CELL_WORDS = 4


class Table(NamedTuple):
    rows: list[Cells]
    # The number of the line after it.
    after: int


def _trimmed(text: str, start: int, end: int) -> Span:
    cell = text[start:end]
    start += len(cell) - len(cell.lstrip(' \t"'))
    return start, max(start, end - len(cell) + len(cell.rstrip(' \t"')))


def _delimited(text: str, line: Span, mark: str) -> Cells:
    cells, start = [], line[0]
    for match in _DELIMITERS[mark].finditer(text, *line):
        if match[1]:
            cells.append(_trimmed(text, start, match.start()))
            start = match.end()
    return [*cells, _trimmed(text, start, line[1])]


def _piped(text: str, line: Span) -> Cells:
    raw = text[line[0] : line[1]].strip()
    if "|" not in raw or (_BULLET.match(raw) and not raw.endswith("|")):
        return []
    cells = _delimited(text, line, "|")
    return cells[raw.startswith("|") : len(cells) - raw.endswith("|")]


def _separated(mark: str, text: str, line: Span) -> Cells:
    raw = text[line[0] : line[1]]
    return _delimited(text, line, mark) if mark in raw and not _is_prose(raw, mark) else []


def _is_prose(line: str, mark: str) -> bool:
    is_wrapped = line.count(mark) == 1 and line.endswith(mark) and line.count(" ") >= _MAX_CELL_WORDS
    if is_wrapped or _BULLET.match(line):
        return True
    return mark != "\t" and bool(_PROSE.search(_QUOTED.sub("", line)))


def _aligned(text: str, line: Span) -> Cells:
    raw = text[line[0] : line[1]].strip()
    if "  " not in raw or raw.startswith(("- ", "• ")) or _SPACED_SENTENCES.search(raw):
        return []
    cells = [match.span() for match in _ALIGNED_CELL.finditer(text, *line)]
    return [] if len(cells) == 2 and _BULLET.match(raw) else cells


class TableFinder:
    """Finds the tables among the lines of one text, asked from the top down."""

    def __init__(self, text: str, lines: Sequence[Span]) -> None:
        self.text, self.lines = text, lines
        # Piped lines before this one are known to have no rule under them, and are not searched again.
        self._unruled_until = 0

    def at(self, first: int) -> Table | None:
        """The table that starts on line `first`."""
        if len(self.lines) < 2:
            return None
        line = self.text[slice(*self.lines[first])]
        for mark in _COLUMN_MARKS:
            if mark in line and (table := self._parted_by(mark, first)):
                return table
        return None

    def _parted_by(self, mark: str, first: int) -> Table | None:
        if mark == "|":
            return self._piped_table(first)
        if mark == "  ":
            return self._aligned_table(first)
        return self._regular_table(first, partial(_separated, mark))

    def is_rule(self, line: int) -> bool:
        return line < len(self.lines) and bool(RULE.fullmatch(self.text, *self.lines[line]))

    def _rows(self, first: int, split: _Splitter) -> Iterator[tuple[int, Cells]]:
        """The lines from `first` on that `split` can part, each with its number. Rules are passed over."""
        count = 0
        for line in range(first, len(self.lines)):
            if self.is_rule(line):
                continue
            if cells := split(self.text, self.lines[line]):
                count += 1
                yield line, cells
            # A data frame prints the name of its index on a line of its own.
            elif not (
                split is _aligned and count == 1 and _INDEX_NAME.fullmatch(self.text, *self.lines[line])
            ):
                return

    def _table(self, rows: list[tuple[int, Cells]]) -> Table:
        after = rows[-1][0] + 1
        while self.is_rule(after):
            after += 1
        return Table([cells for _, cells in rows], after)

    def _piped_table(self, first: int) -> Table | None:
        is_boxed = self.text[self.lines[first][0]] == "|"
        if (is_boxed or first >= self._unruled_until) and (rows := list(self._rows(first, _piped))):
            table = self._table(rows)
            if is_boxed or table.after > first + len(rows):
                return table
            self._unruled_until = table.after
        return self._regular_table(first, _piped)

    def _aligned_table(self, first: int) -> Table | None:
        rows = list(self._rows(first, _aligned))
        if len(rows) < 2:
            return None
        table = self._table(rows)
        return Table(_lined_up(self.text, table.rows, [self.lines[line][0] for line, _ in rows]), table.after)

    def _regular_table(self, first: int, split: _Splitter) -> Table | None:
        """A table with nothing drawn, known by a header as wide as the row under it."""
        rows = self._rows(first, split)
        top = list(islice(rows, 2))
        if len(top) < 2 or len(top[0][1]) != len(top[1][1]):
            return None
        # "A: May 5 | June 7" labels each figure itself, and reads as a sentence.
        if split is _piped and all(_LABELLED.fullmatch(self.text, *row[-1]) for _, row in top):
            return None
        cells = top[0][1]
        header = self.text[cells[0][0] : cells[-1][1]]
        if _SENTENCE_END.search(header) or (split is not _piped and _GROUPED_NUMBER.search(header)):
            return None
        return self._table([*top, *rows])


def _lined_up(text: str, rows: list[Cells], starts: list[int]) -> list[Cells]:
    """Rows with a cell for every column: a short row's cells go where they stand on the page."""
    width = max(Counter(map(len, rows[1:])).items(), key=lambda item: (item[1], item[0]))[0]
    width = max(width, len(rows[0]))
    model = next(i for i, row in reversed(list(enumerate(rows))) if len(row) == width)
    columns = [(start - starts[model], end - starts[model]) for start, end in rows[model]]
    return [
        row if len(row) >= width else _placed(text, row, start, columns)
        for row, start in zip(rows, starts, strict=True)
    ]


def _placed(text: str, row: Cells, line_start: int, columns: list[Span]) -> Cells:
    placed: dict[int, Span] = {}
    column = 0
    for cell in row:
        first = bisect_right(columns, cell[0] - line_start, key=itemgetter(1))
        covered = bisect_left(columns, cell[1] - line_start, key=itemgetter(0)) - first
        # A wide cell can leave a single space before its neighbour.
        parts = [m.span() for m in _UNSPACED.finditer(text, *cell)] if covered > 1 else [cell]
        for start, end in parts:
            column = _nearest_column(columns, column, (start - line_start, end - line_start))
            placed[column] = (placed.get(column, (start, end))[0], end)
    return [placed.get(index, (line_start, line_start)) for index in range(len(columns))]


def _nearest_column(columns: list[Span], first: int, part: Span) -> int:
    """From column `first` on."""

    def distance(index: int) -> int:
        return max(columns[index][0] - part[1], part[0] - columns[index][1])

    while first + 1 < len(columns) and distance(first + 1) < distance(first):
        first += 1
    return first
