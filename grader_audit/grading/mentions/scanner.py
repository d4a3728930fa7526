"""Turning a stretch of text into tokens. Every word of every answer passes through here."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grader_audit.grading.mentions import figures
from grader_audit.grading.mentions.local_money import with_own_currency
from grader_audit.grading.mentions.name_reader import NameReader
from grader_audit.grading.mentions.names import STEM_LENGTH, NameIndex
from grader_audit.grading.mentions.periods import HALF_YEAR, MONTH, QUARTER, may_start_period
from grader_audit.grading.mentions.phrases import (
    PHRASE_STARTS,
    PHRASES,
    TWO_FACED,
    has_other_sense,
    read_phrase,
)
from grader_audit.grading.mentions.quantities import NUMBER_WORDS, read_quantity
from grader_audit.grading.mentions.spellings import WORD
from grader_audit.grading.mentions.stems import singular, word_stems
from grader_audit.grading.mentions.tokens import NO_CUES, Kind, Token
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import BEFORE_DAY, PERIOD_UNITS
from grader_audit.grading.vocabulary.measures import (
    COUNTING_NOUNS,
    CURRENCY_SIGNS,
    FRACTIONS,
    GROUP_MULTIPLIERS,
    GROUP_SCALES,
    MONTHS,
    ORDINALS,
    SINGLE_UNITS,
)
from grader_audit.grading.vocabulary.patterns import one_of
from grader_audit.grading.vocabulary.words import LABEL_WORDS

_POUNDS = re.compile(r"\bpounds?\b")
# Besides digits and the words of periods, what a quantity, an ordinal or a code may begin with.
_FIGURE_STARTS = NUMBER_WORDS.union(
    ORDINALS, "(-+.#$€£¥₹₩¤", ["no"], (sign.rstrip("$¥") for sign in CURRENCY_SIGNS)
)
# The commonest of those starts, where they begin nothing: a mark before a space, "a" before a plain word.
_AFTER_ARTICLE = one_of(
    [
        *NUMBER_WORDS - {"a", "an"},
        *FRACTIONS,
        *GROUP_MULTIPLIERS,
        *GROUP_SCALES,
        *SINGLE_UNITS,
        *COUNTING_NOUNS,
    ]
)
_NO_FIGURE = re.compile(rf"[-.(+](?: |$)|an? (?!{_AFTER_ARTICLE})[a-z]")
_CODE_JOINERS = frozenset("-_")


class _Word(NamedTuple):
    kind: Kind
    stems: tuple[str, ...]
    cues: frozenset[Cue]
    singular: str
    may_start_phrase: bool
    may_start_period: bool
    may_start_figure: bool


@lru_cache(maxsize=50_000)
def _word(text: str) -> _Word:
    is_word = text[0].isalnum()
    has_digit = is_word and not text.replace("'", "").isalpha()
    is_periodic = text[0].isdigit() or may_start_period(text)
    return _Word(
        kind="word" if is_word else "mark",
        stems=word_stems([text]),
        cues=PHRASES.get((text,), NO_CUES),
        singular=singular(text),
        may_start_phrase=(text,) in PHRASE_STARTS,
        may_start_period=is_periodic,
        may_start_figure=has_digit or is_periodic or text in _FIGURE_STARTS,
    )


@dataclass(slots=True)
class Lexicon:
    """What a case changes about reading: its names, and how it settles ambiguities."""

    names: NameIndex = field(default_factory=NameIndex)
    topic: frozenset[str] = frozenset()
    # The words that name its columns of values, and so label no row: "rank 5", "level 3".
    measures: frozenset[str] = frozenset()
    m_is_minutes: bool = False
    months_name_rows: bool = False
    pounds_weigh: bool = False
    local_signs: re.Pattern[str] | None = None
    # The directions that the question itself gives to words: "negative = release".
    directions: dict[str, frozenset[Cue]] = field(default_factory=dict)


def _ends_a_name(word: str, before: Token) -> bool:
    """The "tier" of "Gold tier 412" and the "grade" of "9th grade 182" do not label the number after them."""
    return before.kind == "ordinal" or any(word in name.column.lower() for name in before.names)


def _column_words(token: Token, topic: frozenset[str]) -> tuple[str, ...]:
    """The words for a period that a column is named with: `revenue_2024`, `q1_orders`."""
    assert token.period
    year, first, length = token.period.year, token.period.first, token.period.length
    words = {
        MONTH: (MONTHS[first - 1], MONTHS[first - 1][:3]),
        QUARTER: (f"q{first // QUARTER + 1}",),
        HALF_YEAR: (f"h{first // HALF_YEAR + 1}",),
    }.get(length, ())
    years = (str(year), f"fy{year}", f"fy{year % 100}") if year else ()
    return tuple(stem for stem in word_stems((*words, *years)) if stem in topic)


class Scanner:
    """Reads one text, a stretch at a time and in order."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.lexicon = text, lexicon
        self.lower = with_own_currency(text.lower(), lexicon.local_signs)
        if lexicon.pounds_weigh:
            self.lower = _POUNDS.sub(lambda word: "lb".ljust(len(word[0])), self.lower)
        self.names = NameReader(text, lexicon.names, lexicon.topic)

    def tokens(self, start: int, end: int) -> list[Token]:
        tokens = self._scan(self.lower[start:end].replace("\n", " "), start)
        for index, token in enumerate(tokens):
            if token.text in TWO_FACED and has_other_sense(tokens, index):
                token.cues = NO_CUES
        return tokens

    def _scan(self, lower: str, offset: int) -> list[Token]:
        words = list(WORD.finditer(lower))
        names, near_names = self.lexicon.names.root.children, self.lexicon.names.by_beginning
        directions = self.lexicon.directions
        has_joiner, has_possessive = "-" in lower or "_" in lower, "'s" in lower
        tokens: list[Token] = []
        position = 0
        for index, match in enumerate(words):
            at, end = match.span()
            if at < position:
                continue
            text, token = match[0], None
            kind, stems, cues, one, may_be_phrase, may_be_period, may_be_figure = _word(text)
            if may_be_figure or (has_joiner and lower[end : end + 1] in _CODE_JOINERS):
                token = self._figure(match, may_be_period, tokens[-2:], offset)
                if token and names and token.quantity and " " in token.text:
                    token = self._short_of_name(token, words, index, offset)
            if may_be_phrase and not token:
                token = read_phrase(words, index)
                if token and names and self.names.begins_inside(words, index, token.end):
                    token = None
            if names and (one in names or text[:STEM_LENGTH] in near_names):
                token = self.names.read(words, index, offset, token) or token
            if token:
                position = token.end
                token.start, token.end = token.start + offset, position + offset
                if token.kind == "period":
                    token.stems = _column_words(token, self.lexicon.topic)
            else:
                position = end
                cues = directions.get(stems[0], cues) if directions and stems else cues
                token = Token(kind, text, at + offset, end + offset, stems, cues)
            if has_possessive:
                suffix = "'s" if lower.startswith("'s", position) else ""
                token.is_possessive = (token.text + suffix).endswith("'s")
                position += len(suffix)
            tokens.append(token)
        return tokens

    def _short_of_name(self, token: Token, words: list[re.Match[str]], first: int, offset: int) -> Token:
        """The "M" of "120 M, 80 L" is a size, and the "Day" of "40 Day Passes" no unit."""
        number, _, unit = token.text.rpartition(" ")
        at = token.end - len(unit)
        is_written_as_name = self.text[offset + at].isupper() or unit in PERIOD_UNITS
        if singular(unit) not in self.lexicon.names.root.children or not is_written_as_name:
            return token
        last = next((i for i in range(first, len(words)) if words[i].start() >= at), first)
        is_name = any(
            spellings[0].kind != "short" and unit not in CURRENCY_SIGNS
            for spellings, _ in self.lexicon.names.matches(words, last)
        )
        found = read_quantity(number, 0) if is_name and number[0].isdigit() else None
        return Token("quantity", number, token.start, at - 1, quantity=found[0]) if found else token

    def _figure(
        self, word: re.Match[str], may_be_period: bool, earlier: list[Token], offset: int
    ) -> Token | None:
        lower, at = word.string, word.start()
        if _NO_FIGURE.match(lower, at):
            return None
        previous = earlier[-1] if earlier else None
        written, before = self.text[offset + at], previous.text if previous else ""
        if may_be_period:
            # "April 9" may be April Stone's nine.
            may_name_row = self.lexicon.months_name_rows or word[0] in self.lexicon.names.root.children
            bare_days = not may_name_row or before in BEFORE_DAY
            if period := figures.period_token(word, written, before, bare_days=bare_days):
                return period
        if word[0] in self.lexicon.measures and word[0] in LABEL_WORDS:
            return None
        if word[0] in ORDINALS:
            return figures.spelled_ordinal(word)
        label = before if previous and previous.kind == "word" and previous.end + 1 == offset + at else ""
        if label and (label in self.lexicon.measures or _ends_a_name(label, earlier[0])):
            label = ""
        return (
            figures.numbered_token(lower, at)
            or figures.quantity_token(word, label, m_is_minutes=self.lexicon.m_is_minutes)
            or (figures.tally_token(word) if written == "x" else None)
            or figures.code_token(word, written)
        )
