"""DeepEval's metrics."""

import os
from typing import Any

from grader_audit.cases import Case, Reply
from grader_audit.graders.binding import Call, as_text


def build(name: str, options: dict[str, Any]) -> Call:
    # Unless told otherwise, importing DeepEval reports usage to its makers and writes to the current folder.
    os.environ.setdefault("DEEPEVAL_TELEMETRY_OPT_OUT", "1")
    os.environ.setdefault("DEEPEVAL_FILE_SYSTEM", "READ_ONLY")
    from deepeval import metrics
    from deepeval.test_case import LLMTestCase

    metric = getattr(metrics, name or "ExactMatchMetric")(**options)

    def call(case: Case, answer: Reply) -> Any:
        test = LLMTestCase(input=case.question, actual_output=as_text(answer), expected_output=case.target)
        metric.error = None  # Otherwise the error of an earlier answer is reported for this one too.
        metric.measure(test, _show_indicator=False)
        return {
            "passed": metric.is_successful(),
            "score": metric.score,
            "reason": metric.reason,
            "error": metric.error,
        }

    return call
