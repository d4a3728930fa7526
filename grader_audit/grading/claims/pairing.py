"""Pairing several names with as many figures, where the nearest name would be the wrong one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from grader_audit.grading.claims.passage import Passage
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, has_text, text_at
from grader_audit.grading.vocabulary.grammar import PAIR_LINKS, RUN_ENDS, RUN_LINKS

# The most tokens between two members of a run. A sentence that says "respectively" is allowed one more.
_MAX_GAP = 3


class Pairing:
    """`names` and `figures` are places among the passage's tokens, in order."""

    def __init__(self, passage: Passage, names: list[int], figures: list[int]) -> None:
        self.tokens, self.cues, self.names, self.figures = passage.tokens, passage.cues, names, figures
        self.is_stated = "respectively" in passage.cues

    def pairs(self) -> dict[int, int]:
        """The name of each figure that has been paired."""
        return self._respectively() or self._figures_first()

    def _respectively(self) -> dict[int, int]:
        """A run of names and a run of as many figures: "A and B had 5 and 7"."""
        by_length: dict[int, list[list[int]]] = {}
        for run in self._runs(self.names, _MAX_GAP):
            if len(run) > 1:
                by_length.setdefault(len(run), []).append(run)
        paired: dict[int, int] = {}
        for run in self._runs(self._listed_values(), _MAX_GAP + self.is_stated) if by_length else ():
            first = next(
                filter(None, (_dimension(self.tokens[i]) for i in run[: 1 + self.is_stated * len(run)])), None
            )
            values = [
                i for i in run if first == "word" or _dimension(self.tokens[i]) in (first, None, "word")
            ]
            # With a figure too many, pairing in order still beats letting any name take any figure.
            if self.is_stated and len(values) not in by_length and "total" not in self.cues:
                values = values[:-1]
            if fitting := by_length.get(len(values)):
                # The last run of names before the figures, or else the first after them.
                names = fitting[max(0, bisect_left(fitting, run[0], key=lambda names: names[-1]) - 1)]
                if self.is_stated or self._is_bare_run(values, names):
                    paired.update(zip(values, names, strict=True))
        return paired

    def _listed_values(self) -> list[int]:
        """The figures that can be members of a run, with the "none" of "5 and none respectively"."""
        tokens = self.tokens
        values = [
            i for i in self.figures if not tokens[i].depth or tokens[i - 1].text in ("(", "and", ",", "/")
        ]
        if self.is_stated:
            values += [i for i, t in enumerate(tokens) if t.kind == "word" and t.cues & {"null", "none"}]
        return sorted(values)

    def _runs(self, places: list[int], gap: int) -> Iterator[list[int]]:
        """Stretches of `places` that a comma or "and" links, with no other name or figure between."""
        run: list[int] = []
        for place in places:
            if run and not (place - run[-1] - 1 <= gap and self._are_linked(run[-1], place)):
                yield run
                run = []
            run.append(place)
        if run:
            yield run

    def _are_linked(self, one: int, other: int) -> bool:
        between = self.tokens[one + 1 : other]
        # A name of another key column parts two figures, but not two names: "A in May, B in May".
        is_parted = self._has_name(one, other) if self.tokens[one].names else any(t.names for t in between)
        # "5 each, losing 7 and 9 respectively, and 2" is three runs.
        is_parted = is_parted or has_text(between, RUN_ENDS)
        return has_text(between, RUN_LINKS) and not has_quantity(between) and not is_parted

    def _has_name(self, after: int, before: int) -> bool:
        return bisect_right(self.names, after) < bisect_left(self.names, before)

    def _is_bare_run(self, figures: list[int], names: list[int]) -> bool:
        """Whether like figures follow the names with no words of their own but a shared noun."""
        is_shared = "each" in cues_of(self.tokens[figures[0] : figures[-1] + 3])
        if is_shared or not self._are_alike(figures) or self._has_name(names[-1], figures[0]):
            return False
        noun = text_at(self.tokens, figures[-1] + 1)
        words = [token.text for token in self.tokens[figures[0] : figures[-1]] if token.kind == "word"]
        return all(word in PAIR_LINKS or word == noun for word in words)

    def _figures_first(self) -> dict[int, int]:
        """Figures and names that take turns, a figure leading: "5 went to A, and 7, a record, to B"."""
        tokens = self.tokens
        names = [place for place in self.names if not tokens[place].depth]
        figures = [
            i
            for i in self.figures
            if not tokens[i].depth and not (tokens[i].quantity and tokens[i].text.isalpha())
        ]
        if not len(figures) == len(names) > 1 or not self._are_alike(figures):
            return {}
        turns = [place for pair in zip(figures, names, strict=True) for place in pair]
        # In "5 in total: A..." the first figure is no row's.
        is_total = any("total" in t.cues for t in tokens[: names[0]]) or has_text(
            tokens[figures[0] : names[0]], (":",)
        )
        return dict(zip(figures, names, strict=True)) if turns == sorted(turns) and not is_total else {}

    def _are_alike(self, figures: list[int]) -> bool:
        return len({_dimension(self.tokens[index]) for index in figures} - {None}) < 2


def _dimension(token: Token) -> str | None:
    return token.quantity.dimension if token.quantity and token.kind == "quantity" else token.kind
