"""Text that has been rewritten but still knows where each part came from."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

from grader_audit.cases import Span

# Replacement text, and the stretch of the old text it stands for.
Piece = tuple[str, int, int]


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    parent: "Source | None" = None
    starts: tuple[int, ...] = ()
    pieces: tuple[Piece, ...] = ()

    def rebuilt(self, pieces: Iterable[Piece]) -> "Source":
        kept = tuple([piece for piece in pieces if piece[0]])
        texts = [piece[0] for piece in kept]
        return Source("".join(texts), self, tuple(accumulate(map(len, texts[:-1]), initial=0)), kept)

    def replaced(self, edits: Iterable[tuple[int, int, Iterable[Piece]]]) -> "Source":
        """With each stretch (in order, not overlapping) swapped for its pieces."""
        pieces: list[Piece] = []
        position = 0
        for start, end, replacement in edits:
            pieces.append((self.text[position:start], position, start))
            pieces.extend(replacement)
            position = end
        if not pieces:
            return self
        return self.rebuilt([*pieces, (self.text[position:], position, len(self.text))])

    def sub(self, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> "Source":
        matches = pattern.finditer(self.text)
        return self.replaced((m.start(), m.end(), ((replace(m), m.start(), m.end()),)) for m in matches)

    def original(self, span: Span) -> Span:
        """Where `span` lies in the answer as it was given."""
        if self.parent is None:
            return span
        if not self.pieces:
            return (0, 0)
        start = self._origin(span[0], at_end=False)
        return self.parent.original((start, max(start, self._origin(max(span[0], span[1] - 1), at_end=True))))

    def _origin(self, position: int, at_end: bool) -> int:
        index = bisect_right(self.starts, position) - 1
        text, start, end = self.pieces[index]
        if len(text) != end - start:
            return end if at_end else start
        return min(end, start + position - self.starts[index] + at_end)
