"""Statements that one row is ahead of another, or that one column is above another."""

from itertools import product, takewhile

from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    DIRECTIONS,
    dimension_of,
    has_name,
    has_unit,
    is_spelled,
    is_vague,
    says,
    says_word,
)
from grader_audit.grading.derived.facts import MAX_NAMED, Facts, Rows, Series, named_in
from grader_audit.grading.derived.sides import Pair, Sides
from grader_audit.grading.derived.statement import AGREEMENT, Statement, Verdict, leading_side
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import deriving

_LONGEST_OBJECT = 12


def check_comparison(statement: Statement, facts: Facts) -> Verdict | None:
    if not (statement.token.cues & COMPARATIVES or statement.token.text in deriving.FALLING_SHORT):
        return None
    rest = list(
        takewhile(lambda token: token.text not in deriving.ENDS_OBJECT, statement.following(_LONGEST_OBJECT))
    )
    is_true = _between_columns(statement, rest, facts)
    if is_true is None and len(facts.key.key_columns) == 1 and rest:
        is_true = _between_rows(statement, rest, facts)
    if is_true is None and facts.groups:
        is_true = _across_the_table(statement, rest, facts)
    return None if is_true is None else Verdict(is_true, "comparison", AGREEMENT, statement.token)


def _compares_directly(token: Token, rest: list[Token], target: Token) -> bool:
    between = rest[: rest.index(target)]
    has_than = any(t.text.endswith("than") for t in (token, *between))
    return has_than or all(t.text in deriving.BEFORE_OBJECT for t in between)


def _between_rows(statement: Statement, rest: list[Token], facts: Facts) -> bool | None:
    """As in "A is ahead of B", "A and B together cost more than it" and "A has more than the next two"."""
    token, sides = statement.token, Sides(statement.token, statement.passage, facts, [])
    is_combined = "total" in cues_of(rest)
    ones, others = _subjects(statement, sides), _objects(token, rest, sides, is_combined)
    words = [*sides.before, token, *rest]
    pairs = [(one, other) for one, other in product(ones, others) if not one & other]
    if "rest" in cues_of(rest) and not has_name(rest):
        pairs = [(one, facts.everything - one) for one in ones]
    if not pairs or token.text == "over" or not _compares_values(statement, words):
        return None
    # In "shorter waits and longer visits than B", each word compares the noun after it.
    if len(facts.series) > 1 and any(t.cues & COMPARATIVES and t is not token for t in words):
        words = list(takewhile(lambda t: "join" not in t.cues, rest))
    verdicts = []
    for series in facts.measured(words):
        side = _side(token, series, facts)
        if not side or series.ranked[-1] < 0 or (is_combined and not series.is_additive):
            return None
        for one, other in pairs:
            own, theirs = (
                facts.value(series, one),
                [series.values[row] for row in other if row in series.values],
            )
            if own is None or not theirs:
                return None
            verdicts.append(
                all((own - value) * side > 0 for value in ([sum(theirs)] if is_combined else theirs))
            )
    return any(verdicts)


def _subjects(statement: Statement, sides: Sides) -> list[Rows]:
    """Names listed together are added up only where the sentence says so."""
    named = [r for r in sides.found if r.column and r.token in sides.before]
    is_joint = "total" in cues_of(sides.before + statement.passage.tokens[:2])
    if named:
        return named[-1].together if is_joint else named[-1].options
    if is_joint or any(r.token in sides.before for r in sides.found):
        return []
    return [rows for reference in sides.earlier if reference.column for rows in reference.options]


def _objects(token: Token, rest: list[Token], sides: Sides, is_combined: bool) -> list[Rows]:
    before_figure = list(takewhile(lambda t: t.kind != "quantity" or is_spelled(t), rest))
    found = [reference for reference in sides.found if reference.token in before_figure]
    if found and _compares_directly(token, rest, found[0].token) and (found[0].column or is_combined):
        return found[-1].together or found[-1].options if is_combined else found[0].options
    pronoun = next((t for t in rest[:4] if t.text in deriving.OBJECT_PRONOUNS), None)
    if (
        pronoun
        and rest[-1].start - pronoun.start < len("it did.")
        and _compares_directly(token, rest, pronoun)
    ):
        return (
            [
                rows
                for r in sides.found
                if r.column and r.token.start < sides.before[0].start
                for rows in r.options
            ]
            if sides.before
            else []
        )
    return []


def _across_the_table(statement: Statement, rest: list[Token], facts: Facts) -> bool | None:
    """As in "A is ahead", of two names, and "A spends more on X than on Y", of two key columns."""
    token, sides = statement.token, Sides(statement.token, statement.passage, facts, [])
    words = [*sides.before, token, *sides.after]
    has_object = any(
        t.text.endswith("than") or t.text.split()[-1] in ("of", "behind", "above", "below", "over", "under")
        for t in (token, *sides.after)
    )
    pairs = (
        _stated_pairs(statement, sides)
        if len(facts.groups) > 1 and has_object
        else []
        if has_object
        else _rivals(token, sides, facts)
    )
    if (
        not pairs
        or not _compares_values(statement, words)
        or any(t.quantity and not is_spelled(t) for t in sides.before)
    ):
        return None
    verdicts = []
    for series in facts.measured(words):
        side = _side(token, series, facts)
        gaps = [((facts.value(series, a) or 0) - (facts.value(series, b) or 0)) * side for a, b in pairs]
        if not side or series.ranked[-1] < 0:
            return None
        verdicts.append(min(gaps) > 0 if "every" in cues_of(sides.before) else max(gaps) > 0)
    return any(verdicts)


