"""A statement about the rows that needs no new figure: a cue word in its clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader_audit.grading.checks.order import is_ascending
from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Series
from grader_audit.grading.derived.figure import FOREIGN
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import LESS_IS_BETTER, MORE_IS_BETTER

_STATING: frozenset[Cue] = frozenset(
    (
        "high",
        "low",
        "best",
        "worst",
        "more",
        "less",
        "better",
        "worse",
        "up",
        "down",
        "over",
        "under",
        "improved",
        "worsened",
    )
)
_MORE_IS_BETTER, _LESS_IS_BETTER = stems(MORE_IS_BETTER), stems(LESS_IS_BETTER)
_OTHER_MEASURES = stems("rate ratio percent")
MAX_STATEMENTS = 200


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

    def preceding(self, count: int) -> list[Token]:
        return [token for token in self.passage.tokens[: self.index] if token.text != "-"][-count:]

    def quoted(self) -> str:
        return f'"{self.facts.reading.document.text(self.words[0].start, self.words[-1].end).lstrip(",; ")[:120]}"'

    def subject(self) -> list[Token]:
        """The names it is said of: before it in its clause, else after it, else the sentence's only name."""
        named = [token for token in self.words if token.names]
        if self.words[0].cues & {"better", "worse", "versus"}:
            return []
        if named:
            return [token for token in named if token.start < self.token.start] or named
        earlier = [token for token in self.passage.tokens[: self.index] if token.names and not token.depth]
        opening = self.words[0]
        is_linked = (
            opening.text in ("and", "which", "but", ",", "(", "with", "making")
            and self.words.index(self.token) < 9
        )
        return earlier if is_linked and len(earlier) == 1 else []

    def is_about_the_key(
        self, words: Sequence[Token] | None = None, allowed: Sequence[Flag] = (), other_things: int = 0
    ) -> bool:
        words, facts = words or self.words, self.facts
        flags = facts.reading.scope.statement_flags(self.passage, words, self.passage.tokens[: self.index])
        if flags.difference(allowed, facts.usual) & (FOREIGN | {"statistic"}) or any(
            not name.in_key for t in words for name in t.names
        ):
            return False
        is_denied = (cues_of(words) - facts.key.cues) & {"not", "none", "hedge", "rest", "retracted", "span"}
        return (
            not is_denied
            and not stems_of(words) & _OTHER_MEASURES - facts.key.topic
            and facts.other_things(words) <= other_things
        )


def statements(facts: Facts) -> Iterator[Statement]:
    passages = [p for p in facts.reading.document.passages if len(p.tokens) <= MAX_TOKENS]
    for passage in passages[-MAX_STATEMENTS:]:
        for index, token in enumerate(passage.tokens):
            if token.cues & _STATING or token.rank or token.text == "tied":
                yield Statement(
                    facts, passage, index, [t for t in passage.tokens if t.clause == token.clause]
                )


def polarity(series: Series, facts: Facts) -> int:
    """1 where more is better, -1 where less is, 0 where the words do not say."""
    assert series.column
    for words in (series.column.stems, facts.key.topic):
        if words & (_LESS_IS_BETTER | _MORE_IS_BETTER):
            return bool(words & _MORE_IS_BETTER) - bool(words & _LESS_IS_BETTER)
    return 0


def leading_side(series: Series, facts: Facts) -> int:
    """1 where to lead is to have the highest value, 0 where it might not be."""
    if facts.key.case.ordered:
        return int(
            not is_ascending(facts.key) and polarity(series, facts) >= 0 and "worst" not in facts.key.cues
        )
    return int(polarity(series, facts) > 0 or (series.is_additive and polarity(series, facts) == 0))
