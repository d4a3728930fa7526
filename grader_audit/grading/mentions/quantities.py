"""Reading a quantity, in digits or words, with its sign, scale, unit and shown precision."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from grader_audit.grading.mentions.cardinals import HALF, read_cardinal
from grader_audit.grading.vocabulary import measures
from grader_audit.grading.vocabulary.grammar import AFTER_IDIOMATIC_MULTIPLE, INDEFINITE_ARTICLES
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS, CURRENCY_WORDS, MEASURES, SCALES, Measure
from grader_audit.grading.vocabulary.patterns import one_of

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
    # Zeros after a decimal point are meant: "3.0M" is no rounder than "3.2M".
    has_decimals: bool = False
    # "half", "twice": right within a wide margin, and never the value asked for.
    vague: bool = False
    # Another way to read the same characters: 1.234 as a thousand, 3:10 as hours.
    other: "Quantity | None" = None

    @property
    def dimension(self) -> str | None:
        return self.measure.dimension if self.measure else None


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
    rf"(?P<close>\))?(?:[\s-]?(?P<scale>{one_of(SCALES)})"
    rf"(?:(?![a-z&]|\d(?!\d?s\b)|'[a-z]|-[a-z]{{2}})|(?<=[km])(?=(?:{_SIGNS}|kr)\b)))?"
    rf"(?:\s{{0,2}}(?P<money>{one_of([*CURRENCY_SIGNS, *CURRENCY_WORDS])})(?![\w$]| ?\d)"
    rf"|(?P<gap>[\s-]?)(?P<measure>{one_of(MEASURES)})"
    r"(?:(?<=[%‰¢×])|(?![a-z&]|'[a-z]|-[a-z]{2}|(?<=\s[a-z])\d)))?(?P<close2>\))?"
)
_HOURS_AND_MINUTES = re.compile(r"(\d{1,3})h([0-5]\d)\b(?! ?m|[.,]\d)")
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:]| ?[ap]\.?m\b)(?: ?(h|min)[a-z]*)?")
_NEXT_PART = re.compile(r"(?:,? and |, |\s)?")
_WORD = re.compile(r"[a-z]+")
_FRACTION = re.compile(
    r"(?<!the )(?<!this )(?<!that )(?<!first )(?<!second )(?<!each )(?<!\d )(?<!\d[km] )(?<!illion )(?<!in )"
    rf"(?:(a|one|two|three|four|five|seven|nine)[ -]({one_of(measures.FRACTIONS)})s?|half)\b"
    r"(?! (?:a|an|of an? (?:percentage )?point|year|hour|day|ago|earlier|later|before|end)\b|-)"
    r"(?:(?<!quarters)|(?= of| as))"
)
_THOUSAND_OR_DECIMAL = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_FACTOR = re.compile(r" ?[\w(]")
_IDIOM = re.compile(rf"(?:double|triple)[ -](?:{one_of(AFTER_IDIOMATIC_MULTIPLE)})")
_ONCE_AS_COUNT = re.compile(r" ?[.,;(]|$| (?:in|on|so far)\b")
_ONE_UNIT = re.compile(rf" ({one_of(measures.SINGLE_UNITS)})(?= and (?:a half|\w+[ -]?\w* (?:min|sec|hour)))")
_BARE_PART = re.compile(r" ([0-5]\d)(?=[,.;](?: |$)| and |$)")
_SMALLER_UNITS = {MEASURES["h"]: MEASURES["min"], MEASURES["min"]: MEASURES["s"]}
_PAIR = re.compile(r" (?:(fortnight)|pair(?! of))\b")
NUMBER_WORDS = frozenset([*measures.SMALL_NUMBERS, *measures.TENS, *measures.MULTIPLES, "a", "an", "half"])


def read_quantity(text: str, start: int, *, m_is_minutes: bool = False) -> tuple[Quantity, int] | None:
    """The quantity that begins at `start` of lower-case `text`, and where it ends."""
    found = _clock(text, start) or _single(text, start, m_is_minutes)
    while found and found[0].dimension in ("time", "money"):
        gap = _NEXT_PART.match(text, found[1])
        part = gap and (_clock(text, gap.end()) or _single(text, gap.end(), found[0].dimension == "time"))
        if not part or not _is_smaller_part(found[0], part[0]):
            break
        found = _joined(found[0], part[0]), part[1]
    return found and _with_bare_part(text, *found)


def _with_bare_part(text: str, whole: Quantity, end: int) -> tuple[Quantity, int]:
    """The seconds of "6 minutes 52", or the minutes of "2 hours 15"."""
    smaller = whole.measure and whole.step == 1 and _SMALLER_UNITS.get(whole.measure)
    if smaller and (part := _BARE_PART.match(text, end)):
        return _joined(whole, Quantity(Decimal(part[1]), measure=smaller)), part.end()
    return whole, end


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
    if match := _HOURS_AND_MINUTES.match(text, start):
        return Quantity(
            Decimal(int(match[1]) * 60 + int(match[2])), digits=3, measure=MEASURES["min"]
        ), match.end()
    match = _CLOCK.match(text, start)
    if not match:
        return None
    size = Decimal(int(match[1]) * 60 + int(match[2]))
    if match[3]:
        return Quantity(size * 60 + int(match[3]), digits=5, measure=MEASURES["s"]), match.end()
    as_seconds, as_minutes = (Quantity(size, digits=3, measure=MEASURES[unit]) for unit in ("s", "min"))
    stated = {"h": as_minutes, "min": as_seconds}.get(match[4])
    return stated or replace(as_seconds, other=as_minutes), match.end()


def _single(text: str, start: int, m_is_minutes: bool) -> tuple[Quantity, int] | None:
    if match := _NUMBER.match(text, start):
        return _in_digits(match, m_is_minutes)
    if text.startswith("-", start) and (found := _in_words(text, start + 1)):
        return replace(found[0], sign=-1), found[1]
    return _in_words(text, start)


def _in_digits(match: re.Match[str], m_is_minutes: bool) -> tuple[Quantity, int] | None:
    quantity = _from_digits(match)
    if currency := match["currency"]:
        quantity.measure, quantity.currencies = MONEY, CURRENCY_SIGNS[currency]
    if sign := match["sign"] or match["sign2"]:
        quantity.sign = -1 if sign == "-" else 1
    opened = bool(match["open"] or match["open2"])
    end, quantity.bracketed = _read_suffix(quantity, match.string, match.end(), m_is_minutes, opened)
    if match["open"] and not quantity.bracketed:
        return None
    # "$(500)" is an accountant's negative; "($500)" may be only an aside.
    if match["open2"] and currency and quantity.bracketed:
        quantity.sign = -1
    if not quantity.scaled and _THOUSAND_OR_DECIMAL.fullmatch(match["number"]):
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
    return Quantity(size, ONE.scaleb(int(exponent)), len(digits), has_decimals=int(exponent) < 0)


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
        power = SCALES[scale]
        quantity.size, quantity.step = quantity.size.scaleb(power), quantity.step.scaleb(power)
        quantity.scaled = True
    if money := match["money"]:
        quantity.measure = MONEY
        quantity.currencies = CURRENCY_SIGNS.get(money) or CURRENCY_WORDS[money]
    elif unit and (quantity.measure or _is_times_sign(match) or _is_a_place(match, quantity)):
        return match.start("gap"), bool(match["close"])
    elif unit:
        quantity.measure = MEASURES[unit]
    closes_late = bool(match["close2"]) and opened and not match["close"]
    return match.end() - (bool(match["close2"]) and not closes_late), closes_late or bool(match["close"])


def _is_times_sign(suffix: re.Match[str]) -> bool:
    """The "x" of "3 x 4", unlike that of "3x"."""
    is_spaced = suffix["measure"] in ("x", "×") and suffix["gap"]
    return bool(is_spaced and _FACTOR.match(suffix.string, suffix.end()))


def _is_a_place(suffix: re.Match[str], quantity: Quantity) -> bool:
    """The "second" of "Acme (500) second" and "Acme on 500 second, Bolt third"."""
    ends_phrase = suffix["close"] or suffix.string.startswith((",", " and "), suffix.end())
    return suffix["measure"] == "second" and quantity.size > 1 and bool(ends_phrase)


def _in_words(text: str, start: int) -> tuple[Quantity, int] | None:
    first = _WORD.match(text, start)
    if not first or first[0] not in NUMBER_WORDS:
        return None
    if fraction := _FRACTION.match(text, start):
        share = (
            Decimal(measures.SMALL_NUMBERS.get(fraction[1], 1)) / measures.FRACTIONS[fraction[2] or "half"]
        )
        return Quantity(share * 100, measure=MEASURES["%"], in_words=True, vague=True), fraction.end()
    if first[0] in measures.MULTIPLES:
        return _multiple(first)
    size, step, end = read_cardinal(text, start)
    if end == start:
        return _one_unit(text, first.end()) if first[0] in INDEFINITE_ARTICLES else None
    steps = size / step
    digits = (
        len(steps.normalize().as_tuple().digits) if step > 1 or not size else max(steps.adjusted(), 0) + 1
    )
    quantity = Quantity(size, step, digits, scaled=step > 1, in_words=True)
    return quantity, _read_suffix(quantity, text, end, m_is_minutes=False, opened=False)[0]


def _multiple(word: re.Match[str]) -> tuple[Quantity, int] | None:
    """A count of times ("twice") or a rough ratio ("twice as many", "doubled")."""
    text, end = word.string, word.end()
    if _IDIOM.match(text, word.start()) or (word[0] == "once" and not _ONCE_AS_COUNT.match(text, end)):
        return None
    is_vague = word[0] not in ("once", "twice") or text.startswith((" as", " the", " that"), end)
    times = Decimal(measures.MULTIPLES[word[0]])
    return Quantity(times, measure=MEASURES["x"], in_words=True, vague=is_vague), end


def _one_unit(text: str, start: int) -> tuple[Quantity, int] | None:
    """What follows the article in "a single", "an hour and a half" or "an hour and 7 minutes"."""
    if text.startswith(" single ", start):
        return Quantity(ONE, in_words=True), start + len(" single")
    if pair := _PAIR.match(text, start):
        return Quantity(Decimal(2), measure=MEASURES["weeks"] if pair[1] else None, in_words=True), pair.end()
    match = _ONE_UNIT.match(text, start)
    if not match:
        return None
    measure = MEASURES[match[1]]
    if half := HALF.match(text, match.end()):
        return Quantity(Decimal("1.5"), Decimal("0.1"), 2, measure=measure, in_words=True), half.end()
    return Quantity(ONE, measure=measure, in_words=True), match.end()
