"""git:REF:GRADER, a Python grader as it was at another revision, run from a copy of that revision."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from grader_audit.cases import InputError
from grader_audit.graders.python import PythonGrader
from grader_audit.graders.spec import BUILT_IN, GraderSpec
from grader_audit.graders.worker import Start


def run_git(folder: Path, *arguments: str, **environment: str) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=os.environ | environment, capture_output=True, check=False
        )
    except OSError:
        raise InputError("git is not installed; install it to use a git revision") from None
    if done.returncode:
        raise InputError(f"git says: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout).strip()


class RevisionGrader(PythonGrader):
    def __init__(self, spec: GraderSpec) -> None:
        ref, _, self._inner = spec.settings.use.removeprefix("git:").partition(":")
        if ":" not in self._inner and self._inner not in BUILT_IN:
            raise InputError("names no function; write it like git:main:grader.py:score")
        self._repository = Path(run_git(spec.folder, "rev-parse", "--show-toplevel")).resolve()
        try:
            self._tree = run_git(spec.folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{tree}}")
        except InputError:
            raise InputError(f"git knows no revision {ref!r}; fetch it, or check its name") from None
        self._scratch = TemporaryDirectory(prefix="grader-audit-")
        self._copy = Path(self._scratch.name).resolve() / "tree"
        # An index of its own leaves the user's index, branches and work tree untouched.
        index = str(self._copy.with_name("index"))
        run_git(self._repository, "read-tree", self._tree, GIT_INDEX_FILE=index)
        run_git(self._repository, "checkout-index", "--all", f"--prefix={self._copy}/", GIT_INDEX_FILE=index)
        folder = self._copy / spec.folder.resolve().relative_to(self._repository)
        folder.mkdir(parents=True, exist_ok=True)
        super().__init__(structs.replace(spec, folder=folder))
        self._parts["git tree"] = self._tree

    def _greeting(self) -> Start:
        first = [str(folder) for folder in (self.spec.folder, self._copy, self._copy / "src")]
        return Start(structs.replace(self.settings, use=self._inner), first, [])

    def _uses(self, parts: Iterable[str]) -> None:
        outside = [part for part in parts if not part.partition(":")[2].startswith(str(self._copy))]
        for part in outside:
            if part.startswith(f"file:{self._repository}{os.sep}") and part.endswith(".py"):
                raise InputError(
                    f"it imports {part.removeprefix('file:')} from the work tree, not from that revision; "
                    "give the grader's path relative to the current folder, and commit what it imports"
                )
        super()._uses(outside)

    def close(self) -> None:
        super().close()
        self._scratch.cleanup()
