"""An Inspect eval that replays a file of answers and scores them, with no model call."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import match
from inspect_ai.solver import Generate, Solver, TaskState, solver


@solver
def replay() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.output = ModelOutput.from_content("replay", state.metadata["answer"])
        return state

    return solve


if __name__ == "__main__":
    rows = json.loads(Path(sys.argv[1]).read_bytes())
    samples = [Sample(r["question"], target=r["target"], metadata={"answer": r["answer"]}) for r in rows]
    task = Task(samples, solver=replay(), scorer=match(numeric=True))
    (log,) = eval(task, model="mockllm/model", display="none", log_dir="inspect-logs")
    if not log.results or log.results.completed_samples != len(samples):
        sys.exit(f"Inspect did not score every answer: {log.error}")
