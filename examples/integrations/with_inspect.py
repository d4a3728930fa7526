from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer

from grader_audit.cases import as_reply, load_cases
from grader_audit.grading import grade

CASES = {case.id: case for case in load_cases("cases.yaml")}


@scorer(metrics=[accuracy()])
def production():
    async def score(state, target):
        result = grade(CASES[state.sample_id], as_reply(state.output.completion))
        passed = result.verdict is True  # an explanation that no judge has read is no pass
        return Score(value=CORRECT if passed else INCORRECT, explanation=result.explanation)

    return score


@task
def questions():
    samples = [Sample(case.question, id=case.id, target=case.target) for case in CASES.values()]
    return Task(samples, scorer=production())
