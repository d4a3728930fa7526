"""Checking a yes-or-no answer, given as the word or as a statement."""

from collections.abc import Iterator
from itertools import chain, takewhile

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import is_proper, is_unknown
from grader_audit.grading.checks.patterns import withholds
from grader_audit.grading.checks.restating import Predicate, clauses_of
from grader_audit.grading.checks.sides_taken import figure_against_the_limit, side_of_the_limit
from grader_audit.grading.checks.stances import (
    Stance,
    asks_against_a_limit,
    stance_of,
)
from grader_audit.grading.checks.verdicts import offers_both, verdicts_in
from grader_audit.grading.checks.wording import NEGATION, clause_of, has_unit, says, says_word
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import checking, restating

# The answer is among this many statements, of which the first has a head start.
MAX_STANCES, _FIRST_BONUS = 4, 0.3
# To be the answer again, a statement repeats this much of the question (more if it has an amount),
# this plainly.
_SOME_OVERLAP, _MOST_OVERLAP, _PLAIN_STRENGTH = 0.35, 0.75, 0.7
# Lengths in tokens: of a sentence that adds nothing to its "yes", and of the parts read for scope
# and for nouns.
_SHORT_SENTENCE, _SCOPE_REACH, _NOUN_REACH = 8, 40, 14
# What a statement keeps of its strength if it may be about something else.
_ELSEWHERE_SHARE = 0.4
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
        against += [p for p in opposed if stances[p].overlap == 1 or not _leads_up_to(first, p, words[first])]
    elif stances and not withholds(reading) and not any(map(offers_both, passages)):
        opening = list(stances)[:MAX_STANCES]
        passage = max(opening, key=lambda p: _weight(stances[p], is_first=p is opening[0]))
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
        standing = _standing([p for p in passages if p not in labels], reading)
        against += [*_unsaying(standing, expected, reading), *_past_the_limit(standing, expected, reading)]
    if is_right and against:
        findings.second_value(column.name, wanted, against[0])


def _leads_up_to(verdict: Token, statement: Passage, concluding: Passage) -> bool:
    """Whether a statement is part of the reasoning that ends in "so the answer is no"."""
    return statement.start < verdict.start and "conclusion" in concluding.cues


def _is_hedged(passage: Passage) -> bool:
    opening = clause_of(passage.tokens[0], passage.tokens)
    return "hedge" in passage.cues or any(
        t.kind == "word" and t.text in ("may", "might") and not t.period for t in opening
    )


def _weight(stance: Stance, *, is_first: bool) -> float:
    return (stance.strength + _FIRST_BONUS * is_first) * (_ELSEWHERE_SHARE if stance.is_elsewhere else 1)


def _bare_reply(passage: Passage) -> bool | None:
    """As in "Absolutely.", "Not at all." and "She has yet to sit it."."""
    tokens = list(takewhile(lambda token: token.kind != "mark", passage.tokens))
    words = " ".join(token.text for token in tokens).removeprefix("that's ")
    if words in restating.AGREEING | restating.NARROWLY:
        return True
    is_of_the_subject = says(tokens[:1], restating.THIRD_PERSONS) and not passage.cues & {"null", "hedge"}
    is_undone = says(tokens, checking.UNFINISHED_WORDS | {"yet to", "never"})
    return False if words in restating.DISAGREEING or (is_of_the_subject and is_undone) else None


def _standing(passages: list[Passage], reading: Reading) -> list[Passage]:
    latest = len(reading.corrections)
    return [passage for passage in passages[:_MAX_PASSAGES] if reading.revision(passage.start) == latest]


def _past_the_limit(passages: list[Passage], expected: bool, reading: Reading) -> Iterator[Token]:
    """The "missed" of "it came to 48, so it missed 50", where the answer is that it reached 50."""
    key, scope = reading.key, reading.scope
    for passage in passages if key.question_figures else ():
        tokens = passage.tokens[:_SCOPE_REACH]
        side = side_of_the_limit(tokens, key.question)
        if not side or side[0] == expected or passage.is_heading:
            continue
        own = clause_of(side[1], tokens)
        before = [token for token in tokens if token.start < own[0].start]
        if not says(own[:1], ("so", "which")) or cues_of(before + own) & (NEGATION | {"only"}):
            continue
        is_of_another = scope.novel(before) or says(own, restating.PART_WORDS | restating.ELSEWHEN_WORDS)
        flags = scope.statement_flags(passage, own, before) - {"benchmark", "qualified"}
        if figure_against_the_limit(before, key.question) is side[0] and not is_of_another and not flags:
            yield side[1]


def _unsaying(passages: list[Passage], expected: bool, reading: Reading) -> list[Token]:
    """The start of any clause that says the opposite of the question's own subject, in its own words."""
    predicate = Predicate(reading)
    return [
        clause[0]
        for passage in passages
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
    again = {p for p in {passage for _, passage in words[1:]} if _answers_again(p, column, reading)}
    return dict(words[:1] + [(token, passage) for token, passage in words[1:] if passage in again])


def _is_aside(passage: Passage, reading: Reading) -> bool:
    flags = reading.scope.statement_flags(passage, passage.tokens[:_SCOPE_REACH], [])
    return bool(flags & {"other_period", "condition", "aside"})


def _answers_again(passage: Passage, column: Column, reading: Reading) -> bool:
    is_bare = len(passage.tokens) < 3 and all(len(row) == 1 for row in passage.block.rows)
    is_labelled = bool(column.stems) and stems_of(passage.tokens[:-1]) == column.stems
    is_concluding = bool(passage.cues & {"conclusion", "hedge"})
    return is_bare or is_labelled or is_concluding or _is_a_fresh_verdict(passage, reading)


def _is_a_fresh_verdict(passage: Passage, reading: Reading) -> bool:
    """As in "No, as far as I can see": it opens a paragraph, and has nothing else to be about."""
    first, *rest = passage.tokens
    if passage.previous or passage.block.kind != "text" or first not in verdicts_in(passage):
        return False
    has_a_name = any(token.stems and is_proper(token, reading) for token in rest)
    has_a_subject = has_a_name or has_quantity(rest) or len(reading.scope.novel(rest)) > 1
    return not has_a_subject and not cues_of(rest) & NEGATION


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
