"""The statement an answer makes, before it is laid out. A fault edits it; a style renders it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from grader_audit.cases import Reply, Row, Unit, Value
from grader_audit.probes.choices import Choices
from grader_audit.probes.key import Column, Key, places_of
from grader_audit.probes.writing.names import BooleanPen, NamePen, OptionPen
from grader_audit.probes.writing.numbers import NumberPen
from grader_audit.probes.writing.pen import RAW_MEDIA, Pen
from grader_audit.probes.writing.periods import PeriodPen

_NULLS = (("NULL", ""), ("n/a", "synonyms"), ("N/A", "synonyms"), ("unknown", "synonyms"))
_GRID_NULLS = (*_NULLS, ("—", "synonyms"), ("-", "synonyms"))
_ERROR_SIZES = ((1e-4, "under 0.01%"), (1e-3, "0.01% to 0.1%"), (0.01, "0.1% to 1%"), (0.1, "1% to 10%"))


class Verbatim(str):
    """Cell text that no pen respells."""


class Spot(NamedTuple):
    """One cell: the index of its row, its column, and what the key holds there."""

    row: int
    column: Column
    truth: Value


class Draft:
    """`rows` is what the answer asserts, in the order shown; `truth` is the key in that order."""

    def __init__(self, key: Key, choices: Choices, medium: str) -> None:
        self.key = key
        self.case = key.case
        self.choices = choices
        self.pick = choices.pick
        self.medium = medium
        self.features: dict[str, str] = {}
        self.values = key.values
        self.pens = {column.name: self._pen(column) for column in key.columns}
        self.truth = self._arranged(key.case.expected) if key.size > 1 else key.case.expected
        self.rows: list[dict[str, Value]] = [dict(row) for row in self.truth]
        # Paragraphs that open and close the whole answer, and sentences that follow the result.
        self.opening: list[str] = []
        self.closing: list[str] = []
        self.remarks: list[str] = []
        # A table's total row, and a column that is not in the key.
        self.total: dict[str, Decimal] = {}
        self.side_column: tuple[str, Column, list[Value]] | None = None
        # Said in place of the rows.
        self.spoken: Reply | None = None
        self.reason = key.case.refusal_reason
        # A fault switches these off where a further sentence could mend or blur it.
        self.takes_claim = self.takes_aside = medium not in ("key", "structured")
        self.takes_frame = True
        self.barred_claims: tuple[str, ...] = ()

    def _pen(self, column: Column) -> Pen:
        if column.is_numeric:
            return NumberPen(column, self.features, self.choices, self.medium)
        if column.is_period:
            return PeriodPen(column, self.features, self.choices, self.medium)
        kind = BooleanPen if column.unit is Unit.BOOLEAN else OptionPen if self.key.options else NamePen
        return kind(column, self.features, self.choices, self.medium)

    @property
    def is_searching(self) -> bool:
        """Search may go further than the fixed probes do."""
        return "search" in self.choices.recipe

    @property
    def has_sentences(self) -> bool:
        return bool(self.remarks or self.opening or self.closing)

    def _arranged(self, rows: Sequence[Row]) -> Sequence[Row]:
        if "row_order" not in self.key.forms or self.medium == "key":
            return rows
        if self.case.ordered:
            ties = self.key.remember("ties", lambda: _ties(self.key))
            if not ties or not self.pick("swap_tie", (False, True)):
                return rows
            at = self.pick("tie", ties)
            self.features["row_order"] = "ties_swapped"
            return [*rows[:at], rows[at + 1], rows[at], *rows[at + 2 :]]
        order = self.pick("row_order", ("as_key", "as_key", "as_key", "reversed", "rotated"))
        if order == "as_key":
            return rows
        self.features["row_order"] = "changed"
        cut = self.pick("rotation", range(1, len(rows))) if order == "rotated" else 0
        return [*rows[cut:], *rows[:cut]] if cut else rows[::-1]

    # Writing

    def write(self, column: Column, value: Value, *, in_grid: bool = False) -> str:
        """The value as this answer spells it."""
        if value is None:
            menu = _GRID_NULLS if in_grid and not column.is_key else _NULLS
            word = "NULL" if self.medium in RAW_MEDIA else self.pick("null", self.key.allowed(menu))
            self.features["null_form"] = "dash" if word in "—-" else word.lower()
            return word
        if type(value) is Verbatim:
            return value
        pen = self.pens[column.name]
        return pen.cell(value) if in_grid else pen.write(value)

    def name_of(self, row: Row) -> str:
        """The row's key cells, as a sentence would name them."""
        keys = self.key.keys
        if len(keys) == 1:
            return self.write(keys[0], row[keys[0].name])
        joint = " in " if len(keys) == 2 and keys[1].is_period and not keys[0].is_period else " / "
        return joint.join([self.write(column, row[column.name]) for column in keys])

    def subject(self, row: Row, column: Column) -> str:
        """What a sentence calls one cell: "the figure for EMEA"."""
        many = len(self.key.values) > 1
        noun = f"{column.label} figure" if column.is_numeric else column.label
        if not many:
            noun = "figure" if column.is_numeric and self.key.is_about_data else "answer"
        return f"the {noun} for {self.name_of(row)}" if self.key.keys else f"the {noun}"

    def header(self) -> list[str]:
        """The column titles of a table."""
        side = [self.side_column[0] + self.pens[self.side_column[1].name].heading] if self.side_column else []
        return [capital(c.label) + self.pens[c.name].heading for c in self.key.keys + self.values] + side

    def cells(self) -> list[list[str]]:
        """The rows of a table as text, to go under `header()`."""
        columns, write = self.key.keys + self.values, self.write
        in_grid = self.medium != "prose"
        grid = [[write(c, row[c.name], in_grid=in_grid) for c in columns] for row in self.rows]
        if self.side_column:
            for line, value in zip(grid, self.side_column[2], strict=True):
                line.append(write(self.side_column[1], value, in_grid=in_grid))
        if self.total:
            sums = [
                write(c, self.total[c.name], in_grid=True) if c.name in self.total else "" for c in columns
            ]
            grid.append(["Total", *sums[1:]] + [""] * bool(self.side_column))
        return grid

    # Editing

    def number_pen(self, column: Column) -> NumberPen:
        pen = self.pens[column.name]
        assert isinstance(pen, NumberPen)
        return pen

    def pick_row(self, rows: Sequence[int]) -> int:
        """The first, last or a middle one of these row indexes."""
        place = self.pick("place", ("first", "last", "middle")[: len(rows)])
        if place == "middle":
            return rows[self.pick("middle", range(1, len(rows) - 1))]
        return rows[0] if place == "first" else rows[-1]

    def blame(self, row: int, column: Column | None = None) -> None:
        """Record where the fault sits."""
        if self.key.size > 1:
            last = max(self.key.size, len(self.rows)) - 1
            self.features["fault_row"] = "first" if row == 0 else "last" if row >= last else "middle"
        if column is not None:
            self.features["fault_unit"] = column.unit.value
            if len(self.key.values) > 1 and not column.is_key:
                self.features["fault_column"] = "first" if column is self.key.values[0] else "later"

    def is_wrong(self, spot: Spot, value: Value) -> bool:
        """Whether `value`, as this answer would show it, is beyond dispute wrong for the cell."""
        if spot.truth is None or value is None:
            return False
        return self.pens[spot.column.name].is_wrong(spot.truth, value)

    def put(self, spot: Spot, value: Value) -> bool:
        """Assert `value` in the cell if that is provably wrong; say whether it was."""
        truth = spot.truth
        if isinstance(value, Decimal) and self.number_pen(spot.column).reading.mode == "exact":
            quantum = spot.column.quantum
            value = (value.quantize(quantum) if places_of(value) > places_of(quantum) else value) + 0
        if not self.is_wrong(spot, value):
            return False
        self.rows[spot.row][spot.column.name] = value
        self.blame(spot.row, spot.column)
        if isinstance(value, Decimal) and isinstance(truth, Decimal) and truth:
            error = abs(float(self.number_pen(spot.column).reading.value_shown(value) / truth) - 1)
            self.features["error_size"] = next((n for top, n in _ERROR_SIZES if error < top), "over 10%")
        return True

    def say(self, reply: Reply, *, framed: bool = True) -> bool:
        """Answer with this in place of the rows."""
        self.spoken = reply
        self.takes_claim = self.takes_aside = False
        self.takes_frame = framed
        return True


def _ties(key: Key) -> list[int]:
    """The rows that tie with the next one. Without values, no tie is known."""
    marks = [[row[column.name] for column in key.values] for row in key.case.expected]
    return [at for at in range(key.size - 1) if key.values and marks[at] == marks[at + 1]]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else text + "."


def listing(items: Sequence[str], last: str = "and") -> str:
    """A, B and C; with semicolons where an item holds a comma or an "and" of its own."""
    if len(items) == 1:
        return items[0]
    if any(", " in item or " and " in item for item in items):
        return f"{'; '.join(items[:-1])}; {last} {items[-1]}"
    return f"{', '.join(items[:-1])} {last} {items[-1]}"
