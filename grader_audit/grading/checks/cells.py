"""Checking a table answer cell by cell: each value is asserted, for the right row and column, and only once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.absence import says_nothing_of
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.hedges import hedged_rival, second_guess
from grader_audit.grading.checks.relevance import EXTREMES, doubts, noun_agreement, owners, weight
from grader_audit.grading.checks.values import Agreement, agreement, closeness, fit, shown
from grader_audit.grading.checks.workings import looks_mistyped
from grader_audit.grading.claims.claim import COMPARING, Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key, RowKey, row_label
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary.cues import Cue

MARGIN = 2.0
MAX_STRAYS = 12
_ELSEWHERE: frozenset[Flag] = frozenset(
    ("other_period", "earlier", "apart", "aside", "benchmark", "descriptor", "contrast", "statistic", "bound")
)
Mentions = Mapping[Value, list[tuple[Token, Passage]]]
# Words that make a figure a comparison or a summary, not a cell.
DERIVING: frozenset[Cue] = frozenset(("gap", "more", "less", "rest", "share", "running"))


class Entry(NamedTuple):
    claim: Claim
    verdict: Agreement


@dataclass(slots=True)
class Cells:
    """What the answer says of each cell, and which of its series are the key's columns."""

    entries: dict[tuple[RowKey, Column], list[Entry]] = field(default_factory=lambda: defaultdict(list))
    matches: Counter[tuple[object, Column]] = field(default_factory=Counter)
    sizes: Counter[tuple[object, Column]] = field(default_factory=Counter)
    # The claim that first gives each row, and all the claims that give a cell rightly.
    placed: dict[RowKey, Claim] = field(default_factory=dict)
    supporters: list[Claim] = field(default_factory=list)

    def is_result(self, claim: Claim, column: Column) -> bool:
        """Whether the claim stands in a series that mostly repeats this column of the key."""
        matches = self.matches[claim.series, column]
        return matches > 0 and matches * 2 >= self.sizes[claim.series, column]


def rows_of(names: Mapping[str, list[Name]], key: Key) -> list[RowKey]:
    """The rows that the names pick out, in or out of the key; none unless every key column is settled."""
    parts = []
    for index, column in enumerate(key.key_columns):
        if column in names:
            parts.append([name.value for name in names[column]])
        elif names and len(only := {row[index] for row in key.rows}) == 1:
            parts.append(list(only))
        else:
            return []
    return list(product(*parts))


def check_cells(reading: Reading, findings: Findings) -> Cells:
    key = reading.key
    cells = Cells()
    for claim in reading.claims:
        if (claim.names or "each" in claim.passage.cues) and not claim.is_denied:
            for row, column, verdict in _readings(claim, reading):
                cells.entries[row, column].append(Entry(claim, verdict))
                cells.sizes[claim.series, column] += 1
                cells.matches[claim.series, column] += verdict == "match"
    mentions = _mentions(reading)
    _adopt_strays(cells, mentions, reading)
    for row, values in key.rows.items():
        for column in key.columns:
            _check_cell(row, column, values[column.name], cells, mentions, reading, findings)
    if guess := second_guess(cells.supporters, reading):
        findings.add("commitment", False, "value", "one figure", guess.token)
    return cells


def _adopt_strays(cells: Cells, mentions: Mentions, reading: Reading) -> None:
    """A second reading, for a cell that the first left with no figure at all.

    Sentences have more shapes than the binder knows. A right figure that no other row claims, in the sentence that
    names the row, is taken as the row's.
    """
    key = reading.key
    empty = [
        (row, column) for row in key.rows for column in key.columns if not cells.entries.get((row, column))
    ]
    taken = {
        entry.claim
        for entries in cells.entries.values()
        for entry in entries
        if entry.verdict == "match"
        or cells.is_result(entry.claim, key.columns[0])
        and entry.claim.is_beside_name
    }
    for row, column in empty[:MAX_STRAYS]:
        expected = key.rows[row][column.name]
        for token, passage in (
            [mention for part in row for mention in mentions.get(part, ())[:5]] if expected else ()
        ):
            nearby = {
                name.value
                for p in (passage, passage.previous, *passage.above)
                if p
                for t in p.tokens[:200]
                for name in t.names
            }
            strays = [
                c
                for c in reading.in_passage(passage)
                if c not in taken and not c.is_denied and not c.flags & _ELSEWHERE and fit(c, column, key)
            ]
            stray = next((c for c in strays if agreement(c, column, expected, reading) == "match"), None)
            if stray and nearby.issuperset(row) and column in owners(stray, reading):
                stray.name_token = token
                for entries in cells.entries.values():
                    entries[:] = [entry for entry in entries if entry.claim is not stray]
                cells.entries[row, column].append(Entry(stray, "match"))
                taken.add(stray)
                break


