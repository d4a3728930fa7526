"""The other spellings of a name that is a band of numbers: "65_plus", "31-60 days", "2024-25"."""

import re
from collections.abc import Iterator

from grader_audit.grading.vocabulary.cues import phrases
from grader_audit.grading.vocabulary.measures import CURRENCY_SIGNS
from grader_audit.grading.vocabulary.row_labels import CLOSED_BAND, LOWER_BAND, UPPER_BAND

Words = tuple[str, ...]

_BANDS = [phrases(wordings) for wordings in (CLOSED_BAND, UPPER_BAND, LOWER_BAND)]
_END = re.compile(r"\d+[km]?")
_TWO_YEARS = re.compile(r"(?:[a-z]y ?)?(?:20)?(\d\d) (?:20)?(\d\d)")
_YEAR_PREFIXES = ("", "20", "fy", "sy", "ay", "fy20")


def band_spellings(words: Words) -> Iterator[Words]:
    """`words` are those of a name, which may end in a unit."""
    bare = [word for word in words if word not in CURRENCY_SIGNS]
    ends = [word for word in bare if _END.fullmatch(word)]
    if (years := _TWO_YEARS.fullmatch(" ".join(words))) and int(years[2]) - int(years[1]) == 1:
        yield from ((p + years[1], century + years[2]) for p in _YEAR_PREFIXES for century in ("", "20"))
    elif 0 < len(ends) < 3:
        for band in _BANDS:
            wordings = [_filled(wording, ends[0], ends[-1]) for wording in band]
            own = next((w for w in wordings if tuple(bare[: len(w)]) == w), None)
            if own and len(bare) - len(own) < 2 and (len(ends) == 2) == (band is _BANDS[0]):
                yield from wordings
                for sign in set(words) - set(bare):
                    yield from (_with_sign(w, sign, marked) for w in wordings for marked in (ends, ends[:1]))
                yield from (_with_unit(wording, ends[-1], bare[len(own) :]) for wording in wordings)
                # "31-60d".
                yield from (_filled(w, ends[0] + "d" * ("M" not in w), ends[-1] + "d") for w in band)


def _filled(wording: Words, first: str, last: str) -> Words:
    return tuple({"N": first, "M": last}.get(word, word) for word in wording)


def _with_sign(wording: Words, sign: str, ends: list[str]) -> Words:
    return tuple(part for word in wording for part in ((sign, word) if word in ends else (word,)))


def _with_unit(wording: Words, end: str, unit: list[str]) -> Words:
    """ "90 days or more"."""
    after = wording.index(end) + 1
    return (*wording[:after], *(unit or ["day"]), *wording[after:])
