"""Whether a name is offered as part of the result or set apart from it."""

from bisect import bisect_left

from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of

_LINKS = frozenset((",", "and", "or", "nor", "the", "&", "/"))
REACH = 40


def place_of(token: Token, passage: Passage) -> int:
    return bisect_left(passage.tokens, token.start, key=lambda other: other.start)


def around(token: Token, passage: Passage) -> tuple[list[Token], list[Token]]:
    """The words before and after a name that are about it, stepping over the names it is listed with."""
    tokens, index = passage.tokens, place_of(token, passage)
    start = end = index
    while start > max(0, index - 10 * REACH) and (
        tokens[start - 1].names or _links(tokens, start - 1, -1, token)
    ):
        start -= 1
    if start == 1 and tokens[0].cues & {"versus", "better", "worse", "apart"}:
        # "Unlike A, B and C were...": an opening phrase ends at a comma, and the subject follows.
        commas = [
            i
            for i in range(1, min(len(tokens), REACH))
            if tokens[i].text == "," and not any(t.kind == "word" and t.text != "and" for t in tokens[1:i])
        ]
        comma = next(
            (i for i in commas if any(t.text == "and" for t in tokens[1:i])),
            commas[0] if commas else len(tokens),
        )
        if index < comma:
            return tokens[:1], tokens[comma : comma + 1]
        start = comma + 1
    while end + 1 < min(len(tokens), index + REACH) and (
        tokens[end + 1].names or _links(tokens, end + 1, 1, token)
    ):
        end += 1
    before = [t for t in tokens[max(0, start - REACH) : start] if t.clause == tokens[start].clause]
    after = []
    for other in tokens[end + 1 : end + REACH]:
        if (other.names and other.clause != tokens[end].clause) or other.text == ";":
            after = [t for t in after if t.clause != other.clause]
            break
        after.append(other)
    return before, after


def _links(tokens: list[Token], index: int, step: int, name: Token) -> bool:
    """Whether the token at `index` only joins one name of a list to the next."""
    if tokens[index].depth > name.depth or (tokens[index].quantity and tokens[index].quantity.bracketed):  # type: ignore[union-attr]
        return step < 0
    beyond = tokens[index + step : index + 4 * step : step] if index + 4 * step >= 0 else tokens[:index][::-1]
    for token in beyond if tokens[index].text in _LINKS else ():
        if token.names or (
            step < 0 and (token.depth > name.depth or token.quantity and token.quantity.bracketed)
        ):
            return True
        if token.text not in _LINKS:
            break
    return False


def name_flags(token: Token, passage: Passage, reading: Reading) -> set[Flag]:
    """For the one name that a question asks for: is this mention the winner, or an also-ran?"""
    before, after = around(token, passage)
    own = [t for t in after if t.clause == token.clause or t.depth > token.depth] or after[:8]
    flags: set[Flag] = set()
    near = [t for t in before[-4:] if t.text not in ("the", "by")]
    if (
        near
        and near[-1].cues & {"better", "worse", "versus", "next", "more"}
        and near[-1].text not in ("led", "leads", "lead", "then")
    ):
        flags.add("versus")
    ranks = [
        t.rank
        for t in before[-4:] + own[:6]
        if t.rank
        and not reading.key.topic.intersection(t.stems)
        and not any(q.rank == t.rank for q in reading.key.question)
    ]
    if (
        (ranks and 1 not in ranks)
        or (passage.block.rank or 1) > 1
        or any(t.text.startswith("runner") for t in before + own)
    ):
        flags.add("also_ran" if not any(t.rank for t in reading.key.question) else "aside")
    elif cues_of(before + own) & {"next", "apart"} - reading.key.cues:
        flags.add("aside")
    if (
        own
        and "not" in cues_of(own[:2])
        and "not" not in reading.key.cues
        and not reading.key.cues & {"none", "low"}
    ):
        flags.add("aside")
    if cues_of(own[:4]) & {"worse"} and not reading.key.cues & {"low", "worst"}:
        flags.add("aside")
    return flags


def is_proper(token: Token, reading: Reading) -> bool:
    """Whether it is a capitalised word, or a code, that the question does not use."""
    is_capitalised = (
        token.kind == "word" and not token.cues and reading.document.source.text[token.start].isupper()
    )
    return (
        (is_capitalised or token.kind == "code")
        and bool(token.stems)
        and not reading.key.topic.issuperset(token.stems)
    )


def unknown_winner(right: Claim, reading: Reading) -> Token | None:
    """A name that the case does not know, given as the answer before the right one is mentioned in passing."""
    key = reading.key
    opening = next(
        (
            passage
            for passage in reading.document.passages
            if not passage.is_heading and len(passage.tokens) > 3
        ),
        None,
    )
    if (
        not opening
        or opening.start >= right.passage.start
        or not opening.cues & key.cues & {"high", "low", "best", "worst"}
    ):
        return None
    if (
        right.cues & key.cues & {"high", "low", "best", "worst"}
        or "conclusion" in right.cues
        or opening.cues & {"scanned", "not"}
        or opening.tokens[0].text in ("i", "to", "here", "here's")
    ):
        return None
    names = [
        token
        for token in opening.tokens[:REACH]
        if is_proper(token, reading) and reading.scope.novel([token])
    ]
    is_name = len(names) > 1 or (names and names[0] is not opening.tokens[0])
    return (
        names[0]
        if is_name and not right.in_grid and not any(token.names for token in opening.tokens)
        else None
    )
