"""Which column of a sheet of questions holds what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader_audit.cases.choices import option_columns
from grader_audit.cases.errors import InputError
from grader_audit.cases.sheets import column_key


@dataclass(frozen=True)
class SheetOptions:
    """Overrides for what is otherwise inferred from a sheet of questions and expected answers."""

    question_column: str | None = None
    expected_column: str | None = None
    id_column: str | None = None
    # One unit for every expected cell.
    unit: str | None = None
    # "point" or "comma".
    decimal_mark: str | None = None
    # "day-first" or "month-first".
    date_order: str | None = None
    worksheet: str | None = None


class Columns(NamedTuple):
    question: str
    expected: str
    id: str | None
    unit: str | None
    tags: str | None
    options: list[str]


# Usual names, in ranks: beside "gold", a column called "answer" holds what some model said.
_NAMES = {
    "question": ("question questions question_text", "prompt input query problem user_input", "task q"),
    "expected": (
        "expected expected_answer expected_output expected_value expected_result expected_response gold "
        "gold_answer golden_answer ground_truth groundtruth correct_answer right_answer true_answer "
        "reference_answer answer_key ideal",
        "target",
        "answer answers final_answer",
        "reference correct truth",
        "solution output label a",
    ),
    "id": ("id", "case_id", "question_id qid"),
    "unit": ("unit units",),
    "tags": ("tags", "tag", "category", "topic", "subject"),
}


def _candidates(role: str, columns: Sequence[str], chosen: str | None = None) -> list[str]:
    ranks = [[column_key(chosen)]] if chosen else [rank.split() for rank in _NAMES[role]]
    keys = {column: column_key(column) for column in columns if column}
    return next(filter(None, ([name for name, key in keys.items() if key in rank] for rank in ranks)), [])


def is_header(cells: Sequence[str], options: SheetOptions) -> bool:
    return bool(
        _candidates("question", cells, options.question_column)
        and _candidates("expected", cells, options.expected_column)
    )


def _column(role: str, columns: Sequence[str], chosen: str | None, *, needed: bool) -> str | None:
    found = _candidates(role, columns, chosen)
    if len(found) == 1 or not (found or chosen or needed):
        return next(iter(found), None)
    if found:
        cause = f"{' and '.join(map(repr, found))} could each be the {role} column"
    else:
        cause = f"no column is called {chosen or role!r}"
    listed = ", ".join(f"{column!r:.40}" for column in columns if column) or "none"
    raise InputError(f"{cause}; name it with --{role}-column (the columns are: {listed})")


def find_columns(names: Sequence[str], options: SheetOptions) -> Columns:
    chosen = {column_key(name) for name in (options.question_column, options.expected_column) if name}
    choices = option_columns([name for name in names if column_key(name) not in chosen])
    rest = [name for name in names if name not in choices]
    question = _column("question", rest, options.question_column, needed=True) or ""
    rest.remove(question)
    expected = _column("expected", rest, options.expected_column, needed=True) or ""
    rest.remove(expected)
    return Columns(
        question,
        expected,
        _column("id", rest, options.id_column, needed=False),
        next(iter(_candidates("unit", rest)), None),
        next(iter(_candidates("tags", rest)), None),
        choices,
    )
