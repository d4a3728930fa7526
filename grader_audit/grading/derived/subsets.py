"""Whether a statement holds for as much of the table as it says: "A", "only A", "all", "three of five"."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from grader_audit.grading.checks.parts import own_names
from grader_audit.grading.checks.wording import counts_in, first_index, has_name, is_unitless, says
from grader_audit.grading.derived.facts import MAX_NEIGHBOURS, Rows
from grader_audit.grading.derived.series import Series
from grader_audit.grading.derived.statement import Statement
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import statements as words


class Order(NamedTuple):
    """One reading of a word such as "best": the rows furthest along have the greatest value times `side`."""

    series: Series
    side: int


def with_sign(series: Series, sign: int) -> Series:
    values = {row: value for row, value in series.values.items() if value * sign > 0}
    return Series(values, series.dimension, series.column, series.is_quotient)


def any_true(verdicts: Iterable[bool | None]) -> bool | None:
    """None where no reading can be checked."""
    known = {verdict for verdict in verdicts if verdict is not None}
    return any(known) if known else None


def all_true(verdicts: Iterable[bool | None]) -> bool | None:
    found = set(verdicts)
    return None if None in found else all(found)


def is_on_both(statement: Statement) -> bool:
    return says(statement.tail[:3], ("both",)) and len(statement.facts.groups) == 1


def holds_in(statement: Statement, orders: list[Order], test: Callable[[Order], bool | None]) -> bool | None:
    """One reading is enough, unless it is said to be so "on both measures"."""
    if not is_on_both(statement):
        return any_true(map(test, orders))
    columns = (series.column for series in statement.sentence.series)
    return all_true(any_true(test(o) for o in orders if o.series.column is column) for column in columns)


def holds_across(
    statement: Statement, column: str, names: dict[str, list[Name]], test: Callable[[Rows], bool | None]
) -> bool | None:
    """Whether something about one key column's names is true in the parts of the table that are meant."""
    facts = statement.facts
    others = [other for other in facts.key.key_columns if other != column]
    if len(others) != 1:
        return None if others else test(facts.everything)
    if others[0] in names:
        return all_true(test(facts.rows_named[name]) for name in names[others[0]])
    groups = facts.groups[facts.key.key_columns.index(others[0])]
    if len(groups) > MAX_NEIGHBOURS:
        return None
    if statement.is_of_each:
        return all_true(map(test, groups))
    is_whole = _is_of_the_whole_time(statement) or "total" in cues_of(statement.words)
    return any_true(map(test, [facts.everything] if is_whole else [facts.everything, *groups]))


def _is_of_the_whole_time(statement: Statement) -> bool:
    """As in "A leads across the year" and "over the nine months, A leads"."""
    tail, opening = statement.tail, statement.passage.tokens[:3]
    if says(tail, words.THROUGHOUT) and says(tail[-1:], words.STRETCHES):
        return True
    is_fronted = [token.text for token in opening[:2]] in (["over", "the"], ["across", "the"])
    # Other words may tell of a change within it: "over the year, A overtook B".
    is_a_standing = statement.token.text in ("leads", "led") and not any(
        t.period for t in statement.passage.tokens
    )
    return is_fronted and is_a_standing and bool(_nouns(opening[2:]) & stems(words.STEP_WORDS))


def holds_for(statement: Statement, passing: set[RowKey], strictly: set[RowKey], tried: int) -> bool | None:
    """`passing` includes the rows that are just at the mark, and `tried` counts those that have a value."""
    key, lead, sentence = statement.facts.key, statement.lead, statement.passage.tokens
    if len(key.key_columns) != 1:
        return None if key.key_columns else bool(passing)
    if left := _rows(statement, [token for token in statement.excepted if token in statement.words]):
        return not left & strictly and len(passing | left) >= tried
    has_exceptions = says(sentence, words.EXCEPTING) or says(lead, ("other",))
    if named := _rows(statement, statement.subject or own_names(statement.tail)):
        if "total" in cues_of(sentence if len(named) > 1 else statement.words):
            return None
        return named <= passing and (strictly <= named or has_exceptions or not _limits_the_rows(lead))
    if has_exceptions or cues_of(lead) & {"total", "high", "low", "rest", "next"}:
        return None
    counts = [
        int(t.quantity.size)
        for t in lead
        if t.quantity and t.quantity.size <= len(key.rows) and (is_unitless(t) or _nouns([t]) & key.row_nouns)
    ]
    grouped = [noun for word, noun in pairwise(key.question) if word.text in ("each", "every")]
    has_row_noun = bool(_nouns(lead) & (key.row_nouns | key.listed | _nouns(grouped)))
    if statement.is_of_each:
        counts = counts or [2] * says(lead, ("both",))
        is_of_all = (
            counts == [len(key.rows)] if counts else has_row_noun or _nouns(statement.tail) & key.row_nouns
        )
        return len(passing) == tried if is_of_all and not has_name(statement.earlier) else None
    is_of_the_rows = counts[1:] == [len(key.rows)] or (
        len(counts) == 1 and (has_row_noun or _is_second_count(statement))
    )
    is_counted = counts and is_of_the_rows and _opens_with_a_count(lead)
    return counts[0] in (len(passing), len(strictly)) if is_counted else None


def says_of_no_row(statement: Statement) -> Token | None:
    """The word that denies it of every row: "no region", "none of them" and, over time, "never"."""
    lead, facts = statement.lead, statement.facts
    if (
        not lead
        or has_name(lead)
        or cues_of(lead) & {"rest"}
        or says(statement.passage.tokens, words.EXCEPTING)
    ):
        return None
    if lead[0].text not in words.NO_ROW:
        return next((token for token in lead if token.text == "never" and facts.steps), None)
    is_of_all = counts_in(lead) == [len(facts.key.rows)]
    is_of_rows = _nouns(lead[1:4]) & facts.key.row_nouns and not counts_in(lead)
    return lead[0] if is_of_all or is_of_rows or lead[0].text == "nobody" else None


def _rows(statement: Statement, tokens: list[Token]) -> set[RowKey]:
    return {(name.value,) for names in statement.names_of(tokens).values() for name in names}


def _limits_the_rows(lead: list[Token]) -> bool:
    """As in "only A" and "A is the only one", unlike "only just" and "only 5 above"."""
    index = first_index(lead, lambda token: token.text in ("only", "sole", "lone"))
    return index < len(lead) and (has_name(lead[index + 1 : index + 3]) or says(lead[:index][-1:], ("the",)))


def _nouns(tokens: list[Token]) -> frozenset[str]:
    """Their words, with the "months" of "six months"."""
    return stems(" ".join(token.text for token in tokens))


def _opens_with_a_count(lead: list[Token]) -> bool:
    """Unlike "the three" and "these two", which are rows already picked out."""
    opening = [token for token in lead if "only" not in token.cues and token.text != "just"]
    return bool(opening) and opening[0].kind == "quantity"


def _is_second_count(statement: Statement) -> bool:
    """As in "two regions fell and three rose"."""
    before, others = statement.part.before, [token for token in statement.lead if not token.quantity]
    if not before or statement.facts.reading.scope.novel(others) or not _opens_with_a_count(before.body):
        return False
    return bool(_nouns(before.tokens) & statement.facts.key.row_nouns)
