"""Reducing a word to a form that its inflections and synonyms share."""

from collections.abc import Iterable
from functools import lru_cache

from grader_audit.grading.vocabulary.words import FUNCTION_WORDS, IRREGULAR, PLAIN_WORDS, SYNONYMS


def singular(word: str) -> str:
    word = word.removesuffix("'s")
    is_code = word[:1].isalpha() and word[-2:-1].isdigit()
    if (len(word) < 4 and not is_code) or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def _root(word: str) -> str:
    word = singular(IRREGULAR.get(word, word))
    for ending in ("ied", "ing", "ed", "ation", "ion", "ment", "ly"):
        if word.endswith(ending) and len(word) - len(ending) >= (3 if ending in ("ing", "ed", "ied") else 4):
            word = word[: -len(ending)] + "y" * (ending == "ied")
            break
    word = word.removesuffix("e") if len(word) > 3 else word
    word = word.removesuffix("at") if len(word) > 6 else word
    return (word[:-1] if len(word) > 2 and word[-1] == word[-2] else word).replace("iz", "is")


_MEANINGS = {
    word if word.startswith("=") else _root(word): _root(line.split()[0].lstrip("="))
    for line in SYNONYMS.splitlines()
    for word in line.split()
}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    root = _root(word)
    return _MEANINGS.get(f"={word}") or _MEANINGS.get(root, root)


def word_stems(words: Iterable[str]) -> tuple[str, ...]:
    """The stems of the words that are neither marks nor mere grammar."""
    return tuple([stem(word) for word in words if word[0].isalnum() and word not in FUNCTION_WORDS])


def stems(words: str) -> frozenset[str]:
    """The stems of the words that are not mere grammar."""
    return frozenset(stem(word) for word in words.split() if word not in FUNCTION_WORDS)


PLAIN_STEMS = frozenset(map(stem, PLAIN_WORDS)) - stems("revenue cost")
