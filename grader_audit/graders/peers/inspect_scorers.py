"""Inspect's scorers, each call on a fresh TaskState."""

from math import isnan
from typing import Any

from inspect_ai import scorer as scorers
from inspect_ai.model import ChatMessageUser, ModelName, ModelOutput
from inspect_ai.solver import TaskState

from grader_audit.cases import Case, Reply
from grader_audit.graders.binding import Call, as_text

# Inspect itself turns any other text into 0; here it stays unreadable.
_LETTERS: dict[str, dict[str, Any]] = {
    scorers.CORRECT: {"passed": True},
    scorers.INCORRECT: {"passed": False},
    scorers.NOANSWER: {"passed": False},
    scorers.PARTIAL: {"passed": False, "score": 0.5},
}


def _result(score: scorers.Score) -> Any:
    if isinstance(score.value, float) and isnan(score.value):
        return {"error": f"Inspect left it unscored: {score.explanation}"}
    return _LETTERS.get(str(score.value), score.value)


def build(name: str, options: dict[str, Any]) -> Call:
    scorer = getattr(scorers, name or "match")(**options)

    async def call(case: Case, answer: Reply) -> Any:
        output = ModelOutput.from_content("replay", as_text(answer))
        state = TaskState(
            model=ModelName("mockllm/replay"),
            sample_id=case.id,
            epoch=1,
            input=case.question,
            messages=[ChatMessageUser(content=case.question), output.message],
            output=output,
        )
        score = await scorer(state, scorers.Target(case.target))
        return score and _result(score)

    return call
