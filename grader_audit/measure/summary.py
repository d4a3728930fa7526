"""What a run says about one grader."""

import polars as pl
from msgspec import Struct

from grader_audit.measure.findings import Example, shortest
from grader_audit.measure.intervals import Rate
from grader_audit.measure.rates import HAS_VERDICT, IS_MISTAKE, MISTAKES, Rates, measure_rates, rates_by
from grader_audit.measure.run import FORMAT, GraderInfo, Run, Setup
from grader_audit.measure.shelf import Shelf

SOURCES = ("generated", "authored")
WORST_KINDS = 3
NEARLY_ALL = 0.9


class Kind(Struct, frozen=True):
    source: str
    mistake: str
    kind: str
    rate: Rate
    example: Example


class ErrorKind(Struct, frozen=True):
    error: str
    count: int
    example: Example


class Audit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The content of audit.json. `authored` is None where there are no labelled answers."""

    format: int
    generated: Rates
    authored: Rates | None = None
    warnings: list[str]
    worst_kinds: list[Kind]
    errors: list[ErrorKind]
    grader: GraderInfo
    setup: Setup

    @property
    def sources(self) -> dict[str, Rates]:
        return {"generated": self.generated} | ({"authored": self.authored} if self.authored else {})

    @property
    def error_count(self) -> int:
        """Every call that gave no verdict, saved examples and repeats included."""
        return sum(kind.count for kind in self.errors) + self.grader.stability.errors

    def __repr__(self) -> str:
        rates = (
            f"{s}: false pass {r.false_pass}, false fail {r.false_fail}" for s, r in self.sources.items()
        )
        return f"<Audit of {self.grader.name}; {'; '.join(rates)}>"


def summarise(run: Run) -> list[Audit]:
    return [_audit(run.setup, grader, run.frames[grader.name], run.shelf) for grader in run.graders]


def _audit(setup: Setup, grader: GraderInfo, frame: pl.DataFrame, shelf: Shelf) -> Audit:
    # Lazy, so that only the columns that a figure needs are ever copied.
    generated, authored = (frame.lazy().filter(source=source) for source in SOURCES)
    rates = measure_rates(generated)
    errors = frame.lazy().filter(~HAS_VERDICT).group_by("error").len().sort("error").collect()
    return Audit(
        format=FORMAT,
        generated=rates,
        authored=measure_rates(authored) if (frame["source"] == "authored").any() else None,
        warnings=_warnings(grader, rates, frame),
        worst_kinds=[kind for source in SOURCES for kind in _worst_kinds(source, frame, shelf)],
        errors=[
            ErrorKind(error, count, shortest(frame, shelf, pl.col("error") == error))
            for error, count in errors.iter_rows()
        ],
        grader=grader,
        setup=setup,
    )


def _worst_kinds(source: str, frame: pl.DataFrame, shelf: Shelf) -> list[Kind]:
    """By lower bound, so that one mistake in one answer does not outrank forty in fifty."""
    rates = {
        key: rate
        for key, rate in rates_by(frame.lazy().filter(source=source), ["label", "kind"]).items()
        if rate.errors
    }
    ranked = sorted(rates, key=lambda key: -rates[key].low)
    worst = [key for label in MISTAKES for key in [key for key in ranked if key[0] == label][:WORST_KINDS]]

    def example(label: str, kind: str) -> Example:
        is_of_kind = (pl.col("source") == source) & (pl.col("label") == label) & (pl.col("kind") == kind)
        return shortest(frame, shelf, IS_MISTAKE & is_of_kind)

    return [
        Kind(source, MISTAKES[label], kind, rates[label, kind], example(label, kind)) for label, kind in worst
    ]


def _warnings(grader: GraderInfo, rates: Rates, frame: pl.DataFrame) -> list[str]:
    lines = []
    false_pass, false_fail = rates.false_pass.rate or 0, rates.false_fail.rate or 0
    if grader.gave_up:
        lines.append("The audit stopped early: the grader gave no verdict on any of the first answers tried.")
    if false_pass >= NEARLY_ALL and false_fail >= NEARLY_ALL:
        lines.append("This grader's verdicts look inverted: it passes wrong answers and fails right ones.")
    elif false_fail >= NEARLY_ALL:
        lines.append(
            "This grader rejects nearly everything, so its false-pass rate means little. If it needs a "
            "marker, give --template; if it is meant to accept only some forms, declare a [profile]."
        )
    elif false_pass >= NEARLY_ALL:
        lines.append("This grader accepts nearly everything, so its false-fail rate means little.")
    if grader.threshold is None and not frame["score"].drop_nulls().is_between(0, 1).all():
        lines.append("Its scores run outside 0 to 1 and no threshold was given; set one with --threshold.")
    if grader.stability.flips:
        lines.append("It gave different verdicts on the same answer, so its rates will vary from run to run.")
    return lines
