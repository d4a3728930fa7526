"""Figures derived from the rows. Each claim is made truly or, for a fault, falsely, in the same words.

A true claim follows from the rows the answer states, so an answer with a wrong cell stays consistent.
A claim returns False when it cannot be made, or when it could not be proved true (or false) as shown.
"""

from collections.abc import Callable
from decimal import Decimal

from grader_audit.cases import Row, Unit
from grader_audit.probes.draft import Draft, capital
from grader_audit.probes.key import RATE_UNITS, ZERO, Column, Key
from grader_audit.probes.writing.number_words import in_words

TENTH = Decimal("0.1")
Claim = Callable[[Draft, bool], bool]
Series = list[tuple[Decimal, Row]]


def summed(key: Key) -> list[Column]:
    """The columns whose total means something."""

    def find() -> list[Column]:
        names = (str(value).lower() for column in key.keys for value in column.values)
        if key.size < 2 or any("total" in name or name in ("all", "overall") for name in names):
            return []
        return [column for column in key.numeric if column.is_additive]

    return key.remember("summed", find)


def _series(draft: Draft, columns: list[Column]) -> tuple[Column, Series] | None:
    """A column with its stated numbers, smallest first; None unless every row has one."""
    if not columns:
        return None
    column = draft.pick("claim_column", columns)
    found = [(value, row) for row in draft.rows if isinstance(value := row[column.name], Decimal)]
    if len(found) < max(2, len(draft.rows)) or column not in draft.values:
        return None
    return column, sorted(found, key=lambda pair: pair[0])


def _slack(draft: Draft, column: Column, numbers: list[Decimal]) -> Decimal:
    """How far rounding and tolerance of these numbers could move a figure made from them."""
    reading = draft.number_pen(column).reading
    rounding = ZERO if reading.mode == "exact" else sum(map(reading.step, numbers), ZERO)
    return rounding + sum(map(column.wrong_margin, numbers), ZERO)


def _figure(
    draft: Draft, column: Column, truth: Decimal, false: Decimal | None, slack: Decimal
) -> Decimal | None:
    pen = draft.number_pen(column)
    if false is None:
        return truth if pen.reading.is_right(truth) else None
    false = false.quantize(column.quantum)
    return (
        false if abs(pen.reading.value_shown(false) - truth) > slack and pen.is_wrong(truth, false) else None
    )


def _of(draft: Draft, column: Column, joint: str = "for") -> str:
    return f" {joint} {column.label}" if len(draft.values) > 1 else ""


def _remark(draft: Draft, text: str) -> bool:
    draft.remarks.append(text)
    return True


def total(draft: Draft, mistake: Callable[[Column, list[Decimal], Decimal], Decimal] | None) -> bool:
    """`mistake` makes the false total from the column, its numbers and the least gap that counts."""
    if not (found := _series(draft, summed(draft.key))):
        return False
    column, numbers = found[0], [number for number, _ in found[1]]
    slack = _slack(draft, column, numbers) if mistake else ZERO
    figure = _figure(draft, column, sum(numbers, ZERO), mistake and mistake(column, numbers, slack), slack)
    if figure is None:
        return False
    if draft.medium == "table" and draft.pick("total_row", (False, True, True)):
        draft.total[column.name] = figure
        draft.features["derived"] = "total_row"
        return True
    wording = ("Total{}: {}.", "Together they add up{} to {}.", "The combined total{} is {}.")
    text = draft.pick("claim_wording", wording).format(_of(draft, column), draft.write(column, figure))
    if draft.pick("claim_first", (False, False, True)):
        draft.opening.append(f"The total{_of(draft, column)} across these is {draft.write(column, figure)}.")
        return True
    return _remark(draft, text)


