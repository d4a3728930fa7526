"""Whether values go up over the stretch that a statement speaks of."""

from itertools import pairwise
from typing import NamedTuple

from grader_audit.grading.checks.wording import DIRECTIONS, counts_in, is_spelled, names_in, says, says_word
from grader_audit.grading.derived.statement import Statement
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.periods import QUARTER
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import statements as words

_STEP_STEMS = stems(words.STEP_WORDS)


class _Stretch(NamedTuple):
    """The places in time of the periods that a move is from, to, and in."""

    starts: list[int]
    ends: list[int]
    steps: list[int]


def goes_up(statement: Statement, periods: list[Name], values: list[float]) -> bool | None:
    """Whether `values`, turned so that the stated direction is up, go up where the statement says."""
    order = {name: place for place, name in enumerate(periods)}
    rose = {place for place in range(1, len(values)) if values[place] > values[place - 1]}
    if statement.excepted:
        left = {_place(token, statement, order) for token in statement.excepted}
        is_checked = _is_stepwise(statement) and None not in left
        return left - {0} == set(range(1, len(values))) - rose if is_checked else None
    if says(statement.words, words.IN_A_ROW) and (length := _run_length(statement)):
        return _has_run(length, rose)
    stretch = _stretch(statement, order)
    if not stretch or len(stretch.starts) > 1 or len(stretch.ends) > 1:
        return None
    starts, ends, steps = stretch
    if starts:
        is_open = (
            _is_stepwise(statement) and says_word(statement.tail, "since") and not _has_an_end(statement)
        )
        end = (ends + steps or [len(values) - 1] * is_open or starts)[-1]
        if end <= starts[0]:
            return None
        is_steady = rose.issuperset(range(starts[0] + 1, end + 1))
        return is_steady if _is_stepwise(statement) else values[end] > values[starts[0]]
    if not ends + steps:
        return _throughout(statement, periods, values)
    if 0 in ends + steps:
        return None
    if _is_stepwise(statement):
        # "Rose every month to a peak in May" says so of May at least, wherever it began.
        is_up_to = (
            len(ends + steps) == 1
            and says(statement.tail, ("to", "up to", "through"))
            and not statement.subject
        )
        return (ends + steps)[0] in rose if is_up_to else None
    if not steps:
        # "Climbed to 90" may have taken several months.
        return values[ends[0]] > min(values[: ends[0]])
    is_only = {"the", "only"} <= {token.text for token in statement.lead} and len(statement.facts.groups) == 1
    return rose == set(steps) if is_only else rose.issuperset(steps)


def _run_length(statement: Statement) -> int:
    """The three of "three months in a row" and of "a third straight rise"."""
    counts = [int(t.quantity.size) for t in statement.words if t.quantity and is_spelled(t) and not t.rank]
    counts += [token.rank for token in statement.words if token.rank]
    return counts[0] if len(counts) == 1 else 0


def _has_run(length: int, rose: set[int]) -> bool | None:
    """A run that the key opens with may have begun before it."""
    run = 0
    for place in sorted(rose):
        run = run + 1 if place - 1 in rose else 1
        if run >= length:
            return True
    return None if 1 in rose else False


def _has_an_end(statement: Statement) -> bool:
    after = statement.part.after
    near = statement.tail + (after.tokens[:2] if after else [])
    return says(near, words.LIMITING - {"since"}) or says(statement.passage.tokens, words.EXCEPTING)


def _stretch(statement: Statement, order: dict[Name, int]) -> _Stretch | None:
    found, own = _Stretch([], [], []), statement.words
    is_dated = any(_place(token, statement, order) is not None for token in own)
    tokens = own if is_dated or _is_stepwise(statement) else statement.subject
    role = found.steps
    for token in tokens:
        if token.text in words.BEFORE_A_START or token.text == "between":
            role = found.starts
        elif token.text in words.BEFORE_AN_END or (token.text == "and" and says_word(own, "between")):
            role = found.ends
        elif token is statement.token or (token.text == "in" and role is found.ends and not found.starts):
            role = found.steps
        elif (place := _place(token, statement, order)) is not None:
            if token.is_possessive and role is found.steps:
                return None
            role += [place] * (place not in role)
    return found


def _place(token: Token, statement: Statement, order: dict[Name, int]) -> int | None:
    """Which period a name stands for, or a cell, or the "third" of "rose in the third"."""
    if token.rank and statement.facts.key.row_lengths == {QUARTER}:
        dated = (item for names in statement.facts.key.period_names.values() for item in names.items())
        named = [name for period, name in dated if period.last == QUARTER * token.rank and name in order]
        is_bare = not any(other.stems for other in statement.tail if other.start > token.start)
        return order[named[0]] if len(named) == 1 and is_bare else None
    names = (name for group in statement.names_of([token]).values() for name in group)
    return next((order[name] for name in names if name in order), None)


def _is_stepwise(statement: Statement) -> bool:
    cues = cues_of(statement.words)
    return "stepwise" in cues or bool(
        cues & {"each", "every"} and stems(" ".join(t.text for t in statement.words)) & _STEP_STEMS
    )


def _throughout(statement: Statement, periods: list[Name], values: list[float]) -> bool | None:
    """As in "rose every month" and "rose across the year"."""
    rises = [b > a for a, b in pairwise(values)]
    if _is_stepwise(statement) and not _is_limited(statement, periods):
        counts = counts_in(statement.words)
        return all(rises) if not counts or counts[0] >= len(rises) else None
    is_overall = "total" in cues_of(statement.words) or says(statement.lead, ("trend", "trended", "trending"))
    if is_overall or says(statement.tail[:2], words.THROUGHOUT):
        return all(rises) if all(rises) or not any(rises) else None
    if len(rises) > 1:
        return None
    is_only_direction = not statement.passage.cues & (DIRECTIONS - statement.token.cues)
    is_named = bool(statement.subject) and len(statement.facts.groups) > 1
    return rises[0] if is_only_direction or is_named else None


def _is_limited(statement: Statement, periods: list[Name]) -> bool:
    """As in "rose every month until May" and "after May, it rose every month"."""
    part, sentence = statement.part, statement.passage.tokens
    is_fresh = not part.before or "so" in part.ties or ";" in part.ties
    near = part.tokens + (part.before.tokens if part.before and not is_fresh else [])
    near += part.after.tokens[:2] if part.after else []
    # A sentence that has just listed the periods with their values limits nothing by naming them.
    is_listing = len(statement.sentence.claims) == len(statement.facts.key.rows)
    return (
        says(near, words.LIMITING)
        or says(sentence, words.EXCEPTING)
        or (not is_listing and not names_in(near).isdisjoint(periods))
    )
