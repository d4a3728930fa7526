import os
import shutil
import subprocess
from contextlib import chdir

import pytest

from grader_audit import Answer, audit_many
from grader_audit.workflows.reports import report

ODD = "=1+1 <script>x</script> ``` | <img src=x> \x1b[2J\n```\n# [a](b) $\\bad{ 50% & _~^"


def program(name):
    """CI installs it, so there its absence is a failure."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@pytest.fixture(scope="session")
def odd():
    return ODD


@pytest.fixture(scope="session")
def chromium():
    return program("chromium")


@pytest.fixture(scope="session")
def pdflatex():
    command = [program("pdflatex"), "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode"]

    def compile_file(path):
        done = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]

    return compile_file


@pytest.fixture(scope="session")
def built(tmp_path_factory, money_cases):
    """A full report of three graders. Each case has a right answer, a wrong number and an odd text."""
    answers = [
        Answer(id=f"{case.id}-{label}-{len(kind)}", case_id=case.id, answer=text, label=label, kind=kind)
        for case in money_cases
        for text, label, kind in (
            (f"It was ${case.target}.", "pass", "sentence"),
            ("The net result was $777.", "fail", "wrong_number"),
            (ODD, "fail", ODD),
        )
    ]
    graders = {
        "production": "production",
        "lenient": lambda c, a: True,
        "gains": lambda c, a: "gain" in c.tags,
    }
    folder = tmp_path_factory.mktemp("built")
    # Away from this repository's own certificates.
    with chdir(folder):
        audit_many(graders, money_cases, answers=answers, rounds=1, out=folder)
        return report(folder)
