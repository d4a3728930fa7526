"""The tables of a study."""

from itertools import combinations
from typing import NamedTuple

import polars as pl

from grader_audit.measure.comparison import ALPHA, Change, holm, paired_changes, sign_test
from grader_audit.measure.intervals import Rate
from grader_audit.measure.rates import HAS_VERDICT
from grader_audit.reporting.study import Study
from grader_audit.reporting.table import Column, Plot, Table, count_column, rate_column
from grader_audit.reporting.words import decimal, percent, spaced

GRADER, ANSWERS = Column("Grader"), Column("Answers")
BRIEF_CASES = 5
_HEAT_MAPS = (
    ("fault", "false_pass", "Wrong answers passed, by fault"),
    ("style", "false_fail", "Right answers failed, by style"),
)


def rates_plot(study: Study) -> Plot:
    rows = [
        (f"{audit.grader.name}, {source}", audit.sources[source].false_pass, audit.sources[source].false_fail)
        for source in study.sources
        for audit in study.audits
    ]
    return Plot("rates", "Error rates with 95% intervals", rows)


def rates_table(study: Study) -> Table:
    columns = [ANSWERS, GRADER, rate_column("False pass"), rate_column("False fail")]
    columns += [*map(count_column, ("Wrong", "Right", "Errors")), Column("Kappa", decimal)]
    rows = [
        (source, name, r.false_pass, r.false_fail, r.false_pass.n, r.false_fail.n, r.grader_errors, r.kappa)
        for source in study.sources
        for name, audit in zip(study.names, study.audits, strict=True)
        for r in [audit.sources[source]]
    ]
    note = (
        "With 95% intervals. Wrong and Right count the answers that got a verdict, Errors those that did not."
    )
    return Table("rates", "Error rates", note, columns, rows)


def heat_maps(study: Study) -> list[Table]:
    """A row a kind, and a column a grader."""
    least = BRIEF_CASES if study.brief else 1
    note = "Kinds are ranked by their lower bounds; one that few cases have is measured loosely."
    if study.brief:
        note += f" Kinds with fewer than {least} cases are not listed."
    tables = []
    for source in study.sources:
        for facet, mistake, title in _HEAT_MAPS:
            slices = [audit.sources[source].by.get(facet, {}) for audit in study.audits]
            found = [{kind: getattr(part, mistake) for kind, part in each.items()} for each in slices]
            kinds = sorted({kind for each in found for kind, rate in each.items() if rate.cases >= least})
            rates = {kind: [each.get(kind, Rate()) for each in found] for kind in kinds}
            kinds.sort(key=lambda kind: -sum(rate.low for rate in rates[kind]))
            rows = [(kind, *rates[kind]) for kind in kinds]
            columns = [Column(facet.capitalize()), *map(rate_column, study.names)]
            tables.append(Table(f"{facet}s-{source}", f"{title} ({source})", note, columns, rows))
    return [table for table in tables if table.rows]


class _Pair(NamedTuple):
    first: str
    second: str
    change: Change

    @property
    def p(self) -> float:
        fewer, more = sorted((self.change.cases_worse, self.change.cases_better))
        return min(1.0, 2 * sign_test(more, fewer))

    def lower(self, adjusted_p: float) -> str:
        """Only where the cases and the rates point the same way."""
        by_cases = self.change.cases_worse - self.change.cases_better
        by_rate = (self.change.after.rate or 0) - (self.change.before.rate or 0)
        if adjusted_p > ALPHA or by_cases * by_rate <= 0:
            return "not shown"
        return self.first if by_cases > 0 else self.second


def paired_table(study: Study) -> Table:
    # With one kind for all answers, only the overall rates are worked out.
    frames = {name: frame.with_columns(kind=pl.lit("")) for name, frame in study.frames.items()}
    pairs = [
        _Pair(first, second, change)
        for first, second in combinations(frames, 2)
        for change in paired_changes(frames[first], frames[second])
        if change.kind is None
    ]
    pairs.sort(key=lambda pair: (pair.change.id.startswith("authored"), pair.change.id.endswith("fail")))
    rows = []
    for pair, adjusted in zip(pairs, holm([pair.p for pair in pairs]), strict=True):
        change = pair.change
        rates = change.before.rate, change.after.rate
        tests = change.cases_worse, change.cases_better, pair.p, adjusted, pair.lower(adjusted)
        rows.append((*spaced(change.id).split("/"), pair.first, pair.second, *rates, *tests))
    columns = [ANSWERS, *map(Column, ("Mistake", "A", "B"))]
    columns += [Column("Rate A", percent), Column("Rate B", percent)]
    columns += [count_column("A better"), count_column("B better")]
    columns += [Column("p", "{:.2g}".format), Column("Holm p", "{:.2g}".format), Column("Lower rate")]
    note = (
        "On the answers to which both gave a verdict, the cases in which each made fewer mistakes. "
        "Two-sided exact sign test, Holm-corrected at 5% over the whole table. "
        "A difference that is not shown may still exist."
    )
    return Table("paired-tests", "Paired tests", note, columns, rows)


def _milliseconds(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def cost_table(study: Study) -> Table:
    rows = []
    for audit in study.audits if study.frames else ():
        grader, usage = audit.grader, audit.grader.usage
        times = study.frames[grader.name].filter(HAS_VERDICT, pl.col("seconds") > 0)["seconds"] * 1000
        tokens = (usage.input_tokens, usage.output_tokens, usage.cost) if usage else (None, None, None)
        latency = times.median(), times.quantile(0.95)
        rows.append((grader.name, *latency, grader.calls, grader.reused, *tokens, grader.stability.rate))
    columns = [GRADER, Column("Median ms", _milliseconds), Column("95th centile ms", _milliseconds)]
    columns += map(count_column, ("Calls", "Reused", "Tokens in", "Tokens out"))
    columns += [Column("Cost", "{:,.4f}".format), Column("Flip rate", percent)]
    note = (
        "Time for one verdict, on the machine and under the load of the audit. Tokens and cost are those of "
        "a model judge's calls in this run, at the prices in its settings; reused verdicts cost nothing."
    )
    return Table("cost", "Cost and latency", note, columns, rows)


def comparison_tables(study: Study) -> list[Table]:
    return [table for table in (paired_table(study), cost_table(study)) if table.rows]
