"""Statements of which rows are highest, lowest, best, worst, earliest or latest."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from grader_audit.grading.checks.parts import listed_names, own_names
from grader_audit.grading.checks.wording import (
    COMPARATIVES,
    EXTREMES,
    counts_in,
    first_index,
    has_name,
    is_unitless,
    says,
)
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.derived.facts import Facts, Rows
from grader_audit.grading.derived.scales import orders
from grader_audit.grading.derived.statement import AGREEMENT, MAX_STATEMENTS, Statement, Verdict
from grader_audit.grading.derived.subsets import Order, any_true, holds_across, holds_in
from grader_audit.grading.key import row_label
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import statements as words

# In tokens, with its figure.
_LONGEST_LABEL = 4


def check_extreme(statement: Statement, facts: Facts) -> Verdict | None:
    token = statement.token
    degree = words.SUPERLATIVES.get(token.text)
    if not degree or len(facts.key.rows) < 2 or not _is_a_superlative(statement) or is_narrowed(statement):
        return None
    picked = _picked(statement)
    names = statement.names_of(picked)
    if not picked and (end := _end_of_the_run(statement)):
        picked, names = [end[0]], {end[1].column: [end[1]]}
    columns = [column for column in names if _may_be_ranked(column, statement)]
    if not columns or any(not name.in_key for other in picked for name in other.names):
        return None
    # "The smallest were A's 5 and B's 7".
    if len(picked) == 1 and picked[0] in statement.tail and says(statement.tail, ("are", "were")):
        return None
    readings = orders(statement, degree, _ordinal(statement) + picked)

    def holds(named: dict[str, list[Name]], order: Order) -> bool | None:
        return any_true(
            holds_across(statement, column, named, partial(_holds, statement, order, named[column]))
            for column in columns
        )

    is_of_all = _is_one_cell(picked, names, statement)
    is_true = holds_in(
        statement, readings, partial(_tops_all, facts, names) if is_of_all else partial(holds, names)
    )
    if is_true and (others := _said_likewise(statement, names)):
        is_true = holds_in(statement, readings, partial(holds, others))
    if is_true is None:
        return None
    series, side = readings[0]
    best = max(series.values, key=lambda row: series.values[row] * side, default=None)
    is_plain = len(facts.groups) == len(picked) == 1 and not _ordinal(statement)
    expected = picked[0].text if is_true else row_label(best) if best and is_plain else AGREEMENT
    return Verdict(is_true, f'the row called "{token.text}"', expected, picked[0])


def _is_one_cell(picked: list[Token], names: dict[str, list[Name]], statement: Statement) -> bool:
    """The words "the lowest is A in May" set one cell against all, unlike "A is lowest in May"."""
    if len(picked) != 2 or len(names) != 2 or len(statement.facts.groups) != 2 or _ordinal(statement):
        return False
    between = [token for token in statement.words if picked[0].start < token.start < picked[1].start]
    is_bare = not stems_of(token for token in statement.tail if not (token.names or token.cues))
    is_alone = len(statement.sentence.parts) == 1 and says(statement.lead[-1:], ("the",))
    return is_alone and is_bare and [token.text for token in between] in (["in"], ["/"])


def _tops_all(facts: Facts, names: dict[str, list[Name]], order: Order) -> bool | None:
    series, side = order
    row = tuple(names[column][0].value for column in facts.key.key_columns)
    if row not in series.values:
        return None
    return all(value * side <= series.values[row] * side for value in series.values.values())


def _ordinal(statement: Statement) -> list[Token]:
    """The "second" of "second largest"."""
    return [token for token in statement.lead[-1:] if token.rank]


def _is_a_superlative(statement: Statement) -> bool:
    return (
        "respectively" not in statement.passage.cues
        and _is_led_up_to(statement)
        and not _describes_next_word(statement)
        and not _labels_a_cell(statement)
    )


def _labels_a_cell(statement: Statement) -> bool:
    """As in "lowest score 73", where the lowest score of each row is a column."""
    cells, token = statement.sentence.cells, statement.token
    labelled = (cells[t].series.column for t in statement.tail[:_LONGEST_LABEL] if t in cells)
    is_bare = not says(statement.lead[-1:], words.ARTICLES)
    return is_bare and any(column and column.cues & token.cues & EXTREMES for column in labelled)


def _is_led_up_to(statement: Statement) -> bool:
    """Unlike "most of", "one of the largest", "the next highest", "at best" and "its lead"."""
    text, following = statement.token.text, statement.part.after
    before = [token for token in statement.lead if not token.rank and token.text not in ("very", "single")][
        -2:
    ]
    last = before[-1].text if before else ""
    if says([t for t in before if t.text not in words.ARTICLES][-1:], words.ONE_OF_SEVERAL) or last == "at":
        return False
    if text in ("first", "last"):
        return _is_first_in_time(statement)
    if text in ("top", "bottom") and (last in words.PLACING_VERBS or (following and following.opener == ":")):
        return True
    if text in ("high", "low") and last == "a":
        return says(statement.tail[:1], ("of", "in"))
    return text not in words.NEEDS_ARTICLE or last == "the" or (last in words.ARTICLES and text != "lead")


def _describes_next_word(statement: Statement) -> bool:
    """As in "the top three", "led to", "peak hours", "highest first", "highest and lowest" and "leads B"."""
    text, tail, following = statement.token.text, statement.tail, statement.part.after
    if not tail:
        return bool(
            following and says(following.body[:2], words.SUPERLATIVES) and not has_name(following.body)
        )
    first = tail[0]
    if text in ("first", "last"):
        return False
    if is_unitless(first) or first.rank or first.text in ("to", "-") or first.text in words.SUPERLATIVES:
        return True
    if words.SUPERLATIVES[text].scale == "place" and text not in words.MODIFIERS:
        columns = (
            statement.names_of(listed_names(tail[:2])).keys() & statement.names_of(statement.subject).keys()
        )
        return bool(
            columns
            or first.quantity
            or counts_in(tail[2:3] * says(tail[1:2], words.MODIFIERS))
            or cues_of(tail[:2]) & {"next", "rest", "worse"}
        )
    is_row_noun = statement.facts.key.row_nouns.intersection(first.stems) or first.text in words.PLACE_NOUNS
    return bool(first.stems) and text in words.MODIFIERS and not is_row_noun


def _is_first_in_time(statement: Statement) -> bool:
    """As in "it expires first" and "the last to open"."""
    if says(statement.passage.tokens, words.OTHER_SUBJECTS) or says(statement.lead, ("to",)):
        return False
    if not statement.tail:
        return bool(statement.lead) and not says(statement.lead[-1:], words.PLACING_VERBS | words.ARTICLES)
    return (
        says(statement.lead[-1:], ("the",))
        and says(statement.tail[:4], ("to",))
        and not statement.tail[0].stems
    )


def is_narrowed(statement: Statement) -> bool:
    """As in "the largest after A", "of the other three" and "among the insurers"."""
    part, tail, sizes = statement.part, statement.tail, {len(groups) for groups in statement.facts.groups}
    opening = statement.sentence.parts[0].tokens[:1] if statement.sentence.parts else []
    edges = opening + part.body[:1] + (part.after.tokens[:2] if part.after else [])
    narrowing = words.NARROWING - words.POINTING_BACK if _follows_all_rows(statement) else words.NARROWING
    if says(tail + edges, narrowing) or cues_of(tail + opening) & {"rest", "apart"}:
        return True
    near = statement.words + (statement.sentence.parts[0].tokens if says(opening, ("of", "between")) else [])
    among = [token for before, token in pairwise(near) if before.text in ("the", "these", "those")]
    picked = len(own_names(statement.words))
    if any(count not in sizes and count != picked for count in counts_in(among)):
        return True
    # "Of A and B, A is the larger".
    return says(opening, ("of", "between")) and not counts_in(among)


def _follows_all_rows(statement: Statement) -> bool:
    """Whether "these" are the whole result: the paragraph, list or table before it has every row."""
    passage, facts = statement.passage, statement.facts
    given = [claim.passage for claim in facts.supporters[:MAX_STATEMENTS] if claim.token.end <= passage.start]
    if not given or statement.part.before:
        return False
    last = max(given, key=lambda earlier: earlier.start)
    is_whole = sum(earlier.block.group == last.block.group for earlier in given) >= len(facts.key.rows)
    # A sentence in between may pick out a few: "A and B missed the target."
    return is_whole and (passage.before is None or passage.before.start <= last.start)


def _picked(statement: Statement) -> list[Token]:
    """The names, or the cell, that it is said of."""
    lead, tail, quote = statement.lead, statement.tail, statement.quote
    if step := _end_of_a_step(statement):
        return step
    is_referred_to = _is_referred_to(lead, tail)
    subject, later = [] if is_referred_to else statement.subject, _after_a_link(tail, bool(own_names(lead)))
    columns = statement.names_of(later).keys()
    if has_name([t for t in tail if t not in later]) or columns & statement.names_of(own_names(lead)).keys():
        return []
    if later:
        subject = [token for token in subject if token.names and token.names[0].column not in columns]
    if subject or later:
        is_a_cell = len(statement.facts.groups) > 1 and statement.is_anchored
        return subject + later + ([quote] if quote and is_a_cell else [])
    if named := [] if is_referred_to else _named_next(statement):
        return named
    return [quote] if quote and quote in tail else []


def _end_of_a_step(statement: Statement) -> list[Token]:
    """The "June" of "the biggest rise was from May to June"."""
    tail, line = statement.tail, timeline(statement.facts.key)
    if not line or len(statement.facts.groups) > 1 or not says(tail[:1], words.MOVE_NOUNS | words.STEP_NOUNS):
        return []
    named = [token for token in tail if token.names]
    pair = [token.names[0] for token in named]
    is_a_span = says(tail, ("from", "between")) and not has_name(statement.lead)
    return named[1:] if is_a_span and pair in map(list, pairwise(line.periods)) else []


def _end_of_the_run(statement: Statement) -> tuple[Token, Name] | None:
    """The period meant by "the closing quarter was the weakest" and "ended on its weakest quarter"."""
    facts, lead, tail = statement.facts, statement.lead, statement.tail
    line = timeline(facts.key)
    word = next((token for token in lead if token.text in words.ENDS_OF_A_RUN), None)
    if not line or not word or len(facts.groups) > 1 or has_name(statement.passage.tokens):
        return None
    after = lead[lead.index(word) + 1 :]
    is_subject = facts.key.row_nouns & stems_of(after[:1]) and says(after[1:2], words.COPULAS)
    is_object = says(after[:1], ("on",)) and facts.key.row_nouns & stems_of(tail[:1])
    return (word, line.periods[words.ENDS_OF_A_RUN[word.text]]) if is_subject or is_object else None


def _said_likewise(statement: Statement, names: dict[str, list[Name]]) -> dict[str, list[Name]]:
    """The second pair of "A leads in May, and B in June"."""
    following = statement.part.after
    body = following.body if following and "and" in following.ties else []
    is_a_pair = len(body) == 3 and body[1].text in words.BEFORE_THE_PICK and has_name(statement.tail[-1:])
    others = statement.names_of(body) if is_a_pair else {}
    return others if len(others) == 2 and others.keys() == names.keys() else {}


def _is_referred_to(lead: list[Token], tail: list[Token]) -> bool:
    """In "A is twice the lowest" it stands for a row, and says nothing of the subject."""
    is_counted = counts_in(lead[-1:]) == [len(own_names(lead) or own_names(tail))]
    kept = [t for t in lead[: -1 if is_counted else None] if t.text not in words.ARTICLES and not t.rank]
    if says(kept[-1:], ("as",)):
        return not has_name(kept[-2:]) and not says(kept[-2:], ("out", "ranks", "ranked"))
    # "As long as at the fastest".
    if [token.text for token in kept[-2:-1]] in (["as"], ["than"]) and says(
        kept[-1:], ("at", "in", "for", "on")
    ):
        return True
    is_compared = bool(cues_of(kept[-1:]) & (COMPARATIVES | {"versus"}))
    return is_compared or says(kept[-1:], words.REFERRING) or has_quantity(kept[-1:])


def _after_a_link(tail: list[Token], has_subject: bool) -> list[Token]:
    """The names of "the largest is A", "lowest in May" and "a peak of 5 in May"."""
    start = first_index(tail, lambda token: token.names)
    before = [token for token in tail[:start] if token.text != "the"]
    if not says(before[-1:], words.BEFORE_THE_PICK) or cues_of(before) & (COMPARATIVES | {"versus"}):
        return []
    is_loose = says(before[-1:], ("to", "from", "for", "on")) and not says(before[-2:-1], words.BEFORE_TO)
    is_loose &= not (has_subject and len(before) == 1 and before[0].text in ("on", "for"))
    return [] if is_loose else listed_names(tail[start:])


def _named_next(statement: Statement) -> list[Token]:
    """As in "Highest: A" and "the slowest, A, took 9"."""
    following, tail = statement.part.after, statement.tail
    has_verb = says(tail, words.COPULAS) or has_quantity(tail) or any(t.text.endswith("s") for t in tail)
    is_bare = words.ARTICLES.issuperset(token.text for token in statement.lead) and not has_verb
    if not following or following.ties not in ([","], [":"]) or not is_bare:
        return []
    named = own_names(following.tokens) or [t for t in following.body[:1] if t in statement.sentence.cells]
    is_listed = following.opener == ":" and following.after is not None and has_name(following.after.body[:1])
    return named if named == following.body[:1] and not is_listed else []


def _may_be_ranked(column: str, statement: Statement) -> bool:
    """In "A's best month" and "A peaked in May" it is the months that are ranked."""
    facts, before = statement.facts, [token for token in statement.lead if not token.rank][-1:]
    if (line := timeline(facts.key)) and line.column == column:
        return True
    if statement.token.text in words.TURNING_POINTS or any(
        t.name_in(column) and t.is_possessive for t in before
    ):
        return False
    is_owned = says(before, ("its", "their", "his", "her"))
    return not is_owned or (len(facts.groups) > 1 and column not in statement.names_of(statement.subject))


def _holds(statement: Statement, order: Order, named: list[Name], part: Rows) -> bool | None:
    facts, (series, side), line = statement.facts, order, timeline(statement.facts.key)
    groups = facts.groups[facts.key.key_columns.index(named[0].column)]
    if line and named[-1] in line.periods and says(statement.tail, ("so far", "yet", "to date")):
        groups = [facts.rows_named[period] for period in line.periods[: line.periods.index(named[-1]) + 1]]
    values = {
        rows: value * side for rows in groups if (value := facts.value(series, rows & part)) is not None
    }
    if any(facts.rows_named[name] not in values for name in named):
        return None if not series.values or series in statement.sentence.series else False
    own = [values[facts.rows_named[name]] for name in named]
    if ordinal := _ordinal(statement):
        # A third place among two rows is in some wider race.
        if (ordinal[0].rank or 0) > len(values):
            return None
        return any(ordinal[0].rank in places_of(value, values.values()) for value in own)
    # Amounts that differ a little may fairly be called tied; counts may not.
    if (
        says(statement.lead, ("tie", "tied"))
        and series.dimension is None
        and series.is_additive
        and len(set(own)) > 1
    ):
        return False
    if sum(value > min(own) for value in values.values()) < len(own):
        return True
    if statement.token.text in words.TURNING_POINTS and says(statement.words, words.ONE_OF_THE_TURNS):
        return None
    # While the rows are being given, a few at a time, it may be said of those few.
    given = statement.names_of([*statement.sentence.cells]).get(named[0].column, [])
    beside = [values.get(facts.rows_named[name], min(own)) for name in given if name not in named]
    return None if len(beside) > 1 and max(beside) <= min(own) and given[0] in named else False


def places_of(value: float, values: Iterable[float]) -> tuple[int, int]:
    """Its place among the values, with ties counted apart and as one."""
    ahead = [other for other in values if other > value]
    return len(ahead) + 1, len(set(ahead)) + 1
