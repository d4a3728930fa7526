"""Sentences that put a name into the result, or take one out, in so many words."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import cues_of


def check_membership(reading: Reading, findings: Findings) -> None:
    key = reading.key
    for passage in reading.document.passages:
        if (
            not passage.cues & {"member", "non_member"}
            or passage.is_offer
            or passage.cues & {"condition", "hedge"}
        ):
            continue
        cue = next(token for token in passage.tokens if token.cues & {"member", "non_member"})
        subject = [t for t in passage.tokens if t.clause == cue.clause and t.start < cue.start]
        is_of_result = any(
            token.text in ("list", "result", "ranking", "here", "too") for token in passage.tokens
        )
        if cue.text.startswith("also include"):
            subject = [
                t
                for t in passage.tokens
                if t.clause == cue.clause
                and t.start > cue.start
                and (t.names or (is_proper(t, reading) and is_of_result))
            ]
        names = [name for token in subject for name in token.names if name.column in key.key_columns]
        if "non_member" in cue.cues:
            is_only_names = all(token.names or not token.stems for token in subject)
            if (
                names
                and is_only_names
                and len(key.key_columns) == 1
                and all(name.in_key for name in names)
                and (is_of_result or not key.cues & {"not", "none"})
            ):
                findings.add("commitment", False, "rows", "each row of the key in the result", passage)
        elif (
            subject
            and not cues_of(subject) & {"not", "none", "pronoun", "every"}
            and sum(name.in_key for name in names) < len(key.key_columns)
        ):
            if is_of_result or not cue.text.startswith(("belong", "also include")):
                findings.add("extra_row", False, "rows", "only those of the key", subject[0])
