"""Rates of a frame of verdicts: overall, by slice, and by threshold."""

from collections.abc import Sequence

import polars as pl
from msgspec import Struct

from grader_audit.judging.agreement import cohen_kappa
from grader_audit.measure.intervals import Rate, rate_of

HAS_VERDICT = pl.col("outcome") != "error"
IS_MISTAKE = HAS_VERDICT & (pl.col("outcome") != pl.col("label"))
# The mistake that can be made on an answer with each label.
MISTAKES = {"fail": "false_pass", "pass": "false_fail"}
FACETS = ("fault", "style", "answer_type", "tag", "environment", "written_by")
_ROC_POINTS = 200

Frame = pl.DataFrame | pl.LazyFrame


class Slice(Struct, frozen=True):
    false_pass: Rate
    false_fail: Rate


class AtThreshold(Struct, frozen=True):
    threshold: float
    false_pass: Rate
    false_fail: Rate


class Scores(Struct, frozen=True):
    """`roc` holds (false-pass rate, true-pass rate). `best` was picked on these answers, so it flatters."""

    auc: float
    roc: list[tuple[float, float]]
    best: AtThreshold


class Rates(Struct, frozen=True):
    """Precision, recall and kappa pool the answers, and take "pass" as the positive class."""

    false_pass: Rate
    false_fail: Rate
    grader_errors: int
    precision: float | None
    recall: float | None
    kappa: float | None
    by: dict[str, dict[str, Slice]]
    scores: Scores | None


def rates_by(frame: Frame, columns: Sequence[str]) -> dict[tuple[str, ...], Rate]:
    """The rate of mistakes for each combination of the columns. Grader errors are left out."""
    cases = (
        frame.lazy().filter(HAS_VERDICT).group_by("case", *columns).agg(errors=IS_MISTAKE.sum(), n=pl.len())
    )
    totals = cases.group_by(columns).agg(
        pl.sum("errors"), pl.sum("n"), cases=pl.len(), fractions=(pl.col("errors") / pl.col("n")).sum()
    )
    rows = totals.drop_nulls().sort(columns).collect(engine="streaming").iter_rows()
    return {row[: len(columns)]: rate_of(*row[len(columns) :]) for row in rows}


def overall(frame: Frame) -> Slice:
    rates = rates_by(frame, ["label"])
    return Slice(rates.get(("fail",), Rate()), rates.get(("pass",), Rate()))


def slices(frame: Frame, facet: str) -> dict[str, Slice]:
    if facet == "tag":
        tagged = frame.lazy().select("case", "label", "outcome", tag="tags")
        frame = tagged.filter(pl.col("tag").list.len() > 0).explode("tag")
    rates = rates_by(frame, [facet, "label"])
    return {
        name: Slice(rates.get((name, "fail"), Rate()), rates.get((name, "pass"), Rate())) for name, _ in rates
    }


def measure_rates(frame: Frame) -> Rates:
    """Aggregates only. Give it the answers of one source: generated and authored are never pooled."""
    both = overall(frame)
    false_passes, false_fails = both.false_pass.errors, both.false_fail.errors
    wrong, right = both.false_pass.n, both.false_fail.n
    true_passes = right - false_fails
    passes, total = true_passes + false_passes, wrong + right
    counts = {
        ("pass", "pass"): true_passes,
        ("pass", "fail"): false_fails,
        ("fail", "pass"): false_passes,
        ("fail", "fail"): wrong - false_passes,
    }
    return Rates(
        false_pass=both.false_pass,
        false_fail=both.false_fail,
        grader_errors=frame.lazy().select(pl.len()).collect().item() - total,
        precision=true_passes / passes if passes else None,
        recall=true_passes / right if right else None,
        kappa=cohen_kappa(counts),
        by={facet: found for facet in FACETS if (found := slices(frame, facet))},
        scores=_scores(frame),
    )


def _scores(frame: Frame) -> Scores | None:
    scored = frame.lazy().select("case", "label", "score").drop_nulls().collect()
    if scored["label"].n_unique() < 2 or scored["score"].is_in([0.0, 1.0]).all():
        return None
    from sklearn.metrics import auc, roc_curve

    # Each case weighs the same, as in the rates, so that the curve passes through them.
    weights = scored.select(1 / pl.len().over("case", "label")).to_series()
    false, true, thresholds = roc_curve(scored["label"] == "pass", scored["score"], sample_weight=weights)
    # The curve starts at an infinite threshold, which nobody can set.
    best = float(thresholds[1 + (true - false)[1:].round(9).argmax()])
    passed = pl.when(pl.col("score") >= best).then(pl.lit("pass")).otherwise(pl.lit("fail"))
    at_best = overall(scored.with_columns(outcome=passed))
    places = [*range(0, len(false) - 1, 1 + len(false) // _ROC_POINTS), len(false) - 1]
    return Scores(
        auc=round(float(auc(false, true)), 9),
        roc=[(round(float(false[at]), 5), round(float(true[at]), 5)) for at in places],
        best=AtThreshold(best, at_best.false_pass, at_best.false_fail),
    )
