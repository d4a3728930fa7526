"""Running an agent over an environment, and gating a run on its baseline."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from grader_audit.agents.asking import Journal, ask_all, requests_for
from grader_audit.agents.calling import Agent
from grader_audit.agents.gate import Gate, check_gate
from grader_audit.agents.later_keys import LaterKeys
from grader_audit.agents.marking import mark
from grader_audit.agents.messages import Request, Response
from grader_audit.agents.opening import AgentLike, open_agent
from grader_audit.agents.recorded import RecordedAgent
from grader_audit.agents.results import Results, combine, holding_out, load_results, save_results
from grader_audit.agents.scoring import summarise
from grader_audit.agents.settings import Limits, checked, read_suite
from grader_audit.agents.taxonomy import TAG_FILE, read_confirmed
from grader_audit.cases import Case, InputError, atomic_write, case_file, find_workspace, load_cases
from grader_audit.certification.certificate import LATEST, load_certificate, load_certificates
from grader_audit.graders.base import Grader
from grader_audit.graders.fingerprint import Fingerprint
from grader_audit.graders.opening import open_grader
from grader_audit.graders.rubric import RubricGrader
from grader_audit.graders.spec import GraderLike, resolve
from grader_audit.reporting.progress import Listener
from grader_audit.reporting.scorecard import scorecard
from grader_audit.reporting.scorecard_forms import as_html, as_markdown
from grader_audit.reporting.words import plural
from grader_audit.workflows.judging import usage_line

REPEATS = 3
MAX_REPEATS = 100

Run = Results | str | PathLike[str]


def run_agent(
    agent: AgentLike,
    environment: str | PathLike[str],
    *,
    grader: GraderLike = "production",
    repeats: int | None = None,
    structured: bool = False,
    out: str | PathLike[str] | None = None,
    resume: bool | None = None,
    timeout: float | None = None,
    concurrency: int | None = None,
    database: str | None = None,
    listener: Listener | None = None,
) -> Results:
    """Ask, grade and tag. With `out`, the run can be resumed, and is saved with its scorecards."""
    listener = listener or Listener()
    file = case_file(environment)
    cases, workspace = load_cases(file), find_workspace(file)
    suite = read_suite(workspace)
    confirmed = read_confirmed(file.with_name(TAG_FILE), {*(case.id for case in cases), *suite.retired})
    path = None if out is None else Path(out)
    notes: list[str] = []
    with ExitStack() as stack:
        # Whatever can be wrong with the set-up shows before the first question is paid for.
        marker = stack.enter_context(open_grader(resolve(grader, workspace)))
        if isinstance(marker, RubricGrader) and marker.subject == "conversation":
            raise InputError(
                f"grader {marker.name}: its rubrics are for conversations, and would check no figure; "
                "name rubrics for explanations, or use 'agent converse'"
            )
        standing = grader_standing(marker, workspace.root)
        opened = stack.enter_context(open_agent(agent, workspace, timeout=timeout, concurrency=concurrency))
        requests = requests_for(cases, _repeats(opened, cases, repeats, notes), structured=structured)
        journal = None
        if path:
            check_output_path(path)
            journal = stack.enter_context(closing(Journal(path)))
            if why := journal.begin(opened, workspace.root, resume):
                listener.say(why)
        responses = _answers(opened, requests, journal, listener, notes)
        opened.close()
        later = stack.enter_context(closing(LaterKeys(file, cases, database)))
        with listener.progress(marker.name, len(requests)) as advance:
            marked = mark(cases, responses, marker, confirmed=confirmed, later=later, advance=advance)
        if marker.usage:
            notes.append(f"The judge. {usage_line(marker.usage)}")
        results = Results(
            environment=file.resolve().parent.name if Path(environment).is_dir() else file.stem,
            agent=opened.name,
            grader=marker.use,
            grader_fingerprint=marker.fingerprint().digest,
            certificate=standing,
            notes=notes + later.notes,
            cases=holding_out(marked, suite.held_out),
        )
        results.summary = msgspec.to_builtins(summarise(results.cases))
        if path and journal:
            save_results(results, path)
            write_scorecards(results, path)
            # After a grader error, the next run grades these answers again without paying for new ones.
            if "grader_error" not in results.summary["failures"]:
                journal.discard()
    return results


def check_output_path(path: Path) -> None:
    if path.is_dir() or path.suffix.lower() != ".json":
        raise InputError(f"{path}: is not a .json file; write --out like results.json")
    if path.exists() and path.stat().st_size:
        try:
            load_results(path)
        except InputError:
            raise InputError(
                f"{path}: holds something other than a run's results; choose another --out"
            ) from None


def _repeats(agent: Agent, cases: Sequence[Case], repeats: int | None, notes: list[str]) -> int:
    if repeats is not None and not 1 <= repeats <= MAX_REPEATS:
        raise InputError(f"--repeats is {repeats}; use 1 to {MAX_REPEATS}")
    if not isinstance(agent, RecordedAgent):
        return repeats or REPEATS
    counts = [len(agent.answers.get(case.id, ())) for case in cases]
    if not any(counts):
        raise InputError(f"{agent.name}: answers none of these cases; check its case_id values")
    # A repeat that nobody recorded is no error of the agent's; a gap in one that was is.
    repeats = min(repeats or MAX_REPEATS, max(counts))
    if unused := sum(map(len, agent.answers.values())) - sum(min(count, repeats) for count in counts):
        notes.append(f"Not used: {plural(unused, 'recorded answer')} for other cases or further repeats.")
    return repeats


def _answers(
    agent: Agent, requests: Sequence[Request], journal: Journal | None, listener: Listener, notes: list[str]
) -> dict[str, list[Response]]:
    kept = journal.get(requests) if journal else [None] * len(requests)
    needed = [request for request, response in zip(requests, kept, strict=True) if response is None]
    if reused := len(requests) - len(needed):
        notes.append(f"Resumed: {plural(reused, 'answer')} came from an unfinished run.")
    with listener.progress(agent.name, len(needed)) as advance:

        def arrived(request: Request, response: Response) -> None:
            if journal:
                journal.put(request, response)
            advance(1)

        fresh = iter(ask_all(agent, needed, arrived))
    responses = defaultdict(list)
    for request, response in zip(requests, kept, strict=True):
        responses[request.case_id].append(response or next(fresh))
    return responses


def grader_standing(grader: Grader, root: Path) -> str:
    """The latest certificate of this very grader, in words. Another grader's does not count."""
    latest = [load_certificate(root / LATEST)] if (root / LATEST).exists() else []
    certificates = [*load_certificates(root), *latest]
    live = grader.fingerprint()
    for certificate in reversed(certificates):
        version = certificate.grader
        late = Fingerprint(version.late_parts)
        if live.digest == version.fingerprint and not late.changed(root, live.parts):
            words = (
                f"certificate {certificate.id}: {certificate.verdict}, issued {certificate.issued:%Y-%m-%d}"
            )
            if expires := certificate.expires:
                is_over = expires.astimezone(UTC) < datetime.now(UTC)
                words += f", {'EXPIRED' if is_over else 'expires'} {expires:%Y-%m-%d}"
            return words
    return "no certificate for this version of the grader" if certificates else "no certificate"


