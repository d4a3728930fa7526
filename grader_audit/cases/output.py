"""Writing files so that a reader never sees half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from grader_audit.cases.errors import InputError

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def to_json(value: object) -> bytes:
    """Compact JSON in which decimals stay exact numbers."""
    return _ENCODER.encode(value)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` only if the block finishes. Links and permissions are kept."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: is a folder; name a file")
        # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        direct = path.exists() and not path.is_file()
        target = Path(os.path.realpath(path))
        part = path if direct else target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
        part.parent.mkdir(parents=True, exist_ok=True)
        file = part.open("wb")
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}); choose another place") from None
    if direct:
        with file:
            yield file
        return
    try:
        with file:
            if target.exists():
                part.chmod(target.stat().st_mode & 0o777)
            yield file
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)
