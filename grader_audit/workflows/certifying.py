"""Certifying a grader on the sealed holdout, and verifying a certificate."""

import platform
from dataclasses import dataclass
from datetime import timedelta
from importlib import metadata
from pathlib import Path

from msgspec import structs

from grader_audit import __version__
from grader_audit.cases import InputError, Workspace, fields, find_workspace
from grader_audit.cases.errors import at
from grader_audit.certification import records, verifying, versions
from grader_audit.certification.aggregates import aggregate
from grader_audit.certification.archive import read_archive
from grader_audit.certification.certificate import LATEST, Certificate, Measured, Version, load_certificate
from grader_audit.certification.checks import decide, holdout_checks, tuning_checks
from grader_audit.certification.ledger import HoldoutError, Ledger, Sealed, locked, now
from grader_audit.certification.looking import Seen, take_look
from grader_audit.certification.policy import read_terms
from grader_audit.graders.base import Grader
from grader_audit.graders.opening import open_grader
from grader_audit.graders.spec import resolve
from grader_audit.judging.secrets import redactor
from grader_audit.measure.fairness import fair_to
from grader_audit.measure.verdicts import grade_answers
from grader_audit.reporting.progress import Listener
from grader_audit.reporting.words import plural, setup_lines
from grader_audit.workflows.holdouts import TUNING, refuse_overlap, workspace_inputs
from grader_audit.workflows.inputs import Inputs, PathName
from grader_audit.workflows.judging import usage_line
from grader_audit.workflows.measuring import Options, gather

WARN_AT = 2
_LIBRARIES = ("babel", "faker", "hypothesis", "msgspec", "numpy", "polars", "scipy")


def certify(grader: str | None = None, *, listener: Listener | None = None) -> Certificate:
    """Run the tuning environments and, if they pass, spend a look at the holdout.

    `grader` is text, as for --grader; by default `certify = "G"` in grader-audit.toml, else production.
    A version that has a result on this holdout gets it back. Raises HoldoutError if the holdout is spent.
    """
    listener, inputs = listener or Listener(), workspace_inputs()
    given = _given(grader, inputs.workspace)
    seal = _ready(Ledger(inputs.workspace.root), inputs)
    with open_grader(resolve(given, inputs.workspace)) as opened:
        job = _Job(opened, redactor()(given), inputs, seal, listener)
        # A judge's served model is known only once it has answered.
        if opened.spec.scheme != "judge":
            with locked(inputs.workspace.root) as ledger:
                if recorded := job.recorded(ledger):
                    return recorded
        tuning, notes = job.tune()
        with locked(inputs.workspace.root) as ledger:
            if _ready(ledger, inputs) != seal:
                raise HoldoutError("another holdout was sealed during this run; run it again")
            return job.recorded(ledger) or job.finish(ledger, tuning, notes)


def _given(grader: object, workspace: Workspace) -> str:
    if grader is None:
        with at(str(workspace.config_path)):
            return fields.optional(workspace.settings, "certify", fields.text) or "production"
    if not isinstance(grader, str):
        raise InputError("a function object has no fingerprint; name the grader like 'grader.py:score'")
    return grader


def _ready(ledger: Ledger, inputs: Inputs) -> Sealed:
    records.check_intact(ledger)
    seal = ledger.current
    if seal is None:
        raise InputError("no holdout is sealed; run 'grader-audit holdout seal ENV'")
    read_archive(ledger.root, seal)
    if changed := seal.terms.differences(read_terms(inputs.workspace, inputs.profile)):
        raise HoldoutError(f"the policy was fixed when the holdout was sealed ({changed}); put it back")
    if not inputs.environments:
        raise InputError(f"{inputs.workspace.root / TUNING}: holds no tuning environment; add one")
    refuse_overlap(seal.cases, inputs, f"holdout {seal.name}")
    return seal


