"""The certificates that a workspace keeps, and holding them and the ledger to each other."""

import os
from pathlib import Path

import msgspec

from grader_audit.cases import InputError
from grader_audit.certification.certificate import KEPT, LATEST, Certificate, decode, load_certificates
from grader_audit.certification.ledger import (
    FOLDER,
    LEDGER,
    Finished,
    HoldoutError,
    Ledger,
    Sealed,
    sha256,
    write_durably,
)
from grader_audit.graders.revision import run_git

_RESTORE = "restore it from version control"


def identity(seal: Sealed) -> str:
    """A holdout's hash: of its content and terms, and not of how it was packed."""
    return sha256(msgspec.json.encode((seal.manifest, seal.cases, seal.terms.hash, seal.demo)))


def text_hash(data: bytes) -> str:
    """A checkout on Windows changes line endings."""
    return sha256(data.replace(b"\r\n", b"\n"))


def check_intact(ledger: Ledger, since: str | None = None) -> None:
    """A chain cannot show that its own end was cut off, but the certificates and git can."""
    if since is not None:
        _check_extends(ledger, since)
    if not ledger.path.is_file() and any((ledger.root / FOLDER).glob("*.sealed")):
        raise HoldoutError(f"{ledger.path}: is missing; {_RESTORE}")
    if any(identity(seal) != seal.holdout for seal in ledger.seals):
        raise HoldoutError(f"{ledger.path}: the record of a sealing was edited; {_RESTORE}")
    for certificate in load_certificates(ledger.root):
        if certificate.ledger_hash not in ledger.entries:
            raise HoldoutError(
                f"{ledger.path}: has lost the entry of certificate {certificate.id}; {_RESTORE}"
            )


def _check_extends(ledger: Ledger, revision: str) -> None:
    try:
        commit = run_git(ledger.root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except InputError:
        raise InputError(f"git knows no revision {revision!r} here; fetch it, or check its name") from None
    # A revision from before the first sealing has no ledger. Any other failure must not pass for that.
    if not run_git(ledger.root, "ls-tree", commit, "--", LEDGER.as_posix()):
        return
    earlier = os.fsencode(run_git(ledger.root, "show", f"{commit}:./{LEDGER.as_posix()}")).splitlines()
    if ledger.lines[: len(earlier)] != earlier:
        raise HoldoutError(f"{ledger.path}: does not extend the ledger at {revision}; {_RESTORE}")


def certificate_of(result: Finished, root: Path) -> Certificate:
    path = kept_path(root, result.certificate)
    data = path.read_bytes() if path.is_file() else b""
    if text_hash(data) != result.sha256:
        raise HoldoutError(f"{path}: is {'not as it was issued' if data else 'missing'}; {_RESTORE}")
    return decode(data, Certificate, path, "a certificate")


def issued(ledger: Ledger) -> list[Certificate]:
    """The certificate of every finished look, oldest first."""
    return [certificate_of(result, ledger.root) for result in ledger.results]


def kept_path(root: Path, certificate_id: str) -> Path:
    return root / KEPT / f"{certificate_id}.json"


def issue(certificate: Certificate, ledger: Ledger) -> None:
    """The file comes first, so that the ledger never names one that a kill kept from being written."""
    data = certificate.encode()
    write_durably(kept_path(ledger.root, certificate.id), data)
    if certificate.holdout:
        ledger.append(Finished(certificate.ledger_hash, certificate.outcome, certificate.id, sha256(data)))
    make_latest(certificate, ledger.root)


def make_latest(certificate: Certificate, root: Path) -> None:
    write_durably(root / LATEST, kept_path(root, certificate.id).read_bytes())