def _readings(claim: Claim, reading: Reading) -> Iterator[tuple[RowKey, Column, Agreement]]:
    key = reading.key
    rows = [row for row in rows_of(claim.names, key) if row in key.rows]
    columns = owners(claim, reading) if claim.token.kind not in ("word", "mark") else key.columns

    def verdicts(row: RowKey) -> dict[Column, Agreement]:
        return {column: _verdict(claim, column, key.rows[row][column.name], reading) for column in columns}

    if not rows and len(key.columns) > 1 and "each" in claim.passage.cues and not claim.names:
        rows = [row for row in list(key.rows)[:100] if "match" in verdicts(row).values()]
    found = {row: verdicts(row) for row in rows}
    is_right = [("match" in by_column.values()) for by_column in found.values()]
    if claim.subject and not any(is_right):
        others = {row: verdicts(row) for row in rows_of(claim.names | claim.subject, key) if row in key.rows}
        if any("match" in by_column.values() for by_column in others.values()):
            found = others
    elif len(rows) > 1 and "each" not in claim.passage.cues and not all(is_right):
        # Without "each", a figure for several names is their sum, or belongs to the nearest alone.
        nearest = rows[-1] if claim.name_token and claim.name_token.start < claim.token.start else rows[0]
        found = (
            {nearest: found[nearest]}
            if "match" in found[nearest].values() and "total" not in claim.cues
            else {}
        )
    for row, by_column in found.items():
        matched = [column for column, verdict in by_column.items() if verdict == "match"]
        for column in matched or by_column:
            yield row, column, by_column[column]


def _verdict(claim: Claim, column: Column, expected: Value, reading: Reading) -> Agreement:
    token = claim.token
    if token.kind in ("word", "mark") and not (column.unit is Unit.BOOLEAN and token.cues & {"yes", "no"}):
        is_right = expected is None and not token.cues & {"yes"} or (expected == 0 and "none" in token.cues)
        return "match" if is_right else "differs"
    return agreement(claim, column, expected, reading)


def _mentions(reading: Reading) -> dict[Value, list[tuple[Token, Passage]]]:
    found: dict[Value, list[tuple[Token, Passage]]] = defaultdict(list)
    for passage in reading.document.passages:
        for token in passage.tokens:
            for name in token.names:
                found[name.value].append((token, passage))
    return found


def _check_cell(
    row: RowKey,
    column: Column,
    expected: Value,
    cells: Cells,
    mentions: Mentions,
    reading: Reading,
    findings: Findings,
) -> None:
    what, wanted = f"{column.name} of {row_label(row)}", shown(expected, column, reading.key)
    entries = cells.entries.get((row, column), [])
    latest = max(
        (e.claim.revision for e in entries if e.verdict == "match" or _is_plain(e.claim, column, reading)),
        default=0,
    )
    supporters = [e.claim for e in entries if e.verdict == "match" and e.claim.revision >= latest]
    supporters = [claim for claim in supporters if not _is_left_out(claim)]
    rivals = [e.claim for e in entries if e.verdict == "differs" and e.claim.revision >= latest]
    rivals = [
        claim
        for claim in rivals
        if not claim.flags & {"descriptor", "operand"}
        and not (claim.token.quantity and claim.token.quantity.vague)
    ]
    in_result = [claim for claim in rivals if cells.is_result(claim, column)]
    if not supporters:
        said = _said_in_words(row, column, expected, mentions)
        offered = in_result or [
            c
            for c in rivals
            if not said or (_is_plain(c, column, reading) and fit(c, column, reading.key) == 2)
        ]
        at = max(offered, key=lambda claim: weight(claim, column, reading)).token if offered else said
        findings.add("value" if at else "missing", said is not None and not offered, what, wanted, at)
        return
    # A row's place is in the fullest listing, not in a headline that singles it out.
    cells.placed.setdefault(
        row, max(supporters, key=lambda claim: cells.matches[claim.series, column] >= len(reading.key.rows))
    )
    cells.supporters += supporters
    other = _contradiction(supporters, rivals, in_result, column, expected, reading) if rivals else None
    findings.add("value", True, what, wanted, supporters[0].token)
    if other:
        findings.add("commitment", False, what, f"only {wanted}", other.token)
    if column is reading.key.columns[0] and (repeat := _repeat(supporters, column, cells)):
        findings.add(
            "duplicate",
            False,
            f"row {row_label(row)}",
            "it once",
            repeat.name_token or repeat.token,
            "it twice",
        )
    for claim in supporters[1:]:
        findings.agree(claim.token)


def _is_left_out(claim: Claim) -> bool:
    """ "Left out: Acme ($5M)" gives the right figure for a row that it says is not in the result."""
    tokens = claim.passage.tokens
    is_labelled = len(tokens) > 2 and "apart" in tokens[0].cues and tokens[1].text == ":"
    return is_labelled or (
        "non_member" in claim.passage.cues
        and len({name for t in tokens[:60] for name in t.names}) == len(claim.names)
    )


