"""The part that a figure plays in its sentence: a bound, a base, an operand, a change or an echo."""

from collections.abc import Iterator

from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.directions import find_direction
from grader_audit.grading.claims.scope import Scope
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, has_text, text_at
from grader_audit.grading.vocabulary import grammar
from grader_audit.grading.vocabulary.words import DESCRIPTOR_WORDS, TIME_PREPOSITIONS

# In tokens: the longest sentence that is searched whole for an equals sign, and how far back the part
# of "5 of 20" can stand.
_MAX_SUM = 60
_PART_REACH = 7
_ARITHMETIC = grammar.EQUALS_SIGNS | {"÷"}


def describe_quantity(claim: Claim, before: list[Token], after: list[Token], scope: Scope) -> None:
    """`before` and `after` are the tokens on either side of the figure."""
    words = [token for token in before[-4:] if token.text not in grammar.SOFTENERS]
    claim.last = words[-1] if words else None
    claim.approximate = "about" in cues_of(before[-2:]) or has_text(after[:2], grammar.ROUNDED_AFTER)
    # "More than the 5 of last year" quotes a figure, and sets no bound.
    is_compared = bool(scope.key.period_names) or (claim.last and claim.last.text.endswith("than"))
    claim.bound = 0 if is_compared and text_at(before, len(before) - 1) == "the" else _bound(words)
    find_direction(claim, before, scope.key)
    claim.flags.update(_flags(claim, before, after, scope))


def _flags(claim: Claim, before: list[Token], after: list[Token], scope: Scope) -> Iterator[Flag]:
    token, last, key = claim.token, claim.last, scope.key
    if claim.bound or (text_at(after, 0) == "or" and text_at(after, 1) in grammar.OPEN_ENDS):
        yield "bound"
    if last and _is_base(token, last, before):
        yield "base"
    if _is_starting_point(last, after):
        yield "versus"
    if (
        (last and last.text in DESCRIPTOR_WORDS)
        or _is_attributive(token, after)
        or text_at(after, 0) in grammar.SIZE_CLASSES
        or _is_pronoun(token, before, after)
    ):
        yield "descriptor"
    if token.kind == "period" and not key.has_period_values:
        yield "year"
        if _only_dates(claim, before, scope):
            yield "descriptor"
    if _is_operand(claim, before, after):
        yield "operand"
    if key.question_figures and (
        _names_a_kind(token, after, key) or (last and _is_echo(token, last, after, key))
    ):
        yield "echo"
    if "gap" in claim.cues or (claim.direction_is_close and not _is_asked_direction(claim, key)):
        yield "change"


def _bound(words: list[Token]) -> int:
    """1 after "over" and -1 after "under", but 0 in "spread over 5" and "20 over 5"."""
    if not words or words[-1].cues.isdisjoint(("over", "under")):
        return 0
    last, earlier = words[-1], words[-2:-1]
    # "No fewer than 5" only stresses the 5.
    if has_text(earlier, ("no",)) and "under" in last.cues and last.text.endswith("than"):
        return 0
    if has_text(earlier, grammar.SPREADING_VERBS) or (last.text == "over" and has_quantity(earlier)):
        return 0
    return 1 if "over" in last.cues else -1


def _is_base(token: Token, last: Token, before: list[Token]) -> bool:
    """ "out of 20", "5 of 20", "5 of our 20", "Of 20 orders..."; unlike "5 over 20 days"."""
    if "base" in last.cues or (last.text == "of" and last is before[0]):
        return True
    if last.text in grammar.OWNERS and has_text(before[-2:-1], ("of",)):
        return has_quantity(before[-3:-2])
    if last.text not in grammar.BEFORE_BASE or (
        last.text == "over" and token.quantity and token.quantity.measure
    ):
        return False
    return has_quantity(t for t in before[-_PART_REACH:] if t.clause == before[-1].clause)


def _is_starting_point(last: Token | None, after: list[Token]) -> bool:
    """The 5 of "from 5 to 7" or "5 → 7"."""
    if last and last.text == "from" and has_text(after, grammar.ROUTE_LINKS):
        return True
    return text_at(after, 0) == "→"


