"""What a yes-or-no question, or the test of a list, says of its subject."""

from itertools import pairwise

from grader_audit.grading.checks.sides_taken import side_word
from grader_audit.grading.checks.statements import denies, is_verb, names_asked
from grader_audit.grading.checks.wording import first_index, says
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import PREPOSITIONS

EMPTY_STEMS = stems(restating.EMPTY_WORDS)
_BOUNDS: frozenset[Cue] = frozenset(("over", "under"))
_NO_TEST: frozenset[Cue] = frozenset(("none", "to_date", "earlier", "versus"))
# A shorter stem begins too many other words.
_SHORTEST_BEGINNING = 4


class Question:
    def __init__(self, reading: Reading) -> None:
        self.reading, key = reading, reading.key
        self.tokens, self.texts = key.question, {token.text for token in key.question}
        self.subject, self.words, self.rival = names_asked(key), _predicate(key), _rival(key.question)
        # Its word that has an opposite: "over", "open".
        self.side = side[1] if (side := side_word(self.tokens, self.tokens)) else None
        self.limits = {t.quantity.size for t in self.tokens if t.kind == "quantity" and t.quantity}
        is_of_a_lack = "without" in self.texts and bool(key.key_columns) and not self.limits
        self.is_negative = denies(self.tokens, len(self.tokens)) or is_of_a_lack
        self.asks_for_any = bool(self.texts & restating.HAVING_WORDS)

    @property
    def compares(self) -> bool:
        """Whether it sets a figure against a limit, a rival or a target."""
        cues = self.reading.key.cues
        is_reaching = bool(self.texts & restating.REACHING_WORDS or cues & _BOUNDS)
        return bool(self.limits or self.rival) or (is_reaching and "benchmark" in cues)

    def said(self, tokens: list[Token]) -> set[str]:
        """Its words that are among these, whole or as a beginning: "auto" in "automatically"."""
        found = stems_of(tokens)
        beginnings = (word for word in self.words if len(word) >= _SHORTEST_BEGINNING)
        return found.intersection(self.words) | {w for w in beginnings if any(s.startswith(w) for s in found)}

    def is_named_in(self, tokens: list[Token]) -> bool:
        return not self.subject.isdisjoint(stems_of(tokens))


def _predicate(key: Key) -> list[str]:
    """The stems of "over budget" in "Was Acme over budget in May?"."""
    subject = names_asked(key)
    words = [token for token in _less_settings(key) if token.kind == "word" and len(token.text) > 1]
    words = [token for token in words if token.cues & _BOUNDS or not token.cues & _NO_TEST]
    others = subject | (key.row_nouns | key.listed if key.key_columns else frozenset())
    if says(key.question[1:2], ("the",)):
        # "The Oslo ferry" is the subject, all of it.
        others |= stems_of(b for a, b in pairwise(words[:-1]) if subject & set(a.stems) and not is_verb(b))
    found = [stem for token in words for stem in token.stems if stem not in others]
    found = [stem for stem in found if stem not in EMPTY_STEMS] or found[-1:]
    # However plain it is, "signed" is what "Has the lease been signed?" asks.
    verb = stems_of(word for word in words[-1:] if word.text.endswith("ed"))
    return [stem for stem in found if stem not in PLAIN_STEMS or stem in verb] or found


def _less_settings(key: Key) -> list[Token]:
    """Its first sentence, less phrases that say where or when: "at the May close", "on Acme's account"."""
    phrases: list[list[Token]] = [[]]
    for token in key.request:
        if token.text in PREPOSITIONS or is_verb(token) or token.cues & {*_BOUNDS, "none"}:
            phrases.append([])
        phrases[-1].append(token)
    return [
        token
        for phrase in phrases
        if not says(phrase[:1], PREPOSITIONS)
        or not any(word.period or _is_a_name(word, key) for word in phrase)
        for token in phrase
    ]


def _is_a_name(word: Token, key: Key) -> bool:
    return key.text[word.start].isupper() and word.text.removesuffix("s") not in restating.WEEKDAYS.split()


def _rival(question: list[Token]) -> set[str]:
    """What the subject is set against: "Bolt" in "Did Acme sell more than Bolt?"."""
    than = first_index(question, lambda token: token.text.split()[-1] in restating.BEFORE_A_RIVAL)
    end = first_index(question, lambda t: t.text in PREPOSITIONS or t.quantity or t.period, than + 1)
    rival = question[than + 1 : end]
    if cues_of(rival) & {"benchmark", "earlier"}:
        return set()
    return stems_of(rival) - stems_of(question[:than]) - PLAIN_STEMS
