"""Sentences that put a name into the result, or take one out, in so many words."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.wording import NEGATION, clause_of, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.cues import Cue

_MEMBERSHIP: frozenset[Cue] = frozenset(("member", "non_member"))


def check_membership(reading: Reading, findings: Findings) -> None:
    for passage in reading.document.passages:
        if not passage.cues & _MEMBERSHIP or passage.is_offer or passage.cues & {"condition", "hedge"}:
            continue
        cue = next(token for token in passage.tokens if token.cues & _MEMBERSHIP)
        is_of_result = says(passage.tokens, checking.RESULT_WORDS)
        subject = _subject(cue, passage, is_of_result, reading)
        if "non_member" in cue.cues:
            if _takes_a_row_out(subject, is_of_result, reading.key):
                findings.add("commitment", False, "rows", "each row of the key in the result", passage)
        elif _is_outside(subject, reading.key) and (
            is_of_result or not cue.text.startswith(checking.LOOSE_MEMBERSHIP)
        ):
            findings.extra("rows", subject[0])


def _subject(cue: Token, passage: Passage, is_of_result: bool, reading: Reading) -> list[Token]:
    clause = clause_of(cue, passage.tokens)
    if cue.text.startswith(checking.ALSO_INCLUDES):
        return [
            t for t in clause if t.start > cue.start and (t.names or (is_of_result and is_proper(t, reading)))
        ]
    return [token for token in clause if token.start < cue.start]


def _row_names(tokens: list[Token], key: Key) -> list[Name]:
    return [name for token in tokens for name in token.names if name.column in key.key_columns]


def _takes_a_row_out(subject: list[Token], is_of_result: bool, key: Key) -> bool:
    """As in "Acme does not belong", unless not belonging is what the question asks about."""
    names = _row_names(subject, key)
    is_only_names = all(token.names or not token.stems for token in subject)
    are_rows = bool(names) and len(key.key_columns) == 1 and all(name.in_key for name in names)
    return are_rows and is_only_names and (is_of_result or not key.cues & NEGATION)


def _is_outside(subject: list[Token], key: Key) -> bool:
    """Whether the subject names something, and that is no row of the key."""
    if not subject or cues_of(subject) & {"not", "none", "pronoun", "every"}:
        return False
    return sum(name.in_key for name in _row_names(subject, key)) < len(key.key_columns)
