"""Checking what an answer derives from the rows: totals, shares, gaps, highest and lowest, up and down.

Such a claim fails only when its wording says what it is derived from and it is not that. One that speaks of
something else, or that other arithmetic on the answer's own numbers explains, is context.
"""

from grader_audit.grading.beside import check_beside
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.comparisons import check_comparison
from grader_audit.grading.derived.computed import check_computed
from grader_audit.grading.derived.extremes import check_extreme
from grader_audit.grading.derived.facts import Facts
from grader_audit.grading.derived.numbers import check_numbers
from grader_audit.grading.derived.prior import check_prior
from grader_audit.grading.derived.standings import check_leaders, check_place
from grader_audit.grading.derived.statement import statements
from grader_audit.grading.derived.thresholds import check_budget, check_threshold
from grader_audit.grading.derived.trends import check_pace, check_steps, check_trend

_STATEMENT_CHECKS = (
    check_extreme,
    check_place,
    check_leaders,
    check_comparison,
    check_trend,
    check_steps,
    check_pace,
    check_threshold,
    check_budget,
)


def check_derived(reading: Reading, findings: Findings) -> None:
    key = reading.key
    if key.case.prior:
        check_prior(reading, findings)
    if not key.key_columns and len(key.columns) < 2:
        check_beside(reading, findings)
        return
    facts = Facts(reading, findings)
    check_computed(reading, findings)
    check_numbers(facts, findings)
    for statement in statements(facts) if key.columns else ():
        for check in _STATEMENT_CHECKS:
            if verdict := check(statement, facts):
                findings.add(
                    "derived", verdict.is_true, verdict.what, verdict.expected, verdict.at, statement.quoted()
                )
