"""Statements that one row is ahead of another, or that one column is above another."""

from functools import partial
from itertools import dropwhile, product, takewhile

from grader_audit.grading.checks.parts import listed_names, own_names
from grader_audit.grading.checks.wording import counts_in, dimension_of, has_name, is_vague, says
from grader_audit.grading.derived.aboutness import is_about_the_key
from grader_audit.grading.derived.facts import Facts, Rows
from grader_audit.grading.derived.references import references
from grader_audit.grading.derived.scales import orders
from grader_audit.grading.derived.statement import AGREEMENT, Statement, Verdict
from grader_audit.grading.derived.subsets import (
    Order,
    any_true,
    holds_across,
    holds_for,
    holds_in,
    says_of_no_row,
)
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import statements as words


def check_comparison(statement: Statement, facts: Facts) -> Verdict | None:
    token = statement.token
    degree = words.COMPARATIVES.get(token.text) or words.IN_TIME.get(token.text)
    if not degree or _is_scaled(statement):
        return None
    # "One day fewer" compares what is measured in days.
    if any(dimension_of(t) == "time" for t in statement.lead[-1:]) and not any(
        series.dimension in ("time", "date") for series in statement.sentence.series
    ):
        return None
    is_true = _between_columns(statement, degree, facts)
    if is_true is None:
        is_true = _between_rows(statement, degree, facts)
    return None if is_true is None else Verdict(is_true, "comparison", AGREEMENT, token)


def _is_scaled(statement: Statement) -> bool:
    """As in "more than twice" and "more than 5", which are figures."""
    if any(is_vague(token) or dimension_of(token) == "multiple" for token in statement.tail):
        return True
    return has_quantity([t for t in statement.tail[:1] if t not in statement.sentence.cells])


def _object(statement: Statement) -> list[Token] | None:
    """The words for what it is compared with: none in "A is ahead", and None where they are not known."""
    token, tail = statement.token, statement.tail
    if token.text == "edge":
        has_it = says(statement.lead[-2:], ("the", "a", "an")) and says(
            statement.lead, ("has", "had", "have")
        )
        return (tail[1:] if says(tail[:1], ("over",)) else []) if has_it else None
    if token.text in words.IN_TIME and not has_name(tail[:2]):
        return None
    than = next((index for index, other in enumerate(tail) if other.text.endswith("than")), None)
    if than is not None:
        return None if any(t.text in words.COMPARATIVES for t in tail[: than + 1]) else tail[than + 1 :]
    if token.text.endswith("than") or (
        token.text in words.TAKES_AN_OBJECT and not says(tail[:1], words.ADJUNCTS)
    ):
        return tail if tail or token.text in words.MAY_STAND_ALONE else None
    following = statement.part.after
    return None if following and says(following.tokens, ("than",)) else []


def _between_rows(statement: Statement, degree: words.Degree, facts: Facts) -> bool | None:
    against = _object(statement)
    if against is None:
        return None
    if denial := says_of_no_row(statement):
        return _of_no_row(statement, degree, against, denial)
    before = [token for token in statement.tail if token not in against]
    own = statement.subject + own_names(before)
    if not statement.subject and not (against or says(before, words.COPULAS | {"in", "at"})):
        return None
    names, theirs = statement.names_of(own), statement.names_of(against)
    shared = [column for column in names if column in theirs]
    column = shared[0] if shared else next(iter(statement.names_of(statement.subject) or names), None)
    if len(shared) > 1 or not column or not (rivals := _rivals(statement, names[column], against)):
        return None
    # "A spends more on X" may set X against Y as well as A against B.
    if not against and len(names) > 1 and degree.scale == "amount":
        return None
    ones = [facts.rows_named[name] for name in names[column]]
    if len(ones) > 1 and "total" in cues_of(statement.earlier + before):
        ones = [frozenset().union(*ones)]
    readings = orders(statement, degree, [t for t in against if "rest" in t.cues or t.text in words.ALL_ELSE])
    return holds_in(
        statement,
        readings,
        lambda order: any_true(
            holds_across(statement, column, theirs | names, partial(_is_past, facts, order, ones, others))
            for others in rivals
        ),
    )


def _of_no_row(
    statement: Statement, degree: words.Degree, against: list[Token], denial: Token
) -> bool | None:
    """As in "no region sold more than A"."""
    facts, named = statement.facts, statement.names_of(against)
    if len(facts.groups) != 1 or len(against) != 1 or not named or degree.scale == "size":
        return None
    own = [facts.rows_named[name] for name in named[facts.key.key_columns[0]]]
    return any_true(
        not any(_is_past(facts, order, [rows], own, facts.everything) for rows in facts.groups[0])
        for order in orders(statement, degree, [denial])
    )


