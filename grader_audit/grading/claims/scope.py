"""What the words around a figure do to it: negate it, set it aside, move it to another period, give it a sign."""

from collections.abc import Sequence
from itertools import pairwise

from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.timing import Timing, periods_in
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.frames import NO_FRAME, Frame, frame_of
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import (
    DESCRIPTOR_WORDS,
    PREPOSITIONS,
    SIDES_OF_BUDGET,
    TIME_PREPOSITIONS,
    WRONG_WORDS,
)

# Cues that cover the rest of their sentence and what stands under them, and cues that cover one label.
_WIDE: dict[Cue, Flag] = {
    "aside": "aside",
    "condition": "condition",
    "earlier": "earlier",
    "offer": "offer",
    "apart": "apart",
    "to_date": "earlier",
}
_NARROW: dict[Cue, Flag] = {
    **_WIDE,
    "benchmark": "benchmark",
    "scanned": "scanned",
    "average": "statistic",
    "median": "statistic",
    "rate": "statistic",
    "running": "statistic",
    "qualifier": "qualified",
}
# A question that has one of these cues makes it the topic, in any of its wordings.
_SHARED: frozenset[Cue] = frozenset(("average", "median", "rate", "running", "apart"))
_OPERATORS = frozenset("+-×/÷x")
_SOFTENERS = frozenset(
    (
        "just",
        "only",
        "nearly",
        "almost",
        "some",
        "another",
        "≈",
        "a",
        "an",
        "the",
        "about",
        "around",
        "roughly",
        "approximately",
        "~",
        "exactly",
    )
)


