"""The scale, unit or currency that a heading or label gives to the bare numbers under it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from grader_audit.grading.mentions.quantities import MONEY
from grader_audit.grading.vocabulary.grammar import AMBIGUOUS_UNITS, PERIOD_UNITS
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS, CURRENCY_WORDS, MEASURES, SCALES, Measure
from grader_audit.grading.vocabulary.patterns import one_of


class Frame(NamedTuple):
    power: int = 0
    measure: Measure | None = None
    currencies: str | None = None

    def within(self, outer: "Frame") -> "Frame":
        """This frame, with what it leaves open taken from the one around it."""
        if outer is NO_FRAME or (self.measure and self.measure != (outer.measure or MONEY)):
            return self
        return Frame(
            self.power or outer.power, self.measure or outer.measure, self.currencies or outer.currencies
        )


NO_FRAME = Frame()

_CURRENCY = one_of([*CURRENCY_SIGNS, *CURRENCY_WORDS])
_THOUSANDS = r"'?000'?s?|1,?000s"
_SCALE = re.compile(
    rf"(?:(?:{_CURRENCY})[ ,]{{0,2}}(?:in )?|\(|\bin )(?P<a>{one_of(SCALES)}|{_THOUSANDS})(?![\w.,]\w|\w)"
    rf"|(?<![\d.] )(?<![\w.])(?P<b>{one_of(SCALES)}|{_THOUSANDS}) ?(?:of )?(?:{_CURRENCY})(?![a-z\d])"
    r"|(?<![\d.] )\b(?P<c>thousands|millions|billions)\b(?! of (?!usd|eur|gbp|dollars|euros|pounds))"
)
_CURRENCY_MARK = re.compile(
    rf"(?<![a-z])(?:(?P<c>{_CURRENCY})|[km](?P<d>eur|usd|gbp))(?![a-z]{{3}}| ?[-(]?[1-9]|(?<=[a-z])[a-z])"
)
_UNITS = one_of(unit for unit in MEASURES if unit not in AMBIGUOUS_UNITS)
_STATED_UNIT = re.compile(rf"(?:\bin |\(|\[|\bas an? |\bunits?: )(?P<unit>{_UNITS})(?![a-z]|-| ?\d)")
# After a number a unit is that number's, unless the number is part of a word: "p95 ms".
_ANY_UNIT = re.compile(
    r"(?:(?<![a-z\d'])|(?<=[a-z])(?=%))(?:(?<!\d )|(?<=[a-z]\d\d ))(?<!per )(?<!/)"
    rf"(?P<unit>{_UNITS})(?![a-z\d])"
)

# Most text states no frame. Its pieces show that far sooner than the patterns above can.
_PIECE = re.compile(r"[a-z]+|000|[^a-z\d\s]")


def _last_pieces(phrases: Iterable[str]) -> frozenset[str]:
    return frozenset(_PIECE.findall(phrase)[-1] for phrase in phrases)


_CURRENCY_PIECES = _last_pieces([*CURRENCY_SIGNS, *CURRENCY_WORDS])
_UNIT_PIECES = _last_pieces(MEASURES)
# A scale may be joined to its currency: "usdm", "keur".
_JOINED_PIECES = frozenset(
    joined
    for scale in SCALES
    for currency in _CURRENCY_PIECES
    for joined in (scale + currency, currency + scale)
)
_SCALE_PIECES = _JOINED_PIECES.union(SCALES, ["000"])
_MONEY_PIECES = _JOINED_PIECES | _CURRENCY_PIECES


# Every cell of a table's column asks about the same header.
@lru_cache(maxsize=256)
def frame_of(text: str, *, is_label: bool) -> Frame:
    """A label (a column header) states its unit by naming it; a sentence needs "in hours" or "(hours)"."""
    text = text.replace("_", " ")
    pieces = _PIECE.findall(text)
    power = 0 if _SCALE_PIECES.isdisjoint(pieces) else _power(text)
    measure = None if _UNIT_PIECES.isdisjoint(pieces) else _measure(text, is_label)
    if not measure and is_label and "percentage" in text:
        measure = MEASURES["%"]
    mark = None if _MONEY_PIECES.isdisjoint(pieces) else _CURRENCY_MARK.search(text)
    if mark and not (measure and measure.dimension == "share"):
        return _money_frame(mark, power, measure)
    return Frame(power, measure) if power or measure else NO_FRAME


def _power(text: str) -> int:
    scale = _SCALE.search(text)
    return SCALES.get(scale[scale.lastgroup or 0], SCALES["thousands"]) if scale else 0


def _measure(text: str, is_label: bool) -> Measure | None:
    if stated := _STATED_UNIT.search(text):
        return MEASURES[stated["unit"]]
    for unit in reversed(_ANY_UNIT.findall(text) if is_label else []):
        # "Month" heads a column of periods, but "Wait min" one of minutes.
        if unit not in PERIOD_UNITS or unit == text.split()[-1] == "min":
            return MEASURES[unit]
    return None


def _money_frame(mark: re.Match[str], power: int, measure: Measure | None) -> Frame:
    sign = mark["c"] or mark["d"]
    power = power or (SCALES[mark[0][0]] if mark["d"] else 0)
    # "fee_cents (USD)" is in cents; "fee_pence (pounds)" and "fee_pence (£)" have been converted.
    money = (
        measure
        if measure and measure.dimension == "money" and sign.isalpha() and sign not in CURRENCY_WORDS
        else MONEY
    )
    return Frame(power, money, CURRENCY_SIGNS.get(sign) or CURRENCY_WORDS[sign])
