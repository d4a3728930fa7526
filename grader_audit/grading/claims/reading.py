"""Reading an answer into claims."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import groupby

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Document, Passage, read_document
from grader_audit.grading.claims.grids import grid_claims
from grader_audit.grading.claims.prose import prose_claims, repeat_pattern
from grader_audit.grading.claims.scope import Scope
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.frames import NO_FRAME, Frame, frame_of
from grader_audit.grading.mentions.tokens import Token


@dataclass(slots=True)
class Reading:
    key: Key
    document: Document
    scope: Scope
    # In the order they stand in the answer.
    claims: list[Claim]
    # What a note anywhere in the answer says of its units: "All figures in thousands".
    note: Frame
    corrections: list[int]

    def in_passage(self, passage: Passage) -> list[Claim]:
        first, last = (
            bisect_left(self.claims, at, key=lambda claim: claim.token.start)
            for at in (passage.start, passage.end)
        )
        return self.claims[first : min(last, first + 100)]

    def beside(self, claim: Claim) -> list[Claim]:
        """The other claims of its sentence and of the sentence before."""
        passages = (claim.passage, claim.passage.previous)
        return [
            other
            for passage in passages
            if passage
            for other in self.in_passage(passage)
            if other is not claim
        ]

    def revision(self, position: int) -> int:
        return bisect_left(self.corrections, position)


def read(answer: str, key: Key) -> Reading:
    document = read_document(answer, key)
    scope = Scope(document, key)
    claims = [claim for passage in document.passages for claim in prose_claims(passage, key)]
    if len(key.key_columns) == 2:
        for _, run in groupby(
            (
                c
                for c in claims
                if c.token.kind == "quantity"
                and not (
                    c.token.text.isalpha() and c.tail[:1] and key.row_nouns.intersection(c.tail[0].stems)
                )
            ),
            lambda claim: claim.passage.block.group,
        ):
            repeat_pattern(list(run), key)
    claims += [claim for grid in document.grids for claim in grid_claims(grid, key)]
    claims.sort(key=lambda claim: claim.token.start)
    corrections = [
        t.start for p in document.passages if "correction" in p.cues for t in p.tokens if _corrects(t, p)
    ]
    reading = Reading(key, document, scope, claims, _note(document), corrections)
    for passage in document.passages:
        scope.inherited(passage)
    for claim in claims:
        scope.describe(
            claim, bisect_left(claim.passage.tokens, claim.token.start, key=lambda token: token.start)
        )
        claim.revision = reading.revision(claim.token.start)
    return reading


def _corrects(token: Token, passage: Passage) -> bool:
    """One-word cues such as "actually" and "wait" correct only when they open a clause."""
    if "correction" not in token.cues:
        return False
    if " " in token.text or token.text == "oops":
        return True
    index = passage.tokens.index(token)
    following = passage.tokens[index + 1 : index + 2]
    opens = (
        index == 0
        or passage.tokens[index - 1].kind == "mark"
        or passage.tokens[index - 1].text in ("no", "but", "oh", "it's")
    )
    return opens and (
        token.text == "actually"
        or not following
        or following[0].kind == "mark"
        or following[0].text in ("no", "that's", "i")
        or token.text == "corrected"
    )


def _note(document: Document) -> Frame:
    frame = NO_FRAME
    for passage in document.passages:
        if len(passage.tokens) < 20 and not any(token.kind == "quantity" for token in passage.tokens):
            frame = frame.within(frame_of(document.lower[passage.start : passage.end], is_label=False))
    return frame
