"""Checking an answer whose key is a list of names."""

from collections import Counter, defaultdict
from typing import NamedTuple

from grader_audit.grading.checks.cells import rows_of
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around, is_proper, place_of
from grader_audit.grading.checks.yes_no import side_of
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.grids import rank_column, rank_of, row_names
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import RowKey, row_label
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of

_APART = frozenset(("apart", "aside", "versus", "offer", "other_period", "earlier", "condition"))


class Mention(NamedTuple):
    row: RowKey
    token: Token
    passage: Passage
    # The table, list or sentence that it stands in.
    home: object
    rank: int | None = None
    is_apart: bool = False


def check_name_list(reading: Reading, findings: Findings) -> dict[RowKey, Mention]:
    key = reading.key
    mentions = _mentions(reading)
    latest = max((reading.revision(m.token.start) for m in mentions if m.row in key.rows), default=0)
    recent = [m for m in mentions if reading.revision(m.token.start) == latest]
    if {m.row for m in recent} >= key.rows.keys():
        mentions = recent
    held: dict[object, set[RowKey]] = defaultdict(set)
    for mention in mentions:
        if mention.row in key.rows and not mention.is_apart:
            held[mention.home].add(mention.row)
    main = max(held, key=lambda home: len(held[home]), default=None)
    offered = [m for m in mentions if not m.is_apart and (m.home == main or not _is_remark(m, reading))]
    placed: dict[RowKey, Mention] = {}
    for mention in sorted(offered, key=lambda m: m.home != main):
        placed.setdefault(mention.row, mention)
    for row in key.rows:
        at = placed[row].token if row in placed else None
        findings.add("value" if at else "missing", at is not None, "name", row_label(row), at)
    for row, mention in placed.items():
        if row not in key.rows and (_is_entry(mention, main, reading) or _is_added(mention, held, reading)):
            findings.add("extra_row", False, "names", "only those of the key", mention.token)
    listed = [m for m in offered if m.home == main and _is_bare(m)]
    for row, count in Counter(m.row for m in listed).items():
        if count > 1:
            repeat = [m for m in listed if m.row == row][1]
            findings.add("duplicate", False, f"name {row_label(row)}", "it once", repeat.token, "it twice")
    # A result may be given in several lists, a group each.
    for home in dict.fromkeys(
        [main, *(m.home for row, m in placed.items() if row in key.rows and isinstance(m.home, int))]
    ):
        if stranger := _stranger(home, [m for m in mentions if m.home == home], reading):
            findings.add("extra_row", False, "names", "only those of the key", stranger)
            break
    return {row: mention for row, mention in placed.items() if row in key.rows}


def _mentions(reading: Reading) -> list[Mention]:
    key, found = reading.key, []
    for passage in reading.document.passages:
        home = passage if passage.listing is None else passage.listing
        names = {
            column: [name]
            for p in passage.above[::-1]
            for t in p.tokens
            for name in t.names
            for column in [name.column]
        }
        has_outer_name = any(token.names and not token.depth for token in passage.tokens)
        for token in passage.tokens:
            if (
                token.depth
                and has_outer_name
                and len(key.key_columns) == 1
                and not any(name.in_key for name in token.names)
            ):
                continue
            names |= {name.column: [name] for name in token.names}
            for row in (
                rows_of(names, key)
                if token.names and (token.names[-1].column == key.key_columns[-1] or len(names) > 1)
                else ()
            ):
                found.append(
                    Mention(row, token, passage, home, passage.block.rank, _is_apart(token, passage, reading))
                )
    for grid in reading.document.grids:
        ranks = rank_column(grid)
        for cells, tokens in zip(grid.rows, row_names(grid, key), strict=True):
            words = [token for cell in cells for token in cell.tokens]
            is_apart = bool(
                (reading.scope.inherited(cells[0]) | reading.scope.unasked(words)) & {"apart", "aside"}
            )
            is_apart = (
                is_apart
                or any(len(cell.tokens) == 1 and "no" in cell.cues for cell in cells)
                and not key.cues & {"not", "none"}
            )
            for row in rows_of({c: [n] for c, t in tokens.items() if (n := t.name_in(c))}, key):
                token = next(iter(tokens.values()))
                cell = next((cell for cell in cells if token in cell.tokens), cells[0])
                found.append(Mention(row, token, cell, grid, rank_of(cells, ranks, grid), is_apart))
    return sorted(found, key=lambda mention: mention.token.start)


