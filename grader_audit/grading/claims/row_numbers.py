"""Marking the numbers that name a row: "Tier 2", "five-star", "9am"."""

import re
from decimal import Decimal
from functools import lru_cache

from grader_audit.cases.units import column_words
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import singular, stems
from grader_audit.grading.mentions.tokens import Token, names_in, stems_of, text_at
from grader_audit.grading.vocabulary.grammar import ROW_NUMBER_NOUNS
from grader_audit.grading.vocabulary.measures import MEASURES, Measure
from grader_audit.grading.vocabulary.row_labels import NUMBER_NAMES, SHORT_NOUNS

_ROW_NUMBER_NOUNS = stems(ROW_NUMBER_NOUNS)
_HOUR = re.compile(r"(\d\d?)(?:[:.]00)? ?([ap])\.?m|(\d\d?):00")
_LONG_NUMBER = 1000
_STARS = frozenset("★⭐")


def mark_row_numbers(tokens: list[Token], column: str, key: Key, *, is_cell: bool) -> None:
    numbers = key.number_names[column]
    words = {singular(word) for word in column_words(column)}
    nouns = key.row_nouns | _ROW_NUMBER_NOUNS | stems(" ".join(SHORT_NOUNS.get(w, "") for w in words))
    worded = {word: Decimal(number) for (noun, word), number in NUMBER_NAMES.items() if noun in words}
    for index, token in enumerate(tokens):
        number = _hour(tokens, index) if "hour" in words else None
        number = worded.get(singular(token.text), number)
        if number is not None and _ends_a_range(tokens, index):
            token.kind, token.quantity, token.stems = "mark", None, ()
        elif number is not None:
            name_row_number(token, number, column, numbers)
        elif (label := _numbered(tokens, index, nouns, column, key)) is not None and label in numbers:
            name_row_number(token, label, column, numbers)
        elif token.quantity and (
            token.kind == "code"
            or (token.text.isdigit() and token.quantity.size in _identifiers(key, column))
            or (not is_cell and _is_row_number(tokens, index, nouns, token.quantity.size in numbers))
        ):
            name_row_number(token, token.quantity.size, column, numbers)
    if stars := _stars(tokens):
        name_row_number(tokens[0], Decimal(stars), column, numbers)


@lru_cache(maxsize=64)
def _identifiers(key: Key, column: str) -> set[Decimal]:
    """The row numbers that need no noun: too long to be met by chance, and no value of the key's."""
    values = {row[c.name] for row in key.rows.values() for c in key.columns}
    return {number for number in key.number_names[column] if number >= _LONG_NUMBER and number not in values}


def name_row_number(token: Token, number: Decimal, column: str, numbers: dict[Decimal, Name]) -> None:
    token.names = (numbers.get(number) or Name(column, number, False),)
    token.kind, token.quantity, token.rank = "name", None, None


def _numbered(
    tokens: list[Token], index: int, nouns: frozenset[str], column: str, key: Key
) -> Decimal | None:
    """The number in "#7", "9th grade" or "Y7", or in "12 months" where only the rows have that unit."""
    token = tokens[index]
    if token.rank:
        following = [other for other in tokens[index + 1 : index + 3] if other.text != "-"][:1]
        is_label = nouns & stems_of(following) or (token.text[0] == "#" and not key.case.ordered)
        return Decimal(token.rank) if is_label else None
    if token.kind == "code" and token.text[0] == column[0].lower() and token.text[1:].isdecimal():
        return Decimal(token.text[1:])
    if token.quantity and token.quantity.measure in _own_units(key, column):
        return token.quantity.size
    return None


@lru_cache(maxsize=64)
def _own_units(key: Key, column: str) -> set[Measure]:
    """The unit of a key column's numbers, unless the values have one like it."""
    units = {MEASURES[word] for word in (*column_words(column), key.case.units[column]) if word in MEASURES}
    taken = {value.measure.dimension for value in key.columns if value.measure}
    return {unit for unit in units if unit.dimension not in taken}


def _hour(tokens: list[Token], index: int) -> Decimal | None:
    text, end = tokens[index].text, text_at(tokens, index + 2)
    # The 7 of "7-8am" is the hour before the end.
    is_start = text.isdecimal() and len(text) < 3 and text_at(tokens, index + 1) == "-"
    if is_start and end.endswith("m") and _HOUR.fullmatch(end):
        following = _hour(tokens, index + 2) or 0
        return Decimal(following - 1) if (following - 1) % 12 == Decimal(text) % 12 else None
    time = _HOUR.fullmatch(text)
    return time and Decimal(time[3] or int(time[1]) % 12 + 12 * (time[2] == "p"))


def _ends_a_range(tokens: list[Token], index: int) -> bool:
    """The second hour of "9:00-10:00"."""
    return index > 1 and tokens[index - 1].text in ("-", "to") and tokens[index - 2].kind == "name"


def _stars(tokens: list[Token]) -> int:
    """How many stars are drawn at the start, where no number says it."""
    is_named = any(token.names for token in tokens)
    return 0 if is_named else next((i for i, t in enumerate(tokens) if t.text not in _STARS), len(tokens))


def _is_row_number(tokens: list[Token], index: int, nouns: frozenset[str], is_known: bool) -> bool:
    """ "Tier 2", "5 stars", "the 40 (" or "5:" at the start of a line; not "all 2 tiers"."""
    token = tokens[index]
    following = [other for other in tokens[index + 1 : index + 3] if other.text != "-"][:1]
    preceding = [other for other in tokens[max(0, index - 2) : index] if other.text not in (":", "of")][-1:]
    # The noun of "5 stars: 419" or "9th grade 182" is the earlier number's.
    is_its_value = names_in(tokens[max(0, index - 4) : index]) and (
        text_at(tokens, index - 1) == ":" or (tokens[index - 2].names and nouns & stems_of(preceding))
    )
    if is_its_value or (token.quantity and token.quantity.dimension in ("money", "share")):
        return False
    is_starred = any(other.text in _STARS for other in following)
    if is_starred or any(nouns.intersection(other.stems) for other in following + preceding):
        is_plural = any(t.text.endswith("s") and _ROW_NUMBER_NOUNS.isdisjoint(t.stems) for t in following)
        # "3 bedrooms $2,410" is a label, as its figure comes next.
        after = [t for t in tokens[index + 2 : index + 7] if t.depth <= token.depth and t.text not in ":-()"]
        is_label = text_at(tokens, index + 1) == "-" or (bool(after) and after[0].kind == "quantity")
        return not is_plural or (is_known and is_label)
    if is_known and token.text.isdigit() and text_at(tokens, index - 1) in ("the", "a"):
        return not any(other.stems for other in following)
    return index == 0 and len(tokens) > 2 and tokens[1].text in (":", "-", "→", "=")
