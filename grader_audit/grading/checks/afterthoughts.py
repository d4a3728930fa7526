"""What an answer says of a name beside its list: that one more is in, or that a listed one is not."""

from itertools import islice, pairwise

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import adds, is_unknown
from grader_audit.grading.checks.restating import (
    MAX_TOKENS,
    Predicate,
    clauses_of,
    is_surely_a_name,
    named_subject,
)
from grader_audit.grading.checks.wording import EXTREMES, index_at, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.words import AUXILIARIES

MAX_PASSAGES = 40
_SHORTEST_LIST = 3
# "So does" repeats what was said of a name within this many tokens.
_ECHO_REACH = 8


def check_afterthoughts(reading: Reading, findings: Findings, listed: set[Token]) -> None:
    """`listed` holds the token that gives each row of the key."""
    end = max(token.start for token in listed)
    key, predicate = reading.key, Predicate(reading)
    # "Acme had revenue" says nothing of the top three by revenue.
    is_ranking = key.case.ordered or bool(key.cues & EXTREMES)
    latest = len(reading.corrections)
    standing = (p for p in reading.document.passages if reading.revision(p.start) == latest)
    for passage in islice((p for p in standing if p.listing is None or p.start > end), MAX_PASSAGES):
        if not passage.names and passage.start < end:
            continue
        if name := _likewise(passage, listed, reading):
            findings.extra("names", name)
        if passage.start > end and (name := _among_the_others(passage)):
            findings.add("commitment", False, "names", "each name on one side only", name)
        is_adding = adds(passage.tokens) and not passage.cues & {"not", "apart"}
        if not is_adding and predicate.words.isdisjoint(stems_of(passage.tokens)):
            continue
        for clause in clauses_of(passage):
            if not (subject := named_subject(clause, reading)):
                continue
            said = None if is_ranking else predicate.said_in(clause, passage, subject)
            row = next((token for token in subject if _is_row(token)), None)
            if row and said is False:
                findings.add("commitment", False, "names", "each name on one side only", row)
            elif not row and _is_added(subject, said, is_adding, passage, reading):
                findings.extra("names", subject[0])


def _is_row(token: Token) -> bool:
    return any(name.in_key for name in token.names)


def _is_added(
    subject: list[Token], said: bool | None, is_adding: bool, passage: Passage, reading: Reading
) -> bool:
    """As in "Nova has a pool", in the question's words, and "Nova Labs is late too", in no others."""
    if not any(token.names or is_unknown(token, reading) for token in subject):
        return False
    if said and not has_quantity(passage.tokens):
        return is_adding or is_surely_a_name(subject, passage)
    is_new_name = len(subject) > 1 and subject == passage.tokens[: len(subject)] and not subject[0].names
    return is_adding and is_new_name and not reading.scope.novel(passage.tokens[len(subject) :])


def _among_the_others(passage: Passage) -> Token | None:
    """The one row of the key that is listed with outside names as "the rest" or "not on the list"."""
    if "non_member" not in passage.cues and "rest" not in cues_of(passage.tokens[:2]):
        return None
    names = [token for token in passage.tokens[:MAX_TOKENS] if token.names]
    rows = [token for token in names if _is_row(token)]
    if len(rows) != 1 or rows[0] in (names[0], names[-1]) or len(names) < _SHORTEST_LIST:
        return None
    before = passage.tokens[index_at(rows[0].start, passage) - 1]
    return rows[0] if before.text in (",", "and") and not passage.cues & EXTREMES else None


def _likewise(passage: Passage, listed: set[Token], reading: Reading) -> Token | None:
    """The "Nova" of "so does Nova" and "the same goes for Nova", where the name before is a listed one."""
    tokens = passage.tokens[:MAX_TOKENS]
    for index, (one, other) in enumerate(pairwise(tokens)):
        # The two words may have been read as one phrase.
        first, second, *_ = *one.text.split(), other.text
        is_inverted = first in restating.LIKEWISE_WORDS and second in AUXILIARIES
        if not is_inverted and (first, second) not in restating.THE_SAME:
            continue
        if first == "together" and not index:
            continue
        start = index + 1 + (first == one.text)
        start += says(tokens[start : start + 1], ("for", "to"))
        subject = named_subject(tokens[start:], reading)
        if not subject or subject[0] is not tokens[start] or any(map(_is_row, subject)):
            continue
        earlier = (passage.before.tokens[-MAX_TOKENS:] if passage.before else []) + tokens[:index]
        last = max((i for i, token in enumerate(earlier) if token.names), default=None)
        if last is not None and earlier[last] in listed and len(earlier) - last < _ECHO_REACH:
            return subject[0]
    return None
