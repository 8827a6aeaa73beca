"""What channels share: the ways in to the assistant, and the way out to other services."""

import asyncio
import hmac
import logging
from typing import Any

from starlette.requests import Request

from sportello.core.codes import BAD_CONVERSATION_ID
from sportello.core.events import BotUttered
from sportello.core.jsontext import JsonObject
from sportello.core.names import LANGUAGE_SLOT
from sportello.core.phrases import Phrase
from sportello.core.requests import Message
from sportello.core.turn import Turn
from sportello.dialogue.responses import render
from sportello.outbound import is_loopback
from sportello.runtime.assistant import Assistant
from sportello.runtime.rate_limit import RateLimit, network_of
from sportello.server.bodies import parse_json
from sportello.server.channels.formats import HASHED, Button, parts_of
from sportello.server.channels.outgoing import Caller
from sportello.server.codes import NOT_ALLOWED, NOT_AUTHENTICATED
from sportello.server.metrics import DELIVERIES
from sportello.server.settings import DEFAULT_MESSAGE_RATE, ServerSettings
from sportello.store.database import Database
from sportello.store.queues import Inbox, Outbox
from sportello.store.turns import Turns

logger = logging.getLogger(__name__)

CHAT_API_PREFIX, WEB_CHAT_PREFIX = "chat:", "webchat:"
"""Conversation ids that start with these are given out by the server, to one owner each."""


class Hub:
    def __init__(self, assistant: Assistant, database: Database, settings: ServerSettings) -> None:
        self.assistant, self.database, self.settings = assistant, database, settings
        self.identifying_channels: set[str] = set()
        self.id_prefixes: dict[str, str] = {}
        """By the name of the channel that owns the ids."""
        self.turns, self.inbox, self.outbox = Turns(database), Inbox(database), Outbox(database)
        self.caller = Caller(settings.channel_timeout)
        self.inbox_filled, self.outbox_filled = asyncio.Event(), asyncio.Event()
        """Spare this worker's couriers the wait for their next look at the database."""
        self.draining = asyncio.Event()
        rate, variable = settings.message_rate, settings.variable("message_rate")
        self._rate = RateLimit(rate or DEFAULT_MESSAGE_RATE, "messages", variable)
        assistant.listeners.append(self._notice)

    async def read_json(self, request: Request) -> Any:
        return parse_json(await request.body(), self.settings.max_json_depth)

    def verify(self, name: str, given: str | None, *expected: str) -> None:
        """Answers 401 unless the signature or secret called `name` is one of those expected."""
        if not any(hmac.compare_digest((given or "").encode(), each.encode()) for each in expected):
            raise NOT_AUTHENTICATED.error(f"{name} is missing or wrong.")

    def admit(self, client: str) -> None:
        """Counts a message against its address's rate, or raises `RateLimited`."""
        rate = self.settings.message_rate
        if rate or (rate is None and not is_loopback(client)):
            network = network_of(client)
            self._rate.check(network)
            self._rate.count(network)

    async def converse(self, sender: str, message: Message, client: str, via: str = "") -> Turn:
        """Runs a turn now, for a caller that may have chosen its `sender` freely.

        `via` is the channel that it came through, if the message names another.
        """
        self.admit(client)
        await self.check_sender(sender, via or message.channel)
        turn = await self.assistant.handle(sender, message)
        if turn.push and turn.outcome == "incomplete":
            await self.push(turn.channel, sender, turn.replies[0], message.metadata)
        return turn

    async def check_sender(self, sender: str, channel: str | None) -> None:
        """Refuses the id of a conversation whose owner was identified by another channel."""
        if "\0" in sender:
            raise BAD_CONVERSATION_ID.error("A conversation id cannot hold a NUL character.")
        prefixes = (prefix for name, prefix in self.id_prefixes.items() if name != channel)
        is_owned = sender.startswith((CHAT_API_PREFIX, WEB_CHAT_PREFIX, *prefixes))
        if not is_owned and (others := self.identifying_channels - {channel}):
            latest = await self.turns.of(sender, limit=1)
            is_owned = bool(latest) and latest[0].turn.channel in others
        if is_owned:
            raise NOT_ALLOWED.error("That conversation belongs to another channel.")

    async def accept(
        self,
        channel: str,
        sender: str,
        text: str | Phrase | None,
        key: str,
        metadata: JsonObject | None = None,
    ) -> None:
        """Stores a message to be answered through `Channel.send`. A known `key` is dropped.

        To one without text, such as a voice message, the answer is that only text is read.
        A `Phrase` in place of the text is another such answer, which needs no turn.
        """
        given = {"text": None, "phrase": text.response} if isinstance(text, Phrase) else {}
        payload = {"text": text, "metadata": metadata or {}} | given
        await self.inbox.add(channel, sender, key, payload)
        self.inbox_filled.set()

    async def pressed(self, conversation_id: str, key: str) -> str | None:
        """The payload for a `Button.key`; `None` if that button is no longer on record."""
        if not key.startswith(HASHED):
            return key
        sent = (b for each in await self.turns.of(conversation_id) for b in _choices(each.turn))
        return next((button.payload for button in sent if button.key(0) == key), None)

    async def offered(self, conversation_id: str) -> list[Button]:
        """The choices of the latest reply that has any, if it is in the last turn that spoke."""
        latest = reversed(await self.turns.of(conversation_id, limit=5))
        replies = next((each.turn.replies for each in latest if each.turn.replies), [])
        parts = [part for reply in replies for part in parts_of(reply) if part.choices]
        return parts[-1].choices if parts else []

    def undelivered(self, channel: str, conversation_id: str, reason: str) -> None:
        """Records that the service took a reply, and later failed to deliver it."""
        DELIVERIES.labels(channel, "undelivered").inc()
        logger.error("A %s message of %r was not delivered: %s", channel, conversation_id, reason)

    async def push(
        self, channel: str, conversation_id: str, reply: BotUttered, metadata: JsonObject
    ) -> None:
        """Queues a reply that no stored turn holds, such as the apology for a failed one."""
        payload = {"reply": reply.to_json(), "metadata": metadata}
        await self.outbox.add(channel, conversation_id, payload)
        self.outbox_filled.set()

    async def tell(
        self, channel: str, conversation_id: str, phrase: Phrase, metadata: JsonObject
    ) -> None:
        """Pushes one of Sportello's own sentences, in the project's wording if it has one."""
        model = self.assistant.model
        latest = (
            await self.turns.of(conversation_id, limit=1)
            if model.config.additional_languages
            else []
        )
        language = next((each.turn.language for each in latest), None) or model.config.language
        message = phrase.message(model.domain, language)
        for event in render(message, model.domain, {LANGUAGE_SLOT: language}, channel):
            if isinstance(event, BotUttered):
                await self.push(channel, conversation_id, event, metadata)

    def _notice(self, turn: Turn) -> None:
        if turn.push:
            self.outbox_filled.set()


def _choices(turn: Turn) -> list[Button]:
    return [button for reply in turn.replies for part in parts_of(reply) for button in part.choices]
