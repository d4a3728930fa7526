"""Checking a yes-or-no answer, given as the word, as a statement or as figures."""

from collections.abc import Iterator
from itertools import chain, pairwise, takewhile

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.limits import verdicts_of_figures
from grader_audit.grading.checks.named import is_proper
from grader_audit.grading.checks.patterns import withholds
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.sides_taken import side_word
from grader_audit.grading.checks.stances import (
    DECIDES,
    LEANS,
    REPEATS,
    Stance,
    is_a_reply,
    stance_of,
)
from grader_audit.grading.checks.statements import Statement, is_method, is_verb, statements, subject_words
from grader_audit.grading.checks.verdicts import offers_both, verdicts_in
from grader_audit.grading.checks.wording import NEGATION, clause_of, is_zero, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import checking, restating

# How many tokens of a sentence are read for its scope.
_SCOPE_REACH = 40
# Under this many columns, a table of several rows may be labels and their values.
_NARROW_TABLE = 4


def check_yes_no(reading: Reading, findings: Findings, column: Column, expected: bool) -> None:
    wanted = "yes" if expected else "no"
    passages = [passage for passage in reading.document.passages if not passage.is_offer]
    words = _verdict_words(passages, column, reading)
    question, clauses = Question(reading), statements(reading)
    stances = list(_stances(clauses, question))
    figures = verdicts_of_figures(clauses, question)
    said: Token | Passage | None
    if words:
        said = next(iter(words))
        is_right = ("yes" in said.cues) == expected
        # What leads up to "so no" is the reason for it.
        start = said.start if "conclusion" in words[said].cues else 0
    else:
        said, affirms = _without_the_word(stances, figures, clauses, question)
        is_unsaid = withholds(reading) or any(map(offers_both, passages)) or (said and _is_hedged(said))
        is_right, start = affirms is expected and not is_unsaid, 0
    findings.add("value", is_right, column.name, wanted, said)
    against: list[Token | Passage] = [token for token in words if ("yes" in token.cues) != expected]
    against += [p for p in passages if "hedge" in p.cues and offers_both(p)]
    against += [
        clause.passage
        for clause, stance in stances
        if stance == (not expected, REPEATS) and clause.passage.end > start
        if not _is_a_label(clause, words)
    ]
    if figures and all(affirms != expected for _, affirms in figures):
        against.append(figures[0][0].passage)
    if is_right and against:
        findings.second_value(column.name, wanted, against[0])


def _is_a_label(clause: Statement, words: dict[Token, Passage]) -> bool:
    """As in "Lease renewed: no"."""
    tokens = clause.passage.tokens
    return clause.passage.is_heading or any(t in words and t.start > clause.tokens[0].start for t in tokens)


def _stances(clauses: list[Statement], question: Question) -> Iterator[tuple[Statement, Stance]]:
    """What is said of the question's subject and time."""
    others_fail = False
    for clause in clauses:
        if not (stance := stance_of(clause, question)):
            continue
        tokens, is_reply = clause.tokens, is_a_reply(clause.tokens, question)
        if clause.owner != "asked" and not is_reply and question.side and side_word(tokens, question.tokens):
            others_fail = not stance.affirms
        # Where the question is whether there are any, one in May is one in the quarter.
        is_an_instance = stance.affirms and "any" in question.texts
        if is_an_instance and says(tokens, restating.OTHERS):
            yield clause, Stance(False, LEANS)
        if clause.owner == "other" or not (clause.is_fact or (is_an_instance and clause.time == "part")):
            continue
        if is_reply and others_fail and question.is_named_in(tokens):
            # "Bolt lost money. Acme did not."
            yield clause, Stance(not stance.affirms, DECIDES)
        elif clause.owner == "asked" or question.is_named_in(tokens):
            yield clause, stance
        elif not (clause.name and question.subject and (is_reply or stance.sureness == REPEATS)):
            subject = subject_words(tokens)
            is_near = clause.name or (question.said(subject) and not question.reading.scope.novel(subject))
            yield clause, Stance(stance.affirms, min(stance.sureness, DECIDES if is_near else LEANS))


def _without_the_word(
    stances: list[tuple[Statement, Stance]],
    figures: list[tuple[Statement, bool]],
    clauses: list[Statement],
    question: Question,
) -> tuple[Passage | None, bool | None]:
    """The surest statement, and of those the first."""
    found = [(c, s) for c, s in stances if not (_is_a_title(c) and s.affirms) and not _is_method(c)]
    # In "There were three, but Acme had none", it is the clause with the subject that answers.
    named = {c.passage for c, s in found if question.is_named_in(c.tokens)}
    found = [(c, s) for c, s in found if c.passage not in named or question.is_named_in(c.before + c.tokens)]
    found += [(clause, Stance(affirms, DECIDES)) for clause, affirms in figures[:1]]
    if clauses and (reply := _bare_reply(clauses[0], question)) is not None:
        found.insert(0, (clauses[0], Stance(reply, DECIDES)))
    if first := next((c for c in clauses if _is_on_the_subject(c, question)), None):
        # To speak of the subject and deny nothing is to agree, whatever a later remark leans to.
        found = [(c, s) for c, s in found if s.sureness > LEANS or c.passage.start <= first.passage.start]
        found += [(first, Stance(True, 0))]
    found = [(c, s) for c, s in found if s.sureness > LEANS or _may_lean(c, s, question)]
    if not found:
        return None, None
    clause, stance = max(found, key=lambda x: (x[1].sureness, x[0].owner == "asked", -x[0].tokens[0].start))
    return clause.passage, stance.affirms


