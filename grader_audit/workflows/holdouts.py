"""Reserving, sealing and retiring a holdout."""

import shutil
from collections import defaultdict
from dataclasses import replace
from itertools import chain, count
from math import prod
from pathlib import Path

from msgspec import Struct, structs

from grader_audit.cases import Environment, InputError, SheetOptions, find_workspace, load_environment
from grader_audit.certification import content
from grader_audit.certification.aggregates import counted_once
from grader_audit.certification.archive import (
    Archive,
    Files,
    Key,
    manifest_of,
    pack,
    read_archive,
    write_folder,
)
from grader_audit.certification.bounds import chance_within
from grader_audit.certification.certificate import Look
from grader_audit.certification.ledger import (
    FOLDER,
    Ledger,
    Retired,
    Sealed,
    locked,
    sha256,
    write_durably,
)
from grader_audit.certification.policy import read_terms
from grader_audit.certification.records import check_intact, identity
from grader_audit.graders.fingerprint import hash_text
from grader_audit.graders.python import cores
from grader_audit.measure.answers import Cases, authored_rows, generated_rows
from grader_audit.measure.rates import MISTAKES
from grader_audit.probes import Profile
from grader_audit.workflows.inputs import Inputs, PathName, load_inputs
from grader_audit.workflows.selection import within

TUNING = "adversarial"
TRUE_RATES = (0.005, 0.01)


class Split(Struct, frozen=True):
    tuning: Path
    tuning_cases: int
    reserved: Path
    reserved_cases: int


class HoldoutStatus(Struct, frozen=True, kw_only=True):
    """`chances` gives the chance of meeting every rate's limit for a grader with each true rate."""

    name: str
    hash: str
    file: Path
    demo: bool
    encrypted: bool
    cases: int
    sizes: dict[str, int]
    chances: dict[float, float]
    budget: int
    looks: list[Look]
    looks_left: int


def workspace_inputs() -> Inputs:
    """The workspace with its tuning environments, which may be none: the demo never stands in for them."""
    inputs = load_inputs(None)
    own = [e for e in inputs.environments if e.path and e.path.parent == inputs.workspace.root / TUNING]
    return inputs if own else replace(inputs, environments=[], notes=[])


def split_holdout(
    environment: PathName, *, fraction: float = 0.5, seed: int = 0, sheet: SheetOptions | None = None
) -> Split:
    """Copy a share of each answer type to holdout/NAME, and the rest to adversarial/NAME."""
    path, root = Path(environment), workspace_inputs().workspace.root
    if not 0 < fraction < 1:
        raise InputError(f"the share to reserve is {fraction:.0%}; use more than 0% and less than 100%")
    if path.resolve().is_relative_to((root / TUNING).resolve()):
        raise InputError(f"{path}: is a tuning environment; split cases that no grader was tuned on")
    whole = load_environment(path, sheet)
    by_type = defaultdict(set)
    for case in whole.cases:
        by_type[case.answer_type].add(content.case_hash(case))
    order = [
        h
        for _, group in sorted(by_type.items())
        for h in sorted(group, key=lambda h: hash_text(f"{seed}{h}"))
    ]
    chosen = {h for n, h in enumerate(order) if round((n + 1) * fraction) > round(n * fraction)}
    reserved = {case.id for case in whole.cases if content.case_hash(case) in chosen}
    kept = {case.id for case in whole.cases} - reserved
    if not reserved or not kept:
        raise InputError(f"{path}: has too few cases to reserve {fraction:.0%} of them; add cases")
    split = Split(root / TUNING / whole.name, len(kept), root / FOLDER / whole.name, len(reserved))
    for folder in filter(Path.exists, (split.tuning, split.reserved)):
        raise InputError(f"{folder}: already exists; rename {path}, or move that folder away")
    for folder, ids in ((split.reserved, reserved), (split.tuning, kept)):
        cases = tuple(case for case in whole.cases if case.id in ids)
        part = Environment(whole.name, cases, tuple(a for a in whole.answers if a.case_id in ids))
        write_folder(folder, content.other_files(whole) | content.environment_files(part))
    return split


def seal_holdout(
    environment: PathName, *, encrypt: bool = False, seed: int = 0, demo: bool = False
) -> HoldoutStatus:
    """Pack an environment and its probes under the present policy. A source inside holdout/ is removed."""
    path, inputs = Path(environment), workspace_inputs()
    root, terms = inputs.workspace.root, read_terms(inputs.workspace, inputs.profile)
    if not path.exists():
        raise InputError(f"{path}: does not exist; check the path")
    if (root / FOLDER).resolve().is_relative_to(path.resolve()):
        raise InputError(f"{path}: holds the holdout's own records; give the environment a folder to itself")
    key = Key() if encrypt else None
    with content.discreet(path):
        whole = load_environment(path)
    hashes = [content.case_hash(case) for case in whole.cases]
    refuse_overlap(hashes, inputs, f"{path}")
    if not any(map(inputs.profile.covers, whole.cases)):
        raise InputError(f"{path}: the [profile] covers none of its cases; widen answer_types")
    files = {content.ORIGINAL + name: data for name, data in content.environment_files(whole).items()}
    with content.discreet(path):
        frozen, sizes = _freeze(whole, inputs.profile, seed, terms.policy.rounds)
    files |= frozen
    data = pack(files, key)
    seal = Sealed(
        holdout="",
        name=whole.name,
        archive=sha256(data),
        demo=demo,
        terms=terms,
        manifest=manifest_of(files),
        sizes=sizes,
        salt=key.salt if key else None,
        key_check=key.check if key else None,
        cases=sorted(set(hashes)),
    )
    with locked(root) as ledger:
        _admit(seal, ledger)
        seal = structs.replace(seal, demo=demo or any(other.demo for other in ledger.sharing(seal.cases)))
        seal = structs.replace(seal, holdout=identity(seal))
        ledger.path.touch()
        write_durably(root / seal.file, data)
        if seal != ledger.current:
            ledger.append(seal)
        if path.is_dir() and not path.is_symlink() and path.resolve().parent == (root / FOLDER).resolve():
            shutil.rmtree(path)
        return _status(seal, ledger)


