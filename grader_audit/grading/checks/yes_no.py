"""Checking a yes-or-no answer, given as the word or as a statement."""

from collections.abc import Iterator
from typing import NamedTuple

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.refusal import refuses
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary.words import AUXILIARIES, OPPOSITES

_OPPOSITES = [
    tuple(frozenset(side.split()) for side in line.split("|")) for line in OPPOSITES.strip().splitlines()
]


class Stance(NamedTuple):
    affirms: bool
    # How much of the question it repeats, and how plainly it answers it.
    overlap: float
    strength: float
    # Whether a word in it says which way, as opposed to its merely lacking a "not".
    is_explicit: bool


def check_yes_no(reading: Reading, findings: Findings, column: Column, expected: bool) -> None:
    wanted = "yes" if expected else "no"
    passages = [passage for passage in reading.document.passages if not passage.is_offer]
    words = _verdict_words(passages, column, reading)
    latest = reading.revision(words[0][0].start) if words else 0
    said = {passage for _, passage in words if len(passage.tokens) < 8}
    stances = [
        (p, stance)
        for p in passages
        if p not in said and reading.revision(p.end) >= latest and (stance := _stance(p, reading))
    ]
    if words:
        token = words[0][0]
        findings.add("value", _is_yes(token) == expected, column.name, wanted, token)
        against: Token | Passage | None = next((t for t, _ in words if _is_yes(t) != expected), None)
        against = against or next(
            (p for p, stance in stances if stance.affirms != expected and _restates(p, stance, reading)), None
        )
        if against and _is_yes(token) == expected:
            findings.add("commitment", False, column.name, f"only {wanted}", against)
    elif stances and not refuses(reading.document):
        passage, stance = max(stances[:4], key=lambda item: item[1].strength + 0.3 * (item is stances[0]))
        findings.add(
            "value", stance.affirms == expected and "hedge" not in passage.cues, column.name, wanted, passage
        )
        against = next(
            (
                p
                for p, other in stances
                if other.affirms != expected and other.overlap == 1 and _restates(p, other, reading)
            ),
            None,
        )
        if against and stance.affirms == expected:
            findings.add("commitment", False, column.name, f"only {wanted}", against)
    else:
        findings.add("value", False, column.name, wanted, None)


def _verdict_words(passages: list[Passage], column: Column, reading: Reading) -> list[tuple[Token, Passage]]:
    """Each "yes" or "no" that answers the question, after the last correction."""
    cells = [
        cell
        for grid in reading.document.grids
        for row in grid.rows
        for cell in row
        if len(row) < 4 or len(grid.rows) < 2
    ]
    words = [
        (token, p) for p in sorted(passages + cells, key=lambda p: p.start) for token in _standing_alone(p)
    ]
    own = [
        (t, p)
        for t, p in words
        if not reading.scope.statement_flags(p, p.tokens[:40], []) & {"other_period", "condition", "aside"}
    ]
    words = own or words
    if len(reading.key.columns) > 1:
        words = [(t, p) for t, p in words if column.distinct & stems_of(p.tokens)] or words
    latest = max((reading.revision(token.start) for token, _ in words), default=0)
    words = [(token, passage) for token, passage in words if reading.revision(token.start) == latest]
    return words[:1] + [
        (t, p)
        for t, p in words[1:]
        if p.cues & {"conclusion", "hedge"} or (len(p.tokens) < 3 and p.block.kind != "table")
    ]


def _restates(passage: Passage, stance: Stance, reading: Reading) -> bool:
    """Whether a statement is the answer over again, not a remark on something near it."""
    is_measure = any(
        token.text == "=" or (token.quantity and token.quantity.measure) for token in passage.tokens
    )
    is_whole = (
        stance.overlap >= 0.75
        and not reading.key.cues & {"over", "under", "more", "less", "benchmark"}
        and not any(t.text == "=" for t in passage.tokens)
    )
    return (
        stance.overlap >= 0.35
        and stance.strength >= 0.7
        and (not is_measure or is_whole or stance.is_explicit and "benchmark" in passage.cues)
        and len(reading.scope.novel(nouns(passage.tokens[:14]))) < 4
    )


def _is_yes(token: Token) -> bool:
    return "yes" in token.cues


