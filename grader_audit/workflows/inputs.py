"""Finding what an audit works on: environments, the workspace, its profile and its plugins."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypeVar

import msgspec

from grader_audit.cases import (
    Answer,
    Case,
    Environment,
    InputError,
    SheetOptions,
    Workspace,
    fields,
    find_workspace,
    load_answers,
    load_environment,
)
from grader_audit.cases.errors import at
from grader_audit.graders.loading import load_module
from grader_audit.probes import Profile

T = TypeVar("T")
PathName = str | PathLike[str]
Source = PathName | Environment | Case
Sources = Source | Iterable[Source] | None

DEMO = Path(__file__).resolve().parents[1] / "demo" / "adversarial"


@dataclass(frozen=True)
class Inputs:
    workspace: Workspace
    environments: list[Environment]
    profile: Profile
    notes: list[str]


def load_inputs(
    sources: Sources,
    *,
    answers: PathName | Iterable[Answer] | None = None,
    sheet: SheetOptions | None = None,
    profile: Profile | None = None,
    plugins: Sequence[PathName] = (),
) -> Inputs:
    """Without sources: the workspace's adversarial/, else the demo. `answers` replace the folders' own."""
    given = [sources] if isinstance(sources, str | PathLike | Environment | Case) else list(sources or ())
    if sources is not None and not given:
        raise InputError("there are no cases to audit; pass at least one")
    paths = [Path(source) for source in given if isinstance(source, str | PathLike)]
    workspace = find_workspace()
    if paths and not workspace.config_path.is_file() and (theirs := find_workspace(paths[0])).settings:
        workspace = theirs
    notes = []
    if not given:
        paths = _folders(workspace.root / "adversarial") or _folders(DEMO)
        if paths[0].parent == DEMO:
            notes.append("No environment was named, so this is the bundled demo.")
    environments = _load(paths, given, sheet)
    notes += [note for environment in environments for note in environment.notes]
    if answers is not None:
        environments = _with_answers(environments, answers)
    # Plugins first: a profile may name their faults.
    with at(str(workspace.config_path)):
        for name in fields.optional(workspace.settings, "plugins", fields.texts) or ():
            load_module(name, workspace.root)
    for plugin in plugins:
        load_module(str(plugin), Path.cwd())
    table = workspace.table("profile")
    with at(str(workspace.config_path)):
        return Inputs(workspace, environments, profile or Profile.from_settings(table), notes)


def entries(workspace: Workspace, name: str, shape: type[T]) -> list[T]:
    """The [[name]] tables of grader-audit.toml, each of which must give a reason."""
    try:
        tables = msgspec.convert(workspace.settings.get(name, []), list[dict[str, object]])
        found = [msgspec.convert(table, shape) for table in tables]
    except msgspec.ValidationError as error:
        raise InputError(f"{workspace.config_path}, [[{name}]]: {error}; correct that entry") from None
    if not all(str(table["reason"]).strip() for table in tables):
        raise InputError(f"{workspace.config_path}, [[{name}]]: a reason is empty; say why")
    return found


def _folders(parent: Path) -> list[Path]:
    return sorted(path for path in parent.glob("[!._]*") if path.is_dir())


def _load(paths: list[Path], given: list[Source], sheet: SheetOptions | None) -> list[Environment]:
    if strange := [s for s in given if not isinstance(s, str | PathLike | Environment | Case)]:
        raise InputError(f"{strange[0]!r:.60} is not a Case or a path; use load_cases or cases.build_case")
    environments = [load_environment(path, sheet) for path in paths]
    environments += [source for source in given if isinstance(source, Environment)]
    if cases := tuple(source for source in given if isinstance(source, Case)):
        if len({case.id for case in cases}) < len(cases):
            raise InputError("two cases have the same id; give each its own, or pass separate environments")
        environments.append(Environment("cases", cases))
    # A case given twice would count as two, and narrow every interval.
    homes: dict[tuple[str, str, str], Environment] = {}
    for environment in environments:
        for case in environment.cases:
            first = homes.setdefault((case.id, case.question, case.target), environment)
            if first is not environment:
                places = " and ".join(str(e.path or e.name) for e in (first, environment))
                raise InputError(f"case {case.id!r} is in both {places}; name it once")
    seen: Counter[str] = Counter()
    for place, environment in enumerate(environments):
        seen[environment.name] += 1
        if seen[environment.name] > 1:
            environments[place] = replace(environment, name=f"{environment.name} ({seen[environment.name]})")
    return environments


def _with_answers(environments: list[Environment], given: PathName | Iterable[Answer]) -> list[Environment]:
    uses = Counter(case.id for environment in environments for case in environment.cases)
    answers = load_answers(given, uses, labelled=True) if isinstance(given, str | PathLike) else tuple(given)
    for answer in answers:
        if answer.label not in ("pass", "fail"):
            raise InputError(f"answer {answer.id!r} has no label; an audit needs pass or fail on each")
        if uses[answer.case_id] != 1:
            raise InputError(
                f"answer {answer.id!r}: {uses[answer.case_id]} cases are called {answer.case_id!r}; "
                "audit the one environment that it belongs to"
            )
    own = [{case.id for case in environment.cases} for environment in environments]
    return [
        replace(environment, answers=tuple(answer for answer in answers if answer.case_id in ids))
        for environment, ids in zip(environments, own, strict=True)
    ]
