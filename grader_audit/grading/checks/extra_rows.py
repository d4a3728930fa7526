"""Finding rows that a table answer adds: names from the data that are not in the key, and made-up ones."""

from collections import Counter
from decimal import Decimal

from grader_audit.grading.checks.cells import DERIVING, Cells, rows_of
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around, is_proper
from grader_audit.grading.checks.relevance import doubts, noun_agreement, owners
from grader_audit.grading.checks.values import agreement, fit
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of

_SUMMARY = DERIVING | {"total", "average", "median", "every", "rate"}


def check_extra_rows(reading: Reading, findings: Findings, cells: Cells) -> None:
    key = reading.key
    supported = set(cells.supporters)
    usual = {claim.series: claim for claim in reversed(cells.supporters)}
    per_passage = Counter(claim.passage for claim in cells.supporters)
    latest = max((claim.revision for claim in cells.placed.values()), default=0)
    for claim in reading.claims:
        if (
            claim in supported
            or claim.is_denied
            or claim.revision < min(latest, *(c.revision for c in cells.placed.values()), latest)
        ):
            continue
        rows = rows_of(claim.names, key)
        for column in owners(claim, reading):
            if rows and not any(row in key.rows for row in rows):
                extra = (
                    claim.name_token or claim.token
                    if _adds_known_name(claim, column, usual, cells, reading)
                    else None
                )
            else:
                extra = _stranger(claim, column, usual, per_passage[claim.passage], cells, reading)
            if extra:
                findings.add("extra_row", False, "rows", "only those of the key", extra)
                break


def _adds_known_name(claim: Claim, column: Column, usual: dict, cells: Cells, reading: Reading) -> bool:  # type: ignore[type-arg]
    model = usual.get(claim.series) if cells.is_result(claim, column) else None
    flags = _own_doubts(claim, column, model)
    words = claim.lead + claim.tail
    if claim.name_token and claim.name_token in claim.passage.tokens:
        words = [*words, *around(claim.name_token, claim.passage)[1]]
    cues = cues_of(words) - reading.key.cues
    if flags or reading.scope.unasked(words) - (model.flags if model else set()) or "not" in cues:
        return False
    if model and (claim.in_grid or claim.passage.listing is not None):
        return not cues & {"next"}
    is_beyond = any((token.rank or 0) > len(reading.key.rows) for token in words) or any(
        t.text == "next" for t in words
    )
    if is_beyond or cues & _SUMMARY or fit(claim, column, reading.key) < 2 and not model:
        return False
    if model:
        return len(claim.novel) < 2 and not cues & {"better", "worse"} - cues_of(model.lead)
    return (
        not claim.in_grid
        and not reading.scope.novel(claim.passage.tokens)
        and not cues & {"better", "worse", "next", "under", "only"}
        and noun_agreement(claim, column, reading.key) >= 0
    )


def _stranger(
    claim: Claim, column: Column, usual: dict, neighbours: int, cells: Cells, reading: Reading
) -> Token | None:  # type: ignore[type-arg]
    """The unknown name that a figure is given for, in the place where the other figures have the key's names."""
    own = [
        t
        for t in claim.lead + claim.tail
        if claim.in_grid or t.clause == claim.token.clause or claim.passage.listing is not None
    ]
    if claim.in_grid:
        own = [token for token in claim.lead if token.start >= claim.line or token in own[:0]] or claim.lead
    model = usual.get(claim.series) if cells.is_result(claim, column) else None
    is_listed = (
        model is not None
        and (claim.in_grid or claim.passage.listing is not None)
        and not rows_of(claim.names, reading.key)
    )
    if is_listed and not claim.in_grid:
        own = claim.lead if any(t.stems for t in claim.lead) else claim.tail
    known = model.stems if model else frozenset()
    unknown = [
        t
        for t in own
        if (t.kind == "code" or reading.scope.novel([t]) or is_proper(t, reading))
        and not known.issuperset(t.stems)
        and not t.names
    ]
    if (
        not unknown
        or (cues_of(own) - reading.key.cues - (model.cues if model else set())) & _SUMMARY
        or "total" in cues_of(own[:2])
    ):
        return None
    is_last = all(other.token.start < claim.token.start for other in cells.placed.values())
    if (is_last or not reading.scope.novel(unknown)) and _is_the_sum(claim, column, reading):
        return None
    if _own_doubts(claim, column, model):
        return None
    if is_listed:
        return unknown[0] if len([t for t in own if t.stems]) <= 7 else None
    if (
        claim.in_grid
        or any(token.names for token in own)
        or fit(claim, column, reading.key) < 2 - (neighbours > 1)
    ):
        return None
    is_short = (
        len([t for t in own if t.stems and not known.issuperset(t.stems) and t not in unknown]) <= 3
        and len(unknown) <= 4
    )
    is_name = all(is_proper(token, reading) for token in unknown)
    if (
        neighbours > 1
        and is_short
        and not claim.token.depth
        and (is_name or _is_parallel(claim, own, unknown))
    ):
        return unknown[0]
    # A sentence of its own, straight after the rows: "The Nordics added $12K."
    siblings = {
        other.passage for other in cells.placed.values() if other.passage.block is claim.passage.block
    }
    follows_rows = claim.passage.previous in siblings or (
        len(siblings) > 1 and claim.passage.previous is None
    )
    is_subject = unknown[0] in claim.passage.tokens[:2] and (
        len(unknown) > 1 or unknown[0] is not claim.passage.tokens[0] or claim.direction or len(siblings) > 1
    )
    return (
        unknown[0]
        if follows_rows
        and is_name
        and is_short
        and is_subject
        and len(reading.in_passage(claim.passage)) == 1
        else None
    )


def _own_doubts(claim: Claim, column: Column, model: Claim | None) -> set[Flag]:
    """Reasons to think that it is not one more row. "X added $5M" is one more row."""
    is_added = claim.direction is not None and claim.direction.text == "added"
    return doubts(claim, column) - (model.flags if model else set()) - {"bracket", *["change"] * is_added}


def _is_the_sum(claim: Claim, column: Column, reading: Reading) -> bool:
    values = [value for row in reading.key.rows.values() if isinstance(value := row[column.name], Decimal)]
    return len(values) > 1 and agreement(claim, column, sum(values, Decimal(0)), reading) == "match"


def _is_parallel(claim: Claim, own: list[Token], unknown: list[Token]) -> bool:
    """ "..., web 12 and podcast 3": the clause is a bare label and a figure, like those before it."""
    return (
        own[0].text in (",", "and", ";", "|", "·")
        and unknown[0].start < claim.token.start
        and not claim.tail[:-1]
    )
