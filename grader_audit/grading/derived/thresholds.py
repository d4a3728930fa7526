"""Statements of which rows are over or under a figure: "all above 90%", "only A cleared $1M"."""

from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fit
from grader_audit.grading.derived.facts import Facts, named_in
from grader_audit.grading.derived.figure import in_unit_of
from grader_audit.grading.derived.statement import Statement, Verdict
from grader_audit.grading.mentions.tokens import cues_of, stems_of

_EXCEPTING = frozenset(
    ("except", "but", "almost", "nearly", "other than", "apart from", "aside from", "else")
)


def check_threshold(statement: Statement, facts: Facts) -> Verdict | None:
    token, words, key = statement.token, statement.words, facts.key
    if (
        not token.cues & {"over", "under"}
        or len(key.key_columns) != 1
        or any(t.text in _EXCEPTING for t in statement.passage.tokens)
    ):
        return None
    lead = words[: words.index(token)]
    is_quota = statement.following(1) and statement.following(1)[0].text in ("quota", "target", "plan")
    claim = next(
        (c for c in facts.reading.in_passage(statement.passage) if c.last is token and c.token.quantity), None
    )
    if (
        claim
        and claim.token.quantity
        and not claim.token.quantity.vague
        and not claim.approximate
        and len(columns := owners(claim, facts.reading)) == 1
    ):
        series = next((s for s in facts.series if s.column is columns[0]), None)
        limit = (
            in_unit_of(claim, columns[0], facts.reading).size if fit(claim, columns[0], key) == 2 else None
        )
    elif is_quota:
        series, limit = (
            next(
                (
                    s
                    for s in facts.series
                    if s.column and s.dimension == "share" and "attain" in s.column.stems
                ),
                None,
            ),
            1.0,
        )
    else:
        return None
    if (
        not series
        or limit is None
        or min(series.in_order) < 0
        or "total" in cues_of(words)
        or not statement.is_about_the_key(allowed=["benchmark"], other_things=1)
    ):
        return None
    side = 1 if "over" in token.cues else -1
    passing = {row for row, value in series.values.items() if (value - limit) * side >= 0}
    strictly = {row for row in passing if series.values[row] != limit}
    named = {(name.value,) for names in named_in(lead, key).values() for name in names}
    counts = [
        int(t.quantity.size)
        for t in lead
        if t.kind == "quantity" and t.quantity and not t.quantity.measure and t.quantity.size <= len(key.rows)
    ]
    is_of_rows = bool(stems_of(lead) & (key.row_nouns | key.listed)) or bool(counts)
    if named:
        is_true = named <= passing and ("only" not in cues_of(lead) or strictly <= named)
        return (
            Verdict(is_true, "rows past the figure", _expected(len(passing), len(key.rows)), token)
            if "only" in cues_of(lead)
            else None
        )
    if (
        "every" in cues_of(lead)
        and is_of_rows
        and counts in ([], [len(key.rows)])
        and not any(t.names for t in statement.passage.tokens[: statement.index])
    ):
        return Verdict(
            len(passing) == len(series.values),
            "rows past the figure",
            _expected(len(passing), len(key.rows)),
            token,
        )
    if (
        counts
        and lead
        and stems_of(lead) & (key.row_nouns | key.listed)
        and not cues_of(lead) & {"high", "low", "these", "every"}
        and not any(t.text == "the" for t in lead[:2])
    ):
        return Verdict(
            counts[0] in (len(passing), len(strictly)),
            "rows past the figure",
            _expected(len(passing), len(key.rows)),
            token,
        )
    return None


def _expected(passing: int, rows: int) -> str:
    return f"{passing} of {rows}"
