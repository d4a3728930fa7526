"""Checking arithmetic between a single value and the figures that the answer sets beside it.

The other figure is context, but "up 12% from 50" and "8, which is 40% of that" speak of the value too.
"""

from collections.abc import Iterator
from itertools import permutations

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import DIRECTIONS, precedes, says, word_before
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.facts import Facts, base_size, own_words_of, sentence_of
from grader_audit.grading.derived.figure import Figure, as_ratio, in_unit_of
from grader_audit.grading.derived.statement import Verdict
from grader_audit.grading.vocabulary import deriving

MAX_FIGURES = 40
# How near the value an earlier level must be to be of the same thing, and an average near its truth
# to be meant.
_NEAR_LEVEL, _NEAR_MONTHLY = 0.3, 0.6
# The most tokens between a change and the figure that it starts from.
_LONGEST_LINK = 9
_YEAR_MONTHS = 12


def check_arithmetic(reading: Reading, findings: Findings) -> None:
    figures = [c for c in reading.claims[:MAX_FIGURES] if c.token.kind == "quantity" and not c.is_denied]
    if len(figures) < 2:
        return
    facts = Facts(reading, findings)
    if not facts.series or not facts.supporters:
        return
    value = _Value(facts, figures)
    for claim in figures:
        if claim.token in findings.status or claim.in_grid or claim.flags & {"condition", "offer", "operand"}:
            continue
        for check in (value.part, value.direction, value.change, value.per_month, value.remainder):
            if verdict := check(claim):
                findings.add("derived", *verdict)


