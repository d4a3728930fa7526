"""A statement about the rows that needs no new figure: a word in its clause, and whom it is said of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from grader_audit.grading.checks.findings import MAX_QUOTED
from grader_audit.grading.checks.parts import Part, listed_names, part_with, parts_of, subject_of
from grader_audit.grading.checks.wording import first_index, has_name, is_spelled, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, base_size
from grader_audit.grading.derived.series import Series
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import statements as vocabulary
from grader_audit.grading.vocabulary.words import SIDES_OF_BUDGET

_STATING_WORDS = frozenset(
    ("tied", "digits", vocabulary.RUNNER_UP, *SIDES_OF_BUDGET, *vocabulary.PACES, *vocabulary.IN_TIME)
).union(
    vocabulary.SUPERLATIVES, vocabulary.COMPARATIVES, vocabulary.MOVES, vocabulary.SIGNS, vocabulary.CLEARING
)
MAX_STATEMENTS = 200
# How far a cell as shown may be from its value, as a part of it.
_CELL_SLACK = 0.05
AGREEMENT = "it to agree with the rows"


class Verdict(NamedTuple):
    is_true: bool
    what: str
    expected: str
    at: Token


class Cell(NamedTuple):
    names: list[Name]
    series: Series


@dataclass
class Sentence:
    facts: Facts
    passage: Passage
    # The key's columns of numbers and of dates.
    series: list[Series]

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.passage)

    @cached_property
    def claims(self) -> list[Claim]:
        return self.facts.reading.in_passage(self.passage)

    @cached_property
    def cells(self) -> dict[Token, Cell]:
        """The key's values that it gives, each with its row."""
        found = {}
        for claim in self.claims:
            names = [group[0] for group in claim.names.values() if len(group) == 1]
            if claim.token in self.facts.cells and len(names) == len(self.facts.key.key_columns):
                errors = {
                    _error(claim, s, v): s for s in self.series for v in self.facts.selected(s, claim.names)
                }
                if min(errors, default=1) <= _CELL_SLACK:
                    found[claim.token] = Cell(names, errors[min(errors)])
        return found

    @cached_property
    def context(self) -> set[Token]:
        """Its figures that are neither the key's nor worked out from it: the 76 of "A lost 76 people"."""
        return {
            claim.token
            for claim in self.claims
            if claim.token.kind == "quantity" and not is_spelled(claim.token)
            if claim.token not in self.facts.findings.status
            and not claim.flags & {"base", "descriptor", "echo"}
        }


def _error(claim: Claim, series: Series, value: float) -> float:
    """How far a figure is from a value, as a part of it."""
    if series.dimension == "date" or claim.token.kind != "quantity":
        return float(series.dimension != "date" or claim.token.kind != "period")
    return abs(abs(base_size(claim)) - abs(value)) / (abs(value) or 1)


