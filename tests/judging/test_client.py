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
