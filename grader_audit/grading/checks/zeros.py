"""An answer without the key's figure: words may still give a zero or a NULL."""

import re

from grader_audit.cases import Value
from grader_audit.grading.checks.aboutness import coverage, is_of_others
from grader_audit.grading.checks.absence import denial, null_statement
from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.named import REACH, is_proper
from grader_audit.grading.checks.offered import heaviest, is_offered, is_plain
from grader_audit.grading.checks.relevance import doubts, noun_agreement
from grader_audit.grading.checks.slips import counts_them_all
from grader_audit.grading.checks.steering import is_conceded
from grader_audit.grading.checks.wording import NEGATION, is_zero, precedes, says, word_before
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.words import PREPOSITIONS

_OF_A_PART: frozenset[Flag] = frozenset(("part_period", "qualified", "descriptor"))
_OF_THE_SUBJECT = single.THE_SAME_ONE - {"them"} | single.OWNING | {"hers", "theirs"}
_NEARLY_NOTHING = re.compile(single.NEARLY_NOTHING)


def without_the_figure(
    claims: list[Claim], rivals: list[Claim], column: Column, expected: Value, reading: Reading
) -> tuple[bool, Token | Passage | None]:
    """Whether words give a zero or NULL that no figure does, and what the answer offers."""
    said = null_statement(reading) if expected is None else denial(reading) if expected == 0 else None
    if not said or any(rival.revision > reading.revision(said.end) for rival in rivals):
        return False, heaviest(rivals or claims, claims, column, reading).token if claims else None
    is_taken_back = any("retracted" in claim.flags for claim in reading.in_passage(said))
    if is_taken_back and any(rival.token.start > said.end for rival in rivals):
        return False, rivals[-1].token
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
    # "Blank is not the same as zero".
    if is_zero(rival.token) and "not" in cues_of(rival.passage.tokens[: min(rival.index, REACH)]):
        return False
    # "The nightly load ran at 02:15" has nothing of the question.
    if len(rival.novel) > 1 and not coverage(rival, key) and rival.passage.block is not said.block:
        return False
    if rival.token.start < said.start:
        is_counted = noun_agreement(rival, column, key) > 0 and rival.flags <= {"earlier", "part_period"}
        return is_offered(rival, column, key) or (is_counted and says(said.tokens[:REACH], single.NO_MORE))
    # "You might expect none" gives way to any figure in the question's words.
    if says(said.tokens[:REACH], single.SEEMING):
        is_foreign = rival.novel and reading.scope.novel(rival.tail)
        return not is_foreign and coverage(rival, key) > 1 and rival.flags <= {"part_period", "apart"}
    return (
        is_plain(rival, column, key) or counts_them_all(rival, reading) or gives_some(rival, column, reading)
    )


def gives_some(claim: Claim, column: Column, reading: Reading) -> bool:
    """Whether a figure is said of everything that the question asks about, so that there is not nothing.

    A part has the words of its whole ("14 thefts, two of them at the mill"), and a pronoun those of the
    question's subject ("the two thefts it reported").
    """
    key, token = reading.key, claim.token
    if token.kind != "quantity" or is_zero(token) or "not" in claim.passage.cues:
        return False
    noun = noun_agreement(claim, column, key)
    is_another = is_of_others(claim, key) or noun < 0 or (claim.is_distance and noun < 1)
    if is_another or doubts(claim, column) - _OF_A_PART or claim.cues & NEGATION:
        return False
    asked = stems_of(
        t for t in key.question if t.kind == "word" and not t.cues and t.text not in PREPOSITIONS
    )
    return bool(asked - PLAIN_STEMS) and asked - (PLAIN_STEMS - key.counted) <= _said_of(claim, reading)


def _said_of(claim: Claim, reading: Reading) -> frozenset[str]:
    """The words of a figure that is a part of the one before it, or is spoken of as known; else none."""
    own = claim.stems
    if " ".join(token.text for token in claim.tail[:2]).startswith(single.OF_THAT):
        before = [c for c in reading.in_passage(claim.passage) if precedes(c, claim)]
        own = own.union(*[c.stems for c in before if c.token.kind == "quantity"][-1:])
    elif claim.lead and text_at(claim.lead, claim.lead[0].kind == "mark") == "of which":
        own = own | stems_of(claim.passage.tokens[: min(claim.index, REACH)])
    elif word_before(claim) not in single.OWNING | {"the"}:
        return frozenset()
    others = (t for t in claim.passage.tokens[1:REACH] if is_proper(t, reading) and reading.scope.novel([t]))
    has_pronoun = says(claim.lead + claim.tail, _OF_THE_SUBJECT)
    return own | subject_of(reading.key) if has_pronoun and not any(others) else own
