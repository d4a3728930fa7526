"""Results as tables."""

from html import escape

from grader_audit.probes.draft import Draft, capital
from grader_audit.probes.key import Key
from grader_audit.probes.registry import layout


def _markdown(header: list[str], rows: list[list[str]], rule: str = "---") -> str:
    lines = [header, [rule] * len(header), *rows]
    return "\n".join(
        ["| " + " | ".join([cell.replace("|", "\\|") for cell in line]) + " |" for line in lines]
    )


def _padded(lines: list[list[str]]) -> tuple[list[int], list[list[str]]]:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return widths, [list(map(str.ljust, line, widths)) for line in lines]


def _is_grid(key: Key) -> bool:
    return bool(key.keys) or (key.case.has_key and key.is_about_data)


@layout("markdown_table", "table", "tables")
def markdown_table(draft: Draft) -> str:
    header, rows = draft.header(), draft.cells()
    if draft.case.ordered and draft.key.keys and draft.pick("rank_column", (False, True)):
        ranks = [str(rank) for rank in range(1, len(draft.rows) + 1)] + [""] * bool(draft.total)
        header, rows = ["Rank", *header], [[rank, *row] for rank, row in zip(ranks, rows, strict=True)]
    elif len(header) > 2 and len(draft.key.keys) < 2 and draft.pick("column_order", (False, False, True)):
        draft.features["column_order"] = "changed"
        header, *rows = [[line[0], *line[:0:-1]] for line in (header, *rows)]
    return _markdown(header, rows, draft.pick("rule", ("---", ":--", "--:")))


@layout("html_table", "table", "tables", _is_grid)
def html_table(draft: Draft) -> str:
    def line(cells: list[str], tag: str) -> str:
        return f"<tr><{tag}>" + f"</{tag}><{tag}>".join([escape(c, False) for c in cells]) + f"</{tag}></tr>"

    lines = ["<table>", line(draft.header(), "th"), *[line(row, "td") for row in draft.cells()], "</table>"]
    return draft.pick("rule", ("\n", "")).join(lines)


@layout("box_table", "table", "tables", _is_grid)
def box_table(draft: Draft) -> str:
    drawn = "unicode" in draft.key.forms and draft.pick("rule", (False, True, True))
    flat, bar, corners = ("─", "│", ("┌┬┐", "├┼┤", "└┴┘")) if drawn else ("-", "|", ("+++",) * 3)
    widths, lines = _padded([draft.header(), *draft.cells()])
    runs = [flat * (width + 2) for width in widths]
    top, middle, bottom = (left + joint.join(runs) + right for left, joint, right in map(tuple, corners))
    header, *rows = [f"{bar} " + f" {bar} ".join(line) + f" {bar}" for line in lines]
    return "\n".join([top, header, middle, *rows, bottom])


@layout("aligned_table", "table", "tables", _is_grid)
def aligned_table(draft: Draft) -> str:
    lines = [draft.header(), *draft.cells()]
    rule = draft.pick("rule", ("", "-", "\t"))
    if rule == "\t":
        return "\n".join(map("\t".join, lines))
    widths, lines = _padded(lines)
    if rule:
        lines.insert(1, ["-" * width for width in widths])
    return "\n".join(["   ".join(line).rstrip() for line in lines])


@layout("transposed_table", "table", "tables", lambda key: len(key.keys) == 1 and key.values and key.size < 9)
def transposed_table(draft: Draft) -> str:
    header, *rows = map(list, zip(draft.header(), *draft.cells(), strict=True))
    return _markdown(header, rows)


def _is_full_grid(key: Key) -> bool:
    if len(key.keys) != 2 or len(key.values) != 1 or key.case.ordered:
        return False
    down, across = ({row[column.name] for row in key.case.expected} for column in key.keys)
    return len(down) * len(across) == key.size > 1


@layout("pivot_table", "pivot", "tables", _is_full_grid)
def pivot_table(draft: Draft) -> str | None:
    cells = {(down, across): value for down, across, value in draft.cells()}
    if len(cells) < len(draft.rows):
        return None
    downs, acrosses = (list(dict.fromkeys(pair[side] for pair in cells)) for side in (0, 1))
    rows = [[down, *[cells.get((down, across), "") for across in acrosses]] for down in downs]
    first, _, title = draft.header()
    return f"{capital(title)}:\n\n" + _markdown([first, *acrosses], rows)
