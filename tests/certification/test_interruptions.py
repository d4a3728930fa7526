"""Neither a race nor a kill corrupts the ledger or gives a free look."""

import subprocess
import sys

import pytest

from grader_audit import certify, holdout_status, retire_holdout
from grader_audit.certification import ledger
from grader_audit.certification.archive import Archive


def race(space, *graders):
    commands = [space.command("certify", "--grader", grader) for grader in graders]
    running = [
        subprocess.Popen(c, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) for c in commands
    ]
    return [process.communicate()[0] for process in running]


def test_two_at_once_cannot_share_the_last_look(space):
    space.policy("looks = 1")
    space.seal(6)
    for name in ("a.py", "b.py"):
        space.grader("time.sleep(0.02 * sealed)", name)
    assert sorted("is spent" in output for output in race(space, "a.py:score", "b.py:score")) == [False, True]
    assert [look.outcome for look in holdout_status().looks] == ["inconclusive"]


def test_the_same_version_twice_at_once_costs_one_look(space):
    space.seal(6)
    space.grader("time.sleep(0.02 * sealed)")
    outputs = race(space, "grader.py:score", "grader.py:score")
    assert sorted("no look was spent" in output for output in outputs) == [False, True]
    assert len(holdout_status().looks) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_kill_during_a_look_counts_and_frees_the_lock(space):
    space.seal(6)
    space.grader("if sealed: os.kill(PARENT, 9); os._exit(0)", "fatal.py")
    space.write("fatal.py", space.root.joinpath("fatal.py").read_text() + "PARENT = os.getppid()\n")
    assert space.run("certify", "--grader", "fatal.py:score").returncode == -9
    assert [look.outcome for look in certify().looks] == ["unfinished", "inconclusive"]


class Killed(BaseException):
    pass


def stop_at_sync(patch, moment):
    """Each write is synced before and after it replaces a file: all the states that a kill can leave."""
    moments, sync = iter(range(99)), ledger.os.fsync

    def stopping(descriptor):
        if next(moments) == moment:
            raise Killed
        sync(descriptor)

    patch.setattr(ledger.os, "fsync", stopping)


# Four writes: the reservation, the kept certificate, the result, and the latest certificate.
@pytest.mark.parametrize("moment", range(8))
def test_stopping_around_any_write_gives_no_free_look(space, monkeypatch, moment):
    space.seal(6)
    openings, usual = [], Archive.open
    monkeypatch.setattr(Archive, "open", lambda archive: openings.append(1) or usual(archive))
    with monkeypatch.context() as patch, pytest.raises(Killed):
        stop_at_sync(patch, moment)
        certify()
    assert len(holdout_status().looks) >= len(openings)
    assert certify().looks[-1].outcome == "inconclusive"
    assert len(openings) <= len(holdout_status().looks) == (2 if 1 <= moment <= 4 else 1)


@pytest.mark.parametrize("moment", range(4))
def test_an_interrupted_sealing_or_retirement_can_be_run_again(space, monkeypatch, moment):
    with monkeypatch.context() as patch, pytest.raises(Killed):
        stop_at_sync(patch, moment)
        space.seal(6)
    assert space.seal(6).cases == 6
    with monkeypatch.context() as patch, pytest.raises(Killed):
        stop_at_sync(patch, moment % 2)
        retire_holdout(early=True)
    assert (retire_holdout(early=True) / "cases.jsonl").is_file()
