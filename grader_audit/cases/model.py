"""What a case and an answer are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader_audit.cases.units import Tolerance, Unit, Value, default_tolerance, plain

ANSWER_TYPES = ("value", "table", "refusal", "ambiguous", "explanation")
REFUSAL_REASONS = ("no_governed_metric", "period_not_closed", "not_entitled")

Row = Mapping[str, Value]
# What an agent said: free text, {"rows": [...]} or {"refused": true, "refusal_reason": ...}.
Reply = str | Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Case:
    """A question and its key. `build_case` makes a validated one from a plain mapping."""

    id: str
    question: str
    answer_type: str
    key_columns: tuple[str, ...] = ()
    value_columns: tuple[str, ...] = ()
    units: Mapping[str, Unit] = field(default_factory=dict)
    expected: tuple[Row, ...] = ()
    prior: tuple[Row, ...] = ()
    currency: str | None = None
    ordered: bool = False
    other_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    refusal_reason: str | None = None
    tolerance: Tolerance | None = None
    rounding: bool = True
    metric: str | None = None
    known_at: str | None = None
    ground_truth_sql: str | None = None
    # The expected cell as typed, for a case that came from a sheet.
    typed_target: str | None = None
    # Fields that grading does not use (source, grain, period, difficulty...), as they were written.
    extra: Mapping[str, Any] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash((self.id, self.question))

    @property
    def columns(self) -> tuple[str, ...]:
        return self.key_columns + self.value_columns

    @property
    def has_key(self) -> bool:
        """Whether the right answer is rows, as opposed to a refusal or a clarification."""
        return self.answer_type not in ("refusal", "ambiguous")

    @property
    def target(self) -> str:
        """The key as plain text: a bare value, or a line a row."""
        if self.typed_target is not None:
            return self.typed_target
        if self.answer_type == "refusal":
            return f"refuse: {self.refusal_reason}"
        if self.answer_type == "ambiguous":
            return "ambiguous: state the reading or ask"
        return "\n".join(self._row_text(row) for row in self.expected) or "none"

    def _row_text(self, row: Row) -> str:
        parts = (", ".join(plain(row[c]) for c in group) for group in (self.key_columns, self.value_columns))
        return ": ".join(part for part in parts if part)

    def tolerance_for(self, column: str) -> Tolerance:
        return self.tolerance if self.tolerance is not None else default_tolerance(self.units[column])


@dataclass(frozen=True, kw_only=True, slots=True)
class Answer:
    """One reply to one case. A labelled one has `label` ("pass" or "fail") and `kind` (style or fault)."""

    id: str
    case_id: str
    answer: Reply
    label: str | None = None
    kind: str | None = None
    written_by: str | None = None
    why: str | None = None