def _is_apart(token: Token, passage: Passage, reading: Reading) -> bool:
    scope, asks_negative = reading.scope, reading.key.cues & {"not", "none", "null"}
    before, after = around(token, passage)
    before = before[
        max(
            (i for i, t in enumerate(before) if t.text == ":" and i > 1 and any(b.names for b in before[:i])),
            default=0,
        ) :
    ]
    opening = passage.tokens[max(0, place_of(token, passage) - 60) : place_of(token, passage)]
    is_listed = ":" in [t.text for t in opening] or passage.listing is not None
    flags = scope.unasked(before + after[:14]) | scope.unasked(opening) & {"aside"} | scope.inherited(passage)
    if (
        flags & {"aside"}
        or "non_member" in cues_of(after)
        or (
            "apart" in flags
            and not (
                is_listed and "apart" not in scope.unasked(before[-3:] + after[:6]) | scope.inherited(passage)
            )
        )
    ):
        return True
    heading = [
        t for outer in passage.above[:1] if outer.is_heading and len(outer.tokens) < 9 for t in outer.tokens
    ]
    own = [t for t in after if t.clause == token.clause or len(after) < 9]
    is_negated = "not" in cues_of(before[-4:] + own[:7] + heading) and not any(
        t.text == ":" for t in before[-2:]
    )
    return "not" in cues_of(before[-1:]) or (is_negated and not asks_negative)


def _is_remark(mention: Mention, reading: Reading) -> bool:
    """Whether a mention outside the main list is a comment on a name, not a listing of it."""
    before, after = around(mention.token, mention.passage)
    flags = reading.scope.statement_flags(mention.passage, before + after, [])
    words = before + after
    if flags & _APART or (cues_of(words) - reading.key.cues) & {"not", "shortfall"}:
        return True
    asks_negative = reading.key.cues & {"not", "none"}
    if (
        asks_negative
        and not mention.passage.cues & {"not", "none", "null"}
        and reading.key.topic & stems_of(t for t in mention.passage.tokens[:60] if not t.names)
        and not any(t.text in ("also", "too") for t in words)
    ):
        return True
    is_listed_with_outsider = (
        any(not name.in_key for token in mention.passage.tokens[:100] for name in token.names)
        and mention.row in reading.key.rows
    )
    return (
        side_of(words, reading.key.question) is False
        or is_listed_with_outsider
        or "rest" in cues_of(after[:3])
    )


def _is_entry(mention: Mention, main: object, reading: Reading) -> bool:
    """Whether an outside name stands in the main list, and not in a clause of its own beside it."""
    tokens = mention.passage.tokens
    if mention.home != main or (
        mention.home is not mention.passage
        and (mention.token in tokens[:2] or mention.passage.listing is None)
    ):
        return mention.home == main
    before, after = around(mention.token, mention.passage)
    if before and before[-1].cues & {"versus", "better", "worse"}:
        return False
    start, end = before[-1].end if before else 0, after[0].start if after else tokens[-1].end
    is_coordinated = any(
        name.in_key for token in tokens if start <= token.start < end for name in token.names
    )
    return is_coordinated or not (
        reading.scope.novel(after[:8]) or any(t.text in ("while", "but", "whereas") for t in before)
    )


def _is_added(mention: Mention, held: dict[object, set[RowKey]], reading: Reading) -> bool:
    """Whether a name outside the main list is given as one more of the same."""
    before, after = around(mention.token, mention.passage)
    words = before + after
    if (
        reading.scope.novel(words)
        or cues_of(words)
        & {"next", "under", "over", "only", "high", "low", "better", "worse", "none"} - reading.key.cues
    ):
        return False
    if before and before[-1].cues & {"versus", "better", "worse"}:
        return False
    is_also = any(token.text in ("also", "too", "plus", "additionally", "well") for token in words)
    return is_also or (
        bool(held.get(mention.home))
        and _is_bare(mention)
        and not held[mention.home]
        & set().union(*(rows for home, rows in held.items() if home != mention.home))
    )


def _is_bare(mention: Mention) -> bool:
    """Whether it is an entry of a list, not a name inside a remark on one."""
    tokens, index = mention.passage.tokens, place_of(mention.token, mention.passage)
    if mention.token.depth:
        return False
    is_entry = (
        index == 0
        or tokens[index - 1].kind == "mark"
        or tokens[index - 1].text in ("and", "are", "were", "then")
        or (index + 2 < len(tokens) and tokens[index + 1].text == "," and bool(tokens[index + 2].names))
    )
    return is_entry and (
        mention.home is not mention.passage
        or index + 1 == len(tokens)
        or tokens[index + 1].kind != "word"
        or tokens[index + 1].text == "and"
    )


