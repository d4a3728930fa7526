"""The signs of a case's own currency that would be plain letters in any other case: "R 450", "RM2.1m"."""

import re
from collections.abc import Iterable
from functools import cache

from grader_audit.grading.vocabulary.measures import (
    CODES_THAT_ARE_WORDS,
    CURRENCY_SIGNS,
    LOCAL_SIGNS,
    OWN_CURRENCY,
    SCALES,
)
from grader_audit.grading.vocabulary.patterns import one_of

_BEFORE_AN_AMOUNT = (
    rf"(?= ?[-(]?\d| ?'?000|(?:k|mm?|bn)\b| (?:{one_of(word for word in SCALES if len(word) > 2)})\b)"
)


@cache
def _pattern(currency: str) -> re.Pattern[str] | None:
    signs = LOCAL_SIGNS.get(currency, "").split()
    signs += (
        [] if currency.lower() in CURRENCY_SIGNS or currency in CODES_THAT_ARE_WORDS else [currency.lower()]
    )
    if not signs:
        return None
    anywhere = one_of(sign for sign in signs if len(sign) > 1 or not sign.isalpha()) or "(?!)"
    return re.compile(rf"(?<![a-z'])(?:(?:{one_of(signs)})\.?{_BEFORE_AN_AMOUNT}|(?:{anywhere})(?![a-z]))")


def local_signs(currency: str | None, names: Iterable[str]) -> re.Pattern[str] | None:
    """The signs, except where they are part of one of the case's names."""
    pattern = _pattern(currency) if currency else None
    if not pattern:
        return None
    taken = {name[sign.start() :] for name in map(str.lower, names) for sign in pattern.finditer(name)}
    return re.compile(rf"(?!(?:{one_of(taken)})(?!\w|[.,]\d)){pattern.pattern}") if taken else pattern


def with_own_currency(lower: str, signs: re.Pattern[str] | None) -> str:
    return signs.sub(lambda sign: OWN_CURRENCY * len(sign[0]), lower) if signs else lower
