import csv
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec import structs
from scipy.stats import binomtest

from grader_audit import InputError, audit, audit_many, compare, generate, load_cases
from grader_audit.judging import Usage
from grader_audit.measure.run import load_run
from grader_audit.measure.summary import summarise
from grader_audit.reporting.study import studies_of
from grader_audit.reporting.tables import cost_table, paired_table
from grader_audit.reporting.verdict import verdict_of
from grader_audit.workflows.reports import report


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def outputs(folder):
    paths = [*folder.glob("report.*"), *folder.glob("figures/*"), *folder.glob("tables/*")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_markdown_links_every_file_and_each_is_of_its_format(built):
    files = outputs(built)
    html = MarkdownIt().enable("table").render(files.pop("report.md").decode())
    assert set(re.findall('<(?:a href|img src)="(.*?)"', html)) == files.keys() - {"report.html"}
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert html.count("<h1>") == 1
    for name in ("rates", "faults-generated", "styles-generated", "faults-authored", "styles-authored"):
        assert files[f"figures/{name}.png"].startswith(b"\x89PNG")
        assert b"/CIDFontType2" in files[f"figures/{name}.pdf"]
        assert ElementTree.fromstring(files[f"figures/{name}.svg"]).find(".//{*}script") is None


def test_rates_are_those_of_the_audits(built):
    rows = {(row["Answers"], row["Grader"]): row for row in rows_of(built / "tables/rates.csv")}
    for result in summarise(load_run(built)):
        for source, rates in result.sources.items():
            row = rows.pop((source, result.grader.name))
            assert float(row["False pass high"]) == rates.false_pass.high
            assert float(row["False fail rate"]) == rates.false_fail.rate
    assert not rows


def test_paired_tests_are_two_sided_over_cases(built):
    rows = rows_of(built / "tables/paired-tests.csv")
    found = {(row["Answers"], row["Mistake"], row["A"], row["B"]): row for row in rows}
    assert len(found) == 12
    # The ten losses have two wrong answers each: ten cases, not twenty answers.
    row = found["authored", "false pass", "lenient", "gains"]
    assert (row["A better"], row["B better"], row["Lower rate"]) == ("0", "10", "gains")
    assert float(row["p"]) == pytest.approx(binomtest(0, 10).pvalue)
    assert float(row["Holm p"]) > float(row["p"])
    assert found["authored", "false fail", "lenient", "gains"]["Lower rate"] == "lenient"
    assert found["authored", "false fail", "production", "lenient"]["Lower rate"] == "not shown"


def test_cost_is_left_empty_where_it_is_unknown(built):
    row = rows_of(built / "tables/cost.csv")[0]
    assert 0 < float(row["Median ms"]) <= float(row["95th centile ms"])
    assert row["Cost"] == row["Tokens in"] == ""


def test_cost_shows_a_judges_usage(built):
    run = load_run(built)
    run.graders[0] = structs.replace(
        run.graders[0], usage=Usage(input_tokens=1200, output_tokens=30, cost=0.25)
    )
    (study,) = studies_of({"run": run})
    assert cost_table(study).texts()[0][5:8] == ["1,200", "30", "0.2500"]


def test_text_stays_text_in_csv(built):
    for name, column in (("findings", "Answer"), ("faults-authored", "Fault")):
        cells = [row[column] for row in rows_of(built / f"tables/{name}.csv")]
        assert any(cell.startswith("'=1+1 <script>") for cell in cells)
        assert not any(cell.startswith("=") or "\x1b" in cell for cell in cells)


def test_every_latex_table_compiles(built, pdflatex, tmp_path):
    body = "\n\n".join(path.read_text(encoding="utf-8") for path in built.glob("tables/*.tex"))
    assert r"\$\textbackslash{}bad\{ 50\% \&" in body
    start = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{start}\n{body}\\end{{document}}", encoding="utf-8")
    pdflatex(tmp_path / "all.tex")


def test_the_parquet_file_alone_gives_the_same_bytes_and_no_stale_file_stays(built, project):
    shutil.copy(built / "verdicts.parquet", "copy.parquet")
    project.write("new/report.md", "# Grader audit\n![](figures/part2-rates.svg) ![](figures/mine.svg)")
    project.write("new/figures/part2-rates.svg", "stale")
    project.write("new/figures/mine.svg", "mine")
    project.write("matplotlibrc", "font.size: 30\naxes.facecolor: black")
    done = project.run("report", "copy.parquet", "--out", "new", PYTHONHASHSEED="7", TZ="Asia/Tokyo")
    assert done.returncode == 0, done.stderr
    assert outputs(project.root / "new") == outputs(built) | {"figures/mine.svg": b"mine"}


def test_only_runs_on_the_same_answers_are_paired(project, money_cases):
    for name, seed in (("a", 0), ("other", 1), ("b", 0)):
        audit("keyword", money_cases[:3], rounds=1, seed=seed, out=name)
    same, other = studies_of({name: load_run(project.root / name) for name in ("a", "other", "b")})
    assert (same.title, same.names, other.names) == ("a, b", ["keyword (a)", "keyword (b)"], ["keyword"])
    assert paired_table(same).rows
    assert not paired_table(other).rows


def test_a_comparison_with_a_grader_that_only_raises(project, money_cases):
    compare("keyword", lambda case, answer: 1 / 0, money_cases[:2], rounds=1, out="out")
    page = (report("out", out="out") / "report.html").read_text(encoding="utf-8")
    assert "6 calls gave no verdict" in page
    assert "No generated answer was misjudged" not in page


def test_a_verdict_needs_enough_cases_and_no_errors(project):
    project.write("questions.csv", "question,expected\n" + "".join(f"Count {n}?,{n}\n" for n in range(72)))
    labels = {}

    def perfect(case, answer):
        return labels[case.id, str(answer)]

    def raises_once(case, answer):
        return 1 / 0 if (case.id, str(answer)) == next(iter(labels)) else perfect(case, answer)

    cases = load_cases("questions.csv")
    labels |= {(p.case_id, str(p.answer)): p.label == "pass" for p in generate(cases, rounds=1)}
    results = audit_many([perfect, raises_once, lambda c, a: True], cases, rounds=1)
    results.append(audit(perfect, cases[:71], rounds=1))
    assert [verdict_of(result).standing for result in results] == ["under", "open", "over", "open"]


def test_bad_input_is_named(project, built):
    project.write("notes.parquet", "not a run")
    for runs, out, cause in (
        (["nowhere"], None, "cannot be read"),
        (["notes.parquet"], None, "is not a saved run"),
        ([built], "notes.parquet", "is a file"),
        ([], None, "no run"),
    ):
        with pytest.raises(InputError, match=cause):
            report(*runs, out=out)


def test_an_audit_does_not_load_matplotlib(project):
    project.sheet(rows=2)
    code = "import sys, grader_audit; grader_audit.audit('keyword', 'questions.csv', rounds=1, out='out')"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'matplotlib' not in sys.modules"], check=True)
    assert (project.root / "out/report.html").is_file()
