"""What an average beside the value is taken over: a count in the answer, or the period asked about."""

from grader_audit.grading.beside.amount import Amount, quotient
from grader_audit.grading.beside.sheet import MAX_TOKENS, Number, Sheet, levels, refers_back
from grader_audit.grading.beside.stretches import is_equated, lead_in, own_clause
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.timing import periods_in
from grader_audit.grading.mentions.periods import YEAR
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.measures import MEASURES

# The most tokens from a figure to its "per".
_TO_PER = 5
# A figure this many times the value is a span of time, not a wider total.
_WIDER = 15
# How many of a period's days or weeks may count, as parts of all of them: some are not worked.
_COUNTED = {"day": (0.65, 1.02), "week": (0.9, 1.1)}
# A month has no one length in days.
_CALENDAR_SLACK = 0.002
_MONTH = float(MEASURES["month"].factor)


def unit_of_average(number: Number, sheet: Sheet) -> list[Token] | None:
    """The words for what it is an average over: none for "5 each", and None if it is no average."""
    claim = number.claim
    for index, token in enumerate(claim.tail[:_TO_PER]):
        if token.text in single.PER_UNIT:
            return [t for t in claim.tail[index + 1 : index + 4] if t.stems]
        if "rate" in token.cues:
            return [token]
    if "average" in cues_of(claim.core_lead + claim.tail) - sheet.key.cues:
        return [t for t in claim.core_lead if t.text in single.ADVERBS_OF_TIME]
    return None


def per_unit(number: Number, sheet: Sheet) -> list[Amount]:
    """As in "an average of 34 a month" and "from 7 deals, or 5 apiece"."""
    claim, unit = number.claim, unit_of_average(number, sheet) or []
    own = levels(n for n in sheet.in_passage(number.passage) if n.start < number.start)
    last = own[-1] if own else None
    if not sheet.speaks_of_value(own_clause(lead_in(last, claim.token, number.passage))):
        return []
    is_again = last is not None and is_equated(last, number, sheet)
    if last and not number.is_alike:
        # "20 orders worth $900, or $45 each": the value is the count.
        is_per_value = sheet.value.dimension is None and stems_of(unit) <= sheet.key.topic
        is_its_total = is_again and not last.is_value and last.amount.dimension == number.amount.dimension
        return [quotient(last.amount, sheet.value)] if is_per_value and is_its_total else []
    earlier = own or sheet.in_passage(number.passage.before)
    totals = [
        n for n in earlier if n.is_alike and number.amount.size < n.amount.size < sheet.value.size * _WIDER
    ]
    has_own_count = last is not None and is_again and stems_of(counted_noun(last.claim)) & stems_of(unit)
    has_other_total = bool(totals) and not totals[-1].is_value and not has_own_count
    tail = [token for token in claim.tail if token not in unit and "rate" not in token.cues]
    if (
        not number.is_alike
        or has_other_total
        or "other_period" in claim.flags
        or not sheet.speaks_of_value(tail)
    ):
        return []
    # A rate that is neither drawn from the value nor called its average may be a price or an aim.
    is_drawn = (
        is_again
        or refers_back(number.passage)
        or says(claim.core_lead, single.CONSEQUENCE | single.WORKING_OUT)
    )
    if not is_drawn and "average" not in claim.cues:
        return []
    return [quotient(sheet.value, divisor) for divisor in _divisors(number, unit, earlier, sheet)]


def _divisors(number: Number, unit: list[Token], earlier: list[Number], sheet: Sheet) -> list[Amount]:
    word = unit[0].text.split()[-1] if unit else ""
    if (word := single.ADVERBS_OF_TIME.get(word, word)) in single.MONTHS_IN:
        return _lengths(word, number, sheet)
    counts = [n for n in sheet.numbers if not (n.amount.dimension or n.is_value or n is number)]
    if not unit:
        return [n.amount for n in counts if n in earlier or n.passage is sheet.supporters[0].passage]
    noun = stems_of(unit[:1])
    if len(unit) > 1 and unit[0].text.endswith(("ing", "ed", "ive")):
        # "Per paying visitor" is over only some of those counted.
        return [n.amount for n in counts if noun <= n.claim.stems]
    return [
        n.amount
        for n in counts
        if stems_of(counted_noun(n.claim)) & noun or (n in earlier and n.passage is number.passage)
    ]


def _lengths(unit: str, number: Number, sheet: Sheet) -> list[Amount]:
    """How many days, weeks, months or quarters the value may span."""
    months = single.MONTHS_IN[unit]
    times = (n.amount.size for n in sheet.numbers if n.amount.dimension == "time" and n is not number)
    stated = [Amount(size, size * _CALENDAR_SLACK) for time in times if (size := time / _MONTH / months) > 1]
    said = (period.length for _, period in periods_in(sheet.supporters[0].passage.tokens[:MAX_TOKENS]))
    asked = max((period.length for period in sheet.reading.scope.timing.asked), default=0)
    spans = [length for length in said if 1 < length < YEAR] or [asked]
    if spans == [YEAR] and not stated:
        # A year may be only partly over.
        spans = [] if unit in _COUNTED else list(range(1, YEAR + 1))
    fewest, most = _COUNTED.get(unit, (1, 1))
    # Dividing by this gives every result between those of the fewest and the most.
    middle, slack = 2 * fewest * most / (fewest + most), (most - fewest) / (most + fewest)
    sizes = (span / months * middle for span in spans if span)
    return stated + [Amount(size, size * slack) for size in sizes]
