"""Reading an answer into claims."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.directions import carry_directions
from grader_audit.grading.claims.document import Document, Passage, read_document
from grader_audit.grading.claims.framing import Framing
from grader_audit.grading.claims.grids import grid_claims
from grader_audit.grading.claims.prose import prose_claims, repeat_patterns
from grader_audit.grading.claims.scope import Scope
from grader_audit.grading.claims.wording import describe
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.frames import NO_FRAME, Frame, frame_of
from grader_audit.grading.mentions.tokens import Token, has_quantity
from grader_audit.grading.vocabulary import grammar

# Checks compare the claims of a passage with each other, so one endless sentence gives only its first.
MAX_PASSAGE_CLAIMS = 100
# A sentence of this many tokens is more than a note on units.
_LONG_NOTE = 20
_START = attrgetter("token.start")


@dataclass
class Reading:
    key: Key
    document: Document
    scope: Scope
    # In the order they stand in the answer.
    claims: list[Claim]
    # Where the writer takes something back.
    corrections: list[int]

    @cached_property
    def years(self) -> frozenset[str]:
        """Any four digits in a row, even inside a code or SQL: each may say which year is meant."""
        return frozenset(re.findall(r"(?=(\d{4}))", self.document.lower))

    @cached_property
    def is_elsewhen(self) -> Callable[[Passage], bool]:
        """Whether a passage is set in another period than the one asked; worked out once for each."""
        scope = self.scope
        return cache(lambda passage: bool(scope.period_flags(passage.tokens)))

    @cached_property
    def note(self) -> Frame:
        """What a note anywhere in the answer says of its units: "All figures in thousands"."""
        frame = NO_FRAME
        for passage in self.document.passages:
            if len(passage.tokens) < _LONG_NOTE and not has_quantity(passage.tokens):
                frame = frame.within(
                    frame_of(self.document.lower[passage.start : passage.end], is_label=False)
                )
        return frame

    def in_passage(self, passage: Passage) -> list[Claim]:
        first = bisect_left(self.claims, passage.start, key=_START)
        last = bisect_left(self.claims, passage.end, first, key=_START)
        return self.claims[first : min(last, first + MAX_PASSAGE_CLAIMS)]

    def beside(self, claim: Claim) -> list[Claim]:
        """The other claims of its sentence and of the sentence before."""
        passages = filter(None, (claim.passage, claim.passage.previous))
        return [other for passage in passages for other in self.in_passage(passage) if other is not claim]

    def after(self, passage: Passage) -> list[Token]:
        """The next sentence of its paragraph."""
        passages = self.document.passages
        at = bisect_right(passages, passage.start, key=attrgetter("start"))
        return next((p.tokens for p in passages[at : at + 1] if p.previous is passage), [])

    def revision(self, position: int) -> int:
        return bisect_left(self.corrections, position)


def read(answer: str, key: Key) -> Reading:
    document = read_document(answer, key)
    claims = [claim for passage in document.passages for claim in prose_claims(passage, key)]
    if len(key.key_columns) == 2:
        repeat_patterns(claims, key)
    for grid in document.grids:
        claims += grid_claims(grid, key)
    claims.sort(key=_START)
    reading = Reading(key, document, Scope(document, key), claims, _corrections(document))
    framing = Framing()
    for claim in claims:
        describe(claim, reading.scope, framing)
        claim.revision = reading.revision(claim.token.start)
    if any(column.mixed for column in key.columns):
        carry_directions(claims)
    return reading


def _corrections(document: Document) -> list[int]:
    return [
        token.start
        for passage in document.passages
        if "correction" in passage.cues
        for index, token in enumerate(passage.tokens)
        if "correction" in token.cues and _corrects(passage.tokens, index)
    ]


def _corrects(tokens: list[Token], index: int) -> bool:
    """One-word cues such as "actually" and "wait" correct only when they open a clause."""
    text = tokens[index].text
    if text in grammar.CORRECTS_AFTER_A_PAUSE:
        return _is_pause(tokens, index - 1, grammar.BEFORE_CORRECTION | {"actually", "better"})
    if " " in text or text in grammar.CORRECTS_ANYWHERE:
        return True
    return _is_pause(tokens, index - 1, grammar.BEFORE_CORRECTION) and (
        text in grammar.CORRECTS_AT_OPENING or _is_pause(tokens, index + 1, grammar.AFTER_CORRECTION)
    )


def _is_pause(tokens: list[Token], index: int, words: frozenset[str]) -> bool:
    """Whether the sentence has an edge, a mark or one of `words` at `index`."""
    return not 0 <= index < len(tokens) or tokens[index].kind == "mark" or tokens[index].text in words
