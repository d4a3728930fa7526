import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

PASSWORD = "s3cret-word"


@pytest.fixture(autouse=True)
def no_ambient_database(monkeypatch):
    for name in [name for name in os.environ if name.startswith("PG") or name == "GRADER_AUDIT_DATABASE"]:
        monkeypatch.delenv(name)


@pytest.fixture
def env(tmp_path):
    """Write files, given by their paths, into one environment folder."""

    def env(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        return tmp_path

    env({"cases.yaml": ""})
    return env


@pytest.fixture
def keys_command():
    return lambda *arguments: [sys.executable, "-m", "grader_audit", "keys", *map(str, arguments)]


@pytest.fixture
def cli(keys_command):
    return lambda *arguments: subprocess.run(keys_command(*arguments), capture_output=True, text=True)


@pytest.fixture(scope="session")
def postgres():
    """A real server on a private socket. Yields a function from user and password to a URL."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *map(str, installed)]))
    if initdb is None:
        pytest.skip("PostgreSQL is not installed")
    pg_ctl = Path(initdb).resolve().with_name("pg_ctl")
    # The server refuses to run as root, and a socket's path must be short.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="pg", dir="/tmp") as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run(
            initdb, "-D", "db", "-U", "admin", "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "-N"
        )
        run(pg_ctl, "-D", "db", "-l", "log", "-o", f"-k {folder} -c listen_addresses= -F", "-w", "start")
        try:
            yield (
                lambda user="admin", password=PASSWORD: (
                    f"postgresql://{user}:{password}@/postgres?host={folder}"
                )
            )
        finally:
            run(pg_ctl, "-D", "db", "-m", "immediate", "stop")
