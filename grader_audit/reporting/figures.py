"""Figures for a paper. Only `report` imports this module, since matplotlib is slow to load."""

import io
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from grader_audit.cases.errors import printable
from grader_audit.measure.intervals import Rate
from grader_audit.reporting.table import Plot, Table
from grader_audit.reporting.words import whole_percent

MAX_LABEL = 48
MAX_KINDS = 40
# No dates and no random ids, so that the same run gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,
    "svg.hashsalt": "grader-audit",
    "svg.fonttype": "none",
    # Publishers refuse Type 3 fonts, the default.
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_PANELS = (("False pass: wrong answers passed", "#c2410c"), ("False fail: right answers failed", "#1d63b8"))


def figure_files(draw: Callable[[], Figure], endings: Sequence[str]) -> dict[str, bytes]:
    """The figure by file ending, whatever the user's matplotlibrc says."""
    files = {}
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = draw()
        # Laid out once, not again for each format.
        figure.draw_without_rendering()
        figure.set_layout_engine(None)
        for ending in endings:
            file = io.BytesIO()
            figure.savefig(file, format=ending, dpi=150, metadata=_METADATA[ending])
            files[ending] = file.getvalue()
    return files


def _label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= MAX_LABEL else f"{text[: MAX_LABEL - 10]}…{text[-9:]}"


def _whisker(axes: Axes, place: float, rate: Rate, colour: str) -> None:
    if rate.rate is not None:
        axes.plot(
            [rate.low, rate.high],
            [place, place],
            color=colour,
            linewidth=1.5,
            solid_capstyle="butt",
            clip_on=False,
        )
        axes.plot(rate.rate, place, "o", color=colour, markersize=4.5, clip_on=False)


def rates_figure(plot: Plot) -> Figure:
    rows = plot.rows
    figure = Figure((7, 0.85 + 0.26 * len(rows)), layout="constrained")
    for side, axes in enumerate(figure.subplots(1, 2, sharey=True)):
        title, colour = _PANELS[side]
        for place, (_, *rates) in enumerate(rows):
            _whisker(axes, place, rates[side], colour)
        axes.set_title(title, fontsize=9, loc="left")
        axes.set(
            xlim=(0, min(1, 1.05 * plot.widest)), ylim=(len(rows) - 0.5, -0.5), xlabel="Rate and 95% interval"
        )
        axes.set_yticks(range(len(rows)), [_label(row[0]) for row in rows])
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x", color="0.9")
        axes.tick_params(axis="y", length=0, pad=7)
    return figure


def heat_figure(table: Table) -> Figure:
    rows, names = table.rows[:MAX_KINDS], [_label(column.title) for column in table.columns[1:]]
    slanted = max(map(len, names)) > 12
    size = max(5, 2.6 + 0.9 * len(names)), (1.8 if slanted else 0.8) + 0.19 * len(rows)
    figure = Figure(size, layout="constrained")
    axes = figure.subplots()
    shades = [[float("nan") if rate.rate is None else rate.rate for rate in row[1:]] for row in rows]
    colours = "Oranges" if table.name.startswith("fault") else "Blues"
    axes.pcolormesh(shades, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for y, row in enumerate(rows):
        for x, rate in enumerate(row[1:]):
            ink = "white" if (rate.rate or 0) > 0.6 else "black"
            text = whole_percent(rate.rate)
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center_baseline", color=ink, in_layout=False)
    slant: dict[str, Any] = {"rotation": 35, "ha": "left"} if slanted else {}
    axes.xaxis.tick_top()
    axes.set_xticks([x + 0.5 for x in range(len(names))], names, **slant)
    labels = [f"{_label(row[0])} ({max(rate.cases for rate in row[1:])})" for row in rows]
    axes.set_yticks([y + 0.5 for y in range(len(rows))], labels)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    cut = f", the {MAX_KINDS} hardest of {len(table.rows)}" if len(table.rows) > MAX_KINDS else ""
    figure.suptitle(f"{table.title}{cut}\nCases in brackets", fontsize=9)
    return figure
