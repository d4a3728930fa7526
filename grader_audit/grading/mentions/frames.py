"""The scale, unit or currency that a heading or label gives to the bare numbers under it."""

import re
from functools import lru_cache
from typing import NamedTuple

from grader_audit.grading.mentions.quantities import MONEY, one_of
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS, CURRENCY_WORDS, MEASURES, SCALES, Measure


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
_UNITS = one_of(unit for unit in MEASURES if unit not in ("x", "×", "times", "p", "d", "point", "pc", "fold"))
_STATED_UNIT = re.compile(rf"(?:\bin |\(|\[|\bas an? |\bunits?: )(?P<unit>{_UNITS})(?![a-z]|-| ?\d)")
_ANY_UNIT = re.compile(rf"(?<![a-z\d'])(?<!\d )(?<!per )(?<!/)(?P<unit>{_UNITS})(?![a-z\d])")
_PERIOD_WORDS = frozenset("day week month year hour second mo yr min".split())


@lru_cache(maxsize=4096)
def frame_of(text: str, *, is_label: bool) -> Frame:
    """A label (a column header) states its unit by naming it; a sentence needs "in hours" or "(hours)"."""
    text = text.replace("_", " ")
    scale = _SCALE.search(text)
    word = scale[scale.lastgroup or 0] if scale else ""
    power = SCALES.get(word, 3) if word else 0
    unit = _STATED_UNIT.search(text)
    if not unit and is_label:
        units = [
            m
            for m in _ANY_UNIT.finditer(text)
            if m["unit"] not in _PERIOD_WORDS or m["unit"] == text.split()[-1] == "min"
        ]
        unit = units[-1] if units else None
    measure = (
        MEASURES["%"]
        if not unit and is_label and "percentage" in text
        else MEASURES[unit["unit"]]
        if unit
        else None
    )
    mark = _CURRENCY_MARK.search(text)
    if mark and not (measure and measure.dimension == "share"):
        sign = mark["c"] or mark["d"]
        power = power or (SCALES[mark[0][0]] if mark["d"] else 0)
        # "fee_cents (USD)" is in cents; "fee_pence (pounds)" has been converted.
        money = measure if measure and measure.dimension == "money" and sign not in CURRENCY_WORDS else MONEY
        return Frame(power, money, CURRENCY_SIGNS.get(sign) or CURRENCY_WORDS[sign])
    return Frame(power, measure) if power or measure else NO_FRAME
