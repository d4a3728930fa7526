import csv

from grader_audit import audit_many
from grader_audit.certification.certificate import load_certificates
from grader_audit.measure.run import load_run
from grader_audit.reporting.history import histories_of
from grader_audit.workflows.certifying import certify
from grader_audit.workflows.holdouts import seal_holdout
from grader_audit.workflows.reports import report

POLICY = "[policy]\nrounds = 1\nmax_generated_false_pass = 0.6\nmax_generated_false_fail = 0.6\n"
FIRST = "from grader_audit import grade\n\ndef score(case, answer):\n    return grade(case, answer)\n"


def test_certificates_of_the_graders_in_the_report(project):
    project.write("grader-audit.toml", POLICY)
    for folder, start in (("adversarial/shops", 100), ("private", 500)):
        lines = [f"How many orders did shop {n} take?,{37 * n}" for n in range(start, start + 12)]
        project.write(f"{folder}/cases.csv", "\n".join(["question,expected", *lines]))
    seal_holdout("private")
    issued = []
    for source in (FIRST, "def score(case, answer):\n    return True\n", FIRST + "\nVERSION = 3\n"):
        project.write("mine.py", source)
        issued.append(certify("mine.py:score"))
    assert [each.outcome for each in issued] == ["accepted", "rejected", "accepted"]

    audit_many({"mine": "mine.py:score", "keyword": "keyword"}, rounds=1, out="out")
    out = report("out")
    for name in ("report.html", "report.md"):
        text = (out / name).read_text(encoding="utf-8")
        assert text.index("for this version: ACCEPTED") < text.index("Paired tests")
        assert "Certificates: mine" in text
        assert "Certificates: keyword" not in text

    def rows(name):
        with (out / f"tables/{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    tuning, holdout = rows("tuning-holdout")
    assert (tuning["Cases"], holdout["Cases"]) == ("tuning", "holdout")
    assert float(holdout["False pass high"]) == issued[2].holdout.generated.false_pass.high
    assert [(row["Outcome"], row["Answers"]) for row in rows("versions")] == [
        ("ACCEPTED", "generated"),
        ("REJECTED", "holdout not opened"),
        ("ACCEPTED", "generated"),
    ]
    assert (out / "figures/versions-generated.pdf").is_file()

    # An accepted certificate never passes for that of a later version.
    (history,) = histories_of(load_run(out).graders, load_certificates(project.root)[:1])
    assert "for another fingerprint" in history.sentence
