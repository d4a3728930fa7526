"""Writing numbers: unit, precision, grouping and sign."""

import re
from copy import copy
from decimal import Decimal
from functools import cache

from grader_audit.cases import Unit
from grader_audit.probes.choices import Choices
from grader_audit.probes.key import MONEY_UNITS, SECONDS_IN, Column
from grader_audit.probes.writing.number_words import WORDS_LIMIT, in_words
from grader_audit.probes.writing.pen import GRID_MEDIA, RAW_MEDIA, Pen
from grader_audit.probes.writing.precision import (
    Conversion,
    Reading,
    conversions,
    looks_like_a_year,
    readings,
)

_SEPARATORS = {
    "spaces": str.maketrans(",", " "),
    "narrow_spaces": str.maketrans(",", "\u202f"),
    "no_break_spaces": str.maketrans(",", "\u00a0"),
    "apostrophes": str.maketrans(",", "'"),
    "decimal_comma": str.maketrans(",.", ".,"),
}
_SCALES = {
    "suffix": ("", "k", "M", "B", "T"),
    "word": ("", " thousand", " million", " billion", " trillion"),
    "finance_suffix": ("", "K", "m", "bn", "tn"),
    "double_m": ("", "K", "MM", "B", "T"),
}
_CLOCKS = {"seconds": (60, "min", "s"), "minutes": (60, "h", "min"), "hours": (24, "d", "h")}
# What goes before a negative and before a positive number.
_SIGN_WORDS = {
    "word_negative": ("negative ", ""),
    "word_minus": ("minus ", ""),
    "word_loss": ("a loss of ", "a gain of "),
    "word_decrease": ("a decrease of ", "an increase of "),
}
_MINUS = {"minus": "-", "unicode_minus": "−", "en_dash": "–"}
_PROFIT = re.compile(r"income|profit|pnl|reval|earnings")
_CHANGE = re.compile(r"change|growth|delta")
# For each unit shown: the name of a spelling, and what goes before and after the number.
Look = tuple[str, str, str]
_LOOKS: dict[str, list[Look]] = {
    "": [("", "", "")],
    "cents": [("cents", "", " cents")],
    "percent": [
        *[("percent_sign", "", "%")] * 4,
        ("percent_word", "", " percent"),
        ("percent_spaced", "", " %"),
    ],
    "bps": [("basis_points", "", " bps"), ("basis_points", "", " basis points")],
    "seconds": [("duration", "", " seconds"), ("duration_short", "", " sec")],
    "minutes": [("duration", "", " minutes"), ("duration_short", "", " min")],
    "hours": [("duration", "", " hours"), ("duration_short", "", " hrs")],
    "days": [("duration", "", " days")],
}
_CURRENCY_WORDS = {"USD": " dollars", "EUR": " euros", "GBP": " pounds", "JPY": " yen", "INR": " rupees"}


@cache
def looks(unit: str, currency: str | None) -> list[Look]:
    if unit != "money" or currency is None:
        return _LOOKS[unit]
    from babel.numbers import get_currency_symbol

    symbol = get_currency_symbol(currency, locale="en_US")
    found = [("currency_symbol", symbol + " " * symbol.isalpha(), "")] * 6
    found += [("currency_code", f"{currency} ", ""), ("currency_code_after", "", f" {currency}")]
    if currency in _CURRENCY_WORDS:
        found.append(("currency_word", "", _CURRENCY_WORDS[currency]))
    return found


class _Menus:
    """The spellings open to one column in one medium."""

    def __init__(self, column: Column, medium: str) -> None:
        key, raw = column.key, medium in RAW_MEDIA
        every = [Conversion()] if raw or column.is_key else conversions(column)
        if column.is_asked_as_percent:
            # Asked for a percentage, a reader may take a bare 0.35 for 0.35%.
            every = every[1:] or every
        if medium == "data" and column.needs_unit and not column.is_key:
            # The cells are bare under a header that names the unit, but a sentence beside them must say it.
            every = conversions(column)[:1]
        found = {conversion: readings(column, conversion, medium) for conversion in dict.fromkeys(every)}
        self.readings = [found[conversion] for conversion in every if found[conversion]]
        plain = raw or column.is_key or looks_like_a_year(column)
        self.groupings = ["none"] if plain else key.allowed(_groupings(column))
        self.negatives = ["minus"] if raw else key.allowed(_negatives(column, medium))
        self.scales = ["suffix", "word"] * 2 + ["finance_suffix", "double_m"] * (column.unit in MONEY_UNITS)
        small = all(n == n.to_integral_value() and 0 <= n < 10_000 for n in column.numbers)
        extras = [("", "")] * 6 + [("padded", "padding")] * (column.unit not in (Unit.COUNT, Unit.CENTS))
        extras += [("words", "number_words")] * (small and medium == "prose")
        extras += [("plus", "padding")] * 3 * (column.has_negative or bool(_CHANGE.search(column.label)))
        self.extras = [""] if plain else key.allowed(extras)
        self.in_heading = (False, False, True) if medium in GRID_MEDIA else (False,)


