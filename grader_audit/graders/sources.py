"""Finding, without running it, the files and packages that a grader's source refers to."""

import ast
import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from grader_audit.judging.secrets import is_secret

PACKAGE = Path(__file__).resolve().parents[1]

STDLIB = sysconfig.get_path("stdlib") + os.sep
# Compiled libraries open these without Python seeing it.
_DATA = (".csv", ".tsv", ".parquet", ".arrow", ".db", ".duckdb", ".sqlite", ".onnx", ".safetensors", ".so")
_PATH_LIKE = re.compile(r"[\w./-]{1,200}")
_VARIABLE = re.compile(r"\b[A-Z][A-Z0-9_]+\b")
_MAX_SCRIPT = 1_000_000


def is_local(path: str) -> bool:
    """Whether a file is neither Python's nor an installed package's."""
    installed = "site-packages" in path or "dist-packages" in path
    return not installed and not path.startswith((STDLIB, "/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/"))


def python_sources(start: Iterable[Path]) -> set[str]:
    """Fingerprint parts for these files and all they import, imports inside functions included."""
    parts: set[str] = set()
    waiting = list(start)
    while waiting:
        path = waiting.pop()
        if f"file:{path}" in parts:
            continue
        parts.add(f"file:{path}")
        for node in _nodes(path):
            if isinstance(node, ast.Import | ast.ImportFrom):
                files, packages = _imported(node, path)
                waiting += files
                parts |= packages
            elif (
                isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.endswith(_DATA)
            ):
                parts |= {f"file:{file}" for file in _existing([node.value], [path.parent, Path.cwd()])}
    return parts


def _nodes(path: Path) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(path.read_bytes())) if path.suffix == ".py" else iter(())
    except (SyntaxError, ValueError, OSError):
        return iter(())


def _imported(node: ast.Import | ast.ImportFrom, source: Path) -> tuple[list[Path], set[str]]:
    names = [alias.name for alias in node.names]
    level = 0
    if isinstance(node, ast.ImportFrom):
        level, names = node.level, [f"{node.module or ''}.{name}".lstrip(".") for name in names]
    files, packages = [], set()
    for name in names:
        top = name.partition(".")[0]
        found = _module_files(name, [str(folder) for folder in source.parents[level - 1 : level]] or sys.path)
        if found and found[0].is_relative_to(PACKAGE):
            packages.add("own:production")
        elif found and is_local(str(found[0])):
            files += found
        elif not level and top not in sys.stdlib_module_names:
            packages.add("own:production" if top == PACKAGE.name else f"package:{top}")
    return files, packages


def _module_files(name: str, folders: list[str]) -> list[Path]:
    """The files that importing a.b.c runs."""
    files = []
    for step in name.split("."):
        spec = PathFinder.find_spec(step, folders)
        if spec is None:
            break
        if spec.origin:
            files.append(Path(spec.origin).resolve())
        folders = list(spec.submodule_search_locations or ())
    return files


def _existing(names: Iterable[str], folders: list[Path]) -> set[Path]:
    paths = (folder / name for name in names for folder in folders)
    return {path.resolve() for path in paths if os.path.isfile(path)}  # noqa: PTH113 (never raises)


def command_sources(words: list[str], folder: Path) -> set[str]:
    """Fingerprint parts for the files a command names, and the files and variables that those name.

    The language is unknown, so `helper` in grader.js counts as naming helper.js.
    """
    found: set[Path] = set()
    variables = set(_VARIABLE.findall(" ".join(words)))
    names = [name for word in words for name in (word, *_PATH_LIKE.findall(word))]
    waiting = _existing([*names, *(name.replace(".", "/") + ".py" for name in names)], [folder])
    while waiting:
        path = waiting.pop()
        if path in found or path.suffix == ".log" or not is_local(str(path)):
            continue
        found.add(path)
        text = path.read_bytes() if path.stat().st_size < _MAX_SCRIPT else b""
        if b"\0" not in text:
            source = text.decode(errors="replace")
            variables.update(_VARIABLE.findall(source))
            named = set(_PATH_LIKE.findall(source))
            modules = {name.replace(".", "/") for name in named if path.suffix == ".py"} | named
            with_ending = {name + path.suffix for name in modules}
            waiting |= _existing({n.lstrip("/") for n in named} | named | with_ending, [path.parent, folder])
    read = {f"env:{name}" for name in variables & os.environ.keys() if not is_secret(name)}
    return read | {f"file:{path}" for path in found}
