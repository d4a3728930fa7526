"""Answers recorded by other tools: Inspect logs and promptfoo results.

Their scores are not labels, so none is taken over. A run that ended in an error becomes an empty answer of
the kind "agent_error", which no case passes, so that it is never left out of a count.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from grader_audit.cases import fields
from grader_audit.cases.errors import InputError, at
from grader_audit.cases.model import Reply
from grader_audit.cases.output import to_json
from grader_audit.cases.records import Placed, Record
from grader_audit.cases.tables import structured

INSPECT_START = re.compile(r'\{\s*"version":\s*\d+,\s*"status":')


def as_reply(output: object) -> Reply:
    """A tool's output as an answer: structured if it is an object with `rows` or `refused`, else text.

    Tools pass such an object on as JSON text or as a mapping, and both must get the same grade.
    """
    text = output if isinstance(output, str) else to_json(output).decode()
    return structured(text) or text


def _answer(answer_id: str, case_id: object, output: object, error: object) -> Record:
    record: Record = {"id": answer_id, "case_id": case_id, "written_by": "agent"}
    if error is not None:
        return record | {"answer": "", "kind": "agent_error", "why": str(error)}
    return record | {"answer": as_reply(output)}


def inspect_answers(path: Path) -> Iterator[Placed]:
    """An answer for each sample and epoch. The case is the sample's `case_id` metadata, else its id."""
    try:
        from inspect_ai.log import read_eval_log
    except ImportError:
        raise InputError(f"{path}: an Inspect log needs Inspect; install 'grader-audit[inspect]'") from None
    try:
        log = read_eval_log(
            path.resolve(),
            format="eval" if path.suffix.lower() == ".eval" else "json",
            resolve_attachments=True,
            exclude_fields={"events", "store"},
        )
    except Exception as error:  # Inspect lets its parsers' and archivers' own errors through.
        raise InputError(f"{path}: Inspect cannot read it ({error!s:.200}); check the file") from None
    if log.status != "success":
        raise InputError(
            f"{path}: the run did not finish (its status is {log.status!r}), so answers are missing; "
            "finish it with 'inspect eval-retry'"
        )
    samples = log.samples or []
    # A run that was drained, or that kept no samples, still has the status "success".
    if log.results and len(samples) < log.results.total_samples:
        raise InputError(
            f"{path}: holds {len(samples)} of the run's {log.results.total_samples} samples, so answers are "
            "missing; run it to the end, without --no-log-samples"
        )
    for sample in samples:
        place = f"{path}, sample {sample.id!r}, epoch {sample.epoch}"
        if sample.invalidation:
            raise InputError(f"{place}: is marked invalid; run it again with 'inspect eval-retry'")
        answer = _answer(
            f"{sample.id}.{sample.epoch}",
            sample.metadata.get("case_id", sample.id),
            sample.output.completion,
            sample.error.message if sample.error else sample.output.error,
        )
        yield place, answer


def is_promptfoo_result(record: Mapping[str, Any]) -> bool:
    return "testCase" in record and "promptIdx" in record


def promptfoo_results(path: Path, document: Mapping[str, Any]) -> list[Placed] | None:
    """The results in the file of `promptfoo eval -o results.json`; None if it is something else."""
    summary = document.get("results")
    results = summary.get("results") if isinstance(summary, dict) else None
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        return None
    return [(f"{path}, result {number}", result) for number, result in enumerate(results, 1)]


def promptfoo_answers(results: Iterable[Placed]) -> Iterator[Placed]:
    """An answer for each result, numbered within its case."""
    counts: Counter[str] = Counter()
    column = None
    for place, result in results:
        with at(place):
            case_id = _promptfoo_case(fields.required(result, "testCase", fields.mapping))
            # promptfoo numbers each pair of a provider and a prompt.
            if counts and result.get("promptIdx") != column:
                raise InputError(
                    "comes from a second provider or prompt, and would count as a repeat of the first; "
                    "write a file for each, with --filter-providers or --filter-prompts"
                )
            column = result.get("promptIdx")
            output, error = _promptfoo_outcome(result)
        counts[case_id] += 1
        yield place, _answer(f"{case_id}.{counts[case_id]}", case_id, output, error)


def _promptfoo_outcome(result: Mapping[str, Any]) -> tuple[object, object]:
    response = fields.optional(result, "response", fields.mapping) or {}
    output = response.get("output")
    if output == "[output stripped]":
        raise InputError("promptfoo left the output out; run it without PROMPTFOO_STRIP_RESPONSE_OUTPUT")
    # The result's own "error" also holds the message of a failed assertion, which is not the agent's error.
    missing = (result.get("error") or "no output") if output is None else None
    return output, response.get("error") or missing


def _promptfoo_case(test: Mapping[str, Any]) -> str:
    variables, metadata = (fields.optional(test, name, fields.mapping) or {} for name in ("vars", "metadata"))
    for name in (
        variables.get("case_id"),
        metadata.get("case_id"),
        variables.get("id"),
        test.get("description"),
    ):
        if name == "[REDACTED]":
            raise InputError(
                "promptfoo took the case's id for a secret and hid it; "
                "use an id under 64 characters that does not start like an API key, as key-... does"
            )
        if name is not None:
            return fields.text(name)
    raise InputError("the test names no case; give it a case_id in its vars or metadata")
