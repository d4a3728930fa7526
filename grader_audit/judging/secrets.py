"""Keeping keys out of anything that is printed or saved."""

import os
import re
from collections.abc import Callable

_SECRET_NAME = re.compile(r"(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(?:_|$)", re.I)
_SHORTEST = 8


def is_secret(variable: str) -> bool:
    return bool(_SECRET_NAME.search(variable))


def redactor(also: str | None = None) -> Callable[[str], str]:
    """A function that blanks the values of the environment's secrets, and of the variable `also`."""
    values = {value.strip() for name, value in os.environ.items() if is_secret(name) or name == also}
    secrets = sorted((value for value in values if len(value) >= _SHORTEST), key=len, reverse=True)

    def redact(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, "[secret]")
            # A message that was cut short can end in the start of a key.
            start = text.rfind(secret[:_SHORTEST])
            if start >= 0 and secret.startswith(text[start:]):
                text = text[:start] + "[secret]"
        return text

    return redact
