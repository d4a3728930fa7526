"""A sentence cut into the parts that each say one thing, and whom each part says it of."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise, takewhile

from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    EXTREMES,
    clause_of,
    has_name,
    is_bracketed,
    names_in,
    says,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, text_at
from grader_audit.grading.vocabulary import statements as words

_LINKS = (",", "and", "&")
_BEFORE_A_NAME = ("the", "in", "both", "only")
# How many names and links of a list are looked through for its "and".
_LIST_REACH = 24


@dataclass(eq=False)
class Part:
    # The word or mark that opens it, if any, comes first. Brackets inside it are left out.
    tokens: list[Token]
    before: "Part | None" = None
    after: "Part | None" = None

    @property
    def opener(self) -> str:
        return self.tokens[0].text if self.before else ""

    @property
    def body(self) -> list[Token]:
        """Its words after those that tie it on: ", and then"."""
        start = 0
        while start < len(self.tokens) and (
            self.tokens[start].text in words.PART_OPENERS or self.tokens[start].kind == "mark"
        ):
            start += 1
        return self.tokens[start:]

    @property
    def ties(self) -> list[str]:
        return [token.text for token in self.tokens[: len(self.tokens) - len(self.body)]]


def parts_of(passage: Passage) -> list[Part]:
    tokens = [token for token in passage.tokens if not token.depth and token.text not in ".!()"]
    parts: list[Part] = []
    for index, token in enumerate(tokens):
        if not parts:
            parts.append(Part([]))
        elif _opens_a_part(tokens, index, parts[-1]) and parts[-1].body:
            parts.append(Part([], parts[-1]))
        parts[-1].tokens.append(token)
    for part, following in pairwise(parts):
        part.after = following
    return parts


def part_with(token: Token, passage: Passage, parts: list[Part]) -> Part:
    """A bracket is a part of its own, which comes after the words before it."""
    outer = next((part for part in reversed(parts) if part.tokens[0].start <= token.start), None)
    if outer and not token.depth:
        return outer
    before = outer and Part([t for t in outer.tokens if t.start < token.start], outer.before)
    return Part([t for t in clause_of(token, passage.tokens) if t.text != ")"], before)


def _opens_a_part(tokens: list[Token], index: int, part: Part) -> bool:
    token, following = tokens[index], text_at(tokens, index + 1)
    if token.text in _LINKS and _is_inside_a_list(tokens, index, part):
        return False
    if token.text in ("before", "after"):
        return following.endswith("ing")
    if token.text == "since":
        return not any(other.names and other.period for other in tokens[index + 1 : index + 2])
    if token.text == "but":
        return tokens[index - 1].text != "all"
    if token.text == "as":
        return following in words.PRONOUNS
    if token.text == "-":
        return token.start > tokens[index - 1].end
    return token.text in words.PART_OPENERS


def _is_inside_a_list(tokens: list[Token], index: int, part: Part) -> bool:
    """Whether a comma or an "and" stands between two names that share what is said of them."""
    left = next((t for t in reversed(part.tokens) if t.text not in _LINKS and not is_bracketed(t)), None)
    rest = tokens[index : index + _LIST_REACH]
    end = next(
        (
            i
            for i, t in enumerate(rest)
            if not (t.names or t.text in _LINKS + _BEFORE_A_NAME or is_bracketed(t))
        ),
        len(rest),
    )
    listed = [token for token in rest[:end] if token.names]
    if not left or not left.names or not listed or listed[0].names[0].column != left.names[0].column:
        return False
    if not says(rest[: rest.index(listed[-1])], ("and", "&")):
        return False
    # In "the largest is A and B the smallest", each name has words of its own.
    has_said = cues_of(part.tokens) & (EXTREMES | COMPARATIVES | {"up", "down"}) or has_quantity(
        [token for token in part.tokens if not is_bracketed(token)]
    )
    is_closed = end == len(rest) or not rest[end - 1].names or rest[end].kind == "mark"
    return not has_said or is_closed or rest[end].text in ("combined", "together", "put together", "in", "by")


def is_object(tokens: list[Token], index: int) -> bool:
    """Whether the name at `index`, or the list that it is in, is only what something is set against."""
    while index and (tokens[index - 1].names or tokens[index - 1].text in _LINKS + _BEFORE_A_NAME):
        index -= 1
    before = tokens[index - 1] if index else None
    if index > 1 and (tokens[index - 2].text, tokens[index - 1].text) == ("all", "but"):
        return True
    return before is not None and (
        before.text in words.BEFORE_AN_OBJECT or bool(before.cues & (COMPARATIVES | {"versus", "apart"}))
    )


def listed_names(tokens: list[Token]) -> list[Token]:
    """The names that the words open with: "the A, B and C"."""
    between = (*_LINKS, *_BEFORE_A_NAME, "or", "for")
    return [
        t for t in takewhile(lambda t: t.names or t.text in between or is_bracketed(t), tokens) if t.names
    ]


def own_names(tokens: list[Token]) -> list[Token]:
    return [token for index, token in enumerate(tokens) if token.names and not is_object(tokens, index)]


def subject_of(part: Part, lead: list[Token], passage: Passage, cells: Container[Token]) -> list[Token]:
    """The names, or the cell, that a part is about; `lead` holds its words up to the one that says it."""
    if says(lead, words.PRONOUNS) and not says(part.body[:1], ("making",)):
        opening = own_names(lead[: next(i for i, t in enumerate(lead) if t.text in words.PRONOUNS)])
        if not opening or lead[0].text in ("in", "for", "by"):
            own = own_names(lead)
            columns = {token.names[0].column for token in own}
            return own + [t for t in _meant_by_a_pronoun(part, passage) if t.names[0].column not in columns]
    if named := own_names(lead):
        return named
    before = part.before
    # In "and, slowest of all, B", the name is yet to come.
    if not before or has_name(lead) or _has_a_subject(part, lead) or "," in part.ties[1:]:
        return []
    if part.ties and words.DESCRIBING.issuperset(part.ties):
        last = before.tokens[-1]
        if last.names:
            is_a_size = says(part.body[:1], ("a", "an")) or has_quantity(lead)
            return (
                []
                if _ends_with_a_list(before) or (is_a_size and last not in own_names(before.tokens))
                else [last]
            )
        if figures := [token for token in before.tokens[-2:] if token in cells]:
            return figures[-1:]
        if not says(part.tokens[:1], (":", "(")) and len(names_in(before.tokens)) > 1:
            return []
    elif words.LINKS.isdisjoint(part.ties):
        return []
    elif says(part.body[:1], ("the", "a", "an")):
        # "A has the most orders but the lowest revenue".
        is_second_object = part.ties in (["and"], ["but"]) and says(before.tokens, ("has", "had", "have"))
        if not is_second_object or says(part.tokens, words.COPULAS) or has_quantity(part.tokens):
            return []
    return _carried(before, passage, cells)


def _ends_with_a_list(part: Part) -> bool:
    return has_name(part.tokens[-4:-1]) and says(part.tokens[-3:-1], _LINKS)


def _has_a_subject(part: Part, lead: list[Token]) -> bool:
    """As in "and costs rose", unlike "and rose", "but was the lowest" and ", the lowest"."""
    opening = [token for token in part.body[:1] if token in lead]
    is_noun = bool(opening) and opening[0] in nouns([*opening, *part.body[1:2]]) and not _is_a_verb(part)
    return is_noun or says(lead, words.OTHER_SUBJECTS) or says(opening, ("both", "all", "each", "only"))


def _is_a_verb(part: Part) -> bool:
    """As in "and makes the most", "but still came second" and ", making it"."""
    first, following = part.body[0], text_at(part.body, 1)
    return (
        first.text.endswith("ing")
        or following in ("the", "a", "more", "less", "fewer", "to")
        or bool(first.cues & (COMPARATIVES | {"about"}))
        or first.text in ("well", "far", "much", "fell")
    )


def _carried(part: Part, passage: Passage, cells: Container[Token]) -> list[Token]:
    """The subject that a part hands on. One that only describes hands on that of the one before."""
    while part.before and not has_name(part.tokens) and words.DESCRIBING.issuperset(part.ties):
        if says(part.tokens, words.PRONOUNS | words.OTHER_SUBJECTS):
            break
        part = part.before
    body = part.body
    start = next((i for i, token in enumerate(body) if token.names), None)
    if start is None:
        return subject_of(part, body[:2], passage, cells)
    end = next((i for i in range(start, len(body)) if not body[i].names and body[i].text not in _LINKS), None)
    # In "the highest was A and had...", "sales rose in May and" and "it beat A and", the name is no subject.
    if any(token.stems or token.text in words.PRONOUNS for token in body[:start]):
        return (
            subject_of(part, body[:1], passage, cells) if body[start].period or is_object(body, start) else []
        )
    return own_names(body[:end])


def _meant_by_a_pronoun(part: Part, passage: Passage) -> list[Token]:
    """The only row named earlier in the sentence, else in the sentence before or at the head of the item."""
    earlier = [token for token in passage.tokens if token.start < part.tokens[0].start]
    if not own_names(earlier) and passage.previous:
        earlier = passage.previous.tokens
    # In "sales rose in May, and then it fell", a period is no "it".
    opening = earlier[:2] if says(earlier[:1], words.LINKS) else earlier[:1]
    is_alone = sum(bool(token.names and token.period) for token in earlier) == 1
    named = [token for token in own_names(earlier) if not token.period or (is_alone and token in opening)]
    is_plural = says(part.tokens, ("they", "they're", "their"))
    columns = dict.fromkeys(token.names[0].column for token in named)
    by_column = ([token for token in named if token.names[0].column == column] for column in columns)
    alone = [tokens[0] for tokens in by_column if len(names_in(tokens)) == 1]
    return alone if len(alone) == 1 and not is_plural else []
