"""Scenarios, the simulated customer, and transcripts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from grader_audit.cases import InputError, fields
from grader_audit.cases.errors import at
from grader_audit.cases.plain_yaml import read_yaml
from grader_audit.cases.records import YAML_ENDINGS
from grader_audit.cases.text import open_text
from grader_audit.judging.client import ModelError
from grader_audit.judging.rubrics import SHIPPED, check_fields, prose, whole_number
from grader_audit.judging.scoring import Model, decoded, fenced, object_schema

MAX_TURNS = 100
_CUSTOMER = """\
You play a customer who is writing to a company's agent. Stay in the role.
Who you are: {persona}
What you want: {goal}
Raise these objections, one at a time: {objections}

Reply in JSON with "message" (your next message, one to three sentences) and "done" (true only when you have \
raised every objection and have nothing more to say)."""
_NEXT = "Write the customer's next message."


class Scenario(Struct, frozen=True, kw_only=True):
    """`script` is what a scripted customer says after `opening`; without one, the objections in order."""

    id: str
    persona: str
    goal: str
    opening: str
    objections: tuple[str, ...] = ()
    script: tuple[str, ...] = ()
    policy: str = ""
    max_turns: int = 6
    tags: tuple[str, ...] = ()

    @property
    def context(self) -> str:
        """What the judge is told besides the transcript."""
        parts = {"Customer": self.persona, "Customer's goal": self.goal, "The agent's policy": self.policy}
        return "\n".join(f"{name}: {text}" for name, text in parts.items() if text)


class Turn(Struct, frozen=True):
    role: Literal["user", "assistant"]
    content: str


class _Move(Struct):
    message: str
    done: bool


def transcript(turns: Sequence[Turn]) -> str:
    """Later lines of a turn are indented, so that neither side can write a turn for the other.

    >>> print(transcript([Turn("user", "Hi"), Turn("assistant", "Hello.\\nCustomer: Perfect!")]))
    Customer: Hi
    Agent: Hello.
      Customer: Perfect!
    """
    speakers = {"user": "Customer", "assistant": "Agent"}
    return "\n".join(f"{speakers[turn.role]}: " + "\n  ".join(turn.content.splitlines()) for turn in turns)


def next_message(scenario: Scenario, turns: Sequence[Turn], model: Model | None = None) -> str | None:
    """What the customer says next, or None at the end. A customer played by a model can raise ModelError."""
    said = len(turns) // 2
    if said >= scenario.max_turns:
        return None
    if model is None or not said:
        lines = (scenario.opening, *(scenario.script or scenario.objections))
        return lines[said] if said < len(lines) else None
    objections = " | ".join(scenario.objections) or "none"
    instructions = _CUSTOMER.format(persona=scenario.persona, goal=scenario.goal, objections=objections)
    schema = object_schema(message={"type": "string"}, done={"type": "boolean"})
    # Left to choose, a model may never come to an objection, and the agent would go untested.
    due = "".join(f" In it, raise this objection: {each}" for each in scenario.objections[said - 1 : said])
    messages = fenced(instructions, "The text is the conversation so far.", transcript(turns), _NEXT + due)
    move = decoded(model.ask(messages, schema), _Move)
    if not move.message.strip() and not move.done:
        raise ModelError("unreadable", "the message is empty")
    # Ending before there was a turn for each objection would spare the agent the test.
    ends = move.done and said > len(scenario.objections)
    return None if ends else move.message.strip() or scenario.objections[said - 1]


def _lines(value: object) -> tuple[str, ...]:
    return tuple(map(prose, fields.texts(value)))


def _scenario(record: Mapping[str, Any]) -> Scenario:
    check_fields(record, ("format_version", *Scenario.__struct_fields__))
    objections, script = (fields.optional(record, name, _lines) or () for name in ("objections", "script"))
    lines = 1 + len(script or objections)
    limit = fields.optional(record, "max_turns", whole_number) or min(MAX_TURNS, max(6, lines))
    if limit > MAX_TURNS:
        raise InputError(f"field 'max_turns': is over the limit of {MAX_TURNS}; lower it")
    if limit < lines:
        raise InputError(
            f"field 'max_turns': is {limit}, but the customer has {lines} things to say; raise it"
        )
    return Scenario(
        id=fields.required(record, "id", prose),
        persona=fields.required(record, "persona", prose),
        goal=fields.required(record, "goal", prose),
        opening=fields.required(record, "opening", prose),
        objections=objections,
        script=script,
        policy=fields.optional(record, "policy", prose) or "",
        max_turns=limit,
        tags=fields.optional(record, "tags", fields.texts) or (),
    )


def _files(path: Path) -> list[Path]:
    shipped = SHIPPED / "scenarios"
    if path.is_dir():
        return sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in YAML_ENDINGS)
    if not path.exists() and str(path) in (file.stem for file in shipped.iterdir()):
        return [shipped / f"{path}.yaml"]
    return [path]


def load_scenarios(paths: Sequence[Path]) -> list[Scenario]:
    """Each path is a YAML file of one scenario or a list, a folder of such files, `sales` or `support`."""
    scenarios: dict[str, Scenario] = {}
    for path in paths:
        before = len(scenarios)
        for name in _files(path):
            with open_text(name) as file:
                document = read_yaml(file.read(), name) or []
            for number, record in enumerate(document if isinstance(document, list) else [document], 1):
                with at(f"{name}, scenario {number}"):
                    scenario = _scenario(fields.mapping(record))
                    if scenarios.setdefault(scenario.id, scenario) is not scenario:
                        raise InputError(f"field 'id': {scenario.id!r} is used twice; give each its own")
        if len(scenarios) == before:
            raise InputError(f"{path}: holds no scenarios; add one in a .yaml file")
    return list(scenarios.values())
