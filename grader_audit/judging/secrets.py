"""Keeping keys out of anything that is printed or saved."""

import os
import re
from collections.abc import Callable

_SECRET_NAME = re.compile(r"(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(?:_|$)", re.I)
_SHORTEST = 8
_BLANK = "[secret]"


def is_secret(variable: str) -> bool:
    return bool(_SECRET_NAME.search(variable))


def redactor(also: str | None = None) -> Callable[[str], str]:
    """A function that blanks the values of the environment's secrets, and of the variable `also`."""
    values = {value.strip() for name, value in os.environ.items() if is_secret(name) or name == also}
    # The path of a key file is no secret, and its pieces occur in every other path.
    values = {value for value in values if not (value.startswith("/") and os.path.exists(value))}  # noqa: PTH110
    secrets = sorted((value for value in values if len(value) >= _SHORTEST), key=len, reverse=True)

    def redact(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, _BLANK)
            # A message that was cut short can hold the start of a key, or its end.
            if secret[:_SHORTEST] in text or secret[-_SHORTEST:] in text:
                for length in range(len(secret) - 1, _SHORTEST - 1, -1):
                    text = text.replace(secret[:length], _BLANK).replace(secret[-length:], _BLANK)
        return text

    return redact
