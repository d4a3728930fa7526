"""Telling whether a grader is a certified version, and running such a version again."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec import structs

from grader_audit.cases import InputError, Workspace
from grader_audit.certification.certificate import KEPT, Certificate, Version
from grader_audit.graders.base import Grader
from grader_audit.graders.fingerprint import Fingerprint, hash_text
from grader_audit.graders.opening import open_grader
from grader_audit.graders.revision import run_git
from grader_audit.graders.sources import PACKAGE
from grader_audit.graders.spec import GraderSpec, resolve

_OWN_HASH = "from grader_audit.graders.fingerprint import look_up; print(look_up('own:production', None))"


def version_of(grader: Grader, given: str) -> Version:
    fingerprint = grader.fingerprint()
    folder = Path(os.path.relpath(Path.cwd().resolve(), grader.spec.root)).as_posix()
    return Version(
        name=grader.name, given=given, folder=folder, fingerprint=fingerprint.digest, parts=fingerprint.parts
    )


def with_late_parts(version: Version, grader: Grader) -> Version:
    """Only what exists is recorded: a name that the grader merely looked for could quote the holdout."""
    late = {
        name: value
        for name, value in grader.fingerprint().parts.items()
        if name not in version.parts
        and name.startswith(("file:", "package:", "env:"))
        and value not in ("missing", "unset", "unreadable")
    }
    return structs.replace(version, late_parts=late)


def changes(version: Version, grader: Grader) -> list[str]:
    """The parts in which an open grader differs from `version`. Python's patch releases are no change."""
    recorded, live = version.parts | version.late_parts, grader.fingerprint().parts
    changed = {*Fingerprint(recorded).changed(grader.spec.root, live), *(live.keys() - recorded.keys())}
    if recorded["python"].split(".")[:2] == live["python"].split(".")[:2]:
        changed.discard("python")
    return sorted(changed)


def spec_of(version: Version, workspace: Workspace) -> GraderSpec:
    spec = resolve(version.given, workspace)
    is_configured = version.given.split("=", 1)[-1] in workspace.table("graders")
    return spec if is_configured else structs.replace(spec, folder=workspace.root / version.folder)


def reopen(certificate: Certificate, workspace: Workspace, stack: ExitStack) -> Grader | None:
    """That very version: from the work tree, else from the commit that added its certificate."""
    version = certificate.grader
    with suppress(InputError):
        spec = spec_of(version, workspace)
        with suppress(InputError):
            grader = stack.enter_context(open_grader(spec))
            if not changes(version, grader):
                return grader
        path = (KEPT / f"{certificate.id}.json").as_posix()
        commit = run_git(workspace.root, "log", "-1", "--diff-filter=A", "--format=%H", "--", path)
        if commit and spec.scheme not in ("cmd", "judge", "git"):
            return _at_commit(version, spec, commit, stack)
    return None


def _at_commit(version: Version, spec: GraderSpec, commit: str, stack: ExitStack) -> Grader | None:
    if hash_text(spec.settings.deciding()) != version.parts["settings"]:
        return None
    settings = structs.replace(spec.settings, use=f"git:{commit}:{spec.settings.use}")
    grader = stack.enter_context(open_grader(structs.replace(spec, settings=settings)))
    copy = (grader.spec.folder / os.path.relpath(spec.root, spec.folder)).resolve()
    parts = version.parts | version.late_parts
    if "own:production" in parts and (copy / PACKAGE.name).is_dir():
        # A revision of this very package, which has to hash its own grader.
        own = subprocess.run([sys.executable, "-c", _OWN_HASH], cwd=copy, capture_output=True, check=False)
        if own.stdout.decode().strip() != parts.pop("own:production"):
            return None
    return None if Fingerprint(parts).changed(copy) else grader
