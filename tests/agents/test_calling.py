import json
import os
import subprocess
import sys
import threading
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from grader_audit.agents.asking import ask_all, requests_for
from grader_audit.agents.messages import Request, read_response
from grader_audit.agents.opening import open_agent
from grader_audit.cases import InputError, load_cases

AGENT = """
import os, time
async def answer(question, columns):
    print("noise")
    if question == "crash": os._exit(7)
    if question == "hang": time.sleep(60)
    if question == "raise": raise ValueError("bad key " + os.environ["MY_API_KEY"])
    spent = {"prompt_tokens": 5, "cost": 0.25}
    return {"answer": f"{question} {columns}", "usage": spent, "trace": [os.getpid()]}
"""


def test_a_function_survives_its_own_failures_and_leaves_no_process(suite, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789")
    Path("a.py").write_text(AGENT)
    with open_agent("a.py:answer", timeout=1) as agent:
        assert agent.ask(Request("raise")).error == "ValueError: bad key [secret]"
        assert "status 7" in agent.ask(Request("crash")).error
        late = agent.ask(Request("hang"))
        assert "no reply within 1 s" in late.error and late.seconds
        good = agent.ask(Request("q", ("x",)))
    assert (good.answer, good.input_tokens, good.cost) == ("q ['x']", 5, 0.25)
    with pytest.raises(ProcessLookupError):
        os.kill(good.trace[0], 0)


def test_a_command_is_sent_the_question_and_nothing_else(suite):
    with open_agent("cmd:sed s/^/got/") as agent:
        assert agent.ask(Request("Fees?", case_id="fees")).answer == 'got{"question":"Fees?"}'


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("sh -c 'echo 5; echo oops >&2; exit 3'", "status 3: oops"),
        ("true", "nothing"),
        ("sleep 60", "no reply"),
    ],
)
def test_a_failed_command_gives_no_answer(suite, command, error):
    with open_agent(f"cmd:{command}", timeout=0.5) as agent:
        response = agent.ask(Request("q"))
    assert response.answer is None and error in response.error


@pytest.fixture
def server():
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.append((body, self.headers["Authorization"]))
            status = {"broken": 500, "moved": 302, "busy": 429 if len(seen) == 1 else 200}
            self.send_response(status.get(body["question"], 200))
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(b'{"rows": [{"n": 0.10000000000000000001}]}')

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}/ask", seen
        httpd.shutdown()


def test_an_endpoint(suite, server, monkeypatch):
    url, seen = server
    monkeypatch.setenv("GRADER_AUDIT_AGENT_TOKEN", "open-sesame")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with open_agent(url + "?key=hidden") as agent:
        assert agent.name == url
        assert agent.ask(Request("busy")).answer == {"rows": [{"n": Decimal("0.10000000000000000001")}]}
        assert agent.ask(Request("broken")).error.startswith("HTTP 500")
        assert agent.ask(Request("moved")).error.startswith("HTTP 302")
    assert seen[0] == ({"question": "busy"}, "Bearer open-sesame") and len(seen) == 4


def test_an_agent_at_another_revision(suite):
    Path("a.py").write_text("def answer(q): return 'old'")
    for step in ("init -q", "add a.py", "-c user.name=t -c user.email=t@example.com commit -qm a"):
        subprocess.run(["git", *step.split()], check=True)
    Path("a.py").write_text("def answer(q): return 'new'")
    with open_agent("git:HEAD:a.py:answer") as agent:
        assert agent.ask(Request("q")).answer == "old"


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        ("a.py", "names no function"),
        ("gone.py:f", "no such file"),
        ("nonsense", "is not an agent"),
        ("gone.jsonl", "cannot be read"),
        (lambda question, key: key, "cannot be called with a question"),
    ],
)
def test_an_agent_that_cannot_be_opened(suite, agent, message):
    with pytest.raises(InputError, match=message):
        open_agent(agent)


@pytest.mark.parametrize(
    "value", [None, {"answer": None}, {"answer": "5", "error": "late"}, {"answer": "5", "cost": -1}, sys]
)
def test_what_is_no_answer_is_an_error(value):
    response = read_response(value)
    assert response.answer is None and response.error


def test_columns_do_not_give_away_a_refusal(suite):
    cases = load_cases(suite)
    fees, users, pay = requests_for(cases, 1, structured=True)
    assert fees.columns == ("fees_usd",) and pay.columns in (fees.columns, users.columns)
    assert [r.visible() for r in requests_for(cases, 1)] == [{"question": c.question} for c in cases]


def test_questions_are_asked_at_once_and_come_back_in_order(suite):
    together = threading.Barrier(3, timeout=10)

    def agent(question):
        together.wait()
        return question

    with open_agent(agent, concurrency=3) as opened:
        assert [r.answer for r in ask_all(opened, list(map(Request, "abcdef")))] == list("abcdef")
