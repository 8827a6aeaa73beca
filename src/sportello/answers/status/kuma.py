"""Reads monitors from Uptime Kuma's `/metrics`."""

import asyncio
import re
import time
from base64 import b64encode

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from sportello.answers.codes import STATUS_UNAVAILABLE
from sportello.answers.settings import KumaSettings, Status
from sportello.answers.status.services import Monitor
from sportello.core.errors import Problem, SportelloError
from sportello.outbound import session_for

_STATUSES: dict[float, Status] = {0: "down", 1: "up", 2: "pending", 3: "maintenance"}
_TAG = re.compile(r'(?<=[{,])(?!monitor_)\w*="[\w,]*",?')
"""Kuma makes a label of any tag, even where Prometheus forbids its name."""
_UNAUTHORISED = "Check `api_key`. Kuma also answers 401 beyond 60 requests a minute."


class Kuma:
    def __init__(self, settings: KumaSettings) -> None:
        self._settings = settings
        self._lock = asyncio.Lock()
        self._expires = float("-inf")
        self._latest: list[Monitor] | Problem = []

    async def monitors(self) -> list[Monitor]:
        """Failures are cached too, and an old reading never stands in for a failed one."""
        async with self._lock:
            if time.monotonic() >= self._expires:
                try:
                    self._latest = parse_metrics(await self._fetch())
                except SportelloError as error:
                    self._latest = error.problems[0]
                self._expires = time.monotonic() + self._settings.cache_seconds
        if isinstance(self._latest, Problem):
            raise SportelloError(self._latest)
        return self._latest

    async def _fetch(self) -> str:
        settings, headers = self._settings, {}
        if secret := settings.api_key or settings.password:
            pair = f"{settings.username}:{secret.get_secret_value()}"
            headers["Authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
        url = str(settings.url).rstrip("/").removesuffix("/metrics") + "/metrics"
        timeout = aiohttp.ClientTimeout(total=settings.timeout)
        try:
            async with (
                session_for(url, timeout=timeout) as session,
                session.get(url, headers=headers) as response,
            ):
                if response.status != 200:
                    fix = _UNAUTHORISED if response.status == 401 else "Check `url`."
                    raise STATUS_UNAVAILABLE.error(f"Kuma answered {response.status}.", fix=fix)
                return await response.text("utf-8", errors="replace")
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            message = f"Kuma cannot be reached ({type(error).__name__})."
            raise STATUS_UNAVAILABLE.error(message, fix="Check `url`.") from error


def parse_metrics(text: str) -> list[Monitor]:
    monitors = []
    for line in text.split("\n"):
        if line.startswith("monitor_status{"):
            untagged = _TAG.sub("", line.strip())
            try:
                (sample,) = next(iter(text_string_to_metric_families(untagged))).samples
                name, host = sample.labels["monitor_name"], sample.labels.get("monitor_hostname")
            except (ValueError, LookupError):
                # Skipping it could turn "one service is down" into "all are up".
                raise STATUS_UNAVAILABLE.error("A monitor's line cannot be read.") from None
            monitors.append(Monitor(name, _STATUSES.get(sample.value, "unknown"), host or ""))
    if not monitors:
        fix = "Check `url`, and that Kuma has a running monitor."
        raise STATUS_UNAVAILABLE.error("The reply lists no monitor.", fix=fix)
    return monitors
