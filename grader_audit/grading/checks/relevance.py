"""How plainly a claim is offered as the answer, judged from its wording and never from its value."""

from grader_audit.grading.checks.named import place_of
from grader_audit.grading.checks.values import fit
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS
from grader_audit.grading.mentions.tokens import Token
from grader_audit.grading.vocabulary.cues import Cue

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
EXTREMES: frozenset[Cue] = frozenset(("high", "low", "best", "worst"))


def doubts(claim: Claim, column: Column) -> set[Flag]:
    """The claim's flags, less those that only describe this column."""
    flags = claim.flags
    if column.signed or column.cues & {"up", "down", "gap"}:
        flags = flags - {"change"}
    if column.unit.is_period:
        flags = flags - {"other_period", "part_period", "near_period"}
    if "versus" in flags and column.distinct & claim.stems and column.has_siblings:
        flags = flags - {"versus"}
    return flags


def counted_noun(claim: Claim) -> list[Token]:
    """The words straight after a number: "open deals" in "5 open deals in May"."""
    words = []
    for token in claim.tail[:5]:
        if not token.stems and token.text != "-":
            break
        words.append(token)
    return words


def noun_agreement(claim: Claim, column: Column, key: Key) -> int:
    """1 where a bare number counts what was asked for, -1 where it counts something else."""
    words = counted_noun(claim) if claim.token.quantity and not claim.token.quantity.measure else []
    stems = {stem for word in words for stem in word.stems}
    asked = column.stems | key.counted
    if stems & asked or any(
        stem.startswith(word) for stem in stems for word in asked if word in key.beginnings
    ):
        return 1
    plurals = {stem for word in words if word.text.endswith("s") and not word.names for stem in word.stems}
    return -1 if plurals - key.topic - ROW_WORDS or (plurals - ROW_WORDS and key.counted) else 0


def weight(claim: Claim, column: Column, reading: Reading) -> float:
    key = reading.key
    on_topic = claim.stems & key.topic
    score = 0.6 * min(len(on_topic), 4) + bool(on_topic & column.stems) - 0.5 * min(len(claim.novel), 4)
    score += 1.5 * noun_agreement(claim, column, key) - 1.5 * (fit(claim, column, key) < 2)
    if claim.cues & EXTREMES:
        score += (
            1
            if claim.cues & key.cues & EXTREMES
            else -1.5 * (not key.key_columns and not key.cues & EXTREMES)
        )
    return score - sum(DOUBT.get(flag, 0) for flag in doubts(claim, column))


def owners(claim: Claim, reading: Reading) -> list[Column]:
    """The value columns that a claim may be giving: those of its sort, narrowed by the nearest word that names one."""
    key = reading.key
    fits = {column: rank for column in key.columns if (rank := fit(claim, column, key))}
    if len(fits) < 2:
        return list(fits)
    if paired := _by_place_in_pair(claim, list(fits)):
        return [paired]
    nearest = claim.lead[::-1] if claim.in_grid else _nearest_first(claim)
    for token in nearest:
        named = [column for column in fits if not column.distinct.isdisjoint(token.stems)]
        if len(named) == 1 and not token.names:
            return named
    best = max(fits.values())
    return [column for column, rank in fits.items() if rank == best or claim.in_grid]


def _by_place_in_pair(claim: Claim, columns: list[Column]) -> Column | None:
    """In "80 / 150" under "won / lost", the first figure is the first word's."""
    tokens = claim.passage.tokens
    index = place_of(claim.token, claim.passage)
    is_second = index > 1 and tokens[index - 1].text == "/" and tokens[index - 2].kind == "quantity"
    is_first = (
        index + 2 < len(tokens) and tokens[index + 1].text == "/" and tokens[index + 2].kind == "quantity"
    )
    if is_first == is_second:
        return None
    for words in (
        claim.lead,
        tokens[: min(index, 30)],
        *(outer.tokens[:30] for outer in claim.passage.above),
    ):
        named = [
            c for token in words for c in columns if c.distinct.intersection(token.stems) and not token.names
        ]
        if len(order := list(dict.fromkeys(named[::-1]))[::-1]) == 2:
            return order[is_second]
    return None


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


ROW_WORDS = PLAIN_STEMS & {"row", "record", "result"}
