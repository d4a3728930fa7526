"""An agent behind HTTP: a JSON object is posted, and the body of the reply is the answer."""

import os
import time
from http.client import HTTPException
from urllib import request as http
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from grader_audit.agents.calling import Agent, read_output
from grader_audit.agents.messages import Request, Response, encode, failure
from grader_audit.cases import InputError
from grader_audit.graders.process import MAX_LINE

TOKEN_VARIABLE = "GRADER_AUDIT_AGENT_TOKEN"
# A busy server has not looked at the question, so asking again is not a second chance.
_BUSY = (429, 503)
_WAITS = (0.5, 2.0)


class _NoRedirects(http.HTTPRedirectHandler):
    """Following one would drop the question, and hand the token to another address."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


class EndpointAgent(Agent):
    def __init__(self, url: str, timeout: float, token_variable: str | None = None) -> None:
        try:
            parts = urlsplit(url)
            _ = parts.port
        except ValueError:
            raise InputError("the address cannot be read; write it like https://host:8000/ask") from None
        if "@" in parts.netloc:
            raise InputError(f"the address holds a password; put a bearer token in {TOKEN_VARIABLE} instead")
        # A query string often carries a key.
        super().__init__(parts._replace(query="", fragment="").geturl(), timeout, token_variable)
        token = os.environ.get(token_variable or TOKEN_VARIABLE, "").strip()
        if token_variable and not token:
            raise InputError(f"{token_variable} is not set; set it to the agent's token")
        self._url = url
        self._headers = {"Content-Type": "application/json"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"
        self._opener = http.build_opener(_NoRedirects)

    def _ask(self, request: Request) -> Response:
        return self._in_time(lambda: self._post(encode(request.visible()), _WAITS))

    def _post(self, body: bytes, waits: tuple[float, ...]) -> Response:
        start = time.perf_counter()
        try:
            with self._opener.open(
                http.Request(self._url, body, self._headers), timeout=self.timeout
            ) as reply:
                return read_output(reply.read(MAX_LINE + 1), start)
        except HTTPError as error:
            error.close()
            if error.code not in _BUSY or not waits:
                return failure(f"HTTP {error.code} {error.reason}")
        except TimeoutError:
            return self._too_slow()
        except (OSError, HTTPException, ValueError) as error:
            # Other messages can quote the address with its query string.
            cause = error.reason if isinstance(error, URLError) else type(error).__name__
            return failure(f"it cannot be reached ({cause})")
        time.sleep(waits[0])
        return self._post(body, waits[1:])