def _freeze(
    whole: Environment, profile: Profile, seed: int, rounds: int | None
) -> tuple[Files, dict[str, int]]:
    """The answers of a look, as text, and the number of cases behind each rate."""
    covered = within(whole, profile, {})
    cases = Cases([covered])
    probes = generated_rows(cases, seed=seed, rounds=rounds, profile=profile, workers=cores())
    frozen = content.freeze(cases, [*chain.from_iterable(probes), *authored_rows(cases, [covered])])
    thawed, answers = content.thaw(frozen, whole.name)
    if [replace(case, extra={}) for case in thawed.cases] != [
        replace(case, extra={}) for case in cases.cases
    ]:
        raise InputError("the cases do not read back as they were written")
    parts = counted_once(cases, answers).partition_by("source", "label", as_dict=True)
    sizes = {
        f"{source}/{MISTAKES[label]}": part["case"].n_unique() for (source, label), part in parts.items()
    }
    return frozen, {f"{s}/{m}": sizes.get(f"{s}/{m}", 0) for s, _ in sorted(parts) for m in MISTAKES.values()}


def refuse_overlap(hashes: list[str], inputs: Inputs, what: str) -> None:
    """Counts only: naming a shared case would name a case of the holdout."""
    for environment in inputs.environments:
        if shared := len(set(hashes) & set(map(content.case_hash, environment.cases))):
            raise InputError(
                f"{what}: {shared} of its cases overlap with {TUNING}/{environment.name} (the same question "
                "and key); a holdout must hold only cases that the grader is not tuned on"
            )


def _admit(seal: Sealed, ledger: Ledger) -> None:
    check_intact(ledger)
    current, related = ledger.current, ledger.sharing(seal.cases)
    if any(other.holdout in ledger.retirements for other in related):
        raise InputError("some of these cases overlap with a retired holdout; seal new ones")
    if current and not current.demo and current not in related:
        raise InputError(f"holdout {current.name} is still sealed; run 'grader-audit holdout retire' first")
    if ledger.looks(seal.cases) and (changed := related[-1].terms.differences(seal.terms)):
        raise InputError(f"these cases were looked at under another policy ({changed}); put it back")


def holdout_status(*, since: str | None = None) -> HoldoutStatus | None:
    """The sealed holdout and its looks, if there is one. Raises HoldoutError if anything was altered.

    `since` is a git revision whose ledger this one must extend.
    """
    ledger = Ledger(find_workspace().root)
    check_intact(ledger, since)
    if ledger.current is None:
        return None
    read_archive(ledger.root, ledger.current)
    return _status(ledger.current, ledger)


def _status(seal: Sealed, ledger: Ledger) -> HoldoutStatus:
    limits = [(cases, seal.terms.policy.limit(*name.split("/"))) for name, cases in seal.sizes.items()]
    return HoldoutStatus(
        name=seal.name,
        hash=seal.holdout,
        file=seal.file,
        demo=seal.demo,
        encrypted=seal.salt is not None,
        cases=len(seal.cases),
        sizes=seal.sizes,
        chances={rate: prod(chance_within(rate, *limit) for limit in limits) for rate in TRUE_RATES},
        budget=seal.terms.policy.looks,
        looks=ledger.looks(seal.cases),
        looks_left=ledger.looks_left(seal),
    )


def retire_holdout(*, early: bool = False) -> Path:
    """Unpack the holdout into adversarial/, for good. `early` gives up the looks that are left."""
    root = find_workspace().root
    with locked(root) as ledger:
        check_intact(ledger)
        seal = ledger.seals[-1] if ledger.seals else None
        retired = ledger.retirements.get(seal.holdout) if seal else None
        # Recorded but not unpacked: a retirement that was interrupted.
        if seal is None or (retired and (root / retired.folder).exists()):
            raise InputError("no holdout is sealed; run 'grader-audit holdout seal ENV'")
        archive = Archive(root, seal)
        if retired is None:
            if (left := ledger.looks_left(seal)) and not early and not seal.demo:
                raise InputError(
                    f"holdout {seal.name} is not spent ({left} left); add --early to give that up"
                )
            names = chain([seal.name], (f"{seal.name}-{number}" for number in count(2)))
            name = next(name for name in names if not (root / TUNING / name).exists())
            ledger.append(retired := Retired(seal.holdout, f"{TUNING}/{name}"))
        files = {n.removeprefix(content.ORIGINAL): d for n, d in archive.open().items() if "/" in n}
        write_folder(root / retired.folder, files)
    return root / retired.folder
