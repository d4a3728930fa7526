"""git:REF:path.py:function, an agent as it was at another revision, run from a copy of that revision."""

from pathlib import Path
from tempfile import TemporaryDirectory

from grader_audit.agents.calling import PythonAgent
from grader_audit.cases import InputError
from grader_audit.graders.revision import run_git


class RevisionAgent(PythonAgent):
    def __init__(self, use: str, folder: Path, timeout: float) -> None:
        ref, _, inner = use.removeprefix("git:").partition(":")
        if ":" not in inner:
            raise InputError("names no function; write it like git:main:agent.py:answer")
        repository = Path(run_git(folder, "rev-parse", "--show-toplevel")).resolve()
        tree = run_git(folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{tree}}")
        self._scratch = TemporaryDirectory(prefix="grader-audit-")
        copy = Path(self._scratch.name).resolve() / "tree"
        # An index of its own leaves the user's index, branches and work tree untouched.
        for step in (["read-tree", tree], ["checkout-index", "--all", f"--prefix={copy}/"]):
            run_git(repository, *step, GIT_INDEX_FILE=str(copy.with_name("index")))
        start = copy / folder.resolve().relative_to(repository)
        start.mkdir(parents=True, exist_ok=True)
        super().__init__(inner, start, timeout, first=[start, copy, copy / "src"])
        live = (Path(part.removeprefix("file:")) for part in self.sources or () if part.endswith(".py"))
        if stray := next((file for file in live if file.is_relative_to(repository)), None):
            self.close()
            raise InputError(f"it imports {stray} from the work tree; give a relative path, and commit it")
        self.name, self.sources = f"{use} (tree {tree[:12]})", set()

    def close(self) -> None:
        super().close()
        self._scratch.cleanup()
