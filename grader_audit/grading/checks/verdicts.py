"""The words "yes" and "no" where they are a verdict."""

from collections.abc import Iterator

from grader_audit.grading.checks.wording import says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary import checking, restating

# In tokens.
_SHORT_LABEL = 5
_BEFORE_A_VERDICT = checking.BEFORE_A_VERDICT | restating.FEELINGS


def verdicts_in(passage: Passage) -> Iterator[Token]:
    """Each "yes" or "no" that stands on its own, unlike the "no" of "no deals"."""
    tokens = passage.tokens
    for index, token in enumerate(tokens):
        is_value = token is tokens[-1] and says(tokens[-2:-1], (":",))
        if (token.kind == "word" or is_value) and (token.cues & {"yes", "no"} or token.text == "n"):
            opens = index == 0 or _may_precede_verdict(tokens[index - 1]) or _is_a_noun(tokens, index)
            opens = opens or (token is tokens[-1] and _is_a_label_and_value(passage))
            opens = opens and not _is_a_grade(token, tokens[max(0, index - 3) : index])
            closes = index + 1 == len(tokens) or _may_follow_verdict(tokens[index + 1], token)
            if opens and closes and not _is_one_of_both(tokens, index):
                yield token


def _is_a_label_and_value(passage: Passage) -> bool:
    """As in "Has stock" over "true", with only a line break between them."""
    *label, value = passage.tokens
    is_label = 0 < len(label) < _SHORT_LABEL and bool(label[-1].stems) and "not" not in passage.cues
    return is_label and value.text in ("yes", "no", "true", "false")


def _is_a_noun(tokens: list[Token], index: int) -> bool:
    """As in "that's a yes" and "it is a firm no"."""
    before = [
        token.text for token in tokens[max(0, index - 3) : index] if token.text not in checking.FIRM_WORDS
    ]
    is_named = len(before) > 1 and before[-1] == "a" and before[-2] in checking.BEFORE_A_NAMED_VERDICT
    return is_named and tokens[index].text in ("yes", "no")


def _is_a_grade(token: Token, before: list[Token]) -> bool:
    """ "Verdict: correct" is about an answer, not about the question."""
    return token.text == "correct" and any(t.text == ":" for t in before)


def offers_both(passage: Passage) -> bool:
    tokens = passage.tokens
    return "yes" in passage.cues and any(
        _is_one_of_both(tokens, index) for index, token in enumerate(tokens) if "yes" in token.cues
    )


def _is_one_of_both(tokens: list[Token], index: int) -> bool:
    """Either word of "yes or no" gives no verdict."""
    opposite = "no" if "yes" in tokens[index].cues else "yes"
    sides = (tokens[index + 1 : index + 3], tokens[max(0, index - 2) : index][::-1])
    return any(len(side) == 2 and side[0].text == "or" and opposite in side[1].cues for side in sides)


def _may_precede_verdict(token: Token) -> bool:
    is_break = token.kind == "mark" and token.text != "/"
    return is_break or token.text.split()[-1] in _BEFORE_A_VERDICT or "hedge" in token.cues


def _may_follow_verdict(token: Token, verdict: Token) -> bool:
    if token.text in checking.AFTER_A_SUBJECT:
        return False
    is_joined = token.text == "/" or (token.text == "-" and token.start <= verdict.end)
    is_break = token.kind == "mark" and not is_joined
    return is_break or verdict.text in checking.PLAIN_VERDICTS or token.text in checking.AFTER_A_VERDICT
