"""Whom a derived figure or a comparing word is said of, and whom it sets them against."""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations, pairwise, permutations, product

from grader_audit.grading.checks.cell_claims import rows_of
from grader_audit.grading.checks.wording import EXTREMES, index_at, is_spelled, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.derived.facts import MAX_NAMED, MAX_TOKENS, Facts, Rows
from grader_audit.grading.derived.references import Reference, references
from grader_audit.grading.derived.series import Series
from grader_audit.grading.mentions.tokens import Token, cues_of, text_at
from grader_audit.grading.vocabulary import deriving

Pair = tuple[Rows, Rows]

# Limits that keep a huge answer quick.
MAX_GROUPS, MAX_PAIRS = 80, 400
# The most tokens from a word to what it compares with.
_OBJECT_REACH = 12


class Sides:
    """Each is a list of readings. An empty one means that the sentence does not say."""

    def __init__(self, token: Token, passage: Passage, facts: Facts, bound: list[Reference]) -> None:
        """`bound` holds the names that a table's row and column, or a list item, give to the token."""
        self.token, self.passage, self.facts, self.bound = token, passage, facts, bound
        self.tokens = passage.tokens[:MAX_TOKENS]
        self.index = index_at(token.start, passage)
        self.found = [r for r in references(passage, facts) if r.token is not token]

    @cached_property
    def before(self) -> list[Token]:
        """Its clause up to it. A list of names is no clause of its own, and nor is a bracket."""
        start = min(self.index, len(self.tokens))
        while start and not self._opens_clause(start - 1):
            start -= 1
        return [t for t in self.tokens[max(0, start - 1) : self.index] if t.depth <= self.token.depth]

    def _opens_clause(self, index: int) -> bool:
        token = self.tokens[index]
        if token.depth or token.text not in deriving.CLAUSE_OPENERS:
            return False
        is_range = token.text == "and" and says(self.tokens[max(0, index - 8) : index], ("between",))
        following = next((r for r in self.found if r.token.start > token.start), None)
        is_list = following and following.joined and following.token in self.tokens[index + 1 : index + 3]
        return not (is_range or is_list)

    @cached_property
    def after(self) -> list[Token]:
        """The rest of its clause, short of the next figure."""
        words: list[Token] = []
        # In "A (40%) and B", the bracket is about A alone.
        if self.token.quantity and self.token.quantity.bracketed and self.found:
            return words
        for index in range(self.index + 1, min(len(self.tokens), self.index + 1 + _OBJECT_REACH)):
            token = self.tokens[index]
            is_whole = [t.text for t in words] in (["of"], ["of", "the"])
            is_figure = token.kind == "quantity" and not is_spelled(token) and not is_whole
            opens = self._opens_clause(index) and not (token.text == "of which" and index == self.index + 1)
            if token.depth <= self.token.depth and (opens or is_figure or token.text == ")"):
                break
            if token.depth <= self.token.depth:
                words.append(token)
        return words

    def _among(self, words: list[Token]) -> list[Reference]:
        """A superlative beside a name only describes it."""
        found = [reference for reference in self.found if reference.token in words]
        named = [r for r in found if r.column]
        # ", then fell to the lowest" describes too.
        found = [r for r in found if r.column or not self._is_predicate(r.token)]
        return [r for r in found if r.column or not any(set(n.options) & set(r.options) for n in named)]

    def _is_object(self, token: Token) -> bool:
        before = text_at(self.tokens, index_at(token.start, self.passage) - 1)
        return (
            before.split()[-1:] in (["than"], ["as"], ["above"], ["below"], ["behind"])
            or before == "ahead of"
        )

    def _is_predicate(self, token: Token) -> bool:
        index = index_at(token.start, self.passage)
        before = [t.text for t in self.tokens[max(0, index - 3) : index] if t.text not in ("the", "its")][-1:]
        return bool(token.cues & EXTREMES) and (
            before in (["is"], ["was"]) or (before == ["to"] and not says(self.tokens[:index], ("from",)))
        )

    @cached_property
    def earlier(self) -> list[Reference]:
        """The names before its clause: in its sentence, or else in the one before or the item above."""
        opening = self.before[0].start if self.before else self.token.start
        own = [r for r in self.found if r.token.start < opening and not r.token.depth]
        if self.token.quantity and [t.text for t in self.before if "about" not in t.cues] == ["and"]:
            # In "A is twice B and three times C", B is only compared with.
            own = [r for r in own if not self._is_object(r.token)]
        opens_with_pronoun = "pronoun" in self.tokens[0].cues and self.tokens[0].text not in (
            "that",
            "that's",
            "this",
        )
        if (named := [r for r in own if r.column]) and not opens_with_pronoun:
            return named
        leans = (
            self.passage.listing is not None
            or self.passage.cues & {"pronoun", "these"}
            or says(self.tokens, ("two", "both", "former", "latter"))
        )
        if self.passage.block.kind == "table" or not leans:
            return own
        sources = (
            self.passage.previous or (self.passage.before if self.passage.listing is None else None),
            *self.passage.above[:1],
        )
        return own + next(
            (named for p in sources if p and (named := [r for r in references(p, self.facts) if r.column])),
            [],
        )

    @cached_property
    def subjects(self) -> list[Rows]:
        if self.beneath:
            return [self.beneath]
        own = self._among(self.before)
        cues = cues_of(self.before + self.after)
        if cues & {"rest", "not"} or says(self.before, deriving.LEAVING_OUT):
            return []
        named = [reference for reference in own if reference.column]
        if named and says(self.before, deriving.SINGULAR_PRONOUNS):
            return self._sliced(_combined([*self.earlier, *named]))
        if named:
            return self._sliced(_last_of_each_column(named, is_joint="total" in cues_of(self.before)))
        is_plural = (
            says(self.before, deriving.PLURAL_PRONOUNS)
            or says(self.after, deriving.JOINTLY)
            or "total" in cues_of(self.before)
        )
        if own:
            return _narrowed([rows for r in own for rows in r.options], self.earlier)
        if self.bound and (self.passage.block.kind == "table" or not self.earlier):
            return self._sliced(_last_of_each_column(self.bound, is_joint=False))
        is_owned = any(token.is_possessive and token.stems for token in self.before)
        if (
            is_owned
            or self.facts.other_things(self.before)
            or (self.passage.block.kind == "table" and not self.bound)
        ):
            return []
        found = [rows for reference in self.earlier for rows in reference.options + reference.together]
        found += [frozenset().union(*found)] if len(self.facts.groups) < 2 else _combined(self.earlier)
        groups = [rows for rows in found if len(rows) > 1 or not is_plural]
        return self._sliced([*groups, self.facts.everything] if is_plural else groups)

    def _sliced(self, groups: list[Rows]) -> list[Rows]:
        """With two key columns, a name may also stand for any part of its rows."""
        facts = self.facts
        if len(facts.groups) > 1:
            named = _combined([r for r in self._among(self.after) if r.column])
            slices = named or _combined(self.found + self.earlier) + [
                g for side in facts.groups for g in side[:MAX_NAMED]
            ]
            groups = groups + [rows & part for rows in groups for part in slices]
        return [rows for rows in dict.fromkeys(groups) if rows][:MAX_GROUPS]

    @cached_property
    def trailing(self) -> list[Rows]:
        """The rows named after it in its clause: "40% from A", "twice B's"."""
        found = self._among(self.after)
        return _last_of_each_column(found, is_joint=False) + [rows for r in found for rows in r.options]

    @cached_property
    def in_view(self) -> list[Rows]:
        """Everything that it could be about."""
        groups = _combined([*self.found, *self.bound, *self.earlier])
        groups = self._sliced(groups)
        return list(
            dict.fromkeys(
                groups + [self.facts.everything - rows for rows in groups if rows != self.facts.everything]
            )
        )

    @cached_property
    def pairs(self) -> list[Pair]:
        """What it compares, the subject first where `is_ordered`."""
        facts = self.facts
        before, after = self._among(self.before), self._among(self.after)
        if self.passage.block.kind == "table":
            before = self.bound
        is_between = says(self.after, deriving.BEFORE_TWO_SIDES) or (
            not before and says(self.after, ("than",))
        )
        pairs = (self._pairs(after, after, within=True) or self._members(after)) if is_between else []
        pairs = pairs or self.spanned or self._with_the_next(before or self.earlier, after)
        pairs = pairs or self._pairs(before, after) or self._with_each_other(before)
        pairs = pairs or (self._pairs(self.earlier, after) if not before else [])
        pairs = pairs or self._pairs(before, before, within=True)
        pairs = pairs or self._members(before + after) or self._steps(before or self.bound or self.earlier)
        if not pairs and not before and len(after) == 1 and text_at(self.after, 0) == "in":
            # "Sales fell by 5 in May".
            steps = [] if facts.other_words(self.before) else facts.steps
            pairs = [step for step in steps if step[0] in after[0].options]
        if not pairs and before and not after and not facts.steps:
            pairs = self._pairs(before, [r for r in self.earlier if r in self.found])
        if not pairs and (
            says(self.before + self.after, deriving.PLURAL_PRONOUNS)
            or (not before and len(self.earlier) == 2 and "gap" in cues_of(self.before + self.after))
        ):
            pairs = self._pairs(self.earlier, self.earlier, within=True)
        if not pairs or (len(facts.groups) > 1 and not self._pairs(before, after)):
            # Of two names, each can be compared only with the other.
            pairs += [(a, b) for side in facts.groups if len(side) == 2 for a, b in (side, side[::-1])]
        return self._sliced_pairs(pairs, before + after)[:MAX_PAIRS]

    @property
    def possible_pairs(self) -> list[Pair]:
        """What it could compare, where it does not say both sides."""
        pairs = self.facts.like_pairs
        if (
            len(self.facts.groups) == 1
            and any(r.column for r in self._among(self.before))
            and not self.after[1:]
        ):
            return [pair for pair in pairs if not set(pair).isdisjoint(self.subjects)] or pairs
        return pairs

    @cached_property
    def spanned(self) -> list[Pair]:
        """The two rows just named, as in "A was highest and B lowest, 5 apart"."""
        is_span = says(self.after[:3], deriving.AFTER_A_SPAN) or self._ends_on_a_gap
        if len(self.facts.groups) != 1 or self.trailing or not is_span:
            return []
        words = [token for token in self.tokens[: self.index] if not token.depth]
        found = [r for r in self.found if r.token in words]
        if any(r.token.quantity and not r.column and not r.token.rank for r in found):
            return []
        last = self._among(words[words.index(found[-2].token) :]) if len(found) > 1 else []
        named = [r for r in found if r.column]
        ends = (
            last if len(last) == 2 and not any(r.column for r in last) and self._among(self.before) else named
        )
        return self._pairs(ends, ends, within=True) if len(ends) == 2 else []

    @property
    def _ends_on_a_gap(self) -> bool:
        """As in "A had 40 and B 45, a difference of 5"."""
        words = [token for token in self.before if "about" not in token.cues]
        if len(words) != 4 or words[1].text not in ("a", "an") or words[3].text != "of":
            return False
        is_gap = "gap" in words[2].cues or (self.facts.steps and words[2].cues & {"up", "down"})
        return bool(is_gap) and all(token.kind == "mark" for token in self.after)

    def spans_two_rows(self, series: Series) -> bool:
        """As in "5 between the first and the third". Periods and amounts may be added up between two ends."""
        words = deriving.BEFORE_TWO_SIDES - ({"from"} if series.is_additive else set())
        has_ends = len(self._among(self.after)) == 2 and len(self.facts.groups) == 1 and not self.facts.steps
        return has_ends and says(self.after[:4], words) and "total" not in cues_of(self.before)

    def _with_the_next(self, ones: list[Reference], others: list[Reference]) -> list[Pair]:
        """ "Twice the next" is twice the row that comes straight after."""
        if len(self.facts.groups) != 1 or [r.token.text for r in others] != ["next"]:
            return []
        neighbours = {pair for order in self.facts.standings for pair in pairwise(order[:MAX_NAMED])}
        return [pair for pair in self._pairs(ones, others) if pair in neighbours]

    @cached_property
    def beneath(self) -> Rows:
        """The rows listed under it, if it stands in a heading over some of them."""
        facts = self.facts
        below = (c for c in facts.supporters[:MAX_PAIRS] if self.passage in c.passage.above)
        rows = frozenset(row for claim in below for row in rows_of(claim.names, facts.key))
        return rows if len(rows) > 1 and rows < facts.everything else frozenset()

    @property
    def names_its_subject(self) -> bool:
        """Whether its own clause, or the list item that it is in, leaves no doubt whom it is about."""
        own = self._among(self.before)
        if says(self.before, deriving.SINGULAR_PRONOUNS):
            return False
        if (
            not own
            and self.subjects
            and [r for r in self.found if r.column] == self.earlier[:1] == self.earlier
        ):
            return True
        if not own:
            return (
                bool(self.bound) and self.passage.listing is not None and len(self.found) <= len(self.bound)
            )
        return any(r.column for r in own) or (
            len(own) == len(self.subjects) == 1 and len(self.subjects[0]) > 1
        )

    @property
    def says_both_sides(self) -> bool:
        """Whether its sentence refers to two rows, by name or by place."""
        return bool(self.pairs) and "rest" not in cues_of(self.tokens[: self.index]) - cues_of(self.before)

    @property
    def gives_both_ends(self) -> bool:
        """As in "5 between A and third place" and "5 separate top from bottom"."""
        is_between = says(self.after, deriving.BEFORE_TWO_SIDES) and len(self.facts.groups) == 1
        ends = [r for r in self.found if r.token in self.after]
        return is_between and len(ends) == 2 and not self.facts.steps

    @property
    def names_both_sides(self) -> bool:
        """As in "A is 5 ahead of B", "it beat B by 5" and "May fell 5"."""
        before, after = ([r for r in self._among(words) if r.column] for words in (self.before, self.after))
        if len(self.facts.groups) > 1 or len(self._among(self.before + self.after)) > len(before + after):
            return False
        if len(before + after) == 2:
            if any(r.joined for r in before):
                return "gap" in cues_of(self.after) and text_at(self.before, 0) != "after"
            return len(after) < 2 or says(self.after, deriving.BEFORE_TWO_SIDES)
        if self.facts.steps and not after:
            # "By May" is measured from the start.
            is_end = any(
                text_at(self.tokens, index_at(r.token.start, self.passage) - 1) == "by" for r in before
            )
            return not is_end and len(before) == 1 == sum(bool(r.column) for r in self.found)
        return len(after) == 1 and not before and len({r.options[0] for r in self.earlier}) == 1

    def _pairs(self, ones: list[Reference], others: list[Reference], within: bool = False) -> list[Pair]:
        is_joint = "total" in cues_of(self.before + self.after)
        couples = combinations(ones, 2) if within else product(ones, others)
        return [
            pair
            for one, other in couples
            if one.column == other.column or not (one.column and other.column)
            for pair in product(
                one.options + one.together * (not within),
                other.options + other.together * (is_joint and not within),
            )
            if not pair[0] & pair[1] and (is_joint or one.joined or len(pair[0]) == len(pair[1]))
        ]

    def _with_each_other(self, found: list[Reference]) -> list[Pair]:
        """As in "twice any other"."""
        if "rest" not in cues_of(self.after) or len(self.facts.groups) != 1 or not found:
            return []
        ones = found[-1].options
        others = [*self.facts.groups[0][:MAX_NAMED], *(self.facts.everything - one for one in ones)]
        return [(one, other) for one in ones for other in others if not one & other]

    def _members(self, found: list[Reference]) -> list[Pair]:
        """As in "the top two are 5 apart"."""
        words = self.before + self.after
        is_between = "gap" in cues_of(words) or says(
            words, (*deriving.BEFORE_TWO_SIDES, *deriving.AFTER_A_SPAN, "within")
        )
        if len(self.facts.groups) != 1 or not is_between:
            return []
        couples = [
            sorted(rows, key=str) for r in found if not r.column for rows in r.options if len(rows) == 2
        ]
        return [
            (frozenset([a]), frozenset([b]))
            for one, other in couples
            for a, b in ((one, other), (other, one))
        ]

    def _steps(self, found: list[Reference]) -> list[Pair]:
        """As in "May rose 5" and "A grew 5"."""
        if not self.facts.steps or (
            self.after
            and self._among(self.after)
            and len(self.facts.groups) < 2
            and found is not self.earlier
        ):
            return []
        periods = [
            rows
            for r in found + self._among(self.after)
            for rows in r.options
            if any(rows in step for step in self.facts.steps)
        ]
        if len(self.facts.groups) < 2 and not periods:
            return []
        return [step for step in self.facts.steps if not periods or not set(step).isdisjoint(periods)]

    def _sliced_pairs(self, pairs: list[Pair], own: list[Reference]) -> list[Pair]:
        facts = self.facts
        if len(facts.groups) < 2:
            return pairs
        sliced = []
        for one, other in pairs:
            parts = [
                rows
                for r in own
                if r.column
                for rows in r.options + r.together
                if rows & one and rows & other
            ]
            # "A in May against B in June".
            sliced += [(one & a, other & b) for a, b in permutations(parts[:2], 2) if one & a and other & b]
            parts = parts or [facts.everything, *(g for side in facts.groups for g in side[:MAX_NAMED])]
            sliced += [(one & part, other & part) for part in parts if one & part and other & part]
        return list(dict.fromkeys(sliced))


