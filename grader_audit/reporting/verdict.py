"""What a reader should learn first about each grader."""

from typing import NamedTuple

from grader_audit.measure.summary import Audit
from grader_audit.reporting.table import rate_text
from grader_audit.reporting.words import plural

YARDSTICK = 0.05
MEANING = (
    f"Over {YARDSTICK:.0%}: some rate's 95% interval lies wholly above it. Under: every interval lies below "
    "it. Otherwise it is not settled. This describes these answers and is no certificate: on answers that a "
    "grader was tuned on, its rates are tuning figures."
)


class Verdict(NamedTuple):
    """`standing` is over, under or open. All the words are the product's own."""

    standing: str
    headline: str
    sentences: list[str]


def verdict_of(audit: Audit) -> Verdict:
    rates = [rate for each in audit.sources.values() for rate in (each.false_pass, each.false_fail)]
    sentences = [
        f"Of {source} answers, it passes {rate_text(each.false_pass)} of the wrong ones "
        f"and fails {rate_text(each.false_fail)} of the right ones."
        for source, each in audit.sources.items()
        if each.false_pass.cases or each.false_fail.cases
    ]
    if not audit.authored:
        sentences.append("No authored answers were tested.")
    if audit.error_count:
        sentences.append(f"{plural(audit.error_count, 'call')} gave no verdict. The rates leave them out.")
    if any(rate.low > YARDSTICK for rate in rates):
        return Verdict("over", f"error rate over {YARDSTICK:.0%}", sentences)
    if not audit.error_count and all(rate.high <= YARDSTICK for rate in rates):
        return Verdict("under", f"error rates under {YARDSTICK:.0%}", sentences)
    return Verdict("open", f"not settled at {YARDSTICK:.0%}", sentences)
