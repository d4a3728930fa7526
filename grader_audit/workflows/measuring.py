"""What `audit` and `compare` share: gather the answers, put them to each grader, explain the mistakes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import polars as pl
from msgspec import structs

from grader_audit import __version__
from grader_audit.cases import Answer, InputError, SheetOptions
from grader_audit.graders.base import Grader
from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.cluster import ClusterGrader
from grader_audit.graders.opening import open_grader
from grader_audit.graders.python import cores
from grader_audit.graders.spec import GraderSpec
from grader_audit.measure import shelf
from grader_audit.measure.answers import Cases, Row, answer_frame, answer_row, generated_rows, in_batches
from grader_audit.measure.fairness import fair_to
from grader_audit.measure.findings import MAX_SHRINK_CALLS, SHRINK_CALLS, Prober, find_causes
from grader_audit.measure.run import GraderInfo, Run, Setup
from grader_audit.measure.verdicts import calls_needed, grade_answers
from grader_audit.probes import Profile
from grader_audit.reporting.progress import Listener
from grader_audit.reporting.words import plural, setup_lines
from grader_audit.workflows.inputs import DEMO, Inputs, PathName, Sources, entries, load_inputs
from grader_audit.workflows.regressions import saved_rows
from grader_audit.workflows.selection import DisputeEntry, of_kinds, parse_only, undisputed, within

CACHE_FOLDER = ".verdicts"
MAX_ROUNDS = 10_000


@dataclass(frozen=True, kw_only=True)
class Options:
    """What `audit` and `compare` take besides a grader's own settings."""

    answers: PathName | Iterable[Answer] | None = None
    seed: int = 0
    rounds: int | None = None
    only: Sequence[str] = ()
    profile: Profile | None = None
    plugins: Sequence[PathName] = ()
    sheet: SheetOptions | None = None
    search: int = 0
    max_calls: int | None = None
    out: PathName | None = None
    fresh: bool = False
    command: str | None = None
    # The address of a Dask scheduler.
    cluster: str | None = None

    def __post_init__(self) -> None:
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise InputError(f"rounds is {self.rounds}; use 1 to {MAX_ROUNDS:,}")

    def load(self, sources: Sources, *, stream: bool = False) -> Inputs:
        return load_inputs(
            sources,
            answers=self.answers,
            sheet=self.sheet,
            profile=self.profile,
            plugins=self.plugins,
            stream=stream,
        )


def run_graders(
    specs: Sequence[GraderSpec],
    inputs: Inputs,
    options: Options,
    listener: Listener,
    *,
    regressions: Path | None = None,
    explain: bool = True,
) -> Run:
    with ExitStack() as stack:
        # Opened first, so that a grader that cannot be loaded is reported before any work is done.
        graders = [stack.enter_context(_open(spec, options)) for spec in _named_apart(specs)]
        cases, answers, setup = gather(inputs, options, regressions)
        answers, left_out = fair_to(graders, answers)
        setup.notes.extend(left_out)
        on_demo = any(e.path and e.path.resolve().is_relative_to(DEMO) for e in inputs.environments)
        if on_demo and any(spec.settings.use == "production" for spec in specs):
            setup.notes.append(
                "The production grader was tuned on the demo: its rates here are tuning figures."
            )
        for line in setup_lines(setup):
            listener.say(line)
        caches = [_cache(grader, options, stack) for grader in graders]
        limits = [
            _plan(g, c, cases, answers, options, explain, listener)
            for g, c in zip(graders, caches, strict=True)
        ]
        infos, frames = [], {}
        for grader, cache, limit in zip(graders, caches, limits, strict=True):
            grader.call_limit = options.max_calls
            with listener.progress(grader.name, answers.height) as advance:
                graded = grade_answers(
                    grader, cases, answers, seed=options.seed, cache=cache, preload=explain, advance=advance
                )
            disputed = {dispute.probe for dispute in setup.disputes}
            prober = Prober(grader, cases, options.seed, options.rounds, inputs.profile, disputed)
            found = prober.search(answers, options.search) if options.search and not graded.gave_up else []
            causes = []
            for cause in find_causes(graded.frame, cases.shelf) if explain else ():
                budget = min(SHRINK_CALLS, limit - grader.calls)
                causes.append(
                    structs.replace(cause, example=prober.shrunk(cause.example, cause.features, budget))
                )
            fingerprint = grader.fingerprint()
            frames[grader.name] = graded.frame
            infos.append(
                GraderInfo(
                    name=grader.name,
                    use=grader.use,
                    fingerprint=fingerprint.digest,
                    parts=fingerprint.parts,
                    arguments=grader.roles,
                    threshold=grader.settings.threshold,
                    template=grader.settings.template,
                    calls=grader.calls,
                    reused=graded.reused,
                    gave_up=graded.gave_up,
                    usage=grader.usage,
                    stability=graded.stability,
                    causes=causes,
                    search_budget=options.search,
                    search=found,
                )
            )
    return Run(setup, infos, frames, cases.shelf)


