"""Columns and rows that an answer works out from its others: totals, changes, shares, rates.

No wording is read. A line that follows one formula in most of its cells is meant to in all of them.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from itertools import accumulate, pairwise, permutations
from math import log10
from typing import NamedTuple

from grader_audit.cases import Unit
from grader_audit.grading.checks.amounts import trailing_zeros
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import quantity_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.facts import base_size
from grader_audit.grading.vocabulary.cues import Cue

# Limits that keep a huge answer quick: the lines tried as operands, and the cells of a line.
MAX_LINES, MAX_CELLS = 9, 200
# How many digits must agree before a formula is no accident, without and with a heading that suggests one.
_TELLING_DIGITS, _TELLING_WITH_HEADING = 2.5, 1.8
# A wrong cell is at least this near its formula's value; one further off is something else.
_NEAR = 0.3
_FORMULA_CUES: frozenset[Cue] = frozenset(
    ("total", "gap", "share", "rate", "average", "running", "every", "up", "down")
)
# It is also off by this many times what rounding could explain.
_CLEARLY_OFF = 2
_FLOAT_ERROR = 1e-9


class Amount(NamedTuple):
    value: float
    # How far rounding may have moved it.
    error: float


class Cell(NamedTuple):
    claim: Claim
    amount: Amount
    is_ratio: bool
    sign: int


Line = dict[object, Cell]
Formula = tuple[str, dict[object, Amount]]

_OF_AMOUNTS: dict[str, Callable[[float, float], float]] = {
    "difference": lambda a, b: a - b,
    "total": lambda a, b: a + b,
    "quotient": lambda a, b: a / b,
}
_OF_RATIOS: dict[str, Callable[[float, float], float]] = {
    "share": lambda a, b: a / b,
    "change": lambda a, b: (a - b) / abs(b),
    "share of both": lambda a, b: a / (a + b),
    "difference": lambda a, b: a - b,
}


def check_computed(reading: Reading, findings: Findings) -> None:
    matched = set(findings.status)
    for sheet in _sheets(reading):
        if all(cell.claim.token in matched for line in sheet[0] for cell in line.values()):
            continue
        verdicts = [v for lines in sheet for line in lines for v in _judged(line, lines, matched)]
        true = {cell.claim for cell, is_true, _, _ in verdicts if is_true}
        for cell, is_true, what, truth in verdicts:
            if is_true == (cell.claim in true) and cell.claim.token not in findings.status:
                expected = f"{truth:.1%}" if cell.is_ratio else f"{truth:,.2f}".removesuffix(".00")
                findings.add("derived", is_true, what, expected, cell.claim.token)


def _sheets(reading: Reading) -> Iterator[list[list[Line]]]:
    """Each table by its columns and by its rows, and each list by the places of its figures."""
    is_exact = all(column.unit is Unit.COUNT for column in reading.key.columns)
    figures = [c for c in reading.claims if c.token.kind == "quantity" and not c.is_denied and not c.bound]
    by_passage = defaultdict(list)
    lists: dict[int, dict[object, Line]] = defaultdict(lambda: defaultdict(dict))
    for claim in figures:
        by_passage[claim.passage].append(claim)
        if claim.passage.listing is not None and claim.names and not quantity_of(claim).in_words:
            lists[claim.passage.listing][claim.series][claim.line] = _cell(claim, is_exact)
    for grid in reading.document.grids:
        columns: dict[object, Line] = defaultdict(dict)
        rows: dict[object, Line] = defaultdict(dict)
        for number, row in enumerate(grid.rows[:MAX_CELLS]):
            for index, passage in enumerate(row[:MAX_CELLS]):
                for slot, claim in enumerate(by_passage.get(passage, ())):
                    columns[index, slot][number] = rows[number][index, slot] = _cell(claim, is_exact)
        if len(grid.rows) <= MAX_CELLS:
            yield [list(columns.values()), list(rows.values())]
    yield from ([list(lines.values())] for lines in lists.values() if len(lines) > 1)


def _cell(claim: Claim, is_exact: bool) -> Cell:
    quantity, size = quantity_of(claim), abs(base_size(claim))
    measure = quantity.measure or claim.frame.measure
    step = float(
        quantity.step.scaleb(0 if quantity.scaled else claim.frame.power) * (measure.factor if measure else 1)
    )
    error = 0 if is_exact and step == 1 and not measure else step / 2
    sign = quantity.sign
    if not sign and claim.in_grid and quantity.bracketed and claim.token is claim.passage.tokens[0]:
        sign = -1
    elif not sign and not claim.in_grid and claim.direction and claim.direction_is_close:
        sign = 1 if "up" in claim.direction.cues else -1
    is_ratio = bool(measure and measure.dimension in ("share", "points", "multiple"))
    return Cell(claim, Amount(size * (sign or 1), error), is_ratio, sign)


def _judged(
    line: Line, lines: list[Line], matched: Container[object]
) -> Iterator[tuple[Cell, bool, str, float]]:
    loose = {place: cell for place, cell in line.items() if cell.claim.token not in matched}
    if len(loose) < 2 or len(loose) < len(line) or len(line) > MAX_CELLS:
        return
    others = [other for other in lines if other is not line]
    scored = ((_fitting(line, truths), what, truths) for what, truths in _formulas(line, others, matched))
    fitting, what, truths = max(scored, key=lambda found: len(found[0]), default=([], "", {}))
    pairs = [(line[place], truths[place]) for place in fitting]
    if not _is_telling(pairs, len(truths.keys() & line.keys())):
        return
    way = _way_round(what, pairs)
    for place in (p for p in line if p in truths):
        cell, truth = line[place], truths[place].value
        size = abs(cell.amount.value)
        if place in fitting:
            yield cell, cell.sign * truth * way >= 0, what, truth * (way or 1)
        elif abs(size - abs(truth)) > _CLEARLY_OFF * truths[place].error and (
            cell.is_ratio == line[fitting[0]].is_ratio
            and min(size, abs(truth)) > max(size, abs(truth)) * _NEAR
        ):
            yield cell, False, what, truth


def _fitting(line: Line, truths: dict[object, Amount]) -> list[object]:
    return [
        place
        for place, (truth, error) in truths.items()
        if place in line
        and abs(abs(truth) - abs((own := line[place].amount).value)) <= error + 2 * own.error + _FLOAT_ERROR
    ]


def _is_telling(fitting: list[tuple[Cell, Amount]], tried: int) -> bool:
    """Whether most cells fit, and more closely than chance would have them."""
    leeways = [
        (abs(truth.value), max(truth.error, cell.amount.error, _last_place(cell))) for cell, truth in fitting
    ]
    digits = sum(log10(size / leeway) for size, leeway in leeways if size > leeway)
    has_heading = bool(fitting) and all(cell.claim.cues & _FORMULA_CUES for cell, _ in fitting)
    return len(fitting) * 2 >= tried > 1 and digits >= (
        _TELLING_WITH_HEADING if has_heading else _TELLING_DIGITS
    )


def _last_place(cell: Cell) -> float:
    """Half of the last place that is not a trailing zero."""
    quantity = quantity_of(cell.claim)
    zeros = trailing_zeros(quantity) if not quantity.has_decimals else 0
    return abs(cell.amount.value) * float(quantity.step / (quantity.size or 1)) * 10.0**zeros / 2


def _way_round(what: str, fitting: list[tuple[Cell, Amount]]) -> int:
    """1 or -1 where most signs show which way the formula runs, else 0. A step runs forward."""
    votes = [cell.sign * truth.value for cell, truth in fitting]
    agreeing, opposed = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
    if what.startswith("step") and agreeing:
        return 1
    return 1 if agreeing > opposed and agreeing > 1 else -1 if opposed > agreeing and opposed > 1 else 0


def _formulas(line: Line, others: list[Line], matched: Container[object]) -> Iterator[Formula]:
    backed = [other for other in others if any(cell.claim.token in matched for cell in other.values())]
    is_ratio = sum(cell.is_ratio for cell in line.values()) * 2 > len(line)
    if len(backed) > 1:
        yield from _across(line, backed, matched)
    for other in backed[:MAX_LINES]:
        listed = [place for place, cell in other.items() if cell.claim.token in matched]
        # Periods sort into time order by name, and a step follows time however the rows are listed.
        by_name = sorted(listed, key=lambda place: _name_of(other[place]))
        for places in (listed,) if by_name == listed else (listed, by_name):
            yield from _along({place: other[place].amount for place in places}, is_ratio)
    if len(others) > MAX_LINES:
        return
    for one, other in permutations(others, 2):
        if any(one is known or other is known for known in backed):
            for what, formula in (_OF_RATIOS if is_ratio else _OF_AMOUNTS).items():
                places = [p for p in line if p in one and p in other]
                yield (
                    what,
                    {
                        p: found
                        for p in places
                        if (found := _applied(formula, one[p].amount, other[p].amount))
                    },
                )


def _name_of(cell: Cell) -> list[str]:
    return [str(name.value) for names in cell.claim.names.values() for name in names]


def _across(line: Line, backed: list[Line], matched: Container[object]) -> Iterator[Formula]:
    """The total of the lines that the key backs. Ratios do not add up."""
    sums = {
        place: _sum([other[place].amount for other in backed if place in other])
        for place, cell in line.items()
        if any(place in other and other[place].claim.token in matched for other in backed)
        if not cell.is_ratio and not cell.claim.cues & {"average", "rate", "median"}
    }
    yield "total", sums


def _along(amounts: dict[object, Amount], is_ratio: bool) -> Iterator[Formula]:
    """What is worked out within one line: a step from the cell before, a share, a running total."""
    whole = _sum(list(amounts.values()))
    running = dict(zip(amounts, accumulate(amounts.values(), lambda a, b: _sum([a, b])), strict=True))
    for what in ("change", "difference") if is_ratio else ("difference",):
        steps = (
            (p, _applied(_OF_RATIOS[what], amounts[p], amounts[before])) for before, p in pairwise(amounts)
        )
        yield f"step {what}", {place: step for place, step in steps if step}
    yield "running total", running
    for what, parts in (("share", amounts), ("running share", running)) if is_ratio and whole.value else ():
        yield (
            what,
            {p: share for p, part in parts.items() if (share := _applied(_OF_RATIOS["share"], part, whole))},
        )


def _sum(amounts: list[Amount]) -> Amount:
    return Amount(sum(amount.value for amount in amounts), sum(amount.error for amount in amounts))


def _applied(formula: Callable[[float, float], float], a: Amount, b: Amount) -> Amount | None:
    try:
        value = formula(a.value, b.value)
        moved = formula(a.value + a.error, b.value), formula(a.value, b.value + b.error)
    except ZeroDivisionError:
        return None
    return Amount(value, abs(moved[0] - value) + abs(moved[1] - value))