def _rivals(statement: Statement, named: list[Name], against: list[Token]) -> list[list[Rows]]:
    """For each reading, the groups of rows that the subject must be past."""
    facts, column = statement.facts, named[0].column
    own = {facts.rows_named[name] for name in named}
    rest = [rows for rows in facts.groups[facts.key.key_columns.index(column)] if rows not in own]
    earlier = [facts.rows_named[name] for name in statement.names_of(statement.earlier).get(column, ())]
    head = [token for token in against if token.text not in words.BEFORE_COMPARED]
    if not against:
        readings = _implied(statement, named, rest, earlier)
    elif others := statement.names_of(listed_names(head) or head[:1]).get(column):
        readings = [[facts.rows_named[name] for name in others]]
    elif has_name(against) and not says(head[:1], words.OBJECT_PRONOUNS):
        return []
    elif "rest" in cues_of(head[:2]) or says(head[:3], ("else",)):
        # "Second, ahead of the rest" leaves out the first.
        is_placed = any(token.rank or "next" in token.cues for token in statement.earlier)
        groups = () if is_placed else (rest, [rows for rows in rest if rows not in earlier])
        readings = [group for group in groups if counts_in(head[:3]) in ([], [len(group)])]
    elif says(head[:1], words.OBJECT_PRONOUNS):
        readings = [] if stems_of(head[1:2]) or statement.sentence.context else [[rows] for rows in earlier]
    else:
        described = [
            r for r in references(statement.passage, facts) if r.token in head[:2] and not facts.groups[1:]
        ]
        readings = [[frozenset([row]) for row in rows] for r in described for rows in r.options]
    readings = [group for group in readings if group and own.isdisjoint(group)]
    return [[frozenset().union(*group)] for group in readings] if "total" in cues_of(against) else readings


def _implied(
    statement: Statement, named: list[Name], rest: list[Rows], earlier: list[Rows]
) -> list[list[Rows]]:
    """With no "than", a row is set against the only other, or against the rows named before it."""
    facts, lead, token = statement.facts, statement.lead, statement.token
    is_described = statement.part.opener in words.DESCRIBING and not own_names(lead + statement.tail)
    if not lead or is_described or len(named) > 1:
        return []
    if says(statement.tail, words.NARROWING) or says(lead[-1:], words.NOT_COMPARING):
        return []
    valued = [rows for rows in rest if facts.value(statement.sentence.series[0], rows) is not None]
    # Over time, "A was higher" may set A against itself.
    if facts.steps and words.COMPARATIVES[token.text].scale != "place" and not says(lead[-1:], ("the",)):
        return []
    if len(valued) == 1:
        return [valued]
    # "A had fewer calls than B but more sales".
    before = statement.part.before
    compared = list(dropwhile(lambda t: not t.text.endswith("than"), before.tokens)) if before else []
    if (
        len(compared) == 2
        and not has_name(statement.words)
        and "but" in statement.part.ties
        and statement.tail
    ):
        return [[rows] for rows in earlier]
    # "A led, with B 5 behind".
    is_plain = len(facts.series) == 1 and facts.series[0].ranked[-1] >= 0 and not facts.steps
    is_a_gap = own_names(lead) and (token.text == "behind" or statement.is_anchored)
    return [[rows] for rows in earlier] if is_plain and is_a_gap else []


def _is_past(facts: Facts, order: Order, ones: list[Rows], others: list[Rows], part: Rows) -> bool | None:
    series, side = order
    own, theirs = ([facts.value(series, rows & part) for rows in group] for group in (ones, others))
    is_summed = len(facts.groups) == 1 and any(len(rows) > 1 for rows in ones + others)
    known = [value for value in theirs if value is not None]
    if not known or None in own or (is_summed and not series.is_additive):
        return None
    return all(((one or 0) - other) * side > 0 for one, other in product(own, known))


def _between_columns(statement: Statement, degree: words.Degree, facts: Facts) -> bool | None:
    """As in "August was under budget" and "both opened more than they filled", of two like columns."""
    is_a_pair = len(facts.series) == 2 and len(facts.alike(facts.series[0])) == 2
    if not is_a_pair or degree.scale not in ("level", "amount", "length"):
        return None
    head = takewhile(lambda t: not t.names, [t for t in _object(statement) or () if t.stems or t.names][:2])
    base = next((series for t in head for series in facts.series if series.is_named_by(t.stems)), None)
    if not base or not is_about_the_key(statement, ["benchmark"], strangers=2):
        return None
    one = next(series for series in facts.series if series is not base)
    gaps = {row: one.values[row] - value for row, value in base.values.items() if row in one.values}
    passing = {row for row, gap in gaps.items() if gap * degree.side > 0}
    return holds_for(statement, passing, passing, len(gaps))
