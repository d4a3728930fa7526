"""How often a rubric judge changes its verdict on a text that says the same."""

import polars as pl

from grader_audit.certification.certificate import Sensitivity
from grader_audit.graders.rubric import RubricGrader
from grader_audit.graders.running import run
from grader_audit.judging.variations import variations
from grader_audit.measure.answers import Cases
from grader_audit.measure.intervals import Rate
from grader_audit.measure.rates import HAS_VERDICT, rates_by


def measure_sensitivity(grader: RubricGrader, cases: Cases, graded: pl.DataFrame) -> Sensitivity:
    """Judges each text again, padded and reformatted. What code decides would make any judge look steady."""
    graded = graded.filter(HAS_VERDICT)
    firsts = graded.select("case", "outcome").iter_rows()
    trials = [
        ((place, kind, first), (case, text))
        for (place, first), (case, answer) in zip(firsts, cases.items(graded), strict=True)
        if grader.asks_model(case, answer)
        for kind, text in variations(answer, orders=False)
        if grader.asks_model(case, text)
    ]
    outcomes = [verdict.outcome() for verdict in run(grader, [item for _, item in trials])]
    # With the first verdict as the label, a mistake is a change.
    frame = pl.DataFrame(
        [(*row, outcome) for (row, _), outcome in zip(trials, outcomes, strict=True)],
        {"case": pl.UInt32, "kind": pl.String, "label": pl.String, "outcome": pl.String},
        orient="row",
    )
    rates = rates_by(frame, ["kind"])
    repeat, length, formatting = (rates.get((kind,), Rate()) for kind in ("repeat", "length", "formatting"))
    return Sensitivity(repeat=repeat, length=length, formatting=formatting, errors=outcomes.count("error"))
