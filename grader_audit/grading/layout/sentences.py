"""Splitting a block into sentences."""

import re
from collections.abc import Iterator

from grader_audit.cases import Span
from grader_audit.grading.vocabulary.grammar import LONG_TITLES, NUMBER_ABBREVIATIONS
from grader_audit.grading.vocabulary.words import ABBREVIATIONS, FUNCTION_WORDS

_STOP = re.compile(r"[.!?](?<![.!?]{2})[.!?]*+[\"')\]]*+(?=\s)")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"\s*([A-Za-z']+)")
# How far from a full stop the words on either side are looked for.
_LOOK_BACK = 8
_LOOK_AHEAD = 20


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        if stop[0] != "." or not _is_abbreviation(text, stop.start()):
            yield start, stop.end()
            start = stop.end()
    if text[start:end].strip():
        yield start, end


def _is_abbreviation(text: str, stop: int) -> bool:
    match = _LAST_WORD.search(text, max(0, stop - _LOOK_BACK), stop)
    word = match[0] if match else ""
    lower = word.lower()
    if lower not in ABBREVIATIONS:
        is_letter = len(word) == 1 and word.isupper() and not text.endswith("N/A", 0, stop)
        return is_letter and _is_initial(text, stop)
    # With no capital it is milliseconds, not a title.
    if word == "ms":
        return False
    following = text[stop + 1 : stop + 4].lstrip()[:1]
    if lower in NUMBER_ABBREVIATIONS:
        return following.isdigit()
    # "Inc." and "Dec." may also end their sentence.
    if len(word) > 2 and word[0].isupper() and lower not in LONG_TITLES:
        return following.isdigit() or following.islower() or following in "($-"
    return True


def _is_initial(text: str, stop: int) -> bool:
    """Whether "J." starts a name, as opposed to "Line B." ending a sentence."""
    following = _NEXT_WORD.match(text, stop + 1, stop + _LOOK_AHEAD)
    return following is not None and following[1].lower() not in FUNCTION_WORDS
