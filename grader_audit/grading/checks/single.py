"""Checking an answer whose key is one row: find the figure it offers for each column, and no other."""

from decimal import Decimal
from itertools import pairwise

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.absence import denial
from grader_audit.grading.checks.amounts import is_wrong_currency
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.hedges import MAX_RIVALS, one_of_several
from grader_audit.grading.checks.labelling import complete_labels, plain_words_as_qualifiers
from grader_audit.grading.checks.named import REACH, name_flags
from grader_audit.grading.checks.offered import is_offered
from grader_audit.grading.checks.other_side import is_of_the_opposite
from grader_audit.grading.checks.patterns import refuses
from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.roll_call import names_called
from grader_audit.grading.checks.second_answers import SecondAnswers
from grader_audit.grading.checks.values import Agreement, agreement, fits_plainly, shown
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    dimension_of,
    is_a_known_group,
    is_question,
    is_unitless,
    precedes,
    quantity_of,
    says,
    says_word,
    word_before,
)
from grader_audit.grading.checks.yes_no import check_yes_no
from grader_audit.grading.checks.zeros import without_the_figure
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import cues_of, has_quantity, stems_of, text_at
from grader_audit.grading.vocabulary import single

_OF_TIME: frozenset[Flag] = frozenset(("other_period", "near_period", "part_period"))
# Words foreign to the question.
_WORDS_IN_A_REMARK = 3


def check_single_row(reading: Reading, findings: Findings) -> None:
    row = reading.key.case.expected[0]
    complete_labels(reading)
    verdicts = {
        claim: {
            column: agreement(claim, column, row[column.name], reading) for column in owners(claim, reading)
        }
        for claim in reading.claims
        if not (claim.is_denied or _glosses_a_denied_name(claim, reading) or _is_addressed(claim))
    }
    for column in reading.key.columns:
        expected = row[column.name]
        if column.unit is Unit.BOOLEAN and expected is not None:
            check_yes_no(reading, findings, column, bool(expected))
            continue
        # A figure that is right for another column is no rival in this one.
        own = {
            c: v[column]
            for c, v in verdicts.items()
            if column in v and (v[column] == "match" or "match" not in v.values())
        }
        _check_value(reading, findings, column, expected, own)


def _is_addressed(claim: Claim) -> bool:
    """The Ann of "Hi Ann,"."""
    return bool(claim.token.names) and claim.index == 1 and says(claim.lead, single.GREETINGS)


def _glosses_a_denied_name(claim: Claim, reading: Reading) -> bool:
    """The Mars of "it isn't B (Mars)"."""
    if not claim.token.names or claim.index < 2 or claim.passage.tokens[claim.index - 1].text != "(":
        return False
    glossed = claim.passage.tokens[claim.index - 2]
    return glossed.names == claim.token.names and any(
        other.token is glossed and other.is_denied for other in reading.beside(claim)
    )


def _check_value(
    reading: Reading, findings: Findings, column: Column, expected: Value, verdicts: dict[Claim, Agreement]
) -> None:
    wanted = shown(expected, column, reading.key)
    claims = _standing(list(verdicts), column, reading)
    supporters = [c for c in claims if verdicts[c] == "match" and _can_support(c, column, reading)]
    rivals = [c for c in claims if verdicts[c] == "differs"]
    if supporters and rivals:
        rivals = [rival for rival in rivals if not _is_converted(rival, supporters[0], column, reading)]
        rivals = [rival for rival in rivals if not _is_its_setting(rival, column)]
        for rival in rivals:
            rival.novel |= plain_words_as_qualifiers(rival, reading.key)
    supporters = [
        c for c in supporters if not (c.in_grid and _is_under_another_heading(c, rivals, reading.key))
    ]
    if not supporters or (expected == 0 and _says_none_first(supporters, reading)):
        is_right, at = without_the_figure(claims, rivals, column, expected, reading)
        findings.add("value", is_right, column.name, wanted, at)
        return
    if column.has_siblings and column.additive:
        rivals = [claim for claim in rivals if not _is_made_from_the_row(claim, column, reading)]
    if rivals and column.unit.is_period:
        rivals = [claim for claim in rivals if fits_plainly(claim, column, reading.key)]
    contest = SecondAnswers(reading, column, expected, claims, supporters, rivals)
    if winner := contest.other_winner():
        findings.add("value", False, column.name, wanted, winner)
        return
    findings.add("value", True, column.name, wanted, contest.best.token)
    if other := contest.second_answer():
        findings.second_value(column.name, wanted, other.token)
    elif choice := one_of_several(contest.first):
        findings.add("commitment", False, column.name, wanted, choice, "several candidates")
    called = names_called(contest.first, reading) if column.unit is Unit.COUNT else None
    if called and isinstance(expected, Decimal) and called > expected > 1:
        findings.add("commitment", False, column.name, wanted, contest.first.passage, f"{called} names")
    for claim in supporters:
        findings.agree(claim.token)


def _is_under_another_heading(cell: Claim, rivals: list[Claim], key: Key) -> bool:
    """Whether its heading is foreign, while another cell of its table is headed with the whole question."""
    asked = stems_of(key.request) - PLAIN_STEMS
    beside = (rival for rival in rivals[:MAX_RIVALS] if rival.passage.block is cell.passage.block)
    return bool(cell.novel and asked - cell.stems) and any(asked <= r.stems and not r.novel for r in beside)


def _is_converted(rival: Claim, value: Claim, column: Column, reading: Reading) -> bool:
    """The value again in another currency is context, as no rate is known."""
    is_later = precedes(value, rival) and is_wrong_currency(rival, column, reading)
    return is_later and quantity_of(rival).size != quantity_of(value).size


