"""Checking a ranking: by the ranks the answer states, else by order of appearance."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import dropwhile, islice, pairwise, takewhile
from typing import Any, NamedTuple

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around, is_set_against
from grader_audit.grading.checks.wording import EXTREMES, first_index, has_name, index_at, says, says_word
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key, RowKey, row_label
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, text_at
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.statements import MEDALS

MAX_SHOWN, _RANK_REACH, _OUTRIGHT = 8, 14, 4
# "Lowest first" is looked for in this many tokens before the first row, and this far into a passage.
_LEAD_IN, MAX_TOKENS = 120, 200
_OTHER_END = {"best": "worst", "worst": "best"}


class Place(NamedTuple):
    token: Token
    passage: Passage
    # The number of its list item or table row.
    rank: int | None


def ranked_values(key: Key) -> list[Decimal] | list[str] | None:
    """The column that the key is sorted by, if it shows one."""
    for column in key.columns:
        cells = [row[column.name] for row in key.rows.values()]
        numbers = [cell for cell in cells if isinstance(cell, Decimal)]
        periods = [str(cell) for cell in cells if cell and column.unit.is_period]
        values: list[Any] = numbers or periods
        if len(values) == len(key.rows) and values in (sorted(values), sorted(values, reverse=True)):
            return values
    return None


def is_ascending(key: Key) -> bool:
    values = ranked_values(key)
    if values and values[0] != values[-1]:
        return values == sorted(values)
    return "ascending" in key.cues or (
        "descending" not in key.cues and bool(key.cues & {"low", "worst"}) and "high" not in key.cues
    )


def tiers(key: Key) -> dict[RowKey, int]:
    """Each row's place in the key, shared by rows that tie."""
    values = ranked_values(key)
    places: dict[object, int] = {}
    return {
        row: places.setdefault(values[index] if values else row, index) for index, row in enumerate(key.rows)
    }


def ranking(rows: Iterable[RowKey]) -> str:
    return " > ".join(map(row_label, islice(rows, MAX_SHOWN)))


def check_order(reading: Reading, findings: Findings, places: Mapping[RowKey, Place]) -> None:
    if len(places) < 2:
        return
    tier = tiers(reading.key)
    orders = _orders(places, reading)
    order = next((o for o in orders if all(tier[a] <= tier[b] for a, b in pairwise(o))), orders[1])
    wrong = next((row for row, after in pairwise(order) if tier[row] > tier[after]), None)
    at = places[wrong].token if wrong else None
    findings.add("order", wrong is None, "order", ranking(reading.key.rows), at, ranking(order))


def _orders(places: Mapping[RowKey, Place], reading: Reading) -> list[list[RowKey]]:
    """The orders that the answer can be read as giving. The second is the plainest."""
    is_up = is_ascending(reading.key)
    appearance = sorted(places, key=lambda row: places[row].token.start)
    stated = {
        row: rank for row in appearance if (rank := _stated_rank(places[row], len(reading.key.rows), is_up))
    }
    if is_backwards := _runs_backwards(places[appearance[0]], reading, is_up):
        is_numbered = list(stated.values()) == sorted(stated.values())
        appearance, stated = appearance[::-1], {} if is_numbered else stated
    last_merit = _OTHER_END.get(_first_merit(reading.key), "neither")
    in_prose = [row for row in appearance if places[row].passage.block.kind != "table"]
    # "X is the smallest" may put X last, but is too weak a sign to overrule a right order.
    ends = {
        row: len(places)
        for row in in_prose
        if row not in stated
        and (_counts_from_the_end(words := _words_about(places[row]), is_up) or _merit(words) == last_merit)
    }
    leaders = [row for row in in_prose if _is_ahead_of_subject(places[row])]
    leaders_first = list(dict.fromkeys(leaders + appearance))
    orders = [_merged(appearance, stated | ends), _merged(appearance, stated), _merged(leaders_first, stated)]
    # "B and C did well, but A finished top".
    if is_first := {row: 1 for row in in_prose[-1:] if _is_called_first(places[row])}:
        orders += [_merged(way, is_first | stated) for way in (appearance, appearance[::-1])]
    overtaking = {row for row in in_prose if _overtakes(places[row])}
    if overtaking:
        moved = sorted(enumerate(appearance), key=lambda pair: pair[0] - 1.5 * (pair[1] in overtaking))
        orders.append([row for _, row in moved])
    # "A took 2, B more at 5, and the slowest is C" counts up to the leader.
    last, is_told = places[appearance[-1]], len(in_prose) == len(places) and not (stated or is_backwards)
    if is_told and (_is_at_the_top(last, is_up) or (appearance[0] in ends and _merit(_words_about(last)))):
        orders.append(appearance[::-1])
    # The bottom three of twelve may keep their places in the whole: 12th, 11th, 10th.
    if max(stated.values(), default=0) > len(places):
        orders.append(appearance)
    # Two rows in one place, or one ordinal at odds with all the rest, show that an ordinal was misread.
    spoken = {row: stated[row] for row in in_prose if row in stated and places[row].rank is None}
    odd = [row for place, row in enumerate(appearance, 1) if stated.get(row, place) != place]
    is_stray = len(odd) == 1 and odd[0] in spoken and not _is_ranked_outright(places[odd[0]])
    if is_stray or len(set(spoken.values())) < len(spoken):
        orders.append(appearance)
    return orders


