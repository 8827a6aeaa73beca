"""Browser sessions. They are kept on the server, so that signing out really ends one."""

import hashlib
import secrets
import time

from sportello.runtime.accounts import Account, Accounts
from sportello.store.database import Database
from sportello.store.schema import named_values
from sportello.store.values import Values

_PREFIX = "monitor_session:"


class Sessions:
    """Each holds an account's token, which a new password or a removed account makes void."""

    def __init__(self, database: Database, accounts: Accounts) -> None:
        self._database, self._accounts, self._values = database, accounts, Values(database)

    async def open(self, account: Account, minutes: int) -> str:
        """The value for the cookie."""
        now = int(time.time())
        expired = named_values.c.name.between(f"{_PREFIX}0", f"{_PREFIX}{now}")
        await self._database.change(named_values.delete().where(expired))
        cookie = f"{now + minutes * 60}.{secrets.token_urlsafe(32)}"
        await self._values.set(_name(cookie), await self._accounts.issue_token(account, minutes))
        return cookie

    async def account(self, cookie: str) -> Account | None:
        token = await self._values.get(_name(cookie)) if cookie else None
        return await self._accounts.verify_token(token) if token else None

    async def close(self, cookie: str) -> None:
        await self._values.pop(_name(cookie))


def _name(cookie: str) -> str:
    """It starts with the time of expiry, so that old sessions sort first."""
    return f"{_PREFIX}{cookie[:10]}:{hashlib.sha256(cookie.encode()).hexdigest()}"
