"""Finding the names a case knows, in any of the spellings the rules allow."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from grader_audit.cases import Value, plain
from grader_audit.grading.layout.characters import UNSEEN, plain_characters
from grader_audit.grading.mentions.bands import band_spellings
from grader_audit.grading.mentions.stems import singular, stem
from grader_audit.grading.vocabulary.cues import phrases
from grader_audit.grading.vocabulary.grammar import WORD_ENDINGS
from grader_audit.grading.vocabulary.measures import MONTHS, ORDINALS, SMALL_NUMBERS, WEEKDAYS
from grader_audit.grading.vocabulary.row_labels import (
    FLAG_WORDS,
    SAME_NAMES,
    SHORT_WORDS,
    WHEN_FALSE,
    WHEN_TRUE,
)
from grader_audit.grading.vocabulary.words import (
    FUNCTION_WORDS,
    LEGAL_SUFFIXES,
    NULL_NAMES,
    PLAIN_WORDS,
    TITLES,
)

WORD = re.compile(r"[^\W_]+(?:'(?:s|t|re|ve|ll|d|m)\b)?|[^\s_]")
# Punctuation that a writer may put inside a name, or leave out.
_SOFT = frozenset("-.'/():!\"#→•?")
STEM_LENGTH = 6
# More marks than this in a row end a name, and a name of more words than this is never shortened.
_MAX_SOFT_MARKS = 2
_MAX_SHORTENED_WORDS = 12
# "INV-20418", whose number is too long to be a year or to be met by chance.
_IDENTIFIER = re.compile(r"[A-Za-z]{1,8}[-_ ]?(?!(?:19|20)\d\d$)(\d{4,})")
_DIGITS_OR_LETTERS = re.compile(r"\d+|\D+")
_SAME_NAMES = {
    name: names for line in SAME_NAMES.strip().splitlines() for names in [phrases(line)] for name in names
}
_SAME_WORDS = [pair[::step] for pair in phrases(SHORT_WORDS) for step in (1, -1)]
_CALENDAR = {short: word for word in WEEKDAYS + MONTHS for short in (word, word[:3])}
# "FY26-Q1", "2026-W10".
_PART_OF_YEAR = re.compile(r"(?P<year>fy\d{2,4}|\d{4}) (?P<part>[qw])0?(?P<number>\d\d?)")
_NUMBER_WORDS = {
    str(place): (cardinal, ordinal)
    for cardinal, (ordinal, place) in zip(list(SMALL_NUMBERS)[1:], ORDINALS.items(), strict=False)
}
_SAME = {"&": "and", "→": "to"}


class Name(NamedTuple):
    column: str
    value: Value
    in_key: bool


class Spelling(NamedTuple):
    name: Name
    # "full" needs nothing more; "short" needs a capital; "exact" needs the name's own capitals.
    kind: Literal["full", "short", "exact"]
    # Empty for a variant that the grader made up.
    written: str = ""


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    spellings: list[Spelling] = field(default_factory=list)


def name_words(text: str) -> tuple[str, ...]:
    words = WORD.findall(plain_characters(text).replace(UNSEEN, "").replace("—", "-").lower())
    return tuple(singular(_SAME.get(word, word)) for word in words if word not in _SOFT)


class NameIndex:
    def __init__(self) -> None:
        self.root = _Node()
        # One-word names by their first letters, for "Residential" where the key says "Resident".
        self.by_beginning: dict[str, list[Spelling]] = {}

    def add(self, name: Name, aliases: Sequence[str], topic: frozenset[str]) -> None:
        """`topic` holds the question's words, which cannot stand for a name alone."""
        if name.value is None:
            column = name_words(name.column)
            for words in (*phrases(NULL_NAMES), ("no", *column), *(("no", word) for word in column)):
                self._put(tuple(map(singular, words)), Spelling(name, "full"))
        if isinstance(name.value, bool):
            for words in _flag_spellings(name):
                self._put(words, Spelling(name, "full"))
        for text in aliases or ([] if name.value is None else [plain(name.value)]):
            words = name_words(text)
            is_common = len(words) == 1 and (words[0] in FUNCTION_WORDS or len(words[0]) == 1)
            self._put(words, Spelling(name, "exact", text) if is_common else Spelling(name, "full", text))
            if len(text) == 1 and text.isupper():
                # "33 Cs".
                self._put((f"{words[0]}s",), Spelling(name, "exact", f"{text}s"))
            if len(words) == 1 and words[0].isalpha() and len(words[0]) > STEM_LENGTH and name.in_key:
                self.by_beginning.setdefault(words[0][:STEM_LENGTH], []).append(
                    Spelling(name, "full", words[0])
                )
            for variant in _variants(text, words):
                self._put(variant, Spelling(name, "full"))
            for short in _shortenings(words, topic):
                self._put(short, Spelling(name, "short"))

    def _put(self, words: Sequence[str], spelling: Spelling) -> None:
        node = self.root
        for word in words:
            node = node.children.get(word) or node.children.setdefault(word, _Node())
        if words and (not node.spellings or node.spellings[-1] != spelling):
            node.spellings.append(spelling)

    def matches(self, words: Sequence[re.Match[str]], first: int) -> Iterator[tuple[list[Spelling], int]]:
        """The spellings that start at word `first`, each with its last word, longest first."""
        found = []
        node, skipped = self.root, 0
        for index in range(first, len(words)):
            word = words[index][0]
            child = node.children.get(singular(_SAME.get(word, word))) or (
                node.children.get(word.removesuffix("s")) if index > first else None
            )
            if child:
                node, skipped = child, 0
                if node.spellings:
                    found.append((node.spellings, index))
            elif index == first or word not in _SOFT or (skipped := skipped + 1) > _MAX_SOFT_MARKS:
                break
        if not found and (related := self._related(words[first][0])):
            found.append(([related], first))
        return reversed(found)

    def _related(self, word: str) -> Spelling | None:
        """The only one-word name that `word` is another form of."""
        near = self.by_beginning.get(word[:STEM_LENGTH], ())
        related = [spelling for spelling in near if _is_same_word(spelling.written, singular(word))]
        return related[0] if len(related) == 1 else None


