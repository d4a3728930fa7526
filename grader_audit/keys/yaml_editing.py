"""Setting fields in YAML text by splicing, so that comments, order and layout stay."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from grader_audit.cases import InputError, plain
from grader_audit.cases.plain_yaml import read_yaml_list
from grader_audit.keys.storing import Edits, edited

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMENT = re.compile(r"#[^\r\n]*")

Splice = tuple[int, int, str]


@dataclass
class _Node:
    """Where a value is written. PyYAML's own nodes put an alias where its anchor is."""

    start: int
    end: int
    column: int
    flow: bool = True
    text: str | None = None
    children: list["_Node"] = field(default_factory=list)

    def entry(self, name: str | int) -> tuple["_Node", "_Node"] | None:
        pairs = zip(self.children[::2], self.children[1::2], strict=True)
        return next(((key, value) for key, value in pairs if key.text == name), None)

    def leaves(self) -> Iterator["_Node"]:
        if self.text is not None:
            yield self
        for child in self.children:
            yield from child.leaves()


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_number(dumper: _Dumper, number: Decimal) -> yaml.Node:
    text = plain(number)
    return dumper.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in text else 'int'}", text)


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=None if text.isprintable() else '"')


_Dumper.add_representer(Decimal, _represent_number)
_Dumper.add_representer(str, _represent_text)


def edit_yaml(text: str, file: Path, edits: Mapping[str, Edits]) -> str:
    """`text` with each case's edits. The result is read back, and refused if anything else changed."""
    records: list[Any] = [record for _, record in read_yaml_list(text, file)]
    newline = "\r\n" if "\r\n" in text else "\n"
    try:
        splices = [
            _splice(text, _holder(node, path[:-1]), path[-1], value)
            for node, record in zip(_tree(text).children, records, strict=True)
            # Inner fields first, for where two insertions meet.
            for path, value in sorted(edits.get(record["id"], {}).items(), key=lambda edit: -len(edit[0]))
        ]
        pieces, position = [], 0
        for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
            pieces += [text[position:start], new.replace("\n", newline)]
            position = end
        changed = "".join(pieces) + text[position:]
        meant = [edited(record, edits.get(record["id"], {})) for record in records]
        if _comparable([record for _, record in read_yaml_list(changed, file)]) == _comparable(meant):
            return changed
    except (InputError, LookupError):
        pass
    raise InputError(
        f"{file}: storing these keys would change other cases, which share fields with them through "
        "YAML anchors; write those fields out in each case"
    )


def _comparable(value: object) -> object:
    if isinstance(value, dict):
        return {name: _comparable(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_comparable(item) for item in value]
    if isinstance(value, Decimal | bool):
        return plain(value) if isinstance(value, Decimal) else str(value).lower()
    # A line added after a block of text can change the number of line breaks it ends with.
    return value.rstrip("\n") if isinstance(value, str) else value


def _tree(text: str) -> _Node:
    stack = [_Node(0, 0, 0)]
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        start: Any = event.start_mark
        end: Any = event.end_mark
        if isinstance(event, yaml.CollectionEndEvent):
            node = stack.pop()
            node.end = end.index if node.flow else node.children[-1].end
        elif isinstance(event, yaml.NodeEvent):
            node = _Node(start.index, end.index, start.column)
            stack[-1].children.append(node)
            if isinstance(event, yaml.CollectionStartEvent):
                node.flow = bool(event.flow_style)
                stack.append(node)
            elif isinstance(event, yaml.ScalarEvent):
                node.text = event.value
                node.end = node.start + len(text[node.start : node.end].rstrip())
    return stack[0].children[0]


def _holder(node: _Node, path: tuple[str | int, ...]) -> _Node:
    for step in path:
        entry = (node, node.children[step]) if isinstance(step, int) else node.entry(step)
        if entry is None:
            raise KeyError(step)
        node = entry[1]
    return node


def _flow(value: object) -> str:
    dumped: str = yaml.dump(
        [value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=2**30
    )
    return dumped.strip()[1:-1]


def _comments(text: str, key: _Node, value: _Node) -> list[str]:
    """The comments inside a field: whatever follows a # outside every scalar."""
    leaves = list(value.leaves())
    gaps = zip(
        [key.end, *(leaf.end for leaf in leaves)], [*(leaf.start for leaf in leaves), value.end], strict=True
    )
    return [comment for start, end in gaps for comment in _COMMENT.findall(text, start, end)]


def _splice(text: str, holder: _Node, name: str | int, value: Any) -> Splice:
    entry = holder.entry(name)
    comments = _comments(text, *entry) if entry else []
    indent = "\n" + " " * holder.children[0].column
    written = "".join(comment + indent for comment in comments) + f"{name}:"
    if holder.flow or not value:
        written += f" {_flow(value)}"
    elif isinstance(value, dict):
        written += "".join(f"{indent}  {_flow(column)}: {_flow(names)}" for column, names in value.items())
    else:
        written += "".join(f"{indent}  - {_flow(row)}" for row in value)
    if entry:
        return entry[0].start, entry[1].end, written
    end = holder.children[-1].end
    if holder.flow:
        return end, end, f", {written}"
    rest = _REST_OF_LINE.match(text, end)
    end = rest.end() if rest else end
    return end, end, indent + written
