"""The one client for every model call. Only a whole, readable reply is ever returned."""

import hashlib
import os
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct

from grader_audit.cases import InputError, to_json
from grader_audit.judging.secrets import redactor
from grader_audit.judging.store import Store

Problem = Literal["unreadable", "timed out", "unreachable"]

# The longest wait, in seconds, that the library grants a busy server before each retry.
_LONGEST_PAUSE = 120
# OpenAI says "stop" of a reply that ended by itself. Compatible servers have other words, or none.
_WHOLE = (None, "", "stop", "eos", "eos_token", "end_turn")
_FIXED_TEMPERATURE = "the model refuses this temperature; reasoning models need temperature = 1. "


class ModelError(Exception):
    """No usable reply. The message holds no key."""

    def __init__(self, kind: Problem, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Completion(Struct, frozen=True):
    """`model` is the one the endpoint says it served."""

    text: str
    model: str


class Usage(Struct):
    """Totals, with cut and refused replies, which are paid for too. `cost` is None without prices."""

    requests: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    models: list[str] = []


# The library hands on whatever a server sends, so the parts that are used are checked here.
class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Tokens(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Reply(Struct):
    choices: list[_Choice]
    model: str | None = None
    usage: _Tokens | None = None


def _within(seconds: float, fetch: Callable[[], bytes]) -> bytes:
    """The library's time limit is on silence, so a server that trickles would be waited for without end."""
    future: Future[bytes] = Future()

    def work() -> None:
        try:
            future.set_result(fetch())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return future.result(seconds)


def _own_headers(key: str) -> dict[str, Any]:
    """The library would add the user's OpenAI account and custom headers, which can hold another key."""
    from openai import Omit

    custom = (
        line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
    )
    names = [name for name in custom if name and name.lower() != "authorization"]
    left_out = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *names], Omit())
    return left_out | {"Authorization": f"Bearer {key}"}


