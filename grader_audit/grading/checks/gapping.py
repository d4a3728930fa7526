"""A sentence that says one thing of two subjects, and drops the shared words the second time.

In "Store revenue was 5, while online was 3" the 3 is online revenue. Its few words are completed from the
clause before it, and then it is the figure that has all of the question, not the 5.
"""

from grader_audit.grading.checks.aboutness import is_of_others
from grader_audit.grading.checks.named import REACH
from grader_audit.grading.checks.offered import is_offered_in_its_clause
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import EXTREMES, NEGATION, clause_of, precedes, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary import single

# A clause with more words of its own than this is a statement in full.
_WORDS_IN_A_REMNANT = 2


def is_completed_by(rival: Claim, mentions: list[Claim], column: Column, reading: Reading) -> bool:
    """Whether the rival is a remnant with a word of the question that no mention of the value has."""
    key = reading.key
    if not all(c.passage is rival.passage and precedes(c, rival) for c in mentions) or rival.in_grid:
        return False
    clause = clause_of(rival.token, rival.lead) + rival.tail
    own = stems_of(clause) - PLAIN_STEMS
    if not says(rival.lead[:2], single.COORDINATING) or rival.novel or "condition" in rival.passage.cues:
        return False
    if not own or len(own) > _WORDS_IN_A_REMNANT or not own <= stems_of(key.question):
        return False
    if any(own <= claim.stems | _headings(claim) for claim in mentions) or _is_another_figure(rival, key):
        return False
    is_wider = says(clause, single.WIDENING_WORDS) or cues_of(clause) & (NEGATION | EXTREMES) - key.cues
    return (
        not is_wider
        and all(_is_parallel(claim, own, key) for claim in mentions)
        and fits_plainly(rival, column, key)
        and is_offered_in_its_clause(rival, column, reading)
    )


def _headings(claim: Claim) -> set[str]:
    before = claim.passage.tokens[: min(claim.index, REACH)]
    return stems_of(before).union(*(stems_of(passage.tokens[:REACH]) for passage in claim.passage.above))


def _is_another_figure(rival: Claim, key: Key) -> bool:
    return rival.is_distance or bool(rival.token.depth) or is_of_others(rival, key)


def _is_parallel(value: Claim, remnant: set[str], key: Key) -> bool:
    """The value's clause must lend words of the question, or it may only be the question in other words."""
    return bool(value.stems & key.topic - PLAIN_STEMS - remnant) and bool(value.novel or value.flags)
