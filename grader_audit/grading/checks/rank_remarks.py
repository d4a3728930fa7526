"""A remark that gives a name of a ranked list another place than the list does."""

from collections.abc import Iterator
from itertools import islice

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.name_mentions import Mention
from grader_audit.grading.checks.order import is_ascending
from grader_audit.grading.checks.wording import EXTREMES, NEGATION, clause_of, has_name
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import RowKey, row_label
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import restating

MAX_REMARKS, MAX_TOKENS = 40, 60
_PLACING = stems(restating.PLACING_WORDS)


def check_rank_remarks(reading: Reading, findings: Findings, remarks: Iterator[Mention]) -> None:
    places: dict[RowKey, int] = {row: place for place, row in enumerate(reading.key.rows, 1)}
    for remark in islice(remarks, MAX_REMARKS):
        place = _place_given(remark, reading)
        if place and place != places[remark.row]:
            findings.second_value(f"place of {row_label(remark.row)}", str(places[remark.row]), remark.token)


def _place_given(remark: Mention, reading: Reading) -> int | None:
    """The place in "Acme is second" or "Acme made the most", unless it is by another measure."""
    key, passage = reading.key, remark.passage
    tokens = passage.tokens[:MAX_TOKENS]
    own = clause_of(remark.token, tokens)
    # "Acme has the most rooms, which leaves it third" places it by that last word.
    if any(token.rank and token.clause > remark.token.clause for token in tokens) and not any(
        token.rank for token in own
    ):
        return None
    if remark.token not in own[:2] or any(token.stems for token in own[: own.index(remark.token)]):
        return None
    said = own[own.index(remark.token) + 1 :]
    before = [token for token in tokens if token.start < remark.token.start]
    following = [token for token in tokens if token.clause == remark.token.clause + 1]
    if has_name(said) or cues_of(said) & (NEGATION | {"next", "each"}) or _narrows(before + said, reading):
        return None
    if reading.scope.statement_flags(passage, said, before) or (following and following[0].text == "among"):
        return None
    ranks = [token.rank for token in said if token.rank]
    ends = cues_of(said) & {"high", "low"}
    if len(ranks) + len(ends) != 1:
        return None
    if ranks:
        return ranks[0]
    is_first = ("low" in ends) == is_ascending(key)
    return 1 if is_first else len(key.rows)


def _narrows(words: list[Token], reading: Reading) -> bool:
    """Whether any of them is neither the question's, a name, nor a way to give a place."""
    plain = (t for t in words if not (t.names or t.rank or t.cues & EXTREMES))
    has_figure = any(token.quantity and not token.rank for token in words)
    return has_figure or bool(stems_of(plain) - reading.key.topic - _PLACING)
