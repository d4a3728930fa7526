"""A table of values, written once for people (HTML, Markdown, LaTeX) and once for programs (CSV)."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader_audit.cases.errors import printable
from grader_audit.measure.intervals import Rate
from grader_audit.reporting import markdown
from grader_audit.reporting.words import interval, percent

_RATE_FIELDS = ("rate", "low", "high", "errors", "n", "cases")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_PLAIN = re.compile(r"[^\W_]+(?:(?:[ _-]|[,:;] )[^\W_]+)*")
_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    # Braces keep these from being read as part of the line break before them.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
}


def rate_text(rate: Rate) -> str:
    return f"{percent(rate.rate)} ({interval(rate)})" if rate.cases else "n/a"


@dataclass(frozen=True)
class Column:
    """Without `show`, the column holds text, which may be a user's."""

    title: str
    show: Callable[[Any], str] | None = None

    def text(self, value: Any) -> str:
        return "n/a" if value is None else self.show(value) if self.show else printable(value)


def rate_column(title: str) -> Column:
    return Column(title, rate_text)


def count_column(title: str) -> Column:
    return Column(title, "{:,}".format)


@dataclass(frozen=True)
class Table:
    """`name` is the stem of its files. The title and the note are the product's own words."""

    name: str
    title: str
    note: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    def texts(self, escape: Callable[[str], str] = str) -> list[list[str]]:
        """`escape` is applied to the columns of text."""
        return [
            [c.text(v) if c.show else escape(c.text(v)) for c, v in zip(self.columns, row, strict=True)]
            for row in self.rows
        ]


@dataclass(frozen=True)
class Plot:
    """Labels, each with its false-pass and its false-fail rate."""

    name: str
    title: str
    rows: Sequence[tuple[str, Rate, Rate]]

    @property
    def widest(self) -> float:
        return max((rate.high for _, *rates in self.rows for rate in rates if rate.cases), default=1.0)


def plain_or_code(text: str) -> str:
    return text if _PLAIN.fullmatch(text) or text in ("", "n/a") else markdown.code(text)


def as_markdown(table: Table) -> str:
    return markdown.table([plain_or_code(c.title) for c in table.columns], table.texts(plain_or_code))


def latex_text(text: str) -> str:
    return re.sub("-(?=-)", "-{}", printable(text).translate(str.maketrans(_LATEX)))


def as_latex(table: Table) -> str:
    """A tabular alone, for booktabs: the paper chooses the float and the caption."""
    header, *rows = (
        " & ".join(map(latex_text, row)) + r" \\"
        for row in [[column.title for column in table.columns], *table.texts()]
    )
    shape = "".join("r" if column.show else "l" for column in table.columns)
    start = [f"% {table.title}. {table.note}", rf"\begin{{tabular}}{{{shape}}}", r"\toprule", header]
    return "\n".join([*start, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}", ""])


def as_csv(table: Table) -> str:
    """Unrounded values. A rate takes six columns."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_inert(title) for column in table.columns for title in _titles(column))
    for row in table.rows:
        pairs = zip(table.columns, row, strict=True)
        writer.writerow(_inert(field) for column, value in pairs for field in _fields(column, value))
    return file.getvalue()


def _titles(column: Column) -> list[str]:
    if column.show is rate_text:
        return [f"{column.title} {field}" for field in _RATE_FIELDS]
    return [column.title]


def _fields(column: Column, value: Any) -> Iterator[Any]:
    if column.show is rate_text:
        yield from (getattr(value, field) if value and value.cases else None for field in _RATE_FIELDS)
    else:
        yield value


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, and a terminal would obey control codes."""
    if not isinstance(value, str):
        return value
    text = "\n".join(map(printable, value.split("\n")))
    return f"'{text}" if _FORMULA.match(text) else text
