"""A scripted OpenAI-compatible server on loopback. Import `server` into a test module or a conftest.

Set `server.script` to a function of the request's JSON. It returns the model's text, or a `Response`.
"""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

KEY = "sk-test-4f9c2b7e1d8a4c6f9b3e5d7a"


class Response(NamedTuple):
    """`body` is bytes, or anything JSON can hold. `trickle` is the seconds between its bytes."""

    body: object
    status: int = 200
    trickle: float = 0


def completion(text, *, model="scripted-1", finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": text, "refusal": refusal}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return Response(
        {"id": "1", "object": "chat.completion", "model": model, "choices": [choice], "usage": usage}
    )


def prompt_of(request):
    return request["messages"][-1]["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers.get("Authorization", "").removeprefix("Bearer "))
        self.server.headers.append(self.headers)
        known = self.path == "/v1/chat/completions"
        reply = self.server.script(request) if known else Response({"error": "no such path"}, 404)
        reply = reply if isinstance(reply, Response) else completion(reply)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with suppress(ConnectionError):  # The client may have given up.
            self.send_response(reply.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            for piece in [bytes([byte]) for byte in body] if reply.trickle else [body]:
                self.wfile.write(piece)
                self.server.stopped.wait(reply.trickle)

    def log_message(self, *_):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """`requests`, `keys` and `headers` record what arrived. A script hangs by waiting for `stopped`."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = lambda request: "VERDICT: PASS"
        self.requests, self.keys, self.headers = [], [], []
        self.stopped = threading.Event()


@pytest.fixture
def server(monkeypatch):
    """Running, with OPENAI_BASE_URL pointing at it and OPENAI_API_KEY set to KEY."""
    with ScriptedServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.stopped.set()
        server.shutdown()
