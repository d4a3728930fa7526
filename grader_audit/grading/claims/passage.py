"""A passage: one sentence, list item or table cell."""

from dataclasses import dataclass, field

from grader_audit.grading.layout.blocks import Block
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of, names_in
from grader_audit.grading.vocabulary.cues import Cue


@dataclass(slots=True, eq=False)
class Passage:
    tokens: list[Token]
    start: int
    end: int
    block: Block
    cues: frozenset[Cue]
    # The headings and lead-ins over it, nearest first.
    above: tuple["Passage", ...] = ()
    # The sentence before it in the same paragraph or list item.
    previous: "Passage | None" = None
    # The passage before it, wherever that is.
    before: "Passage | None" = None
    # The list that it opens an item of.
    listing: int | None = None
    is_heading: bool = False
    # Whether only titles and pleasantries come before it.
    is_opening: bool = False
    _names: dict[str, list[Name]] | None = None
    # For each column, the names in the nearest earlier sentence of its paragraph that has any.
    antecedents: dict[str, list[Name]] = field(default_factory=dict)

    def follow(self, before: "Passage | None") -> None:
        self.before = before
        if before and before.block is self.block:
            self.previous, self.antecedents = before, before.antecedents | before.names

    @property
    def names(self) -> dict[str, list[Name]]:
        if self._names is None:
            self._names = names_in(self.tokens)
        return self._names

    @property
    def is_offer(self) -> bool:
        """Whether it asks or offers something instead of stating it."""
        return bool(self.tokens) and (self.tokens[-1].text == "?" or "offer" in cues_of(self.tokens[:3]))

    @property
    def is_brief(self) -> bool:
        return 0 < len(self.tokens) < 3

    @property
    def is_figure(self) -> bool:
        """Whether it is a figure, with at most one word after it."""
        return self.is_brief and self.tokens[0].kind == "quantity"
