"""A case made ready for grading: its rows, its names, and what its question is about."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from grader_audit.cases import Case, Row, Unit, Value, plain
from grader_audit.cases.units import column_words
from grader_audit.grading.layout.characters import plain_characters
from grader_audit.grading.mentions.frames import Frame, frame_of
from grader_audit.grading.mentions.names import Name, NameIndex
from grader_audit.grading.mentions.periods import Period, stored_period
from grader_audit.grading.mentions.quantities import MONEY, ONE
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stem, stems
from grader_audit.grading.mentions.tokens import Lexicon, Scanner, Token, cues_of, stems_of
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.measures import MEASURES, Measure
from grader_audit.grading.vocabulary.words import CHANGE_WORDS, CONTRASTS, NOT_ADDITIVE_WORDS, UNIT_WORDS

RowKey = tuple[Value, ...]

_MEASURE_OF_UNIT = {
    Unit.MONEY: MONEY,
    Unit.CENTS: MEASURES["cents"],
    Unit.RATIO: Measure("share", ONE),
    Unit.PERCENT: MEASURES["%"],
    **{unit: MEASURES[unit] for unit in (Unit.SECONDS, Unit.MINUTES, Unit.HOURS, Unit.DAYS)},
}
_BUDGET_FIRST = re.compile(r"(?:budget|plan|target|forecast)\w* (?:minus|less|-) actual")
_SIGN_MEANS = re.compile(
    r"(negative|positive)(?: numbers?| values?)? ?(?:=|means?|is|for) ?(?:an? )?([a-z]{4,})"
)
_COUNTED = re.compile(r"(?:how many|number of|# of|count of|no\. of|#)\s+((?:[\w'-]+\s*){1,5})")


@dataclass(slots=True, eq=False)
class Column:
    name: str
    unit: Unit
    measure: Measure | None
    stems: frozenset[str]
    cues: frozenset[Cue]
    # The words that tell it from the case's other value columns.
    distinct: frozenset[str] = frozenset()
    # A change or a net figure, where "down 5" is the value itself.
    signed: bool = False
    # Holding values of both signs.
    mixed: bool = False
    # Defined as budget minus actual, so that "over budget" is negative.
    reversed: bool = False
    additive: bool = False
    numeric: bool = False
    has_siblings: bool = False


@dataclass(slots=True, eq=False)
class Key:
    case: Case
    lexicon: Lexicon
    columns: list[Column]
    rows: dict[RowKey, Row]
    question: list[Token]
    topic: frozenset[str]
    cues: frozenset[Cue]
    # What the question counts ("demos"), and what its rows are ("rep").
    counted: frozenset[str]
    row_nouns: frozenset[str]
    # The plural nouns of the question, one of which may be what its rows are called.
    listed: frozenset[str]
    # Words that any answer may use for a value of its units.
    unit_words: frozenset[str]
    # Pairs of word sets: one the question uses, and its opposite, which it does not.
    contrasts: list[tuple[frozenset[str], frozenset[str]]]
    # The question's words that may be short for the answer's: "comp" for "compensation".
    beginnings: tuple[str, ...]
    frame: Frame
    # Key columns whose names are periods or numbers, which the tokens do not come marked as.
    period_names: dict[str, dict[Period, Name]] = field(default_factory=dict)
    number_names: dict[str, dict[Decimal, Name]] = field(default_factory=dict)

    @property
    def key_columns(self) -> tuple[str, ...]:
        return self.case.key_columns


def row_label(row: RowKey) -> str:
    return ", ".join(map(plain, row))


@lru_cache(maxsize=4096)
def key_of(case: Case) -> Key:
    question = plain_characters(case.question)
    column_stems = stems(" ".join(word for column in case.columns for word in column_words(column)))
    units = {case.units[column] for column in case.value_columns}
    lexicon = Lexicon(NameIndex(), m_is_minutes=bool(units & {Unit.SECONDS, Unit.MINUTES, Unit.HOURS}))
    tokens = Scanner(question, lexicon).tokens(0, len(question))
    topic = frozenset(stems_of(tokens) | column_stems)
    columns = [_column(case, name, tokens) for name in case.value_columns]
    for column in columns:
        column.distinct = column.stems.difference(*(other.stems for other in columns if other is not column))
    counted = _COUNTED.search(question.lower())
    key = Key(
        case=case,
        lexicon=lexicon,
        columns=columns,
        rows={tuple(row[column] for column in case.key_columns): row for row in case.expected},
        question=tokens,
        topic=topic,
        cues=cues_of(tokens).union(*(column.cues for column in columns)),
        counted=stems(
            re.split(r"\b(?:did|do|does|are|is|were|was|have|has|in|on|for|by|at)\b", counted[1])[0]
            if counted
            else ""
        ),
        row_nouns=stems(" ".join(w for c in case.key_columns for w in column_words(c)))
        - stems("id name code"),
        listed=frozenset(stems_of([t for t in tokens if t.kind == "word" and t.text.endswith("s")][:1])),
        unit_words=_unit_words(units, topic),
        contrasts=_contrasts(
            {*re.findall(r"[a-z]+", question.lower()), *(w for c in case.columns for w in column_words(c))}
        ),
        beginnings=tuple(
            sorted(s for s in topic - PLAIN_STEMS if len(s) > 3 or (len(s) == 3 and s in column_stems))
        ),
        frame=frame_of(question.lower(), is_label=False),
    )
    lexicon.topic = topic
    for sign, word in _SIGN_MEANS.findall(question.lower()):
        lexicon.directions[stem(word)] = frozenset(["down" if sign == "negative" else "up"])
    for name in case.columns:
        _index_names(key, name, column_stems)
    lexicon.months_name_rows = (
        any(p.length == 1 for names in key.period_names.values() for p in names) and Unit.DATE not in units
    )
    return key


def _contrasts(asked: set[str]) -> list[tuple[frozenset[str], frozenset[str]]]:
    pairs = [[frozenset(side.split()) for side in line.split("|")] for line in CONTRASTS.strip().splitlines()]
    return [
        (own, other)
        for pair in pairs
        for own, other in (pair, pair[::-1])
        if own & asked and not other & asked
    ]


def _unit_words(units: set[Unit], topic: frozenset[str]) -> frozenset[str]:
    words = stems(" ".join(UNIT_WORDS.get(unit, "") for unit in units))
    return words - stems("cost") if topic & stems("revenue profit margin") else words


def _column(case: Case, name: str, question: list[Token]) -> Column:
    words = " ".join(column_words(name))
    unit = case.units[name]
    own = stems(words)
    measure = _MEASURE_OF_UNIT.get(unit)
    if unit is Unit.NUMBER:
        measure = (
            frame_of(words, is_label=True).measure or frame_of(case.question.lower(), is_label=False).measure
        )
    cues = cues_of(Scanner(words, Lexicon()).tokens(0, len(words)))
    is_alone = len(case.value_columns) == 1
    about = own | stems_of(question) if is_alone else own
    is_negative = any(isinstance(cell := row[name], Decimal) and cell < 0 for row in case.expected)
    is_per = "per" in words.split()
    return Column(
        name=name,
        unit=unit,
        measure=measure,
        stems=own - stems("usd eur gbp cents id") or own,
        cues=cues,
        signed=is_negative or bool(about & stems(CHANGE_WORDS)),
        mixed=is_negative
        and any(isinstance(cell := row[name], Decimal) and cell > 0 for row in case.expected),
        reversed=bool(_BUDGET_FIRST.search(case.question.lower())),
        additive=unit.is_numeric
        and unit not in (Unit.RATIO, Unit.PERCENT)
        and not is_per
        and not about & stems(NOT_ADDITIVE_WORDS),
        numeric=unit.is_numeric,
        has_siblings=not is_alone,
    )


def _index_names(key: Key, column: str, column_stems: frozenset[str]) -> None:
    case = key.case
    if column in case.value_columns and case.units[column] is not Unit.TEXT:
        return
    own = dict.fromkeys(row[column] for row in case.expected)
    names = [Name(column, value, True) for value in own if value is not None or column in case.key_columns]
    known = {plain(value) for value in own}
    names += [Name(column, value, False) for value in case.other_names.get(column, ()) if value not in known]
    for name in names:
        text = plain(name.value)
        is_number = re.fullmatch(r"-?\d{1,9}(?:\.\d{1,9})?", text) and case.units[column] is not Unit.YEAR
        if column in case.key_columns and is_number and not re.fullmatch(r"(?:19|20)\d\d|0\d+", text):
            key.number_names.setdefault(column, {})[Decimal(text)] = name
        elif (
            column in case.key_columns
            and text[:1].isdigit()
            and (period := stored_period(text))
            and period.year
            and period.year > 999
        ):
            key.period_names.setdefault(column, {})[period] = name
        else:
            key.lexicon.names.add(name, (), column_stems - PLAIN_STEMS)
        for alias in case.aliases.get(text, ()):
            key.lexicon.names.add(name, (alias,), column_stems)
