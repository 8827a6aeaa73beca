"""Work off the durable queues: messages that were acknowledged, and replies to push."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress

from sportello.core.codes import CONVERSATION_BUSY, MESSAGE_TOO_LONG, STORE_UNAVAILABLE
from sportello.core.errors import SportelloError
from sportello.core.events import BotUttered
from sportello.core.phrases import Phrase
from sportello.core.requests import Message
from sportello.dialogue.phrases import APOLOGY
from sportello.guards.phrases import TOO_LONG
from sportello.server.channels.base import Channel, Delivery
from sportello.server.channels.hub import Hub
from sportello.server.channels.outgoing import TryLater, Undeliverable
from sportello.server.metrics import DELIVERIES
from sportello.server.tasks import wait_for
from sportello.store.queues import Inbox, Item, Outbox

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_CLAIM_SECONDS = 9
_AT_ONCE = 50
_LONGEST_PAUSE = 300
_GIVE_UP_AFTER = 24 * 3600

ONLY_TEXT = Phrase("utter_only_text")


class Courier(ABC):
    """An item stays claimed while it is worked on. If the worker dies, another takes it."""

    def __init__(
        self,
        hub: Hub,
        channels: Mapping[str, Channel],
        queue: Inbox | Outbox,
        filled: asyncio.Event,
    ) -> None:
        self.hub, self._queue, self._filled = hub, queue, filled
        self.channels = {name: each for name, each in channels.items() if each.can_push}
        self._working: set[asyncio.Task[None]] = set()

    @abstractmethod
    async def claim(self, limit: int) -> list[Item]: ...

    @abstractmethod
    async def work(self, item: Item) -> None: ...

    async def run(self) -> None:
        while self.channels:
            self._filled.clear()
            if (room := _AT_ONCE - len(self._working)) > 0:
                for item in await self.claim(room):
                    task = asyncio.create_task(self._see_through(item))
                    self._working.add(task)
                    task.add_done_callback(self._working.discard)
            await wait_for(self._filled, _POLL_SECONDS)

    async def finish(self) -> None:
        """Lets the items in hand end. The rest stay in the database for the next worker."""
        if self._working:
            _, late = await asyncio.wait(self._working, timeout=self.hub.settings.drain_timeout)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _see_through(self, item: Item) -> None:
        attempt = asyncio.create_task(self._attempt(item))
        try:
            while not (await asyncio.wait([attempt], timeout=_CLAIM_SECONDS / 3))[0]:
                with suppress(SportelloError):
                    await self._queue.retry(item, _CLAIM_SECONDS)
            pause = attempt.result()
            await (self._queue.done(item) if pause is None else self._queue.retry(item, pause))
        except SportelloError as error:
            logger.warning("A %s message will be taken up again: %s", item.channel, error)
        finally:
            attempt.cancel()
            self._filled.set()

    async def _attempt(self, item: Item) -> float | None:
        """The seconds until the next attempt, if one is needed."""
        about = (item.channel, item.conversation_id)
        try:
            await self.work(item)
        except Exception as error:  # A project's own channel can raise anything.
            if isinstance(error, Undeliverable) or time.time() - item.queued_at > _GIVE_UP_AFTER:
                logger.error("A %s message of %r is dropped: %s", *about, error)
                return None
            is_known = isinstance(error, TryLater | SportelloError)
            logger.warning("A %s message of %r waits: %s", *about, error, exc_info=not is_known)
            asked = error.seconds if isinstance(error, TryLater) else None
            return asked or min(2.0 ** (item.attempts - 1), _LONGEST_PAUSE)
        return None


class InboxCourier(Courier):
    def __init__(self, hub: Hub, channels: Mapping[str, Channel]) -> None:
        super().__init__(hub, channels, hub.inbox, hub.inbox_filled)

    async def claim(self, limit: int) -> list[Item]:
        return await self.hub.inbox.claim(list(self.channels), seconds=_CLAIM_SECONDS, limit=limit)

    async def work(self, item: Item) -> None:
        """The message's id makes a second attempt, after a crash, run nothing again."""
        text, metadata = item.payload["text"], item.payload["metadata"]
        if text is None:
            phrase = Phrase(name) if (name := item.payload.get("phrase")) else ONLY_TEXT
            await self.hub.tell(item.channel, item.conversation_id, phrase, metadata)
            return
        message_id = f"inbox:{item.id}:{item.queued_at}"
        message = Message(text, metadata, channel=item.channel, push=True, message_id=message_id)
        excuse = APOLOGY
        try:
            turn = await self.hub.assistant.handle(item.conversation_id, message)
            if turn.outcome != "incomplete":
                return
        except SportelloError as error:
            if error.code in {STORE_UNAVAILABLE.id, CONVERSATION_BUSY.id}:
                raise
            logger.warning("A %s message was refused: %s", item.channel, error)
            excuse = TOO_LONG if error.code == MESSAGE_TOO_LONG.id else APOLOGY
        await self.hub.tell(item.channel, item.conversation_id, excuse, metadata)


class OutboxCourier(Courier):
    def __init__(self, hub: Hub, channels: Mapping[str, Channel]) -> None:
        super().__init__(hub, channels, hub.outbox, hub.outbox_filled)

    async def claim(self, limit: int) -> list[Item]:
        items = []
        for channel in self.channels.values():
            if (reachable := channel.reachable()) != []:
                items += await self.hub.outbox.claim(
                    [channel.name], conversations=reachable, seconds=_CLAIM_SECONDS, limit=limit
                )
        return items

    async def work(self, item: Item) -> None:
        said = item.payload["reply"]
        data = said.get("data") if isinstance(said.get("data"), dict) else {}
        reply = BotUttered(said.get("text"), data, metadata=said.get("metadata") or {})
        sent = item.payload.setdefault("sent", [])  # Stored with the next attempt's time.
        delivery = Delivery(item.conversation_id, reply, item.payload["metadata"], sent)
        result = "failed"
        try:
            await self.channels[item.channel].send(delivery)
            result = "sent"
        finally:
            DELIVERIES.labels(item.channel, result).inc()
