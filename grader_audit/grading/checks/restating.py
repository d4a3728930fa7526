"""Whether a clause says, or unsays, the very thing that the question asks about.

A remark that differs in any word may be true of another time or measure, so only a bare repeat counts.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.sides_taken import side_word
from grader_audit.grading.checks.verdicts import verdicts_in
from grader_audit.grading.checks.wording import NEGATION, first_index, is_zero, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.checking import NAME_LINKS
from grader_audit.grading.vocabulary.grammar import PERIOD_NOUNS

MAX_TOKENS = 80
# A clause repeats at least this much of the question's predicate.
_ENOUGH = 0.66
_EMPTY = stems(restating.EMPTY_WORDS)
_DOUBTING = frozenset(("hedge", "condition", "offer", "retracted", "about"))


def clauses_of(passage: Passage) -> Iterator[list[Token]]:
    """Its clauses, less brackets and any "yes" or "no". The "and" between two names starts none."""
    verdicts = set(verdicts_in(passage))
    tokens = [token for token in passage.tokens[:MAX_TOKENS] if not token.depth and token not in verdicts]
    clause: list[Token] = []
    for _, run in groupby(tokens, lambda token: token.clause):
        if any(token.stems and not token.names for token in clause):
            yield clause
            clause = []
        clause += run
    if clause:
        yield clause


def named_subject(clause: list[Token], reading: Reading) -> list[Token]:
    """The names, known or capitalised, that a clause opens with, other than the question's own."""
    words = clause[first_index(clause, lambda token: bool(token.stems or token.names)) :]
    run = takewhile(lambda t: t.names or t.text in NAME_LINKS or (t.stems and is_proper(t, reading)), words)
    names = [token for token in run if token.text not in NAME_LINKS]
    return [] if names and names[0].stems and reading.key.topic.issuperset(stems_of(names)) else names


def is_surely_a_name(subject: list[Token], passage: Passage) -> bool:
    """Any word has a capital at the start of a sentence."""
    return subject != passage.tokens[:1] or bool(subject[0].names) or subject[0].kind == "code"


class Predicate:
    """What a question says of its subject: "over budget" in "Which teams are over budget?"."""

    def __init__(self, reading: Reading) -> None:
        self.reading, key = reading, reading.key
        words = [token for token in key.question if token.kind == "word" and len(token.text) > 1]
        self.subject = subject_of(key)
        rows = key.row_nouns | key.listed if key.key_columns else frozenset()
        words = [token for token in words if not token.cues & {"none", "to_date", "earlier"}]
        self.words = stems_of(words) - self.subject - rows - _EMPTY
        self.words = self.words - PLAIN_STEMS or self.words
        self.compares = any(token.cues & {"over", "under"} and not token.stems for token in key.question)
        self.is_negative = _is_negative(key.question)
        self.has_figure = any(t.kind == "quantity" and not is_zero(t) and not t.period for t in key.question)

    def said_in(self, clause: list[Token], passage: Passage, subject: list[Token]) -> bool | None:
        """True if the clause says it of `subject`, False if it says the opposite, and else None."""
        words = [token for token in clause if token not in subject and not token.names]
        if self.words.isdisjoint(stems_of(words)):
            return None
        side = side_word(words, self.reading.key.question)
        if not self._says_enough(words, side, is_named=bool(subject)):
            return None
        own = [t for t in words if t.kind == "word" and not (side and t is side[1]) and not t.cues & NEGATION]
        if self._says_more(own, words) or not self._is_asserted_of_now(clause, own, passage):
            return None
        is_opposite = side is not None and not side[0]
        return (_is_negative(words) != is_opposite) == self.is_negative

    def _says_enough(self, words: list[Token], side: tuple[bool, Token] | None, *, is_named: bool) -> bool:
        said = stems_of(words)
        figures = (token.quantity.size for token in words if token.kind == "quantity" and token.quantity)
        if self.has_figure and not any(size in self.reading.key.question_figures for size in figures):
            return False
        # "Acme failed" needs no more words to say that it failed the inspection.
        if side and is_named and said == set(side[1].stems):
            return True
        has_side = side is not None and self.words.isdisjoint(side[1].stems)
        return len(self.words & said) + has_side >= _ENOUGH * (len(self.words) + (has_side and self.compares))

    def _says_more(self, own: list[Token], words: list[Token]) -> bool:
        key = self.reading.key
        same_time = {
            b for a, b in pairwise(words) if a.text in ("the", "that") and b.text in PERIOD_NOUNS.values()
        }
        said = stems_of(t for t in own if t not in same_time and "to_date" not in t.cues & key.cues)
        return bool(said - key.topic - _EMPTY)

    def _is_asserted_of_now(self, clause: list[Token], own: list[Token], passage: Passage) -> bool:
        key, scope = self.reading.key, self.reading.scope
        asked = {token.text for token in key.question}
        if says(own, restating.ELSEWHEN_WORDS - asked) or passage.is_offer or passage.is_heading:
            return False
        # A reason is stated as a fact, whatever the rest of its sentence is about.
        is_a_reason = says(clause[:3], restating.GIVING_A_REASON)
        sentence = clause if is_a_reason else passage.tokens[:MAX_TOKENS]
        before = [token for token in sentence if token.start < clause[0].start]
        flags = scope.statement_flags(passage, clause, before) - {"benchmark", "qualified"}
        return not (flags or cues_of(sentence) & _DOUBTING - key.cues or self._names_another_time(sentence))

    def _names_another_time(self, tokens: list[Token]) -> bool:
        timing = self.reading.scope.timing
        periods = [token.period for token in tokens if token.period and not token.names]
        return any(not timing.is_stated or timing.relation(period) != "asked" for period in periods)


def _is_negative(tokens: list[Token]) -> bool:
    return bool(cues_of(tokens) & NEGATION) or any(map(is_zero, tokens))
