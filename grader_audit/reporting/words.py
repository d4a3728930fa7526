"""The wording that the terminal, HTML and Markdown share."""

from grader_audit.measure.intervals import Rate
from grader_audit.measure.run import GraderInfo, Setup


def percent(fraction: float | None) -> str:
    """Never 0% or 100% for a fraction that is not."""
    if fraction is None:
        return "n/a"
    if 0 < fraction < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= fraction < 1 else f"{fraction:.1%}"


def interval(rate: Rate) -> str:
    return f"{percent(rate.low)} to {percent(rate.high)}" if rate.cases else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def counts(rate: Rate) -> str:
    return f"{rate.errors:,} of {plural(rate.n, 'answer')}, {plural(rate.cases, 'case')}"


def decimal(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def setup_lines(setup: Setup) -> list[str]:
    """What was audited, with every exclusion."""
    names = ", ".join(f"{name} ({plural(count, 'case')})" for name, count in setup.environments.items())
    rounds = f", {plural(setup.rounds, 'round')}" if setup.rounds else ""
    lines = [*setup.notes, f"Environments: {names}; seed {setup.seed}{rounds}"]
    if setup.only:
        lines.append(f"Only: {', '.join(setup.only)}")
    lines += [f"Profile: {line}" for line in setup.profile]
    if setup.cases_outside_profile or setup.answers_outside_profile:
        cases, answers = plural(setup.cases_outside_profile, "case"), setup.answers_outside_profile
        lines.append(f"Excluded by the profile: {cases} and {plural(answers, 'authored answer')}")
    if setup.disputes:
        lines.append(f"Excluded as disputed: {plural(sum(d.excluded for d in setup.disputes), 'answer')}")
    return lines + [f"  {d.probe} ({d.excluded or 'not in this run'}): {d.reason}" for d in setup.disputes]


def run_lines(grader: GraderInfo) -> list[str]:
    """Repeatability and cost."""
    repeats, usage = grader.stability, grader.usage
    line = f"Flip rate {percent(repeats.rate)}: {repeats.flips} of {repeats.repeated} changed when repeated"
    lines = [line + (f"; {plural(repeats.errors, 'repeat')} gave no verdict" if repeats.errors else "")]
    if grader.template:
        lines.append(f"Answers were put in the template {grader.template}")
    if grader.reused:
        lines.append(f"{plural(grader.reused, 'verdict')} reused from an earlier run of this same grader")
    if usage:
        cost = "" if usage.cost is None else f", cost {usage.cost:,.4f}"
        tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
        lines.append(
            f"{plural(usage.requests, 'request')} to {', '.join(usage.models) or 'the model'}: {tokens}{cost}"
        )
    return lines


def whole_percent(fraction: float | None) -> str:
    """For a small cell. Never 0% or 100% for a fraction that is not."""
    if fraction is None:
        return "n/a"
    return "<1%" if 0 < fraction < 0.01 else ">99%" if 0.99 < fraction < 1 else f"{fraction:.0%}"


METHOD = (
    "A rate is the mean of the per-case error fractions, so it can differ from the pooled count. "
    "Its interval is Clopper-Pearson over cases: more answers to the same cases never narrow it. "
    "Intervals of slices are not corrected for their number. Generated and authored answers are never "
    "pooled. Generated answers show where a grader breaks; "
    "only authored answers that it was not tuned on show how it generalises."
)