def _is_attributive(token: Token, after: list[Token]) -> bool:
    """ "a 30-day window", unlike "a 5-point drop"."""
    is_compound = "-" in token.text and token.text[0].isdigit() and token.text[-1].isalpha()
    return is_compound and not cues_of(after[:2]) & {"gap", "up", "down", "better"}


def _is_pronoun(token: Token, before: list[Token], after: list[Token]) -> bool:
    """ "the larger one", "one of them"."""
    # "A single deal could change that" counts nothing.
    if token.text == "a single":
        return text_at(before, len(before) - 1) not in grammar.BEFORE_COUNT_ONE
    if token.text != "one" or not before or before[-1].text in grammar.BEFORE_COUNT_ONE:
        return False
    counts_noun = bool(after and after[0].stems) and after[0].text != "of"
    return before[-1].text in grammar.BEFORE_PRONOUN_ONE or not counts_noun


def _only_dates(claim: Claim, before: list[Token], scope: Scope) -> bool:
    """Whether what looks like a year is one ("in 2026"), unlike "a total of 2026" or "it was 2026"."""
    last = claim.last.text if claim.last else ""
    if last in TIME_PREPOSITIONS and "total" not in cues_of(before[-3:]):
        return True
    return last not in grammar.BEFORE_VALUE and claim.token.period in scope.timing.asked


def _is_operand(claim: Claim, before: list[Token], after: list[Token]) -> bool:
    """ "divided by 5", "20 ÷ 5", or either figure of "20 - 5 = 15"."""
    if len(before) > 1 and before[-1].text == "by" and before[-2].text.startswith(grammar.OPERATOR_VERBS):
        return True
    if len(claim.passage.tokens) < _MAX_SUM:
        after = claim.passage.tokens[claim.index + 1 :]
    if not has_text(before + after, _ARITHMETIC):
        return False
    left = next((t for t in reversed(before) if t.text not in "(["), None)
    right = next(
        (t for t in after[:4] if t.kind == "quantity" or (t.kind == "mark" and t.text not in ")]")), None
    )
    if not has_text(before + after, grammar.EQUALS_SIGNS):
        return any(sign and sign.text == "÷" for sign in (left, right))
    # In "20 -5" the operator has been read as a sign.
    if right and right is after[0] and right.quantity and right.quantity.sign:
        return True
    return (len(before) > 1 and _is_operator(left, before[-4:])) or _is_operator(right, after[:4])


def _is_operator(sign: Token | None, near: list[Token]) -> bool:
    """A dash is a minus only where another figure is near."""
    return sign is not None and sign.text in grammar.OPERATORS and (sign.text != "-" or has_quantity(near))


def _names_a_kind(token: Token, after: list[Token], key: Key) -> bool:
    """The 5 of "5-star reviews", where the question has "5-star" too."""
    place = key.question_figures.get(token.quantity.size) if token.quantity else None
    if place is None or text_at(after, 0) != "-":
        return False
    return [t.text for t in key.question[place + 1 : place + 3]] == [t.text for t in after[:2]]


def _is_echo(token: Token, last: Token, after: list[Token], key: Key) -> bool:
    """Whether the figure is the question's own, with the same word before it."""
    quantity, question = token.quantity, key.question
    if not quantity or token.kind != "quantity" or (place := key.question_figures.get(quantity.size)) is None:
        return False
    asked_before = [t for t in question[max(0, place - 2) : place] if t.text not in grammar.SOFTENERS][-1:]
    if not any(t.text == last.text or t.cues & last.cues & {"over", "under"} for t in asked_before):
        return False
    # A mere "of" or "in" needs the same noun or unit as well.
    asked, asked_after = question[place].quantity, question[place + 1 : place + 2]
    has_noun = bool(after) and any(t.stems and t.stems == after[0].stems for t in asked_after)
    has_unit = bool(asked and asked.measure and asked.measure == quantity.measure)
    return bool(last.stems or last.cues) or has_noun or has_unit


def _is_asked_direction(claim: Claim, key: Key) -> bool:
    """ "lost 5" is no change where the question asks how many were lost."""
    return bool(claim.direction and claim.direction.stems and key.topic.issuperset(claim.direction.stems))
