"""What an average beside the value is taken over: a count in the answer, or the period asked about."""

from itertools import pairwise

from grader_audit.grading.beside.amount import Amount, quotient
from grader_audit.grading.beside.number import MAX_CLAIMS, MAX_TOKENS, Number, refers_back, unit_of_average
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.subjects import is_drawn, may_be_the_value, near_levels, restated, subject_of
from grader_audit.grading.checks.hedges import next_clause
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.timing import periods_in
from grader_audit.grading.mentions.periods import YEAR
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import beside, single
from grader_audit.grading.vocabulary.measures import MEASURES

# A figure this many times the value is a span of time, not a wider total.
_WIDER = 15
# The parts of a period's days that may count, each with its slack: all or weekdays, unless the answer says.
_DAYS_COUNTED, _SOME_DAYS = [(1.0, 0.02), (0.7, 0.03)], (0.8, 0.16)
# A month has no one length in days or weeks.
_CALENDAR_SLACK, _WEEKS_SLACK = 0.002, 0.04
_MONTH = float(MEASURES["month"].factor)
_ELSEWHEN = frozenset(("near_period", "versus", "benchmark"))


def per_unit(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "an average of 34 a month" and "from 7 deals, or 5 apiece"."""
    claim, unit = number.claim, unit_of_average(number, sheet.key) or []
    subject = subject_of(claim.token, number.passage, sheet)
    # A rate that is neither drawn from the value nor called its average may be a price or an aim.
    is_meant = is_drawn(subject) or refers_back(number.passage) or restated(number, sheet)
    if (
        claim.flags & _ELSEWHEN - sheet.usual
        or "earlier" in claim.cues - sheet.key.cues
        or not (is_meant or "average" in claim.cues)
    ):
        return []
    tail = [t for t in claim.tail if t not in unit and t.stems and not t.cues and t.start > _end(unit)]
    if typical := [
        b for a, b in pairwise(subject) if "average" in a.cues and any(_counts(n, [b]) for n in sheet.numbers)
    ]:
        # "The average van cost".
        unit, subject = typical, [t for t in subject if t.start < typical[0].start]
    is_limited = says(next_clause(claim)[:1], beside.ONLY_WHEN)
    if is_limited or not may_be_the_value(subject, sheet) or sheet.reading.scope.period_flags(claim.tail):
        return []
    near = [n for n in near_levels(number.start, number.passage, sheet) if not unit_of_average(n, sheet.key)]
    own = [n for n in near if n.passage is number.passage]
    sums = [
        n for n in own or near if n.amount.dimension == number.amount.dimension and n.amount > number.amount
    ]
    others = [n for n in sums[-1:] if not n.is_value]
    truths = [quotient(n.amount, sheet.value) for n in others if _is_over_the_value(unit, n, sheet)]
    totals = [n for n in sums if n.is_alike and n.amount.size < sheet.value.size * _WIDER]
    # Another total may span another time. Over a stated count, it explains the figure if it is meant.
    has_other_total = (
        any(not n.is_value and "versus" not in n.claim.flags for n in totals[-1:])
        and _unit_of_time(unit) is not None
    )
    if not _is_of_the_value(number, sheet) or has_other_total or (unit and not sheet.speaks_of_value(tail)):
        return truths
    return truths + [quotient(sheet.value, divisor) for divisor in _divisors(number, unit, near, sheet)]


def _end(unit: list[Token]) -> int:
    return unit[-1].end if unit else 0


def _is_of_the_value(number: Number, sheet: Sheet) -> bool:
    """Whether it is in the value's unit, or its words are the question's: "9 interview hours per hire"."""
    words = stems_of(counted_noun(number.claim))
    return number.is_alike or (not number.amount.dimension and bool(words) and words <= sheet.key.topic)


def _is_over_the_value(unit: list[Token], summed: Number, sheet: Sheet) -> bool:
    """As in "20 orders worth $900, or $45 each", where the value is the count."""
    is_per_value = not sheet.new_words(unit[:1]) and _unit_of_time(unit) is None
    is_total = not summed.is_alike or summed.amount.size > sheet.value.size * _WIDER
    return sheet.value.dimension is None and is_per_value and is_total and not _counts(summed, unit)


def _counts(number: Number, unit: list[Token]) -> bool:
    """Whether it is the number of the things that an average is over."""
    return not number.amount.dimension and bool(stems_of(counted_noun(number.claim)) & stems_of(unit[:1]))


def _unit_of_time(unit: list[Token]) -> str | None:
    word = unit[0].text.split()[-1] if unit else ""
    word = single.ADVERBS_OF_TIME.get(word, word)
    return word if word in single.MONTHS_IN else None


def _divisors(number: Number, unit: list[Token], near: list[Number], sheet: Sheet) -> list[Amount]:
    if word := _unit_of_time(unit):
        return _lengths(word, number, sheet)
    counts = [n for n in sheet.numbers if not (n.amount.dimension or n.is_value or n is number)]
    if len(unit) > 1 and unit[0].text.endswith(("ing", "ed", "ive")):
        # "Per paying visitor" is over only some of those counted.
        return [n.amount for n in counts if stems_of(unit[:1]) <= n.claim.stems]
    is_at_hand = (sheet.supporters[0].passage, number.passage) if not unit else (number.passage,)
    others = [n for n in counts if n.start < number.start and (n.passage in is_at_hand or n in near)]
    if sheet.new_words(unit[:1]):
        others = [n for n in others if n.passage is number.passage]
    return [n.amount for n in [n for n in counts if _counts(n, unit)] or others]


def _lengths(unit: str, number: Number, sheet: Sheet) -> list[Amount]:
    """How many days, weeks, months or quarters the value may span."""
    months, others = single.MONTHS_IN[unit], [n for n in sheet.numbers if not n.is_value and n is not number]
    times = (n.amount.size for n in others if n.amount.dimension == "time")
    stated = [Amount(size, size * _CALENDAR_SLACK) for time in times if (size := time / _MONTH / months) > 1]
    # "Over the nine closed months".
    stated += [n.amount for n in others if not n.amount.dimension and says(n.claim.tail[:2], (unit + "s",))]
    is_spelled_out = any(
        n.passage is number.passage and n.claim.token.text.endswith(unit + "s") for n in others
    )
    is_counted = is_spelled_out and any(
        n.passage is number.passage and n.start < number.start and n.amount.dimension == "time"
        for n in others
    )
    spans = _spans(sheet) if not stated or (sheet.reading.scope.timing.is_stated and not is_counted) else []
    if spans == [YEAR] and _may_be_unfinished(sheet):
        spans = [] if stated or months < 1 else list(range(1, YEAR + 1))
    parts = _DAYS_COUNTED[: 2 - is_spelled_out] if unit == "day" else [(1.0, _WEEKS_SLACK * (unit == "week"))]
    if unit == "day" and any(word in sheet.reading.document.lower for word in beside.WORKED_DAYS):
        parts = [*parts, _SOME_DAYS]
    sizes = (span / months for span in spans if span)
    return stated + [Amount(size * part, size * slack) for size in sizes for part, slack in parts]


def _spans(sheet: Sheet) -> list[int]:
    """The lengths, in months, of the periods that the value may be for."""
    said = [period for _, period in periods_in(sheet.supporters[0].passage.tokens[:MAX_TOKENS])]
    asked = sheet.reading.scope.timing.asked
    spans = [p.length for p in said if 1 < p.length < YEAR] or [max((p.length for p in asked), default=0)]
    if "to_date" in sheet.key.cues or says(sheet.key.question, beside.UP_TO):
        # "Through September" names only the end.
        spans += [period.last for period in (*said, *asked) if period.length < YEAR]
    return spans


def _may_be_unfinished(sheet: Sheet) -> bool:
    """Whether anything says that the year is not over: "so far", or a latest month short of December."""
    document = sheet.reading.document
    text = f"{sheet.key.text.lower()} {document.lower}"
    tokens = (t for passage in document.passages[:MAX_CLAIMS] for t in passage.tokens[:MAX_TOKENS])
    last = max((t.period.last for t in tokens if t.period and t.period.length < YEAR), default=YEAR)
    return last < YEAR or any(word in text for word in beside.PART_OF_A_YEAR)


def run_rate(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "annualised, that is 48"."""
    label = number.claim.lead + number.claim.tail
    words = [t for t in label if not t.text.startswith(beside.ANNUALISING)]
    if len(words) == len(label) or not number.is_alike or number.is_distance:
        return []
    near = [
        n
        for n in near_levels(number.start, number.passage, sheet)
        if n.is_alike and "rate" not in n.claim.cues
    ]
    words = [t for t in words if "condition" not in t.cues]
    is_of_value = any(t.period for t in words) or all(n.is_value for n in near[-1:])
    years = [span / YEAR for span in _spans(sheet) if is_of_value and sheet.speaks_of_value(words)]
    return [quotient(sheet.value, Amount(part, part * _WEEKS_SLACK)) for part in years if 0 < part < 1]
