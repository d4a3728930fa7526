"""A case made ready for grading: its rows, its names, and what its question is about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import chain

from grader_audit.cases import Case, Row, Unit, Value, plain
from grader_audit.cases.units import column_words
from grader_audit.grading.layout.characters import plain_characters
from grader_audit.grading.mentions.figures import POSSIBLE_YEARS
from grader_audit.grading.mentions.frames import Frame, frame_of
from grader_audit.grading.mentions.local_money import local_signs
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.periods import MONTH, Period, stored_period
from grader_audit.grading.mentions.quantities import MONEY, ONE
from grader_audit.grading.mentions.scanner import Lexicon, Scanner
from grader_audit.grading.mentions.spellings import VERSION
from grader_audit.grading.mentions.stems import PLAIN_STEMS, singular, stem, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.request import request_first
from grader_audit.grading.vocabulary import grammar
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.measures import MEASURES, Measure
from grader_audit.grading.vocabulary.patterns import one_of
from grader_audit.grading.vocabulary.words import CHANGE_WORDS, CONTRASTS, NOT_ADDITIVE_WORDS, UNIT_WORDS

RowKey = tuple[Value, ...]

_MEASURE_OF_UNIT = {
    Unit.MONEY: MONEY,
    Unit.CENTS: MEASURES["cents"],
    Unit.RATIO: Measure("share", ONE),
    Unit.PERCENT: MEASURES["%"],
    **{unit: MEASURES[unit] for unit in (Unit.SECONDS, Unit.MINUTES, Unit.HOURS, Unit.DAYS)},
}
_BUDGET_FIRST = re.compile(rf"(?:{one_of(grammar.BUDGET_WORDS)})\w* (?:minus|less|-) actual")
_SIGN_MEANS = re.compile(
    r"(negative|positive)(?: numbers?| values?)? ?(?:=|means?|is|for|if|when) ?(?:an? )?([a-z]{4,})"
)
_COUNTED = re.compile(rf"(?:{one_of(grammar.COUNTING_PHRASES)})\s+((?:[\w'-]+\s*){{1,5}})")
_AFTER_COUNTED = re.compile(rf"\b(?:{one_of(grammar.AFTER_COUNTED)})\b")
_OF_WEIGHT = re.compile(r"\b(?:pounds of|weigh(?:s|ed|t)?|lbs?|kg)\b")
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d{1,9})?")
_YEAR_OR_CODE = re.compile(r"(?:19|20)\d\d|0\d+")
_CLOCK_UNITS = frozenset((Unit.SECONDS, Unit.MINUTES, Unit.HOURS))
_CONTRASTS = [
    [frozenset(side.split()) for side in line.split("|")] for line in CONTRASTS.strip().splitlines()
]
_CHANGE_STEMS, _NOT_ADDITIVE_STEMS = stems(CHANGE_WORDS), stems(NOT_ADDITIVE_WORDS)
# A shorter word of the question stands for a longer one only if it names a column.
_MIN_BEGINNING = 4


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


@dataclass(eq=False)
class Key:
    """What only some answers call for is worked out on first use."""

    case: Case
    lexicon: Lexicon
    columns: list[Column]
    rows: dict[RowKey, Row]
    # The question with its request first, and the tokens of that.
    text: str
    question: list[Token]
    topic: frozenset[str]
    cues: frozenset[Cue]
    key_columns: tuple[str, ...]
    # Key columns whose names are periods or numbers, which the tokens do not come marked as.
    period_names: dict[str, dict[Period, Name]] = field(default_factory=dict)
    number_names: dict[str, dict[Decimal, Name]] = field(default_factory=dict)

    @cached_property
    def _wording(self) -> str:
        return self.text.lower()

    @cached_property
    def request(self) -> list[Token]:
        """The sentence that asks, without what the question says besides."""
        end = next((index for index, token in enumerate(self.question) if token.text == "?"), None)
        return self.question[: None if end is None else end + 1]

    @cached_property
    def counted(self) -> frozenset[str]:
        """What the question counts: "demos"."""
        counted = _COUNTED.search(self._wording)
        return stems(_AFTER_COUNTED.split(counted[1])[0] if counted else "")

    @cached_property
    def row_nouns(self) -> frozenset[str]:
        """What its rows are: "rep"."""
        return _column_stems(self.key_columns) - stems(grammar.IDENTIFIER_WORDS)

    @cached_property
    def listed(self) -> frozenset[str]:
        """The question's first plural noun, which may be what its rows are called."""
        return frozenset(
            stems_of([t for t in self.question if t.kind == "word" and t.text.endswith("s")][:1])
        )

    @cached_property
    def unit_words(self) -> frozenset[str]:
        """Words that any answer may use for a value of its units."""
        words = stems(" ".join(UNIT_WORDS.get(column.unit, "") for column in self.columns))
        return words - stems("cost") if self.topic & stems(grammar.INCOME_WORDS) else words

    @cached_property
    def contrasts(self) -> list[tuple[frozenset[str], frozenset[str]]]:
        """Pairs of word sets: one the question uses, and its opposite, which it does not."""
        asked = set(re.findall("[a-z]+", self._wording)).union(*map(column_words, self.case.columns))
        pairs = (sides for pair in _CONTRASTS for sides in (pair, pair[::-1]))
        return [(own, other) for own, other in pairs if own & asked and not other & asked]

    @cached_property
    def beginnings(self) -> tuple[str, ...]:
        """The question's words that may be short for the answer's: "comp" for "compensation"."""
        named = _column_stems(self.case.columns)
        return tuple(sorted(s for s in self.topic - PLAIN_STEMS if len(s) + (s in named) >= _MIN_BEGINNING))

    @cached_property
    def frame(self) -> Frame:
        return frame_of(self._wording, is_label=False)

    @cached_property
    def question_figures(self) -> dict[Decimal, int]:
        """The place in `question` of each figure that it gives."""
        return {t.quantity.size: i for i, t in enumerate(self.question) if t.quantity and t.kind != "period"}

    @cached_property
    def has_period_values(self) -> bool:
        return any(column.unit.is_period for column in self.columns)

    @cached_property
    def row_lengths(self) -> frozenset[int]:
        """The lengths of the periods that name its rows."""
        return frozenset(period.length for names in self.period_names.values() for period in names)

    def periods_like(self, column: str, period: Period) -> list[Period]:
        """The periods of a column that could be the same as `period`, whatever their year."""
        return self._periods_by_date.get((column, period.place_in_year), [])

    @cached_property
    def _periods_by_date(self) -> dict[tuple[str, frozenset[int]], list[Period]]:
        found: dict[tuple[str, frozenset[int]], list[Period]] = {}
        for column, names in self.period_names.items():
            for period in names:
                found.setdefault((column, period.place_in_year), []).append(period)
        return found


