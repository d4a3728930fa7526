"""Saved runs arranged for a report. Graders stand side by side only if they saw the same answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl
from msgspec import structs

from grader_audit.measure.run import Run, Setup
from grader_audit.measure.summary import Audit, summarise
from grader_audit.reporting.words import setup_lines

_IDENTITY = ("environment", "case", "question", "target", "source", "ref")


@dataclass(frozen=True)
class Study:
    """Graders on one set of answers. Without `frames`, a report holds only what the audits do.

    A `brief` report is small enough to commit: fewer findings and slices, and heat maps as SVG alone.
    """

    audits: Sequence[Audit]
    frames: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    title: str = ""
    brief: bool = False

    @property
    def names(self) -> list[str]:
        return [audit.grader.name for audit in self.audits]

    @property
    def sources(self) -> list[str]:
        return list(self.audits[0].sources)

    @property
    def setups(self) -> list[Setup]:
        return [audit.setup for audit in self.audits]

    @property
    def commands(self) -> list[str]:
        return list(dict.fromkeys(setup.command for setup in self.setups if setup.command))

    @property
    def setup_lines(self) -> list[str]:
        return list(dict.fromkeys(line for setup in self.setups for line in setup_lines(setup)))


def studies_of(runs: Mapping[str, Run]) -> list[Study]:
    """`runs` by their titles, in the order in which the report should show them."""
    groups: list[dict[str, Run]] = []
    for title, run in runs.items():
        for group in groups:
            if _answers(next(iter(group.values()))).equals(_answers(run)):
                group[title] = run
                break
        else:
            groups.append({title: run})
    return [_study(group, ", ".join(group) if len(groups) > 1 else "") for group in groups]


def _answers(run: Run) -> pl.DataFrame:
    return run.frames[run.graders[0].name].select(_IDENTITY)


def _study(runs: Mapping[str, Run], title: str) -> Study:
    uses = Counter(grader.name for run in runs.values() for grader in run.graders)
    audits, frames = [], {}
    for run_title, run in runs.items():
        for audit in summarise(run):
            own = audit.grader.name
            name = own if uses[own] == 1 else f"{own} ({run_title})"
            audits.append(structs.replace(audit, grader=structs.replace(audit.grader, name=name)))
            frames[name] = run.shelf.restore(run.frames[own])
    return Study(audits, frames, title)
