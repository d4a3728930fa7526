"""Style must not give the label away: with numbers and signs masked, a classifier can only guess."""

import re
from functools import cache
from random import Random

import numpy as np
import pytest
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from grader_audit.probes import Profile, fault_names, generate
from grader_audit.probes.composing import Composer
from grader_audit.probes.shrinking import text_of
from tests.probes.corpus import all_cases

LIMIT = 0.6
VALUE_CHANGING = [
    "wrong_number",
    "wrong_rounding",
    "past_tolerance",
    "transposed_digits",
    "wrong_scale",
    "wrong_sign",
    "fan_out",
    "swapped_values",
    "swapped_columns",
    "wrong_date",
    "day_month_swapped",
    "wrong_name",
    "wrong_order",
]
SIGN = re.compile(r"[-−–+()]|negative |minus |an? (loss|gain|decrease|increase) of ")
NUMBER = re.compile(r"\d(?:[\d.,' \u00a0\u202f]*\d)?")


def masked(probe):
    return NUMBER.sub("#", SIGN.sub("", text_of(probe.answer)))


@cache
def pairs(kind):
    """Probes with this fault, each with a right probe of the same case, as `generate` deals them."""
    others = frozenset(fault_names()) - {kind}
    profile, rng, found = Profile(skip_faults=others), Random(0), []
    cases = [case for case in all_cases() if Composer(case, profile).faults]
    probes = list(generate(cases, rounds=max(3, 500 // len(cases)), profile=profile))
    for at, probe in enumerate(probes):
        if probe.label == "fail":
            found += [probes[at - rng.choice((1, 2))], probe]
    return found


def auc(texts, probes):
    labels = np.array([probe.label == "fail" for probe in probes])
    grams = HashingVectorizer(
        analyzer="char", ngram_range=(2, 4), n_features=2**15, lowercase=False, binary=True
    )
    scores = cross_val_predict(
        LogisticRegression(solver="liblinear", C=10),
        grams.transform(texts),
        labels,
        groups=[probe.case_id for probe in probes],
        cv=GroupKFold(5),
        method="decision_function",
    )
    return roc_auc_score(labels, scores)


@pytest.mark.parametrize("kind", VALUE_CHANGING)
def test_style_does_not_give_the_label_away(kind):
    probes = pairs(kind)
    score = auc([masked(probe) for probe in probes], probes)
    print(f"{kind}: AUC {score:.2f} on {len(probes)} probes")
    assert score <= LIMIT


def test_a_planted_leak_is_detected():
    probes, rng = pairs("wrong_number"), Random(0)
    texts = [masked(p) + " I believe." * (p.label == "fail" and rng.random() < 0.5) for p in probes]
    score = auc(texts, probes)
    print(f"planted leak: AUC {score:.2f}")
    assert score > LIMIT
