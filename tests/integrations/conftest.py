import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "integrations"
QUIET = {
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "DEEPEVAL_UPDATE_WARNING_OPT_IN": "0",
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "PROMPTFOO_DISABLE_TELEMETRY": "1",
    "PROMPTFOO_DISABLE_UPDATE": "1",
    "PROMPTFOO_DISABLE_SHARING": "1",
    "PROMPTFOO_DISABLE_REMOTE_GENERATION": "1",
}
# Switches are not enough: with its telemetry off, promptfoo still reports that it is off.
OFFLINE_NODE = """
globalThis.fetch = async () => { throw new Error("offline"); };
require("net").Socket.prototype.connect = () => { throw new Error("offline"); };
"""
OFFLINE_PYTHON = """
import sys

def refuse(event, arguments):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and isinstance(arguments[1], tuple)):
        raise OSError("offline")

sys.addaudithook(refuse)
"""


@pytest.fixture
def examples(tmp_path):
    """A copy of the examples, for the tools to write beside."""
    return shutil.copytree(EXAMPLES, tmp_path / "examples")


@pytest.fixture
def run(examples, tmp_path):
    """Run a command among the examples, offline and without the user's accounts and settings."""
    home = tmp_path / "home"
    home.mkdir()
    (home / "offline.cjs").write_text(OFFLINE_NODE)
    (home / "sitecustomize.py").write_text(OFFLINE_PYTHON)
    environment = QUIET | {
        "HOME": str(home),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PYTHONPATH": str(home),
        "NODE_OPTIONS": f'--require "{home / "offline.cjs"}"',
        "PROMPTFOO_PYTHON": sys.executable,
    }

    def run(*command, status=0):
        done = subprocess.run(
            command, cwd=examples, env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run
