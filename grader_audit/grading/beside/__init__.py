"""Checking what an answer says beside the one value that was asked for.

The other figures are context, but "up 12% from 50" and "8, which is 40% of that" speak of the value too.
The wording gives the operation and the figures near it give the operands. A figure fails when it is not
their result and no other arithmetic on the answer's figures explains it.
"""

from datetime import date
from decimal import Decimal

from grader_audit.cases import Unit
from grader_audit.grading.beside.comparing import measured_from
from grader_audit.grading.beside.dates import check_days
from grader_audit.grading.beside.directions import wrong_directions
from grader_audit.grading.beside.drawn import check_drawn
from grader_audit.grading.beside.drawn.page import Page
from grader_audit.grading.beside.number import MAX_CLAIMS, Number, shown_like
from grader_audit.grading.beside.operations import operations_of
from grader_audit.grading.beside.parts import wrong_sums
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.beside.subjects import restated
from grader_audit.grading.beside.winner import check_winner
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import single

# Two operands and a result.
_FEWEST_FIGURES = 3


def check_beside(reading: Reading, findings: Findings) -> None:
    key = reading.key
    expected = key.case.expected[0][key.columns[0].name] if key.columns else None
    figures = [claim for claim in reading.claims[:MAX_CLAIMS] if _is_figure(claim)]
    answers = [claim for claim in reading.claims[:MAX_CLAIMS] if claim.token in findings.status]
    if isinstance(expected, Decimal) and key.columns[0].numeric:
        _check_figures(reading, findings, figures, expected)
    elif expected is not None:
        check_winner(reading, findings)
    if isinstance(expected, str) and key.columns[0].unit is Unit.DATE:
        check_days(reading, findings, date.fromisoformat(expected))
    if len(figures) >= _FEWEST_FIGURES and findings.passed:
        check_drawn(Page(reading, figures, answers), findings)


def _check_figures(reading: Reading, findings: Findings, figures: list[Claim], expected: Decimal) -> None:
    stated = sum(claim.token in findings.status for claim in figures)
    if not 0 < stated < len(figures):
        return
    sheet = Sheet(reading, findings, figures, expected)
    for number in sheet.numbers:
        _check_number(number, sheet, findings)
    for token, way in wrong_directions(sheet):
        findings.add("derived", False, "direction", way, token)
    for part, summed in wrong_sums(sheet):
        found = f"parts that add up to {shown_like(summed, part)}"
        findings.add("derived", False, "total", shown_like(sheet.value, part), part.claim.token, found)


def _is_figure(claim: Claim) -> bool:
    is_period = claim.token.text == "half" and says(claim.lead[-1:], single.BEFORE_A_HALF_YEAR)
    is_pronoun = claim.token.text == "one" and "average" in cues_of(claim.lead[-1:])
    return claim.token.kind == "quantity" and not (claim.is_denied or is_period or is_pronoun)


def _check_number(number: Number, sheet: Sheet, findings: Findings) -> None:
    claim = number.claim
    describes = "descriptor" in claim.flags and not number.is_odds
    # The "2 lost" of "13 delayed, 6 damaged and 2 lost" is an outcome, not a change.
    is_an_outcome = says(claim.tail[:1], single.OUTCOMES) and not stems_of(claim.tail[1:])
    if "operand" in claim.flags or describes or is_an_outcome:
        return
    missed = []
    for operation in operations_of(number, sheet):
        what, truths_of, _ = operation
        if truths := truths_of(number, sheet):
            truth = max(truths, key=number.amount.nearness)
            if any(map(number.fits, truths)):
                findings.add("derived", True, what, shown_like(truth, number), claim.token)
                return
            if operation.is_missed(number.amount.nearness(truth)):
                missed.append((what, truth))
    if missed and (number.is_value or not sheet.explains(number, _source_of(number, sheet))):
        what, truth = missed[0]
        findings.add("derived", False, what, shown_like(truth, number), claim.token)


def _source_of(number: Number, sheet: Sheet) -> Number | None:
    if number.is_distance:
        return measured_from(number, sheet)
    return restated(number, sheet) if sheet.column.additive else None