def _stranger(main: object, mentions: list[Mention], reading: Reading) -> Token | None:
    """An entry of the main list that is no name the case knows."""
    document = reading.document
    entries: list[list[Token]] = []
    for grid in document.grids:
        if grid is main:
            index = (
                next(i for row in grid.rows for i, cell in enumerate(row) if cell is mentions[0].passage)
                if any(mentions[0].passage in row for row in grid.rows)
                else 0
            )
            entries += [row[index].tokens for row in grid.rows if index < len(row)]
    items = [p for p in document.passages if p.listing is not None and p.listing == main]
    if sum(any(t.names for t in p.tokens) for p in items) * 2 >= len(items):
        is_plain_lines = bool(items) and items[0].block.kind == "text"
        entries += [
            _label(p.tokens)
            for p in items
            if not p.is_heading
            and not any(t.names for t in p.tokens)
            and not (
                is_plain_lines and (p is items[0] and not _is_under_heading(p) or p.tokens[-1].text in ".?!)")
            )
            and not _is_field(p)
        ]
    for passage in {mention.passage: None for mention in mentions if mention.passage.block.kind != "table"}:
        entries += _coordinated(passage, reading)
    for passage in document.passages:
        subject = _leading(passage.tokens, lambda token: is_proper(token, reading))
        rest = passage.tokens[len(subject) :]
        if (
            len(subject) > 1
            and any(t.text in ("also", "too") for t in rest)
            and not reading.scope.novel(rest)
            and not passage.cues & {"not", "apart"}
        ):
            entries.append(subject)
    for tokens in entries:
        words = [token for token in tokens if token.stems]
        is_unknown = any(t.kind == "code" or reading.scope.novel([t]) for t in words) and not any(
            t.names for t in tokens
        )
        if (
            is_unknown
            and len(words) <= 6
            and sum(t.kind == "word" and not t.stems for t in tokens) < 2
            and not cues_of(tokens) & {"total", "apart", "aside", "not", "none", "offer", "average", "rest"}
        ):
            return words[0]
    return None


def _is_under_heading(passage: Passage) -> bool:
    """Whether a bare first line already stands under a heading, and so is an entry."""
    return any(outer.block.group == passage.block.group for outer in passage.above)


def _is_field(passage: Passage) -> bool:
    return (
        passage.block.kind == "text"
        and any(t.text == ":" for t in passage.tokens[:3])
        and passage.tokens[0].text in ("source", "note", "period", "filter")
    )


def _label(tokens: list[Token]) -> list[Token]:
    stop = next(
        (
            i
            for i, t in enumerate(tokens)
            if i
            and (
                t.text in (":", "(", ",")
                or t.kind == "quantity"
                or (t.text == "-" and t.start > tokens[i - 1].end)
            )
        ),
        len(tokens),
    )
    return tokens[:stop]


def _coordinated(passage: Passage, reading: Reading) -> list[list[Token]]:
    """The runs of unknown words that commas or "and" join to a known name."""
    text = reading.document.source.text
    tokens = [
        t
        for t in passage.tokens
        if not t.depth and t.text not in "()" and not (t.quantity and t.quantity.bracketed)
    ]
    named = [t for t in tokens if t.names]
    is_capitalised = any(text[t.start].isupper() and t is not tokens[0] for t in named) or len(named) == 1
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in (",", ";", "and", "&", "·", "|", "plus", ">"):
            parts += [[]] if parts[-1] else []
        else:
            parts[-1].append(token)

    def is_entry(token: Token) -> bool:
        return (
            token.kind == "code"
            or (
                token.kind == "word"
                and bool(token.stems)
                and (text[token.start].isupper() or not is_capitalised)
            )
            or token.text in ("-", "'")
        )

    found = []
    for index, part in enumerate(parts):
        follows = index > 0 and bool(parts[index - 1]) and bool(parts[index - 1][-1].names)
        precedes = index + 1 < len(parts) and bool(parts[index + 1]) and bool(parts[index + 1][0].names)
        run = (
            [*_leading(part, is_entry)]
            if follows
            else [*_leading(part[::-1], is_entry)][::-1]
            if precedes
            else []
        )
        rest = part[len(run) :] if follows else part[: len(part) - len(run)]
        if (
            follows
            and precedes
            and len(part) < 6
            and all(t.names or is_entry(t) for t in part)
            and part[0].kind == "word"
            and text[part[0].start].isupper()
        ):
            found.append([token for token in part if not token.names])
        is_whole = (
            not rest
            or (
                follows
                and (
                    rest[0].kind == "mark"
                    or is_capitalised
                    and not precedes
                    and parts[index - 1][0].names
                    and len(named) > 1
                )
            )
            or (not follows and rest[-1].text in (":", "are", "were", "-", "→"))
        )
        if (
            run
            and is_whole
            and not any(t.names for t in (run if follows else part))
            and not (
                not follows
                and not rest
                and index == 0
                and len(run) == 1
                and len(parts) > 1
                and run[0].text.endswith("ly")
            )
        ):
            found.append(run)
    return found


def _leading(tokens: list[Token], test) -> list[Token]:  # type: ignore[no-untyped-def]
    stop = next((index for index, token in enumerate(tokens) if not test(token)), len(tokens))
    return tokens[:stop]
