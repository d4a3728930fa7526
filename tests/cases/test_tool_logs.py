import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from grader_audit.cases import InputError, load_answers

PROMPTFOO = Path(__file__).parent / "data" / "promptfoo"
INSPECT_RUN = """
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import ProvenanceData, invalidate_samples, write_eval_log
from inspect_ai.model import ModelOutput
from inspect_ai.solver import solver

@solver
def agent():
    async def solve(state, generate):
        if state.input == "crash":
            raise RuntimeError("the warehouse is down")
        state.output = ModelOutput.from_content("agent", "There are 20. " * 20)
        state.messages.append(state.output.message)
        return state
    return solve

samples = [Sample("How many?", id="tickets"), Sample("crash", id="x", metadata={"case_id": "outage"})]
task = Task(samples, solver=agent(), epochs=2, fail_on_error=False)
[log] = eval(task, model="mockllm/model", log_dir="logs", display="none")
write_eval_log(log, "run.json")
write_eval_log(log.model_copy(update={"samples": log.samples[:3]}), "drained.eval")
invalid = invalidate_samples(log, [log.samples[0].uuid], ProvenanceData(author="a"))
write_eval_log(invalid, "invalid.eval")
log.status = "cancelled"
write_eval_log(log, "cancelled.eval")
"""


@pytest.mark.parametrize("name", ["results.json", "results.jsonl"])
def test_promptfoo_results(name):
    answers = {answer.id: answer for answer in load_answers(PROMPTFOO / name)}
    assert {name: (answer.answer, answer.kind, answer.label) for name, answer in answers.items()} == {
        "tickets.1": ("There are 20 open tickets.", None, None),
        "revenue.1": ({"rows": [{"region": "EMEA", "revenue": Decimal("482135.5")}]}, None, None),
        "outage.1": ("", "agent_error", None),
    }
    assert answers["outage.1"].why == "the warehouse is down"


def test_a_promptfoo_test_must_name_its_case(write):
    text = (PROMPTFOO / "results.json").read_text().replace('"description"', '"note"')
    with pytest.raises(InputError, match="result 3: the test names no case; give it a case_id"):
        load_answers(write("results.json", text))


def with_last_result(write, change):
    document = json.loads((PROMPTFOO / "results.json").read_text())
    document["results"]["results"][-1] |= change
    return write("results.json", json.dumps(document))


def test_output_that_came_with_a_providers_error_is_no_answer(write):
    answer = load_answers(with_last_result(write, {"response": {"output": "20", "error": "cut off"}}))[-1]
    assert (answer.answer, answer.kind, answer.why) == ("", "agent_error", "cut off")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"promptIdx": 1}, "comes from a second provider or prompt"),
        ({"response": {"output": "[output stripped]"}}, "promptfoo left the output out"),
        ({"testCase": {"vars": {"case_id": "[REDACTED]"}}}, "promptfoo took the case's id for a secret"),
    ],
)
def test_promptfoo_results_that_would_mislead_are_refused(write, change, words):
    with pytest.raises(InputError, match=f"result 3: {words}"):
        load_answers(with_last_result(write, change))


def test_inspect_logs(tmp_path, write):
    pytest.importorskip("inspect_ai")
    subprocess.run([sys.executable, "-c", INSPECT_RUN], cwd=tmp_path, check=True, capture_output=True)
    resorted = write(
        "sorted.JSON", json.dumps(json.loads((tmp_path / "run.json").read_text()), sort_keys=True)
    )
    for log in (*tmp_path.glob("logs/*.eval"), tmp_path / "run.json", resorted):
        assert sorted((a.id, a.case_id, a.answer, a.kind) for a in load_answers(log)) == [
            ("tickets.1", "tickets", "There are 20. " * 20, None),
            ("tickets.2", "tickets", "There are 20. " * 20, None),
            ("x.1", "outage", "", "agent_error"),
            ("x.2", "outage", "", "agent_error"),
        ]
    with pytest.raises(InputError, match="holds 3 of the run's 4 samples"):
        load_answers(tmp_path / "drained.eval")
    with pytest.raises(InputError, match="sample 'tickets', epoch 1: is marked invalid"):
        load_answers(tmp_path / "invalid.eval")
    with pytest.raises(InputError, match="the run did not finish"):
        load_answers(tmp_path / "cancelled.eval")
    with pytest.raises(InputError, match="Inspect cannot read it"):
        load_answers(write("broken.eval", "text"))
