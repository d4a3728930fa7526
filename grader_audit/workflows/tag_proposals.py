"""Asking a model for the tags that evidence could not give. The run itself is never changed."""

import json
from collections.abc import Mapping
from pathlib import Path

from grader_audit.agents.messages import encode
from grader_audit.agents.results import Attempt, CaseResult, load_results
from grader_audit.agents.taxonomy import FIXED_IN, TAG_FILE
from grader_audit.graders.binding import as_text
from grader_audit.graders.judge import JudgeGrader
from grader_audit.judging import ModelError
from grader_audit.judging.failure_tags import Proposal, propose_tag
from grader_audit.reporting.progress import Listener
from grader_audit.workflows.judging import PathName, in_threads, model_settings, open_model, usage_line

Proposed = Proposal | ModelError | None


def _untagged(case: CaseResult) -> Attempt | None:
    failures = (a for a in case.attempts if a.outcome == "fail" and not a.failure_tag and not a.confirmed)
    return None if case.held_out or case.kind == "conversation" else next(failures, None)


def propose_tags(results: PathName, model: str, *, listener: Listener | None = None) -> dict[str, Proposed]:
    """One call for each visible case with an untagged failure."""
    failures = [(case, found) for case in load_results(Path(results)).cases if (found := _untagged(case))]
    settings, listener = model_settings(model), listener or Listener()
    with open_model(settings) as opened:

        def ask(failure: tuple[CaseResult, Attempt]) -> tuple[str, Proposed]:
            case, attempt = failure
            context = f"Question: {case.question}\nKey: {case.expected}"
            steps = [s if isinstance(s, str) else encode(s).decode() for s in attempt.response.trace]
            text = "\n".join(["Trace:", *steps, "Answer:", as_text(attempt.response.answer or "")])
            try:
                return case.id, propose_tag(opened, list(FIXED_IN), context, text)
            except ModelError as error:
                return case.id, error

        threads = settings.concurrency or JudgeGrader.default_concurrency
        proposals = dict(in_threads(ask, failures, threads, listener))
        listener.say(usage_line(opened.client.usage))
    return proposals


def proposal_lines(proposals: Mapping[str, Proposed]) -> list[str]:
    """Every line is a comment, so that appending them to the tag file confirms nothing."""
    if not proposals:
        return ["# No visible case has an untagged failure."]
    lines = [f"# Proposed by a model. To confirm one, put its line in {TAG_FILE} without the first '# '."]
    for case_id, proposed in proposals.items():
        name = json.dumps(case_id, ensure_ascii=False)
        if isinstance(proposed, Proposal):
            lines.append(f"# {name}: {proposed.tag}  # {' '.join(proposed.evidence.split()):.200}")
        else:
            lines.append(f"## {name} has no proposal: {proposed or 'the model saw no cause'}")
    return lines