class Scope:
    """Works out the flags of one answer's claims and of its plain statements."""

    def __init__(self, document: Document, key: Key) -> None:
        self.document, self.key = document, key
        self.timing = Timing(document, key)
        self.known = key.topic | PLAIN_STEMS | key.unit_words
        self._inherited: dict[Passage, frozenset[Flag]] = {}
        self.gap_words = stems("gap difference spread margin apart separate lead")
        lengths = {period.length for names in key.period_names.values() for period in names}
        self._step = {1: "month", 3: "quarter", 12: "year"}.get(min(lengths, default=0))
        self._frames: dict[Passage, Frame] = {}
        self._echoes = {
            t.quantity.size: i for i, t in enumerate(key.question) if t.quantity and t.kind != "period"
        }

    def unasked(self, tokens: Sequence[Token], table: dict[Cue, Flag] = _NARROW) -> set[Flag]:
        """The flags raised by cue words that the question does not use itself."""
        flags: set[Flag] = set()
        for token in tokens:
            for cue in token.cues:
                if cue in table and not self.is_asked(token, cue):
                    flags.add(table[cue])
        return flags

    def is_asked(self, token: Token, cue: Cue) -> bool:
        if cue in _SHARED and cue in self.key.cues or cue == "rate" and "average" in self.key.cues:
            return True
        if (
            cue == "earlier"
            and self._step
            and self._step in token.text
            and token.text.split()[0] in ("last", "previous", "prior", self._step)
        ):
            # In a key that runs month by month, "the previous month" is one of its rows.
            return True
        if cue == "to_date":
            return (
                cue in self.key.cues
                or not self.timing.is_stated
                or all(p.length == 12 for p in self.timing.asked)
            )
        return self.key.topic.issuperset(token.stems) if token.stems else cue in self.key.cues

    def novel(self, tokens: Sequence[Token]) -> frozenset[str]:
        return frozenset(
            s
            for t in tokens
            if not t.cues and not t.names
            for s in t.stems
            if s not in self.known and not s.startswith(self.key.beginnings)
        )

    def period_flags(self, tokens: Sequence[Token]) -> set[Flag] | None:
        """None where `tokens` name no period."""
        relations = {
            self.timing.relation(period)
            for token, period in periods_in(tokens)
            if not token.names and not _is_compared(token, tokens)
        } - {None}
        if not relations:
            return None
        if "asked" in relations:
            return {"part_period"} if self.timing.is_one_end(tokens) else set()
        return {"other_period" if "other" in relations else "part_period"}

    def inherited(self, passage: Passage) -> frozenset[Flag]:
        """The flags that a passage takes from its headings and from how its paragraph opened."""
        if passage not in self._inherited:
            flags: set[Flag] = set()
            for outer in passage.above:
                if outer.is_heading or outer.block.kind == "item":
                    # "Top five, excluding test accounts:" describes the result; "Excluded:" heads an aside.
                    flags |= self.unasked(_first_clause(outer), _WIDE) - {"offer"}
                    flags |= self.period_flags(outer.tokens) or set()
                    if len(outer.tokens) < 8 and "versus" in outer.tokens[0].cues:
                        flags.add("versus")
            if before := passage.previous:
                opening = _first_clause(before)
                flags |= self._inherited.get(before, frozenset()) | (
                    self.unasked(opening, _WIDE) & {"aside", "earlier"}
                )
                flags |= self.period_flags(opening) or set()
            self._inherited[passage] = frozenset(flags)
        return self._inherited[passage]

    def statement_flags(self, passage: Passage, own: Sequence[Token], before: Sequence[Token]) -> set[Flag]:
        """The flags of the words `own`, which the words `before` precede in their sentence."""
        flags = self.unasked(own) | self.unasked(before, _WIDE) | self.inherited(passage)
        if self.key.key_columns:
            flags.discard("qualified")
        periods = self.period_flags(own)
        if periods and "other_period" in periods and self.timing.is_stated:
            flags.add("near_period")
        if periods is None:
            periods = self.period_flags(before)
        if periods is not None:
            flags = flags - {"other_period", "part_period"} | periods
        if passage.tokens and passage.tokens[-1].text == "?":
            flags.add("offer")
        return flags

    def describe(self, claim: Claim, index: int) -> None:
        """Fill in everything about a claim that follows from its wording. `index` is its place in its passage."""
        tokens, token = claim.passage.tokens, claim.token
        label = claim.lead + claim.tail
        before = tokens[max(0, index - 60) : index]
        after = tokens[index + 1 : index + 8]
        claim.cues = cues_of(label)
        claim.stems = frozenset(stem for t in label for stem in t.stems)
        claim.core_lead = _core_lead(claim)
        claim.novel = self.novel(claim.core_lead + _before_remark(claim.tail))
        claim.flags = flags = self.statement_flags(
            claim.passage, label + [t for t in after[:3] if "earlier" in t.cues], before
        )
        clause = [t for t in claim.lead if t.clause == token.clause]
        if _is_negated(clause, claim.tail, self.known - self.key.topic if token.kind == "quantity" else None):
            flags.add("negated")
        if self._is_the_other_thing(claim):
            flags.add("contrast")
        if _is_another_place(label, self.key):
            flags.add("aside")
        if "retracted" in cues_of(clause + claim.tail[:4]) or _is_called_wrong(claim.tail):
            flags.add("retracted")
        if any("versus" in t.cues and not self._is_in_question(t, tokens) for t in clause) or (
            token.depth and "versus" in cues_of(claim.lead[-12:])
        ):
            flags.add("versus")
        if (
            not self.key.key_columns
            and clause
            and clause[0].cues & {"better", "worse"}
            and "join" in clause[0].cues
        ):
            flags.add("versus")
        if token.depth:
            flags.add("bracket")
        if token.period and (
            _is_range_end(before, after) or before and before[-1].text in ("ended", "ending", "as of")
        ):
            flags.add("base")
        if token.quantity:
            self._describe_quantity(claim, before, after)

    def _is_the_other_thing(self, claim: Claim) -> bool:
        """Whether it is labelled "gross" where the question says "net"."""
        words = {
            word for token in claim.core_lead + claim.tail if not token.names for word in token.text.split()
        }
        return any(words & other and not words & own for own, other in self.key.contrasts)

    def _is_in_question(self, token: Token, tokens: list[Token]) -> bool:
        """Whether the word and the next one repeat the question: "claims against Acme"."""
        following = next((t.text for t in tokens[:200] if t.start >= token.end), "")
        return any(
            one.text == token.text and other.text == following for one, other in pairwise(self.key.question)
        )

    def _describe_quantity(self, claim: Claim, before: list[Token], after: list[Token]) -> None:
        flags, token = claim.flags, claim.token
        words = [t for t in before[-4:] if t.text not in _SOFTENERS]
        last = words[-1] if words else token
        claim.last = words[-1] if words else None
        claim.approximate = "about" in cues_of(before[-2:]) or any(
            t.text in ("rounded", "or so", "ish") for t in after[:2]
        )
        if (
            last is not token
            and last.cues & {"over", "under"}
            and not (
                len(words) > 1
                and (
                    words[-2].text in ("spread", "split", "averaged")
                    or last.text == "over"
                    and words[-2].kind == "quantity"
                )
            )
        ):
            claim.bound = 1 if "over" in last.cues else -1
            flags.add("bound")
        if last is not token and (
            "base" in last.cues
            or last.text in ("of", "from", "/", "over")
            and _follows_figure(before)
            and (last.text != "over" or not token.quantity or not token.quantity.measure)
            or last.text == "of"
            and last is before[0]
        ):
            flags.add("base")
        if (
            last.text == "from"
            and any(t.text in ("to", "→") for t in after)
            or after[:1]
            and after[0].text == "→"
        ):
            flags.add("versus")
        if (
            last.text in DESCRIPTOR_WORDS
            or (_is_attributive(token) and not cues_of(after[:2]) & {"gap", "up", "down", "better"})
            or _is_pronoun(token, before, after)
        ):
            flags.add("descriptor")
        if token.kind == "period" and not any(column.unit.is_period for column in self.key.columns):
            flags.add("year")
            if (
                last.text in TIME_PREPOSITIONS
                and "total" not in cues_of(before[-3:])
                or token.period in self.timing.asked
                and last.text not in (":", "was", "were", "is")
            ):
                flags.add("descriptor")
        if _is_operand(
            before, claim.passage.tokens[len(before) :][1:] if len(claim.passage.tokens) < 60 else after
        ):
            flags.add("operand")
        if self._is_echo(token, last, after):
            flags.add("echo")
        _find_direction(claim, last)
        claim.side = _side_of_budget(
            [
                *claim.tail[:3],
                *before[::-1],
                *claim.lead[::-1],
                *(t for p in claim.passage.above[:1] for t in p.tokens[:3]),
            ],
            last if claim.bound else None,
        )
        if (
            claim.side
            and not claim.direction
            and self.key.columns
            and any(column.signed for column in self.key.columns)
        ):
            claim.direction = Token(
                "word", "", token.start, token.start, cues=frozenset(["up" if claim.side > 0 else "down"])
            )
        is_topic = (
            claim.direction and claim.direction.stems and self.key.topic.issuperset(claim.direction.stems)
        )
        if (claim.direction_is_close and not is_topic) or "gap" in claim.cues:
            flags.add("change")
        claim.frame = self._frame(claim, after)

    def _is_echo(self, token: Token, last: Token, after: list[Token]) -> bool:
        """Whether the figure is the question's own, with the same word beside it."""
        place = self._echoes.get(token.quantity.size) if token.quantity and token.kind == "quantity" else None
        if place is None:
            return False
        question = self.key.question
        asked_before = [t for t in question[max(0, place - 2) : place] if t.text not in _SOFTENERS][-1:]
        same_before = last is not token and any(
            t.text == last.text or t.cues & last.cues & {"over", "under"} for t in asked_before
        )
        same_after = bool(after) and any(
            t.stems and t.stems == after[0].stems for t in question[place + 1 : place + 2]
        )
        asked_unit = question[place].quantity
        has_unit = bool(
            asked_unit
            and asked_unit.measure
            and token.quantity
            and asked_unit.measure == token.quantity.measure
        )
        return same_before and (bool(last.stems or last.cues) or same_after or has_unit)

    def _frame(self, claim: Claim, after: list[Token]) -> Frame:
        words = (
            claim.lead
            if claim.in_grid
            else claim.lead[-6:]
            if claim.lead and claim.lead[-1].text in (":", "=")
            else []
        )
        frame = frame_of(_written([t for t in words if not t.names]), is_label=True) if words else NO_FRAME
        claim.frame_is_own = frame.measure is not None
        if after and after[0].text in ("(", "in"):
            frame = frame.within(Frame(frame_of(_written(after[:4]), is_label=False).power))
        outers = [claim.passage] if not claim.in_grid else []
        for outer in (*outers, *claim.passage.above):
            frame = frame.within(self._frame_in(outer))
        return frame

    def _frame_in(self, passage: Passage) -> Frame:
        """The frame that a passage states before its first figure."""
        if passage not in self._frames:
            words = [t for t in passage.tokens[:60] if not t.names]
            stop = next(
                (i for i, t in enumerate(words) if t.kind == "quantity" and not passage.is_heading),
                len(words),
            )
            frame = frame_of(_written(words[:stop]), is_label=False)
            colon = (
                len(words)
                if passage.is_heading
                else next((i for i, t in enumerate(words[:stop]) if t.text == ":"), 0)
            )
            label = frame_of(_written([t for t in words[:colon] if not t.quantity]), is_label=True)
            is_timed = not frame.measure and label.measure and label.measure.dimension == "time"
            self._frames[passage] = label if is_timed else frame
        return self._frames[passage]


