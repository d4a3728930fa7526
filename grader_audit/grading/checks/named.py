"""Whether a name is offered as part of the result or set apart from it."""

from itertools import pairwise

from grader_audit.grading.checks.wording import (
    EXTREMES,
    SETTING_AGAINST,
    clause_of,
    first_index,
    has_name,
    index_at,
    is_bracketed,
    says,
    says_word,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.measures import WEEKDAYS

# How many tokens from a name can be about it, and how many a list of names can stretch back.
REACH = 40
_LIST_REACH = 400
_LONGEST_LINK = 3
_LONGEST_PLEASANTRY = 3


def around(token: Token, passage: Passage) -> tuple[list[Token], list[Token]]:
    """The words before and after a name that are about it, stepping over the names it is listed with."""
    tokens, index = passage.tokens, index_at(token.start, passage)
    start = end = index
    while start > max(0, index - _LIST_REACH) and (
        _continues(tokens[start], tokens[start - 1]) or _links(tokens, start - 1, -1, token)
    ):
        start -= 1
    if start == 1 and tokens[0].cues & (SETTING_AGAINST | {"apart"}):
        comma = _end_of_opening(tokens)
        if index < comma:
            return tokens[:1], tokens[comma : comma + 1]
        start = comma + 1
    while end + 1 < min(len(tokens), index + REACH) and (
        _continues(tokens[end], tokens[end + 1]) or _links(tokens, end + 1, 1, token)
    ):
        end += 1
    return clause_of(tokens[start], tokens[max(0, start - REACH) : start]), _said_after(tokens, end)


def _continues(token: Token, neighbour: Token) -> bool:
    """Whether a neighbour is one more name of a list. An outsider with nothing to join it starts afresh."""
    if not token.names or not neighbour.names:
        return bool(neighbour.names)
    one, other = token.names[0], neighbour.names[0]
    return one.column != other.column or one.in_key == other.in_key


def _end_of_opening(tokens: list[Token]) -> int:
    """In "Unlike A, B and C were...", the comma at which the opening phrase ends and the subject follows."""
    head = tokens[:REACH]
    stop = first_index(head, lambda token: token.kind == "word" and token.text != "and", 1)
    commas = [index for index in range(1, stop) if head[index].text == ","]
    return next((i for i in commas if says_word(head[1:i], "and")), commas[0] if commas else len(tokens))


def _said_after(tokens: list[Token], end: int) -> list[Token]:
    """What follows a list of names, up to the clause of the next name."""
    after = tokens[end + 1 : end + REACH]
    for index, other in enumerate(after):
        if (other.names and (not index or other.clause != tokens[end].clause)) or other.text == ";":
            return [token for token in after[:index] if token.clause != other.clause]
    return after


def _links(tokens: list[Token], index: int, step: int, name: Token) -> bool:
    """Whether the token at `index` only joins one name of a list to the next."""
    if _is_aside(tokens[index], name):
        return step < 0
    if tokens[index].text not in checking.NAME_LINKS:
        return False
    beyond = (
        tokens[index + 1 : index + 1 + _LONGEST_LINK]
        if step > 0
        else tokens[max(0, index - _LONGEST_LINK) : index][::-1]
    )
    for token in beyond:
        if token.names or (step < 0 and _is_aside(token, name)):
            return True
        if token.text not in checking.NAME_LINKS:
            break
    return False


def _is_aside(token: Token, name: Token) -> bool:
    return token.depth > name.depth or is_bracketed(token)


def adds(words: list[Token]) -> bool:
    """Whether they say "also" or "as well", unlike "too dear" and "doing well"."""
    texts = ["", *(token.text for token in words)]
    degrees = {one for one, other in pairwise(words) if one.text == "too" and other.stems}
    return ("as", "well") in pairwise(texts) or any(
        t.text in checking.ADDING_WORDS and t not in degrees for t in words
    )


def is_set_against(before: list[Token]) -> bool:
    """Whether the name after these words is only what another is compared with."""
    return bool(before and before[-1].cues & SETTING_AGAINST)


def name_flags(token: Token, passage: Passage, reading: Reading) -> set[Flag]:
    """For the one name that a question asks for: is this mention the winner, or an also-ran?"""
    key = reading.key
    before, after = around(token, passage)
    own = [t for t in after if t.clause == token.clause or t.depth > token.depth] or after[:8]
    flags: set[Flag] = {"versus"} if _follows_a_comparison(before) else set()
    if _is_placed_lower(before, own, passage, key):
        flags.add("aside" if any(t.rank for t in key.question) else "also_ran")
    elif cues_of(before + own) & ({"next", "apart"} - key.cues):
        flags.add("aside")
    is_denied = (
        "not" in cues_of(own[:2])
        and not key.cues & {"not", "none", "low"}
        and not _denies_next(token, passage)
    )
    is_behind = "worse" in cues_of(own[:4]) and not key.cues & {"low", "worst"}
    if is_denied or is_behind:
        flags.add("aside")
    return flags


def _denies_next(token: Token, passage: Passage) -> bool:
    """In "A, not B" it is B that is denied."""
    index = index_at(token.end, passage)
    after = [t for t in passage.tokens[index : index + 5] if t.text not in (",", *WEEKDAYS)]
    return len(after) > 1 and after[0].text == "not" and bool(after[1].names or after[1].period)


def _follows_a_comparison(before: list[Token]) -> bool:
    near = [token for token in before[-4:] if token.text not in checking.BEFORE_A_NAME][-1:]
    return bool(cues_of(near) & (SETTING_AGAINST | {"next", "more"})) and not says(
        near, checking.LEADING_WORDS
    )


def _is_placed_lower(before: list[Token], own: list[Token], passage: Passage, key: Key) -> bool:
    """Whether it is given a place other than first, and other than the one asked for."""
    ranks = {t.rank for t in before[-4:] + own[:6] if t.rank and key.topic.isdisjoint(t.stems)}
    ranks -= {token.rank for token in key.question}
    is_runner_up = any(token.text.startswith("runner") for token in before + own)
    return bool(ranks and 1 not in ranks) or (passage.block.rank or 1) > 1 or is_runner_up


def is_capitalised(token: Token, reading: Reading) -> bool:
    return reading.document.source.text[token.start].isupper()


def is_proper(token: Token, reading: Reading) -> bool:
    """Whether it is a capitalised word, or a code, that the question does not use."""
    is_name = token.kind == "code" or (
        token.kind == "word" and not token.cues and is_capitalised(token, reading)
    )
    return is_name and not reading.key.topic.issuperset(token.stems)


def is_unknown(token: Token, reading: Reading) -> bool:
    return token.kind == "code" or bool(reading.scope.novel([token]))


def unknown_winner(right: Claim, reading: Reading) -> Token | None:
    """A name that the case does not know, given as the answer before the right one comes up."""
    asked = reading.key.cues & EXTREMES
    if not asked or right.cues & asked or "conclusion" in right.cues or right.in_grid:
        return None
    sentences = (p for p in reading.document.passages if not p.is_heading)
    opening = next((p for p in sentences if len(p.tokens) > _LONGEST_PLEASANTRY), None)
    if not opening or opening.start >= right.passage.start or not opening.cues & asked:
        return None
    is_preamble = opening.cues & {"scanned", "not"} or opening.tokens[0].text in checking.PREAMBLE_OPENERS
    if is_preamble or has_name(opening.tokens):
        return None
    names = [t for t in opening.tokens[:REACH] if is_proper(t, reading) and reading.scope.novel([t])]
    # Any word has a capital at the start of a sentence.
    return names[0] if names and names != opening.tokens[:1] else None
