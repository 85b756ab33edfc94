"""The club's Ed25519 key, which lives in the data folder and never in the database."""

import hmac
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from domain.errors import Refused
from domain.seals import fingerprint

KEY_FILE = "signing-key.pem"


class SigningKey:
    def __init__(self, private: Ed25519PrivateKey) -> None:
        self._private = private
        self.public = private.public_key().public_bytes_raw().hex()

    def sign(self, message: bytes) -> str:
        return self._private.sign(message).hex()

    def secret_for(self, purpose: bytes) -> bytes:
        """32 bytes that all holders of the key share."""
        return hmac.digest(self._private.private_bytes_raw(), purpose, "sha256")

    def pem(self) -> bytes:
        return self._private.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )


def is_signed(key: str, message: bytes, signature: str) -> bool:
    try:
        signed = bytes.fromhex(signature)
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(signed, message)
    except InvalidSignature, ValueError:
        return False
    return signed.hex() == signature


def create_key(folder: Path) -> SigningKey:
    key = SigningKey(Ed25519PrivateKey.generate())
    write_privately(folder / KEY_FILE, key.pem())
    return key


def load_key(folder: Path, public: str | None = None) -> SigningKey:
    """Refuses any key but the one that `public` belongs to."""
    path = folder / KEY_FILE
    try:
        private = serialization.load_pem_private_key(path.read_bytes(), None)
    except FileNotFoundError:
        raise Refused("key_missing", path=str(path)) from None
    except OSError, ValueError, TypeError, UnsupportedAlgorithm:
        private = None
    if not isinstance(private, Ed25519PrivateKey):
        raise Refused("key_unreadable", path=str(path))
    key = SigningKey(private)
    if public not in (None, key.public):
        raise Refused("key_different", path=str(path), fingerprint=fingerprint(key.public))
    return key


def write_privately(path: Path, content: bytes) -> None:
    with private_draft(path) as file:
        file.write(content)


@contextmanager
def private_draft(path: Path) -> Iterator[IO[bytes]]:
    """Becomes `path` whole or not at all, and is for its owner only, as temporary files are."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        draft = Path(file.name)
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            file.close()
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
