"""Telling when what looks like a known name is only part of another: a code, an address, "West Virginia"."""

import re
from collections.abc import Callable

from grader_audit.grading.mentions.spellings import ADDRESS
from grader_audit.grading.vocabulary.patterns import one_of
from grader_audit.grading.vocabulary.row_labels import MAKES_ANOTHER_AFTER, MAKES_ANOTHER_BEFORE, NOT_QUITE

# In characters.
_REACH = 14
_CODE = re.compile(r"(?=.*[\d_]|[^a-z]*$)[A-Za-z\d]+(?:[-_][A-Za-z\d]+)+")
_JOINED_BEFORE, _JOINED_AFTER = re.compile(r"[^\W_][-_]$"), re.compile(r"[-_][^\W_]")
_ADDRESS_BEFORE, _ADDRESS_AFTER = re.compile(r"(?<!ww)\w[._+-]$"), re.compile(r"[./_-][a-z]")
_MIXED = r"(?:\d+[A-Z]|[A-Z]+\d)[A-Z\d]*"
_HAS_MIXED_WORD = re.compile(rf"\b{_MIXED}\b")
_MIXED_BEFORE, _MIXED_AFTER = re.compile(rf"\b{_MIXED} $"), re.compile(rf" {_MIXED}\b")
_WORD_BEFORE = re.compile(rf"\b(?:({one_of(MAKES_ANOTHER_BEFORE)}) |((?i:{one_of(NOT_QUITE)}))[- ])$")
_A_PLURAL = re.compile(r" (?!(?:is|was|has|leads)\b)[A-Za-z-]+s\b")
_WORD_AFTER = re.compile(rf" ({one_of(MAKES_ANOTHER_AFTER)})\b(?! [A-Z])|-([A-Z][a-z]+)")


def is_in_a_longer_code(name: str, text: str, start: int, end: int, *, is_full: bool) -> bool:
    """As "TS-BLK" is in "TS-BLK-L", "Room" in "Room 4A" and "ann@acme.com" in "jo.ann@acme.com"."""
    before = text[max(0, start - _REACH) : start]
    if ADDRESS.fullmatch(name):
        return bool(_ADDRESS_AFTER.match(text, end) or (name[0] != "/" and _ADDRESS_BEFORE.search(before)))
    if _CODE.fullmatch(name):
        # "AB-12-40" may be a row and its figure.
        is_figure = is_full and text[end + 1 : end + 2].isdigit()
        return bool(_JOINED_BEFORE.search(before) or (_JOINED_AFTER.match(text, end) and not is_figure))
    is_beside_a_code = _MIXED_BEFORE.search(before) or _MIXED_AFTER.match(text, end)
    return not is_full and bool(is_beside_a_code and _HAS_MIXED_WORD.search(name))


def is_modified(text: str, start: int, end: int, is_known: Callable[[str], bool]) -> bool:
    """Whether a word that the case does not know makes it another name: "New York", "Pro Max", "Non-Pro"."""
    found = (_WORD_BEFORE.search(text, max(0, start - _REACH), start), _WORD_AFTER.match(text, end))
    # "New Enterprise accounts" are Enterprise's.
    if found[0] and found[0][1] == "New" and _A_PLURAL.match(text, end):
        return False
    return any(word and not is_known((word[1] or word[2]).lower()) for word in found)
