"""An audit whose texts are on the shelf gives what one in memory does."""

import gc
import subprocess
import sys
import tempfile

import polars as pl
import pytest

from grader_audit import Answer, InputError, audit, audit_many, compare
from grader_audit.graders.cache import VerdictCache
from grader_audit.graders.collector import THRESHOLD
from grader_audit.measure import answers, shelf
from grader_audit.measure.run import load_run
from grader_audit.reporting.findings import findings_of
from grader_audit.reporting.study import studies_of
from grader_audit.workflows.auditing import run_comparison

TEXTS = ["", "48213", "naïve −€48,213 👋\r\n\0", {"rows": [{"net_usd": 48213}]}, "long " * 900]
ANSWERS = [Answer(id=f"a{n}", case_id=f"net-{n % 7}", answer=TEXTS[n % 5], label="pass") for n in range(60)]


def chatty(prediction, gold):
    if prediction.startswith("{"):
        raise ValueError(f"no JSON: {prediction}")
    return {"passed": "−" not in prediction, "reason": prediction if len(prediction) % 2 else None}


def contrary(prediction, gold):
    return "−" in prediction


def leave_room(monkeypatch, room):
    monkeypatch.setattr(shelf, "ROOM", room)
    for module in (shelf, answers):
        monkeypatch.setattr(module, "BATCH_BYTES", 9000)


@pytest.mark.parametrize("room", [0, 30_000])
def test_shelving_changes_no_result(project, money_cases, monkeypatch, room):
    def results(out):
        options = {"answers": ANSWERS, "rounds": 3}
        audits = audit_many({"chatty": chatty, "keyword": "keyword"}, money_cases, out=out, **options)
        saved = [frame.drop("seconds") for frame in load_run(project.root / out).frames.values()]
        comparison, run = run_comparison(contrary, chatty, money_cases, regressions=examples, **options)
        shown = findings_of(*studies_of({"run": run}))
        return run.frames["chatty"], (audits, [(f.schema, f.rows()) for f in saved], comparison, shown)

    examples = "small/findings.jsonl"
    whole, expected = results("small")
    leave_room(monkeypatch, room)
    shelved, found = results("large")
    assert found == expected
    assert expected[0][0].errors and expected[2].broken_examples
    assert any(cause.features for cause in expected[0][0].grader.causes)
    assert whole["answer"].null_count() == 0 < shelved["answer"].null_count()
    assert shelved["answer"].str.len_bytes().sum() <= room


def test_a_batch_of_long_answers_is_small(monkeypatch):
    leave_room(monkeypatch, 0)
    store = shelf.Shelf(0)
    frame = store.store(pl.DataFrame({"answer": ["x" * 1000] * 100}))
    heights = [part.height for part in shelf.batches(frame)]
    assert (sum(heights), max(heights)) == (100, 9)


def test_a_temporary_folder_that_cannot_be_used_is_named(project, money_cases, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(project.root / "missing"))
    assert audit(chatty, money_cases, rounds=1).generated.false_fail.n
    leave_room(monkeypatch, 0)
    with pytest.raises(InputError, match="set TMPDIR"):
        audit(chatty, money_cases, rounds=1)


def test_a_first_run_looks_nothing_up(project, money_cases, monkeypatch):
    project.write("g.py", "def score(prediction, gold): return True")
    keyed, key = [], VerdictCache._key
    monkeypatch.setattr(VerdictCache, "_key", lambda cache, item: keyed.append(item) or key(cache, item))
    rates = audit("g.py:score", money_cases, rounds=2, out="out").generated
    assert len(keyed) == rates.false_pass.n + rates.false_fail.n, "one key for each verdict that is kept"


def test_the_collector_is_left_alone_in_the_caller_and_for_a_user_s_grader(project, money_cases):
    project.write("g.py", f"import gc\ndef score(answer): return gc.get_threshold()[0] < {THRESHOLD}")
    before = gc.get_threshold(), gc.get_freeze_count(), gc.isenabled()
    assert audit("g.py:score", money_cases, rounds=1).generated.false_fail.rate == 0
    compare("keyword", chatty, money_cases, rounds=1)
    assert (gc.get_threshold(), gc.get_freeze_count(), gc.isenabled()) == before


def test_a_file_that_a_plugin_leaves_open_is_flushed(project):
    project.write("plugin.py", "log = open('log.txt', 'w')\nlog.write('loaded')\ndef uses(): return log")
    words = ["generate", project.sheet(), "--plugin", "plugin.py", "--rounds", "1", "--out", "probes.jsonl"]
    subprocess.run([sys.executable, "-m", "grader_audit", *words], check=True)
    assert (project.root / "log.txt").read_text() == "loaded"
