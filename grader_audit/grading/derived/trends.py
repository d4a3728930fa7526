"""Statements of up and down, in a key that runs over time or holds changes."""

from collections import defaultdict

from grader_audit.cases import Value
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    DIRECTIONS,
    has_name,
    has_unit,
    names_in,
    says,
    says_word,
)
from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.timeline import Timeline, timeline
from grader_audit.grading.derived.facts import Facts, Series, named_in, names_several
from grader_audit.grading.derived.moves import goes_up
from grader_audit.grading.derived.statement import AGREEMENT, Statement, Verdict, is_asked, polarity
from grader_audit.grading.derived.subsets import holds_for
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue

MAX_CLAIMS, MAX_GROUPS = 50, 20
# How many words may stand between a row's name and its "fell".
_SUBJECT_REACH = 3
_MOVES: frozenset[Cue] = DIRECTIONS | {"improved", "worsened"}


def check_trend(statement: Statement, facts: Facts) -> Verdict | None:
    token, key, words = statement.token, facts.key, _without_label(statement.words)
    is_move = (
        token.cues & _MOVES
        and not token.cues & (COMPARATIVES | {"shortfall"})
        and token.text not in deriving.TRANSITIVE_MOVES
    )
    if not is_move or token not in words or (is_asked(token, key) and not any(c.signed for c in key.columns)):
        return None
    allowed: list[Flag] = ["earlier"] if _is_step_by_step(statement) else []
    if not statement.is_about_the_key(words, allowed, other_things=_is_the_only_subject(statement)):
        return None
    verdicts = [_verdict(statement, words, series, facts) for series in facts.measured(words)]
    return None if None in verdicts else Verdict(any(verdicts), "direction", AGREEMENT, token)


def _without_label(words: list[Token]) -> list[Token]:
    """The words after a label such as "Trend:", unless that is a row's name."""
    colon = next((index for index, token in enumerate(words[:3]) if token.text == ":"), None)
    return words if colon is None or words[0].names else words[colon + 1 :]


def _is_the_only_subject(statement: Statement) -> bool:
    """As in "Intake rose each month": where nothing else is measured, an unknown word is the result's own."""
    facts = statement.facts
    figures = {claim for claim in facts.reading.claims[:MAX_CLAIMS] if claim.token.kind == "quantity"}
    return "stepwise" in cues_of(statement.words) and figures.issubset(facts.supporters[:MAX_CLAIMS])


def _is_step_by_step(statement: Statement) -> bool:
    """The phrase "month on month" stays inside the key; "year on year" may not."""
    return all(
        t.text.startswith(deriving.SHORT_STEP_INITIALS)
        for t in statement.passage.tokens
        if "earlier" in t.cues
    )


def _verdict(statement: Statement, words: list[Token], series: Series, facts: Facts) -> bool | None:
    cues = statement.token.cues
    if cues & DIRECTIONS:
        side = 1 if "up" in cues else -1
    else:
        side = (1 if "improved" in cues else -1) * polarity(series, facts)
    if not side or not series.column:
        return None
    if statement.token.text in deriving.SIGN_STATES and not series.is_signed:
        return None
    if series.holds_changes or statement.token.text in deriving.SIGN_STATES:
        has_plain_signs = (
            not series.column.reversed
            and (
                series.column.mixed
                or (
                    statement.token.text in deriving.SIGN_STATES
                    and series.ranked[-1] > 0
                    and not series.column.cues & {"down"}
                )
            )
            and not facts.key.period_names
        )
        return _sign_of_rows(statement, words, series, side) if has_plain_signs else None
    if not (line := timeline(facts.key)):
        return None
    runs = [[value * side for value in run] for run in _runs(statement, words, series, line)]
    verdicts = [goes_up(statement, words, line.periods, run) for run in runs]
    return all(verdicts) if verdicts and None not in verdicts else None


def _runs(statement: Statement, words: list[Token], series: Series, line: Timeline) -> list[list[float]]:
    """The values, period by period, of each thing that is said to move; none where that is unclear."""
    key, sentence, cues = statement.facts.key, statement.passage.tokens, cues_of(words)
    others = {c: names for c, names in named_in(statement.subject() + words, key).items() if c != line.column}
    is_every = "every" in cues and "stepwise" not in cues and not says(sentence, deriving.EXCEPTING)
    if len(key.key_columns) == 2 and not others and is_every:
        position = 1 - key.key_columns.index(line.column)
        groups = list(dict.fromkeys(row[position] for row in key.rows))[:MAX_GROUPS]
        return [list(map(sum, _by_period(series, {position: group}, line, key))) for group in groups]
    is_of_all = series.is_additive and all(name.column == line.column for name in names_in(sentence))
    if len(key.key_columns) > 1 and (names_several(others) or not (others or is_of_all)):
        return []
    cells = _by_period(
        series, {key.key_columns.index(c): names[0].value for c, names in others.items()}, line, key
    )
    return [list(map(sum, cells))] if all(cells) else []


def _by_period(series: Series, wanted: dict[int, Value], line: Timeline, key: Key) -> list[list[float]]:
    """For each period, the values of the rows that have the wanted names at the given places of their key."""
    position, cells = key.key_columns.index(line.column), defaultdict(list)
    for row, value in series.values.items():
        if all(row[index] == name for index, name in wanted.items()):
            cells[row[position]].append(value)
    return [cells[period.value] for period in line.periods]


def _sign_of_rows(statement: Statement, words: list[Token], series: Series, side: int) -> bool | None:
    """In a column of changes, "A fell" and "every region grew" are statements of sign."""
    facts, cues, sentence = statement.facts, cues_of(words), statement.passage.tokens
    if cues >= DIRECTIONS or any(token.kind == "quantity" and has_unit(token) for token in words):
        return None
    passing = {row for row, value in series.values.items() if value * side > 0}
    moved = len(passing)
    if "every" in cues and not has_name(sentence) and not says(sentence, deriving.LIMITING):
        return moved == len(series.values)
    if (
        not has_name(words[: words.index(statement.token)])
        and not cues & {"over", "under"}
        and not says_word(words, "by")
    ):
        return holds_for(statement, passing, passing, len(series.values))
    subject = [token for token in statement.leading_subject() if token in words]
    if not subject or len(facts.key.key_columns) != 1:
        return None
    if not (values := facts.selected(series, named_in(subject, facts.key))):
        return None
    is_true = all(value * side > 0 for value in values)
    # "A was the only one to fall".
    if "only" in cues and says_word(statement.preceding(1), "to"):
        return is_true and moved == len(values)
    return is_true if words.index(statement.token) - words.index(subject[-1]) <= _SUBJECT_REACH else None
