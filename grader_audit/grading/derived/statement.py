"""A statement about the rows that needs no new figure: a cue word in its clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from grader_audit.grading.checks.findings import MAX_QUOTED
from grader_audit.grading.checks.order import is_ascending
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    DIRECTIONS,
    EXTREMES,
    NEGATION,
    SETTING_AGAINST,
    clause_of,
    has_name,
    has_outsider,
    is_spelled,
    says,
)
from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Series
from grader_audit.grading.derived.figure import FOREIGN
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, has_text, stems_of, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import LESS_IS_BETTER, MORE_IS_BETTER, SIDES_OF_BUDGET

_STATING: frozenset[Cue] = EXTREMES | COMPARATIVES | DIRECTIONS | {"over", "under", "improved", "worsened"}
_STATING_WORDS = (
    deriving.EXTREME_NOUNS
    | deriving.EARLIEST_WORDS
    | deriving.LATEST_WORDS
    | deriving.CLEARING
    | deriving.FALLING_SHORT
    | {"tied", *SIDES_OF_BUDGET}
)
_WITHHOLDING: frozenset[Cue] = NEGATION | {"hedge", "rest", "retracted", "span"}
_MORE_IS_BETTER, _LESS_IS_BETTER = stems(MORE_IS_BETTER), stems(LESS_IS_BETTER)
_OTHER_MEASURES, _WORKED_OUT = stems(deriving.OTHER_MEASURES), stems(deriving.WORKED_OUT_NOUNS)
MAX_STATEMENTS = 200
# How far into a linked clause a cue word is still said of the subject before.
_LINK_REACH = 9
AGREEMENT = "it to agree with the rows"


class Verdict(NamedTuple):
    is_true: bool
    what: str
    expected: str
    at: Token


@dataclass(slots=True)
class Statement:
    facts: Facts
    passage: Passage
    index: int
    # The clause that the cue word stands in.
    words: list[Token]

    @property
    def token(self) -> Token:
        return self.passage.tokens[self.index]

    def following(self, count: int) -> list[Token]:
        return self.passage.tokens[self.index + 1 : self.index + 1 + count]

    @property
    def earlier(self) -> list[Token]:
        return self.passage.tokens[: self.index]

    def preceding(self, count: int) -> list[Token]:
        return [token for token in self.earlier if token.text != "-"][-count:]

    def quoted(self) -> str:
        text = self.facts.reading.document.text(self.words[0].start, self.words[-1].end)
        return f'"{text.lstrip(",; ")[:MAX_QUOTED]}"'

    def earlier_names(self) -> list[Token]:
        return [token for token in self.earlier if token.names and not token.depth]

    def subject(self) -> list[Token]:
        """The names it is said of: before it in its clause, else after it, else the sentence's only name."""
        opening, tokens = self.words[0], self.passage.tokens
        if opening.cues & SETTING_AGAINST:
            return []
        start = tokens.index(opening)
        named = [token for token in self.words if token.names]
        if before := [token for token in named if token.start < self.token.start]:
            # "A and B led".
            is_listed = (
                opening.text == "and" and tokens[start + 1] is before[0] and start and tokens[start - 1].names
            )
            is_clause_of_its_own = (
                is_listed
                and start > 1
                and not says(tokens[start - 2 : start - 1], (",", "and", "so", ":", "while", "but"))
            )
            return [tokens[start - 1], *before] if is_listed and not is_clause_of_its_own else before
        if named:
            return [] if has_quantity(self.following(tokens.index(named[0]) - self.index)) else named
        # "The newest, A, opened in May".
        if len(after := self.following(2)) == 2 and after[0].text in (",", "(") and after[1].names:
            return []
        return self._earlier_subject(start)

    def _earlier_subject(self, start: int) -> list[Token]:
        tokens, opening = self.passage.tokens, self.words[0].text
        # "A took 5 and, slowest of all, B took 9".
        is_fronted = (
            opening == "and" and text_at(tokens, start + 1) == "the" and has_name(tokens[self.index :])
        )
        if is_fronted or (opening == "," and text_at(tokens, start - 1) in ("and", "but", "then")):
            return []
        is_linked = opening in deriving.LINKING_WORDS and self.token in self.words[:_LINK_REACH]
        # "More than the one with the fewest".
        if not is_linked or (opening == "with" and text_at(tokens, start - 1) != ","):
            return []
        earlier = self.earlier_names()
        # In "A was below B but still second", B is only compared with.
        if opening in ("and", "but") and not has_text(self.earlier, ("which", "who")):
            earlier = [
                t
                for t in earlier
                if not cues_of(tokens[: tokens.index(t)][-1:]) & (COMPARATIVES | {"versus"})
            ]
        return earlier if len(earlier) == 1 else []

    def leading_subject(self) -> list[Token]:
        return [token for token in self.subject() if token.start < self.token.start]

    def is_about_the_key(
        self, words: Sequence[Token] | None = None, allowed: Sequence[Flag] = (), other_things: int = 0
    ) -> bool:
        words, facts = words or self.words, self.facts
        flags = facts.reading.scope.statement_flags(self.passage, words, self.earlier)
        if flags.difference(allowed, facts.usual) & (FOREIGN | {"statistic"}) or has_outsider(words):
            return False
        is_withheld = (cues_of(words) - facts.key.cues) & _WITHHOLDING
        is_other_measure = (stems_of(words) - facts.key.topic) & _OTHER_MEASURES
        if any(series.dimension == "share" for series in facts.series):
            is_other_measure = set()
        if is_withheld or is_other_measure or self._quotes_another_measure() or self._has_context_figure():
            return False
        return (
            facts.other_things(words) + len(stems_of(nouns(words)) & _WORKED_OUT - facts.key.topic)
            <= other_things
        )

    def _has_context_figure(self) -> bool:
        """As in "A lost 76 people", where that is no figure of the key's."""
        return any(
            claim.token in self.words
            and claim.token.kind == "quantity"
            and not is_spelled(claim.token)
            and not claim.flags & {"bound", "base", "descriptor", "echo"}
            and not (claim.last and claim.last.text in deriving.CLEARING)
            for claim in self.facts.reading.in_passage(self.passage)
            if claim.token not in self.facts.findings.status
        )

    def _quotes_another_measure(self) -> bool:
        """As in "A is the largest, at 8%", where the key holds no percentages."""
        stop = next(
            (
                t.start
                for t in self.passage.tokens[self.index + 1 :]
                if t.names and t.clause != self.token.clause
            ),
            self.passage.end,
        )
        return any(
            self.token.start < claim.token.start < stop
            and claim.token.clause <= self.token.clause + 1
            and claim.last
            and claim.last.text in ("at", "with", "of")
            and claim.token.kind == "quantity"
            and not claim.is_part_of
            and not is_spelled(claim.token)
            and claim.token not in self.facts.cells
            for claim in self.facts.reading.in_passage(self.passage)
        )


