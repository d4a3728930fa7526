"""An audit on a real local Dask cluster."""

import json
import os
import socket
import subprocess
import sys

import polars as pl
import pytest
from distributed import Client, LocalCluster

from grader_audit import InputError, audit
from grader_audit.cases import find_workspace
from grader_audit.graders import cluster as clustering
from grader_audit.graders.spec import resolve
from grader_audit.workflows.inputs import DEMO

CASES = DEMO / "sales-crm" / "cases.yaml"
# The grader runs in a child of a Dask worker, and kills that worker once, well into the run.
GRADER = """
import itertools, os, signal
calls = itertools.count()

def score(prediction, gold):
    if next(calls) == 90 and os.getenv("KILLED_MARK"):
        try:
            os.mkdir(os.environ["KILLED_MARK"])
            os.kill(os.getppid(), signal.SIGKILL)
        except FileExistsError:
            pass
    return gold in prediction
"""


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    return tmp_path_factory.mktemp("cluster") / "killed"


@pytest.fixture(scope="module")
def cluster(mark):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "env": {"KILLED_MARK": str(mark)}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


def test_a_worker_killed_mid_run_changes_nothing(cluster, mark, tmp_path):
    (tmp_path / "g.py").write_text(GRADER)
    before = set(cluster.scheduler.workers)
    command = [sys.executable, "-m", "grader_audit", "audit", CASES, "--grader=g.py:score", "--rounds=2"]
    for out, more in (("here", []), ("there", ["--cluster", cluster.scheduler_address])):
        subprocess.run([*command, "--template=[{answer}]", "--out", out, *more], cwd=tmp_path, check=True)
    assert mark.exists()
    assert len(before - set(cluster.scheduler.workers)) == 1
    here, there = (
        pl.read_parquet(tmp_path / o / "verdicts.parquet").drop("seconds") for o in ("here", "there")
    )
    assert here.height > 300
    assert here.equals(there)
    here, there = (json.loads((tmp_path / o / "audit.json").read_text()) for o in ("here", "there"))
    assert here["grader"]["calls"] == there["grader"]["calls"]
    # The command differs, and so does the variable that the grader read.
    assert here | {"setup": None, "grader": None} == there | {"setup": None, "grader": None}
    with Client(cluster, set_as_default=False) as client:
        assert not any(client.run(lambda: len(clustering._open)).values())


def test_a_function_travels_to_the_workers(cluster):
    def score(prediction, gold):
        return len(prediction) % 2 == 0

    there = audit(score, CASES, rounds=1, cluster=cluster.scheduler_address)
    assert there.generated == audit(score, CASES, rounds=1).generated


def test_a_worker_with_another_grader_is_refused(cluster, tmp_path):
    # It reads a variable that only the workers have.
    (tmp_path / "g.py").write_text(
        "import os\nos.getenv('KILLED_MARK')\ndef score(prediction, gold): return 1"
    )
    with pytest.raises(InputError, match="KILLED_MARK differs"):
        audit(f"{tmp_path / 'g.py'}:score", CASES, rounds=1, cluster=cluster.scheduler_address)


def test_an_answer_that_kills_its_workers_is_an_error(cluster, money_cases, monkeypatch):
    monkeypatch.setattr(cluster.scheduler, "allowed_failures", 0)
    spec = resolve(lambda case, answer: os._exit(1), find_workspace())
    with clustering.ClusterGrader(spec, cluster.scheduler_address) as grader:
        assert [verdict.error for verdict in grader.grade([(money_cases[0], "1")])] == ["crashed"]


def test_an_address_without_a_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr(clustering, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler"):
            audit("keyword", CASES, cluster=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_a_cluster_without_workers_is_reported(monkeypatch):
    monkeypatch.setattr(clustering, "EMPTY_SECONDS", 0.5)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty,
        pytest.raises(InputError, match="no workers"),
    ):
        audit("keyword", CASES, rounds=1, cluster=empty.scheduler_address)
