"""What all pens share."""

from typing import Any

from grader_audit.probes.key import Column

# Media in which values stand as the key holds them, under the key's own column names.
RAW_MEDIA = ("key", "data", "structured")
GRID_MEDIA = ("table", "pivot")


class Pen:
    """Writing a value notes in `features` whatever is unusual about its spelling."""

    # What a table's header must add for its cells to be read rightly.
    heading = ""

    def __init__(self, column: Column, features: dict[str, str]) -> None:
        self.column = column
        self.features = features

    def write(self, value: Any) -> str:
        return str(value)

    def cell(self, value: Any) -> str:
        """The value as it stands under the heading."""
        return self.write(value)

    def is_wrong(self, truth: Any, value: Any) -> bool:
        """Whether `value`, as this pen shows it, is beyond dispute not `truth`."""
        return bool(value != truth)
