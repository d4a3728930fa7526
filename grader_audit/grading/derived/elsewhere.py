"""Signs that a figure is about something that the key does not hold, however near it comes to the rows."""

from grader_audit.grading.checks.amounts import is_wrong_currency
from grader_audit.grading.checks.wording import (
    dimension_of,
    has_name,
    has_outsider,
    is_vague,
    says,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import deriving

# The most tokens of an opening such as "By floor space,", and from a figure to the word for its measure.
_OPENING, _MEASURE_REACH = 7, 3


def is_elsewhere(claim: Claim, sentence: list[Token], facts: Facts) -> bool:
    clause = [t for t in sentence if t.clause == claim.token.clause and t.kind == "word"]
    return (
        has_outsider(sentence)
        or says(clause, deriving.NOT_THIS_TIME)
        or _is_in_another_span(claim, sentence, facts)
        or _is_on_another_basis(claim, sentence, facts)
        or _is_of_more_rows(claim, sentence, facts)
        or _has_another_object(claim, facts)
        or _carries_on(claim, sentence, facts)
        or _is_in_another_unit(claim, facts)
        or _is_of_another_whole(claim, sentence, facts)
    )


def _is_in_another_span(claim: Claim, sentence: list[Token], facts: Facts) -> bool:
    """ "At the half year" and "down from 40%"; where the rows run over time, "the 12 months to May"."""
    if facts.steps:
        before = sentence[: claim.index]
        is_moving = says(before, deriving.MOVING_WINDOWS)
        return is_moving or any(is_a_window(sentence, index) for index in range(len(before)))
    is_start = word_before(claim).endswith("from") and bool(cues_of(claim.lead[-3:]) & {"up", "down"})
    return (is_start and len(facts.measures) < 2) or "span" in cues_of(sentence) - facts.key.cues


def is_a_window(tokens: list[Token], index: int) -> bool:
    """Whether a number of periods marks out a stretch of time of its own."""
    token = tokens[index]
    is_length = token.quantity and token.quantity.dimension == "time"
    has_an_end = any(later.period for later in tokens[index + 2 : index + 2 + _MEASURE_REACH + 1])
    return bool(is_length) and text_at(tokens, index + 1) in deriving.AFTER_A_WINDOW and has_an_end


def _is_on_another_basis(claim: Claim, sentence: list[Token], facts: Facts) -> bool:
    """As in "By floor space, A is twice B" and "Before refunds the total was 900"."""
    texts = [token.text for token in sentence[: min(claim.index, _OPENING)]]
    if deriving.BEFORE_A_BASIS.isdisjoint((*texts[:1], " ".join(texts[:2]))):
        return False
    end = next((i for i, text in enumerate(texts) if i > 1 and text in deriving.AFTER_A_BASIS), len(texts))
    opening = sentence[1:end]
    if texts[0] in deriving.ALWAYS_A_BASIS:
        return not has_name(opening) and bool(stems_of(opening) - facts.key.topic - facts.own_words)
    return not has_name(opening) and bool(facts.other_words(opening) or texts[1:end] in (["it"], ["them"]))


def _is_of_more_rows(claim: Claim, sentence: list[Token], facts: Facts) -> bool:
    """As in "the top ten" beside a top three, and "the 12-month average" beside six months."""
    lead = sentence[max(0, claim.index - _OPENING) : claim.index]
    return any(
        token.quantity
        and token.quantity.size > len(facts.key.rows)
        and (
            (text_at(lead, index - 1) == "top" and facts.is_partial)
            or (facts.steps and _is_a_span_of(token, lead[index + 1 : index + 3]))
        )
        for index, token in enumerate(lead)
    )


def _is_a_span_of(token: Token, following: list[Token]) -> bool:
    return dimension_of(token) == "time" and says(following[:1], ("average", "mean"))


def _has_another_object(claim: Claim, facts: Facts) -> bool:
    """As in "5% above trend" and "beat the old record by 5"."""
    words = (token.text for token in (*claim.core_lead[-3:], *claim.tail[:_MEASURE_REACH]))
    return claim.is_distance and not facts.key.cues & {"benchmark"} and not deriving.NORMS.isdisjoint(words)


def _carries_on(claim: Claim, sentence: list[Token], facts: Facts) -> bool:
    """As in "All beat their targets. A was 28% ahead" and "Fees are left out. They total 900"."""
    previous = claim.passage.previous
    if not previous or not sentence or any(token.quantity for token in previous.tokens[:MAX_TOKENS]):
        return False
    cues = previous.cues - facts.key.cues
    if claim.is_distance:
        return "benchmark" in cues or (
            says(previous.tokens, deriving.AGAINST_LAST_YEAR) and "earlier" in cues
        )
    return (
        sentence[0].text in ("they", "it") and not has_name(previous.tokens) and bool(cues & {"apart", "not"})
    )


def _is_of_another_whole(claim: Claim, sentence: list[Token], facts: Facts) -> bool:
    """ "A quarter of one deal" and "35% of its revenue" are no shares of the rows."""
    if not claim.is_part_of:
        return False
    whole = text_at(sentence, claim.index + 2)
    if whole in ("them", "it") or claim.tail[0].text == "of them":
        # "A sold 400, 15% of them online".
        return not has_name(claim.tail) and bool(facts.other_words(claim.tail)) and len(facts.measures) < 2
    if whole == "its":
        return len(facts.groups) == len(facts.measures) == 1 and has_name(claim.lead)
    return is_vague(claim.token) and whole in ("a", "an", "one")


def _is_in_another_unit(claim: Claim, facts: Facts) -> bool:
    """ "Twice as long" and "40% of the money" need a column of times or of money."""
    if any(is_wrong_currency(claim, column, facts.reading) for column in facts.key.columns):
        return True
    words = (t for t in claim.tail[:_MEASURE_REACH] if not (t.stems and facts.key.topic.issuperset(t.stems)))
    said = {deriving.MEASURE_OF_WORD.get(token.text.partition(" ")[0]) for token in words}
    # A plain number may be a length of stay or a price.
    is_known = all(series.dimension or series.is_additive for series in facts.measures)
    return is_known and not said <= {None, *(series.dimension for series in facts.measures)}
