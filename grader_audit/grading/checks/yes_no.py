"""Checking a yes-or-no answer, given as the word or as a statement."""

from itertools import chain

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.patterns import refuses
from grader_audit.grading.checks.stances import (
    Stance,
    asks_against_a_limit,
    offers_both,
    stance_of,
    verdicts_in,
)
from grader_audit.grading.checks.wording import has_unit, says_word
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, stems_of

# The answer is among this many statements, of which the first has a head start.
MAX_STANCES, _FIRST_BONUS = 4, 0.3
# To be the answer again, a statement repeats this much of the question (more if it has an amount),
# this plainly.
_SOME_OVERLAP, _MOST_OVERLAP, _PLAIN_STRENGTH = 0.35, 0.75, 0.7
# Lengths in tokens: of a sentence that adds nothing to its "yes", and of the parts read for scope
# and for nouns.
_SHORT_SENTENCE, _SCOPE_REACH, _NOUN_REACH = 8, 40, 14
_MAX_NOVEL_NOUNS = 3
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
    elif stances and not refuses(reading.document) and not any(map(offers_both, passages)):
        opening = list(stances)[:MAX_STANCES]
        passage = max(opening, key=lambda p: stances[p].strength + _FIRST_BONUS * (p is opening[0]))
        is_right = stances[passage].affirms == expected
        findings.add("value", is_right and "hedge" not in passage.cues, column.name, wanted, passage)
        against += [p for p in opposed if stances[p].overlap == 1]
    else:
        findings.add("value", False, column.name, wanted, None)
        return
    against += [p for p in passages if "hedge" in p.cues and offers_both(p)]
    if is_right and against:
        findings.second_value(column.name, wanted, against[0])


def _stances(passages: list[Passage], words: dict[Token, Passage], reading: Reading) -> dict[Passage, Stance]:
    """The statements that stand beside the verdict words, and are not corrected."""
    latest = max((reading.revision(token.start) for token in words), default=0)
    said = {passage for passage in words.values() if len(passage.tokens) < _SHORT_SENTENCE}
    standing = (p for p in passages if p not in said and reading.revision(p.end) >= latest)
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
    if stance.overlap < _SOME_OVERLAP or stance.strength < _PLAIN_STRENGTH:
        return False
    is_equation = says_word(passage.tokens, "=")
    is_measure = is_equation or any(map(has_unit, passage.tokens))
    is_whole = stance.overlap >= _MOST_OVERLAP and not asks_against_a_limit(reading.key) and not is_equation
    if is_measure and not is_whole and not (stance.is_explicit and "benchmark" in passage.cues):
        return False
    return len(reading.scope.novel(nouns(passage.tokens[:_NOUN_REACH]))) <= _MAX_NOVEL_NOUNS