def _written(tokens: Sequence[Token]) -> str:
    parts = [
        (" " if index and token.start != tokens[index - 1].end else "") + token.text
        for index, token in enumerate(tokens)
    ]
    return "".join(parts)


def _first_clause(passage: Passage) -> list[Token]:
    return [token for token in passage.tokens[:12] if token.clause == passage.tokens[0].clause]


def _is_compared(period: Token, tokens: Sequence[Token]) -> bool:
    """Whether the period is only what the sentence compares with: "Compared with Q1, revenue was..."."""
    index = tokens.index(period)
    return (
        index > 0
        and "versus" in tokens[index - 1].cues
        and any(t.text == "," for t in tokens[index + 1 : index + 2])
    )


def _is_negated(clause: list[Token], tail: list[Token], harmless: frozenset[str] | None) -> bool:
    for token in reversed(clause[-6:]):
        if "not" in token.cues:
            return not any(t.text == "until" for t in clause)
        if token.text in (":", "=", "is", "was", "are", "were") or not (harmless or frozenset()).issuperset(
            token.stems
        ):
            break
    return False


def _is_another_place(label: list[Token], key: Key) -> bool:
    """Whether a one-row answer speaks of "the next biggest" or "the second-largest"."""
    return not key.key_columns and any(
        ("next" in one.cues or (one.rank or 0) > 1)
        and bool(other.cues & {"high", "low", "best", "worst"})
        and not any(t.rank for t in key.question)
        for one, other in pairwise(token for token in label if token.text != "-")
    )


