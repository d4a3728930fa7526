import csv
import os
import random
from dataclasses import asdict
from decimal import Decimal

import openpyxl
import pytest

from grader_audit.cases import Answer, InputError, atomic_write, iter_answers, load_answers, write_table

GOOD = '{"id": "1", "case_id": "tickets", "answer": "20", "label": "pass"}\n'
PIECES = [*"='+-@{} \t\r\n\",;|1é\x00\x1b\u2028", "_x000D_", '{"rows": []}', "=1+1", "0012", "#N/A", "sep=;"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"id": "2", "case_id": "tickets"', "is not valid JSON .* one complete object on each line"),
        ('{"case_id": "tickets", "answer": "x"}', "field 'id' is missing; add it"),
        ('{"id": "2", "case_id": "tickets", "anwser": "x"}', "'answer' is missing; rename 'anwser'"),
        ('{"id": "2", "case_id": "tickets", "answer": 20}', "field 'answer': 20 is neither .* quote it"),
        ('{"id": "2", "case_id": "tickets", "answer": "x"}', "field 'label' is missing"),
        ('{"id": "2", "case_id": "tickets", "answer": "x", "label": "ok"}', "use one of: pass, fail"),
        ('{"id": "2", "case_id": "ticket", "answer": "x", "label": "fail"}', "did you mean 'tickets'"),
        (GOOD, "'1' is used twice"),
    ],
)
def test_a_malformed_answer_is_named_and_never_skipped(write, line, words):
    with pytest.raises(InputError, match=f"a.jsonl, line 2: .*{words}"):
        load_answers(write("a.jsonl", GOOD + line), {"tickets"}, labelled=True)


def test_answers_stream(write):
    assert next(iter_answers(write("a.jsonl", GOOD + "broken"))).answer == "20"


def test_a_sheet_of_answers_as_people_keep_it(write):
    text = 'Run 7\n\nCase ID;Response;Label\nt ;"20\nopen";PASS\nt;;fail\nr;"{""rows"": [{""n"": 1.10}]}";\n'
    assert load_answers(write("a.csv", text)) == (
        Answer(id="t.1", case_id="t", answer="20\nopen", label="pass"),
        Answer(id="t.2", case_id="t", answer="", label="fail"),
        Answer(id="r.1", case_id="r", answer={"rows": [{"n": Decimal("1.10")}]}),
    )
    with pytest.raises(InputError, match="no column is called 'case_id'"):
        load_answers(write("a.csv", "id,answer\n1,x"))


@pytest.mark.parametrize("ending", ["jsonl", "json", "csv", "tsv", "xlsx"])
def test_any_answer_survives_a_round_trip(tmp_path, ending):
    draw = random.Random(1)
    replies = ["".join(draw.choices(PIECES, k=draw.randrange(5))) for _ in range(400)]
    replies += [{"rows": [{"n": Decimal("0.10000000000000000001")}]}, {"refused": True}, "x" * 30_000]
    answers = tuple(Answer(id=f"-{i}a", case_id="=c", answer=reply) for i, reply in enumerate(replies))
    path = tmp_path / f"a.{ending}"
    assert write_table(path, list(asdict(answers[0])), map(asdict, answers)) == len(answers)
    assert load_answers(path) == answers


def test_text_is_never_a_formula_and_numbers_stay_numbers(tmp_path):
    row = ["=1+1", "@SUM(A1)", "-2+3", "-40", Decimal("1.5"), True, 10**20, None]
    write_table(tmp_path / "t.xlsx", list("abcdefgh"), [row])
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert "".join(cell.data_type for cell in cells[:7]) == "ssssnbs"
    assert cells[0].value == "=1+1"
    write_table(tmp_path / "t.csv", list("abcdefgh"), [row])
    written = list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))[1]
    assert written == ["'=1+1", "'@SUM(A1)", "'-2+3", "-40", "1.5", "True", str(10**20), ""]


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_an_interrupted_write_leaves_the_old_file(write, tmp_path, ending):
    def rows():
        yield ["x"]
        raise KeyboardInterrupt

    path = write(f"t.{ending}", "old")
    with pytest.raises(KeyboardInterrupt):
        write_table(path, ["a"], rows())
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_text_too_long_for_a_workbook_is_refused_not_cut(tmp_path):
    with pytest.raises(InputError, match="row 2 has a text of 40,000 characters"):
        write_table(tmp_path / "t.xlsx", ["a"], [["x" * 40_000]])


def test_writing_keeps_links_permissions_and_pipes(write, tmp_path):
    real, link, pipe = write("real", "old"), tmp_path / "link", tmp_path / "pipe"
    real.chmod(0o600)
    link.symlink_to(real)
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    for path in (link, pipe):
        with atomic_write(path) as file:
            file.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)
    assert (pipe.is_fifo(), os.read(reader, 9)) == (True, b"new")
    os.close(reader)
