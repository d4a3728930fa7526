import csv
import re
import shlex
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs/tutorials/paper.md"


def test_the_tutorial_runs_as_written(project, request):
    for language, text in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL):
        if language == "sh":
            done = project.run(*shlex.split(text.replace("\\\n", ""))[1:])
            assert done.returncode == 0, done.stdout + done.stderr
        else:
            project.write(text.split()[1], text)

    def rows(name):
        with (project.root / f"paper/tables/{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    assert {row["Grader"] for row in rows("rates")} == {
        "regex",
        "overlap",
        "keyword",
        "production",
        "math-verify",
    }
    assert len(rows("paired-tests")) == 10 * 4
    assert any(row["Lower rate"] == "production" for row in rows("paired-tests") if row["A"] == "regex")
    assert any((row["Grader"], row["Mistake"]) == ("regex", "false pass") for row in rows("findings"))
    assert "tuned on the demo" in (project.root / "paper/report.md").read_text(encoding="utf-8")
    request.getfixturevalue("pdflatex")(project.root / "paper/main.tex")