def _is_called_wrong(tail: list[Token]) -> bool:
    """ "20 is wrong", "the 20 was a double count"."""
    for index, token in enumerate(tail[:6]):
        if token.text in ("is", "was", "isn't", "wasn't"):
            words = [t.text for t in tail[index : index + 4]]
            return any(word in WRONG_WORDS for word in words) or (
                ("not" in words or token.text.endswith("n't"))
                and any(w in ("right", "correct", "accurate") for w in words)
            )
    return False


def _follows_figure(before: list[Token]) -> bool:
    return any(token.kind == "quantity" and token.clause == before[-1].clause for token in before[-7:])


def _is_attributive(token: Token) -> bool:
    """ "a 30-day window"."""
    return token.text[0].isdigit() and "-" in token.text and token.text[-1].isalpha()


def _is_operand(before: list[Token], after: Sequence[Token]) -> bool:
    if len(before) > 1 and before[-1].text == "by" and before[-2].text.startswith(("multipl", "divid")):
        return True
    left = next((t for t in reversed(before) if t.text not in "(["), None)
    right = next(
        (t for t in after[:4] if t.kind == "mark" and t.text not in ")]" or t.kind == "quantity"), None
    )
    if not any(token.text in ("=", "≈") for token in (*before, *after)):
        return bool(left and left.text == "÷" or right and right.text == "÷")
    is_signed = bool(right and right.quantity and right.quantity.sign and right is after[0])
    is_left = bool(
        left
        and left.text in _OPERATORS
        and len(before) > 1
        and (left.text != "-" or any(t.kind == "quantity" for t in before[-4:]))
    )
    return (
        is_left
        or is_signed
        or bool(
            right
            and right.text in _OPERATORS
            and (right.text != "-" or any(t.kind == "quantity" for t in after[:4]))
        )
    )


