"""YAML without its guesses: every scalar is text or null, and a repeated key is an error."""

from pathlib import Path

import yaml

from grader_audit.cases.errors import InputError

MAX_DEPTH = 50
MAX_ALIASED_NODES = 1_000_000

_NULL = "tag:yaml.org,2002:null"
_MERGE = "tag:yaml.org,2002:merge"


def read_yaml_list(text: str, path: Path) -> list[tuple[int, object]]:
    """The items of a top-level list, each with its line."""
    root = compose(text, path)
    if root is None:
        return []
    if not isinstance(root, yaml.SequenceNode):
        raise InputError(f"{path}, line {_line(root)}: is not a list; start each entry with '- id: ...'")
    converter = _Converter(path, budget=len(text) + MAX_ALIASED_NODES)
    return [(_line(node), converter.convert(node, 0)) for node in root.value]


def read_yaml(text: str, path: Path) -> object:
    """A whole document."""
    root = compose(text, path)
    return root and _Converter(path, budget=len(text) + MAX_ALIASED_NODES).convert(root, 0)


def compose(text: str, path: Path) -> yaml.Node | None:
    """The document's node tree."""
    try:
        _refuse_deep_nesting(text, path)
        root: yaml.Node | None = yaml.compose(text, Loader=yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(
            f"{path}, line {mark.line + 1 if mark else 1}: is not valid YAML ({error.problem}); "
            "check the indentation and brackets, and quote text that holds ':' or '#'"
        ) from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: is not valid YAML ({error}); remove the character") from None
    return root


def _refuse_deep_nesting(text: str, path: Path) -> None:
    # The C composer recurses and would take the process down; the event parser does not.
    depth = 0
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise InputError(f"{path}: nests more than {MAX_DEPTH} levels deep; flatten it")


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


class _Converter:
    def __init__(self, path: Path, budget: int) -> None:
        self.path = path
        self.budget = budget

    def error(self, node: yaml.Node, message: str) -> InputError:
        return InputError(f"{self.path}, line {_line(node)}: {message}")

    def convert(self, node: yaml.Node, depth: int) -> object:
        self.budget -= 1
        if self.budget < 0 or depth > MAX_DEPTH:
            raise self.error(node, f"aliases expand past {MAX_ALIASED_NODES:,} values; write the values out")
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag == _NULL else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self.convert(item, depth + 1) for item in node.value]
        return self.mapping(node, depth)

    def mapping(self, node: yaml.Node, depth: int) -> dict[str, object]:
        merged: dict[str, object] = {}
        own: dict[str, object] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.error(key, "a field name is a list or mapping; write a plain name")
            converted = self.convert(value, depth + 1)
            if key.tag == _MERGE:
                for source in converted if isinstance(converted, list) else [converted]:
                    if not isinstance(source, dict):
                        raise self.error(key, "'<<' merges something that is not a mapping; point it at one")
                    merged = source | merged
            elif key.value in own:
                raise self.error(key, f"field {key.value!r} appears twice; keep one")
            else:
                own[key.value] = converted
        return merged | own
