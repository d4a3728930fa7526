"""The two levels that a gap, a change or a multiple lies between."""

from itertools import permutations

from grader_audit.grading.beside.amount import Amount, change, gap, quotient
from grader_audit.grading.beside.drawn.clause import Clause
from grader_audit.grading.beside.number import Number, names_a_limit
from grader_audit.grading.beside.stretches import between, lead_in
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    DIRECTIONS,
    has_name,
    is_bracketed,
    quantity_of,
    says,
    word_before,
)
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single

# How near two levels must be to be of the same thing, and the least that is put as "twice" or the like.
_NEAR_LEVEL, _LEAST_MULTIPLE = 0.3, 1.25
# The most tokens from a gap to the level that it is measured from.
_LONGEST_LINK = 10
_STARTS = frozenset(("earlier", "benchmark", "versus", "other_period", "part_period"))
# A subject, and what it is measured from.
Pair = tuple[Number, Number]


def move_of(clause: Clause) -> Clause | None:
    """The clause itself where its figure is a gap, and that of the 8 for the 12% of "up 8, or 12%"."""
    number, claim, numbers = clause.number, clause.claim, clause.page.numbers
    is_share = number.amount.dimension == "share"
    if is_share and (index := numbers.index(number)) and _restates(number, numbers[index - 1]):
        return Clause(numbers[index - 1], clause.page)
    # "(40%) beat the plan" and "a margin of 40%" are shares, and "the lower rate: 5" is a level.
    is_bare = is_bracketed(claim.token) and not quantity_of(claim).sign
    is_a_part = is_share and (is_bare or says(claim.lead, ("margin",)))
    is_labelled = word_before(claim) == ":" and "gap" not in claim.cues
    return clause if number.is_distance and not (is_a_part or is_labelled) else None


def _restates(share: Number, size: Number) -> bool:
    claim = share.claim
    if not size.is_distance or size.passage is not share.passage or claim.is_part_of:
        return False
    link = lead_in(size, claim.token, share.passage)
    is_again = (is_bracketed(claim.token) or says(link, ("or",))) and not says(link, single.PARTING)
    return is_again and _is_bare(link) and (share.is_distance or not stems_of(claim.tail))


def _is_bare(words: list[Token]) -> bool:
    return not stems_of(token for token in words if not token.cues)


def sizes(number: Number, pair: Pair) -> list[Amount]:
    """What a figure may be, as the distance between two levels."""
    a, b, dimension = pair[0].amount, pair[1].amount, number.amount.dimension
    is_relative = dimension == "share" and quantity_of(number.claim).dimension != "points"
    return [gap(a, b)] * (dimension == a.dimension) + [change(a, b)] * is_relative


def multiples(clause: Clause) -> list[Amount]:
    """As in "twice May's 50" and "so it is twice as many"."""
    pairs = compared(clause) if says(clause.rest[:1], ("as",)) else pinned(clause) or []
    found = (quotient(a.amount, b.amount) for a, b in pairs)
    return [m for m in found if m.size >= _LEAST_MULTIPLE or not quantity_of(clause.claim).vague]


def compared(clause: Clause) -> list[Pair]:
    """The pairs that the sentence pins down, or else those at hand that it may point back to."""
    if (pairs := pinned(clause)) is not None:
        return pairs
    rest = clause.rest
    is_pointing = names_a_limit(rest) or says(rest, beside.THAT_LEVEL) or any(t.period for t in rest)
    is_comparative = bool(cues_of(rest[:2]) & COMPARATIVES)
    is_a_gap = "gap" in clause.claim.cues or (
        is_comparative and bool(clause.before) and not says(clause.subject[:1], single.PARTING)
    )
    # "Than we assumed" compares with something that is not given.
    is_known = is_pointing or has_name(rest) or "earlier" in cues_of(rest)
    if not is_known and any(t.text.endswith("than") for t in rest):
        return []
    if not (clause.is_drawn or is_pointing or is_a_gap) or clause.names_more(clause.subject + rest):
        return []
    pairs = [(a, b) for a, b in permutations(clause.at_hand, 2) if are_alike(a, b)]
    # A rise is from the subject's own past or its plan, not from any other level.
    is_a_move = not is_pointing and any(
        t.cues & DIRECTIONS and not t.cues & COMPARATIVES for t in clause.subject + rest[:1]
    )
    starts = {n for n in clause.at_hand if _is_a_start(n) and n not in clause.page.headline[:1]}
    return [pair for pair in pairs if not (is_a_move and starts.isdisjoint(pair))]


def _is_a_start(level: Number) -> bool:
    return bool(level.claim.flags & _STARTS) or any(
        t.period or t.text in beside.BACK_THEN for t in level.claim.lead + level.claim.tail
    )


def pinned(clause: Clause) -> list[Pair] | None:
    """As in "5 more than May's 20" and "up 5, from 20 to 25". None where the sentence gives no such level."""
    size, later = clause.number, clause.after
    link = between(size, later[0]) if later else []
    if _is_bare(link) and (pairs := from_and_to(later[:2])):
        return pairs
    if not later or not (later[0].claim.token in clause.rest or _is_glossed(link, later[0])):
        pairs = from_and_to(clause.before[-2:])
        return (
            pairs
            if pairs and clause.is_drawn and not clause.names_more(clause.subject + clause.rest)
            else None
        )
    is_linked = any(t.text in single.FROM_A_LEVEL or t.text.endswith(beside.ENDS_OF_LINKS) for t in link)
    is_another = says(link[-1:], ("to", "by")) or says(link, single.ADJUSTED)
    if is_another or not (is_linked or size.amount.dimension == "multiple"):
        return []
    if clause.names_more(clause.subject, any_noun=clause.is_concluded):
        return []
    return [(n, later[0]) for n in clause.at_hand if are_alike(n, later[0])]


def _is_glossed(link: list[Token], level: Number) -> bool:
    """As in "5 more than the runner-up, Acme (20)"."""
    return (
        is_bracketed(level.claim.token) and 0 < len(link) <= _LONGEST_LINK and not says(link, single.PARTING)
    )


def from_and_to(ends: list[Number]) -> list[Pair]:
    """The end and the start of "from 20 to 25" or "to 25 from 20"."""
    return [
        (new, old)
        for old, new in permutations(ends, 2)
        if word_before(old.claim).endswith("from") and word_before(new.claim) == "to" and are_alike(old, new)
    ]


def are_alike(a: Number, b: Number) -> bool:
    if a.amount.dimension != b.amount.dimension or a.amount.nearness(b.amount) <= _NEAR_LEVEL:
        return False
    counted = [stems_of(t for t in counted_noun(n.claim) if t.text.endswith("s")) for n in (a, b)]
    return bool(a.amount.dimension or not all(counted) or counted[0] & counted[1])