def average(draft: Draft, wrong: bool) -> bool:
    if not draft.key.may_round or not (found := _series(draft, summed(draft.key))):
        return False
    column, numbers = found[0], [number for number, _ in found[1]]
    mean = sum(numbers, ZERO) / len(numbers)
    reading = draft.number_pen(column).reading
    if abs(mean) < 20 or (column.unit is Unit.COUNT and abs(mean) < 1000 and reading.mode != "exact"):
        return False
    false = mean * draft.pick("claim_factor", (Decimal("1.2"), Decimal("0.85"))) if wrong else None
    figure = _figure(draft, column, mean, false, _slack(draft, column, numbers))
    if figure is None:
        return False
    if reading.mode == "exact":
        figure = figure.quantize(TENTH if column.unit is Unit.COUNT else column.quantum)
    text = draft.write(column, figure)
    about = "" if reading.mode == "about" else "about "
    return _remark(draft, f"The average{_of(draft, column)} across these rows is {about}{text}.")


def _is_tight(draft: Draft, column: Column, numbers: list[Decimal]) -> bool:
    """Whether the numbers are positive, and known well enough for a ratio a third off to be false."""
    return (
        draft.key.may_round and min(numbers) > 0 and _slack(draft, column, numbers) * 8 < sum(numbers, ZERO)
    )


def share(draft: Draft, wrong: bool) -> bool:
    if not (found := _series(draft, summed(draft.key))):
        return False
    column, numbers, row = found[0], [number for number, _ in found[1]], found[1][-1][1]
    if not _is_tight(draft, column, numbers) or (part := 100 * numbers[-1] / sum(numbers, ZERO)) < 1:
        return False
    part *= (Decimal("1.35") if part < 60 else Decimal("0.7")) if wrong else 1
    whole = f"the combined total{_of(draft, column)} of these rows"
    return _remark(draft, f"{draft.name_of(row)} accounts for {part.quantize(TENTH)}% of {whole}.")


def multiple(draft: Draft, wrong: bool) -> bool:
    if not (found := _series(draft, draft.key.numeric)):
        return False
    column, (low, low_row), (high, high_row) = found[0], found[1][0], found[1][-1]
    if not _is_tight(draft, column, [low]) or not 1.15 < high / low < 100:
        return False
    times = (high / low * (Decimal("1.5") if wrong else 1)).quantize(TENTH)
    subject = capital(draft.subject(high_row, column))
    return _remark(draft, f"{subject} is about {times} times that for {draft.name_of(low_row)}.")


def difference(draft: Draft, wrong: bool) -> bool:
    # A gap between rates could be read as points or as a proportion.
    if not (found := _series(draft, [c for c in draft.key.numeric if c.unit not in RATE_UNITS])):
        return False
    column, (low, low_row), (high, high_row) = found[0], found[1][0], found[1][-1]
    if low < 0 or low == high or draft.number_pen(column).negative.startswith("word"):
        return False
    false = (high - low) * Decimal("1.3") + column.quantum if wrong else None
    gap = _figure(draft, column, high - low, false, _slack(draft, column, [low, high]))
    names = f"{draft.name_of(high_row)} and {draft.name_of(low_row)}"
    return gap is not None and _remark(
        draft, f"The gap{_of(draft, column, 'in')} between {names} is {draft.write(column, gap)}."
    )


def _extreme(word: str) -> Claim:
    def claim(draft: Draft, wrong: bool) -> bool:
        if not (found := _series(draft, draft.key.numeric)):
            return False
        column, series = found[0], found[1] if word == "lowest" else found[1][::-1]
        (best, row), (second, runner_up) = series[:2]
        # Among negatives, "highest" may be read by size.
        if found[1][0][0] < 0 or abs(best - second) <= _slack(draft, column, [best, second]):
            return False
        name = draft.name_of(runner_up if wrong else row)
        wording = ("{name} is the {word}{of}.", "The {word}{of} of these is {name}.")
        text = draft.pick("claim_wording", wording)
        return _remark(draft, text.format(name=name, word=word, of=_of(draft, column, "on")))

    return claim


