"""Encrypts the saved database password, and search texts on their way through a URL."""

import base64
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken

from sportello.core.codes import UNREADABLE_FILE
from sportello.core.errors import Place
from sportello.monitor.settings import MonitorSettings

KEY_FILE = Path(".sportello", "monitor.key")


class Cipher:
    """The key is not in the database, so a copy of the database gives no password away."""

    def __init__(self, folder: Path, secret: str | None) -> None:
        material = secret.encode() if secret else _read_or_create(folder / KEY_FILE)
        self._fernet = Fernet(base64.urlsafe_b64encode(hashlib.sha256(material).digest()))

    def encrypt(self, text: str) -> str:
        return self._fernet.encrypt(text.encode()).decode()

    def decrypt(self, token: str) -> str | None:
        try:
            return self._fernet.decrypt(token.encode()).decode()
        except InvalidToken:
            return None


def _read_or_create(path: Path) -> bytes:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            # Linking a finished private file means that of several workers exactly one wins.
            with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(32).encode())
                draft.flush()
                os.link(draft.name, path)
        return path.read_bytes()
    except OSError as error:
        fix = f"Make the folder writable, or set {MonitorSettings.variable('secret_key')}."
        message = f"The key cannot be kept: {error.strerror}."
        raise UNREADABLE_FILE.error(message, Place(str(path)), fix) from None
