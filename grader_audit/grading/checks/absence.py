"""Statements that there is nothing: an empty result, a zero, a NULL."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.refusal import refuses
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary.cues import Cue

_NOTHING: frozenset[Cue] = frozenset(("none", "not", "no"))


def _statements(reading: Reading) -> list[Passage]:
    cells = [cell for grid in reading.document.grids for row in grid.rows for cell in row]
    return [p for p in (*reading.document.passages, *cells) if p.tokens and not p.is_offer]


def _is_zero(token: Token) -> bool:
    return bool(token.kind == "quantity" and token.quantity and not token.quantity.size)


def denial(reading: Reading) -> Passage | None:
    """The statement that says there are none, as opposed to not knowing or not telling."""
    if refuses(reading.document):
        return None
    key = reading.key
    for passage in _statements(reading):
        is_on_topic = len(passage.tokens) < 12 or any(key.topic.intersection(t.stems) for t in passage.tokens)
        says_none = any((t.cues & _NOTHING and "null" not in t.cues) or _is_zero(t) for t in passage.tokens)
        if any(t.cues & {"rest"} or t.text == "else" for t in passage.tokens[:5]):
            return None
        if (
            is_on_topic
            and not says_none
            and any(
                t.text in ("unknown", "unavailable", "not available", "null", "n a")
                for t in passage.tokens[-3:]
            )
        ):
            return None
        if "non_member" in passage.cues and any(t.names for t in passage.tokens[:5]):
            continue
        if is_on_topic and (
            says_none or ("every" in passage.cues and not passage.is_heading and not _is_method(passage))
        ):
            return passage
    return None


def _is_method(passage: Passage) -> bool:
    return passage.tokens[0].text in ("i", "i've", "this") or "scanned" in passage.cues


def null_statement(reading: Reading) -> Passage | None:
    if refuses(reading.document):
        return None
    statements = _statements(reading)
    return next((p for p in statements if p.cues & {"null", "none", "not"} or p.tokens[-1].text == "-"), None)


def says_nothing_of(token: Token, passage: Passage, *, is_null: bool) -> Token | None:
    """The word that gives a named row no value: "none", "didn't", and for NULL "n/a" or a dash."""
    before, after = around(token, passage)
    if passage.is_heading and len(passage.tokens) < 6:
        return None
    for other in (
        after
        + before[::-1]
        + [t for outer in passage.above[:1] for t in outer.tokens if len(passage.tokens) < 8]
    ):
        if "null" in other.cues:
            return other if is_null else None
        if other.cues & {"none", "not"} or (
            is_null
            and other.text == "-"
            and (other is after[-1] or after[after.index(other) + 1].text == "(")
            if other in after
            else False
        ):
            return other
    return None


def check_empty(reading: Reading, findings: Findings) -> None:
    said = denial(reading)
    listed = _listed_row(reading, said)
    findings.add("empty", said is not None and listed is None, "result", "no rows", listed or said)


def _listed_row(reading: Reading, said: Passage | None) -> Token | Passage | None:
    """Something offered as a result before the denial, or in spite of it."""
    document, key, scope = reading.document, reading.key, reading.scope
    for passage in document.passages:
        is_early = said is None or passage.start <= said.start
        if is_early and "yes" in passage.tokens[0].cues and passage.tokens[0].kind == "word":
            return passage
        if "member" in passage.cues and not passage.cues & {"not", "none", "condition"}:
            return passage
        for index, token in enumerate(passage.tokens):
            is_named = any(
                name.column in key.key_columns for name in token.names
            ) and not key.topic.issuperset(token.stems)
            is_counted = (
                token.kind == "quantity"
                and not _is_zero(token)
                and is_early
                and index < 4
                and passage.is_opening
            )
            if is_named and _is_presented(token, passage, said, reading):
                return token
            if is_counted and said is not passage and _counts_rows(token, reading):
                return token
    for grid in document.grids:
        is_introduced = any(
            scope.unasked(p.tokens) or p.cues & {"high", "low", "best", "worst"} for p in grid.above
        )
        is_first = said is None or (grid.rows and grid.rows[0][0].start < said.start)
        if (
            is_first
            and not is_introduced
            and grid.rows
            and not cues_of(grid.rows[0][0].tokens) & {"none", "null"}
            and any(t.names or t.kind == "code" for c in grid.rows[0] for t in c.tokens)
        ):
            return grid.rows[0][0]
    return None


def _counts_rows(token: Token, reading: Reading) -> bool:
    claim = next((claim for claim in reading.claims if claim.token is token), None)
    return bool(
        claim
        and not claim.flags - {"change"}
        and not claim.cues & {"every", "not", "none"}
        and token.quantity
        and not token.quantity.measure
        and claim.stems & reading.key.topic
    )


def _is_presented(token: Token, passage: Passage, said: Passage | None, reading: Reading) -> bool:
    before, after = around(token, passage)
    if (
        any(t.text in ("except", "apart from", "other than", "aside from", "besides") for t in before)
        and passage is said
    ):
        return True
    nearby = [*passage.above[:1], passage]
    cues = frozenset().union(*(p.cues for p in nearby))
    if (
        cues
        & {"high", "low", "best", "worst", "apart", "aside", "condition", "offer", "earlier", "every"}
        - reading.key.cues
    ):
        return False
    if passage is said:
        is_label = any(t.text == ":" for t in before) and not cues_of(after) & _NOTHING and len(after) < 3
        return (
            is_label
            and bool(reading.key.cues & _NOTHING)
            and "none" not in passage.tokens[0].cues - reading.key.cues
        )
    is_early = said is None or passage.start < said.start
    return is_early and not cues & {"scanned"} and not _is_method(passage)
