"""The one error that bad input raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the fix."""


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

    return next(iter(get_close_matches(word.lower(), list(choices), n=1, cutoff=cutoff)), None)


def one_of(value: object, choices: Iterable[str]) -> str:
    """The choice that `value` names, in any letter case."""
    options = list(choices)
    word = str(value).strip().lower()
    if word in options:
        return word
    guess = closest(word, options)
    hint = f" (did you mean {guess!r}?)" if guess else ""
    raise InputError(f"{value!r} is not allowed{hint}; use one of: {', '.join(options)}")
