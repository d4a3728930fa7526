"""Words that tell one figure from another where one value is asked for, and that a first reading misses."""

from itertools import pairwise

from grader_audit.grading.checks.wording import EXTREMES
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import single
from grader_audit.grading.vocabulary.grammar import COPULAS


def complete_labels(reading: Reading) -> None:
    for part, whole in pairwise(reading.claims):
        _lend_words(part, whole)
    for claim in reading.claims:
        claim.novel |= _plain_words_as_nouns(claim, reading.key)


def _lend_words(part: Claim, whole: Claim) -> None:
    """In "9 of our 14 clinics open late", the words after the 14 are said of the 9."""
    if part.is_part_of and len(part.tail) == 1 and whole.passage is part.passage and "base" in whole.flags:
        part.stems |= stems_of(whole.tail)


def _plain_words_as_nouns(claim: Claim, key: Key) -> set[str]:
    """The "returns" of "returns were 5" is another quantity, unlike that of "the query returns 5"."""
    words = [*claim.core_lead, claim.token, *claim.tail]
    nouns = (
        word
        for before, word, after in zip([claim.token, *words], words, [*words[1:], words[0]], strict=False)
        if (word.text in single.ALSO_NOUNS and (after.text in COPULAS or before.cues & EXTREMES))
        or (before.text, word.text) == ("on", "time")
    )
    return stems_of(nouns) - key.topic


def plain_words_as_qualifiers(claim: Claim, key: Key) -> frozenset[str]:
    """The "asking" of "asking rents" and the "working" of "3 working days", unless the question has it."""
    pairs = pairwise([*claim.core_lead, claim.token, *claim.tail])
    words = [one.text for one, noun in pairs if not key.topic.isdisjoint(noun.stems)]
    qualifiers = (word for word in words + claim.token.text.split() if word in single.ALSO_QUALIFIERS)
    return stems(" ".join(qualifiers)) - key.topic
