import pytest

from grader_audit.cases import InputError
from grader_audit.judging import ModelClient, ModelError
from grader_audit.judging.secrets import redactor
from tests.judging.server import KEY, completion


@pytest.mark.parametrize("trickles", [False, True])
def test_a_silent_or_trickling_server_times_out(server, trickles):
    slow = completion("Hi")._replace(trickle=0.02)
    server.script = lambda _: slow if trickles else server.stopped.wait() and "Late"
    with ModelClient("m", timeout=0.3, retries=0) as client, pytest.raises(ModelError) as error:
        client.complete([{"role": "user", "content": "Hello"}])
    assert error.value.kind == "timed out"


def test_a_key_pasted_in_place_of_its_variable_is_not_shown(server):
    with pytest.raises(InputError, match="api_key_env") as error:
        ModelClient("m", api_key_env="sk-pasted-0123456789")
    assert "0123456789" not in str(error.value)


@pytest.mark.parametrize("text", [KEY, f"at {KEY[:9]}", f"'{KEY[:20]}' was cut", f"{KEY[:12]}...{KEY[-13:]}"])
def test_pieces_of_a_key_are_blanked(monkeypatch, text):
    monkeypatch.setenv("MY_TOKEN", KEY)
    shown = redactor()(text)
    assert not any(KEY[start : start + 8] in shown for start in range(len(KEY) - 7))
