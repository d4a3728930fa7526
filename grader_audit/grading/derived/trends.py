"""Statements of up and down, in a key that runs over time or holds changes."""

from functools import partial
from itertools import pairwise

from grader_audit.grading.checks.parts import own_names
from grader_audit.grading.checks.wording import has_name, has_unit, says
from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.timeline import Timeline, timeline
from grader_audit.grading.derived.aboutness import is_about_the_key, is_akin
from grader_audit.grading.derived.facts import Facts, Rows
from grader_audit.grading.derived.moves import goes_up
from grader_audit.grading.derived.scales import polarity
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.statement import AGREEMENT, Statement, Verdict, is_asked
from grader_audit.grading.derived.subsets import any_true, holds_across, holds_for, says_of_no_row
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import statements as words
from grader_audit.grading.vocabulary.grammar import SIGN_WORDS
from grader_audit.grading.vocabulary.words import DETERMINERS

_THE_RESULT, _PROFITS = stems(words.THE_RESULT), stems(words.PROFITS)
MAX_CLAIMS, MAX_PERIODS = 50, 200
# How many words may stand between a row's name and its "fell".
_SUBJECT_REACH = 6


def check_trend(statement: Statement, facts: Facts) -> Verdict | None:
    token, key = statement.token, facts.key
    degree = words.MOVES.get(token.text) or words.SIGNS.get(token.text)
    if not degree or not facts.series or not (facts.steps or any(s.is_signed for s in facts.series)):
        return None
    # The "negative" of "negative 10" is that figure's alone.
    if token.text in SIGN_WORDS and has_quantity(statement.tail[:1]):
        return None
    if not _is_a_move(statement) or (is_asked(token, key) and not any(c.signed for c in key.columns)):
        return None
    if token.text in words.OF_PROFIT and not (key.topic & _PROFITS and _is_said_outright(statement)):
        return None
    if _has_another_subject(statement) and not (statement.is_anchored or _is_the_only_subject(statement)):
        return None
    allowed: list[Flag] = ["earlier"] if _is_step_by_step(statement) else []
    cells = statement.sentence.cells
    own = [cells[other].series for other in statement.words if other in cells]
    # Beside the level that it moved to, any other figure is the size of the move.
    sizes = [other for other in statement.words if other.kind == "quantity"] if own else []
    denial = None if facts.steps else says_of_no_row(statement)
    if not is_about_the_key(
        statement, allowed, [*sizes, *filter(None, [denial])], strangers=_is_the_only_subject(statement)
    ):
        return None
    measured = own[:1] or facts.measured(statement.words)
    verdicts = [_verdict(statement, degree, series) for series in measured]
    return None if None in verdicts else Verdict(any(verdicts), "direction", AGREEMENT, token)


def check_steps(statement: Statement, facts: Facts) -> Verdict | None:
    """As in "each month was higher than the one before" and "with each year adding more than the last"."""
    lead, tail, degree = statement.lead, statement.tail, words.COMPARATIVES.get(statement.token.text)
    if not degree or degree.scale not in ("level", "amount") or "stepwise" not in cues_of(lead[:1]):
        return None
    values = _levels(facts)
    if not says(tail[-1:], words.THE_ONE_BEFORE) or has_name(statement.passage.tokens) or len(values) < 3:
        return None
    if says(statement.passage.tokens, words.EXCEPTING | {"since", "until", "after", "then", "from"}):
        return None
    if says(lead, words.ADDING):
        values = [later - earlier for earlier, later in pairwise(values)]
    elif not says(lead[1:2], words.COPULAS):
        return None
    if not is_about_the_key(statement, (), tail[-2:] + [t for t in lead if t.text in words.ADDING]):
        return None
    is_true = all((later - earlier) * degree.side > 0 for earlier, later in pairwise(values))
    return Verdict(is_true, "direction", AGREEMENT, statement.token)


def _levels(facts: Facts) -> list[float]:
    """The figures in order of time, of a key that has just one for each period."""
    line = timeline(facts.key)
    if not line or len(facts.groups) > 1 or len(facts.series) != 1 or facts.series[0].is_signed:
        return []
    values = [facts.series[0].values.get((name.value,)) for name in line.periods[:MAX_PERIODS]]
    return [] if None in values else [value or 0 for value in values]


def check_pace(statement: Statement, facts: Facts) -> Verdict | None:
    """As in "growth is speeding up" and "growth slowed in May", of a run that only rises."""
    token, line = statement.token, timeline(facts.key)
    degree = words.PACES.get(token.text)
    if not degree or not line:
        return None
    subject = [other for other in statement.lead if other.text in words.GROWTH]
    named = statement.names_of(statement.earlier + statement.words).get(line.column, [])
    if (
        not subject
        or (named and not has_name(statement.tail))
        or not is_about_the_key(statement, (), subject)
    ):
        return None
    values = _levels(facts)
    if len(values) < 3 or not all(0 < one < other for one, other in pairwise(values)):
        return None
    # Each step from the second on, against the one before it: as an amount and in proportion.
    turns = {
        name: max((c - 2 * b + a) * degree.side, (c / b - b / a) * degree.side) > 0
        for name, a, b, c in zip(line.periods[2:], values, values[1:], values[2:], strict=False)
    }
    meant = statement.names_of(statement.tail).get(line.column) or turns
    is_true = any_true(turns.get(name) for name in meant)
    return None if is_true is None else Verdict(is_true, "pace", AGREEMENT, token)


