"""Checking a figure that is drawn from others in the answer, whether or not the value is one of them.

Its wording gives the operation. The operands must be at hand: its clause may name nothing that they lack.
"""

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.beside.drawn import gaps, ratios
from grader_audit.grading.beside.drawn.clause import Clause
from grader_audit.grading.beside.drawn.equations import missed_result
from grader_audit.grading.beside.drawn.page import Page
from grader_audit.grading.beside.drawn.ways import wrong_steps, wrong_way
from grader_audit.grading.beside.number import Number, shown_like, unit_of_average
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.wording import quantity_of, word_before
from grader_audit.grading.vocabulary import beside

# A figure less near to a result is of something else, and one nearer may rest on unrounded operands.
_NEAR, _ALL_BUT_RIGHT = 0.5, 0.99
_FEW = 4
_NOT_DRAWN = frozenset(("operand", "condition", "offer", "descriptor"))


def check_drawn(page: Page, findings: Findings) -> None:
    wrong_words = list(wrong_steps(page))
    for number in (n for n in page.numbers if not n.claim.in_grid):
        token, clause = number.claim.token, Clause(number, page)
        if truth := missed_result(number):
            findings.add("derived", False, "working", shown_like(truth, number), token)
        elif token not in findings.status and _may_be_drawn(number):
            _check_figure(clause, findings)
        wrong_words += wrong_way(clause)
    for word, way in wrong_words:
        findings.add("derived", False, "direction", way, word)


def _may_be_drawn(number: Number) -> bool:
    """ "The other two" stands for things, and "compared with 5" quotes a figure."""
    claim, quantity = number.claim, quantity_of(number.claim)
    is_a_count = not number.amount.dimension and (claim.bound or not number.is_distance)
    is_quoted = claim.last is not None and "versus" in claim.last.cues and not claim.bound
    return not (
        claim.flags & _NOT_DRAWN or is_quoted or (is_a_count and quantity.in_words and quantity.size <= _FEW)
    )


def _check_figure(clause: Clause, findings: Findings) -> None:
    number = clause.number
    what, truths = _results(clause)
    if truths and not any(map(number.fits, truths)):
        truth = max(truths, key=number.amount.nearness)
        if _NEAR <= number.amount.nearness(truth) <= _ALL_BUT_RIGHT and not clause.is_explained():
            findings.add("derived", False, what, shown_like(truth, number), number.claim.token)


def _results(clause: Clause) -> tuple[str, list[Amount]]:
    """What the figure is meant as, and what that may come to."""
    dimension = clause.number.amount.dimension
    unit = unit_of_average(clause.number, clause.page.reading.key)
    if truths := ratios.products(clause, unit):
        return "product", truths
    if dimension != "share" and unit is not None:
        return "average", ratios.averages(clause, unit)
    if dimension == "multiple":
        return "multiple", gaps.multiples(clause)
    if word_before(clause.claim) in beside.WHAT_IS_LEFT:
        return "rest", ratios.rests(clause)
    if move := gaps.move_of(clause):
        return "change", [truth for pair in gaps.compared(move) for truth in gaps.sizes(clause.number, pair)]
    return "share", ratios.shares(clause) if dimension == "share" else []
