"""The record of one certification. It holds aggregates only, never a holdout's question or answer."""

from datetime import datetime
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from grader_audit.cases import InputError
from grader_audit.measure.intervals import Rate
from grader_audit.measure.rates import Rates
from grader_audit.measure.verdicts import Stability

FORMAT = 1
# Both start at the workspace's root.
LATEST = Path("reports/certificate.json")
KEPT = Path("reports/certificates")

T = TypeVar("T")
Outcome = Literal["accepted", "rejected", "inconclusive"]
Status = Literal["met", "failed", "unsettled", "not established"]


class Check(Struct, frozen=True, kw_only=True):
    """One rule of the policy. `low` and `high` are one-sided 95% bounds on `value`."""

    id: str
    status: Status
    words: str
    limit: float
    value: float | None = None
    low: float | None = None
    high: float | None = None
    cases: int | None = None
    cases_needed: int | None = None


class Sensitivity(Struct, frozen=True, kw_only=True):
    """A rubric judge's changed verdicts, on the texts that reach its model. `errors` got no second one."""

    repeat: Rate
    length: Rate
    formatting: Rate
    errors: int


class Measured(Struct, frozen=True, kw_only=True):
    """A grader on one set of cases. `environments` gives the number of cases in each."""

    environments: dict[str, int]
    generated: Rates | None
    authored: Rates | None
    stability: Stability
    sensitivity: Sensitivity | None = None

    @property
    def sources(self) -> dict[str, Rates]:
        both = {"generated": self.generated, "authored": self.authored}
        return {source: rates for source, rates in both.items() if rates}


class Version(Struct, frozen=True, kw_only=True):
    """A grader as it was certified. `given` names it as --grader does, from `folder` in the workspace.

    `late_parts` are the files and packages that it first used on the holdout.
    """

    name: str
    given: str
    folder: str
    fingerprint: str
    parts: dict[str, str]
    late_parts: dict[str, str] = {}


class Look(Struct, frozen=True, kw_only=True):
    number: int
    time: datetime
    grader: str
    fingerprint: str
    outcome: Outcome | Literal["unfinished"]


class Baseline(Struct, frozen=True, kw_only=True):
    """The last accepted version. `holdout` is the hash of the one that `measured` comes from."""

    certificate: str
    fingerprint: str
    holdout: str
    measured: Measured


class Certificate(Struct, frozen=True, kw_only=True):
    """`holdout` is None when the tuning run failed, so that no look was spent. `looks` ends with this one."""

    format: int = FORMAT
    id: str
    outcome: Outcome
    demo: bool
    issued: datetime
    expires: datetime | None
    cases_needed: int | None
    notes: list[str]
    grader: Version
    holdout_name: str
    holdout_hash: str
    policy_hash: str
    ledger_hash: str
    policy: dict[str, float | int | None]
    profile: list[str]
    budget: int
    looks: list[Look]
    checks: list[Check]
    tuning: Measured
    holdout: Measured | None
    baseline: Baseline | None
    libraries: dict[str, str]

    @property
    def verdict(self) -> str:
        return self.outcome.upper() + (" (DEMO)" if self.demo else "")

    @property
    def exit_status(self) -> int:
        return {"accepted": 0, "rejected": 1, "inconclusive": 3}[self.outcome]

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


class _Versioned(Struct):
    format: int


def decode(data: bytes, shape: type[T], place: object, what: str) -> T:
    """A JSON record that this package wrote."""
    try:
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise InputError(f"{place}: was written by a newer grader-audit; upgrade to read it")
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise InputError(f"{place}: is not {what}; restore it from version control") from None


def load_certificate(path: Path) -> Certificate:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); run 'grader-audit certify'") from None
    return decode(data, Certificate, path, "a certificate")


def load_certificates(root: Path) -> list[Certificate]:
    """Every certificate that the workspace at `root` keeps, oldest first."""
    kept = map(load_certificate, (root / KEPT).glob("[!.]*.json"))
    return sorted(kept, key=lambda certificate: (certificate.issued, certificate.id))
