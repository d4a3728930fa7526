"""Checking arithmetic between a single value and the figures that the answer sets beside it.

The other figure is context, but "up 12% from 50" and "8, which is 40% of that" are claims about the value too.
"""

from itertools import permutations

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.values import fit
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Series, base_size
from grader_audit.grading.derived.figure import as_ratio, in_unit_of
from grader_audit.grading.mentions.tokens import cues_of

MAX_FIGURES = 40


def check_workings(reading: Reading, findings: Findings) -> None:
    facts = Facts(reading, [claim for claim in reading.claims if claim.token in findings.status])
    figures = [
        claim
        for claim in reading.claims[:MAX_FIGURES]
        if claim.token.kind == "quantity" and not claim.is_denied
    ]
    if not facts.series or not facts.supporters or len(figures) < 2:
        return
    series = facts.series[0]
    for claim in figures:
        if (
            claim.token not in findings.status
            and not claim.in_grid
            and not claim.flags & {"condition", "offer", "operand"}
        ):
            for check in (_part_of_the_value, _direction_from, _change_from, _per_month, _remainder):
                if outcome := check(claim, figures, series, facts):
                    findings.add("derived", outcome[0], outcome[1], outcome[2], claim.token)


def _like_the_value(claims: list[Claim], series: Series, facts: Facts) -> list[Claim]:
    assert series.column
    return [
        c
        for c in claims
        if fit(c, series.column, facts.key) == 2 and c not in facts.supporters and "descriptor" not in c.flags
    ]


def _part_of_the_value(
    claim: Claim, figures: list[Claim], series: Series, facts: Facts
) -> tuple[bool, str, str] | None:
    share = as_ratio(claim)
    is_of_it = (
        claim.is_part_of
        and bool(claim.cues & {"total", "these"})
        and not facts.other_things([claim.token, *claim.tail])
    )
    if (
        not share
        or not is_of_it
        or series.dimension == "share"
        or not series.is_additive
        or claim.flags - {"bracket", "bound", "qualified", "part_period"}
    ):
        return None
    parts = [
        c
        for c in _like_the_value(figures, series, facts)
        if c.passage is claim.passage and c.token.start < claim.token.start
    ]
    if not parts or not series.total or parts[-1].flags & {"versus", "other_period", "statistic", "change"}:
        return None
    sizes = [abs(base_size(c)) for c in figures]
    truth = abs(base_size(parts[-1]) / series.total)
    others = [
        a / b
        for a, b in permutations([*sizes, sum(abs(base_size(c)) for c in parts)], 2)
        if b and a in (sum(abs(base_size(c)) for c in parts), *map(base_size, parts))
    ]
    is_true = share.fits([truth])
    return (is_true, "share", f"{truth:.1%}") if is_true or (truth < 1 and not share.fits(others)) else None


def _is_about_the_value(claim: Claim, facts: Facts) -> bool:
    """Whether the claim's sentence gives the value before it, or opens with "That's" straight after the value."""
    passage = claim.passage
    before = [
        c
        for c in facts.reading.in_passage(passage)
        if c.token.kind == "quantity" and c.token.start < claim.token.start and not c.is_distance
    ]
    if before:
        return before[0] in facts.supporters and all(
            c in facts.supporters or c.flags & {"base", "bracket", "descriptor"} for c in before
        )
    follows_value = any(c.passage is passage.before for c in facts.supporters)
    return (
        follows_value
        and passage.tokens[0].text in ("that's", "that", "this", "it's")
        and not facts.other_things([t for t in passage.tokens[:MAX_TOKENS] if t.start < claim.token.start])
    )


def _direction_from(
    claim: Claim, figures: list[Claim], series: Series, facts: Facts
) -> tuple[bool, str, str] | None:
    """ "up from 50"."""
    last = claim.last
    if (
        not last
        or last.text not in ("up from", "down from")
        or claim not in _like_the_value(figures, series, facts)
    ):
        return None
    if not _is_about_the_value(claim, facts) or series.total < 0 or facts.other_things(claim.core_lead):
        return None
    assert series.column
    before = in_unit_of(claim, series.column, facts.reading)
    if before.nearness([series.total]) < 0.3 or before.fits([series.total]):
        return None
    direction = "up" if series.total > before.size else "down"
    return direction in last.cues, "direction", direction


