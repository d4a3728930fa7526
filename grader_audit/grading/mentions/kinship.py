"""Words that point at a name without spelling it: part of it, its initials, or its country's adjective."""

from collections import Counter
from collections.abc import Iterable

from grader_audit.cases import Value
from grader_audit.grading.mentions.spellings import name_words
from grader_audit.grading.mentions.stems import PLAIN_STEMS, word_stems
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.places import COUNTRIES

# In letters: what two forms of a word share ("insurers", "insurance"), and what an acronym takes from a word.
_SAME_ROOT, _ACRONYM_PART = 5, 3
# The shortest abbreviation.
_SHORTEST = 3
_VOWELS = frozenset("aeiou")
_COUNTRIES = [[name_words(name) for name in line.split(",")] for line in COUNTRIES.strip().splitlines()]
_SAME_COUNTRY = {name: [other[-1] for other in line] for line in _COUNTRIES for name in line}


class Kinship:
    """Knows the roots that belong to just one of a case's names."""

    def __init__(self, names: Iterable[Value], topic: frozenset[str]) -> None:
        roots = {name: _roots(name, topic) for name in names if isinstance(name, str)}
        counts = Counter(root for own in roots.values() for root in own)
        self._owners = {root: name for name, own in roots.items() for root in own if counts[root] == 1}
        self._by_initial: dict[str, list[tuple[str, str]]] = {}
        for name in roots:
            if joined := "".join(name_words(name)):
                self._by_initial.setdefault(joined[0], []).append((joined, name))
        self._topic = topic

    def name_of(self, token: Token) -> Value:
        """The one name that the word is akin to, if any."""
        roots = (stem[:_SAME_ROOT] for stem in token.stems if not token.names)
        owner = next((self._owners[root] for root in roots if root in self._owners), None)
        return owner or self._abbreviated(token)

    def _abbreviated(self, token: Token) -> Value:
        """The one name that "Eng" or "Mktg" is short for."""
        word = token.text
        if token.names or token.cues or len(token.stems) != 1 or not _SHORTEST <= len(word) <= _SAME_ROOT:
            return None
        if token.stems[0] in PLAIN_STEMS or token.stems[0] in self._topic:
            return None
        fitting = [name for joined, name in self._by_initial.get(word[0], ()) if _is_short_for(word, joined)]
        return fitting[0] if len(fitting) == 1 else None


def _is_short_for(word: str, name: str) -> bool:
    letters = iter(name)
    is_squeezed = _VOWELS.isdisjoint(word[1:]) and all(letter in letters for letter in word.removesuffix("s"))
    return is_squeezed or name.startswith(word)


def _roots(name: str, topic: frozenset[str]) -> set[str]:
    words = name_words(name)
    initials = ["".join(word[0] for word in words)] if len(words) > 1 else []
    own = set(word_stems([*words, *initials, *_SAME_COUNTRY.get(words, ())])) - topic
    # A name made of everyday words has no others to go by: "full time".
    own = own if PLAIN_STEMS.issuperset(word_stems(words)) else own - PLAIN_STEMS
    return {stem[:_SAME_ROOT] for stem in own}


def is_acronym_of(name: Value, first: Token, second: Token) -> bool:
    """Whether the name is made of the beginnings of two words: "LATAM" for "Latin America"."""
    if not isinstance(name, str) or not name.isupper():
        return False
    text = name.lower()
    return any(
        first.text.startswith(text[:cut]) and second.text.startswith(text[cut:])
        for cut in range(1, min(len(text), _ACRONYM_PART + 1))
    )
