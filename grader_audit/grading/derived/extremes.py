"""Statements of which row is highest, lowest, best or worst."""

from collections import defaultdict
from collections.abc import Iterator

from grader_audit.grading.checks.relevance import EXTREMES
from grader_audit.grading.derived.facts import Facts, Names, Series, named_in
from grader_audit.grading.derived.statement import Statement, Verdict, leading_side, polarity
from grader_audit.grading.key import row_label
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of

_RANK_WORDS = frozenset(
    ("leads", "led", "leading", "leader", "tops", "topped", "top", "bottom", "on top", "in front", "trails")
)
_OF_TIME = frozenset(("fastest", "quickest", "slowest", "longest", "shortest", "oldest"))
_OF_COUNTS = frozenset(("most", "fewest", "busiest", "quietest"))
_PLACING = frozenset(("came", "comes", "ranks", "ranked", "finished", "is", "was"))
_MODIFIERS = frozenset(("top", "bottom", "peak", "max", "maximum", "minimum"))
_ONE_OF_SEVERAL = frozenset(("of", "among", "at", "next", "other", "near", "from", "to", "than", "despite"))


def check_extreme(statement: Statement, facts: Facts) -> Verdict | None:
    token = statement.token
    is_of_two = (
        len(facts.key.rows) == 2
        and token.cues & {"more", "less"}
        and any(t.text == "the" for t in statement.preceding(1))
    )
    if not (token.cues & EXTREMES or is_of_two) or len(facts.key.rows) < 2:
        return None
    subject = statement.subject()
    names = named_in(subject, facts.key)
    measured = facts.measured(statement.words)
    if not names or any(len(group) > 1 for group in names.values()) or not _names_one_row(statement, facts):
        return None
    is_vague = not token.cues & {"high", "low", "more", "less"} and (
        len(measured) > 1 or facts.reading.scope.novel(statement.words)
    )
    if is_vague or (len(names) < len(facts.key.key_columns) and any(t.is_possessive for t in subject)):
        return None
    if rates := _rate_between_columns(statement, facts):
        measured = rates
    words = [token for token in statement.words if not (rates and token.text == "rate")]
    if not _suits(statement, measured) or not statement.is_about_the_key(words):
        return None
    place = next((t.rank for t in statement.preceding(1)), None) or 1
    is_true = any(_holds(place, series, names, token, facts) for series in measured)
    series = measured[0]
    pick = min if _sides(token, series, facts) == [-1] else max
    expected = subject[0].text if is_true else row_label(pick(series.values, key=series.values.__getitem__))
    return Verdict(is_true, f'the row called "{token.text}"', expected, subject[0])


def check_place(statement: Statement, facts: Facts) -> Verdict | None:
    """ "B came second", "A and B are tied"."""
    token, subject = statement.token, [t for t in statement.subject() if t.start < statement.token.start]
    if len(facts.key.key_columns) != 1 or len(facts.series) != 1 or facts.key.period_names or not subject:
        return None
    series = facts.series[0]
    if token.text == "tied":
        subject = (
            [t for t in statement.passage.tokens[: statement.index] if t.names]
            if statement.passage.tokens[0].names
            else subject
        )
        values = facts.selected(series, named_in(subject, facts.key))
        is_exact = (
            series.dimension is None
            and len(subject) == len(values) == 2
            and statement.preceding(1)[0].text in ("are", "were")
        )
        return (
            Verdict(len(set(values)) == 1, "tie", "equal values", token)
            if is_exact and statement.is_about_the_key()
            else None
        )
    is_placed = any(t.text in _PLACING for t in statement.preceding(1)) and not any(
        t.stems and t.text != "place" or t.text == "-" for t in statement.following(1)
    )
    if (
        not token.rank
        or not is_placed
        or len(subject) != 1
        or facts.key.case.ordered
        or not statement.is_about_the_key()
    ):
        return None
    sides = [1] if leading_side(series, facts) else [1, -1]
    own = facts.selected(series, named_in(subject, facts.key))
    places = {
        1 + count
        for value in own
        for side in sides
        for ahead in [[v for v in series.in_order if v * side > value * side]]
        for count in (len(ahead), len(set(ahead)))
    }
    return Verdict(token.rank in places, "place", f"place {min(places)}", token) if places else None


