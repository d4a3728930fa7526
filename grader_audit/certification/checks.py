"""Holding measurements to the policy."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from grader_audit.certification.bounds import TAIL, cases_to_settle, rise
from grader_audit.certification.certificate import Check, Measured, Outcome, Status
from grader_audit.certification.policy import Policy
from grader_audit.measure.intervals import Rate

MISTAKES = ("false_pass", "false_fail")


def tuning_checks(tuning: Measured, policy: Policy) -> list[Check]:
    """Tuning figures prove nothing, so they are held to the limits as measured, without bounds."""
    checks = [
        _at_most(f"tuning/{source}/{mistake}", f"Tuning: {_name(source, mistake)}", rate.rate or 0.0, limit)
        for source, mistake, rate in _rates(tuning)
        for limit in [policy.limit(source, mistake)]
        if rate.cases
    ]
    faults = [check for check in _faults("tuning", tuning, policy) if check.status == "failed"]
    return [*checks, *faults, *_soundness("tuning", tuning, policy)]


def holdout_checks(
    holdout: Measured, tuning: Measured, baseline: Measured | None, policy: Policy
) -> list[Check]:
    checks = [_bounded(source, mistake, rate, policy) for source, mistake, rate in _rates(holdout)]
    checks += _rises("gap", "Gap from tuning", tuning, holdout, policy.max_gap)
    if baseline:
        checks += _rises("regression", "Rise since last accepted", baseline, holdout, policy.max_regression)
    return [*checks, *_soundness("holdout", holdout, policy), *_faults("holdout", holdout, policy)]


def decide(checks: Sequence[Check]) -> tuple[Outcome, int | None]:
    """The outcome, and the cases that would settle it. Too many grader errors leave no rate to trust."""
    if any(check.id.endswith("/errors") and check.status == "unsettled" for check in checks):
        return "inconclusive", None
    if any(check.status == "failed" for check in checks):
        return "rejected", None
    needed = [check.cases_needed for check in checks if check.status == "unsettled"]
    if not needed:
        return "accepted", None
    return "inconclusive", None if None in needed else max(filter(None, needed))


def _rates(measured: Measured) -> Iterator[tuple[str, str, Rate]]:
    for source, rates in measured.sources.items():
        for mistake in MISTAKES:
            yield source, mistake, getattr(rates, mistake)


def _name(source: str, mistake: str) -> str:
    return f"{source} {mistake.replace('_', '-')} rate"


def _at_most(name: str, words: str, value: float, limit: float, otherwise: Status = "failed") -> Check:
    return Check(
        id=name, status="met" if value <= limit else otherwise, words=words, limit=limit, value=value
    )


def _with_bounds(name: str, words: str, status: Status, rate: Rate, limit: float) -> Check:
    low, high = rate.bounds(TAIL)
    return Check(
        id=name,
        status=status,
        words=words,
        limit=limit,
        value=rate.rate,
        low=low,
        high=high,
        cases=rate.cases,
        cases_needed=cases_to_settle(rate.rate or 0.0, limit) if status == "unsettled" else None,
    )


def _bounded(source: str, mistake: str, rate: Rate, policy: Policy) -> Check:
    limit = policy.limit(source, mistake)
    low, high = rate.bounds(TAIL)
    status: Status = "met" if high <= limit else "failed" if low > limit else "unsettled"
    return _with_bounds(
        f"holdout/{source}/{mistake}", f"Holdout: {_name(source, mistake)}", status, rate, limit
    )


def _faults(stage: str, measured: Measured, policy: Policy) -> Iterator[Check]:
    """A small kind can be shown to be bad, but not to be good."""
    for source, rates in measured.sources.items():
        for kind, both in rates.by.get("fault", {}).items():
            rate = both.false_pass
            status: Status = "met" if rate.cases >= policy.min_fault_cases else "not established"
            if rate.cases > 1 and rate.bounds(TAIL)[0] > policy.max_fault:
                status = "failed"
            words = f"{stage.capitalize()}: {source} fault {kind}"
            yield _with_bounds(f"{stage}/{source}/fault/{kind}", words, status, rate, policy.max_fault)


def _rises(name: str, words: str, before: Measured, after: Measured, limit: float) -> Iterator[Check]:
    earlier = {(source, mistake): rate for source, mistake, rate in _rates(before)}
    for source, mistake, rate in _rates(after):
        old = earlier.get((source, mistake), Rate())
        value, low, high = rise(old, rate) if old.cases and rate.cases else (None, None, None)
        yield Check(
            id=f"{name}/{source}/{mistake}",
            status="not established" if low is None else "met" if low <= limit else "failed",
            words=f"{words}: {_name(source, mistake)}",
            limit=limit,
            value=value,
            low=low,
            high=high,
        )


def _soundness(stage: str, measured: Measured, policy: Policy) -> list[Check]:
    repeats, sources = measured.stability, measured.sources.values()
    errors = repeats.errors + sum(rates.grader_errors for rates in sources)
    verdicts = repeats.repeated + sum(rates.false_pass.n + rates.false_fail.n for rates in sources)
    error_rate, title = errors / (errors + verdicts), stage.capitalize()
    flips = _at_most(f"{stage}/flips", f"{title}: flip rate", repeats.rate or 0.0, policy.max_flip_rate)
    return [
        _at_most(
            f"{stage}/errors", f"{title}: grader errors", error_rate, policy.max_error_rate, "unsettled"
        ),
        flips if repeats.repeated else structs.replace(flips, status="not established", value=None),
    ]
