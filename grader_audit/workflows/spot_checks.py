"""A person labels a sample of what a judge scored, blind, and the two are compared."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader_audit.cases import InputError, fields, to_json
from grader_audit.cases.answers import answer_records
from grader_audit.cases.errors import at
from grader_audit.judging.judged import Judged, JudgedText, load_judged
from grader_audit.judging.rubrics import Rubric, whole_number
from grader_audit.workflows.answers import Agreement, Source, agreement, write_new

COLUMNS = ("id", "dimension", "context", "text", "scale", "level", "note")
SHARE = 0.1


class _Score(NamedTuple):
    rubric: Rubric
    text: JudgedText
    level: int


@dataclass(frozen=True)
class DimensionCheck:
    """`lenient` counts texts that the judge passed and the person failed; `harsh` the reverse."""

    dimension: str
    levels: Agreement | None
    verdicts: Agreement | None
    lenient: int
    harsh: int
    blank: int


def _hash(*parts: object) -> str:
    return hashlib.sha256(to_json(parts)).hexdigest()


def _scores(judged: Judged) -> dict[str, _Score]:
    """By an id that gives nothing away, and that no longer matches once the text or rubric has changed."""
    return {
        # The letter keeps a spreadsheet from reading the id as a number.
        "s" + _hash(text.id, text.context, text.text, rubric)[:12]: _Score(rubric, text, judgement.level)
        for rubric in judged.rubrics
        for text in judged.texts
        for judgement in text.judgements
        if judgement.dimension == rubric.name and judgement.level is not None
    }


def write_spot_check(judged: Source, out: Source, *, share: float = SHARE, seed: int = 0) -> int:
    """Write `share` of each dimension's scored texts, rounded up, without the scores; returns the rows."""
    if not 0 < share <= 1:
        raise InputError(f"the share is {share}; use more than 0 and at most 1")
    record = load_judged(Path(judged))
    scores = _scores(record)
    if not scores:
        raise InputError(f"{judged}: the judge scored nothing in it, so there is nothing to check")
    # One order for every dimension, so that the person reads as few texts as possible.
    order = sorted(scores, key=lambda name: _hash(seed, scores[name].text.id))
    chosen: set[str] = set()
    for rubric in record.rubrics:
        own = [name for name in order if scores[name].rubric is rubric]
        chosen.update(own[: math.ceil(len(own) * Fraction(str(share)))])
    rows = (
        (name, score.rubric.name, score.text.context, score.text.text, score.rubric.scale, "", "")
        for name in order
        if name in chosen
        for score in [scores[name]]
    )
    return write_new(Path(out), COLUMNS, rows)


def _labels(sheet: Path, scores: Mapping[str, _Score]) -> dict[str, int | None]:
    labels: dict[str, int | None] = {}
    for place, record in answer_records(sheet, columns=("id", "level")):
        with at(place):
            name = fields.required(record, "id", fields.text).strip().lower()
            if name not in scores:
                raise InputError(
                    f"field 'id': no scored text is called {name!r}; give the file this sheet was drawn from"
                )
            if name in labels:
                raise InputError(f"field 'id': {name!r} is used twice; keep one row")
            level = None if record.get("level") == "" else fields.optional(record, "level", whole_number)
            if level and level > (top := len(scores[name].rubric.levels)):
                raise InputError(f"field 'level': {level} is not on the scale; use 1 to {top}")
        labels[name] = level
    if not any(labels.values()):
        raise InputError(f"{sheet}: holds no labels; write a number from the scale in its 'level' column")
    return labels


def read_spot_check(judged: Source, sheet: Source) -> list[DimensionCheck]:
    """Agreement and Cohen's kappa for each dimension, on the exact level and on pass or fail."""
    record = load_judged(Path(judged))
    scores = _scores(record)
    labels = _labels(Path(sheet), scores)
    checks = []
    for rubric in record.rubrics:
        rows = [
            (scores[name].level, level) for name, level in labels.items() if scores[name].rubric is rubric
        ]
        levels = [(judge, person) for judge, person in rows if person]
        verdicts = [(judge >= rubric.pass_at, person >= rubric.pass_at) for judge, person in levels]
        both = (agreement([(str(a), str(b)) for a, b in pairs]) for pairs in (levels, verdicts))
        lenient, harsh = verdicts.count((True, False)), verdicts.count((False, True))
        checks.append(
            DimensionCheck(rubric.name, next(both), next(both), lenient, harsh, len(rows) - len(levels))
        )
    return checks


def _words(both: Agreement) -> str:
    from grader_audit.measure.intervals import clopper_pearson

    low, high = clopper_pearson(both.agreed, both.n)
    kappa = "undefined, as all labels are the same" if both.kappa is None else f"{both.kappa:.2f}"
    return f"{both.agreed} of {both.n} ({both.agreed / both.n:.1%}; {low:.1%} to {high:.1%}), kappa {kappa}"


def spot_check_lines(checks: list[DimensionCheck]) -> list[str]:
    lines = []
    for check in checks:
        lines.append(check.dimension + (f" (rows left blank: {check.blank})" if check.blank else ""))
        if check.levels and check.verdicts:
            lines += [
                f"  same level:   {_words(check.levels)}",
                f"  same verdict: {_words(check.verdicts)}",
                f"  the judge passed {check.lenient} that were labelled failing, and failed {check.harsh} "
                "that were labelled passing",
            ]
        else:
            lines.append("  not measured: no row is labelled")
    return lines
