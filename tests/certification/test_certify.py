import os
import subprocess
from pathlib import Path

import pytest

from grader_audit import HoldoutError, InputError, certify, holdout_status, retire_holdout, verify
from grader_audit.certification.certificate import KEPT, LATEST


def failed(certificate):
    return {check.id for check in certificate.checks if check.status == "failed"}


def test_an_accepted_version_is_recorded_and_stays_verifiable(space):
    space.policy("looks = 2")
    space.seal()
    first = certify()
    assert first.outcome == "accepted" and verify(release=True).passed
    assert any("No authored answers" in note for note in first.notes)
    space.grader("if sealed: return True")
    assert "file:grader.py" in verify().problems[0]
    second = certify()
    assert second.outcome == "rejected" and not verify().passed
    assert {f"{rule}/generated/false_pass" for rule in ("holdout", "gap", "regression")} <= failed(second)
    assert [look.outcome for look in second.looks] == ["accepted", "rejected"]
    space.grader("0")
    with pytest.raises(HoldoutError, match="is spent"):
        certify()
    space.grader()
    assert certify() == first and verify().passed
    retire_holdout()
    assert verify(certificate=KEPT / f"{first.id}.json").passed
    assert verify(certificate=KEPT / f"{second.id}.json", record_only=True).passed


def test_a_failed_tuning_run_spends_no_look(space):
    space.seal(6)
    space.grader("return True")
    certificate = certify()
    assert (certificate.outcome, certificate.holdout, holdout_status().looks) == ("rejected", None, [])


def test_a_small_holdout_is_inconclusive(space):
    space.seal(20)
    done = space.run("certify")
    assert done.returncode == 3 and "INCONCLUSIVE" in done.stdout and "99 cases would settle" in done.stdout


def test_nothing_that_the_grader_prints_raises_or_looks_for_comes_out(space, capfd):
    space.seal(6)
    space.grader("if sealed: print(question); os.path.exists(question); raise ValueError(question)")
    certificate = certify()
    assert certificate.outcome == "inconclusive" and certificate.holdout.generated.grader_errors == 18
    written = [file for file in space.root.rglob("*") if file.is_file() and file.name != "grader.py"]
    assert not any(b"Quillon" in file.read_bytes() for file in written)
    assert "Quillon" not in "".join(capfd.readouterr())


def test_a_file_first_read_on_the_holdout_belongs_to_the_version(space):
    space.seal()
    space.write("late.txt", "1")
    space.grader("if sealed: open('late.txt').close()")
    certify()
    assert verify().passed
    space.write("late.txt", "2")
    assert "file:late.txt" in verify().problems[0]


def test_verify_and_certify_notice_each_alteration(space):
    archive = space.seal().file
    certificate = certify()
    for path, alter in [
        (Path("grader-audit.toml"), lambda data: data + b"max_gap = 0.5"),
        (archive, lambda data: data + b"x"),
        (space.ledger, lambda data: data.splitlines(keepends=True)[0]),
        (space.ledger, lambda data: data.replace(b'"looks":5', b'"looks":9')),
        (space.ledger, lambda data: b""),
        (KEPT / f"{certificate.id}.json", lambda data: data.replace(b'"budget": 5', b'"budget": 9')),
    ]:
        original = path.read_bytes()
        path.write_bytes(alter(original))
        assert not verify().passed, path
        with pytest.raises(HoldoutError):
            certify()
        path.write_bytes(original)
    for path in (space.ledger, LATEST):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert verify().passed
    LATEST.write_bytes(LATEST.read_bytes().replace(b'"budget": 5', b'"budget": 9'))
    assert "it was edited" in verify().problems[0]
    LATEST.write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer grader-audit"):
        verify()


def test_git_shows_a_look_that_was_removed_with_its_certificate(space, git_identity):
    space.seal()
    certify()
    before = space.ledger.read_bytes()
    space.grader("0")
    second = certify()
    commit = "git init -q && git add . && git commit -qm all"
    subprocess.run(commit, shell=True, env=os.environ | git_identity, check=True)
    assert verify(since="HEAD").passed
    space.ledger.write_bytes(before)
    (KEPT / f"{second.id}.json").unlink()
    with pytest.raises(HoldoutError, match="does not extend"):
        holdout_status(since="HEAD")
    assert "does not extend" in verify(since="HEAD").problems[0]
    with pytest.raises(InputError, match="no revision"):
        verify(since="nowhere")


@pytest.mark.parametrize("name", ["grader.py", "new.py"])
def test_after_rotation_the_last_accepted_version_is_run_again_if_it_can_be(space, name):
    space.seal()
    first = certify()
    retire_holdout(early=True)
    space.seal(6, town="Other")
    space.grader("0", name)
    second = certify(f"{name}:score")
    lost = name == "grader.py"
    assert second.baseline.holdout == (first if lost else second).holdout_hash
    assert ("could not be run again" in second.notes[0]) == lost


def test_a_function_object_is_refused(space):
    with pytest.raises(InputError, match="no fingerprint"):
        certify(lambda prediction, gold: True)
