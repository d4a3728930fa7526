"""Reading an answer into claims."""

from bisect import bisect_left
from dataclasses import dataclass

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Document, Passage, read_document
from grader_audit.grading.claims.grids import grid_claims
from grader_audit.grading.claims.prose import prose_claims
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

    def revision(self, position: int) -> int:
        return bisect_left(self.corrections, position)


def read(answer: str, key: Key) -> Reading:
    document = read_document(answer, key)
    scope = Scope(document, key)
    claims = [claim for passage in document.passages for claim in prose_claims(passage, key)]
    claims += [claim for grid in document.grids for claim in grid_claims(grid, key)]
    claims.sort(key=lambda claim: claim.token.start)
    corrections = [t.start for p in document.passages if "correction" in p.cues for t in p.tokens if _corrects(t, p)]
    reading = Reading(key, document, scope, claims, _note(document), corrections)
    for passage in document.passages:
        scope.inherited(passage)
    for claim in claims:
        scope.describe(claim, bisect_left(claim.passage.tokens, claim.token.start, key=lambda token: token.start))
        claim.revision = reading.revision(claim.token.start)
    return reading


def _corrects(token: Token, passage: Passage) -> bool:
    """One-word cues such as "actually" and "wait" correct only when they open a clause."""
    if "correction" not in token.cues:
        return False
    if " " in token.text or token.text in ("correction", "corrected", "oops"):
        return True
    index = passage.tokens.index(token)
    following = passage.tokens[index + 1 : index + 2]
    opens = index == 0 or passage.tokens[index - 1].kind == "mark" or passage.tokens[index - 1].text in ("no", "but", "oh", "it's")
    return opens and (token.text == "actually" or not following or following[0].kind == "mark" or following[0].text in ("no", "that's", "i"))


def _note(document: Document) -> Frame:
    frame = NO_FRAME
    for passage in document.passages:
        if len(passage.tokens) < 20 and not any(token.kind == "quantity" for token in passage.tokens):
            frame = frame.within(frame_of(document.lower[passage.start : passage.end], is_label=False))
    return frame
