"""Claims in sentences and list items."""

from itertools import chain, groupby

from grader_audit.cases import Unit
from grader_audit.grading.claims.binding import Binder
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.labels import lead_of, tail_of
from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, has_text, is_scale_note


def prose_claims(passage: Passage, key: Key) -> list[Claim]:
    tokens = passage.tokens
    rank = passage.block.rank if passage.previous is None else None
    claims = [
        Claim(
            token,
            passage,
            lead_of(tokens, index),
            tail_of(tokens, index),
            index,
            line=passage.start,
            rank=rank,
        )
        for index, token in enumerate(tokens)
        if token.kind != "word" and is_value(token, key)
    ]
    if claims and key.key_columns:
        wants_year = any(column.unit is Unit.YEAR for column in key.columns)
        figures = [
            c.index for c in claims if wants_year or c.token.kind == "quantity" or not c.token.quantity
        ]
        for column in key.key_columns:
            Binder(passage, column, figures).bind(claims)
    _number_series(claims, passage)
    return claims


def is_value(token: Token, key: Key) -> bool:
    """Whether the token could be a cell of the key, as opposed to naming a row."""
    if token.names:
        return any(name.column not in key.key_columns for name in token.names)
    if token.kind == "period":
        return token.quantity is not None or key.has_period_values
    return token.kind == "quantity" and not is_scale_note(token)


def _number_series(claims: list[Claim], passage: Passage) -> None:
    """The nth figure of one kind said of each row is in the same series."""
    owner = passage.start if passage.listing is None else -passage.listing - 1
    counts: dict[object, int] = {}
    for claim in claims:
        quantity = claim.token.quantity
        kind = (claim.token.kind, quantity.dimension if quantity else None)
        slot = (kind, *chain.from_iterable(claim.names.values()))
        counts[slot] = count = counts.get(slot, 0) + 1
        claim.series = (owner, hash((kind, count)))


def repeat_patterns(claims: list[Claim], key: Key) -> None:
    """ "A had 5 in Q1 and 6 in Q2, B 7 and 8": B's figures follow the pattern that A's set."""
    figures = [claim for claim in claims if claim.token.kind == "quantity" and not _counts_rows(claim, key)]
    for _, group in groupby(figures, lambda claim: claim.passage.block.group):
        paragraph = list(group)
        _repeat_pattern(paragraph, *key.key_columns)
        _repeat_pattern(paragraph, *reversed(key.key_columns))


def _counts_rows(claim: Claim, key: Key) -> bool:
    """ "two regions"."""
    return claim.token.text.isalpha() and any(key.row_nouns.intersection(t.stems) for t in claim.tail[:1])


def _start_of(run: list[Claim]) -> int | None:
    """Which figure follows "from": "to 7 from 5" sets no pattern for "from 5 to 7"."""
    return next((index for index, claim in enumerate(run) if has_text(claim.lead[-1:], ("from",))), None)


def _repeat_pattern(claims: list[Claim], outer: str, inner: str) -> None:
    first, *others = [list(run) for _, run in groupby(claims, lambda claim: claim.names.get(outer))]
    pattern = [claim.names.get(inner, []) for claim in first]
    if len(pattern) < 2 or not all(pattern) or len(set(map(tuple, pattern))) < len(pattern):
        return
    for run in others:
        is_alike = len(run) == len(pattern) and len({_start_of(run), _start_of(first)} - {None}) < 2
        if is_alike and all(claim.names.get(inner) in (pattern[-1], None) for claim in run):
            for claim, names in zip(run, pattern, strict=True):
                claim.names[inner] = names
