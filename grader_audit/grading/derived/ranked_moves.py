"""Words that rank the rows by a change, not by a level: "the largest drop", "grew faster"."""

from itertools import pairwise, product

from grader_audit.grading.checks.wording import DIRECTIONS, says
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.derived.facts import Facts
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.statement import Statement, is_asked
from grader_audit.grading.derived.subsets import Order, with_sign
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary import statements as vocabulary
from grader_audit.grading.vocabulary.statements import Degree


def move_ranked(statement: Statement, following: list[Token]) -> Token | None:
    facts, tail = statement.facts, statement.tail
    # "The weakest for growth".
    near = following or statement.lead + tail[1:2] * says(tail[:1], ("for", "on"))
    # In "profit fell the most", it is the nearer word that moves.
    move = next((token for token in (following or reversed(near)) if _is_a_move(token, facts)), None)
    # "Fell to the lowest" ends at a level.
    if not move or says(near[near.index(move) :], ("to",)):
        return None
    is_level = is_asked(move, facts.key) and not any(series.ranked[-1] < 0 for series in facts.series)
    return None if is_level and statement.token.text not in vocabulary.OF_PACE else move


def _is_a_move(token: Token, facts: Facts) -> bool:
    if token.text in vocabulary.MOVES or token.text in vocabulary.STEP_NOUNS:
        return True
    if not (token.cues & DIRECTIONS and token.stems) or token.text in vocabulary.COMPARATIVES:
        return False
    # "Raised the most" and "lost the most" rank amounts, unless the key holds changes or runs over time.
    is_verb = token.text.endswith(("ed", "st"))
    is_a_step = bool(facts.steps) and token.text in ("added", "lost")
    return not is_verb or is_a_step or any(series.is_signed for series in facts.series)


def by_change(series: Series, degree: Degree, move: Token, facts: Facts) -> list[Order]:
    ways = [1] if "up" in move.cues else [-1] if "down" in move.cues else [1, -1]
    is_sign = move.text in vocabulary.SIGNS
    if degree.scale not in vocabulary.OF_MOVES or move.cues & {"improved", "worsened"}:
        return []
    if (series.holds_changes and not facts.steps) or (series.is_signed and is_sign):
        # A column of losses may hold them as positive numbers.
        changes = [] if series.column and series.column.reversed else [series]
        ways = ways if series.ranked[-1] < 0 else [1]
    else:
        changes = [] if is_sign or series.ranked[-1] <= 0 else _steps(series, facts)
    found = [Order(change, way * degree.side) for change, way in product(changes, ways)]
    # The smallest rise may be the least of those that rose.
    return found + [
        Order(with_sign(change, way), -way) for change, way in product(changes, ways) if degree.side < 0
    ]


def _steps(series: Series, facts: Facts) -> list[Series]:
    """Each row's change on the period before, as an amount and in proportion."""
    if not (line := timeline(facts.key)):
        return []
    place = facts.key.key_columns.index(line.column)
    before = {later.value: earlier.value for earlier, later in pairwise(line.periods)}
    amounts, shares = {}, {}
    for row, value in series.values.items():
        if start := series.values.get((*row[:place], before.get(row[place]), *row[place + 1 :])):
            amounts[row], shares[row] = value - start, value / start - 1
    return [Series(amounts, series.dimension), Series(shares, "share")] if amounts else []
