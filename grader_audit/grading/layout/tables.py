"""Finding tables: drawn with pipes or boxes, delimited, or aligned with spaces."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from grader_audit.cases import Span

Cells = list[Span]

RULE = re.compile(r"(?=.{0,9}?(?:[-=_]{2}|:-|-:|\|-\||[\u2500-\u257f]))[-=_ \t|:+\u2500-\u257f]{3,}")
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_BULLET = re.compile(r"\s*(?:[-•+]|\d{1,2}[.)]) ")
_SENTENCE_END = re.compile(r"[a-z]{2}[.!?]$|: ")


def _trimmed(text: str, start: int, end: int) -> Span:
    cell = text[start:end]
    start += len(cell) - len(cell.lstrip(' \t"'))
    return start, max(start, end - len(cell) + len(cell.rstrip(' \t"')))


def _delimited(text: str, line: Span, mark: str) -> Cells:
    cells, start = [], line[0]
    for match in re.compile(rf'"[^"\n]*"|({re.escape(mark)})' if mark != "|" else r"(\|)").finditer(
        text, *line
    ):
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


def _separated(mark: str) -> Callable[[str, Span], Cells]:
    # Prose puts a space after a comma, and a comma inside a number; CSV does neither.
    prose = re.compile(r", |; |[$€£]\d{1,3},\d{3}|: ")

    def split(text: str, line: Span) -> Cells:
        raw = text[line[0] : line[1]]
        if (
            mark not in raw
            or _BULLET.match(raw)
            or (raw.count(mark) == 1 and raw.endswith(mark) and raw.count(" ") > 3)
            or (mark != "\t" and prose.search(re.sub(r'"[^"]*"', "", raw)))
        ):
            return []
        return _delimited(text, line, mark)

    return split


def _aligned(text: str, line: Span) -> Cells:
    raw = text[line[0] : line[1]].strip()
    if "  " not in raw or raw[0] in "-•" and raw[1] == " " or re.search(r"[a-z][.!?]  +[A-Z]", raw):
        return []
    cells = [match.span() for match in _ALIGNED_CELL.finditer(text, *line)]
    return [] if len(cells) == 2 and _BULLET.match(raw) else cells


_SPLITTERS = (_piped, _separated("\t"), _aligned, _separated(";"), _separated(","))


def table_at(text: str, lines: Sequence[Span], first: int) -> tuple[list[Cells], int] | None:
    """The rows of the table that starts on line `first`, and the line after it."""
    for split in _SPLITTERS:
        if not (cells := split(text, lines[first])):
            continue
        rows, starts, after = [cells], [lines[first][0]], first + 1
        for index in range(first + 1, len(lines)):
            if not RULE.fullmatch(text, *lines[index]):
                cells = split(text, lines[index])
                # A data frame prints the name of its index on a line of its own.
                if (
                    not cells
                    and split is _aligned
                    and len(rows) == 1
                    and re.fullmatch(r"\w+ *", text[slice(*lines[index])])
                ):
                    continue
                if not cells:
                    break
                rows.append(cells)
                starts.append(lines[index][0])
            after = index + 1
        if split is _aligned and len(rows) > 1:
            return _lined_up(text, rows, starts), after
        is_drawn = split is _piped and (after > first + len(rows) or text[lines[first][0]] == "|")
        if is_drawn or (len(rows) > 1 and _is_regular(text, rows, split is _piped)):
            return rows, after
    return None


def _is_regular(text: str, rows: list[Cells], piped: bool) -> bool:
    header = text[rows[0][0][0] : rows[0][-1][1]]
    if re.search(r"\d,\d{3}\b", header) and not piped:
        return False
    return len(rows[0]) == len(rows[1]) and not _SENTENCE_END.search(header)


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
        covered = [c for c in columns if c[0] < cell[1] - line_start and cell[0] - line_start < c[1]]
        # A wide cell can leave a single space before its neighbour.
        parts = [m.span() for m in re.compile(r"\S+").finditer(text, *cell)] if len(covered) > 1 else [cell]
        for start, end in parts:
            column = min(
                range(column, len(columns)),
                key=lambda c: max(columns[c][0] - (end - line_start), (start - line_start) - columns[c][1]),
            )
            placed[column] = (placed.get(column, (start, end))[0], end)
    return [placed.get(index, (line_start, line_start)) for index in range(len(columns))]
