"""A small count followed by the names of what it counts: "three sites: Ulm, Graz and Linz"."""

from itertools import groupby

from grader_audit.grading.checks.named import REACH, is_capitalised
from grader_audit.grading.checks.wording import first_index, says
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.words import LEGAL_SUFFIXES

# "Austin, TX" is one name.
_SHORTEST_NAME = 3


def names_called(count: Claim, reading: Reading) -> int | None:
    """How many names follow the count's colon, where nothing else does and each is plainly one name."""
    rest = count.passage.tokens[count.index + 1 : count.index + 1 + REACH]
    colon = first_index(rest, lambda token: token.text == ":")
    if count.is_part_of or any(token.kind in ("quantity", "mark") for token in rest[:colon]):
        return None
    listed = rest[colon + 1 : -1]
    if not listed or rest[-1] is not count.passage.tokens[-1] or rest[-1].text != ".":
        return None
    names = [list(run) for is_link, run in groupby(listed, lambda t: t.text in (",", "and")) if not is_link]
    links = [token.text for token in listed if token.text in (",", "and")]
    is_closed = links.count("and") == 1 and links[-1] == "and" and "," in links
    return len(names) if is_closed and all(_is_a_name(name, reading) for name in names) else None


def _is_a_name(tokens: list[Token], reading: Reading) -> bool:
    is_whole = tokens[-1].end - tokens[0].start >= _SHORTEST_NAME and not says(tokens[:1], LEGAL_SUFFIXES)
    is_worded = all(is_capitalised(t, reading) or t.kind == "quantity" for t in tokens)
    return is_whole and is_worded and is_capitalised(tokens[0], reading) and not tokens[0].period
