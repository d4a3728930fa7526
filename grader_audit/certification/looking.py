"""One look at the holdout: the only place where its answers meet a grader."""

from contextlib import ExitStack
from typing import NamedTuple

from grader_audit.cases import InputError, Workspace
from grader_audit.certification.aggregates import SMALLEST_SLICE, aggregate
from grader_audit.certification.archive import Archive
from grader_audit.certification.certificate import Baseline, Certificate, Measured, Version
from grader_audit.certification.content import thaw
from grader_audit.certification.ledger import HoldoutError, Ledger, Reserved, Sealed
from grader_audit.certification.records import issued
from grader_audit.certification.versions import changes, reopen, with_late_parts
from grader_audit.graders.base import Grader
from grader_audit.graders.fingerprint import Fingerprint
from grader_audit.measure.fairness import NEEDS_AUTHORED, fair_to
from grader_audit.measure.verdicts import grade_answers


class Seen(NamedTuple):
    version: Version
    holdout: Measured
    baseline: Baseline | None
    notes: list[str]


def take_look(grader: Grader, version: Version, seal: Sealed, ledger: Ledger, workspace: Workspace) -> Seen:
    """Under the ledger's lock. All that can be refused is refused before the look is reserved."""
    archive = Archive(ledger.root, seal)
    if grader.spec.has_rubrics and not any(name.startswith("authored") for name in seal.sizes):
        raise InputError(f"{NEEDS_AUTHORED} in holdout {seal.name}; seal one that has some")
    if edited := changes(version, grader):
        raise InputError(f"the grader changed during the tuning run ({edited[0]}); run it again")
    earlier = [certificate for certificate in issued(ledger) if certificate.demo == seal.demo]
    last = next((c for c in reversed(earlier) if c.outcome == "accepted"), None)
    notes = [] if last else ["No earlier version was accepted, so there is no regression check."]
    if last and not changes(last.grader, grader):
        notes, last = [f"This is the last accepted version ({last.id}), measured again."], None
    baseline = _recorded_baseline(last, earlier, seal) if last else None
    with ExitStack() as stack:
        old = reopen(last, workspace, stack) if last and not baseline else None
        ledger.append(Reserved(seal.holdout, version.name, version.fingerprint))
        holdout, *others = _measure([grader, old] if old else [grader], archive, seal.name)
    if Fingerprint(version.parts).changed(workspace.root, grader.fingerprint().parts):
        raise HoldoutError("the grader changed during the look, which still counts; run it again")
    if last and not baseline:
        assert last.holdout
        again = others and not any(rates.grader_errors for rates in others[0].sources.values())
        where, measured = (seal.holdout, others[0]) if again else (last.holdout_hash, last.holdout)
        baseline = Baseline(
            certificate=last.id, fingerprint=last.grader.fingerprint, holdout=where, measured=measured
        )
        notes.append(
            f"The last accepted version ({last.id}) was measured again on this holdout."
            if again
            else f"The last accepted version ({last.id}) could not be run again, so the regression check "
            "uses its figures from the earlier holdout."
        )
    if holdout.authored is None:
        notes.append("No authored answers were tested: generated probes alone do not show generalisation.")
    notes.append(f"Kinds with under {SMALLEST_SLICE} cases are not listed, and not established.")
    return Seen(with_late_parts(version, grader), holdout, baseline, notes)


def _recorded_baseline(last: Certificate, earlier: list[Certificate], seal: Sealed) -> Baseline | None:
    """The figures of the last accepted version on this holdout, if a look has already given them."""
    for certificate in reversed(earlier):
        if certificate.holdout_hash != seal.holdout or certificate.holdout is None:
            continue
        if certificate.grader.fingerprint == last.grader.fingerprint:
            return Baseline(
                certificate=last.id,
                fingerprint=last.grader.fingerprint,
                holdout=seal.holdout,
                measured=certificate.holdout,
            )
        baseline = certificate.baseline
        if baseline and (baseline.certificate, baseline.holdout) == (last.id, seal.holdout):
            return baseline
    return None


def _measure(graders: list[Grader], archive: Archive, name: str) -> list[Measured]:
    try:
        cases, answers = thaw(archive.open(), name)
        return [
            aggregate(
                grader, cases, grade_answers(grader, cases, fair_to([grader], answers)[0], private=True)
            )
            for grader in graders
        ]
    except Exception as error:
        kind = type(error).__name__
    # Raised out here, so that no traceback or context holds the first error's text.
    raise HoldoutError(f"the look stopped ({kind}) and still counts; the cause could quote the holdout")
