"""Checking a yes-or-no answer, given as the word or as a statement."""

from itertools import chain, takewhile

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import is_proper, is_unknown
from grader_audit.grading.checks.patterns import withholds
from grader_audit.grading.checks.restating import Predicate, clauses_of
from grader_audit.grading.checks.stances import (
    Stance,
    asks_against_a_limit,
    offers_both,
    stance_of,
    verdicts_in,
)
from grader_audit.grading.checks.wording import clause_of, has_unit, says_word
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import restating

# The answer is among this many statements, of which the first has a head start.
MAX_STANCES, _FIRST_BONUS = 4, 0.3
# To be the answer again, a statement repeats this much of the question (more if it has an amount),
# this plainly.
_SOME_OVERLAP, _MOST_OVERLAP, _PLAIN_STRENGTH = 0.35, 0.75, 0.7
# Lengths in tokens: of a sentence that adds nothing to its "yes", and of the parts read for scope
# and for nouns.
_SHORT_SENTENCE, _SCOPE_REACH, _NOUN_REACH = 8, 40, 14
# What a statement keeps of its strength if it may be about something else.
_ELSEWHERE_SHARE = 0.5
_MAX_NOVEL_NOUNS, _MAX_PASSAGES = 3, 40
# Under this many columns, a table of several rows may be labels and their values.
_NARROW_TABLE = 4


def check_yes_no(reading: Reading, findings: Findings, column: Column, expected: bool) -> None:
    wanted = "yes" if expected else "no"
    passages = [passage for passage in reading.document.passages if not passage.is_offer]
    words = _verdict_words(passages, column, reading)
    stances = _stances(passages, words, reading)
    against: list[Token | Passage] = [token for token in words if ("yes" in token.cues) != expected]
    opposed = [
        p for p, stance in stances.items() if stance.affirms != expected and _restates(p, stance, reading)
    ]
    if words:
        first = next(iter(words))
        is_right = first not in against
        findings.add("value", is_right, column.name, wanted, first)
        against += opposed
    elif stances and not withholds(reading) and not any(map(offers_both, passages)):
        opening = list(stances)[:MAX_STANCES]
        passage = max(opening, key=lambda p: _weight(stances[p]) + _FIRST_BONUS * (p is opening[0]))
        is_right = stances[passage].affirms == expected
        findings.add("value", is_right and not _is_hedged(passage), column.name, wanted, passage)
        against += [p for p in opposed if stances[p].overlap == 1]
    else:
        reply = _bare_reply(passages[0]) if passages and not withholds(reading) else None
        findings.add("value", reply is expected, column.name, wanted, None if reply is None else passages[0])
        return
    against += [p for p in passages if "hedge" in p.cues and offers_both(p)]
    if is_right and not against:
        labels = {passage for token, passage in words.items() if token in passage.tokens[-2:]}
        against += _unsaying([p for p in passages if p not in labels], expected, reading)
    if is_right and against:
        findings.second_value(column.name, wanted, against[0])


def _is_hedged(passage: Passage) -> bool:
    opening = clause_of(passage.tokens[0], passage.tokens)
    return "hedge" in passage.cues or any(
        t.kind == "word" and t.text in ("may", "might") and not t.period for t in opening
    )


def _weight(stance: Stance) -> float:
    return stance.strength * (_ELSEWHERE_SHARE if stance.is_elsewhere else 1)


def _bare_reply(passage: Passage) -> bool | None:
    """As in "Absolutely." and "Not at all."."""
    words = " ".join(token.text for token in takewhile(lambda token: token.kind != "mark", passage.tokens))
    words = words.removeprefix("that's ")
    return True if words in restating.AGREEING else False if words in restating.DISAGREEING else None


