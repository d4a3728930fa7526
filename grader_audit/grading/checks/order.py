"""Checking a ranking: by the ranks the answer states, else by order of appearance."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import NamedTuple

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key, RowKey, row_label
from grader_audit.grading.mentions.tokens import Token, cues_of

_COMPARED_WITH = frozenset(
    ("after", "before", "than", "behind", "of", "from", "off", "over", "ahead of", "clear of")
)
_NEXT_ROW = frozenset(("followed by", "then", "ahead of", "behind", "while"))


class Place(NamedTuple):
    token: Token
    passage: Passage
    # The number of its list item or table row.
    rank: int | None


def ranked_values(key: Key) -> list[Decimal] | list[str] | None:
    """The column that the key is sorted by, if it shows one."""
    for column in key.columns:
        cells = [row[column.name] for row in key.rows.values()]
        values = [cell for cell in cells if isinstance(cell, Decimal)] or [
            str(cell) for cell in cells if cell and column.unit.is_period
        ]
        if len(values) == len(key.rows) and values in (sorted(values), sorted(values, reverse=True)):
            return values
    return None


def is_ascending(key: Key) -> bool:
    values = ranked_values(key)
    if values and values[0] != values[-1]:
        return values == sorted(values)
    return "ascending" in key.cues or (
        "descending" not in key.cues and bool(key.cues & {"low", "worst"}) and "high" not in key.cues
    )


def tiers(key: Key) -> dict[RowKey, int]:
    """Each row's place in the key, shared by rows that tie."""
    values = ranked_values(key)
    places: dict[object, int] = {}
    return {
        row: places.setdefault(values[index] if values else row, index) for index, row in enumerate(key.rows)
    }


def check_order(reading: Reading, findings: Findings, places: Mapping[RowKey, Place]) -> None:
    key = reading.key
    if len(places) < 2:
        return
    appearance = sorted(places, key=lambda row: places[row].token.start)
    first = places[appearance[0]]
    tier = tiers(key)
    stated = {row: rank for row in appearance if (rank := _stated_rank(places[row], reading))}
    if _runs_backwards(first, reading):
        is_numbered = list(stated.values()) == sorted(stated.values())
        appearance, stated = appearance[::-1], {} if is_numbered else stated
    # "X is the smallest" may put X last, but is too weak a sign to overrule a right order.
    ends = {
        row: len(places) for row in appearance if row not in stated and _is_called_last(places[row], reading)
    }
    # "B came second, behind A" names the leader last.
    leaders = [row for row in appearance if _is_ahead_of_subject(places[row])]
    orders = [
        _merged(appearance, stated | ends),
        _merged(appearance, stated),
        _merged([*leaders, *(r for r in appearance if r not in leaders)], stated),
    ]
    order = next((o for o in orders if all(tier[a] <= tier[b] for a, b in pairwise(o))), orders[1])
    wrong = next((row for row, after in pairwise(order) if tier[row] > tier[after]), None)
    expected, found = (" > ".join(map(row_label, rows[:8])) for rows in (list(key.rows), order))
    findings.add("order", wrong is None, "order", expected, places[wrong].token if wrong else None, found)


def _merged(appearance: list[RowKey], stated: dict[RowKey, int]) -> list[RowKey]:
    """Rows with a stated rank take it; the others fill the gaps as they come."""
    ranked = sorted(stated, key=stated.__getitem__)[::-1]
    others = [row for row in appearance if row not in stated][::-1]
    order: list[RowKey] = []
    while ranked or others:
        takes_ranked = ranked and (not others or stated[ranked[-1]] <= len(order) + 1)
        order.append((ranked if takes_ranked else others).pop())
    return order


def _runs_backwards(first: Place, reading: Reading) -> bool:
    before = [t for p in reading.document.passages if p.start <= first.token.start for t in p.tokens[:200]][
        -120:
    ]
    stated = next((t.cues for t in reversed(before) if t.cues & {"ascending", "descending"}), None)
    return stated is not None and ("ascending" in stated) != is_ascending(reading.key)


def _words_about(place: Place) -> list[Token]:
    before, after = around(place.token, place.passage)
    own = list(
        takewhile(lambda t: not (t.names or t.text in _NEXT_ROW or (t.rank and t.text.isdigit())), after)
    )
    # In "A edges out B for second place", second is A's.
    is_object = (
        before and before[-1].cues & {"better", "worse", "versus"} and any(t.text == "for" for t in own)
    )
    return [] if is_object else before + own


def _counts_from_the_end(words: list[Token], key: Key) -> bool:
    cues = cues_of(token for token in words if token.text != "top")
    return cues & {"high", "low"} == {"high" if is_ascending(key) else "low"}


def _stated_rank(place: Place, reading: Reading) -> int | None:
    if place.rank is not None or place.passage.block.kind == "table":
        return place.rank
    words = _words_about(place)
    own = [
        token
        for index, token in enumerate(words)
        if not any(t.text in _COMPARED_WITH for t in words[max(0, index - 2) : index])
    ]
    rank = next((token.rank for token in own if token.rank), None)
    if "last" in cues_of(words):
        return len(reading.key.rows)
    return len(reading.key.rows) + 1 - rank if rank and _counts_from_the_end(words, reading.key) else rank


def _is_called_last(place: Place, reading: Reading) -> bool:
    return place.passage.block.kind != "table" and _counts_from_the_end(_words_about(place), reading.key)


def _is_ahead_of_subject(place: Place) -> bool:
    before = around(place.token, place.passage)[0] if place.passage.block.kind != "table" else []
    return any("worse" in token.cues or token.text == "after" for token in before[-2:])
