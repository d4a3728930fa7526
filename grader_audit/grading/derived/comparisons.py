"""Statements that one row is ahead of another, or that one column is above another."""

from itertools import takewhile

from grader_audit.grading.derived.facts import Facts, Series, named_in
from grader_audit.grading.derived.statement import Statement, Verdict, leading_side
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of

_ENDS_OBJECT = frozenset((",", ";", ".", "but", "while", "with", "(", "at", ":", "by", "so"))
_OTHER_CLAUSE = frozenset(("and", "but", "while", "with", ";", "whereas"))
_EXPECTED = "it to agree with the rows"


def check_comparison(statement: Statement, facts: Facts) -> Verdict | None:
    if not statement.token.cues & {"more", "less", "better", "worse"}:
        return None
    rest = list(takewhile(lambda token: token.text not in _ENDS_OBJECT, statement.following(12)))
    is_true = _between_columns(statement, rest, facts)
    if is_true is None and len(facts.key.key_columns) == 1 and rest:
        is_true = _between_rows(statement, rest, facts)
    return None if is_true is None else Verdict(is_true, "comparison", _EXPECTED, statement.token)


def _compares_directly(token: Token, rest: list[Token], target: Token) -> bool:
    between = rest[: rest.index(target)]
    return all(t.text in ("the", "its", "their", "of") for t in between) or any(
        t.text.endswith("than") for t in (token, *between)
    )


def _between_rows(statement: Statement, rest: list[Token], facts: Facts) -> bool | None:
    token, key, tokens = statement.token, facts.key, statement.passage.tokens
    earlier = [t for t in tokens[: statement.index] if t.names and not t.depth]
    is_combined = "total" in cues_of(rest)
    targets = (
        [t for t in rest if t.names]
        if is_combined
        else [t for t in takewhile(lambda t: t.kind != "quantity", rest) if t.names][:1]
    )
    if (
        not earlier
        or token.text == "over"
        or not (targets or is_combined)
        or (targets and not _compares_directly(token, rest, targets[0]))
    ):
        return None
    words = [t for t in tokens if earlier[-1].start <= t.start <= rest[-1].start and not t.depth]
    lead_up = [t for t in words if t.start < token.start]
    is_scaled = any(t.quantity and (t.quantity.vague or t.quantity.dimension == "multiple") for t in words)
    is_of_change = cues_of(lead_up) & {"up", "down"} - key.cues
    allowed = [t for t in words if "rest" not in t.cues]
    is_group = "total" in cues_of(tokens[: statement.index])
    if (
        is_scaled
        or is_of_change
        or is_group
        or any(t.text in _OTHER_CLAUSE for t in lead_up)
        or not statement.is_about_the_key(allowed)
    ):
        return None
    verdicts = []
    for series in facts.measured(words):
        side = (
            1
            if "more" in token.cues
            else -1
            if "less" in token.cues
            else (1 if "better" in token.cues else -1) * leading_side(series, facts)
        )
        for subject in earlier:
            own = facts.selected(series, named_in([subject], key))
            theirs = (
                facts.selected(series, named_in(targets, key))
                if targets
                else _unnamed_rows(series, own, rest)
            )
            if not own or not theirs or not side or min(own + theirs) < 0:
                return None
            verdicts.append((own[0] - sum(theirs)) * side > 0)
    return any(verdicts) or (len(earlier) > 1 and is_combined)


def _unnamed_rows(series: Series, own: list[float], rest: list[Token]) -> list[float]:
    """The rows that "the next two combined" or "all the others together" stands for."""
    cues = cues_of(rest)
    count = next((int(t.quantity.size) for t in rest if t.quantity and not t.quantity.measure), None)
    if not own or any(t.quantity and t.quantity.measure for t in rest):
        return []
    place = series.ranked.index(own[0])
    others = series.ranked[:place] + series.ranked[place + 1 :]
    if count and "next" in cues:
        return series.ranked[place + 1 : place + 1 + count] if place + count < len(series.ranked) else []
    if count and "low" in cues:
        return others[-count:]
    return others if "rest" in cues and count in (None, len(others)) else []


def _between_columns(statement: Statement, rest: list[Token], facts: Facts) -> bool | None:
    """ "August was under budget", where budget is one of two like columns."""
    token, words = statement.token, statement.words
    if len(facts.series) != 2 or len(facts.alike(facts.series[0])) != 2 or not token.cues & {"more", "less"}:
        return None
    after_than = rest[next((i + 1 for i, t in enumerate(rest[:4]) if t.text == "than"), 0) :]
    target = next(
        (
            t
            for t in after_than[:3]
            if any(s.column and s.column.distinct.intersection(t.stems) for s in facts.series)
        ),
        None,
    )
    if (
        not target
        or not _compares_directly(token, rest, target)
        or (token.text in ("more", "fewer", "less") and after_than == rest)
    ):
        return None
    base = next(s for s in facts.series if s.column and s.column.distinct & stems_of([target]))
    other = next(s for s in facts.series if s is not base)
    is_every = bool(cues_of(words) & {"every"}) or any(t.text == "each" for t in words)
    names = {} if is_every else named_in(statement.subject(), facts.key)
    if (facts.key.key_columns and not names and not is_every) or not statement.is_about_the_key(
        allowed=["benchmark"], other_things=2
    ):
        return None
    if is_every and any(
        t.text in ("except", "but", "almost", "nearly", "other than", "apart from")
        for t in statement.passage.tokens
    ):
        return None
    side = 1 if "more" in token.cues else -1
    gaps = [
        (a - b) * side
        for a, b in zip(facts.selected(other, names), facts.selected(base, names), strict=False)
    ]
    return None if not gaps else all(gap > 0 for gap in gaps) if is_every else sum(gaps) > 0
