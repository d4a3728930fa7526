"""Options that several commands share."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from grader_audit.cases import InputError, SheetOptions

DEFAULT_OUT = Path("audit-out")
GRADER_HELP = (
    "production, keyword, path.py:function, package.module:function, git:REF:path.py:function, cmd:COMMAND, "
    "judge:MODEL, rubric:RUBRICS@MODEL, math-verify, inspect:SCORER, autoevals:SCORER, deepeval:METRIC "
    "or a name from grader-audit.toml."
)

Environment = Annotated[
    Path, Argument(metavar="ENV", help="An environment folder, a case file or a sheet of questions.")
]
Environments = Annotated[
    list[Path] | None,
    Argument(
        metavar="[ENV]...",
        help="Environment folders, case files or sheets of questions. Default: adversarial/, else the demo.",
    ),
]
Answers = Annotated[
    Path | None, Option(metavar="FILE", help="Labelled answers, in place of the folders' own.")
]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same probes.")]
Rounds = Annotated[
    int | None,
    Option(metavar="K", help="Two right answers and one near miss a round. Default: every style and fault."),
]
Out = Annotated[Path, Option(metavar="DIR", help="Where the results go.")]
Only = Annotated[
    list[str] | None, Option(metavar="WORD", help="Only this answer type, tag or kind; may repeat.")
]
Plugins = Annotated[
    list[Path] | None, Option("--plugin", metavar="FILE.py", help="A file that registers styles or faults.")
]
MaxCalls = Annotated[
    int | None, Option(metavar="N", min=1, help="Do not start if a grader needs more calls.")
]
Fresh = Annotated[bool, Option("--fresh", help="Reuse no verdict from an earlier run.")]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Grade on the Dask cluster whose scheduler is here.")
]

Bind = Annotated[
    list[str] | None,
    Option(
        metavar="PARAMETER=ROLE", help="What a function's parameter gets: answer, target, question or case."
    ),
]
Template = Annotated[str | None, Option(metavar="TEXT", help=r"Wrap each answer, as in '\boxed{{answer}}'.")]
Threshold = Annotated[float | None, Option(metavar="X", help="The lowest score that passes (0.5).")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", help="Time limit for each answer (10; judges 60).")
]
Concurrency = Annotated[
    int | None, Option(metavar="N", help="Calls at once (functions: one a core; commands 1; judges 4).")
]
PromptFile = Annotated[
    Path | None, Option(metavar="FILE", help="A judge's prompt, with {question}, {target} and {answer}.")
]
Temperature = Annotated[float | None, Option(metavar="X", help="A judge's temperature (0).")]
VerdictPattern = Annotated[
    str | None, Option(metavar="REGEX", help="Its group is a judge's verdict or score.")
]

Column = Annotated[str | None, Option(metavar="NAME", help="For a sheet of questions.")]
Unit = Annotated[str | None, Option(metavar="NAME", help="For a sheet: the unit of every expected cell.")]
DecimalMark = Annotated[str | None, Option(metavar="point|comma", help="For a sheet of questions.")]
DateOrder = Annotated[str | None, Option(metavar="day-first|month-first", help="For a sheet of questions.")]


def sheet_options(context: typer.Context) -> SheetOptions:
    return SheetOptions(**{name: context.params[name] for name in SheetOptions.__dataclass_fields__})


def run_options(context: typer.Context) -> dict[str, Any]:
    """The keywords that `audit` and `compare` both hand to their workflows."""
    from grader_audit.judging.secrets import redactor

    given = context.params
    plain = ("answers", "seed", "rounds", "out", "max_calls", "fresh")
    settings = ("template", "threshold", "timeout", "concurrency", "temperature", "verdict_pattern")
    return {name: given[name] for name in plain + settings} | {
        "only": given["only"] or (),
        "cluster": given.get("cluster"),
        "plugins": given["plugins"] or (),
        "bind": _bindings(given["bind"] or ()) or None,
        "prompt_file": given["prompt_file"] and str(Path(given["prompt_file"]).resolve()),
        "sheet": sheet_options(context),
        "command": redactor()(shlex.join(["grader-audit", *sys.argv[1:]])).encode(errors="replace").decode(),
    }


def _bindings(values: tuple[str, ...]) -> dict[str, str]:
    pairs = [pair.partition("=") for value in values for pair in value.split(",")]
    if not all(name and role for name, _, role in pairs):
        raise InputError("--bind takes PARAMETER=ROLE; write it like --bind a=answer --bind b=target")
    return {name.strip(): role.strip() for name, _, role in pairs}


def fraction(text: str | None, option: str) -> float | None:
    if text is None:
        return None
    try:
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"{option} is {text!r}; give a fraction such as 0.05, or a percentage such as 5%")
    return value
