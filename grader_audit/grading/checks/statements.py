"""An answer as a run of clauses, each with whom it is about and whether it is said of the time asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal

from grader_audit.grading.checks.asked import subject_of
from grader_audit.grading.checks.named import is_capitalised, is_proper
from grader_audit.grading.checks.verdicts import verdicts_in
from grader_audit.grading.checks.wording import first_index, is_zero, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.words import (
    AUXILIARIES,
    IRREGULAR,
    LABEL_WORDS,
    LEGAL_SUFFIXES,
    PREPOSITIONS,
)

MAX_PASSAGES, MAX_TOKENS = 40, 80
_WEEKDAYS = stems(restating.WEEKDAYS)
_LONGEST_SUBJECT, _FIRST_MENTION, _SHORTEST_ACRONYM = 6, 6, 3

# The question's subject, something with a name of its own, or a thing that may be either.
Owner = Literal["asked", "other", "unsure"]
Time = Literal["asked", "part", "other"]


@dataclass(slots=True)
class Statement:
    tokens: list[Token]
    passage: Passage
    # The words of its sentence that come before it.
    before: list[Token]
    owner: Owner
    # The name of its owner, if that is not the question's subject.
    name: Token | None
    # What it is stated as a fact of: the time asked about, a part of that, or neither.
    time: Time

    @property
    def is_fact(self) -> bool:
        return self.time == "asked"


def statements(reading: Reading) -> list[Statement]:
    """Those that stand after the last correction. One with no subject has that of the one before."""
    found: list[Statement] = []
    latest = len(reading.corrections)
    owner: Owner = "asked"
    name = None
    for passage in reading.document.passages[:MAX_PASSAGES]:
        if passage.is_offer or reading.revision(passage.end) < latest:
            continue
        if not passage.previous or (owner == "unsure" and not name):
            owner, name = "asked", None
        for clause in _clauses(passage):
            before = [token for token in passage.tokens[:MAX_TOKENS] if token.start < clause[0].start]
            owner, name = _owner(clause, before, passage, reading) or (owner, name)
            found.append(
                Statement(clause, passage, before, owner, name, _time(clause, before, passage, reading))
            )
    return found


def _clauses(passage: Passage) -> Iterator[list[Token]]:
    """Less brackets and any "yes" or "no"."""
    verdicts = set(verdicts_in(passage))
    clause: list[Token] = []
    tokens = [token for token in passage.tokens[:MAX_TOKENS] if not token.depth]
    for index, token in enumerate(tokens):
        is_pause = token.text == ":" or (token.text == "-" and tokens[index - 1].end < token.start)
        is_new = bool(clause) and (is_pause or token.clause != clause[-1].clause)
        if is_new and not _is_only_names(clause, token) and not _completes_a_verb(token, tokens[index - 1]):
            yield clause
            clause = []
        is_hyphen = token.text == "-" and not is_pause
        if token not in verdicts and (token.kind != "mark" or (is_hyphen and clause)):
            clause.append(token)
    if clause:
        yield clause


def _is_only_names(clause: list[Token], following: Token) -> bool:
    """The "and" between two names starts no clause."""
    return following.text == "and" and all(token.names or token.period for token in clause)


def _completes_a_verb(token: Token, before: Token) -> bool:
    """Nor does the "with" of "isn't equipped with"."""
    return token.text == "with" and (before.text.endswith("ed") or before.text in ("come", "comes"))


def names_asked(key: Key) -> set[str]:
    return subject_of(key) - _WEEKDAYS


def is_verb(token: Token) -> bool:
    text = token.text.split()[0].removesuffix("n't")
    return token.kind == "word" and (text in AUXILIARIES or text in IRREGULAR or text.endswith("ed"))


def is_method(clause: Statement) -> bool:
    """As in "I compared it with the budget"."""
    tokens = clause.passage.tokens
    return text_at(tokens, 0) == "i" and text_at(tokens, 1) in restating.METHOD_VERBS


def subject_words(clause: list[Token]) -> list[Token]:
    """The words before its verb, or none if it opens with a preposition."""
    start = first_index(clause, lambda t: "join" not in t.cues and t.text not in restating.CLAUSE_OPENERS)
    words = clause[start : start + _LONGEST_SUBJECT]
    ends = PREPOSITIONS | restating.THIRD_PERSONS
    return list(
        takewhile(lambda t: not (is_verb(t) or t.quantity or t.text in ends or "not" in t.cues), words)
    )


def other_name(tokens: list[Token], passage: Passage, reading: Reading) -> Token | None:
    """The first name that is not the question's. Any word has a capital at the start of a sentence."""
    topic, source = reading.key.topic, reading.document.source.text
    for index, token in enumerate(tokens):
        if "none" in token.cues or token.text == "nobody's":
            return None
        if token.names and not topic.issuperset(token.stems or ("",)):
            return token
        is_a_mere_day = _WEEKDAYS.intersection(token.stems) and _WEEKDAYS.isdisjoint(topic)
        if not token.stems or not is_proper(token, reading) or is_a_mere_day:
            continue
        is_shouted = token.kind == "word" and source[token.start : token.end].isupper()
        following = tokens[index + 1 : index + 2]
        is_two_words = any(t.kind == "word" and t.stems and is_capitalised(t, reading) for t in following)
        is_first = token is passage.tokens[0] and token.kind == "word"
        if not is_shouted and (
            not is_first or ((is_two_words or token.text.endswith("'s")) and reading.scope.novel([token]))
        ):
            return token
    return None


