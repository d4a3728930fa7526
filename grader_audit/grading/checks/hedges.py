"""Finding a second candidate that an answer offers beside the right one."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, pairwise, product, takewhile

from grader_audit.grading.checks.relevance import doubts
from grader_audit.grading.checks.wording import first_index, index_at, precedes, says, says_word, word_before
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.grammar import SIGN_WORDS

MAX_SUPPORTERS, MAX_RIVALS, MAX_TOKENS = 10, 200, 200
# How far apart two candidates can stand: in words when joined by "or" or by a hedge, else in characters.
_WORDS_TO_OR, _WORDS_TO_HEDGE, _CHARACTERS_TO_HEDGE = 8, 20, 200
# A candidate is within this factor of the other, and has at most this many words foreign to the question.
_ALIKE_FACTOR, _MAX_NOVEL = 4, 2
# With one of these a figure is something other than a candidate.
_EXPLAINED: frozenset[Flag] = frozenset((
    "statistic", "other_period", "part_period", "earlier", "benchmark", "versus", "descriptor", "bound",
    "year", "operand", "base",
))  # fmt: skip
_NOT_A_GUESS: frozenset[Flag] = frozenset(("offer", "base", "change"))


def first_and_last(supporters: list[Claim]) -> list[Claim]:
    """The mentions of a value that each rival is set against; all of them would take quadratic time."""
    return supporters[:MAX_SUPPORTERS] + supporters[MAX_SUPPORTERS:][-MAX_SUPPORTERS:]


def hedged_rival(supporters: list[Claim], rivals: list[Claim], column: Column) -> Claim | None:
    for supporter, rival in product(supporters[:MAX_SUPPORTERS], rivals[:MAX_RIVALS]):
        first, second = (rival, supporter) if precedes(rival, supporter) else (supporter, rival)
        if _converts(first, second, column):
            return rival
        is_explained = (doubts(rival, column) - supporter.flags) & _EXPLAINED or _is_per_head(
            rival, supporter
        )
        if (
            not is_explained
            and not _is_also_compared(rival)
            and _is_alike(supporter, rival)
            and _are_alternatives(first, second, rival)
        ):
            return rival
    return None


def _is_per_head(rival: Claim, supporter: Claim) -> bool:
    """The 19 of "57 hours, or 19 for each rep"."""
    return "each" in cues_of(rival.tail[:3]) - supporter.cues


def _between(first: Claim, second: Claim, limit: int | None = None) -> Iterator[Token]:
    """The words between two claims of one passage, among its first `limit` tokens."""
    passage = first.passage
    start, stop = index_at(first.token.end, passage), index_at(second.token.start, passage)
    tokens = (passage.tokens[index] for index in range(start, min(stop, limit or stop)))
    return (token for token in tokens if token.kind != "mark")


def _converts(first: Claim, second: Claim, column: Column) -> bool:
    """As in "129 minutes, i.e. 1 hour 29 minutes": the same value again in another unit, and wrong."""
    a, b = first.token.quantity, second.token.quantity
    if first.passage is not second.passage or not (a and b and a.measure and b.measure):
        return False
    is_other_form = (
        a.measure != b.measure or len(first.token.text.split()) != len(second.token.text.split()) > 2
    )
    if a.dimension != b.dimension or not is_other_form or "operand" in first.flags | second.flags:
        return False
    link = " ".join(t.text for t in _between(first, second, MAX_TOKENS) if "about" not in t.cues)
    is_another = doubts(second, column) - first.flags - {"bracket"} or second.novel - first.novel
    return link in checking.CONVERSION_LINKS and not is_another and not is_supposed(second)


def next_clause(claim: Claim) -> list[Token]:
    """The word that opens the clause after its own, if any."""
    start = claim.index + 1 + len(claim.tail)
    return claim.passage.tokens[start : start + 1]


def is_supposed(claim: Claim) -> bool:
    """The 6 of "5, or 6 including travel"."""
    return bool(cues_of(next_clause(claim)) & {"condition", "apart"})


def _is_also_compared(rival: Claim) -> bool:
    """The second name of "more than either B or C"."""
    earlier = rival.passage.tokens[max(0, rival.index - _WORDS_TO_OR) : rival.index]
    return any("versus" in one.cues and other.text == "either" for one, other in pairwise(earlier))


def _is_alike(supporter: Claim, rival: Claim) -> bool:
    a, b = supporter.token.quantity, rival.token.quantity
    if not a or not b or supporter.token.kind == "period":
        return True
    if (a.dimension or a.size < 1) and not b.dimension and _gives_odds(rival):
        return False
    # A bare number borrows the other's unit, unless it comes second and counts something.
    has_own_sort = a.dimension if b.dimension else rival.tail[:-1] and precedes(supporter, rival)
    if b.vague or (a.dimension != b.dimension and has_own_sort):
        return False
    own, other = _scaled(a, supporter), _scaled(b, rival)
    return own <= other * _ALIKE_FACTOR and other <= (own + 1) * _ALIKE_FACTOR


def _gives_odds(claim: Claim) -> bool:
    """Either number of "1 in 22" or "one piece in 22"."""
    return word_before(claim) == "in" or says_word(
        claim.passage.tokens[claim.index + 1 : claim.index + 3], "in"
    )


def _is_hedged(claim: Claim) -> bool:
    """The "either" of "either side" places a figure, and does not doubt it."""
    pairs = pairwise(claim.passage.tokens[:MAX_TOKENS])
    return "hedge" in claim.passage.cues and not any((a.text, b.text) == ("either", "side") for a, b in pairs)


def _scaled(quantity: Quantity, claim: Claim) -> Decimal:
    """Its size, in the thousands or millions that its heading gives."""
    return quantity.size if quantity.scaled else quantity.size.scaleb(claim.frame.power)


def _are_alternatives(first: Claim, second: Claim, rival: Claim) -> bool:
    supporter, is_hedged = first if rival is second else second, _is_hedged(first)
    # A minus sign in words marks both as changes.
    is_no_guess = rival.flags & (_NOT_A_GUESS - ({"change"} & supporter.flags))
    if first.passage is not second.passage:
        is_near = second.passage.start - first.passage.end < _CHARACTERS_TO_HEDGE
        is_guess = "hedge" in cues_of(rival.lead) and not is_no_guess and len(rival.novel) <= _MAX_NOVEL
        return is_guess and (is_near or says(rival.lead, checking.ANSWER_WORDS))
    between = (t.text for t in _between(first, second) if t.depth <= second.token.depth)
    words = list(islice(between, _WORDS_TO_HEDGE + 1))
    # "$5M, or $4M before refunds".
    is_relabelled = (
        rival is second and rival.novel - supporter.novel and not is_hedged and not rival.token.names
    )
    is_qualified = rival is second and not is_hedged and is_supposed(rival)
    # "48 if you trust the portal, or 53 if you go by the log".
    if "or" in words and all(says_word(next_clause(c) + c.tail[:2], "if") for c in (first, second)):
        return True
    if "or" in words[-3:] and not is_qualified and len(words) <= _WORDS_TO_OR and not is_relabelled:
        return "change" not in rival.flags - supporter.flags and "total" not in rival.cues - supporter.cues
    if words == ["and"] and says_word(first.lead[-1:], "between"):
        return is_hedged or not first.token.period
    return is_hedged and len(words) <= _WORDS_TO_HEDGE and not is_no_guess


def second_guess(supporters: list[Claim], reading: Reading) -> Claim | None:
    """The "11" of "14 (or possibly 11)" or "11 or 14", whichever row it seems to stand beside."""
    right = set(supporters)
    for first, second in pairwise(reading.claims):
        is_pair = first.passage is second.passage and first.token.text != second.token.text
        if not is_pair or (first not in right and second not in right):
            continue
        between = islice(_between(first, second), _WORDS_TO_OR)
        words = [t for t in between if "about" not in t.cues and t.text not in SIGN_WORDS]
        if first in right and len(words) > 1 and words[-2].text == "or" and "hedge" in words[-1].cues:
            return second
        if [t.text for t in words] == ["or"] and _are_twins(first, second) and first not in right:
            return first
    return None


def _are_twins(first: Claim, second: Claim) -> bool:
    """Whether two figures are of one sort and size, so that neither is the other in other terms."""
    a, b = first.token.quantity, second.token.quantity
    is_same_form = bool(a and b and a.measure == b.measure and a.step == b.step)
    return is_same_form and _is_alike(first, second)


def one_of_several(right: Claim) -> Token | None:
    """The "one of" that opens a choice in which the right value stands: "one of 4, 5 or 6"."""
    tokens = right.passage.tokens[:MAX_TOKENS]
    for index, (one, of) in enumerate(pairwise(tokens[: right.index])):
        if (one.text, of.text) == ("one", "of"):
            choice = list(takewhile(lambda token: _may_be_in_a_choice(token, right), tokens[index + 2 :]))
            closing = first_index(choice, lambda token: token.text == "or")
            # What follows the last candidate is no part of it.
            end = first_index(choice, lambda token: token.text in (",", ";"), closing)
            if closing < len(choice) and right.token in choice[: end + 1]:
                return one
    return None


def _may_be_in_a_choice(token: Token, right: Claim) -> bool:
    if token.kind == right.token.kind or token.text in checking.CHOICE_LINKS:
        return True
    is_another_name = bool(right.token.names and token.kind == "word" and token.stems and not token.cues)
    return is_another_name or token.kind == "period" or bool(token.cues & {"about", "up", "down"})
