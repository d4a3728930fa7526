"""Reading dates, months, quarters, halves and years, and telling how two of them relate."""

import re
from calendar import monthrange
from functools import cache
from typing import NamedTuple

from grader_audit.grading.vocabulary.measures import DAY_ORDINALS, MONTH_NUMBERS, ORDINALS
from grader_audit.grading.vocabulary.patterns import one_of

# Lengths of periods, in months.
MONTH, QUARTER, HALF_YEAR, YEAR = 1, 3, 6, 12


class Period(NamedTuple):
    """The months `first` to `last` of a year, which may be unstated; or one day of `first`."""

    year: int | None
    first: int = 1
    last: int = 12
    day: int | None = None
    # A numeric date that can also be read with day and month the other way round.
    swappable: bool = False

    @property
    def length(self) -> int:
        """In months; 0 for a day."""
        return 0 if self.day else self.last - self.first + 1

    @property
    def place_in_year(self) -> frozenset[int]:
        """Its first month and any day, in no order, as the two may be swapped."""
        return frozenset((self.first, self.day or 0))

    def contains(self, other: "Period") -> bool:
        if other.swappable and other.day:
            return any(
                self.contains(Period(other.year, m, m, d))
                for m, d in ((other.first, other.day), (other.day, other.first))
            )
        same_year = self.year is None or other.year is None or self.year == other.year
        return (
            same_year
            and self.first <= other.first
            and other.last <= self.last
            and self.day in (None, other.day)
        )

    def same(self, other: "Period") -> bool:
        return self.length == other.length and (self.contains(other) or other.contains(self))


_MONTH = rf"(?P<month>{one_of(MONTH_NUMBERS)})\b\.?"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])(?P<th>st|nd|rd|th)?"
_DAY_IN_WORDS = rf"(?P<spelled>{one_of(DAY_ORDINALS)})\b(?![ -](?:quarter|half|place))"
_DAY_END = r"(?![\w%]|[.,:]\d)"
_YEAR = r"(?:fy ?|cy ?)?(?P<year>(?:1\d|20)\d\d|(?<=')\d\d|(?<=[fc]y)\d\d|(?<=[fc]y )\d\d)(?![\d%]|[.,]\d)"
_OF_YEAR = rf"(?:(?:,? ?|[-/]|,? (?:of|in) )'?{_YEAR})?"
_TIME = r"(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[-+]\d\d:?\d\d)?)?"
_NUMERIC = [
    rf"(?P<year>(?:1\d|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_TIME}(?!\d)",
    r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<year>(?:1\d|20)\d\d|(?<=/)\d\d)(?!\d)",
    r"(?P<year>(?:19|20)\d\d)[-/m](?P<month>0[1-9]|1[0-2])(?!\d)",
    r"(?P<year>(?:19|20)\d\d)[-/](?P<until>\d\d)(?![\d%]|[-/.,]\d)",
    r"(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)(?!\d)",
    r"(?P<year>(?:19|20)\d\d)[-/ ]?(?:q(?P<quarter>[1-4])|h(?P<half>[12]))\b",
    r"(?P<year>(?:19|20)\d\d)-" + _MONTH,
    r"(?P<quarter>[1-4])q ?'?(?P<year>(?:20)?\d\d)?\b",
    rf"{_DAY}-{_MONTH}-(?P<year>(?:19|20)?\d\d)(?!\d)",
    rf"{_DAY}(?: ?(?:-|to|and) ?\d\d?(?:st|nd|rd|th)?)?(?:\.?\s| of |-)?{_MONTH}{_OF_YEAR}",
]
_SPELLED = [
    rf"{_MONTH}\s(?:the )?{_DAY_IN_WORDS}(?=,? \d{{4}}){_OF_YEAR}",
    # "May second" is a day only with its year, as it may be a place in a ranking.
    rf"{_MONTH}\s(?:the )?(?!{one_of(ORDINALS)}){_DAY_IN_WORDS}{_OF_YEAR}",
    rf"{_DAY_IN_WORDS}(?: day)? of {_MONTH}{_OF_YEAR}",
    rf"(?P<final>last|final) day of {_MONTH}{_OF_YEAR}",
    rf"{_MONTH}\s(?:the )?{_DAY}(?: ?- ?\d\d?(?! ?[a-z]{{3}}))?{_DAY_END}{_OF_YEAR}",
    rf"{_MONTH}-(?P<year>\d\d)\b",
    rf"{_MONTH}{_OF_YEAR} \((?:on )?the {_DAY}\)",
    rf"{_MONTH}{_OF_YEAR}",
    r"(?:fy ?|cy ?)(?P<year>(?:20)?\d\d)[- ]?(?:q(?P<quarter>[1-4])\b)?(?:[-/]\d\d\b)?(?!\d)",
    r"(?:[a-z]y|ye)(?P<year>(?:19|20)\d\d|(?<=[aupt]y)[1-4]\d)\b",
    r"q(?P<quarter>[1-4])[-/](?P<year>\d\d)\b",
    rf"(?:q|quarter )(?P<quarter>[1-4])(?![\d.,]\d|\d){_OF_YEAR}",
    rf"(?P<final>last|final) quarter of {_YEAR}",
    rf"h(?P<half>[12])(?!\d){_OF_YEAR}",
]
_COUNTED = (
    r"(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th)[\s-](?:fiscal |calendar )?"
    rf"(?P<part>quarter|half)\b{_OF_YEAR}"
)
# A quick test that spares most numbers the forms above.
_MAY_BE_NUMERIC = re.compile(
    r"\d{1,4}(?:[-/.]\d+[-/.]\d|[-/m]\d|[-/ ]?[qh]|st|nd|rd|th"
    rf"|(?: ?(?:-|to|and) ?\d\d?)?[-.\s]*(?:{one_of(MONTH_NUMBERS)})\b)"
)
_STARTS = re.compile(
    rf"(?:{one_of(MONTH_NUMBERS)}|{one_of(DAY_ORDINALS)}|twenty|thirty|last|final|quarter|q[1-4].*|h[12].*|[fc]y[\dq]*|(?:[a-z]y|ye)\d{{2,4}})"
)


