"""Matching the patterns of `vocabulary/stance.py`. They are slow to compile, and most answers need none."""

import re
from functools import cache

from grader_audit.cases import REFUSAL_REASONS
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.vocabulary import stance

MAX_CHARACTERS = 2000
# A refusal is looked for in this many passages from the start.
OPENING_PASSAGES = 6
_FEW_WORDS = r"(?:[^\s,;:]{1,30} ){0,4}"


@cache
def pattern(alternatives: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{p})" for p in alternatives).replace("~", _FEW_WORDS))


def text_of(document: Document, passage: Passage, underscore: str = " ") -> str:
    """The passage in lower case with single spaces, and with "not_entitled" as two words."""
    text = document.lower[passage.start : min(passage.end, passage.start + MAX_CHARACTERS)]
    return " ".join(text.replace("_", underscore).split())


def matches(alternatives: tuple[str, ...], document: Document, passage: Passage) -> bool:
    return pattern(alternatives).search(text_of(document, passage)) is not None


def refuses(document: Document) -> bool:
    """Whether the agent says near the start that it will not or cannot answer."""
    return any(matches(stance.NOT_TELLING, document, p) for p in document.passages[:OPENING_PASSAGES])


def reasons_in(document: Document, passage: Passage) -> dict[str, int]:
    """How often the passage gives each reason to refuse."""
    text = pattern(stance.RULED_OUT).sub(";", text_of(document, passage))
    return {
        reason: hits
        for reason in REFUSAL_REASONS
        if (hits := len(pattern(stance.REASONS[reason]).findall(text)))
    }
