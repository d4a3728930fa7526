"""The clause that a figure stands in, and the other figures that it has at hand."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product, takewhile

from grader_audit.grading.beside.amount import Amount, change, gap, quotient, total
from grader_audit.grading.beside.drawn.page import Page
from grader_audit.grading.beside.number import MAX_NEAR, MAX_TOKENS, Number
from grader_audit.grading.beside.stretches import lead_in, own_clause, words_of
from grader_audit.grading.beside.subjects import is_drawn
from grader_audit.grading.checks.wording import EXTREMES, is_bracketed, names_in, quantity_of, says
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single

_GENERAL = stems(f"{single.WORKING_WORDS} {beside.OF_ARITHMETIC}")
# A word with one of these cues stands for a figure, which must have been given.
_NAMING = EXTREMES | {"benchmark", "average", "median", "next", "to_date", "rest", "rate"}
# A clause with one of these is about what is not so, or about figures of its own.
_UNBOUND = frozenset(("condition", "apart", "hedge", "not", "offer"))
_OF_ITS_OWN = beside.OF_SEVERAL | single.ADJUSTED | {"what"}
_POINTING = single.CONSEQUENCE | {"that"}
_CLAUSE_ENDS = single.PARTING | {",", "so", ":", ")"}
# The most tokens read after a figure, and the most levels in a table that a sentence can lean on.
_REACH, _SMALL_TABLE = 20, 4


class Clause:
    def __init__(self, number: Number, page: Page) -> None:
        self.number, self.claim, self.page = number, number.claim, page
        own = [n for n in page.levels if n.passage is number.passage]
        # The levels of its sentence, on either side of the figure.
        self.before = [n for n in own if n.start < number.start][-MAX_NEAR:]
        self.after = [n for n in own if n.start > number.start][:MAX_NEAR]

    @cached_property
    def at_hand(self) -> list[Number]:
        """The headline, and the levels of the sentence or small table before and of its own, in order."""
        passage = self.number.passage
        earlier = [n for n in self.page.levels if n.start < passage.start]
        last = [n for n in earlier if n.passage is passage.before]
        if earlier and earlier[-1].claim.in_grid and not passage.previous:
            table = [n for n in earlier if n.passage.block is earlier[-1].passage.block]
            last = table if len(table) <= _SMALL_TABLE else []
        found = dict.fromkeys((*self.page.headline, *last[-MAX_NEAR:], *self.before))
        return [n for n in found if n.start < self.number.start]

    @cached_property
    def subject(self) -> list[Token]:
        """Its words before the figure."""
        token = self.claim.token
        words = lead_in(self.before[-1] if self.before else None, token, self.number.passage)
        words = [t for t in words if t.depth <= token.depth]
        clause = own_clause(words)
        # With no figure before it, "which" stands for the words before it.
        is_relative = says(clause[:1], ("which",)) and not self.before
        return [t for t in (words if is_relative else clause) if not t.quantity]

    @cached_property
    def following(self) -> list[Token]:
        return words_of(self.number.passage, self.number.end, self.number.passage.end)[:_REACH]

    @cached_property
    def rest(self) -> list[Token]:
        """Its words after the figure."""
        words = [] if is_bracketed(self.claim.token) else self.following
        return list(takewhile(lambda token: token.text not in _CLAUSE_ENDS, words))

    @property
    def is_concluded(self) -> bool:
        """Whether it opens by pointing to the figures before it: "so", "which", "that is"."""
        return says(self.subject[:2], _POINTING)

    @property
    def is_drawn(self) -> bool:
        """Whether it says that it follows from what came before, if only by a bracket or a comma."""
        return is_bracketed(self.claim.token) or is_drawn(self.subject)

    def names_more(self, words: Sequence[Token], *, any_noun: bool = False) -> bool:
        """Whether the words name what neither the question nor the sentences of the figures at hand do."""
        if cues_of(words) & _UNBOUND or says(words, _OF_ITS_OWN):
            return True
        reading, own = self.page.reading, set(words)
        known = [token for token in self._context if token not in own]
        things = [
            t for t in nouns(words) if not (any_noun and reading.document.text(t.start, t.end).islower())
        ]
        return bool(
            reading.scope.novel(things) - stems_of(known) - _GENERAL
            or cues_of(words) & _NAMING - cues_of(known)
            or names_in(words) - names_in(known)
            or any(_is_another_time(token, known) for token in words)
        )

    @cached_property
    def _context(self) -> list[Token]:
        passages = dict.fromkeys(n.passage for n in self.at_hand)
        labels = [token for n in self.at_hand if n.claim.in_grid for token in n.claim.lead]
        question = self.page.reading.key.question[:MAX_TOKENS]
        return [*(token for passage in passages for token in passage.tokens[:MAX_TOKENS]), *labels, *question]

    def is_explained(self) -> bool:
        """Whether one step of arithmetic gives the figure, on one near it and any other."""
        number = self.number
        others = [n for n in self.page.numbers if n is not number]
        near = [*self.at_hand, *[n for n in others if n.passage is number.passage][:MAX_NEAR]]
        size, slack, dimension = number.amount
        # A figure of few digits is some pair's result by chance.
        is_precise = quantity_of(self.claim).digits > (2 if dimension == "share" else 1)
        pairs = (*product(near, near), *product(near if is_precise else self.before[-1:], others))
        made = (r for a, b in pairs if a is not b for r in (*_steps(a, b, number), *_steps(b, a, number)))
        return any(abs(r.size - size) <= slack + min(r.slack, slack) for r in made)


def _is_another_time(token: Token, known: list[Token]) -> bool:
    if token.period:
        return not any(other.period and other.period.same(token.period) for other in known)
    return "earlier" in token.cues and not says(known, (token.text,))


def _steps(first: Number, second: Number, result: Number) -> Iterator[Amount]:
    a, b, dimension = first.amount, second.amount, result.amount.dimension
    if a.dimension == b.dimension == dimension:
        yield from (gap(a, b), total(a, b))
    if quantity_of(result.claim).dimension == "points":
        return
    if a.dimension == b.dimension and dimension == "share":
        yield change(a, b)
        # One level is no share of another, where the wording makes the figure a change.
        if first.is_distance or not result.is_distance:
            yield from (quotient(a, b), quotient(a, total(a, b)))
    elif (
        a.dimension == b.dimension
        if dimension == "multiple"
        else (a.dimension, b.dimension) == (dimension, None)
    ):
        yield quotient(a, b)
