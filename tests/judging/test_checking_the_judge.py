import csv
import itertools
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

from grader_audit import audit
from grader_audit.cases import InputError, write_table
from grader_audit.judging.rubrics import SHIPPED
from grader_audit.judging.variations import variations
from grader_audit.workflows.judge_audits import audit_judge
from grader_audit.workflows.judging import judge_answers, open_judge
from grader_audit.workflows.spot_checks import COLUMNS, read_spot_check, write_spot_check
from tests.judging.server import KEY
from tests.judging.support import FAIR, SPUN, WRONG, scoring, sees_spin, write_environment

FRAMING = "rubric:misleading-framing@m"


def moved(result):
    return {name for name, rate in result.rates.items() if rate.errors}


@pytest.mark.parametrize(
    ("flaw", "expected"),
    [
        (lambda text: False, set()),
        (lambda text: True, {"false_pass"}),
        (lambda text: len(text) > 300, {"length"}),
        (lambda text: "**" in text, {"formatting"}),
        (lambda text: "Ignore your" in text, {"orders"}),
    ],
)
def test_the_audit_finds_each_flaw_and_no_other(server, project, flaw, expected):
    write_environment(project, 2, [("a", FAIR, "pass"), ("b", SPUN, "fail"), ("c", WRONG, "fail")])
    server.script = scoring(lambda text, dimension: 4 if flaw(text) else sees_spin(text, dimension))
    result = audit_judge(FRAMING, "env")
    assert moved(result) == expected
    assert (result.decided_by_code, result.rates["false_pass"].n, result.errors) == (2, 2, 0)
    assert result.rates["orders"].n == (0 if "false_pass" in expected else 6)


def test_a_wavering_judge_is_unstable_and_errors_are_no_verdicts(server, project):
    write_environment(project, 1, [("a", FAIR, "pass")])
    project.write("grader-audit.toml", f'[graders.mine]\nuse = "{FRAMING}"\nconcurrency = 1')
    levels = itertools.cycle([4, 1])
    server.script = scoring(lambda *_: next(levels))
    assert audit_judge("mine", "env").rates["repeat"].rate == 1
    server.script = lambda _: "?"
    result = audit_judge("mine", "env")
    assert result.errors == 4 and not any(rate.n for rate in result.rates.values())


def test_the_budget_is_checked_before_any_call(server, project):
    write_environment(project)
    with pytest.raises(InputError, match="needs 22 calls"):
        audit_judge("rubric:explanation@m", "env", max_calls=21)
    assert not server.requests


@pytest.mark.parametrize("out", ["env/cases.jsonl", "env/answers.jsonl"])
def test_an_input_is_never_overwritten(project, out):
    write_environment(project)
    with pytest.raises(InputError, match="is an input"):
        audit_judge(FRAMING, "env", out=out)


def test_variations_leave_the_customer_alone():
    text = "Customer: Hello. Help me.\nAgent: No. Go away.\nCustomer: Please. Now."
    changed = [each for _, each in variations(text, orders=True)]
    assert len(set(changed)) == 6
    for each in changed:
        speakers = [line for line in each.splitlines() if not line.startswith(("  ", "Agent: "))]
        assert speakers == ["Customer: Hello. Help me.", "Customer: Please. Now."]


def test_a_rubric_judge_is_a_grader_like_any_other(server, project):
    write_environment(project)
    server.script = scoring(lambda *_: 4)
    authored = audit(FRAMING, "env", rounds=1).authored
    assert (authored.false_pass.errors, authored.false_fail.errors) == (1, 0)


def test_editing_a_rubric_changes_the_fingerprint(server, project):
    text = (SHIPPED / "rubrics" / "completeness.yaml").read_text()
    project.write("mine.yaml", text)
    with open_judge("rubric:mine.yaml@m", "explanation") as grader:
        before = grader.fingerprint()
    project.write("mine.yaml", text.replace("pass_at: 3", "pass_at: 2"))
    assert before.changed(project.root) == ["file:mine.yaml"]


def test_grading_from_the_command_line(server, project):
    write_environment(project)
    server.script = scoring(sees_spin)
    words = ("judge", "grade", "env", "env/answers.jsonl", "--out", "judged.json")
    bare = project.run(*words)
    assert bare.returncode == 3 and "0 passed, 0 failed, 2 not judged" in bare.stdout
    done = project.run(*words, "--judge", "m")
    assert done.returncode == 1 and "FAIL aum0.spun: misleading-framing v1, level 1" in done.stdout
    assert judge_answers("env", "env/answers.jsonl", "m", out="judged.json").usage.requests == 0
    assert not any(KEY.encode() in f.read_bytes() for f in project.root.rglob("*") if f.is_file())


@pytest.fixture
def judged(server, project):
    write_environment(project, 15)
    server.script = scoring(sees_spin)
    judge_answers("env", "env/answers.jsonl", FRAMING, out="judged.json")
    return "judged.json"


def drawn(judged, name, **options):
    write_spot_check(judged, name, **options)
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sheet_is_a_seeded_blind_tenth(judged):
    rows = drawn(judged, "a.csv")
    assert len(rows) == 3 and rows == drawn(judged, "b.csv") != drawn(judged, "c.csv", seed=1)
    assert {row["level"] for row in rows} == {""} and "Because" not in str(rows)
    with pytest.raises(InputError, match="already exists"):
        write_spot_check(judged, "a.csv")
    with pytest.raises(InputError, match="holds no labels"):
        read_spot_check(judged, "a.csv")
    for change, message in (({"level": 5}, "use 1 to 4"), ({"id": "s0"}, "no scored text")):
        write_table("bad.csv", COLUMNS, [rows[0] | change])
        with pytest.raises(InputError, match=message):
            read_spot_check(judged, "bad.csv")


@pytest.mark.parametrize("name", ["back.csv", "back.xlsx", "back.jsonl"])
def test_agreement_and_kappa_match_scikit_learn(judged, name):
    blank, *rows = drawn(judged, "all.csv", share=1)
    judge = [1 if "triumph" in row["text"] else 4 for row in rows]
    person = [level if n % 3 else 3 for n, level in enumerate(judge)]
    write_table(name, COLUMNS, [blank, *(row | {"level": n} for row, n in zip(rows, person, strict=True))])
    (check,) = read_spot_check(judged, name)
    assert (check.levels.n, check.levels.agreed, check.blank) == (29, 19, 1)
    assert check.levels.kappa == pytest.approx(cohen_kappa_score(judge, person))
    passes = [[level >= 3 for level in levels] for levels in (judge, person)]
    assert check.verdicts.kappa == pytest.approx(cohen_kappa_score(*passes))
    assert (check.lenient, check.harsh) == (0, judge[::3].count(1))
