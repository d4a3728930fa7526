"""Matching the patterns of `vocabulary/stance.py`. They are slow to compile, and most answers need none."""

import re
from functools import cache
from itertools import takewhile

from grader_audit.cases import REFUSAL_REASONS
from grader_audit.grading.checks.wording import clause_of, says
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import stance

MAX_CHARACTERS = 2000
# A refusal is looked for in this many passages from the start, or in as many as a preamble takes.
OPENING_PASSAGES, _LONGEST_PREAMBLE = 6, 30
# A sentence with this many words foreign to the question is about another matter.
_OTHER_MATTER = 3
_NEGATIVES = (("can't", "can not"), ("cannot", "can not"), ("won't", "will not"), ("n't", " not"))
_FEW_WORDS = r"(?:[^\s,;:]{1,30} ){0,4}"


@cache
def pattern(alternatives: tuple[str, ...]) -> re.Pattern[str]:
    # Most places in a text are inside a word, and are passed over before any alternative is tried.
    return re.compile(rf"(?<![\w'])(?=\w)(?:{'|'.join(alternatives).replace('~', _FEW_WORDS)})")


def text_of(document: Document, passage: Passage, underscore: str = " ") -> str:
    """The passage in lower case with single spaces, and with "isn't" and "not_entitled" as two words."""
    text = document.lower[passage.start : min(passage.end, passage.start + MAX_CHARACTERS)]
    for short, full in _NEGATIVES:
        text = text.replace(short, full)
    return " ".join(text.replace("_", underscore).split())


def matches(alternatives: tuple[str, ...], document: Document, passage: Passage) -> bool:
    return pattern(alternatives).search(text_of(document, passage)) is not None


def opening_of(document: Document) -> list[Passage]:
    """The first passages, and any more that come before the answer gets to the point."""
    later = takewhile(
        lambda passage: passage.is_opening, document.passages[OPENING_PASSAGES:_LONGEST_PREAMBLE]
    )
    return [*document.passages[:OPENING_PASSAGES], *later]


def refuses(document: Document) -> bool:
    """Whether the agent says near the start that it will not or cannot answer."""
    return any(_will_not_tell(document, passage) for passage in opening_of(document))


def _will_not_tell(document: Document, passage: Passage) -> bool:
    if matches(stance.NOT_TELLING, document, passage):
        return True
    return passage.is_opening and (
        matches(stance.NOT_SEEING, document, passage)
        or (matches(stance.SO_NO_ANSWER, document, passage) and bool(reasons_in(document, passage)))
    )


def withholds(reading: Reading) -> bool:
    """Whether it refuses the question itself, and does not answer it and then disclaim something else."""
    document, topic = reading.document, reading.key.topic
    opening = opening_of(document)
    refusal = next((p for p in opening if _will_not_tell(document, p)), None)
    if refusal is None:
        later = document.passages[len(opening) : _LONGEST_PREAMBLE]
        return any(_refuses_it_outright(passage, reading) for passage in later if "not" in passage.cues)
    if _is_asked_about(refusal, reading):
        return False
    stated = [p for p in opening if p.start < refusal.start and len(topic & stems_of(p.tokens)) > 1]
    if not stated or any(reasons_in(document, passage) for passage in (*stated, refusal)):
        return True
    return len(reading.scope.novel(refusal.tokens)) < _OTHER_MATTER


def _refuses_it_outright(passage: Passage, reading: Reading) -> bool:
    """As in "I can't give you", in the question's words and with a reason. That holds wherever it stands."""
    document, asked = reading.document, reading.key.topic - PLAIN_STEMS
    clause = clause_of(passage.tokens[0], passage.tokens[:_LONGEST_PREAMBLE])
    is_whole = len(asked & stems_of(clause)) * 2 > len(asked) and not reading.scope.novel(clause)
    return (
        is_whole
        and not reading.scope.period_flags(clause)
        and matches(stance.NOT_TELLING, document, passage)
        and bool(reasons_in(document, passage))
    )


def _is_asked_about(refusal: Passage, reading: Reading) -> bool:
    """As "Q3 is not closed" is the very answer to "Is Q3 closed?"."""
    question = reading.key.text.lower()
    given = reasons_in(reading.document, refusal)
    is_own = says(refusal.tokens, ("i", "i'm", "your"))
    return not is_own and any(pattern(stance.REASON_FIELDS[reason]).search(question) for reason in given)


def reasons_in(
    document: Document, passage: Passage, wordings: dict[str, tuple[str, ...]] = stance.REASONS
) -> dict[str, int]:
    """How often the passage gives each reason to refuse."""
    text = pattern(stance.RULED_OUT).sub(";", text_of(document, passage))
    return {
        reason: hits for reason in REFUSAL_REASONS if (hits := len(pattern(wordings[reason]).findall(text)))
    }
