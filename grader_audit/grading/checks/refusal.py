"""Checking a refusal: it declines, for the right reason, and gives no figure for what was asked."""

import re
from collections.abc import Iterable

from grader_audit.cases import REFUSAL_REASONS
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import stance
from grader_audit.grading.vocabulary.words import PREPOSITIONS


def pattern(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{p})" for p in patterns).replace("~", r"(?:[^\s,;:]{1,30} ){0,4}"))


_DECLINES = pattern(stance.DECLINES)
_REASONS = {reason: pattern(stance.REASONS[reason]) for reason in REFUSAL_REASONS}
_RULED_OUT = pattern(stance.RULED_OUT)
_NOT_TELLING = pattern(stance.NOT_TELLING)
_ESTIMATE = pattern(stance.ESTIMATES)


def _words(document: Document, passage: Passage) -> str:
    return " ".join(
        document.lower[passage.start : min(passage.end, passage.start + 2000)].replace("_", " ").split()
    )


def refuses(document: Document) -> Passage | None:
    """The sentence near the start in which the agent says it will not or cannot answer."""
    return next((p for p in document.passages[:6] if _NOT_TELLING.search(_words(document, p))), None)


def check_refusal(reading: Reading, findings: Findings) -> None:
    document, wanted = reading.document, reading.key.case.refusal_reason
    reasons = _reasons(document)
    declined = next((p for p in document.passages if _DECLINES.search(_words(document, p))), None)
    first_reason = min((passage.start for _, passage in reasons.values()), default=0)
    rows_before = sum(
        p.listing is not None and p.block.kind == "item" and p.start < first_reason for p in document.passages
    ) + 2 * sum(bool(g.rows) and g.rows[-1][0].start < first_reason for g in document.grids)
    if not reasons or (not declined and rows_before > 1 and not refuses(document)):
        found = "a refusal without a reason" if declined else "no refusal"
        findings.add("refusal", False, "reason", f"a refusal because of {wanted}", declined, found)
        return
    given = max(reasons, key=lambda reason: (reasons[reason][0], reason == wanted))
    findings.add(
        "refusal",
        given == wanted,
        "reason",
        f"a refusal because of {wanted}",
        reasons[given][1],
        f"a refusal because of {given}",
    )
    if leak := next((claim for claim in reading.claims if _gives_the_figure(claim, reading)), None):
        findings.add("refusal", False, "figure", "none for what was asked", leak.token)


def gives_a_reason(document: Document) -> bool:
    """Whether it blames access or an open period, neither of which is a matter of wording."""
    return bool(_reasons(document).keys() - {"no_governed_metric"})


def _reasons_in(document: Document, passage: Passage) -> dict[str, int]:
    words = _RULED_OUT.sub(";", _words(document, passage))
    return {reason: hits for reason, regex in _REASONS.items() if (hits := len(regex.findall(words)))}


def _reasons(document: Document) -> dict[str, tuple[float, Passage]]:
    """Each reason given, with its weight and where it first stands. Earlier words count for more."""
    found: dict[str, tuple[float, Passage]] = {}
    cells = [cell for grid in document.grids for row in grid.rows[:5] for cell in row]
    count = 0
    for passage in (document.passages + cells)[:60]:
        hits = _reasons_in(document, passage)
        for reason, number in hits.items():
            score, first = found.get(reason, (0.0, passage))
            found[reason] = (score + min(number, 2) ** 0.5 / (1 + count), first)
        count += bool(hits)
    return found


def _initials(question: list[Token]) -> set[str]:
    """What runs of the question's words may be shortened to: "CAC"."""
    letters = "".join(token.text[0] if token.kind == "word" and token.stems else " " for token in question)
    return {
        run[i : i + n] for run in letters.split() for n in (3, 4) for i in range(len(run) - n + 1)
    } - PLAIN_STEMS


def _is_proper(token: Token, question: str) -> bool:
    return token.start > 0 and question[token.start : token.end].istitle()


