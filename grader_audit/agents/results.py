"""A stored run: what the scorecard and the gate are computed from."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field, structs

from grader_audit.agents.messages import Response, encode
from grader_audit.cases import InputError, atomic_write
from grader_audit.cases.text import open_text
from grader_audit.graders.spec import BUILT_IN

FORMAT = 2
HELD_OUT_SHARE = 0.2

# "not_judged" is neither a pass nor a failure: code found nothing wrong, and no judge read the narrative.
Outcome = Literal["pass", "fail", "not_judged", "agent_error", "grader_error"]
NOT_JUDGED = "not judged: only the figures and their direction were checked"


class Attempt(Struct, omit_defaults=True):
    """One repeat of one case. `refused` is whether the agent declined, rightly or not."""

    outcome: Outcome
    response: Response = field(default_factory=Response)
    reason: str | None = None
    refused: bool = False
    failure_tag: str | None = None
    evidence: str | None = None
    confirmed: bool = False


class CaseResult(Struct, kw_only=True):
    """`kind` is the case's answer type, or "conversation". `digest` changes when its question or key does."""

    id: str
    question: str
    kind: str
    attempts: Annotated[list[Attempt], Meta(min_length=1)]
    tags: tuple[str, ...] = ()
    expected: str = ""
    digest: str = ""
    all_must_pass: bool = False
    held_out: bool = False

    @property
    def passes(self) -> int:
        return sum(attempt.outcome == "pass" for attempt in self.attempts)

    @property
    def not_judged(self) -> int:
        return sum(attempt.outcome == "not_judged" for attempt in self.attempts)

    @property
    def failures(self) -> list[Attempt]:
        """Wrong answers and errors."""
        return [attempt for attempt in self.attempts if attempt.outcome not in ("pass", "not_judged")]

    @property
    def score(self) -> Fraction:
        """The share of repeats that passed; for a money case, all or nothing."""
        share = Fraction(self.passes, len(self.attempts))
        return Fraction(share == 1) if self.all_must_pass else share

    @property
    def key(self) -> str:
        """What pairs it with the same case in another run."""
        return self.id if self.held_out else opaque(self.id)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")


class Results(Struct, kw_only=True):
    """`certificate` is a sentence on the standing of the grader; `notes` are shown on the scorecard."""

    format: int = FORMAT
    created: Annotated[str, Meta(pattern=r"^[0-9: -]+UTC$")] = field(default_factory=now)
    environment: str
    agent: str
    grader: str
    grader_fingerprint: str = ""
    certificate: str = "no certificate"
    notes: list[str] = []
    # For scripts. The scorecard and the gate work from the cases.
    summary: dict[str, Any] = {}
    cases: Annotated[list[CaseResult], Meta(min_length=1)]


def opaque(case_id: str) -> str:
    return "held-out-" + hashlib.sha256(case_id.encode()).hexdigest()[:12]


def is_held_out(case_id: str, share: float = HELD_OUT_SHARE) -> bool:
    """Decided by the id alone, so that adding or retiring a case never moves another."""
    return int(opaque(case_id)[-12:], 16) < share * 16**12


def withheld(case: CaseResult) -> CaseResult:
    """The case with its figures, and nothing that a prompt could be tuned on."""
    attempts = [
        structs.replace(
            attempt,
            response=structs.replace(attempt.response, answer=None, error=None, trace=[]),
            reason=None,
            evidence=None,
        )
        for attempt in case.attempts
    ]
    return structs.replace(
        case, id=opaque(case.id), question="", expected="", held_out=True, attempts=attempts
    )


def holding_out(cases: Sequence[CaseResult], share: float) -> list[CaseResult]:
    """Held-out cases go last, in an order that does not say which is which."""
    hidden = [withheld(case) for case in cases if is_held_out(case.id, share)]
    return [case for case in cases if not is_held_out(case.id, share)] + sorted(hidden, key=lambda c: c.id)


def save_results(results: Results, path: Path) -> None:
    with atomic_write(path) as file:
        file.write(msgspec.json.format(encode(results), indent=1) + b"\n")


def load_results(path: Path) -> Results:
    with open_text(path) as file:
        text = file.read()
    try:
        version = msgspec.json.decode(text, type=dict[str, Any]).get("format")
        if isinstance(version, int) and version > FORMAT:
            raise InputError(f"{path}: has format {version}, from a newer grader-audit; upgrade to read it")
        results = msgspec.json.Decoder(Results, float_hook=Decimal).decode(text)
        return combine([_from_format_1(results) if version == 1 else results])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{path}: is not the results of an agent run ({error}); give its --out file"
        ) from None


def _from_format_1(results: Results) -> Results:
    """Format 1 stored an explanation as passed when a built-in grader had checked its figures alone."""
    if results.grader in (*BUILT_IN, "function:grade"):
        for case in results.cases:
            for attempt in case.attempts:
                if case.kind == "explanation" and attempt.outcome == "pass":
                    attempt.outcome, attempt.reason = "not_judged", NOT_JUDGED
    return results


def combine(runs: Sequence[Results]) -> Results:
    """Several runs, such as questions and conversations, as one."""
    cases = [case for run in runs for case in run.cases]
    keys = Counter(case.key for case in cases)
    if twice := next((case.id for case in cases if keys[case.key] > 1), None):
        raise InputError(
            f"case {twice!r} is in the results twice; give each run once, and each case its own id"
        )
    names = ("environment", "agent", "grader", "grader_fingerprint", "certificate")
    joined: dict[str, Any] = {n: "; ".join(dict.fromkeys(getattr(run, n) for run in runs)) for n in names}
    notes = [note for run in runs for note in run.notes]
    return Results(created=max(run.created for run in runs), notes=notes, cases=cases, **joined)
