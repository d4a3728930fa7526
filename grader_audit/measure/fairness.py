"""Keeping from a grader the probes whose label it has no way to get right."""

from collections.abc import Iterable

import polars as pl

from grader_audit.graders.base import Grader

# Rounding is wrong in a structured answer and right in the same JSON given as text.
_WRONG_ONLY_AS_AN_OBJECT = (
    (pl.col("source") == "generated") & pl.col("structured") & (pl.col("kind") == "forbidden_rounding")
)


def fair_to(graders: Iterable[Grader], answers: pl.DataFrame) -> pl.DataFrame:
    """The answers that all of the graders can be held to."""
    if all(grader.takes_objects for grader in graders):
        return answers
    return answers.filter(~_WRONG_ONLY_AS_AN_OBJECT)
