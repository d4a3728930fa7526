"""What the words around a claim do to it: negate it, take it back, or make it a comparison."""

from collections.abc import Iterator
from itertools import pairwise

from grader_audit.grading.claims.claim import DIRECTIONS, Claim, Flag
from grader_audit.grading.claims.framing import Framing
from grader_audit.grading.claims.labels import before_remark, core_lead
from grader_audit.grading.claims.roles import describe_quantity
from grader_audit.grading.claims.scope import Scope
from grader_audit.grading.key import Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token, cues_of, has_text, stems_of
from grader_audit.grading.vocabulary import grammar
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.measures import WEEKDAYS
from grader_audit.grading.vocabulary.words import WRONG_WORDS

# In tokens: how far a claim's sentence is read before and after it, how far a negation or a verdict
# reaches, how far a comparison reaches into a bracket, and how much of a sentence can echo the question.
_BEFORE, _AFTER = 60, 7
_NEAR = 6
_BRACKET_REACH = 12
_ECHO_REACH = 200
_EXTREMES: frozenset[Cue] = frozenset(("high", "low", "best", "worst"))
_ENDS_NEGATION = grammar.LABEL_ENDS | grammar.COPULAS


def describe(claim: Claim, scope: Scope, framing: Framing) -> None:
    """Fill in everything about a claim that follows from its wording."""
    tokens, index = claim.passage.tokens, claim.index
    before, after = tokens[max(0, index - _BEFORE) : index], tokens[index + 1 : index + 1 + _AFTER]
    label = claim.lead + claim.tail
    claim.cues = cues_of(label)
    claim.stems = frozenset(stems_of(label))
    claim.core_lead = core_lead(claim)
    claim.novel = scope.novel(claim.core_lead + before_remark(claim.tail))
    own = label + [token for token in after[:3] if "earlier" in token.cues]
    claim.flags = scope.statement_flags(claim.passage, own, before)
    claim.flags.update(_label_flags(claim, scope.key))
    if claim.token.period and _bounds_a_period(before, after):
        claim.flags.add("base")
    if claim.token.quantity:
        describe_quantity(claim, before, after, scope)
        framing.apply(claim, after)


def _label_flags(claim: Claim, key: Key) -> Iterator[Flag]:
    cues = claim.cues
    clause = [token for token in claim.lead if token.clause == claim.token.clause] if cues else []
    if "not" in cues and _is_negated(claim, _before_weekday(claim.lead) or clause, key):
        yield "negated"
    if ("retracted" in cues and _is_taken_back(clause + claim.tail[:4], key)) or _is_called_wrong(claim.tail):
        yield "retracted"
    if key.contrasts and _is_the_other_thing(claim, key):
        yield "contrast"
    if "versus" in cues and _is_compared_with(claim, clause, key):
        yield "versus"
    if not key.key_columns and clause and _opens_with_rival(clause[0]):
        yield "versus"
    if not key.key_columns and cues & _EXTREMES and _is_another_place(claim, key):
        yield "aside"
    if claim.token.depth:
        yield "bracket"


def _is_taken_back(words: list[Token], key: Key) -> bool:
    """In an answer about first contact or first attempts, "at first" takes nothing back."""
    asks_of_a_first = any("first" in token.text for token in key.question)
    return any("retracted" in t.cues and not (asks_of_a_first and _is_any_first(t.text)) for t in words)


def _is_any_first(text: str) -> bool:
    return text.startswith("first") or text == "at first"


def _is_negated(claim: Claim, clause: list[Token], key: Key) -> bool:
    """ "not 5", "didn't reach 5"; unlike "not until May"."""
    for token in reversed(clause[-_NEAR:]):
        if "not" in token.cues:
            return not has_text(clause, ("until",))
        if token.text in _ENDS_NEGATION or (token.text == "at" and "not" not in cues_of(clause[-2:])):
            break
        # "Not a loss of 5".
        if token.text in grammar.SIGN_WORDS or (token.cues & DIRECTIONS and has_text(clause[-2:], ("of",))):
            continue
        if token.stems and not (claim.token.kind == "quantity" and _only_reports(token, key)):
            break
    return False


def _before_weekday(lead: list[Token]) -> list[Token]:
    """The comma of "not Monday, 4 May" starts no clause."""
    return lead[:-2] if has_text(lead[-2:-1], WEEKDAYS) else []


def _only_reports(token: Token, key: Key) -> bool:
    return all(s not in key.topic and (s in PLAIN_STEMS or s in key.unit_words) for s in token.stems)


def _is_called_wrong(tail: list[Token]) -> bool:
    """ "20 is wrong", "20 isn't right"."""
    for index, token in enumerate(tail[:_NEAR]):
        if token.text in grammar.VERDICT_VERBS:
            verdict = tail[index : index + 4]
            is_negated = token.text.endswith("n't") or has_text(verdict, ("not",))
            return has_text(verdict, WRONG_WORDS) or (is_negated and has_text(verdict, grammar.RIGHT_WORDS))
    return False


def _is_the_other_thing(claim: Claim, key: Key) -> bool:
    """Whether it is labelled "gross" where the question says "net"."""
    tokens = [token for token in _fronted(claim) + claim.core_lead + claim.tail if not token.names]
    # "Ended up" is not the opposite of "opened".
    phrasal = {one.text for one, other in pairwise(tokens) if other.text == "up"}
    words = {word for token in tokens for word in token.text.split()} - phrasal
    return any(words & other and not words & own for own, other in key.contrasts)


def _fronted(claim: Claim) -> list[Token]:
    """An opening such as "With refunds included,", which covers the figure after it."""
    is_opening = claim.lead[:1] == claim.passage.tokens[:1] and has_text(
        claim.lead[:1], ("with", "including")
    )
    return claim.lead if is_opening and not claim.in_grid else []


def _is_compared_with(claim: Claim, clause: list[Token], key: Key) -> bool:
    """ "against 5", "compared with Q1 (5)"."""
    if claim.token.depth and "versus" in cues_of(claim.lead[-_BRACKET_REACH:]):
        return True
    return any("versus" in t.cues and not _is_in_question(t, claim.passage.tokens, key) for t in clause)


def _is_in_question(token: Token, tokens: list[Token], key: Key) -> bool:
    """Whether the word and the next one repeat the question: "claims against Acme"."""
    following = next((t.text for t in tokens[:_ECHO_REACH] if t.start >= token.end), "")
    return any(one.text == token.text and other.text == following for one, other in pairwise(key.question))


def _opens_with_rival(first: Token) -> bool:
    """ "ahead of B at 5"."""
    return "join" in first.cues and ("better" in first.cues or "worse" in first.cues)


def _is_another_place(claim: Claim, key: Key) -> bool:
    """Whether it is "the next biggest" or "the second-largest", where the question names no place."""
    words = (token for token in claim.lead + claim.tail if token.text != "-")
    return any(
        ("next" in one.cues or (one.rank or 0) > 1) and other.cues & _EXTREMES
        for one, other in pairwise(words)
    ) and not any(token.rank for token in key.question)


def _bounds_a_period(before: list[Token], after: list[Token]) -> bool:
    """Whether a date is an end of the period covered: "April 1 to June 30", "the year ended June 30"."""
    if has_text(before[-1:], grammar.BEFORE_END_DATE):
        return True
    sides = ([token for token in side if token.text != ","] for side in (before[-3:][::-1], after))
    return any(len(side) > 1 and side[0].text in grammar.RANGE_LINKS and side[1].period for side in sides)
