"""The whole path against a real model server. Set GRADER_AUDIT_TEST_SERVER to its address; -s shows the runs.

The model need not judge well. Every request must be answered, and only real evidence may count.
"""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from grader_audit.cases import load_cases, write_table
from grader_audit.certification.content import case_lines
from grader_audit.judging.judged import load_judged
from grader_audit.workflows.spot_checks import COLUMNS

SERVER = os.environ.get("GRADER_AUDIT_TEST_SERVER")
MODEL = os.environ.get("GRADER_AUDIT_TEST_MODEL", "smol")
EXAMPLES = Path(__file__).parents[2] / "docs" / "judging"
# Loose enough that a poor judge gets past tuning, and the holdout is opened.
SETTINGS = """
[graders.plain]
use = "judge:smol"
max_tokens = 200
concurrency = 1
timeout = 300

[graders.terse]
use = "judge:smol"
prompt_file = "terse.txt"
verdict_pattern = '(?i)^(yes|no)\\b'
max_tokens = 200
concurrency = 1
timeout = 300

[agent]
held_out = 0

[policy]
rounds = 1
max_error_rate = 0.99
max_flip_rate = 0.99
max_authored_false_pass = 0.99
max_authored_false_fail = 0.99
max_generated_false_pass = 0.99
max_generated_false_fail = 0.99
"""
TERSE = """\
Question: {question}
Key: {target}
Answer: {answer}

Does the answer agree with the key? Reply with one word, yes or no.
"""

pytestmark = pytest.mark.skipif(not SERVER, reason="GRADER_AUDIT_TEST_SERVER names no model server")


@pytest.fixture
def run(project):
    """Runs a command in a copy of the documented examples."""
    shutil.copytree(EXAMPLES, project.root, dirs_exist_ok=True)
    settings = (EXAMPLES / "grader-audit.toml").read_text() + SETTINGS
    project.write("grader-audit.toml", settings.replace('smol"', f'{MODEL}"'))

    project.write("terse.txt", TERSE)

    def run(command):
        done = project.run(*command.split(), OPENAI_BASE_URL=SERVER)
        shown = done.stdout + done.stderr
        print(f"\n$ grader-audit {command}\n{shown}[exit {done.returncode}]")
        assert done.returncode in (0, 1, 3)
        assert not any(word in shown for word in ("Traceback", "unreachable", "timed out", "Error code"))
        return done

    return run


def scored(path):
    found = [(text, j) for text in load_judged(Path(path)).texts for j in text.judgements if not j.error]
    assert all(text.text[slice(*j.span)] == j.evidence for text, j in found)
    return found


def test_explanations_are_judged_kept_and_spot_checked(run, project):
    command = "judge grade explanations explanations/answers.jsonl --judge framing --out out/judged.json"
    run(command)
    found = scored("out/judged.json")
    texts = {text.id: text for text in load_judged(Path("out/judged.json")).texts}
    assert found and (texts["aum.wrong-direction"].passed, texts["aum.wrong-direction"].judgements) == (
        False,
        (),
    )
    assert f"{len(found)} reused" in run(command).stdout
    run("judge spot-check out/judged.json --out out/sheet.csv --share 100%")
    with Path("out/sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    # The examples' own labels stand in for a person's.
    answers = map(json.loads, Path("explanations/answers.jsonl").read_text().splitlines())
    levels = {answer["answer"]: 4 if answer["label"] == "pass" else 1 for answer in answers}
    write_table("out/labelled.csv", COLUMNS, [row | {"level": levels[row["text"]]} for row in rows])
    agreed = sum(j.passed == (levels[text.text] == 4) for text, j in found)
    assert (
        f"same verdict: {agreed} of {len(found)}"
        in run("judge agreement out/judged.json out/labelled.csv").stdout
    )


def test_the_audit_measures_every_rate_and_gives_orders(run, project):
    done = run("judge audit explanations --grader framing --max-calls 40 --out audit.json")
    audit = project.json("audit.json")
    assert audit["usage"]["requests"] == len(audit["trials"]) == 33
    assert sum(trial["kind"] == "orders" for trial in audit["trials"]) == 9
    assert all(audit["rates"][name]["n"] for name in ("false_pass", "false_fail", "repeat"))
    assert done.returncode == (3 if audit["errors"] else 0)


def test_a_tag_is_proposed_and_changes_nothing(run, project):
    trace = ["The query counted complaints in February, not in March."]
    answer = {"case_id": "complaints", "answer": "There were 123 complaints.", "trace": trace}
    project.write("said.jsonl", json.dumps(answer))
    run("agent run explanations --agent said.jsonl --out results.json")
    before = Path("results.json").read_bytes()
    done = run("judge tags results.json --model plain")
    assert '"complaints"' in done.stdout and all(line.startswith("#") for line in done.stdout.splitlines())
    assert "1 made" in done.stderr and Path("results.json").read_bytes() == before


def test_conversations_reach_the_scorecard_and_the_gate(run, project):
    talk = "agent converse sales support --agent agent.py:reply --judge tone --repeats 1 --concurrency 1"
    run(f"{talk} --out scripted.json")
    run(f"{talk} --customer plain --out played.json")
    scripted, played = (load_judged(Path(f"{name}.judged.json")).texts for name in ("scripted", "played"))
    for text in played:
        print(text.text)
    assert any(
        a.text != b.text and b.text.count("Customer: ") > 1 for a, b in zip(scripted, played, strict=True)
    )
    verdicts = len(scored("scripted.judged.json") + scored("played.judged.json"))
    assert "2 cases, 2 answers" in run("agent scorecard played.json").stdout
    done = run("agent gate --results played.json --baseline scripted.json")
    assert (done.returncode == 3) == (verdicts < 4)


@pytest.mark.parametrize("grader", ["framing", "plain", "terse"])
def test_a_judge_is_put_up_for_certification(run, project, grader):
    cases, answers = load_cases("explanations"), Path("explanations/answers.jsonl").read_text().splitlines()
    for folder, chosen in (("adversarial/tuning", cases[:2]), ("holdout/new", cases[2:])):
        project.write(f"{folder}/cases.jsonl", case_lines(chosen).decode())
        own = [line for line in answers if json.loads(line)["case_id"] in {case.id for case in chosen}]
        project.write(f"{folder}/answers.jsonl", "\n".join(own))
    assert run("holdout seal holdout/new").returncode == 0
    run(f"certify --grader {grader}")
    certificate = project.json("reports/certificate.json")
    assert certificate["expires"] and certificate["tuning"]["environments"] == {"tuning": 2}
    assert (certificate["tuning"]["sensitivity"] is not None) == (grader == "framing")
    assert run(f"verify --grader {grader}").returncode == (certificate["outcome"] != "accepted")
