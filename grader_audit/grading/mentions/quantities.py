"""Reading a quantity, in digits or words, with its sign, scale, unit and shown precision."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from grader_audit.grading.vocabulary import measures
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS, CURRENCY_WORDS, MEASURES, SCALES, Measure

ONE = Decimal(1)
MONEY = Measure("money", ONE)


@dataclass(slots=True)
class Quantity:
    """`size` is the number as shown times its scale word, without sign; `step` is its last shown place."""

    size: Decimal
    step: Decimal = ONE
    digits: int = 1
    sign: int = 0
    bracketed: bool = False
    scaled: bool = False
    measure: Measure | None = None
    currencies: str | None = None
    in_words: bool = False
    # "half", "twice": right within a wide margin, and never the value asked for.
    vague: bool = False
    # Another way to read the same characters: 1.234 as a thousand, 3:10 as hours.
    other: "Quantity | None" = None

    @property
    def dimension(self) -> str | None:
        return self.measure.dimension if self.measure else None


def one_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


_DIGITS = r"""(?:
    (?P<commas>\d{1,3}(?:,\d{3}){1,20}(?!\d)|\d{1,2}(?:,\d\d){1,9},\d{3}(?!\d))(?:\.\d{1,60})?
  | (?P<dots>\d{1,3}(?:(?:\.\d{3}){2,20}(?!\d)(?:,\d{1,6})?|\.\d{3},\d{1,6}))
  | (?P<spaces>[1-9]\d{0,2}(?:[ '_]\d{3}(?![\d%]|,\d{3})){1,20}(?:[.,]\d{1,60})?)
  | (?P<comma>\d{1,9},\d{1,2}(?!\d|,\d))
  | \d{1,60}(?:\.\d{1,60})?(?:e[-+]?\d{1,2}\b)? | \.\d{1,60}
)(?!\d)"""
_SIGNS = one_of(CURRENCY_SIGNS)
_PREFIX = rf"(?P<open>\()?(?P<sign>[-+])?(?:(?P<currency>{_SIGNS})\ ?\$?)?(?P<open2>\()?(?P<sign2>[-+])?"
_NUMBER = re.compile(rf"{_PREFIX}(?P<number>{_DIGITS})", re.X)
_SUFFIX = re.compile(
    rf"(?P<close>\))?(?:[\s-]?(?P<scale>{one_of(SCALES)})(?![a-z&]|\d(?!\d?s\b)|'[a-z]|-[a-z]{{2}}))?"
    rf"(?:\s{{0,2}}(?P<money>{one_of([*CURRENCY_SIGNS, *CURRENCY_WORDS])})(?![\w$]| ?\d)"
    rf"|(?P<gap>[\s-]?)(?P<measure>{one_of(MEASURES)})(?:(?<=[%‰¢×])|(?![a-z&]|'[a-z]|-[a-z]{{2}})))?(?P<close2>\))?"
)
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:]| ?[ap]\.?m\b)(?: ?(h|min)[a-z]*)?")
_NEXT_PART = re.compile(r"(?:,? and |, |\s)?")
_WORD = re.compile(r"[\s-]?([a-z]+)")
_FRACTION = re.compile(
    rf"(?:(a|one|two|three|four|five|seven|nine)[ -]({one_of(measures.FRACTIONS)})s?|half)\b"
    r"(?! (?:a|an|year|hour|day|ago|earlier|later|before)\b|-)(?:(?<!quarters)|(?= of| as))"
)
_HALF = re.compile(r" and a half\b")
NUMBER_WORDS = frozenset([*measures.SMALL_NUMBERS, *measures.TENS, *measures.MULTIPLES, "a", "an", "half"])


def read_quantity(text: str, start: int, *, m_is_minutes: bool = False) -> tuple[Quantity, int] | None:
    """The quantity that begins at `start` of lower-case `text`, and where it ends."""
    found = _clock(text, start) or _single(text, start, m_is_minutes)
    while found and found[0].dimension in ("time", "money"):
        gap = _NEXT_PART.match(text, found[1])
        part = _single(text, gap.end(), found[0].dimension == "time") if gap else None
        if not part or not _is_smaller_part(found[0], part[0]):
            break
        found = _joined(found[0], part[0]), part[1]
    return found


def _is_smaller_part(whole: Quantity, part: Quantity) -> bool:
    """Whether `part` is the "12 sec" of "7 min 12 sec"."""
    if not whole.measure or not part.measure or whole.dimension != part.dimension or whole.step != 1:
        return False
    return not part.sign and part.measure.factor < whole.measure.factor > part.size * part.measure.factor


def _joined(whole: Quantity, part: Quantity) -> Quantity:
    assert whole.measure and part.measure
    size = whole.size * whole.measure.factor / part.measure.factor + part.size
    return replace(whole, size=size, step=part.step, digits=whole.digits + 2, measure=part.measure)


def _clock(text: str, start: int) -> tuple[Quantity, int] | None:
    match = _CLOCK.match(text, start)
    if not match:
        return None
    size = Decimal(int(match[1]) * 60 + int(match[2]))
    if match[3]:
        return Quantity(size * 60 + int(match[3]), digits=5, measure=MEASURES["s"]), match.end()
    as_seconds, as_minutes = (Quantity(size, digits=3, measure=MEASURES[unit]) for unit in ("s", "min"))
    return {"h": as_minutes, "min": as_seconds}.get(
        match[4], replace(as_seconds, other=as_minutes)
    ), match.end()


def _single(text: str, start: int, m_is_minutes: bool) -> tuple[Quantity, int] | None:
    match = _NUMBER.match(text, start)
    if not match and text[start : start + 1] == "-" and (found := _in_words(text, start + 1)):
        return replace(found[0], sign=-1), found[1]
    if not match:
        return _in_words(text, start)
    quantity = _from_digits(match)
    if currency := match["currency"]:
        quantity.measure, quantity.currencies = MONEY, CURRENCY_SIGNS[currency]
    if sign := match["sign"] or match["sign2"]:
        quantity.sign = -1 if sign == "-" else 1
    end, closed = _read_suffix(
        quantity, text, match.end(), m_is_minutes, bool(match["open"] or match["open2"])
    )
    if match["open"] and not closed:
        return None
    quantity.bracketed = closed
    if match["open2"] and match["currency"] and closed:
        quantity.sign = -1
    if (
        "." in match["number"]
        and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", match["number"])
        and not quantity.scaled
    ):
        quantity.other = replace(quantity, size=quantity.size * 1000, step=ONE)
    return quantity, end


def _from_digits(match: re.Match[str]) -> Quantity:
    shown = match["number"]
    if match["commas"]:
        shown = shown.replace(",", "")
    elif match["dots"] or match["comma"]:
        shown = shown.replace(".", "").replace(",", ".")
    elif match["spaces"]:
        shown = re.sub("[ '_]", "", shown).replace(",", ".")
    size = Decimal(shown)
    _, digits, exponent = size.as_tuple()
    return Quantity(size, ONE.scaleb(int(exponent)), len(digits))


def _read_suffix(
    quantity: Quantity, text: str, start: int, m_is_minutes: bool, opened: bool
) -> tuple[int, bool]:
    """Apply the scale and unit that follow a number. Gives the end, and whether a bracket closed."""
    match = _SUFFIX.match(text, start)
    assert match
    if match.end() == start or (match["close"] and not opened):
        return start, False
    scale, unit = match["scale"], match["measure"]
    if scale == "m" and m_is_minutes and not quantity.measure and not unit and not match["money"]:
        scale, unit = None, "min"
    if scale:
        quantity.size, quantity.step = (
            quantity.size.scaleb(SCALES[scale]),
            quantity.step.scaleb(SCALES[scale]),
        )
        quantity.scaled = True
    if money := match["money"]:
        quantity.measure = MONEY
        quantity.currencies = CURRENCY_SIGNS.get(money) or CURRENCY_WORDS[money]
    elif unit and quantity.measure:
        return match.start("gap"), bool(match["close"])
    elif unit in ("x", "×") and match["gap"] and re.compile(r" ?[\w(]").match(text, match.end()):
        return match.start("gap"), bool(match["close"])
    elif unit:
        quantity.measure = MEASURES[unit]
    closes_late = bool(match["close2"]) and opened and not match["close"]
    return match.end() - (bool(match["close2"]) and not closes_late), closes_late or bool(match["close"])


def _in_words(text: str, start: int) -> tuple[Quantity, int] | None:
    if fraction := _FRACTION.match(text, start):
        share = (
            Decimal(measures.SMALL_NUMBERS.get(fraction[1], 1)) / measures.FRACTIONS[fraction[2] or "half"]
        )
        return Quantity(share * 100, measure=MEASURES["%"], in_words=True, vague=True), fraction.end()
    first = _WORD.match(text, start)
    if not first or first.start(1) != start:
        return None
    if first[1] in ("double", "triple") and re.compile(r"[ -](?:digit|count|check|book|bill|charg)").match(
        text, first.end()
    ):
        return None
    if first[1] == "once" and not re.compile(r" ?[.,;(]|$| (?:in|on|so far)\b").match(text, first.end()):
        return None
    if times := measures.MULTIPLES.get(first[1]):
        is_vague = first[1] not in ("once", "twice") or text.startswith((" as", " the", " that"), first.end())
        return Quantity(Decimal(times), measure=MEASURES["x"], in_words=True, vague=is_vague), first.end()
    size, step, end = _cardinal(text, start)
    if end == start:
        return _one_unit(text, first) if first[1] in ("a", "an") else None
    digits = len((size / step).normalize().as_tuple().digits) if step > 1 else len(str(int(size / step)))
    quantity = Quantity(size, step, digits, scaled=step > 1, in_words=True)
    end = _read_suffix(quantity, text, end, False, False)[0]
    return quantity, end


def _one_unit(text: str, article: re.Match[str]) -> tuple[Quantity, int] | None:
    """ "an hour and a half", "an hour and 7 minutes"."""
    match = re.compile(r" (hour|minute|day)(?= and (?:a half|\w+[ -]?\w* (?:min|sec|hour)))").match(
        text, article.end()
    )
    if not match:
        return None
    if half := _HALF.match(text, match.end()):
        return Quantity(
            Decimal("1.5"), Decimal("0.1"), 2, measure=MEASURES[match[1]], in_words=True
        ), half.end()
    return Quantity(ONE, measure=MEASURES[match[1]], in_words=True), match.end()


def _cardinal(text: str, start: int) -> tuple[Decimal, Decimal, int]:
    """The size and last place of a number in words, and its end (`start` if there is none)."""
    total, group, step = Decimal(0), Decimal(0), ONE
    end = position = start
    previous = ""
    while match := _WORD.match(
        text, position + (previous == "scale" and text[position : position + 1] == ",")
    ):
        word, position = match[1], match.end()
        if word in measures.SMALL_NUMBERS and previous == "point":
            step /= 10
            group += measures.SMALL_NUMBERS[word] * step
        elif word in measures.SMALL_NUMBERS and previous != "small":
            if previous == "tens" and measures.SMALL_NUMBERS[word] > 9:
                break
            group, step, previous = group + measures.SMALL_NUMBERS[word], ONE, "small"
        elif word in measures.TENS and previous not in ("small", "tens", "point"):
            group, step, previous = group + measures.TENS[word], ONE, "tens"
        elif word in ("hundred", "dozen") and previous in ("small", "tens", "a"):
            group, previous = (group or 1) * (100 if word == "hundred" else 12), "hundred"
        elif word in ("thousand", "million", "billion", "trillion") and previous not in ("", "scale", "and"):
            total += (group or ONE).scaleb(SCALES[word])
            group, step, previous = Decimal(0), step.scaleb(SCALES[word]), "scale"
        elif (word, previous) in (("a", ""), ("and", "hundred"), ("and", "scale")):
            previous = word
            continue
        elif word == "point" and previous in ("small", "tens", "hundred"):
            previous = word
            continue
        else:
            break
        end = position
    if end > start and (half := _HALF.match(text, end)):
        return total + group + Decimal("0.5"), Decimal("0.1"), half.end()
    return total + group, step, end
