"""What all requests to the monitor share: its stores, its settings and their secrets."""

import base64
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken

from sportello.core.codes import UNREADABLE_FILE
from sportello.core.errors import Place
from sportello.core.jsontext import JsonObject
from sportello.monitor.codes import UNREADABLE_SECRET
from sportello.monitor.live import LiveBot
from sportello.monitor.log.source import LogSource
from sportello.monitor.sessions import Sessions
from sportello.monitor.settings import MonitorSettings, is_locked
from sportello.monitor.teaching.retraining import Retraining
from sportello.runtime.accounts import Accounts
from sportello.store.conversations import SqlStore
from sportello.store.engines import Options
from sportello.store.settings import Tls
from sportello.store.urls import parse_url
from sportello.store.values import Values

KEY_FILE = Path(".sportello", "monitor.key")

_THIS_MACHINE = {None, "localhost", "127.0.0.1", "::1"}
_OWN_CHOICE = {"sslmode", "ssl_ca", "ssl_disabled", "ssl_verify_cert", "ssl_verify_identity"}

SAVED_SETTINGS = "monitor_settings"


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


def open_foreign_log(address: str, settings: MonitorSettings) -> LogSource:
    """Unless the settings or the URL say otherwise, a remote database must use TLS."""
    url = parse_url(address)
    if settings.log_password:
        url = url.set(password=settings.log_password)
    is_settled = url.query.get("host", url.host) in _THIS_MACHINE or _OWN_CHOICE & url.query.keys()
    usual: Tls = "prefer" if is_settled else "require"
    options = Options(
        timeout=settings.query_seconds, tls=settings.log_tls or usual, ca_file=settings.log_ca
    )
    return LogSource(url, options, settings.log_table)


class Site:
    def __init__(
        self,
        store: SqlStore,
        accounts: Accounts,
        own_log: LogSource,
        fixed_log: LogSource | None,
        bot: LiveBot | None,
    ) -> None:
        self.store, self.accounts, self.bot = store, accounts, bot
        self.own_log = own_log
        self.fixed_log = fixed_log
        """The log that the command line named, which no setting can replace."""
        self.values = Values(store.database)
        self.sessions = Sessions(store.database, accounts)
        self.retraining = Retraining(store.database)
        self._saved: JsonObject = {}
        self._settings = MonitorSettings.load()
        self._foreign: LogSource | None = None

    @cached_property
    def cipher(self) -> Cipher:
        return Cipher(self.bot.folder if self.bot else Path(), self._settings.secret_key)

    async def saved(self) -> JsonObject:
        """As the Settings page left them, the password encrypted."""
        return await self.values.get(SAVED_SETTINGS) or {}

    async def save(self, settings: JsonObject) -> None:
        await self.values.set(SAVED_SETTINGS, settings)

    async def settings(self) -> MonitorSettings:
        """Read for each request, since another worker may have saved new ones."""
        if (saved := await self.saved()) != self._saved:
            self._saved, self._settings = saved, self.settings_from(saved)
            self._close_foreign()
        return self._settings

    def settings_from(self, saved: JsonObject) -> MonitorSettings:
        readable: dict[str, Any] = dict(saved, log_password=None)
        # A password belongs to the address it was saved with, not to one that a variable gives.
        if saved.get("log_password") and not is_locked(MonitorSettings, "log_url"):
            readable["log_password"] = self.cipher.decrypt(saved["log_password"]) or ""
        return MonitorSettings.load(**readable)

    def log(self, settings: MonitorSettings) -> LogSource:
        """The log that the reading pages show."""
        if self.fixed_log or not settings.log_url:
            return self.fixed_log or self.own_log
        if settings.log_password == "":
            fix = "Enter it again on the Settings page."
            raise UNREADABLE_SECRET.error("The saved password cannot be decrypted.", fix=fix)
        self._foreign = self._foreign or open_foreign_log(settings.log_url, settings)
        return self._foreign

    async def close(self) -> None:
        await self.retraining.stop()
        self._close_foreign()

    def _close_foreign(self) -> None:
        if self._foreign:
            self._foreign.close()
        self._foreign = None
