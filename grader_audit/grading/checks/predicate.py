"""What a question asks about its subject, and whether a candidate is said with that word."""

from functools import lru_cache

from grader_audit.grading.checks.aboutness import coverage
from grader_audit.grading.checks.offered import WEAK_DOUBTS, counts_the_others
from grader_audit.grading.checks.relevance import doubts
from grader_audit.grading.checks.wording import DIRECTIONS, EXTREMES, precedes
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, stems_of, text_at
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.grammar import COPULAS
from grader_audit.grading.vocabulary.words import DETERMINERS

# Doubts that too often come from the words around a value to show that it is something else.
_OF_A_CLAUSE_BEFORE: frozenset[Flag] = frozenset(("part_period", "earlier"))
_EMPTY = stems(single.EMPTY_PREDICATES)


@lru_cache(maxsize=256)
def predicate(key: Key) -> frozenset[str]:
    """The "refund" of "How much did we refund?" and the "late" of "How many orders were late in May?"."""
    tokens, opener = key.request, text_at(key.question, 0)
    # "What was the rate?" and "Who sold the most?" ask for a thing, not about one.
    asks_for_a_thing = opener != "when" and (text_at(tokens, 1) in COPULAS or key.cues & EXTREMES)
    if asks_for_a_thing or opener not in single.ASKING_WITH_A_VERB:
        return frozenset()
    places = [index for index in range(len(tokens)) if _may_be_asked(index, key)]
    verbs = [index for index in places if _is_a_verb(tokens, index)]
    words = [tokens[index] for index in verbs or places[-1:]]
    # The things that are counted are the subject.
    return frozenset(stems_of(t for t in words if t.text.endswith("ed") or key.counted.isdisjoint(t.stems)))


def _may_be_asked(index: int, key: Key) -> bool:
    """Whether a word of the question is no name, and says more than when or how to count."""
    token = key.question[index]
    is_capitalised = key.text[token.start : token.start + 1].isupper()
    is_empty = _EMPTY.issuperset(token.stems) or (text_at(key.question, index - 1), token.text) == (
        "the",
        "end",
    )
    return token.kind == "word" and not is_capitalised and not is_empty and token.cues <= DIRECTIONS


def _is_a_verb(tokens: list[Token], index: int) -> bool:
    """Whether it follows "we", or is a past form with an object: "completed the course"."""
    has_object = tokens[index].text.endswith("ed") and text_at(tokens, index + 1) in DETERMINERS
    return has_object or text_at(tokens, index - 1) in single.SUBJECTS


def has_predicate(claim: Claim, key: Key) -> bool:
    """The noun does as well as the verb: "arrival" for "arrived"."""
    return any(stem.removesuffix("al") in predicate(key) or stem in predicate(key) for stem in claim.stems)


def is_said_of_another_thing(rival: Claim, value: Claim, column: Column, key: Key) -> bool:
    """Whether a rival has some other word in place of one that the question has."""
    if (
        counts_the_others(value, key)
        or doubts(value, column) - doubts(rival, column) - WEAK_DOUBTS - _OF_A_CLAUSE_BEFORE
    ):
        return False
    is_as_full = coverage(value, key) >= coverage(rival, key)
    if predicate(key) and not has_predicate(rival, key):
        is_plainer = has_predicate(value, key) and rival.stems and (is_as_full or not value.novel)
        is_afterthought = precedes(value, rival) and coverage(rival, key) <= 1
        is_outdone = (
            value.novel and not has_predicate(value, key) and coverage(rival, key) > coverage(value, key) + 1
        )
        if (rival.novel and not is_outdone) or is_plainer or is_afterthought:
            return True
    asked = (value.stems & key.topic) - rival.stems - PLAIN_STEMS
    is_as_full = is_as_full or bool(asked & column.stems)
    return bool(asked and rival.novel) and is_as_full and len(value.novel) <= len(rival.novel)
