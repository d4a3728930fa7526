"""A scorecard for a terminal, a pull request and a browser."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader_audit.cases.errors import printable
from grader_audit.reporting import markdown
from grader_audit.reporting.scorecard import Card, Said, Section
from grader_audit.reporting.terminal import in_columns

# The HTML page holds everything. These keep a terminal readable, and a comment under GitHub's size limit.
MAX_ROWS = 40
MAX_EXAMPLES = 8
MAX_TEXT = 200


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 3] + "..."


def _left_out(section: Section) -> list[str]:
    count = max(0, len(section.rows) - MAX_ROWS) + max(0, len(section.examples) - MAX_EXAMPLES)
    return [f"And {count:,} more."] if count else []


def as_text(card: Card) -> str:
    return "\n".join(map(printable, [card.title, *(line for s in card.sections for line in _text(s))]))


def _text(section: Section) -> Iterator[str]:
    def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
        return in_columns([[printable(_cut(cell)) for cell in row] for row in rows])

    yield from ("", f"== {section.title}", *(f"  {line}" for line in section.lines))
    if section.rows:
        yield from aligned([*filter(None, [section.header]), *section.rows[:MAX_ROWS]])
    for example in section.examples[:MAX_EXAMPLES]:
        yield from ("", *aligned(example))
    yield from (f"  {line}" for line in _left_out(section))


def as_markdown(card: Card) -> str:
    return "\n\n".join([f"## {card.title}", *(part for s in card.sections for part in _markdown(s))]) + "\n"


def _inert(cell: str) -> str:
    return markdown.code(_cut(cell)) if isinstance(cell, Said) and cell else cell


def _items(pairs: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    return [f"{indent}- {label}: {_inert(value)}" for label, value in pairs]


def _markdown(section: Section) -> Iterator[str]:
    yield f"### {section.title}"
    yield from section.lines
    rows = section.rows[:MAX_ROWS]
    if rows and section.header:
        yield markdown.table(section.header, [list(map(_inert, row)) for row in rows])
    elif rows:
        yield "\n".join(_items(rows))
    for example in section.examples[:MAX_EXAMPLES]:
        yield "\n".join([*_items(example[:1]), *_items(example[1:], "  ")])
    yield from _left_out(section)


def as_html(card: Card) -> str:
    """One file, with no script and nothing to fetch."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return pages.get_template("scorecard.html").render(card=card)
