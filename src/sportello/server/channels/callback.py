"""The callback channel: a message in, and each reply posted to the owner's URL."""

import asyncio
import time

from pydantic import Field, HttpUrl
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from sportello.core.requests import Message
from sportello.server.channels.base import Delivery
from sportello.server.channels.formats import rest_messages
from sportello.server.channels.outgoing import Undeliverable
from sportello.server.channels.rest import RestIntake, RestSettings
from sportello.server.gate import client_address

_WAIT_FOR_DELIVERY = 3


class CallbackSettings(RestSettings):
    url: HttpUrl = Field(description="Where each reply is posted.")
    headers: dict[str, str] = Field({}, description="Headers to send, such as Authorization.")


class CallbackChannel(RestIntake):
    name = "callback"
    Settings = CallbackSettings
    settings: CallbackSettings

    async def receive(self, request: Request) -> Response:
        sender, body = await self.read(request)
        message = Message(
            body.message,
            body.metadata or {},
            channel=self.name,
            push=True,
            message_id=body.message_id,
        )
        await self.hub.converse(sender, message, client_address(request))
        # As in Rasa, the answer comes after the replies. If they are held up, they follow it.
        deadline = time.monotonic() + _WAIT_FOR_DELIVERY
        while time.monotonic() < deadline and await self.hub.outbox.is_waiting(self.name, sender):
            await asyncio.sleep(0.01)
        return PlainTextResponse("success")

    async def send(self, delivery: Delivery) -> None:
        for part in delivery.unsent(rest_messages(delivery.conversation_id, [delivery.reply])):
            answer = await self.hub.caller.post(str(self.settings.url), part, self.settings.headers)
            if answer.status >= 300:
                raise Undeliverable(f"the callback answered HTTP {answer.status}")
