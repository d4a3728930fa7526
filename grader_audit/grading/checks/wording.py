"""Small questions about tokens and claims that many checks ask."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Sequence

from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.quantities import Quantity
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, text_at
from grader_audit.grading.vocabulary.cues import Cue

EXTREMES: frozenset[Cue] = frozenset(("high", "low", "best", "worst"))
NEGATION: frozenset[Cue] = frozenset(("not", "none"))
DIRECTIONS: frozenset[Cue] = frozenset(("up", "down"))
CHANGES: frozenset[Cue] = DIRECTIONS | {"gap"}
COMPARATIVES: frozenset[Cue] = frozenset(("more", "less", "better", "worse"))
# A name after one of these is what the subject is set against: "ahead of B", "unlike B".
SETTING_AGAINST: frozenset[Cue] = frozenset(("better", "worse", "versus"))


def says(tokens: Iterable[Token], words: Container[str]) -> bool:
    return any(token.text in words for token in tokens)


def says_word(tokens: Iterable[Token], word: str) -> bool:
    return any(token.text == word for token in tokens)


def has_name(tokens: Iterable[Token]) -> bool:
    return any(token.names for token in tokens)


def has_outsider(tokens: Iterable[Token]) -> bool:
    """Whether they hold a name from the data that is not in the key."""
    return any(not name.in_key for token in tokens for name in token.names)


def names_in(tokens: Iterable[Token]) -> set[Name]:
    return {name for token in tokens for name in token.names}


def first_index(tokens: Sequence[Token], test: Callable[[Token], object], start: int = 0) -> int:
    """Where the first token from `start` that passes the test stands, or the end."""
    return next((index for index in range(start, len(tokens)) if test(tokens[index])), len(tokens))


def index_at(position: int, passage: Passage) -> int:
    """The index of the first token that starts at or after a position in the text."""
    return bisect_left(passage.tokens, position, key=lambda token: token.start)


def clause_of(token: Token, tokens: Iterable[Token]) -> list[Token]:
    return [other for other in tokens if other.clause == token.clause]


def has_unit(token: Token) -> bool:
    return bool(token.quantity and token.quantity.measure)


def is_unitless(token: Token) -> bool:
    return bool(token.quantity and not token.quantity.measure)


def counts_in(tokens: Iterable[Token]) -> list[int]:
    """The bare numbers among them: the 3 of "the top three"."""
    return [
        int(t.quantity.size) for t in tokens if t.kind == "quantity" and t.quantity and not t.quantity.measure
    ]


def is_zero(token: Token) -> bool:
    return bool(token.kind == "quantity" and token.quantity and not token.quantity.size)


def is_bracketed(token: Token) -> bool:
    return bool(token.quantity and token.quantity.bracketed)


def is_spelled(token: Token) -> bool:
    """Whether it is a number in words, which in a remark is mostly a count of rows."""
    return bool(token.quantity and token.quantity.in_words)


def is_a_known_group(claim: Claim) -> bool:
    """As in "the lowest of the four" and "over those nine months", which assert no figure."""
    before = text_at(claim.passage.tokens, claim.index - 1)
    return is_spelled(claim.token) and before in ("the", "these", "those")


def is_vague(token: Token) -> bool:
    return bool(token.quantity and token.quantity.vague)


def dimension_of(token: Token) -> str | None:
    return token.quantity.dimension if token.quantity else None


def quantity_of(claim: Claim) -> Quantity:
    """The quantity of a claim that is known to be a figure."""
    assert claim.token.quantity
    return claim.token.quantity


def word_before(claim: Claim) -> str:
    return claim.last.text if claim.last else ""


def precedes(claim: Claim, other: Claim) -> bool:
    return claim.token.start < other.token.start


def is_listed(claim: Claim) -> bool:
    """Whether it stands in a table or a list, not in running text."""
    return claim.in_grid or claim.passage.listing is not None


def ends_clause(claim: Claim) -> bool:
    return all(token.kind == "mark" for token in claim.tail)


def is_question(passage: Passage) -> bool:
    return bool(passage.tokens) and passage.tokens[-1].text == "?"


def unit_stems(claim: Claim) -> frozenset[str]:
    """The words that were read as part of the figure: the "days" of "5 days"."""
    return stems(claim.token.text.partition(" ")[2])


def follows_name(claim: Claim) -> bool:
    return claim.name_token is not None and claim.name_token.start < claim.token.start