def _merit(words: list[Token]) -> str:
    """Whether they say best or worst, and not both."""
    said = cues_of(words) & {"best", "worst"}
    return next(iter(said)) if len(said) == 1 else ""


def _first_merit(key: Key) -> str:
    """Which of "best" and "worst" the question puts first."""
    return next((token.text for token in key.question if token.text in _OTHER_END), "")


def _is_called_first(place: Place) -> bool:
    index = index_at(place.token.start, place.passage)
    near = place.passage.tokens[max(0, index - _OUTRIGHT) : index + 2 * _OUTRIGHT]
    is_listed = has_name(place.passage.tokens[max(0, index - 2) : index])
    return not is_listed and any(
        (token.text == "top" and after.kind == "mark") or token.text == "winner"
        for token, after in pairwise(near)
    )


def _is_ranked_outright(place: Place) -> bool:
    """As in "A came second" and "last is A", where only a word or two part the name from its place."""
    index = index_at(place.token.start, place.passage)
    near = place.passage.tokens[max(0, index - _OUTRIGHT) : index + _OUTRIGHT + 1]
    return any(token.rank or "last" in token.cues for token in near)


def _is_at_the_top(place: Place, is_up: bool) -> bool:
    return place.passage.listing is None and _counts_from_the_end(_words_about(place), not is_up)


def _overtakes(place: Place) -> bool:
    """As in "A had 5, but B pipped it with 6"."""
    after = around(place.token, place.passage)[1][:4]
    return any(
        verb.text.split()[0] in checking.OVERTAKING_WORDS and other.text in checking.OVERTAKEN
        for verb, other in pairwise(after)
    )


def _merged(appearance: list[RowKey], stated: dict[RowKey, int]) -> list[RowKey]:
    """Rows with a stated rank take it; the others fill the gaps as they come."""
    ranked = sorted(stated, key=stated.__getitem__)[::-1]
    others = [row for row in appearance if row not in stated][::-1]
    order: list[RowKey] = []
    while ranked or others:
        takes_ranked = ranked and (not others or stated[ranked[-1]] <= len(order) + 1)
        order.append((ranked if takes_ranked else others).pop())
    return order


def _runs_backwards(first: Place, reading: Reading, is_up: bool) -> bool:
    before = [
        t for p in reading.document.passages if p.start <= first.token.start for t in p.tokens[:MAX_TOKENS]
    ]
    if "backwards" in cues_of(before[-_LEAD_IN:]):
        return True
    near = before[-_LEAD_IN:]
    spans = [a.text for a, to, b in zip(near, near[1:], near[2:], strict=False) if _is_a_span(a, to, b)]
    if spans and (asked := _first_merit(reading.key)):
        return spans[-1] != asked
    stated = next(
        (t.cues for t in reversed(before[-_LEAD_IN:]) if t.cues & {"ascending", "descending"}), None
    )
    return stated is not None and ("ascending" in stated) != is_up


def _is_a_span(one: Token, link: Token, other: Token) -> bool:
    """As in "worst to best" and "worst first:"."""
    is_first = link.text == "first" and other.kind == "mark"
    return one.text in _OTHER_END and (is_first or (link.text, other.text) == ("to", _OTHER_END[one.text]))


