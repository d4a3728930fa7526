"""Whether values go up over the stretch that a statement speaks of."""

from collections.abc import Container
from itertools import pairwise

from grader_audit.grading.checks.wording import DIRECTIONS, has_name, names_in, says, says_word
from grader_audit.grading.derived.statement import Statement
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import deriving

_STEP_STEMS = stems(deriving.STEP_WORDS)


def goes_up(
    statement: Statement, words: list[Token], periods: list[Name], values: list[float]
) -> bool | None:
    """Whether `values`, turned so that the stated direction is up, go up where the statement says."""
    if "high" in cues_of(words) and not has_name(words):
        words = [*statement.subject(), *words]
    order = {name: place for place, name in enumerate(periods)}
    places = {token: order[name] for token in words for name in token.names if name in order}
    if any(token.is_possessive for token in places):
        return None
    if len(places) == 2:
        return _between_two(words, places, values)
    if len(places) == 1:
        ((token, place),) = places.items()
        return _in_one(statement, words, token, place, values)
    return None if places else _throughout(statement, words, order, values)


def _between_two(words: list[Token], places: dict[Token, int], values: list[float]) -> bool:
    """As in "rose from May to July" and "rose in May and in July"."""
    first, last = sorted(places.values())
    start, end = sorted(token.start for token in places)
    link = " ".join(token.text for token in words if start < token.start < end)
    if link in deriving.BETWEEN_PERIODS and not says_word(words, "between"):
        return first > 0 and all(values[place] > values[place - 1] for place in (first, last))
    return values[last] > values[first]


def _in_one(
    statement: Statement, words: list[Token], period: Token, place: int, values: list[float]
) -> bool | None:
    """As in "rose in May" and "May had the biggest rise"."""
    index = words.index(period)
    before = words[index - 1].text if index else ""
    is_end_of_rise = before in deriving.BEFORE_AN_END and values[place] > values[0]
    if place == 0 or before in deriving.BEFORE_A_START or is_end_of_rise:
        return None
    if "high" in cues_of(words):
        is_superlative = any(
            "high" in t.cues and t.text.endswith("est") and t.start < statement.token.start for t in words
        )
        return _is_biggest_step(place, values) if is_superlative else None
    if values[place] > values[place - 1]:
        return True
    # "Climbed to 90 in May" may have taken several months.
    is_gradual = any(token.kind == "quantity" for token in words) and values[place] > min(values[:place])
    return None if is_gradual and (before != "in" or says(words, deriving.BEFORE_A_LEVEL)) else False


def _is_biggest_step(place: int, values: list[float]) -> bool:
    steps = [b - a for a, b in pairwise(values)]
    relative = [(b - a) / abs(a) if a else 0 for a, b in pairwise(values)]
    return steps[place - 1] == max(steps) or relative[place - 1] == max(relative)


def _throughout(
    statement: Statement, words: list[Token], periods: Container[Name], values: list[float]
) -> bool | None:
    """As in "rose every month" and "rose across the year"."""
    cues, rises = cues_of(words), [b > a for a, b in pairwise(values)]
    is_stepwise = "stepwise" in cues or (cues & {"each", "every"} and stems_of(words) & _STEP_STEMS)
    if is_stepwise and not _is_limited(statement, words, periods):
        return all(rises)
    if "total" in cues or says(statement.following(2), deriving.THROUGHOUT):
        return all(rises) if all(rises) or not any(rises) else None
    is_only_direction = not statement.passage.cues & (DIRECTIONS - statement.token.cues)
    return rises[0] if len(rises) == 1 and is_only_direction and "high" not in cues else None


def _is_limited(statement: Statement, words: list[Token], periods: Container[Name]) -> bool:
    """As in "rose every month until May" and "after May, it rose every month"."""
    sentence, clause = statement.passage.tokens, statement.token.clause
    clauses = (clause,) if words[0].text in deriving.FRESH_START else (clause - 1, clause)
    near = [token for token in sentence if token.clause in clauses or token.text in deriving.EXCEPTING]
    # A sentence that has just listed the periods with their values limits nothing by naming them.
    is_listing = len(statement.facts.reading.in_passage(statement.passage)) == len(statement.facts.key.rows)
    return says(near, deriving.LIMITING) or (
        not is_listing and any(name in periods for name in names_in(near))
    )