def _groupings(column: Column) -> list[tuple[str, str]]:
    menu = [("none", "")] * 3 + [("commas", "grouping")] * 14
    menu += [("spaces", "locale_numbers"), ("apostrophes", "locale_numbers")]
    if "unicode" in column.key.forms:
        menu += [("narrow_spaces", "locale_numbers"), ("no_break_spaces", "locale_numbers")]
    if column.unit in MONEY_UNITS and "grouping" in column.key.forms:
        menu.append(("decimal_comma", "locale_numbers"))
    return menu + [("lakhs", "locale_numbers")] * 4 * (column.key.case.currency == "INR")


def _negatives(column: Column, medium: str) -> list[tuple[str, str]]:
    menu = [("minus", "")] * 3 + [("unicode_minus", "unicode")] * 2 + [("en_dash", "unicode")]
    # Where nothing is negative, parentheses would be read as an aside.
    if column.has_negative and (column.unit in MONEY_UNITS or medium in GRID_MEDIA):
        menu += [("parentheses", "accounting")] * 3
    if column.unit in MONEY_UNITS:
        menu.append(("minus_inside", ""))
    if medium == "prose" and column.has_negative:
        menu += [("word_negative", "negative_words"), ("word_minus", "negative_words")]
    if medium == "prose":
        menu += (
            [("word_loss", "negative_words")] * 2 * bool(_PROFIT.search(column.label) and column.has_negative)
        )
        menu += [("word_decrease", "negative_words")] * 2 * bool(_CHANGE.search(column.label))
    return menu


