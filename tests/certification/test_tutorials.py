"""The tutorials, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from grader_audit.certification.certificate import load_certificates

TUTORIALS = Path(__file__).parents[2] / "docs" / "tutorials"


def follow(name, git_identity):
    script = ["set -e"]
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", (TUTORIALS / name).read_text(), re.M | re.S):
        script.append(block if language == "sh" else f"cat > {block.split()[1]} <<'END'\n{block}END")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | git_identity | {"PATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(["bash", "-c", "\n".join(script)], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_change_in_a_pull_request(project, git_identity):
    output = follow("pull-request.md", git_identity)
    assert "exit 1" in output and "1 passed" in output
    assert "wrong_sign" in Path("first.md").read_text().replace("\\", "")
    changes = {change["id"]: change for change in project.json("audit-out/compare.json")["changes"]}
    assert changes["generated/false_fail"]["fixed"] > 0
    assert not any(change["broken"] for change in changes.values())


def test_twelve_monthly_releases(project, git_identity):
    output = follow("monthly-releases.md", git_identity)
    assert "exit 3" in output
    year = load_certificates(project.root)
    assert [c.outcome for c in year] == ["accepted"] * 12
    assert [c.holdout_name for c in year] == ["first"] * 5 + ["second"] * 5 + ["third"] * 2
    assert [len(c.looks) for c in year] == [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2]
    assert [c.baseline.certificate for c in year[1:]] == [c.id for c in year[:-1]]
    assert all(c.baseline.holdout == c.holdout_hash for c in year[1:])
    assert year[-1].tuning.environments == {"first": 30, "first-2": 120, "second": 120}
