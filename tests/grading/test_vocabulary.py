"""A contributor who adds a word to a table must find that it does something."""

import ast
from pathlib import Path

from grader_audit.grading import vocabulary

FOLDER = Path(vocabulary.__file__).parent


def tables_used(path):
    """Each table that a source file reads, as its module's name and its own."""
    nodes, modules = list(ast.walk(ast.parse(path.read_text(encoding="utf-8")))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == vocabulary.__name__:
            modules |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module.startswith(vocabulary.__name__):
            yield from ((node.module.rpartition(".")[2], alias.name) for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
            yield modules[node.value.id], node.attr
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and path.parent == FOLDER:
            yield path.stem, node.id


def test_every_table_is_defined_once_and_used():
    defined = [
        (path.stem, node.id)
        for path in FOLDER.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id.isupper()
    ]
    used = {table for path in FOLDER.parents[1].rglob("*.py") for table in tables_used(path)}
    assert ("cues", "CUES") in defined
    assert sorted(defined) == sorted(used.intersection(defined))
