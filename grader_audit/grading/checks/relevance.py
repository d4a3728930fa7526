"""How plainly a claim is offered as the answer, judged from its wording and never from its value."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import takewhile

from grader_audit.cases import Unit
from grader_audit.grading.checks.values import fit, fits_plainly
from grader_audit.grading.checks.wording import CHANGES, EXTREMES, index_at, is_unitless
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, stems_of, text_at
from grader_audit.grading.vocabulary import checking

# What each reason for doubt costs. Only the order of two claims' weights matters.
DOUBT: dict[Flag, float] = {
    "operand": 4,
    "descriptor": 4,
    "bound": 3,
    "year": 3,
    "offer": 3,
    "contrast": 3,
    "also_ran": 3,
    "versus": 3,
    "other_period": 3,
    "statistic": 2.5,
    "earlier": 2.5,
    "change": 2,
    "part_period": 2,
    "aside": 2,
    "benchmark": 2,
    "base": 2,
    "scanned": 2,
    "apart": 1.5,
    "condition": 1.5,
    "near_period": 1,
    "qualified": 1,
    "bracket": 0.5,
}
# What a word of the question earns, what a word foreign to it costs, and how many of each are counted.
_TOPIC_WORD, _NOVEL_WORD, _WORDS_COUNTED = 0.6, 0.5, 4
# What the wrong noun, the wrong unit or a superlative that was not asked for costs.
_MISMATCH = 1.5
_PAIR_LINKS = ("/", "-", "→", "vs", "versus", "against")
_PART_LINKS = ("of", "out of")
_LONGEST_NOUN = 5
_LONGEST_LABEL = 30
_ROW_STEMS = PLAIN_STEMS & stems(checking.ROW_WORDS)


def doubts(claim: Claim, column: Column) -> set[Flag]:
    """The claim's flags, less those that only describe this column."""
    flags = claim.flags
    if not flags:
        return flags
    if column.signed or column.cues & CHANGES:
        flags = flags - {"change"}
    if column.unit.is_period:
        flags = flags - {"other_period", "part_period", "near_period"}
    if "versus" in flags and column.distinct & claim.stems and column.has_siblings:
        flags = flags - {"versus"}
    return flags


def counted_noun(claim: Claim) -> list[Token]:
    """The words straight after a number: "open deals" in "5 open deals in May"."""
    return list(takewhile(lambda token: token.stems or token.text == "-", claim.tail[:_LONGEST_NOUN]))


def noun_agreement(claim: Claim, column: Column, key: Key) -> int:
    """1 where a bare number counts what was asked for, -1 where it counts something else."""
    if column.unit is Unit.YEAR or not is_unitless(claim.token) or not (words := counted_noun(claim)):
        return 0
    said, asked = stems_of(words), column.stems | key.counted
    abbreviations = tuple(asked.intersection(key.beginnings))
    if said & asked or any(stem.startswith(abbreviations) for stem in said):
        return 1
    plurals = stems_of(word for word in words if word.text.endswith("s") and not word.names) - _ROW_STEMS
    plurals -= frozenset() if key.counted else key.unit_words
    return -1 if plurals - key.topic or (plurals and key.counted) else 0


def weight(claim: Claim, column: Column, reading: Reading) -> float:
    key = reading.key
    on_topic = claim.stems & key.topic
    score = _TOPIC_WORD * min(len(on_topic), _WORDS_COUNTED) + bool(on_topic & column.stems)
    score -= _NOVEL_WORD * min(len(claim.novel), _WORDS_COUNTED)
    score += _MISMATCH * (noun_agreement(claim, column, key) - (not fits_plainly(claim, column, key)))
    if claim.cues & key.cues & EXTREMES:
        score += 1
    elif claim.cues & EXTREMES and not key.key_columns and not key.cues & EXTREMES:
        score -= _MISMATCH
    return score - sum(DOUBT.get(flag, 0) for flag in doubts(claim, column))


def owners(claim: Claim, reading: Reading) -> list[Column]:
    """The columns that a claim may be giving: those of its sort, narrowed by the nearest word for one."""
    key = reading.key
    fits = {column: rank for column in key.columns if (rank := fit(claim, column, key))}
    if len(fits) < 2:
        return list(fits)
    if paired := _by_place_in_pair(claim, list(fits)):
        return [paired]
    if _is_part_or_whole(claim):
        return list(fits)
    for token in claim.lead[::-1] if claim.in_grid else _nearest_first(claim):
        if len(named := _named_by(token, fits)) == 1:
            return named
    best = max(fits.values())
    return [column for column, rank in fits.items() if rank == best or claim.in_grid]


