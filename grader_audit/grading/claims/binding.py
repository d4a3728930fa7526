"""Which row each figure of a sentence belongs to."""

from functools import cached_property

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.labels import REACH
from grader_audit.grading.claims.pairing import Pairing
from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import cues_of, has_quantity, has_text, text_at
from grader_audit.grading.vocabulary.grammar import (
    CONJUNCTIONS,
    FIGURE_OPENERS,
    INVERTING_VERBS,
    LABEL_ENDS,
    NAME_LINKS,
)

# In tokens: how far a name can stand from its figure, and a comparison from the name compared with.
_ATTACHED = 7
_NEAR = 6
# A lead-in shorter than this is a title, whose name covers what follows.
_SHORT_LEAD_IN = 8


class Binder:
    """Gives each figure of one passage its names in one key column, reading left to right.

    Names and figures are known by their places among the passage's tokens.
    """

    def __init__(self, passage: Passage, column: str, figures: list[int]) -> None:
        self.passage, self.tokens, self.column = passage, passage.tokens, column
        self.names = {i: name for i, t in enumerate(self.tokens) if t.names and (name := t.name_in(column))}
        self.figures = dict.fromkeys(figures)
        self.figure_clauses = {self.tokens[index].clause for index in figures}
        # The names that have a figure, and whether any came after its figure.
        self.taken: set[int] = set()
        self.has_trailing_name = False

    def bind(self, claims: list[Claim]) -> None:
        paired = (
            Pairing(self.passage, list(self.names), list(self.figures)).pairs() if len(self.names) > 1 else {}
        )
        current: list[int] = []
        for claim in claims:
            # A long list of names does not cover an endless run of figures, which would cost quadratic time.
            if len(current) > REACH and claim.index - current[-1] > REACH:
                current = []
            found = [paired[claim.index]] if claim.index in paired else self._names_of(claim, current)
            if claim.index in paired:
                claim.paired += (self.column,)
            if claim.index in self.figures:
                self.taken.update(found)
                current = found if claim.token.depth == 0 or not current else current
            if found:
                claim.names[self.column] = [self.names[place] for place in found]
                claim.name_token = claim.name_token or self.tokens[found[0]]
                self._note_subject(claim, found[0])
            elif self._inherited:
                claim.names[self.column] = self._inherited

    def _names_of(self, claim: Claim, current: list[int]) -> list[int]:
        """`current` holds the names of the figure before."""
        if not self.names:
            return []
        before, after = self._nearest(claim.index, -1), self._nearest(claim.index, 1)
        waiting = None if before in self.taken else before
        if (
            after is not None
            and self._prefers_later(claim, waiting)
            and self._is_attached(claim.index, after)
        ):
            self.has_trailing_name = True
            return self._run(after, 1)
        if waiting is not None:
            return self._run(waiting, -1)
        if after is None or (before is not None and current):
            return current
        if self._is_predicate(claim, after):
            return self._run(after, 1)
        clause = self.tokens[after].clause
        if (clause != claim.token.clause and clause in self.figure_clauses) or self._inherited:
            return current
        return self._run(after, 1) if self._is_fronted(claim, after) else []

    def _nearest(self, index: int, step: int) -> int | None:
        depth = self.tokens[index].depth
        for place in range(index + step, index + step * REACH, step):
            if place in self.names and (
                step > 0 or self.tokens[place].depth <= depth or not self._is_gloss(place)
            ):
                return place
        return None

    def _is_gloss(self, place: int) -> bool:
        """Whether a name in brackets only adds to one outside them."""
        return any(p in self.names and not self.tokens[p].depth for p in range(max(0, place - REACH), place))

    def _prefers_later(self, claim: Claim, waiting: int | None) -> bool:
        """Whether a name after the figure could be its own, given an earlier name that has no figure yet."""
        if claim.token.quantity and claim.token.quantity.dimension == "multiple":
            return False
        if waiting is None:
            return True
        # "APAC led, with $5M over EMEA".
        opener = text_at(self.tokens, claim.index - 1)
        is_subject = (opener in FIGURE_OPENERS or opener == "(") and claim.index - waiting <= _ATTACHED
        return self.tokens[waiting].clause != claim.token.clause and (
            self.has_trailing_name or not is_subject
        )

    def _is_attached(self, index: int, place: int) -> bool:
        """Whether the name after a figure is that figure's: "5 calls", "$5M in EMEA", "5 (EMEA)"."""
        figure, name, between = self.tokens[index], self.tokens[place], self.tokens[index + 1 : place]
        outer = [t for t in between if t.depth <= figure.depth and not (t.quantity and t.quantity.bracketed)]
        if (
            has_quantity(outer)
            or has_text(outer[1:], (":",))
            or any(t.clause != figure.clause for t in outer)
        ):
            return False
        # In "40: A (25), B (15)" the 40 is their total.
        if has_text(outer[:1], (":",)) and has_quantity(self.tokens[place + 1 : place + 3]):
            return False
        if name.depth > figure.depth:
            return between[-1].text == "(" and name.clause not in self.figure_clauses
        if name.clause != figure.clause or "versus" in cues_of(outer):
            return False
        is_label = text_at(self.tokens, place + 1) in LABEL_ENDS and has_quantity(
            self.tokens[place + 2 : place + 3]
        )
        return len(outer) <= _ATTACHED and not is_label

    def _is_predicate(self, claim: Claim, place: int) -> bool:
        """ "The slowest, at 5 days, is Acme"."""
        words = [t for t in self.tokens[claim.index + 1 : place] if t.text not in ("the", "in")]
        is_inverted = len(words) > 1 and words[-2].text == "," and words[-1].text in INVERTING_VERBS
        return (
            is_inverted and not has_quantity(words) and self.tokens[place].clause not in self.figure_clauses
        )

    def _is_fronted(self, claim: Claim, place: int) -> bool:
        """ "At $5M, EMEA led"."""
        opens = self.tokens[0].text in FIGURE_OPENERS and claim.index <= 3
        return opens and place - claim.index <= _NEAR and "total" not in cues_of(claim.lead + claim.tail)

    def _run(self, place: int, step: int) -> list[int]:
        """The names coordinated with the one at `place`: "A, B and C"."""
        run, position, has_link = [place], place + step, False
        while True:
            if position in self.names:
                is_likewise = (
                    position
                    and self.tokens[position - 1].cues == {"each"}
                    and " " in self.tokens[position - 1].text
                )
                if (
                    not has_link
                    or is_likewise
                    or position in self.taken
                    or (step > 0 and self._awaits_figure(position))
                ):
                    break
                run.append(position)
            elif text_at(self.tokens, position) not in NAME_LINKS:
                break
            has_link = position not in self.names
            position += step
        run.sort()
        is_list = (
            has_text(self.tokens[run[0] : run[-1]], CONJUNCTIONS) or text_at(self.tokens, run[-1] + 1) == ":"
        )
        return run if is_list or "each" in self.passage.cues else [place]

    def _awaits_figure(self, place: int) -> bool:
        return self.tokens[place].clause in self.figure_clauses or text_at(self.tokens, place + 1) in (
            "with",
            "(",
            ":",
        )

    def _note_subject(self, claim: Claim, place: int) -> None:
        """In "A beat B by 5" the nearest name is B, but the figure is said of A."""
        first = next(iter(self.names))
        if first < place and first not in self.taken:
            cues = cues_of(self.tokens[max(first, place - _NEAR) : place])
            if cues & {"better", "worse", "versus", "more", "less"}:
                claim.subject = {self.column: [self.names[first]]}

    @cached_property
    def _inherited(self) -> list[Name]:
        """The name that a passage without one takes from the sentence before, its list item, or a heading."""
        sources = [outer.names for outer in _titles(self.passage)]
        if _continues(self.passage):
            sources.insert(0, self.passage.antecedents)
        names = next((source[self.column] for source in sources if self.column in source), [])
        return names if len(names) == 1 else []


def _titles(passage: Passage) -> list[Passage]:
    titles = [
        p for p in passage.above if p.is_heading or p.block.kind == "item" or len(p.tokens) < _SHORT_LEAD_IN
    ]
    if not titles or passage.block.kind != "text":
        return titles
    # A title covers the next paragraph, unless a list has come between.
    follows_list = bool(passage.before and passage.before.block.kind == "item" and passage.listing is None)
    last_covered = max(title.block.group for title in titles) + (not follows_list)
    return titles if passage.block.group <= last_covered else []


def _continues(passage: Passage) -> bool:
    """Whether it goes on about the subject of the sentence before: "EMEA led. It sold 5"."""
    previous = passage.previous
    if not previous:
        return False
    if passage.block.kind == "item" or "pronoun" in passage.tokens[0].cues:
        return True
    is_settled = previous.cues & {"none", "null", "not"} or has_quantity(previous.tokens)
    return not is_settled and "total" not in passage.cues