class _Value:
    def __init__(self, facts: Facts, figures: list[Claim]) -> None:
        self.facts, self.figures = facts, figures
        self.series, self.column = facts.series[0], facts.key.columns[0]
        self.size, self.supporters = self.series.total, set(facts.supporters)
        others = (c for c in figures if c not in self.supporters and "descriptor" not in c.flags)
        # The other figures of the value's sort.
        self.alike = [claim for claim in others if fits_plainly(claim, self.column, facts.key)]

    def part(self, claim: Claim) -> Verdict | None:
        """As in "8, which is 40% of that"."""
        is_of_it = claim.is_part_of and claim.cues & {"total", "these"}
        has_parts = self.size and self.series.dimension != "share" and self.series.is_additive
        if not is_of_it or not has_parts or claim.flags - {"bracket", "bound", "qualified", "part_period"}:
            return None
        share, parts = (
            as_ratio(claim),
            [c for c in self.alike if c.passage is claim.passage and precedes(c, claim)],
        )
        if not share or not parts or self.facts.other_things([claim.token, *claim.tail]):
            return None
        if parts[-1].flags & {"versus", "other_period", "statistic", "change"}:
            return None
        truth = abs(base_size(parts[-1]) / self.size)
        is_true = share.fits([truth])
        if not is_true and (truth >= 1 or share.fits(self._other_shares(parts))):
            return None
        return Verdict(is_true, "share", f"{truth:.1%}", claim.token)

    def _other_shares(self, parts: list[Claim]) -> Iterator[float]:
        """Each part, and the parts together, over any other figure."""
        together = sum(abs(base_size(claim)) for claim in parts)
        tops = {together, *map(base_size, parts)}
        sizes = [*(abs(base_size(claim)) for claim in self.figures), together]
        return (a / b for a, b in permutations(sizes, 2) if b and a in tops)

    def direction(self, claim: Claim) -> Verdict | None:
        """As in "up from 50"."""
        last = claim.last
        if not last or last.text not in deriving.MOVED_FROM or claim not in self.alike:
            return None
        if not self._is_about_it(claim) or self.size < 0 or self.facts.other_things(claim.core_lead):
            return None
        before = self._in_unit(claim)
        if before.nearness([self.size]) < _NEAR_LEVEL or before.fits([self.size]):
            return None
        direction = "up" if self.size > before.size else "down"
        return Verdict(direction in last.cues, "direction", direction, claim.token)

    def change(self, claim: Claim) -> Verdict | None:
        """As in "up 12% from 50" and "8 more than last month's 42"."""
        if not claim.is_distance or claim.bound or self.size <= 0 or not (before := self._start_of(claim)):
            return None
        slack = before.readings[0][1]
        gaps = [self.size - before.size + error for error in (0, slack, -slack)]
        options = [(self._in_unit(claim), gaps)] if fits_plainly(claim, self.column, self.facts.key) else []
        if share := as_ratio(claim):
            options.append((share, [gap / before.size for gap in gaps]))
        if not options:
            return None
        is_true = _is_right_way(claim, gaps[0]) and any(
            _is_among(figure, truths) for figure, truths in options
        )
        expected = f"{gaps[0] / before.size:+.1%}" if share else f"{gaps[0]:+,.2f}"
        return Verdict(is_true, "change", expected, claim.token)

    def _start_of(self, change: Claim) -> Figure | None:
        """The one level that a change in the value is said to start from."""
        starts = [c for c in self.alike if c.passage is change.passage and not c.is_distance]
        if len(starts) != 1 or precedes(starts[0], change) or not self._is_about_it(change):
            return None
        link = [t for t in sentence_of(change) if change.token.end <= t.start < starts[0].token.start]
        if len(link) > _LONGEST_LINK or says(link, deriving.PARTING_WORDS):
            return None
        before = self._in_unit(starts[0])
        return before if before.size and before.nearness([self.size]) >= _NEAR_LEVEL else None

    def per_month(self, claim: Claim) -> Verdict | None:
        """As in "an average of 34 a month", where the question spans a known number of months."""
        is_monthly = "rate" in claim.cues and any(
            "month" in t.text for t in claim.tail[:5] if t.stems or t.cues
        )
        if not is_monthly or not self.column.additive or claim not in self.alike:
            return None
        months = max((period.length for period in self.facts.reading.scope.timing.asked), default=0)
        is_other = claim.flags - {"statistic", "bracket"} or claim.cues & {"high", "low", "median"}
        if months < 2 or is_other or self.facts.other_things(own_words_of(claim)):
            return None
        figure, truth = self._in_unit(claim), self.size / months
        # A year may be only partly over.
        is_so_far = months == _YEAR_MONTHS and figure.fits(self.size / count for count in range(1, months))
        is_true = figure.fits([truth])
        if not is_true and (is_so_far or figure.nearness([truth]) < _NEAR_MONTHLY):
            return None
        return Verdict(is_true, "monthly average", f"{truth:,.2f}", claim.token)

    def remainder(self, claim: Claim) -> Verdict | None:
        """As in "the remaining 17%", after a share of 83%."""
        is_a_share = self.series.dimension == "share" and 0 < self.size < 1
        if (
            not is_a_share
            or word_before(claim) not in deriving.REMAINDER_WORDS
            or not (share := as_ratio(claim))
        ):
            return None
        has_other_share = any(
            precedes(c, claim) and c not in self.supporters and as_ratio(c) for c in self.figures
        )
        is_true = share.fits([1 - self.size])
        if not is_true and (has_other_share or claim.flags - {"bracket", "contrast", "change"}):
            return None
        return Verdict(is_true, "remainder", f"{1 - self.size:.1%}", claim.token)

    def _in_unit(self, claim: Claim) -> Figure:
        return in_unit_of(claim, self.column, self.facts.reading)

    def _is_about_it(self, claim: Claim) -> bool:
        """Whether its sentence gives the value before it, or opens with "That's" straight after the value."""
        passage = claim.passage
        earlier = (c for c in self.facts.reading.in_passage(passage) if precedes(c, claim))
        if levels := [c for c in earlier if c.token.kind == "quantity" and not c.is_distance]:
            others = (c for c in levels if c not in self.supporters)
            return levels[0] in self.supporters and all(
                c.flags & {"base", "bracket", "descriptor"} for c in others
            )
        follows_value = any(c.passage is passage.before for c in self.supporters)
        lead = [token for token in sentence_of(claim) if token.start < claim.token.start]
        return (
            follows_value
            and passage.tokens[0].text in deriving.REFERRING_BACK
            and not self.facts.other_things(lead)
        )


def _is_right_way(claim: Claim, gap: float) -> bool:
    cues = claim.direction.cues if claim.direction and claim.direction_is_close else frozenset()
    return not cues & DIRECTIONS or bool(cues & {"better", "worse"}) or ("up" in cues) == (gap > 0)


def _is_among(figure: Figure, truths: list[float]) -> bool:
    return figure.fits(truths) or min(map(abs, truths)) <= figure.size <= max(map(abs, truths))
