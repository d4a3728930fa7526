"""What covers a whole statement: cues that set it aside, other periods, and the headings over it."""

from collections.abc import Sequence

from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.timing import Timing, periods_in
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.periods import YEAR
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import NO_CUES, Token, text_at
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import GAP_WORDS, PERIOD_NOUNS, STEPS_BACK, STEPS_FORWARD
from grader_audit.grading.vocabulary.measures import SCALES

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
_PERIOD_FLAGS: frozenset[Flag] = frozenset(("other_period", "part_period"))
# What a sentence's first clause passes on to the rest of its paragraph.
_LASTING: frozenset[Flag] = frozenset(("aside", "earlier"))
_NO_FLAGS: frozenset[Flag] = frozenset()
# In tokens: how far a first clause is followed, and the length of a heading such as "Compared with Q1:".
_OPENING_REACH = 12
_SHORT_HEADING = 8


class Scope:
    """Works out the flags of one answer's statements."""

    gap_words = stems(GAP_WORDS)

    def __init__(self, document: Document, key: Key) -> None:
        self.key = key
        self.timing = Timing(document, key)
        self._inherited: dict[Passage, frozenset[Flag]] = {}
        self._headings: dict[Passage, set[Flag]] = {}

    def unasked(self, tokens: Sequence[Token], table: dict[Cue, Flag] = _NARROW) -> set[Flag]:
        """The flags raised by cue words that the question does not use itself."""
        return {
            table[cue]
            for token in tokens
            if token.cues
            for cue in token.cues
            if cue in table and not self._is_asked(token, cue)
        }

    def _is_asked(self, token: Token, cue: Cue) -> bool:
        asked = self.key.cues
        if (cue in _SHARED and cue in asked) or (cue == "rate" and "average" in asked):
            return True
        if cue == "earlier" and self._is_previous_row(token):
            return True
        if cue == "to_date":
            return (
                cue in asked or not self.timing.is_stated or all(p.length == YEAR for p in self.timing.asked)
            )
        return self.key.topic.issuperset(token.stems) if token.stems else cue in asked

    def _is_previous_row(self, token: Token) -> bool:
        """In a key that runs month by month, "the previous month" is one of its rows."""
        step = PERIOD_NOUNS.get(min(self.key.row_lengths, default=0))
        return (
            step is not None
            and step in token.text
            and token.text.removeprefix("a ").split()[0] in (*STEPS_BACK, *STEPS_FORWARD, step)
        )

    def novel(self, tokens: Sequence[Token]) -> frozenset[str]:
        """The words that are neither the question's nor plain reporting."""
        key = self.key
        words = {s for t in tokens if not (t.cues or t.names or t.text in SCALES) for s in t.stems}
        unknown = words.difference(key.topic).difference(PLAIN_STEMS)
        return frozenset([s for s in unknown if s not in key.unit_words and not s.startswith(key.beginnings)])

    def period_flags(self, tokens: Sequence[Token]) -> set[Flag] | None:
        """None where `tokens` name no period."""
        relations = {
            self.timing.relation(period)
            for index, period in periods_in(tokens)
            if not tokens[index].names and not _is_set_aside(tokens, index)
        }
        if not any(relations):
            return None
        if "asked" in relations:
            return {"part_period"} if self.timing.is_one_end(tokens) else set()
        return {"other_period" if "other" in relations else "part_period"}

    def inherited(self, passage: Passage) -> frozenset[Flag]:
        """The flags that a passage takes from its headings and from the sentences before it."""
        if not passage.above and not passage.previous:
            return _NO_FLAGS
        # A loop, as a paragraph can be longer than the stack is deep.
        pending: list[Passage] = []
        sentence: Passage | None = passage
        while sentence and sentence not in self._inherited:
            pending.append(sentence)
            sentence = sentence.previous
        for sentence in reversed(pending):
            carried = self._passed_on(sentence.previous) if sentence.previous else _NO_FLAGS
            self._inherited[sentence] = carried.union(*map(self._heading_flags, sentence.above))
        return self._inherited[passage]

    def _passed_on(self, sentence: Passage) -> frozenset[Flag]:
        opening = _first_clause(sentence)
        lasting = self.unasked(opening, _WIDE) & _LASTING
        return self._inherited[sentence].union(lasting, self.period_flags(opening) or ())

    def _heading_flags(self, outer: Passage) -> set[Flag]:
        if not outer.is_heading and outer.block.kind != "item":
            return set()
        if outer not in self._headings:
            # "Top five, excluding test accounts:" describes the result; "Excluded:" heads an aside.
            flags = self.unasked(_first_clause(outer), _WIDE) - {"offer"}
            if len(outer.tokens) < _SHORT_HEADING and "versus" in outer.tokens[0].cues:
                flags.add("versus")
            self._headings[outer] = flags.union(self.period_flags(outer.tokens) or ())
        return self._headings[outer]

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
            flags = flags - _PERIOD_FLAGS | periods
        if passage.tokens and passage.tokens[-1].text == "?":
            flags.add("offer")
        return flags


def _first_clause(passage: Passage) -> list[Token]:
    clause = passage.tokens[0].clause
    return [token for token in passage.tokens[:_OPENING_REACH] if token.clause == clause]


def _is_set_aside(tokens: Sequence[Token], index: int) -> bool:
    """Whether a period is only left out or compared with: "Compared with Q1, revenue was..."."""
    before = tokens[index - 1].cues if index else NO_CUES
    return "apart" in before or ("versus" in before and text_at(tokens, index + 1) == ",")