def _is_same_word(one: str, other: str) -> bool:
    """Whether two words differ only by an English ending."""
    return any(
        one[:cut] == other[:cut] and one[cut:] in WORD_ENDINGS and other[cut:] in WORD_ENDINGS
        for cut in range(STEM_LENGTH - 1, min(len(one), len(other)) + 1)
    )


def _flag_spellings(name: Name) -> Iterator[tuple[str, ...]]:
    """ "members" and "non-members", for the rows of `is_member`."""
    said = [word for word in name_words(name.column) if word not in FLAG_WORDS]
    for wording in phrases(WHEN_TRUE if name.value else WHEN_FALSE):
        yield tuple(part for word in wording for part in (said if word == "N" else [word]))
    if said and not name.value:
        yield from ((prefix + said[0], *said[1:]) for prefix in ("non", "un", "in"))


def _variants(text: str, words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Other full spellings: "Last, First", an initial, joined up, or without commas."""
    parts = [name_words(part) for part in text.split()]
    if "," in words:
        yield tuple(word for word in words if word != ",")
        if text.count(",") == 1 and len(parts) == 2:
            yield (*parts[1], *parts[0][:-1])
    elif 2 <= len(parts) <= 4 and all(parts) and all(part[0].isalpha() for part in parts):
        given = [part for part in parts if part[0] not in TITLES] or parts
        yield (*given[-1], ",", *(word for part in given[:-1] for word in part))
    if len(words) == 2 and "_" in text:
        yield words[::-1]
    if "and" in words:
        yield tuple(word for word in words if word != "and")
    if len(words) == 2 and not words[0].isdigit():
        yield ("".join(words),)
    if len(words) == 2 and re.search(r"\w ?[-→>/] ?\w", text):
        yield (words[0], "to", words[1])
    if len(words) == 1 and (whole := _CALENDAR.get(words[0])):
        yield from ((whole[:length],) for length in (3, 4, 5, len(whole)))
    yield from _SAME_NAMES.get(words, ())
    for word, other in _SAME_WORDS if len(words) > 1 else ():
        if word in words:
            yield tuple(other if own == word else own for own in words)
    if any(character.isdigit() for character in text):
        yield from _numbered_variants(text, words)


def _numbered_variants(text: str, words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    yield from band_spellings(words)
    if found := _PART_OF_YEAR.fullmatch(" ".join(words)):
        year, part, number = found.groups()
        yield from ((part + number,), (part + number, year), (year, part + number))
        ordinals = [(word, "quarter") for word, place in ORDINALS.items() if str(place) == number]
        yield from ordinals if part == "q" else [("week", number), ("wk", number)]
    # "Pack 30 L" for "Pack 30L", and "Sev 1" for "SEV1".
    if len(text) > 3 and (len(words) > 1 or text[:2].isalpha()):
        yield tuple(part for word in words for part in _DIGITS_OR_LETTERS.findall(word))
    if len(words) == 2 and words[0].isalpha() and words[1] in _NUMBER_WORDS:
        cardinal, ordinal = _NUMBER_WORDS[words[1]]
        yield from ((words[0], cardinal), (ordinal, words[0]))
    # "8:00" for "08:00".
    if words[0][0] == "0" and words[0][1:].isdigit() and len(words) > 1:
        yield (words[0][1:], *words[1:])
    if identifier := _IDENTIFIER.fullmatch(text):
        yield from ((identifier[1],), ("#", identifier[1]))


def _shortenings(words: tuple[str, ...], topic: frozenset[str]) -> Iterator[tuple[str, ...]]:
    if not 1 < len(words) <= _MAX_SHORTENED_WORDS:
        return
    runs = [words[:end] for end in range(1, len(words))] + [words[start:] for start in range(1, len(words))]
    runs += [(word,) for word in words[1:-1]]
    runs += [(*words[:end], words[-1]) for end in range(2, len(words) - 1)]
    if words[0] in TITLES:
        runs += [(words[0], words[-1]), words[1:2]]
    if len(words) in (2, 3) and words[0].isalpha() and words[-1].isalpha():
        runs += [(words[0][0], words[-1]), (words[0], words[-1][0]), (words[0], words[-1])]
    for run in runs:
        is_tidy = "," not in (run[0], run[-1]) and "and" not in (run[0], run[-1])
        is_numbered = run == words[:2] and run[0].isalpha() and run[1].isdigit()
        if is_numbered or (is_tidy and any(_is_distinctive(word, topic) for word in run)):
            yield run


def _is_distinctive(word: str, topic: frozenset[str]) -> bool:
    if word in FUNCTION_WORDS or word in LEGAL_SUFFIXES or word in TITLES or not word.isalnum():
        return False
    return (
        len(word) > 1
        and not word.isdigit()
        and word not in PLAIN_WORDS
        and topic.isdisjoint((word, stem(word)))
    )


def settle(
    spellings: list[Spelling], written: str, seen: Container[Name], *, is_uncased: bool
) -> tuple[Name, ...]:
    """The names that `written` can only mean, at most one a column.

    A shortened name needs its capital, unless the writer uses none.
    """
    full = [
        s.name
        for s in spellings
        if s.kind == "full" or (s.kind == "exact" and _same_case(s.written, written))
    ]
    by_column: dict[str, dict[Name, None]] = defaultdict(dict)
    may_be_short = is_uncased or not written.islower()
    for name in full or [s.name for s in spellings if s.kind == "short" and may_be_short]:
        by_column[name.column][name] = None
    settled = []
    for options in by_column.values():
        names = list(options)
        if len(names) > 1:
            exact = [n for n in names if str(n.value).lower() == written.lower()]
            # "St John" is that name's own spelling before it is a variant of "Saint John".
            own = [n for n in names if any(s.name == n and s.written for s in spellings)]
            names = exact or own * (len(own) == 1) or [name for name in names if name in seen]
        if len(names) == 1:
            settled += names
    return tuple(settled)


def _same_case(name: str, written: str) -> bool:
    is_worded = len(name) > 3 or name in ("yes", "no")
    return written in (name, name.upper(), name.capitalize() if is_worded else name)
