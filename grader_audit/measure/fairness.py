"""Keeping from a grader the probes whose label it has no way to get right."""

from collections.abc import Sequence

import polars as pl

from grader_audit.cases import InputError
from grader_audit.graders.base import Grader

NEEDS_AUTHORED = "a rubric judge is measured on labelled answers alone, and there are none"
_GENERATED = pl.col("source") == "generated"
# Rounding is wrong in a structured answer and right in the same JSON given as text.
_WRONG_ONLY_AS_AN_OBJECT = _GENERATED & pl.col("structured") & (pl.col("kind") == "forbidden_rounding")


def fair_to(graders: Sequence[Grader], answers: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """The answers that all of the graders can be held to, and a note on any that were left out."""
    if any(grader.spec.has_rubrics for grader in graders):
        kept = answers.filter(~_GENERATED)
        if kept.is_empty():
            raise InputError(f"{NEEDS_AUTHORED}; add labelled explanations or transcripts")
        what, why = "Generated probes", "They are labelled by their figures, not by a rubric."
    elif not all(grader.takes_objects for grader in graders):
        kept = answers.filter(~_WRONG_ONLY_AS_AN_OBJECT)
        what, why = "Rounded structured probes", "A grader here gets JSON as text, where rounding is right."
    else:
        return answers, []
    left_out = answers.height - kept.height
    return kept, [f"{what} left out: {left_out:,}. {why}"] if left_out else []