def _change_from(
    claim: Claim, figures: list[Claim], series: Series, facts: Facts
) -> tuple[bool, str, str] | None:
    """ "up 12% from 50", "8 more than last month's 42"."""
    starts = [
        c
        for c in _like_the_value(figures, series, facts)
        if c.passage is claim.passage and c is not claim and not c.is_distance
    ]
    if (
        not claim.is_distance
        or claim.bound
        or len(starts) != 1
        or starts[0].token.start < claim.token.start
        or not _is_about_the_value(claim, facts)
    ):
        return None
    start, column = starts[0], series.column
    assert column
    between = [t for t in claim.passage.tokens[:MAX_TOKENS] if claim.token.end <= t.start < start.token.start]
    before = in_unit_of(start, column, facts.reading)
    if (
        len(between) > 9
        or series.total <= 0
        or not before.size
        or before.nearness([series.total]) < 0.3
        or any(t.text in ("and", "but", ";") for t in between)
    ):
        return None
    gaps = [
        series.total - before.size + error for error in (0, before.readings[0][1], -before.readings[0][1])
    ]
    options = [(in_unit_of(claim, column, facts.reading), gaps)] if fit(claim, column, facts.key) == 2 else []
    if share := as_ratio(claim):
        options.append((share, [gap / before.size for gap in gaps]))
    if not options:
        return None
    side = cues_of([claim.direction]) if claim.direction and claim.direction_is_close else frozenset()
    is_right_way = (
        not side & {"up", "down"} or ("up" in side) == (gaps[0] > 0) or bool(side & {"better", "worse"})
    )
    is_true = any(
        figure.fits(truths) or min(map(abs, truths)) <= figure.size <= max(map(abs, truths))
        for figure, truths in options
    )
    return is_true and is_right_way, "change", f"{options[-1][1][0]:+.1%}" if share else f"{gaps[0]:+,.2f}"


def _per_month(
    claim: Claim, figures: list[Claim], series: Series, facts: Facts
) -> tuple[bool, str, str] | None:
    """ "an average of 34 a month", where the question spans a known number of months."""
    scope, column = facts.reading.scope, series.column
    months = {period.length for period in scope.timing.asked}
    is_monthly = (
        "month" in " ".join(t.text for t in claim.tail[:5] if t.stems or t.cues) and "rate" in claim.cues
    )
    if (
        not column
        or not is_monthly
        or not column.additive
        or claim not in _like_the_value(figures, series, facts)
        or max(months, default=0) < 2
    ):
        return None
    if (
        claim.flags - {"statistic", "bracket"}
        or claim.cues & {"high", "low", "median"}
        or facts.other_things([*claim.core_lead, claim.token, *claim.tail])
    ):
        return None
    figure, truth = in_unit_of(claim, column, facts.reading), series.total / max(months)
    # A year may be only partly over.
    is_context = figure.nearness([truth]) < 0.6 or (
        max(months) == 12 and figure.fits(series.total / count for count in range(1, 12))
    )
    is_true = figure.fits([truth])
    return (is_true, "monthly average", f"{truth:,.2f}") if is_true or not is_context else None


def _remainder(
    claim: Claim, figures: list[Claim], series: Series, facts: Facts
) -> tuple[bool, str, str] | None:
    """ "the remaining 17%", after a share of 83%."""
    share = as_ratio(claim)
    if (
        not share
        or series.dimension != "share"
        or not 0 < series.total < 1
        or not claim.last
        or claim.last.text not in ("remaining", "other")
    ):
        return None
    earlier = [
        c for c in figures if c.token.start < claim.token.start and c not in facts.supporters and as_ratio(c)
    ]
    is_true = share.fits([1 - series.total])
    return (
        (is_true, "remainder", f"{1 - series.total:.1%}")
        if is_true or not (earlier or claim.flags - {"bracket", "contrast", "change"})
        else None
    )