def statements(facts: Facts) -> Iterator[Statement]:
    passages = [p for p in facts.reading.document.passages if len(p.tokens) <= MAX_TOKENS]
    for passage in passages[-MAX_STATEMENTS:]:
        for index, token in enumerate(passage.tokens):
            if token.cues & _STATING or token.rank or token.text in _STATING_WORDS:
                yield Statement(facts, passage, index, _clause(token, passage))


def _clause(token: Token, passage: Passage) -> list[Token]:
    """ "Down from" opens a clause, but is said of the one before; "before rising" closes one."""
    words = clause_of(token, passage.tokens)
    if token is words[0] and token.cues & DIRECTIONS and (start := passage.tokens.index(token)):
        words = clause_of(passage.tokens[start - 1], passage.tokens[:start]) + words
    turns = [
        i
        for i, (t, n) in enumerate(pairwise(words))
        if t.text in ("before", "after") and n.text.endswith("ing")
    ]
    place = words.index(token)
    return words[
        max((i for i in turns if i < place), default=0) : min((i for i in turns if i > place), default=None)
    ]


def polarity(series: Series, facts: Facts) -> int:
    """1 where more is better, -1 where less is, 0 where the words do not say."""
    # An amount is not judged by what the question says of its rows: more is recovered from "losses".
    for words in (series.stems, *[facts.key.topic] * (facts.key.case.ordered or not series.is_additive)):
        if words & (_LESS_IS_BETTER | _MORE_IS_BETTER):
            return bool(words & _MORE_IS_BETTER) - bool(words & _LESS_IS_BETTER)
    return 0


def leading_side(series: Series, facts: Facts) -> int:
    """1 where to lead is to have the highest value, 0 where it might not be."""
    if facts.key.case.ordered:
        return int(
            not is_ascending(facts.key) and polarity(series, facts) >= 0 and "worst" not in facts.key.cues
        )
    return int(
        polarity(series, facts) > 0
        or (series.is_additive and series.dimension != "time" and polarity(series, facts) == 0)
    )


def is_asked(token: Token, key: Key) -> bool:
    """Whether it is the question's own word, like "growth" in a question about growth."""
    return bool(token.stems) and key.topic.issuperset(token.stems)
