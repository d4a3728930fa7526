"""Statements of up and down, in a key that runs over time or holds changes."""

import re
from itertools import pairwise

from grader_audit.grading.derived.facts import Facts, Series, named_in
from grader_audit.grading.derived.statement import Statement, Verdict, polarity
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of

_FROM = frozenset(
    (
        "from",
        "after",
        "since",
        "until",
        "through",
        "before",
        "on",
        "over",
        "than",
        "vs",
        "versus",
        "up from",
        "down from",
    )
)
_EXCEPTING = frozenset(("except", "but", "almost", "nearly", "other than", "apart from"))
_STEPS = stems("day week month quarter year")
_LIMITED = frozenset(
    ("then", "after", "since", "until", "except", "but", "almost", "nearly", "from", "before")
)


def timeline(key: Key) -> tuple[str, list[Name]] | None:
    """The key column that is time, and its names in order."""
    for column, names in key.period_names.items():
        periods = sorted(
            (p for p in names if names[p].in_key), key=lambda p: (p.year or 0, p.first, p.day or 0)
        )
        if len(periods) > 1 and not key.case.ordered:
            return column, [names[period] for period in periods]
    for index, column in enumerate(key.key_columns):
        # "Fall 2024", "Fall 2025"
        years = {row[index]: re.findall(r"\b(?:19|20)\d\d\b", str(row[index])) for row in key.rows}
        if (
            len(years) > 1
            and all(len(found) == 1 for found in years.values())
            and len({found[0] for found in years.values()}) == len(years)
            and len({re.sub(r"\d", "", str(v)) for v in years}) == 1
        ):
            return column, [Name(column, value, True) for value in sorted(years, key=years.__getitem__)]
    return None


