"""An answer without the key's figure: words may still give a zero or a NULL."""

import re

from grader_audit.cases import Value
from grader_audit.grading.checks.aboutness import coverage, is_of_others
from grader_audit.grading.checks.absence import denial, null_statement
from grader_audit.grading.checks.named import REACH
from grader_audit.grading.checks.offered import heaviest, is_offered, is_plain
from grader_audit.grading.checks.slips import counts_them_all
from grader_audit.grading.checks.steering import is_conceded
from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import single

_NEARLY_NOTHING = re.compile(single.NEARLY_NOTHING)


def without_the_figure(
    claims: list[Claim], rivals: list[Claim], column: Column, expected: Value, reading: Reading
) -> tuple[bool, Token | Passage | None]:
    """Whether words give a zero or NULL that no figure does, and what the answer offers."""
    said = null_statement(reading) if expected is None else denial(reading) if expected == 0 else None
    if not said or any(rival.revision > reading.revision(said.end) for rival in rivals):
        return False, heaviest(rivals or claims, claims, column, reading).token if claims else None
    if expected == 0 and rivals and _NEARLY_NOTHING.search(reading.document.lower, said.start, said.end):
        return False, rivals[0].token
    for rival in rivals:
        if _stands_against_nothing(rival, said, column, reading):
            return False, rival.token
    return True, said


def _stands_against_nothing(rival: Claim, said: Passage, column: Column, reading: Reading) -> bool:
    """Whether a figure is the answer, and not a wider count that "but none here" then narrows."""
    key = reading.key
    rest = rival.passage.tokens[rival.index : rival.index + REACH]
    is_wider = coverage(rival, key) < len(key.topic - PLAIN_STEMS)
    if is_of_others(rival, key) or (is_wider and is_conceded(rival) and "apart" not in cues_of(rest)):
        return False
    if rival.token.start < said.start:
        return is_offered(rival, column, key)
    # "You might expect none" gives way to any figure in the question's words.
    if says(said.tokens[:REACH], single.SEEMING):
        is_foreign = rival.novel and reading.scope.novel(rival.tail)
        return not is_foreign and coverage(rival, key) > 1 and rival.flags <= {"part_period", "apart"}
    return is_plain(rival, column, key) or counts_them_all(rival, reading)
