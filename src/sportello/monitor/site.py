"""What all requests to the monitor share: its stores and settings."""

from functools import cached_property
from pathlib import Path
from typing import Any

from sportello.core.jsontext import JsonObject
from sportello.monitor.cipher import Cipher
from sportello.monitor.codes import UNREADABLE_SECRET
from sportello.monitor.foreign import open_foreign_log
from sportello.monitor.live import LiveBot
from sportello.monitor.log.source import LogSource
from sportello.monitor.sessions import Sessions
from sportello.monitor.settings import MonitorSettings, is_locked
from sportello.monitor.teaching.retraining import Retraining
from sportello.runtime.accounts import Accounts
from sportello.store.conversations import SqlStore
from sportello.store.values import Values

SAVED_SETTINGS = "monitor_settings"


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
