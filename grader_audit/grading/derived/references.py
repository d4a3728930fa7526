"""The rows that a sentence refers to: by name, by a period that holds them, or by their place."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from grader_audit.grading.checks.wording import EXTREMES, counts_in, is_spelled, is_unitless
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.timing import periods_in
from grader_audit.grading.derived.facts import MAX_NAMED, MAX_TOKENS, Facts, Rows
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.mentions.tokens import Token, cues_of, has_text, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.grammar import CONJUNCTIONS, NAME_LINKS

# "Two of them" can be any two only among this many rows.
_SUBSET_ROWS = 8


class Reference(NamedTuple):
    token: Token
    # Each set of rows that it can mean.
    options: list[Rows]
    # The key column that it names, if it is a name or a period.
    column: str | None = None
    # The names that "and" joins to it, from the first up to itself.
    joined: tuple[Rows, ...] = ()

    @property
    def together(self) -> list[Rows]:
        """What it stands for with the names before it: "A, B and C" may be all three or the last two."""
        return [frozenset().union(*self.joined[start:]) for start in range(len(self.joined) - 1)]


def references(passage: Passage, facts: Facts) -> list[Reference]:
    if passage not in facts.references:
        tokens = passage.tokens[:MAX_TOKENS]
        facts.references[passage] = _with_lists(list(_references(tokens, facts))[: 2 * MAX_NAMED], tokens)
    return facts.references[passage]


def _references(tokens: list[Token], facts: Facts) -> Iterator[Reference]:
    periods = dict(periods_in(tokens)) if facts.key.period_names else {}
    for index, token in enumerate(tokens):
        # "The two Apex accounts", or "Apex" where no row is called just that.
        family = facts.families.get(token.text, ())
        counts = counts_in(tokens[max(0, index - 1) : index])
        if family and (counts == [len(family)] or not (counts or token.names)):
            yield Reference(token, [facts.families[token.text]], facts.key.key_columns[0])
        elif token.names:
            yield from (
                Reference(token, [facts.rows_named[n]], n.column)
                for n in token.names
                if n in facts.rows_named
            )
        elif index in periods:
            if held := rows_within(periods[index], facts):
                yield Reference(token, [held], next(iter(facts.key.period_names)))
        elif (token.cues or token.rank or token.quantity or token.text in deriving.PLACE_WORDS) and (
            options := _described(tokens, index, facts)
        ):
            yield Reference(token, list(dict.fromkeys(options)))


def _with_lists(found: list[Reference], tokens: list[Token]) -> list[Reference]:
    last: dict[str | None, Reference] = {}
    run: dict[str | None, tuple[Rows, ...]] = {}
    listed = []
    for reference in found:
        column, token = reference.column, reference.token
        if column:
            start = last[column].token.end if column in last else token.start
            between = [
                t
                for t in tokens
                if start <= t.start < token.start
                and t.depth <= token.depth
                and not (t.quantity and t.quantity.bracketed)
            ]
            is_linked = between and all(t.text in NAME_LINKS for t in between)
            run[column] = (*(run[column] if is_linked else ()), reference.options[0])
            last[column] = reference
            if is_linked and has_text(between, CONJUNCTIONS):
                reference = reference._replace(joined=run[column])
        listed.append(reference)
    return listed


def rows_within(period: Period, facts: Facts) -> Rows | None:
    """The rows that make up a period, if the key holds all of it."""
    for names in facts.key.period_names.values():
        if len(names) <= MAX_TOKENS:
            held = [p for p, name in names.items() if name.in_key and period.contains(p)]
            if held and sum(p.length for p in held) == period.length:
                return frozenset().union(*(facts.rows_named[names[p]] for p in held))
    return None


def _described(tokens: list[Token], index: int, facts: Facts) -> list[Rows]:
    """What "the leader", "third place" or "the top two" can mean."""
    token, beside = tokens[index], tokens[max(0, index - 1) : index + 3]
    if is_unitless(token) and token.quantity:
        is_few = 1 < token.quantity.size <= len(facts.key.rows) and token.quantity.step == 1
        return _counted(int(token.quantity.size), tokens, index, facts) if is_few else []
    # "A second visit" is no second place.
    if token.rank and text_at(tokens, index - 1) == "a":
        return []
    if token.rank or ("next" in token.cues and token.text in deriving.SECOND_PLACE):
        place = (token.rank or 2) - 1
        places = range(place, place + 1) if token.rank else range(1, MAX_NAMED)
        return [order[p] for order in _orders(beside, facts) for p in places if p < len(order)]
    is_end = token.cues & EXTREMES or "last" in token.cues or token.text in deriving.PLACE_WORDS
    if not is_end or any(
        t.rank or (is_unitless(t) and is_spelled(t)) for t in tokens[max(0, index - 2) : index + 2]
    ):
        return []
    return [order[0] for order in _orders([token], facts)]


def _orders(words: list[Token], facts: Facts) -> list[list[Rows]]:
    """The line-ups of the rows that start at the end which the words name."""
    if any(t.text in deriving.BY_SIZE_UP for t in words):
        return facts.by_size
    if any(t.text in deriving.BY_SIZE_DOWN for t in words):
        return [order[::-1] for order in facts.by_size]
    if facts.key.case.ordered and cues_of(words) & {"best", "worst"}:
        # A ranking may run from either.
        return [way for order in facts.standings for way in (order, order[::-1])]
    is_from_the_back = any(t.text in deriving.FROM_THE_BACK or "last" in t.cues for t in words)
    return [order[::-1] if is_from_the_back else order for order in facts.standings]


def _counted(count: int, tokens: list[Token], index: int, facts: Facts) -> list[Rows]:
    before, near = text_at(tokens, index - 1), tokens[max(0, index - 1) : index + 2]
    if any(t.cues & EXTREMES for t in near) or before in ("first", "last"):
        return [frozenset().union(*order[:count]) for order in _orders(near, facts) if count <= len(order)]
    if before not in deriving.BEFORE_A_GROUP and not (index == 0 and is_spelled(tokens[0])):
        return []
    options = [facts.everything] if count == len(facts.key.rows) else []
    for groups in facts.groups:
        if len(groups) <= _SUBSET_ROWS:
            options += [frozenset().union(*chosen) for chosen in combinations(groups, count)]
    return options
