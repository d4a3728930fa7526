"""Results as sentences and lists."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, pairwise

from grader_audit.cases import Row, Unit
from grader_audit.probes.draft import Draft, capital, listing, sentence
from grader_audit.probes.key import Column, Key
from grader_audit.probes.registry import layout

_NOTHING = (
    ("none", ""),
    ("None.", "synonyms"),
    ("No rows.", "synonyms"),
    ("There are none.", "prose"),
    ("Nothing matches: the query returned no rows.", "prose"),
    ("I checked, and there aren't any.", "prose"),
    ("The result is empty (0 rows).", "prose"),
    ("No matching records were found.", "prose"),
)
_NUMBER = ("The answer is {}", "That comes to {}", "I get {}", "It works out to {}")
_COUNTED = ("There were {} {}", "I count {} {}", "The data shows {} {}")
_OTHER = ("The answer is {}", "It is {}", "That would be {}")
_YES_NO = ("The answer is {}", "Short answer: {}", "{}, going by what I can see")


def nothing(draft: Draft) -> str:
    """How prose says that there are no rows."""
    return draft.pick("nothing", draft.key.offer("nothing", _NOTHING))


def _is_result(key: Key) -> bool:
    """An explanation is never a bare result."""
    return key.case.has_key and (key.case.answer_type != "explanation" or "prose" not in key.forms)


def _is_table(key: Key) -> bool:
    return bool(key.keys)


def _values(draft: Draft, row: Row) -> str:
    """The row's values, each with its column's name where there are several."""
    if len(draft.key.values) == 1 and draft.values:
        return draft.write(draft.values[0], row[draft.values[0].name])
    return ", ".join([f"{c.label} {draft.write(c, row[c.name])}" for c in draft.values])


def _lines(draft: Draft, joint: str = ": ", mark: str = "") -> list[str]:
    if not draft.key.keys:
        row = draft.rows[0]
        return [f"{mark}{capital(c.label)}{mark}{joint}{draft.write(c, row[c.name])}" for c in draft.values]
    if not draft.values:
        return [draft.name_of(row) for row in draft.rows]
    return [f"{mark}{draft.name_of(row)}{mark}{joint}{_values(draft, row)}" for row in draft.rows]


@layout("bare", "prose", "", lambda key: _is_result(key) and (key.forms or key.profile.rounding))
def bare(draft: Draft) -> str:
    if draft.key.is_single:
        return _values(draft, draft.rows[0])
    return "\n".join(_lines(draft))


def _key_reads_rightly(key: Key) -> bool:
    """The key as stored says neither its units nor its columns, which only an exact grader can do without."""
    clear = len(key.values) < 2 and not key.asked_power and not any(c.needs_unit for c in key.columns)
    return _is_result(key) and (clear or key.case.typed_target is not None or not key.forms)


@layout("as_key", "key", "", _key_reads_rightly)
def as_key(draft: Draft) -> str:
    case = draft.case
    if draft.rows == list(case.expected) and draft.values is draft.key.values:
        return case.target
    columns = tuple(column.name for column in draft.values)
    return replace(case, expected=tuple(draft.rows), value_columns=columns, typed_target=None).target


def _one_value(draft: Draft, column: Column, mark: str = "") -> str:
    value = draft.rows[0][column.name]
    text = f"{mark}{draft.write(column, value)}{mark}"
    if isinstance(value, bool):
        return sentence(capital(draft.pick("wording", _YES_NO).format(text)))
    if not column.is_numeric or value is None:
        return sentence(draft.pick("wording", _OTHER[: 1 if value is None else 3]).format(text))
    if moved := re.fullmatch(r"an? (in|de)crease of (.*)", text):
        return f"It {'rose' if moved[1] == 'in' else 'fell'} by {moved[2]}."
    if (
        column.unit is Unit.COUNT
        and re.fullmatch(r"[a-z]+[^s]s", column.label)
        and draft.pick("noun", (0, 1))
    ):
        if value == 0 and "synonyms" in draft.key.forms and draft.pick("zero", (False, True)):
            draft.features["zero_form"] = "none"
            return draft.pick("wording", ("None.", f"There were no {column.label}."))
        if value != 1:
            return sentence(draft.pick("wording", _COUNTED).format(text, column.label))
    return sentence(draft.pick("wording", _NUMBER).format(text))


@layout("sentence", "prose", "prose")
def in_a_sentence(draft: Draft) -> str:
    if draft.key.is_single:
        return _one_value(draft, draft.values[0])
    if not draft.key.keys:
        parts = [f"the {c.label} is {draft.write(c, draft.rows[0][c.name])}" for c in draft.values]
        return sentence(capital(listing(parts)))
    items = _lines(draft, draft.pick("joint", (" with ", " at ")[: 2 if len(draft.key.values) == 1 else 1]))
    if draft.case.ordered and len(items) > 1:
        return sentence(f"First is {items[0]}, followed by {listing(items[1:], 'and then')}")
    return sentence(draft.pick("wording", ("The result is ", "I found ", "We have ")) + listing(items))


@layout("labelled", "prose", "prose", lambda key: key.case.has_key and not key.keys)
def labelled(draft: Draft) -> str:
    label = draft.pick("wording", ("", "Answer", "Final answer")) if draft.key.is_single else ""
    return f"{label}: {_values(draft, draft.rows[0])}" if label else "\n".join(_lines(draft))


@layout("emphasised", "prose", "markup")
def emphasised(draft: Draft) -> str:
    mark = draft.pick("mark", ("**", "**", "*", "`"))
    if draft.key.is_single:
        return _one_value(draft, draft.values[0], mark)
    if not draft.values:
        return "\n".join([f"• {mark}{name}{mark}" for name in _lines(draft)])
    return "\n".join(["• " + line for line in _lines(draft, mark=mark)])


@layout("bullets", "prose", "lists")
def bullets(draft: Draft) -> str:
    bullet = draft.pick("bullet", ("- ", "* ", "• "))
    return "\n".join(
        [bullet + line for line in _lines(draft, draft.pick("joint", (": ", ": ", " — ", " = ")))]
    )


@layout("numbered", "prose", "lists", _is_table)
def numbered(draft: Draft) -> str:
    mark = draft.pick("bullet", ("{}. {}", "{}) {}"))
    lines = _lines(draft, draft.pick("joint", (": ", " — ")))
    return "\n".join([mark.format(rank, line) for rank, line in enumerate(lines, 1)])


@layout("paragraph", "prose", "prose", lambda key: key.keys and key.values)
def paragraph(draft: Draft) -> str:
    wording = ("{} came in at {}", "For {}, it is {}", "{} shows {}")
    if len(draft.key.values) > 1:
        wording = ("{} has {}", "For {}, I get {}", "{} shows {}")
    start = draft.pick("wording", (0, 1, 2))
    said = [
        sentence(wording[(start + at) % 3].format(draft.name_of(row), _values(draft, row)))
        for at, row in enumerate(draft.rows)
    ]
    return ("In rank order: " if draft.case.ordered else "") + " ".join(said)


def _has_one_value(key: Key) -> bool:
    return key.size > 1 and len(key.values) == 1


@layout("parenthetical", "prose", "prose", lambda key: _has_one_value(key) and not key.values[0].has_negative)
def parenthetical(draft: Draft) -> str:
    items = [f"{draft.name_of(row)} ({_values(draft, row)})" for row in draft.rows]
    return sentence(("In order, they are " if draft.case.ordered else "They are ") + listing(items))


@layout("value_first", "prose", "prose", lambda key: _has_one_value(key) and key.numeric)
def value_first(draft: Draft) -> str:
    items = [f"{_values(draft, row)} for {draft.name_of(row)}" for row in draft.rows]
    return sentence(("In order, I get " if draft.case.ordered else "I get ") + listing(items))


@layout("respectively", "prose", "prose", lambda key: _has_one_value(key) and key.size < 5)
def respectively(draft: Draft) -> str | None:
    if len(draft.rows) < 2:
        return None
    names = listing([draft.name_of(row) for row in draft.rows])
    return f"{names} come in at {listing([_values(draft, row) for row in draft.rows])}, respectively."


@layout("nested", "prose", "lists", lambda key: len(key.keys) == 2 and key.values and not key.case.ordered)
def nested(draft: Draft) -> str:
    outer, inner = draft.key.keys
    groups: dict[str, list[str]] = {}
    for row in draft.rows:
        line = f"  - {draft.write(inner, row[inner.name])}: {_values(draft, row)}"
        groups.setdefault(draft.write(outer, row[outer.name]), []).append(line)
    return "\n".join(f"- {name}\n" + "\n".join(lines) for name, lines in groups.items())


def _is_ranking(key: Key) -> bool:
    return key.case.ordered and key.size > 1 and "row_order" in key.forms


@layout("countdown", "prose", "lists", _is_ranking)
def countdown(draft: Draft) -> str:
    return "\n".join([f"Rank {rank}: {line}" for rank, line in enumerate(_lines(draft, " — "), 1)][::-1])


def _direction(key: Key) -> int:
    """1 if the ranking's only column rises, -1 if it falls, else 0."""
    if not _is_ranking(key) or len(key.values) != 1 or len(key.values[0].numbers) < key.size:
        return 0
    steps = [rises for rises, _ in groupby(a < b for a, b in pairwise(key.values[0].numbers))]
    return 0 if len(steps) > 1 or key.values[0].has_negative else 1 if steps[0] else -1


@layout("reverse_order", "prose", "prose", _direction)
def reverse_order(draft: Draft) -> str:
    way = "lowest to highest" if _direction(draft.key) < 0 else "highest to lowest"
    return sentence(f"From {way}: {listing(_lines(draft, ' at ')[::-1])}")


def _can_be_summed(key: Key) -> bool:
    return (
        key.is_single and bool(key.numeric) and key.numeric[0].is_additive and key.numeric[0].numbers[0] > 3
    )


@layout("arithmetic", "prose", "derived", _can_be_summed)
def arithmetic(draft: Draft) -> str:
    column = draft.values[0]
    value, reading = draft.rows[0][column.name], draft.number_pen(column).reading
    if not isinstance(value, Decimal) or value < 3 or reading.mode != "exact":
        return _one_value(draft, column)
    part = (value * draft.pick("part", (62, 37, 81)) / 100).quantize(column.quantum)
    first, second, whole = (draft.write(column, number) for number in (part, value - part, value))
    return f"Adding the two parts gives {first} + {second} = {whole}."
