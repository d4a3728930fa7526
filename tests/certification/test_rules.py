"""Rules and kinds of grader that the common path of certification does not reach."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader_audit import certify, holdout_status, retire_holdout, verify
from grader_audit.certification.certificate import KEPT

LOOSE = "max_generated_false_pass = 0.9\nmax_generated_false_fail = 0.9\nmax_gap = 0.9\n"
COMMAND = """\
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    print(json.dumps({"passed": asked["answer"].strip().replace(",", "") == asked["target"]}), flush=True)
"""


def failed(certificate):
    return {check.id for check in certificate.checks if check.status == "failed"}


def test_a_command_is_certified_and_its_script_belongs_to_the_version(space):
    space.policy(LOOSE)
    space.seal(6)
    space.write("check.py", COMMAND)
    grader = f"cmd:{shlex.quote(sys.executable)} check.py"
    certificate = certify(grader)
    assert certificate.outcome == "accepted" and certificate.expires is None
    assert (certificate.holdout.generated.false_pass.n, certificate.holdout.sensitivity) == (6, None)
    assert verify(grader, release=True).passed
    assert certify(grader) == certificate and len(holdout_status().looks) == 1
    space.write("check.py", COMMAND.replace("==", "!="))
    assert "file:check.py" in verify(grader).problems[0]


def test_a_release_is_refused_once_a_later_look_overturns_the_version(space):
    space.policy("max_generated_false_pass = 0.5\nmax_generated_false_fail = 0.5")
    space.grader("if 'Other' in question: return True")
    space.seal(6)
    first = certify()
    earlier = KEPT / f"{first.id}.json"
    assert verify(certificate=earlier, release=True).passed
    retire_holdout(early=True)
    space.seal(6, town="Other")
    second = certify()
    assert (second.outcome, second.grader.fingerprint) == ("rejected", first.grader.fingerprint)
    assert space.run("verify", "--certificate", earlier).returncode == 0
    done = space.run("verify", "--certificate", earlier, "--release")
    assert done.returncode == 1
    assert f"later rejected, in certificate {second.id}" in done.stdout + done.stderr


@pytest.mark.parametrize(("limit", "outcome"), [(0.05, "rejected"), (0.99, "accepted")])
def test_one_kind_of_fault_rejects_a_grader_whose_rates_are_within_limits(space, limit, outcome):
    space.policy(f"{LOOSE}max_fault = {limit}")
    space.seal(60)
    space.grader("if sealed and prediction.strip().lstrip('-').replace(',', '') == gold: return True")
    certificate = certify()
    assert certificate.outcome == outcome
    assert failed(certificate) == ({"holdout/generated/fault/wrong_sign"} if outcome == "rejected" else set())


def test_a_kind_with_few_cases_is_not_established(space):
    space.policy(f"{LOOSE}min_fault_cases = 7")
    space.seal(60)
    certificate = certify()
    kinds = {(check.cases >= 7, check.status) for check in certificate.checks if "/fault/" in check.id}
    assert certificate.outcome == "accepted" and kinds == {(True, "met"), (False, "not established")}


@pytest.mark.parametrize(
    ("where", "limit", "expected"),
    [("sealed", 0, {"holdout/flips"}), ("not sealed", 0, {"tuning/flips"}), ("sealed", 0.9, set())],
)
def test_a_verdict_that_changes_when_asked_again_breaks_the_flip_rule(space, where, limit, expected):
    table = '[graders.wavering]\nuse = "grader.py:score"\nconcurrency = 1'
    space.policy(f"{LOOSE}max_flip_rate = {limit}\n{table}")
    space.seal(20)
    seen = "asked = score.__dict__; again = (question, prediction) in asked; asked[question, prediction] = 1"
    space.grader(f"{seen}\n    if {where} and again and int(gold) % 2: return False")
    certificate = certify("wavering")
    assert failed(certificate) == expected
    assert len(holdout_status().looks) == (where == "sealed")


def test_any_ledger_extends_a_revision_that_had_none(space, git_identity):
    commit = "git init -q && git add . && git commit -qm all"
    subprocess.run(commit, shell=True, env=os.environ | git_identity, check=True)
    space.seal(6)
    assert holdout_status(since="HEAD").looks == []


def test_a_stored_workspace_of_format_1_still_verifies(project):
    shutil.copytree(Path(__file__).with_name("data") / "format-1", project.root, dirs_exist_ok=True)
    found = verify(record_only=True)
    assert found.passed and found.certificate.holdout.sensitivity is None
    assert found.certificate.holdout.generated.false_fail.n == 12
    # It was issued under Python 3.11, and another release is a change of grader.
    changed = ["the grader is not the one that was certified; it differs in python"]
    assert verify(release=True).problems == ([] if sys.version_info[:2] == (3, 11) else changed)
