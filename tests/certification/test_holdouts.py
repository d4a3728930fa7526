import json
from pathlib import Path

import pytest

from grader_audit import InputError, certify, holdout_status, retire_holdout, seal_holdout, split_holdout
from grader_audit.cases import Environment, load_environment
from grader_audit.certification.archive import KEY_VARIABLE
from grader_audit.certification.content import case_hash, freeze, thaw
from grader_audit.measure.answers import Cases
from grader_audit.workflows.inputs import DEMO


def test_a_split_keeps_every_case_and_answer_on_one_side(space):
    whole = load_environment(DEMO / "sales-crm")
    done = split_holdout(whole.path, fraction=0.25)
    tuning, reserved = load_environment(done.tuning), load_environment(done.reserved)
    assert len(reserved.cases) == round(len(whole.cases) / 4)
    assert {c.id: c for c in tuning.cases + reserved.cases} == {c.id: c for c in whole.cases}
    assert {a.id: a for a in tuning.answers + reserved.answers} == {a.id: a for a in whole.answers}
    assert (done.tuning / "data" / "reps.csv").is_file()
    with pytest.raises(InputError, match="already exists"):
        split_holdout(whole.path)
    with pytest.raises(InputError, match="is a tuning environment"):
        split_holdout(done.tuning)


@pytest.mark.parametrize("name", ["finance-ledger", "sales-crm", "support-desk"])
def test_cases_come_out_of_an_archive_as_they_went_in(name):
    cases = load_environment(DEMO / name).cases
    assert tuple(thaw(freeze(Cases([Environment(name, cases)]), []), name)[0].cases) == cases


def test_retirement_gives_back_every_file_and_the_cases_cannot_return(space):
    folder = space.cases("holdout/new", "Quillon", 6)
    space.write("holdout/new/answers.csv", "case_id,answer,label\nQuillon-0,1200,pass\nQuillon-1,7,fail\n")
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert seal_holdout(folder).sizes["authored/false_pass"] == 1
    assert not any(b"Quillon" in file.read_bytes() for file in space.root.glob("holdout/*"))
    with pytest.raises(InputError, match="not spent"):
        retire_holdout()
    retired = retire_holdout(early=True)
    assert {file.name: file.read_bytes() for file in retired.iterdir()} == before
    assert holdout_status() is None
    with pytest.raises(InputError, match="retired holdout"):
        seal_holdout(retired.rename("elsewhere"))


def test_overlap_is_found_under_another_id_and_spelling(space):
    case = {"id": "x", "question": "how many  orders did ALDER shop 0 take", "answer_type": "value"}
    with pytest.raises(InputError, match="1 of its cases overlap with adversarial/shops"):
        seal_holdout(space.write("new.jsonl", json.dumps(case | {"expected": [{"n": "1200.0"}]})))
    assert seal_holdout(space.write("new.jsonl", json.dumps(case | {"expected": [{"n": 1201}]}))).cases == 1


def test_copies_of_a_case_count_once(space):
    file = space.cases("new", "Quillon", 4) / "cases.jsonl"
    file.write_text(file.read_text() + "\n" + file.read_text().replace("Quillon-", "copy-"))
    assert len(set(map(case_hash, load_environment(file).cases))) == 4
    seal_holdout(file)
    assert certify().holdout.generated.false_fail.cases == 4


@pytest.mark.parametrize(
    ("name", "line", "place"),
    [
        (
            "cases.jsonl",
            '{"id":"Quillon","question":"Quillon","answer_type":"Quillon"}',
            "field 'answer_type'",
        ),
        ("cases.jsonl", '{"id": Quillon', "cases.jsonl, line 1"),
        ("answers.jsonl", '{"id":"a","case_id":"Quillon","answer":"x","label":"pass"}', "1, field 'case_id'"),
        ("answers.csv", "Quillon,b\n1,2", "answers.csv"),
    ],
)
def test_an_error_names_the_place_and_none_of_the_content(space, name, line, place):
    folder = space.cases("new", "Quillon", 3)
    space.write(f"new/{name}", line)
    with pytest.raises(InputError) as caught:
        seal_holdout(folder)
    assert place in str(caught.value) and "Quillon" not in str(caught.value)


def test_resealing_resets_neither_the_budget_nor_the_policy(space):
    space.seal(6)
    certify()
    assert space.seal(7, seed=1).looks_left == 4
    space.policy("looks = 50")
    with pytest.raises(InputError, match="another policy"):
        space.seal(7)
    with pytest.raises(InputError, match="still sealed"):
        space.seal(7, town="Other")
    assert Path("holdout/new/cases.jsonl").is_file()


def test_a_missing_or_wrong_key_costs_no_look(space, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "the right key")
    assert space.seal(6, encrypt=True).encrypted
    for key, message in (("", "is not set"), ("a wrong key", "is not the key")):
        monkeypatch.setenv(KEY_VARIABLE, key)
        with pytest.raises(InputError, match=message):
            certify()
    assert holdout_status().looks == []
    monkeypatch.setenv(KEY_VARIABLE, "the right key")
    assert certify().holdout.environments == {"new": 6}
