"""Marking the periods and numbers that name a row of the key."""

from decimal import Decimal

from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import WORD, Name
from grader_audit.grading.mentions.periods import MONTH, QUARTER, YEAR, Period
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, text_at
from grader_audit.grading.vocabulary.grammar import (
    RANGE_LINKS,
    ROUTE_LINKS,
    ROW_NUMBER_NOUNS,
    TIGHT_RANGE_LINKS,
)

_ROW_NUMBER_NOUNS = stems(ROW_NUMBER_NOUNS)
_VERB_CUES = frozenset(("up", "down", "next"))
_QUARTERS = range(1, 5)
# In characters.
_MAX_RANGE_LENGTH = 40


def mark_row_names(tokens: list[Token], key: Key, *, is_cell: bool) -> None:
    for column, periods in key.period_names.items():
        for index, token in enumerate(tokens):
            if token.period and not token.names:
                is_alone = not _is_range_end(tokens, index, token.period)
                token.names = _range_name(tokens, index, column, key) or (
                    _period_name(token.period, column, key) if is_alone else ()
                )
        if next(iter(periods)).length == QUARTER and (
            not key.case.ordered or any("quarter" in token.text for token in tokens)
        ):
            _name_quarters(tokens, column, key)
    for column, numbers in key.number_names.items():
        for index, token in enumerate(tokens):
            if token.quantity and (
                token.kind == "code" or (not is_cell and _is_row_number(tokens, index, key))
            ):
                name_row_number(token, column, numbers)
    _name_elided(tokens, key)
    if len(key.key_columns) > 1 and len(tokens) > 1:
        _share_out_names(tokens)


def name_row_number(token: Token, column: str, numbers: dict[Decimal, Name]) -> None:
    assert token.quantity
    size = token.quantity.size
    token.names = (numbers.get(size) or Name(column, size, False),)
    token.kind, token.quantity = "name", None


def _name_quarters(tokens: list[Token], column: str, key: Key) -> None:
    """ "the first quarter ... the second and fourth", unlike "the second-best"."""
    for index, token in enumerate(tokens):
        if (
            not token.rank
            or token.rank not in _QUARTERS
            or text_at(tokens, index - 1) not in ("the", "and")
            or token.text[0].isdigit()
        ):
            continue
        if not any(
            following.text == "-"
            or (following.stems and not following.cues & _VERB_CUES and not following.text.endswith("ed"))
            for following in tokens[index + 1 : index + 2]
        ):
            last = token.rank * QUARTER
            token.names = _period_name(Period(None, last - QUARTER + 1, last), column, key)
            token.kind, token.rank = "name", None


def _is_row_number(tokens: list[Token], index: int, key: Key) -> bool:
    """ "Tier 2", "5 stars", or "5:" at the start of a line; not "2 tiers"."""
    nouns = key.row_nouns | _ROW_NUMBER_NOUNS
    following = [token for token in tokens[index + 1 : index + 3] if token.text != "-"][:1]
    preceding = [token for token in tokens[max(0, index - 2) : index] if token.text not in (":", "of")][-1:]
    is_starred = any(token.text in "★⭐" for token in following)
    if is_starred or any(nouns.intersection(token.stems) for token in following + preceding):
        return not any(t.text.endswith("s") and _ROW_NUMBER_NOUNS.isdisjoint(t.stems) for t in following)
    return index == 0 and len(tokens) > 2 and tokens[1].text in (":", "-", "→", "=")


def _is_range_end(tokens: list[Token], index: int, period: Period) -> bool:
    """In "Jan-Jun" neither month names a row."""
    for step in (-1, 1):
        if 0 <= index + 2 * step < len(tokens) and (other := tokens[index + 2 * step].period):
            link = tokens[index + step]
            if link.text in TIGHT_RANGE_LINKS and link.end - tokens[index].start < _MAX_RANGE_LENGTH:
                return other.length == period.length
    return False


def _range_name(tokens: list[Token], index: int, column: str, key: Key) -> tuple[Name, ...]:
    """The quarter of the key that "January-March" spells out, or its week of "June 1 - June 7"."""
    start, end = tokens[index].period, tokens[index + 2].period if index + 2 < len(tokens) else None
    is_range = text_at(tokens, index + 1) in RANGE_LINKS or text_at(tokens, index - 1) == "between"
    if not start or not end or not is_range:
        return ()
    if start.length != MONTH:
        is_week = start.day and end.day and not any(n.in_key for n in _period_name(end, column, key))
        return tuple(name for name in _period_name(start, column, key) if name.in_key and is_week)
    whole = Period(start.year or end.year, start.first, end.last)
    return tuple(name for name in _period_name(whole, column, key) if name.in_key and whole.length == QUARTER)


def _name_elided(tokens: list[Token], key: Key) -> None:
    """The 2 and 3 of "Zones 1, 2 and 3"."""
    head = ""
    for token in tokens:
        if token.names:
            word, _, number = token.text.rpartition(" ")
            head = word if number.isdigit() and word.endswith("s") else ""
        elif head and token.text.isdigit():
            spellings = next(key.lexicon.names.matches(list(WORD.finditer(f"{head} {token.text}")), 0), None)
            if spellings and spellings[1] and len(spellings[0]) == 1:
                token.kind, token.quantity, token.names = "name", None, (spellings[0][0].name,)
        elif token.text not in (",", "and", "&"):
            head = ""


def _period_name(period: Period, column: str, key: Key) -> tuple[Name, ...]:
    """The row that a period names, which may be one the key lacks; nothing if it could be several."""
    names = key.period_names[column]
    if period in names:
        return (names[period],)
    if period.length != next(iter(names)).length:
        # Asked for Q3 of each year, "Q3 2025" is the row of 2025.
        is_asked = any(t.period and t.period.length < YEAR and t.period.same(period) for t in key.question)
        year = names.get(Period(period.year))
        return (year,) if year and is_asked else ()
    fitting = [names[known] for known in key.periods_like(column, period) if known.same(period)]
    own = [name for name in fitting if name.in_key] or fitting
    if not own:
        return (Name(column, str(period), False),)
    return (own[0],) if len(own) == 1 else ()


def _share_out_names(tokens: list[Token]) -> None:
    """Where two key columns hold the same names ("Oslo to Lima"), the first is the first column's."""
    last = None
    for index, token in enumerate(tokens):
        if len(token.names) > 1:
            is_second = (last is not None and index - last <= 2) or text_at(tokens, index - 1) in ROUTE_LINKS
            token.names = (token.names[is_second],)
            last = None if is_second else index
        elif token.names:
            link = text_at(tokens, index + 1)
            last = index if link in ROUTE_LINKS or link == "-" else None
