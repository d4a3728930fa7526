"""Whether a period in the answer is the one that was asked about."""

from collections.abc import Iterator, Sequence
from typing import Literal

from grader_audit.grading.claims.document import Document
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.mentions.tokens import Token

Relation = Literal["asked", "part", "wider", "other"]
_THROUGH = ("-", "to", "through", "thru", "until", "→")


def periods_in(tokens: Sequence[Token]) -> Iterator[tuple[Token, Period]]:
    """The periods among `tokens`, with "April 1 to June 30" as one."""
    skip = -1
    for index, token in enumerate(tokens):
        if token.kind not in ("period", "name") or not token.period or index <= skip:
            continue
        period = token.period
        link, end = [*tokens[index + 1 : index + 3], token, token][:2]
        is_between = index > 0 and tokens[index - 1].text == "between" and link.text == "and"
        if end is not token and end.period and (link.text in _THROUGH or is_between) and period.length < 12:
            year = period.year or end.period.year
            if period.first <= end.period.last and (end.period.year or year) == year:
                period, skip = Period(year, period.first, end.period.last), index + 2
        yield token, period


class Timing:
    def __init__(self, document: Document, key: Key) -> None:
        asked = [period for _, period in periods_in(key.question)]
        asked += [token.period for token in key.question if token.kind == "period" and token.period]
        years = {period.year for period in asked if period.year}
        self.is_stated = bool(asked)
        ends = {token.period for token in key.question if token.kind == "period" and token.period}
        is_span = len(ends) == 2 and len({period.length for period in ends}) == 1
        self.ends = ends if is_span and not key.key_columns and len(key.columns) == 1 else set()
        opening = _opening_periods(document)
        if not years:
            # The question leaves the year open, so the answer's first word on it settles it.
            years = {p.year for p in opening if p.year and (not asked or any(a.same(p) for a in asked))}
        year = min(years) if len(years) == 1 else None
        self.asked = [p._replace(year=p.year or year) for p in asked or opening]
        self.asked += [p for names in key.period_names.values() for p, name in names.items() if name.in_key][
            :100
        ]

    def is_one_end(self, tokens: Sequence[Token]) -> bool:
        """Whether the question spans two periods and `tokens` name just one of them."""
        return sum(any(t.period and end.same(t.period) for t in tokens) for end in self.ends) == 1

    def relation(self, period: Period) -> Relation | None:
        """None for a period that says nothing either way, such as the day the data was read."""
        if not self.asked:
            return None if period.day or period.length == 12 else "part"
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
    for passage in document.passages[:6]:
        has_figure = False
        if any(grid.rows and grid.rows[0][0].start < passage.start for grid in document.grids[:1]):
            break
        spans = dict(periods_in(passage.tokens))
        for token in passage.tokens:
            if has_figure and (token.cues & {"versus", "up", "down"} or token.text in (",", ";")) and found:
                break
            has_figure = has_figure or token.kind == "quantity"
            if token in spans and not token.names:
                found.append(spans[token])
        if has_figure:
            break
    return found
