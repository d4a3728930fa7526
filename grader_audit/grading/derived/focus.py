"""A derived figure in its sentence: what it is worked out from, and whether it is about the key at all."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    dimension_of,
    has_name,
    is_bracketed,
    is_spelled,
    quantity_of,
    says,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.timing import periods_in
from grader_audit.grading.derived.elsewhere import is_elsewhere
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Rows, own_words_of, sentence_of
from grader_audit.grading.derived.figure import FOREIGN, Figure, as_shown
from grader_audit.grading.derived.references import Reference, rows_within
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.sides import Pair, Sides
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.words import IRREGULAR, IRREGULAR_NOUNS

# More strangeness than any check allows.
_FOREIGN = 9
_BENCHMARK_REACH, _WHOLE_REACH = 5, 7


class Term(NamedTuple):
    value: float
    rows: Rows
    series: Series


class Focus:
    def __init__(self, claim: Claim, facts: Facts) -> None:
        self.claim, self.facts = claim, facts
        self.sentence = [] if claim.in_grid else sentence_of(claim)
        self.cues = cues_of(self.sentence) | claim.cues

    @cached_property
    def sides(self) -> Sides:
        claim, named = self.wording, self.facts.rows_named
        names = (name for group in claim.names.values() for name in group if name in named)
        return Sides(
            claim.token,
            claim.passage,
            self.facts,
            [Reference(claim.token, [named[n]], n.column) for n in names],
        )

    @cached_property
    def restated(self) -> Claim | None:
        """The figure that this one gives again in other terms: the $5M of "$5M, or 40%"."""
        claim = self.claim
        figures = (c for c in self.facts.reading.in_passage(claim.passage) if c.token.kind == "quantity")
        earlier = [
            c for c in figures if c.index < claim.index and "base" not in c.flags and not is_spelled(c.token)
        ]
        if (
            not earlier
            or claim.in_grid
            or text_at(self.sentence, claim.index + 1) == "of which"
            or dimension_of(earlier[-1].token) == dimension_of(claim.token)
        ):
            return None
        between = self.sentence[earlier[-1].index + 1 : claim.index]
        link = [t for t in between if t.clause == claim.token.clause and "about" not in t.cues]
        is_next = len({t.clause for t in between} - {earlier[-1].token.clause, claim.token.clause}) < 2
        is_apposed = link and all(t.text in deriving.APPOSING for t in link)
        # In "fell 8% to 602", the second is where the move ends.
        if earlier[-1].is_distance and text_at(link, 0) == "to":
            return None
        return earlier[-1] if is_next and (is_apposed or is_bracketed(claim.token)) else None

    @cached_property
    def whole(self) -> Claim | None:
        """The figure that it is said to be a part of: the 900 of "33% of the group's 900"."""
        claim = self.claim
        later = (c for c in self.facts.reading.in_passage(claim.passage) if c.index > claim.index)
        whole = next((c for c in later if c.token.kind == "quantity"), None)
        is_close = (
            whole and whole.token.clause == claim.token.clause and whole.index - claim.index <= _WHOLE_REACH
        )
        return whole if claim.is_part_of and is_close else None

    @property
    def is_a_whole(self) -> bool:
        """Whether it is what the figure before it is a part of."""
        claim = self.claim
        earlier = [
            c
            for c in self.facts.reading.in_passage(claim.passage)
            if c.index < claim.index and c.token.quantity
        ]
        return any(
            c.is_part_of and c.token.clause == claim.token.clause and not is_spelled(c.token)
            for c in earlier[-1:]
        )

    @property
    def rounding(self) -> float:
        """How far the rounding of the whole that it states may move it, as a part of its size."""
        whole = quantity_of(self.whole) if self.whole else None
        return float(whole.step / whole.size) / 2 if whole and whole.scaled and whole.size else 0

    @cached_property
    def restated_size(self) -> Figure | None:
        """The amount that it gives again as a percentage, if that amount is true."""
        other = self.restated
        is_amount = other and dimension_of(other.token) not in ("share", "points", "multiple")
        return as_shown(other) if other and is_amount and other.token in self.facts.findings.status else None

    @cached_property
    def sums_up(self) -> bool:
        """As in "That makes 40", straight after the rows."""
        claim, last = self.claim, self.facts.supporters[-1:]
        follows_rows = any(c.passage is claim.passage.before or c.in_grid for c in last)
        opening = [token.text for token in claim.lead if "about" not in token.cues]
        return follows_rows and " ".join(opening) in deriving.SUMMING_UP

    @property
    def is_of_some(self) -> bool:
        """Whether it may be of rows that it has a word of its own for: "the weather perils", "the rest"."""
        claim, facts = self.wording, self.facts
        words = [token for token in self.sentence or claim.lead if not is_verb_form(token)]
        described = facts.reading.scope.novel(words) - facts.own_words - stems_of(counted_noun(claim))
        return bool(
            described
            or self.cues & {"rest", "not", "better", "worse", "over", "under"}
            or says(self.sentence, deriving.LEAVING_OUT)
        )

    @property
    def is_a_move(self) -> bool:
        """As in "A rose 5%", where the rows run over time."""
        claim = self.wording
        is_verb = claim.direction_is_close and claim.direction in claim.lead and not claim.cues & COMPARATIVES
        return bool(self.facts.steps and is_verb) and not self.cues & {"share", "gap", "versus"}

    @property
    def wording(self) -> Claim:
        """The claim whose words say what this one is about."""
        other = self.restated
        is_set_against_a_row = other and other.token in self.facts.cells and has_name(self.claim.tail)
        if (
            not other
            or (self.claim.is_part_of and (other.is_distance or is_set_against_a_row))
            or (quantity_of(self.claim).sign and not other.is_distance)
        ):
            return self.claim
        return (
            other
            if other.is_distance or (not self.claim.is_distance and dimension_of(self.claim.token) == "share")
            else self.claim
        )

    @cached_property
    def is_elsewhere(self) -> bool:
        return is_elsewhere(self.claim, self.sentence, self.facts)

    @cached_property
    def strangeness(self) -> int:
        """How many things it speaks of that the key does not hold."""
        facts, other = self.facts, self.restated
        if self.is_elsewhere or (other and other.token not in facts.findings.status):
            return _FOREIGN
        words = [self.claim.token, *self.claim.tail] if other else own_words_of(self.claim)
        return facts.other_things(words) + self.follows_context

    @property
    def follows_context(self) -> int:
        """A sentence that has left the key with one figure seldom comes back with the next."""
        claim, status = self.claim, self.facts.findings.status
        loose = [
            c
            for c in self.facts.reading.in_passage(claim.passage)
            if c.index < claim.index and c.token.kind == "quantity" and not is_spelled(c.token)
            if c.token not in status and not c.flags & {"descriptor", "echo", "base", "bracket", "bound"}
        ]
        return bool(loose) + any(dimension_of(c.token) == dimension_of(claim.token) for c in loose)

    @cached_property
    def flags(self) -> set[Flag]:
        claim = self.claim
        # A "plan" or a "limit" well after the figure is only a noun.
        is_far = "benchmark" not in cues_of(claim.lead + claim.tail[:_BENCHMARK_REACH])
        is_of_all = not self.facts.is_selection and says(claim.lead + claim.tail, deriving.EVERYWHERE)
        flags = claim.flags - {"benchmark"} if is_far or is_of_all else claim.flags
        # A figure between two named rows is theirs, whatever an earlier clause speaks of.
        sides = self.sides if flags & {"aside", "earlier"} else None
        if sides and sides.trailing and sides.names_both_sides:
            flags = flags - ({"aside", "earlier"} - cues_of(sides.before + sides.after))
        # What is said of a row by name is no aside, whatever it is introduced as.
        if "aside" in flags and any(r.column for r in self.sides.found) and self.sides.subjects:
            flags = flags - {"aside"}
        return foreign_flags(flags, self.sentence or claim.lead, self.facts)

    def terms(self, series: Series, groups: Iterable[Rows]) -> list[Term]:
        values = ((self.facts.value(series, rows), rows) for rows in groups)
        return [Term(value, rows, series) for value, rows in values if value is not None]

    def pairs(self, series: Series, rows: list[Pair] | None = None) -> list[tuple[Term, Term]]:
        """The two things that a comparing figure is between: rows, like columns, or a row and a level."""
        facts, sides = self.facts, self.sides
        pairs = [
            (Term(a, one, series), Term(b, other, series))
            for one, other in rows or sides.pairs
            if (a := facts.value(series, one)) is not None and (b := facts.value(series, other)) is not None
        ]
        levels = facts.limits(series) + [series.mean] * bool(self.cues & {"average", "median"})
        siblings = [other for other in facts.alike(series) if other is not series]
        for term in (
            self.terms(series, sides.subjects + sides.trailing or [facts.everything])
            if levels or siblings
            else ()
        ):
            pairs += [(term, other) for sibling in siblings for other in self.terms(sibling, [term.rows])]
            pairs += [(term, Term(level, frozenset(), series)) for level in levels]
        return pairs

    def stated_way(self, one: Term, other: Term) -> int:
        """1 if the wording puts the first above the second, -1 below, 0 if it does not say."""
        claim = self.wording
        sign, word = quantity_of(claim).sign, claim.direction if claim.direction_is_close else None
        is_of_rows = one.series is other.series and other.rows and min(one.value, other.value) >= 0
        if (
            not is_of_rows
            or not (sign or word)
            or "not" in self.cues
            or (word and word.cues & {"better", "worse"})
        ):
            return 0
        way = sign or (1 if word and word.cues & {"up", "more"} else -1)
        if word and word.cues & COMPARATIVES:
            objects, subjects = self.sides.trailing, self.sides.subjects
            has_one_rival = self.facts.steps or len(self.facts.everything) == 2
            if not objects and self.sides.names_its_subject and has_one_rival and len(self.facts.groups) == 1:
                return way * ((one.rows in subjects) - (other.rows in subjects))
            return way * ((other.rows in objects) - (one.rows in objects))
        steps = self.facts.steps
        return way * (((one.rows, other.rows) in steps) - ((other.rows, one.rows) in steps))


def is_verb_form(token: Token) -> bool:
    return token.text.endswith(("ed", "ly")) or (
        token.text in IRREGULAR and token.text not in IRREGULAR_NOUNS
    )


def _holds_every_row(period: Period, facts: Facts) -> bool:
    held = (p for names in facts.key.period_names.values() for p, name in names.items() if name.in_key)
    return all(map(period.contains, islice(held, MAX_TOKENS)))


def foreign_flags(flags: set[Flag], words: list[Token], facts: Facts) -> set[Flag]:
    """Its reasons to be about something else, less the periods and limits that the key holds."""
    flags = (flags & FOREIGN) - facts.usual
    if flags and facts.key.period_names:
        periods = [period for _, period in periods_in(words)]
        if periods and all(
            rows_within(period, facts) or _holds_every_row(period, facts) for period in periods
        ):
            flags -= {"other_period", "part_period"}
        if not any(("earlier" in t.cues and "year" in t.text) or t.text == "yoy" for t in words):
            flags -= {"earlier"}
    return flags - {"benchmark"} if flags and any(map(facts.limits, facts.series)) else flags