@dataclass(frozen=True)
class _Job:
    grader: Grader
    given: str
    inputs: Inputs
    seal: Sealed
    listener: Listener

    def recorded(self, ledger: Ledger) -> Certificate | None:
        for certificate in reversed(records.issued(ledger)):
            current = certificate.expires is None or certificate.expires > now()
            here = certificate.holdout_hash == self.seal.holdout
            if here and current and not versions.changes(certificate.grader, self.grader):
                records.make_latest(certificate, ledger.root)
                self.listener.say("This version has a recorded result on this holdout; no look was spent.")
                self._warn(ledger)
                return certificate
        return None

    def tune(self) -> tuple[Measured, list[str]]:
        cases, answers, setup = gather(self.inputs, Options(rounds=self.seal.terms.policy.rounds))
        answers, left_out = fair_to([self.grader], answers)
        excluded = [line for line in setup_lines(setup) if line.startswith("Excluded")]
        self.listener.say(f"Tuning: {plural(answers.height, 'answer')} in {', '.join(setup.environments)}")
        with self.listener.progress("tuning", answers.height) as advance:
            graded = grade_answers(self.grader, cases, answers, advance=advance)
        return aggregate(self.grader, cases, graded), [f"Tuning: {line}" for line in excluded + left_out]

    def finish(self, ledger: Ledger, tuning: Measured, notes: list[str]) -> Certificate:
        seal, policy = self.seal, self.seal.terms.policy
        # Taken now, since the files that the grader read while tuning belong to it.
        version = versions.version_of(self.grader, self.given)
        checks, seen = tuning_checks(tuning, policy), None
        if decide(checks)[0] == "accepted":
            seen = self._look(ledger, version)
            version, notes = seen.version, [*seen.notes, *notes]
            before = seen.baseline.measured if seen.baseline else None
            checks += holdout_checks(seen.holdout, tuning, before, policy)
        else:
            notes = ["The tuning environments did not pass, so the holdout was not opened.", *notes]
        (outcome, needed), issued, looks = decide(checks), now(), ledger.looks(seal.cases)
        if seen:
            looks[-1] = structs.replace(looks[-1], outcome=outcome)
        if seal.demo:
            notes.insert(0, "DEMO: this holdout is public, so the certificate proves nothing.")
        stage = f"look-{len(looks)}-{ledger.head[:6]}" if seen else f"tuning-{version.fingerprint[:6]}"
        certificate = Certificate(
            id=f"{issued:%Y%m%dT%H%M%SZ}-{stage}",
            outcome=outcome,
            demo=seal.demo,
            issued=issued,
            expires=issued + timedelta(policy.judge_days) if self.grader.spec.scheme == "judge" else None,
            cases_needed=needed,
            notes=notes,
            grader=version,
            holdout_name=seal.name,
            holdout_hash=seal.holdout,
            policy_hash=seal.terms.hash,
            ledger_hash=ledger.head,
            policy=structs.asdict(policy),
            profile=seal.terms.profile,
            budget=policy.looks,
            looks=looks,
            checks=checks,
            tuning=tuning,
            holdout=seen.holdout if seen else None,
            baseline=seen.baseline if seen else None,
            libraries={"python": platform.python_version(), "grader-audit": __version__}
            | {name: metadata.version(name) for name in _LIBRARIES},
        )
        records.issue(certificate, ledger)
        if self.grader.usage:
            self.listener.say(usage_line(self.grader.usage))
        self._warn(ledger)
        return certificate

    def _look(self, ledger: Ledger, version: Version) -> Seen:
        if not ledger.looks_left(self.seal):
            raise HoldoutError(
                f"holdout {self.seal.name} is spent; run 'grader-audit holdout retire', and seal a new one"
            )
        return take_look(self.grader, version, self.seal, ledger, self.inputs.workspace)

    def _warn(self, ledger: Ledger) -> None:
        left = ledger.looks_left(self.seal)
        if left <= WARN_AT:
            advice = "prepare the next one" if left else "retire it, and seal a new one"
            self.listener.say(f"Warning: {plural(left, 'look')} left on holdout {self.seal.name}; {advice}.")


def verify(
    grader: str | None = None,
    *,
    certificate: PathName | None = None,
    release: bool = False,
    since: str | None = None,
    record_only: bool = False,
) -> verifying.Verification:
    """Whether a certificate, by default the latest, accepts the grader as it is now.

    `since` is a git revision whose ledger this one must extend. `release` also refuses a demo certificate.
    `record_only` asks only whether the certificate is as it was issued, which suits an old one.
    """
    if record_only and (release or grader is not None):
        raise InputError("--record-only does not look at the grader; leave out --release and --grader")
    workspace = find_workspace()
    path = Path(certificate) if certificate else workspace.root / LATEST
    found = load_certificate(path)
    problems = list(verifying.record_problems(path, found, workspace.root, since=since, release=release))
    if not record_only:
        terms = read_terms(workspace, workspace_inputs().profile)
        problems += verifying.standing_problems(found, terms, release=release)
        # What ships is the grader that the workspace names, whichever was certified last.
        named = grader is not None or (certificate is None and "certify" in workspace.settings)
        problems += verifying.grader_problems(found, workspace, _given(grader, workspace) if named else None)
    return verifying.Verification(found, problems)