@dataclass
class Statement:
    sentence: Sentence
    token: Token

    @property
    def facts(self) -> Facts:
        return self.sentence.facts

    @property
    def passage(self) -> Passage:
        return self.sentence.passage

    @cached_property
    def part(self) -> Part:
        return part_with(self.token, self.passage, self.sentence.parts)

    @property
    def words(self) -> list[Token]:
        return self.part.tokens

    @cached_property
    def lead(self) -> list[Token]:
        return [t for t in self.part.body if t.start < self.token.start and t.text != "-"]

    @cached_property
    def tail(self) -> list[Token]:
        return [token for token in self.words if token.start > self.token.start]

    @cached_property
    def earlier(self) -> list[Token]:
        return [token for token in self.passage.tokens if token.start < self.token.start]

    @cached_property
    def subject(self) -> list[Token]:
        return subject_of(self.part, self.lead, self.passage, self.sentence.cells)

    @property
    def is_of_each(self) -> bool:
        """As in "both rose" and "in every month", where nothing is excepted."""
        part = self.part
        while part.before and not self.subject and not vocabulary.LINKS.isdisjoint(part.ties):
            if has_name(part.body[:1]) or cues_of(part.tokens) & {"every", "each"}:
                break
            part = part.before
        in_all = any(one.text == "in all" and is_spelled(other) for one, other in pairwise(self.words))
        is_each = in_all or says(part.body[:2] + self.words, vocabulary.EACH)
        return is_each and not says(self.passage.tokens, vocabulary.EXCEPTING | {"since"})

    @cached_property
    def excepted(self) -> list[Token]:
        """The names of "every month except May"."""
        tokens = self.passage.tokens
        all_but = [other for one, other in pairwise(tokens) if (one.text, other.text) == ("all", "but")]
        start = first_index(tokens, lambda t: t.text in vocabulary.EXCEPTING_NAMES or t in all_but)
        return listed_names(tokens[start + 1 :]) if cues_of(tokens[:start]) & {"every", "each"} else []

    def quoted(self) -> str:
        text = self.facts.reading.document.text(self.words[0].start, self.words[-1].end)
        return f'"{text.lstrip(",;:( ")[:MAX_QUOTED]}"'

    def names_of(self, tokens: Sequence[Token]) -> dict[str, list[Name]]:
        """The rows of the key that names and cells stand for, by key column."""
        cells, found = self.sentence.cells, dict[str, list[Name]]()
        for name in dict.fromkeys(n for t in tokens for n in (cells[t].names if t in cells else t.names)):
            if name.in_key and name.column in self.facts.key.key_columns:
                found.setdefault(name.column, []).append(name)
        return found

    @cached_property
    def quote(self) -> Token | None:
        """The figure given as proof of it: "the highest, at 5", "a peak of 5" or "5, the highest"."""
        cells, following = self.sentence.cells, self.part.after
        added = following.tokens if following and following.opener in (",", "with") else []
        near = [token for token in self.tail + added if "about" not in token.cues and token.text != "just"]
        index = first_index(near, lambda t: t in cells or (t.kind == "quantity" and not is_spelled(t)))
        if index < len(near) and not any(t.stems or t.names for t in near[:index] if t in added):
            is_bare = not index or added[1:] == near[index:]
            if is_bare or near[index - 1].text in vocabulary.BEFORE_A_QUOTE:
                return near[index]
        return next((token for token in self.subject if token in cells), None)

    @cached_property
    def is_anchored(self) -> bool:
        """Whether a figure of the key's, or the size of a gap that was checked, shows what it is about."""
        cells, named = self.sentence.cells, self.names_of(self.subject)
        if self.quote in cells and all(n in named.get(n.column, [n]) for n in cells[self.quote].names):
            return True
        if self.token.text in vocabulary.MOVES and any(token in cells for token in self.tail):
            return True
        sizes = self.lead[-1:] + self.tail[1:2] * says(self.tail[:1], ("by",))
        status = self.facts.findings.status
        return any(t.kind == "quantity" and t in status and t not in self.facts.cells for t in sizes)


def statements(facts: Facts) -> Iterator[Statement]:
    passages = [p for p in facts.reading.document.passages if len(p.tokens) <= MAX_TOKENS]
    series = facts.series + _dates(facts.key)
    for passage in passages[-MAX_STATEMENTS:] if series else ():
        sentence = Sentence(facts, passage, series)
        for token in passage.tokens:
            is_stating = token.text in _STATING_WORDS or token.rank or token.cues & {"over", "under"}
            if is_stating and not token.names:
                yield Statement(sentence, token)


def _dates(key: Key) -> list[Series]:
    """Each column of dates as their places in time, which is all that a statement can be about."""
    found = []
    for column in (column for column in key.columns if column.unit.is_period):
        dates = {row: str(cells[column.name]) for row, cells in key.rows.items() if cells[column.name]}
        places = {date: float(place) for place, date in enumerate(sorted(set(dates.values())))}
        found += [Series({row: places[date] for row, date in dates.items()}, "date", column)] * bool(dates)
    return found


def is_asked(token: Token, key: Key) -> bool:
    """Whether it is the question's own word, like "growth" in a question about growth."""
    return bool(token.stems) and key.topic.issuperset(token.stems)
