"""Posts turns to Sportello from a thread of its own, so that the Cat never waits."""

import json
import queue
import threading
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from cat.log import log

from .settings import ObserverSettings

QUEUE_SIZE = 1000
TIMEOUT_SECONDS = 5
RETRY_AFTER_SECONDS = (0.5, 2, 5, 15, 30, 60)
IDLE_SECONDS = 1

ReadSettings = Callable[[], ObserverSettings]


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the key to another address."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


class Sender:
    """The thread ends when it has nothing to do, so reloading the plugin leaves none behind."""

    def __init__(self) -> None:
        self._waiting: queue.Queue[tuple[dict[str, Any], ReadSettings]] = queue.Queue(QUEUE_SIZE)
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._is_running = False
        self._is_dropping = False

    def offer(self, turn: dict[str, Any], read_settings: ReadSettings) -> None:
        with self._lock:
            try:
                self._waiting.put_nowait((turn, read_settings))
                self._is_dropping = False
            except queue.Full:
                if not self._is_dropping:
                    log.warning("Sportello observer: the queue is full; turns are being dropped.")
                self._is_dropping = True
            self._stopping.clear()
            if not self._is_running:
                threading.Thread(target=self._run, name="sportello-observer", daemon=True).start()
                self._is_running = True

    def stop(self) -> None:
        """What is still queued gets one more try, and no retry."""
        self._stopping.set()

    def _run(self) -> None:
        while True:
            try:
                turn, read_settings = self._waiting.get(timeout=IDLE_SECONDS)
                self._deliver(turn, read_settings)
            except queue.Empty:
                with self._lock:
                    if self._waiting.empty():
                        self._is_running = False
                        return
            except Exception as error:  # One bad turn or setting must not end the thread.
                log.error(f"Sportello observer: a turn was not sent ({type(error).__name__}).")

    def _deliver(self, turn: dict[str, Any], read_settings: ReadSettings) -> None:
        for pause in (*RETRY_AFTER_SECONDS, None):
            try:
                return _post(turn, read_settings())
            except HTTPError as error:
                cause = f"HTTP {error.code}"
                if error.code < 500 and error.code not in (408, 429):
                    break
            except (OSError, HTTPException) as error:
                cause = str(error)
            if pause is None or self._stopping.wait(pause):
                break
        log.warning(f"Sportello observer: a turn was not stored ({cause}).")
        return None


def _post(turn: dict[str, Any], settings: ObserverSettings) -> None:
    if not (address := settings.url.strip().rstrip("/").removesuffix("/monitor")):
        return
    if not settings.send_tool_text:
        turn = turn | {"tools": [{"name": call["name"]} for call in turn.get("tools", ())]}
    request = Request(
        f"{address}/monitor/api/ingest",
        json.dumps({"turns": [turn]}, ensure_ascii=False).encode("utf-8", "replace"),
        {"Authorization": f"Bearer {settings.key.strip()}", "Content-Type": "application/json"},
    )
    build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS).close()