def _rate_between_columns(statement: Statement, facts: Facts) -> list[Series]:
    """ "The highest scrap rate", where the key has units made and units scrapped."""
    after = statement.following(3)
    if (
        len(facts.series) != 2
        or any(s.dimension for s in facts.series)
        or not any(t.text == "rate" for t in after)
    ):
        return []
    part, whole = sorted(facts.series, key=lambda series: series.total)
    if (
        not part.column
        or not any(own.startswith(stem) for own in part.column.distinct for stem in stems_of(after))
        or any(not 0 <= part.values.get(row, -1) <= value or not value for row, value in whole.values.items())
    ):
        return []
    shares = [
        {row: part.values[row] / (value + part.values[row] * apart) for row, value in whole.values.items()}
        for apart in (0, 1)
    ]
    return [Series(values, "share", part.column) for values in shares]


def _names_one_row(statement: Statement, facts: Facts) -> bool:
    """Not "one of the largest", "most of", "the top three", "tops $5M" or "the largest drop"."""
    token, before, after = statement.token, statement.preceding(2), statement.following(2)
    first = after[0] if after else token
    cues = cues_of(t for t in statement.words if t is not token)
    is_of_change = (cues - facts.key.cues) & {"up", "down", "gap"} and not any(
        s.column and s.column.signed for s in facts.series
    )
    return not (
        any(t.text in _ONE_OF_SEVERAL or (t.text in ("its", "their", "his", "her") or t.is_possessive) and not any(later.names for later in statement.following(5)) or t.kind == "quantity" and t.quantity and not t.quantity.measure and t.clause == token.clause for t in before)
        or (first.quantity and not first.quantity.measure) or first.rank or first.text in ("to", "-")
        or (token.text == "most" and not any(t.text == "the" for t in before[-1:]))
        or (token.text in _RANK_WORDS and any(t.names or (t.quantity and token.text.startswith("top")) for t in after))
        or (token.text in _MODIFIERS and first.stems and not facts.key.row_nouns.intersection(first.stems) and first.text not in ("spot", "performer"))
        or ("share" in cues - facts.key.cues and len(facts.key.key_columns) > 1)
        or (first is not token and first.stems and first.cues & {"better", "worse", "shortfall"})
        or cues & {"ascending", "descending", "next"} or is_of_change
    )  # fmt: skip


def _suits(statement: Statement, measured: list[Series]) -> bool:
    """ "The most wins" is not about a column of money, nor "the fastest" about one of counts."""
    text, after = statement.token.text, statement.following(1)
    if text in _OF_TIME:
        return any(series.dimension == "time" for series in measured)
    is_of_size = text in ("largest", "biggest", "smallest") and not any(
        series.column and series.column.stems & stems_of(statement.following(3)) for series in measured
    )
    if is_of_size and not any(
        series.is_additive and not (series.column and series.column.signed) for series in measured
    ):
        return not stems_of(after) & statement.facts.key.row_nouns
    counts_things = text in _OF_COUNTS and (
        text.endswith("iest") or any(t.text.endswith("s") and t.stems for t in after)
    )
    is_named = any(series.column and series.column.stems & stems_of(after) for series in measured)
    return not counts_things or is_named or any(series.dimension is None for series in measured)


def _sides(token: Token, series: Series, facts: Facts) -> list[int]:
    """1 for the highest value and -1 for the lowest; both where the word could mean either."""
    side = 1 if token.cues & {"high", "best", "more"} else -1
    if token.text in _RANK_WORDS:
        side *= leading_side(series, facts)
    elif not token.cues & {"high", "low", "more", "less"}:
        side *= polarity(series, facts)
    return [side] if side else [1, -1]


def _holds(place: int, series: Series, names: Names, token: Token, facts: Facts) -> bool:
    for own, field in _fields(series, names, facts):
        # The largest loss is the lowest number, and the smallest may be the highest.
        readings = (
            [(own, field), (abs(own), [abs(v) for v in field if v * own > 0])]
            if min(field) < 0
            else [(own, field)]
        )
        for side in _sides(token, series, facts):
            for value, values in readings:
                ahead = [other for other in values if other * side > value * side]
                if place - 1 in (len(ahead), len(set(ahead))):
                    return True
    return not facts.selected(series, names)


def _fields(series: Series, names: Names, facts: Facts) -> Iterator[tuple[float, list[float]]]:
    """The subject's value beside the values it may be being compared with."""
    columns = facts.key.key_columns
    yield from ((value, series.in_order) for value in facts.selected(series, names)[:20])
    for position, column in enumerate(columns):
        if len(columns) > 1 and column in names:
            own = names[column][0].value
            totals: dict[object, float] = defaultdict(float)
            groups: dict[object, list[float]] = defaultdict(list)
            for row, value in series.values.items():
                totals[row[position]] += value
                groups[row[:position] + row[position + 1 :]].append(value)
            yield totals[own], list(totals.values())
            yield from (
                (v, groups[row[:position] + row[position + 1 :]])
                for row, v in series.values.items()
                if row[position] == own
            )