def _unsaying(passages: list[Passage], expected: bool, reading: Reading) -> list[Token]:
    """The start of any clause that says the opposite of the question's own subject, in its own words."""
    predicate, latest = Predicate(reading), len(reading.corrections)
    standing = (p for p in passages[:_MAX_PASSAGES] if reading.revision(p.start) == latest)
    return [
        clause[0]
        for passage in standing
        if not predicate.words.isdisjoint(stems_of(passage.tokens))
        for clause in clauses_of(passage)
        if predicate.subject & stems_of(clause) or _is_about_it(clause, passage, reading)
        if predicate.said_in(clause, passage, []) is (not expected)
    ]


def _is_about_it(clause: list[Token], passage: Passage, reading: Reading) -> bool:
    """Whether the clause has "it" for a subject, with nothing else near for "it" to be."""
    near = (*(passage.previous.tokens if passage.previous else ()), *passage.tokens)
    has_other = any(
        token.stems and is_proper(token, reading) and is_unknown(token, reading) for token in near
    )
    return "pronoun" in cues_of(clause[:2]) and not has_other


def _stances(passages: list[Passage], words: dict[Token, Passage], reading: Reading) -> dict[Passage, Stance]:
    """The statements that stand beside the verdict words, and are not corrected."""
    latest = max((reading.revision(token.start) for token in words), default=0)
    said = {passage for passage in words.values() if len(passage.tokens) < _SHORT_SENTENCE}
    # What leads up to "so no" is the reason for it.
    said |= {passage for token, passage in words.items() if token not in passage.tokens[:_SHORT_SENTENCE]}
    standing = (p for p in passages if p not in said and reading.revision(p.end) >= latest)
    if words:
        # Beside a verdict, only a statement in the question's words can matter.
        standing = (p for p in standing if not reading.key.topic.isdisjoint(stems_of(p.tokens)))
    return {passage: stance for passage in standing if (stance := stance_of(passage, reading))}


def _verdict_words(passages: list[Passage], column: Column, reading: Reading) -> dict[Token, Passage]:
    """Each "yes" or "no" that answers the question, after the last correction."""
    rows = [
        row for g in reading.document.grids for row in g.rows if len(row) < _NARROW_TABLE or len(g.rows) < 2
    ]
    found = [p for p in sorted(chain(passages, *rows), key=lambda p: p.start) if any(verdicts_in(p))]
    found = [passage for passage in found if not _is_aside(passage, reading)] or found
    if len(reading.key.columns) > 1:
        found = [passage for passage in found if column.distinct & stems_of(passage.tokens)] or found
    words = [(token, passage) for passage in found for token in verdicts_in(passage)]
    latest = max((reading.revision(token.start) for token, _ in words), default=0)
    words = [(token, passage) for token, passage in words if reading.revision(token.start) == latest]
    return dict(
        words[:1] + [(token, passage) for token, passage in words[1:] if _answers_again(passage, column)]
    )


def _is_aside(passage: Passage, reading: Reading) -> bool:
    flags = reading.scope.statement_flags(passage, passage.tokens[:_SCOPE_REACH], [])
    return bool(flags & {"other_period", "condition", "aside"})


def _answers_again(passage: Passage, column: Column) -> bool:
    is_bare = len(passage.tokens) < 3 and all(len(row) == 1 for row in passage.block.rows)
    is_labelled = bool(column.stems) and stems_of(passage.tokens[:-1]) == column.stems
    return is_bare or is_labelled or bool(passage.cues & {"conclusion", "hedge"})


def _restates(passage: Passage, stance: Stance, reading: Reading) -> bool:
    """Whether a statement is the answer over again, not a remark on something near it."""
    if stance.is_elsewhere or stance.overlap < _SOME_OVERLAP or stance.strength < _PLAIN_STRENGTH:
        return False
    is_equation = says_word(passage.tokens, "=")
    is_measure = is_equation or any(map(has_unit, passage.tokens))
    is_whole = stance.overlap >= _MOST_OVERLAP and not asks_against_a_limit(reading.key) and not is_equation
    if is_measure and not is_whole and not (stance.is_explicit and "benchmark" in passage.cues):
        return False
    return len(reading.scope.novel(nouns(passage.tokens[:_NOUN_REACH]))) <= _MAX_NOVEL_NOUNS
