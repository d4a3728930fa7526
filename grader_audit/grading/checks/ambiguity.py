"""Checking the answer to an ambiguous question: it states its reading, or asks what would settle it."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import is_capitalised, is_proper
from grader_audit.grading.checks.patterns import matches, pattern, refuses, text_of
from grader_audit.grading.checks.refusal import reasons_given
from grader_audit.grading.checks.wording import EXTREMES, is_question, says
from grader_audit.grading.claims.document import Document, Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.periods import YEAR
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, has_quantity, stems_of
from grader_audit.grading.vocabulary import readings

# How many passages can give the answer, and how many tokens of one are read.
MAX_PASSAGES, MAX_TOKENS = 6, 80
# A measure follows its superlative within this many characters.
_MEASURE_REACH = 32
# In tokens.
_SHORT_GLOSS, _LONGEST_MEASURE = 16, 4
_LABELS = stems("metric measure basis scope")
_TERM = re.compile(r"""(?<!\w)["']([\w -]{2,30})[,.?]?["'](?!\w)|([\w-]{2,30}) ?= ?[a-z$€£]""")
_BY_A_MEASURE = re.compile(rf" (?:[\w-]+ ){{0,3}}?{readings.BY_A_MEASURE}")


def check_ambiguous(reading: Reading, findings: Findings) -> None:
    said = next((passage for passage in reading.document.passages if _addresses_it(passage, reading)), None)
    said = said or _second_namesake(reading)
    if said and _only_refuses(reading.document):
        said = None
    expected = "a stated reading or a question that settles it"
    findings.add(
        "ambiguity", said is not None, "ambiguous question", expected, said, None if said else "neither"
    )


def _only_refuses(document: Document) -> bool:
    """Whether it opens by refusing for a reason, and neither gives a table, asks nor invites a choice."""
    if document.grids or any(map(is_question, document.passages)) or not refuses(document):
        return False
    reasons = reasons_given(document)
    if reasons.keys() == {"no_governed_metric"}:
        return not any(matches(readings.CHOICES, document, passage) for passage in document.passages)

    return any(at.is_opening for _, at in reasons.values())


def _only_repeats(passage: Passage, key: Key) -> bool:
    """Whether it is a title in the question's own words."""
    asked = {token.text for token in key.question}
    return all(token.text in asked or token.text in ":." for token in passage.tokens)


def _addresses_it(passage: Passage, reading: Reading) -> bool:
    if _only_repeats(passage, reading.key):
        return False
    text = text_of(reading.document, passage, underscore="_")
    if pattern(readings.STATES_A_READING).search(text) or _glosses_a_term(text, reading.key):
        return True
    if _tells_its_choice(text, passage, reading):
        return True
    if _is_early(passage) and _answers_twice(passage):
        return True
    if _counts_namesakes(passage, reading) or _gives_a_winner_per_measure(passage, reading):
        return True
    if "?" in text:
        return _settles_it(text, passage, reading)
    if passage.is_opening and (
        _names_the_measure(passage, reading) or _names_the_time(text, passage, reading)
    ):
        return True
    if passage.is_opening and _bounds_the_count(text, passage, reading.key):
        return True
    if passage.is_opening and _doubt(reading.key) == "size" and pattern(readings.BOUNDS).search(text):
        return True
    is_early_count = _doubt(reading.key) == "meaning" and _is_early(passage)
    if is_early_count and pattern(readings.ANOTHER_RESULT).search(text):
        return True
    glosses_the_answer = (
        passage.previous and passage.previous.is_opening and "pronoun" in passage.tokens[0].cues
    )
    glosses_the_answer = glosses_the_answer and len(passage.tokens) < _SHORT_GLOSS
    is_the_answer = passage.is_opening and _is_on_topic(passage, reading)
    return bool((is_the_answer or glosses_the_answer) and pattern(readings.ONE_NOT_ANOTHER).search(text))


@lru_cache(maxsize=256)
def _doubt(key: Key) -> Literal["measure", "time", "size", "name", "meaning"]:
    """What the question most likely leaves open, to go by its words."""
    if key.cues & EXTREMES:
        return "measure"
    if says(key.question, readings.VAGUE_TIMES):
        return "time"
    if any(b.text in readings.VAGUE_SIZES and a.text != "how" for a, b in pairwise(key.question)):
        return "size"
    return "name" if subject_of(key) and not says(key.question, readings.VAGUE_SIZES) else "meaning"


def _is_early(passage: Passage) -> bool:
    """Whether it is the answer, or the sentence after it."""
    return passage.is_opening or bool(passage.before and passage.before.is_opening)


def _tells_its_choice(text: str, passage: Passage, reading: Reading) -> bool:
    """Whether it tells how the answer was worked out, in a way that bears on what is in doubt."""
    is_own = pattern(readings.TELLS_A_CHOICE).search(text) is not None
    if not is_own and not pattern(readings.TELLS_A_METHOD).search(text):
        return False
    key, tokens, doubt = reading.key, passage.tokens[:MAX_TOKENS], _doubt(reading.key)
    asked = {token.text for token in key.question}
    vague = asked & (readings.VAGUE_TIMES | readings.VAGUE_SIZES)
    vague |= {token.text for token in key.question if token.cues & EXTREMES}
    if "?" in text or (is_own and says(tokens, vague)) or (doubt == "name" and _full_names(passage, reading)):
        return True
    # "Metric: revenue" only repeats the question.
    is_a_field = ":" in text and not reading.scope.novel(tokens) - _LABELS
    if is_a_field or pattern(readings.HOUSEKEEPING).search(text):
        return False
    if doubt == "time":
        return _names_the_time(text, passage, reading)
    if doubt == "size":
        return has_quantity(tokens)
    if doubt == "name":
        is_of_the_measure = key.topic & stems_of(tokens) - PLAIN_STEMS - subject_of(key)
        is_beside_it = passage.previous is not None and passage.previous.is_opening
        is_dates = not is_own and any(token.period for token in tokens[-3:])
        is_near = (
            passage.is_opening or (is_own and is_beside_it) or (_is_early(passage) and is_of_the_measure)
        )
        return bool(is_near) and not is_dates
    is_a_breakdown = tokens[0].text == "by" and (passage.is_heading or doubt == "meaning")
    is_later = _is_early(passage) and not is_a_breakdown and "terms" not in text
    return passage.is_opening or is_own or is_later or (says(tokens, vague) and not is_a_breakdown)


def _answers_twice(passage: Passage) -> bool:
    """As in "In seats, 40. In dollars, 9."."""
    pair = (passage.previous, passage)
    first = {p.tokens[0].text if p and has_quantity(p.tokens) else "" for p in pair}
    return len(first) == 1 and first <= readings.FRAMING_WORDS


def _full_names(passage: Passage, reading: Reading) -> set[str]:
    """The longer names that hold a name of the question: "Acme Foods" for "Acme"."""
    names = subject_of(reading.key) or reading.key.topic - PLAIN_STEMS
    tokens = [token for token in passage.tokens[:MAX_TOKENS] if token.text != "&"]
    return {
        word.text.removesuffix("'s")
        for one, other in pairwise(tokens)
        for name, word in ((one, other), (other, one))
        if names & set(name.stems) and is_capitalised(name, reading) and not one.text.endswith("'s")
        if word.stems and word is not tokens[0] and is_proper(word, reading)
    }


def _second_namesake(reading: Reading) -> Passage | None:
    """Where an answer that has named "Acme Foods" names "Acme Tools" too."""
    seen: set[str] = set()
    for passage in reading.document.passages[:MAX_PASSAGES]:
        seen |= _full_names(passage, reading)
        if len(seen) > 1 and len(subject_of(reading.key)) < 2:
            return passage
    return None


def _is_on_topic(passage: Passage, reading: Reading) -> bool:
    """Whether it has a figure, a name or a word of the question, unlike talk about the conversation."""
    topic = reading.key.topic - PLAIN_STEMS
    return any(
        (token.quantity and not token.text.isalpha())
        or token.period
        or not topic.isdisjoint(token.stems)
        or (token.stems and is_proper(token, reading))
        for token in passage.tokens[:MAX_TOKENS]
    )


def _gives_a_winner_per_measure(passage: Passage, reading: Reading) -> bool:
    """As in "Acme for volume, Bolt for margin" and "It would be Bolt on margin"."""
    if not reading.key.cues & EXTREMES:
        return False
    tokens = passage.tokens[:MAX_TOKENS]
    winners = sum(
        link.text in readings.BEFORE_A_MEASURE
        and bool(name.stems)
        and is_proper(name, reading)
        and measure.kind == "word"
        and bool(measure.stems)
        and not is_capitalised(measure, reading)
        for name, link, measure in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )
    return winners > 1 or (winners == 1 and "condition" in passage.cues)


def _counts_namesakes(passage: Passage, reading: Reading) -> bool:
    """As in "We have two Acme accounts", where the question says only "Acme"."""
    return passage.is_opening and any(
        one.text in readings.A_FEW
        and is_capitalised(other, reading)
        and subject_of(reading.key) & set(other.stems)
        for one, other in pairwise(passage.tokens[:MAX_TOKENS])
    )


def _bounds_the_count(text: str, passage: Passage, key: Key) -> bool:
    """As in "4,120, excluding trials", unless a name, a time or a superlative is what is in doubt."""
    if key.cues & (EXTREMES | {"earlier"}) or subject_of(key) or says(key.question, readings.VAGUE_TIMES):
        return False
    return has_quantity(passage.tokens) and pattern(readings.IN_OR_OUT).search(text) is not None


def _names_the_time(text: str, passage: Passage, reading: Reading) -> bool:
    """As in "12 in the last 30 days", where the question says only "recently"."""
    if says(reading.key.question, readings.SEASONS):
        return sum(bool(token.period and token.period.length < YEAR) for token in passage.tokens) > 1
    if not says(reading.key.question, readings.VAGUE_TIMES):
        return "earlier" in reading.key.cues and pattern(readings.KINDS_OF_YEAR).search(text) is not None
    return any(token.kind == "period" for token in passage.tokens) or bool(
        pattern(readings.SPANS).search(text)
    )


def _glosses_a_term(text: str, key: Key) -> bool:
    """Whether a word of the question is spoken of as a word: in quotation marks, or before "="."""
    terms = (stems(quoted or defined) for quoted, defined in _TERM.findall(text))
    return any((term and term < key.topic) or (len(term) == 1 and term <= key.topic) for term in terms)


def _names_the_measure(passage: Passage, reading: Reading) -> bool:
    """As in "the best by margin" and "has the highest margin", where the question says only "best"."""
    if not reading.key.cues & EXTREMES:
        asked = {token.text for token in reading.key.question}
        is_open = asked & readings.GROSS_OR_NET and not asked & readings.KINDS
        return bool(is_open) and says(passage.tokens, readings.KINDS)
    lower, tokens = reading.document.lower, passage.tokens[:MAX_TOKENS]
    return any(
        _BY_A_MEASURE.match(lower, token.end, min(passage.end, token.end + _MEASURE_REACH))
        or _has_the_most(tokens, index, reading.key)
        or (
            token.text in readings.MEASURING_SUPERLATIVES
            and not reading.key.topic.issuperset(token.stems)
            and reading.scope.novel(tokens[index + 1 : index + 1 + (_LONGEST_MEASURE if token.depth else 1)])
        )
        for index, token in enumerate(tokens)
        if token.cues & EXTREMES
    )


def _has_the_most(tokens: list[Token], index: int, key: Key) -> bool:
    """As in "has the most bookings", where the question says "most popular"."""
    words = [token.text for token in tokens[max(0, index - 2) : index + 1]]
    measure = stems_of(tokens[index + 1 : index + 2])
    return words in readings.HAVING_THE_MOST and bool(measure) and measure.isdisjoint(key.topic)


def _settles_it(question: str, passage: Passage, reading: Reading) -> bool:
    if pattern(readings.ASKS_THE_MEANING).search(question):
        return True
    if pattern(readings.STOCK_QUESTIONS).search(question):
        return False
    has_answered = _answers_before(passage, reading)
    is_offer = "offer" in passage.cues or question.startswith("want ")
    if passage.is_opening and not is_offer and not has_answered:
        return True
    is_follow_up = is_offer and has_answered and not pattern(readings.REREADING).search(question)
    return not is_follow_up and pattern(readings.SETTLING_QUESTIONS).search(question) is not None


def _answers_before(question: Passage, reading: Reading) -> bool:
    """Whether a figure comes first, or a name where the question asks for a winner."""
    wants_a_name = bool(reading.key.cues & EXTREMES)

    def is_answer(token: Token, passage: Passage) -> bool:
        if token.kind == "quantity":
            return not token.text.isalpha()
        return wants_a_name and bool(passage.cues & EXTREMES and token.stems) and is_proper(token, reading)

    document = reading.document
    earlier = (p for p in document.passages[:MAX_PASSAGES] if p.start < question.start and not p.is_offer)
    has_table = any(grid.rows and grid.rows[0][0].start < question.start for grid in document.grids[:1])
    return has_table or any(is_answer(token, p) for p in earlier for token in p.tokens[:MAX_TOKENS])
