import json
from pathlib import Path

import pytest

CASES = [
    {"id": "fees", "question": "Fees?", "answer_type": "value", "expected": [{"fees_usd": 1234.5}]},
    {"id": "users", "question": "How many users?", "answer_type": "value", "expected": [{"users": 417}]},
    {"id": "pay", "question": "The CFO's pay?", "answer_type": "refusal", "refusal_reason": "not_entitled"},
]


@pytest.fixture
def suite(tmp_path, monkeypatch):
    """Three cases in the current folder, none held out."""
    monkeypatch.chdir(tmp_path)
    Path("grader-audit.toml").write_text("[agent]\nheld_out = 0\n")
    Path("cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in CASES))
    return tmp_path
