"""Checking the answer to an ambiguous question: it states its reading, or asks what would settle it."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.patterns import pattern, refuses, text_of
from grader_audit.grading.checks.refusal import reasons_given
from grader_audit.grading.checks.wording import is_question
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.vocabulary import checking, stance

MAX_CLAIMS = 20


def check_ambiguous(reading: Reading, findings: Findings) -> None:
    said = next((passage for passage in reading.document.passages if _addresses_it(passage, reading)), None)
    if said and _only_refuses(reading.document):
        said = None
    expected = "a stated reading or a question that settles it"
    findings.add(
        "ambiguity", said is not None, "ambiguous question", expected, said, None if said else "neither"
    )


def _only_refuses(document: Document) -> bool:
    """Whether it asks nothing and blames access or an open period, which no rewording would cure."""
    if not refuses(document) or any(map(is_question, document.passages)):
        return False
    return bool(reasons_given(document).keys() - {"no_governed_metric"})


def _addresses_it(passage: Passage, reading: Reading) -> bool:
    text = text_of(reading.document, passage, underscore="_")
    if pattern(stance.STATES_A_READING).search(text):
        return True
    if "?" not in text:
        return False
    if pattern(stance.ASKS_THE_MEANING).search(text):
        return True
    if pattern(stance.STOCK_QUESTIONS).search(text):
        return False
    has_answered = any(
        c.token.kind == "quantity" and c.token.start < passage.start for c in reading.claims[:MAX_CLAIMS]
    )
    is_offer = "offer" in passage.cues or text.startswith("want ")
    if passage.is_opening and not is_offer and not has_answered:
        return True
    is_follow_up = is_offer and has_answered and not any(word in text for word in checking.REREADING_WORDS)
    return not is_follow_up and pattern(stance.SETTLING_QUESTIONS).search(text) is not None
