"""A grader's identity: everything known to decide its verdicts, each part with its hash or version.

Parts are named KIND:NAME. The kinds `file`, `folder`, `package`, `env` and `own` can be looked up again
without running the grader; any other is compared with what a running grader reports.
"""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct

from grader_audit.graders.sources import PACKAGE
from grader_audit.graders.spec import PEERS

_OWN = {
    "production": ("grading", "cases"),
    "keyword": ("graders/keyword.py", "cases"),
    "judge": ("graders/judge.py",),
    "rubric": (
        "graders/rubric.py",
        "judging/scoring.py",
        "judging/explanations.py",
        "judging/shipped/rubrics",
    ),
    **dict.fromkeys(PEERS, ("graders/peers",)),
}
_IMPORT = re.compile(rb"^\s*(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?$)", re.M)


class Fingerprint(Struct, frozen=True):
    parts: dict[str, str]

    @property
    def digest(self) -> str:
        return hash_text(repr(sorted(self.parts.items())))

    def changed(self, root: Path, live: Mapping[str, str] | None = None) -> list[str]:
        """The parts that are no longer as recorded. `live` holds the parts of the grader as it runs now."""
        return sorted(
            name
            for name, recorded in self.parts.items()
            if (look_up(name, root) or (live or {}).get(name, recorded)) != recorded
        )


def hash_text(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def look_up(part: str, root: Path) -> str | None:
    kind, _, name = part.partition(":")
    if kind == "file":
        return _hash_file(root / name)
    if kind == "folder":
        entries = (entry.name for entry in (root / name).glob("[!.]*"))
        return hash_text(repr(sorted(set(entries) - {"__pycache__"})))
    if kind == "env":
        return hash_text(os.environ[name]) if name in os.environ else "unset"
    if kind == "own":
        return hash_text(repr([(f.relative_to(PACKAGE).as_posix(), _hash_file(f)) for f in _own_files(name)]))
    return _version(name) if kind == "package" else None


def with_values(parts: Iterable[str], root: Path) -> dict[str, str]:
    """Each part as it is now. Paths start at `root`, so that a fingerprint holds in another checkout."""
    names = set()
    for part in parts:
        kind, _, name = part.partition(":")
        is_path = kind in ("file", "folder")
        names.add(f"{kind}:{Path(os.path.relpath(name, root)).as_posix()}" if is_path else part)
        if part in ("own:production", "own:keyword"):
            names |= _own_packages(name)
    return {name: look_up(name, root) or "" for name in names}


def _hash_file(path: Path) -> str:
    try:
        if not path.is_file():
            return "folder" if path.is_dir() else "missing"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def files_under(path: Path) -> list[Path]:
    files = path.rglob("*") if path.is_dir() else [path]
    return sorted(f for f in files if f.is_file() and "__pycache__" not in f.parts and f.name[0] != ".")


def _own_files(name: str) -> list[Path]:
    return [file for place in _OWN.get(name, ()) for file in files_under(PACKAGE / place)]


def _own_packages(name: str) -> set[str]:
    """The libraries that a built-in grader grades with (not those that only read files)."""
    sources = (file.read_bytes() for file in files_under(PACKAGE / _OWN[name][0]) if file.suffix == ".py")
    tops = {(a or b).decode() for source in sources for a, b in _IMPORT.findall(source)}
    return {f"package:{top}" for top in tops - sys.stdlib_module_names - {PACKAGE.name}}


@cache
def _distributions() -> Mapping[str, list[str]]:
    from importlib import metadata

    return metadata.packages_distributions()


def _version(module: str) -> str:
    from importlib import metadata

    try:
        return metadata.version(module)
    except metadata.PackageNotFoundError:  # The slow way, for a module not named like its package.
        return " ".join(sorted(map(metadata.version, _distributions().get(module, ())))) or "missing"
