"""A claim: one figure, name or date, with the words and names that say what it is."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from grader_audit.grading.claims.document import Passage
from grader_audit.grading.mentions.frames import NO_FRAME, Frame
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import NO_CUES, Token, cues_of, has_text, text_at
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import AFTER_GAP_SIZE, BEFORE_GAP_SIZE, INCLUSIVE_BOUNDS

# Why a figure may not be the answer. `scope.py`, `wording.py` and `roles.py` set these.
Flag = Literal[
    "negated", "retracted", "echo", "operand", "offer", "other_period", "near_period", "part_period",
    "earlier", "versus", "base", "aside", "apart", "condition", "benchmark", "scanned", "statistic",
    "change", "bound", "descriptor", "bracket", "qualified", "year", "also_ran", "contrast",
]  # fmt: skip


COMPARING: frozenset[Cue] = frozenset(("gap", "more", "less", "better", "worse", "up", "down"))
DIRECTIONS: frozenset[Cue] = frozenset(("up", "down"))


@dataclass(slots=True, eq=False)
class Claim:
    token: Token
    passage: Passage
    # The words that lead up to it (in a table, its row and column labels), and those after it in its clause.
    lead: list[Token]
    tail: list[Token]
    # Its place among the tokens of its passage.
    index: int = 0
    # For each key column, the names it is said of: several in "A and B have 5 each".
    names: dict[str, list[Name]] = field(default_factory=dict)
    # The sentence's subject, where the nearest name is only what the subject is compared with.
    subject: dict[str, list[Name]] | None = None
    name_token: Token | None = None
    # The key columns in which it has its name from a run of names that matches a run of figures.
    paired: tuple[str, ...] = ()
    # Figures in the same place of each row of a table, list or sentence share a series.
    series: tuple[int, int] | None = None
    # The row of the table, the list item or the sentence.
    line: int = 0
    rank: int | None = None
    in_grid: bool = False
    frame: Frame = NO_FRAME
    # Whether the frame's unit comes from the figure's own label, not from a heading further off.
    frame_is_own: bool = False
    cues: frozenset[Cue] = NO_CUES
    stems: frozenset[str] = frozenset()
    # Its words that are neither the question's nor plain reporting: the mark of another quantity.
    novel: frozenset[str] = frozenset()
    flags: set[Flag] = field(default_factory=set)
    # The part of `lead` that is its own, and the last word before it other than "about" or "the".
    core_lead: list[Token] = field(default_factory=list)
    last: Token | None = None
    approximate: bool = False
    # "over" is 1, "under" -1.
    bound: int = 0
    # The direction that words give it, and whether they stand right beside it.
    direction: Token | None = None
    direction_is_close: bool = False
    # 1 for "over budget", -1 for "under budget", in its label or heading.
    side: int = 0
    # How many corrections come before it.
    revision: int = 0

    @property
    def is_denied(self) -> bool:
        """Whether it cannot count as asserted at all."""
        return not self.flags.isdisjoint(("negated", "retracted", "echo"))

    @property
    def is_inclusive(self) -> bool:
        """Whether its bound ("within 5 days") allows the figure itself."""
        quantity = self.token.quantity
        is_reached = text_at(self.lead, len(self.lead) - 1) == "up to"
        return is_reached or (
            bool(self.names or (quantity and quantity.measure)) and has_text(self.lead[-2:], INCLUSIVE_BOUNDS)
        )

    @property
    def is_beside_name(self) -> bool:
        """Whether its row is named in its own words, not carried over from an earlier figure."""
        return self.name_token is not None and (self.name_token in self.lead or self.name_token in self.tail)

    @property
    def is_part_of(self) -> bool:
        """Whether "of" follows it: "36% of them", "13 of the 20"."""
        return bool(self.tail) and self.tail[0].text.split()[0] == "of"

    @property
    def is_distance(self) -> bool:
        """Whether it is a gap or a change ("5 more", "by 5"), unlike the 5 of "ahead of B at 5"."""
        after = [token for token in self.tail[:4] if not token.names]
        if not self.names and any(a.text == "between" and b.period for a, b in pairwise(self.tail[:5])):
            # "5 between May and July" only says when.
            after = [token for token in after if token.text != "between"]
        if not self.is_part_of and (cues_of(after) & COMPARING or has_text(after[:2], AFTER_GAP_SIZE)):
            return True
        last = self.last
        if last is None:
            return False
        is_movement = last.cues & DIRECTIONS or "gap" in last.cues
        if last.text == "by" or (is_movement and not self.bound and "versus" not in last.cues):
            return True
        return last.text in BEFORE_GAP_SIZE and self._names_a_gap()

    def _names_a_gap(self) -> bool:
        """ "a rise of", "the gap is", "a lead of"."""
        is_change = bool(cues_of(self.core_lead) & DIRECTIONS)
        return is_change or "gap" in cues_of(self.lead) or has_text(self.lead, ("lead",))
