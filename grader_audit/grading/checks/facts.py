"""The numbers that follow from the key: what a name stands for, sums, and the answer's own extra columns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, product

from grader_audit.grading.checks.cells import rows_of
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token

# More names than this in one sentence is a listing, not a comparison.
MAX_NAMED = 12


@dataclass(slots=True, eq=False)
class Series:
    """One number a row, in base units (dollars, seconds, wholes). `column` is None for a column the answer added."""

    values: dict[RowKey, float]
    dimension: str | None
    column: Column | None

    @property
    def total(self) -> float:
        return sum(self.values.values())

    def ends(self) -> list[float]:
        """The sums of the largest few, and of the smallest few."""
        ranked = sorted(self.values.values())
        return [*accumulate(ranked[:10]), *accumulate(ranked[:-11:-1])]


def key_series(key: Key) -> list[Series]:
    found = []
    for column in key.columns:
        factor = column.measure.factor if column.measure else 1
        values = {row: float(v * factor) for row, cells in key.rows.items() if isinstance(v := cells[column.name], Decimal)}
        if values:
            found.append(Series(values, column.measure.dimension if column.measure else None, column))
    return found


def shown_series(reading: Reading) -> list[Series]:
    """The answer's own columns, as displayed. Figures worked out from these are context, not errors."""
    found: dict[object, dict[RowKey, float]] = defaultdict(dict)
    dimensions = {}
    for claim in reading.claims:
        quantity = claim.token.quantity
        if quantity and claim.token.kind == "quantity" and claim.names:
            measure = quantity.measure or claim.frame.measure
            size = quantity.size.scaleb(0 if quantity.scaled else claim.frame.power) * (measure.factor if measure else 1)
            for row in rows_of(claim.names, reading.key)[:1]:
                found[claim.series].setdefault(row, float(size) * (quantity.sign or 1))
                dimensions[claim.series] = measure.dimension if measure else None
    return [Series(values, dimensions[series], None) for series, values in found.items() if len(values) > 1][:12]


def named_in(tokens: Sequence[Token], key: Key) -> dict[str, list[Name]]:
    names: dict[str, dict[Name, None]] = defaultdict(dict)
    for token in tokens:
        for name in token.names:
            if name.column in key.key_columns:
                names[name.column][name] = None
    return {column: list(found)[:MAX_NAMED] for column, found in names.items()}


def names_about(passage: Passage, key: Key) -> dict[str, list[Name]]:
    """The names in a sentence, and those of the sentence before where this one leans on it."""
    own = named_in(passage.tokens[:200], key)
    if passage.previous and (not own or "pronoun" in passage.cues):
        return named_in(passage.tokens[:200] + passage.previous.tokens[:200], key)
    return own


def selected(series: Series, names: Mapping[str, Sequence[Name]], key: Key) -> list[float]:
    """The values of the rows that have one of the given names in each given column."""
    wanted = [{name.value for name in names[column]} if column in names else None for column in key.key_columns]
    if all(part is not None and len(part) == 1 for part in wanted):
        row = tuple(next(iter(part or ())) for part in wanted)
        return [series.values[row]] if row in series.values else []
    return [value for row, value in series.values.items() if all(p is None or cell in p for cell, p in zip(row, wanted, strict=True))]


def sums(series: Series, names: Mapping[str, Sequence[Name]], key: Key) -> Iterator[float]:
    """What the names can stand for: each alone, neighbours together, all together, and with a column left open."""
    options = []
    for column in key.key_columns:
        own = list(names.get(column, ()))
        groups = [own[start:end] for start in range(len(own)) for end in range(start + 1, len(own) + 1) if end - start < 4 or end - start == len(own)]
        options.append([*groups, None])
    for choice in product(*options):
        picked = {column: group for column, group in zip(key.key_columns, choice, strict=True) if group}
        if picked and (values := selected(series, picked, key)):
            yield sum(values)
