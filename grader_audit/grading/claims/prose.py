"""Claims in sentences and list items: which words label each figure, and which row it belongs to."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary.words import PREPOSITIONS

# How far a label reaches. A limit keeps one endless sentence from costing quadratic time.
REACH = 40
_COORDINATORS = frozenset((",", "and", "&", "the", "/", "+", "plus", "both", "or", "nor", ";", "as well as"))
_LINKS = PREPOSITIONS | {"-", ":", "(", "→", "is", "are", "was", "were"}


def is_value(token: Token, key: Key) -> bool:
    """Whether the token could be a cell of the key, as opposed to naming a row."""
    if token.names:
        return any(name.column not in key.key_columns for name in token.names)
    if token.kind == "period":
        return token.quantity is not None or any(column.unit.is_period for column in key.columns)
    return token.kind == "quantity"


def prose_claims(passage: Passage, key: Key) -> list[Claim]:
    tokens = passage.tokens
    places = [index for index, token in enumerate(tokens) if is_value(token, key)]
    if not places:
        return []
    figures = [
        index
        for index in places
        if tokens[index].kind == "quantity" or not tokens[index].quantity or _wants_year(key)
    ]
    claims = [_labelled(passage, index) for index in places]
    bound = [(index, claim) for index, claim in zip(places, claims, strict=True)]
    for column in key.key_columns:
        _Binder(passage, column, figures).bind(bound)
    _number_series(claims, passage)
    return claims


def repeat_pattern(claims: list[Claim], key: Key) -> None:
    """ "A had 5 in Q1 and 6 in Q2, B 7 and 8": B's figures follow the pattern that A's set."""
    for outer, inner in (key.key_columns, key.key_columns[::-1]):
        runs = [list(run) for _, run in groupby(claims, lambda claim: claim.names.get(outer))]
        pattern = [claim.names.get(inner) for claim in runs[0]] if runs else []
        if len(pattern) > 1 and all(names and pattern.count(names) == 1 for names in pattern):
            for run in runs[1:]:
                if len(run) == len(pattern) and all(
                    claim.names.get(inner) in (pattern[-1], None) for claim in run
                ):
                    for claim, names in zip(run, pattern, strict=True):
                        claim.names[inner] = names or []


def _wants_year(key: Key) -> bool:
    return any(column.unit == "year" for column in key.columns)


def _labelled(passage: Passage, index: int) -> Claim:
    tokens, token = passage.tokens, passage.tokens[index]
    lead: list[Token] = []
    for place in range(index - 1, max(0, index - REACH) - 1, -1):
        other = tokens[place]
        if other.depth > token.depth:
            continue
        if (
            _is_like(other, token)
            and not (other.quantity and other.quantity.bracketed)
            and not _is_determiner(tokens, place)
        ):
            # The rest of an earlier figure's clause labels that figure.
            lead = (
                [t for t in lead if t.clause != other.clause]
                if other.clause != token.clause
                else _own_part(lead)
            )
            break
        lead.append(other)
    tail: list[Token] = []
    for place, other in enumerate(tokens[index + 1 : index + REACH], index + 1):
        if other.depth > token.depth:
            continue
        if other.clause != token.clause or other.text == ")":
            # "5 points ahead of B" opens a clause for B, but still says what the 5 is.
            tail += [other] if len(tail) < 3 and other.cues & {"better", "worse"} else []
            break
        if _is_like(other, token) and not _is_determiner(tokens, place):
            tail = tail[: max(len(tail) - len(_own_part(tail[::-1])), bool(tail and tail[0].text == "of"))]
            break
        tail.append(other)
    return Claim(token, passage, lead[::-1], tail, line=passage.start, rank=_item_rank(passage))


def _item_rank(passage: Passage) -> int | None:
    return passage.block.rank if passage.previous is None else None


def _own_part(between: list[Token]) -> list[Token]:
    """Of the words between two figures of a clause (nearest the second first), those that introduce the second."""
    if between and between[0].text in (":", "=", "-"):
        return between
    for count, token in enumerate(between):
        if token.stems and not token.cues or token.names or token.period:
            return between[:count]
    return between if len(between) < 3 else between[:-1]


def _number_series(claims: list[Claim], passage: Passage) -> None:
    slots: Counter[object] = Counter()
    for claim in claims:
        quantity = claim.token.quantity
        kind = (claim.token.kind, quantity.dimension if quantity else None)
        row = tuple(name for names in claim.names.values() for name in names)
        slots[row, kind] += 1
        owner = -passage.listing - 1 if passage.listing is not None else passage.start
        claim.series = (owner, hash((kind, slots[row, kind])))


class _Binder:
    """Gives each figure of one passage its names in one key column, reading left to right."""

    def __init__(self, passage: Passage, column: str, figures: list[int]) -> None:
        self.passage, self.tokens, self.column = passage, passage.tokens, column
        self.places = {i: name for i, token in enumerate(self.tokens) if (name := token.name_in(column))}
        self.figures = dict.fromkeys(figures)
        self.figure_clauses = {self.tokens[index].clause for index in figures}
        # Names that came after their figure, and names that have a figure at all.
        self.trailing: set[int] = set()
        self.taken: set[int] = set()

    def bind(self, claims: list[tuple[int, Claim]]) -> None:
        paired = (self.respectively() or self.figures_first()) if len(self.places) > 1 else {}
        current: list[int] = []
        inherited = None
        for index, claim in claims:
            found = [paired[index]] if index in paired else self.names_of(index, claim, current)
            if index in self.figures:
                self.taken.update(found)
                current = found if claim.token.depth == 0 or not current else current
            if found:
                claim.names[self.column] = [self.places[place] for place in found]
                claim.name_token = claim.name_token or self.tokens[found[0]]
                self.note_subject(claim, found[0])
            else:
                inherited = inherited if inherited is not None else self.inherited()
                if inherited:
                    claim.names[self.column] = inherited

    def names_of(self, index: int, claim: Claim, current: list[int]) -> list[int]:
        before, after = self.nearest(index, -1), self.nearest(index, 1)
        clause = claim.token.clause
        before_is_own = (
            before is not None and self.tokens[before].clause == clause and before not in self.taken
        )
        is_multiple = claim.token.quantity is not None and claim.token.quantity.dimension == "multiple"
        if after is not None and not before_is_own and not is_multiple and self.is_attached(index, after):
            if before is None or before in self.taken or not self.is_subject(before, index):
                run = self.run(after, 1)
                self.trailing.update(run)
                return run
        if before is not None and before not in self.taken:
            return self.run(before, -1)
        if before is not None and current:
            return current
        if (
            after is not None
            and self.tokens[after].clause not in self.figure_clauses - {clause}
            and not self.inherited()
        ):
            return (
                self.run(after, 1)
                if "total" not in cues_of(claim.lead + claim.tail) and self.is_near(index, after)
                else []
            )
        return current

    def nearest(self, index: int, step: int) -> int | None:
        depth = self.tokens[index].depth
        for place in range(index + step, index + step * REACH, step):
            if not 0 <= place < len(self.tokens):
                break
            if place in self.places and (
                self.tokens[place].depth <= depth or step > 0 or not self.has_outer_name(place)
            ):
                return place
        return None

    def has_outer_name(self, place: int) -> bool:
        return any(p in self.places and not self.tokens[p].depth for p in range(max(0, place - REACH), place))

    def is_attached(self, index: int, place: int) -> bool:
        """Whether the name after a figure is that figure's: "5 calls", "$5M in EMEA", "5 (EMEA)"."""
        figure, between = self.tokens[index], self.tokens[index + 1 : place]
        outer = [t for t in between if t.depth <= figure.depth and not (t.quantity and t.quantity.bracketed)]
        if any(
            t.kind == "quantity" or t.clause != figure.clause or (t.text == ":" and t is not outer[0])
            for t in outer
        ):
            return False
        if self.tokens[place].depth > figure.depth:
            return between[-1].text == "(" and self.tokens[place].clause not in self.figure_clauses
        if self.tokens[place].clause != figure.clause or "versus" in cues_of(outer):
            return False
        following = self.tokens[place + 1 : place + 3]
        has_own_figure = (
            len(following) == 2 and following[0].text in (":", "=") and following[1].kind == "quantity"
        )
        return len(outer) <= 7 and not has_own_figure

    def is_subject(self, place: int, index: int) -> bool:
        """Whether an earlier name, in another clause, is still waiting for its figure: "APAC led, with $5M over EMEA"."""
        return self.tokens[index - 1].text in ("with", "at", "(") and index - place < 8 and not self.trailing

    def is_near(self, index: int, place: int) -> bool:
        return place - index <= 6 and index <= 3 and self.tokens[0].text in ("at", "with")

    def run(self, place: int, step: int) -> list[int]:
        """The names coordinated with the one at `place`: "A, B and C"."""
        run = [place]
        position = place + step
        has_link = False
        while 0 <= position < len(self.tokens):
            token = self.tokens[position]
            if position in self.places:
                is_free = position not in self.taken and (step < 0 or not self.awaits_figure(position))
                if not is_free or not has_link:
                    break
                run.append(position)
                has_link = False
            elif token.text in _COORDINATORS and token.text != ";":
                has_link = True
            else:
                break
            position += step
        run.sort()
        has_and = any(
            t.text in ("and", "&", "/", "+", "plus", "or", "nor") for t in self.tokens[run[0] : run[-1]]
        )
        return (
            run
            if has_and
            or "each" in self.passage.cues
            or self.tokens[run[-1] + 1 : run[-1] + 2]
            and self.tokens[run[-1] + 1].text == ":"
            else [place]
        )

    def awaits_figure(self, place: int) -> bool:
        following = self.tokens[place + 1 : place + 2]
        return self.tokens[place].clause in self.figure_clauses or bool(
            following and following[0].text in ("with", "(", ":")
        )

    def respectively(self) -> dict[int, int]:
        """Pairs a run of names with a run of as many figures: "A and B had 5 and 7"."""
        paired: dict[int, int] = {}
        name_runs = [run for run in self.runs(list(self.places), 3) if len(run) > 1]
        figures = [
            i
            for i in self.figures
            if not self.tokens[i].depth or self.tokens[i - 1].text in ("(", "and", ",", "/")
        ]
        is_stated = "respectively" in self.passage.cues
        if is_stated:
            figures = sorted(
                figures
                + [i for i, t in enumerate(self.tokens) if t.cues & {"null", "none"} and t.kind == "word"]
            )
        for run in self.runs(figures, 4 if is_stated else 3) if name_runs else ():
            by_kind = [
                i
                for i in run
                if _dimension(self.tokens[i]) in (_dimension(self.tokens[run[0]]), None, "word")
                or self.tokens[run[0]].kind == "word"
            ]
            fitting = [names for names in name_runs if len(names) == len(by_kind)]
            earlier = [names for names in fitting if names[-1] < run[0]]
            names = earlier[-1] if earlier else fitting[0] if fitting else None
            if names and (is_stated or self.is_bare_run(by_kind, names)):
                paired.update(zip(by_kind, names, strict=True))
        return paired

    def figures_first(self) -> dict[int, int]:
        """Pairs figures and names that take turns, a figure leading: "5 went to A, and 7, a record, to B"."""
        names = [place for place in self.places if not self.tokens[place].depth]
        figures = [
            i
            for i in self.figures
            if not self.tokens[i].depth and not (self.tokens[i].text.isalpha() and self.tokens[i].quantity)
        ]
        kinds = {_dimension(self.tokens[index]) for index in figures} - {None}
        turns = [place for pair in zip(figures, names, strict=False) for place in pair]
        is_regular = len(figures) == len(names) > 1 and len(kinds) < 2 and turns == sorted(turns)
        if not is_regular or any(
            t.text == ":" or "total" in t.cues
            for t in self.tokens[: names[0]]
            if t.text != ":" or t.start > self.tokens[figures[0]].start
        ):
            return {}
        return dict(zip(figures, names, strict=True))

    def is_bare_run(self, figures: list[int], names: list[int]) -> bool:
        between = self.tokens[figures[0] : figures[-1]]
        if len({_dimension(self.tokens[i]) for i in figures} - {None}) > 1 or "each" in self.passage.cues:
            return False
        is_next = not any(p in self.places for p in range(names[-1] + 1, figures[0]))
        noun = [token.text for token in self.tokens[figures[-1] + 1 : figures[-1] + 2]]
        return is_next and all(
            t.kind != "word" or t.text in ("and", "vs", "versus", "to", *noun) for t in between
        )

    def runs(self, places: list[int], gap: int) -> Iterator[list[int]]:
        """Stretches of `places` that a comma or "and" links, with nothing of the other sort between."""
        run: list[int] = []
        for place in places:
            between = self.tokens[run[-1] + 1 : place] if run else []
            is_linked = any(t.text in _COORDINATORS or t.text in ("vs", "versus", "to") for t in between)
            is_clean = not any(t.kind == "quantity" or t.name_in(self.column) for t in between)
            if run and not (is_linked and is_clean and len(between) <= gap):
                yield run
                run = []
            run.append(place)
        if run:
            yield run

    def inherited(self) -> list[Name]:
        """The name that a passage without one takes from its list item, the sentence before, or a heading."""
        passage = self.passage
        sources = [p for p in passage.above if p.is_heading or p.block.kind == "item" or len(p.tokens) < 8]
        # A paragraph after a titled list has left that title behind.
        if passage.block.kind == "text" and passage.block.group > 1 + max(
            (p.block.group for p in sources), default=0
        ) - bool(passage.before and passage.before.block.kind == "item" and passage.listing is None):
            sources = []
        previous = passage.previous
        is_open = previous and not (
            previous.cues & {"none", "null", "not"}
            or "total" in passage.cues
            or any(t.kind == "quantity" for t in previous.tokens)
        )
        if previous and (passage.block.kind == "item" or "pronoun" in self.tokens[0].cues or is_open):
            while (
                previous.previous
                and not any(t.name_in(self.column) for t in previous.tokens)
                and len(sources) < 9
            ):
                previous = previous.previous
            sources.insert(0, previous)
        for source in sources:
            names = list(
                dict.fromkeys(name for token in source.tokens if (name := token.name_in(self.column)))
            )
            if names:
                return names if len(names) == 1 else []
        return []

    def note_subject(self, claim: Claim, place: int) -> None:
        first = next(iter(self.places))
        if (
            first < place
            and first not in self.taken
            and cues_of(self.tokens[max(first, place - 6) : place])
            & {"better", "worse", "versus", "more", "less"}
        ):
            claim.subject = {self.column: [self.places[first]]}


def _dimension(token: Token) -> str | None:
    return token.quantity.dimension if token.quantity and token.kind == "quantity" else token.kind


def _is_like(one: Token, other: Token) -> bool:
    """Whether two tokens are values of the same sort, so that the words of one are not the other's."""
    if one.kind == "period" and other.kind == "period":
        return bool(one.period and other.period and one.period.length <= other.period.length)
    return one.kind == other.kind


def _is_determiner(tokens: list[Token], place: int) -> bool:
    """The "three" of "these three owe $5M" is part of the subject, not a figure of its own."""
    token = tokens[place]
    is_bare = token.quantity is not None and not token.quantity.measure and token.quantity.size < 100
    return (
        is_bare
        and place > 0
        and tokens[place - 1].text in ("these", "those", "the", "all", "across all", "top", "bottom", "other")
    )
