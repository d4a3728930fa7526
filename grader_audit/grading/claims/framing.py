"""Finding the scale, unit and currency that a figure takes from its label, sentence and headings."""

from collections.abc import Sequence

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.mentions.frames import NO_FRAME, Frame, frame_of
from grader_audit.grading.mentions.tokens import Token, is_scale_note, text_at
from grader_audit.grading.vocabulary.grammar import LABEL_ENDS
from grader_audit.grading.vocabulary.measures import Measure

# In tokens: the most of a label, of a passage, and of a remark such as "(in thousands)" that is read.
_LABEL_REACH = 6
_PASSAGE_REACH = 60
_REMARK_REACH = 4
# How far the last of a run of figures can stand from the first.
_RUN_REACH = 14


class Framing:
    """Frames the figures of one answer, reading each heading once."""

    def __init__(self) -> None:
        self._stated: dict[Passage, Frame] = {}
        self._last_share: Claim | None = None

    def apply(self, claim: Claim, after: list[Token]) -> None:
        frame = _frame(_label(claim), is_label=True)
        claim.frame_is_own = frame.measure is not None
        end = claim.index + 1 + _REMARK_REACH
        remark = after or claim.passage.tokens[claim.index + 1 : end]
        if remark and (remark[0].text in ("(", "in") or [t.text for t in remark[:2]] == [",", "in"]):
            frame = frame.within(Frame(_frame(remark[:_REMARK_REACH], is_label=False).power))
        for outer in claim.passage.above if claim.in_grid else (claim.passage, *claim.passage.above):
            if outer not in self._stated:
                self._stated[outer] = _stated_frame(outer)
            frame = frame.within(self._stated[outer])
        carried = self._carried(claim)
        is_stated = carried is NO_FRAME or (frame.measure and not _unit_of_run(claim))
        claim.frame = frame if is_stated else carried

    def _carried(self, claim: Claim) -> Frame:
        """In "A is 12 bps and B 9", the 9 is in basis points too."""
        quantity, last = claim.token.quantity, self._last_share
        if quantity and quantity.measure:
            self._last_share = claim if quantity.dimension == "share" and not quantity.vague else last
        elif quantity and (measure := _unit_of_run(claim)):
            return Frame(measure=measure)
        elif (
            claim.names
            and last
            and last.names
            and last.passage.block is claim.passage.block
            and text_at(claim.passage.tokens, claim.index + 1) != "of"
            and not claim.in_grid
        ):
            return Frame(measure=last.token.quantity.measure if last.token.quantity else None)
        return NO_FRAME


def _unit_of_run(claim: Claim) -> Measure | None:
    """The unit that ends a run of bare figures: "40, 35 and 25 percent"."""
    for token in claim.passage.tokens[claim.index + 1 : claim.index + _RUN_REACH]:
        if token.quantity and token.quantity.measure:
            return (
                token.quantity.measure if token.quantity.dimension != "money" and " " in token.text else None
            )
        if token.kind != "quantity" and token.text not in (",", "and", "/"):
            break
    return None


def _label(claim: Claim) -> list[Token]:
    lead = claim.lead
    if not claim.in_grid:
        lead = lead[-_LABEL_REACH:] if lead and lead[-1].text in LABEL_ENDS else []
    return [token for token in lead if not token.names]


def _stated_frame(passage: Passage) -> Frame:
    """What a heading states, or a sentence before its first figure."""
    words = label = [token for token in passage.tokens[:_PASSAGE_REACH] if not token.names]
    if not passage.is_heading:
        # "$000s" is a scale, not a figure.
        is_figure = [token.kind == "quantity" and not is_scale_note(token) for token in words]
        words = words[: [*is_figure, True].index(True)]
        texts = [token.text for token in words]
        label = words[: texts.index(":")] if ":" in texts else []
    frame = _frame(words, is_label=False)
    if frame.measure or not label:
        return frame
    # "Minutes to resolve:" states a unit of time just by naming it.
    named = _frame([token for token in label if not token.quantity], is_label=True)
    return (
        named
        if named.measure and (named.measure.dimension == "time" or "%" in (label[0].text, label[-1].text))
        else frame
    )


def _frame(tokens: Sequence[Token], *, is_label: bool) -> Frame:
    if not tokens:
        return NO_FRAME
    parts, end = [], tokens[0].start
    for token in tokens:
        parts.append(token.text if token.start == end else " " + token.text)
        end = token.end
    return frame_of("".join(parts), is_label=is_label)
