"""Marking the periods and numbers that name a row of the key."""

import re
from calendar import monthrange
from functools import lru_cache

from grader_audit.grading.claims.row_numbers import mark_row_numbers
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.periods import MONTH, QUARTER, YEAR, Period
from grader_audit.grading.mentions.spellings import WORD
from grader_audit.grading.mentions.tokens import Token, text_at
from grader_audit.grading.vocabulary.grammar import (
    RANGE_LINKS,
    ROUTE_LINKS,
    TIGHT_RANGE_LINKS,
)
from grader_audit.grading.vocabulary.measures import ORDINALS, WEEKDAYS
from grader_audit.grading.vocabulary.words import PREPOSITIONS

_VERB_CUES = frozenset(("up", "down", "next"))
_QUARTERS = range(1, 5)
# In characters.
_MAX_RANGE_LENGTH = 40
_DAY_OF_MONTH = re.compile(r"\d\d?(?=st|nd|rd|th)")


def mark_row_names(tokens: list[Token], key: Key, *, is_cell: bool) -> None:
    for column, periods in key.period_names.items():
        if next(iter(periods)).day:
            _name_days(tokens, column, key)
        for index, token in enumerate(tokens):
            if token.period and not token.names:
                is_alone = not _is_range_end(tokens, index, token.period)
                token.names = _range_name(tokens, index, column, key) or (
                    _period_name(token.period, column, key) if is_alone else ()
                )
                is_label = not index and (is_cell or text_at(tokens, 1) in (":", "-"))
                if is_label and token.period.day and not token.names:
                    token.names = _period_name(_period_bounded_by(token.period, periods), column, key)
        if next(iter(periods)).length == QUARTER and (
            not key.case.ordered or any("quarter" in token.text for token in tokens)
        ):
            _name_quarters(tokens, column, key)
    for column in key.number_names:
        mark_row_numbers(tokens, column, key, is_cell=is_cell)
    _name_elided(tokens, key)
    _name_elided_ordinals(tokens, key)
    if len(key.key_columns) > 1 and len(tokens) > 1:
        _share_out_names(tokens)


def _period_bounded_by(day: Period, periods: dict[Period, Name]) -> Period:
    """SQL labels a month or a quarter by its first day, and a ledger by its last."""
    length = next(iter(periods)).length or MONTH
    first = day.first - (day.first - 1) % length
    whole = Period(day.year, first, first + length - 1)
    is_last = day.first == whole.last and day.day == monthrange(day.year or 1, day.first)[1]
    return whole if is_last or (day.first, day.day) == (first, 1) else day


def _name_days(tokens: list[Token], column: str, key: Key) -> None:
    """ "5/11", "the 11th" or "Monday", where just one of the key's days can be meant."""
    days = _short_days(key, column)
    index = 0
    while index < len(tokens):
        token, run = tokens[index], tokens[index : index + 3]
        is_tight = len(run) == 3 and run[2].end - token.start == sum(len(part.text) for part in run)
        parts = [part.text.lstrip("0") for part in run]
        if is_tight and parts[1] in "/-" and (name := days.get(f"{parts[0]}/{parts[2]}")):
            text = "".join(part.text for part in run)
            tokens[index : index + 3] = [Token("name", text, token.start, run[2].end, names=(name,))]
        elif token.rank and (day := _DAY_OF_MONTH.match(token.text)):
            before = text_at(tokens, index - 1)
            if (before == "the" or before[:3] in days) and (name := days.get(day[0])):
                token.kind, token.rank, token.names = "name", None, (name,)
        elif token.kind == "word" and (name := days.get(token.text)) and _stands_for_day(run):
            token.kind, token.names = "name", (name,)
        index += 1


def _stands_for_day(run: list[Token]) -> bool:
    """Not a weekday whose date comes next and names the row, nor the verb of "sat at 5"."""
    is_verb = run[0].text == "sat" and text_at(run, 1) in PREPOSITIONS
    return not is_verb and not any(token.period or token.rank or token.text == "/" for token in run)


@lru_cache(maxsize=64)
def _short_days(key: Key, column: str) -> dict[str, Name | None]:
    """The short ways to write each day, with None for those that fit several."""
    days = {p: name for p, name in key.period_names[column].items() if name.in_key and p.day}
    found: dict[str, Name | None] = {}
    for period, name in days.items():
        weekday = WEEKDAYS[(monthrange(period.year or 1, period.first)[0] + (period.day or 1) - 1) % 7]
        numeric = {f"{period.first}/{period.day}", f"{period.day}/{period.first}", str(period.day)}
        for text in (*numeric, weekday, weekday[:3]):
            found[text] = None if text in found else name
    return found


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
            complete_name(head, token, key)
        elif token.text not in (",", "and", "&"):
            head = ""


def _name_elided_ordinals(tokens: list[Token], key: Key) -> None:
    """The "second" of "from the first essay to the second"."""
    noun = ""
    for index, token in enumerate(tokens):
        if token.names:
            ordinal, _, rest = token.text.partition(" ")
            noun = rest if ordinal in ORDINALS else noun
        elif noun and token.rank and tokens[index - 1].text == "the":
            following = tokens[index + 1 : index + 2]
            if not any(other.stems or other.text == "-" for other in following):
                complete_name(noun, token, key)


def complete_name(head: str, token: Token, key: Key) -> None:
    """Make the token a name, if it is the rest of one that begins with `head`."""
    words = list(WORD.finditer(f"{head} {token.rank or token.text}"))
    spellings, last = next(key.lexicon.names.matches(words, 0), ([], 0))
    if last == len(words) - 1 > 0 and len({spelling.name for spelling in spellings}) == 1:
        token.kind, token.quantity, token.rank, token.names = "name", None, None, (spellings[0].name,)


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
