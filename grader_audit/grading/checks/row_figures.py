"""The figures that are one row's own, in the measure and the period that a question's limit is set on."""

from itertools import pairwise

from grader_audit.grading.checks.limits import Limit, figures_of
from grader_audit.grading.checks.named import is_capitalised, is_proper
from grader_audit.grading.checks.question import Question
from grader_audit.grading.checks.stances import is_history
from grader_audit.grading.checks.statements import (
    Statement,
    is_verb,
    other_name,
)
from grader_audit.grading.checks.wording import (
    EXTREMES,
    NEGATION,
    dimension_of,
    first_index,
    is_spelled,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import PREPOSITIONS

# How many times the limit a figure can be and still be of the same thing.
_FAR = 3
_MAX_CELLS = 120
_OTHER_FIGURES: frozenset[Cue] = frozenset(("total", "median", "share", "each", "rate", "rest", "versus"))


def row_figures(clauses: list[Statement], limit: Limit, question: Question) -> list[tuple[Claim, Statement]]:
    return [
        (claim, clause)
        for clause in clauses
        for claim in figures_of(clause, question.reading)
        if limit.is_comparable(quantity_of(claim), _FAR) and _is_a_rows_own(claim, clause, limit, question)
    ]


def row_cells(limit: Limit, question: Question) -> list[Claim]:
    reading = question.reading
    return [
        claim
        for claim in reading.claims[:_MAX_CELLS]
        if claim.in_grid and claim.token.kind == "quantity" and limit.is_comparable(quantity_of(claim), _FAR)
        if claim.names and not (claim.flags or claim.novel or claim.cues & _OTHER_FIGURES - reading.key.cues)
    ]


def _is_a_rows_own(claim: Claim, clause: Statement, limit: Limit, question: Question) -> bool:
    reading, quantity, label = question.reading, quantity_of(claim), _label(claim, clause)
    # One invoice of May is one of the quarter's, but a rate for May is not.
    is_an_item = clause.time == "part" and quantity.dimension == "money"
    is_an_item = is_an_item and any(t.kind == "code" for t in claim.passage.tokens[: claim.index])
    is_a_gap = claim.is_distance and not _is_as_asked(claim, question)
    if not (clause.is_fact or is_an_item) or quantity.in_words or claim.bound or is_a_gap:
        return False
    is_the_whole = word_before(claim) == "of" and not stems_of(claim.core_lead[-2:])
    if is_the_whole or claim.cues & _OTHER_FIGURES - reading.key.cues:
        return False
    lead = [token for token in label if token.start < claim.token.start]
    is_nearest = is_of_the_nearest(lead, limit) and not says(lead, ("two", "three"))
    if not is_nearest and (
        is_history(label, question) or not _is_of_a_named_row(claim, label, clause, question)
    ):
        return False
    is_denied = any(token.cues & NEGATION and token.text != "empty" for token in label)
    if (
        is_denied
        or cues_of(label) & _OTHER_FIGURES - reading.key.cues
        or "benchmark" in cues_of(claim.tail[:1])
    ):
        return False
    is_a_day = (
        quantity.dimension == "share" and not is_nearest and any(t.period and t.period.day for t in label)
    )
    return not (is_a_day or _is_of_a_part(label, question) or _measures_another_thing(claim, label, reading))


def _label(claim: Claim, clause: Statement) -> list[Token]:
    """The words of its clause, and those before it back to a "but" or to a figure like it."""
    dimension = quantity_of(claim).dimension
    words = [token for token in clause.before + clause.tokens if token.start < claim.token.start]
    starts = (
        index + 1
        for index, token in enumerate(words)
        if token.text in restating.FRESH_STARTS
        or (token.kind == "quantity" and dimension_of(token) == dimension and not is_spelled(token))
    )
    return words[max(starts, default=0) :] + [t for t in clause.tokens if t.start > claim.token.start]


def _is_of_a_named_row(claim: Claim, label: list[Token], clause: Statement, question: Question) -> bool:
    """As in "Acme came to $60K", unlike "Acme was billed $60K" where balances are asked for."""
    reading = question.reading
    name = other_name(label, clause.passage, reading)
    is_named = name or (clause.name in label and clause.passage.is_opening)
    is_named = is_named or claim.is_beside_name
    has_its_own_verb = (
        reading.scope.novel(list(filter(is_verb, label)))
        and not question.said(label)
        and "benchmark" not in cues_of(label)
    )
    return (
        bool(is_named)
        and not has_its_own_verb
        and not says(label, restating.AGGREGATE_WORDS - question.texts)
    )


def _is_of_a_part(label: list[Token], question: Question) -> bool:
    """As in "the worst week", unlike "over the month"."""
    return any(
        word.text in restating.PART_WORDS - question.texts
        and not (word.text in restating.WHOLE_PERIODS and before.text in ("the", "that"))
        for before, word in pairwise([*label[:1], *label])
    )


def _is_as_asked(claim: Claim, question: Question) -> bool:
    """As in "21% over", where the question is who was more than 20% over."""
    return bool(claim.tail) and claim.tail[0].text in question.texts and word_before(claim) != "by"


def is_of_the_nearest(label: list[Token], limit: Limit) -> bool:
    return ("high" if limit.is_over else "low") in cues_of(label) or says(label, restating.NEAREST_WORDS)


def _measures_another_thing(claim: Claim, label: list[Token], reading: Reading) -> bool:
    """As in "98% compliance", "a margin of 12%" and "the largest Enterprise deal"."""
    at = sum(token.start < claim.token.start for token in label)
    after = label[at : at + 1 + says(label[at : at + 1], ("of", "in", "on"))]
    # An opening phrase only sets the scene, and "the longest void" is the row, whatever it is called.
    start = first_index(label, lambda t: t.clause != label[0].clause) if says(label[:1], PREPOSITIONS) else 0
    extreme = first_index(label[:at], lambda token: token.cues & EXTREMES or token.text.endswith("est"))
    row = label[extreme : first_index(label[:at], is_verb, extreme)]
    if any(
        is_capitalised(token, reading) and is_proper(token, reading) and not token.names for token in row[1:2]
    ):
        return True
    subject = label[: first_index(label[:at], lambda token: not is_capitalised(token, reading))]
    is_a_name = other_name(subject, claim.passage, reading) or says(label[len(subject) :][:1], ("had", "has"))
    words = [t for t in nouns(label[start:at]) + after if t not in row and not (is_a_name and t in subject)]
    words = [
        t
        for t in words
        if t.text not in restating.RECORD_WORDS and not other_name([t], claim.passage, reading)
    ]
    return bool(reading.scope.novel(words))