def _standing_alone(passage: Passage) -> Iterator[Token]:
    """Each "yes" or "no" that stands on its own, unlike the "no" of "no deals"."""
    tokens = passage.tokens
    for index, token in enumerate(tokens):
        if token.kind != "word" or not (token.cues & {"yes", "no"} or token.text == "n"):
            continue
        before = tokens[index - 1] if index else None
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        opens = (
            before is None
            or (before.kind == "mark" and before.text != "/")
            or before.text.split()[-1] in ("is", "be", "so", "but", "actually", "or")
            or "hedge" in before.cues
        )
        closes = after is None or (
            after.kind == "mark" and after.text != "/" and (after.text != "-" or after.start > token.end)
        )
        if (
            opens
            and not (after and after.text in ("was", "is"))
            and (
                closes or token.text in ("yes", "yep", "nope") or (after and after.text in ("or", "instead"))
            )
        ):
            yield token


def _stance(passage: Passage, reading: Reading) -> Stance | None:
    """Whether a statement affirms the question, and how much of the question it repeats."""
    key, scope = reading.key, reading.scope
    tokens = [t for t in passage.tokens if not t.depth]
    if (
        passage.is_heading
        and len(tokens) < 10
        and not passage.cues & {"not", "none"}
        or scope.statement_flags(passage, tokens[:12], [])
        & {
            "condition",
            "aside",
            *["earlier"] * scope.timing.is_stated,
            *["other_period"] * scope.timing.is_stated,
        }
    ):
        return None
    stop = next(
        (
            i
            for i, t in enumerate(tokens)
            if t.text in ("but", "although", "though", ";", "because", "which") and i > 2
        ),
        len(tokens),
    )
    tokens = [t for i, t in enumerate(tokens[:stop]) if not (i == 0 and t in _standing_alone(passage))]
    asked = {stem for token in key.question for stem in token.stems if len(stem) > 1}
    said = stems_of(tokens)
    overlap = sum(any(stem.startswith(word) for stem in said) for word in asked) / max(1, len(asked))
    side = _side_word(tokens, key.question)
    tokens = (
        tokens[: next((i for i, t in enumerate(tokens) if t.text == "so" and i > 3), len(tokens))]
        if side is None
        else tokens
    )
    main = [t for t in tokens if t.clause == side[1].clause] if side else tokens
    is_negative = bool(cues_of(main) & {"not", "none"}) or any(
        t.quantity and not t.quantity.size for t in main if t.kind == "quantity"
    )
    opening = [token for token in tokens if token.clause == tokens[0].clause and token.kind == "word"]
    is_reply = (
        len(opening) < 5
        and "null" not in passage.cues
        and any(t.text in AUXILIARIES or "not" in t.cues for t in opening[-1:])
    )
    if not overlap and side is None and not is_reply:
        return None
    says = (side is None or side[0]) != is_negative
    if cues_of(key.question) & {"not", "none"} and side is None:
        says = not says
    is_bare_figure = (
        side is None
        and not is_negative
        and any(t.kind == "quantity" and t.quantity and t.quantity.measure for t in tokens)
    )
    return Stance(
        says,
        overlap,
        overlap * (0.3 if is_bare_figure and key.cues & {"over", "under", "more", "less", "benchmark"} else 1)
        + 0.5 * (side is not None)
        + 0.2 * is_negative
        + (is_reply and not overlap),
        side is not None,
    )


def side_of(tokens: list[Token], question: list[Token]) -> bool | None:
    """True where the words take the question's side of a pair of opposites, False for the other side."""
    found = _side_word(tokens, question)
    return found[0] if found else None


def _side_word(tokens: list[Token], question: list[Token]) -> tuple[bool, Token] | None:
    asked = {word for token in question for word in token.text.split()}
    sides = [
        (own, other)
        for pair in _OPPOSITES
        for own, other in (pair, pair[::-1])
        if asked & own and not asked & other
    ]
    # "A loss" says more than the "exceeded" of "costs exceeded revenue".
    for token in sorted(
        tokens,
        key=lambda token: not token.cues & {"up", "down", "shortfall"} or bool(token.cues & {"more", "less"}),
    ):
        for own, other in sides if token.cues or token.text not in ("over", "under") else ():
            if not (own | other).isdisjoint(token.text.split()):
                return other.isdisjoint(token.text.split()), token
    return None
