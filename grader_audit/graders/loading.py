"""Importing users' Python files and functions."""

import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module, util
from pathlib import Path
from types import ModuleType
from typing import Any

from grader_audit.cases import InputError
from grader_audit.graders.collector import keep_collection_at_exit


def _search_first(folder: Path) -> None:
    if str(folder) not in sys.path[:2]:
        sys.path.insert(0, str(folder))


def _import_file(path: Path) -> ModuleType:
    """As part of its package where it is in one, so that relative imports work."""
    top = next(folder for folder in path.parents if not (folder / "__init__.py").is_file())
    _search_first(path.parent)
    _search_first(top)
    if top != path.parent:
        return import_module(".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__"))
    name = path.stem
    while name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) == str(path):
            return sys.modules[name]
        name += "_"
    spec = util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def load_module(where: str, folder: Path) -> ModuleType:
    """`where` is a path.py or a package.module, seen from `folder`."""
    path = (folder / where).resolve()
    if where.endswith(".py") and not path.is_file():
        raise InputError(f"{where}: no such file; check the path")
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    keep_collection_at_exit()
    try:
        return _import_file(path) if where.endswith(".py") else import_module(where)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{where} cannot be imported ({type(error).__name__}: {error})") from None


def load_function(use: str, folder: Path) -> tuple[Callable[..., Any], ModuleType]:
    """What path.py:function or package.module:function names, and the module it was taken from."""
    where, _, name = use.rpartition(":")
    module = load_module(where, folder)
    try:
        function: Any = reduce(getattr, name.split("."), module)
    except AttributeError:
        own = [n for n, f in vars(module).items() if getattr(f, "__module__", None) == module.__name__]
        raise InputError(f"{where} has no function {name!r}; it has: {', '.join(own) or 'none'}") from None
    if isinstance(function, type) or not callable(function):
        raise InputError(f"{name} in {where} is not a function; name a function or a callable object")
    return function, module
