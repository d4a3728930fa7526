"""Statements of where rows stand: "came second", "the runner-up", "the top two are", "are tied"."""

from grader_audit.grading.checks.parts import listed_names, own_names
from grader_audit.grading.checks.wording import counts_in, has_name, is_bracketed, says
from grader_audit.grading.derived.aboutness import is_about_the_key
from grader_audit.grading.derived.extremes import is_narrowed, places_of
from grader_audit.grading.derived.facts import Facts
from grader_audit.grading.derived.scales import leading_side, orders
from grader_audit.grading.derived.statement import AGREEMENT, Statement, Verdict
from grader_audit.grading.derived.subsets import Order, any_true
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary import statements as words


def check_place(statement: Statement, facts: Facts) -> Verdict | None:
    token, key, tail = statement.token, facts.key, statement.tail
    rank = 2 if token.text == words.RUNNER_UP else token.rank
    if not (rank or token.text == "tied") or len(key.key_columns) != 1 or len(facts.series) != 1:
        return None
    series, subject = facts.series[0], own_names(statement.lead)
    own = facts.selected(series, statement.names_of(subject)) if subject and not key.period_names else []
    if not own or len(own) != len(subject) or is_narrowed(statement):
        return None
    if token.text == "tied":
        # Amounts that differ a little may fairly be called tied; counts may not.
        is_exact = series.dimension is None and len(own) > 1 and says(statement.lead[-1:], ("are", "were"))
        is_checked = is_exact and is_about_the_key(statement)
        return Verdict(len(set(own)) == 1, "tie", "equal values", token) if is_checked else None
    describes_next = any((t.stems and t.text != "place") or t.text in ("-", "from", "for") for t in tail[:1])
    lead = [other for other in statement.lead if token.rank or other.text != "the"]
    if len(own) != 1 or key.case.ordered or describes_next or not says(lead[-1:], words.PLACING_VERBS):
        return None
    if not is_about_the_key(statement):
        return None
    sides = [1] if leading_side(series, facts) else [1, -1]
    places = {p for side in sides for p in places_of(own[0] * side, [v * side for v in series.in_order])}
    return Verdict(rank in places, "place", f"place {min(places)}", token)


def check_leaders(statement: Statement, facts: Facts) -> Verdict | None:
    """As in "the top two are A and B" and "A leads, followed by B"."""
    token = statement.token
    degree = words.SUPERLATIVES.get(token.text)
    if not degree or len(facts.groups) != 1 or facts.key.period_names or is_narrowed(statement):
        return None
    named = _counted(statement) or _followed(statement)
    rows = [(name.value,) for names in statement.names_of(named).values() for name in names]
    if len(rows) != len(named) or len(rows) < 2:
        return None

    def holds(order: Order) -> bool | None:
        values = {row: value * order.side for row, value in order.series.values.items()}
        if any(row not in values for row in rows):
            return None
        return sum(value > min(values[row] for row in rows) for value in values.values()) < len(rows)

    is_true = any_true(map(holds, orders(statement, degree)))
    return None if is_true is None else Verdict(is_true, f'the rows called "{token.text}"', AGREEMENT, token)


def _counted(statement: Statement) -> list[Token]:
    lead, tail, following = statement.lead, statement.tail, statement.part.after
    if statement.token.text not in ("top", "bottom") or not says(lead[-1:], ("the",)):
        return []
    rest = [token for token in tail[1:] if not statement.facts.key.row_nouns.intersection(token.stems)]
    if says(rest[:1], words.COPULAS) or has_name(rest[:1]):
        named = listed_names(rest[not rest[0].names :])
    elif rest:
        named = []
    elif says(lead[-2:-1], words.COPULAS):
        named = own_names(lead)
    else:
        is_listed = following and following.ties in ([","], [":"]) and len(lead) == 1
        named = listed_names(following.body) if following and is_listed else []
    return named if counts_in(tail[:1]) == [len(named)] else []


def _followed(statement: Statement) -> list[Token]:
    """The leader, and the one name that is said to follow it."""
    following, subject = statement.part.after, own_names(statement.lead)
    if not following or words.FOLLOWING not in following.ties or len(subject) != 1:
        return []
    body = [token for token in following.body if not is_bracketed(token)]
    is_plain = not any(t.rank or t.text in words.ONE_OF_SEVERAL for t in statement.lead)
    return (
        subject + body
        if is_plain and len(body) == 1 and has_name(body) and not has_name(statement.tail)
        else []
    )
