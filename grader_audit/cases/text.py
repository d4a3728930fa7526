"""Opening text files and parsing JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

import msgspec

from grader_audit.cases.errors import InputError

_DECODER = msgspec.json.Decoder(float_hook=Decimal)


@contextmanager
def open_text(path: Path, newline: str | None = None, encoding: str = "utf-8-sig") -> Iterator[TextIO]:
    """Open a UTF-8 file, turning what can go wrong with it into an InputError."""
    try:
        with path.open(encoding=encoding, newline=newline) as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None


def from_json(text: str | bytes, fix: str | None = None) -> Any:
    """Parse JSON, keeping decimals exact."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError, ArithmeticError) as error:
        raise InputError(f"is not valid JSON ({error})" + (f"; {fix}" if fix else "")) from None
