"""Reading a number written out in words: "two hundred and five", "one point two million"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from grader_audit.grading.vocabulary.measures import (
    GROUP_MULTIPLIERS,
    GROUP_SCALES,
    SCALES,
    SMALL_NUMBERS,
    TENS,
)

HALF = re.compile(r" and a half\b")
_WORD = re.compile(r"[\s-]?([a-z]+)")
_ZERO, _ONE = Decimal(0), Decimal(1)
# Words that belong to a number only if more of it follows, and the kinds of word they may come after.
_LINKS = {"a": ("",), "and": ("hundred", "scale"), "point": ("small", "tens", "hundred")}


@dataclass(slots=True)
class _Number:
    """`total` is what scale words have closed, `group` the rest, and `previous` the kind of the last word."""

    total: Decimal = _ZERO
    group: Decimal = _ZERO
    step: Decimal = _ONE
    previous: str = ""

    def take(self, word: str) -> bool:
        """Add `word` to the number, if it can come next."""
        previous, small = self.previous, SMALL_NUMBERS.get(word)
        if small is not None and previous == "point":
            self.step /= 10
            self.group += small * self.step
        elif small is not None and previous != "small" and (previous != "tens" or small < 10):
            self.group, self.step, self.previous = self.group + small, _ONE, "small"
        elif word in TENS and previous not in ("small", "tens", "point"):
            self.group, self.step, self.previous = self.group + TENS[word], _ONE, "tens"
        elif word in GROUP_MULTIPLIERS and previous in ("small", "tens", "a"):
            self.group, self.previous = (self.group or _ONE) * GROUP_MULTIPLIERS[word], "hundred"
        elif word in GROUP_SCALES and previous not in ("", "scale", "and"):
            self.total += (self.group or _ONE).scaleb(SCALES[word])
            self.group, self.step, self.previous = _ZERO, self.step.scaleb(SCALES[word]), "scale"
        else:
            return False
        return True


def read_cardinal(text: str, start: int) -> tuple[Decimal, Decimal, int]:
    """The size and last place of the number at `start`, and its end (`start` if there is none)."""
    number = _Number()
    end = position = start
    while match := _WORD.match(
        text, position + (number.previous == "scale" and text.startswith(",", position))
    ):
        word, position = match[1], match.end()
        if number.take(word):
            end = position
        elif number.previous in _LINKS.get(word, ()):
            number.previous = word
        else:
            break
    size = number.total + number.group
    if end > start and (half := HALF.match(text, end)):
        return size + Decimal("0.5"), Decimal("0.1"), half.end()
    return size, number.step, end
