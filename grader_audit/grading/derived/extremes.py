"""Statements of which row is highest, lowest, best or worst."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from grader_audit.grading.checks.wording import (
    CHANGES,
    EXTREMES,
    clause_of,
    counts_in,
    has_name,
    is_unitless,
    says,
    says_word,
)
from grader_audit.grading.derived.facts import WIDER_STEMS, Facts, Names, Series, named_in, names_several
from grader_audit.grading.derived.statement import Statement, Verdict, leading_side, polarity
from grader_audit.grading.key import row_label
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue

MAX_CELLS = 20
# Cues that say which way by size alone, unlike "best".
_OF_SIZE: frozenset[Cue] = frozenset(("high", "low", "more", "less"))


def check_extreme(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    # "The larger", of two rows.
    is_of_two = (
        len(key.rows) == 2 and token.cues & {"more", "less"} and says_word(statement.preceding(1), "the")
    )
    is_noun = (
        token.text in deriving.EXTREME_NOUNS
        and says(statement.preceding(1), ("the", "its"))
        and not stems_of(statement.following(1))
    )
    if not (token.cues & EXTREMES or is_of_two or is_noun) or len(key.rows) < 2:
        return None
    subject = statement.subject()
    names = named_in(subject, key)
    if not names or names_several(names) or not _picks_one_row(statement):
        return None
    is_of_a_group = len(names) < len(key.key_columns) and (
        any(t.is_possessive for t in subject) or token.text.endswith("ed")
    )
    if is_of_a_group or not (measured := _columns_meant(statement, facts)):
        return None
    place = next((t.rank for t in statement.preceding(1)), None) or 1
    is_true = any(
        _holds(place, series, names, token, facts)
        for series in measured
        if series.column or facts.selected(series, names)
    )
    series = measured[0]
    pick = min if _sides(token, series, facts) == [-1] else max
    expected = subject[0].text if is_true else row_label(pick(series.values, key=series.values.__getitem__))
    return Verdict(is_true, f'the row called "{token.text}"', expected, subject[0])


def _columns_meant(statement: Statement, facts: Facts) -> list[Series]:
    """Every measure that the word could rank by. Only a column named straight after it rules out the rest."""
    words, token = statement.words, statement.token
    is_of_size = token.cues & _OF_SIZE or token.text in deriving.EXTREME_NOUNS
    if (stems_of(words) & WIDER_STEMS - facts.key.topic and says_word(words, "in")) or _leans_on_another_word(
        statement, facts
    ):
        return []
    if rates := _rate_between_columns(statement, facts):
        return rates if statement.is_about_the_key([word for word in words if word.text != "rate"]) else []
    after = dropwhile(lambda word: word.text in ("on", "by", "in", "for"), statement.following(4))
    following = list(takewhile(lambda word: word.stems and "rate" not in word.cues, after))
    measured = [
        series
        for series in facts.series
        if series.is_named_by(stems_of(following))
        or (len(facts.series) == 1 and facts.key.topic & stems_of(following))
    ]
    is_unclear = not is_of_size and (len(measured or facts.series) > 1 or facts.reading.scope.novel(words))
    if is_unclear or not _suits(statement, measured or facts.series) or not statement.is_about_the_key():
        return []
    return measured or [*facts.series, *facts.quotients, *facts.added.values()]


def _leans_on_another_word(statement: Statement, facts: Facts) -> bool:
    """ "Most" and "least" take their sense from the adjective after them, or else from the words before."""
    if statement.token.text not in ("most", "least"):
        return False
    novel, following = facts.reading.scope.novel, statement.following(1)
    if any(token.stems for token in following):
        return (
            not facts.key.topic.issuperset(following[0].stems)
            and not following[0].text.endswith("s")
            and not says(following, deriving.OF_FREQUENCY)
        )
    is_of_amounts = (
        len(facts.series) == 1
        and facts.series[0].is_additive
        and not says(statement.earlier, ("most", "least"))
    )
    return bool(novel(statement.earlier)) and not is_of_amounts


def check_place(statement: Statement, facts: Facts) -> Verdict | None:
    """As in "B came second" and "A and B are tied"."""
    token, key = statement.token, facts.key
    if len(key.key_columns) != 1 or len(facts.series) != 1 or key.period_names:
        return None
    series, subject = facts.series[0], statement.leading_subject()
    if subject and token.text == "tied":
        return _check_tie(statement, subject, series)
    if not token.rank or len(subject) != 1 or key.case.ordered or not _is_placing(statement):
        return None
    sides = [1] if leading_side(series, facts) else [1, -1]
    own = facts.selected(series, named_in(subject, key))
    places = {place for value in own for side in sides for place in _places(value, series.in_order, side)}
    return Verdict(token.rank in places, "place", f"place {min(places)}", token) if places else None


def _is_placing(statement: Statement) -> bool:
    """As in "came second" and "is second place", but not "is second-largest"."""
    describes_next = any((t.stems and t.text != "place") or t.text == "-" for t in statement.following(1))
    return (
        says(statement.preceding(1), deriving.PLACING_VERBS)
        and not describes_next
        and statement.is_about_the_key()
    )


def _check_tie(statement: Statement, subject: list[Token], series: Series) -> Verdict | None:
    if statement.passage.tokens[0].names:
        subject = [token for token in statement.earlier if token.names]
    values = statement.facts.selected(series, named_in(subject, statement.facts.key))
    # Amounts that differ a little may fairly be called tied; counts may not.
    is_exact = series.dimension is None and len(subject) == len(values) == 2
    if is_exact and says(statement.preceding(1), deriving.PLURAL_COPULAS) and statement.is_about_the_key():
        return Verdict(values[0] == values[1], "tie", "equal values", statement.token)
    return None


def _places(value: float, values: list[float], side: int) -> tuple[int, int]:
    """Its place among the values, with ties counted apart and as one."""
    ahead = [other for other in values if other * side > value * side]
    return len(ahead) + 1, len(set(ahead)) + 1


def _rate_between_columns(statement: Statement, facts: Facts) -> list[Series]:
    """As in "the highest scrap rate", where the key has units made and units scrapped."""
    after = statement.following(3)
    if len(facts.series) != 2 or any(s.dimension for s in facts.series) or not says_word(after, "rate"):
        return []
    part, whole = sorted(facts.series, key=lambda series: series.total)
    is_named = part.column and any(
        own.startswith(said) or said.startswith(own)
        for own in part.column.distinct
        for said in stems_of(after)
    )
    if not is_named or not all(
        value and 0 <= part.values.get(row, -1) <= value for row, value in whole.values.items()
    ):
        return []
    # The larger column may count the smaller one in, or not.
    within = {row: part.values[row] / value for row, value in whole.values.items()}
    beside = {row: part.values[row] / (value + part.values[row]) for row, value in whole.values.items()}
    return [Series(values, "share", part.column) for values in (within, beside)]


def _picks_one_row(statement: Statement) -> bool:
    return not (
        _is_one_of_several(statement) or _describes_next_word(statement) or _ranks_something_else(statement)
    )


def _is_one_of_several(statement: Statement) -> bool:
    """As in "one of the largest", "the two largest", "its best month" and "most of"."""
    token, before = statement.token, statement.preceding(2)
    is_owned = any(t.text in deriving.POSSESSIVES or t.is_possessive for t in before)
    # "The smallest were A and B".
    is_plural = says(statement.following(3), deriving.PLURAL_COPULAS) and not has_name(
        statement.words[: statement.words.index(token)]
    )
    if is_plural or says(before, deriving.ONE_OF_SEVERAL) or counts_in(clause_of(token, before)):
        return True
    return (is_owned and not has_name(statement.following(5))) or (
        token.text == "most" and not says_word(before[-1:], "the")
    )


def _describes_next_word(statement: Statement) -> bool:
    """As in "the top three", "highest to lowest", "tops $5M", "peak hours" and "the biggest miss"."""
    token, after = statement.token, statement.following(2)
    first = after[0] if after else token
    if is_unitless(first) or first.rank or first.text in ("to", "-"):
        return True
    has_object = has_name(after) or (token.text.startswith("top") and any(t.quantity for t in after))
    if token.text in deriving.RANK_WORDS and has_object:
        return True
    is_row_noun = (
        statement.facts.key.row_nouns.intersection(first.stems) or first.text in deriving.PLACE_NOUNS
    )
    is_a_gap = first is not token and first.cues & {"better", "worse", "shortfall"}
    return bool(first.stems and (is_a_gap or (token.text in deriving.MODIFIERS and not is_row_noun)))


def _ranks_something_else(statement: Statement) -> bool:
    """As in "the largest drop", "the next largest" and "the highest share" of a group."""
    facts = statement.facts
    cues = cues_of(token for token in statement.words if token is not statement.token)
    unasked = cues - facts.key.cues
    is_adverb = statement.token.text in ("most", "least", "fastest", "slowest") or not stems_of(
        statement.following(1)
    )
    is_of_change = (
        unasked if is_adverb else unasked & cues_of(statement.following(4))
    ) & CHANGES and not any(series.is_signed for series in facts.series)
    is_of_share = "share" in unasked and len(facts.key.key_columns) > 1
    return bool(is_of_change or is_of_share or cues & {"ascending", "descending", "next"})


def _suits(statement: Statement, measured: list[Series]) -> bool:
    """The words "most wins" are not about a column of money, nor "fastest" about one of counts."""
    text, after = statement.token.text, statement.following(1)
    if text in deriving.OF_TIME:
        return any(series.dimension == "time" for series in measured)
    if text in deriving.OF_SIZE:
        # "The largest deals" are the largest on average.
        if any(
            t.text.endswith("s") and s.dimension is None and s.stems & set(t.stems)
            for t in after
            for s in measured
        ):
            return False
        is_named = any(series.stems & stems_of(statement.following(3)) for series in measured)
        gives_size = any(series.is_additive and not series.is_signed for series in measured)
        return is_named or gives_size or not stems_of(after) & statement.facts.key.row_nouns
    if text in deriving.OF_COUNTS and (
        text.endswith("iest") or any(t.text.endswith("s") and t.stems for t in after)
    ):
        return any(series.dimension is None or series.stems & stems_of(after) for series in measured)
    return True


def _sides(token: Token, series: Series, facts: Facts) -> list[int]:
    """1 for the highest value and -1 for the lowest; both where the word could mean either."""
    side = 1 if token.cues & {"high", "best", "more"} or token.text == "high" else -1
    if token.text in deriving.RANK_WORDS:
        side *= leading_side(series, facts)
    elif token.cues & {"best", "worst"}:
        side *= polarity(series, facts)
    return [side] if side else [1, -1]


def _holds(place: int, series: Series, names: Names, token: Token, facts: Facts) -> bool:
    for own, field in _fields(series, names, facts):
        readings = [(own, field)]
        if min(field) < 0:
            # The largest loss is the lowest number, and the smallest may be the highest.
            readings.append((abs(own), [abs(value) for value in field if value * own > 0]))
        if any(
            place in _places(*reading, side) for reading in readings for side in _sides(token, series, facts)
        ):
            return True
    return not facts.selected(series, names)


def _fields(series: Series, names: Names, facts: Facts) -> Iterator[tuple[float, list[float]]]:
    """The subject's value beside the values it may be being compared with."""
    columns = facts.key.key_columns
    yield from ((value, series.in_order) for value in facts.selected(series, names)[:MAX_CELLS])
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
