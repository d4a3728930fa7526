"""Find out whether a grader can be trusted.

Names load on first use, so that grading one answer never pays for the plotting and statistics libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader_audit.cases import Answer as Answer
    from grader_audit.cases import Case as Case
    from grader_audit.cases import Grade as Grade
    from grader_audit.cases import InputError as InputError
    from grader_audit.cases import Reason as Reason
    from grader_audit.cases import SheetOptions as SheetOptions
    from grader_audit.cases import load_answers as load_answers
    from grader_audit.cases import load_cases as load_cases
    from grader_audit.certification.certificate import Certificate as Certificate
    from grader_audit.certification.certificate import load_certificate as load_certificate
    from grader_audit.certification.ledger import HoldoutError as HoldoutError
    from grader_audit.grading import grade as grade
    from grader_audit.measure.comparison import Comparison as Comparison
    from grader_audit.measure.summary import Audit as Audit
    from grader_audit.probes import Profile as Profile
    from grader_audit.probes import generate as generate
    from grader_audit.probes import register_fault as register_fault
    from grader_audit.probes import register_style as register_style
    from grader_audit.workflows.agent import gate_agent as gate_agent
    from grader_audit.workflows.agent import run_agent as run_agent
    from grader_audit.workflows.auditing import audit as audit
    from grader_audit.workflows.auditing import audit_many as audit_many
    from grader_audit.workflows.auditing import compare as compare
    from grader_audit.workflows.certifying import certify as certify
    from grader_audit.workflows.certifying import verify as verify
    from grader_audit.workflows.holdouts import holdout_status as holdout_status
    from grader_audit.workflows.holdouts import retire_holdout as retire_holdout
    from grader_audit.workflows.holdouts import seal_holdout as seal_holdout
    from grader_audit.workflows.holdouts import split_holdout as split_holdout
    from grader_audit.workflows.keys import check_keys as check_keys
    from grader_audit.workflows.keys import freeze_keys as freeze_keys
    from grader_audit.workflows.reports import report as report
    from grader_audit.workflows.scaffolding import init_workspace as init_workspace

__version__ = "0.1.0"

_HOMES = {
    "Answer": "cases",
    "Case": "cases",
    "Grade": "cases",
    "InputError": "cases",
    "Reason": "cases",
    "SheetOptions": "cases",
    "load_answers": "cases",
    "load_cases": "cases",
    "grade": "grading",
    "Profile": "probes",
    "generate": "probes",
    "register_fault": "probes",
    "register_style": "probes",
    "Audit": "measure.summary",
    "Comparison": "measure.comparison",
    "audit": "workflows.auditing",
    "audit_many": "workflows.auditing",
    "compare": "workflows.auditing",
    "Certificate": "certification.certificate",
    "load_certificate": "certification.certificate",
    "HoldoutError": "certification.ledger",
    "certify": "workflows.certifying",
    "verify": "workflows.certifying",
    "split_holdout": "workflows.holdouts",
    "seal_holdout": "workflows.holdouts",
    "holdout_status": "workflows.holdouts",
    "retire_holdout": "workflows.holdouts",
    "report": "workflows.reports",
    "freeze_keys": "workflows.keys",
    "check_keys": "workflows.keys",
    "run_agent": "workflows.agent",
    "gate_agent": "workflows.agent",
    "init_workspace": "workflows.scaffolding",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value
