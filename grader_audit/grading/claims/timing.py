"""Whether a period in the answer is the one that was asked about."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal

from grader_audit.grading.claims.document import Document
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.periods import YEAR, Period
from grader_audit.grading.mentions.tokens import Token, text_at
from grader_audit.grading.vocabulary.grammar import RANGE_LINKS

Relation = Literal["asked", "part", "wider", "other"]
_THROUGH = RANGE_LINKS | {"→"}
# How many of the key's own periods count as asked, and how many passages can open an answer.
_MAX_ROW_PERIODS = 100
_MAX_OPENING_PASSAGES = 6


def periods_in(tokens: Sequence[Token]) -> Iterator[tuple[int, Period]]:
    """The periods among `tokens`, each with its place, and with "April 1 to June 30" as one."""
    skip = -1
    for index, token in enumerate(tokens):
        if token.period and token.kind in ("period", "name") and index > skip:
            if span := _range_from(tokens, index, token.period):
                skip = index + 2
            yield index, span or token.period


def _range_from(tokens: Sequence[Token], index: int, start: Period) -> Period | None:
    end = tokens[index + 2].period if index + 2 < len(tokens) else None
    if not end or start.length >= YEAR or start.first > end.last:
        return None
    link, year = tokens[index + 1].text, start.year or end.year
    is_range = link in _THROUGH or (link == "and" and text_at(tokens, index - 1) == "between")
    return Period(year, start.first, end.last) if is_range and (end.year or year) == year else None


def _latest(periods: list[Period]) -> list[Period]:
    year = max(period.year or 0 for period in periods)
    return [max(periods, key=lambda period: (period.year or year, period.first, period.day or 0))]


class Timing:
    def __init__(self, document: Document, key: Key) -> None:
        self.document, self.key = document, key
        self._named = [token.period for token in key.question if token.period and token.kind == "period"]
        self.is_stated = bool(self._named)
        self._relations: dict[Period, Relation | None] = {}

    @cached_property
    def asked(self) -> list[Period]:
        """The question's periods, or else those that the answer opens with; and those of the key's rows."""
        asked = list(dict.fromkeys([period for _, period in periods_in(self.key.question)] + self._named))
        asked = self._still_open(asked)
        years = {period.year for period in asked if period.year}
        if not years:
            # The question leaves the year open, so the answer's first word on it settles it.
            opening = _opening_periods(self.document)
            years = {p.year for p in opening if p.year and (not asked or any(a.same(p) for a in asked))}
            asked = asked or self._still_open(opening)
        year = min(years) if len(years) == 1 else None
        rows = (p for names in self.key.period_names.values() for p, name in names.items() if name.in_key)
        return [p if p.year else p._replace(year=year) for p in asked] + list(islice(rows, _MAX_ROW_PERIODS))

    def _still_open(self, periods: list[Period]) -> list[Period]:
        """Of "May, to set beside April", it is the later that has not closed."""
        is_open = self.key.case.refusal_reason == "period_not_closed"
        return _latest(periods) if is_open and len({p.length for p in periods}) == 1 else periods

    def is_one_end(self, tokens: Sequence[Token]) -> bool:
        """Whether the question asks for one value across two periods, and `tokens` name just one of them."""
        ends = set(self._named)
        is_span = len(ends) == 2 and len({end.length for end in ends}) == 1
        if not is_span or self.key.key_columns or len(self.key.columns) != 1:
            return False
        return sum(any(t.period and end.same(t.period) for t in tokens) for end in ends) == 1

    def relation(self, period: Period) -> Relation | None:
        """None for a period that says nothing either way, such as the day the data was read."""
        if period not in self._relations:
            self._relations[period] = self._relate(period)
        return self._relations[period]

    def _relate(self, period: Period) -> Relation | None:
        if not self.asked:
            return None if period.day or period.length == YEAR else "part"
        if any(asked.same(period) for asked in self.asked):
            return "asked"
        if period.day and not any(asked.day for asked in self.asked):
            return None
        if any(asked.contains(period) for asked in self.asked):
            return "part"
        return "wider" if any(period.contains(asked) for asked in self.asked) else "other"


def _opening_periods(document: Document) -> list[Period]:
    """The periods named up to the end of the first statement with a figure, comparisons apart."""
    found: list[Period] = []
    for passage in document.passages[:_MAX_OPENING_PASSAGES]:
        if any(grid.rows and grid.rows[0][0].start < passage.start for grid in document.grids[:1]):
            break
        has_figure, periods = False, dict(periods_in(passage.tokens))
        for index, token in enumerate(passage.tokens):
            if (
                has_figure
                and found
                and (token.cues & {"versus", "up", "down"} or token.text in (",", ";", "("))
            ):
                break
            has_figure = has_figure or token.kind == "quantity"
            if index in periods and not token.names:
                found.append(periods[index])
        if has_figure:
            break
    return list(dict.fromkeys(found))
