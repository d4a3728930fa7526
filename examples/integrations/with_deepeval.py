from agent import ask
from deepeval import evaluate
from deepeval.metrics import BaseMetric
from deepeval.test_case import LLMTestCase

from grader_audit.cases import as_reply, load_cases
from grader_audit.grading import grade

CASES = {case.id: case for case in load_cases("cases.yaml")}


class Production(BaseMetric):
    __name__ = "Production grader"
    threshold = 1.0

    def measure(self, test_case):
        result = grade(CASES[test_case.name], as_reply(test_case.actual_output))
        passed = result.verdict is True  # an explanation that no judge has read is no pass
        self.score, self.success, self.reason = float(passed), passed, result.explanation
        return self.score

    async def a_measure(self, test_case):
        return self.measure(test_case)


tests = [LLMTestCase(name=c.id, input=c.question, actual_output=ask(c.question)) for c in CASES.values()]
report = evaluate(tests, [Production()])
