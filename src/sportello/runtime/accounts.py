"""Accounts, passwords and tokens, shared by the chat API and the monitor."""

import asyncio
import hashlib
import re
import secrets
import time
import unicodedata
from collections import deque
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from pydantic import Field

from sportello.core.environment import EnvironmentSettings
from sportello.core.errors import SportelloError, did_you_mean
from sportello.runtime.codes import BAD_ACCOUNT, NO_ACCOUNT, WRONG_PASSWORD
from sportello.runtime.rate_limit import RateLimit, network_of
from sportello.store.accounts import AccountTable, StoredAccount
from sportello.store.accounts import Role as Role
from sportello.store.database import Database
from sportello.store.values import Values

if TYPE_CHECKING:
    from argon2 import PasswordHasher

_USERNAME = re.compile(r"[\w.@+-]{1,64}")
_HASHES_AT_ONCE = 2
_NETWORKS_REMEMBERED = 10


class AccountSettings(EnvironmentSettings):
    sign_in_rate: int = Field(
        10,
        gt=0,
        description="Failed sign-ins a minute from one address, in each worker. "
        "One account takes twice as many from all addresses that are new to it.",
    )


@dataclass(frozen=True, slots=True)
class Account:
    username: str
    role: Role


class Accounts:
    """Use one for each process: it holds the count of failed sign-ins."""

    def __init__(self, database: Database) -> None:
        self._table, self._values = AccountTable(database), Values(database)
        rate, variable = (
            AccountSettings.load().sign_in_rate,
            AccountSettings.variable("sign_in_rate"),
        )
        self._failures = RateLimit(rate, "failed sign-ins", variable)
        self._guesses = RateLimit(2 * rate, "failed sign-ins to one account", variable)
        self._usual: dict[str, deque[str]] = {}
        """Where each account has signed in from. Others' guesses do not lock it out there."""
        self._hashing = asyncio.Semaphore(_HASHES_AT_ONCE)
        self._key = ""

    async def all(self) -> list[Account]:
        return [Account(each.name, each.role) for each in await self._table.all()]

    async def add(self, username: str, password: str, role: Role = "user") -> Account:
        if not _USERNAME.fullmatch(username):
            raise BAD_ACCOUNT.error("A user name has 1 to 64 letters, digits or any of . _ @ + -")
        if not await self._table.add(username, await _hash(password), role):
            fix = f"To change its password, run: sportello users passwd {username}"
            raise BAD_ACCOUNT.error(f'The account "{username}" exists already.', fix=fix)
        return Account(username, role)

    async def set_password(self, username: str, password: str) -> None:
        """Also ends the account's tokens."""
        if not await self._table.set_hash(username, await _hash(password)):
            raise await self._missing(username)

    async def remove(self, username: str) -> None:
        if not await self._table.remove(username):
            raise await self._missing(username)

    async def sign_in(self, username: str, password: str, client: str) -> Account:
        """Raises `WRONG_PASSWORD`, or `RateLimited` after too many of those."""
        network, name = network_of(client), _digest(username)
        async with self._hashing:
            self._failures.check(network)
            is_usual = network in self._usual.get(name, ())
            if not is_usual:
                self._guesses.check(name)
            stored = await self._find(username)
            if await asyncio.to_thread(_matches, stored, password) and stored:
                if not is_usual:
                    self._usual.setdefault(name, deque(maxlen=_NETWORKS_REMEMBERED)).append(network)
                return Account(stored.name, stored.role)
            self._failures.count(network)
            self._guesses.count(name)
        raise WRONG_PASSWORD.error("The user name or the password is wrong.")

    async def issue_token(self, account: Account, minutes: float = 30) -> str:
        import jwt

        if (stored := await self._find(account.username)) is None:
            raise WRONG_PASSWORD.error("The account no longer exists.")
        now = int(time.time())
        claims = {"sub": stored.name, "exp": now + int(minutes * 60), "stamp": _stamp(stored)}
        return jwt.encode(claims, await self._signing_key(), "HS256")

    async def verify_token(self, token: str) -> Account | None:
        """`None` also when the account was removed or its password has changed."""
        import jwt

        key = await self._signing_key()
        try:
            claims = jwt.decode(token, key, ["HS256"], options={"require": ["sub", "exp", "stamp"]})
        except jwt.InvalidTokenError:
            return None
        stored = await self._find(claims["sub"])
        is_current = stored and _stamp(stored) == claims["stamp"]
        return Account(stored.name, stored.role) if stored and is_current else None

    async def issue_link(self, username: str, minutes: float = 60) -> str:
        """A token that signs the account in once, with no password."""
        if (stored := await self._find(username)) is None:
            raise await self._missing(username)
        link = secrets.token_urlsafe(32)
        token = await self.issue_token(Account(stored.name, stored.role), minutes)
        await self._values.set(f"link:{_digest(link)}", token)
        return link

    async def redeem_link(self, link: str) -> Account | None:
        token = await self._values.pop(f"link:{_digest(link)}")
        return await self.verify_token(token) if token else None

    async def _find(self, username: str) -> StoredAccount | None:
        return await self._table.get(username) if _USERNAME.fullmatch(username) else None

    async def _missing(self, username: str) -> SportelloError:
        known = [each.username for each in await self.all()]
        fix = did_you_mean(username, known, "See them with: sportello users list")
        return NO_ACCOUNT.error(f'There is no account "{username}".', fix=fix)

    async def _signing_key(self) -> str:
        if not self._key:
            self._key = await self._values.get_or_create("signing_key", secrets.token_hex(32))
        return self._key


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    # Argon2id with OWASP's parameters, which take 19 MB for each hash.
    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


async def _hash(password: str) -> str:
    if not password.strip():
        raise BAD_ACCOUNT.error("The password is empty.")
    return await asyncio.to_thread(_hasher().hash, _as_bytes(password))


def _matches(stored: StoredAccount | None, password: str) -> bool:
    from argon2.exceptions import VerificationError

    if stored is None:
        _hasher().hash(_as_bytes(password))  # So that the time taken does not reveal the name.
        return False
    try:
        return _hasher().verify(stored.password_hash, _as_bytes(password))
    except VerificationError:
        return False


def _as_bytes(secret: str) -> bytes:
    """The same on every keyboard, whether it sends "è" as one character or two."""
    return unicodedata.normalize("NFC", secret).encode(errors="replace")


def _digest(secret: str) -> str:
    return hashlib.sha256(_as_bytes(secret)).hexdigest()[:32]


def _stamp(stored: StoredAccount) -> str:
    return _digest(stored.password_hash)
