"""What a grader means to accept, so that our conventions are not counted as its errors."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

from grader_audit.cases import Case, InputError, Tolerance, fields, plain
from grader_audit.cases.errors import at, one_of
from grader_audit.cases.model import ANSWER_TYPES
from grader_audit.cases.units import to_boolean

# Ways of writing an answer that a profile can rule out. The plainest form of an answer needs none of them.
FORMS = {
    "prose": "sentences around the answer",
    "lists": "bullets and numbered lists",
    "tables": "Markdown, HTML, box-drawn, aligned, transposed and pivoted tables",
    "data": "CSV and JSON inside a text answer",
    "markup": "bold, code marks, emoji and chat markup",
    "long": "long answers with SQL, reasoning and notes",
    "context": "figures and names that are not part of the result",
    "derived": "totals, averages, shares and shown arithmetic",
    "corrections": "a figure that is explicitly corrected",
    "row_order": "rows in another order than the key's",
    "grouping": "thousands separators",
    "locale_numbers": "decimal commas, and spaces or apostrophes between thousands",
    "padding": "trailing zeros and a plus sign",
    "scales": "scale words, suffixes and scales in a heading",
    "number_words": "numbers in words",
    "units": "currency signs and unit names beside a number",
    "conversions": "dollars for cents, percentages and basis points for ratios, hours for minutes",
    "accounting": "negatives in parentheses",
    "negative_words": "negatives in words",
    "unicode": "the Unicode minus, no-break spaces and decomposed accents",
    "dates": "dates, months and quarters in other spellings than ISO",
    "names": "names in another case or spelling, and aliases",
    "synonyms": "other words for yes, no, zero, NULL and an empty result",
}
_SETTINGS = ("answer_types", "forms", "reject_forms", "rounding", "tolerance", "structured", "skip_faults")


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A profile only removes probes: it never turns a right answer into a wrong one, or the reverse."""

    answer_types: frozenset[str] = frozenset(ANSWER_TYPES)
    forms: frozenset[str] = frozenset(FORMS)
    rounding: bool = True
    tolerance: Tolerance | None = None
    structured: bool = True
    skip_faults: frozenset[str] = frozenset()

    @classmethod
    def from_settings(cls, table: Mapping[str, Any]) -> Self:
        """From the [profile] table of grader-audit.toml."""
        from grader_audit.probes.registry import fault_names

        with at("[profile]"):
            for name in fields.mapping(table):
                with at("a setting's name"):
                    if one_of(name, _SETTINGS) != name:
                        raise InputError(f"{name!r} is not allowed; write it in lower case")
            types = _subset(table, "answer_types", ANSWER_TYPES)
            if types == frozenset():
                raise InputError("field 'answer_types': is empty; list at least one, or leave it out")
            forms = _subset(table, "forms", FORMS)
            rejected = _subset(table, "reject_forms", FORMS) or frozenset()
            if both := sorted(rejected & (forms or frozenset())):
                raise InputError(f"{both[0]!r} is in both forms and reject_forms; keep it in one")
            return cls(
                answer_types=types or frozenset(ANSWER_TYPES),
                forms=(frozenset(FORMS) if forms is None else forms) - rejected,
                rounding=fields.optional(table, "rounding", to_boolean) is not False,
                tolerance=fields.optional(table, "tolerance", fields.tolerance),
                structured=fields.optional(table, "structured", to_boolean) is not False,
                skip_faults=_subset(table, "skip_faults", fault_names()) or frozenset(),
            )

    def covers(self, case: Case) -> bool:
        """Whether the grader means to grade this case at all."""
        return case.answer_type in self.answer_types

    def describe(self) -> list[str]:
        """A line for each limit; none for the default profile."""
        lines = []
        if self.answer_types != frozenset(ANSWER_TYPES):
            lines.append("answer types: " + ", ".join(t for t in ANSWER_TYPES if t in self.answer_types))
        accepted = [form for form in FORMS if form in self.forms]
        rejected = [form for form in FORMS if form not in self.forms]
        if len(accepted) < len(rejected):
            lines.append("forms accepted: " + ", ".join(["the plain key", *accepted]))
        elif rejected:
            lines.append("forms not accepted: " + ", ".join(rejected))
        if not self.rounding:
            lines.append("rounded figures are not accepted")
        if self.tolerance is not None:
            lines.append(f"tolerance: rel {plain(self.tolerance.rel)}, abs {plain(self.tolerance.abs)}")
        if not self.structured:
            lines.append("structured answers are not accepted")
        if self.skip_faults:
            lines.append("faults not checked: " + ", ".join(sorted(self.skip_faults)))
        return lines


def _subset(table: Mapping[str, Any], name: str, choices: Collection[str]) -> frozenset[str] | None:
    return fields.optional(table, name, lambda raw: frozenset(one_of(x, choices) for x in fields.texts(raw)))