def _find_direction(claim: Claim, last: Token) -> None:
    if claim.in_grid and {"up", "down"} <= cues_of(claim.lead):
        # A header such as "Gain / (loss)" leaves the sign to the cell.
        return
    for index, token in enumerate(claim.tail[:3]):
        is_preposition = (
            token.text in ("over", "under")
            and any(t.stems for t in claim.tail[index + 1 :])
            and "benchmark" not in cues_of(claim.tail)
        )
        if (
            not is_preposition
            and token.cues & {"up", "down"}
            and "versus" not in token.cues - {"more", "less"}
            or token.text.endswith(" than")
        ):
            claim.direction, claim.direction_is_close = token, True
            return
    if last.text in ("to", "from") and not any(
        t.text in ("came", "comes", "amounted", "amounts") for t in claim.lead[-3:]
    ):
        return
    for distance, token in enumerate(reversed(claim.lead)):
        if _is_direction(token) or (token.cues & {"up", "down"} and last.text == "by"):
            claim.direction = token
            is_adjacent = not any(
                _is_substantial(t) or t.period or t.text in (":", ",")
                for t in claim.lead[len(claim.lead) - distance :]
            )
            claim.direction_is_close = (
                distance < 2
                or (is_adjacent and distance < 5 and last.text not in ("at", "with", "was", "is"))
                or last.text in ("by", "of")
                and distance < 7
                or distance < 4
                and last is token
            )
            return
    headings = [outer for outer in claim.passage.above[:1] if outer.is_heading]
    for passage in (claim.passage, *headings):
        signs = [t for t in passage.tokens[:60] if t.end <= claim.token.start and _is_direction(t)]
        if signs and (passage is claim.passage or len({"up" in token.cues for token in signs}) == 1):
            claim.direction = signs[-1]
            return


def _side_of_budget(tokens: list[Token], bound: Token | None) -> int:
    sides = (SIDES_OF_BUDGET.get(token.text) for token in tokens if token is not bound)
    return next((side for side in sides if side), 0)


def _is_direction(token: Token) -> bool:
    return bool(token.cues & {"up", "down"}) and not token.cues & {"over", "under", "more", "less", "versus"}


def _core_lead(claim: Claim) -> list[Token]:
    """The figure's own clause, with as many clauses before it as it takes to find a word of substance."""
    if claim.in_grid:
        return claim.lead
    has_substance = any(_is_substantial(token) for token in claim.tail)
    clause = claim.token.clause
    for index in range(len(claim.lead) - 1, -1, -1):
        token = claim.lead[index]
        leans_back = any(t.text in ("with", "which", "who") for t in claim.lead[index + 1 : index + 3])
        if token.clause != clause and has_substance and not leans_back:
            return claim.lead[index + 1 :]
        has_substance = has_substance or _is_substantial(token)
        clause = token.clause
    return claim.lead


def _before_remark(tail: list[Token]) -> list[Token]:
    """ "in the north" narrows a figure; "on a small base" only remarks on it."""
    stop = next(
        (
            i
            for i, (one, other) in enumerate(pairwise(tail))
            if one.text in PREPOSITIONS and other.text in ("a", "an")
        ),
        len(tail),
    )
    return tail[:stop]


def _is_substantial(token: Token) -> bool:
    return bool(token.names) or not (token.cues or PLAIN_STEMS.issuperset(token.stems))


def _is_pronoun(token: Token, before: list[Token], after: list[Token]) -> bool:
    """ "the larger one", "one of them"."""
    if token.text != "one":
        return False
    is_counted = not before or before[-1].text in (
        ":",
        "only",
        "just",
        "exactly",
        "is",
        "was",
        "has",
        "had",
        "with",
        "at",
    )
    if before and before[-1].text in ("the", "this", "that", "each", "which", "any"):
        return True
    return not (after and after[0].stems or is_counted) or bool(
        after and after[0].text == "of" and not is_counted
    )


def _is_range_end(before: list[Token], after: list[Token]) -> bool:
    links = ("-", "to", "through", "thru", "until")
    before, after = [t for t in before[-3:] if t.text != ","], [t for t in after if t.text != ","]
    return (len(before) > 1 and before[-1].text in links and bool(before[-2].period)) or (
        len(after) > 1 and after[0].text in links and bool(after[1].period)
    )