def _is_part_or_whole(claim: Claim) -> bool:
    """Either figure of a bare "5 of 20", which needs no label to tell them apart."""
    tokens, index = claim.passage.tokens, index_at(claim.token.start, claim.passage)
    start = index if text_at(tokens, index + 1) in _PART_LINKS else index - 2
    pair = tokens[max(0, start) : start + 4]
    is_pair = len(pair) > 2 and pair[1].text in _PART_LINKS and pair[0].kind == pair[2].kind == "quantity"
    return is_pair and not stems_of(pair[3:]) and _size(pair[0]) <= _size(pair[2])


def _size(token: Token) -> Decimal:
    return token.quantity.size if token.quantity else Decimal(0)


def named_column(claim: Claim, reading: Reading) -> Column | None:
    """The column that a word right beside the figure names, or the heading of its place in a table."""
    columns = [column for column in reading.key.columns if fit(claim, column, reading.key)]
    if len(columns) < 2:
        return None
    if paired := _by_place_in_pair(claim, columns):
        return paired
    near = (
        claim.lead[::-1]
        if claim.in_grid
        else counted_noun(claim)[:2] + [t for t in claim.lead[-3:] if t.clause == claim.token.clause][::-1]
    )
    return next((named[0] for token in near if len(named := _named_by(token, columns)) == 1), None)


def _named_by(token: Token, columns: Iterable[Column]) -> list[Column]:
    return (
        [] if token.names else [column for column in columns if not column.distinct.isdisjoint(token.stems)]
    )


def _by_place_in_pair(claim: Claim, columns: list[Column]) -> Column | None:
    """In "80 / 150" under "won / lost", or "80 vs 150", the first figure is the first word's."""
    tokens, index = claim.passage.tokens, index_at(claim.token.start, claim.passage)
    links = (
        (*_PAIR_LINKS, "and")
        if "respectively" in claim.passage.cues
        and len(claim.passage.names.get(next(iter(claim.names), ""), ())) < 2
        else _PAIR_LINKS
    )
    is_second = index > 1 and tokens[index - 1].text in links and tokens[index - 2].kind == "quantity"
    is_first = (
        index + 2 < len(tokens) and tokens[index + 1].text in links and tokens[index + 2].kind == "quantity"
    )
    if is_first == is_second:
        return None
    link, last = (index - 1, index) if is_second else (index + 1, index + 2)
    if tokens[link].text != "/" and any(_named_by(token, columns) for token in tokens[last + 1 : last + 2]):
        return None
    headings = [outer.tokens[:_LONGEST_LABEL] for outer in claim.passage.above]
    for words in (claim.lead, tokens[: min(index, _LONGEST_LABEL)], *headings):
        named = [column for token in words for column in _named_by(token, columns)]
        if len(order := list(dict.fromkeys(named[::-1]))[::-1]) == 2:
            return order[is_second]
        # "Started → converted" names only one of the two.
        joint = next((i for i, token in enumerate(words) if token.text == tokens[link].text), 0)
        if (
            len(order) == 1
            and len(columns) == 2
            and joint
            and _named_by_any(words[joint + 1 : joint + 2] + words[joint - 1 : joint], columns)
        ):
            is_named_second = _named_by_any(words[joint + 1 : joint + 2], columns)
            return order[0] if is_named_second == is_second else next(c for c in columns if c is not order[0])
    return None


def _named_by_any(tokens: list[Token], columns: list[Column]) -> bool:
    return any(_named_by(token, columns) for token in tokens)


def _nearest_first(claim: Claim) -> list[Token]:
    own = [token for token in claim.lead if token.clause == claim.token.clause][::-1]
    further = [token for token in claim.lead if token.clause != claim.token.clause][::-1]
    if own and own[0].text in (":", "="):
        return own + claim.tail + further
    noun = counted_noun(claim)
    head = next((index for index, token in enumerate(noun) if token.text.endswith("s")), 0)
    # "5 late deliveries" is labelled by "late"; "5 lost-time accidents" by "accidents".
    noun = noun[head:][:1] + noun[:2] if any(token.text == "-" for token in noun[:head]) else noun[:2]
    return noun + own[:3] + claim.tail[len(noun) :] + own[3:] + further