class NumberPen(Pen):
    def __init__(self, column: Column, features: dict[str, str], choices: Choices, medium: str) -> None:
        self.column, self.features = column, features
        # Columns of one unit are written alike.
        name, key, pick = column.unit.value, column.key, choices.pick
        menus = key.remember((column, medium), lambda: _Menus(column, medium))
        self.reading: Reading = pick(f"precision:{name}", pick(f"conversion:{name}", menus.readings))
        mode, unit = self.reading.mode, self.reading.conversion.unit
        self.look = pick(f"unit:{unit}", looks(unit, key.case.currency))
        self.grouping = pick("grouping", menus.groupings)
        self.negative = pick("negative", menus.negatives)
        self.extra = pick(f"extra:{name}", menus.extras)
        self.scale = pick("scale", menus.scales) if mode in ("scaled", "heading") else "suffix"
        self.approximately = (
            pick("about", ("about ", "roughly ", "~", "approximately ")) if mode == "about" else ""
        )
        self.has_heading = mode == "heading" or (
            bool(unit) and mode in ("exact", "rounded") and pick("heading", menus.in_heading)
        )
        if medium == "data":
            self.has_heading = True
        if mode == "asked":
            self.look = _LOOKS[""][0]
        if self.grouping == "decimal_comma" and not (mode == "exact" and unit == "money"):
            self.grouping = "commas"
        self.pads_money = unit == "money" and mode == "exact" and "padding" in key.forms

    @property
    def heading(self) -> str:  # type: ignore[override]
        if not self.has_heading:
            return ""
        power = self.reading.precision.power
        scale = _SCALES["word"][power // 3] + "s" * bool(power)
        self.features["number_form" if power else "unit_form"] = "scale_in_heading" if power else "in_heading"
        unit = (self.look[1] + self.look[2]).strip()
        title = f"{scale} of {unit}" if power and self.look[0] == "currency_word" else unit + scale
        return f" ({title.strip()})"

    def relabelled(self, unit: str, currency: str | None) -> "NumberPen":
        """The same digits under another unit."""
        pen = copy(self)
        every = looks(unit, currency)
        pen.look = next((look for look in every if look[0] == self.look[0]), every[0])
        return pen

    def write(self, value: Decimal) -> str:
        return self._write(value, self.look, self.reading.mode != "asked")

    def cell(self, value: Decimal) -> str:
        return self._write(value, _LOOKS[""][0], False) if self.has_heading else self.write(value)

    def _write(self, value: Decimal, look: Look, with_scale: bool) -> str:
        reading, features = self.reading, self.features
        digits, power = reading.show(value)
        name, before, after = look
        if reading.mode == "clock" and abs(digits) >= _CLOCKS[reading.conversion.unit][0]:
            size, large, small = _CLOCKS[reading.conversion.unit]
            features["number_form"] = "clock"
            whole, rest = divmod(int(abs(digits)), size)
            return self._signed(digits, "", f"{whole} {large} {rest} {small}")
        body = self._digits(abs(digits), may_spell=not before and name in ("", "duration", "currency_word"))
        if power and with_scale:
            body += _SCALES[self.scale][power // 3]
            features["number_form"] = "scale_word" if self.scale == "word" else "scale_suffix"
        elif reading.mode in ("about", "asked"):
            features["number_form"] = reading.mode
        if reading.mode != "exact" and reading.value_shown(value) != value:
            features["rounded"] = "yes"
        if name:
            features["unit_form"] = name
            if name == "duration" and body in ("1", "one"):
                after = after[:-1]
        if reading.converts:
            features["conversion"] = "duration" if self.column.unit in SECONDS_IN else reading.conversion.unit
        return self._signed(digits, before, body + after)

    def _digits(self, size: Decimal, may_spell: bool) -> str:
        extra = self.extra if self.reading.mode == "exact" else ""
        if extra == "words" and may_spell and size < WORDS_LIMIT and size == size.to_integral_value():
            self.features["number_form"] = "words"
            return in_words(int(size))
        text = format(size, "f" if self.grouping == "none" else ",f")
        if extra == "padded" or self.pads_money:
            whole, _, fraction = text.partition(".")
            if len(fraction) == 1 or (not fraction and extra == "padded"):
                text = f"{whole}.{fraction:0<2}"
                self.features["number_form"] = "padded"
        if "," not in text:
            return text
        # "1.234" alone could be a decimal, so a decimal comma is used only beside a second mark.
        grouping = self.grouping
        if grouping == "decimal_comma" and "." not in text and text.count(",") < 2:
            grouping = "commas"
        self.features["grouping"] = grouping
        if grouping == "lakhs":
            from babel.numbers import format_decimal

            whole, dot, fraction = text.replace(",", "").partition(".")
            return format_decimal(int(whole), locale="en_IN") + dot + fraction
        return text if grouping == "commas" else text.translate(_SEPARATORS[grouping])

    def _signed(self, digits: Decimal, before: str, rest: str) -> str:
        form, about = self.negative, self.approximately
        if digits >= 0:
            if digits and form in _SIGN_WORDS and _SIGN_WORDS[form][1]:
                self.features["positive_form"] = "words"
                return f"{_SIGN_WORDS[form][1]}{about}{before}{rest}"
            if digits and self.extra == "plus":
                self.features["positive_form"] = "plus"
                return f"{about}+{before}{rest}"
            return about + before + rest
        if form == "minus_inside" and (not before or before.endswith(" ")):
            form = "minus"
        self.features["negative_form"] = form
        if form in _SIGN_WORDS:
            words, is_phrase = _SIGN_WORDS[form]
            return (words + about if is_phrase else about.replace("~", "about ") + words) + before + rest
        if form == "parentheses":
            return f"{about}({before}{rest})"
        return f"{about}{before}-{rest}" if form == "minus_inside" else f"{about}{_MINUS[form]}{before}{rest}"

    def is_wrong(self, truth: Decimal, value: Decimal) -> bool:
        return self.reading.is_wrong(truth, value) and not (truth and self._other_unit(truth, value))

    def _other_unit(self, truth: Decimal, value: Decimal) -> bool:
        """Whether a reader could take the number for the truth in a unit or scale that is left unsaid."""
        column, factors = (
            self.column,
            [10.0**-self.column.key.asked_power] * bool(self.column.key.asked_power),
        )
        if not self.look[0] and not column.names_its_unit and column.unit is not Unit.COUNT:
            factors += (60, 24, 3600) if column.unit in SECONDS_IN else (100, 10_000)
        ratio = float(value / truth) if factors else 0
        return any(0.9 < ratio / factor < 1.1 or 0.9 < ratio * factor < 1.1 for factor in factors)
