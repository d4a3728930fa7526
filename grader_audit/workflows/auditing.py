"""Auditing graders, and comparing two."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from grader_audit.cases import InputError
from grader_audit.graders.spec import GraderLike, Settings, resolve, split_name
from grader_audit.measure.comparison import Acceptance, Comparison, compare_graders
from grader_audit.measure.run import Run
from grader_audit.measure.summary import Audit, summarise
from grader_audit.reporting.files import write_comparison, write_reports
from grader_audit.reporting.progress import Listener
from grader_audit.workflows import regressions as regression_file
from grader_audit.workflows.inputs import PathName, Sources, entries
from grader_audit.workflows.measuring import Options, run_graders


def audit(grader: GraderLike = "production", cases: Sources = None, **options: Any) -> Audit:
    """Measure a grader's false-pass and false-fail rates, and find their causes.

    `grader` is a function, or anything that --grader takes. `cases` are Case objects, environments or paths.
    `options` are the fields of `Options` (answers, seed, rounds, only, profile, search, out...) and of a
    grader's `Settings` (bind, template, threshold, timeout...). Without `out`, nothing is written.
    """
    return audit_many([grader], cases, **options)[0]


def audit_many(
    graders: Iterable[GraderLike] | Mapping[str, GraderLike],
    cases: Sources = None,
    *,
    listener: Listener | None = None,
    **given: Any,
) -> list[Audit]:
    """Audit several graders on the same answers, into one report. See `audit`."""
    options, settings = _split(given)
    inputs = options.load(cases, stream=True)
    named = list(graders.items()) if isinstance(graders, Mapping) else [(None, g) for g in graders]
    specs = [resolve(grader, inputs.workspace, name=name, **settings) for name, grader in named]
    run = run_graders(specs, inputs, options, listener or Listener())
    audits = summarise(run)
    if options.out is not None:
        has_name = any(name or (isinstance(g, str) and split_name(g)[0]) for name, g in named)
        run.save(Path(options.out))
        write_reports(Path(options.out), audits, folders=len(audits) > 1 or has_name)
        regression_file.write_regressions(Path(options.out) / "findings.jsonl", run.graders)
    return audits


def compare(baseline: GraderLike, grader: GraderLike, cases: Sources = None, **options: Any) -> Comparison:
    """What `grader` fixes and breaks, against `baseline`. Options are as for `audit`, plus `regressions`."""
    return run_comparison(baseline, grader, cases, **options)[0]


def run_comparison(
    baseline: GraderLike,
    grader: GraderLike,
    cases: Sources = None,
    *,
    regressions: PathName | None = None,
    listener: Listener | None = None,
    **given: Any,
) -> tuple[Comparison, Run]:
    options, settings = _split(given)
    inputs = options.load(cases, stream=True)
    acceptances = entries(inputs.workspace, "accepted_changes", Acceptance)
    usual = inputs.workspace.root / regression_file.FILE_NAME
    saved = Path(regressions) if regressions else usual if usual.is_file() else None
    specs = [resolve(each, inputs.workspace, **settings) for each in (baseline, grader)]
    run = run_graders(specs, inputs, options, listener or Listener(), regressions=saved, explain=False)
    comparison = compare_graders(run, acceptances)
    if options.out is not None:
        write_comparison(Path(options.out), comparison, run)
    return comparison, run


def _split(given: Mapping[str, Any]) -> tuple[Options, dict[str, Any]]:
    settings = {name: value for name, value in given.items() if name in Settings.__struct_fields__}
    options = Options(**{name: value for name, value in given.items() if name not in settings})
    if options.out is not None and Path(options.out).is_file():
        raise InputError(f"{options.out}: is a file; name a folder for --out")
    return options, settings


def check_limits(
    audits: Iterable[Audit], max_false_pass: float | None = None, max_false_fail: float | None = None
) -> tuple[int, list[str]]:
    """The exit status of an audit, and why. Limits apply to generated and authored answers, each alone."""
    over, undecided = [], []
    for result in audits:
        name = result.grader.name
        if result.error_count:
            undecided.append(f"{name}: {result.error_count:,} calls gave no verdict.")
        for mistake, limit in (("false_pass", max_false_pass), ("false_fail", max_false_fail)):
            if limit is None:
                continue
            words = mistake.replace("_", "-")
            rates = {source: getattr(rates, mistake).rate for source, rates in result.sources.items()}
            if all(rate is None for rate in rates.values()):
                undecided.append(f"{name}: there are no answers to measure a {words} rate on.")
            over += [
                f"{name}: the {words} rate on {source} answers is {rate:.2%}, over the limit of {limit:.2%}."
                for source, rate in rates.items()
                if rate is not None and rate > limit
            ]
    return (3 if undecided else 1 if over else 0), [*over, *undecided]
