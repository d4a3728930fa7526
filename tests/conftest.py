"""What the tests of the audit pipeline share: a scratch project and a few cases."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from grader_audit.cases import build_case


class Project:
    """An empty folder that is the current one."""

    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def sheet(self, rows=12):
        lines = [f"How many orders did shop {chr(65 + n)} take?,{1200 + 37 * n}" for n in range(rows)]
        return self.write("questions.csv", "\n".join(["question,expected", *lines]))

    def command(self, *words):
        return [sys.executable, "-m", "grader_audit", *map(str, words)]

    def run(self, *words, **environment):
        return subprocess.run(
            self.command(*words), env=os.environ | environment, capture_output=True, text=True, check=False
        )

    def json(self, name):
        return json.loads(Path(self.root, name).read_text(encoding="utf-8"))


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return Project(tmp_path)


@pytest.fixture(scope="session")
def money_cases():
    """Twenty amounts, every other one a loss."""
    return [
        build_case(
            {
                "id": f"net-{n}",
                "question": f"Net result of fund {chr(65 + n)}?",
                "answer_type": "value",
                "expected": [{"net_usd": str((-1) ** n * (48213 + 977 * n))}],
                "tags": ["loss" if n % 2 else "gain"],
            }
        )
        for n in range(20)
    ]
