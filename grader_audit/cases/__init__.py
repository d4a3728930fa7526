"""Cases, answers and grades, and the files they are kept in."""

from grader_audit.cases.answers import iter_answers, load_answers
from grader_audit.cases.building import build_case
from grader_audit.cases.environment import Environment, case_file, load_cases, load_environment
from grader_audit.cases.errors import InputError
from grader_audit.cases.grades import Grade, Mark, Reason, Span
from grader_audit.cases.model import REFUSAL_REASONS, Answer, Case, Reply, Row
from grader_audit.cases.output import atomic_write, to_json
from grader_audit.cases.question_columns import SheetOptions
from grader_audit.cases.tables import write_table
from grader_audit.cases.tool_logs import as_reply
from grader_audit.cases.units import Tolerance, Unit, Value, plain
from grader_audit.cases.workspace import Workspace, find_workspace

__all__ = [
    "REFUSAL_REASONS",
    "Answer",
    "Case",
    "Environment",
    "Grade",
    "InputError",
    "Mark",
    "Reason",
    "Reply",
    "Row",
    "SheetOptions",
    "Span",
    "Tolerance",
    "Unit",
    "Value",
    "Workspace",
    "as_reply",
    "atomic_write",
    "build_case",
    "case_file",
    "find_workspace",
    "iter_answers",
    "load_answers",
    "load_cases",
    "load_environment",
    "plain",
    "to_json",
    "write_table",
]
