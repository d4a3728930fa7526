"""Deciding whether words that spell a name are that name, where they stand in an answer."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from grader_audit.grading.mentions.longer_names import is_in_a_longer_code, is_modified
from grader_audit.grading.mentions.names import Name, NameIndex, settle
from grader_audit.grading.mentions.phrases import MAX_PHRASE_WORDS, PHRASES
from grader_audit.grading.mentions.stems import PLAIN_STEMS, singular, stem, word_stems
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.grammar import (
    AFTER_LETTER_NAME,
    HONORIFICS,
    NAME_PARTICLES,
)
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS
from grader_audit.grading.vocabulary.patterns import one_of
from grader_audit.grading.vocabulary.words import FUNCTION_WORDS, LEGAL_SUFFIXES

_CAPITALISED = re.compile(r"\b[A-Z][a-z]")
_NEXT_WORD = re.compile(rf"(?: |\s(?:{one_of(NAME_PARTICLES)})\s|-)([A-Z][a-z]+)")
_PREVIOUS_WORD = re.compile(r"(?:[a-z,:|.] |[\"*`\t])([A-Z][a-z]+) $|^[-•\d. |]*([A-Z][a-z]+) $", re.M)
_ENTRY_START = re.compile(r"(?:^|[-•|\n] *)$")
_GIVEN_NAME = re.compile(r", ([A-Z][a-z]+) *(?:[|:\n]|$)")
_NUMBERED_ENTRY = re.compile(r" \d{1,4}\b(?::| [-|] *[-+$€£]?\d)")
_WHOLE_NUMBER = re.compile(r" (\d{1,4})\b(?![.,]\d|%)")
_NUMBER_BEFORE = re.compile(r"([A-Za-z]+) \d{1,4} $")
_CAPITALS = re.compile(r"\b[A-Z]{4,}\b")
_INSIDE_NUMBER = re.compile(r"\d[.,]\d")
_ORDINARY_WORD = re.compile(rf" (?!{one_of(AFTER_LETTER_NAME)})[a-z]")
# How many characters before a name are searched for a word, and for the mark that opens an entry.
_WORD_REACH, _MARK_REACH = 30, 4
_BESIDE_ANY_NAME = FUNCTION_WORDS | LEGAL_SUFFIXES | HONORIFICS


class NameReader:
    """Reads one answer, remembering the names it has met so that a later short form can be settled."""

    def __init__(self, text: str, index: NameIndex, topic: frozenset[str]) -> None:
        self.text, self.index, self.topic = text, index, topic
        self.seen: set[Name] = set()
        # Those met as part of a longer name, which is another thing's.
        self.imitated: set[Name] = set()

    @cached_property
    def is_uncased(self) -> bool:
        return not _CAPITALISED.search(self.text)

    def read(
        self, words: Sequence[re.Match[str]], first: int, offset: int, rival: Token | None
    ) -> Token | None:
        """The name that starts at word `first`, unless `rival` is the better reading of it."""
        lower, at = words[first].string, words[first].start()
        for spellings, last in self.index.matches(words, first):
            end = words[last].end()
            written = self.text[offset + at : offset + end].removesuffix("'s")
            is_full = any(spelling.kind != "short" for spelling in spellings)
            if rival and rival.end > end and not (is_full and _outranks(rival, written, last == first)):
                continue
            names = settle(spellings, written, self.seen, is_uncased=self.is_uncased)
            if not names or _INSIDE_NUMBER.match(lower, end - 1) or _opens_sentence(written, lower, at, end):
                continue
            if self._is_in_a_longer_name(names, offset + at, offset + end, is_full=is_full):
                self.imitated.update(names)
                continue
            if "," in written and self._runs_into_a_name(words, last):
                continue
            if is_full:
                self.seen.update(names)
            elif self._is_part_of_another_name(offset + at, offset + end, names):
                continue
            stems = word_stems([word[0] for word in words[first : last + 1]])
            period = rival.period if rival and is_full else None
            return Token("name", lower[at:end], at, end, stems, names=names, period=period)
        return None

    def begins_inside(self, words: Sequence[re.Match[str]], first: int, end: int) -> bool:
        """Whether a name begins inside the cue phrase that runs from word `first` to `end`."""
        return any(
            words[last].end() >= end and spellings[0].kind == "full" and spellings[0].name.value
            for inner in range(first + 1, min(first + MAX_PHRASE_WORDS - 1, len(words)))
            if words[inner].start() < end
            for spellings, last in self.index.matches(words, inner)
        )

    def _is_in_a_longer_name(self, names: tuple[Name, ...], start: int, end: int, *, is_full: bool) -> bool:
        if all(
            is_in_a_longer_code(str(name.value), self.text, start, end, is_full=is_full) for name in names
        ):
            return True
        return is_modified(self.text, start, end, self._is_known)

    def _is_known(self, word: str) -> bool:
        return stem(word) in self.topic or singular(word) in self.index.root.children

    def _runs_into_a_name(self, words: Sequence[re.Match[str]], last: int) -> bool:
        """In "In the North, Leeds Central had 5", "North, Leeds" is not Leeds North."""
        return any(end > last and found[0].kind == "full" for found, end in self.index.matches(words, last))

    def _is_part_of_another_name(self, start: int, end: int, names: tuple[Name, ...]) -> bool:
        """Whether a neighbour makes "Northwind" the start of "Northwind Traders", or of "Northwind 2:"."""
        if _NUMBERED_ENTRY.match(self.text, end) or self._has_another_number(start, end, names):
            return True
        return any(self._is_proper_noun(word.lower()) for word in self._capitalised_neighbours(start, end))

    def _has_another_number(self, start: int, end: int, names: tuple[Name, ...]) -> bool:
        """As "Studio 22" has, where the name is "Studio 21"."""
        number = _WHOLE_NUMBER.match(self.text, end)
        pattern = rf"{re.escape(self.text[start:end])} \d{{{len(number[1])}}}\b" if number else None
        if earlier := _NUMBER_BEFORE.search(self.text, max(0, start - _WORD_REACH), start):
            # "Level 2 Support", where the name is "Level 1 Support".
            pattern = rf"{earlier[1]} \d+ {re.escape(self.text[start:end])}"
        return bool(pattern and all(re.match(pattern, str(name.value), re.IGNORECASE) for name in names))

    def _capitalised_neighbours(self, start: int, end: int) -> Iterator[str]:
        before, after = self.text[max(0, start - _WORD_REACH) : start], self.text[end : end + _WORD_REACH]
        # Beside a name in capitals throughout, a word in capitals is more of the name.
        if self.text[start:end].isupper():
            before, after = (_CAPITALS.sub(lambda word: word[0].title(), side) for side in (before, after))
        if following := _NEXT_WORD.match(after):
            yield following[1]
        if preceding := _PREVIOUS_WORD.search(before):
            yield preceding[1] or preceding[2]
        # "Okafor, Ben", as an entry of a list.
        given = _GIVEN_NAME.match(self.text, end)
        is_stranger = given and given[1].lower() not in self.index.root.children
        if given and is_stranger and _ENTRY_START.search(self.text[max(0, start - _MARK_REACH) : start]):
            yield given[1]

    def _is_proper_noun(self, word: str) -> bool:
        if word in _BESIDE_ANY_NAME or (word,) in PHRASES:
            return False
        return stem(word) not in PLAIN_STEMS and stem(word) not in self.topic


def _outranks(longer: Token, written: str, is_one_word: bool) -> bool:
    """Whether a full name beats a longer token: "Email-262" is a name and a number."""
    # Where currencies are the rows, "GBP -5" is a name and a number too.
    is_split = is_one_word and (
        longer.kind == "code" or (longer.kind == "quantity" and written.lower() in CURRENCY_SIGNS)
    )
    return (longer.kind == "word" and not written.islower()) or is_split


def _opens_sentence(written: str, lower: str, at: int, end: int) -> bool:
    """Whether "A" or "I" is only the first word of a sentence: "A total of 5"."""
    return written in ("A", "I") and at < 2 and bool(_ORDINARY_WORD.match(lower, end))