def _said_in_words(row: RowKey, column: Column, expected: Value, mentions: Mentions) -> Token | None:
    """The word that gives a zero, a NULL or a yes or no without a figure."""
    if expected is not None and expected != 0 and column.unit is not Unit.BOOLEAN:
        return None
    for part in row[::-1]:
        for token, passage in mentions.get(part, ())[:20]:
            nearby = {name.value for p in (passage, *passage.above) for t in p.tokens for name in t.names}
            said = (
                says_nothing_of(token, passage, is_null=expected is None) if nearby.issuperset(row) else None
            )
            if expected is True:
                return None if said else token
            if said:
                return said
    return None


def _is_plain(claim: Claim, column: Column, reading: Reading) -> bool:
    return not (doubts(claim, column) - {"bracket"} or claim.novel or _derives(claim, column, reading))


def _derives(claim: Claim, column: Column, reading: Reading) -> bool:
    cues = claim.cues - reading.key.cues - {"share"}
    return (
        bool(cues & DERIVING and not column.signed)
        or bool(cues_of(claim.tail[:3]) & {"better", "worse"})
        or noun_agreement(claim, column, reading.key) < 0
        or (
            claim.is_distance
            and not column.signed
            and not column.cues & COMPARING
            and not (claim.cues & COMPARING) <= reading.key.cues - {"gap"}
            or bool(claim.last and claim.last.text == "by" and not column.signed)
        )
    )


def _contradiction(
    supporters: list[Claim],
    rivals: list[Claim],
    in_result: list[Claim],
    column: Column,
    expected: Value,
    reading: Reading,
) -> Claim | None:
    usual = supporters[0].flags
    if found := next(
        (
            c
            for c in in_result
            if not c.flags - usual - {"bracket"}
            and not _derives(c, column, reading)
            and any(s.series != c.series or s.line != c.line for s in supporters)
            and (c.in_grid or len(c.novel) < 2 and closeness(c, column, expected, reading) > 0.2)
        ),
        None,
    ):
        return found
    if found := hedged_rival(supporters, rivals, column):
        return found
    best = max(weight(claim, column, reading) for claim in supporters)
    for claim in rivals:
        is_bare_end = (
            all(token.kind == "mark" for token in claim.tail)
            and claim.is_beside_name
            and closeness(claim, column, expected, reading) > 0.6
        )
        if (
            closeness(claim, column, expected, reading) < 0.1
            or fit(claim, column, reading.key) < 2
            and not claim.in_grid
            and not is_bare_end
            or claim.token.kind in ("word", "mark")
        ):
            continue
        if _derives(claim, column, reading) and (
            claim.is_distance or not looks_mistyped(claim, supporters[0])
        ):
            continue
        if (
            not doubts(claim, column)
            and weight(claim, column, reading) > best + MARGIN
            and supporters[0].flags
        ):
            return claim
        is_beside_it = any(
            other.line == claim.line and (other.name_token is claim.name_token or not claim.is_beside_name)
            for other in supporters
        )
        if (
            not is_beside_it
            and not claim.in_grid
            and _restates(claim, supporters[0], column, expected, reading)
        ):
            return claim
    return None


def _restates(claim: Claim, right: Claim, column: Column, expected: Value, reading: Reading) -> bool:
    is_close = looks_mistyped(claim, right) or (
        len(claim.stems & reading.key.topic) > 1 and closeness(claim, column, expected, reading) > 0.8
    )
    is_slip = (
        is_close
        and len(claim.novel) < (3 if looks_mistyped(claim, right) else 2)
        and not doubts(claim, column) - {"bracket"}
    )
    names = {name for token in claim.passage.tokens[:100] for name in token.names}
    is_shared = len(names) > len(reading.key.key_columns) and (
        "total" in claim.passage.cues or not claim.name_token or claim.name_token.depth > claim.token.depth
    )
    is_of_other = claim.is_part_of and "share" not in column.cues and not column.stems & claim.stems
    return (is_slip and (not is_shared or looks_mistyped(claim, right) and claim.is_beside_name)) or (
        _is_plain(claim, column, reading)
        and not is_shared
        and not is_of_other
        and closeness(claim, column, expected, reading) > 0.6
    )


def _repeat(supporters: list[Claim], column: Column, cells: Cells) -> Claim | None:
    """A second listing of the row in the same table, list or sentence."""
    seen: dict[object, Claim] = {}
    for claim in supporters:
        is_listed = claim.in_grid or claim.passage.listing is not None
        is_again = (
            claim.passage.previous in seen
            and len(claim.passage.tokens) < 9
            and not claim.passage.cues & EXTREMES
        )
        place = claim.series if is_listed else claim.passage.previous if is_again else claim.passage
        first = seen.setdefault(place, claim)
        if (
            first is not claim
            and claim.name_token is not first.name_token
            and not claim.flags - first.flags
            and not claim.novel - first.novel
            and not claim.cues - first.cues - {"join", "about"}
        ):
            if not is_listed or cells.sizes[claim.series, column] > 2:
                return claim
    return None
