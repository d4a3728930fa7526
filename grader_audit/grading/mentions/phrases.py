"""Finding cue phrases, and dropping the cues of words that are used in another sense."""

import re
from collections.abc import Sequence

from grader_audit.grading.mentions.stems import word_stems
from grader_audit.grading.mentions.tokens import NO_CUES, Token, cues_of, has_quantity, stems_of, text_at
from grader_audit.grading.vocabulary.cues import CUES, Cue, phrases
from grader_audit.grading.vocabulary.grammar import BEFORE_SEASON, INDEFINITE_ARTICLES
from grader_audit.grading.vocabulary.words import DETERMINERS, PHRASAL_VERBS

# The most words, with any marks between them, that a phrase runs to.
MAX_PHRASE_WORDS = 9
TWO_FACED = frozenset(("over", "under", "fall", "up", "down", "minus", "either"))
_JOINING_MARKS = frozenset("-/;")
_BEFORE_SPAN = DETERMINERS - INDEFINITE_ARTICLES | {"time"}


def _phrase_table() -> dict[tuple[str, ...], frozenset[Cue]]:
    table: dict[tuple[str, ...], frozenset[Cue]] = {}
    for cue, listing in CUES.items():
        for words in phrases(listing):
            table[words] = table.get(words, NO_CUES) | {cue}
    for words in phrases(CUES["non_member"]):
        table[words] |= {"not", "apart"}
    # A longer phrase does not hide the "each" or "all" inside it.
    quantifiers: dict[str, Cue] = {"each": "each", "every": "every", "all": "every"}
    return {
        words: cues | {quantifiers[w] for w in words if w in quantifiers and "time" not in words}
        for words, cues in table.items()
    }


PHRASES = _phrase_table()
PHRASE_STARTS = frozenset(words[:length] for words in PHRASES for length in range(1, len(words)))


def read_phrase(words: Sequence[re.Match[str]], first: int) -> Token | None:
    """The longest cue phrase of two or more words that starts at word `first`."""
    longest: tuple[str, ...] = ()
    phrase: tuple[str, ...] = (words[first][0],)
    end = 0
    for word in words[first + 1 : first + MAX_PHRASE_WORDS]:
        text = word[0]
        if text in _JOINING_MARKS and word.string[word.end() : word.end() + 1].isalpha():
            continue
        phrase += (text,)
        if phrase in PHRASES:
            longest, end = phrase, word.end()
        if phrase not in PHRASE_STARTS:
            break
    if not longest:
        return None
    return Token("word", " ".join(longest), words[first].start(), end, word_stems(longest), PHRASES[longest])


def has_other_sense(tokens: list[Token], index: int) -> bool:
    """Whether a two-faced word is no cue here: "last fall" is a season, and "set up" goes nowhere."""
    text, before, following = tokens[index].text, text_at(tokens, index - 1), tokens[index + 1 : index + 4]
    if text in ("up", "down"):
        # "The question came up" goes nowhere, but "it came up 4%" and "it came down" do.
        is_idiom = (before, text) == ("came", "up") and not has_quantity(following)
        return before in PHRASAL_VERBS or before == "-" or is_idiom
    if text == "minus":
        # "Budget minus actual" gives no sign.
        is_between_words = index > 0 and bool(tokens[index - 1].stems) and bool(stems_of(following[:1]))
        return is_between_words and not has_quantity(following)
    if text == "either":
        return before.endswith(("than", "of"))
    if text == "fall":
        return before in BEFORE_SEASON or any(
            t.kind == "period" or (t.stems and not t.cues) for t in following[:1]
        )
    return bool(following) and _opens_span(before, following)


def _opens_span(before: str, following: list[Token]) -> bool:
    """The "over" of "over the year" compares nothing, unlike that of "over the target"."""
    has_figure = any(token.kind == "quantity" and not token.text.isalpha() for token in following[:2])
    if has_figure or "benchmark" in cues_of(following):
        return False
    return following[0].text in _BEFORE_SPAN or (
        following[0].kind == "period" and before not in ("is", "was")
    )
