"""Turning a table of words into a regular expression."""

import re
from collections.abc import Iterable


def one_of(words: Iterable[str]) -> str:
    """A pattern for any of `words`, trying the longest first."""
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))
