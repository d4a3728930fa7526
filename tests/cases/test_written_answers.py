import csv
import random

import openpyxl
import pytest
from sklearn.metrics import cohen_kappa_score

from grader_audit.cases import InputError, load_answers, write_table
from grader_audit.workflows.answers import agreement, check_answers, write_blind_sheet, write_template

TEXTS = ["20", "Twenty tickets.", "As of 2026, 21.", "$5", "Five dollars", "$50"]


@pytest.fixture
def questions(write):
    return write("questions.csv", "question,expected\nHow many?,20\nPrice?,$5")


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fill(path, column, values):
    rows = read(path)
    for row, value in zip(rows, values, strict=False):
        row[column] = value
    write_table(path, list(rows[0]), rows)


@pytest.fixture
def written(questions, tmp_path):
    write_template(questions, tmp_path / "a.csv", written_by="model")
    fill(tmp_path / "a.csv", "answer", TEXTS)
    return tmp_path / "a.csv"


def test_a_template_is_filled_in_checked_and_never_overwritten(questions, cli, tmp_path):
    assert cli("answers", "template", questions).returncode == 0
    path = tmp_path / "questions-answers.xlsx"
    book = openpyxl.load_workbook(path)
    assert [cell.value for cell in book.active["G"]] == ["label", *["pass", "pass", "fail"] * 2]
    book.active["F2"] = "20"
    book.save(path)
    again = cli("answers", "template", questions)
    assert (again.returncode, "already exists" in again.stderr) == (2, True)
    assert [answer.answer for answer in load_answers(path)] == ["20"]
    checked = cli("answers", "check", questions, path)
    assert checked.returncode == 0
    assert "5 slots still open" in checked.stdout
    assert "cases with no near miss: 2 (q1, q2)" in checked.stdout


@pytest.mark.parametrize("ending", ["csv", "jsonl", "xlsx"])
def test_open_slots_are_not_answers(questions, tmp_path, ending):
    assert write_template(questions, tmp_path / f"a.{ending}") == 6
    with pytest.raises(InputError, match="holds no answers"):
        load_answers(tmp_path / f"a.{ending}")


def test_conflicting_labels_are_problems(questions, written):
    assert check_answers(questions, written).problems == ()
    fill(written, "answer", ["20", "Twenty", " 20"])
    fill(written, "label", ["pass", "fail"])
    assert check_answers(questions, written).problems == (
        "q1.right-1 and q1.near-miss are the same answer with opposite labels",
        "q1.right-2 is in the right-2 slot but labelled fail",
    )


def test_a_second_labeller_sees_no_label_and_disagreement_fails(questions, written, cli, tmp_path):
    blind = tmp_path / "blind.csv"
    write_blind_sheet(questions, written, blind)
    assert not any(word in blind.read_text() for word in ("pass", "fail", "right", "miss", "q1"))
    assert [row["answer"] for row in read(blind)] != TEXTS
    fill(blind, "label", ["fail" if row["answer"] == "$50" else "pass" for row in read(blind)])
    result = cli("answers", "check", questions, written, "--second", blind)
    assert result.returncode == 1
    assert "Agreement: 5 of 6 (83.3%), kappa 0.57" in result.stdout
    assert "q1.near-miss is labelled fail, but pass by the second labeller" in result.stdout
    fill(written, "answer", ["20 open"])
    with pytest.raises(InputError, match="edited or dropped after this sheet was made"):
        check_answers(questions, written, second=blind)


def test_second_labels_may_be_a_column(questions, written):
    fill(written, "second_label", ["pass", "pass", "fail"])
    check = check_answers(questions, written)
    assert (check.agreement.n, check.agreement.kappa) == (3, 1)
    assert any(warning.startswith("answers with no second label: 3") for warning in check.warnings)


def test_kappa_agrees_with_scikit_learn():
    draw = random.Random(1)
    for _ in range(20):
        first, second = (draw.choices(["pass", "fail"], [2, 1], k=30) for _ in range(2))
        kappa = agreement(list(zip(first, second, strict=True))).kappa
        assert kappa == pytest.approx(cohen_kappa_score(first, second))
    assert agreement([("pass", "pass")]).kappa is None
