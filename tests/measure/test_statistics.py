import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score, precision_score, recall_score, roc_auc_score

from grader_audit.measure.comparison import holm, sign_test
from grader_audit.measure.intervals import clopper_pearson, rate_of
from grader_audit.measure.rates import measure_rates, overall
from grader_audit.measure.rules import find_rules


def frame_of(cases, labels, outcomes, scores=None):
    frame = pl.DataFrame({"case": cases, "label": labels, "outcome": outcomes})
    names = ("fault", "style", "answer_type", "environment", "written_by")
    return frame.with_columns(
        *(pl.lit("x").alias(name) for name in names),
        tags=pl.lit(["t"]),
        score=pl.Series(scores or [None] * len(cases), dtype=pl.Float64),
    )


@pytest.mark.parametrize(("x", "n"), [(0, 59), (3, 20), (20, 20)])
def test_whole_counts_give_the_exact_binomial_interval(x, n):
    assert clopper_pearson(x, n) == pytest.approx(tuple(binomtest(x, n).proportion_ci()))


def test_a_rate_weighs_cases_alike_and_leaves_errors_out():
    frame = frame_of([0, 0, 0, 1, 2], ["fail"] * 5, ["pass", "fail", "fail", "pass", "error"])
    rates = measure_rates(frame)
    assert (rates.false_pass.errors, rates.false_pass.n, rates.false_pass.cases) == (2, 4, 2)
    assert rates.false_pass.rate == pytest.approx((1 / 3 + 1) / 2)
    assert (rates.grader_errors, rates.false_fail.rate) == (1, None)
    more_rounds = overall(pl.concat([frame] * 50)).false_pass
    assert (more_rounds.low, more_rounds.high) == (rates.false_pass.low, rates.false_pass.high)


# How each case's own error rate is drawn, for a given overall rate.
SPREADS = {
    "even": lambda rng, rate, shape: np.full(shape, rate),
    "uneven": lambda rng, rate, shape: rng.beta(rate, 1 - rate, shape),
    "wholly in a few cases": lambda rng, rate, shape: rng.random(shape) < rate,
}


@pytest.mark.parametrize("spread", SPREADS)
def test_intervals_cover_at_least_95_percent(spread):
    rng, trials = np.random.default_rng(1), 3000
    for cases in (10, 60, 200):
        for rate in (0.005, 0.02, 0.1, 0.5):
            answers = rng.integers(1, 41, (trials, cases))
            errors = rng.binomial(answers, SPREADS[spread](rng, rate, answers.shape))
            found = [rate_of(0, 0, cases, x) for x in (errors / answers).sum(axis=1)]
            assert np.mean([r.low <= rate <= r.high for r in found]) >= 0.95, (cases, rate)


def test_agreement_and_roc_match_scikit_learn():
    rng = np.random.default_rng(0)
    truth = rng.random(300) < 0.6
    scores = (truth * 0.3 + rng.random(300)).round(2)
    said = scores >= 0.5
    words = [np.where(side, "pass", "fail").tolist() for side in (truth, said)]
    rates = measure_rates(frame_of(list(range(300)), *words, scores.tolist()))
    expected = [score(truth, said) for score in (precision_score, recall_score, cohen_kappa_score)]
    assert [rates.precision, rates.recall, rates.kappa] == pytest.approx(expected)
    assert rates.scores.auc == pytest.approx(roc_auc_score(truth, scores))
    lowest = min((scores[~truth] >= t).mean() + (scores[truth] < t).mean() for t in scores)
    assert rates.scores.best.false_pass.rate + rates.scores.best.false_fail.rate == pytest.approx(lowest)


def test_the_sign_test_and_holm():
    assert sign_test(9, 3) == pytest.approx(binomtest(9, 12, alternative="greater").pvalue)
    assert sign_test(0, 4) == 1
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_rules_find_planted_causes_and_none_in_noise():
    rng = np.random.default_rng(0)
    values = rng.integers(0, 6, (4000, 8))
    features = pl.Series(["\n".join(f"f{at}={value}" for at, value in enumerate(row)) for row in values])
    planted = (values[:, 0] == 1) | ((values[:, 2] == 3) & (values[:, 5] == 0))
    rules = find_rules(features, pl.Series(planted), most=6)
    assert [sorted(rule) for rule in rules] == [["f0=1"], ["f2=3", "f5=0"]]
    assert find_rules(features, pl.Series(rng.random(4000) < 0.1), most=6) == []
