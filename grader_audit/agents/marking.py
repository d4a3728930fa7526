"""From an agent's responses to graded, tagged cases."""

from collections.abc import Callable, Mapping, Sequence

from grader_audit.agents.evidence import Later, Proposal, declines, propose
from grader_audit.agents.messages import Response, encode
from grader_audit.agents.results import NOT_JUDGED, Attempt, CaseResult
from grader_audit.agents.taxonomy import with_confirmed
from grader_audit.cases import Case, Unit
from grader_audit.graders.base import Grader
from grader_audit.graders.fingerprint import hash_text
from grader_audit.graders.running import run
from grader_audit.graders.spec import BUILT_IN

MAX_EXPECTED = 500


def is_money(case: Case) -> bool:
    return "money" in case.tags or any(unit in (Unit.MONEY, Unit.CENTS) for unit in case.units.values())


def _checks_figures_only(grader: Grader) -> bool:
    """A built-in grader, at any revision or inside another. Any other grader is taken at its word."""
    names = {part.removeprefix("own:") for part in grader.fingerprint().parts if part.startswith("own:")}
    names.add(grader.use.rpartition(":")[2])
    return grader.spec.scheme != "judge" and not names.isdisjoint([*BUILT_IN, "math-verify"])


def mark(
    cases: Sequence[Case],
    responses: Mapping[str, Sequence[Response]],
    grader: Grader,
    *,
    confirmed: Mapping[str, str],
    later: Later,
    advance: Callable[[int], None] = lambda _: None,
) -> list[CaseResult]:
    """An answer that is given twice is graded once, so that a flaky grader cannot make the agent look so."""
    items = {
        (case.id, encode(response.answer)): (case, response.answer)
        for case in cases
        for response in responses[case.id]
        if response.answer is not None
    }
    verdicts = dict(zip(items, run(grader, list(items.values()), advance=advance), strict=True))
    refused = {key: declines(*item) for key, item in items.items()}
    figures_only = _checks_figures_only(grader)
    proposals: dict[bytes, Proposal | None] = {}

    def attempt(case: Case, response: Response) -> Attempt:
        if response.answer is None:
            return Attempt("agent_error", response, response.error)
        key = (case.id, encode(response.answer))
        verdict = verdicts[key]
        if verdict.error:
            return Attempt("grader_error", response, f"{verdict.error}: {verdict.detail}", refused[key])
        if verdict.outcome(grader.settings.threshold) == "pass":
            if figures_only and case.answer_type == "explanation":
                return Attempt("not_judged", response, NOT_JUDGED, refused[key])
            return Attempt("pass", response, refused=refused[key])
        if (seen := encode([key, response.trace])) not in proposals:
            proposals[seen] = propose(case, response, refused=refused[key], later=later)
        tag, evidence = proposals[seen] or (None, None)
        failed = Attempt("fail", response, verdict.detail, refused[key], tag, evidence)
        return with_confirmed(failed, confirmed.get(case.id))

    return [
        CaseResult(
            id=case.id,
            question=case.question,
            kind=case.answer_type,
            tags=case.tags,
            expected=case.target[:MAX_EXPECTED],
            digest=hash_text(repr((case.question, case.target, case.tolerance, case.rounding, case.ordered)))[
                :12
            ],
            all_must_pass=is_money(case),
            attempts=[attempt(case, response) for response in responses[case.id]],
        )
        for case in cases
    ]
