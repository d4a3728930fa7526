from datetime import UTC, datetime
from pathlib import Path

from grader_audit.cases import find_workspace
from grader_audit.certification.certificate import LATEST, Certificate, Measured, Version
from grader_audit.graders.opening import open_grader
from grader_audit.graders.spec import resolve
from grader_audit.measure.verdicts import Stability
from grader_audit.workflows.agent import grader_standing


def certify(grader, expires):
    live = grader.fingerprint()
    LATEST.parent.mkdir(exist_ok=True)
    certificate = Certificate(
        id="c1",
        outcome="accepted",
        issued=datetime(2020, 1, 1, tzinfo=UTC),
        expires=datetime(expires, 1, 1, tzinfo=UTC),
        grader=Version(name="g", given="g", folder=".", fingerprint=live.digest, parts=live.parts),
        tuning=Measured(environments={}, generated=None, authored=None, stability=Stability()),
        demo=False,
        budget=5,
        **dict.fromkeys(("cases_needed", "holdout", "baseline")),
        **dict.fromkeys(("holdout_name", "holdout_hash", "policy_hash", "ledger_hash"), ""),
        **{name: [] for name in ("notes", "profile", "looks", "checks")},
        **{name: {} for name in ("policy", "libraries")},
    )
    LATEST.write_bytes(certificate.encode())


def test_only_the_certificate_of_this_very_grader_is_shown(suite):
    spec = resolve("cmd:sh g.sh", find_workspace())
    Path("g.sh").write_text("echo true")
    with open_grader(spec) as grader:
        assert grader_standing(grader, suite) == "no certificate"
        certify(grader, 2021)
        assert grader_standing(grader, suite).endswith("EXPIRED 2021-01-01")
        certify(grader, 2999)
        assert grader_standing(grader, suite).startswith(
            "certificate c1: ACCEPTED, issued 2020-01-01, expires"
        )
    Path("g.sh").write_text("echo false")
    with open_grader(spec) as grader:
        assert grader_standing(grader, suite) == "no certificate for this version of the grader"
