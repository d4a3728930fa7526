"""The sealed file: compressed behind a header of our own, so that no search tool or editor unpacks it."""

import hmac
import os
import zlib
from base64 import urlsafe_b64encode
from hashlib import scrypt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import msgspec

from grader_audit.cases import InputError
from grader_audit.certification.ledger import HoldoutError, Sealed, sha256

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

KEY_VARIABLE = "GRADER_AUDIT_HOLDOUT_KEY"
# The zero byte makes git and grep treat the file as binary.
HEADER = b"grader-audit sealed holdout, format 1. Do not open it: use 'grader-audit certify'.\n\0"

Files = dict[str, bytes]


class Key:
    """The key in the environment, stretched. `check` tells a wrong one without opening the archive."""

    def __init__(self, salt: str | None = None) -> None:
        secret = os.environ.get(KEY_VARIABLE, "").strip()
        if not secret:
            raise InputError(f"{KEY_VARIABLE} is not set; put the holdout's key in it")
        self.salt = salt or os.urandom(16).hex()
        stretched = scrypt(os.fsencode(secret), salt=self.salt.encode(), n=2**15, r=8, p=1, maxmem=2**26)
        self._key, self.check = stretched[:32], sha256(stretched[32:])

    @property
    def cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet

        return Fernet(urlsafe_b64encode(self._key))


def manifest_of(files: Files) -> dict[str, str]:
    return {name: sha256(data) for name, data in sorted(files.items())}


def pack(files: Files, key: Key | None) -> bytes:
    body = zlib.compress(msgspec.msgpack.encode(files, order="sorted"))
    return HEADER + (key.cipher.encrypt(body) if key else body)


def read_archive(root: Path, seal: Sealed) -> bytes:
    """The bytes, still packed, if they are those that were sealed."""
    path = root / seal.file
    data = path.read_bytes() if path.is_file() else b""
    if sha256(data) != seal.archive:
        problem = "is not the archive that was sealed" if data else "is missing"
        raise HoldoutError(f"{path}: {problem}; restore it from version control")
    return data


class Archive:
    """Making one checks the file and the key, so that neither can fail after a look is reserved."""

    def __init__(self, root: Path, seal: Sealed) -> None:
        self._data = read_archive(root, seal)
        key = Key(seal.salt) if seal.salt else None
        if key and not hmac.compare_digest(key.check, seal.key_check or ""):
            raise InputError(f"{KEY_VARIABLE} is not the key that sealed this holdout; set the right one")
        self._cipher = key.cipher if key else None

    def open(self) -> Files:
        body = self._data.removeprefix(HEADER)
        body = self._cipher.decrypt(body) if self._cipher else body
        return msgspec.msgpack.decode(zlib.decompress(body), type=Files)


def write_folder(folder: Path, files: Files) -> None:
    """It appears whole, or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".part-", dir=folder.parent) as scratch:
        new = Path(scratch, "new").resolve()
        for name, data in files.items():
            path = (new / name).resolve()
            if not path.is_relative_to(new):
                raise HoldoutError("the archive names a file outside its folder, and cannot be unpacked")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        new.rename(folder)
