"""The one error that bad input raises."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line in which users' text cannot move a terminal's cursor."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the fix."""

    def __str__(self) -> str:
        return "\n".join(map(printable, super().__str__().split("\n")))


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def closest(word: str, choices: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The choice that `word` is probably a slip for."""
    from difflib import get_close_matches

    lowered = {choice.lower(): choice for choice in sorted(choices)}
    return next((lowered[found] for found in get_close_matches(word.lower()[:200], lowered, 1, cutoff)), None)


def one_of(value: object, choices: Iterable[str]) -> str:
    """The choice that `value` names, in any letter case."""
    options = list(choices)
    word = str(value).strip().lower()
    if word in options:
        return word
    guess = closest(word, options)
    hint = f" (did you mean {guess!r}?)" if guess else ""
    raise InputError(f"{value!r} is not allowed{hint}; use one of: {', '.join(options)}")
