from contextlib import closing
from pathlib import Path

from grader_audit.cases import build_case, find_workspace
from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.opening import open_grader
from grader_audit.graders.running import run
from grader_audit.graders.spec import resolve

CASE = build_case(
    {
        "id": "orders",
        "question": "How many orders?",
        "answer_type": "value",
        "value_columns": ["orders"],
        "units": {"orders": "count"},
        "expected": [{"orders": 42}],
    }
)
EXACT = "def score(prediction, gold):\n    return prediction == gold\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def items(*answers):
    return [(CASE, answer) for answer in answers]


def opened(use, **settings):
    return open_grader(resolve(use, find_workspace(), **{"concurrency": 1} | settings))


def verdicts(use, *answers, **settings):
    with opened(use, **settings) as grader:
        return run(grader, items(*answers))


def outcomes(use, *answers, **settings):
    """Each "pass" or "fail", or the kind of error."""
    return [verdict.error or verdict.outcome() for verdict in verdicts(use, *answers, **settings)]


def through_cache(use, answer="42", **settings):
    """The outcome, and whether it was kept from an earlier run."""
    with opened(use, **settings) as grader, closing(VerdictCache(Path("kept"), grader)) as cache:
        (kept,) = cache.get(items(answer))
        return (kept or run(grader, items(answer), keep_in=cache)[0]).outcome(), kept is not None
