"""The words of a name, and the other ways to write it."""

import re
from collections.abc import Iterator

from grader_audit.grading.layout.characters import UNSEEN, plain_characters
from grader_audit.grading.mentions.bands import band_spellings
from grader_audit.grading.mentions.stems import singular, stem
from grader_audit.grading.vocabulary.cues import phrases
from grader_audit.grading.vocabulary.measures import MONTHS, ORDINALS, SMALL_NUMBERS, WEEKDAYS
from grader_audit.grading.vocabulary.row_labels import (
    SAME_NAMES,
    SHORT_WORDS,
)
from grader_audit.grading.vocabulary.words import (
    FUNCTION_WORDS,
    LEGAL_SUFFIXES,
    PLAIN_WORDS,
    TITLES,
)

WORD = re.compile(r"[^\W_]+(?:'(?:s|t|re|ve|ll|d|m)\b)?|[^\s_]")
# Punctuation that a writer may put inside a name, or leave out.
SOFT_MARKS = frozenset("-.'/():!\"#→•?")
# A name of more words than this is never shortened.
_MAX_SHORTENED_WORDS = 12
# "INV-20418", whose number is too long to be a year or to be met by chance.
_IDENTIFIER = re.compile(r"[A-Za-z]{1,8}[-_ ]?(?!(?:19|20)\d\d$)(\d{4,})")
# An e-mail address, a path, a host or a file is right only in full.
ADDRESS = re.compile(r"[^\s@]+@\S+|(?:\w+:)?/\S*|[\w-]{2,}(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*)?")
# In "C#" and "A-" the mark is what tells one name from another.
_CLOSING_MARK = re.compile(r"(?<=[^\W_])[-#]$|^/$")
_SIGN_WORDS = {"+": ("plus", "positive", "pos"), "-": ("minus", "negative", "neg"), "#": ("sharp",)}
_CLOCK_TIME = re.compile(r"(\d\d?):(\d\d)(?::00)?")
VERSION = re.compile(r"\d+(?:\.\d+)+")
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
SAME_WORD = {"&": "and", "→": "to"}


def name_words(text: str) -> tuple[str, ...]:
    text = plain_characters(text).replace(UNSEEN, "").replace("—", "-").lower()
    words = (singular(SAME_WORD.get(word, word)) for word in WORD.findall(text) if word not in SOFT_MARKS)
    return (*words, *_CLOSING_MARK.findall(text))


def variants(text: str, words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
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
    if len(words) == 2 and words[0].isalpha():
        yield from ((words[0], word) for word in _SIGN_WORDS.get(words[1], ()))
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
    if time := _CLOCK_TIME.fullmatch(text):
        hour, minute, half = str((int(time[1]) - 1) % 12 + 1), time[2], "pm" if int(time[1]) >= 12 else "am"
        yield from ((hour, minute, half), (hour, minute + half))
        yield from ((hour, half), (hour + half,)) if minute == "00" else ()
    if VERSION.fullmatch(text):
        yield (f"v{words[0]}", *words[1:])
    if identifier := _IDENTIFIER.fullmatch(text):
        yield from ((identifier[1],), ("#", identifier[1]))


def shortenings(text: str, words: tuple[str, ...], topic: frozenset[str]) -> Iterator[tuple[str, ...]]:
    is_whole_only = ADDRESS.fullmatch(text) or (text[-1:] in _SIGN_WORDS and len(words) == 2)
    if is_whole_only or not 1 < len(words) <= _MAX_SHORTENED_WORDS:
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
