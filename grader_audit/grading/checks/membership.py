"""Sentences that put a name into the result, or take one out, in so many words."""

from itertools import takewhile

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import is_proper, is_unknown
from grader_audit.grading.checks.patterns import matches
from grader_audit.grading.checks.wording import NEGATION, clause_of, first_index, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import checking, restating
from grader_audit.grading.vocabulary.cues import Cue

_MEMBERSHIP: frozenset[Cue] = frozenset(("member", "non_member"))
# In tokens: the longest name in lower case, and how far into a sentence its verb is looked for.
_LOWER_CASE_NAME, _SUBJECT_REACH = 2, 12


def check_membership(reading: Reading, findings: Findings) -> None:
    for passage in reading.document.passages:
        has_cue = bool(passage.cues & _MEMBERSHIP)
        if not has_cue and not says(passage.tokens[:_SUBJECT_REACH], restating.ADDING_HINTS):
            continue
        if passage.is_offer or passage.cues & {"condition", "hedge"}:
            continue
        if has_cue:
            _check_cue(passage, reading, findings)
        elif name := _completes_the_list(passage, reading):
            findings.extra("rows", name)


def _check_cue(passage: Passage, reading: Reading, findings: Findings) -> None:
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


def _completes_the_list(passage: Passage, reading: Reading) -> Token | None:
    """The "Nova" of "Nova rounds out the list", in a sentence that names no row of the key."""
    first = passage.tokens[0]
    if not (first.names or (is_proper(first, reading) and is_unknown(first, reading))):
        return None
    if any(name.in_key for name in _row_names(passage.tokens, reading.key)) or passage.cues & NEGATION:
        return None
    is_aside = reading.scope.statement_flags(passage, passage.tokens[:_SUBJECT_REACH], []) & {
        "aside",
        "apart",
    }
    return first if not is_aside and matches(restating.ADDS_ITS_SUBJECT, reading.document, passage) else None


def _subject(cue: Token, passage: Passage, is_of_result: bool, reading: Reading) -> list[Token]:
    clause = clause_of(cue, passage.tokens)
    if not cue.text.startswith(checking.ALSO_INCLUDES):
        return [token for token in clause if token.start < cue.start]
    after = clause[first_index(clause, lambda token: token is cue) + 1 :]
    names = [token for token in after if token.names or (is_of_result and is_proper(token, reading))]
    return names or (_bare_noun(after, reading) if is_of_result else [])


def _bare_noun(tokens: list[Token], reading: Reading) -> list[Token]:
    """A singular noun with no article is a name: "includes nova", unlike "includes refunds"."""
    words = list(takewhile(lambda token: token.kind != "mark" or token.text == "-", tokens))
    is_bare = 0 < len(words) <= _LOWER_CASE_NAME and all(token.stems or token.text == "-" for token in words)
    is_name = is_bare and not words[-1].text.endswith("s") and any(is_unknown(t, reading) for t in words)
    return words if is_name else []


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
    is_named = any(token.stems or token.names or token.kind != "word" for token in subject)
    if not is_named or cues_of(subject) & {"not", "none", "pronoun", "every"}:
        return False
    return sum(name.in_key for name in _row_names(subject, key)) < len(key.key_columns)
