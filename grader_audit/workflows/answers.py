"""Sheets for people to write answers in and to label blind, and checking what comes back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from grader_audit.cases import (
    Answer,
    Case,
    InputError,
    SheetOptions,
    fields,
    load_answers,
    load_cases,
    to_json,
    write_table,
)
from grader_audit.cases.answer_sheets import is_open_slot
from grader_audit.cases.answers import answer_records, read_label
from grader_audit.cases.errors import at, printable
from grader_audit.judging.agreement import cohen_kappa

# Each slot of a case, with the label of what belongs in it.
SLOTS = {"right-1": "pass", "right-2": "pass", "near-miss": "fail"}
TEMPLATE_COLUMNS = (
    "id",
    "case_id",
    "question",
    "expected",
    "slot",
    "answer",
    "label",
    "kind",
    "why",
    "written_by",
)
BLIND_COLUMNS = ("id", "question", "expected", "answer", "label")
MAX_LISTED = 5

Source = str | PathLike[str]


@dataclass(frozen=True)
class Agreement:
    """Between two labellers, on the answers both labelled. `kappa` is None when all labels are the same."""

    n: int
    agreed: int
    kappa: float | None


@dataclass(frozen=True)
class AnswerCheck:
    """`problems` make the labels unfit to audit with; `warnings` only make the set weaker."""

    answers: tuple[Answer, ...]
    open_slots: int
    problems: tuple[str, ...]
    warnings: tuple[str, ...]
    agreement: Agreement | None


def write_template(
    environment: Source, out: Source, *, written_by: str | None = None, sheet: SheetOptions | None = None
) -> int:
    """Write two right slots and a near-miss slot for each case; returns the number of rows."""
    rows = (
        {
            "id": f"{case.id}.{slot}",
            "case_id": case.id,
            "question": case.question,
            "expected": _key_text(case),
        }
        | {"slot": slot, "answer": "", "label": label, "kind": "", "why": "", "written_by": written_by or ""}
        for case in load_cases(environment, sheet)
        for slot, label in SLOTS.items()
    )
    return write_new(Path(out), TEMPLATE_COLUMNS, rows)


def write_blind_sheet(
    environment: Source, answers: Source, out: Source, *, sheet: SheetOptions | None = None
) -> int:
    """Write the answers for a second labeller: shuffled, and with nothing that tells their labels."""
    cases = {case.id: case for case in load_cases(environment, sheet)}
    rows = (
        (_blind_id(a), cases[a.case_id].question, _key_text(cases[a.case_id]), a.answer, "")
        for a in sorted(load_answers(answers, cases), key=_blind_id)
    )
    return write_new(Path(out), BLIND_COLUMNS, rows)


def write_new(out: Path, columns: Sequence[str], rows: Iterable[Any]) -> int:
    if out.is_file() and out.stat().st_size:
        raise InputError(f"{out}: already exists and may hold people's work; name another file with --out")
    return write_table(out, columns, rows)


def _key_text(case: Case) -> str:
    if case.typed_target is not None or not case.has_key:
        return case.target
    columns = [f"{column} ({case.units[column]})" for column in case.columns]
    notes = [note for note in (case.currency, "in this order" if case.ordered else None) if note]
    return f"{case.target}\n[{', '.join(columns + notes)}]"


def _blind_id(answer: Answer) -> str:
    """Tied to the text, so that a second label does not outlive an edit of the answer."""
    return "x" + sha256(to_json([answer.id, answer.answer])).hexdigest()[:12]


def check_answers(
    environment: Source, file: Source, *, second: Source | None = None, sheet: SheetOptions | None = None
) -> AnswerCheck:
    """Validate labelled answers. No grader is run: labels that were fitted to one would flatter it."""
    cases = {case.id: case for case in load_cases(environment, sheet)}
    answers = load_answers(file, cases, labelled=True)
    records = list(answer_records(Path(file)))
    filled = [(place, record) for place, record in records if not is_open_slot(record)]
    problems, warnings = _repeats(answers)
    others = {}
    for (place, record), answer in zip(filled, answers, strict=True):
        if SLOTS.get(str(record.get("slot")), answer.label) != answer.label:
            problems.append(f"{answer.id} is in the {record['slot']} slot but labelled {answer.label}")
        with at(place):
            if record.get("second_label"):
                others[answer.id] = fields.required(record, "second_label", read_label)
    if second is not None:
        others = _second_labels(Path(second), answers)
    problems += [
        f"{answer.id} is labelled {answer.label}, but {others[answer.id]} by the second labeller"
        for answer in answers
        if others.get(answer.id, answer.label) != answer.label
    ]
    pairs = [(answer.label or "", others[answer.id]) for answer in answers if answer.id in others]
    warnings += _gaps(cases, answers, others)
    return AnswerCheck(
        answers, len(records) - len(filled), tuple(problems), tuple(warnings), agreement(pairs)
    )


def _repeats(answers: Sequence[Answer]) -> tuple[list[str], list[str]]:
    problems, warnings = [], []
    seen: dict[tuple[str, str], Answer] = {}
    for answer in answers:
        text = answer.answer if isinstance(answer.answer, str) else to_json(answer.answer).decode()
        first = seen.setdefault((answer.case_id, " ".join(text.split())), answer)
        if first.label != answer.label:
            problems.append(f"{first.id} and {answer.id} are the same answer with opposite labels")
        elif first is not answer:
            warnings.append(f"{first.id} and {answer.id} are the same answer; reword one")
        if answer.label == "pass" and not text.strip():
            problems.append(f"{answer.id} is empty but labelled pass")
    return problems, warnings


def _gaps(cases: Mapping[str, Case], answers: Sequence[Answer], others: Mapping[str, str]) -> Iterator[str]:
    counts = Counter((answer.case_id, answer.label) for answer in answers)
    gaps = {
        "cases with fewer than two right answers": [case for case in cases if counts[case, "pass"] < 2],
        "cases with no near miss": [case for case in cases if not counts[case, "fail"]],
        "near misses with no 'why'": [a.id for a in answers if a.label == "fail" and not a.why],
        "answers with no 'written_by'": [a.id for a in answers if not a.written_by],
        "answers with no second label": [a.id for a in answers if others and a.id not in others],
    }
    for gap, names in gaps.items():
        if names:
            yield f"{gap}: {len(names)} ({', '.join(names[:MAX_LISTED])}{'...' * (len(names) > MAX_LISTED)})"


def _second_labels(file: Path, answers: Sequence[Answer]) -> dict[str, str]:
    ids = {name: answer.id for answer in answers for name in (answer.id, _blind_id(answer))}
    labels: dict[str, str] = {}
    for place, record in answer_records(file, columns=("id", "label")):
        if not record.get("label") or is_open_slot(record):
            continue
        with at(place):
            name = fields.required(record, "id", fields.text)
            if name not in ids:
                raise InputError(
                    f"field 'id': no answer is called {name!r}; "
                    "if it was edited or dropped after this sheet was made, remove the row"
                )
            if ids[name] in labels:
                raise InputError(f"field 'id': {name!r} is used twice; keep one row")
            labels[ids[name]] = fields.required(record, "label", read_label)
    if not labels:
        raise InputError(f"{file}: holds no labels; write pass or fail in its 'label' column")
    return labels


def agreement(pairs: Sequence[tuple[str, str]]) -> Agreement | None:
    if not pairs:
        return None
    return Agreement(len(pairs), sum(first == second for first, second in pairs), cohen_kappa(Counter(pairs)))


def check_lines(check: AnswerCheck) -> list[str]:
    labels = Counter(answer.label for answer in check.answers)
    cases = len({answer.case_id for answer in check.answers})
    lines = [f"{len(check.answers)} answers to {cases} cases: {labels['pass']} right, {labels['fail']} wrong"]
    lines[0] += f"; {check.open_slots} slots still open" * bool(check.open_slots)
    if writers := Counter(answer.written_by for answer in check.answers if answer.written_by):
        lines.append("Written by: " + ", ".join(f"{name} {count}" for name, count in sorted(writers.items())))
    if both := check.agreement:
        kappa = "undefined, as all labels are the same" if both.kappa is None else f"{both.kappa:.2f}"
        lines.append(f"Agreement: {both.agreed} of {both.n} ({both.agreed / both.n:.1%}), kappa {kappa}")
    else:
        lines.append(
            "Agreement: not measured; 'answers template --blind FILE' makes a second labeller's sheet"
        )
    lines += [f"warning: {warning}" for warning in check.warnings]
    lines += [f"problem: {problem}" for problem in check.problems]
    return [printable(line) for line in lines]