def _owner(
    clause: list[Token], before: list[Token], passage: Passage, reading: Reading
) -> tuple[Owner, Token | None] | None:
    asked, words = names_asked(reading.key), subject_words(clause)
    if says(clause[:1], restating.RELATIVES):
        words = [token for token in before[-3:] if token.names or is_capitalised(token, reading)]
    elif _has_no_subject(clause) and not asked & stems_of(words[:2]):
        return None
    if _has_another_number(clause[:_LONGEST_SUBJECT], reading.key) or _is_another_acronym(words, reading):
        return "other", None
    name = other_name(words, passage, reading)
    if name and not _completes_the_name(name, reading):
        return "other", name
    if not asked.isdisjoint(stems_of(words)):
        return "asked", None
    if says(words, restating.OTHERS) or (says(clause, restating.OTHERS) and not asked & stems_of(clause)):
        return "other", None
    if says(words[:1], ("there", "there's", "nobody's")):
        return "asked", None
    if asked and clause[0].kind == "quantity" and text_at(clause, 1) == "of":
        return "other", None
    if not words or len(words) == len(clause) or sums_up(clause):
        return None
    # A verb that is not known as one may have been read as part of the subject.
    is_one_word = words[0].stems and (len(words) < 3 or words[0].stems[0] in reading.key.topic)
    if any(_is_foreign(token, reading) for token in (words[:1] if is_one_word else words)):
        return "unsure", next((t for t in words[:1] if t.stems and is_proper(t, reading)), None)
    is_its_own = stems_of(words) & reading.key.topic or says(words[:1], ("we", "our"))
    return ("asked", None) if is_its_own and not asked else None


def _has_another_number(words: list[Token], key: Key) -> bool:
    """As in "invoice 52", where the question is about invoice 47."""
    asked = {b.text for a, b in pairwise(key.question) if a.text in LABEL_WORDS and b.text.isdigit()}
    return bool(asked) and any(
        a.text in LABEL_WORDS and says(key.question, (a.text,)) and b.text.isdigit() and b.text not in asked
        for a, b in pairwise(words)
    )


def _is_another_acronym(subject: list[Token], reading: Reading) -> bool:
    """As in "the MSA", where the question is about the NDA."""
    key = reading.key
    words = [t for t in subject if t.kind == "word" and t.stems]
    if len(words) != 1 or not reading.scope.novel(words) or len(words[0].text) < _SHORTEST_ACRONYM:
        return False
    asked = (key.text[token.start : token.end] for token in key.question if token.stems)
    is_in_capitals = reading.document.text(words[0].start, words[0].end).isupper()
    return is_in_capitals and any(len(word) >= _SHORTEST_ACRONYM and word.isupper() for word in asked)


def _has_no_subject(clause: list[Token]) -> bool:
    """As in "against 5", "with 5" and "looking at May"."""
    is_a_participle = clause[0].text.endswith("ing") and text_at(clause, 1) in PREPOSITIONS
    return "versus" in clause[0].cues or clause[0].text == "with" or is_a_participle


def _is_foreign(word: Token, reading: Reading) -> bool:
    is_general = word.kind != "word" or word.text in restating.GENERAL_SUBJECTS or word.cues - {"total"}
    return not is_general and not reading.key.topic.issuperset(word.stems)


