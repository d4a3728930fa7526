import json
from decimal import Decimal
from pathlib import Path

import pytest

from grader_audit import grade
from grader_audit.cases import build_case


def phrasings():
    files = sorted(Path(__file__).with_name("phrasings").glob("*.txt"))
    for line in (line for file in files for line in file.read_text(encoding="utf-8").splitlines()):
        if line.startswith("="):
            case = build_case({"id": "case", **json.loads(line[1:], parse_float=Decimal)})
        elif line.startswith(("+", "-")):
            answer = line[2:].replace("\\n", "\n").replace("\\t", "\t")
            yield pytest.param(case, answer, line[0] == "+", id=line)


@pytest.mark.parametrize(("case", "answer", "is_right"), list(phrasings()))
def test_phrasing(case, answer, is_right):
    result = grade(case, answer)
    assert result.passed is is_right, result.reasons[0].message