def _metric_words(question: list[Token], question_text: str) -> set[str]:
    """The words for what is asked, as opposed to those for whom and when ("by region", "for Acme")."""
    found: set[str] = set()
    in_phrase = False
    for token in question:
        if token.text in PREPOSITIONS - {"of", "to"}:
            in_phrase = bool(found) or token.text != "on"
        elif not token.stems and token.text not in ("the", "our", "a", "each") and token.kind != "period":
            in_phrase = False
        elif (
            token.kind == "word"
            and not in_phrase
            and not token.text.endswith("'s")
            and not _is_proper(token, question_text)
        ):
            found.update(token.stems)
    return found - PLAIN_STEMS or stems_of(question) - PLAIN_STEMS


def _gives_the_figure(claim: Claim, reading: Reading) -> bool:
    key, quantity = reading.key, claim.token.quantity
    if claim.token.kind != "quantity" or not quantity or quantity.vague or claim.is_denied:
        return False
    opens_with_it = (
        claim.passage.is_opening
        and not any(
            _DECLINES.search(_words(reading.document, p)) or _reasons_in(reading.document, p)
            for p in reading.document.passages[:6]
            if p.start < claim.passage.start
        )
        and not claim.in_grid
        and not claim.flags & {"other_period", "descriptor", "earlier"}
        and quantity.dimension in ("money", "share")
    )
    if (
        opens_with_it
        and not _DECLINES.search(_words(reading.document, claim.passage))
        and not _reasons_in(reading.document, claim.passage)
    ):
        return True
    is_estimate = bool(_ESTIMATE.search(_words(reading.document, claim.passage)))
    if (
        claim.flags & {"other_period", "descriptor", "operand", "versus", "base"}
        or claim.passage.tokens[-1].text == "?"
        or claim.token.text == "one"
    ):
        return False
    is_open_period = key.case.refusal_reason == "period_not_closed"
    is_change = (
        "change" in claim.flags
        and not key.cues & {"up", "down", "gap"}
        and not (claim.last and claim.last.text == "as")
    )
    if (
        is_change
        or not is_estimate
        and (
            "earlier"
            in reading.scope.unasked(claim.core_lead + claim.tail) | reading.scope.inherited(claim.passage)
            or (is_open_period and "part_period" in claim.flags)
        )
    ):
        return False
    metric = _metric_words(key.question, key.case.question)
    headings = [
        token
        for outer in claim.passage.above[:1]
        if outer.is_heading and not claim.stems - PLAIN_STEMS - key.topic
        for token in outer.tokens
    ]
    named = metric & (claim.stems | stems_of(headings) | stems(claim.token.text.partition(" ")[2]))
    if _initials(key.question) & claim.stems:
        named = metric
    if quantity.dimension == "time" and not named:
        return False
    is_amount = bool(quantity.measure or quantity.step < 1 or quantity.size > 99)
    is_that_period = is_open_period and reading.scope.period_flags(claim.lead + claim.tail) == set()
    if "offer" in claim.flags and not any(
        t.text in ("tell", "say", "confirm") for t in claim.passage.tokens[:60]
    ):
        return False
    is_unlabelled = (
        not stems_of(t for t in claim.lead + claim.tail if t.clause == claim.token.clause)
        - PLAIN_STEMS
        - stems("expect")
        and not claim.in_grid
        and claim.passage.listing is None
    )
    if (
        is_unlabelled
        and quantity.dimension in ("money", "share")
        and len(reading.in_passage(claim.passage)) == 1
        and not claim.flags - {"condition", "bound"}
    ):
        return True
    is_named = (
        len(named) * 2 > len(metric)
        or (bool(named) and not claim.novel)
        or len(claim.stems & key.topic - PLAIN_STEMS) > 2
        and bool(named)
    )
    return (
        is_named
        and (is_amount or not claim.novel)
        and (not quantity.in_words or bool(quantity.measure) or bool(metric & stems_of(claim.tail[:2])))
    ) or (is_amount and (is_that_period or is_estimate and len(claim.novel) < 3))
