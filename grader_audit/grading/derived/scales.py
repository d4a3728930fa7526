"""What a word such as "larger" or "best" orders the rows by, and which way."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile

from grader_audit.grading.checks.order import is_ascending
from grader_audit.grading.checks.wording import says
from grader_audit.grading.derived.aboutness import is_about_the_key, is_akin
from grader_audit.grading.derived.facts import WIDER_STEMS, Facts
from grader_audit.grading.derived.ranked_moves import by_change, move_ranked
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.statement import Statement
from grader_audit.grading.derived.subsets import Order, is_on_both, with_sign
from grader_audit.grading.derived.thresholds import BUDGET_STEMS, over_budget
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, stems_of
from grader_audit.grading.vocabulary import statements as vocabulary
from grader_audit.grading.vocabulary.statements import Degree
from grader_audit.grading.vocabulary.words import LESS_IS_BETTER, MORE_IS_BETTER

_GOOD = stems(MORE_IS_BETTER) | stems(vocabulary.GOOD_THINGS)
_BAD = stems(LESS_IS_BETTER) | stems(vocabulary.BAD_THINGS)
_BEGINNINGS, _KINDS = stems(vocabulary.BEGINNINGS), stems(vocabulary.KINDS)
_COUNTS, _RATES = stems(vocabulary.COUNT_WORDS), stems(vocabulary.RATE_WORDS)
_PRICES = stems(vocabulary.PRICE_WORDS)
# In tokens.
_LONGEST_AVERAGE = 5
_GOOD_RATE, _BAD_COUNT = (re.compile(p, re.IGNORECASE) for p in (vocabulary.GOOD_RATE, vocabulary.BAD_COUNT))


def polarity(series: Series, facts: Facts) -> int:
    """1 where more is better, -1 where less is, 0 where the words do not say."""
    key = facts.key
    if not series.column or (series.is_signed and ("benchmark" in key.cues or key.topic & _BAD)):
        return 0
    if len(facts.series) == 1 and (way := _way_of_the_ranking(series, key)):
        return way
    if says(key.question, vocabulary.RATINGS) and not series.is_additive and not series.dimension:
        return 1
    if series.dimension == "share" and len(facts.series) == 1 and _GOOD_RATE.search(key.text):
        return 1
    if len(facts.series) == 1 and _BAD_COUNT.search(key.text):
        return -1
    # An amount is not judged by what the question says of its rows: more is recovered from "losses".
    is_described = len(facts.series) == 1 and (key.case.ordered or not series.is_additive)
    for words in (series.stems, *[key.topic] * is_described):
        if words & (_BAD | _GOOD):
            way = bool(words & _GOOD) - bool(words & _BAD)
            # A time to fill is no fill rate.
            return 0 if way > 0 and series.dimension == "time" else way
    return 0


def _way_of_the_ranking(series: Series, key: Key) -> int:
    """A key that is ordered "best first" or "worst to best" shows which way is better."""
    first = next((t.cues for t in key.question if t.cues & {"best", "worst"}), None)
    fall = series.in_order[0] - series.in_order[-1]
    if not (key.case.ordered and first and fall):
        return 0
    return 1 if (fall > 0) == ("best" in first) else -1


def leading_side(series: Series, facts: Facts) -> int:
    """1 where to lead is to have the highest value, -1 the lowest, and 0 where it might be either."""
    key, way = facts.key, polarity(series, facts)
    if not key.case.ordered or len(facts.series) > 1:
        return int(way > 0 or (series.is_additive and series.dimension != "time" and way == 0))
    if is_ascending(key):
        return -1 if says(key.question, ("fastest", "quickest", "best")) else 0
    return int(way >= 0 and (series.is_additive or series.dimension != "time") and "worst" not in key.cues)


def orders(statement: Statement, degree: Degree, known: Iterable[Token] = ()) -> list[Order]:
    """Every reading of the word; none where it may be about something that the key does not hold."""
    facts, known = statement.facts, list(known)
    following = list(takewhile(lambda t: t.stems and not t.names and t.text != "either", statement.tail))
    if degree.scale == "amount" and following and following[0].text in vocabulary.AFTER_MOST:
        degree = Degree(vocabulary.AFTER_MOST[following[0].text], degree.side)
        known.append(following.pop(0))
    elif degree.scale == "level" and says(statement.earlier, vocabulary.RANKING_VERBS):
        degree = Degree("place", degree.side)
    measured, naming = _columns(statement, following)
    move = None if says(naming, vocabulary.BUDGET_GAPS) else move_ranked(statement, following)
    known += [*naming, move] if move else naming
    # In "clients wait longest", the verb says what is measured.
    has_verb = statement.lead[-1:] == naming[-1:] and len(statement.lead) > 1
    if not measured or _has_other_rivals(statement) or not is_about_the_key(statement, (), known, has_verb):
        return []
    if move:
        return [order for series in measured for order in by_change(series, degree, move, facts)]
    near = statement.words + (statement.part.after.tokens if statement.part.after else [])
    gain = next((t for t in near if t.text in vocabulary.GAINING and facts.steps), None)
    gains = [order for series in measured if gain for order in by_change(series, degree, gain, facts)]
    measured = [series for series in measured if _suits(series, degree, statement, following)]
    is_open = not (naming or statement.is_anchored or is_on_both(statement))
    if measured and is_open and measured[0].dimension != "date":
        if len(facts.series) > 1 and degree.scale in ("merit", "strength"):
            return []
        added = [series for series in facts.added.values() if len(series.values) == len(measured[0].values)]
        measured += added + facts.quotients * (degree.scale != "bustle")
    if says(naming, vocabulary.CONVERTING) and degree.scale == "merit":
        degree = Degree("level", degree.side)
    levels = [order for series in measured for order in _by_level(series, degree, facts)]
    return levels + gains if levels else []


def _has_other_rivals(statement: Statement) -> bool:
    """As in "the largest in the group", "the best against budget" and "the longest single wait"."""
    facts, tail, following = statement.facts, statement.tail, statement.part.after
    is_wider = stems_of(token for token in tail if not token.names) & WIDER_STEMS - facts.key.topic
    is_of_records = says(statement.words, ("single", "individual")) and not all(
        s.is_additive for s in facts.series
    )
    is_against = says(tail, ("against", "versus", "vs")) or bool(following and following.opener == "against")
    return bool(is_wider and says(tail, ("in", "across"))) or is_of_records or is_against


def _columns(statement: Statement, following: list[Token]) -> tuple[list[Series], list[Token]]:
    """The columns that it may be about, and the words that name them."""
    every, facts = statement.sentence.series, statement.facts
    rate = [token for token in following if _RATES.intersection(token.stems)]
    if rate and not any(series.dimension == "share" for series in every):
        is_whole = rate[0].text == "share" and len(every) == len(facts.groups) == 1 and every[0].is_additive
        return (every, rate) if is_whole else (_rates(facts, following), following)
    if worked_out := _average(statement) or _budget_gap(statement, following):
        return worked_out
    if says(statement.lead[-1:], vocabulary.CONVERTING) and (rates := _rates(facts, statement.lead[-1:])):
        return rates, statement.lead[-1:]
    if says(following[:1], ("rated",)) and len(every) > 1:
        return [series for series in every if not series.is_additive and not series.dimension], following[:1]
    for near in (following, statement.tail, statement.lead):
        if naming := [t for t in near if not t.names and any(_is_named(series, [t]) for series in every)]:
            return [series for series in every if _is_named(series, naming)], naming
    counted = [token for token in following if _COUNTS.intersection(token.stems)]
    if len(every) > 1 and (rate or counted):
        return [
            series for series in every if series.dimension == ("share" if rate else None)
        ], rate or counted
    cell = statement.sentence.cells.get(statement.quote) if statement.quote else None
    return [cell.series] if cell and statement.is_anchored else every, []


def _average(statement: Statement) -> tuple[list[Series], list[Token]] | None:
    """As in "the highest average order" and "the most per claim", where the key has a count and an amount."""
    facts, tail = statement.facts, statement.tail[:_LONGEST_AVERAGE]
    counts, amounts = ([s for s in facts.series if s.dimension == kind] for kind in (None, "money"))
    if len(facts.series) != 2 or len(facts.groups) != 1 or not (counts and amounts):
        return None
    count, amount = counts[0], amounts[0]
    per = [one for one, other in pairwise(tail) if one.text == "per" and _is_named(count, [other])]
    is_averaged = (
        says(tail[:1], vocabulary.MEANS) and not says(tail, ("per",)) and _is_named(count, tail[1:2])
    )
    if per and not all(
        _is_named(amount, [t]) or t.text in vocabulary.OF_AN_AMOUNT for t in tail[: tail.index(per[0])]
    ):
        return None
    if not (per or is_averaged) or not (count.is_additive and amount.is_additive):
        return None
    values = {row: value / count.values[row] for row, value in amount.values.items() if count.values.get(row)}
    return [Series(values, "money", is_quotient=True)], per + [t for t in tail if t.text in vocabulary.MEANS]


def _budget_gap(statement: Statement, following: list[Token]) -> tuple[list[Series], list[Token]] | None:
    """As in "the biggest overspend", where the key has actuals and budgets. It may be in proportion."""
    facts, sides = statement.facts, vocabulary.BUDGET_GAPS.get(following[0].text if following else "")
    gaps = over_budget(facts) if sides and len(facts.series) == 2 else {}
    if not sides or not gaps or len(facts.groups) != 1:
        return None
    budgets = next(series.values for series in facts.series if series.stems & BUDGET_STEMS)
    shares = {row: gap / abs(budgets[row] or 1) for row, gap in gaps.items()}
    found = [
        {row: value * side for row, value in values.items() if value * side > 0}
        for values in (gaps, shares)
        for side in sides
    ]
    if len(sides) > 1:
        found = [{row: abs(value) for row, value in values.items()} for values in (gaps, shares)]
    return [Series(values, None, is_quotient=True) for values in found if values], following[:1]


def _is_named(series: Series, words: list[Token]) -> bool:
    return any(is_akin(stem, stems_of(words)) for stem in (series.column.distinct if series.column else ()))


def _rates(facts: Facts, following: list[Token]) -> list[Series]:
    """As in "the highest scrap rate", where the key has units made and units scrapped."""
    if len(facts.series) != 2 or any(series.dimension for series in facts.series):
        return []
    part, whole = sorted(facts.series, key=lambda series: series.total)
    is_part = all(value and 0 <= part.values.get(row, -1) <= value for row, value in whole.values.items())
    if not is_part or not (says(following[:1], vocabulary.ANY_RATE) or _is_named(part, following)):
        return []
    shares = {row: part.values[row] / value for row, value in whole.values.items()}
    return [Series(shares, "share", is_quotient=True)]


def _suits(series: Series, degree: Degree, statement: Statement, following: list[Token]) -> bool:
    """The words "most wins" are not about a column of money, nor "fastest" about one of counts."""
    facts, scale, dimension, token = statement.facts, degree.scale, series.dimension, statement.token
    is_sure = statement.is_anchored or is_on_both(statement) or _is_named(series, following)
    others = [t for t in statement.words if t is not token and t.text not in vocabulary.NEUTRAL_WORDS]
    is_plain = all(is_akin(stem, facts.key.topic) for stem in facts.reading.scope.novel(others))
    if not series.column:
        return scale in ("level", "size", "merit", "strength") or (scale, dimension) == ("amount", "money")
    if scale == "age":
        return dimension in ("date", "time") and bool(facts.key.topic & _BEGINNINGS)
    if "date" in (scale, dimension):
        return scale == dimension and (is_plain or token.text not in ("first", "last", *vocabulary.IN_TIME))
    if scale in ("length", "speed"):
        is_a_period = facts.steps and series.is_additive and stems_of(following) & facts.key.row_nouns
        return dimension == "time" or (token.text == "slowest" and bool(is_a_period))
    if scale == "bustle":
        is_of_a_verb = says(statement.tail[:1], ("often",)) and len(facts.series) > 1
        # A busy place need not be one where much goes wrong.
        is_of_trade = (
            token.text.startswith(("busi", "quiet")) and polarity(series, facts) < 0 and not facts.steps
        )
        is_a_tally = dimension is None or (dimension == "share" and token.text in ("most", "least", "more"))
        return is_a_tally and series.is_additive and not is_of_a_verb and (is_sure or not is_of_trade)
    if scale == "price":
        return (
            dimension in ("money", "share") if facts.key.topic & _PRICES else dimension == "money" and is_sure
        )
    if scale == "size":
        return _gives_size(series, statement, following, is_sure)
    if scale == "amount":
        return _is_the_amount(series, statement, following, is_sure or is_plain)
    return is_sure or is_plain or scale in ("level", "place")


def _is_the_amount(series: Series, statement: Statement, following: list[Token], is_plain: bool) -> bool:
    """The words "most" and "more" take their sense from the next word, or else from the words before."""
    facts, key = statement.facts, statement.facts.key
    if not following:
        is_only_amount = series.is_additive and len(facts.series) == 1
        return (is_plain or is_only_amount) and not says(statement.earlier, ("most", "least"))
    text, said = following[0].text, stems_of(following[:1])
    if text.endswith("s") and not text.endswith(("ous", "ss")) and statement.is_anchored:
        return True
    is_own = said <= _COUNTS | key.unit_words or (is_plain and said <= key.topic | facts.own_words)
    return series.is_additive and (is_own or _is_named(series, following[:2]))


def _gives_size(series: Series, statement: Statement, following: list[Token], is_sure: bool) -> bool:
    """A row is large by an amount that it has, but "our largest site" is so by one the key may not hold."""
    facts, lead = statement.facts, statement.lead
    if naming := [t for t in following if _is_named(series, [t]) and facts.key.row_nouns.isdisjoint(t.stems)]:
        # "The largest deals" are the largest on average.
        return series.dimension is not None or not naming[0].text.endswith("s")
    if facts.steps and len(facts.groups) == 1:
        return True
    if not series.is_additive or series.is_signed:
        return is_sure and not following
    if is_sure or stems_of(following) & _KINDS:
        return is_sure or not says(lead, vocabulary.KNOWN_FOR)
    is_known_for = says(lead, vocabulary.KNOWN_FOR) or any(token.is_possessive for token in lead[-1:])
    is_described = statement.part.before is not None and not says(lead, vocabulary.COPULAS)
    is_a_reason = not vocabulary.REASONS.isdisjoint(statement.part.ties)
    return not (is_known_for or is_a_reason or (following and (is_described or polarity(series, facts) < 0)))


def _by_level(series: Series, degree: Degree, facts: Facts) -> list[Order]:
    scale, side = degree
    way = -1 if scale in ("speed", "age") and series.dimension == "time" else 1
    if scale == "place":
        way = leading_side(series, facts)
    elif scale in ("merit", "strength"):
        way = polarity(series, facts)
    if scale == "strength" and series.is_additive and not series.is_signed:
        # A weak month is a low one, unless what is counted is bad.
        way = int(way >= 0)
    found = [Order(series, side * way)] if way else [Order(series, 1), Order(series, -1)]
    if series.ranked[-1] < 0 and not (way and scale in ("merit", "strength")):
        # The largest loss is the lowest number, and the smallest may be the highest.
        found += [Order(with_sign(series, -1), -order.side) for order in found]
        found.append(Order(with_sign(series, 1), side))
    return found
