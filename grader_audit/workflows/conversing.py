"""Conversation tests: a simulated customer talks with an agent, and a rubric judge scores the transcript."""

from collections.abc import Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs, to_builtins

from grader_audit.agents.calling import Agent
from grader_audit.agents.messages import Request, Response
from grader_audit.agents.opening import AgentLike, open_agent
from grader_audit.agents.recorded import RecordedAgent
from grader_audit.agents.results import Attempt, CaseResult, Outcome, Results, save_results
from grader_audit.agents.scoring import summarise
from grader_audit.cases import InputError, Reason, find_workspace, to_json
from grader_audit.graders.binding import as_text
from grader_audit.graders.fingerprint import hash_text
from grader_audit.graders.rubric import RubricGrader
from grader_audit.judging import ModelError
from grader_audit.judging.conversations import Scenario, Turn, load_scenarios, next_message, transcript
from grader_audit.judging.explanations import Assessment, judged
from grader_audit.judging.judged import Judged, JudgedText
from grader_audit.judging.scoring import Model
from grader_audit.reporting.progress import Listener
from grader_audit.workflows.agent import check_output_path, grader_standing, write_scorecards
from grader_audit.workflows.judging import (
    PathName,
    in_threads,
    model_settings,
    open_judge,
    open_model,
    record_of,
    reply_cache,
    usage_line,
)

_OUTCOMES: dict[bool | None, Outcome] = {True: "pass", False: "fail", None: "grader_error"}


class Conversations(NamedTuple):
    """`results` is for the scorecard and the gate, `judged` for a spot-check."""

    results: Results
    judged: Judged


class _Talk(NamedTuple):
    turns: list[Turn]
    responses: list[Response]
    customer_error: str | None = None


def judged_path(out: PathName) -> Path:
    return Path(out).with_suffix(".judged.json")


def _talk(scenario: Scenario, agent: Agent, customer: Model | None) -> _Talk:
    turns: list[Turn] = []
    responses: list[Response] = []
    try:
        while (message := next_message(scenario, turns, customer)) is not None:
            response = agent.ask(Request(message, history=tuple(map(structs.asdict, turns))))
            responses.append(response)
            turns.append(Turn("user", message))
            if response.answer is None:
                break
            turns.append(Turn("assistant", as_text(response.answer)))
    except ModelError as error:
        return _Talk(turns, responses, str(error))
    return _Talk(turns, responses)


def _as_one(talk: _Talk) -> Response:
    """The transcript as the answer. A total is given only if every turn reported its part."""
    totals: dict[str, Any] = {}
    for name in ("input_tokens", "output_tokens", "cost", "seconds"):
        parts = [getattr(response, name) for response in talk.responses]
        totals[name] = None if None in parts else sum(parts)
    trace = [step for response in talk.responses for step in response.trace]
    return Response(transcript(talk.turns), talk.responses[-1].error, trace, **totals)


def _assess(scenario: Scenario, talk: _Talk, grader: RubricGrader | None) -> Assessment:
    """A conversation that broke off is never scored: what is left of it could look fine."""
    if error := talk.responses[-1].error:
        why = f"the agent failed on turn {len(talk.responses)}: {error}"
        return Assessment(False, (Reason("agent", why, passed=False),))
    if grader and not talk.customer_error:
        return judged(grader.judge.score(scenario.context, transcript(talk.turns)))
    why = (
        f"the simulated customer failed: {talk.customer_error}"
        if talk.customer_error
        else "no judge was named"
    )
    return Assessment(None, (Reason("conversation", f"not judged: {why}", passed=None),))


def _attempt(talk: _Talk, text: JudgedText) -> Attempt:
    response = _as_one(talk)
    no_judge = not (text.judgements or talk.customer_error)
    outcome = "agent_error" if response.error else "not_judged" if no_judge else _OUTCOMES[text.passed]
    reason = "; ".join(reason.message for reason in text.reasons if not reason.passed)
    return Attempt(outcome, response, reason or None)


def _case(scenario: Scenario, attempts: list[Attempt], record: Judged) -> CaseResult:
    return CaseResult(
        id=scenario.id,
        question=scenario.opening,
        kind="conversation",
        attempts=attempts,
        tags=scenario.tags,
        expected=", ".join(f"{rubric.name} at level {rubric.pass_at} or above" for rubric in record.rubrics),
        digest=hash_text(to_json([scenario, record.rubrics]).decode())[:16],
    )


def converse(
    scenarios: PathName | Sequence[PathName],
    agent: AgentLike,
    judge: str | None = None,
    *,
    customer: str | None = None,
    repeats: int = 3,
    timeout: float | None = None,
    concurrency: int | None = None,
    out: PathName | None = None,
    fresh: bool = False,
    listener: Listener | None = None,
) -> Conversations:
    """Play each scenario `repeats` times. `customer` is a model to play the customer; else it is scripted."""
    paths = [Path(p) for p in ([scenarios] if isinstance(scenarios, str | PathLike) else scenarios)]
    if repeats < 1 or not paths:
        raise InputError("there is nothing to play; give a scenario and at least one repeat")
    if out is not None:
        check_output_path(Path(out))
    loaded = load_scenarios(paths)
    with ExitStack() as stack:
        cache = reply_cache(out, fresh)
        grader = stack.enter_context(open_judge(judge, "conversation", cache)) if judge else None
        standing = grader_standing(grader, find_workspace().root) if grader else "no certificate"
        player = stack.enter_context(open_model(model_settings(customer), cache)) if customer else None
        live = stack.enter_context(open_agent(agent, timeout=timeout, concurrency=concurrency))
        if isinstance(live, RecordedAgent):
            raise InputError(f"{agent}: recorded answers cannot hold a conversation; name a live agent")

        def play(item: tuple[Scenario, int]) -> tuple[JudgedText, Attempt]:
            scenario, repeat = item
            talk = _talk(scenario, live, player)
            result = _assess(scenario, talk, grader)
            names = f"{scenario.id}.{repeat}", scenario.id
            text = JudgedText(*names, scenario.context, transcript(talk.turns), *structs.astuple(result))
            return text, _attempt(talk, text)

        items = [(scenario, repeat) for scenario in loaded for repeat in range(1, repeats + 1)]
        played = list(in_threads(play, items, live.concurrency, listener or Listener()))
        record = record_of(grader, [text for text, _ in played])
        results = Results(
            environment=", ".join(path.stem or path.resolve().name for path in paths),
            agent=live.name,
            grader=record.judge or "no judge",
            grader_fingerprint=grader.fingerprint().digest if grader else "",
            certificate=standing,
            notes=[f"The customer was played by {customer}. {usage_line(player.client.usage)}"]
            if player
            else [],
            cases=[
                _case(scenario, [attempt for _, attempt in played[n * repeats : (n + 1) * repeats]], record)
                for n, scenario in enumerate(loaded)
            ],
        )
    results.summary = to_builtins(summarise(results.cases))
    if out is not None:
        record.save(judged_path(out))
        save_results(results, Path(out))
        write_scorecards(results, Path(out))
    return Conversations(results, record)
