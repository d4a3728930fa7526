import json
import re

from grader_audit.agents.messages import Response
from grader_audit.agents.results import Attempt, CaseResult, Results, save_results
from grader_audit.agents.taxonomy import read_confirmed
from grader_audit.judging import ModelError
from grader_audit.workflows.tag_proposals import proposal_lines, propose_tags

REPLIES = {
    "a": {"evidence": "FROM orders", "tag": "missed_filter"},
    "invented": {"evidence": "JOIN items", "tag": "wrong_grain"},
    "strange": {"evidence": "FROM orders", "tag": "bad_luck"},
    "unsure": {"evidence": "", "tag": "none"},
}


def case(name, held_out=False, **attempt):
    response = Response("12", trace=[{"sql": "SELECT count(*) FROM orders"}])
    attempts = [Attempt("fail", response, **attempt)]
    return CaseResult(id=name, question=name, kind="value", attempts=attempts, held_out=held_out)


def test_a_proposal_needs_evidence_and_counts_only_once_confirmed(server, project):
    server.script = lambda request: json.dumps(REPLIES[re.search(r"Question: (\w+)", str(request))[1]])
    others = [case("tagged", failure_tag="stale_data"), case("seen", confirmed=True), case("hidden", True)]
    path = project.root / "results.json"
    save_results(Results(environment="e", agent="a", grader="g", cases=[*map(case, REPLIES), *others]), path)
    proposals = propose_tags(path, "m")
    assert list(proposals) == list(REPLIES)
    assert [name for name, each in proposals.items() if isinstance(each, ModelError)] == [
        "invented",
        "strange",
    ]
    text = "\n".join(proposal_lines(proposals))
    assert read_confirmed(project.write("tags.yaml", text), REPLIES) == {}
    confirmed = project.write("tags.yaml", text.replace('# "a"', '"a"'))
    assert read_confirmed(confirmed, REPLIES) == {"a": "missed_filter"}
