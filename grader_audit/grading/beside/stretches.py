"""The stretches of words that lead from one figure to the next, and whether they equate the two."""

from grader_audit.grading.beside.number import MAX_TOKENS, Number, refers_back
from grader_audit.grading.beside.sheet import Sheet
from grader_audit.grading.checks.wording import index_at, quantity_of, says
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.mentions.tokens import Token, cues_of, text_at
from grader_audit.grading.vocabulary import single

_OPENERS = single.CONSEQUENCE | single.PARTING


def words_of(passage: Passage, start: int, end: int) -> list[Token]:
    """The tokens of a passage between two positions, or the last of them in an endless one."""
    stop = index_at(end, passage)
    return passage.tokens[max(index_at(start, passage), stop - MAX_TOKENS) : stop]


def between(first: Number, second: Number) -> list[Token]:
    """The words from one figure to the next, or from the start of the second's sentence."""
    return words_of(second.passage, first.end, second.start)


def lead_in(first: Number | None, at: Token, passage: Passage) -> list[Token]:
    """The words before a token, back to the clause of an earlier figure."""
    if not first or first.passage is not passage:
        return words_of(passage, 0, at.start)
    words = words_of(passage, first.end, at.start)
    clause = first.claim.token.clause
    later = (i for i, token in enumerate(words) if token.clause != clause or _is_a_break(words, i))
    return words[next(later, 0 if at.clause == clause else len(words)) :]


def _is_a_break(words: list[Token], index: int) -> bool:
    """A colon or a dash, unlike the hyphen of "Jan-Jun"."""
    is_spaced = index == 0 or words[index - 1].end < words[index].start
    return words[index].text in (":", "=") or (words[index].text == "-" and is_spaced)


def own_clause(words: list[Token]) -> list[Token]:
    """The words from the last one that opens a clause."""
    starts = [
        index
        for index, token in enumerate(words)
        if (token.text in _OPENERS and text_at(words, index - 1) != "so")
        or (token.text in single.REFERRING_BACK and text_at(words, index - 1) == ":")
    ]
    return words[starts[-1] :] if starts else words


def is_equated(first: Number, second: Number, sheet: Sheet) -> bool:
    """Whether the second figure is brought in as the first in other terms: "5, or 20%", "5. That is 20%"."""
    link = lead_in(first, second.claim.token, second.passage)
    if first.passage is not second.passage and not refers_back(second.passage):
        return False
    if quantity_of(second.claim).bracketed and first.claim.token.clause == second.claim.token.clause:
        return sheet.is_plain(link)
    is_linked = says(link, single.EQUATING | single.REFERRING_BACK) and not says(link, single.PARTING)
    return is_linked and "versus" not in cues_of(link) and sheet.speaks_of_value(link)


def draws_a_conclusion(clause: list[Token]) -> bool:
    """Clauses with "so" and "which means" do; a bare "which" only says more about the figure before it."""
    return says(clause[:1], single.CONCLUDING) or says(clause[1:2], single.CONCLUDING_VERBS)
