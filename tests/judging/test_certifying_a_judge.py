import json

from grader_audit.workflows.certifying import certify
from grader_audit.workflows.holdouts import seal_holdout
from tests.judging.support import AUM, FAIR, SPUN, scoring, sees_spin

LIMITS = [f"max_{s}_false_{m} = 0.5" for s in ("authored", "generated") for m in ("pass", "fail")]


def write_funds(project, folder, names):
    cases = [AUM | {"id": name, "question": f"How did the AUM of fund {name} change?"} for name in names]
    answers = [
        {"id": f"{name}.{label}", "case_id": name, "answer": text, "label": label}
        for name in names
        for label, text in (("pass", FAIR), ("fail", SPUN))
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
