"""Checking the rest of a percentage: the 13% of "87% were full, leaving 13% empty"."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.slips import is_slip
from grader_audit.grading.checks.wording import quantity_of, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.figure import loose_figures
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.measures import MEASURES

_MAX_FIGURES = 20


def check_complement(reading: Reading, findings: Findings) -> None:
    """Only a figure one digit from the rest is taken to be meant as it."""
    right = next((c for c in reading.claims if c.token in findings.status and _is_percentage(c)), None)
    if not right:
        return
    rest = 100 - quantity_of(right).size
    for claim in loose_figures(reading, findings)[:_MAX_FIGURES]:
        if _is_percentage(claim) and not claim.flags and says(claim.lead[-3:], deriving.LEAVING):
            size, step = quantity_of(claim).size, quantity_of(claim).step
            if abs(size - rest) > step and is_slip(float(size / step), float(rest / step)):
                findings.add("derived", False, "the rest", f"{rest}%", claim.token)


def _is_percentage(claim: Claim) -> bool:
    quantity = claim.token.quantity
    return bool(quantity and quantity.measure == MEASURES["%"] and not quantity.vague)