class ModelClient:
    """Safe to share between threads. Prices are for a million tokens; `timeout` is for each attempt.

    The endpoint is `base_url`, else OPENAI_BASE_URL, else OpenAI's. OPENAI_API_KEY goes only to the last
    two: an endpoint named in a file gets no key unless `api_key_env` says which.
    """

    def __init__(
        self,
        model: str,
        *,
        base_url: str | None = None,
        api_key_env: str | None = None,
        timeout: float = 60,
        retries: int = 2,
        cache: Path | None = None,
        input_price: float | None = None,
        output_price: float | None = None,
    ) -> None:
        try:
            import openai
        except ImportError:
            raise InputError(
                "the OpenAI library is missing; install grader-audit with its [judge] extra"
            ) from None
        variable = api_key_env or (None if base_url else "OPENAI_API_KEY")
        key = os.environ.get(variable or "", "").strip()
        headers = _own_headers(key or "none") if base_url else None
        base_url = base_url or os.environ.get("OPENAI_BASE_URL") or None
        if not key and api_key_env and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", api_key_env):
            raise InputError("api_key_env names no variable that is set; give a variable's name, not the key")
        if not key and (api_key_env or not base_url):
            raise InputError(
                f"{variable} is not set; set it, or set OPENAI_BASE_URL to a server that needs none"
            )
        if base_url and not base_url.startswith(("http://", "https://")):
            raise InputError("the endpoint is not a URL; write it like http://127.0.0.1:8000/v1")
        self.model = model
        self._longest = timeout + retries * (timeout + _LONGEST_PAUSE)
        self.usage = Usage()
        self._client = openai.OpenAI(
            api_key=key or "none",
            base_url=base_url,
            timeout=timeout,
            max_retries=retries,
            default_headers=headers,
        )
        self.base_url = str(self._client.base_url)
        self._prices = None if input_price is output_price is None else (input_price or 0, output_price or 0)
        self._redact = redactor(variable)
        self._store = Store(cache) if cache else None
        self._lock = threading.Lock()
        self._limit_name = "max_tokens"

    def complete(
        self,
        messages: Sequence[Mapping[str, str]],
        *,
        temperature: float = 0.0,
        max_tokens: int | None = None,
        schema: Mapping[str, Any] | None = None,
        fresh: bool = False,
        check: Callable[[str], object] | None = None,
    ) -> Completion:
        """The reply, or ModelError. With a JSON `schema` it is valid JSON. `fresh` goes past the cache.

        `check` raises ModelError for a reply that is of no use, which keeps it out of the cache.
        """
        request: dict[str, Any] = {"model": self.model, "messages": messages, "temperature": temperature}
        if max_tokens:
            request["max_tokens"] = max_tokens
        if schema:
            shape = {"name": "reply", "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": shape}
        key = hashlib.sha256(to_json([self.base_url, request])).digest()
        store = None if fresh else self._store
        if store and (kept := store.get([key])[0]):
            completion = msgspec.json.decode(kept, type=Completion)
            with self._lock:
                self.usage.cached += 1
                self.usage.models = sorted({*self.usage.models, completion.model})
            return completion
        reply = self._send(request)
        completion = Completion(self._text(reply, as_json=bool(schema)), reply.model or self.model)
        if check:
            check(completion.text)
        if store:
            store.put({key: to_json(completion)})
        return completion

    def _send(self, request: Mapping[str, Any]) -> _Reply:
        import openai

        with self._lock:
            self.usage.requests += 1
        try:
            reply = msgspec.json.decode(_within(self._longest, lambda: self._post(request)), type=_Reply)
        except (openai.APITimeoutError, TimeoutError):
            raise ModelError("timed out", f"no reply within {self._client.timeout} s") from None
        except openai.OpenAIError as error:
            fix = _FIXED_TEMPERATURE if getattr(error, "param", None) == "temperature" else ""
            raise ModelError("unreachable", self._redact(f"{fix}{type(error).__name__}: {error}")) from None
        except (ValueError, RecursionError) as error:
            raise ModelError("unreadable", self._redact(f"the reply is not a completion ({error})")) from None
        self._count(reply)
        return reply

    def _post(self, request: Mapping[str, Any]) -> bytes:
        """OpenAI's reasoning models refuse `max_tokens`, and some servers silently ignore its successor."""
        import openai

        limit = self._limit_name
        fields = {limit if name == "max_tokens" else name: value for name, value in request.items()}
        try:
            body: bytes = self._client.chat.completions.with_raw_response.create(**fields).content
        except openai.BadRequestError as error:
            if "max_tokens" not in fields or (error.param, error.code) != (
                "max_tokens",
                "unsupported_parameter",
            ):
                raise
            self._limit_name = "max_completion_tokens"
            return self._post(request)
        return body

    def _count(self, reply: _Reply) -> None:
        usage, tokens = self.usage, reply.usage or _Tokens()
        with self._lock:
            usage.input_tokens += tokens.prompt_tokens or 0
            usage.output_tokens += tokens.completion_tokens or 0
            usage.models = sorted({*usage.models, reply.model or self.model})
            if self._prices:
                usage.cost = (
                    usage.input_tokens * self._prices[0] + usage.output_tokens * self._prices[1]
                ) / 1e6

    def _text(self, reply: _Reply, *, as_json: bool) -> str:
        choice = reply.choices[0] if reply.choices else _Choice(_Message())
        text = self._redact(choice.message.content or "")
        if choice.message.refusal or choice.finish_reason == "content_filter":
            why = choice.message.refusal or "a content filter stopped it"
            raise ModelError("unreadable", self._redact(f"the model refused: {why}"))
        if choice.finish_reason == "length":
            raise ModelError("unreadable", "the reply was cut short, at max_tokens or the end of the context")
        if choice.finish_reason not in _WHOLE:
            raise ModelError("unreadable", self._redact(f"the reply was cut short ({choice.finish_reason})"))
        if not text.strip():
            raise ModelError("unreadable", "the reply is empty")
        try:
            if as_json:
                msgspec.json.decode(text)
        except (ValueError, RecursionError):
            raise ModelError("unreadable", f"the reply is not JSON: {text[:100]!r}") from None
        return text

    def close(self) -> None:
        self._client.close()
        if self._store:
            self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
