import json
import os

import pytest

from grader_audit import seal_holdout

CONFIG = """\
certify = "grader.py:score"
[profile]
forms = ["grouping"]
rounding = false
structured = false
[policy]
rounds = 1
"""
GRADER = """\
import os, re, sys, time
def score(prediction, gold, question):
    sealed = "Quillon" in question
    {extra}
    found = re.fullmatch(r"-?\\d[\\d,]*", prediction.strip())
    return bool(found) and found[0].replace(",", "") == gold
"""


class Workspace:
    """Ten tuning cases and a sound grader. Only the holdout's questions mention Quillon."""

    def __init__(self, project):
        self.root, self.write, self.run, self.command = (
            project.root,
            project.write,
            project.run,
            project.command,
        )
        self.ledger = self.root / "holdout" / "ledger.jsonl"
        self.policy()
        self.grader()
        self.cases("adversarial/shops", "Alder", 10)

    def policy(self, lines=""):
        self.write("grader-audit.toml", CONFIG + lines)

    def grader(self, extra="pass", name="grader.py"):
        self.write(name, GRADER.format(extra=extra))

    def cases(self, folder, town, count):
        records = [
            {
                "id": f"{town}-{n}",
                "question": f"How many orders did {town} shop {n} take?",
                "answer_type": "value",
                "expected": [{"orders": 1200 + 37 * n}],
            }
            for n in range(count)
        ]
        return self.write(f"{folder}/cases.jsonl", "\n".join(map(json.dumps, records))).parent

    def seal(self, count=100, town="Quillon", **options):
        return seal_holdout(self.cases("holdout/new", town, count), **options)


@pytest.fixture
def space(project):
    return Workspace(project)


@pytest.fixture
def git_identity():
    people = {
        f"GIT_{who}_{what}": "a@b.invalid" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    }
    return people | {"GIT_CONFIG_GLOBAL": os.devnull}