def row_label(row: RowKey) -> str:
    return ", ".join(map(plain, row))


@lru_cache(maxsize=4096)
def key_of(case: Case) -> Key:
    case = _in_time_order(case)
    question = request_first(plain_characters(case.question))
    column_stems = _column_stems(case.columns)
    units = {case.units[column] for column in case.value_columns}
    numeric = [column for column in case.value_columns if case.units[column].is_numeric]
    measures = frozenset(word for column in numeric for word in column_words(column)[-1:])
    lexicon = Lexicon(measures=measures, m_is_minutes=bool(units & _CLOCK_UNITS))
    lexicon.pounds_weigh = _pounds_weigh(case)
    cells = (cell for row in case.expected for cell in row.values() if isinstance(cell, str))
    lexicon.local_signs = local_signs(case.currency, chain(cells, *case.other_names.values()))
    tokens = _less_later_denials(Scanner(question, lexicon).tokens(0, len(question)))
    lexicon.topic = frozenset(stems_of(tokens) | column_stems)
    for sign, word in _SIGN_MEANS.findall(question.lower()):
        lexicon.directions[stem(word)] = frozenset(["down" if sign == "negative" else "up"])
    columns = [_column(case, name, tokens) for name in case.value_columns]
    for column in columns:
        column.distinct = column.stems.difference(*(other.stems for other in columns if other is not column))
    rows = {tuple(row[column] for column in case.key_columns): row for row in case.expected}
    cues = cues_of(tokens).union(*(column.cues for column in columns))
    key = Key(case, lexicon, columns, rows, question, tokens, lexicon.topic, cues, case.key_columns)
    for name in case.columns:
        if name not in case.value_columns or case.units[name] is Unit.TEXT:
            _index_names(key, name, column_stems)
    lexicon.months_name_rows = MONTH in key.row_lengths and Unit.DATE not in units
    return key


