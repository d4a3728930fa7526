"""What a sentence says of a listed name itself, as opposed to why, how much, or of whom else."""

from grader_audit.grading.checks.named import around
from grader_audit.grading.checks.sides_taken import side_word, takes_other_side
from grader_audit.grading.checks.wording import (
    EXTREMES,
    NEGATION,
    first_index,
    says,
    says_word,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import checking

# In tokens: how far back an ellipsis reaches, and how far on a name's predicate.
_REACH_BEFORE, _SHORT = 60, 9


def said_of_a_row(words: list[Token]) -> list[Token]:
    """Less a "which" clause about another time, and the "elsewhere" that only moves on to the next row."""
    start = first_index(words, lambda token: token.text in ("which", "who"))
    end = start if "earlier" in cues_of(words[start:]) else len(words)
    return [token for token in words[:end] if token.text != "elsewhere"]


def predicate_of_a_row(before: list[Token], after: list[Token], key: Key) -> list[Token]:
    """What is said of a row itself, less reasons, and less words that only say how much or how far."""
    after = _past_a_but(after, key)
    end = first_index(after, lambda token: token.text in checking.REASON_WORDS, 1)
    words = said_of_a_row(before) + said_of_a_row(after[:end])
    degrees = {
        one for index, one in enumerate(words[:-1]) if _is_of_degree(one, words[index + 1 : index + 3], key)
    }
    # In a ranking, every row but the first is behind another.
    if key.case.ordered or key.cues & EXTREMES or "not" in cues_of(degrees):
        degrees |= {t for t in words if t.cues & {"less", "worse"} and "under" not in t.cues}
    return [token for token in words if token not in degrees]


def _past_a_but(after: list[Token], key: Key) -> list[Token]:
    """The end of "was closed, but is open now", where that end says what the question asks."""
    later = after[first_index(after, lambda token: token.text == "but") + 1 :]
    side = side_word(later, key.question)
    is_asked = (
        side[0] if side else bool(key.topic & stems_of(later) or cues_of(later) & key.cues & {"up", "down"})
    )
    is_elsewhen = cues_of(later) & (NEGATION | {"earlier", "condition"}) or any(t.period for t in later)
    return later if is_asked and not is_elsewhen and not key.cues & EXTREMES else after


def _is_of_degree(token: Token, following: list[Token], key: Key) -> bool:
    """As in "not far behind", "less obvious" and "less than 1% over"."""
    if "not" in token.cues:
        return following[0].text in checking.DEGREE_WORDS
    if token.text in ("less", "more"):
        return bool(following[0].stems) and key.topic.isdisjoint(following[0].stems)
    is_a_bound = token.text.endswith(" than") and following[0].kind == "quantity"
    return is_a_bound and side_word(following[:2], key.question) is not None


def denies_the_opposite(token: Token, passage: Passage, reading: Reading) -> bool:
    """As in "Neither A nor B made a profit" and "C made a profit; A didn't", of those that made a loss."""
    question = reading.key.question
    before, after = around(token, passage)
    if not passage.cues & NEGATION or reading.key.cues & NEGATION or says_word(before[-1:], "not"):
        return False
    if says(before[-1:], ("neither", "nor")):
        return takes_other_side(after[:_SHORT], question)
    words = [other for other in after if other.kind != "mark"]
    if stems_of(words) or "not" not in cues_of(words[-1:]):
        return False
    start = before[0].start if before else token.start
    earlier = [t for t in passage.tokens[:_REACH_BEFORE] if t.start < start and not t.names]
    earlier = earlier if stems_of(earlier) or not passage.before else passage.before.tokens[:_REACH_BEFORE]
    # "Made money" is the opposite of "lost money" by having no word of loss.
    is_opposite = takes_other_side(earlier, question) or (
        "down" in reading.key.cues
        and reading.key.topic & stems_of(earlier)
        and "down" not in cues_of(earlier)
    )
    return bool(is_opposite) and not cues_of(earlier) & NEGATION
