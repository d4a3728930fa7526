import os
import signal
import subprocess
import sys
import sysconfig
import time
from functools import partial
from pathlib import Path

import pytest

CONTAINS = "def score(prediction, gold): return gold in prediction.replace(',', '')"
SLOW = """
    import os, time
    def score(prediction, gold):
        with open("calls.txt", "a") as log:
            log.write(f"{os.getpid()}\\n")
        if os.path.getsize("calls.txt") > 900 and not os.path.exists("go"):
            open("stuck", "w").close()
            time.sleep(60)
        time.sleep(0.001)
        return gold in prediction
"""
DEAF = """
    import contextlib, os, signal, time
    with contextlib.suppress(KeyboardInterrupt):
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.2)
"""
PLUGIN = """
    from grader_audit import register_style
    register_style("shouted", lambda draft: "LOUD")
"""


def test_a_sheet_and_an_unchanged_function(project):
    project.write("mine.py", CONTAINS)
    words = ("audit", project.sheet(), "--grader", "mine.py:score", "--max-false-pass", "1%", "--fresh")
    done = project.run(*words, PYTHONHASHSEED="1")
    assert (done.returncode, done.stderr) == (1, "")
    assert all(
        text in done.stdout for text in ("'expected'", "prediction=answer", "Causes", "over the limit")
    )
    first = project.json("audit-out/audit.json")
    assert set(first["generated"]["false_pass"]) == {"errors", "n", "cases", "rate", "low", "high"}
    assert "authored" not in first
    project.run(*words, PYTHONHASHSEED="2", LC_ALL="C", TZ="Asia/Tokyo", POLARS_MAX_THREADS="1")
    assert project.json("audit-out/audit.json") == first


@pytest.mark.parametrize(
    ("source", "words", "status", "message"),
    [
        ("def score(a, b): return True", (), 2, "--bind a=answer --bind b=target"),
        ("def score(a, b): return True", ("--bind", "a=answer", "--bind", "b=target"), 0, "accepts nearly"),
        ("def score(prediction, gold): return float(prediction) > 0", (), 3, "ValueError"),
        (CONTAINS, ("--max-false-pass", "5"), 2, "such as 5%"),
    ],
)
def test_exit_statuses(project, source, words, status, message):
    project.write("mine.py", source)
    done = project.run("audit", project.sheet(3), "--grader", "mine.py:score", "--rounds", 2, *words)
    assert done.returncode == status
    assert message in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_audit_leaves_no_process_and_resumes(project, stop):
    project.write("slow.py", SLOW)
    words = ("audit", project.sheet(), "--grader", "slow.py:score", "--rounds", 8, "--timeout", 90)
    # A test run in the background ignores Ctrl-C, and its children would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    # The installed command, since `python -m` ends by SIGINT if the interrupt passed through an exec().
    command = [Path(sysconfig.get_path("scripts"), "grader-audit"), *map(str, words)]
    # A file, since reading a pipe to its end would wait for any child that outlives the audit.
    with (
        Path("stderr.txt").open("wb") as stderr,
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=stderr, preexec_fn=listen) as audit,
    ):
        while audit.poll() is None and not Path("stuck").exists():
            time.sleep(0.02)
        audit.send_signal(stop)
        assert audit.wait(30) == 130
    for pid in set(Path("calls.txt").read_text().split()):
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
    assert "Traceback" not in Path("stderr.txt").read_text()
    assert [path.name for path in Path("audit-out").iterdir()] == [".verdicts"]
    project.write("go", "")
    assert project.run(*words).returncode == 0
    assert project.json("audit-out/audit.json")["grader"]["reused"] > 20


def test_an_interrupt_during_a_mid_run_import_is_not_lost(project):
    project.write("deaf.py", DEAF)
    script = "from grader_audit.measure.verdicts import _import_aside; _import_aside('deaf')"
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False, preexec_fn=listen)
    assert done.returncode == -signal.SIGINT


def test_generate_gives_the_same_bytes_and_loads_plugins(project):
    project.write("grader-audit.toml", 'plugins = ["mine.py"]')
    project.write("mine.py", PLUGIN)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        project.run("generate", project.sheet(2), "--seed", seed, "--out", f"{name}.jsonl")
    a, b, c = (Path(f"{name}.jsonl").read_bytes() for name in "abc")
    assert a == b != c
    assert b'"kind":"shouted"' in a
    assert project.run("generate", "questions.csv", "--out", "questions.csv").returncode == 2


def test_compare_prints_markdown_alone(project):
    project.write("mine.py", f"{CONTAINS}\ndef worse(prediction, gold): return True")
    done = project.run("compare", project.sheet(), "--baseline", "mine.py:score", "--grader", "mine.py:worse")
    assert done.returncode == 1
    assert done.stdout.startswith("## Regression\n")
    assert done.stdout == Path("audit-out/compare.md").read_text(encoding="utf-8")
