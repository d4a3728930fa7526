"""Telling apart the tokens that hold a number: periods, ordinals, quantities and codes.

Offsets here count from the start of the stretch being read, which `word.string` holds in lower case.
"""

import re

from grader_audit.grading.mentions.periods import Period, read_period
from grader_audit.grading.mentions.phrases import PHRASES
from grader_audit.grading.mentions.quantities import Quantity, read_quantity
from grader_audit.grading.mentions.spellings import WORD
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.grammar import DOTTED_LABELS, NOT_CODES
from grader_audit.grading.vocabulary.measures import ORDINALS
from grader_audit.grading.vocabulary.words import FUNCTION_WORDS, LABEL_WORDS, TIME_PREPOSITIONS

# Four digits in the first range may be a year; in the second they are taken for one.
POSSIBLE_YEARS = range(1000, 2100)
LIKELY_YEARS = range(1900, 2100)
# In a longer stretch "1) " is not looked at, as counting its brackets would take quadratic time.
_MAX_INLINE_LIST = 2000
_CODE = re.compile(
    r"[a-z]{1,8}(?:[-_]?\d\w{0,20}|[-_][a-z]{1,6}[-_]\d\w{0,20})(?:[-_.]\d\w{0,20}){0,4}|#\d{3,}|\d\w*"
)
_ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th)\b|(?:#|no\. ?|rank )(\d{1,2})\b")
_ITEM_NUMBER = re.compile(r"(?:(?<=[^\d(] )|^)(\d{1,2})\) (?=[a-z])")
_TIME_OF_DAY = re.compile(
    r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\d\d?:\d\d(?::\d\d)? ?(?:utc|gmt|[a-z]{1,2}[sde]?t)\b|24/7"
)
_SHORT_YEAR = re.compile(r"(?<=')(?<!\w')[0-3]\d(?![\w%']|[.,]\d)")
_TALLY = re.compile(r"x\d+")
_ANOTHER_WORD = re.compile(" [a-z]")


def period_token(word: re.Match[str], written: str, before: str, *, bare_days: bool) -> Token | None:
    """`written` is the word's first character in its own case, and `before` the token before it."""
    lower, at = word.string, word.start()
    found = read_period(lower, at, bare_days=bare_days)
    if not found and before == "'" and _SHORT_YEAR.match(lower, at):
        found = Period(LIKELY_YEARS.stop - 100 + int(word[0])), word.end()
    if not found:
        return None
    period, end = found
    is_bare_may = written == "m" and word[0] == "may" and end == word.end()
    if is_bare_may and before not in TIME_PREPOSITIONS and _ANOTHER_WORD.match(lower, end):
        return None
    return Token("period", lower[at:end], at, end, period=period)


def spelled_ordinal(word: re.Match[str]) -> Token | None:
    """None where the word begins a cue phrase: "first pass"."""
    following = WORD.search(word.string, word.end())
    if following and (word[0], following[0]) in PHRASES:
        return None
    return Token("ordinal", word[0], *word.span(), rank=ORDINALS[word[0]])


def numbered_token(lower: str, at: int) -> Token | None:
    """Digits that are no amount: "2nd", "#2", the "2)" of a list within a sentence, or "2 pm"."""
    if ordinal := _ORDINAL.match(lower, at):
        return Token("ordinal", ordinal[0], at, ordinal.end(), rank=int(ordinal[1] or ordinal[2]))
    if not lower[at].isdigit():
        return None
    item = _ITEM_NUMBER.match(lower, at) if len(lower) < _MAX_INLINE_LIST else None
    if item and lower.count("(", 0, at) <= lower.count(")", 0, at):
        return Token("ordinal", item[1], at, item.end() - 1, rank=int(item[1]))
    time = _TIME_OF_DAY.match(lower, at)
    return Token("code", time[0], at, time.end()) if time else None


def quantity_token(word: re.Match[str], label: str, *, m_is_minutes: bool) -> Token | None:
    """`label` is the word that stands one space before it, if any."""
    lower, at = word.string, word.start()
    # The dash of "5-7" is no sign.
    if word[0] in "-+." and at and (lower[at - 1].isalnum() or lower[at - 1] in "%)"):
        return None
    found = read_quantity(lower, at, m_is_minutes=m_is_minutes)
    if not found or lower[found[1] : found[1] + 1].isalpha():
        return None
    return _as_token(lower[at : found[1]], at, found[0], label)


def _as_token(text: str, at: int, quantity: Quantity, label: str) -> Token:
    end = at + len(text)
    if label in LABEL_WORDS and (text.replace(".", "") if label in DOTTED_LABELS else text).isdigit():
        return Token("code", text, at, end, (f"{label} {text}",), quantity=quantity)
    digits = text.strip("()")
    if len(digits) == 4 and digits.isdigit() and (year := int(digits)) in POSSIBLE_YEARS:
        return Token(
            "period" if year in LIKELY_YEARS else "quantity",
            text,
            at,
            end,
            quantity=quantity,
            period=Period(year),
        )
    return Token("quantity", text, at, end, quantity=quantity)


def tally_token(word: re.Match[str]) -> Token | None:
    """The count of "refunds x14"."""
    found = read_quantity(word.string, word.start() + 1) if _TALLY.fullmatch(word[0]) else None
    return found and Token(
        "quantity", word.string[word.start() : found[1]], word.start(), found[1], quantity=found[0]
    )


def code_token(word: re.Match[str], written: str) -> Token | None:
    """An identifier such as "OPP-12" or "A-4", unlike "top-5" or "a-4"."""
    code = _CODE.match(word.string, word.start())
    if not code or word[0] in NOT_CODES or (word[0] in FUNCTION_WORDS and not written.isupper()):
        return None
    return Token("code", code[0], *code.span(), (code[0],))
