"""The tutorial, followed to the letter, and then the workflows that it installs."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from grader_audit.agents.results import load_results
from grader_audit.grading import grade
from grader_audit.workflows.agent import gate_agent, run_agent

ROOT = Path(__file__).parents[2]


def shell(script, folder, **variables):
    path = os.pathsep.join([str(folder / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "GRADER_AUDIT_DATABASE": ""} | variables
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    script = "".join(blocks("tutorials/gated-agent.md", "sh"))
    return folder, shell(script.replace("  # exits 1", " && exit 9 || test $? = 1"), folder)


def test_it_prints_what_it_says(followed):
    shown = "".join(blocks("tutorials/gated-agent.md", "text")).splitlines()
    assert shown and [line for line in shown if line not in followed[1]] == []


def test_each_flaw_gets_its_tag(followed):
    cases = load_results(followed[0] / "results.json").cases
    tags = {case.id: case.attempts[0].failure_tag for case in cases}
    expected = {
        "fees-q1-first-close": "stale_data",
        "payroll-by-entity": "wrong_grain",
        "spend-by-line": "misleading_narrative",
        "balance-q2": "summed_semi_additive",
        "accounts": "missed_filter",
        "refuse-q3-fees": "should_have_refused",
    }
    assert {name: tags[name] for name in expected} == expected


def test_structured_answers_pass_the_gate_with_the_documented_settings(followed, monkeypatch):
    from grader_audit.demo.agent.ledger_agent import answer

    monkeypatch.chdir(followed[0])
    Path("grader-audit.toml").write_text(blocks("agents.md", "toml")[0])
    results = run_agent(answer, "evals", grader=grade, structured=True, repeats=1)
    assert "rows" in results.cases[0].attempts[0].response.answer
    assert gate_agent(results, "baseline.json").passed


def step(folder, file, name):
    workflow = yaml.safe_load((folder / ".github/workflows" / file).read_text())
    (job,) = workflow["jobs"].values()
    (found,) = (step for step in job["steps"] if step.get("name") == name)
    return found["run"], workflow["env"] | found.get("env", {})


def test_a_pull_request_cannot_lower_its_own_baseline(followed, tmp_path):
    script, variables = step(followed[0], "agent-gate.yml", "Take the baseline from the target branch")
    commit = "git add . && git -c user.name=t -c user.email=t@example.com commit -qm c"
    history = f"git init -q; for n in 1 2; do echo $n > baseline.json; {commit}; done\n"
    shell(history + script, tmp_path, **variables)
    assert json.loads((tmp_path / "baseline.json").read_text()) == 1


@pytest.mark.parametrize(("found", "call"), [("", "issue create"), ("12", "issue comment 12")])
def test_drift_opens_one_ticket(followed, tmp_path, found, call):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/gh").write_text(f'#!/bin/sh\nif [ $2 = list ]; then echo {found}; else echo "$@"; fi\n')
    (tmp_path / "bin/gh").chmod(0o755)
    (tmp_path / "drift.txt").write_text("drifted @someone\n")
    script, variables = step(followed[0], "key-drift.yml", "Open or update the ticket")
    assert shell(script, tmp_path, **variables).startswith(call)
    assert "\n    drifted @someone" in (tmp_path / "ticket.md").read_text()
