import json
import re
import shutil
from pathlib import Path

import pytest

from grader_audit import grade, load_answers, load_cases

VERDICTS = {"open-tickets": True, "revenue-by-region": True, "refunds": False}
INSPECT = """
from agent import ask
from inspect_ai import eval
from inspect_ai.log import write_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model

def reply(messages, *_):
    output = ModelOutput.from_content("mock", ask(messages[-1].text))
    output.usage = ModelUsage()  # Counting tokens would download a vocabulary.
    return output

model = get_model("mockllm/model", custom_outputs=reply)
[log] = eval("with_inspect.py", model=model, log_dir="logs", display="none")
assert log.results.scores[0].metrics["accuracy"].value == 2 / 3
write_eval_log(log, "log.json")
scores = {sample.id: sample.scores["production"] for sample in log.samples}
found = {name: (score.value == "C", score.explanation) for name, score in scores.items()}
"""
DEEPEVAL = """
from with_deepeval import report
found = {test.name: (test.success, test.metrics_data[0].reason) for test in report.test_results}
"""
PYDANTIC_EVALS = """
from with_pydantic_evals import report
results = {case.name: case.assertions["Production"] for case in report.cases}
found = {name: (result.value, result.reason) for name, result in results.items()}
"""


def found_by(run, script):
    printed = run("python", "-c", script + "import json; print(); print(json.dumps(found))")
    return {name: tuple(pair) for name, pair in json.loads(printed.splitlines()[-1]).items()}


def check(found):
    assert {name: passed for name, (passed, _) in found.items()} == VERDICTS
    assert "expected 1,250.00" in found["refunds"][1] and "$1,520" in found["refunds"][1]
    assert "rows[0]" in found["revenue-by-region"][1], "JSON text is graded as a structured answer"


def regraded(examples, file):
    cases = {case.id: case for case in load_cases(examples)}
    answers = load_answers(examples / file, cases)
    assert len(answers) == len(cases)
    grades = {answer.case_id: grade(cases[answer.case_id], answer.answer) for answer in answers}
    return {name: (result.passed, result.explanation) for name, result in grades.items()}


def test_inspect(run, examples):
    found = found_by(run, INSPECT)
    check(found)
    [log] = examples.glob("logs/*.eval")
    assert regraded(examples, log) == regraded(examples, "log.json") == found


def test_deepeval(run):
    check(found_by(run, DEEPEVAL))


def test_pydantic_evals(run):
    check(found_by(run, PYDANTIC_EVALS))


@pytest.mark.skipif(not shutil.which("promptfoo"), reason="promptfoo is not on PATH")
def test_promptfoo(run, examples):
    run("promptfoo", "eval", "--no-cache", "-o", "results.json", "results.jsonl", status=100)
    found = {}
    for result in json.loads((examples / "results.json").read_text())["results"]["results"]:
        [assertion] = result["gradingResult"]["componentResults"]
        found[result["vars"]["case_id"]] = (result["success"], assertion["reason"])
    check(found)
    assert regraded(examples, "results.json") == regraded(examples, "results.jsonl") == found


def test_the_docs_show_the_tested_code(examples):
    page = (Path(__file__).parents[2] / "docs" / "integrations.md").read_text(encoding="utf-8")
    shown = re.findall(r"^```(?:python|yaml)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    files = [*examples.glob("with_*.py"), examples / "promptfooconfig.yaml"]
    assert sorted(shown) == sorted(file.read_text(encoding="utf-8") for file in files)
