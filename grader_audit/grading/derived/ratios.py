"""Figures that compare rows: a difference, a multiple, a percentage change."""

from collections.abc import Callable

from grader_audit.grading.checks.wording import COMPARATIVES, DIRECTIONS, quantity_of, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.figure import Derivation, Figure, Pinning
from grader_audit.grading.derived.focus import Focus, Term
from grader_audit.grading.derived.series import Series
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import cues_of, stems_of, text_at
from grader_audit.grading.vocabulary.deriving import MEASURE_OF_ADJECTIVE
from grader_audit.grading.vocabulary.grammar import COPULAS
from grader_audit.grading.vocabulary.measures import MEASURES

# How near the truth a wrong figure must be to be meant as it.
_NEAR, _NEAR_IF_SAID = 0.25, 0.1

Working = Callable[[Term, Term], list[float]]


def difference(figure: Figure, series: Series, focus: Focus) -> Derivation | None:
    claim = figure.claim
    is_clear = (
        is_a_distance(claim, focus.facts.key)
        and not focus.is_a_whole
        and _is_between_rows(focus, series)
        and focus.strangeness <= _sets_rows_side_by_side(focus)
        and "statistic" not in claim.flags
    )
    return _compared(
        "difference",
        figure,
        [series],
        focus,
        lambda one, other: [one.value - other.value, abs(one.value) - abs(other.value)],
        is_clear,
    )


def _sets_rows_side_by_side(focus: Focus) -> bool:
    """Unlike "March's appeal raised $500", which names one row and something else."""
    named = [reference for reference in focus.sides.found if reference.column]
    return len(named) > 1 or bool(named and focus.claim.cues & COMPARATIVES)


def is_a_distance(claim: Claim, key: Key) -> bool:
    """Unlike "one month's change", "three to one", "the only one lower" and "three fewer days"."""
    if not claim.token.text.isalpha():
        return True
    is_idiom = (
        text_at(claim.passage.tokens, claim.index + 1) in ("to", *COPULAS)
        or any(token.is_possessive and not token.names for token in claim.tail[:1])
        or (
            claim.token.text == "one"
            and text_at(claim.passage.tokens, claim.index - 1) == "only"
            and text_at(claim.passage.tokens, claim.index - 2) == "the"
        )
    )
    return not is_idiom and not any(
        t.text in MEASURES and not key.topic.issuperset(t.stems) for t in claim.tail[1:2]
    )


def multiple(figure: Figure, focus: Focus) -> Derivation | None:
    claim, sides, measures = figure.claim, focus.sides, focus.facts.measures
    # "It appears twice" counts occasions.
    compares = (
        quantity_of(claim).vague or not quantity_of(claim).in_words or sides.trailing or sides.after[:-1]
    )
    dimensions = [series.dimension or "count" for series in measures]
    is_of_the_column = (
        sides.names_both_sides
        and dimensions == [MEASURE_OF_ADJECTIVE.get(text_at(sides.after, 1))]
        and not stems_of(sides.after[2:3])
    )
    has_object = (
        sides.trailing
        or len(focus.facts.key.rows) == 2
        or focus.facts.steps
        or says(sides.after, ("its", "theirs", "hers", "his", "other", "others"))
    )
    # What a multiple measures is said after it: "twice as many visits".
    is_of_the_column = is_of_the_column or not (
        focus.facts.other_things(sides.after) or focus.follows_context
    )
    is_clear = bool(compares and sides.pairs and has_object) and focus.strangeness <= 2 * is_of_the_column
    is_clear = is_clear and (
        "statistic" not in claim.flags or not any(series.is_additive for series in measures)
    )
    return _compared("multiple", figure, measures, focus, _quotients, is_clear)


def change(figure: Figure, focus: Focus) -> Derivation | None:
    measures = focus.facts.measures
    is_clear = (
        any(_is_between_rows(focus, series) for series in measures)
        and not focus.strangeness
        # "5% a month" is a rate of growth, and "5% per day" the change in another measure.
        and "rate" not in cues_of(figure.claim.tail[:1])
    )

    def changes(one: Term, other: Term) -> list[float]:
        # A percentage beside a column of percentages may be a difference in points.
        points = [one.value - other.value] if one.series.dimension == "share" else []
        return [quotient - 1 for quotient in _from_its_base(one, other, focus)] + points

    return _compared("change", figure, measures, focus, changes, is_clear)


def _compared(
    what: str, figure: Figure, measures: list[Series], focus: Focus, working: Working, is_clear: bool
) -> Derivation | None:
    sides = focus.sides
    pairs = [pair for series in measures for pair in focus.pairs(series)]
    is_said = bool(
        sides.pairs or focus.restated_size or (pairs and (sides.subjects or not focus.facts.groups))
    ) or _names_a_gap(focus)
    if not sides.pairs:
        pairs += [pair for series in measures for pair in focus.pairs(series, sides.possible_pairs)]
    # "Up 20, or 5%" is between the rows that are 20 apart.
    amount = focus.restated_size if what == "change" else None
    pinned = [(a, b) for a, b in pairs if amount and amount.fits([a.value - b.value])]
    pairs = pinned or pairs
    truths = [truth for pair in pairs for truth in working(*pair)]
    if not truths:
        return None
    fitting = [pair for pair in pairs if figure.fits(working(*pair))]
    is_backwards = (
        what != "multiple"
        and bool(sides.pairs and fitting)
        and all(focus.stated_way(a, b) * (a.value - b.value) < 0 for a, b in fitting)
    )
    is_named = pinned or (sides.pairs and (sides.names_both_sides or sides.spanned or sides.gives_both_ends))
    rows: Pinning = "named" if is_named else "implied" if sides.pairs else "open"
    is_meant = (
        is_clear
        and is_said
        and figure.nearness(truths) > (_NEAR if rows == "open" or focus.strangeness else _NEAR_IF_SAID)
    )
    return Derivation(what, truths, is_meant or (is_backwards and focus.strangeness < 2), rows, is_backwards)


def _quotients(one: Term, other: Term) -> list[float]:
    return [one.value / other.value, other.value / one.value] if one.value and other.value else []


def _from_its_base(one: Term, other: Term, focus: Focus) -> list[float]:
    """A move is measured from the earlier period."""
    quotients, steps = _quotients(one, other), focus.facts.steps
    if focus.wording.cues & COMPARATIVES or not steps:
        is_from_object = (
            focus.sides.names_both_sides
            and other.rows in focus.sides.trailing
            and not focus.wording.cues & {"better", "worse", "gap"}
        )
        return quotients[:1] if is_from_object and one.series.dimension != "time" else quotients
    return (
        quotients[:1]
        if (one.rows, other.rows) in steps
        else quotients[1:]
        if (other.rows, one.rows) in steps
        else quotients
    )


def _names_a_gap(focus: Focus) -> bool:
    return bool(focus.wording.stems & focus.facts.reading.scope.gap_words)


def _is_between_rows(focus: Focus, series: Series) -> bool:
    """Without a time axis, "up 5" is a change from some other period; in a column of changes it is a cell."""
    claim = focus.wording
    if (
        focus.sides.names_both_sides
        and not series.holds_changes
        and not claim.cues & {"earlier"}
        and (focus.facts.steps or not claim.direction)
    ):
        return True
    if claim.cues & COMPARATIVES or _names_a_gap(focus) or claim.cues & {"gap", "shortfall"}:
        return True
    if focus.facts.steps:
        return not series.holds_changes
    return not focus.cues & DIRECTIONS and not quantity_of(claim).sign
