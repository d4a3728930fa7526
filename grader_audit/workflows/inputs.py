"""Finding what an audit works on: environments, the workspace, its profile and its plugins."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
    case_file,
    fields,
    find_workspace,
    iter_answers,
    load_environment,
)
from grader_audit.cases.environment import ANSWER_FILES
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
    # Labelled answers that are yet to be read, and the environments whose cases each lot may name.
    unread: Sequence[tuple[PathName | Iterable[Answer], Sequence[Environment]]] = ()

    def answers(self) -> Iterator[tuple[str, Answer]]:
        """Every labelled answer, after the name of its environment."""
        for environment in self.environments:
            yield from ((environment.name, answer) for answer in environment.answers)
        for given, environments in self.unread:
            yield from _placed(given, environments)


def load_inputs(
    sources: Sources,
    *,
    answers: PathName | Iterable[Answer] | None = None,
    sheet: SheetOptions | None = None,
    profile: Profile | None = None,
    plugins: Sequence[PathName] = (),
    stream: bool = False,
) -> Inputs:
    """Without sources: the workspace's adversarial/, else the demo. `answers` replace the folders' own.

    With `stream`, answers stay in their files until `Inputs.answers` reads them.
    """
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
    files = [_answer_file(path) if stream else None for path in paths]
    loaded = [
        _without_answers(path, sheet) if file else load_environment(path, sheet)
        for path, file in zip(paths, files, strict=True)
    ]
    environments = _combined(loaded, given)
    notes += [note for environment in environments for note in environment.notes]
    unread: list[tuple[PathName | Iterable[Answer], Sequence[Environment]]] = []
    if answers is None:
        unread += [(file, [own]) for file, own in zip(files, environments, strict=False) if file]
    elif stream:
        environments = [replace(environment, answers=()) for environment in environments]
        unread.append((answers, environments))
    else:
        placed = list(_placed(answers, environments))
        environments = [
            replace(own, answers=tuple(answer for name, answer in placed if name == own.name))
            for own in environments
        ]
    # Plugins first: a profile may name their faults.
    with at(str(workspace.config_path)):
        for name in fields.optional(workspace.settings, "plugins", fields.texts) or ():
            load_module(name, workspace.root)
    for plugin in plugins:
        load_module(str(plugin), Path.cwd())
    table = workspace.table("profile")
    with at(str(workspace.config_path)):
        return Inputs(workspace, environments, profile or Profile.from_settings(table), notes, unread)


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


def _answer_file(folder: Path) -> Path | None:
    """Only a lone file is streamed: several must be checked against each other."""
    files = [folder / name for name in ANSWER_FILES if (folder / name).exists()]
    return files[0] if len(files) == 1 else None


def _without_answers(folder: Path, sheet: SheetOptions | None) -> Environment:
    return replace(load_environment(case_file(folder), sheet), name=folder.resolve().name, path=folder)


def _combined(loaded: list[Environment], given: list[Source]) -> list[Environment]:
    if strange := [s for s in given if not isinstance(s, str | PathLike | Environment | Case)]:
        raise InputError(f"{strange[0]!r:.60} is not a Case or a path; use load_cases or cases.build_case")
    environments = loaded + [source for source in given if isinstance(source, Environment)]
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


def _placed(
    given: PathName | Iterable[Answer], environments: Sequence[Environment]
) -> Iterator[tuple[str, Answer]]:
    uses = Counter(case.id for environment in environments for case in environment.cases)
    homes = {case.id: environment.name for environment in environments for case in environment.cases}
    answers = iter_answers(given, uses, labelled=True) if isinstance(given, str | PathLike) else given
    for answer in answers:
        if answer.label not in ("pass", "fail"):
            raise InputError(f"answer {answer.id!r} has no label; an audit needs pass or fail on each")
        if uses[answer.case_id] != 1:
            raise InputError(
                f"answer {answer.id!r}: {uses[answer.case_id]} cases are called {answer.case_id!r}; "
                "audit the one environment that it belongs to"
            )
        yield homes[answer.case_id], answer
