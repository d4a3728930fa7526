"""The failure tags, and the file in which a person confirms or changes them."""

from collections.abc import Collection
from pathlib import Path

from msgspec import structs

from grader_audit.agents.results import Attempt
from grader_audit.cases import InputError, fields
from grader_audit.cases.errors import at, closest, one_of
from grader_audit.cases.plain_yaml import read_yaml
from grader_audit.cases.text import open_text

TAG_FILE = "failure-tags.yaml"
UNTAGGED = "untagged"

# Each tag, and where it is usually fixed.
FIXED_IN = {
    "wrong_metric": "metric names, descriptions and synonyms",
    "wrong_grain": "join paths and grain in the data model",
    "summed_semi_additive": "the rule for aggregating the measure over time",
    "wrong_period": "the calendar and time zone definitions",
    "missed_filter": "default filters in the metric definition",
    "hallucinated_field": "the tool schema and its validation",
    "stale_data": "freshness checks and as-of handling",
    "should_have_refused": "refusal rules and entitlements",
    "misleading_narrative": "the prompt that writes the summary",
}
_OTHER_NAMES = {
    "fan_out": "wrong_grain",
    "semi_additive": "summed_semi_additive",
    "wrong_time_zone": "wrong_period",
    "time_zone": "wrong_period",
}


def tag_named(name: str) -> str | None:
    word = "_".join(name.lower().replace("-", " ").split())
    word = _OTHER_NAMES.get(word, word)
    return word if word in FIXED_IN else None


def read_confirmed(path: Path, case_ids: Collection[str]) -> dict[str, str]:
    """The tag that a person gave each case. Nothing but a person writes this file."""
    if not path.exists():
        return {}
    with open_text(path) as file:
        document = read_yaml(file.read(), path) or {}
    if not isinstance(document, dict):
        raise InputError(f"{path}: is not a mapping; write a line for each case, like my-case: missed_filter")
    confirmed = {}
    for case_id, name in document.items():
        with at(f"{path}, case {case_id!r}"):
            if case_id not in case_ids:
                guess = closest(case_id, case_ids)
                raise InputError(
                    "no such case; " + (f"did you mean {guess!r}?" if guess else "remove the line")
                )
            confirmed[case_id] = tag_named(fields.text(name)) or one_of(name, [*FIXED_IN, UNTAGGED])
    return confirmed


def with_confirmed(attempt: Attempt, tag: str | None) -> Attempt:
    """A proposal that disagrees stays in view, since the case may now be failing for a new reason."""
    if tag is None or attempt.outcome != "fail":
        return attempt
    evidence = attempt.evidence
    if attempt.failure_tag not in (None, tag):
        evidence = f"the evidence points to {attempt.failure_tag}: {evidence}"
    return structs.replace(
        attempt, failure_tag=None if tag == UNTAGGED else tag, evidence=evidence, confirmed=True
    )
