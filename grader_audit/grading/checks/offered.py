"""Whether a claim is worded as the answer to a question that asks for one value."""

from grader_audit.cases import Unit
from grader_audit.grading.checks.relevance import counted_noun, doubts, noun_agreement, weight
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import (
    EXTREMES,
    clause_of,
    ends_clause,
    is_unitless,
    is_vague,
    says,
    says_word,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.tokens import stems_of
from grader_audit.grading.vocabulary import checking, single
from grader_audit.grading.vocabulary.measures import MEASURES

# An answer leads with its result, or works up to it and says so.
FIRST_BONUS = 2.0
CONCLUSION_BONUS = 1.5
# Doubts that often hang over the answer itself: "Excluding tests, it was 5".
WEAK_DOUBTS: frozenset[Flag] = frozenset(("bracket", "condition", "apart", "qualified"))
_SPILLING: frozenset[Flag] = frozenset(("other_period", "near_period", "part_period", "earlier", "change"))
_LONGEST_BARE_ANSWER = 3


def is_offered(claim: Claim, column: Column, key: Key) -> bool:
    """Whether nothing in its wording speaks against its being the answer."""
    noun = noun_agreement(claim, column, key)
    if doubts(claim, column) - WEAK_DOUBTS or noun < 0 or counts_the_others(claim, key):
        return False
    is_pronoun = claim.token.text == "one" and noun < 1
    if column.numeric and (is_vague(claim.token) or is_pronoun):
        return False
    # "7 free days".
    has_unit = noun > 0 and any(
        MEASURES.get(t.text) == column.measure for t in counted_noun(claim) if column.measure
    )
    return fits_plainly(claim, column, key) or ends_clause(claim) or claim.in_grid or has_unit


def is_offered_in_its_clause(claim: Claim, column: Column, reading: Reading) -> bool:
    """Whether it is offered but for doubts that spill over from the clauses before its own."""
    if is_offered(claim, column, reading.key):
        return True
    clause, scope = clause_of(claim.token, claim.lead) + claim.tail, reading.scope
    if doubts(claim, column) - WEAK_DOUBTS - _SPILLING or claim.token.text == "one" or claim.is_distance:
        return False
    is_elsewhen = column.numeric and scope.period_flags(clause)
    is_another = noun_agreement(claim, column, reading.key) < 0 or counts_the_others(claim, reading.key)
    return not (is_elsewhen or is_another or scope.unasked(clause) - WEAK_DOUBTS)


def counts_the_others(claim: Claim, key: Key) -> bool:
    """As in "5 do not", where the question asks how many do."""
    if (
        not key.counted
        or key.cues & {"not", "none", "shortfall", "condition"}
        or not is_unitless(claim.token)
    ):
        return False
    verb = claim.tail[: len(counted_noun(claim)) + 2]
    negations = [index for index, t in enumerate(verb) if "not" in t.cues or t.text in single.LACKING]
    # "5 did not pay" may be how the answer says "unpaid".
    said = stems_of(claim.tail[negations[0] + 1 :]) if negations else set()
    return (
        bool(negations)
        and said <= key.topic
        and not any(t.text.startswith(single.NEGATING) for t in key.question)
    )


def is_plain(claim: Claim, column: Column, key: Key, like: Claim | None = None) -> bool:
    """Whether it is said with nothing but the question's words, or those of the claim it is `like`."""
    novel = claim.novel - like.stems if like else claim.novel
    is_other_extreme = claim.cues & EXTREMES and not claim.cues & key.cues & EXTREMES
    if doubts(claim, column) or novel or is_other_extreme or claim.cues & {"rest", "each", "next"}:
        return False
    return is_offered(claim, column, key)


def concludes(claim: Claim) -> bool:
    is_worked_out = says(claim.lead[-4:], ("works", "worked")) and says_word(claim.lead[-3:], "out")
    return "conclusion" in claim.cues or is_worked_out or says(claim.lead[-1:], single.LEAVING | {"=", "≈"})


def is_bare_verdict(claim: Claim, column: Column, reading: Reading) -> bool:
    """As in "The answer is 18": a sentence with one figure and nothing to say that it is another."""
    passage = claim.passage
    if claim.in_grid:
        return len(passage.block.rows) <= 2 and len(passage.block.rows[-1]) == 1 and not claim.novel
    if claim.novel or doubts(claim, column) or stems_of(claim.tail):
        return False
    sums_up = any(" " in token.text and "conclusion" in token.cues for token in claim.lead)
    opens = passage.is_opening or sums_up or says(claim.lead, checking.ANSWER_WORDS)
    is_alone = len(reading.in_passage(passage)) == 1
    if is_alone and _has_no_source(claim, reading):
        return True
    return opens and (is_alone or says_word(claim.lead, "exact"))


def _has_no_source(claim: Claim, reading: Reading) -> bool:
    """Whether one other figure is all that "That comes to 18" could be worked out from."""
    pair, block = reading.claims[:2], claim.passage.block
    if claim not in pair or (len(reading.claims) > 2 and (block.kind == "item" or claim is pair[0])):
        return False
    if claim is pair[0] and claim.token.period and not claim.passage.is_opening:
        return False
    titles = (p for p in claim.passage.above if p.block.group == block.group or p.block.kind == "heading")
    other = pair[claim is pair[0]]
    cues = claim.cues - reading.key.cues - {"pronoun", "about"} - other.cues
    return not cues and not reading.scope.novel([token for title in titles for token in title.tokens])


def is_the_headline(claim: Claim) -> bool:
    """As in "143 adoptions.", with which an answer opens."""
    return (
        claim.passage.is_opening
        and not (claim.lead or claim.in_grid)
        and len(claim.passage.tokens) <= _LONGEST_BARE_ANSWER
    )


def _stands_alone(claim: Claim) -> bool:
    passage = claim.passage
    is_short_paragraph = passage.previous is None and len(passage.tokens) <= _LONGEST_BARE_ANSWER
    return is_short_paragraph and not claim.stems and not claim.in_grid


def weights_of(claims: list[Claim], column: Column, reading: Reading) -> dict[Claim, float]:
    weights = {claim: weight(claim, column, reading) for claim in claims}
    first = next((claim for claim in claims if is_offered(claim, column, reading.key)), None)
    if first and column.unit is Unit.TEXT and sum(claim.passage is first.passage for claim in claims) == 1:
        # A name stands alone in the opening sentence only when it is the answer.
        weights[first] += FIRST_BONUS
    for claim in claims:
        weights[claim] += FIRST_BONUS * (claim is first) + CONCLUSION_BONUS * (
            concludes(claim) or _stands_alone(claim)
        )
    return weights


def heaviest(some: list[Claim], claims: list[Claim], column: Column, reading: Reading) -> Claim:
    """Which of some of the claims is most plainly the answer."""
    return some[0] if len(some) == 1 else max(some, key=weights_of(claims, column, reading).__getitem__)
