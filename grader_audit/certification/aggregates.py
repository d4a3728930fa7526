"""Reducing verdicts to figures that give no single answer away."""

import polars as pl
from msgspec import structs

from grader_audit.certification.certificate import Measured
from grader_audit.certification.content import case_hash
from grader_audit.certification.sensitivity import measure_sensitivity
from grader_audit.graders.base import Grader
from grader_audit.graders.rubric import RubricGrader
from grader_audit.measure.answers import Cases
from grader_audit.measure.rates import Rates, measure_rates
from grader_audit.measure.verdicts import Graded

# A smaller slice would come close to a verdict on one answer, and its name is an author's free text.
SMALLEST_SLICE = 5
_FACETS = ("fault", "style", "answer_type")


def counted_once(cases: Cases, answers: pl.DataFrame) -> pl.DataFrame:
    """Cases with the same question and key become one, so that copies cannot narrow a bound."""
    firsts: dict[str, int] = {}
    places = [firsts.setdefault(case_hash(case), place) for place, case in enumerate(cases.cases)]
    return answers.with_columns(case=pl.Series(places, dtype=pl.UInt32).gather(answers["case"]))


def aggregate(grader: Grader, cases: Cases, graded: Graded) -> Measured:
    """A rubric judge is called again, to measure its sensitivity."""
    # Scores are dropped, since a curve's points and thresholds are those of single answers.
    frame = counted_once(cases, graded.frame).with_columns(score=pl.lit(None, pl.Float64))
    sizes = frame.group_by("environment").agg(pl.col("case").n_unique()).sort("environment")
    return Measured(
        environments=dict(sizes.iter_rows()),
        generated=_rates(frame.filter(source="generated")),
        authored=_rates(frame.filter(source="authored")),
        stability=graded.stability,
        sensitivity=measure_sensitivity(grader, cases, frame) if isinstance(grader, RubricGrader) else None,
    )


def _rates(frame: pl.DataFrame) -> Rates | None:
    if frame.is_empty():
        return None
    rates = measure_rates(frame)
    by = {
        facet: {
            name: both
            for name, both in rates.by.get(facet, {}).items()
            if max(both.false_pass.cases, both.false_fail.cases) >= SMALLEST_SLICE
        }
        for facet in _FACETS
    }
    return structs.replace(rates, by=by)