def _in_time_order(case: Case) -> Case:
    """An answer runs through periods from the earliest, in whatever order the query returned them."""
    if case.ordered or len(case.key_columns) != 1 or not case.units[column := case.key_columns[0]].is_period:
        return case
    return replace(case, expected=tuple(sorted(case.expected, key=lambda row: plain(row[column]))))


def _less_later_denials(tokens: list[Token]) -> list[Token]:
    """The "Don't" of "Is it paid? Don't count credits." does not turn the question round."""
    end = next((token.end for token in tokens if token.text == "?"), None)
    return [
        token
        for token in tokens
        if end is None or token.start < end or not token.cues & {"not", "none", "no"}
    ]


def _column_stems(columns: Iterable[str]) -> frozenset[str]:
    return stems(" ".join(word for column in columns for word in column_words(column)))


def _column(case: Case, name: str, question: list[Token]) -> Column:
    words, unit = " ".join(column_words(name)), case.units[name]
    own = stems(words)
    is_alone = len(case.value_columns) == 1
    about = own | stems_of(question) if is_alone else own
    values = [cell for row in case.expected if isinstance(cell := row[name], Decimal)]
    has_negative = min(values, default=0) < 0
    is_rate = unit in (Unit.RATIO, Unit.PERCENT) or "per" in words.split()
    is_in_pounds = unit is Unit.NUMBER and "pounds" in words and _pounds_weigh(case)
    return Column(
        name=name,
        unit=unit,
        measure=MEASURES["lb"] if is_in_pounds else _measure(unit, words, case.question),
        stems=own - stems(grammar.UNIT_SUFFIXES) or own,
        cues=cues_of(Scanner(words, Lexicon()).tokens(0, len(words))),
        signed=has_negative or bool(about & _CHANGE_STEMS),
        mixed=has_negative and max(values) > 0,
        reversed=bool(_BUDGET_FIRST.search(case.question.lower())),
        additive=unit.is_numeric and not is_rate and not about & _NOT_ADDITIVE_STEMS,
        numeric=unit.is_numeric,
        has_siblings=not is_alone,
    )


def _pounds_weigh(case: Case) -> bool:
    is_priced = case.currency == "GBP" or not {Unit.MONEY, Unit.CENTS}.isdisjoint(case.units.values())
    wording = " ".join([case.question, *case.columns]).replace("_", " ").lower()
    return not is_priced and bool(_OF_WEIGHT.search(wording))


def _measure(unit: Unit, column: str, question: str) -> Measure | None:
    if unit is Unit.NUMBER:
        return frame_of(column, is_label=True).measure or frame_of(question.lower(), is_label=False).measure
    return _MEASURE_OF_UNIT.get(unit)


def _index_names(key: Key, column: str, column_stems: frozenset[str]) -> None:
    case, names_rows = key.case, column in key.key_columns
    own = dict.fromkeys(row[column] for row in case.expected)
    names = [Name(column, value, True) for value in own if value is not None or names_rows]
    known = {plain(value) for value in own}
    names += [Name(column, value, False) for value in case.other_names.get(column, ()) if value not in known]
    headers = {singular(word) for name in case.value_columns for word in column_words(name)}
    not_names = column_stems - PLAIN_STEMS | headers | _common_nouns(case.question)
    for name in names:
        text = plain(name.value)
        is_version = case.units[column] is Unit.TEXT and VERSION.fullmatch(text) and "version" in column
        if names_rows and case.units[column] is not Unit.YEAR and _is_plain_number(text) and not is_version:
            key.number_names.setdefault(column, {})[Decimal(text)] = name
        elif names_rows and (period := _dated_period(text)):
            key.period_names.setdefault(column, {})[period] = name
        else:
            key.lexicon.names.add(name, (), not_names)
        for alias in case.aliases.get(text, ()):
            key.lexicon.names.add(name, (alias,), column_stems)


def _common_nouns(question: str) -> frozenset[str]:
    """The words in lower case, of a question that gives its names their capitals."""
    words = re.findall(r"[^\W\d_]+", question)
    is_cased = any(word.istitle() and len(word) > 1 for word in words[1:])
    return frozenset(word for word in words if is_cased and word.islower())


def _is_plain_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and not _YEAR_OR_CODE.fullmatch(text)


def _dated_period(text: str) -> Period | None:
    """The period of a name such as "2026-03". A name such as "March" is matched as a word instead."""
    period = stored_period(text) if text[:1].isdigit() else None
    return period if period and (period.year or 0) >= POSSIBLE_YEARS.start else None