def gather(
    inputs: Inputs, options: Options, regressions: Path | None = None
) -> tuple[Cases, pl.DataFrame, Setup]:
    """The answers to put to a grader, and a record of what was left out."""
    terms = [options.only] if isinstance(options.only, str) else list(options.only)
    only = parse_only(terms, inputs.environments)
    chosen = [within(environment, Profile(), only) for environment in inputs.environments]
    environments = [within(environment, inputs.profile, only) for environment in chosen]
    cases = Cases(environments, shelf.Shelf(shelf.ROOM))
    disputed = entries(inputs.workspace, "disputes", DisputeEntry)
    notes = list(inputs.notes)
    saved: list[Row] = []
    if regressions:
        saved, elsewhere = saved_rows(regressions, cases)
        if not saved and not elsewhere:
            notes.append(f"{regressions} holds no examples.")
        if elsewhere:
            notes.append(f"{elsewhere} saved examples are for cases outside this run, and were not tried.")
    probes = generated_rows(
        cases, seed=options.seed, rounds=options.rounds, profile=inputs.profile, workers=cores()
    )
    asked = Cases(chosen).places
    outside_profile = 0

    def authored() -> Iterator[Row]:
        nonlocal outside_profile
        for name, answer in inputs.answers():
            place = cases.places.get((name, answer.case_id))
            if place is not None and (inputs.profile.structured or isinstance(answer.answer, str)):
                yield answer_row(place, "authored", answer)
            else:
                outside_profile += (name, answer.case_id) in asked

    answers = answer_frame(cases, chain(probes, in_batches(chain(authored(), saved))))
    answers, disputes = undisputed(of_kinds(answers, only), disputed)
    if answers.is_empty():
        raise InputError("no answers are left to audit; widen --only or the [profile] in grader-audit.toml")
    setup = Setup(
        version=__version__,
        command=options.command,
        environments={environment.name: len(environment.cases) for environment in environments},
        seed=options.seed,
        rounds=options.rounds,
        only=terms,
        profile=inputs.profile.describe(),
        cases_outside_profile=sum(len(e.cases) for e in chosen) - len(cases.cases),
        answers_outside_profile=outside_profile,
        disputes=disputes,
        notes=notes,
    )
    return cases, answers, setup


def _open(spec: GraderSpec, options: Options) -> Grader:
    return ClusterGrader(spec, options.cluster) if options.cluster else open_grader(spec)


def _named_apart(specs: Sequence[GraderSpec]) -> list[GraderSpec]:
    """Names become folders, and some file systems ignore case."""
    named: dict[str, GraderSpec] = {}
    for spec in specs:
        name, number = spec.name, 1
        while name.lower() in named:
            number += 1
            name = f"{spec.name}-{number}"
        named[name.lower()] = structs.replace(spec, name=name)
    return list(named.values())


def _cache(grader: Grader, options: Options, stack: ExitStack) -> VerdictCache | None:
    if options.out is None or not grader.reusable:
        return None
    cache = stack.enter_context(closing(VerdictCache(Path(options.out) / CACHE_FOLDER, grader)))
    if options.fresh:
        cache.clear()
    return cache


def _plan(
    grader: Grader,
    cache: VerdictCache | None,
    cases: Cases,
    answers: pl.DataFrame,
    options: Options,
    explain: bool,
    listener: Listener,
) -> int:
    """State the most calls this grader will get, before the first. Shrinking gives way to the budget."""
    needed, kept = calls_needed(cases, answers, cache)
    needed += options.search
    limit = needed + (MAX_SHRINK_CALLS if explain else 0)
    if options.max_calls is not None:
        if needed > options.max_calls:
            raise InputError(
                f"grader {grader.name} needs {needed:,} calls, over the budget of {options.max_calls:,}; "
                "raise --max-calls, or narrow the audit with --rounds or --only"
            )
        limit = min(limit, options.max_calls)
    line = f"{grader.name}: {plural(answers.height, 'answer')}, at most {plural(limit, 'call')}"
    line += f", {kept:,} verdicts kept from an earlier run" if kept else ""
    if renamed := [f"{name}={role}" for name, role in grader.roles.items() if name != role]:
        line += f"; passing {', '.join(renamed)}"
    listener.say(line)
    return limit
