"""Turning a stretch of text into tokens: words and cue phrases, quantities, periods, names and codes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from grader_audit.grading.mentions.names import STEM_LENGTH, WORD, Name, NameIndex, settle
from grader_audit.grading.mentions.periods import Period, may_start_period, read_period
from grader_audit.grading.mentions.quantities import NUMBER_WORDS, Quantity, read_quantity
from grader_audit.grading.mentions.stems import PLAIN_STEMS, singular, stem
from grader_audit.grading.vocabulary.cues import CUES, Cue, phrases
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS, ORDINALS
from grader_audit.grading.vocabulary.words import (
    DETERMINERS,
    FUNCTION_WORDS,
    LABEL_WORDS,
    LEGAL_SUFFIXES,
    PHRASAL_VERBS,
    TIME_PREPOSITIONS,
)

Kind = Literal["word", "mark", "quantity", "period", "name", "code", "ordinal"]
NO_CUES: frozenset[Cue] = frozenset()


@dataclass(slots=True, eq=False)
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    stems: tuple[str, ...] = ()
    cues: frozenset[Cue] = NO_CUES
    quantity: Quantity | None = None
    period: Period | None = None
    names: tuple[Name, ...] = ()
    rank: int | None = None
    clause: int = 0
    # How many brackets it stands in.
    depth: int = 0
    is_possessive: bool = False

    def name_in(self, column: str) -> Name | None:
        for name in self.names:
            if name.column == column:
                return name
        return None


def cues_of(tokens: Iterable[Token]) -> frozenset[Cue]:
    return NO_CUES.union(*[token.cues for token in tokens if token.cues])


def stems_of(tokens: Iterable[Token]) -> set[str]:
    return {stem for token in tokens for stem in token.stems}


def _phrase_table() -> dict[tuple[str, ...], frozenset[Cue]]:
    table: dict[tuple[str, ...], frozenset[Cue]] = {}
    for cue, listing in CUES.items():
        for words in phrases(listing):
            table[words] = table.get(words, NO_CUES) | {cue}
    for words in phrases(CUES["non_member"]):
        table[words] |= {"not", "apart"}
    # A longer phrase does not hide the "each" or "all" inside it.
    quantifiers: dict[str, Cue] = {"each": "each", "every": "every", "all": "every"}
    return {
        words: cues | {quantifiers[w] for w in words if w in quantifiers and "time" not in words}
        for words, cues in table.items()
    }


_PHRASES = _phrase_table()
_PHRASE_STARTS = frozenset(words[:length] for words in _PHRASES for length in range(1, len(words)))
_CODE = re.compile(
    r"[a-z]{1,8}(?:[-_]?\d\w{0,20}|[-_][a-z]{1,6}[-_]\d\w{0,20})(?:[-_.]\d\w{0,20}){0,4}|#\d{3,}|\d\w*"
)
_ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th)\b|(?:#|no\. ?|rank )(\d{1,2})\b")
_ITEM_NUMBER = re.compile(r"(?:(?<=[^\d(] )|^)(\d{1,2})\) (?=[a-z])")
_TIME_OF_DAY = re.compile(
    r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\d\d?:\d\d(?::\d\d)? ?(?:utc|gmt|[a-z]{1,2}[sde]?t)\b|24/7"
)
_TWO_FACED = frozenset(("over", "under", "fall", "up", "down"))
_GIVEN_NAME = re.compile(r", ([A-Z][a-z]+) *(?:[|:\n]|$)")
_NEXT_WORD = re.compile(r"(?: |\s(?:upon|under|de|del|da|la|van|von|am)\s|-)([A-Z][a-z]+)")
_QUANTITY_MARKS = frozenset("(-+.$€£¥₹₩")
_CURRENCY_WORDS = frozenset(sign.rstrip("$¥") for sign in CURRENCY_SIGNS)


class _Word(NamedTuple):
    kind: Kind
    stems: tuple[str, ...]
    cues: frozenset[Cue]
    singular: str
    starts_phrase: bool
    # Whether a quantity, period, ordinal or code may begin with it.
    special: bool


@lru_cache(maxsize=50_000)
def _word(text: str) -> _Word:
    is_word = text[0].isalnum()
    special = (
        (is_word and not text.replace("'", "").isalpha())
        or text in NUMBER_WORDS
        or text in ORDINALS
        or text in _QUANTITY_MARKS
        or text in _CURRENCY_WORDS
        or text in ("#", "no")
        or may_start_period(text)
    )
    stems = (stem(text),) if is_word and text not in FUNCTION_WORDS else ()
    cues = _PHRASES.get((text,), NO_CUES)
    return _Word(
        "word" if is_word else "mark", stems, cues, singular(text), (text,) in _PHRASE_STARTS, special
    )


@dataclass(slots=True)
class Lexicon:
    """What a case changes about reading: its names, and how it settles two ambiguities."""

    names: NameIndex = field(default_factory=NameIndex)
    topic: frozenset[str] = frozenset()
    m_is_minutes: bool = False
    months_name_rows: bool = False
    # The directions that the question itself gives to words: "negative = release".
    directions: dict[str, frozenset[Cue]] = field(default_factory=dict)


class Scanner:
    """Reads one answer, remembering the names it has met so that a later short form can be settled."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.lower = text.lower()
        self.lexicon = lexicon
        self.seen: dict[Name, int] = {}

    def tokens(self, start: int, end: int) -> list[Token]:
        lower = self.lower[start:end].replace("\n", " ")
        words = list(WORD.finditer(lower))
        name_starts, near_names = self.lexicon.names.root.children, self.lexicon.names.by_beginning
        directions = self.lexicon.directions
        tokens: list[Token] = []
        position = 0
        for index, match in enumerate(words):
            at, stop = match.span()
            if at < position:
                continue
            word = _word(match[0])
            token = None
            if word.special or lower[stop : stop + 1] in ("-", "_"):
                token = self._special(lower, match, tokens[-1] if tokens else None, start)
            if not token and word.starts_phrase:
                token = _phrase(words, index)
                if token and self._cuts_a_name(words, index, token.end):
                    token = None
            if word.singular in name_starts or match[0][:STEM_LENGTH] in near_names:
                token = self._name(words, index, start, token) or token
            if not token:
                cues = directions.get(word.stems[0], word.cues) if directions and word.stems else word.cues
                token = Token(word.kind, match[0], at, stop, word.stems, cues)
            position = token.end + 2 * lower.startswith("'s", token.end)
            token.is_possessive = position > token.end or token.text.endswith("'s")
            token.start += start
            token.end += start
            tokens.append(token)
        for index, token in enumerate(tokens):
            if token.text in _TWO_FACED and _has_other_sense(tokens, index):
                token.cues = NO_CUES
        return tokens

    def _name(
        self, words: Sequence[re.Match[str]], first: int, offset: int, rival: Token | None
    ) -> Token | None:
        lower, at = words[first].string, words[first].start()
        for spellings, last in self.lexicon.names.matches(words, first):
            end = words[last].end()
            written = self.text[offset + at : offset + end].removesuffix("'s")
            names = settle(spellings, written, self.seen)
            is_full = any(spelling.kind != "short" for spelling in spellings)
            if rival and rival.end > end and (rival.kind != "word" or not is_full or written.islower()):
                # "Email-262" is a name and a number; "OPP-12" is not the name "OPP".
                if rival.kind != "code" or not is_full or last > first:
                    continue
            if (
                not names
                or re.match(r"\d[.,]\d", lower[end - 1 : end + 2])
                or (rival and rival.period and not is_full and rival.end > end)
            ):
                continue
            if (
                written in ("A", "I")
                and re.match(r" (?!and|or|is|was|has|had|with|at|leads)[a-z]", lower[end:])
                and at < 2
            ):
                continue
            if not is_full and self._is_part_of_another_name(offset + at, offset + end):
                continue
            if is_full:
                self.seen.update(dict.fromkeys(names, at))
            stems = tuple(stem for word in words[first : last + 1] for stem in _word(word[0]).stems)
            return Token(
                "name",
                lower[at:end],
                at,
                end,
                stems,
                names=names,
                period=rival.period if rival and is_full else None,
            )
        return None

    def _cuts_a_name(self, words: Sequence[re.Match[str]], first: int, end: int) -> bool:
        """Whether a name begins inside the cue phrase that runs from word `first` to `end`."""
        inner = [
            index for index in range(first + 1, min(first + 8, len(words))) if words[index].start() < end
        ]
        return any(
            words[last].end() >= end and s[0].kind == "full" and s[0].name.value
            for i in inner
            for s, last in self.lexicon.names.matches(words, i)
        )

    def _is_part_of_another_name(self, start: int, end: int) -> bool:
        """Whether a capitalised neighbour makes "Northwind" the start of "Northwind Traders"."""
        following = _NEXT_WORD.match(self.text, end)
        preceding = re.search(
            r"[a-z,:] ([A-Z][a-z]+) $|^[-•\d. |]*([A-Z][a-z]+) $", self.text[max(0, start - 30) : start], re.M
        )
        given_name = (
            _GIVEN_NAME.match(self.text, end)
            if re.search(r"(?:^|[-•|\n] *)$", self.text[max(0, start - 4) : start])
            else None
        )
        is_other_person = given_name and given_name[1].lower() not in self.lexicon.names.root.children
        neighbours = [
            match[match.lastindex or 0].lower()
            for match in (following, preceding, given_name if is_other_person else None)
            if match
        ]
        if re.match(r" \d{1,4}\b(?:[:(]| [-(|])", self.text[end : end + 8]):
            return True
        return any(
            _word(word).stems and not _word(word).cues and stem(word) not in PLAIN_STEMS and stem(word) not in self.lexicon.topic
            and word not in LEGAL_SUFFIXES and word not in ("dr", "mr", "ms", "mrs")
            for word in neighbours
        )  # fmt: skip

    def _special(self, lower: str, match: re.Match[str], previous: Token | None, offset: int) -> Token | None:
        word, at = match[0], match.start()
        before = previous.text if previous else ""
        if word[0].isdigit() or may_start_period(word):
            bare_days = not self.lexicon.months_name_rows or before in (
                "on",
                "of",
                "through",
                "until",
                "to",
                "by",
                "from",
                "between",
                "since",
            )
            found = read_period(lower, at, bare_days=bare_days)
            is_verb = (
                word in ("may", "mar", "march")
                and found
                and found[1] == match.end()
                and self.text[offset + at].islower()
            )
            if found and not (
                is_verb
                and word == "may"
                and before not in TIME_PREPOSITIONS
                and re.match(" [a-z]", lower[found[1] :])
            ):
                return Token("period", lower[at : found[1]], at, found[1], period=found[0])
        if word in ORDINALS:
            return (
                Token("ordinal", word, at, match.end(), rank=ORDINALS[word])
                if not _phrase_follows(word, lower, match.end())
                else None
            )
        if ordinal := _ORDINAL.match(lower, at):
            return Token("ordinal", ordinal[0], at, ordinal.end(), rank=int(ordinal[1] or ordinal[2]))
        if (
            (item := _ITEM_NUMBER.match(lower, at))
            and lower.count("(", 0, at) <= lower.count(")", 0, at)
            and len(lower) < 2000
        ):
            return Token("ordinal", item[1], at, item.end() - 1, rank=int(item[1]))
        if time := _TIME_OF_DAY.match(lower, at):
            return Token("code", time[0], at, time.end())
        is_attached = at > 0 and (lower[at - 1].isalnum() or lower[at - 1] in "%)") and word in "-+."
        found_quantity = (
            None if is_attached else read_quantity(lower, at, m_is_minutes=self.lexicon.m_is_minutes)
        )
        if found_quantity and not lower[found_quantity[1] : found_quantity[1] + 1].isalpha():
            return _quantity_token(lower, at, *found_quantity, previous, offset)
        code = _CODE.match(lower, at)
        if (
            code
            and (word not in FUNCTION_WORDS or self.text[offset + at].isupper())
            and word not in ("top", "bottom")
        ):
            return Token("code", code[0], at, code.end(), (code[0],))
        return None


