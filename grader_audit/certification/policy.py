"""What a grader must meet: the [policy] table of grader-audit.toml."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader_audit.cases import InputError, Workspace, to_json
from grader_audit.graders.fingerprint import hash_text
from grader_audit.probes import Profile

Limit = Annotated[float, Meta(gt=0, lt=1)]
Share = Annotated[float, Meta(ge=0, lt=1)]


class Policy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    max_authored_false_pass: Limit = 0.05
    max_authored_false_fail: Limit = 0.05
    max_generated_false_pass: Limit = 0.03
    max_generated_false_fail: Limit = 0.03
    max_fault: Limit = 0.05
    min_fault_cases: Annotated[int, Meta(ge=1)] = 29
    max_gap: Share = 0.02
    max_regression: Share = 0.02
    max_error_rate: Share = 0.0
    max_flip_rate: Share = 0.0
    looks: Annotated[int, Meta(ge=1, le=1000)] = 5
    rounds: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    judge_days: Annotated[int, Meta(ge=1, le=3650)] = 30

    def limit(self, source: str, mistake: str) -> float:
        return float(getattr(self, f"max_{source}_{mistake}"))


class Terms(Struct, frozen=True):
    """All that sealing fixes. The profile belongs here, since it decides which answers count."""

    policy: Policy
    profile: list[str]

    @property
    def hash(self) -> str:
        return hash_text(msgspec.json.encode(self, order="sorted").decode())

    def differences(self, other: "Terms") -> str:
        names = [n for n in Policy.__struct_fields__ if getattr(self.policy, n) != getattr(other.policy, n)]
        changed = [f"{name} was {getattr(self.policy, name)}" for name in names]
        return ", ".join(changed + ["[profile] differs"] * (self.profile != other.profile))


def read_terms(workspace: Workspace, profile: Profile) -> Terms:
    try:
        policy = msgspec.json.decode(to_json(workspace.table("policy")), type=Policy)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{workspace.config_path}, [policy]: {error}; limits are fractions such as 0.05, "
            f"and the keys are: {', '.join(Policy.__struct_fields__)}"
        ) from None
    return Terms(policy, profile.describe())