def _may_lean(clause: Statement, stance: Stance, question: Question) -> bool:
    """Whether it is near enough to the question for its mere leaning to answer."""
    is_of_the_writer = says(clause.passage.tokens[:1], ("i",)) and not question.said(clause.tokens)
    if is_of_the_writer and not says(clause.tokens, restating.FINDING_WORDS):
        return False
    if _only_reassures(clause.tokens):
        return False
    is_a_first_no = clause.passage.is_opening and not stance.affirms
    return clause.owner == "asked" or bool(question.said(clause.tokens)) or is_a_first_no


def _only_reassures(tokens: list[Token]) -> bool:
    """As in "no need to upgrade" and "you don't have to book"."""
    is_optional = "you don't have to" in " ".join(token.text for token in tokens[:5])
    pairs = pairwise(tokens)
    return is_optional or any(a.cues & NEGATION and b.text in restating.REASSURING_WORDS for a, b in pairs)


def _is_a_title(clause: Statement) -> bool:
    """As in "over_budget:", with its value cut off."""
    last = [token for token in clause.passage.tokens[-2:] if token.text != '"'][-1:]
    return clause.passage.is_heading or says(last, (":",))


def _is_method(clause: Statement) -> bool:
    """Whether it tells what was done, and not yet what was found."""
    is_denial = cues_of(clause.tokens) & NEGATION and not says(clause.tokens, ("or",))
    is_finding = is_denial or says(clause.before, (":",)) or says(clause.tokens[:2], restating.THIRD_PERSONS)
    return is_method(clause) and not is_finding and not _goes_on_to_the_result(clause.tokens)


def _goes_on_to_the_result(tokens: list[Token]) -> bool:
    """As in "and the flag is on" and "which shows", unlike "and compared them" and "and the targets"."""
    if says(tokens[:1], ("and",)):
        subject = subject_words(tokens)
        has_a_verb = any(is_verb(t) or t.text in restating.LINKING_VERBS for t in tokens[2:])
        return bool(subject) and has_a_verb and not says(subject, ("i", "then"))
    return says(tokens[:1], ("which",)) and says(tokens[1:2], restating.LINKING_VERBS)


def _is_on_the_subject(clause: Statement, question: Question) -> bool:
    tokens = clause.tokens
    if not clause.is_fact or clause.owner == "other" or clause.passage.is_heading or _is_method(clause):
        return False
    if question.compares:
        return False
    is_pronoun = clause.passage.is_opening and says(tokens[:1], restating.THIRD_PERSONS) and stems_of(tokens)
    is_named = question.subject & stems_of(tokens) or question.said(tokens) or is_pronoun
    is_told = bool(stems_of(tokens) - question.reading.key.topic) or any(map(is_verb, tokens))
    return (
        bool(is_named)
        and is_told
        and not clause.passage.cues & {"null", "hedge"}
        and not (clause.name and question.subject.isdisjoint(stems_of(tokens)))
    )


def _is_hedged(passage: Passage) -> bool:
    opening = clause_of(passage.tokens[0], passage.tokens)
    last = [token for token in passage.tokens[-2:] if token.kind != "mark"][-1:]
    is_unknown = says(last, checking.UNKNOWN_WORDS) or any(
        "null" in t.cues and t.text != "pending" for t in last
    )
    return (
        is_unknown
        or "hedge" in passage.cues
        or any(t.kind == "word" and t.text in ("may", "might") and not t.period for t in opening)
    )


def _bare_reply(first: Statement, question: Question) -> bool | None:
    """As in "Absolutely." and "Not at all.", and "Three." where the question is whether there are any."""
    tokens = list(takewhile(lambda token: token.kind != "mark", first.passage.tokens))
    words = " ".join(token.text for token in tokens).removeprefix("that's ").removeprefix("i'm ")
    if words in restating.AGREEING | restating.NARROWLY:
        return True
    if words in restating.DISAGREEING:
        return False
    counts = [t for t in tokens[:3] if t.kind == "quantity"]
    if (
        counts
        and question.texts & restating.ANY_WORDS
        and not question.limits
        and len(tokens) <= 3
        and not says(first.passage.tokens, ("but",))
    ):
        return not is_zero(counts[0])
    return None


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