def _has_other_sense(tokens: list[Token], index: int) -> bool:
    """ "over the year" compares nothing, "Fall 2025" is a season, and "made up" goes nowhere."""
    text, following = tokens[index].text, tokens[index + 1 : index + 4]
    before = tokens[index - 1].text if index else ""
    starts_period = bool(following) and following[0].kind == "period"
    if text == "fall":
        return (
            starts_period
            or before in ("in", "last", "this", "for")
            or bool(following and following[0].stems and not following[0].cues)
        )
    if text in ("up", "down"):
        return before in PHRASAL_VERBS or before == "-"
    if (
        not following
        or "benchmark" in cues_of(following)
        or any(t.kind == "quantity" and not t.text.isalpha() for t in following[:2])
    ):
        return False
    return (
        following[0].text in DETERMINERS - {"a", "an"}
        or following[0].text == "time"
        or (starts_period and before not in ("is", "was"))
    )


def _phrase_follows(word: str, lower: str, end: int) -> bool:
    following = WORD.search(lower, end)
    return following is not None and (word, following[0]) in _PHRASES


def _quantity_token(
    lower: str, at: int, quantity: Quantity, end: int, previous: Token | None, offset: int
) -> Token:
    text = lower[at:end]
    token = Token("quantity", text, at, end, quantity=quantity)
    digits = text.strip("()")
    if digits.replace(".", "").isdigit():
        if (
            previous
            and (digits.isdigit() or previous.text in ("version", "section", "step"))
            and previous.kind == "word"
            and previous.text in LABEL_WORDS
            and text == digits
            and previous.end + 1 == offset + at
        ):
            return Token("code", text, at, end, (f"{previous.text} {text}",), quantity=quantity)
        if digits.isdigit() and len(digits) == 4 and 1000 <= int(digits) <= 2099:
            token.period = Period(int(digits))
            token.kind = "period" if int(digits) >= 1900 else "quantity"
    return token


def _phrase(words: Sequence[re.Match[str]], first: int) -> Token | None:
    """The longest cue phrase of two or more words that starts here."""
    found = None
    phrase: tuple[str, ...] = (words[first][0],)
    for word in words[first + 1 : first + 9]:
        if word[0] in ("-", "/", ";") and word.string[word.end() : word.end() + 1].isalpha():
            continue
        phrase += (word[0],)
        if phrase in _PHRASES:
            found = phrase, word.end()
        if phrase not in _PHRASE_STARTS:
            break
    if not found:
        return None
    stems = tuple(stem for word in found[0] for stem in _word(word).stems)
    return Token("word", " ".join(found[0]), words[first].start(), found[1], stems, _PHRASES[found[0]])