def _rivals(token: Token, sides: Sides, facts: Facts) -> list[Pair]:
    """The subject and the only other name of its column, in the part of the table that the clause names."""
    named = [r for r in sides.found if r.column and r.token in sides.before]
    if (
        len(named) != 1
        or token.text not in deriving.STANDING_ALONE
        or (facts.steps and "better" not in token.cues)
    ):
        return []
    own = named[0].options[0]
    valued = [
        [rows for rows in side if facts.value(facts.series[0], rows) is not None] for side in facts.groups
    ]
    others = [rows for side in valued if own in side and len(side) == 2 for rows in side if rows != own]
    parts = sides.trailing or [facts.everything, *(rows for r in sides.found for rows in r.options)]
    return [(own & part, other & part) for other in others for part in parts if own & part and other & part]


def _stated_pairs(statement: Statement, sides: Sides) -> list[Pair]:
    """The names of one column on either side of "than", within those of the other that the clause gives."""
    words = [*sides.before, statement.token, *sides.after]
    than = next((t for t in words if t.text.endswith("than")), None)
    named = [r for r in sides.found if r.column and r.token in words]
    later = [r for r in named if than and r.token.start > than.start]
    ones = [r for r in named if len(later) == 1 and r not in later and r.column == later[0].column]
    if len(ones) != 1:
        return []
    parts = [r.options[0] for r in named if r.column != ones[0].column]
    everywhere = [
        rows for side in statement.facts.groups if ones[0].options[0] not in side for rows in side[:MAX_NAMED]
    ]
    parts = parts or everywhere + [statement.facts.everything] * ("every" not in cues_of(words))
    return [
        (ones[0].options[0] & part, later[0].options[0] & part)
        for part in parts
        if ones[0].options[0] & part and later[0].options[0] & part
    ]


def _compares_values(statement: Statement, words: list[Token]) -> bool:
    """Not "more than twice", "grew more than" or "A and B together", nor of another clause's subject."""
    lead_up = [token for token in words if token.start < statement.token.start]
    is_scaled = any(is_vague(token) or dimension_of(token) == "multiple" for token in words)
    # A gap that is not the key's shows that something else is compared.
    is_scaled = is_scaled or any(
        t.kind == "quantity" and has_unit(t) and t not in statement.facts.findings.status
        for t in statement.preceding(1)
    )
    is_of_change = cues_of(lead_up) & (DIRECTIONS - statement.facts.key.cues)
    if is_scaled or is_of_change:
        return False
    return statement.is_about_the_key(
        [token for token in words if "rest" not in token.cues and token.text != "either"]
    )


def _side(token: Token, series: Series, facts: Facts) -> int:
    if token.text in deriving.FALLING_SHORT:
        return -1
    if token.cues & {"more", "less"}:
        return 1 if "more" in token.cues else -1
    return (1 if "better" in token.cues else -1) * leading_side(series, facts)


def _between_columns(statement: Statement, rest: list[Token], facts: Facts) -> bool | None:
    """As in "August was under budget", where budget is one of two like columns."""
    token, words = statement.token, statement.words
    if not token.cues & {"more", "less"} or not (base := _column_compared_with(token, rest, facts)):
        return None
    other = next(series for series in facts.series if series is not base)
    is_every = "every" in cues_of(words) or says_word(words, "each")
    names = {} if is_every else named_in(statement.subject(), facts.key)
    has_rows = (
        not says(statement.passage.tokens, deriving.EXCEPTING)
        if is_every
        else names or not facts.key.key_columns
    )
    if not has_rows or not statement.is_about_the_key(allowed=["benchmark"], other_things=2):
        return None
    cells = zip(facts.selected(other, names), facts.selected(base, names), strict=False)
    if not (gaps := [(a - b) * _side(token, base, facts) for a, b in cells]):
        return None
    return min(gaps) > 0 if is_every else sum(gaps) > 0


def _column_compared_with(token: Token, rest: list[Token], facts: Facts) -> Series | None:
    if len(facts.series) != 2 or len(facts.alike(facts.series[0])) != 2:
        return None
    start = next((index + 1 for index, t in enumerate(rest[:4]) if t.text == "than"), 0)
    if token.text in deriving.NEEDS_THAN and not start:
        return None
    for target, series in product(rest[start : start + 3], facts.series):
        if series.is_named_by(target.stems):
            return series if _compares_directly(token, rest, target) else None
    return None
