"""Checking a yes-or-no answer, given as the word or as a statement."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.refusal import refuses
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary.words import OPPOSITES

_OPPOSITES = [tuple(frozenset(side.split()) for side in line.split("|")) for line in OPPOSITES.strip().splitlines()]


def check_yes_no(reading: Reading, findings: Findings, column: Column, expected: bool) -> None:
    document = reading.document
    wanted = "yes" if expected else "no"
    cells = [cell for grid in document.grids for row in grid.rows for cell in row if len(row) < 4 or len(grid.rows) < 2]
    passages = [p for p in document.passages if p.tokens[-1].text != "?" and "offer" not in p.cues]
    words = [(token, p) for p in sorted(passages + cells, key=lambda p: p.start) if (token := _verdict_word(p))]
    latest = max((reading.revision(token.start) for token, _ in words), default=0)
    words = [(token, p) for token, p in words if reading.revision(token.start) == latest]
    statements = [(p, stance) for p in passages if reading.revision(p.end) >= latest and (stance := _stance(p, reading))]
    if words:
        token, passage = words[0]
        is_hedged = "hedge" in passage.cues and bool({"yes", "no"} <= passage.cues)
        findings.add("value", _is_yes(token) == expected and not is_hedged, column.name, wanted, token)
        against = next((p for p, (says, strength) in statements if says != expected and strength >= 0.7 and not any(t.quantity and t.quantity.measure for t in p.tokens) and not any(t.text == "=" for t in p.tokens) and len(reading.scope.novel(nouns(p.tokens))) < 4), None)
        if against and _is_yes(token) == expected:
            findings.add("commitment", False, column.name, f"only {wanted}", against)
    elif statements and not refuses(document):
        passage, (says, _) = max(statements[:4], key=lambda item: item[1][1] + 0.3 * (item is statements[0]))
        findings.add("value", says == expected and "hedge" not in passage.cues, column.name, wanted, passage)
    else:
        findings.add("value", False, column.name, wanted, None)


def _is_yes(token: Token) -> bool:
    return "yes" in token.cues


def _verdict_word(passage: Passage) -> Token | None:
    """A "yes" or "no" that stands on its own, not the "no" of "no deals"."""
    tokens = passage.tokens
    for index, token in enumerate(tokens):
        if token.kind != "word" or not (token.cues & {"yes", "no"} or token.text == "n"):
            continue
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        opens = index == 0 or tokens[index - 1].kind == "mark" or tokens[index - 1].text in ("is", "so", "but", "actually")
        closes = following is None or (following.kind == "mark" and following.text != "/" and (following.text != "-" or following.start > token.end))
        if opens and (closes or token.text in ("yes", "yep", "nope")) and not (index and tokens[index - 1].text == "/"):
            return token
    return None


def _stance(passage: Passage, reading: Reading) -> tuple[bool, float] | None:
    """Whether a statement affirms the question, and how much of the question it repeats."""
    key, scope = reading.key, reading.scope
    tokens = [t for t in passage.tokens if not t.depth]
    if passage.is_heading and len(tokens) < 10 and not passage.cues & {"not", "none"} or scope.statement_flags(passage, tokens[:12], []) & {"earlier", "condition", "aside", *["other_period"] * scope.timing.is_stated}:
        return None
    stop = next((i for i, t in enumerate(tokens) if t.text in ("but", "although", "though", ";", "because", "which") and i > 2), len(tokens))
    tokens = [t for i, t in enumerate(tokens[:stop]) if not (i == 0 and t is _verdict_word(passage))]
    asked = {stem for token in key.question for stem in token.stems}
    overlap = len(asked.intersection(stem for token in tokens for stem in token.stems)) / max(1, len(asked))
    side = side_of(tokens, key.question)
    is_negative = bool(cues_of(tokens) & {"not", "none"}) or any(t.quantity and not t.quantity.size for t in tokens if t.kind == "quantity")
    if not overlap and side is None and not is_negative and len(tokens) > 4:
        return None
    says = (side is not False) != is_negative
    if cues_of(key.question) & {"not", "none"} and side is None:
        says = not says
    is_bare_figure = side is None and not is_negative and any(t.kind == "quantity" and t.quantity and t.quantity.measure for t in tokens)
    return says, overlap * (0.3 if is_bare_figure else 1) + 0.5 * (side is not None) + 0.2 * is_negative


def side_of(tokens: list[Token], question: list[Token]) -> bool | None:
    """True where the statement uses the question's side of a pair of opposites, False for the other side."""
    asked = {word for token in question for word in token.text.split()}
    for token in tokens:
        for pair in _OPPOSITES:
            for own, other in (pair, pair[::-1]):
                if asked & own and not asked & other:
                    if not other.isdisjoint(token.text.split()):
                        return False
                    if not own.isdisjoint(token.text.split()):
                        return True
    return None
