import re
import subprocess
import sys

import polars as pl
import pytest

from grader_audit import Answer, InputError, Profile, audit, audit_many, grade
from grader_audit.cases import Environment
from grader_audit.measure.answers import Cases, answer_frame, generated_rows
from grader_audit.measure.run import load_run
from grader_audit.measure.summary import summarise
from grader_audit.measure.verdicts import grade_answers
from grader_audit.reporting.html import report_html
from grader_audit.reporting.terminal import audit_text
from grader_audit.workflows.auditing import check_limits
from grader_audit.workflows.inputs import DEMO, load_inputs
from tests.graders.support import opened


def no_unicode_minus(case, answer):
    return "−" not in str(answer) and grade(case, answer)


def test_a_planted_fault_is_named_in_words_and_shrunk(project, money_cases):
    result = audit(no_unicode_minus, money_cases)
    cause = result.grader.causes[0]
    assert cause.words == "fails right answers that write negatives with a Unicode minus"
    assert cause.errors == cause.n > 10
    assert "−" in cause.example.answer
    assert len(cause.example.answer) <= 8
    by_tag = result.generated.by["tag"]
    assert by_tag["loss"].false_fail.errors >= cause.errors > by_tag["gain"].false_fail.errors
    assert result.authored is None
    assert not list(project.root.iterdir())


def test_search_finds_faults_and_moves_no_rate(project, money_cases):
    plain, searched = (audit(no_unicode_minus, money_cases, rounds=1, search=n) for n in (0, 300))
    assert searched.generated == plain.generated
    assert any("−" in found.answer for found in searched.grader.search)
    assert searched.grader.calls <= plain.grader.calls + 300


def test_graders_that_do_not_look_are_called_out(project, money_cases):
    yes, no = audit_many({"yes": lambda c, a: True, "no": lambda c, a: False}, money_cases, rounds=1)
    assert "accepts nearly everything" in yes.warnings[0]
    assert "rejects nearly everything" in no.warnings[0]
    assert check_limits([yes], max_false_pass=0.5)[0] == 1
    assert check_limits([yes], max_false_fail=0)[0] == 0


def test_flips_are_counted(project, money_cases):
    seen = set()

    def first_time_only(case, answer):
        size = len(seen)
        seen.add((case.id, str(answer)))
        return len(seen) > size

    assert audit(first_time_only, money_cases, rounds=2).grader.stability.rate > 0.9


def test_authored_answers_are_kept_apart_and_split_by_writer(project, money_cases):
    answers = [
        Answer(id="a", case_id="net-0", answer="48213", label="pass", written_by="person"),
        Answer(id="b", case_id="net-0", answer="$48.2k", label="pass", written_by="model"),
    ]
    result = audit("keyword", money_cases, answers=answers, rounds=1)
    assert (result.generated.false_fail.n, result.authored.false_fail.n) == (40, 2)
    rates = {name: part.false_fail.rate for name, part in result.authored.by["written_by"].items()}
    assert rates == {"model": 1, "person": 0}
    assert "by person" in audit_text([result])


def test_only_narrows_and_refuses_a_slip(project, money_cases):
    result = audit(no_unicode_minus, money_cases, only=["loss", "kind:wrong_sign"])
    assert (list(result.generated.by["fault"]), list(result.generated.by["tag"])) == (
        ["wrong_sign"],
        ["loss"],
    )
    assert check_limits([result], max_false_fail=0.1)[0] == 3
    with pytest.raises(InputError, match="did you mean 'wrong_sign'"):
        audit(no_unicode_minus, money_cases, only="wrong_sing")


def test_the_profile_and_disputes_are_obeyed_and_shown(project, money_cases):
    before = audit(no_unicode_minus, money_cases)
    ref = before.grader.causes[0].example.ref
    project.write("grader-audit.toml", f'[[disputes]]\nprobe = "{ref}"\nreason = "We never see this"')
    after = audit(no_unicode_minus, money_cases)
    excluded = after.setup.disputes[0].excluded
    assert before.generated.false_fail.errors - after.generated.false_fail.errors == excluded > 0
    assert "We never see this" in report_html([after])
    project.write("grader-audit.toml", '[profile]\nreject_forms = ["unicode"]')
    within = audit(no_unicode_minus, money_cases)
    assert not any("Unicode" in cause.words for cause in within.grader.causes)
    assert "Profile: forms not accepted: unicode" in report_html([within])
    project.write("grader-audit.toml", f'[[disputes]]\nprobe = "{ref}"')
    with pytest.raises(InputError, match="reason"):
        audit(no_unicode_minus, money_cases)


def test_the_budget_is_checked_before_any_call_and_kept(project, money_cases):
    calls = []

    def counting(case, answer):
        calls.append(answer)
        return case.target in str(answer)

    with pytest.raises(InputError, match="needs 90 calls"):
        audit(counting, money_cases, rounds=1, max_calls=89)
    assert calls == []
    audit(counting, money_cases, rounds=1, max_calls=92)
    assert 90 <= len(calls) <= 92


def test_a_grader_that_never_answers_is_not_waited_for(project, money_cases):
    result = audit("cmd:false", money_cases)
    assert result.grader.calls == 8
    assert result.generated.grader_errors > 1000
    assert check_limits([result])[0] == 3


def test_a_report_is_rebuilt_from_the_parquet_file_alone(project, money_cases):
    graders = {"keyword": "keyword", "length": lambda prediction, gold: len(gold) / (1 + len(prediction))}
    audits = audit_many(graders, money_cases, rounds=2, out="out")
    rebuilt = summarise(load_run(project.root / "out"))
    assert rebuilt == audits
    assert report_html(rebuilt) == (project.root / "out/report.html").read_text(encoding="utf-8")
    assert project.json("out/length/audit.json")["generated"]["scores"]["roc"][-1] == [1, 1]
    pl.DataFrame({"a": [1]}).write_parquet("new.parquet", metadata={"grader_audit": '{"format": 2}'})
    with pytest.raises(InputError, match="newer"):
        load_run(project.root / "new.parquet")


def test_a_private_run_leaves_no_trace(project, money_cases, capfd):
    def leaky(prediction, gold):
        print(prediction)
        raise ValueError(prediction)

    cases = Cases([Environment("sealed", tuple(money_cases))])
    answers = answer_frame(cases, generated_rows(cases, seed=0, rounds=1, profile=Profile()))
    frame = grade_answers(opened(leaky), cases, answers, private=True).frame
    assert frame.select("outcome", "detail").unique().rows() == [("error", None)]
    assert tuple(capfd.readouterr()) == ("", "")
    assert not list(project.root.iterdir())


def test_workers_change_nothing(project):
    cases = Cases(load_inputs(DEMO / "sales-crm").environments)
    one, two = (list(generated_rows(cases, seed=3, rounds=2, profile=Profile(), workers=n)) for n in (1, 2))
    assert one == two
    one, three = (audit("keyword", DEMO / "sales-crm", rounds=2, concurrency=n) for n in (1, 3))
    assert one == three


def test_a_case_cannot_count_twice(project):
    with pytest.raises(InputError, match="is in both"):
        audit("keyword", [DEMO / "sales-crm", DEMO / "sales-crm/cases.yaml"])


def test_heavy_libraries_stay_out_when_there_is_nothing_to_explain(project):
    code = "import sys, grader_audit as g; g.audit(lambda c, a: True, sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, project.sheet()], text=True)
    assert "polars" in modules
    assert not re.search(r"\b(sklearn|scipy\.stats|matplotlib|hypothesis|openai)\b", modules)
