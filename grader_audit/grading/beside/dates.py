"""Checking the days that an answer counts between the date asked for and another that it gives."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import combinations

from grader_audit.grading.beside.number import MAX_CLAIMS, MAX_NEAR, MAX_TOKENS
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import quantity_of, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import cues_of
from grader_audit.grading.vocabulary import beside, single

# How near a count of days must be to a span to be meant for it. Either end may be counted or not.
_NEAR, _ENDS = 0.55, 1


def check_days(reading: Reading, findings: Findings, value: date) -> None:
    counts = [claim for claim in reading.claims[:MAX_CLAIMS] if _counts_days(claim, reading)]
    if not counts or any(word in reading.document.lower for word in beside.WORKED_DAYS[:3]):
        return
    every = list({day for p in reading.document.passages[:MAX_CLAIMS] for day in _days_in(p, value)})
    spans = {abs((a - b).days) for a, b in combinations([value, *sorted(every)[: 2 * MAX_NEAR]], 2)}
    for claim in counts:
        days = int(quantity_of(claim).size)
        own = [abs((day - value).days) for day in _days_in(claim.passage, value) if day != value]
        meant = [span for span in own if min(span, days) >= max(span, days) * _NEAR]
        if meant and all(abs(span - days) > _ENDS for span in spans):
            findings.add("derived", False, "days", str(meant[0]), claim.token)


def _counts_days(claim: Claim, reading: Reading) -> bool:
    """Whether it is an exact number of days from one date to another."""
    is_days = claim.token.kind == "quantity" and (
        claim.token.text.endswith("days") or [t.text for t in claim.tail[:2]] == ["calendar", "days"]
    )
    if not is_days or claim.approximate or claim.bound or claim.is_denied:
        return False
    is_set_aside = claim.flags & {"condition", "benchmark", "statistic"} or "versus" in cues_of(claim.tail)
    if says(claim.tail[:3], beside.AFTER_A_SPAN):
        # "After the audit" and "from now" count from a date that is not given.
        return not (is_set_aside or reading.scope.novel(claim.tail) or says(claim.tail, ("now", "today")))
    return (
        says(claim.core_lead, single.CONSEQUENCE)
        and not is_set_aside
        and not says(claim.tail, ("ago", "away"))
    )


def _days_in(passage: Passage, value: date) -> Iterator[date]:
    """Its dates, in each year that they may be of. "The end of June" is one."""
    for token in passage.tokens[:MAX_TOKENS]:
        period = token.period
        if not period or not (period.day or "span" in passage.cues) or not 1 < value.year < date.max.year - 1:
            continue
        years = [period.year] if period.year else range(value.year - 1, value.year + 2)
        if period.day:
            days = [date(year, period.first, 1) + timedelta(period.day - 1) for year in years]
        else:
            days = [date(year + period.last // 12, period.last % 12 + 1, 1) - timedelta(1) for year in years]
        yield from days
