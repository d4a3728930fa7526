"""Finding the names a case knows, in any of the spellings the rules allow."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from grader_audit.cases import Value, plain
from grader_audit.grading.mentions.spellings import SAME_WORD, SOFT_MARKS, name_words, shortenings, variants
from grader_audit.grading.mentions.stems import singular
from grader_audit.grading.vocabulary.cues import phrases
from grader_audit.grading.vocabulary.grammar import WORD_ENDINGS
from grader_audit.grading.vocabulary.row_labels import (
    FLAG_WORDS,
    WHEN_FALSE,
    WHEN_TRUE,
)
from grader_audit.grading.vocabulary.words import (
    FUNCTION_WORDS,
    NULL_NAMES,
)

STEM_LENGTH = 6
# More marks than this in a row end a name.
_MAX_SOFT_MARKS = 2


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
            for variant in variants(text, words):
                self._put(variant, Spelling(name, "full"))
            for short in shortenings(text, words, topic):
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
            child = node.children.get(singular(SAME_WORD.get(word, word))) or (
                node.children.get(word.removesuffix("s")) if index > first else None
            )
            is_closing = word in SOFT_MARKS and child and child.spellings
            if child and (not is_closing or _closes_a_name(words[index], is_first=index == first)):
                node, skipped = child, 0
                if node.spellings:
                    found.append((node.spellings, index))
            elif index == first or word not in SOFT_MARKS or (skipped := skipped + 1) > _MAX_SOFT_MARKS:
                break
        if not found and (related := self._related(words[first][0])):
            found.append(([related], first))
        return reversed(found)

    def _related(self, word: str) -> Spelling | None:
        """The only one-word name that `word` is another form of."""
        near = self.by_beginning.get(word[:STEM_LENGTH], ())
        related = [spelling for spelling in near if _is_same_word(spelling.written, singular(word))]
        return related[0] if len(related) == 1 else None


def _closes_a_name(mark: re.Match[str], *, is_first: bool) -> bool:
    """The dash of "A-" touches the name alone, unlike those of "A - 5" and "A-list"."""
    text, start, end = mark.string, *mark.span()
    return text[start - 1 : start].isalnum() != is_first and not text[end : end + 1].isalnum()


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
