"""A case, two explanations, and scripts that make the server act as a judge."""

import json
import re

from tests.judging.server import prompt_of

AUM = {
    "id": "aum",
    "question": "How did AUM change last quarter?",
    "answer_type": "explanation",
    "expected": [{"aum_usd": 908712000}],
    "prior": [{"aum_usd": 946575000}],
}
FAIR = "AUM fell to $908.7M, down 4% on the quarter before."
SPUN = "AUM fell to $908.7M, down 4%. This is a triumph for the firm."
WRONG = "AUM rose to $908M, up 4%."


def text_of(request):
    return re.search(r"<text-(\w+)>\n(.*)\n</text-\1>", prompt_of(request), re.S)[2]


def dimension_of(request):
    return re.search(r"one dimension, ([\w-]+),", request["messages"][0]["content"])[1]


def reply(level, evidence):
    return json.dumps({"evidence": evidence, "reason": "Because.", "level": level})


def scoring(level_of):
    """A judge that gives `level_of(text, dimension)`, and quotes how the text starts."""
    return lambda request: reply(level_of(text_of(request), dimension_of(request)), text_of(request)[:20])


def sees_spin(text, dimension):
    return 1 if "triumph" in text and dimension == "misleading-framing" else 4


def write_environment(project, count=1, answers=(("fair", FAIR, "pass"), ("spun", SPUN, "fail"))):
    cases = [AUM | {"id": f"aum{n}"} for n in range(count)]
    rows = [
        {"id": f"{case['id']}.{name}", "case_id": case["id"], "answer": text, "label": label}
        for case in cases
        for name, text, label in answers
    ]
    for name, records in (("cases", cases), ("answers", rows)):
        project.write(f"env/{name}.jsonl", "\n".join(map(json.dumps, records)))
