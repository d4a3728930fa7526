"""Which headings are in force: a section's title, a lead-in ending in a colon, and outer list items."""

from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.layout.blocks import Block
from grader_audit.grading.mentions.tokens import has_quantity

MAX_HEADING_TOKENS = 16
# Each list has this many numbers to itself, one for each indent.
_INDENTS = 100


class Outline:
    """Is shown the blocks of an answer in order."""

    def __init__(self, has_figures: bool) -> None:
        self.has_figures = has_figures
        self.section: Passage | None = None
        self.lead_in: Passage | None = None
        self.lead_group: int | None = None
        self.parents: list[Passage] = []
        self.listing = 0
        self.listed_group = -1

    def above(self, block: Block) -> tuple[Passage, ...]:
        if self.parents and block.kind != "table":
            self.parents = [parent for parent in self.parents if parent.block.indent < block.indent]
        if self.lead_group is None:
            self.lead_group = block.group
        elif block.group != self.lead_group and block.kind != "item":
            self.lead_in, self.parents = None, []
        return tuple(filter(None, (*reversed(self.parents), self.lead_in, self.section)))

    def add(self, parts: list[Passage], before: Block | None, after: Block | None) -> None:
        """Take in the sentences of one block, given the blocks on either side."""
        first, last, block = parts[0], parts[-1], parts[0].block
        has_colon = last.tokens[-1].text == ":"
        follows_line = _is_adjacent(block, before)
        if block.kind == "item":
            self.listing += not (before and before.kind == "item") and (block.rank or 1) == 1
            first.listing = self.listing * _INDENTS + min(block.indent, _INDENTS - 1)
            first.is_heading = has_colon and first is last
            self.parents.append(last if has_colon else first)
        elif block.kind == "heading" or (first is last and not follows_line and self._is_title(first, after)):
            first.is_heading, first.above = True, ()
            self.section, self.lead_in, self.parents = first, None, []
        elif has_colon or _introduces(first, after, follows_line):
            last.is_heading = has_colon
            last.above = tuple(outer for outer in last.above if outer is not self.lead_in)
            self.lead_in, self.lead_group, self.parents = last, None, []
        elif follows_line or _is_adjacent(block, after):
            self.listing += block.group != self.listed_group
            self.listed_group = block.group
            first.listing = self.listing * _INDENTS

    def _is_title(self, line: Passage, after: Block | None) -> bool:
        """Whether a short line with no punctuation heads what follows."""
        if not after or len(line.tokens) > MAX_HEADING_TOKENS or line.tokens[-1].text in ".!?,:":
            return False
        is_indented_under = (
            after.indent > line.block.indent and after.kind == "text" and not has_quantity(line.tokens)
        )
        return is_indented_under or not (_is_adjacent(line.block, after) and self._is_entry(line))

    def _is_entry(self, line: Passage) -> bool:
        """In a plain list of names the first is an entry; over figures a bare name is their title."""
        if has_quantity(line.tokens):
            return True
        rest = [token for token in line.tokens[1:] if not token.names and token.text != ":"]
        return bool(line.names) and (not self.has_figures or any(t.kind == "mark" or t.cues for t in rest))


def _is_adjacent(block: Block, other: Block | None) -> bool:
    """Whether the two are lines of one paragraph."""
    return other is not None and other.group == block.group and other.kind == block.kind


def _introduces(line: Passage, after: Block | None, follows_line: bool) -> bool:
    """Whether a list or table comes next, and the line is not just the last of a run of values."""
    if not after or after.kind not in ("item", "table"):
        return False
    return not (follows_line and (has_quantity(line.tokens) or line.names))
