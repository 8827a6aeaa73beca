"""Limits how often each client may do something, within one process."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network

from sportello.core.errors import Problem, SportelloError
from sportello.runtime.codes import RATE_LIMITED

_MINUTE = 60.0
_CLIENTS_REMEMBERED = 50_000


def network_of(client: str) -> str:
    """What counts as one client: an IPv6 subscriber has a whole /64 to choose addresses from."""
    if ":" not in client:
        return client
    try:
        address = IPv6Address(client)
    except ValueError:
        return client
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


class RateLimited(SportelloError):  # noqa: N818 - reads as a condition, like its status code
    def __init__(self, limit: str, retry_after: int) -> None:
        super().__init__(Problem(RATE_LIMITED.id, limit, fix=f"Try again in {retry_after} s."))
        self.retry_after = retry_after


class RateLimit:
    """A bucket for each client that holds a minute's allowance and refills evenly."""

    def __init__(
        self, per_minute: int, what: str, variable: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._cost = _MINUTE / per_minute
        self._limit = f"The limit of {per_minute:,} {what} a minute is reached ({variable})."
        self._clock = clock
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def check(self, client: str) -> None:
        """Raises `RateLimited` when the client's allowance is used up."""
        now = self._clock()
        wait = round(self._full_at.get(client, now) - now + self._cost - _MINUTE, 6)
        if wait > 0:
            raise RateLimited(self._limit, math.ceil(wait))

    def count(self, client: str) -> None:
        now = self._clock()
        self._full_at[client] = max(self._full_at.pop(client, now), now) + self._cost
        if len(self._full_at) > _CLIENTS_REMEMBERED:
            self._full_at.popitem(last=False)