def _is_a_move(statement: Statement) -> bool:
    """Unlike "makes up", "falls into" and "the biggest rise", which ranks the moves."""
    token, lead, tail = statement.token, statement.lead, statement.tail
    # "Net adds" are the moves themselves.
    if says(lead[:1], ("net",)) and says(lead[1:2], words.ADDING):
        return False
    # "Plans to cut" tells of no move; "the only one to fall" and "continued to rise" do.
    if says(lead[-1:], ("to",)) and not says(lead, words.BEFORE_A_DONE_MOVE):
        return False
    if token.text in words.CUTTING and not says(tail[:1], ("its", "their")):
        return False
    if token.text == "lose" and not says(tail[:1], ("money",)):
        return False
    if token.text in ("up", "down", "fall") and (not token.cues or says(lead[-1:], words.NOT_MOVING)):
        return False
    near = [other for other in lead[-2:] if not other.text.startswith("edg")]
    near += [other for other in tail[:3] if other.text != "the"][:1]
    is_ranked = says(near, words.SUPERLATIVES) or says(near, words.COMPARATIVES)
    is_of_a_move = any(t.text in words.MOVES and t.text not in ("up", "down") for t in lead)
    return not (is_ranked or is_of_a_move or says(tail[:1], words.NOT_MOVED) or _is_taken_as_known(statement))


def _is_said_outright(statement: Statement) -> bool:
    """Unlike "close to being profitable" and "profitable before rent"."""
    lead = [token for token in statement.lead if token.text not in ("the", "only", "all")]
    return says(lead[-1:], ("is", "was", "are", "were")) and "qualifier" not in statement.passage.cues


def _is_taken_as_known(statement: Statement) -> bool:
    """As in "May made up for the fall", where the period is not that of the move; "a fall in May" is."""
    lead, tail = statement.lead, statement.tail
    is_noun = any(t.text in DETERMINERS or t.text == "one" or t.is_possessive for t in lead[-2:])
    if not is_noun or statement.token.text not in words.MOVE_NOUNS:
        return False
    if says(lead, ("only",)) or (
        statement.part.before and says(lead[:1], ("a", "an")) and not has_name(tail)
    ):
        return False
    periods = [index for index, token in enumerate(tail) if token.names]
    return not periods or says(tail[: periods[-1]], words.COPULAS) or has_name(lead)


def _has_another_subject(statement: Statement) -> bool:
    """Anything may rise or fall, so what does must be called by a word of the question's or the result's."""
    key, named = statement.facts.key, nouns(statement.lead)
    things = [t for t in named if t.text in words.WORKLOADS or (t.text.endswith("s") and not t.cues)]
    known = key.topic | statement.facts.own_words | _THE_RESULT
    return any(not is_akin(stem, known) for stem in stems_of(things))


def _is_the_only_subject(statement: Statement) -> bool:
    """As in "Intake rose each month": where nothing else is measured, an unknown word is the result's own."""
    facts = statement.facts
    figures = {claim for claim in facts.reading.claims[:MAX_CLAIMS] if claim.token.kind == "quantity"}
    return "stepwise" in cues_of(statement.words) and figures.issubset(facts.supporters[:MAX_CLAIMS])


def _is_step_by_step(statement: Statement) -> bool:
    """The phrase "month on month" stays inside the key; "year on year" may not."""
    return all(t.text.startswith(("m", "q", "w")) for t in statement.passage.tokens if "earlier" in t.cues)


def _verdict(statement: Statement, degree: words.Degree, series: Series) -> bool | None:
    facts, column = statement.facts, series.column
    side = degree.side * (polarity(series, facts) if degree.scale == "merit" else 1)
    is_sign = statement.token.text in words.SIGNS
    if not side or not column or (is_sign and not series.is_signed):
        return None
    if series.holds_changes or is_sign:
        is_plain = column.mixed or (series.ranked[-1] > 0 and "down" not in facts.key.cues)
        if column.reversed or not is_plain or (facts.steps and not (is_sign and column.mixed)):
            return None
        is_the_measure = is_sign and is_asked(statement.token, facts.key) and not column.mixed
        return None if is_the_measure else _sign_of_rows(statement, series, side)
    if not (line := timeline(facts.key)) or len(line.periods) > MAX_PERIODS:
        return None
    names = statement.names_of(statement.subject + statement.words)
    return holds_across(statement, line.column, names, partial(_moves, statement, series, side, line))


def _moves(statement: Statement, series: Series, side: int, line: Timeline, part: Rows) -> bool | None:
    facts = statement.facts
    values = [facts.value(series, facts.rows_named[period] & part) for period in line.periods]
    if None in values:
        return None
    return goes_up(statement, line.periods, [(value or 0) * side for value in values])


def _sign_of_rows(statement: Statement, series: Series, side: int) -> bool | None:
    """In a column of changes, "A fell" and "every region grew" are statements of sign."""
    own, lead = statement.words, statement.lead
    if cues_of(own) >= {"up", "down"} or any(t.kind == "quantity" and has_unit(t) for t in own):
        return None
    subject = own_names(lead)
    if subject and len(lead) - lead.index(subject[-1]) > _SUBJECT_REACH:
        return None
    if not subject and (statement.subject or has_name(own) or says(own, ("by",))):
        return None
    passing = {row for row, value in series.values.items() if value * side > 0}
    if says_of_no_row(statement):
        return None if statement.tail else not passing
    return holds_for(statement, passing, passing, len(series.values))
