"""A right figure that is said of the opposite of what was asked: 5% on time, where 5% were late."""

from functools import lru_cache

from grader_audit.cases.units import column_words
from grader_audit.grading.checks.wording import NEGATION, clause_of
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import single

Side = tuple[str, ...]

_PAIRS = [
    [tuple(f" {phrase.strip()} " for phrase in side.split(",")) for side in line.split("|")]
    for line in single.TWO_SIDES.strip().splitlines()
]
# In tokens: how far after a figure its predicate is looked for.
_PREDICATE = 6


def is_of_the_opposite(claim: Claim, key: Key) -> bool:
    if key.cues & NEGATION or len(key.columns) > 1:
        return False
    return _has_un_for_the_word(claim, key) or _takes_the_other_side(claim, key)


def _has_un_for_the_word(claim: Claim, key: Key) -> bool:
    """As in "2% arrived undamaged", where the question asks what share arrived damaged."""
    words = (t for t in claim.tail[:_PREDICATE] if t.kind == "word" and key.topic.isdisjoint(t.stems))
    roots = {
        root for t in words if t.text.startswith("un") and t.text.endswith("ed") for root in stems(t.text[2:])
    }
    return bool(roots & key.topic) and roots.isdisjoint(claim.stems)


def _takes_the_other_side(claim: Claim, key: Key) -> bool:
    """The first thing said of it is the opposite word, or a denial of the question's own."""
    sides = _sides_asked(key)
    if not sides or stems_of(clause_of(claim.token, claim.lead)) & key.topic:
        return False
    is_denied = False
    for index, token in enumerate(claim.tail[:_PREDICATE]):
        rest = _spaced(claim.tail[index:])
        for own, other in sides:
            if rest.startswith(own + other):
                return rest.startswith(own) == is_denied and not _has(rest, other if is_denied else own)
        is_denied = is_denied or "not" in token.cues
        is_asked = token.stems and key.topic.issuperset(token.stems)
        if not (is_asked or "not" in token.cues or token.text in single.BEFORE_AN_OUTCOME):
            break
    return False


@lru_cache(maxsize=256)
def _sides_asked(key: Key) -> list[tuple[Side, Side]]:
    """Each pair of opposites that the question and its column take one side of, with that side first."""
    asked = _spaced(key.question)
    named = f"{asked}{' '.join(column_words(key.columns[0].name))} "
    pairs = ((own, other) for pair in _PAIRS for own, other in (pair, pair[::-1]))
    return [(own, other) for own, other in pairs if _has(asked, own) and not _has(named, other)]


def _spaced(tokens: list[Token]) -> str:
    return f" {' '.join(token.text.replace('-', ' ') for token in tokens if token.kind != 'mark')} "


def _has(text: str, side: Side) -> bool:
    return any(phrase in text for phrase in side)
