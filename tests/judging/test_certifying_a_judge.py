import json

import pytest

from grader_audit.workflows.certifying import certify, verify
from grader_audit.workflows.holdouts import seal_holdout
from tests.judging.support import AUM, FAIR, SPUN, WRONG, scoring, sees_spin, text_of

LIMITS = [f"max_{s}_false_{m} = 0.5" for s in ("authored", "generated") for m in ("pass", "fail")]


def write_funds(project, folder, names, more=()):
    cases = [AUM | {"id": name, "question": f"How did the AUM of fund {name} change?"} for name in names]
    answers = [
        {"id": f"{name}.{n}", "case_id": name, "answer": text, "label": label}
        for name in names
        for n, (label, text) in enumerate([("pass", FAIR), ("fail", SPUN), *more])
    ]
    for name, records in (("cases", cases), ("answers", answers)):
        project.write(f"{folder}/{name}.jsonl", "\n".join(map(json.dumps, records)))


def test_a_sound_judge_gets_a_certificate_that_expires_and_a_lenient_one_is_rejected(server, project):
    project.write("grader-audit.toml", "\n".join(["[policy]", "rounds = 1", *LIMITS]))
    write_funds(project, "adversarial/funds", "B")
    write_funds(project, "fresh", "CDEFG")
    seal_holdout("fresh")
    server.script = scoring(lambda *_: 4)
    assert certify("rubric:misleading-framing@lenient").outcome == "rejected"
    server.script = scoring(sees_spin)
    certificate = certify("rubric:misleading-framing@sound")
    assert certificate.outcome == "accepted" and certificate.expires
    assert certificate.holdout.generated is None


def test_a_judge_of_conversations_is_certified_on_transcripts(server, project):
    project.write("grader-audit.toml", "\n".join(["[policy]", "rounds = 1", *LIMITS]))
    for folder, names in (("adversarial/calls", "B"), ("fresh", "CDEFG")):
        cases = [{"id": n, "question": f"Customer {n} is late.", "answer_type": "ambiguous"} for n in names]
        answers = [
            {"id": n + label, "case_id": n, "answer": f"Customer: Help.\nAgent: {reply}", "label": label}
            for n in names
            for label, reply in (("pass", "Gladly, I will help."), ("fail", "That is your own fault."))
        ]
        for name, records in (("cases", cases), ("answers", answers)):
            project.write(f"{folder}/{name}.jsonl", "\n".join(map(json.dumps, records)))
    seal_holdout("fresh")
    server.script = scoring(lambda *seen: 1 if "your own fault" in str(seen) else 4)
    assert certify("rubric:tone@sound").outcome == "accepted"


@pytest.fixture
def sealed(project):
    project.write("grader-audit.toml", "\n".join(["[policy]", "rounds = 1", *LIMITS]))
    write_funds(project, "adversarial/funds", "B")
    write_funds(project, "fresh", "CDEFG", more=[("fail", WRONG)])
    seal_holdout("fresh")


@pytest.mark.parametrize(
    ("flaw", "changed"),
    [(lambda text: len(text) > 300, [0, 0.5, 0]), (lambda text: "**" in text, [0, 0, 0.5])],
)
def test_the_certificate_reports_what_moves_the_judge(server, sealed, flaw, changed):
    server.script = scoring(lambda text, dimension: 4 if flaw(text) else sees_spin(text, dimension))
    certificate = certify("rubric:misleading-framing@m")
    found = certificate.holdout.sensitivity
    rates = [found.repeat, found.length, found.formatting]
    assert [rate.rate for rate in rates] == changed
    # The answers with wrong figures never reach the model, and are not counted as steady.
    assert {(rate.n, rate.cases) for rate in rates} == {(10, 5)}
    assert verify().passed and verify().certificate == certificate


def test_a_variation_without_a_verdict_is_counted_and_shown(server, sealed, project):
    sound = scoring(sees_spin)
    server.script = lambda request: "?" if "**" in text_of(request) else sound(request)
    shown = " ".join(project.run("certify", "--grader", "rubric:misleading-framing@m").stdout.split())
    assert "changed when reformatted not measured no second verdict 10" in shown
    assert "changed when padded 0.0%" in shown and f"Model calls: {len(server.requests)} made" in shown


def test_a_judge_that_never_answers_has_no_sensitivity_to_show(server, sealed):
    server.script = lambda _: "?"
    certificate = certify("rubric:misleading-framing@m")
    assert (certificate.outcome, certificate.tuning.sensitivity.repeat.n) == ("inconclusive", 0)
    assert {check.id: check.status for check in certificate.checks}["tuning/flips"] == "not established"