def check_trend(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    is_plain_direction = token.cues & {"up", "down", "improved", "worsened"} and not token.cues & {
        "more",
        "less",
        "better",
        "worse",
        "shortfall",
    }
    if not is_plain_direction or (
        token.stems and key.topic.issuperset(token.stems) and not any(c.signed for c in key.columns)
    ):
        return None
    words = statement.words[
        next(
            (
                i + 1
                for i, t in enumerate(statement.words[:3])
                if t.text == ":" and not statement.words[0].names
            ),
            0,
        ) :
    ]
    if (
        token.text == "added"
        or token not in words
        or not statement.is_about_the_key(
            words,
            allowed=["earlier"] if _is_step_by_step(statement) else [],
            other_things=_is_the_only_subject(statement),
        )
    ):
        return None
    verdicts = [_verdict(statement, words, series, facts) for series in facts.measured(words)]
    return (
        None if None in verdicts else Verdict(any(verdicts), "direction", "it to agree with the rows", token)
    )


def _is_the_only_subject(statement: Statement) -> bool:
    """ "Intake rose each month": where the answer measures nothing else, an unknown word is the result's own."""
    facts = statement.facts
    is_alone = all(
        claim in facts.supporters for claim in facts.reading.claims[:50] if claim.token.kind == "quantity"
    )
    return is_alone and bool(cues_of(statement.words) & {"stepwise"})


def _is_step_by_step(statement: Statement) -> bool:
    """ "month on month" stays inside the key; "year on year" may not."""
    return all(token.text[0] in "mqw" for token in statement.passage.tokens if "earlier" in token.cues)


def _verdict(statement: Statement, words: list[Token], series: Series, facts: Facts) -> bool | None:
    token, key = statement.token, facts.key
    side = (
        1
        if "up" in token.cues
        else -1
        if "down" in token.cues
        else (1 if "improved" in token.cues else -1) * polarity(series, facts)
    )
    if not side or not series.column:
        return None
    if series.column.signed:
        return _sign_of_rows(statement, words, series, side, facts)
    if not (line := timeline(key)):
        return None
    column, periods = line
    others = {c: names for c, names in named_in(statement.subject() + words, key).items() if c != column}
    if (
        len(key.key_columns) == 2
        and not others
        and cues_of(words) & {"every"}
        and "stepwise" not in cues_of(words)
        and not any(t.text in _EXCEPTING for t in statement.passage.tokens)
    ):
        position = 1 - key.key_columns.index(column)
        groups = [
            {key.key_columns[position]: [Name(key.key_columns[position], value, True)]}
            for value in dict.fromkeys(row[position] for row in key.rows)
        ]
        lines = [
            [sum(facts.selected(series, group | {column: [period]})) * side for period in periods]
            for group in groups[:20]
        ]
        verdicts = [_over_time(statement, words, periods, values) for values in lines]
        return None if None in verdicts else all(verdicts)
    is_of_some = not others and any(
        name.column != column for t in statement.passage.tokens for name in t.names
    )
    if len(key.key_columns) > 1 and (
        not series.is_additive
        and not others
        or is_of_some
        or any(len(names) > 1 for names in others.values())
    ):
        return None
    cells = [facts.selected(series, others | {column: [period]}) for period in periods]
    return _over_time(statement, words, periods, [sum(cell) * side for cell in cells]) if all(cells) else None


def _over_time(
    statement: Statement, words: list[Token], periods: list[Name], values: list[float]
) -> bool | None:
    """Whether `values`, turned so that the stated direction is up, go up where the statement says."""
    tokens = statement.passage.tokens
    words = (
        words
        if any(token.names for token in words) or "high" not in cues_of(words)
        else [*statement.subject(), *words]
    )
    places = {token: periods.index(name) for token in words for name in token.names if name in periods}
    steps = [b - a for a, b in pairwise(values)]
    if len(places) == 2:
        first, last = sorted(places.values())
        between = [
            t.text for t in words if min(p.start for p in places) < t.start < max(p.start for p in places)
        ]
        is_both = between in (["and"], ["and", "in"]) and not any(t.text == "between" for t in words)
        return (
            (first > 0 and steps[first - 1] > 0 and steps[last - 1] > 0)
            if is_both
            else values[last] > values[first]
        )
    if len(places) == 1:
        ((token, place),) = places.items()
        before = words[words.index(token) - 1].text if words.index(token) else ""
        if before in _FROM or place == 0 or (before in ("to", "by") and values[place] > values[0]):
            return None
        if "high" in cues_of(words):
            if not any(
                "high" in t.cues and t.text.endswith("est") and t.start < statement.token.start for t in words
            ):
                return None
            relative = [step / abs(value) if value else 0 for step, value in zip(steps, values, strict=False)]
            return steps[place - 1] == max(steps) or relative[place - 1] == max(relative)
        is_gradual = any(t.kind == "quantity" for t in words) and values[place] > min(values[:place])
        return steps[place - 1] > 0 or (
            None
            if is_gradual and before != "in" or any(t.text in ("to", "from") for t in words) and is_gradual
            else False
        )
    if places:
        return None
    is_stepwise = "stepwise" in cues_of(words) or (
        cues_of(words) & {"each", "every"} and stems_of(words) & _STEPS
    )
    if is_stepwise and not any(
        t.text in _LIMITED or any(name in periods for name in t.names)
        for t in tokens
        if statement.token.clause >= t.clause >= statement.token.clause - (words[0].text not in ("so", ";"))
        or t.text in _EXCEPTING
    ):
        return all(step > 0 for step in steps)
    is_only_direction = not cues_of(tokens) & {"up", "down"} - statement.token.cues
    if any(
        t.text in ("across", "over", "during", "through") for t in statement.following(2)
    ) or "total" in cues_of(words):
        return (
            None
            if (values[-1] > values[0]) != all(step > 0 for step in steps)
            or any(step > 0 for step in steps)
            and values[-1] <= values[0]
            else values[-1] > values[0]
        )
    return steps[0] > 0 if len(steps) == 1 and is_only_direction and "high" not in cues_of(words) else None


def _sign_of_rows(
    statement: Statement, words: list[Token], series: Series, side: int, facts: Facts
) -> bool | None:
    """In a column of changes, "A fell" and "every region grew" are statements of sign."""
    assert series.column
    if (
        not series.column.mixed
        or series.column.reversed
        or facts.key.period_names
        or any(t.kind == "quantity" and t.quantity and t.quantity.measure for t in words)
    ):
        return None
    if cues_of(words) & {"up", "down"} == {"up", "down"}:
        return None
    if "every" in cues_of(words) and not any(t.names or t.text in _LIMITED for t in statement.passage.tokens):
        return all(value * side > 0 for value in series.in_order)
    subject = [
        token for token in statement.subject() if token.start < statement.token.start and token in words
    ]
    values = (
        facts.selected(series, named_in(subject, facts.key))
        if subject and len(facts.key.key_columns) == 1
        else []
    )
    if "only" in cues_of(words) and values and any(t.text == "to" for t in statement.preceding(1)):
        return all(v * side > 0 for v in values) and sum(v * side > 0 for v in series.in_order) == len(values)
    return (
        all(value * side > 0 for value in values)
        if values and words.index(statement.token) - words.index(subject[-1]) < 4
        else None
    )
