"""Starting the right kind of grader for a spec."""

from grader_audit.cases.errors import at
from grader_audit.graders.base import Grader
from grader_audit.graders.command import CommandGrader
from grader_audit.graders.function import FunctionGrader
from grader_audit.graders.judge import JudgeGrader
from grader_audit.graders.python import PythonGrader
from grader_audit.graders.revision import RevisionGrader
from grader_audit.graders.rubric import RubricGrader
from grader_audit.graders.spec import GraderSpec

_KINDS: dict[str, type[Grader]] = {"cmd": CommandGrader, "git": RevisionGrader, "judge": JudgeGrader}


def open_grader(spec: GraderSpec) -> Grader:
    """Use it in a `with` block. A grader that cannot be loaded or bound raises InputError here."""
    with at(f"grader {spec.name}"):
        if spec.has_rubrics:
            return RubricGrader(spec)
        return FunctionGrader(spec) if spec.function else _KINDS.get(spec.scheme, PythonGrader)(spec)
