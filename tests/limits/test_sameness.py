"""The surroundings never change a result, and a closed terminal leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import polars as pl
import pytest

from benchmarks.shapes import value_record
from grader_audit import InputError, audit, grade
from grader_audit.cases import load_environment
from grader_audit.workflows.inputs import DEMO

FOLDER = DEMO / "support-desk"
SURROUNDINGS = {
    "1": {"PYTHONHASHSEED": "1", "TZ": "UTC", "LC_ALL": "C.UTF-8", "POLARS_MAX_THREADS": "1"},
    "3": {"PYTHONHASHSEED": "2", "TZ": "<+14>-14", "LC_ALL": "POSIX", "LANGUAGE": "tr_TR", "PYTHONUTF8": "0"},
}


def test_hash_seed_locale_time_zone_and_workers_change_nothing(project):
    def results(workers):
        words = ["audit", FOLDER, "--rounds=1", "--grader=production", "--grader=keyword", "--out", workers]
        assert project.run(*words, "--concurrency", workers, **SURROUNDINGS[workers]).returncode == 0
        audits = [project.json(f"{workers}/{name}/audit.json") for name in ("production", "keyword")]
        verdicts = pl.read_parquet(f"{workers}/verdicts.parquet").drop("seconds").rows()
        grades = project.run("grade", FOLDER, FOLDER / "answers.jsonl", **SURROUNDINGS[workers]).stdout
        assert grades
        return [each | {"setup": None} for each in audits], verdicts, grades

    assert results("1") == results("3")


def test_grade_is_safe_in_threads():
    environment = load_environment(FOLDER)
    cases = {case.id: case for case in environment.cases}
    pairs = [(cases[answer.case_id], answer.answer) for answer in environment.answers for _ in range(3)]
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda pair: grade(*pair), pairs))
    finally:
        sys.setswitchinterval(usual)
    assert together == [grade(*pair) for pair in pairs]


def test_streamed_answers_give_the_audit_that_loaded_ones_do(monkeypatch):
    loaded = audit("keyword", load_environment(FOLDER), rounds=1)
    monkeypatch.setattr("grader_audit.measure.answers.BATCH", 7)
    assert loaded.authored
    assert audit("keyword", FOLDER, rounds=1) == loaded
    assert audit("keyword", FOLDER, rounds=1, answers=FOLDER / "answers.jsonl") == loaded


def test_a_bad_last_answer_is_found_before_any_call(project):
    project.write("cases.jsonl", json.dumps(value_record()))
    project.write("answers.jsonl", '{"id": "a", "case_id": "c0", "answer": "1", "label": "fail"}\n{')
    calls = []
    with pytest.raises(InputError, match="line 2"):
        audit(lambda case, answer: calls.append(answer), project.root)
    assert not calls


@pytest.mark.parametrize(
    ("before", "left"), [(signal.SIG_DFL, []), (signal.SIG_IGN, ["grades.jsonl"])], ids=["terminal", "nohup"]
)
def test_a_hangup_leaves_no_half_file(project, before, left):
    project.write("cases.jsonl", json.dumps(value_record()))
    os.mkfifo("answers.jsonl")
    command = project.command("grade", "cases.jsonl", "answers.jsonl", "--out", "out/grades.jsonl")
    with (
        subprocess.Popen(command, preexec_fn=partial(signal.signal, signal.SIGHUP, before)) as process,
        (project.root / "answers.jsonl").open("w") as answers,
    ):
        # The pipe opens once the command reads it, by when its output has been started.
        assert list((project.root / "out").iterdir())
        print('{"id": "a", "case_id": "c0", "answer": "1,000"}', file=answers, flush=True)
        process.send_signal(signal.SIGHUP)
    assert [path.name for path in (project.root / "out").iterdir()] == left
