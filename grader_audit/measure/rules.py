"""Short rules that say which answers a grader gets wrong.

A shallow decision tree proposes combinations of features. The one that best sets mistakes apart is kept,
the answers it covers are put aside, and a new tree is grown on the rest.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Rule = tuple[str, ...]

DEPTH = 3
MAX_CONDITIONS = 2
MAX_ROWS = 30_000
# What each condition must add to the G statistic. Among 300 features, chance gives one over 15 in 60 tries.
PRICE = 15.0


def find_rules(features: pl.Series, mistakes: pl.Series, *, most: int) -> list[Rule]:
    """`features` holds lines of name=value for each answer. A rule lists features that must all hold."""
    wrong = mistakes.to_numpy()
    if wrong.all() or not wrong.any():
        return []
    names, has = _matrix(features)
    rules: list[Rule] = []
    while len(rules) < most and wrong.any() and not wrong.all():
        proposals = sorted(set(_proposals(has, wrong)))
        merits = {rule: _merit(_covered(has, rule), wrong) - PRICE * len(rule) for rule in proposals}
        best = max(merits, key=merits.__getitem__, default=None)
        if best is None or merits[best] <= 0:
            break
        rules.append(tuple(names[column] for column in best))
        rest = ~_covered(has, best)
        has, wrong = has[rest], wrong[rest]
    return rules


def _covered(has: Mask, columns: tuple[int, ...]) -> Mask:
    return np.asarray(has[:, columns].all(axis=1))


def thinned(mistakes: pl.Series) -> NDArray[np.intp]:
    """The rows to look for rules in: all, or of many a sample that keeps rare mistakes."""
    wrong = mistakes.to_numpy()
    if len(wrong) <= MAX_ROWS:
        return np.arange(len(wrong))
    rng = np.random.default_rng(0)
    halves = [rng.permutation(np.flatnonzero(side))[: MAX_ROWS // 2] for side in (wrong, ~wrong)]
    return np.sort(np.concatenate(halves))


def _matrix(features: pl.Series) -> tuple[list[str], Mask]:
    pairs = features.str.split("\n").to_frame("name").with_row_index().explode("name")
    # Where two features say the same, the first wins: a kind of fault before its form.
    names = sorted(pairs["name"].unique(), key=lambda name: (not name.startswith("fault="), name))
    has = np.zeros((len(features), len(names)), dtype=bool, order="F")
    has[pairs["index"].to_numpy(), pairs["name"].cast(pl.Enum(names)).to_physical().to_numpy()] = True
    return names, has


def _proposals(has: Mask, wrong: Mask) -> Iterator[tuple[int, ...]]:
    """Each feature that a mistake has, and the features that hold together along each path of a tree."""
    from sklearn.tree import DecisionTreeClassifier

    columns = np.flatnonzero(has[wrong].any(axis=0))
    tree: Any = DecisionTreeClassifier(max_depth=DEPTH, random_state=0).fit(has[:, columns], wrong).tree_
    paths: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for node, held in paths:
        if tree.feature[node] >= 0:
            with_it = (*held, int(columns[tree.feature[node]]))
            paths += [(tree.children_left[node], held), (tree.children_right[node], with_it)]
            yield with_it[:MAX_CONDITIONS]
            yield with_it[-MAX_CONDITIONS:]
    yield from ((int(column),) for column in columns)


def _log_likelihood(hits: int, n: int) -> float:
    return sum(count * math.log(count / n) for count in (hits, n - hits) if count)


def _merit(covered: Mask, wrong: Mask) -> float:
    """The G statistic: how much better two rates, inside and outside the rule, fit than one."""
    n, hits = int(np.count_nonzero(covered)), int(np.count_nonzero(covered & wrong))
    size, total = len(wrong), int(np.count_nonzero(wrong))
    if hits * size <= total * n:
        return 0.0
    apart = _log_likelihood(hits, n) + _log_likelihood(total - hits, size - n)
    return round(2 * (apart - _log_likelihood(total, size)), 6)