def _last_of_each_column(found: list[Reference], *, is_joint: bool) -> list[Rows]:
    """The nearest name, with those listed beside it; of two key columns, the cells that both name."""
    by_column = {r.column: r.together + r.options * (not (is_joint and r.joined)) for r in found if r.column}
    return [frozenset.intersection(*parts) for parts in product(*by_column.values()) if parts]


def _narrowed(options: list[Rows], earlier: list[Reference]) -> list[Rows]:
    """ "The two" are those just named, if two were."""
    named = [
        rows for rows in _combined([r for r in earlier if r.column]) if len(rows) > 1 and rows in options
    ]
    return named if len(options) > 2 and len(named) == 1 and len(earlier) < 4 else options


def _combined(found: Iterable[Reference]) -> list[Rows]:
    """Each reference, neighbouring names together, and with two key columns the cells where they cross."""
    groups: list[Rows] = []
    by_column: dict[str, dict[Rows, None]] = {}
    for reference in found:
        groups += reference.options
        if reference.column:
            by_column.setdefault(reference.column, {})[reference.options[0]] = None
    unions = [_runs(list(named)[:MAX_NAMED]) for named in by_column.values()]
    groups += [rows for runs in unions for rows in runs]
    groups += [one & other for runs, others in pairwise(unions) for one, other in product(runs, others)]
    return [rows for rows in dict.fromkeys(groups) if rows][:MAX_GROUPS]


def _runs(named: list[Rows]) -> list[Rows]:
    spans = ((i, j) for i, j in combinations(range(len(named) + 1), 2) if j - i <= 3 or j - i == len(named))
    return [frozenset().union(*named[start:end]) for start, end in spans]
