"""What a figure with no stated working looks like, and whether the key holds enough to check it."""

from functools import cached_property

from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    EXTREMES,
    counts_in,
    dimension_of,
    is_spelled,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.derived.arithmetic import Arithmetic
from grader_audit.grading.derived.excuses import is_explained
from grader_audit.grading.derived.facts import MAX_NAMED, WIDER_STEMS, Facts, base_size, own_words_of
from grader_audit.grading.derived.figure import Derivation, Figure
from grader_audit.grading.derived.focus import Focus
from grader_audit.grading.derived.series import Series
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import deriving

# A sum of averages is told from their overall level by being this many times the largest.
_ABOVE_ANY_ROW = 1.3
# The tokens before a figure that describe it.
_LEAD = 6


class Stray:
    def __init__(self, figure: Figure, series: Series | None, facts: Facts) -> None:
        """`series` is the column that an amount is like; a ratio has none."""
        self.figure, self.series, self.claim, self.facts = figure, series, figure.claim, facts
        self.focus = Focus(figure.claim, facts)

    @cached_property
    def work(self) -> Arithmetic:
        return Arithmetic(self.focus)

    @cached_property
    def what(self) -> str:
        claim, series, cues = self.claim, self.series, self.claim.cues - self.facts.key.cues
        is_move, dimension = (
            self.focus.wording.is_distance or quantity_of(claim).sign,
            dimension_of(claim.token),
        )
        if not series:
            is_change = is_move and not claim.is_part_of
            return "multiple" if dimension == "multiple" else "change" if is_change else "share"
        is_sum = series.holds_changes or (
            "total" in cues and not self.facts.steps and word_before(claim) != "by"
        )
        is_span = self.focus.sides.spanned and self.figure.size < series.ranked[0]
        if dimension == "points" or is_span or (is_move and (cues & COMPARATIVES or not is_sum)):
            return "difference"
        return "average" if cues & {"average", "rate"} else "total"

    @cached_property
    def truths(self) -> list[float]:
        """What it would be, if it is of the sort that it looks and of the rows that it is said of."""
        work, series, part = self.work, self.series, self.focus.restated
        groups = [*work.named, self.facts.everything]
        several = [rows for rows in groups if len(rows) > 1]
        if self.what == "total":
            return list(work.levels(several, ("sum", "plus"), series))
        if self.what == "average":
            means = work.levels(several, ("mean",), series) if series and series.is_additive else ()
            return [*means, *work.levels(groups, ("over",), series)]
        if self.what == "difference":
            return list(work.gaps(series))
        if self.what == "share" and part and self.stated_whole:
            return [base_size(part) / self.stated_whole]
        if self.what == "share":
            return list(work.shares(groups if work.named else work.groups))
        return list(work.changes() if self.what == "change" else work.quotients())

    @cached_property
    def derivation(self) -> Derivation:
        return Derivation(self.what, self.truths, True, "implied" if self.work.named else "open")

    @cached_property
    def is_explained(self) -> bool:
        fits = self.figure.loosened(self.focus.rounding).fits(self.truths)
        return fits or is_explained(self.figure, self.derivation, self.focus)

    @cached_property
    def stated_whole(self) -> float:
        """The 900 of "300, or 33% of the group's 900"."""
        whole, part = self.focus.whole, self.focus.restated
        is_alike = whole and part and dimension_of(whole.token) in (None, dimension_of(part.token))
        return abs(base_size(whole)) if whole and is_alike and not whole.bound else 0

    @property
    def is_checkable(self) -> bool:
        """Whether the key holds all that a figure of its sort is worked out from."""
        claim, facts, focus = self.claim, self.facts, self.focus
        if (
            claim.bound
            or word_before(claim) in deriving.REMAINING
            or (claim.flags & {"base", "versus"} and self._may_be_wider)
        ):
            return False
        if self.what in ("difference", "change", "multiple"):
            is_wider = facts.is_selection and (self._speaks_of_wider or "rest" in focus.cues)
            is_other = "statistic" in claim.flags or "rate" in cues_of(claim.tail[:1])
            return self._has_two_sides and not is_other and not is_wider
        if "earlier" in claim.flags or self._follows_a_ratio:
            return False
        if self.what == "average":
            is_of_one_row = len(facts.measures) < 2 and any(len(rows) == 1 for rows in self.work.named)
            is_weighted = says(focus.sentence, deriving.WEIGHTING)
            return not (is_of_one_row or is_weighted or self._may_be_wider or self._is_per_other_unit)
        return self._is_a_sum(self.series) if self.series else self._is_a_share

    @property
    def _is_per_other_unit(self) -> bool:
        """As in "$400 a month", where no row is a month and no column counts months."""
        key, words = self.facts.key, self.claim.core_lead + self.claim.tail
        return any(
            "rate" in token.cues
            and not stems(" ".join(t.text for t in words[i : i + 2]))
            & (key.row_nouns | self.facts.record_stems)
            for i, token in enumerate(words)
        )

    @property
    def _follows_a_ratio(self) -> bool:
        """In "B is at 75% of A, and C at 50%", the second is of A too."""
        return not self.series and any(
            other.index < self.claim.index and other.is_part_of and Focus(other, self.facts).sides.trailing
            for other in self.facts.reading.in_passage(self.claim.passage)[:MAX_NAMED]
        )

    @property
    def _has_two_sides(self) -> bool:
        claim, facts, sides = self.focus.wording, self.facts, self.focus.sides
        # "Ahead of where it was" is set against no row.
        if (
            not sides.trailing
            and len(facts.measures) < 2
            and any(t.text.endswith(("than", " of")) for t in sides.after)
        ):
            return False
        if "better" in cues_of(claim.lead) and not sides.pairs:
            return says(claim.lead[-2:-1], deriving.STANDING_ALONE)
        if any(not reference.column and len(reference.options) > 3 for reference in sides.found):
            return False
        if claim.cues & COMPARATIVES or dimension_of(claim.token) == "multiple":
            return True
        # Without a time axis, "up 5" is a change from some other period.
        return (
            bool(facts.steps) if claim.direction else bool(sides.pairs or claim.cues & (EXTREMES | {"gap"}))
        )

    def _is_a_sum(self, series: Series) -> bool:
        claim, size = self.claim, self.figure.size
        # "The best on record is" and "was lower, at" are set against the total.
        if cues_of(claim.lead[-_LEAD:]) & (EXTREMES | COMPARATIVES) - self.facts.key.cues and not counts_in(
            claim.core_lead
        ):
            return False
        adds_up = series.is_additive and not (series.holds_changes and (claim.names or claim.novel))
        is_summed = (
            "total" in claim.cues and series.dimension != "share" and size > series.ranked[0] * _ABOVE_ANY_ROW
        )
        # The total of a wider whole could only be larger.
        is_too_small = any(size < abs(truth) for truth in self.truths) and "rest" not in self.focus.cues
        return (adds_up or is_summed) and (is_too_small or not self._may_be_wider)

    @property
    def _is_a_share(self) -> bool:
        facts, whole, named = self.facts, self.focus.whole, self.work.named
        if self.stated_whole or (
            whole and whole.token not in facts.findings.status and not is_spelled(whole.token)
        ):
            return bool(self.stated_whole)
        is_too_large = (
            bool(named)
            and facts.everything not in named
            and all(self.figure.size > abs(t) for t in self.truths)
        )
        return (is_too_large or not self._may_be_wider) and all(s.dimension != "share" for s in facts.series)

    @property
    def _speaks_of_wider(self) -> bool:
        return bool(stems_of(own_words_of(self.claim)) & WIDER_STEMS)

    @property
    def _may_be_wider(self) -> bool:
        """Whether its whole may hold more than the key's rows."""
        facts, claim = self.facts, self.claim
        if self._speaks_of_wider:
            return facts.is_selection or not self.series
        if self.series:
            return facts.is_selection and ("base" in claim.flags or "these" not in claim.cues)
        has_true_peer = any(
            dimension_of(other.token) == "share"
            and other.token in facts.findings.status
            and other.names != claim.names
            for other in facts.reading.in_passage(claim.passage)
        )
        # Of two columns, one row's own rate needs no other rows.
        is_rate = len(facts.measures) > 1 and not claim.is_part_of and bool(self.work.named)
        return facts.is_selection and not (
            cues_of(claim.tail[:4]) & {"these", "pronoun"} or has_true_peer or is_rate
        )
