"""Which grader to run, and with what settings."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from grader_audit.cases import InputError, Workspace
from grader_audit.cases.errors import at, closest

BUILT_IN = {
    "production": "grader_audit.grading:grade",
    "keyword": "grader_audit.graders.keyword:keyword",
}
PEERS = ("math-verify", "inspect", "autoevals", "deepeval")

_NAME = re.compile(r"\w[\w.-]*")
_NAMED = re.compile(rf"({_NAME.pattern})=(.*)", re.S)
_FORMS = (
    f"{', '.join([*BUILT_IN, *PEERS])}, path.py:function, package.module:function, "
    "git:REF:path.py:function, cmd:COMMAND, judge:MODEL, rubric:RUBRICS@MODEL "
    "or a name under [graders] in grader-audit.toml"
)


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The keys of a [graders.NAME] table."""

    use: str = ""
    bind: dict[str, str] = {}
    options: dict[str, Any] = {}
    template: str | None = None
    threshold: float | None = None
    timeout: Annotated[float, Meta(gt=0, le=86_400)] | None = None
    concurrency: Annotated[int, Meta(ge=1, le=256)] | None = None
    files: list[str] = []
    # For judges.
    prompt_file: str | None = None
    verdict_pattern: str | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Meta(ge=1)] | None = None
    retries: Annotated[int, Meta(ge=0, le=10)] | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    input_price: Annotated[float, Meta(ge=0)] | None = None
    output_price: Annotated[float, Meta(ge=0)] | None = None

    def deciding(self) -> str:
        """The settings that can change a verdict, as text."""
        pace = ("timeout", "concurrency", "retries", "api_key_env", "input_price", "output_price")
        return msgspec.json.encode(structs.replace(self, **dict.fromkeys(pace)), order="sorted").decode()


class GraderSpec(Struct, frozen=True):
    """Paths in `settings` start at `folder`; those in a fingerprint start at `root`."""

    name: str
    settings: Settings
    folder: Path
    root: Path
    function: Callable[..., Any] | None = None

    @property
    def scheme(self) -> str:
        """A rubric judge is a judge: all that holds for a served model holds for it."""
        return "judge" if self.has_rubrics else self.settings.use.partition(":")[0]

    @property
    def has_rubrics(self) -> bool:
        return self.settings.use.startswith("rubric:")


GraderLike = str | Callable[..., Any] | GraderSpec


def split_name(text: str) -> tuple[str | None, str]:
    """The two halves of NAME=G."""
    named = _NAMED.fullmatch(text)
    return (named[1], named[2]) if named else (None, text)


def resolve(
    grader: GraderLike, workspace: Workspace, *, name: str | None = None, **overrides: Any
) -> GraderSpec:
    """The grader that a --grader value or a function stands for. `overrides` are fields of Settings."""
    if isinstance(grader, GraderSpec):
        return structs.replace(grader, name=_checked(name or grader.name))
    given = {key: value for key, value in overrides.items() if value is not None}
    if callable(grader):
        own = getattr(grader, "__name__", type(grader).__name__)
        settings = _settings({**given, "use": f"function:{own}"})
        return GraderSpec(_checked(name or _slug(own)), settings, Path.cwd(), workspace.root, grader)
    if not isinstance(grader, str):
        raise InputError(f"{grader!r:.60} is not a grader; pass a function or one of: {_FORMS}")
    label, use = split_name(grader.strip())
    tables = workspace.table("graders")
    if use in tables:
        with at(f"{workspace.config_path}, grader {use!r}"):
            table = tables[use] if isinstance(tables[use], Mapping) else {"use": tables[use]}
            settings = _settings({**table, **given})
            _check_form(settings.use, ())
        return GraderSpec(_checked(name or label or use), settings, workspace.root, workspace.root)
    _check_form(use, tuple(tables))
    settings = _settings({**given, "use": use})
    return GraderSpec(_checked(name or label or _default_name(use)), settings, Path.cwd(), workspace.root)


def _settings(table: Mapping[str, Any]) -> Settings:
    try:
        # TOML's fractions arrive as decimals; a grader's own options expect floats.
        settings = msgspec.json.decode(msgspec.json.Encoder(decimal_format="number").encode(table))
        for key in ("threshold", "timeout", "temperature"):
            if key in table and settings[key] is None:
                raise InputError(f"{key} is {table[key]}; use a finite number")
        checked = msgspec.convert(settings, Settings)
    except (msgspec.ValidationError, TypeError) as error:
        raise InputError(
            f"{error}; a grader's settings are: {', '.join(Settings.__struct_fields__)}"
        ) from None
    if checked.template is not None and "{answer}" not in checked.template:
        raise InputError(r"the template has no {answer}; write it like '\boxed{{answer}}'")
    return checked


def _check_form(use: str, configured: tuple[str, ...]) -> None:
    head, _, tail = use.partition(":")
    if use in BUILT_IN or use in PEERS or (head and tail.strip()):
        return
    if head.endswith(".py"):
        raise InputError(f"grader {use!r} names no function; write it like {head}:score")
    guess = closest(use, [*BUILT_IN, *PEERS, *configured])
    hint = f" (did you mean {guess!r}?)" if guess else ""
    raise InputError(f"no grader is called {use!r}{hint}; use {_FORMS}")


def _default_name(use: str) -> str:
    head, _, tail = use.partition(":")
    if head == "cmd":
        return "cmd-" + _slug(Path(tail.split()[-1]).stem)
    return _slug(f"{Path(head).stem}.{tail}" if head.endswith(".py") else use)


def _slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text).strip("-.")[:60] or "grader"


def _checked(name: str) -> str:
    """A name becomes a folder beside the report's files."""
    if not _NAME.fullmatch(name) or len(name) > 80 or name.endswith((".json", ".jsonl", ".html", ".parquet")):
        raise InputError(f"{name!r} cannot name a grader; use letters, digits, - and _")
    return name
