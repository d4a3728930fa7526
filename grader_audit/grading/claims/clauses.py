"""Marking a passage's tokens with their clause, and with the rows that periods and numbers name."""

from itertools import pairwise

from grader_audit.grading.key import Key
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.periods import Period
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token

_BREAKS = frozenset(",;|·•")
_ROW_NUMBER_NOUNS = stems("star")


def mark_clauses(tokens: list[Token]) -> None:
    """Number the clauses. A bracket is a clause of its own, after which the outer one goes on."""
    current = count = 0
    outer: list[int] = []
    for index, token in enumerate(tokens):
        text = token.text
        if token.kind == "mark" and text in "([":
            outer.append(current)
            current = count = count + 1
        elif (
            text in _BREAKS
            or (token.rank and text.isdigit())
            or (token.cues and _opens_clause(tokens, index))
        ):
            current = count = count + 1
        token.clause, token.depth = current, len(outer)
        if token.kind == "mark" and text in ")]" and outer:
            current = outer.pop()


def _opens_clause(tokens: list[Token], index: int) -> bool:
    cues = tokens[index].cues
    return "join" in cues or ("versus" in cues and not tokens[index].text.endswith("than"))


def mark_row_names(tokens: list[Token], key: Key, *, is_cell: bool) -> None:
    for column, periods in key.period_names.items():
        for index, token in enumerate(tokens):
            if token.period and not token.names and not _is_range_end(tokens, index):
                token.names = _period_name(token.period, column, periods)
        if next(iter(periods)).length == 3 and any("quarter" in token.text for token in tokens):
            # "the first quarter ... the second and fourth"
            for before, token in pairwise(tokens):
                if (
                    token.kind == "ordinal"
                    and token.rank
                    and token.rank < 5
                    and before.text in ("the", "and")
                    and not _ranks(tokens, token)
                ):
                    token.names = _period_name(
                        Period(None, token.rank * 3 - 2, token.rank * 3), column, periods
                    )
                    token.kind, token.rank = "name", None
    for column, numbers in key.number_names.items():
        for index, token in enumerate(tokens):
            if token.quantity and not is_cell and _is_row_number(tokens, index, key):
                name_row_number(token, column, numbers)
            elif token.quantity and token.kind == "code":
                name_row_number(token, column, numbers)
    if len(key.key_columns) > 1:
        _share_out_names(tokens)


def _ranks(tokens: list[Token], ordinal: Token) -> bool:
    following = next((token for token in tokens if token.start >= ordinal.end), None)
    return following is not None and (following.text == "-" or bool(following.stems))


def name_row_number(token: Token, column: str, numbers: dict) -> None:  # type: ignore[type-arg]
    assert token.quantity
    size = token.quantity.size
    token.names = (numbers.get(size) or Name(column, size, False),)
    token.kind, token.quantity = "name", None


def _is_row_number(tokens: list[Token], index: int, key: Key) -> bool:
    """ "Tier 2", "5 stars", or "5:" at the start of a line."""
    nouns = key.row_nouns | _ROW_NUMBER_NOUNS
    following = [token for token in tokens[index + 1 : index + 3] if token.text != "-"][:1]
    preceding = [token for token in tokens[max(0, index - 2) : index] if token.text not in (":", "of")][-1:]
    if any(nouns.intersection(token.stems) or token.text in "★⭐" for token in following + preceding):
        return not (
            following
            and following[0].text.endswith("s")
            and not _ROW_NUMBER_NOUNS.intersection(following[0].stems)
        )
    return index == 0 and len(tokens) > 2 and tokens[1].text in (":", "-", "→", "=")


def _is_range_end(tokens: list[Token], index: int) -> bool:
    """In "Jan-Jun" neither month names a row."""
    for step in (-1, 1):
        if 0 <= index + 2 * step < len(tokens) and tokens[index + 2 * step].period:
            if (
                tokens[index + step].text in ("-", "through", "thru")
                and tokens[index + step].end - tokens[index].start < 40
            ):
                return tokens[index + 2 * step].period.length == tokens[index].period.length  # type: ignore[union-attr]
    return False


def _period_name(period: Period, column: str, names: dict[Period, Name]) -> tuple[Name, ...]:
    if period in names:
        return (names[period],)
    if period.length != next(iter(names)).length:
        return ()
    fitting = [name for known, name in names.items() if known.same(period)]
    own = [name for name in fitting if name.in_key] or fitting
    return (own[0],) if len(own) == 1 else () if own else (Name(column, str(period), False),)


def _share_out_names(tokens: list[Token]) -> None:
    """Where two key columns hold the same names ("Leeds to Porto"), the first is the first column's."""
    last = None
    for index, token in enumerate(tokens):
        if len(token.names) > 1 and len(tokens) > 1:
            is_second = (last is not None and index - last <= 2) or (
                index > 0 and tokens[index - 1].text in ("to", "→")
            )
            token.names = (token.names[is_second],)
            last = None if is_second else index
        elif token.names:
            last = (
                index
                if tokens[index + 1 : index + 2] and tokens[index + 1].text in ("to", "→", "-")
                else None
            )