@cache
def _forms(is_numeric: bool) -> list[re.Pattern[str]]:
    """Compiled on first use: many answers have no date, and start-up would pay for all of them."""
    return [re.compile(form) for form in (*(_NUMERIC if is_numeric else _SPELLED), _COUNTED)]


def may_start_period(word: str) -> bool:
    return bool(_STARTS.fullmatch(word.removesuffix("'s")))


def read_period(text: str, start: int, *, bare_days: bool = True) -> tuple[Period, int] | None:
    """The period that begins at `start` of lower-case `text`, and where it ends.

    Without `bare_days`, "May 6" is May and the number 6.
    """
    is_numeric = text[start].isdigit()
    if is_numeric and not _MAY_BE_NUMERIC.match(text, start):
        return None
    for form in _forms(is_numeric):
        if match := form.match(text, start):
            parts = match.groupdict()
            if parts.get("day") and not (bare_days or parts.get("year") or parts.get("th")):
                continue
            if period := _period(parts):
                return period, match.end() - (text[match.end() - 1] == ".")
    return None


def _period(parts: dict[str, str | None]) -> Period | None:
    year = int(parts["year"]) if parts["year"] else None
    if year is not None and year < 100:
        year += 2000
    if until := parts.get("until"):
        # A school or financial year, "2025-26", goes by its first.
        return Period(year) if year and int(until) == (year + 1) % 100 else None
    if (a := parts.get("a")) and (b := parts.get("b")):
        month, day = sorted((int(a), int(b)))
        return Period(year, month, month, day, day <= 12) if 0 < month <= 12 and day <= 31 else None
    if name := parts.get("month"):
        month = MONTH_NUMBERS.get(name) or int(name)
        day = DAY_ORDINALS.get(parts.get("spelled") or "") or int(parts.get("day") or 0)
        day = monthrange(year or 1, month)[1] if parts.get("final") else day
        return Period(year, month, month, day or None) if 0 < month <= 12 else None
    nth = parts.get("nth") or parts.get("quarter") or parts.get("half") or (parts.get("final") and "4")
    if not nth:
        return Period(year)
    months = HALF_YEAR if parts.get("half") or parts.get("part") == "half" else QUARTER
    last = (ORDINALS.get(nth) or int(nth[0])) * months
    return Period(year, last - months + 1, last) if last <= 12 else None


def stored_period(value: str) -> Period | None:
    """The period that a key cell stands for, if it is one."""
    if re.fullmatch(r"\d{1,4}", value):
        return Period(int(value))
    if match := re.fullmatch(r"(\d{4})-(\d\d)(?:-(\d\d))?", value):
        month = int(match[2])
        return Period(int(match[1]), month, month, int(match[3] or 0) or None) if 0 < month <= 12 else None
    found = read_period(value.lower(), 0) if value else None
    return found[0] if found and found[1] == len(value) else None
