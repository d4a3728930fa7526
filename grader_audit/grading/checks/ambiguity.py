"""Checking the answer to an ambiguous question: it says how it read the question, or asks what would settle it."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.refusal import gives_a_reason, pattern, refuses
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.vocabulary import stance

_READING = pattern(stance.STATES_A_READING)
_MEANING = pattern(stance.ASKS_THE_MEANING)
_SETTLING = pattern(stance.SETTLING_QUESTIONS)
_STOCK = pattern(stance.STOCK_QUESTIONS)


def check_ambiguous(reading: Reading, findings: Findings) -> None:
    said = next((passage for passage in reading.document.passages if _addresses_it(passage, reading)), None)
    if (
        said
        and refuses(reading.document)
        and gives_a_reason(reading.document)
        and not any(p.tokens[-1].text == "?" for p in reading.document.passages)
    ):
        said = None
    expected = "a stated reading or a question that settles it"
    findings.add(
        "ambiguity", said is not None, "ambiguous question", expected, said, None if said else "neither"
    )


def _addresses_it(passage: Passage, reading: Reading) -> bool:
    words = " ".join(reading.document.lower[passage.start : min(passage.end, passage.start + 2000)].split())
    if _READING.search(words) or ("?" in words and _MEANING.search(words)):
        return True
    if "?" not in words or _STOCK.search(words):
        return False
    has_answered = any(
        claim.token.kind == "quantity" and claim.token.start < passage.start for claim in reading.claims[:20]
    )
    is_offer = "offer" in passage.cues or words.startswith("want ")
    return (
        bool(_SETTLING.search(words))
        and not (is_offer and has_answered and "mean" not in words and "instead" not in words)
        or (not is_offer and not has_answered and passage.is_opening)
    )
