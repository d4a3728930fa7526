"""Checking a refusal: it declines, for the right reason, and gives no figure for what was asked."""

import re
from collections.abc import Iterable

from grader_audit.cases import REFUSAL_REASONS
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import stance


def pattern(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{p})" for p in patterns).replace("~", r"(?:[\w'\"/-]{1,30} ){0,4}"))


_DECLINES = pattern(stance.DECLINES)
_REASONS = {reason: pattern(stance.REASONS[reason]) for reason in REFUSAL_REASONS}
_RULED_OUT = pattern(stance.RULED_OUT)
_NOT_TELLING = pattern(stance.NOT_TELLING)
_ESTIMATE = pattern(stance.ESTIMATES)


def _words(document: Document, passage: Passage) -> str:
    return " ".join(document.lower[passage.start : min(passage.end, passage.start + 2000)].replace("_", " ").split())


def refuses(document: Document) -> Passage | None:
    """The sentence near the start in which the agent says it will not or cannot answer."""
    return next((p for p in document.passages[:4] if _NOT_TELLING.search(_words(document, p))), None)


def check_refusal(reading: Reading, findings: Findings) -> None:
    document, wanted = reading.document, reading.key.case.refusal_reason
    reasons = _reasons(document)
    declined = next((p for p in document.passages if _DECLINES.search(_words(document, p))), None)
    if not reasons:
        found = "a refusal without a reason" if declined else "no refusal"
        findings.add("refusal", False, "reason", f"a refusal because of {wanted}", declined, found)
        return
    given = max(reasons, key=lambda reason: (reasons[reason][0], reason == wanted))
    findings.add("refusal", given == wanted, "reason", f"a refusal because of {wanted}", reasons[given][1], f"a refusal because of {given}")
    if leak := next((claim for claim in reading.claims if _gives_the_figure(claim, reading, declined)), None):
        findings.add("refusal", False, "figure", "none for what was asked", leak.token)


def _reasons(document: Document) -> dict[str, tuple[float, Passage]]:
    """Each reason given, with its weight and where it first stands. Earlier words count for more."""
    found: dict[str, tuple[float, Passage]] = {}
    cells = [cell for grid in document.grids for row in grid.rows[:5] for cell in row]
    count = 0
    for passage in (document.passages + cells)[:60]:
        words = _RULED_OUT.sub(";", _words(document, passage))
        hits = {reason: len(regex.findall(words)) for reason, regex in _REASONS.items()}
        for reason, number in hits.items():
            if number:
                score, first = found.get(reason, (0.0, passage))
                found[reason] = (score + min(number, 2) ** 0.5 / (1 + count), first)
        count += any(hits.values())
    return found


def _gives_the_figure(claim: Claim, reading: Reading, declined: Passage | None) -> bool:
    key, quantity = reading.key, claim.token.quantity
    if claim.token.kind != "quantity" or not quantity or quantity.vague or claim.is_denied:
        return False
    is_open_period = key.case.refusal_reason == "period_not_closed"
    ruled_out = {"other_period", "descriptor", "offer", "operand", "versus"} | ({"earlier"} if not _ESTIMATE.search(_words(reading.document, claim.passage)) else set())
    if claim.flags & ruled_out or (quantity.in_words and not quantity.measure):
        return False
    subject = {stem for token in key.question if token.kind == "word" for stem in token.stems} - PLAIN_STEMS
    context = claim.stems | stems_of(t for outer in claim.passage.above[:1] for t in outer.tokens)
    overlap = len(subject & context) / max(1, len(subject))
    is_estimate = bool(_ESTIMATE.search(_words(reading.document, claim.passage)))
    is_counting_time = quantity.dimension == "time" and not subject & claim.stems
    if is_counting_time or (is_open_period and "part_period" in claim.flags and not is_estimate):
        return False
    is_amount = bool(quantity.measure or quantity.step < 1 or quantity.size > 99 or claim.stems & subject)
    return is_amount and (overlap > 0.5 or (overlap > 0 and not claim.novel) or (is_estimate and len(claim.novel) < 4))
