"""Which of an answer's lists of names is its result."""

from itertools import takewhile

from grader_audit.grading.checks.name_mentions import Mention
from grader_audit.grading.checks.named import adds
from grader_audit.grading.checks.wording import (
    first_index,
    has_name,
    has_outsider,
)
from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary.cues import Cue

# In tokens: how far into a sentence its topic is looked for, and the longest label of a line.
_TOPIC_REACH, _LONGEST_LABEL = 60, 4
APART: frozenset[Flag] = frozenset(
    ("apart", "aside", "versus", "offer", "other_period", "earlier", "condition")
)
# A name said with one of these is being compared with the result, not added to it.
COMPARED: frozenset[Cue] = frozenset(
    ("next", "under", "over", "only", "high", "low", "better", "worse", "none")
)


def main_home(held: dict[object, set[RowKey]], mentions: list[Mention], reading: Reading) -> object:
    """The table, list or sentence that gives the result."""
    main = max(held, key=lambda home: (len(held[home]), not _is_background(home, reading)), default=None)
    # One name too many is a slip; with several it may be all the data, from which a sentence picks.
    if len({m.row for m in mentions if m.home == main and m.row not in reading.key.rows}) < 2:
        return main
    whole = (home for home in held if isinstance(home, Passage) and len(held[home]) == len(held[main]))
    return next((home for home in whole if _only_answers(home, reading)), main)


def _only_answers(passage: Passage, reading: Reading) -> bool:
    """Whether it says of the rows what the question asks, and nothing else."""
    tokens, scope = passage.tokens, reading.scope
    said = stems_of(token for token in tokens if not token.names)
    is_more = has_outsider(tokens) or adds(tokens) or (passage.cues - reading.key.cues) & COMPARED - {"only"}
    is_plain = not scope.novel(tokens) and not scope.statement_flags(passage, tokens, []) & APART
    return bool(said & reading.key.topic) and is_plain and not is_more


def _is_background(home: object, reading: Reading) -> bool:
    """A sentence that lists what there is, was looked at or used to be, of which the result is a part."""
    if not isinstance(home, Passage):
        return False
    opening = list(takewhile(lambda token: not token.names, home.tokens[:_TOPIC_REACH]))
    is_a_census = [token.text for token in opening[:2]] == ["we", "have"] and not (
        reading.key.topic & stems_of(opening) - reading.key.row_nouns
    )
    return has_outsider(home.tokens) and (
        is_a_census or bool(reading.scope.unasked(opening) & {"scanned", "earlier"})
    )


def outsiders_of(placed: dict[RowKey, Mention], reading: Reading) -> list[Mention]:
    """Where one label has all the rows, another in other words heads something else."""
    key = reading.key
    outsiders = [mention for row, mention in placed.items() if row not in key.rows]
    labels = {_label(mention) for row, mention in placed.items() if row in key.rows and outsiders}
    own = labels.pop() if len(labels) == 1 else ()
    if not own:
        return outsiders
    return [
        mention
        for mention in outsiders
        if (label := _label(mention)) in (own, ()) or adds(list(label)) or key.topic & stems_of(label)
    ]


def _label(mention: Mention) -> tuple[Token, ...]:
    """What opens its line or heads its list: "Available:"."""
    opening = mention.passage.tokens[:_LONGEST_LABEL]
    label = opening[: first_index(opening, lambda token: token.text == ":")]
    if label != opening and not has_name(label):
        return tuple(label)
    return tuple(t for p in mention.passage.above[:1] if p.is_heading for t in p.tokens[:_TOPIC_REACH])
