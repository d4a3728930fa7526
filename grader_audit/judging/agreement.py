"""Agreement between two labellers, be they people, judges or graders."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

Label = TypeVar("Label")


def cohen_kappa(counts: Mapping[tuple[Label, Label], int]) -> float | None:
    """(observed - chance) / (1 - chance), from how often each pair of labels was given. None if all are one.

    >>> cohen_kappa({("pass", "pass"): 3, ("pass", "fail"): 1, ("fail", "pass"): 1, ("fail", "fail"): 3})
    0.5
    """
    firsts, seconds = Counter[Label](), Counter[Label]()
    for (first, second), count in counts.items():
        firsts[first] += count
        seconds[second] += count
    n, agreed = firsts.total(), sum(count for (first, second), count in counts.items() if first == second)
    # In counts of n squared, so that only the last step rounds.
    chance = sum(count * seconds[label] for label, count in firsts.items())
    return (n * agreed - chance) / (n * n - chance) if chance < n * n else None
