from agent import ask
from pydantic_evals import Case, Dataset
from pydantic_evals.evaluators import EvaluationReason, Evaluator

from grader_audit.cases import as_reply, load_cases
from grader_audit.grading import grade

CASES = {case.id: case for case in load_cases("cases.yaml")}


class Production(Evaluator):
    def evaluate(self, ctx):
        result = grade(CASES[ctx.name], as_reply(ctx.output))
        passed = result.verdict is True  # an explanation that no judge has read is no pass
        return EvaluationReason(passed, result.explanation)


cases = [Case(name=case.id, inputs=case.question) for case in CASES.values()]
report = Dataset(name="questions", cases=cases, evaluators=[Production()]).evaluate_sync(ask)
report.print(include_reasons=True)
