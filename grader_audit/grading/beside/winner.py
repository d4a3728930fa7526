"""Checking that nothing is said to beat the name or period that an answer gives as the highest or lowest."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import takewhile

from grader_audit.grading.beside.number import MAX_CLAIMS, MAX_TOKENS
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import EXTREMES, dimension_of, quantity_of, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.words import LESS_IS_BETTER, MORE_IS_BETTER

_MORE_IS_BETTER, _LESS_IS_BETTER = stems(MORE_IS_BETTER), stems(LESS_IS_BETTER)
# How near the winner's figure a runner-up's must be to be of the same thing.
_NEAR = Decimal("0.7")
# The most tokens from a comparing word to what it compares with.
_TO_OBJECT = 3


def check_winner(reading: Reading, findings: Findings) -> None:
    key, claims = reading.key, reading.claims[:MAX_CLAIMS]
    if len(key.cues & EXTREMES) != 1 or any(token.rank for token in key.question):
        return
    named = [c for c in claims if fits_plainly(c, key.columns[0], key) and not c.is_denied]
    winners = [claim for claim in named if claim.token in findings.status]
    if not winners or len(claims) == len(winners):
        return
    race = _Race(reading, winners, [claim for claim in named if claim not in winners])
    if at := next(race.upsets(), None) or next(race.better_figures(claims), None):
        winner = reading.document.text(winners[0].token.start, winners[0].token.end)
        findings.second_value(key.columns[0].name, winner, at)


class _Race:
    def __init__(self, reading: Reading, winners: list[Claim], rivals: list[Claim]) -> None:
        self.reading, self.key, self.first = reading, reading.key, winners[0]
        self.winners = {claim.token for claim in winners}
        length = self.first.token.period.length if self.first.token.period else None
        self.rivals = {c.token: c for c in rivals if self._is_in_the_race(c.token, length)}
        cues, topic = self.key.cues, self.key.topic
        good = bool(topic & _MORE_IS_BETTER) - bool(topic & _LESS_IS_BETTER)
        # 1 where the winner has the most, -1 the least, and 0 where the question does not say.
        self.way = ("high" in cues) - ("low" in cues) + good * (("best" in cues) - ("worst" in cues))
        self.is_ahead = "best" in cues or ("high" in cues and good >= 0)
        opening = self.first.passage.tokens[:MAX_TOKENS]
        self.own_words = stems_of(opening) | stems(single.WORKING_WORDS)
        self.usual = reading.scope.statement_flags(self.first.passage, opening, []) | {"aside"}

    def _is_in_the_race(self, token: Token, length: int | None) -> bool:
        if length is None or not token.period:
            return True
        years = {t.period.year for t in (*self.key.question, self.first.token) if t.period}
        return token.period.length == length and token.period.year in {None, *years}

    def _is_same_measure(self, words: list[Token], passage: Passage) -> bool:
        """Whether the words add no other metric, period or condition."""
        scope = self.reading.scope
        words = [t for t in words if t not in self.rivals and t not in self.winners]
        flags = scope.unasked(words) | scope.inherited(passage)
        is_elsewhen = scope.period_flags(words) or cues_of(words) & {"not", "hedge"}
        is_other = (
            scope.novel(words) - self.own_words or cues_of(words) & {"rate", "total", "share"} - self.key.cues
        )
        return not (flags - self.usual - {"part_period"} or is_elsewhen or is_other)

    def _way_of(self, token: Token) -> int:
        """1 for a word that puts its subject nearer to winning, -1 further from it."""
        word = token.text.split()[0]
        if word in single.OUTDONE:
            return -1
        if token.cues & {"more", "less"} and self._is_of_the_question(word):
            return self.way if "more" in token.cues else -self.way
        return self.is_ahead * ((word in single.AHEAD) - (word in single.BEHIND))

    def _is_of_the_question(self, word: str) -> bool:
        return word in single.ANY_MEASURE or says(self.key.question, (word.removesuffix("er") + "est",))

    def upsets(self) -> Iterator[Token]:
        """Each word that sets a rival above the winner: "B beat it", "B was higher still", "A trailed B"."""
        for passage in dict.fromkeys(claim.passage for claim in self.rivals.values()):
            tokens = passage.tokens[:MAX_TOKENS]
            for index, token in enumerate(tokens):
                if token.kind != "word" or not (way := self._way_of(token)):
                    continue
                after = list(takewhile(lambda t: t.text not in single.PARTING | {","}, tokens[index + 1 :]))
                subjects = [t for t in tokens[:index] if t in self.rivals or self._is_winner(t, passage)]
                objects = [t for t in after[:_TO_OBJECT] if t in self.rivals or self._is_winner(t, passage)]
                is_a_near_miss = "about" in cues_of(tokens[max(0, index - 2) : index])
                is_denied = "none" in cues_of(tokens[max(0, index - _TO_OBJECT) : index])
                if (
                    len(subjects) != 1
                    or is_denied
                    or is_a_near_miss
                    or not self._is_same_measure(tokens[:index] + after, passage)
                ):
                    continue
                if subjects[0] in self.rivals:
                    is_even_more = says(tokens[max(0, index - 1) : index], ("even",)) or says(
                        after[:1], single.EVEN_MORE
                    )
                    is_over_winner = (
                        objects[0] not in self.rivals
                        if objects
                        else is_even_more and self._follows_winner(passage)
                    )
                    if way > 0 and is_over_winner:
                        yield token
                elif way < 0 and objects and objects[0] in self.rivals:
                    yield token

    def _follows_winner(self, passage: Passage) -> bool:
        return (
            not any(t.start < passage.start for t in self.rivals) and self.first.token.start < passage.start
        )

    def _is_winner(self, token: Token, passage: Passage) -> bool:
        return token in self.winners or (token.text in single.THE_SAME_ONE and self._follows_winner(passage))

    def better_figures(self, claims: list[Claim]) -> Iterator[Token]:
        """Each figure that is given to a rival, and is better than the winner's own."""
        figures = [c for c in claims if c.token.kind == "quantity" and not c.is_distance and not c.is_denied]
        start, end = self.first.token.start, self.first.passage.end
        end = min([end, *(token.start for token in self.rivals if token.start > start)])
        own = [c for c in figures if c.passage is self.first.passage and c.token.start < end]
        for claim in figures if self.way and own else ():
            if claim.token.start > own[-1].token.start and self._is_a_rivals_score(claim):
                alike = [c for c in own if quantity_of(c).measure == quantity_of(claim).measure]
                alike = [c for c in alike if "average" not in c.cues - self.key.cues]
                if len(alike) == 1 and self._beats(claim, alike[0]):
                    yield claim.token

        yield from self._better_rows(figures, own)

    def _better_rows(self, figures: list[Claim], stated: list[Claim]) -> Iterator[Token]:
        """The figure of each rival that is ahead of the winner in every column of a table."""
        cells = [c for c in figures if c.in_grid and self.way]
        own = {c.series: c for c in cells if not self.winners.isdisjoint(c.lead)}
        # A table that gives the winner another figure than the prose does is of something else.
        if stated and not any(_are_level(a, b) for a in stated for b in own.values()):
            return
        for line in dict.fromkeys(c.line for c in cells):
            row = [c for c in cells if c.line == line and c.series in own]
            if all(self._is_ahead(c, own[c.series]) for c in row):
                yield from (c.token for c in row if self._is_a_rivals_score(c))

    def _is_a_rivals_score(self, claim: Claim) -> bool:
        words = claim.lead + claim.tail
        if claim.bound or not any(token in self.rivals for token in words):
            return False
        if says(self.key.question, single.OF_SPEED) and dimension_of(claim.token) != "time":
            return False
        before = claim.passage.tokens[: min(claim.index, MAX_TOKENS)]
        if any(self._is_another_time(token) for token in before if claim.passage is not self.first.passage):
            return False
        # "B peaked at 55" is not what B is ranked on.
        is_its_peak = claim.cues & EXTREMES and "next" not in claim.cues and not says(words, single.OF_ALL)
        label = [token for token in claim.core_lead + claim.tail if "next" not in token.cues]
        return not is_its_peak and self._is_same_measure(label, claim.passage)

    def _is_another_time(self, token: Token) -> bool:
        """Whether it puts the rest of its sentence outside the race: "the quarter before", "in Q1 2027"."""
        if token.period and self.first.token.period:
            return not self._is_in_the_race(token, token.period.length)
        return "earlier" in token.cues and not says(self.key.question, (token.text,))

    def _beats(self, rival: Claim, winner: Claim) -> bool:
        a, b = quantity_of(rival), quantity_of(winner)
        is_near = min(a.size, b.size) > max(a.size, b.size) * _NEAR
        # A winner's figure with a label of its own may not be what it won on.
        is_ranked_on = not winner.flags & {"base", "bound"} and (a.measure or not winner.novel)
        return is_near and bool(is_ranked_on) and self._is_ahead(rival, winner)

    def _is_ahead(self, rival: Claim, winner: Claim) -> bool:
        a, b = quantity_of(rival), quantity_of(winner)
        is_plain = a.sign == b.sign == 0 and a.measure == b.measure
        return is_plain and (a.size - b.size) * self.way > 0 and not _are_level(rival, winner)


def _are_level(first: Claim, second: Claim) -> bool:
    a, b = quantity_of(first), quantity_of(second)
    return abs(a.size - b.size) <= max(a.step, b.step) / 2