def _is_its_setting(rival: Claim, column: Column) -> bool:
    """The counts of "31 of 59" beside a rate, and the stretch of "over the nine months"."""
    is_a_rate = column.measure is not None and column.measure.dimension == "share"
    if is_a_rate and is_unitless(rival.token):
        whole = rival.passage.tokens[rival.index + 2 : rival.index + 4]
        return "base" in rival.flags or (rival.is_part_of and has_quantity(whole))
    return is_a_known_group(rival) and dimension_of(rival.token) == "time"


def _says_none_first(zeros: list[Claim], reading: Reading) -> bool:
    """Whether words give the answer, and a later "zero" only comments on it."""
    said = denial(reading)
    return said is not None and said.end <= zeros[0].passage.start and all(zero.flags for zero in zeros)


def _is_made_from_the_row(claim: Claim, column: Column, reading: Reading) -> bool:
    """Whether it is the sum of the column's value and another of the row's, or the gap between them."""
    row = reading.key.case.expected[0]
    own = row[column.name]
    is_named = column.distinct & stems_of(claim.tail[:2])
    if is_named and not claim.is_distance and "total" not in claim.cues:
        return False
    others = (row[c.name] for c in reading.key.columns if c is not column and c.unit is column.unit)
    return isinstance(own, Decimal) and any(
        agreement(claim, column, abs(own - other) if claim.is_distance else own + other, reading) == "match"
        for other in others
        if isinstance(other, Decimal)
    )


def _standing(claims: list[Claim], column: Column, reading: Reading) -> list[Claim]:
    """The claims that no correction replaces, with also-rans flagged where the question asks for a winner."""
    key = reading.key
    if column.unit is Unit.TEXT or (len(key.columns) == 1 and key.cues & EXTREMES and column.unit.is_period):
        for claim in claims:
            flags = name_flags(claim.token, claim.passage, reading)
            claim.flags |= flags - {"also_ran"} if _is_called_first(claim, reading) else flags
    for claim in claims:
        claim.flags -= _misread_flags(claim)
    for passage in dict.fromkeys(
        c.passage for c in claims if column.numeric and "respectively" in c.passage.cues
    ):
        _date_in_turn([c for c in reading.in_passage(passage) if c.token.kind == "quantity"], reading)
    # A figure in a later remark about something else corrects nothing.
    revised = (c for c in claims if c.revision and (len(c.novel) < _WORDS_IN_A_REMARK or c.stems & key.topic))
    revisions = [claim.revision for claim in revised if is_offered(claim, column, key)]
    latest = max(revisions) if revisions else 0
    return [claim for claim in claims if claim.revision >= latest]


def _date_in_turn(figures: list[Claim], reading: Reading) -> None:
    """In "May and June were 5 and 6 respectively", each figure is of its own period."""
    periods = [t for t in figures[0].passage.tokens[:REACH] if t.kind == "period"] if figures else []
    if len(periods) == len(figures) > 1:
        for period, claim in zip(periods, figures, strict=True):
            claim.flags = claim.flags - _OF_TIME | (reading.scope.period_flags([period]) or set())


def _misread_flags(claim: Claim) -> set[Flag]:
    """Flags that the words around a claim raise, though they leave it the answer."""
    tokens = claim.passage.tokens
    if not claim.flags:
        return set()
    # "$5M - July's was $4M".
    if (
        claim.index == 0
        and claim.passage.is_opening
        and text_at(tokens, 1) == "-"
        and any(t.is_possessive for t in claim.tail[:2])
    ):
        return set(_OF_TIME)
    # "Nobody sold more than Acme".
    clause = clause_of(claim.token, claim.lead) if claim.lead and claim.token.kind != "quantity" else []
    is_unbeaten = "none" in cues_of(tokens[:1] + clause) and cues_of(clause[-1:]) & {
        "versus",
        "more",
        "less",
        "better",
    }
    return {"versus"} if is_unbeaten else set()


def _is_called_first(claim: Claim, reading: Reading) -> bool:
    """As in "highest in Q2, with Q3 second", where the place that follows is another's."""
    lead = clause_of(claim.token, claim.lead)
    is_placed = any(token.rank or "next" in token.cues for token in lead + claim.tail)
    return bool(cues_of(lead) & reading.key.cues & EXTREMES) and not is_placed


def _is_arrived_at(claim: Claim) -> bool:
    """The 12 of "up 2 since May, to 12", which is not May's."""
    return word_before(claim) == "to" and says_word(claim.passage.tokens[: min(claim.index, REACH)], "since")


def _can_support(claim: Claim, column: Column, reading: Reading) -> bool:
    flags, quantity = claim.flags, claim.token.quantity
    if is_question(claim.passage) or "also_ran" in flags or ("versus" in flags and column.unit is Unit.TEXT):
        return False
    # "We would have sold 48".
    if "condition" in flags and ("would", "have") in pairwise(
        t.text for t in clause_of(claim.token, claim.lead)
    ):
        return False
    if quantity and not quantity.size and refuses(reading.document):
        return False
    if not column.numeric:
        return True
    if is_of_the_opposite(claim, reading.key):
        return False
    is_a_year = "descriptor" in flags and "year" in flags
    may_be_elsewhen = "near_period" in flags and not column.signed and not _is_arrived_at(claim)
    if is_a_year or not may_be_elsewhen:
        return not is_a_year
    # A date in its own clause settles when it is.
    own = clause_of(claim.token, claim.lead + claim.tail)
    if any(token.period for token in own):
        return not reading.scope.period_flags(own)
    return not reading.is_elsewhen(claim.passage)
