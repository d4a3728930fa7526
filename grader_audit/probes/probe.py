"""An answer whose label is known by construction."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader_audit.cases import Reply


@dataclass(frozen=True, kw_only=True, slots=True)
class Probe:
    """`kind` is the fault of a wrong probe and the style of a right one."""

    id: str
    case_id: str
    answer: Reply
    label: str
    kind: str
    style: str
    fault: str | None = None
    features: Mapping[str, str] = field(default_factory=dict)
    # The choices that built it, by name. Shrinking replays simpler ones.
    recipe: Mapping[str, int] = field(default_factory=dict, repr=False, compare=False)

    def __hash__(self) -> int:
        return hash(self.id)
