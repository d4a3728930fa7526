"""A token: a word or cue phrase, a mark, a quantity, a period, a name or a code."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.vocabulary.cues import Cue

Kind = Literal["word", "mark", "quantity", "period", "name", "code", "ordinal"]
NO_CUES: frozenset[Cue] = frozenset()


@dataclass(slots=True, eq=False)
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    stems: tuple[str, ...] = ()
    cues: frozenset[Cue] = NO_CUES
    quantity: Quantity | None = None
    period: Period | None = None
    names: tuple[Name, ...] = ()
    rank: int | None = None
    clause: int = 0
    # How many brackets it stands in.
    depth: int = 0
    is_possessive: bool = False

    def name_in(self, column: str) -> Name | None:
        for name in self.names:
            if name.column == column:
                return name
        return None


def cues_of(tokens: Iterable[Token]) -> frozenset[Cue]:
    return NO_CUES.union(*[token.cues for token in tokens if token.cues])


def stems_of(tokens: Iterable[Token]) -> set[str]:
    return {stem for token in tokens for stem in token.stems}


def names_in(tokens: Iterable[Token]) -> dict[str, list[Name]]:
    """The different names of each column, in order."""
    found: dict[str, list[Name]] = {}
    for name in dict.fromkeys([name for token in tokens for name in token.names]):
        found.setdefault(name.column, []).append(name)
    return found


def has_text(tokens: Iterable[Token], texts: Container[str]) -> bool:
    return bool([token for token in tokens if token.text in texts])


def has_quantity(tokens: Iterable[Token]) -> bool:
    return "quantity" in [token.kind for token in tokens]


def text_at(tokens: Sequence[Token], index: int) -> str:
    """Empty beyond either end."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def is_scale_note(token: Token) -> bool:
    """ "$000" and "($000s)" give a scale, not a figure."""
    return (
        token.quantity is not None
        and not token.quantity.size
        and "000" in token.text
        and "." not in token.text
    )
