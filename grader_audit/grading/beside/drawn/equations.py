"""Checking arithmetic that an answer writes out: "(20 - 4) ÷ 8 = 2"."""

from grader_audit.grading.beside.amount import Amount
from grader_audit.grading.beside.number import MAX_TOKENS, Number
from grader_audit.grading.checks.wording import dimension_of, quantity_of, says
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.grammar import EQUALS_SIGNS, OPERATORS

Term = Amount | str
# The most words that say what a figure counts: "20 open orders".
_LONGEST_NOUN = 3
# Either side may be in another scale, or a percentage.
_SCALES = (1.0, *(10.0**power for power in (2, 3, 4, 6, 9, -2, -3, -6, -9)))
# A result may be off by this part of its size, and one less near than that is in another unit.
_SLACK, _NEAR = 0.01, 0.5


def missed_result(result: Number) -> Amount | None:
    """What the working before a figure comes to, if that is not the figure."""
    tokens, index = result.passage.tokens, result.claim.index
    if not 0 < index < MAX_TOKENS or tokens[index - 1].text not in EQUALS_SIGNS:
        return None
    working = _working(tokens[: index - 1])
    # Hours may come to minutes, by no sign that is shown.
    units = {
        t.quantity.measure for t in (*working, tokens[index]) if t.quantity and dimension_of(t) == "time"
    }
    terms = list(map(_term, working))
    if len(units) > 1 or len(terms) < 3 or _goes_on(tokens[index + 1 : index + _LONGEST_NOUN + 1]):
        return None
    if not (worked := _evaluated(terms)) or not (size := float(quantity_of(result.claim).size)):
        return None
    scale = max(_SCALES, key=lambda s: Amount(abs(worked.size) * s).nearness(Amount(size)))
    scale *= result.amount.size / size
    truth = Amount(abs(worked.size) * scale, (worked.slack + abs(worked.size) * _SLACK) * scale)
    return truth if not result.fits(truth) and result.amount.nearness(truth) >= _NEAR else None


def _goes_on(after: list[Token]) -> bool:
    """Whether the figure only begins the other side: "= 16 ÷ 8"."""
    return says(after, OPERATORS) or any(t.quantity and t.quantity.sign for t in after[:1])


def _working(tokens: list[Token]) -> list[Token]:
    """The figures and signs that the tokens end with, or none where words stand for a part of the working."""
    found: list[Token] = []
    words = 0
    for token in reversed(tokens):
        if token.kind == "quantity" or token.text in OPERATORS | {"(", ")"}:
            if words and token.kind != "quantity":
                return [] if token.text in OPERATORS else found
            found.insert(0, token)
            words = 0
        elif token.stems and words < _LONGEST_NOUN:
            words += 1
        else:
            return [] if token.stems or token.text == "of" else found
    return found


def _term(token: Token) -> Term:
    if not (quantity := token.quantity):
        return token.text
    is_exact = quantity.step == 1 and not quantity.measure
    return Amount(float(quantity.size) * (quantity.sign or 1), 0.0 if is_exact else float(quantity.step) / 2)


def _evaluated(terms: list[Term]) -> Amount | None:
    """None unless the terms are a sum that can be worked out."""
    levels: list[list[Term]] = [[]]
    for term in terms:
        if term == "(":
            levels.append([])
        elif term != ")":
            levels[-1].append(term)
        elif len(levels) > 1 and (inner := _flat(levels.pop())):
            levels[-1].append(inner)
        else:
            return None
    return _flat(levels[-1]) if len(levels[-1]) > 1 or ")" in terms else None


def _flat(terms: list[Term]) -> Amount | None:
    figures = [term for term in terms[::2] if isinstance(term, Amount) and term.size]
    signs = [term for term in terms[1::2] if isinstance(term, str)]
    if not len(figures) == len(signs) + 1 == (len(terms) + 1) / 2:
        return None
    summed = figures[:1]
    for sign, figure in zip(signs, figures[1:], strict=True):
        if sign in "+-":
            summed.append(figure._replace(size=figure.size if sign == "+" else -figure.size))
        else:
            last = summed.pop()
            size = last.size / figure.size if sign in "/÷" else last.size * figure.size
            summed.append(
                Amount(size, abs(size) * sum(a.slack / abs(a.size) for a in (last, figure) if a.size))
            )
    return Amount(sum(a.size for a in summed), sum(a.slack for a in summed))
