"""What a share, a remainder, an average or a product comes to, from the figures at hand."""

from itertools import accumulate, combinations, permutations, product, starmap

from grader_audit.grading.beside.amount import WHOLE, Amount, gap, quotient, total
from grader_audit.grading.beside.drawn.clause import Clause
from grader_audit.grading.beside.number import MAX_NEAR, Number, unit_of_average
from grader_audit.grading.beside.shares import either_side, is_part_of
from grader_audit.grading.beside.stretches import between
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import COMPARATIVES, says, word_before
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import beside, single
from grader_audit.grading.vocabulary.measures import MEASURES

_SET_AGAINST = COMPARATIVES | {"versus", "under"}


def shares(clause: Clause) -> list[Amount]:
    """As in "40% (8 of 20)", "8, or 40% of the 20" and "8 of 20 (40%)"."""
    number, subject, later = clause.number, clause.subject, clause.after
    if _is_out_of(later[:2]) and says(between(number, later[0])[-1:], ("(",)):
        return either_side(*later[:2])
    # "Under our 70% floor" is no result, and "85% and 92%" are not of one pair.
    if cues_of(t for t in subject if "about" not in t.cues) & _SET_AGAINST or says(
        clause.following[:1], ("and",)
    ):
        return []
    if clause.names_more(subject, any_noun=clause.is_concluded):
        return []
    if later and is_part_of(number, later[0]):
        return [quotient(n.amount, later[0].amount) for n in clause.at_hand if _can_be_in(n, later[0])]
    is_whole_named = clause.claim.is_part_of and not _has_base(clause)
    if clause.names_more(clause.rest, any_noun=clause.is_concluded and not is_whole_named):
        return []
    if _is_out_of(clause.before[-2:]) and (clause.is_drawn or says(subject, single.SHARE_NOUNS)):
        return either_side(*clause.before[-2:])
    return _shares_at_hand(clause) if clause.is_drawn else []


def _shares_at_hand(clause: Clause) -> list[Amount]:
    """As in "so that is 40%" and "8 of those (40%)", where the whole stands further back."""
    claim, subject, last = clause.claim, clause.subject, clause.before[-1:]
    pairs = [(a, b) for a, b in permutations(clause.at_hand, 2) if _can_be_in(a, b)]
    if not clause.is_concluded:
        is_of_those = "these" in cues_of(subject) or any("these" in n.claim.cues for n in last)
        is_a_part = claim.is_part_of or says(subject[:2], ("or",)) or is_of_those or _has_base(clause)
        return [quotient(a.amount, b.amount) for a, b in pairs if is_a_part and a in last]
    pairs = [pair for pair in pairs if not last or last[0] in pair]
    if claim.is_part_of:
        return [quotient(a.amount, b.amount) for a, b in pairs]
    # A rate with a name of its own may have a base of its own, unless the answer has given one.
    is_named = any(not token.cues for token in nouns(subject + clause.rest))
    return [share for a, b in pairs if not is_named or "base" in b.claim.flags for share in either_side(a, b)]


def _has_base(clause: Clause) -> bool:
    return any("base" in n.claim.flags for n in clause.before)


def _can_be_in(part: Number, whole: Number) -> bool:
    return part.amount.dimension == whole.amount.dimension != "share" and part.amount.size < whole.amount.size


def _is_out_of(pair: list[Number]) -> bool:
    if len(pair) < 2 or not _can_be_in(*pair):
        return False
    return is_part_of(*pair) or says(between(*pair)[-1:], ("out of",))


def rests(clause: Clause) -> list[Amount]:
    """As in "leaving 12" and "the other 12", after a whole and one or more parts."""
    number, near = clause.number, clause.at_hand
    things = counted_noun(number.claim)
    words = [t for t in clause.rest if t.period] + things * any(t.text.endswith("s") for t in things)
    if clause.names_more(words) or any(n.is_negative for n in near):
        return []
    # A whole number may count things beside a score, or leave out its unit of time.
    is_unlike = any(n.amount.dimension == "time" or not (n.amount.dimension or _is_count(n)) for n in near)
    if is_unlike and _is_count(number) and not _has_base(clause):
        return []
    passages = {n.passage for n in near}
    given = [n for n in clause.page.numbers if n.passage in passages and n.start < number.start]
    sizes = [n.amount for n in given if n.amount.dimension == number.amount.dimension][-MAX_NEAR:]
    wholes = [WHOLE] * (number.amount.dimension == "share") + sizes
    parts = [*sizes, *accumulate(sizes[::-1], total)]
    if number.amount.dimension != "share":
        parts += starmap(total, combinations(sizes, 2))
    return [gap(whole, part) for whole, part in product(wholes, parts) if part.size < whole.size]


def _is_count(number: Number) -> bool:
    return not number.amount.dimension and number.amount.size.is_integer()


def averages(clause: Clause, unit: list[Token]) -> list[Amount]:
    """As in "$900 from 20 orders, or $45 each" and "a 30-day run, so $30 a day"."""
    size, _, dimension = clause.number.amount
    words = [t for t in clause.subject + clause.rest if t not in unit and not t.cues & {"average", "rate"}]
    if not clause.is_drawn or clause.names_more(words):
        return []
    sums = [n.amount for n in clause.at_hand if n.amount.dimension == dimension and n.amount.size > size]
    return [quotient(a, b) for a, b in product(sums, _counts(clause, unit)) if a is not b]


def _counts(clause: Clause, unit: list[Token]) -> list[Amount]:
    """The stated numbers of what an average is over."""
    page, key, word = clause.page, clause.page.reading.key, _word_of(unit)
    if word in single.MONTHS_IN and word in MEASURES:
        own = (n for n in page.numbers if n.passage is clause.number.passage and n.amount.dimension == "time")
        return [
            Amount(n.amount.size / float(MEASURES[word].factor)) for n in own if word in n.claim.token.text
        ]
    found = []
    for number in clause.at_hand + clause.after[:1]:
        counted = stems_of(counted_noun(number.claim)).union(key.counted if page.is_headline(number) else ())
        is_meant = not unit or counted & stems_of(unit[:1])
        if is_meant and not number.amount.dimension and unit_of_average(number, key) is None:
            found.append(number.amount)
    return found


def _word_of(unit: list[Token] | None) -> str:
    return unit[0].text.split()[-1] if unit else ""


def products(clause: Clause, unit: list[Token] | None) -> list[Amount]:
    """As in "$10 a month, or $120 a year" and "20 seats. At $5 a seat, that is $100"."""
    if not clause.before or clause.number.is_distance:
        return []
    rate = clause.before[-1]
    is_money = rate.amount.dimension == clause.number.amount.dimension == "money"
    per = unit_of_average(rate, clause.page.reading.key) if is_money else None
    if not per or not clause.is_drawn or clause.names_more(clause.subject):
        return []
    old, new = (beside.IN_A_YEAR.get(_word_of(words)) for words in (per, unit))
    is_a_price = not (old or unit) and word_before(rate.claim) == "at"
    times = (
        [old / new] if old and new else [n.amount.size for n in clause.at_hand if is_a_price and _is_count(n)]
    )
    return [Amount(rate.amount.size * count, rate.amount.slack * count) for count in times]
