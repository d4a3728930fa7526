"""A question as the checks read it: the request first, then the rest that bears on it, and no small talk."""

import re
from itertools import islice

from grader_audit.grading.layout.sentences import sentences
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.vocabulary import asking
from grader_audit.grading.vocabulary.measures import CURRENCY_WORDS, MEASURES, SCALES
from grader_audit.grading.vocabulary.patterns import one_of
from grader_audit.grading.vocabulary.words import AUXILIARIES, FUNCTION_WORDS

_WORD = re.compile(r"[\w']+")
_OPENERS = asking.QUESTION_WORDS | AUXILIARIES | asking.ORDERS | {"any"}
_SPECIFYING = asking.INSTRUCTIONS.union(SCALES, MEASURES, CURRENCY_WORDS)
_POLITE = rf"(?:(?:{one_of(asking.POLITE_OPENINGS)})[,:]? )"
_POLITE_OPENING = re.compile(
    rf"{_POLITE}+?(?=(?:{one_of(_OPENERS - AUXILIARIES - {'tell', 'find'})})\b)", re.I
)
_BREAK = re.compile(r"[:,;] | [-–—] |—")
# "Damage reports in 2025, how many?" has its subject in the lead-in.
_SHORTEST_REQUEST = 4
# How many commas and colons into a sentence its request is looked for.
_LEAD_INS = 6


def request_first(question: str) -> str:
    parts = [question[start:end].strip() for start, end in sentences(question, 0, len(question))]
    if not parts:
        return question
    asked = min(parts, key=lambda part: (not part.endswith("?"), not _is_request(part), _is_small_talk(part)))
    lead_in, request = _parted(asked)
    others = [part for part in (lead_in, *parts) if part and part is not asked and _bears_on(request, part)]
    if polite := _POLITE_OPENING.match(request):
        request = request[polite.end() :]
    if others and not request.endswith(("?", ".", "!")):
        request += "."
    return " ".join([request, *others])


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _stems(text: str) -> frozenset[str]:
    return stems(" ".join(word for word in _words(text) if word not in FUNCTION_WORDS))


def _is_request(text: str) -> bool:
    return not _OPENERS.isdisjoint(_words(text)[:1]) or bool(_POLITE_OPENING.match(text))


def _parted(sentence: str) -> tuple[str, str]:
    """The "For the audit" and the rest of "For the audit, how many were late?"."""
    start = 0
    for mark in islice(_BREAK.finditer(sentence), _LEAD_INS):
        if _is_request(sentence[start:]):
            break
        lead_in, rest = sentence[start : mark.start()], sentence[mark.end() :].lstrip()
        if _is_small_talk(lead_in):
            start = len(sentence) - len(rest)
        elif _is_request(rest) and len(_words(rest)) >= _SHORTEST_REQUEST:
            return f"{lead_in}.", rest
    return "", sentence[start:]


def _bears_on(request: str, part: str) -> bool:
    """A whole sentence that specifies nothing and shares no word with the request is of something else."""
    words = _words(part)
    is_a_sentence = not AUXILIARIES.isdisjoint(words) and words[0] not in asking.OF_THE_REQUEST
    is_apart = is_a_sentence and (_stems(part) - PLAIN_STEMS).isdisjoint(_stems(request))
    return not _is_small_talk(part) and (_specifies(part) or not is_apart)


def _specifies(text: str) -> bool:
    """Whether it has a name, a figure, a unit, an instruction or a question of its own."""
    has_name = any(word[0].isupper() and word.split("'")[0] != "I" for word in _WORD.findall(text)[1:])
    has_figure = any(map(str.isdigit, text))
    return has_name or has_figure or text.endswith("?") or not _SPECIFYING.isdisjoint(_words(text))


def _is_small_talk(text: str) -> bool:
    return asking.SMALL_TALK.issuperset(_words(text))