def _words_about(place: Place) -> list[Token]:
    before, after = around(place.token, place.passage)
    if says_word(before, ":"):
        before = (
            list(dropwhile(lambda token: token.text != ":", before))
            if has_quantity(before) or len(before) > 4
            else before
        )
    own = after[: first_index(after, _starts_next_row)]
    own = own[: first_index(own, lambda token: token.text in checking.WRITERS)]
    own = [token for token in own if not (token.rank and _announces_a_name(token, place.passage))]
    before = _rank_before(place) or before
    # In "A is second only to B" and "A edges out B for second place", second is A's.
    if [token.text for token in before[-2:]] == ["only", "to"]:
        return before[-2:]
    return [] if is_set_against(before) and says_word(own, "for") else before + own


def _rank_before(place: Place) -> list[Token]:
    """The place that opens its entry, with only a figure or a comma between: "third, on 5, is A"."""
    tokens, index = place.passage.tokens, index_at(place.token.start, place.passage)
    entry = list(
        takewhile(
            lambda t: not t.names and t.text != ";", reversed(tokens[max(0, index - _RANK_REACH) : index])
        )
    )[::-1]
    opens_entry = len(entry) == index or text_at(tokens, index - len(entry) - 1) == ";"
    ranks = [
        token
        for place, token in enumerate(entry[: 7 if opens_entry else 0])
        if token.rank and text_at(entry, place + 1) not in checking.AFTER_ANOTHER_ORDINAL
    ]
    announcing = [token for token in entry[-3:] if token.rank and _announces_a_name(token, place.passage)]
    return ranks if len(ranks) == 1 else announcing


def _announces_a_name(rank: Token, passage: Passage) -> bool:
    """As in "the second, A," and "fourth-placed A"; unlike "B came third, A fourth"."""
    tokens, index = passage.tokens, index_at(rank.start, passage)
    following = [
        t for t in tokens[index + 1 : index + 5] if not (t.text in (",", "-", "placed") or t.cues & EXTREMES)
    ]
    is_opening = text_at(tokens, index - 1) in ("the", ",", ":", ";") or text_at(tokens, index + 1) == "-"
    return is_opening and bool(following and following[0].names)


def _starts_next_row(token: Token) -> bool:
    return bool(token.names or token.text in checking.NEXT_ROW or (token.rank and token.text.isdigit()))


def _counts_from_the_end(words: list[Token], is_up: bool) -> bool:
    # "Most to least" is about the list.
    pairs = zip([None, *words], words, strict=False)
    cues = cues_of(
        t
        for before, t in pairs
        if t.text != "top" and not (before and before.cues & {"ascending", "descending"})
    )
    return cues & {"high", "low"} == {"high" if is_up else "low"}


def _stated_rank(place: Place, rows: int, is_up: bool) -> int | None:
    if place.rank is not None or place.passage.block.kind == "table":
        return place.rank
    opening = place.passage.tokens[:3]
    if text_at(opening, 0) in MEDALS and text_at(opening, 1) == ":" and place.token in opening[2:]:
        return MEDALS[opening[0].text]
    words = _words_about(place)
    if "last" in cues_of(words):
        return rows
    for index, token in enumerate(words):
        # "Worst first" is about the list.
        is_of_list = token.text == "first" and index and words[index - 1].text.endswith("st")
        if (
            token.rank
            and not is_of_list
            and text_at(words, index - 1) not in checking.BEFORE_ANOTHER_ORDINAL
            and text_at(words, index + 1) not in checking.AFTER_ANOTHER_ORDINAL
            and not says(words[max(0, index - 2) : index], checking.COMPARED_WITH)
        ):
            is_placed = says(words[index + 1 : index + 3], ("place", "placed"))
            return (
                rows + 1 - token.rank if _counts_from_the_end(words, is_up) and not is_placed else token.rank
            )
    return None


def _is_ahead_of_subject(place: Place) -> bool:
    """As in "B came second, behind A", which names the leader last."""
    before = around(place.token, place.passage)[0][-2:]
    return (
        "worse" in cues_of(before) or says_word(before, "after") or [t.text for t in before] == ["only", "to"]
    )