def write_scorecards(results: Results, out: Path) -> list[Path]:
    """Beside results.json: results.scorecard.html and results.scorecard.md."""
    card = scorecard(results)
    for path, text in zip(scorecard_paths(out), (as_html(card), as_markdown(card)), strict=True):
        with atomic_write(path) as file:
            file.write(text.encode())
    return scorecard_paths(out)


def scorecard_paths(out: Path) -> list[Path]:
    return [out.with_suffix(f".scorecard.{ending}") for ending in ("html", "md")]


def load_runs(runs: Run | Sequence[Run]) -> Results:
    listed = [runs] if isinstance(runs, Results | str | PathLike) else runs
    return combine([run if isinstance(run, Results) else load_results(Path(run)) for run in listed])


def gate_agent(
    results: Run | Sequence[Run],
    baseline: Run | Sequence[Run],
    *,
    retired: Mapping[str, str] | None = None,
    **limits: Any,
) -> Gate:
    """`limits` are the keys of [agent.gate]. They and `retired` add to the current workspace's."""
    suite = read_suite(find_workspace())
    given = {name: value for name, value in limits.items() if value is not None}
    chosen = checked(structs.asdict(suite.gate) | given, Limits)
    return check_gate(load_runs(results), load_runs(baseline), chosen, suite.retired | dict(retired or {}))
