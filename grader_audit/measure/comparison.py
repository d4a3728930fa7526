"""Two graders on the same answers: what changed, and whether chance could explain it."""

from collections.abc import Iterator, Sequence

import polars as pl
from msgspec import Struct, structs

from grader_audit.measure.findings import Example, example_of, shortest
from grader_audit.measure.intervals import Rate, rate_of
from grader_audit.measure.rates import HAS_VERDICT, IS_MISTAKE, MISTAKES
from grader_audit.measure.run import Run
from grader_audit.measure.shelf import Shelf

ALPHA = 0.05
BASELINE_ERRORS = "baseline-errors"


class Change(Struct, frozen=True, kw_only=True):
    """One rate before and after, on the answers to which both graders gave a verdict.

    `id` is SOURCE/MISTAKE, with /KIND for one kind. `broken` and `fixed` count answers.
    """

    id: str
    kind: str | None
    before: Rate
    after: Rate
    broken: int
    fixed: int
    cases_worse: int
    cases_better: int
    p: float
    adjusted_p: float = 1.0
    is_regression: bool = False
    accepted: str | None = None
    broken_example: Example | None = None
    fixed_example: Example | None = None


class BrokenExample(Struct, frozen=True):
    id: str
    example: Example
    accepted: str | None = None


class Acceptance(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of [[accepted_changes]]. With `broken`, it holds for at most that many answers."""

    change: str
    reason: str
    broken: int | None = None


class Comparison(Struct, frozen=True, kw_only=True):
    baseline: str
    grader: str
    changes: list[Change]
    saved_examples: int
    saved_failing_before: int
    broken_examples: list[BrokenExample]
    baseline_errors: int
    baseline_errors_accepted: str | None
    grader_errors: int
    unused_acceptances: list[str]

    @property
    def regressions(self) -> list[Change | BrokenExample]:
        """Those that nobody has accepted."""
        found: list[Change | BrokenExample] = [change for change in self.changes if change.is_regression]
        return [item for item in (*found, *self.broken_examples) if item.accepted is None]

    @property
    def exit_status(self) -> int:
        if self.regressions:
            return 1
        blind = self.baseline_errors and self.baseline_errors_accepted is None
        return 3 if self.grader_errors or blind or not self.changes else 0


def sign_test(worse: int, better: int) -> float:
    """The chance of at least `worse` heads in `worse + better` tosses of a fair coin.

    >>> sign_test(5, 0)
    0.03125
    """
    from scipy.special import betainc

    return float(betainc(worse, better + 1, 0.5)) if worse else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given.

    >>> holm([0.04, 0.01])
    [0.04, 0.02]
    """
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[place]))
    return adjusted


def paired_changes(before: pl.DataFrame, after: pl.DataFrame, shelf: Shelf | None = None) -> list[Change]:
    """Each overall rate, and each kind in which a verdict changed. The frames hold the same answers."""
    old = before.select(was_wrong=IS_MISTAKE, had_verdict=HAS_VERDICT)
    pairs = after.hstack(old).filter(HAS_VERDICT, "had_verdict", pl.col("source") != "saved")
    pairs = pairs.with_columns(is_wrong=IS_MISTAKE)
    changes = list(_changes(pairs, shelf or Shelf()))
    # A sign test is conditional on the cases that differ, so a rate in which none does is no test at all.
    tests = [change for change in changes if change.cases_worse + change.cases_better]
    adjusted = dict(zip((change.id for change in tests), holm([change.p for change in tests]), strict=True))
    return [_judged(change, adjusted.get(change.id, 1.0)) for change in changes]


def _judged(change: Change, adjusted_p: float) -> Change:
    rose = (change.after.rate or 0) > (change.before.rate or 0)
    return structs.replace(change, adjusted_p=adjusted_p, is_regression=rose and adjusted_p <= ALPHA)


def _changes(pairs: pl.DataFrame, shelf: Shelf) -> Iterator[Change]:
    for (source, label), part in sorted(pairs.partition_by("source", "label", as_dict=True).items()):
        name = f"{source}/{MISTAKES[label]}"
        yield _change(name, None, part, shelf)
        for kind in sorted(part.filter(pl.col("was_wrong") != pl.col("is_wrong"))["kind"].unique()):
            yield _change(f"{name}/{kind}", kind, part.filter(kind=kind), shelf)


def _change(name: str, kind: str | None, pairs: pl.DataFrame, shelf: Shelf) -> Change:
    cases = pairs.group_by("case").agg(pl.sum("was_wrong"), pl.sum("is_wrong"), n=pl.len())
    before, after = (
        rate_of(int(cases[side].sum()), pairs.height, cases.height, float((cases[side] / cases["n"]).sum()))
        for side in ("was_wrong", "is_wrong")
    )
    worse, better = (
        int((cases["is_wrong"] > cases["was_wrong"]).sum()),
        int((cases["is_wrong"] < cases["was_wrong"]).sum()),
    )
    broken, fixed = pairs.filter("is_wrong", was_wrong=False), pairs.filter("was_wrong", is_wrong=False)
    return Change(
        id=name,
        kind=kind,
        before=before,
        after=after,
        broken=broken.height,
        fixed=fixed.height,
        cases_worse=worse,
        cases_better=better,
        p=sign_test(worse, better),
        broken_example=shortest(broken, shelf) if broken.height else None,
        fixed_example=shortest(fixed, shelf) if fixed.height else None,
    )


def compare_graders(run: Run, acceptances: Sequence[Acceptance] = ()) -> Comparison:
    """The second grader of the run against the first."""
    (baseline, before), (grader, after) = run.frames.items()
    used = set()

    def reason(name: str, broken: int) -> str | None:
        for entry in acceptances:
            if entry.change == name and broken and (entry.broken is None or broken <= entry.broken):
                used.add(name)
                return entry.reason
        return None

    changes = [
        structs.replace(change, accepted=reason(change.id, change.broken)) if change.is_regression else change
        for change in paired_changes(before, after, run.shelf)
    ]
    saved = after.hstack(before.select(was_wrong=IS_MISTAKE)).filter(source="saved")
    broken = [
        BrokenExample(f"example/{row['id']}", example_of(row), reason(f"example/{row['id']}", 1))
        for row in run.shelf.restore(saved.filter(IS_MISTAKE, was_wrong=False)).iter_rows(named=True)
    ]
    baseline_errors = before.filter(~HAS_VERDICT).height
    return Comparison(
        baseline=baseline,
        grader=grader,
        changes=changes,
        saved_examples=saved.height,
        saved_failing_before=saved.filter(IS_MISTAKE, "was_wrong").height,
        broken_examples=broken,
        baseline_errors=baseline_errors,
        baseline_errors_accepted=reason(BASELINE_ERRORS, baseline_errors),
        grader_errors=after.filter(~HAS_VERDICT).height,
        unused_acceptances=sorted({entry.change for entry in acceptances} - used),
    )
