"""Whether a certificate still holds. Nothing is graded, and the holdout stays shut."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from grader_audit.cases import InputError, Workspace
from grader_audit.certification.archive import read_archive
from grader_audit.certification.certificate import Certificate
from grader_audit.certification.ledger import HoldoutError, Ledger, now
from grader_audit.certification.policy import Terms
from grader_audit.certification.records import check_intact, issued, text_hash
from grader_audit.certification.versions import changes, spec_of
from grader_audit.graders.opening import open_grader
from grader_audit.graders.spec import resolve


class Verification(Struct, frozen=True):
    certificate: Certificate
    problems: list[str]

    @property
    def passed(self) -> bool:
        return not self.problems


def record_problems(
    path: Path, certificate: Certificate, root: Path, *, since: str | None, release: bool
) -> Iterator[str]:
    """What is wrong with the certificate's file, the ledger or the archive."""
    try:
        ledger = Ledger(root)
        check_intact(ledger, since)
        every = issued(ledger)
        seal = next((seal for seal in ledger.seals if seal.holdout == certificate.holdout_hash), None)
        if seal is None:
            raise HoldoutError(f"{ledger.path}: does not list this certificate's holdout")
        read_archive(root, seal)
    except HoldoutError as error:
        yield str(error)
        return
    if text_hash(path.read_bytes()) not in {result.sha256 for result in ledger.results}:
        cause = "it was edited, or its look did not finish" if certificate.holdout else "it spent no look"
        yield f"{path}: is not a certificate that the ledger records: {cause}"
    same = [other for other in every if other.grader.fingerprint == certificate.grader.fingerprint]
    if release and same and same[-1].id != certificate.id and same[-1].outcome != "accepted":
        yield f"this version was later {same[-1].outcome}, in certificate {same[-1].id}"


def standing_problems(certificate: Certificate, terms: Terms, *, release: bool) -> Iterator[str]:
    if certificate.outcome != "accepted":
        yield f"the outcome is {certificate.outcome}, not accepted"
    if release and certificate.demo:
        yield "it comes from the DEMO holdout; seal a holdout of your own, and certify on that"
    if certificate.expires and certificate.expires <= now():
        yield f"it expired on {certificate.expires:%Y-%m-%d}, since a served model can change; certify again"
    if terms.hash != certificate.policy_hash:
        yield "the [policy] or [profile] in grader-audit.toml is not the one that was certified"


def grader_problems(certificate: Certificate, workspace: Workspace, given: str | None) -> Iterator[str]:
    spec = None if given is None else resolve(given, workspace)
    try:
        with open_grader(spec or spec_of(certificate.grader, workspace)) as grader:
            changed = changes(certificate.grader, grader)
    except InputError as error:
        yield f"the grader cannot be started: {error}"
        return
    if changed:
        more = f" and {len(changed) - 8} more" if len(changed) > 8 else ""
        yield f"the grader is not the one that was certified; it differs in {', '.join(changed[:8])}{more}"
