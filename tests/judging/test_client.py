import sqlite3

import pytest

from grader_audit import InputError
from grader_audit.judging import ModelClient, ModelError
from tests.judging.server import KEY, Response, completion

HELLO = [{"role": "user", "content": "hello"}]


def test_retries_cache_and_totals(server, tmp_path):
    replies = iter([Response({}, 429), Response({}, 503), "first", "second"])
    server.script = lambda prompt: next(replies)
    with ModelClient("m", cache=tmp_path / "c.sqlite", input_price=2, output_price=10) as client:
        texts = [client.complete(HELLO, fresh=fresh).text for fresh in (False, False, True)]
    assert texts == ["first", "first", "second"]
    usage = client.usage
    assert (usage.requests, usage.cached, usage.input_tokens, usage.output_tokens) == (2, 1, 200, 20)
    assert (usage.cost, usage.models) == (pytest.approx(0.0006), ["scripted-1"])


def test_a_cut_refused_or_unreadable_reply_is_an_error_and_is_not_cached(server, tmp_path):
    bad = [
        completion("{}", finish_reason="length"),
        completion("{}", finish_reason="content_filter"),
        completion("{}", finish_reason="tool_calls"),
        completion("{}", finish_reason="abort"),
        completion(None, refusal="No."),
        completion(" "),
        completion("not json"),
        Response(b"<html>"),
        Response({"choices": []}),
    ]
    with ModelClient("m", cache=tmp_path / "c.sqlite") as client:
        for reply in bad:
            server.script = lambda prompt, reply=reply: reply
            with pytest.raises(ModelError) as caught:
                client.complete(HELLO, schema={"type": "object"})
            assert caught.value.kind == "unreadable"
    assert len(server.requests) == len(bad)


def test_a_key_stays_out_of_errors_and_away_from_other_endpoints(server):
    server.script = lambda prompt: Response({"error": {"message": f"bad key {KEY}"}}, 401)
    for client in (ModelClient("m"), ModelClient("m", base_url=server.url)):
        with client, pytest.raises(ModelError, match=r"bad key \[secret\]"):
            client.complete(HELLO)
    assert server.keys == [KEY, "none"]


def test_a_newer_cache_is_refused(server, tmp_path):
    database = sqlite3.connect(tmp_path / "c.sqlite")
    database.execute("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(InputError, match="newer"):
        ModelClient("m", cache=tmp_path / "c.sqlite")


def test_the_librarys_own_variables_stay_away_from_an_endpoint_named_in_a_file(server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-private")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "authorization: Bearer private\nX-Gateway-Key: private")
    for client in (ModelClient("m"), ModelClient("m", base_url=server.url)):
        with client:
            client.complete(HELLO)
    assert [str(headers).count("private") for headers in server.headers] == [4, 0]


def refusal_of(param, code):
    error = {"message": "Unsupported.", "type": "invalid_request_error", "param": param, "code": code}
    return Response({"error": error}, 400)


def test_a_model_that_refuses_max_tokens_gets_its_successor(server):
    refusal = refusal_of("max_tokens", "unsupported_parameter")
    server.script = lambda request: refusal if "max_tokens" in request else "Hi"
    with ModelClient("m") as client:
        assert [client.complete(HELLO, max_tokens=9).text for _ in range(2)] == ["Hi", "Hi"]
        assert [request.get("max_completion_tokens") for request in server.requests] == [None, 9, 9]
        server.script = lambda _: refusal
        with pytest.raises(ModelError, match="Unsupported"):
            client.complete(HELLO, max_tokens=9)


def test_a_refused_temperature_is_explained_and_never_changed(server):
    server.script = lambda _: refusal_of("temperature", "unsupported_value")
    with ModelClient("m") as client, pytest.raises(ModelError, match="temperature = 1"):
        client.complete(HELLO)
    assert len(server.requests) == 1
