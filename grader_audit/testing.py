"""Holding a grader to its rates in a test suite."""

from typing import Any

from grader_audit.graders.spec import GraderLike
from grader_audit.measure.summary import Audit
from grader_audit.reporting.terminal import audit_text
from grader_audit.workflows.auditing import audit, check_limits
from grader_audit.workflows.inputs import Sources


def assert_rates(
    grader: GraderLike,
    cases: Sources = None,
    *,
    max_false_pass: float = 0.0,
    max_false_fail: float = 0.0,
    **options: Any,
) -> Audit:
    """Audit a grader, and fail with its findings if a measured rate is over its limit or a call errs.

    `options` are those of `audit`. The holdout is never opened.
    """
    __tracebackhide__ = True
    for limit in (max_false_pass, max_false_fail):
        if not 0 <= limit <= 1:
            raise ValueError(f"a limit is {limit}; give a fraction, such as 0.05 for 5%")
    result = audit(grader, cases, **options)
    status, reasons = check_limits([result], max_false_pass, max_false_fail)
    if status:
        raise AssertionError("\n".join([*reasons, "", audit_text([result])]))
    return result
