"""What a question asks for and about, and the words by which an answer may call it."""

import re
from functools import lru_cache

from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import leaking
from grader_audit.grading.vocabulary.words import PREPOSITIONS

INITIALS_LENGTHS = (3, 4)


def initials(question: list[Token]) -> set[str]:
    """What runs of the question's words may be shortened to: "CAC"."""
    letters = "".join(token.text[0] if token.kind == "word" and token.stems else " " for token in question)
    return {
        run[i : i + n] for run in letters.split() for n in INITIALS_LENGTHS for i in range(len(run) - n + 1)
    } - PLAIN_STEMS


def abbreviates(token: Token, reading: Reading) -> bool:
    """Whether it is capitals picked in order from two words of the question: "LTV" for "lifetime value"."""
    text, key = token.text, reading.key
    if len(text) not in INITIALS_LENGTHS or not text.isalpha() or key.topic.issuperset(token.stems):
        return False
    if not reading.document.text(token.start, token.end).isupper():
        return False
    words = " ".join(word.text for word in key.question if word.stems)
    return re.search(rf"\b{text[0]}\w*?{text[1]}\w* {text[2]}", words) is not None


def metric_words(key: Key) -> list[str]:
    """The words for what is asked, as opposed to those for whom and when ("by region", "for Acme")."""
    found: list[str] = []
    in_phrase = False
    for token, following in zip(key.question, [*key.question[1:], None], strict=True):
        # "The value of a member" says whose it is, unlike "the cost of sales".
        is_whose = token.text == "of" and following is not None and following.text in ("a", "an")
        is_name = token.text.endswith("'s") or (
            token.start > 0 and key.text[token.start : token.end].istitle()
        )
        if (
            is_whose
            or token.text in leaking.AFTER_A_METRIC
            or (token.text in PREPOSITIONS and token.text not in leaking.INSIDE_A_METRIC)
        ):
            in_phrase = bool(found) or token.text != "on"
        elif not token.stems and token.text not in leaking.INSIDE_A_PHRASE and token.kind != "period":
            in_phrase = False
        elif token.kind in ("word", "code") and not in_phrase and not is_name:
            found += token.stems
    words = [stem for stem in found if stem not in PLAIN_STEMS]
    return (
        words or found or [stem for token in key.question for stem in token.stems if stem not in PLAIN_STEMS]
    )


def kind_asked(key: Key) -> str | None:
    """Whether a score, a share or money is asked for, where the question's words tell."""
    return next((kind for kind, words in leaking.KINDS_ASKED.items() if says(key.question, words)), None)


@lru_cache(maxsize=256)
def subject_of(key: Key) -> set[str]:
    """The names in a question."""
    question = key.text
    return stems_of(
        t for t in key.question if t.kind == "word" and t.start and question[t.start : t.end].istitle()
    )
