"""Commands, revisions, and what is left running afterwards."""

import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from grader_audit.cases import InputError
from tests.graders.support import EXACT, opened, outcomes, through_cache, verdicts, write

NODE = """
require("readline").createInterface({input: process.stdin}).on("line", (line) => {
  const {id, answer, target} = JSON.parse(line);
  console.log(JSON.stringify({id, passed: answer === target, reason: `${process.pid} ${answer}`}));
});
"""
UNRULY = """while read -r line; do case $line in
*'"answer":"die"'*) echo broken >&2; exit 3;;
*'"answer":"hang"'*) sleep 600;;
*'"answer":"chat"'*) echo checking; echo true;;
*'"answer":"twice"'*) printf 'true\\ntrue\\n';;
*'"answer":"other"'*) echo '{"id": 0, "passed": true}';;
*'"answer":"echo"'*) printf '%s\\n' "$line"; sleep 0.1; echo true;;
*'"answer":"null"'*) echo null;;
*'"answer":"42"'*) echo true;;
*) echo 0.25;;
esac; done"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_one_node_process_grades_every_answer():
    write("my grader.js", NODE)
    answers = ["42", "−42\n€", "41"]
    got = verdicts("cmd:node 'my grader.js'", *answers)
    assert [verdict.passed for verdict in got] == [True, False, False]
    processes, echoed = zip(*(verdict.detail.split(" ") for verdict in got), strict=True)
    assert (len(set(processes)), list(echoed)) == (1, answers)


def test_a_commands_errors_do_not_reach_the_next_answer():
    write("g.sh", UNRULY)
    errors = {"die": "crashed", "hang": "timed out"} | dict.fromkeys(
        ["chat", "twice", "other", "echo", "null"], "unreadable"
    )
    got = outcomes("cmd:sh g.sh", *(answer for bad in errors for answer in (bad, "41", "42")), timeout=0.5)
    assert got == [outcome for error in errors.values() for outcome in (error, "fail", "pass")]


def git(*arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *who, *arguments], check=True, capture_output=True).stdout


def test_a_revision_runs_with_its_own_modules_and_data(monkeypatch, tmp_path):
    git("init")
    write("sub/g.py", "import rule\ndef score(answer):\n    return rule.OK and answer == open('key').read()")
    write("sub/rule.py", "OK = True")
    write("sub/key", "42")
    git("add", ".")
    git("commit", "-m", "First")
    monkeypatch.chdir("sub")
    write("rule.py", "OK = False")
    write("key", "41")
    assert through_cache("git:HEAD:g.py:score") == ("pass", False)
    status = git("status", "--porcelain")
    assert through_cache("git:HEAD:g.py:score") == ("pass", True)
    assert git("status", "--porcelain") == status
    git("commit", "-am", "Second")
    assert through_cache("git:HEAD:g.py:score") == ("fail", False)
    write("new.py", EXACT)
    refused = {
        "nope:g.py": "no revision",
        "HEAD:new.py": "no such file",
        f"HEAD:{tmp_path}/sub/new.py": "work tree",
    }
    for use, message in refused.items():
        with pytest.raises(InputError, match=message):
            opened(f"git:{use}:score")


def alive(process):
    state = subprocess.run(["ps", "-o", "stat=", "-p", process], capture_output=True, text=True, check=False)
    return state.stdout.strip()[:1] not in ("", "Z")


def wait_until(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize(
    ("use", "concurrency"), [("g.py:score", 1), ("g.py:score", 2), ("cmd:sh g.sh", 2), ("loads.py:score", 1)]
)
def test_ctrl_c_leaves_no_process(use, concurrency):
    write("g.sh", "trap '' INT TERM; sleep 60 & echo $PPID $$ $! >> started; wait")
    write("g.py", "import os\ndef score(answer):\n    os.system('exec sh g.sh')")
    write("loads.py", "import os\nos.system('exec sh g.sh')")
    write("started", "")
    script = (
        f"import signal, sys; sys.path.append({str(Path(__file__).parents[2])!r});"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from tests.graders.support import verdicts;"
        f"verdicts({use!r}, 'a', 'b', 'c', concurrency={concurrency}, timeout=60)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as audit:
        started = wait_until(lambda: Path("started").read_text().count("\n") == concurrency)
        audit.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in audit.communicate(timeout=30)[1]
    assert started
    assert wait_until(lambda: not any(map(alive, Path("started").read_text().split())))
