"""Whether the rows that a statement is true of are those it says: "only A", "all", "three of the five"."""

from grader_audit.grading.checks.wording import has_name, is_unitless, says, says_word
from grader_audit.grading.derived.facts import named_in
from grader_audit.grading.derived.statement import Statement
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import deriving


def holds_for(statement: Statement, passing: set[RowKey], strictly: set[RowKey], tried: int) -> bool | None:
    """`passing` includes the rows that are just at the mark, and `tried` counts those that have a value."""
    key, lead = statement.facts.key, statement.words[: statement.words.index(statement.token)]
    cues = cues_of(lead)
    if len(key.key_columns) != 1 or says(statement.passage.tokens, deriving.EXCEPTING_ROWS):
        return None
    if named := {(name.value,) for names in named_in(lead, key).values() for name in names}:
        return strictly <= named <= passing if "only" in cues and not _is_listed_before(statement) else None
    counts = [
        int(t.quantity.size)
        for t in lead
        if t.quantity
        and (is_unitless(t) or unit_nouns(t) & key.row_nouns)
        and t.quantity.size <= len(key.rows)
    ]
    has_row_noun = bool(stems_of(lead).union(*map(unit_nouns, lead)) & (key.row_nouns | key.listed))
    if "every" in cues:
        is_of_all = counts == [len(key.rows)] if counts else has_row_noun
        return len(passing) == tried if is_of_all and not has_name(statement.earlier) else None
    if not counts or not _opens_with_a_count(lead) or cues & {"high", "low", "rest", "next"}:
        return None
    is_of_the_rows = counts[1:] == [len(key.rows)] or (
        len(counts) == 1 and (has_row_noun or _is_second_count(statement, lead))
    )
    return counts[0] in (len(passing), len(strictly)) if is_of_the_rows else None


def unit_nouns(token: Token) -> frozenset[str]:
    """The "months" of "six months"."""
    return stems(token.text.partition(" ")[2])


def _is_listed_before(statement: Statement) -> bool:
    """In "A and B are the only ones", the clause holds just the last name."""
    return statement.words[0].text == "and" and has_name(
        statement.earlier[: statement.earlier.index(statement.words[0])][-1:]
    )


def _opens_with_a_count(lead: list[Token]) -> bool:
    """Unlike "the three" and "these two", which are rows already picked out."""
    words = [
        token
        for token in lead
        if token.kind != "mark" and not token.cues & {"join", "only"} and token.text != "just"
    ]
    return bool(words) and words[0].kind == "quantity"


def _is_second_count(statement: Statement, lead: list[Token]) -> bool:
    """As in "two regions fell and three rose"."""
    key = statement.facts.key
    return len(lead) == 2 and says_word(lead, "and") and bool(stems_of(statement.earlier) & key.row_nouns)
