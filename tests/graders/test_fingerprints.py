"""Changes that are easy to miss must end the reuse of verdicts too."""

import os
import py_compile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.running import run
from tests.graders.support import CASE, EXACT, items, opened, through_cache, write

BODIES = {
    "computed import": ("return __import__('ru' + 'le').OK", "rule.py", "OK = True", "OK = False"),
    "file that appears": ("return not Path('deny').exists()", "deny", None, ""),
    "file that os.path finds": ("return not os.path.isfile('deny')", "deny", None, ""),
    "folder that grows": ("return not list(Path('rules').glob('*.txt'))", "rules/a.txt", None, ""),
    "script it runs": ("return not subprocess.call(['sh', 'a.sh'])", "a.sh", "exit 0", "exit 1"),
}


def write_grader(body):
    head = "import os, subprocess, tempfile\nfrom pathlib import Path\n"
    write("g.py", f"{head}def score(prediction, gold):\n    {body}\n")


@pytest.mark.parametrize("what", BODIES)
def test_a_change_in_what_a_function_uses(what):
    body, file, before, after = BODIES[what]
    write_grader(body)
    Path("rules").mkdir()
    if before is not None:
        write(file, before)
    assert [through_cache("g.py:score") for _ in range(2)] == [("pass", False), ("pass", True)]
    write(file, after)
    assert through_cache("g.py:score") == ("fail", False)


def test_an_edit_that_old_bytecode_would_hide():
    write("g.py", EXACT)
    py_compile.compile("g.py")
    stat = Path("g.py").stat()
    assert through_cache("g.py:score") == ("pass", False)
    write("g.py", EXACT.replace("==", "!="))
    os.utime("g.py", ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert through_cache("g.py:score") == ("fail", False)


def test_a_change_in_a_commands_data_or_environment(monkeypatch):
    write("g.sh", ". ./lib.sh\nwhile read -r line; do say; done")
    write("lib.sh", "say() { echo ${FORCED:-$(cat data/verdict.txt)}; }")
    write("data/verdict.txt", "true\n")
    assert [through_cache("cmd:sh g.sh") for _ in range(2)] == [("pass", False), ("pass", True)]
    write("data/verdict.txt", "false\n")
    assert through_cache("cmd:sh g.sh") == ("fail", False)
    monkeypatch.setenv("FORCED", "true")
    assert through_cache("cmd:sh g.sh") == ("pass", False)


def test_a_change_in_a_declared_file():
    write("g.py", EXACT)
    write("weights/a", "1")
    assert through_cache("g.py:score", files=["weights"]) == ("pass", False)
    assert through_cache("g.py:score", files=["weights"], timeout=5) == ("pass", True)
    write("weights/a", "2")
    assert through_cache("g.py:score", files=["weights"]) == ("pass", False)


def test_scratch_files_are_no_part_of_a_grader():
    write_grader("f = tempfile.mkstemp(dir='.')[1]; Path(f).write_text(gold); return bool(open(f).read())")
    with opened("g.py:score") as grader:
        run(grader, items("1", "2"))
        assert [part for part in grader.fingerprint().parts if part.startswith("file:")] == ["file:g.py"]


def test_an_interrupted_run_keeps_its_verdicts_but_not_its_errors():
    write_grader("return None if prediction == '?' else True")
    asked = items("42", "?", *map(str, range(100, 200)))
    done = []

    def stop_early(count):
        done.append(count)
        if sum(done) >= 2:
            raise KeyboardInterrupt

    with (
        opened("g.py:score") as grader,
        closing(VerdictCache(Path("kept"), grader)) as cache,
        pytest.raises(KeyboardInterrupt),
    ):
        run(grader, asked, keep_in=cache, advance=stop_early)
    with opened("g.py:score") as grader, closing(VerdictCache(Path("kept"), grader)) as cache:
        first, error, *_, last = cache.get(asked)
        assert (first.passed, error, last) == (True, None, None)
        assert cache.get([(replace(CASE, typed_target="43"), "42")]) == [None]
