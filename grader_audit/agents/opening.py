"""Starting the right kind of agent for an --agent value."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from grader_audit.agents.calling import Agent, CommandAgent, FunctionAgent, PythonAgent
from grader_audit.agents.endpoint import EndpointAgent
from grader_audit.agents.recorded import RecordedAgent
from grader_audit.agents.revision import RevisionAgent
from grader_audit.agents.settings import AgentSettings, checked
from grader_audit.cases import InputError, Workspace, find_workspace
from grader_audit.cases.errors import at
from grader_audit.cases.records import YAML_ENDINGS
from grader_audit.cases.sheets import SHEET_ENDINGS

AgentLike = str | Path | Callable[..., Any]

_RECORDED = (".jsonl", ".json", ".eval", *YAML_ENDINGS, *SHEET_ENDINGS)
_FORMS = (
    "path.py:function, package.module:function, git:REF:path.py:function, cmd:COMMAND, an http(s) address, "
    "a file of answers or a name under [agents] in grader-audit.toml"
)


def open_agent(
    agent: AgentLike,
    workspace: Workspace | None = None,
    *,
    timeout: float | None = None,
    concurrency: int | None = None,
) -> Agent:
    """Use it in a `with` block. An agent that cannot be loaded raises InputError here."""
    workspace = workspace or find_workspace()
    use = "function" if callable(agent) else str(agent).strip()
    table, folder, place = {"use": use}, Path.cwd(), "--agent"
    if named := None if callable(agent) else workspace.table("agents").get(use):
        table = dict(named) if isinstance(named, Mapping) else {"use": named}
        folder, place = workspace.root, f"{workspace.config_path}, agent {use!r}"
    given = {"timeout": timeout, "concurrency": concurrency}
    with at(place):
        settings = checked(table | {k: v for k, v in given.items() if v is not None}, AgentSettings)
        opened = FunctionAgent(agent, settings.timeout) if callable(agent) else _named(settings, folder)
    opened.concurrency = settings.concurrency
    return opened


def _named(settings: AgentSettings, folder: Path) -> Agent:
    use = settings.use
    head, _, tail = use.partition(":")
    if head in ("http", "https"):
        return EndpointAgent(use, settings.timeout, settings.api_key_env)
    if head == "cmd" and tail.strip():
        return CommandAgent(use, folder, settings.timeout)
    if head == "git":
        return RevisionAgent(use, folder, settings.timeout)
    if use.lower().endswith(_RECORDED):
        return RecordedAgent(use, folder / use)
    if head.endswith(".py") and not tail:
        raise InputError(f"{use!r} names no function; write it like {head}:answer")
    if not (head and tail.strip()) or head == "judge":
        raise InputError(f"{use!r} is not an agent; use {_FORMS}")
    return PythonAgent(use, folder, settings.timeout)