def _completes_the_name(word: Token, reading: Reading) -> bool:
    """As "Webb" does where the question says "Marcus", and the answer first calls him "Marcus Webb"."""
    asked = names_asked(reading.key)
    tokens = (t for p in reading.document.passages[:_FIRST_MENTION] for t in p.tokens[:MAX_TOKENS])
    pairs = (
        (one, other)
        for one, other in pairwise(tokens)
        if asked & set(one.stems) and not asked & set(other.stems)
    )
    one, after = next(pairs, (None, None))
    goes_on = {a.text for a, b in pairwise(reading.key.question) if asked & set(b.stems)}
    return word.text in LEGAL_SUFFIXES or bool(
        one and after and after.text == word.text and one.text not in goes_on
    )


def _time(clause: list[Token], before: list[Token], passage: Passage, reading: Reading) -> Time:
    scope, question = reading.scope, reading.key.question
    asked = {token.text for token in question}
    starts = (i for i, token in enumerate(before) if token.text in restating.FRESH_STARTS)
    is_fresh = says(clause[:2], restating.GIVING_A_REASON | restating.FRESH_STARTS)
    before = [] if is_fresh else before[max(starts, default=0) :]
    is_unreal = says((t for t in clause if not t.period), restating.UNREAL_WORDS - asked)
    if (is_unreal and not says(clause, ("yet to",))) or says(before, restating.SUPPOSING):
        return "other"
    flags = scope.statement_flags(passage, clause, before)
    is_over = says(clause, restating.OTHER_TIMES - asked) or "retracted" in cues_of(clause)
    if _is_of_another_time(clause, passage):
        return "other"
    if not scope.timing.is_stated:
        # What "has been approved" may have been approved last week.
        is_past = is_over or ("earlier" in flags and not says(question[:1], ("has", "have")))
        return "other" if is_past and not says(clause, restating.PRESENT_WORDS) else "asked"
    if _spans_the_time_asked(clause, reading):
        return "asked"
    days = [token.period for token in clause if token.period and token.period.day]
    is_when = any(one.text in PREPOSITIONS and other.period for one, other in pairwise(question))
    if days and is_when and not any(period.contains(day) for period in scope.timing.asked for day in days):
        return "other"
    if flags & {"earlier", "other_period"} or (is_over and scope.period_flags(clause) != set()):
        return "other"
    return "part" if "part_period" in flags and not scope.timing.is_one_end(clause) else "asked"


def _is_of_another_time(clause: list[Token], passage: Passage) -> bool:
    """As in "the week after", "never before", "none since" and "had it not been"."""
    texts = [token.text for token in clause]
    ends_in_since = [token.text for token in passage.tokens[-3:]] == [texts[-1], "since", "."]
    ends_in_since = ends_in_since and "none" in cues_of(clause)
    is_supposed = texts[:2] in restating.SETTING_ANOTHER_SCENE
    return ends_in_since or is_supposed or texts[-1] == "before" or texts[-2:] in restating.THE_PERIOD_AFTER


def _spans_the_time_asked(clause: list[Token], reading: Reading) -> bool:
    """As in "from 1 May to 6 May", where the question is about 3 May."""
    days = [asked for asked in reading.scope.timing.asked if asked.day]
    ends = [
        (token.period, clause[index + 2].period)
        for index, token in enumerate(clause[:-2])
        if text_at(clause, index + 1) in ("to", "until", "through")
    ]
    return any(
        start and end and (start.first, start.day or 1) <= (day.first, day.day) <= (end.last, end.day or 31)
        for start, end in ends
        for day in days
        if day.day
    )


def sums_up(clause: list[Token]) -> bool:
    """In "so the hotel missed it", the hotel is the one that the question names."""
    return [token.text for token in clause[:2]] in restating.SUMMING_UP


def denies(clause: list[Token], end: int) -> bool:
    """A "not" denies its clause, and so does a "no", unless it is in a phrase of its own after `end`."""
    for index, token in enumerate(clause):
        is_idle = (token.text in restating.CONTRASTING and not index < end < len(clause)) or text_at(
            clause, index + 1
        ) in (
            "only",
            "just",
            "merely",
        )
        is_none = "none" in token.cues or is_zero(token) or token.text == "nobody's"
        is_none = is_none or (token.text == "without" and index <= end < len(clause))
        if ("not" in token.cues and not is_idle) or (
            is_none and (index <= end or text_at(clause, index - 1) not in PREPOSITIONS)
        ):
            return True
    return False
