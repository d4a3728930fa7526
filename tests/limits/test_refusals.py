"""Past the limits: a clear refusal, from a process with a cap on its memory and its processor time."""

import json
import resource
import subprocess
import zipfile

import pytest

from benchmarks.shapes import value_record

MEMORY, CPU_SECONDS = 500 * 2**20, 20
DEEP = "[" * 200_000 + "]" * 200_000
COUNT = value_record() | {"units": {"orders": "count"}}
ALIASES = "- a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


def line(name, answer, **more):
    return json.dumps({"id": name, "case_id": "c0", "answer": answer, **more}) + "\n"


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


@pytest.fixture
def capped(project):
    project.write("cases.jsonl", json.dumps(value_record()))
    project.write("answers.jsonl", line("a", "1,000"))
    return lambda *words: subprocess.run(
        project.command("grade", *words), preexec_fn=cap, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("deep.yaml", DEEP, "nest"),
        ("aliases.yaml", ALIASES, "aliases expand"),
        ("loop.yaml", "- &a [*a]", "aliases expand"),
        ("deep.json", DEEP, "not valid JSON"),
        ("deep.jsonl", f'{{"id": {DEEP}}}', "line 1"),
        ("exponent.jsonl", json.dumps(COUNT).replace("1000", "1e999999999"), "digits"),
        ("rows.jsonl", json.dumps(value_record() | {"expected": [{"orders": 1}] * 100_001}), "100,000"),
    ],
    ids=lambda value: value[:14],
)
def test_a_case_file_past_a_limit_is_refused(project, capped, name, text, cause):
    project.write(name, text)
    result = capped(name, "answers.jsonl")
    assert result.returncode == 2
    assert result.stderr.startswith(f"Error: {name}")
    assert cause in result.stderr


def test_a_workbook_that_unpacks_past_the_limit_is_refused(capped):
    with zipfile.ZipFile("big.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "x")
        archive.filelist[0].file_size = 2**30 + 1
    result = capped("cases.jsonl", "big.xlsx")
    assert (result.returncode, "1 GiB" in result.stderr) == (2, True)


def test_oversized_answers_do_not_end_a_batch(project, capped):
    answers = ["1,000", "1," * 10_000_000, "[" * 5000 + "]" * 5000, "1,000"]
    project.write("answers.jsonl", "".join(line(str(n), answer) for n, answer in enumerate(answers)))
    grades = [json.loads(row) for row in capped("cases.jsonl", "answers.jsonl").stdout.splitlines()]
    assert [grade["passed"] for grade in grades] == [True, False, False, True]
    assert grades[1]["reasons"][0]["check"] == "length"