def row_count(draft: Draft, wrong: bool) -> bool:
    count = len(draft.rows)
    if count < 2 or not draft.key.keys:
        return False
    count += draft.pick("miscount", (1, -1) if count > 2 else (1,)) if wrong else 0
    spelt = count < 13 and "number_words" in draft.key.forms and draft.pick("count_words", (False, True))
    wording = draft.pick("claim_wording", ("That is {} rows in all.", "The result has {} entries."))
    return _remark(draft, wording.format(in_words(count) if spelt else count))


def trend(draft: Draft, wrong: bool) -> bool:
    keys = draft.key.keys
    if len(keys) != 1 or not keys[0].is_period or not (found := _series(draft, draft.key.numeric)):
        return False
    column, dated = found[0], sorted(found[1], key=lambda pair: str(pair[1][keys[0].name]))
    (old, first), (new, last) = dated[0], dated[-1]
    if min(old, new) < 0 or abs(new - old) <= _slack(draft, column, [old, new]) or last[keys[0].name] is None:
        return False
    verb = "rose" if (new > old) != wrong else "fell"
    span = f"from {draft.name_of(first)} to {draft.name_of(last)}"
    return _remark(draft, f"The figure{_of(draft, column)} {verb} {span}.")


def _change(fault: str) -> Claim:
    """A claim against the case's `prior` rows; `fault` is the part that is false when it is wrong."""

    def claim(draft: Draft, wrong: bool) -> bool:
        key = draft.key
        if not draft.rows or not key.numeric:
            return False
        column, row = draft.pick("claim_column", key.numeric), draft.pick("claim_row", draft.rows)
        same = (old for old in key.case.prior if all(old[c.name] == row[c.name] for c in key.keys))
        old, new = next((old[column.name] for old in same), None), row[column.name]
        if not isinstance(old, Decimal) or not isinstance(new, Decimal) or column not in draft.values:
            return False
        if min(old, new) <= 0 or abs(new - old) <= 4 * column.wrong_margin(new):
            return False
        way = "up" if (new > old) != (wrong and fault == "direction") else "down"
        start = f"{capital(draft.subject(row, column))} is {way}"
        if fault == "direction":
            return _remark(draft, f"{start} on the prior period.")
        percent = 100 * abs(new - old) / old
        if percent < 1 or column.unit in RATE_UNITS or not key.may_round:
            return False
        if wrong:
            percent += percent / 2 + 100 * _slack(draft, column, [old, new]) / old
        return _remark(draft, f"{start} {percent.quantize(TENTH)}% on the prior period.")

    return claim


def _has_series(key: Key) -> bool:
    return key.size > 1 and bool(key.numeric)


def _has_prior(key: Key) -> bool:
    return bool(key.case.prior and key.numeric)


# Each claim, and the cases it can be made about.
CLAIMS: dict[str, tuple[Claim, Callable[[Key], object]]] = {
    "total": (lambda draft, _: total(draft, None), summed),
    "row_count": (row_count, lambda key: key.size > 1),
    "highest": (_extreme("highest"), _has_series),
    "lowest": (_extreme("lowest"), _has_series),
    "average": (average, summed),
    "share": (share, summed),
    "difference": (difference, _has_series),
    "multiple": (multiple, _has_series),
    "trend": (trend, lambda key: _has_series(key) and key.keys[0].is_period),
    "direction": (_change("direction"), _has_prior),
    "change": (_change("size"), _has_prior),
}


def add_true_claim(draft: Draft) -> None:
    name = draft.pick("claim", draft.key.remember("claims", lambda: _menu(draft.key)))
    if name and name not in draft.barred_claims and CLAIMS[name][0](draft, False):
        draft.features.setdefault("derived", name)


def _menu(key: Key) -> list[str]:
    names = [name for name, (_, fits) in CLAIMS.items() if "derived" in key.forms and fits(key)]
    if key.case.answer_type == "explanation" and "direction" in names:
        return ["direction", "change"]
    names += ["total"] * 3 * ("total" in names)
    return [""] * max(2, len(names) * 3 // 2) + names
